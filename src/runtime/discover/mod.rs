//! Finds a program's joints: nudge each number that might be one, and see which argument moves.

pub mod candidate;
pub mod effect;
pub mod model_data;
pub mod range;

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::program::Program;
use crate::runtime::engine::failure::is_unexamined;
use crate::runtime::engine::work::{FRAME_BUDGET, Work, pause};
use crate::runtime::playback::Sandbox;
use crate::runtime::playback::run::{Moment, Run};
use crate::runtime::record::call_slider::{call_joints, is_lost_rotation};
use crate::trace::{Action, Dialect, Factor, Ink, Joint, NodeId, Pose, SiteId, Trace, Unit};
use candidate::{Candidate, candidates, undeclared_numbers};
use effect::Effect;
use model_data::places_of_copies;
use range::{Evidence, describe};

/// Enough of a frame to tell what each number does.
pub const SURVEY_STEPS: usize = 20_000;
const MAX_CALL_SLIDERS: usize = 24;
/// A drawing has no variables, so each of its rotations has a slider.
const MAX_DRAWING_SLIDERS: usize = 100;

/// What all the nudges share, and what one frame of them may do.
const BUDGET: Work = FRAME_BUDGET;
const RUN_BUDGET: Work = BUDGET / 3;

/// For a listing, two moments at which neither `time` nor its sine or cosine is near zero.
const TIMES: [f64; 2] = [1.1, 7.2];

/// For a whole program, the second frame and a later one, with this many ticks between frames.
const FRAMES: [u32; 2] = [1, 5];
pub const STRIDE: u32 = 19;

#[derive(Clone)]
pub struct Discovery {
    /// In order of first use.
    pub joints: Vec<Joint>,
    /// The starting values that `// @joint` comments give.
    pub noted: Pose,
    /// Starting values for the numbers that the program gives none.
    pub undeclared: Pose,
    /// Every name that a pose can set, shown as a joint or not.
    pub settable: Vec<String>,
    /// A length in keeping with the model's parts.
    pub part_size: f64,
    /// The frame that was nudged, and what each joint and the clock did to it.
    pub base: Rc<Trace>,
    pub effects: Vec<Effect>,
    pub clock: Effect,
    pub is_animated: bool,
    /// The numbers that the budget did not reach.
    pub unexamined: Vec<String>,
}

/// The starting values that `// @joint` comments give.
pub fn noted(program: &Program) -> Pose {
    program.joint_notes.iter().filter_map(|note| Some((note.name.clone(), note.start?))).collect()
}

