//! An order for a module's functions in which each is like those just before it. gzip finds repeats only
//! within the last 32 KB.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

/// Functions are compared by their runs of this many bytes.
const RUN: usize = 5;

/// The bytes before a function that it is compared with.
const WINDOW: usize = 26_000;

/// A run that more functions have is near at hand in any order.
const COMMON: usize = 200;

/// Keeps tiny functions, which are like everything, from always coming first.
const HANDICAP: usize = 100;

/// Greedily: next comes the function with the largest share of its runs in the window.
pub fn by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    let mut numbers = FxHashMap::default();
    let mut holders: Vec<Vec<usize>> = Vec::new();
    let mut runs = vec![Vec::new(); bodies.len()];
    for (function, body) in bodies.iter().enumerate() {
        for bytes in body.windows(RUN) {
            let run = *numbers.entry(bytes).or_insert(holders.len());
            holders.resize_with(holders.len().max(run + 1), Vec::new);
            if holders[run].last() != Some(&function) {
                holders[run].push(function);
                runs[function].push(run);
            }
        }
    }
    let sizes: Vec<f32> = runs.iter().map(|runs| (runs.len() + HANDICAP) as f32).collect();
    runs.iter_mut().for_each(|runs| runs.retain(|run| (2..COMMON).contains(&holders[*run].len())));

    // How many functions in the window have each run, and the weight of each function's runs that are there.
    let (mut counts, mut scores) = (vec![0; holders.len()], vec![0_i64; bodies.len()]);
    let count = |function: usize, by: i64, counts: &mut [i64], scores: &mut [i64]| {
        for &run in &runs[function] {
            counts[run] += by;
            if counts[run] == by.max(0) {
                // The rarer, the less likely to be met again.
                let weight = by * i64::from((bodies.len() * 2 / holders[run].len()).ilog2());
                holders[run].iter().for_each(|holder| scores[*holder] += weight);
            }
        }
    };
    let (mut left, mut order): (Vec<usize>, _) = ((0..bodies.len()).collect(), Vec::new());
    let (mut recent, mut bytes) = (VecDeque::new(), 0);
    while !left.is_empty() {
        let share = |place: &usize| scores[left[*place]] as f32 / sizes[left[*place]];
        let best = (0..left.len()).max_by(|a, b| share(a).total_cmp(&share(b))).unwrap_or(0);
        let next = left.remove(best);
        order.push(next);
        count(next, 1, &mut counts, &mut scores);
        recent.push_back(next);
        bytes += bodies[next].len();
        while bytes > WINDOW && recent.len() > 1 {
            let Some(oldest) = recent.pop_front() else { break };
            count(oldest, -1, &mut counts, &mut scores);
            bytes -= bodies[oldest].len();
        }
    }
    order
}

#[test]
fn like_functions_come_together() {
    let noise = |seed: u64| -> Vec<u8> {
        let states = std::iter::successors(Some(seed), |it| Some(it.wrapping_mul(6364136223846793005) + 1));
        states.map(|state| (state >> 56) as u8).take(WINDOW).collect()
    };
    let kinds = [noise(1), noise(2), noise(3)];
    let bodies: Vec<&[u8]> = (0..9).map(|index| &kinds[index % 3][..]).collect();
    let mut order = by_likeness(&bodies);
    assert_eq!(order.chunk_by(|a, b| a % 3 == b % 3).count(), 3);
    order.sort();
    assert!(order.into_iter().eq(0..9));
}
