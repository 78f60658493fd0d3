//! Looks for the small edits that put a part where it should be, and leave its parent and siblings alone.

use std::collections::BTreeSet;

use glam::{DMat3, DMat4, DQuat, DVec3};

use super::preview::{Outcome, Trial, is_near};
use crate::edit::{Draft, Edit, Slip, Suspect};
use crate::runtime::{FRAME_BUDGET, Work, pause};
use crate::trace::NodeId;

const MAX_OFFERS: usize = 4;

/// For the edits that change no number, and again for those that do.
const BUDGET: Work = FRAME_BUDGET / 4;

/// Where a point of a part should be.
#[derive(Clone, Debug, PartialEq)]
pub struct Aim {
    pub item: usize,
    /// The point, in the coordinates of the part's shape.
    pub held: DVec3,
    /// Into the space where a miss is measured: the screen without its depth, or the world itself.
    pub measure: DMat4,
    /// In that space.
    pub target: DVec3,
    pub tolerance: f64,
}

#[derive(Default)]
pub struct Findings {
    /// The best first.
    pub offers: Vec<Edit>,
    /// The budget ran out before every edit had been tried.
    pub is_cut_short: bool,
}

struct Search<'a> {
    trial: &'a Trial,
    aim: Aim,
    draw: usize,
    /// The draws that must not move.
    fixed: Vec<usize>,
    work: Work,
    found: Vec<Found>,
}

struct Found {
    slip: Slip,
    edit: Edit,
    miss: f64,
    outcome: Outcome,
}

pub async fn search(trial: Trial, mut aim: Aim) -> Findings {
    let Some(part) = trial.scene.hierarchy().parts().get(aim.item) else { return Findings::default() };
    let (draw, trace) = (part.draws.start as usize, &*trial.scene.trace);
    let place = trial.scene.world.place_draw(trace, &trace.draws[draw]);
    // An edit that leaves the part nearer to where it was is no answer.
    aim.tolerance = aim.tolerance.min(miss(&aim, place.project_point3(aim.held)) / 2.0);
    let fixed = fixed_draws(&trial, aim.item);
    let factors: BTreeSet<NodeId> =
        fixed.iter().flat_map(|draw| trace.ancestry(trace.draws[*draw].node)).collect();

    let draft = Draft::new(&trial.program, &trial.scene);
    let world_from_matrix = trial.scene.world.place(trace, NodeId::ROOT);
    let is_promising =
        |matrix: &DMat4| miss(&aim, (world_from_matrix * *matrix).project_point3(aim.held)) <= aim.tolerance;
    let rearrangements = draft.rearrangements(aim.item, &factors, &is_promising);
    let suspects = draft.suspects(aim.item, &factors, &trial.pose);

    let mut search = Search { trial: &trial, aim, draw, fixed, work: 0, found: Vec::new() };
    let mut is_cut_short = false;
    for (slip, edit) in rearrangements {
        if search.work > BUDGET {
            is_cut_short = true;
            break;
        }
        pause().await;
        search.consider(slip, edit);
    }
    search.work = 0;
    for suspect in suspects {
        if search.work > BUDGET {
            is_cut_short = true;
            break;
        }
        pause().await;
        if let Some(value) = search.solve(&draft, &suspect) {
            pause().await;
            search.consider(Slip::Number, draft.with_value(&suspect, value));
        }
    }
    // Some number can be made to fit by chance, so the others come first.
    let Search { mut found, aim, .. } = search;
    found.sort_by_key(|it| (it.slip == Slip::Number, (3.0 * it.miss / aim.tolerance) as u32));
    // One kind of slip must not crowd out the others.
    let slips: Vec<Slip> = found.iter().map(|it| it.slip).collect();
    let mut found: Vec<(usize, Found)> = found.into_iter().enumerate().collect();
    found.sort_by_key(|(place, it)| slips[..*place].iter().filter(|slip| **slip == it.slip).count() >= 2);
    found.truncate(MAX_OFFERS);
    found.sort_by_key(|(place, _)| *place);
    Findings { offers: found.into_iter().map(|(_, it)| it.edit).collect(), is_cut_short }
}

