//! The record of one frame, as plain data. Every view reads it; nothing here runs or paints.
//!
//! Matrices act on column vectors and multiply on the right, as in every supported API. A 2D
//! matrix is a 4×4 one that leaves z alone.

mod carry;
mod colour_map;
mod diagnostic;
mod dialect;
mod factor;
mod frame_sharing;
mod graph;
mod joint;
mod json;
mod light;
mod mesh;
mod node;
mod pages;
mod paint;
mod shape;
mod shared;
mod site;
mod solid;
mod step;
mod style;
pub mod typeface;

use std::ops::{Index, Range};
use std::rc::Rc;

use glam::DVec2;

pub use carry::Carrier;
pub use colour_map::{ColourMap, Texels};
pub use diagnostic::{Code, Diagnostic, Repair, Severity, Span};
pub use dialect::Dialect;
pub use factor::{Factor, Lens, blend, is_close};
pub use frame_sharing::Template;
pub use graph::GraphNode;
pub use joint::{Joint, JointKind, Pose, Unit};
pub use json::{LinkKind, PartJson, TraceJson};
pub use light::{Depth, Finish, Light, MAX_LIGHTS, Material, Rig, Shading};
pub use mesh::{Bounds, Mesh, Vertex};
pub use node::Node;
pub use pages::Pages;
pub use paint::{BLENDS, Bitmap, Brush, Gradient, Shadow};
pub use shape::{Draw, Ink, Label, Shape, affine_from_matrix, closed};
pub use shared::Shared;
pub use site::{Remark, Scope, Site, SiteKind};
pub use solid::{MAX_SLICES, Polyhedron, Solid};
pub use step::{Action, Arg, Kind, Level, Refusal, Stack, State, Step, Target};
pub use style::{Align, Baseline, Clip, Colour, Font, Pen, Style, name_of};

/// The call of a step that stands in for a function which a listing never defines.
pub const PLACEHOLDER: &str = "placeholder";

/// Of a frame that ran into a limit, only so many shapes are shown, or that would take longer than the run did.
const RUNAWAY_SHAPES: usize = 20_000;

/// A frame's steps, and the arenas that they point into.
#[derive(Clone, Debug)]
pub struct Trace {
    pub dialect: Dialect,
    pub is_3d: bool,
    /// The unit that the program's rotations are given in.
    pub unit: Unit,
    /// It comes from a bare listing, which has no window, camera or lights unless it sets them.
    pub is_listing: bool,
    /// The size of the program's canvas or window, in its pixels.
    pub canvas: DVec2,
    /// The colour that the program cleared to, if it chose one.
    pub background: Option<Colour>,
    /// The last step that cleared the whole picture.
    pub cleared: Option<u32>,
    /// Earlier frames whose ink has not been cleared, oldest first.
    pub backdrop: Vec<Rc<Trace>>,
    /// What earlier code left on the stacks.
    pub opening: State,
    pub steps: Pages<Step>,
    pub args: Vec<Arg>,
    pub nodes: Pages<Node>,
    pub(crate) factors: Pages<Factor>,
    pub(crate) matrices: node::Matrices,
    /// By site.
    pub(crate) visits: Vec<frame_sharing::Visit>,
    pub levels: Pages<Level>,
    pub scopes: Pages<Scope>,
    pub styles: Vec<Shared<Style>>,
    pub draws: Vec<Draw>,
    pub labels: Vec<Label>,
    /// What `// @watch` comments have noted, in the order of their scopes: names and values in turn, between zeros.
    pub watches: Vec<(ScopeId, Box<str>)>,
    /// The nodes of a scene graph, in the order of their pushes.
    pub graph: Vec<GraphNode>,
    /// The calls that are about one object, in order, each with the program's name for it, if it has one.
    pub subjects: Vec<(ScopeId, Box<str>)>,
    /// For each product of two whole matrices that the program asked for, the step that did.
    pub products: Vec<u32>,
    /// For a step that writes one of the program's own matrices, which of its site's holders names that. In order.
    pub written: Vec<(u32, u8)>,
    /// The numbers that have stood for a display list or a quadric, in order of use.
    pub handles: Vec<f64>,
    pub sites: Rc<[Site]>,
    pub diagnostics: Vec<Diagnostic>,
    /// What the program printed.
    pub console: String,
    /// On the model stack and on the projection stack.
    pub(crate) deepest: [u32; 2],
    pub(crate) targets: [bool; 4],
}

