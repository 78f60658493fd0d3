//! What each part is for, and which parts are the same thing again.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::calls::Calls;
use super::draws::{is_line, look};
use super::extent;
use super::label::{Label, Labeller};
use super::name::{are_other_limbs, is_guide, is_scenery, is_trimming, rank, side, thing};
use super::orbit;
use super::scope::Scopes;
use crate::trace::{Bounds, Draw, NodeId, ScopeId, Shape, SiteId, SiteKind, Trace};

#[derive(Debug)]
pub struct Part<'t> {
    pub draws: Range<u32>,
    pub node: NodeId,
    pub step: u32,
    pub site: SiteId,
    /// Parts of one kind come from the same code, or look alike.
    pub kind: usize,
    /// How many calls are under way, which tells a recursion from a repeat.
    pub call_depth: u32,
    /// The function call that called the function that draws it.
    pub caller: ScopeId,
    /// The function call that draws it, looking through helpers.
    pub owner: ScopeId,
    pub role: Role,
    pub is_text: bool,
    is_image: bool,
    pub is_line: bool,
    /// It is named as the ground, the sky or the like, or it runs right across the canvas.
    pub is_scenery: bool,
    /// The outermost call around it of a function that is named as scenery.
    pub scenery_call: Option<ScopeId>,
    pub label: Label<'t>,
    /// The side that its name puts it on, and the thing that it is there.
    side: Option<(String, String)>,
    rank: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Model,
    /// It covers the whole canvas, so nothing hangs from it.
    Backdrop,
    /// A line that marks an orbit or an axis. Only other such lines hang from it.
    Guide,
    /// An arc about the origin, such as a clock may show its hours with. Nothing hangs from it.
    Gauge,
}

impl Part<'_> {
    /// A right arm repeats a left arm, however it is drawn.
    pub fn is_repeat_of(&self, other: &Self) -> bool {
        (self.kind == other.kind || self.is_twin_of(other) || self.is_numbered_with(other))
            && self.call_depth == other.call_depth
    }

    /// `leg 1` and `leg 2`.
    fn is_numbered_with(&self, other: &Self) -> bool {
        fn stem<'a>(part: &'a Part) -> Option<&'a str> {
            part.label
                .remark
                .as_deref()
                .filter(|_| part.label.own().is_none())?
                .strip_suffix(char::is_numeric)
        }
        stem(self).is_some() && stem(self) == stem(other)
    }

    /// Where it is in the picture.
    pub fn bounds(&self, trace: &Trace) -> Bounds {
        let draw = &trace.draws[self.draws.start as usize];
        trace.ink_bounds(draw).transformed(&trace.matrix(draw.node))
    }

    /// The function that it goes by, which also names its repeats.
    pub fn family(&self) -> Option<&str> {
        self.label.function.filter(|_| self.label.stated.is_none())
    }

    pub fn is_twin_of(&self, other: &Self) -> bool {
        matches!((&self.side, &other.side), (Some(a), Some(b)) if a.0 != b.0 && a.1 == b.1)
    }

    pub fn can_carry(&self, other: &Self) -> bool {
        (self.role == Role::Model || self.role == Role::Guide && other.role == Role::Guide)
            && (other.is_text || !self.is_text)
            && !self.label.word().zip(other.label.word()).is_some_and(|(a, b)| are_other_limbs(a, b))
    }

    /// Whether their names say that the other is fixed to this, as a tail is to a body or an ear to a head.
    /// A nameless shape is likewise fixed to an image, as its shadow may be.
    pub fn is_body_of(&self, other: &Self) -> bool {
        let are_peers = match (self.label.own(), other.label.own()) {
            (None, None) => self.owner == other.owner,
            (Some(_), Some(_)) => self.caller == other.caller,
            _ => false,
        };
        let is_trim = self.is_image
            && !other.is_image
            && other.label.word().is_none_or(|it| is_trimming(it) || is_guide(it));
        are_peers && (is_trim || self.outranks(other))
    }

    pub fn outranks(&self, other: &Self) -> bool {
        other.rank().is_some_and(|lower| self.rank() > Some(lower))
    }

    pub fn rank(&self) -> Option<usize> {
        self.rank
    }

    /// Whether this takes a limb's place as the carrier of a part. A limb keeps what its own function draws.
    pub fn leads(&self, limb: &Self, part: &Self) -> bool {
        self.is_body_of(limb) && (limb.owner == self.owner || limb.owner != part.owner)
    }

    /// Whether the two are plain shapes that go by one name, such as the numerals of a dial.
    pub fn is_namesake_of(&self, other: &Self) -> bool {
        self.label.word().or(other.label.word()).is_none() && self.label.shape == other.label.shape
    }
}

