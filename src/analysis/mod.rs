//! What can be worked out from a trace. Everything here is plain data, for any view to show.

mod caption;
mod chain;
mod compare;
mod eye;
pub mod figure;
mod hierarchy;
mod highlight;
pub mod mistake;
mod motion;
mod narrate;
mod notation;
mod pick;
mod stack;
pub mod visibility;
mod walk;
mod why;
mod working;
mod world;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

pub use chain::{Chain, Link};
pub use compare::first_parting;
pub use hierarchy::{Hierarchy, Item, Row};
pub use highlight::{LineMark, Subject};
pub use motion::Reading;
pub use notation::Notation;
pub use pick::{Hit, point_under};
pub use stack::{Entry, MatrixRows, Space, StackView};
pub use walk::Move;
pub use working::Working;
pub use world::World;

use crate::runtime::Influence;
use crate::trace::{Joint, NodeId, Trace};

/// The tree of a smaller frame is not recovered until it is asked for. A larger one's would keep its frame alive, and
/// then hold up the first click.
const LAZY_STEPS: usize = 5000;

/// One frame, with all that is known about it.
#[derive(Clone)]
pub struct Scene {
    pub trace: Rc<Trace>,
    pub world: World,
    pub structure: Rc<Structure>,
}

/// What stays true while joints move, as long as the program makes the same calls.
pub struct Structure {
    pub joints: Vec<Joint>,
    /// What to call each joint's slider.
    pub captions: Vec<String>,
    pub influence: Influence,
    pub part_count: usize,
    hierarchy: OnceCell<Hierarchy>,
    /// The frame that it will be recovered from.
    frame: Cell<Option<Rc<Trace>>>,
}

impl Scene {
    /// The scene of a trace that no joint bears on.
    pub fn still(trace: impl Into<Rc<Trace>>) -> Self {
        Self::with_influence(trace.into(), Vec::new(), Influence::default())
    }

    pub fn with_influence(trace: Rc<Trace>, joints: Vec<Joint>, influence: Influence) -> Self {
        let structure = Rc::new(Structure::new(&trace, joints, influence));
        Self { world: World::of(&trace), trace, structure }
    }

    pub fn hierarchy(&self) -> &Hierarchy {
        self.structure.hierarchy()
    }
}

impl Structure {
    fn new(trace: &Rc<Trace>, joints: Vec<Joint>, influence: Influence) -> Self {
        let (captions, hierarchy, frame) = (Vec::new(), OnceCell::new(), Cell::new(Some(trace.clone())));
        let mut new = Self { joints, captions, influence, part_count: 0, hierarchy, frame };
        new.part_count = if trace.steps.len() < LAZY_STEPS {
            Hierarchy::count_parts(trace)
        } else {
            new.hierarchy().parts().len()
        };
        new.captions = caption::captions(trace, &new);
        new
    }

    fn hierarchy(&self) -> &Hierarchy {
        self.hierarchy.get_or_init(|| {
            let frame = self.frame.take().expect("it is recovered only once");
            Hierarchy::recover(&frame, &self.joints, &self.influence)
        })
    }

    /// The joints that move a factor's arguments: each joint's index, the argument, and the gain.
    pub fn drivers(&self, node: NodeId) -> impl Iterator<Item = (usize, usize, f64)> + '_ {
        let effects = self.influence.joints.iter().enumerate();
        effects.flat_map(move |(joint, effect)| {
            effect.drives_of(node).iter().map(move |drive| (joint, drive.argument, drive.gain))
        })
    }
}
