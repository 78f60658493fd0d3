//! What a nudge did: the difference between two traces of one program.

use std::f64::consts::{PI, TAU};
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::trace::{Action, Dialect, Draw, Factor, Node, NodeId, SiteId, Trace};

/// The argument of a full matrix that stands for any turn but one about z.
pub const TILT: usize = 4;

/// How one number bears on a frame.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    /// The factors whose arguments move with it, in the order of their nodes.
    pub drives: Vec<Drive>,
    /// The draw steps whose shape changes with it, and how fast the shape's size does.
    pub reshapes: Vec<(u32, f64)>,
    /// The draw steps whose colour or pen changes with it.
    pub restyles: Vec<u32>,
    /// The step from which the calls themselves are different ones.
    pub diverges: Option<u32>,
    /// The first full matrix of whose axes it is a single entry, and so no angle.
    pub entry_of: Option<NodeId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drive {
    pub node: NodeId,
    /// One of [`Factor::arguments`].
    pub argument: usize,
    /// How far the argument moves for each unit of the number. An angle is in radians.
    pub gain: f64,
}

/// For each node and step of one frame, the one of another frame that the same call made at the same
/// visit.
pub struct Counterparts {
    nodes: Vec<Option<usize>>,
    steps: Vec<Option<usize>>,
}

impl Effect {
    pub fn between(base: &Trace, nudged: &Trace, nudge: f64) -> Self {
        let mut effect = Self::default();
        // A node of three.js has the line that last wrote it, which may be a handler's once it has been nudged.
        let is_same_site = |a: SiteId, b: SiteId| a == b || base.dialect == Dialect::Three;
        for (index, (before, after)) in (0..).zip(base.steps.iter().zip(&nudged.steps)) {
            if !is_same_site(before.site, after.site)
                || (before.action, before.call) != (after.action, after.call)
            {
                effect.diverges = Some(index);
                break;
            }
            let Action::Draw(id) = before.action else { continue };
            let pairs = base.draws_with(id).iter().zip(nudged.draws_with(id));
            let growth = |(old, new): (&Draw, &Draw)| {
                // Points that went through a matrix and back have lost their last digits.
                let is_rounding = old.node != before.state.model.current;
                let (before, after) = (old.shape.bounds(), new.shape.bounds());
                let moved = (after.min - before.min).abs().max((after.max - before.max).abs()).max_element();
                (!is_rounding || moved > 1e-4 * before.size().max_element()).then_some(moved / nudge.abs())
            };
            if let Some(gain) = pairs.filter(|(old, new)| old.shape != new.shape).find_map(growth) {
                effect.reshapes.push((index, gain));
            } else if base[before.state.style] != nudged[after.state.style] {
                effect.restyles.push(index);
            }
        }
        if base.steps.len() != nudged.steps.len() {
            effect.diverges.get_or_insert(base.steps.len().min(nudged.steps.len()) as u32);
        }
        let end = effect.diverges.unwrap_or(u32::MAX);
        let alike = base
            .nodes
            .iter()
            .zip(&nudged.nodes)
            .take_while(|(a, b)| is_same_site(a.site, b.site) && a.step < Some(end));
        for (index, (before, after)) in alike.enumerate() {
            effect.compare(index, &base[before.factor], &nudged[after.factor], nudge);
        }
        effect
    }

    /// What moves from one frame to a later one, whose calls may differ.
    pub fn over_time(base: &Trace, later: &Trace, seconds: f64) -> Self {
        let mut effect = Self::default();
        for (index, other) in Counterparts::new(base, later).nodes.into_iter().enumerate() {
            let Some(other) = other else { continue };
            let (before, after) = (&base.nodes[index], &later.nodes[other]);
            // Under another parent, the same place has other numbers.
            if parent_in_graph(base, before) == parent_in_graph(later, after) {
                effect.compare(index, &base[before.factor], &later[after.factor], seconds);
            }
        }
        effect
    }

