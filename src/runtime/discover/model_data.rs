//! Numbers that change the picture and that nobody would drag: the entries of a stored matrix, and the
//! fixed places of copies. A pose can still set them, and `// @joint` can still name them.

use glam::{DMat3, DMat4};
use rustc_hash::{FxHashMap, FxHashSet};

use super::effect::Effect;
use crate::runtime::playback::Start;
use crate::trace::{Factor, Joint, NodeId, Trace, affine_from_matrix};

/// Fewer are a pair, such as a left and a right arm.
const FEWEST_COPIES: usize = 3;

/// The paths of the numbers that make up a matrix, in one list, in a list of rows or as an object's fields.
pub fn matrix_entries<'a>(starts: &'a [Start], trace: &Trace) -> FxHashSet<&'a str> {
    let mut holders: FxHashMap<&str, Vec<&Start>> = FxHashMap::default();
    for start in starts {
        let Some((holder, _)) = start.path.rsplit_once(['.', '[']) else { continue };
        holders.entry(holder).or_default().push(start);
        if let Some((rows, _)) = holder.rsplit_once('[') {
            holders.entry(rows).or_default().push(start);
        }
    }
    let mut entries = FxHashSet::default();
    for held in holders.values() {
        let numbers: Vec<f64> = held.iter().filter_map(|start| start.value).collect();
        if is_matrix(&numbers, trace) {
            entries.extend(held.iter().map(|start| start.path.as_str()));
        }
    }
    entries
}

/// A square one gives itself away by its last row or column. Six numbers have to be a transform of the frame.
fn is_matrix(numbers: &[f64], trace: &Trace) -> bool {
    match numbers.len() {
        16 => {
            let matrix = DMat4::from_cols_slice(numbers);
            matrix.determinant() != 0.0 && [matrix.row(3), matrix.col(3)].contains(&glam::DVec4::W)
        }
        9 => {
            let matrix = DMat3::from_cols_slice(numbers);
            matrix.determinant() != 0.0 && [matrix.row(2), matrix.col(2)].contains(&glam::DVec3::Z)
        }
        6 => trace.nodes.iter().any(|node| match &trace[node.factor] {
            Factor::Matrix(matrix) => affine_from_matrix(matrix).as_coeffs() == numbers,
            _ => false,
        }),
        _ => false,
    }
}

/// The names of the joints that only set the elements of a list side by side: where each stands, or its
/// share of an evenly divided turn. `clock` is what moves by itself, and so is not fixed.
pub fn places_of_copies(found: &[(&Joint, &Effect)], trace: &Trace, clock: &Effect) -> FxHashSet<String> {
    // By the text before an index and after it.
    let mut lists: FxHashMap<(&str, &str), Vec<(&Joint, NodeId)>> = FxHashMap::default();
    for &(joint, effect) in found {
        let ([drive], []) = (&effect.drives[..], &effect.reshapes[..]) else { continue };
        for (at, _) in joint.name.match_indices('[') {
            let after = joint.name[at..].split_once(']').map_or("", |(_, after)| after);
            lists.entry((&joint.name[..at], after)).or_default().push((joint, drive.node));
        }
    }
    let mut places = FxHashSet::default();
    for copies in lists.values().filter(|copies| copies.len() >= FEWEST_COPIES) {
        let nodes: FxHashSet<NodeId> = copies.iter().map(|(_, node)| *node).collect();
        let is_apart = |node: &NodeId| trace.ancestry(*node).skip(1).all(|above| !nodes.contains(&above));
        let are_side_by_side = nodes.len() == copies.len() && nodes.iter().all(is_apart);
        let are_fixed = nodes.iter().all(|node| clock.drives_of(*node).is_empty());
        let are_offsets = copies
            .iter()
            .all(|(joint, node)| joint.is_size && matches!(trace.factor(*node), Factor::Translate(_)));
        let starts: Vec<f64> = copies.iter().map(|(joint, _)| joint.start).collect();
        if are_side_by_side && are_fixed && (are_offsets || are_evenly_spaced(&starts)) {
            places.extend(copies.iter().map(|(joint, _)| joint.name.clone()));
        }
    }
    places
}

fn are_evenly_spaced(numbers: &[f64]) -> bool {
    let step = numbers[1] - numbers[0];
    step != 0.0 && numbers.windows(2).all(|pair| (pair[1] - pair[0] - step).abs() <= 1e-4 * step.abs())
}