pub async fn discover(program: &Program, sandbox: &mut Sandbox) -> Discovery {
    let (notes, noted) = (&program.joint_notes, noted(program));
    // At 1 rather than 0, a number does not hide the effect of another that it multiplies.
    let mut trial: Pose = undeclared_numbers(program, sandbox).map(|name| (name, 1.0)).collect();
    let first = if program.is_listing { Moment::Time(TIMES[0]) } else { Moment::Frame(0) };
    let survey = async |sandbox: &mut Sandbox, pose: &Pose, trial: &Pose, moment| {
        pause().await;
        sandbox.replay(Run { enough_steps: SURVEY_STEPS, ..Run::new(pose, trial, moment, RUN_BUDGET) })
    };
    let mut base = survey(sandbox, &noted, &trial, first).await;
    if !sandbox.canvas_work().is_empty() {
        // Another canvas may wait for the first animation frame.
        let mut own_work = base.nodes.len();
        if !program.is_listing && sandbox.is_alive() {
            own_work += survey(sandbox, &noted, &trial, Moment::Frame(1)).await.nodes.len() - 1;
        }
        let busiest = sandbox.canvas_work().into_iter().enumerate().max_by_key(|(_, work)| *work);
        if let Some((canvas, _)) = busiest.filter(|(_, work)| *work >= own_work) {
            program.canvas_choice.set(canvas);
        }
        base = survey(sandbox, &noted, &trial, first).await;
    }
    let starts = sandbox.starts();
    let is_animated = if program.is_listing { reads_clock(program) } else { sandbox.is_alive() };

    // A control is set in every run, so that each run tells the program of it in the same way.
    let mut rest = noted.clone();
    for start in starts.iter().filter(|start| start.is_control) {
        rest.entry(start.path.clone()).or_insert(start.value.unwrap_or(1.0));
        trial.extend(start.value.is_none().then(|| (start.path.clone(), 1.0)));
    }
    let moments = match first {
        Moment::Time(_) => TIMES.map(Moment::Time),
        _ if is_animated => FRAMES.map(Moment::Frame),
        _ => [first; 2],
    };
    if moments[0] != first || rest != noted {
        base = survey(sandbox, &rest, &trial, moments[0]).await;
    }
    let part_size = part_size(&base);

    let cut_short = base.has_run_away();
    let enough_steps = if cut_short { base.steps.len() } else { SURVEY_STEPS };
    let run = Run { enough_steps, stride: STRIDE, ..Run::new(&rest, &trial, moments[0], RUN_BUDGET) };
    let limit = if cut_short && !program.is_listing { 0 } else { sandbox.work() + BUDGET };
    let mut prober = Prober { sandbox, run, limit, base: &base, later: None, later_moment: moments[1] };
    if is_animated {
        prober.later = prober.frame(None, moments[1]).await;
    }

    let mut undeclared = trial.clone();
    let mut found: Vec<((u32, usize), Joint, Effect)> = Vec::new();
    // The page's sliders that turn something, in whatever unit.
    let mut dials = Vec::new();
    let mut unexamined = Vec::new();
    for candidate in candidates(program, &trial, &starts, &base) {
        let name = candidate.name;
        let value = rest.get(name).copied().or(candidate.declared).unwrap_or(1.0);
        let evidence = prober.examine(&candidate, value).await.unwrap_or_else(|| {
            unexamined.extend((!cut_short).then(|| name.to_owned()));
            Evidence::default()
        });
        // A held key is worth a switch only if it bends the model.
        let is_idle_key = candidate.is_flag && candidate.control.is_some() && !evidence.adds_turn;
        if (is_idle_key || evidence.is_handle) && candidate.note.is_none() {
            continue;
        }
        let first_use = evidence.effect.first_use(&base);
        let mut joint = describe(&candidate, &evidence, &base, part_size);
        let is_slider = candidate.control.is_some() && !name.starts_with("mouse");
        if is_slider && evidence.poses_a_turn(&base) {
            dials.push(joint.name.clone());
        }
        // A number that was copied into an object is found in both places.
        joint.is_size |= candidate.note.is_none()
            && name.contains(['.', '['])
            && found.iter().any(|(_, known, effect)| {
                (known.start, known.is_size) == (joint.start, false)
                    && !effect.drives.is_empty()
                    && effect.drives == evidence.effect.drives
            });
        let only_read =
            program.is_listing && program.free_names.iter().any(|free| free.name == name && !free.assigned);
        if let Some(start) = undeclared.get_mut(name) {
            *start = if first_use.is_some() || only_read { joint.start } else { 0.0 };
        }
        let is_stated = is_slider && candidate.control.flatten().is_some();
        if candidate.note.is_some() || (notes.is_empty() && (first_use.is_some() || only_read || is_stated)) {
            found.push((first_use.unwrap_or((u32::MAX, 0)), joint, evidence.effect));
        }
    }
    let clock = prober.later.map(|later| Effect::over_time(&base, &later, 1.0)).unwrap_or_default();
    if notes.is_empty() {
        let each: Vec<_> = found.iter().map(|(_, joint, effect)| (joint, effect)).collect();
        let places = places_of_copies(&each, &base, &clock);
        found.retain(|(_, joint, _)| !places.contains(&joint.name));
        let angles =
            found.iter().filter(|(_, joint, _)| joint.unit().is_some() || dials.contains(&joint.name));
        let angles = angles.map(|(.., effect)| effect);
        let angles: Vec<&Effect> = angles.filter(|effect| !effect.only_shifts(&base)).collect();
        let has_angles = angles.iter().any(|effect| program.is_listing || bends(&base, effect));
        // Once anything bends the model, its fixed rotations only aim parts and place copies.
        let takes_fixed = program.drawing.is_some() || (!has_angles && !bends(&base, &clock));
        let takes_timed = !(has_angles && program.is_listing);
        let taken: Vec<SiteId> =
            found.iter().filter_map(|(.., effect)| effect.only_call_turned(&base)).collect();
        let is_free = |node: NodeId| {
            let is_timed = !clock.drives_of(node).is_empty();
            let has_slider =
                taken.contains(&base[node].site) || angles.iter().any(|it| !it.drives_of(node).is_empty());
            !has_slider && if is_timed { takes_timed } else { takes_fixed }
        };
        let rotates =
            |factor: &Factor| matches!(factor, Factor::Rotate { .. }) || factor.own_axis().is_some();
        let turns = |node: NodeId| is_free(node) && rotates(base.factor(node));
        let mut sliders: Vec<_> = call_sliders(&base, part_size, turns).collect();
        if sliders.is_empty() && !program.is_listing && found.iter().all(|(_, joint, _)| joint.is_size) {
            let slides = |node: NodeId| matches!(base.factor(node), Factor::Translate(_));
            sliders.extend(call_sliders(&base, part_size, slides));
        }
        found.extend(sliders.into_iter().map(|(first_use, joint)| (first_use, joint, Effect::default())));
    }
    found.sort_by_key(|(first_use, ..)| *first_use);
    let (joints, effects) = found.into_iter().map(|(_, joint, effect)| (joint, effect)).unzip();
    let settable = starts.into_iter().map(|start| start.path).chain(trial.into_keys()).collect();
    Discovery {
        joints,
        noted,
        undeclared,
        settable,
        part_size,
        base,
        effects,
        clock,
        is_animated,
        unexamined,
    }
}