    /// From the gain on each node's arguments.
    pub fn from_gains(gains: FxHashMap<(NodeId, usize), f64>) -> Self {
        let mut drives: Vec<Drive> =
            gains.into_iter().map(|((node, argument), gain)| Drive { node, argument, gain }).collect();
        drives.sort_by_key(|drive| (drive.node, drive.argument));
        Self { drives, ..Self::default() }
    }

    /// The same effect, in the frame that the counterparts lead from.
    pub fn carried_over(&self, counterparts: &Counterparts) -> Self {
        let mut effect = Self::default();
        for (node, other) in (0..).zip(&counterparts.nodes).filter(|_| !self.drives.is_empty()) {
            let drives = other.map_or(&[][..], |other| self.drives_of(NodeId(other as u32)));
            effect.drives.extend(drives.iter().map(|drive| Drive { node: NodeId(node), ..*drive }));
        }
        let any = !(self.reshapes.is_empty() && self.restyles.is_empty());
        for (step, other) in (0..)
            .zip(&counterparts.steps)
            .filter_map(|(step, other)| Some((step, other.filter(|_| any)? as u32)))
        {
            let reshape = self.reshapes.binary_search_by_key(&other, |reshape| reshape.0).ok();
            effect.reshapes.extend(reshape.map(|index| (step, self.reshapes[index].1)));
            effect.restyles.extend(self.restyles.binary_search(&other).ok().map(|_| step));
        }
        effect
    }

    pub fn drives_of(&self, node: NodeId) -> &[Drive] {
        let rest = &self.drives[self.drives.partition_point(|drive| drive.node < node)..];
        &rest[..rest.partition_point(|drive| drive.node == node)]
    }

    /// Where it is first felt: a step, and an argument of that step.
    pub fn first_use(&self, trace: &Trace) -> Option<(u32, usize)> {
        let others =
            [self.reshapes.first().map(|first| first.0), self.restyles.first().copied(), self.diverges];
        let others = others.into_iter().flatten().map(|step| (step, 0));
        let drive = self.drives.first().map(|drive| (trace[drive.node].step.unwrap_or(0), drive.argument));
        let entry = self.entry_of.map(|node| (trace[node].step.unwrap_or(0), 0));
        drive.into_iter().chain(entry).chain(others).min()
    }

    /// The drives of a rotation's angle.
    pub fn turns<'a>(&'a self, trace: &'a Trace) -> impl Iterator<Item = &'a Drive> {
        self.drives.iter().filter(|drive| match trace.factor(drive.node) {
            Factor::Rotate { .. } => true,
            Factor::Matrix(_) => drive.argument == 0 || drive.argument == TILT,
            _ => false,
        })
    }

    /// The call whose rotations it turns, if it moves nothing else.
    pub fn only_call_turned(&self, trace: &Trace) -> Option<SiteId> {
        let site = trace[self.turns(trace).next()?.node].site;
        self.drives.iter().all(|drive| trace[drive.node].site == site).then_some(site)
    }

    /// Whether it slides or reshapes something, and turns nothing.
    pub fn only_shifts(&self, trace: &Trace) -> bool {
        self.largest_gain() > 0.0 && self.turns(trace).next().is_none()
    }

    /// Whether the two bear on the same things, however strongly.
    pub fn is_like(&self, other: &Self) -> bool {
        let driven =
            |effect: &Self| effect.drives.iter().map(|it| (it.node, it.argument)).collect::<Vec<_>>();
        driven(self) == driven(other)
            && (self.reshapes.len(), &self.restyles, self.diverges)
                == (other.reshapes.len(), &other.restyles, other.diverges)
    }

    pub fn largest_gain(&self) -> f64 {
        let gains = self.drives.iter().map(|drive| drive.gain).chain(self.reshapes.iter().map(|it| it.1));
        gains.map(f64::abs).fold(0.0, f64::max)
    }

