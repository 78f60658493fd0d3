//! What a rubric counts, over a program's first ten seconds.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::attached;
use super::start::starter;
use crate::analysis::visibility::visible_draws;
use crate::analysis::{Hierarchy, Scene, mistake};
use crate::examine::find_mistakes;
use crate::runtime::{Effect, Playthrough, Session, finish};
use crate::trace::{Diagnostic, LinkKind, NodeId, Pose, Trace};

const SECONDS: f64 = 10.0;

/// Of frames that make different calls, so many are measured, spread over the time.
const MAX_CANDIDATES: usize = 6;
const MAX_ANGLES: usize = 24;

#[derive(Default)]
pub struct Measures {
    pub model: ModelSize,
    pub problems: Vec<Diagnostic>,
    /// The frame that the model was measured in. There is none if nothing was ever visible.
    pub scene: Option<Scene>,
    /// What had to be pressed to set it going.
    pub started_by: Option<String>,
    pub cut_short_at: Option<f64>,
    /// The time of that frame.
    pub time: f64,
    pub tally: Tally,
    /// How many joints have something drawn on both sides, and the first of them to come apart.
    pub links: usize,
    pub gap: Option<Gap>,
}

/// The items that were counted.
#[derive(Default)]
pub struct Tally {
    /// From the root down.
    pub chain: Vec<usize>,
    pub jointed: Vec<usize>,
    pub repeated: Option<usize>,
    pub animated: Option<usize>,
}

pub struct Gap {
    pub child: usize,
    pub parent: usize,
    pub pose: Pose,
    pub time: f64,
}

/// Of what is visible. The fields are in the order in which they make one frame better than another.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModelSize {
    pub depth: usize,
    pub joints: usize,
    pub is_animated: bool,
    pub instances: usize,
    pub parts: usize,
}

pub fn measure(session: &mut Session) -> Measures {
    let played = session.play_through(SECONDS, &[]);
    let mut measures = best_frame(session, played);
    let has_stopped = measures.problems.iter().any(|problem| problem.is_fatal);
    if !measures.model.is_animated
        && !has_stopped
        && let Some((name, inputs)) = starter(session)
    {
        let played = session.play_through(SECONDS, &inputs);
        let started = best_frame(session, played);
        if started.model.is_animated {
            measures = Measures { started_by: Some(name), ..started };
        }
    }
    measures.problems = mistake::merge(&find_mistakes(session), measures.problems);
    measures
}

fn best_frame(session: &mut Session, played: Playthrough) -> Measures {
    let Playthrough { frames, diagnostics, cut_short_at } = played;
    let mut measures = Measures { problems: diagnostics, cut_short_at, ..Measures::default() };
    let mut kinds: Vec<Vec<&(f64, Rc<Trace>)>> = Vec::new();
    for frame in &frames {
        match kinds.iter_mut().find(|kind| kind[0].1.has_structure_of(&frame.1)) {
            Some(kind) => kind.push(frame),
            None => kinds.push(vec![frame]),
        }
    }
    // Of two that show as much, the one that lasts longer has more of the motion.
    let mut lasted = 0;
    for kind in kinds.iter().rev().step_by(kinds.len().div_ceil(MAX_CANDIDATES).max(1)) {
        let (time, trace) = kind[0];
        let mut visible = vec![false; trace.draws.len()];
        for (_, frame) in kind {
            visible.iter_mut().zip(visible_draws(frame)).for_each(|(ever, now)| *ever |= now);
        }
        let mut influence = finish(session.influence(trace, &Pose::new(), *time));
        influence.clock = motion(trace, frames.iter().map(|(_, frame)| &**frame));
        let scene = Scene::with_influence(trace.clone(), session.joints().to_vec(), influence);
        measures.problems.extend(mistake::in_later_frame(&session.program().source, &scene));
        let (model, tally) = size_of_model(&scene, &visible);
        if model.parts > 0 && (model, kind.len()) >= (measures.model, lasted) {
            lasted = kind.len();
            let links = attached::links(scene.hierarchy());
            measures.gap = kind.iter().find_map(|(time, frame)| {
                let (child, parent) = attached::first_gap(scene.hierarchy(), &links, frame)?;
                Some(Gap { child, parent, pose: Pose::new(), time: *time })
            });
            (measures.links, measures.time) = (links.len(), *time);
            (measures.model, measures.tally, measures.scene) = (model, tally, Some(scene));
        }
    }
    measures
}

/// Looks for a gap with each angle turned a sixth of a turn either way, as far as its range goes.
pub fn try_angles(session: &mut Session, measures: &mut Measures) {
    let Some(scene) = measures.scene.as_ref().filter(|_| measures.gap.is_none() && measures.time < 0.1)
    else {
        return;
    };
    let links = attached::links(scene.hierarchy());
    let time = measures.time;
    let angles = scene.structure.joints.iter().filter(|joint| !joint.is_added);
    let turns = angles.filter_map(|joint| Some((joint, joint.unit()?.half_turn() / 3.0))).take(MAX_ANGLES);
    let poses = turns.flat_map(|(joint, turn)| {
        [turn, -turn]
            .map(|by| Pose::from([(joint.name.clone(), (joint.start + by).clamp(joint.min, joint.max))]))
    });
    measures.gap = poses.into_iter().find_map(|pose| {
        let frame =
            Some(session.played_to(&pose, time)).filter(|frame| frame.has_structure_of(&scene.trace))?;
        let (child, parent) = attached::first_gap(scene.hierarchy(), &links, &frame)?;
        Some(Gap { child, parent, pose, time })
    });
}

