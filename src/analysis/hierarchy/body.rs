//! Bodies: the parts that move together, because the same joints are left in their chains once
//! neighbouring factors have been merged and those that come to nothing dropped.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::part::Part;
use super::term::{Driver, Gain, Term};
use crate::runtime::Influence;
use crate::trace::{Factor, Joint, NodeId, Trace};

/// A factor that takes an earlier one back is looked for past so many others of its kind.
const MAX_BETWEEN: usize = 8;

/// What no joint carries.
pub const STILL: usize = 0;

pub struct Bodies {
    /// A body comes after the one that carries it.
    pub all: Vec<Body>,
    /// Whether anything drives the joints. If not, every rotation is one.
    pub are_driven: bool,
    of_node: Vec<usize>,
}

#[derive(Default)]
pub struct Body {
    pub parent: usize,
    /// The factor that moves it against its parent.
    pub joint: Option<NodeId>,
    pub slides: bool,
    /// The first of the program's own sliders that drives its joint.
    pub slider: Option<usize>,
    /// In the order drawn, without any ground.
    pub parts: Vec<usize>,
    /// The first part that it carries, its own or another body's.
    pub first_carried: Option<usize>,
    /// It is a scene and no one thing, so it has no first part.
    pub is_world: bool,
    /// Its place and its descendants' in a depth-first walk.
    subtree: Range<usize>,
}

/// The merged chains of all nodes. Equal chains are stored once, so a chain that a program works out
/// afresh for each part is still one chain.
struct Chains {
    ends: Vec<ChainEnd>,
    known: FxHashMap<(usize, u64), usize>,
    bodies: Vec<Body>,
}

struct ChainEnd {
    before: usize,
    term: Term,
    body: usize,
}

impl Bodies {
    pub fn new(trace: &Trace, joints: &[Joint], influence: &Influence, parts: &[Part]) -> Self {
        let mut places_a_part = vec![false; trace.nodes.len()];
        for part in parts {
            places_a_part[part.node.index()] = true;
        }
        for (index, node) in trace.nodes.iter().enumerate().rev() {
            places_a_part[node.parent.index()] |= places_a_part[index];
        }
        let mut gains = gains_by_node(trace, joints, influence);
        let are_driven = gains.keys().any(|node| places_a_part[node.index()]);

        let empty = ChainEnd { before: 0, term: Term::IDENTITY, body: STILL };
        let mut chains =
            Chains { ends: vec![empty], known: FxHashMap::default(), bodies: vec![Body::default()] };
        let mut chain_of = vec![0; trace.nodes.len()];
        for (index, node) in trace.nodes.iter().enumerate().skip(1) {
            let (id, factor) = (NodeId(index as u32), &trace[node.factor]);
            let mut term = Term::new(factor, gains.remove(&id).unwrap_or_default());
            if !are_driven && (matches!(factor, Factor::Rotate { .. }) || factor.own_axis().is_some()) {
                term.fixed_joint = Some(node.site);
            }
            chain_of[index] = chains.extend(chain_of[node.parent.index()], term, id);
        }
        let of_node = chain_of.into_iter().map(|chain| chains.ends[chain].body).collect();
        let mut bodies = Self { all: chains.bodies, are_driven, of_node };
        bodies.number_subtrees();
        bodies
    }

    pub fn of(&self, node: NodeId) -> usize {
        self.of_node[node.index()]
    }

    /// Whether every joint that moves one body moves the other.
    pub fn carries(&self, body: usize, other: usize) -> bool {
        self.all[body].subtree.contains(&self.all[other].subtree.start)
    }

