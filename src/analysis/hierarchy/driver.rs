//! Which factors are joint factors, and what drives each.

use std::collections::BinaryHeap;
use std::hash::{DefaultHasher, Hash, Hasher};

use glam::DVec3;

use super::name::{is_measure, names_thing};
use super::part::{Part, Role};
use crate::runtime::Influence;
use crate::trace::{Factor, Joint, JointKind, NodeId, Trace};

/// What makes a factor a joint factor.
#[derive(Clone, Copy, PartialEq)]
pub enum Driver {
    Joint {
        index: usize,
        gain: f64,
    },
    Clock {
        gain: f64,
    },
    /// It is a rotation, in a program where nothing moves.
    Nothing,
}

/// For each node, what drives its factor. Sizes do not count, and nor does scaling: they shape a
/// part without making it a thing that moves.
pub fn drivers(trace: &Trace, joints: &[Joint], influence: &Influence) -> Vec<Option<Driver>> {
    let mut drivers = vec![None; trace.nodes.len()];
    let mut mark = |node: NodeId, driver| {
        if !matches!(trace.factor(node), Factor::Scale(_) | Factor::Identity)
            && !trace.factor(node).is_viewing()
        {
            drivers[node.index()].get_or_insert(driver);
        }
    };
    // A slider of the page is never folded away as a size, but it may be one.
    let measures = |index: usize| {
        let (joint, effect) = (&joints[index], &influence.joints[index]);
        let only_reshapes = || !effect.reshapes.is_empty() && effect.turns(trace).next().is_none();
        !trace.is_listing && joint.unit().is_none() && (is_measure(&joint.name) || only_reshapes())
    };
    // Every part has a slide that puts it in its place, so a slider on that call makes it no joint.
    let only_places =
        |joint: &Joint| !trace.is_listing && joint.is_call_slider() && joint.kind == JointKind::Length;
    let moves = |index: usize| joints[index].poses() && !measures(index) && !only_places(&joints[index]);
    for (index, effect) in influence.joints.iter().enumerate().filter(|(index, _)| moves(*index)) {
        effect.drives.iter().for_each(|drive| mark(drive.node, Driver::Joint { index, gain: drive.gain }));
    }
    influence.clock.drives.iter().for_each(|drive| mark(drive.node, Driver::Clock { gain: drive.gain }));
    if drivers.iter().all(Option::is_none) {
        for (driver, node) in drivers.iter_mut().zip(&trace.nodes) {
            *driver = matches!(trace[node.factor], Factor::Rotate { .. }).then_some(Driver::Nothing);
        }
    }
    drivers
}

/// Where the clock turns other things, a run of fixed turns about one axis only aims the parts that
/// are drawn between them, such as the four arms of a drone.
pub fn forget_aims(trace: &Trace, joints: &[Joint], influence: &Influence, drivers: &mut [Option<Driver>]) {
    if influence.clock.turns(trace).next().is_none() {
        return;
    }
    let fixed_axis = |node: NodeId| match (trace.factor(node), drivers[node.index()]?) {
        (Factor::Rotate { axis, .. }, Driver::Joint { index, .. })
            if joints[index].is_call_slider()
                && influence.clock.drives_of(node).is_empty()
                && !trace[trace[node].site].angle.as_deref().is_some_and(names_thing) =>
        {
            Some(*axis)
        }
        _ => None,
    };
    let mut is_drawn_in = vec![false; trace.nodes.len()];
    trace.draws.iter().for_each(|draw| is_drawn_in[draw.node.index()] = true);
    let pairs = trace.nodes.iter().enumerate().map(|(index, node)| [node.parent, NodeId(index as u32)]);
    let aims: Vec<[NodeId; 2]> = pairs
        .filter(|&[a, b]| is_drawn_in[a.index()] && fixed_axis(a).is_some() && fixed_axis(a) == fixed_axis(b))
        .filter(|&[a, b]| !undoes(trace, drivers, b, a))
        .collect();
    aims.as_flattened().iter().for_each(|node| drivers[node.index()] = None);
}

