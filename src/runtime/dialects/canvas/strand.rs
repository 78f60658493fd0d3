//! A program may build a whole figure as one path, moving the axes between its lines, and stroke it once.
//! Such a path is drawn strand by strand, so that each has axes and a place in the tree.

use std::rc::Rc;

use kurbo::{Affine, BezPath};

use crate::trace::{BLENDS, NodeId, Shape, Style, Trace, affine_from_matrix};

/// Where in a path each run of subpaths begins, and the axes that it was given in.
#[derive(Default)]
pub struct Strands(Vec<(usize, NodeId)>);

impl Strands {
    /// Notes the axes of a subpath that has no segment yet. `start` is the index of its first point.
    pub fn begin(&mut self, start: usize, node: NodeId) {
        self.0.pop_if(|last| last.0 == start);
        if self.0.last().is_none_or(|last| last.1 != node) {
            self.0.push((start, node));
        }
    }

    /// The strands of an outline that is in the axes of `node`, if there are several and stroking them one
    /// by one leaves the same ink.
    pub fn cut(
        &self,
        trace: &Trace,
        style: &Style,
        outline: &BezPath,
        node: NodeId,
    ) -> Option<Vec<(Shape, NodeId)>> {
        let is_opaque = style.stroke.0[3] == u8::MAX && style.alpha == 1.0 && style.brushes[1].is_none();
        if self.0.len() < 2
            || self.0[0].0 != 0
            || !is_opaque
            || style.shadow.shows()
            || style.blend != BLENDS[0]
        {
            return None;
        }
        let matrix = |node| affine_from_matrix(&trace.matrix(node));
        let ends = self.0.iter().skip(1).map(|next| next.0).chain([outline.elements().len()]);
        let strand = |(&(start, own), end): (&(usize, NodeId), usize)| {
            let own_from_path = Some(matrix(own).inverse() * matrix(node)).filter(Affine::is_finite)?;
            let path: BezPath = outline.elements()[start..end].iter().map(|&it| own_from_path * it).collect();
            Some((Shape::Path(Rc::new(path)), own))
        };
        self.0.iter().zip(ends).map(strand).collect()
    }
}
