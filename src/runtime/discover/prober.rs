//! Nudges one number, as often as it takes to tell what kind of number it is.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::candidate::Candidate;
use super::effect::Effect;
use super::range::Evidence;
use super::{SURVEY_STEPS, TIMES};
use crate::runtime::engine::failure::is_unexamined;
use crate::runtime::engine::work::{Work, pause};
use crate::runtime::playback::Sandbox;
use crate::runtime::playback::run::{Moment, Run};
use crate::trace::{Factor, Pose, Trace, Unit};

pub struct Prober<'a> {
    way: Way<'a>,
    run: Run<'a>,
    /// The total of work at which nudging ends.
    limit: Work,
    base: Rc<Trace>,
    /// The frame at the second moment, if the program moves by itself.
    pub later: Option<Rc<Trace>>,
    later_moment: Moment,
}

/// How a nudge is made.
enum Way<'a> {
    Replay(&'a mut Sandbox),
    /// In programs that wait at the first moment and the second.
    InPlace(Vec<Sandbox>),
}

impl<'a> Prober<'a> {
    pub fn by_replay(
        sandbox: &'a mut Sandbox,
        run: Run<'a>,
        budget: Work,
        base: Rc<Trace>,
        later_moment: Moment,
    ) -> Self {
        Self {
            limit: sandbox.work() + budget,
            way: Way::Replay(sandbox),
            run,
            base,
            later: None,
            later_moment,
        }
    }

    /// There is none for a program whose frame comes out differently each time that it is drawn again.
    pub fn in_place(
        mut waiting: Vec<Sandbox>,
        run: Run<'a>,
        budget: Work,
        real: &Trace,
        later_moment: Moment,
    ) -> Option<Self> {
        let mut frames = Vec::new();
        for sandbox in &mut waiting {
            let (once, twice) = (sandbox.probe("", 0.0, run)?, sandbox.probe("", 0.0, run)?);
            if once.failure().is_some() || Effect::between(&once, &twice, 1.0).first_use(&once).is_some() {
                return None;
            }
            frames.push(once);
        }
        let base = frames.first().filter(|base| base.has_structure_of(real))?.clone();
        let way = Way::InPlace(waiting);
        Some(Self { limit: way.work() + budget, way, run, base, later: frames.get(1).cloned(), later_moment })
    }

