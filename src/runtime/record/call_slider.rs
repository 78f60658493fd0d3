//! Sliders that belong to one transform call, and add to its argument.
//!
//! Such a joint is named after the call and its line: `rotate@12`, `translate@7.x`, and
//! `rotate@12:2` for the second `rotate` on a line of that number, in whichever file.

use rustc_hash::FxHashMap;

use super::Recorder;
use super::buffer;
use crate::runtime::discover::effect::{Drive, Effect, TILT};
use crate::runtime::engine::value::Value;
use crate::trace::{
    Action, Factor, Joint, JointKind, Kind, NodeId, Pose, Refusal, Site, SiteId, SiteKind, Step, Trace,
};

const AXES: [&str; 3] = ["x", "y", "z"];

/// The calls that take a whole matrix. Their slider turns it further.
const MATRIX_CALLS: [&str; 6] =
    ["applyMatrix", "transform", "setTransform", "glMultMatrixf", "glMultMatrixd", "matrix"];

/// What to add to each of a call's first three arguments.
#[derive(Clone, Default)]
pub struct CallSliders(FxHashMap<SiteId, [f64; 3]>);

impl CallSliders {
    pub fn new(sites: &[Site], pose: &Pose) -> Self {
        let mut offsets = Self::default();
        for (name, value) in pose {
            if let Some((site, argument)) = locate(sites, name) {
                offsets.0.entry(site).or_default()[argument] = *value;
            }
        }
        offsets
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of_site(&self, site: SiteId) -> Option<[f64; 3]> {
        self.0.get(&site).copied()
    }

    /// Gives the call under way what its slider adds.
    #[inline(never)]
    pub fn adjust(&self, recorder: &mut Recorder, args: &mut [Value]) {
        let call = &mut recorder.call;
        match (call.name, args) {
            ("$factor", [_, Value::List(numbers), Value::Bool(true)]) => self.apply(call.site, numbers),
            (name, [Value::Held(_), numbers @ ..]) if name.starts_with("$$") => {
                self.apply(call.site, numbers)
            }
            // A shape is given its matrix, and no number of the program's.
            (_, [Value::Held(_), ..]) => {}
            (name, _) if MATRIX_CALLS.contains(&name) => {
                call.turn =
                    self.0.get(&call.site).map_or(0.0, |[turn, ..]| turn * recorder.trace.unit.radians());
            }
            (name, args) if !name.starts_with('$') => self.apply(call.site, args),
            _ => {}
        }
    }

    fn apply(&self, site: SiteId, args: &mut [Value]) {
        let Some(offsets) = self.0.get(&site) else { return };
        for (arg, offset) in args.iter_mut().zip(offsets).filter(|(_, offset)| **offset != 0.0) {
            // An angle that has no value yet can be given one.
            *arg = Value::Number(offset + if arg.number().is_nan() { 0.0 } else { arg.number() });
        }
    }
}

/// The call and the argument that a joint's name stands for.
pub fn locate(sites: &[Site], joint: &str) -> Option<(SiteId, usize)> {
    let (call, place) = joint.split_once('@')?;
    let (place, axis) = place.split_once('.').unwrap_or((place, "x"));
    let (line, nth) = place.split_once(':').unwrap_or((place, "1"));
    let site = namesakes(sites, call, line.parse().ok()?).nth(nth.parse::<usize>().ok()?.checked_sub(1)?)?;
    Some((site, AXES.iter().position(|name| *name == axis)?))
}

pub fn takes_matrix(site: &Site) -> bool {
    MATRIX_CALLS.contains(&call_name(site))
}

/// What such a joint does to a frame, which needs no nudge to tell.
pub fn effect(trace: &Trace, joint: &str) -> Option<Effect> {
    let (site, argument) = locate(&trace.sites, joint)?;
    let drives = (0..).zip(&trace.nodes).filter(|(_, node)| node.site == site).map(|(index, node)| {
        let turns = matches!(trace[node.factor], Factor::Rotate { .. } | Factor::Matrix(_));
        let gain = if turns { trace.unit.radians() } else { 1.0 };
        // A full matrix's turn about z is its first argument, and any other shows in its last.
        let is_askew = trace[node.factor].own_axis().is_some_and(|axis| axis.z < 0.999);
        let argument = if is_askew { TILT } else { argument };
        Drive { node: NodeId(index), argument, gain }
    });
    Some(Effect { drives: drives.collect(), ..Effect::default() })
}

/// The sliders that a step's call can be given; none unless it rotates, translates, scales or takes a matrix.
/// `reach` is how far a translation's slider goes.
pub fn call_joints(trace: &Trace, step: &Step, reach: f64) -> Vec<Joint> {
    let factor = match step.action {
        _ if buffer::is_own_step(step.call) || trace.dialect.facts().poses_in_place => return Vec::new(),
        Action::Transform(node) if trace[node].site == step.site => trace.factor(node),
        _ if is_lost_rotation(step) => &Factor::rotation(0.0, glam::DVec3::Z),
        _ => return Vec::new(),
    };
    let (call, line) = (call_name(&trace[step.site]), trace.line(step));
    let name = match namesakes(&trace.sites, call, line).position(|site| site == step.site) {
        None => return Vec::new(),
        Some(0) => format!("{call}@{line}"),
        Some(earlier) => format!("{call}@{line}:{}", earlier + 1),
    };
    let joint = |name, kind, max: f64| Joint {
        name,
        kind,
        min: -max,
        max,
        start: 0.0,
        whole: false,
        counts: false,
        is_rate: false,
        has_stated_range: false,
        is_size: false,
        is_added: true,
    };
    let axes = &AXES[..trace.args(step).len().min(if trace.is_3d { 3 } else { 2 })];
    let each_axis = |kind, max| axes.iter().map(|axis| joint(format!("{name}.{axis}"), kind, max)).collect();
    let unit = trace.unit;
    match factor {
        Factor::Matrix(_) if !MATRIX_CALLS.contains(&step.call) => Vec::new(),
        Factor::Rotate { .. } | Factor::Matrix(_) => {
            vec![joint(name.clone(), JointKind::Angle(unit), unit.half_turn())]
        }
        Factor::Translate(_) => each_axis(JointKind::Length, reach),
        Factor::Scale(_) => each_axis(JointKind::Scale, 2.0),
        _ => Vec::new(),
    }
}

/// Whether a rotation was ignored because its angle is no number.
pub fn is_lost_rotation(step: &Step) -> bool {
    matches!(step.action, Action::Ignored(Kind::Transform, Refusal::NotFinite))
        && step.call.starts_with("rotate")
}

fn namesakes<'a>(sites: &'a [Site], call: &'a str, line: u32) -> impl Iterator<Item = SiteId> + 'a {
    let matches =
        move |site: &Site| site.span.line == line && site.kind == SiteKind::Call && call_name(site) == call;
    sites.iter().zip(0..).filter(move |(site, _)| matches(site)).map(|(_, index)| SiteId(index))
}

fn call_name(site: &Site) -> &str {
    site.name.rsplit('.').next().unwrap_or_default()
}