/// What differs between one frame and any of some others. Each counts with a weight of its own, so that a
/// swing and its return do not cancel, while a turn and the turn that takes it back still do.
fn motion<'a>(trace: &Trace, frames: impl Iterator<Item = &'a Trace> + Clone) -> Effect {
    // Where the calls differ, a factor may be taken for another's.
    let has_twin = frames.clone().filter(|frame| frame.has_structure_of(trace)).nth(1).is_some();
    let mut gains: FxHashMap<(NodeId, usize), f64> = FxHashMap::default();
    for (index, frame) in frames.filter(|frame| !has_twin || frame.has_structure_of(trace)).enumerate() {
        for drive in Effect::over_time(trace, frame, (index as f64 + 2.0).sqrt()).drives {
            *gains.entry((drive.node, drive.argument)).or_default() += drive.gain;
        }
    }
    Effect::from_gains(gains)
}

fn size_of_model(scene: &Scene, visible: &[bool]) -> (ModelSize, Tally) {
    let (trace, hierarchy) = (&*scene.trace, scene.hierarchy());
    let order: Vec<usize> = hierarchy.walk(&hierarchy.roots).collect();
    // A node that draws nothing counts if something beneath it does.
    let (mut counts, mut holds_visible) = (vec![false; order.len()], vec![false; order.len()]);
    for &index in order.iter().rev() {
        let item = &hierarchy.items[index];
        let is_visible = item.draws.clone().any(|draw| visible[draw as usize]);
        holds_visible[index] = is_visible || item.children.iter().any(|&child| holds_visible[child]);
        counts[index] = is_visible || (item.draws.is_empty() && holds_visible[index]);
    }
    let counted = || hierarchy.items.iter().enumerate().filter(|(index, _)| counts[*index]);

    let mut uses = vec![0; hierarchy.classes.len()];
    let mut is_timed = vec![false; trace.nodes.len()];
    let mut tally = Tally { chain: longest_chain(hierarchy, &order, &counts), ..Tally::default() };
    let mut size = ModelSize { depth: tally.chain.len(), ..ModelSize::default() };
    for (index, node) in trace.nodes.iter().enumerate() {
        let is_driven = !scene.structure.influence.clock.drives_of(NodeId(index as u32)).is_empty();
        is_timed[index] = is_driven || is_timed[node.parent.index()];
    }
    for (index, part) in counted().filter(|(_, item)| !item.draws.is_empty()) {
        size.parts += 1;
        // A joint on the projection stack is in no part's own chain.
        if part.joint.into_iter().chain([part.node]).any(|node| is_timed[node.index()]) {
            tally.animated.get_or_insert(index);
        }
        uses[part.class] += 1;
        if uses[part.class] > size.instances.max(1) {
            (size.instances, tally.repeated) = (uses[part.class], Some(index));
        }
    }
    let mut seen = FxHashSet::default();
    let jointed = counted()
        .filter(|(_, item)| hierarchy.has_driven_joints && item.joint.is_some_and(|it| seen.insert(it)));
    tally.jointed = jointed.map(|(index, _)| index).collect();
    (size.joints, size.is_animated) = (tally.jointed.len(), tally.animated.is_some());
    (size, tally)
}

/// An item of each level, where joints link the most levels. Parts that no joint links make no levels.
fn longest_chain(hierarchy: &Hierarchy, parents_first: &[usize], counts: &[bool]) -> Vec<usize> {
    // For each item, the levels down to it, the item of the last of them, and whether a joint has come since.
    let mut reached = vec![(0, None, true); counts.len()];
    let mut above = vec![None; counts.len()];
    for &index in parents_first {
        let item = &hierarchy.items[index];
        let (mut levels, mut last, mut is_past_joint) = (0, None, true);
        if let Some(parent) = item.parent
            && !hierarchy.is_falsely_hung(index)
        {
            (levels, last, is_past_joint) = reached[parent];
            is_past_joint |= item.link == Some(LinkKind::Joint);
        }
        above[index] = last;
        reached[index] = if counts[index] && is_past_joint {
            (levels + 1, Some(index), false)
        } else {
            (levels, last, is_past_joint)
        };
    }
    let deepest =
        reached.into_iter().rev().filter(|(levels, ..)| *levels > 1).max_by_key(|(levels, ..)| *levels);
    let mut chain: Vec<usize> =
        std::iter::successors(deepest.and_then(|(_, last, _)| last), |&item| above[item]).collect();
    chain.reverse();
    chain
}
