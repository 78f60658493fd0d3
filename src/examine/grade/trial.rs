//! The poses and times at which an answer is set against a solution.

use crate::runtime::{FRAME_BUDGET, FRAMES_PER_SECOND, Session};
use crate::trace::{Joint, Pose};

const RANDOM_POSES: u32 = 6;
const MAX_JOINTS: usize = 24;

/// From one random pose's time to the next.
const TICKS_APART: u32 = 19;

pub struct Trial {
    pub pose: Pose,
    /// In seconds.
    pub time: f64,
}

/// An answer may have a size or a speed as a plain number, but not what poses the model.
pub fn is_required(joint: &Joint) -> bool {
    joint.poses() && !joint.is_rate
}

/// A number that the solution advances by itself is its clock, which an answer may keep in any way.
pub fn joints_to_try(session: &mut Session) -> Vec<Joint> {
    let mut joints: Vec<Joint> = session.joints().iter().filter(|joint| !joint.is_added).cloned().collect();
    if session.is_animated() {
        let [first, second, third] = [0, 1, RANDOM_POSES].map(|moment| {
            session.frame(&Pose::new(), time_of(moment), FRAME_BUDGET);
            session.readings()
        });
        joints.retain(|it| {
            first.get(&it.name) == second.get(&it.name) && first.get(&it.name) == third.get(&it.name)
        });
    }
    joints.sort_by_key(|joint| !is_required(joint));
    joints.truncate(MAX_JOINTS);
    joints
}

/// The rest pose, each end of each joint, and seeded random poses.
pub fn trials(joints: &[Joint], is_animated: bool) -> Vec<Trial> {
    let rest: Pose = joints.iter().map(|joint| (joint.name.clone(), joint.start)).collect();
    let mut trials = vec![Trial { pose: rest.clone(), time: 0.0 }];
    if is_animated {
        trials.push(Trial { pose: rest.clone(), time: time_of(2) });
    }
    for joint in joints {
        for end in [joint.min, joint.max].into_iter().filter(|end| *end != joint.start) {
            let mut pose = rest.clone();
            pose.insert(joint.name.clone(), end);
            // At the start, a speed has had no time to show.
            trials.push(Trial { pose, time: if joint.is_rate { time_of(1) } else { 0.0 } });
        }
    }
    if !is_animated && !joints.iter().any(is_required) {
        return trials;
    }
    let mut random = fastrand::Rng::with_seed(1);
    for moment in 1..=RANDOM_POSES {
        let mut pose = rest.clone();
        for joint in joints.iter().filter(|joint| is_required(joint)) {
            pose.insert(joint.name.clone(), random_value(joint, &mut random));
        }
        trials.push(Trial { pose, time: if is_animated { time_of(moment) } else { 0.0 } });
    }
    trials
}

/// An angle is in whole degrees, which an answer can hold in any unit and type.
fn random_value(joint: &Joint, random: &mut fastrand::Rng) -> f64 {
    let value = joint.min + random.f64() * (joint.max - joint.min);
    if joint.whole {
        value.round()
    } else if joint.unit().is_some() {
        (value * joint.shown_per_unit()).round() / joint.shown_per_unit()
    } else {
        value
    }
}

fn time_of(moment: u32) -> f64 {
    if moment == 0 { 0.0 } else { f64::from(1 + moment * TICKS_APART) / FRAMES_PER_SECOND }
}