/// Those of the parts above it and of its siblings. A sibling that the same code draws, or that is drawn in this
/// part's own axes, cannot stay behind.
fn fixed_draws(trial: &Trial, item: usize) -> Vec<usize> {
    let (hierarchy, trace) = (trial.scene.hierarchy(), &*trial.scene.trace);
    // A shape with no pivot of its own stands for the group that holds it.
    let group = hierarchy.items[item].parent.filter(|parent| hierarchy.items[*parent].draws.is_empty());
    let item = group.filter(|_| trial.scene.own_turn(item).is_none()).unwrap_or(item);
    let part = &hierarchy.items[item];
    let own_axes = trial.scene.own_factors(item).pop();
    let siblings = part.parent.map_or(&hierarchy.roots, |parent| &hierarchy.items[parent].children);
    let stays = |other: &usize| {
        let other = &hierarchy.items[*other];
        let shares_axes =
            other.node == part.node || trace.ancestry(other.node).any(|it| Some(it) == own_axes);
        other.site != part.site && !shares_axes
    };
    let above = hierarchy.lineage(item).skip(1).filter(|other| hierarchy.items[*other].site != part.site);
    let first_part = |item: usize| hierarchy.walk(&[item]).find(|it| !hierarchy.items[*it].draws.is_empty());
    let items = above.chain(siblings.iter().copied().filter(stays).filter_map(first_part));
    items.flat_map(|item| hierarchy.items[item].draws.clone()).map(|draw| draw as usize).collect()
}

fn miss(aim: &Aim, point: DVec3) -> f64 {
    aim.measure.project_point3(point).distance(aim.target)
}

impl Search<'_> {
    fn consider(&mut self, slip: Slip, edit: Edit) {
        let Some(outcome) = self.run(&edit) else { return };
        let miss = miss(&self.aim, self.held_in(&outcome));
        let is_known = |known: &Found| {
            known.outcome.source.text() == outcome.source.text()
                || (known.slip == slip && slip == Slip::Stack && look_alike(&known.outcome, &outcome))
        };
        if miss <= self.aim.tolerance && !self.found.iter().any(is_known) {
            self.found.push(Found { slip, edit, miss, outcome });
        }
    }

    /// None if the edit breaks the program or its stack, resizes the part, or moves what must stay.
    fn run(&mut self, edit: &Edit) -> Option<Outcome> {
        let outcome = self.trial.run(edit, &mut self.work).ok()?;
        let (old, new) = (&*self.trial.scene.trace, &*outcome.trace);
        let [before, after] = [old, new].map(|trace| trace.draws[self.draw].shape.bounds().size());
        let is_placeholder = old.steps[old.draws[self.draw].step as usize].call == crate::trace::PLACEHOLDER;
        let keeps_size = is_placeholder || before.abs_diff_eq(after, 1e-4 * before.length());
        let keeps_rest = !self.fixed.iter().any(|draw| self.trial.has_moved(&outcome, *draw));
        (keeps_size && keeps_rest && new.diagnostics.len() <= old.diagnostics.len()).then_some(outcome)
    }

    fn place_in(&self, outcome: &Outcome) -> DMat4 {
        outcome.world.place_draw(&outcome.trace, &outcome.trace.draws[self.draw])
    }

    /// The shape may have moved within its axes too.
    fn held_in(&self, outcome: &Outcome) -> DVec3 {
        let [before, after] =
            [&self.trial.scene.trace, &outcome.trace].map(|it| it.draws[self.draw].shape.bounds().centre());
        self.place_in(outcome).project_point3(self.aim.held + after - before)
    }

    /// One nudge tells the line or the circle that a number moves the point along. Returns the roundest value
    /// that brings it about as near to the target as any does.
    fn solve(&mut self, draft: &Draft, suspect: &Suspect) -> Option<f64> {
        let (scene, start) = (&self.trial.scene, suspect.literal.value);
        // A whole number may be an `int`.
        let nudge = if start.fract() == 0.0 { 1.0 } else { 0.125 };
        let outcome = self.run(&draft.with_value(suspect, start + nudge))?;
        let before = scene.world.place_draw(&scene.trace, &scene.trace.draws[self.draw]);
        let from = before.project_point3(self.aim.held);
        let path =
            Path::new(from, self.held_in(&outcome), &(self.place_in(&outcome) * before.try_inverse()?))?;
        let miss_at = |value: f64| miss(&self.aim, path.at((value - start) / nudge));

        let (mut best, mut reach) = (start, path.reach(&self.aim)? * nudge);
        for _ in 0..6 {
            let samples = (-32..=32).map(|step| best + reach * f64::from(step) / 32.0);
            best = samples.min_by(|a, b| miss_at(*a).total_cmp(&miss_at(*b)))?;
            reach /= 16.0;
        }
        let enough = (miss_at(best) + self.aim.tolerance / 4.0).min(self.aim.tolerance);
        let notches = (-6..=3).rev().flat_map(|power| [5.0, 1.0].map(|digit| digit * 10_f64.powi(power)));
        let value =
            notches.map(|notch| (best / notch).round() * notch).find(|value| miss_at(*value) <= enough)?;
        // In perspective, a part that is flung far enough along the line of sight lines up with almost anything.
        let has_depth = scene.trace.is_3d && self.aim.measure != DMat4::IDENTITY;
        let is_flung = path.at((value - start) / nudge).distance(from)
            > scene.world.bounds(&scene.trace).size().length();
        (!(has_depth && is_flung)).then_some(value)
    }
}

