//! Finds a program's joints: nudge each number that might be one, and see which argument moves.

pub mod candidate;
pub mod effect;
pub mod model_data;
pub mod node_slider;
mod prober;
pub mod range;
mod together;

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::program::{Learned, Program};
use crate::runtime::engine::work::{FRAME_BUDGET, Work, pause};
use crate::runtime::playback::Sandbox;
use crate::runtime::playback::run::{Moment, Run};
use crate::runtime::record::call_slider::{call_joints, is_lost_rotation};
use crate::trace::{Action, Dialect, Factor, Ink, Joint, NodeId, Pose, SiteId, Trace};
use candidate::{candidates, undeclared_numbers};
use effect::Effect;
use model_data::places_of_copies;
use prober::Prober;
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
    /// Where joints are posed in place, the variables for which that works.
    pub written: Vec<String>,
}

/// The starting values that `// @joint` comments give.
pub fn noted(program: &Program) -> Pose {
    program.joint_notes.iter().filter_map(|note| Some((note.name.clone(), note.start?))).collect()
}

/// Makes the run that all the later ones learn from. Returns it, waiting at the later moment, if it can still be probed.
pub async fn learn(program: &Rc<Program>, pose: &Pose, undeclared: &Pose) -> Option<Sandbox> {
    pause().await;
    program.learned.replace(Learned::UnderWay);
    let mut sandbox = Sandbox::new(program.clone());
    let moment = if program.is_listing { Moment::Time(TIMES[0]) } else { Moment::Frame(FRAMES[1]) };
    let run =
        Run { enough_steps: SURVEY_STEPS, stride: STRIDE, ..Run::new(pose, undeclared, moment, RUN_BUDGET) };
    sandbox.run(Run { patience: RUN_BUDGET, ..run });
    pause().await;
    program.learned.replace(sandbox.learn(run).map_or(Learned::Nothing, Learned::Json));
    (!program.tracks_matrices).then_some(sandbox)
}

pub async fn discover(program: &Rc<Program>, sandbox: &mut Sandbox) -> Discovery {
    let (notes, noted) = (&program.joint_notes, noted(program));
    // At 1 rather than 0, a number does not hide the effect of another that it multiplies.
    let mut trial: Pose = undeclared_numbers(program, sandbox).map(|name| (name, 1.0)).collect();
    let poses_in_place = program.dialect.facts().poses_in_place;
    let mut learner = None;
    if poses_in_place || program.tracks_matrices || program.reads(&["$hbAngle"]) {
        learner = learn(program, &noted, &trial).await;
        *sandbox = Sandbox::new(program.clone());
    }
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
    for start in starts.iter().filter(|start| start.is_control && !poses_in_place) {
        rest.entry(start.path.clone()).or_insert(start.value.unwrap_or(1.0));
        trial.extend(start.value.is_none().then(|| (start.path.clone(), 1.0)));
    }
    let moments = match first {
        Moment::Time(_) => TIMES.map(Moment::Time),
        _ if is_animated => FRAMES.map(Moment::Frame),
        _ => [first; 2],
    };
    if poses_in_place {
        base = sandbox
            .run(Run { enough_steps: SURVEY_STEPS, ..Run::new(&rest, &trial, moments[0], RUN_BUDGET) });
    } else if moments[0] != first || rest != noted {
        base = survey(sandbox, &rest, &trial, moments[0]).await;
    }
    let part_size = part_size(&base);

    let cut_short = base.has_run_away();
    let enough_steps = if cut_short { base.steps.len() } else { SURVEY_STEPS };
    let run = Run { enough_steps, stride: STRIDE, ..Run::new(&rest, &trial, moments[0], RUN_BUDGET) };
    let budget = if cut_short && !program.is_listing { 0 } else { BUDGET };
    let (mut in_place, mut later) = (None, None);
    if poses_in_place {
        let mut waiting = vec![std::mem::replace(sandbox, Sandbox::new(program.clone()))];
        if is_animated {
            let mut second = learner.unwrap_or_else(|| Sandbox::new(program.clone()));
            later = Some(second.run(Run { moment: moments[1], ..run }));
            waiting.push(second);
        }
        in_place = Prober::in_place(waiting, run, budget, &base, moments[1]);
    }
    let mut stored = together::stored_angles(sandbox, &starts, run, &base);
    let mut prober = Prober::by_replay(sandbox, run, budget, base.clone(), moments[1]);
    if is_animated && later.is_none() {
        later = prober.frame(None, moments[1]).await;
    }
    prober.later.clone_from(&later);
    let mut written = Vec::new();
    let mut undeclared = trial.clone();
    let mut found: Vec<((u32, usize), Joint, Effect)> = Vec::new();
    // The page's sliders that turn something, in whatever unit.
    let mut dials = Vec::new();
    let mut unexamined = Vec::new();
    let mut candidates = candidates(program, &trial, &starts, &base);
    // A program with shaders keeps its vertices, colours and indices in variables.
    let wants_only_movers = program.dialect == Dialect::Shader;
    if wants_only_movers {
        candidates = prober.without_data(candidates).await;
    }
    for candidate in candidates {
        let name = candidate.name;
        let value = rest.get(name).copied().or(candidate.declared).unwrap_or(1.0);
        let mut evidence = match &mut in_place {
            Some(in_place) => in_place.examine(&candidate, value).await,
            None => Some(Evidence::default()),
        };
        let can_be_written = evidence.as_ref().is_some_and(|it| it.effect.first_use(&base).is_some());
        let is_worth_a_replay = !poses_in_place || candidate.turns || candidate.note.is_some();
        if can_be_written || (in_place.is_some() && candidate.control.is_some()) {
            written.push(name.to_owned());
        } else if let Some(effect) = stored.remove(name) {
            evidence = Some(Evidence { effect, ..Evidence::default() });
        } else if is_worth_a_replay || candidate.control.is_some() {
            evidence = prober.examine(&candidate, value).await;
        }
        let evidence = evidence.unwrap_or_else(|| {
            unexamined.extend((!cut_short).then(|| name.to_owned()));
            Evidence::default()
        });
        // A held key is worth a switch only if it bends the model.
        let is_idle_key = candidate.is_flag && candidate.control.is_some() && !evidence.adds_turn;
        let moves = evidence.elsewhere.is_some()
            || evidence.adds_turn
            || !(evidence.effect.drives.is_empty() || evidence.counts);
        let is_data = wants_only_movers && !moves && candidate.control.is_none();
        if (is_idle_key || evidence.is_handle || is_data) && candidate.note.is_none() {
            continue;
        }
        let first_use = evidence.effect.first_use(&base);
        let mut joint = describe(&candidate, &evidence, &base, part_size);
        let is_slider = candidate.control.is_some() && !name.starts_with("mouse");
        if is_slider && evidence.poses_a_turn(&base) {
            dials.push(joint.name.clone());
        }
        // A control is the better name for the variable that it is tied to.
        let is_its_control = |(_, known, effect): &(_, Joint, Effect)| {
            known.start == joint.start && written.contains(&known.name) && effect.is_like(&evidence.effect)
        };
        if can_be_written
            && candidate.control.is_none()
            && candidate.note.is_none()
            && found.iter().any(is_its_control)
        {
            continue;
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
    let clock = later.map(|later| Effect::over_time(&base, &later, 1.0)).unwrap_or_default();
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
        let of_nodes = node_slider::sliders(&base, &starts, &angles);
        sliders.extend(of_nodes.into_iter().map(|(step, joint)| ((step, 0), joint)));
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
        written,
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
