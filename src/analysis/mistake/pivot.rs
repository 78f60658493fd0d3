//! A node of a scene graph that turns about its own middle, for want of a group at its end.

use glam::DVec3;

use super::Review;
use super::placing::{MAX_DRAWS, NEAR, grown, touch};
use crate::analysis::Item;
use crate::trace::{Bounds, Code, Diagnostic, Draw, Factor, NodeId, Shape};

/// So many parts on either side of one are looked at for what it hangs from.
const NEIGHBOURS: usize = 32;

pub fn find(review: &Review) -> Vec<Diagnostic> {
    let parts = review.scene.hierarchy().parts();
    (0..parts.len().min(MAX_DRAWS)).filter_map(|index| turns_about_middle(review, parts, index)).collect()
}

/// It is long, and only one of its ends lies in a part that it does not carry. A propeller's middle does.
fn turns_about_middle(review: &Review, parts: &[Item], index: usize) -> Option<Diagnostic> {
    let (trace, hierarchy) = (review.trace(), review.scene.hierarchy());
    let draw = &trace.draws[parts[index].draws.start as usize];
    let node = &trace.graph[trace.graph_node(trace.steps[draw.step as usize].state.model.level)?];
    let is_hinge =
        |factor: &NodeId| matches!(trace.factor(*factor), Factor::Rotate { .. }) && review.is_driven(*factor);
    let hinge = trace.local_factors(node).find(is_hinge)?;
    let (bounds, matrix) = (draw.shape.bounds(), trace.matrix(draw.node));
    let sides = bounds.size() * DVec3::from([0, 1, 2].map(|axis| matrix.col(axis).truncate().length()));
    let (along, length) = (sides.max_position(), sides.max_element());
    let is_long = (0..3).all(|axis| axis == along || 2.5 * sides[axis] < length);
    let spins_about_itself =
        matches!(trace.factor(hinge), Factor::Rotate { axis, .. } if axis[along].abs() > 0.9);
    if !is_long || spins_about_itself || bounds.centre().length() > 0.01 * bounds.size()[along] {
        return None;
    }
    // Where it would lie with no turn.
    let at_rest = trace.matrix(trace[hinge].parent) * trace.matrix(hinge).inverse() * matrix;
    let others = (index.saturating_sub(NEIGHBOURS)..parts.len().min(index + NEIGHBOURS))
        .filter(|&other| hierarchy.lineage(other).all(|above| above != index));
    let holder = |share: f64| {
        let point = at_rest.transform_point3(DVec3::AXES[along] * share * bounds.size()[along]);
        others.clone().find(|&other| holds(review, &trace.draws[parts[other].draws.start as usize], point))
    };
    match (holder(-0.5), holder(0.0), holder(0.5)) {
        (Some(parent), None, None) | (None, None, Some(parent)) => {
            Some(explain(review, hinge, &parts[index], &parts[parent]))
        }
        _ => None,
    }
}

fn holds(review: &Review, draw: &Draw, point: DVec3) -> bool {
    let is_solid = matches!(&draw.shape, Shape::Mesh { mesh, .. } if !mesh.triangles.is_empty() && mesh.bounds.size().min_element() > 0.0);
    let local = review.trace().matrix(draw.node).inverse().transform_point3(point);
    is_solid && touch(grown(draw.shape.bounds(), NEAR / 5.0), Bounds::of([local]))
}

fn explain(review: &Review, hinge: NodeId, part: &Item, parent: &Item) -> Diagnostic {
    let message =
        format!("`{}` turns about its own middle, so its end comes away from `{}`.", part.name, parent.name);
    let hint = "Put a `Group` at the joint, add the mesh to that half its length along, and turn the group.";
    review.blame(Code::Detached, hinge, message, hint)
}
