//! A matrix as the product of the one before it and its last factor, with any entry worked out in full.

use glam::DMat4;

use super::chain::product;
use super::figure::short;
use super::world::camera_node;
use super::{Link, MatrixRows, Scene, Space};
use crate::trace::NodeId;

pub struct Working {
    pub before: DMat4,
    pub last: Link,
    is_3d: bool,
}

impl Scene {
    /// The identity is no product.
    pub fn working(&self, links: &[Link]) -> Option<Working> {
        let (last, earlier) = links.split_last()?;
        Some(Working { before: product(earlier), last: last.clone(), is_3d: self.trace.is_3d })
    }

    pub fn working_of(&self, node: NodeId, space: Space) -> Option<Working> {
        let start = if space == Space::World { camera_node(&self.trace, node) } else { NodeId::ROOT };
        self.working(&self.links(node, start))
    }
}

impl Working {
    /// The two factors and their product, with one entry marked, and the row and the column that make it.
    pub fn matrices(&self, row: usize, column: usize) -> [MatrixRows; 3] {
        let factor = self.last.factor.matrix();
        let [mut left, mut right, mut whole] =
            [self.before, factor, self.before * factor].map(|it| MatrixRows::new(&it, &it, self.is_3d));
        for index in 0..whole.0.len() {
            (left.0[row][index].1, right.0[index][column].1) = (true, true);
        }
        whole.0[row][column].1 = true;
        [left, right, whole]
    }

    /// `0.5 × 2 + (−1) × 3 + 40 × 1 = 38`. Rows and columns count as they are shown.
    pub fn sum(&self, row: usize, column: usize) -> String {
        let kept: &[usize] = if self.is_3d { &[0, 1, 2, 3] } else { &[0, 1, 3] };
        let (across, down) = (self.before.row(kept[row]), self.last.factor.matrix().col(kept[column]));
        let number = |number: f64| match short(number) {
            negative if negative.starts_with('−') => format!("({negative})"),
            other => other,
        };
        let terms: Vec<String> = kept
            .iter()
            .map(|&index| format!("{} × {}", number(across[index]), number(down[index])))
            .collect();
        format!("{} = {}", terms.join(" + "), short(across.dot(down)))
    }
}
