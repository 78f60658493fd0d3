//! Shapes as they stand in the world, in a form that does not depend on how they were made: how far
//! each reaches in a fixed set of directions, and for a flat one its perimeter and that line's middle.

use glam::{DMat3, DMat4, DVec3, Vec3Swizzles};
use kurbo::PathEl;

use crate::analysis::World;
use crate::trace::{Draw, DrawId, Ink, Shape, Solid, Trace, affine_from_matrix};

const DIRECTIONS: usize = 28;

/// Two shapes are the same within this share of the smaller's size, and of the model's.
const SLACK: (f64, f64) = (0.02, 0.003);

pub struct Outlines {
    /// In the order of their first measures.
    shapes: Vec<Outline>,
    size: f64,
}

struct Outline {
    draw: DrawId,
    size: f64,
    measures: Vec<f64>,
}

impl Outlines {
    pub fn of(trace: &Trace) -> Self {
        let (world, directions) = (World::of(trace), directions(trace.is_3d));
        let counts = |draw: &Draw| {
            draw.ink != Ink::Erase && Some(draw.step) > trace.cleared && !draw.shape.bounds().is_empty()
        };
        let outline = |(id, draw): (u32, &Draw)| {
            let matrix = world.place_draw(trace, draw);
            let size = draw.shape.bounds().transformed(&matrix).size().length();
            Outline { draw: DrawId(id), size, measures: measure(&draw.shape, &matrix, size, &directions) }
        };
        let mut shapes: Vec<Outline> =
            (0..).zip(&trace.draws).filter(|(_, draw)| counts(draw)).map(outline).collect();
        // What has no size, or is not finite, shows nothing.
        shapes.retain(|shape| shape.size > 0.0 && shape.measures.iter().all(|measure| measure.is_finite()));
        shapes.sort_by(|a, b| a.measures[0].total_cmp(&b.measures[0]));
        Self { shapes, size: world.bounds(trace).size().length() }
    }

    fn first_without_match(&self, others: &Self, model_size: f64) -> Option<DrawId> {
        let has_match = |shape: &Outline| {
            let slack = (SLACK.0 * shape.size).min(SLACK.1 * model_size).max(1e-5 * model_size);
            let near = &others.shapes
                [others.shapes.partition_point(|other| other.measures[0] < shape.measures[0] - slack)..];
            let mut near = near.iter().take_while(|other| other.measures[0] <= shape.measures[0] + slack);
            near.any(|other| {
                other.measures.len() == shape.measures.len()
                    && other.measures.iter().zip(&shape.measures).all(|(a, b)| (a - b).abs() <= slack)
            })
        };
        self.shapes.iter().filter(|shape| !has_match(shape)).map(|shape| shape.draw).min()
    }
}

/// The first wanted shape that the answer lacks, and the first of the answer's that is not wanted.
pub fn differ(wanted: &Outlines, answer: &Outlines) -> (Option<DrawId>, Option<DrawId>) {
    (wanted.first_without_match(answer, wanted.size), answer.first_without_match(wanted, wanted.size))
}

/// Whether two frames have the same shapes in the same places.
pub fn draw_alike(one: &Trace, other: &Trace) -> bool {
    differ(&Outlines::of(one), &Outlines::of(other)) == (None, None)
}

/// Spread by the golden angle, so that no symmetry of a shape is one of theirs.
fn directions(is_3d: bool) -> [DVec3; DIRECTIONS] {
    std::array::from_fn(|index| {
        let z = if is_3d { (2 * index + 1) as f64 / DIRECTIONS as f64 - 1.0 } else { 0.0 };
        (glam::DVec2::from_angle(0.3 + 2.399_963 * index as f64) * (1.0 - z * z).sqrt()).extend(z)
    })
}

fn measure(shape: &Shape, matrix: &DMat4, size: f64, directions: &[DVec3]) -> Vec<f64> {
    let Shape::Mesh { mesh, size: stretch, solid } = shape else {
        return measure_flat(shape, matrix, size, directions);
    };
    let matrix = *matrix * DMat4::from_scale(*stretch);
    let reach = |direction: &DVec3| {
        let local = DMat3::from_mat4(matrix).transpose() * *direction;
        // A round solid is the same however it is spun, and however finely it is cut. A wire one is not.
        let own = match solid.filter(|_| !mesh.triangles.is_empty()) {
            Some(Solid::Sphere { .. }) => local.length(),
            Some(Solid::Torus { tube, ring, .. }) => {
                f64::from(ring) * local.xy().length() + f64::from(tube) * local.length()
            }
            Some(Solid::Tube { base, top, slices: 9.., .. }) => {
                let axis = if (mesh.bounds.size().z - 1.0).abs() < 1e-5 { 2 } else { 1 };
                let (along, across) = (local[axis], local.reject_from_normalized(DVec3::AXES[axis]).length());
                (f64::from(base) * across + mesh.bounds.min[axis] * along)
                    .max(f64::from(top) * across + mesh.bounds.max[axis] * along)
            }
            _ => mesh
                .vertices
                .iter()
                .map(|vertex| vertex.position.as_dvec3().dot(local))
                .fold(f64::MIN, f64::max),
        };
        own + matrix.w_axis.truncate().dot(*direction)
    };
    directions.iter().map(reach).collect()
}

fn measure_flat(shape: &Shape, matrix: &DMat4, size: f64, directions: &[DVec3]) -> Vec<f64> {
    let mut measures = vec![f64::MIN; directions.len()];
    let Some(path) = shape.outline().filter(|_| size.is_normal()) else { return measures };
    let (mut start, mut last, mut length, mut moment) = (DVec3::ZERO, DVec3::ZERO, 0.0, DVec3::ZERO);
    kurbo::flatten(affine_from_matrix(matrix) * crate::trace::closed(&path), 2e-4 * size, |element| {
        let point = element.end_point().map_or(start, |point| DVec3::new(point.x, point.y, 0.0));
        if matches!(element, PathEl::MoveTo(_)) {
            (start, last) = (point, point);
        }
        (length, moment) =
            (length + last.distance(point), moment + last.midpoint(point) * last.distance(point));
        last = point;
        measures
            .iter_mut()
            .zip(directions)
            .for_each(|(most, direction)| *most = most.max(point.dot(*direction)));
    });
    let middle = if length > 0.0 { moment / length } else { start };
    measures.extend([length / 8.0, middle.x, middle.y]);
    measures
}