macro_rules! arenas {
    ($($id:ident => $field:ident: $item:ty),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub u32);

        impl $id {
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$id> for Trace {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id.index()]
            }
        }
    )*};
}

arenas!(
    NodeId => nodes: Node,
    FactorId => factors: Factor,
    LevelId => levels: Level,
    ScopeId => scopes: Scope,
    SiteId => sites: Site,
    StyleId => styles: Shared<Style>,
    DrawId => draws: Draw
);

impl NodeId {
    pub const ROOT: Self = Self(0);
}

impl LevelId {
    pub const BASE: Self = Self(0);
}

impl ScopeId {
    pub const TOP: Self = Self(0);
}

impl Trace {
    /// A frame in which nothing has happened yet.
    pub fn new(dialect: Dialect, canvas: DVec2, sites: Rc<[Site]>) -> Self {
        Self {
            dialect,
            is_3d: dialect.facts().is_3d,
            unit: dialect.facts().unit,
            is_listing: true,
            canvas,
            background: None,
            cleared: None,
            backdrop: Vec::new(),
            opening: State::default(),
            steps: Pages::default(),
            args: Vec::new(),
            nodes: Pages::of(Node::ROOT),
            factors: Pages::of(Factor::Identity),
            visits: vec![Default::default(); sites.len()],
            matrices: Default::default(),
            deepest: [0; 2],
            targets: [false; 4],
            levels: Pages::of(Level::default()),
            scopes: Pages::of(Scope::default()),
            styles: vec![Style::initial(dialect).into()],
            draws: Vec::new(),
            labels: Vec::new(),
            watches: Vec::new(),
            graph: Vec::new(),
            subjects: Vec::new(),
            products: Vec::new(),
            written: Vec::new(),
            handles: Vec::new(),
            sites,
            diagnostics: Vec::new(),
            console: String::new(),
        }
    }

    #[inline]
    pub fn add_step(&mut self, step: Step) {
        let [model, projection] = [step.state.model.level, step.state.projection.level];
        self.deepest = [self.deepest[0].max(self[model].depth), self.deepest[1].max(self[projection].depth)];
        self.targets[step.target as usize] = true;
        self.steps.push(step);
    }

    pub fn args(&self, step: &Step) -> &[Arg] {
        &self.args[step.first_arg as usize..][..step.arg_count.into()]
    }

    pub fn line(&self, step: &Step) -> u32 {
        self[step.site].span.line
    }

    pub fn row(&self, step: &Step) -> u32 {
        self[step.site].span.row
    }

    /// The function's name, as the program spells it.
    pub fn call_name<'a>(&'a self, step: &'a Step) -> &'a str {
        if step.call == PLACEHOLDER { &self[step.site].name } else { step.call }
    }

    /// The number of pushes open on the model stack after a step.
    pub fn depth(&self, step: &Step) -> u32 {
        self[step.state.model.level].depth
    }

    /// The most pushes open at once on one stack.
    pub fn deepest(&self, target: Target) -> u32 {
        self.deepest[usize::from(target == Target::Projection)]
    }

    /// The most pushes open on the model stack after any of some steps.
    pub fn deepest_of(&self, steps: Range<usize>) -> u32 {
        let mut deepest = 0;
        for index in steps {
            deepest = deepest.max(self.levels[self.steps[index].state.model.level.index()].depth);
        }
        deepest
    }

    pub fn has_step_on(&self, target: Target) -> bool {
        self.targets[target as usize]
    }

