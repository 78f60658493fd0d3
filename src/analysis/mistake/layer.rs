//! A transform that is left in force on an off-screen buffer, which nothing resets between frames.

use std::collections::BTreeMap;

use glam::DMat4;

use super::Review;
use super::drift::{culprit, is_same};
use crate::trace::{Code, Diagnostic, Factor, NodeId, SiteId, Trace};

/// The factors that each buffer leaves in force, first one first, by the call that puts it on the picture.
pub type Left = BTreeMap<SiteId, Vec<Factor>>;

pub fn left_in(trace: &Trace) -> Left {
    let factors = |chain: Vec<NodeId>| chain.into_iter().map(|node| trace.factor(node).clone()).collect();
    chains(trace).into_iter().map(|(site, chain)| (site, factors(chain))).collect()
}

pub fn drifts(review: &Review) -> Vec<Diagnostic> {
    let trace = review.trace();
    let [.., earlier, before, now] = &review.buffers[..] else { return Vec::new() };
    let blame = |(site, chain): (SiteId, Vec<NodeId>)| {
        let [earlier, before, now] = [earlier.get(&site)?, before.get(&site)?, now.get(&site)?];
        let grows = |from: &[Factor], to: &[Factor]| {
            let added = to.strip_prefix(from).unwrap_or_default();
            !is_same(&added.iter().map(Factor::matrix).product(), &DMat4::IDENTITY)
        };
        // A chain that starts with a reset is made afresh in each frame.
        if before.first().is_none_or(|first| *first == Factor::Identity)
            || !grows(earlier, before)
            || !grows(before, now)
        {
            return None;
        }
        let inherited = chain[before.len() - 1];
        trace
            .draws
            .iter()
            .rev()
            .take(100)
            .find(|draw| trace.ancestry(draw.node).any(|node| node == inherited))?;
        let node = culprit(trace, *chain.last()?, inherited)?;
        let message = format!(
            "Nothing resets an off-screen buffer's matrix, so this `{}` is applied once more in every frame.",
            review.call(trace[node].site)
        );
        Some(review.blame(
            Code::FrameDrift,
            node,
            message,
            "Put the drawing on the buffer between a push and a pop.",
        ))
    };
    chains(trace).into_iter().filter_map(blame).collect()
}

fn chains(trace: &Trace) -> BTreeMap<SiteId, Vec<NodeId>> {
    let (mut chains, mut entered) = (BTreeMap::new(), Vec::new());
    let mut was_leaving = false;
    for (index, step) in trace.steps.iter().enumerate() {
        let is_leaving = step.call == "buffer: pop";
        if step.call == "buffer: push" {
            entered.push((step.site, index as u32));
        } else if is_leaving
            && !was_leaving
            && let Some((site, start)) = entered.pop()
        {
            let is_own = |node: &NodeId| {
                trace[*node].step > Some(start)
                    && trace.origin(*node).is_some_and(|it| !it.call.starts_with("buffer: "))
            };
            chains.entry(site).or_insert_with(|| {
                let mut chain: Vec<NodeId> =
                    trace.ancestry(trace.state_before(index).model.current).take_while(is_own).collect();
                chain.reverse();
                chain
            });
        }
        was_leaving = is_leaving;
    }
    chains
}
