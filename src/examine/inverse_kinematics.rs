//! Dragging a part: finds joint values that bring a point of it to the pointer.
//!
//! A listing is itself the forward kinematics, so this works whatever it does with its joints. A
//! whole program would need a replay for each trial, so there the factors move by their gains.
//! The solver is damped least squares, which stays steady where an arm is straight.

use std::cell::Cell;

use glam::{DMat2, DMat4, DVec2, DVec3, Vec3Swizzles};

use crate::analysis::{Hit, Scene, World};
use crate::runtime::{Session, Work};
use crate::trace::{Factor, Joint, Pose};

const MAX_JOINTS: usize = 12;
const MAX_ROUNDS: usize = 24;
const BUDGET: Work = 1_500_000;

/// The most that a joint moves in one round, in radians or the like.
const MAX_MOVE: f64 = 0.35;

/// One of a grab's joints, the argument that it moves, and the gain.
type Driver = (usize, usize, f64);

/// A point of a part, and the joints that may move to make it follow the pointer.
#[derive(Clone, Debug)]
pub struct Grab {
    pub hit: Hit,
    pub joints: Vec<Joint>,
    /// The step that draws the part, after which a trial run can stop.
    step: usize,
    /// The part's chain as it was taken hold of, first factor first, each with what moves it.
    chain: Vec<(Factor, Vec<Driver>)>,
    start: DMat4,
    /// The joints' values then.
    held: Vec<f64>,
}

impl Scene {
    /// Takes hold of a part by its own joint, or with `whole_limb` by the turning joints above it too.
    pub fn grab(&self, hit: Hit, whole_limb: bool, pose: &Pose) -> Option<Grab> {
        let (trace, draw) = (&*self.trace, &self.trace[hit.draw]);
        let mut chosen: Vec<usize> = Vec::new();
        for (id, node) in trace
            .ancestry(draw.node)
            .map(|id| (id, &trace[id]))
            .filter(|(_, node)| !matches!(trace[node.factor], Factor::Scale(_)))
        {
            let poses = |joint: &usize| self.structure.joints[*joint].poses();
            // A limb bends to reach; it does not drag the whole model along.
            if chosen.is_empty() || (whole_limb && !matches!(trace[node.factor], Factor::Translate(_))) {
                let found: Vec<usize> =
                    self.structure.drivers(id).map(|(joint, ..)| joint).filter(poses).collect();
                for joint in found {
                    if !chosen.contains(&joint) && chosen.len() < MAX_JOINTS {
                        chosen.push(joint);
                    }
                }
            }
        }
        let joints: Vec<Joint> = chosen.iter().map(|&index| self.structure.joints[index].clone()).collect();
        let moved = |link: crate::analysis::Link| {
            let drivers = self.structure.drivers(link.node);
            let own = drivers.filter_map(|(joint, argument, gain)| {
                Some((chosen.iter().position(|it| *it == joint)?, argument, gain))
            });
            (link.factor, own.collect())
        };
        let chain = (!joints.is_empty()).then(|| self.chain(draw.node, Default::default()))?;
        Some(Grab {
            hit,
            step: draw.step as usize,
            chain: chain.links.into_iter().map(moved).collect(),
            start: chain.start,
            held: joints.iter().map(|joint| joint.value(pose)).collect(),
            joints,
        })
    }
}

impl Grab {
    /// The pose, starting from the given one, that brings the point nearest to a place on the screen.
    pub fn pull(
        &self,
        session: &mut Session,
        pose: &Pose,
        time: f64,
        screen_from_world: &DMat4,
        target: DVec2,
    ) -> Pose {
        let posed = |values: &[f64]| {
            let mut posed = pose.clone();
            posed.extend(self.joints.iter().zip(values).map(|(joint, value)| (joint.name.clone(), *value)));
            posed
        };
        let (limit, is_spent) = (session.work() + BUDGET, Cell::new(false));
        let mut miss = |values: &[f64]| {
            let place = self.place(session, &posed(values), time)?;
            is_spent.set(session.work() > limit);
            Some(target - screen_from_world.project_point3(place).xy()).filter(|miss| miss.is_finite())
        };
        let start: Vec<f64> = self.joints.iter().map(|joint| joint.value(pose)).collect();
        let Some(mut best) = self.descend(start.clone(), &mut miss, &is_spent) else { return pose.clone() };
        // A straight limb cannot tell which way to bend, so give it a start. Only a clear gain counts.
        if best.0 == start && best.1 > 1.0 && self.joints.len() > 1 {
            for way in [1.0, -1.0] {
                let bent = self.moved(&start, |index| if index == 0 { way * MAX_MOVE } else { 0.0 });
                best = self
                    .descend(bent, &mut miss, &is_spent)
                    .filter(|other| other.1 < best.1 - 1.0)
                    .unwrap_or(best);
            }
        }
        posed(&best.0)
    }

