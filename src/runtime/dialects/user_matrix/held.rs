//! A matrix that a script holds. Within a frame it is a node of the arena. After the frame its factors are
//! kept here, so that its chain comes back when it is next used.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use glam::DMat4;
use rquickjs::class::{JsClass, Readable, Tracer};
use rquickjs::function::Constructor;
use rquickjs::{Class, Ctx, IntoJs, JsLifetime, Object, qjs};
use rustc_hash::FxHashMap;

use crate::runtime::engine::failure::OUT_OF_MEMORY;
use crate::runtime::record::Recorder;
use crate::trace::{Factor, NodeId, SiteId, Trace};

/// A longer chain is multiplied into one factor when its frame ends.
const LONGEST_CHAIN: usize = 48;

/// The engine does not count what is kept here, and this many would fill its heap.
const MAX_LINKS: usize = 1_000_000;

/// It starts as the identity. A clone is the same matrix, and not a copy of it.
#[derive(Clone, Debug, Default)]
pub struct Held(Rc<RefCell<Storage>>);

#[derive(Debug, Default)]
enum Storage {
    #[default]
    Identity,
    Node(NodeId),
    Kept(Rc<Link>),
}

/// The last factor of a chain that is kept.
#[derive(Debug)]
struct Link {
    before: Option<Rc<Link>>,
    factor: Factor,
    site: SiteId,
    length: usize,
    /// The latest frame to have used it, and its node there.
    placed: Cell<Option<(u32, NodeId)>>,
    _tally: Rc<()>,
}

/// All the matrices that one engine's scripts hold.
#[derive(Default)]
pub struct Holdings {
    /// Counts the arenas, since a node is good for only one.
    pub frame: u32,
    /// Those that have become nodes in this frame.
    written: Vec<Weak<RefCell<Storage>>>,
    links: FxHashMap<NodeId, Rc<Link>>,
    /// Each link has a reference to it.
    tally: Rc<()>,
}

thread_local! {
    /// The engine's number for the class. Asking any other object whether it is of the class is slow.
    static CLASS: Cell<Option<qjs::JSClassID>> = const { Cell::new(None) };
}

impl Holdings {
    #[inline]
    pub fn node(&mut self, held: &Held, recorder: &mut Recorder) -> NodeId {
        match &*held.0.borrow() {
            Storage::Identity => NodeId::ROOT,
            Storage::Node(node) => *node,
            Storage::Kept(link) => self.place(link, recorder),
        }
    }

    #[inline]
    pub fn set(&mut self, held: &Held, node: NodeId) {
        let place = if node == NodeId::ROOT { Storage::Identity } else { Storage::Node(node) };
        if !matches!(held.0.replace(place), Storage::Node(_)) && node != NodeId::ROOT {
            self.written.push(Rc::downgrade(&held.0));
        }
    }

    /// Makes it sixteen numbers with no history.
    pub fn set_entries(&self, held: &Held, matrix: DMat4, site: SiteId) {
        let link = || Storage::Kept(self.link(None, Factor::Matrix(Box::new(matrix)), site));
        held.0.replace(if matrix == DMat4::IDENTITY { Storage::Identity } else { link() });
    }

    /// Takes the matrices that are still held out of the arena.
    pub fn end_frame(&mut self, recorder: &mut Recorder) {
        for place in std::mem::take(&mut self.written).iter().filter_map(Weak::upgrade) {
            let place = &mut *place.borrow_mut();
            if let Storage::Node(node) = *place {
                *place = self.keep(node, &recorder.trace).map_or(Storage::Identity, Storage::Kept);
            }
        }
        (self.links, self.frame) = (FxHashMap::default(), self.frame + 1);
        if Rc::strong_count(&self.tally) > MAX_LINKS {
            recorder.stop(OUT_OF_MEMORY, "Look for a list of matrices that only grows.");
        }
    }

    fn keep(&mut self, last: NodeId, trace: &Trace) -> Option<Rc<Link>> {
        let new = trace.ancestry(last).take_while(|node| !self.links.contains_key(node));
        let new: Vec<NodeId> = new.take(LONGEST_CHAIN + 1).collect();
        let mut link = self.links.get(&new.last().map_or(last, |first| trace[*first].parent)).cloned();
        if new.len() + link.as_ref().map_or(0, |link| link.length) > LONGEST_CHAIN {
            let whole = self.link(None, Factor::Matrix(Box::new(trace.matrix(last))), trace[last].site);
            self.links.insert(last, whole.clone());
            return Some(whole);
        }
        for node in new.into_iter().rev() {
            let longer = self.link(link, trace.factor(node).clone(), trace[node].site);
            self.links.insert(node, longer.clone());
            link = Some(longer);
        }
        link
    }

    fn link(&self, before: Option<Rc<Link>>, factor: Factor, site: SiteId) -> Rc<Link> {
        let length = 1 + before.as_ref().map_or(0, |link| link.length);
        Rc::new(Link { before, factor, site, length, placed: Cell::new(None), _tally: self.tally.clone() })
    }

    fn place(&mut self, link: &Rc<Link>, recorder: &mut Recorder) -> NodeId {
        if let Some((_, node)) = link.placed.get().filter(|(frame, _)| *frame == self.frame) {
            return node;
        }
        let parent = link.before.as_ref().map_or(NodeId::ROOT, |before| self.place(before, recorder));
        let node = recorder.node(parent, link.factor.clone(), None, link.site);
        recorder.spend(1);
        link.placed.set(Some((self.frame, node)));
        self.links.insert(node, link.clone());
        node
    }
}

impl Held {
    /// Its numbers, which are found without adding to the arena.
    pub fn matrix(&self, trace: &Trace) -> DMat4 {
        match &*self.0.borrow() {
            Storage::Identity => DMat4::IDENTITY,
            Storage::Node(node) => trace.matrix(*node),
            Storage::Kept(link) => link.matrix(),
        }
    }

    /// The matrix that a script's value stands for, if it does.
    #[inline]
    pub fn of(value: &rquickjs::Value) -> Option<Self> {
        let object = value.as_object().filter(|_| Some(class_of(value)) == CLASS.get())?;
        Some(object.as_class::<Self>()?.borrow().clone())
    }

    pub fn hand_to<'js>(self, ctx: &Ctx<'js>) -> rquickjs::Result<rquickjs::Value<'js>> {
        let value = Class::instance(ctx.clone(), self)?.into_js(ctx)?;
        CLASS.set(Some(class_of(&value)));
        Ok(value)
    }
}

impl Link {
    fn matrix(&self) -> DMat4 {
        self.factor.applied_to(self.before.as_ref().map_or(DMat4::IDENTITY, |before| before.matrix()))
    }
}

fn class_of(value: &rquickjs::Value) -> qjs::JSClassID {
    // SAFETY: the value is alive, and this only reads its header.
    unsafe { qjs::JS_GetClassID(value.as_raw()) }
}

impl PartialEq for Held {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<'js> JsClass<'js> for Held {
    const NAME: &'static str = "Held";
    type Mutable = Readable;

    fn constructor(_: &Ctx<'js>) -> rquickjs::Result<Option<Constructor<'js>>> {
        Ok(None)
    }

    fn prototype(_: &Ctx<'js>) -> rquickjs::Result<Option<Object<'js>>> {
        Ok(None)
    }
}

impl<'js> rquickjs::class::Trace<'js> for Held {
    fn trace<'a>(&self, _: Tracer<'a, 'js>) {}
}

// SAFETY: it holds no script value, so it has no lifetime to replace.
unsafe impl JsLifetime<'_> for Held {
    type Changed<'to> = Self;
}
