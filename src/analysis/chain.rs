//! A matrix as a product of named factors.

use glam::{DMat4, DVec3};
use rustc_hash::FxHashSet;

use super::Scene;
use super::figure::{degrees, point, short};
use super::world::camera_node;
use crate::trace::{Dialect, Factor, NodeId, Pose};

/// The factors before so many are given as their product.
const MAX_LINKS: usize = 2000;

#[derive(Clone, Debug)]
pub struct Chain {
    /// What comes before the model's own factors, in 3D.
    pub projection: Vec<Link>,
    pub camera: Vec<Link>,
    pub links: Vec<Link>,
    /// Where in the world the axes stand before the first link.
    pub start: DMat4,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub factor: Factor,
    /// The node of the factor, or of the factor that this one undoes.
    pub node: NodeId,
    pub inverted: bool,
}

impl Scene {
    /// The factors that place a node in the world, in the order of the code.
    pub fn chain(&self, node: NodeId, projection: NodeId) -> Chain {
        let camera = camera_node(&self.trace, node);
        // A program's own product may have its projection at the front of the same chain.
        let mut viewing = self.links(camera, NodeId::ROOT);
        let lens =
            viewing.iter().rposition(|link| matches!(link.factor, Factor::Lens(_))).map_or(0, |at| at + 1);
        let mut projection = self.links(projection, NodeId::ROOT);
        projection.extend(viewing.drain(..lens));
        // These have no stack for the projection, so whatever follows the lens is the camera.
        let is_lens = |link: &Link| matches!(link.factor, Factor::Lens(_));
        if let (Some(lens), Dialect::Three | Dialect::Shader) =
            (projection.iter().rposition(is_lens), self.trace.dialect)
        {
            viewing.splice(..0, projection.split_off(lens + 1));
        }
        Chain {
            projection,
            camera: viewing,
            links: self.links(node, camera),
            start: self.world.place(&self.trace, camera),
        }
    }

    pub fn chain_of(&self, item: usize) -> Chain {
        let item = &self.hierarchy().items[item];
        self.chain(item.node, self.trace.steps[item.step as usize].state.projection.current)
    }

    /// What a node of a scene graph multiplies its parent's matrix by.
    pub fn local_matrix(&self, item: usize) -> Option<DMat4> {
        let trace = &*self.trace;
        let level = trace.steps[self.hierarchy().items[item].step as usize].state.model.level;
        let node = &trace.graph[trace.graph_node(level)?];
        Some(product(&self.links(trace.graph_axes(node), trace[level].saved.current)))
    }

    /// The factors that take coordinates in `node` to coordinates in `base`: up from `base` to the
    /// axes that they share, then down to `node`. There are none if `base` has been flattened.
    pub fn relative_chain(&self, base: NodeId, node: NodeId) -> Option<Chain> {
        let above_base: FxHashSet<NodeId> = self.trace.ancestry(base).collect();
        let shared = self.trace.ancestry(node).find(|id| above_base.contains(id)).unwrap_or(NodeId::ROOT);
        let undo = |link: Link| Some(Link { factor: link.factor.inverse()?, inverted: true, ..link });
        let mut links = self.links(base, shared).into_iter().rev().map(undo).collect::<Option<Vec<_>>>()?;
        links.extend(self.links(node, shared));
        Some(Chain {
            projection: Vec::new(),
            camera: Vec::new(),
            links,
            start: self.world.place(&self.trace, base),
        })
    }