    /// Where the point is in the world.
    pub fn place(&self, session: &mut Session, pose: &Pose, time: f64) -> Option<DVec3> {
        if !session.program().is_listing || self.joints.iter().any(|joint| joint.whole) {
            let matrix = self.chain.iter().fold(self.start, |before, (factor, drivers)| {
                let by = |&(joint, argument, gain): &Driver| {
                    (argument, gain * (self.joints[joint].value(pose) - self.held[joint]))
                };
                before
                    * drivers
                        .iter()
                        .map(by)
                        .fold(factor.clone(), |factor, (argument, by)| factor.nudged(argument, by))
                        .matrix()
            });
            return Some(matrix.project_point3(self.hit.local));
        }
        let trace = session.trial(pose, time, self.step + 1);
        let draw = trace.draws.get(self.hit.draw.index())?;
        Some(World::of(&trace).place_draw(&trace, draw).project_point3(self.hit.local))
    }

    /// The values that it reaches, and by how many points they miss.
    fn descend(
        &self,
        mut values: Vec<f64>,
        miss: &mut impl FnMut(&[f64]) -> Option<DVec2>,
        is_spent: &Cell<bool>,
    ) -> Option<(Vec<f64>, f64)> {
        let mut error = miss(&values)?;
        let mut damping = 0.01;
        for round in 0..MAX_ROUNDS {
            if error.length() < 0.1 || (round > 1 && is_spent.get()) {
                break;
            }
            let mut columns = Vec::new();
            for (index, joint) in self.joints.iter().enumerate() {
                let mut nudged = values.clone();
                nudged[index] += 1e-4 * stride(joint);
                let column = (error - miss(&nudged)?) / 1e-4;
                // A joint at the end of its range takes no part while the pull is outwards.
                let stuck =
                    self.moved(&values, |_| 1e-4_f64.copysign(column.dot(error)))[index] == values[index];
                columns.push(if stuck { DVec2::ZERO } else { column });
            }
            let better = (0..6).find_map(|_| {
                let moves = damped_moves(&columns, error, damping)?;
                let tried = self.moved(&values, |index| moves[index]);
                let left = miss(&tried).filter(|left| left.length() < error.length() - 1e-3);
                damping *= if left.is_some() { 0.4 } else { 6.0 };
                Some((tried, left?))
            });
            let Some(better) = better else { break };
            (values, error) = better;
        }
        Some((values, error.length()))
    }

    /// Moves each joint by so many strides, within its range. One that goes all the way round wraps.
    fn moved(&self, values: &[f64], strides: impl Fn(usize) -> f64) -> Vec<f64> {
        let each = self.joints.iter().zip(values).enumerate().map(|(index, (joint, &value))| {
            let wanted = value + strides(index) * stride(joint);
            let turn = joint
                .unit()
                .map(|unit| 2.0 * unit.half_turn())
                .filter(|turn| joint.max - joint.min >= turn * 0.999);
            let wrapped = match turn {
                Some(turn) if wanted > joint.max => wanted - turn,
                Some(turn) if wanted < joint.min => wanted + turn,
                _ => wanted,
            };
            wrapped.clamp(joint.min.min(value), joint.max.max(value))
        });
        each.collect()
    }
}

/// A joint's natural unit of movement: a radian, or a like share of its range.
fn stride(joint: &Joint) -> f64 {
    joint.unit().map_or((joint.max - joint.min) / 6.0, |unit| 1.0 / unit.radians())
}

/// Jᵀ (J Jᵀ + λI)⁻¹ e, shortened if any joint would move too far.
fn damped_moves(columns: &[DVec2], error: DVec2, damping: f64) -> Option<Vec<f64>> {
    let gram: DMat2 =
        columns.iter().map(|column| DMat2::from_cols(*column * column.x, *column * column.y)).sum();
    let strength = Some(gram.x_axis.x + gram.y_axis.y).filter(|strength| *strength > 1e-6)?;
    let force = (gram + DMat2::IDENTITY * (damping * strength)).inverse() * error;
    let largest = columns.iter().map(|column| column.dot(force).abs()).fold(MAX_MOVE, f64::max);
    Some(columns.iter().map(|column| column.dot(force) * MAX_MOVE / largest).collect())
}