fn reads_clock(program: &Program) -> bool {
    program.reads(&["time", "Date", "performance", "frameCount", "millis", "glutGet"])
}

/// The longest side of a typical part, within what suits the dialect.
fn part_size(trace: &Trace) -> f64 {
    let longest = |draw: &crate::trace::Draw| {
        draw.shape.bounds().transformed(&trace.matrix(draw.node)).size().max_element()
    };
    let mut sizes: Vec<f64> = trace.draws.iter().filter(|draw| draw.ink != Ink::Erase).map(longest).collect();
    sizes.sort_by(f64::total_cmp);
    let typical = sizes.get(sizes.len() / 2).copied().unwrap_or(0.0);
    if trace.is_3d { typical.clamp(1.0, 1e6) } else { typical.clamp(60.0, 160.0) }
}

/// Whether an angle leaves a good share of the parts where they are, as one that turns the view does not.
fn bends(trace: &Trace, effect: &Effect) -> bool {
    let mut carried = vec![0; trace.nodes.len()];
    trace.draws.iter().for_each(|draw| carried[draw.node.index()] += 1);
    for (index, node) in trace.nodes.iter().enumerate().skip(1).rev() {
        carried[node.parent.index()] += carried[index];
    }
    effect
        .turns(trace)
        .map(|drive| carried[drive.node.index()])
        .any(|parts| parts > 0 && 10 * parts < 9 * trace.draws.len())
}

/// The sliders of each call that makes one of the wanted factors, with the step that first makes it.
fn call_sliders(
    trace: &Trace,
    part_size: f64,
    is_wanted: impl Fn(NodeId) -> bool,
) -> impl Iterator<Item = ((u32, usize), Joint)> {
    let mut seen = FxHashSet::default();
    let makes_one = move |action| matches!(action, Action::Transform(node) if is_wanted(node));
    let calls = (0..).zip(&trace.steps).filter(move |(_, step)| {
        (makes_one(step.action) || is_lost_rotation(step)) && seen.insert(step.site)
    });
    let sliders = calls.flat_map(move |(index, step)| {
        call_joints(trace, step, (2.0 * part_size).round()).into_iter().map(move |joint| ((index, 0), joint))
    });
    sliders.take(if trace.dialect == Dialect::Svg { MAX_DRAWING_SLIDERS } else { MAX_CALL_SLIDERS })
}

struct Prober<'a> {
    sandbox: &'a mut Sandbox,
    run: Run<'a>,
    /// The sandbox's total of work at which nudging ends.
    limit: Work,
    base: &'a Trace,
    /// The frame at the second moment, if the program moves by itself.
    later: Option<Rc<Trace>>,
    later_moment: Moment,
}

impl Prober<'_> {
    /// Gives nothing once the budget is spent.
    async fn examine(&mut self, candidate: &Candidate<'_>, value: f64) -> Option<Evidence> {
        let (base, name, moment) = (self.base, candidate.name, self.run.moment);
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
        let (base, later) = (self.base, self.later.clone());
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

    async fn frame(&mut self, change: Option<(&str, f64)>, moment: Moment) -> Option<Rc<Trace>> {
        if self.sandbox.work() >= self.limit {
            return None;
        }
        pause().await;
        let mut pose = self.run.pose.clone();
        pose.extend(change.map(|(name, value)| (name.to_owned(), value)));
        let trace = self.sandbox.replay(Run { pose: &pose, moment, ..self.run });
        (!trace.failure().is_some_and(is_unexamined)).then_some(trace)
    }
}
