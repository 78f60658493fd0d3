//! Which draws make one part, and the room that it takes up.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use glam::{DMat4, DVec3};
use rustc_hash::{FxHashMap, FxHasher};

use crate::analysis::world::is_camera;
use crate::trace::{
    Bounds, Dialect, Draw, Factor, Ink, Mesh, NodeId, PLACEHOLDER, Shape, SiteId, Solid, Trace,
};

/// A share of a size that is only rounding, in a program that computes with `float`.
const ROUNDING: f64 = 1e-5;

pub struct Part {
    pub draws: Range<u32>,
    /// The end of the chain that places it.
    pub node: NodeId,
    pub step: u32,
    /// The call of the API that draws it.
    pub site: SiteId,
    /// In its own axes.
    pub bounds: Bounds,
    /// A hash of its kind of shape and its size, wherever it stands and however it is turned.
    pub form: u64,
    /// It is a ring or an outline, with nothing in the middle of its box.
    pub is_hollow: bool,
    /// It stands in for a function that is not defined, so its true size is unknown.
    pub is_placeholder: bool,
    pub is_ground: bool,
}

/// A program that never leaves `GL_PROJECTION` builds its model on that stack.
pub fn find(trace: &Trace, ranges: Vec<Range<u32>>) -> Vec<Part> {
    let projection = |draw: &Draw| trace.steps[draw.step as usize].state.projection.current;
    let is_on_projection = trace.visible_draws().all(|draw| is_unmoved(trace, draw.node))
        && trace.visible_draws().any(|draw| !is_unmoved(trace, projection(draw)));
    let part = |draws: Range<u32>| {
        let first = &trace.draws[draws.start as usize];
        Part::new(trace, draws, if is_on_projection { projection(first) } else { first.node })
    };
    ranges.into_iter().map(part).collect()
}

/// Whether a node's axes are those that a frame or a camera starts from.
pub fn is_unmoved(trace: &Trace, node: NodeId) -> bool {
    let last = trace.ancestry(node).find(|&it| *trace.factor(it) != Factor::Identity);
    last.is_none_or(|last| is_camera(trace, last))
}

impl Part {
    fn new(trace: &Trace, draws: Range<u32>, node: NodeId) -> Self {
        let all = &trace.draws[draws.start as usize..draws.end as usize];
        let (first, step) = (&all[0], &trace.steps[all[0].step as usize]);
        let (mut bounds, mut without_pen) = (Bounds::EMPTY, Bounds::EMPTY);
        for draw in all {
            bounds = bounds.union(trace.ink_bounds(draw));
            without_pen = without_pen.union(draw.shape.bounds());
        }
        let mut hasher = FxHasher::default();
        (first.shape.noun(), sides(without_pen, &trace.matrix(first.node)).to_array().map(rounded_bits))
            .hash(&mut hasher);
        Self {
            draws,
            node,
            step: first.step,
            site: step.site,
            bounds,
            form: hasher.finish(),
            is_hollow: all.iter().all(is_hollow),
            is_placeholder: step.call == PLACEHOLDER,
            is_ground: false,
        }
    }

    /// The same call has drawn the same shape again.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        (self.site, self.form) == (other.site, other.form)
    }

    /// Its box in the picture, a hair larger, so that boxes which only meet do overlap.
    pub fn placed_bounds(&self, trace: &Trace) -> Bounds {
        let bounds = self.bounds.transformed(&trace.matrix(self.node));
        let hair = ROUNDING * bounds.size().max_element();
        Bounds { min: bounds.min - hair, max: bounds.max + hair }
    }

    /// How far a point of the picture is from its own box, which turns with it.
    pub fn distance_to(&self, trace: &Trace, point: DVec3) -> f64 {
        let picture_from_local = trace.matrix(self.node);
        let Some(local_from_picture) = picture_from_local.try_inverse() else {
            return distance(self.placed_bounds(trace), point);
        };
        let nearest = local_from_picture.project_point3(point).max(self.bounds.min).min(self.bounds.max);
        let gap = picture_from_local.project_point3(nearest).distance(point);
        if gap <= ROUNDING * sides(self.bounds, &picture_from_local).max_element() { 0.0 } else { gap }
    }

    /// Its shortest side in the picture. A flat shape has two sides.
    pub fn thickness(&self, trace: &Trace) -> f64 {
        let sides = sides(self.bounds, &trace.matrix(self.node)).to_array();
        sides.into_iter().filter(|side| *side > 0.0).reduce(f64::min).unwrap_or(0.0)
    }

    pub fn surrounds_origin(&self) -> bool {
        distance(self.bounds, DVec3::ZERO) == 0.0
    }
}

pub fn distance(bounds: Bounds, point: DVec3) -> f64 {
    (bounds.min - point).max(point - bounds.max).max(DVec3::ZERO).length()
}

