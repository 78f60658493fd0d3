//! Nudges many angles in two runs, where each would otherwise need a run of its own.

use rustc_hash::FxHashMap;

use super::effect::Effect;
use crate::runtime::playback::run::Run;
use crate::runtime::playback::{Sandbox, Start};
use crate::trace::{Pose, Trace};

const NUDGE: f64 = 0.25;

/// The effect of each stored angle, or of none if they cannot be told apart. The first run moves them all alike, and the
/// second each by a share of its own, which then shows in every factor that it drives.
pub fn stored_angles(
    sandbox: &mut Sandbox,
    starts: &[Start],
    run: Run,
    base: &Trace,
) -> FxHashMap<String, Effect> {
    let angles: Vec<(&String, f64)> = starts
        .iter()
        .filter(|start| start.is_stored)
        .filter_map(|start| Some((&start.path, start.value?)))
        .collect();
    if angles.is_empty() {
        return FxHashMap::default();
    }
    let count = angles.len() as f64;
    let [alike, apart] = [0.0, 1.0].map(|spread| {
        let mut pose: Pose = run.pose.clone();
        for (index, (name, value)) in angles.iter().enumerate() {
            pose.insert((*name).clone(), value + NUDGE * (1.0 + spread * index as f64 / count));
        }
        Effect::between(base, &sandbox.replay(Run { pose: &pose, ..run }), NUDGE)
    });
    if alike.diverges.is_some() || apart.diverges.is_some() || alike.drives.len() != apart.drives.len() {
        return FxHashMap::default();
    }
    let mut effects = vec![Effect::default(); angles.len()];
    for (drive, other) in alike.drives.iter().zip(&apart.drives) {
        let index = (other.gain / drive.gain - 1.0) * count;
        let is_one_angle = (index - index.round()).abs() < 0.1 && index > -0.5 && drive.node == other.node;
        match effects.get_mut(index.round() as usize) {
            Some(effect) if is_one_angle => effect.drives.push(*drive),
            _ => return FxHashMap::default(),
        }
    }
    angles.into_iter().map(|(name, _)| name.clone()).zip(effects).collect()
}
