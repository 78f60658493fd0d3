//! Edits to a user's own text, worked out from a frame's sites and the text's tokens. JavaScript, C and Java are
//! read alike. An edit that is not certain is refused with a sentence. Nothing here runs a program.

mod call;
mod change;
mod child;
mod forecast;
mod lines;
mod number;
mod order;
mod outline;
mod part;
mod place;
mod rehang;
mod slip;
mod svg;
mod three;
mod vocabulary;
mod wrap;

use glam::DVec3;

pub use change::{Change, Edit, Promise};
pub use child::child_length;
pub use number::Literal;
pub use rehang::has_graph;
pub use slip::{Slip, Suspect};

use crate::analysis::Scene;
use crate::program::Program;
use crate::trace::{NodeId, SiteId, Trace};
use outline::Outline;

/// What a handle asks for. Points and offsets are in the world, and a `grain` is how far rounding may move them.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    /// Swaps the statements that made two factors.
    Swap(NodeId, NodeId),
    SwitchOff(NodeId),
    MovePart {
        item: usize,
        by: DVec3,
        grain: f64,
    },
    /// Moves the point that a rotation turns about.
    MovePivot {
        turn: NodeId,
        by: DVec3,
        grain: f64,
    },
    Wrap(usize),
    Unwrap(usize),
    /// With no parent, it is the first part of a program that draws nothing.
    AddChild {
        parent: Option<usize>,
        at: DVec3,
        grain: f64,
    },
    /// Hangs a scene graph's node from another, or from the world. It keeps its place, or else its local matrix.
    Rehang {
        item: usize,
        onto: Option<usize>,
        keeps_place: bool,
    },
    /// One that the search has found.
    Offer(Edit),
}

/// A program's text beside a frame that it made.
pub struct Draft<'a> {
    program: &'a Program,
    scene: &'a Scene,
    trace: &'a Trace,
    outline: Outline<'a>,
}

impl<'a> Draft<'a> {
    pub fn new(program: &'a Program, scene: &'a Scene) -> Self {
        Self { program, scene, trace: &scene.trace, outline: Outline::new(program) }
    }

    /// The edit, or why there is none.
    pub fn edit(&self, intent: &Intent) -> Result<Edit, String> {
        let has_item = |item: usize| item < self.scene.hierarchy().items.len();
        let has_node = |node: NodeId| node != NodeId::ROOT && node.index() < self.trace.nodes.len();
        match *intent {
            Intent::Swap(first, second) if has_node(first) && has_node(second) => self.swap(first, second),
            Intent::SwitchOff(node) if has_node(node) => self.switch_off(node),
            Intent::MovePart { item, by, grain } if has_item(item) && by.is_finite() => {
                self.move_part(item, by, grain)
            }
            Intent::MovePivot { turn, by, grain } if has_node(turn) && by.is_finite() => {
                self.move_pivot(turn, by, grain)
            }
            Intent::Wrap(item) if has_item(item) => self.wrap(item),
            Intent::Unwrap(item) if has_item(item) => self.unwrap(item),
            Intent::AddChild { parent, at, grain } if parent.is_none_or(has_item) && at.is_finite() => {
                self.add_child(parent, at, grain)
            }
            Intent::Rehang { item, onto, keeps_place } if has_item(item) && onto.is_none_or(has_item) => {
                self.rehang(item, onto, keeps_place)
            }
            Intent::Offer(ref edit) => Ok(edit.clone()),
            _ => Err("That is not in this picture.".into()),
        }
    }

    fn text(&self) -> &'a str {
        self.program.source.text()
    }

    /// `line 7`, for a byte.
    fn line_at(&self, byte: usize) -> String {
        self.program.source.place(self.program.source.row_at(byte))
    }

    /// `lines 7 and 8`, for two bytes.
    fn lines_at(&self, first: usize, second: usize) -> String {
        let source = &self.program.source;
        source.places(&[source.row_at(first), source.row_at(second)])
    }

    fn start_of(&self, site: SiteId) -> usize {
        self.trace[site].span.start as usize
    }

    fn name_of(&self, item: usize) -> &'a str {
        &self.scene.hierarchy().items[item].name
    }
}
