//! Chains that a program works out for itself. It finds the end of one link with a sine and a cosine, and
//! slides there afresh for the next, so no matrix says that the two are joined.

use glam::DVec3;

use super::Item;
use super::group::Groups;
use super::part::Part;
use crate::trace::{Factor, NodeId, Trace};

/// How many earlier links are tried.
const REACH: usize = 8;

/// Hangs a part from the sibling at whose far end it turns, if a moving slide takes it there.
pub fn link(trace: &Trace, parts: &[Part], groups: &Groups, items: &mut [Item]) {
    let turning = groups.all.iter().filter(|group| matches!(trace[group.node].factor, Factor::Rotate { .. }));
    let links: Vec<_> = turning.filter_map(|group| Some((group.head?, group))).collect();
    let parents: Vec<Option<usize>> = items.iter().map(|item| item.parent).collect();
    for (at, &(part, group)) in links.iter().enumerate() {
        let above = &groups.all[group.parent.unwrap_or(0)];
        if above.head.is_some() || !matches!(trace[above.node].factor, Factor::Translate(_)) {
            continue;
        }
        let pivot = trace.matrix(group.node).w_axis.truncate();
        let carrier = links[..at].iter().rev().take(REACH).find(|&&(other, own)| {
            other < part && parents[other] == parents[part] && ends_at(trace, &parts[other], own.node, pivot)
        });
        items[part].parent = carrier.map(|&(other, _)| other).or(parents[part]);
    }
}

/// Whether a point lies exactly on the axis of a long part that turns in some axes, near its far end.
fn ends_at(trace: &Trace, part: &Part, node: NodeId, point: DVec3) -> bool {
    let (axes, draw) = (trace.matrix(node), &trace.draws[part.draws.start as usize]);
    let point = axes.inverse().project_point3(point);
    let own = draw.shape.bounds().transformed(&(axes.inverse() * trace.matrix(draw.node)));
    let long = usize::from(own.size().y > own.size().x);
    let (length, end) = (own.size()[long], if point[long] < 0.0 { own.min[long] } else { own.max[long] });
    // Level things line up by design, but slanting ones do not by chance.
    (axes.x_axis.x * axes.x_axis.y).abs() > 1e-4
        && length > 2.0 * own.size()[1 - long]
        && 2.0 * end.abs() > length
        && point[1 - long].hypot(point.z) < 1e-6 * length
        && (0.7..1.05).contains(&(point[long] / end))
}
