//! Where each API lays a colour map on the ready-made solids.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::meshes::{Cut, Wrap};
use crate::trace::{Polyhedron, Solid, Vertex};

/// `vertex` is on the solid's own axes, and `grid` is its place on the surface that it was made from.
pub fn uv(solid: Solid, cut: Cut, vertex: &Vertex, grid: Vec2) -> Vec2 {
    match (solid, cut) {
        (Solid::Polyhedron(Polyhedron::Cube), Cut::Sketch { wrap, .. }) => on_box(vertex, wrap) + 0.5,
        (Solid::Tube { .. }, Cut::Sketch { .. }) => vec2(grid.x, vertex.position.z),
        (Solid::Disk { .. }, _) => vertex.position.xy() / 2.0 + 0.5,
        (Solid::Sphere { .. } | Solid::Tube { .. }, Cut::Gl { .. }) => vec2(1.0 - grid.x, grid.y),
        _ => grid,
    }
}

/// From the middle of the image.
fn on_box(vertex: &Vertex, wrap: Wrap) -> Vec2 {
    let Vec3 { x, y, z } = vertex.position;
    let axis = vertex.normal.abs().max_position();
    let face = 2 * axis + usize::from(vertex.normal[axis] > 0.0);
    // The faces towards -x, +x, -y, +y, -z and +z.
    let faces = match wrap {
        Wrap::P5 => [(z, y), (y, z), (x, z), (z, x), (y, x), (x, y)],
        Wrap::Processing => [(-z, y), (z, y), (x, -z), (x, z), (x, y), (-x, y)],
        Wrap::Plane => [(x, y); 6],
    };
    faces[face].into()
}