/// The same for numbers that differ only by rounding.
pub fn rounded_bits(number: f64) -> u32 {
    (number as f32 + 0.0).to_bits().wrapping_add(0x40) >> 7
}

fn sides(bounds: Bounds, matrix: &DMat4) -> DVec3 {
    bounds.size() * DVec3::from([0, 1, 2].map(|axis| matrix.col(axis).truncate().length()))
}

fn is_hollow(draw: &Draw) -> bool {
    match &draw.shape {
        Shape::Mesh { solid: Some(solid), .. } => matches!(solid, Solid::Torus { .. }),
        Shape::Mesh { mesh, .. } => mesh.triangles.is_empty(),
        _ => draw.ink == Ink::Stroke,
    }
}

/// The draws of each part, up to `most` parts. Erasing, and what has been cleared away, is left out.
pub fn draw_ranges(trace: &Trace, most: usize) -> Vec<Range<u32>> {
    let mut ranges = Vec::new();
    let mut start = trace.draws.len() - trace.visible_draws().count();
    let mut last_path = None;
    // Two nodes of a scene graph are two things, even in the same axes.
    let owner = |draw: &Draw| trace.graph_node(trace.steps[draw.step as usize].state.model.level);
    let are_alike = |a: &Draw, b: &Draw| {
        a.node == b.node && (a.ink == Ink::Erase) == (b.ink == Ink::Erase) && owner(a) == owner(b)
    };
    for run in trace.draws[start..].chunk_by(are_alike) {
        // A mesh of several materials, or a solid that is drawn face by face with one matrix, is one part.
        let is_one_part = matches!(trace.dialect, Dialect::Three | Dialect::Shader);
        let (reaches, mut first) = (if is_one_part { vec![run.len() - 1] } else { solid_reaches(run) }, 0);
        while first < run.len() && run[0].ink != Ink::Erase && ranges.len() < most {
            let mut end = reaches.get(first).unwrap_or(&first) + 1;
            while end < run.len() && is_same_shape(&run[end - 1], &run[end]) {
                end += 1;
            }
            // A canvas keeps its path until the next is begun, and painting it again makes no new part.
            let mut is_repaint = false;
            if let Shape::Path(path) = &run[first].shape {
                let painted = (Rc::as_ptr(path), run[first].node);
                is_repaint = last_path.replace(painted) == Some(painted);
            }
            if !is_repaint {
                ranges.push((start + first) as u32..(start + end) as u32);
            }
            first = end;
        }
        start += run.len();
    }
    ranges
}

/// A fill and its stroke, a solid and its wire, or the pieces that one call makes.
fn is_same_shape(under: &Draw, over: &Draw) -> bool {
    match (&under.shape, &over.shape) {
        _ if under.step == over.step => true,
        (Shape::Mesh { solid: a, size: s, mesh: m }, Shape::Mesh { solid: b, size: t, mesh: n }) => {
            a.is_some() && (a, s) == (b, t) && m.lines.is_empty() != n.lines.is_empty()
        }
        (Shape::Path(a), Shape::Path(b)) if Rc::ptr_eq(a, b) => true,
        (a, b) => under.ink != over.ink && a == b,
    }
}

/// For each of some draws in one set of axes, the last face of the solid that it begins, or else itself. Faces
/// make a solid if they share corners and do not lie in one plane. It is empty if there can be no solid.
fn solid_reaches(run: &[Draw]) -> Vec<usize> {
    if run.iter().filter_map(vertex_by_vertex).nth(1).is_none() {
        return Vec::new();
    }
    let mut last_with_corner = FxHashMap::default();
    for (index, draw) in run.iter().enumerate() {
        last_with_corner.extend(corners(draw).map(|corner| (corner, index)));
    }
    let mut reaches: Vec<usize> = (0..run.len()).collect();
    let (mut first, mut last, mut bounds) = (0, 0, Bounds::EMPTY);
    for (index, draw) in run.iter().enumerate() {
        last = corners(draw).map(|corner| last_with_corner[&corner]).fold(last, usize::max);
        bounds = bounds.union(draw.shape.bounds());
        // Any other shape between two faces ends the solid.
        let is_last_face = run.get(index + 1).and_then(vertex_by_vertex).is_none();
        if index >= last || is_last_face {
            if bounds.size().min_element() > 0.0 {
                reaches[first] = index;
            }
            (first, last, bounds) = (index + 1, index + 1, Bounds::EMPTY);
        }
    }
    reaches
}

fn vertex_by_vertex(draw: &Draw) -> Option<&Mesh> {
    match &draw.shape {
        Shape::Mesh { mesh, solid: None, .. } => Some(mesh),
        _ => None,
    }
}

fn corners(draw: &Draw) -> impl Iterator<Item = [u32; 3]> + '_ {
    let vertices = vertex_by_vertex(draw).map_or(&[][..], |mesh| &mesh.vertices);
    vertices.iter().map(|vertex| vertex.position.as_dvec3().to_array().map(rounded_bits))
}