    /// The joint that an argument of a factor simply is, perhaps negated or in degrees, and what to
    /// multiply the joint by to get the argument.
    pub fn plain_joint(&self, node: NodeId, argument: usize, pose: &Pose) -> Option<(usize, f64)> {
        let value = self.trace.factor(node).arguments()[argument];
        let mut drivers = self.structure.drivers(node).filter(|(_, driven, _)| *driven == argument);
        let (index, _, gain) = drivers.next().filter(|_| drivers.next().is_none())?;
        let joint = &self.structure.joints[index];
        let size =
            [1.0, 1_f64.to_radians()].into_iter().find(|size| (gain.abs() / size - 1.0).abs() < 1e-4)?;
        let gain = size.copysign(gain);
        let timed = !self.structure.influence.clock.drives_of(node).is_empty();
        let matches = (joint.value(pose) * gain - value).abs() <= 1e-4 * value.abs().max(1e-3);
        (matches && !timed && !joint.is_added).then_some((index, gain))
    }

    /// `T(80, 0)`, `Rz(elbow)`, `S(−1, 1)`.
    pub fn symbol(&self, link: &Link, pose: &Pose) -> String {
        let is_3d = self.trace.is_3d;
        let name = |argument: usize, invertible: bool| {
            let (joint, gain) =
                self.plain_joint(link.node, argument, pose).filter(|_| invertible || !link.inverted)?;
            let sign = if (gain < 0.0) != link.inverted { "−" } else { "" };
            Some(format!("{sign}{}", self.structure.joints[joint].name))
        };
        let list = |vector: DVec3, invertible: bool| {
            let each = (0..2 + usize::from(is_3d))
                .map(|axis| name(axis, invertible).unwrap_or_else(|| short(vector[axis])));
            each.collect::<Vec<_>>().join(", ")
        };
        let site = &self.trace[self.trace[link.node].site];
        match &link.factor {
            Factor::Matrix(_) if site.subject.as_ref() == Some(&site.name) => site.name.clone(),
            Factor::Identity => "I".into(),
            Factor::Translate(offset) => format!("T({})", list(*offset, true)),
            Factor::Scale(factors) => format!("S({})", list(*factors, false)),
            Factor::Rotate { radians, axis } => {
                let angle = name(0, true).unwrap_or_else(|| degrees(*radians));
                match axis_name(*axis) {
                    _ if !is_3d => format!("R({angle})"),
                    Some(axis) => format!("R{axis}({angle})"),
                    None => format!("R({angle}, {})", point(*axis, true)),
                }
            }
            Factor::Matrix(_) if link.inverted => {
                format!("M{}⁻¹", self.trace[self.trace[link.node].site].span.line)
            }
            Factor::Matrix(_) => format!("M{}", self.trace[self.trace[link.node].site].span.line),
            Factor::LookAt(_) => "LookAt".into(),
            Factor::Lens(lens) => if lens.perspective { "Perspective" } else { "Ortho" }.into(),
        }
    }

    /// From just after `above` down to `node`.
    pub(super) fn links(&self, node: NodeId, above: NodeId) -> Vec<Link> {
        let trace = &*self.trace;
        let mut real = trace
            .ancestry(node)
            .take_while(|&id| id != above)
            .filter(|&id| *trace.factor(id) != Factor::Identity);
        let link = |node: NodeId| Link { factor: trace.factor(node).clone(), node, inverted: false };
        let mut links: Vec<Link> = real.by_ref().take(MAX_LINKS).map(link).collect();
        if let Some(node) = real.next() {
            let rest = trace.matrix(above).inverse() * trace.matrix(node);
            links.push(Link { factor: Factor::Matrix(Box::new(rest)), ..link(node) });
        }
        links.reverse();
        links
    }
}

impl Chain {
    /// The product of the first so many links.
    pub fn partial_product(&self, count: usize) -> DMat4 {
        product(&self.links[..count.min(self.links.len())])
    }

    pub fn product(&self) -> DMat4 {
        product(&self.links)
    }
}

pub fn product(links: &[Link]) -> DMat4 {
    links.iter().fold(DMat4::IDENTITY, |so_far, link| so_far * link.factor.matrix())
}

pub fn axis_name(axis: DVec3) -> Option<&'static str> {
    DVec3::AXES.iter().zip(["x", "y", "z"]).find(|(along, _)| **along == axis).map(|(_, name)| name)
}
