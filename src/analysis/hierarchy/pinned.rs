//! Chains that a program works out for itself. It finds the end of one link with a sine and a cosine, and
//! slides there afresh for the next, so no matrix says that the two are joined.

use glam::DVec3;

use super::Item;
use super::group::{Group, Groups, Motor};
use super::part::Part;
use crate::trace::{Factor, NodeId, Trace};

/// How many links either way are tried.
const REACH: usize = 8;

/// Hangs a part from the sibling at whose far end it turns. That is most often drawn earlier, but an arm that
/// reaches for the mouse is drawn from its tip.
pub fn link(trace: &Trace, parts: &[Part], groups: &Groups, items: &mut [Item]) {
    let turning = groups.all.iter().filter(|group| matches!(trace.factor(group.node), Factor::Rotate { .. }));
    let links: Vec<_> = turning.filter_map(|group| Some((group.head?, group))).collect();
    let carries = |&(other, own): &(usize, &Group), &(part, group): &(usize, &Group)| {
        let above = &groups.all[group.parent.unwrap_or(0)];
        let slides = above.head.is_none() && matches!(trace.factor(above.node), Factor::Translate(_));
        // Level things line up by design, but slanting ones do not by chance.
        let is_joined = || {
            let along = trace.matrix(own.node).x_axis;
            let follows = matches!(own.motor, Some(Motor::Joint(_))) && own.motor == above.motor;
            let start = |group: &Group| trace[trace[group.node].parent].parent;
            let is_next = parts[part].is_repeat_of(&parts[other])
                && start(own) == start(group)
                && trace[trace[group.node].site].angle.is_some();
            is_next || slides && (follows || (along.x * along.y).abs() > 1e-4)
        };
        items[other].parent == items[part].parent
            && is_joined()
            && ends_at(trace, &parts[other], own.node, trace.matrix(group.node).w_axis.truncate())
    };
    let carriers = |is_forward: bool| -> Vec<Option<usize>> {
        let carrier = |(at, link): (usize, &(usize, &Group))| {
            let near = (1..=REACH)
                .filter_map(|by| links.get(if is_forward { at.checked_sub(by)? } else { at + by }));
            near.filter(|other| (other.0 < link.0) == is_forward)
                .find(|other| carries(other, link))
                .map(|it| it.0)
        };
        links.iter().enumerate().map(carrier).collect()
    };
    let [forward, backward] = [true, false].map(carriers);
    let is_backward = backward.iter().flatten().count() > forward.iter().flatten().count();
    let carriers = if is_backward { backward } else { forward };
    for ((part, _), carrier) in links.into_iter().zip(carriers) {
        items[part].parent = carrier.or(items[part].parent);
    }
}

/// Whether a point lies exactly on the axis of a long part that turns in some axes, near its far end.
fn ends_at(trace: &Trace, part: &Part, node: NodeId, point: DVec3) -> bool {
    let (axes, draw) = (trace.matrix(node), &trace.draws[part.draws.start as usize]);
    let point = axes.inverse().project_point3(point);
    let own = draw.shape.bounds().transformed(&(axes.inverse() * trace.matrix(draw.node)));
    let long = usize::from(own.size().y > own.size().x);
    let (length, end) = (own.size()[long], if point[long] < 0.0 { own.min[long] } else { own.max[long] });
    length > 2.0 * own.size()[1 - long]
        && 2.0 * end.abs() > length
        && point[1 - long].hypot(point.z) < 1e-6 * length
        && (0.7..1.05).contains(&(point[long] / end))
}
