//! Mistakes that the real APIs pass over in silence. A false alarm is worse than a miss, so each rule
//! asks for the whole pattern of its mistake. docs/mistakes.md states the rules.
//!
//! Those that show at a single call are reported by the dialects themselves.

mod angle;
mod drift;
mod placing;
mod push;
mod sight;

use rustc_hash::FxHashSet;

use super::Scene;
use crate::program::Source;
use crate::runtime::Session;
use crate::sort;
use crate::trace::{Code, Diagnostic, Draw, DrawId, NodeId, Pose, SiteId, Trace};

const FRAMES: u32 = 4;
const MAX_EACH: usize = 10;

/// What the rules look at: the program at rest, over its first few frames.
struct Review<'a> {
    source: &'a Source,
    frames: usize,
    /// The bits of the radians that each call has rotated by, in any of them.
    angles: FxHashSet<(SiteId, u64)>,
    /// The last of the frames.
    scene: Scene,
}

/// In the order of the text. A program that stops with an error is not reviewed further.
pub fn find(session: &mut Session) -> Vec<Diagnostic> {
    review(session, true)
}

/// The same, but it gives up on a later frame that is large or slow, and so misses a limit there.
pub fn glance(session: &mut Session) -> Vec<Diagnostic> {
    review(session, false)
}

fn review(session: &mut Session, is_thorough: bool) -> Vec<Diagnostic> {
    let (mut found, mut frames, mut angles) = (Vec::<Diagnostic>::new(), 0, FxHashSet::default());
    let last = session.first_frames(FRAMES, is_thorough, |frame| {
        found.extend_from_slice(&frame.diagnostics);
        angles.extend(angle::rotations(frame).map(|(_, site, radians)| (site, radians.to_bits())));
        frames += 1;
    });
    if let Some(last) = last.filter(|_| found.iter().all(|it| !it.is_fatal)) {
        let scene = Scene::new(session, last, &Pose::new(), 0.0, None);
        let is_lost = found.iter().all(|it| it.code != Code::NotFinite) && sight::is_lost(&scene.trace);
        let stays_lost =
            is_lost && (1..=8).all(|later| sight::is_lost(&session.sample(&Pose::new(), 3 * later)));
        let review = Review { source: &session.program().source, frames, angles, scene };
        let leaks = push::unmatched(&review);
        // What piles up inside a push that is never popped has that push to blame.
        let drifts = if leaks.is_empty() { drift::find(&review) } else { Vec::new() };
        let rules =
            [angle::find, placing::shears, placing::discarded_parents, placing::detached, placing::mirrors];
        found.extend([leaks, drifts].into_iter().chain(rules.map(|rule| rule(&review))).flat_map(once_each));
        found.extend(stays_lost.then(|| sight::report(&review)).flatten());
    }
    merge(&[], found)
}

/// The diagnostics of a frame, and those others that say something new.
pub fn merge(own: &[Diagnostic], others: impl IntoIterator<Item = Diagnostic>) -> Vec<Diagnostic> {
    let mut all = own.to_vec();
    for other in others {
        let repeats = |known: &Diagnostic| {
            (known.code, known.span.row) == (other.code, other.span.row)
                && (other.code != Code::Unsupported || known.message == other.message)
        };
        if !all.iter().any(repeats) {
            all.push(other);
        }
    }
    sort::by_key(&mut all, |it| (!it.is_fatal, it.severity, it.span.row));
    all
}

/// The lesson that explains a kind of mistake, by its id.
pub fn lesson(code: Code) -> Option<&'static str> {
    Some(match code {
        Code::UnmatchedPush | Code::StackUnderflow | Code::StackOverflow => "the-stack",
        Code::FrameDrift | Code::Mirrored | Code::StalePath => "two-arms",
        Code::DegreesAsRadians | Code::RadiansAsDegrees | Code::Detached | Code::NotFinite => {
            "chain-of-joints"
        }
        Code::Shear => "scene-graphs",
        Code::ParentDiscarded | Code::TransformInShape => "whole-robot",
        Code::NothingVisible => "robot-arm",
        Code::Syntax | Code::Runtime | Code::Unsupported | Code::Limit => return None,
    })
}

/// The node of the projection that a draw was made under.
fn projection(trace: &Trace, draw: &Draw) -> NodeId {
    trace.steps[draw.step as usize].state.projection.current
}

fn once_each(found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut rows = FxHashSet::default();
    found.into_iter().filter(|it| rows.insert(it.span.row)).take(MAX_EACH).collect()
}

impl Review<'_> {
    fn trace(&self) -> &Trace {
        &self.scene.trace
    }

    /// A call's name without its object.
    fn call(&self, site: SiteId) -> &str {
        self.trace()[site].name.rsplit('.').next().unwrap_or_default()
    }

    /// Whether a joint of the program's own drives a node. A call's slider, such as `rotate@12`, is none.
    fn has_named_joint(&self, node: NodeId) -> bool {
        let structure = &self.scene.structure;
        structure.drivers(node).any(|(joint, ..)| !structure.joints[joint].is_call_slider())
    }

    /// Blames the call that made a node's factor.
    fn blame(&self, code: Code, node: NodeId, message: String, hint: impl Into<String>) -> Diagnostic {
        let node = &self.trace()[node];
        Diagnostic { step: node.step, ..Diagnostic::new(code, self.trace()[node.site].span, message, hint) }
    }

    /// The name of a draw's part, in a sentence.
    fn part_name(&self, draw: usize) -> String {
        let hierarchy = self.scene.hierarchy();
        let item = hierarchy.item_of(DrawId(draw as u32)).map(|item| &hierarchy.items[item]);
        item.map_or("the shape".into(), |item| {
            format!("`{}` (line {})", item.name, self.trace()[item.site].span.line)
        })
    }
}
