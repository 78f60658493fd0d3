//! Whether each jointed part stays in touch with what it hangs from.

use glam::{DMat4, DVec3};

use crate::analysis::{Hierarchy, World};
use crate::trace::{Bounds, LinkKind, Trace};

/// A gap of up to this share of the smaller part's length is taken for a seam.
const SLACK: f64 = 0.1;

/// So many links are looked at, and so many shapes on each side of one.
const MAX_LINKS: usize = 200;
const MAX_SHAPES: usize = 40;

/// The items on the two sides of each joint that has something drawn on both.
pub fn links(hierarchy: &Hierarchy) -> Vec<(usize, usize)> {
    let is_drawn = |item: &usize| !body(hierarchy, *item).is_empty();
    let jointed =
        (0..hierarchy.items.len()).filter(|&item| hierarchy.items[item].link == Some(LinkKind::Joint));
    let with_parent = |item: usize| {
        let parent = hierarchy.items[item].parent?;
        Some((item, hierarchy.lineage(parent).map(|above| top_of_body(hierarchy, above)).find(is_drawn)?))
    };
    jointed.filter(is_drawn).filter_map(with_parent).take(MAX_LINKS).collect()
}

/// The first link whose sides are apart, in a frame that makes the same calls as the tree's own.
pub fn first_gap(hierarchy: &Hierarchy, links: &[(usize, usize)], trace: &Trace) -> Option<(usize, usize)> {
    let world = World::of(trace);
    let boxes = |item: usize| -> Vec<(Bounds, DMat4)> {
        let draws = body(hierarchy, item).into_iter().map(|draw| &trace.draws[draw as usize]);
        draws.map(|draw| (draw.shape.bounds(), world.place_draw(trace, draw))).collect()
    };
    links.iter().copied().find(|&(child, parent)| {
        let parents = boxes(parent);
        !boxes(child).iter().any(|one| parents.iter().any(|other| touch(one, other)))
    })
}

fn top_of_body(hierarchy: &Hierarchy, item: usize) -> usize {
    let is_top = |above: &usize| hierarchy.items[*above].link.is_none_or(|link| link == LinkKind::Joint);
    hierarchy.lineage(item).find(is_top).unwrap_or(item)
}

/// The draws of an item, and of all beneath it that no joint parts from it.
fn body(hierarchy: &Hierarchy, top: usize) -> Vec<u32> {
    let (mut draws, mut waiting) = (Vec::new(), vec![top]);
    while let Some(item) = waiting.pop().filter(|_| draws.len() < MAX_SHAPES) {
        let item = &hierarchy.items[item];
        draws.extend(item.draws.clone().take(MAX_SHAPES));
        waiting.extend(
            item.children.iter().filter(|&&child| hierarchy.items[child].link != Some(LinkKind::Joint)),
        );
    }
    draws
}

/// No axis of either box shows a gap between them.
fn touch(one: &(Bounds, DMat4), other: &(Bounds, DMat4)) -> bool {
    let corners =
        [one, other].map(|(bounds, place)| bounds.corners().map(|corner| place.transform_point3(corner)));
    let slack =
        SLACK * corners.iter().map(|all| Bounds::of(*all).size().length()).fold(f64::INFINITY, f64::min);
    let mut axes =
        [one.1, other.1].into_iter().flat_map(|place| DVec3::AXES.map(|axis| place.transform_vector3(axis)));
    axes.all(|axis| {
        let [a, b] = corners.map(|all| all.map(|corner| corner.dot(axis.normalize_or_zero())));
        let gap = |low: [f64; 8], high: [f64; 8]| {
            high.into_iter().fold(f64::INFINITY, f64::min) - low.into_iter().fold(f64::NEG_INFINITY, f64::max)
        };
        gap(a, b).max(gap(b, a)) <= slack
    })
}