/// The way that a point goes, in steps of one nudge.
struct Path {
    from: DVec3,
    step: DVec3,
    /// The axis and the angle of each step, on a circle.
    turn: Option<(DVec3, f64)>,
}

impl Path {
    /// None if the point stays, or the change stretches the part.
    fn new(from: DVec3, to: DVec3, change: &DMat4) -> Option<Self> {
        let linear = DMat3::from_mat4(*change);
        let is_rigid =
            (linear.transpose() * linear).abs_diff_eq(DMat3::IDENTITY, 1e-4) && linear.determinant() > 0.0;
        if !is_rigid || from.distance(to) < 1e-9 {
            return None;
        }
        let turn = DQuat::from_mat3(&linear).normalize();
        let (axis, radians) = if turn.w < 0.0 { -turn } else { turn }.to_axis_angle();
        Some(Self { from, step: to - from, turn: (radians > 1e-5).then_some((axis, radians)) })
    }

    fn at(&self, steps: f64) -> DVec3 {
        let Some((axis, radians)) = self.turn else { return self.from + self.step * steps };
        let spoke = -(self.step + axis.cross(self.step) / (radians / 2.0).tan()) / 2.0;
        self.from - spoke + DQuat::from_axis_angle(axis, radians * steps) * spoke
    }

    /// How many steps each way are worth looking through.
    fn reach(&self, aim: &Aim) -> Option<f64> {
        let pace = aim
            .measure
            .project_point3(self.from + self.step * 1e-3)
            .distance(aim.measure.project_point3(self.from))
            * 1e3;
        let steps = self
            .turn
            .map_or(4.0 * miss(aim, self.from) / pace, |(_, radians)| std::f64::consts::PI / radians);
        Some(steps).filter(|steps| steps.is_finite())
    }
}

fn look_alike(a: &Outcome, b: &Outcome) -> bool {
    let mut pairs = a.trace.draws.iter().zip(&b.trace.draws);
    pairs.all(|(ours, theirs)| is_near(&a.trace.matrix(ours.node), &b.trace.matrix(theirs.node)))
}