    /// Leaves out the numbers of each list or object that moves nothing when they are all nudged together.
    pub async fn without_data<'c>(&mut self, mut candidates: Vec<Candidate<'c>>) -> Vec<Candidate<'c>> {
        let is_plain = |it: &Candidate| it.note.is_none() && it.control.is_none() && !it.turns && !it.is_flag;
        let mut groups: BTreeMap<&str, Pose> = BTreeMap::new();
        for candidate in candidates.iter().filter(|it| is_plain(it)) {
            let (Some((holder, _)), Some(value)) =
                (candidate.name.split_once(['.', '[']), candidate.declared)
            else {
                continue;
            };
            groups
                .entry(holder)
                .or_default()
                .insert(candidate.name.to_owned(), value + 1e-3 * value.abs().max(0.1));
        }
        let limit = self.way.work().midpoint(self.limit);
        for nudged in groups.values().filter(|group| group.len() > 2) {
            let Way::Replay(sandbox) = &mut self.way else { break };
            if sandbox.work() > limit {
                break;
            }
            pause().await;
            let pose: Pose = self.run.pose.clone().into_iter().chain(nudged.clone()).collect();
            let trace = sandbox.replay(Run { pose: &pose, ..self.run });
            // An index that is no longer whole may hide what the other numbers do.
            let is_mixed =
                !trace.has_structure_of(&self.base) && nudged.keys().any(|name| name.contains('.'));
            if !is_mixed && Effect::between(&self.base, &trace, 1e-3).drives.is_empty() {
                candidates.retain(|it| !nudged.contains_key(it.name));
            }
        }
        candidates
    }

    /// Gives nothing once the budget is spent.
    pub async fn examine(&mut self, candidate: &Candidate<'_>, value: f64) -> Option<Evidence> {
        let (base, name, moment) = (&*self.base.clone(), candidate.name, self.run.moment);
        if candidate.is_flag {
            let flipped = self.frame(Some((name, 1.0 - value)), moment).await?;
            let turns = |trace: &Trace| {
                trace.nodes.iter().filter(|it| matches!(trace[it.factor], Factor::Rotate { .. })).count()
            };
            let adds_turn = turns(&flipped) > turns(base) && flipped.draws.len() == base.draws.len();
            let effect = Effect::between(base, &flipped, 1.0);
            return Some(Evidence { effect, counts: true, adds_turn, ..Evidence::default() });
        }
        let slight = 1e-3 * value.abs().max(0.1);
        let mut nudge = if value.fract() == 0.0 { 1.0 } else { slight };
        let once = self.frame(Some((name, value + nudge)), moment).await?;
        let first_change = base.handles.iter().zip(&once.handles).find(|(before, after)| before != after);
        if first_change == Some((&value, &(value + nudge))) {
            return Some(Evidence { is_handle: true, ..Evidence::default() });
        }
        let mut effect = Effect::between(base, &once, nudge);
        if effect.diverges.is_some() && nudge == 1.0 {
            // A count changes the calls again at every whole number. A threshold changes them once.
            let twice = self.frame(Some((name, value + 2.0)), moment).await?;
            let is_cut = once.steps.len() >= SURVEY_STEPS;
            let differs =
                if is_cut { !twice.has_structure_of(&once) } else { twice.steps.len() != once.steps.len() };
            if differs || candidate.is_whole {
                return Some(Evidence { effect, counts: true, ..Evidence::default() });
            }
            let is_neutral = value == 0.0 || value == 1.0;
            if is_neutral
                && (is_cut || once.draws.len() == base.draws.len())
                && let beyond = Effect::between(&once, &twice, 1.0)
                && !beyond.drives.is_empty()
                && (is_cut || once.nodes.len() > base.nodes.len() || beyond.turns(&once).next().is_some())
            {
                return Some(Evidence { effect, elsewhere: Some((once, beyond)), ..Evidence::default() });
            }
            let gentle =
                Effect::between(base, &*self.frame(Some((name, value + slight)), moment).await?, slight);
            if gentle.diverges.is_some() || gentle.first_use(base).is_none() {
                return Some(Evidence { effect, counts: true, ..Evidence::default() });
            }
            (effect, nudge) = (gentle, slight);
        } else if let Some(Some((min, max))) = candidate.control.filter(|_| effect.first_use(base).is_none())
        {
            // A control may be rounded to a few levels before it is used.
            nudge = (max - min) / if value > min.midpoint(max) { -4.0 } else { 4.0 };
            effect = Effect::between(base, &*self.frame(Some((name, value + nudge)), moment).await?, nudge);
        } else if candidate.is_whole && effect.first_use(base).is_none() {
            // A whole number may be divided before it is used.
            nudge = 12.0;
            effect = Effect::between(base, &*self.frame(Some((name, value + nudge)), moment).await?, nudge);
            effect.diverges = None;
        }
        // A length that is used as it is has been through no sine.
        let circles =
            candidate.may_circle && effect.only_shifts(base) && (effect.largest_gain() - 1.0).abs() > 1e-6;
        let period =
            if circles { self.period(name, value, effect.largest_gain() * nudge.abs()).await? } else { None };
        let is_rate = period.is_none()
            && !candidate.is_stepped
            && self.grows_with_time(&effect, name, value, nudge).await?;
        Some(Evidence { effect, is_rate, period, ..Evidence::default() })
    }

    /// The unit in which a full turn brings the picture back, and half a turn does not. `moved` is how far
    /// a nudge took it. A speed may do that by chance at one moment, but not at two.
    async fn period(&mut self, name: &str, value: f64, moved: f64) -> Option<Option<Unit>> {
        let (base, later) = (&*self.base.clone(), self.later.clone());
        let mut moments = vec![(base, self.run.moment)];
        moments.extend(later.as_deref().map(|later| (later, self.later_moment)));
        'units: for unit in [Unit::Degrees, Unit::Radians] {
            for &(frame, moment) in &moments {
                for (turn, should_come_back) in [(2.0 * unit.half_turn(), true), (unit.half_turn(), false)] {
                    let turned = self.frame(Some((name, value + turn)), moment).await?;
                    let effect = Effect::between(frame, &turned, 1.0);
                    // Students round pi, and C rounds everything.
                    let comes_back =
                        effect.diverges.is_none() && effect.largest_gain() < 0.25 * moved.max(1e-9);
                    if comes_back != should_come_back {
                        continue 'units;
                    }
                }
            }
            return Some(Some(unit));
        }
        Some(None)
    }

    /// Whether the number multiplies the clock or is added at each frame, as a speed is.
    async fn grows_with_time(&mut self, effect: &Effect, name: &str, value: f64, nudge: f64) -> Option<bool> {
        let (Some(early), Some(later)) = (effect.drives.first(), self.later.clone()) else {
            return Some(false);
        };
        let nudged = self.frame(Some((name, value + nudge)), self.later_moment).await?;
        let growth =
            Effect::between(&later, &nudged, nudge).drives.first().map(|late| late.gain / early.gain);
        Some(growth.is_some_and(|growth| match self.later_moment {
            Moment::Time(_) => (growth / (TIMES[1] / TIMES[0]) - 1.0).abs() < 0.01,
            Moment::Frame(_) => growth > 1.9,
        }))
    }

    pub async fn frame(&mut self, change: Option<(&str, f64)>, moment: Moment) -> Option<Rc<Trace>> {
        if self.way.work() >= self.limit {
            return None;
        }
        pause().await;
        let trace = match &mut self.way {
            Way::Replay(sandbox) => {
                let mut pose = self.run.pose.clone();
                pose.extend(change.map(|(name, value)| (name.to_owned(), value)));
                sandbox.replay(Run { pose: &pose, moment, ..self.run })
            }
            Way::InPlace(waiting) => {
                let ((name, value), is_later) = (change?, moment != self.run.moment);
                let unchanged = if is_later { self.later.clone()? } else { self.base.clone() };
                waiting[usize::from(is_later)].probe(name, value, self.run).unwrap_or(unchanged)
            }
        };
        (!trace.failure().is_some_and(is_unexamined)).then_some(trace)
    }
}

impl Way<'_> {
    fn work(&self) -> Work {
        match self {
            Self::Replay(sandbox) => sandbox.work(),
            Self::InPlace(waiting) => waiting.iter().map(Sandbox::work).sum(),
        }
    }
}