/// What makes two parts the same kind of thing.
#[derive(PartialEq, Eq, Hash)]
enum Mark<'a> {
    Name(&'a str),
    /// With the helper that it leads to, since one call of a method may lead to many.
    Site(SiteId, Option<&'a str>),
    /// With the thing that its name says it is.
    Look(u64, Option<String>),
}

/// Takes the draws of each part. Wherever a rule speaks of a first part, it goes by this order.
pub fn find<'t>(trace: &'t Trace, scopes: &Scopes, ranges: Vec<Range<u32>>) -> Vec<Part<'t>> {
    let firsts: Vec<&Draw> = ranges.iter().map(|range| &trace.draws[range.start as usize]).collect();
    let is_ring = |index: usize| ranges[index].len() == 1 && orbit::is_ring(trace, &firsts[index..]);
    let calls = Calls::new(trace, scopes, &firsts, (0..ranges.len()).map(is_ring).collect());
    let mut labeller = Labeller::new(trace, &calls);
    let mut kinds: FxHashMap<Mark, usize> = FxHashMap::default();
    let mut ranks: FxHashMap<String, Option<usize>> = FxHashMap::default();
    let has_floor = extent::starts_with_floor(trace, &firsts);
    let mut parts: Vec<Part> = Vec::with_capacity(ranges.len());
    for (index, (draws, draw)) in ranges.into_iter().zip(firsts).enumerate() {
        let scope = trace.steps[draw.step as usize].scope;
        let (drawer, look) = (calls.drawer(trace, draw), look(trace, draw));
        let label = labeller.label(index, draw, &drawer, look);

        let by_code = label.own().map_or(Mark::Site(drawer.site, drawer.helper), Mark::Name);
        let by_look = Mark::Look(look, label.word().and_then(thing));
        let by_heading = label.follows.filter(|_| label.is_another).map(|first| &parts[first].kind);
        let known =
            kinds.get(&by_code).or(by_heading).or(kinds.get(&by_look).filter(|_| label.stated.is_none()));
        let kind = known.copied().unwrap_or(index);
        kinds.insert(by_code, kind);
        kinds.entry(by_look).or_insert(kind);

        let place = draw.shape.bounds().transformed(&trace.matrix(draw.node));
        let covered = place.size().truncate();
        let is_line = draws.len() == 1 && is_line(draw);
        let is_named_as = |by_function: bool, test: fn(&str) -> bool| {
            label.stated.is_none() && (by_function || label.remark.as_deref().is_some_and(test))
        };
        let role = if matches!(draw.shape, Shape::Rect(_)) && covered.cmpge(trace.canvas).all() {
            Role::Backdrop
        } else if is_line && is_named_as(calls.is_guide(trace, index, &drawer), is_guide) {
            Role::Guide
        } else if is_line && label.own().is_none() && is_gauge(trace, draw) {
            Role::Gauge
        } else {
            Role::Model
        };
        let is_wide = role != Role::Guide && extent::spans_canvas(trace, draw, place, label.is_pictured)
            || has_floor && index == 0 && label.own().is_none();
        parts.push(Part {
            draws,
            node: draw.node,
            step: draw.step,
            site: label.commented.filter(|it| trace[*it].kind == SiteKind::Call).unwrap_or(drawer.site),
            kind,
            call_depth: calls.depth[drawer.owner.index()],
            caller: calls.caller(drawer.owner),
            owner: drawer.owner,
            role,
            is_line,
            is_scenery: is_named_as(is_wide || calls.scenery[scope.index()].is_some(), is_scenery),
            scenery_call: calls.scenery[scope.index()],
            is_text: matches!(draw.shape, Shape::Text { .. }),
            is_image: matches!(draw.shape, Shape::Image { .. }),
            side: label.word().and_then(side),
            rank: label.instance.or(label.word()).and_then(|name| match ranks.get(name) {
                Some(&known) => known,
                None => *ranks.entry(name.to_owned()).or_insert(rank(name)),
            }),
            label,
        });
    }
    parts
}

fn is_gauge(trace: &Trace, draw: &Draw) -> bool {
    let Shape::Path(path) = &draw.shape else { return false };
    let radii = || path.elements().iter().filter_map(|it| Some(it.end_point()?.to_vec2().length()));
    trace.dialect.is_sketch()
        && !trace.is_listing
        && trace.steps[draw.step as usize].call == "arc"
        && radii().fold(0.0, f64::max) < 1.05 * radii().fold(f64::INFINITY, f64::min)
}