    /// Gives each body its parts, and tells which bodies are the world.
    pub fn share_out(&mut self, parts: &[Part]) {
        let mut carried = vec![0; self.all.len()];
        for (index, part) in parts.iter().enumerate() {
            let body = self.of(part.node);
            self.all[body].first_carried.get_or_insert(index);
            if part.is_ground {
                self.all[body].is_world = true;
            } else {
                self.all[body].parts.push(index);
                carried[body] += 1;
            }
        }
        for body in (1..self.all.len()).rev() {
            let Body { parent, first_carried: Some(first), .. } = self.all[body] else { continue };
            carried[parent] += carried[body];
            let earliest = self.all[parent].first_carried.get_or_insert(first);
            *earliest = first.min(*earliest);
        }
        // A fixed turn of the whole picture sets the view.
        for (body, count) in self.all.iter_mut().zip(&carried) {
            body.is_world |= !self.are_driven && *count == carried[STILL];
        }
        self.all[STILL].is_world = true;
    }

    fn number_subtrees(&mut self) {
        let mut sizes = vec![1; self.all.len()];
        for body in (1..self.all.len()).rev() {
            sizes[self.all[body].parent] += sizes[body];
        }
        self.all[STILL].subtree = 0..sizes[STILL];
        let mut next_free = vec![1; self.all.len()];
        for body in 1..self.all.len() {
            let start = next_free[self.all[body].parent];
            next_free[self.all[body].parent] += sizes[body];
            next_free[body] = start + 1;
            self.all[body].subtree = start..start + sizes[body];
        }
    }
}

impl Chains {
    /// A chain with one more term. That merges with its neighbour if the two have the same drivers, and
    /// with any earlier term of its kind whose driver it takes back.
    fn extend(&mut self, chain: usize, term: Term, node: NodeId) -> usize {
        if term.is_identity() && !term.is_joint() {
            return chain;
        }
        let (mut rest, mut sum) = (chain, term.clone());
        for between in 0..=MAX_BETWEEN {
            let earlier = &self.ends[rest];
            let Some(merged) = earlier.term.plus(&sum) else { break };
            let is_alike =
                between == 0 && earlier.term.has_drivers_of(&term) && term.has_drivers_of(&earlier.term);
            let is_taken_back = !merged.has_drivers_of(&earlier.term);
            rest = earlier.before;
            if is_alike || is_taken_back {
                return if merged.is_identity() { rest } else { self.store(rest, merged, node) };
            }
            sum = merged;
        }
        self.store(chain, term, node)
    }

    fn store(&mut self, before: usize, term: Term, node: NodeId) -> usize {
        let chain = *self.known.entry((before, term.fingerprint())).or_insert(self.ends.len());
        if chain < self.ends.len() {
            return chain;
        }
        let mut body = self.ends[before].body;
        if term.is_joint() {
            let slider = match term.gains.first() {
                Some(Gain { driver: Driver::Slider(slider), .. }) => Some(*slider),
                _ => None,
            };
            self.bodies.push(Body {
                parent: body,
                joint: Some(node),
                slides: term.slides(),
                slider,
                ..Body::default()
            });
            body = self.bodies.len() - 1;
        }
        self.ends.push(ChainEnd { before, term, body });
        chain
    }
}

/// What drives each rotation, translation and full matrix. A size is no driver, and nor is a call's slider.
fn gains_by_node(trace: &Trace, joints: &[Joint], influence: &Influence) -> FxHashMap<NodeId, Vec<Gain>> {
    let mut drivers = Vec::new();
    for (index, (joint, effect)) in joints.iter().zip(&influence.joints).enumerate() {
        if joint.poses() && !joint.is_added {
            drivers.push((Driver::Slider(index), effect));
        }
    }
    drivers.push((Driver::Clock, &influence.clock));
    let mut gains: FxHashMap<NodeId, Vec<Gain>> = FxHashMap::default();
    for (driver, effect) in drivers {
        for drive in &effect.drives {
            if matches!(
                trace.factor(drive.node),
                Factor::Rotate { .. } | Factor::Translate(_) | Factor::Matrix(_)
            ) {
                gains.entry(drive.node).or_default().push(Gain {
                    driver,
                    argument: drive.argument,
                    rate: drive.gain,
                });
            }
        }
    }
    gains
}
