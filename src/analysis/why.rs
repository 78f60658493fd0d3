//! Why a part is where it is, in a few sentences.

use glam::DVec3;
use rustc_hash::FxHashSet;

use super::figure::{point, short};
use super::{Item, Scene};
use crate::program::Source;
use crate::trace::{Bounds, Factor, NodeId, SiteId};

/// A longer list of lines gives only its end.
const MAX_LINES: usize = 6;

impl Scene {
    /// What it hangs from, where its pivot is, and which lines decide that.
    pub fn why(&self, index: usize, source: &Source) -> String {
        let items = &self.hierarchy().items;
        let (item, parent) = (&items[index], items[index].parent.map(|parent| &items[parent]));
        let hanging = match parent {
            Some(parent) => format!("{} hangs from {}.", item.name, parent.name),
            None => format!("{} hangs from no other part.", item.name),
        };

        let (turn, at) = (self.own_turn(index), self.pivot(index));
        let mut pivot = match turn {
            Some(_) => format!("Its pivot is at {}", point(at, self.trace.is_3d)),
            None => {
                format!("It has no pivot of its own, and its origin is at {}", point(at, self.trace.is_3d))
            }
        };
        if let Some(parent) = item.parent {
            let landmark = if self.own_turn(parent).is_some() { "pivot" } else { "origin" };
            pivot += &match short(at.distance(self.pivot(parent))) {
                none if none == "0" => format!(", right on {}'s {landmark}", items[parent].name),
                distance => format!(", {distance} from {}'s {landmark}", items[parent].name),
            };
            pivot += &match self.gap(&items[parent], at) {
                None => String::new(),
                Some(0.0) => " and within that part's bounds".into(),
                Some(gap) => format!(" and {} outside that part's bounds", short(gap)),
            };
        }
        if let Some(gap) = self.gap(item, at).filter(|gap| *gap > 0.0 && turn.is_some()) {
            pivot += &format!(", and the shape itself starts {} away", short(gap));
        }

        let sites = self.own_factors(index).into_iter().map(|node| self.trace[node].site);
        let mut rows: Vec<u32> =
            sites.filter(|site| *site != SiteId::default()).map(|site| self.trace[site].span.row).collect();
        let is_cut = rows.len() > MAX_LINES;
        rows.drain(..rows.len().saturating_sub(MAX_LINES));
        let from = parent.map_or(String::new(), |parent| format!(" from {}", parent.name));
        let mut lines = match rows[..] {
            [] if parent.is_some() => format!("No transform moves it{from}"),
            [] => "No transform moves it".into(),
            _ => format!(
                "It is placed{from} by {}{}",
                source.places(&rows),
                if is_cut { " among others" } else { "" }
            ),
        };
        if !item.draws.is_empty() {
            let verb = if rows.is_empty() { "it is drawn" } else { "drawn" };
            lines += &format!(", and {verb} on {}", source.place(self.trace[item.site].span.row));
        }
        format!("{hanging} {pivot}. {lines}.")
    }

    /// The factors of an item's chain that its parent's has not, in order.
    pub fn own_factors(&self, index: usize) -> Vec<NodeId> {
        let items = &self.hierarchy().items;
        let inherited: FxHashSet<NodeId> = items[index]
            .parent
            .into_iter()
            .flat_map(|parent| self.trace.ancestry(items[parent].node))
            .collect();
        self.chain_of(index)
            .links
            .iter()
            .map(|link| link.node)
            .filter(|node| !inherited.contains(node))
            .collect()
    }

    /// The rotation that it turns by: its joint, or else the last fixed one.
    pub fn own_turn(&self, index: usize) -> Option<NodeId> {
        let mut turns = self.own_factors(index);
        turns.retain(|node| matches!(self.trace.factor(*node), Factor::Rotate { .. }));
        self.hierarchy().items[index].joint.filter(|joint| turns.contains(joint)).or(turns.last().copied())
    }

    /// The point in the world that it turns about, or else its origin.
    pub fn pivot(&self, index: usize) -> DVec3 {
        let axes =
            self.own_turn(index).map_or(self.hierarchy().items[index].node, |turn| self.trace[turn].parent);
        self.world.place(&self.trace, axes).w_axis.truncate()
    }

    /// The middle of a part in the world, or the origin of an item that draws nothing.
    pub fn middle(&self, index: usize) -> DVec3 {
        let item = &self.hierarchy().items[index];
        let draw = item.draws.clone().next().map(|draw| &self.trace.draws[draw as usize]);
        let centre = draw.map(|draw| draw.shape.bounds().centre()).filter(|centre| centre.is_finite());
        self.world.place(&self.trace, item.node).project_point3(centre.unwrap_or_default())
    }

    /// How far a point of the world is from a part's own box, which turns with it.
    fn gap(&self, item: &Item, point: DVec3) -> Option<f64> {
        let draws = &self.trace.draws[item.draws.start as usize..item.draws.end as usize];
        let bounds = draws.iter().map(|draw| self.trace.ink_bounds(draw)).fold(Bounds::EMPTY, Bounds::union);
        let axes = Some(self.world.place(&self.trace, item.node)).filter(|_| !bounds.is_empty())?;
        let nearest = axes.try_inverse()?.project_point3(point).max(bounds.min).min(bounds.max);
        let gap = axes.project_point3(nearest).distance(point);
        Some(if gap < 1e-5 * bounds.transformed(&axes).size().length() { 0.0 } else { gap })
    }
}