    /// The state that a step found.
    pub fn state_before(&self, step: usize) -> State {
        step.checked_sub(1).map_or(self.opening, |previous| self.steps[previous].state)
    }

    /// The step that made a node's factor, if this frame did.
    pub fn origin(&self, node: NodeId) -> Option<&Step> {
        self[node].step.map(|step| &self.steps[step as usize])
    }

    /// The depth of the model stack when a node's factor was made.
    pub fn depth_at(&self, node: NodeId) -> u32 {
        self.origin(node).map_or(0, |step| self.depth(step))
    }

    /// The state that the frame leaves.
    pub fn closing(&self) -> State {
        self.state_before(self.steps.len())
    }

    /// A node and those that it was made from, last factor first, without the root.
    pub fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(node), |&id| Some(self[id].parent)).take_while(|&id| id != NodeId::ROOT)
    }

    /// A level and those beneath it, without the base.
    pub fn open_levels(&self, level: LevelId) -> impl Iterator<Item = LevelId> + '_ {
        std::iter::successors(Some(level), |&id| Some(self[id].saved.level))
            .take_while(|&id| id != LevelId::BASE)
    }

    /// A scope and those around it, without the top level.
    pub fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> + '_ {
        std::iter::successors(Some(scope), |&id| Some(self[id].parent)).take_while(|&id| id != ScopeId::TOP)
    }

    /// The function calls that are under way in a scope, innermost first.
    pub fn calls(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> + '_ {
        self.enclosing(scope).filter(|&id| self[self[id].border].kind == SiteKind::Function)
    }

    /// What the innermost watched call has noted: the object's own name, then its fields.
    pub fn watched(&self, scope: ScopeId) -> impl Iterator<Item = (&str, &str)> {
        let mut scopes = self.enclosing(scope).filter(|_| !self.watches.is_empty()).take(64);
        let found = scopes.find_map(|scope| self.watches.binary_search_by_key(&scope, |it| it.0).ok());
        let mut fields = found.map_or("", |index| &self.watches[index].1).split('\0');
        std::iter::from_fn(move || Some((fields.next()?, fields.next()?)))
    }

    /// The program's name for the object that a call is about.
    pub fn subject(&self, call: ScopeId) -> Option<&str> {
        let found = self.subjects.binary_search_by_key(&call, |it| it.0).ok()?;
        Some(&*self.subjects[found].1).filter(|name| !name.is_empty())
    }

    /// The program's name for the matrix that a step writes.
    pub fn matrix_name(&self, index: usize) -> Option<&str> {
        let (step, site) = (&self.steps[index], &self[self.steps[index].site]);
        let Ok(found) = self.written.binary_search_by_key(&(index as u32), |it| it.0) else {
            return site.subject.as_deref().filter(|_| !step.call.starts_with("create"));
        };
        let holders = site.holders.as_ref()?;
        let names = [&holders[usize::from(self.written[found].1)], &holders[0]];
        names.into_iter().find(|name| !name.is_empty()).map(String::as_str)
    }

    /// Whether the two frames made the same calls from the same places, whatever the numbers.
    pub fn has_structure_of(&self, other: &Self) -> bool {
        (self.nodes.len(), self.cleared) == (other.nodes.len(), other.cleared)
            && self.steps.agrees_with(&other.steps, |a, b| a.site == b.site && a.action == b.action)
    }

    pub fn draws_something(&self) -> bool {
        self.draws.iter().any(|draw| draw.ink != Ink::Erase)
    }

    pub fn has_error(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub fn has_run_away(&self) -> bool {
        self.failure().is_some_and(|failure| failure.code == Code::Limit)
    }

    /// How many plain shapes' worth may be painted, framed and put in the tree.
    pub fn allowance(&self) -> usize {
        if self.has_run_away() { RUNAWAY_SHAPES } else { usize::MAX }
    }

    /// The error that ended the run early, if one did.
    pub fn failure(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|diagnostic| diagnostic.is_fatal)
    }
}
