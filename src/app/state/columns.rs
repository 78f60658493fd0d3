//! Dragging the columns of a matrix. Where its entries are joints, those are set. Any other matrix is replaced in the
//! frame that is shown, with all that hangs from it, until the program next runs.

use std::rc::Rc;

use glam::{DMat4, DVec3};

use super::State;
use crate::analysis::{Notation, Scene};
use crate::trace::{Factor, NodeId, Pose, Trace};

/// Of a program's joints, so many are tried as entries.
const MAX_JOINTS: usize = 32;

pub struct WhatIf {
    /// The frame as the program drew it, and as it is shown.
    original: Scene,
    shown: Rc<Trace>,
    node: NodeId,
}

impl State {
    /// The matrix whose columns can be dragged: the step's, the selected part's, or the last part's.
    pub fn column_node(&self) -> Option<NodeId> {
        let scene = self.scene();
        let node = match (self.stepper.step, self.focus.item) {
            (Some(step), _) => scene.trace.steps[step].state.model.current,
            (None, Some(item)) => scene.hierarchy().items[item].node,
            (None, None) => scene.trace.visible_draws().last()?.node,
        };
        (node != NodeId::ROOT && !scene.trace.factor(node).is_viewing()).then_some(node)
    }

    /// The matrix that was last dragged, while the frame is not what the program drew.
    pub fn dragged_node(&self) -> Option<NodeId> {
        self.what_if.as_ref().filter(|it| Rc::ptr_eq(&it.shown, &self.scene().trace)).map(|it| it.node)
    }

    /// The call that multiplies by that matrix.
    pub fn dragged_code(&self) -> Option<String> {
        let scene = self.scene();
        let last = scene.chain(self.dragged_node()?, NodeId::ROOT).links.pop()?;
        scene.write_chain(&[last], Notation::of(scene.trace.dialect), &self.pose).ok()
    }

    /// `to` is the column in the world. In the factor's own terms it is rounded to about `notch` of the world.
    pub(super) fn drag_column(&mut self, column: usize, to: DVec3, notch: f64) -> Result<(), String> {
        let node = self.column_node().filter(|_| column < 4).ok_or("Click a part first.")?;
        let scene = self.scene().clone();
        let parent = scene.world.place(&scene.trace, scene.trace[node].parent);
        let inverse = parent.try_inverse().ok_or("The axes above this matrix are flat.")?;
        let size = parent.x_axis.length().max(parent.y_axis.length());
        let notch = 10_f64.powf((notch / size).log10().round());
        let wanted = (inverse * to.extend(f64::from(column == 3)) / notch).round().truncate() * notch;
        if !wanted.is_finite() {
            return Ok(());
        }
        let (mut matrix, rows) = (scene.trace.factor(node).matrix(), 2 + usize::from(scene.trace.is_3d));
        self.clock.playing = false;
        if let Some(changes) = self.as_joints(node, column, &wanted.to_array()[..rows]) {
            self.pose.extend(changes);
            self.redraw();
            return Ok(());
        }
        (0..rows).for_each(|row| matrix.col_mut(column)[row] = wanted[row]);
        let original = match self.dragged_node().and(self.what_if.take()) {
            Some(earlier) => earlier.original,
            None => scene.clone(),
        };
        let shown = Rc::new(scene.trace.with_factor(node, Factor::Matrix(Box::new(matrix))));
        self.live.show(Scene { trace: shown.clone(), ..scene });
        self.what_if = Some(WhatIf { original, shown, node });
        Ok(())
    }

    pub(super) fn put_columns_back(&mut self) {
        if let Some(WhatIf { original, .. }) = self.dragged_node().and(self.what_if.take()) {
            self.live.show(original);
        }
    }

    /// The values of the joints that are a column's entries, if each entry is one. Only a listing is cheap to try.
    fn as_joints(&mut self, node: NodeId, column: usize, wanted: &[f64]) -> Option<Pose> {
        let (trace, is_as_drawn) = (self.scene().trace.clone(), self.dragged_node().is_none());
        let session = self.live.session.as_mut().filter(|it| it.program().is_listing && is_as_drawn)?;
        let (now, steps) = (trace.factor(node).matrix(), trace[node].step? as usize + 1);
        let mut changes = Pose::new();
        for joint in session.joints().to_vec().into_iter().take(MAX_JOINTS) {
            let mut nudged = self.pose.clone();
            nudged.insert(joint.name.clone(), joint.value(&self.pose) + 1.0);
            let tried = session.trial(&nudged, self.clock.time, steps);
            let Some(then) = tried.nodes.get(node.index()).map(|it| tried[it.factor].matrix()) else {
                continue;
            };
            for (row, value) in wanted.iter().enumerate() {
                let mut one = DMat4::ZERO;
                one.col_mut(column)[row] = 1.0;
                if (then - now).abs_diff_eq(one, 1e-6) {
                    let value = joint.value(&self.pose) + value - now.col(column)[row];
                    changes.insert(joint.name.clone(), value.clamp(joint.min, joint.max));
                }
            }
        }
        (changes.len() == wanted.len()).then_some(changes)
    }
}
