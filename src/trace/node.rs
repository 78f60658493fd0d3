//! Matrices that remember where they came from.
//!
//! Most are never looked at, and sixteen numbers would be the bulk of a step. So a matrix is stored
//! only where something is drawn or saved, and every few factors; the rest are multiplied out on demand.

use std::cell::Cell;

use glam::DMat4;

use super::{Factor, FactorId, NodeId, Pages, SiteId, Trace};

/// No matrix is more than this many factors from a stored one.
const LONGEST_RUN: u8 = 8;

/// The parent's matrix times a factor. Node 0 is the identity.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub parent: NodeId,
    pub factor: FactorId,
    /// The step that made its factor, unless that was before this frame.
    pub step: Option<u32>,
    pub site: SiteId,
    /// It was left by code that drew nothing, such as `reshape`.
    pub set_up: bool,
    /// How many factors it is from a stored matrix, and if that is none, which matrix is its own.
    run: u8,
    stored_at: u32,
}

#[derive(Clone, Debug)]
pub struct Matrices {
    pub(super) stored: Pages<DMat4>,
    /// The next to be wanted is most often this one or its child.
    latest: (Cell<NodeId>, Cell<DMat4>),
}

impl Node {
    pub(super) const ROOT: Self = Self {
        parent: NodeId::ROOT,
        factor: FactorId(0),
        step: None,
        site: SiteId(0),
        set_up: false,
        run: 0,
        stored_at: 0,
    };
}

impl Default for Matrices {
    fn default() -> Self {
        Self {
            stored: Pages::of(DMat4::IDENTITY),
            latest: (Cell::new(NodeId::ROOT), Cell::new(DMat4::IDENTITY)),
        }
    }
}

impl Trace {
    #[inline]
    pub fn factor(&self, id: NodeId) -> &Factor {
        &self[self[id].factor]
    }

    #[inline]
    pub fn matrix(&self, id: NodeId) -> DMat4 {
        let node = &self[id];
        if node.run == 0 {
            copy(&self.matrices.stored[node.stored_at as usize])
        } else {
            self.multiply_out(id)
        }
    }

    #[inline(never)]
    fn multiply_out(&self, id: NodeId) -> DMat4 {
        let (latest, kept) = &self.matrices.latest;
        let (mut factors, mut count, mut from) = ([FactorId(0); LONGEST_RUN as usize], 0, id);
        let mut matrix = loop {
            let node = &self[from];
            if node.run == 0 {
                break copy(&self.matrices.stored[node.stored_at as usize]);
            } else if from == latest.get() {
                break kept.get();
            }
            (factors[count], count, from) = (node.factor, count + 1, node.parent);
        };
        for factor in factors[..count].iter().rev() {
            matrix = self[*factor].applied_to(matrix);
        }
        latest.set(id);
        kept.set(matrix);
        matrix
    }

    pub fn add_node(&mut self, parent: NodeId, factor: Factor, step: Option<u32>, site: SiteId) -> NodeId {
        let (id, run) = (NodeId(self.nodes.len() as u32), self[parent].run + 1);
        let factor = self.add_factor(factor, site);
        self.nodes.push(Node { parent, factor, step, site, set_up: false, run, stored_at: 0 });
        if run >= LONGEST_RUN {
            self.store_matrix(id);
        }
        id
    }

    /// The frame as it would be with another factor at one node.
    pub fn with_factor(&self, id: NodeId, factor: Factor) -> Self {
        let mut trace = self.clone();
        trace.nodes[id.index()].factor = FactorId(trace.factors.len() as u32);
        trace.factors.push(factor);
        // A node comes after its parent.
        for index in id.index()..trace.nodes.len() {
            let Node { parent, factor, run, stored_at, .. } = trace.nodes[index];
            if run == 0 {
                trace.matrices.latest.0.set(NodeId::ROOT);
                trace.matrices.stored[stored_at as usize] = trace[factor].applied_to(trace.matrix(parent));
            }
        }
        trace.matrices.latest.0.set(NodeId::ROOT);
        trace
    }

    /// For a matrix that will be asked for again and again.
    pub fn store_matrix(&mut self, id: NodeId) {
        if self[id].run > 0 {
            let (matrix, node) = (self.matrix(id), &mut self.nodes[id.index()]);
            (node.run, node.stored_at) = (0, self.matrices.stored.len() as u32);
            self.matrices.stored.push(matrix);
        }
    }
}

/// In wasm, a copy of the whole would be a call out to the browser.
#[inline(always)]
fn copy(matrix: &DMat4) -> DMat4 {
    DMat4::from_cols(matrix.x_axis, matrix.y_axis, matrix.z_axis, matrix.w_axis)
}