    fn compare(&mut self, node: usize, before: &Factor, after: &Factor, nudge: f64) {
        let (from, to) = (before.arguments(), after.arguments());
        let mut changes: [f64; 5] = std::array::from_fn(|argument| to[argument] - from[argument]);
        if matches!(before, Factor::Matrix(_)) {
            let change = (after.matrix() - before.matrix()).to_cols_array();
            if change[..12].iter().filter(|entry| **entry != 0.0).count() == 1 {
                self.entry_of.get_or_insert(NodeId(node as u32));
            }
            (changes[0], changes[TILT]) = match before.tilt_to(after) {
                Some(radians) => (0.0, radians),
                None => ((changes[0] + PI).rem_euclid(TAU) - PI, 0.0),
            };
        }
        for (argument, change) in changes.into_iter().enumerate() {
            let gain = change / nudge;
            if gain.is_finite() && gain.abs() > 1e-9 {
                self.drives.push(Drive { node: NodeId(node as u32), argument, gain });
            }
        }
    }
}

impl Counterparts {
    pub fn new(from: &Trace, to: &Trace) -> Self {
        // An edit renumbers the sites after it.
        let same_start = from.sites.iter().zip(to.sites.iter()).take_while(|(a, b)| a.name == b.name).count();
        let from_end = |trace: &Trace, site: SiteId| {
            if site.index() >= same_start {
                site.index().wrapping_sub(trace.sites.len())
            } else {
                site.index()
            }
        };
        let nodes = |trace: &Trace| {
            let key = |node: &Node| match node.step.map(|step| &trace.steps[step as usize]) {
                Some(step)
                    if trace.dialect == Dialect::Three
                        && let Some(own) = trace.graph_node(step.state.model.level) =>
                {
                    (
                        FxBuildHasher.hash_one((&trace.graph[own].name, &trace.graph[own].key, step.call))
                            as usize,
                        true,
                    )
                }
                step => (from_end(trace, node.site), step.is_some()),
            };
            trace.nodes.iter().map(key).collect()
        };
        let mut paired = pair(nodes(from), nodes(to));
        // A matrix of the program's own may have been made in one frame, and only kept in the other.
        if from.dialect == Dialect::Shader {
            let paths = |trace: &Trace| {
                let mut paths = vec![(0, true); trace.nodes.len()];
                for (index, node) in trace.nodes.iter().enumerate().skip(1) {
                    paths[index].0 = FxBuildHasher
                        .hash_one((paths[node.parent.index()], from_end(trace, node.site)))
                        as usize;
                }
                paths
            };
            let sites =
                |trace: &Trace| trace.nodes.iter().map(|node| (from_end(trace, node.site), true)).collect();
            let others = pair(paths(from), paths(to)).into_iter().zip(pair(sites(from), sites(to)));
            for (own, (by_path, by_site)) in paired.iter_mut().zip(others) {
                *own = by_path.or(*own).or(by_site);
            }
        }
        let steps =
            |trace: &Trace| trace.steps.iter().map(|step| (from_end(trace, step.site), true)).collect();
        Self { nodes: paired, steps: pair(steps(from), steps(to)) }
    }
}

/// For a factor of a scene graph's node, the name of that node's parent.
fn parent_in_graph<'a>(trace: &'a Trace, node: &Node) -> Option<&'a str> {
    let own = trace.graph_node(trace.steps[node.step? as usize].state.model.level)?;
    Some(&trace.graph[trace.graph_parent(&trace.graph[own])?].name)
}

/// Visits past the other frame's last go round again.
fn pair(from: Vec<(usize, bool)>, to: Vec<(usize, bool)>) -> Vec<Option<usize>> {
    let mut visits: FxHashMap<_, (Vec<usize>, usize)> = FxHashMap::default();
    to.into_iter().enumerate().for_each(|(index, site)| visits.entry(site).or_default().0.push(index));
    let next = |site| {
        let (all, seen) = visits.get_mut(&site)?;
        *seen += 1;
        Some(all[(*seen - 1) % all.len()])
    };
    from.into_iter().map(next).collect()
}