/// A fixed turn that carries the whole of a whole program's picture only sets the view.
pub fn forget_views(
    trace: &Trace,
    joints: &[Joint],
    influence: &Influence,
    parts: &[Part],
    drivers: &mut [Option<Driver>],
) {
    let model = parts.iter().filter(|part| part.role != Role::Backdrop && !trace.is_listing);
    let Some(shared) = common_axes(trace, model.map(|part| part.node)) else { return };
    for node in trace.ancestry(shared).filter(|&node| influence.clock.drives_of(node).is_empty()) {
        drivers[node.index()]
            .take_if(|it| matches!(*it, Driver::Joint { index, .. } if joints[index].is_call_slider()));
    }
}

/// A hash of where a rotation leads and what turns it, and how fast.
pub fn motion(
    trace: &Trace,
    joints: &[Joint],
    influence: &Influence,
    node: NodeId,
    driver: Driver,
) -> Option<u64> {
    let (joint, gain) = match driver {
        Driver::Joint { index, gain } if !joints[index].is_call_slider() => (Some(index), gain),
        _ => (None, influence.clock.drives_of(node).first()?.gain),
    };
    let mut hasher = DefaultHasher::new();
    let axis = if let Factor::Rotate { axis, .. } = *trace.factor(node) { axis } else { return None };
    let numbers = trace.matrix(node).to_cols_array().into_iter().chain(axis.to_array()).chain([gain]);
    numbers.for_each(|number| (number as f32).to_bits().hash(&mut hasher));
    joint.hash(&mut hasher);
    Some(hasher.finish())
}

/// A hash of the joint that drives a translation, and of the way and the speed that it goes.
pub fn pace(
    trace: &Trace,
    joints: &[Joint],
    influence: &Influence,
    node: NodeId,
    driver: Driver,
) -> Option<u64> {
    let (Driver::Joint { index, .. }, Factor::Translate(_)) = (driver, trace.factor(node)) else {
        return None;
    };
    let mut velocity = DVec3::ZERO;
    influence.joints[index].drives_of(node).iter().for_each(|drive| velocity[drive.argument] = drive.gain);
    let velocity = trace.matrix(node).transform_vector3(velocity);
    let mut hasher = DefaultHasher::new();
    (index, (1e4 * velocity).round().as_i64vec3()).hash(&mut hasher);
    (!trace.is_listing && !joints[index].is_call_slider()).then(|| hasher.finish())
}

/// Whether a transform takes back an earlier one on the spot, as code with no pop has to.
pub fn undoes(trace: &Trace, drivers: &[Option<Driver>], later: NodeId, earlier: NodeId) -> bool {
    let opposite = |a: f64, b: f64| (a + b).abs() <= 1e-6 * a.abs();
    let (is_opposite, moves) = match (trace.factor(later), trace.factor(earlier)) {
        (Factor::Rotate { radians: back, axis: a }, Factor::Rotate { radians: forth, axis: b }) => {
            (a == b && opposite(*back, *forth) && share_pivot(trace, later, earlier), *back != 0.0)
        }
        (Factor::Translate(back), Factor::Translate(forth)) => {
            (*back == -*forth && share_pivot(trace, later, trace[earlier].parent), *back != DVec3::ZERO)
        }
        _ => return false,
    };
    // With a push of its own, it keeps a part of the turning thing upright.
    let level = |node| trace.origin(node).map(|step| step.state.model.level);
    is_opposite
        && (trace.is_listing || level(later) == level(earlier))
        && match (drivers[later.index()], drivers[earlier.index()]) {
            (Some(Driver::Joint { index: i, gain: g }), Some(Driver::Joint { index: j, gain: h }))
                if i == j =>
            {
                opposite(g, h)
            }
            (Some(Driver::Clock { gain: g }), Some(Driver::Clock { gain: h })) => opposite(g, h),
            _ => moves,
        }
}

pub fn share_pivot(trace: &Trace, a: NodeId, b: NodeId) -> bool {
    let (a, b) = (&trace.matrix(a), &trace.matrix(b));
    a.w_axis.distance(b.w_axis) <= 1e-6 * a.x_axis.length()
}

/// The last axes that all of some chains share. A node comes after the one that it was made from.
pub fn common_axes(trace: &Trace, nodes: impl Iterator<Item = NodeId>) -> Option<NodeId> {
    let mut ends: BinaryHeap<NodeId> = nodes.collect();
    loop {
        let last = ends.pop()?;
        match ends.peek() {
            None => return Some(last),
            Some(&next) if next == last => {}
            Some(_) => ends.push(trace[last].parent),
        }
    }
}
