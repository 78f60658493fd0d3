//! Finds models that are built alike, from their runs. Names, comments, colours and angles play no part.

use std::collections::BTreeSet;

use super::Row;
use crate::program::Source;
use crate::runtime::Session;
use crate::trace::{Action, Factor, Pose, Trace};

/// Two models resemble each other if they share this much of all their features.
const CLOSE: f64 = 0.7;

/// A model with fewer is too simple to tell.
const LEAST_FEATURES: usize = 6;
const MAX_FEATURES: usize = 256;
const MAX_NAMED: usize = 5;

/// Each pair of neighbouring transforms and shapes, with their sizes, as a number.
#[derive(Clone, Default)]
pub struct Build(Vec<u64>);

impl Build {
    pub fn of(trace: &Trace) -> Self {
        let feature = |kind: u64, numbers: &[f64]| {
            numbers.iter().fold(kind, |hash, it| mix(hash, (it * 1e3).round() as i64 as u64))
        };
        let steps = trace.steps.iter().filter_map(|step| match step.action {
            Action::Transform(node) => match trace.factor(node) {
                Factor::Translate(by) => Some(feature(1, &by.to_array())),
                Factor::Scale(by) => Some(feature(2, &by.to_array())),
                Factor::Rotate { .. } => Some(3),
                _ => None,
            },
            Action::Draw(draw) => {
                Some(feature(4, &trace.draws[draw.index()].shape.bounds().size().to_array()))
            }
            _ => None,
        });
        let mut steps: Vec<u64> = steps.collect();
        // A stroke added to a fill is the same shape.
        steps.dedup();
        let pairs: BTreeSet<u64> = steps.windows(2).map(|pair| mix(mix(5, pair[0]), pair[1])).collect();
        Self(pairs.into_iter().take(MAX_FEATURES).collect())
    }

    /// Of a starter or a figure, as it opens.
    pub fn of_program(source: Source) -> Self {
        Session::open(source)
            .map(|mut session| Self::of(&session.played_to(&Pose::new(), 0.0)))
            .unwrap_or_default()
    }

    fn resembles(&self, other: &Self) -> bool {
        let (fewer, more) = (self.0.len().min(other.0.len()), self.0.len().max(other.0.len()));
        if fewer < LEAST_FEATURES || (fewer as f64) < CLOSE * more as f64 {
            return false;
        }
        let shared = self.0.iter().filter(|feature| other.0.binary_search(feature).is_ok()).count();
        shared as f64 >= CLOSE * (fewer + more - shared) as f64
    }
}

fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Fills in `similar`. Those who began from one starter are not also said to resemble each other.
pub fn flag_similar(rows: &mut [Row], known: &[(String, Build)]) {
    for index in 0..rows.len() {
        let build = &rows[index].build;
        let mut similar: Vec<String> = known
            .iter()
            .filter(|(_, other)| build.resembles(other))
            .map(|(name, _)| name.clone())
            .take(MAX_NAMED)
            .collect();
        if similar.is_empty() {
            let classmates =
                rows.iter().enumerate().filter(|(other, row)| *other != index && build.resembles(&row.build));
            similar.extend(classmates.map(|(_, row)| row.name().to_owned()).take(MAX_NAMED));
        }
        rows[index].similar = similar;
    }
}
