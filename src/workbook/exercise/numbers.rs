//! Questions whose answer is a depth, a point or a matrix. The usual misconceptions are worked out
//! from the same chain, so that a wrong answer can be recognised.

use glam::DMat4;

use super::Task;
use crate::analysis::Chain;
use crate::examine::grade::Verdict;
use crate::trace::Factor;
use crate::workbook::figure::{Opened, entries, find_part};

pub struct Numbers {
    /// Row by row.
    pub right: Vec<f64>,
    pub columns: usize,
    /// A name for each number.
    pub labels: Vec<String>,
    /// What a misconception leads to, and what to say about it.
    slips: Vec<(Vec<f64>, &'static str)>,
}

impl Numbers {
    pub(super) fn new(task: &Task, figure: &Opened) -> Result<Self, String> {
        let (scene, trace) = (&figure.scene, &*figure.scene.trace);
        let state = || {
            figure.step.map(|step| trace.steps[step].state).ok_or("The figure's link needs `at=` or `step=`.")
        };
        let node = |part| find_part(scene, part).map(|item| scene.hierarchy().items[item].node);
        let chain = match task {
            Task::Position(part) => scene.chain(node(part)?, Default::default()),
            Task::Compute { part, from } => {
                scene.relative_chain(node(from)?, node(part)?).ok_or("The part to measure from is flat.")?
            }
            Task::Matrix => scene.chain(state()?.model.current, Default::default()),
            _ => {
                let depth = f64::from(trace[state()?.model.level].depth);
                let pushes = trace
                    .steps
                    .iter()
                    .take(figure.step.unwrap_or(0) + 1)
                    .filter(|step| step.action == crate::trace::Action::Push)
                    .count();
                let slips = vec![
                    (vec![pushes as f64], "That counts every push so far, but some have been popped again."),
                    (
                        vec![depth + 1.0],
                        "The depth counts the pushes that are still open. The current matrix itself is not one of them.",
                    ),
                ];
                return Ok(Self { right: vec![depth], columns: 1, labels: vec!["depth".into()], slips });
            }
        };
        let (is_3d, is_point) = (trace.is_3d, matches!(task, Task::Position(_)));
        let axes = 2 + usize::from(is_3d);
        let shown = |matrix: DMat4| {
            if is_point { matrix.w_axis.to_array()[..axes].to_vec() } else { entries(&matrix, is_3d) }
        };
        let labels = if is_point {
            ["x", "y", "z"][..axes].iter().map(|axis| (*axis).to_owned()).collect()
        } else {
            (0..axes * (axes + 1))
                .map(|at| format!("row {}, column {}", at / (axes + 1) + 1, at % (axes + 1) + 1))
                .collect()
        };
        let slips =
            slips(&chain, is_point).into_iter().map(|(matrix, remark)| (shown(matrix), remark)).collect();
        Ok(Self {
            right: shown(chain.product()),
            columns: if is_point { axes } else { axes + 1 },
            labels,
            slips,
        })
    }

    pub(super) fn check(&self, given: &[f64]) -> Verdict {
        // Two decimals will do for a sine, and a whole number for a place on a canvas.
        let is_near = |(given, right): (&f64, &f64)| {
            (given - right).abs() <= if right.abs() < 10.0 { 0.011 + 0.004 * right.abs() } else { 0.6 }
        };
        let agrees = |numbers: &[f64]| numbers.len() == given.len() && given.iter().zip(numbers).all(is_near);
        if given.iter().any(|number| number.is_nan()) {
            return Verdict::fail("Put a number, or a sum such as `-8/2`, in every box.");
        }
        if agrees(&self.right) {
            return Verdict::pass("That is what the trace has.");
        }
        let wrong =
            given.iter().zip(&self.right).position(|pair| !is_near(pair)).and_then(|at| self.labels.get(at));
        Verdict::fail(match (self.slips.iter().find(|(numbers, _)| agrees(numbers)), wrong) {
            (Some((_, remark)), _) => (*remark).to_owned(),
            (None, Some(label)) if given.len() > 1 => format!("The first wrong number is at {label}."),
            _ => "The trace has another number.".into(),
        })
    }
}

fn slips(chain: &Chain, is_point: bool) -> Vec<(DMat4, &'static str)> {
    let product = |change: fn(&Factor) -> Option<Factor>| {
        chain.links.iter().fold(DMat4::IDENTITY, |product, link| {
            product * change(&link.factor).unwrap_or(link.factor.clone()).matrix()
        })
    };
    let reversed = chain.links.iter().fold(DMat4::IDENTITY, |product, link| link.factor.matrix() * product);
    let mut slips = vec![
        (
            product(|factor| matches!(factor, Factor::Rotate { .. }).then(|| factor.inverse())?),
            "That turns the other way. A positive angle takes the x axis towards the y axis.",
        ),
        (
            reversed,
            "That has the factors in the opposite order. Each call multiplies on the right, so the product reads as the code does.",
        ),
        (
            product(|factor| matches!(factor, Factor::Rotate { .. }).then_some(Factor::Identity)),
            "That leaves out the rotations. A translation goes along the axes as they have been turned.",
        ),
        (
            product(|factor| matches!(factor, Factor::Scale(_)).then_some(Factor::Identity)),
            "That leaves out the scale, which stretches or mirrors every translation after it too.",
        ),
    ];
    slips.extend(
        chain
            .product()
            .try_inverse()
            .filter(|_| !is_point)
            .map(|inverse| (inverse, "That is the inverse: it takes coordinates the other way.")),
    );
    slips
}
