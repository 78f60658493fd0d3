//! The ready-made solids at unit size, on the axes that GLUT and GLU give them.

use std::f32::consts::{PI, TAU};
use std::hash::{Hash, Hasher};

use glam::{Vec2, Vec3, vec2, vec3};

use super::Mesh;

/// Finer solids are trimmed to this many slices and stacks.
pub const MAX_SLICES: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Solid {
    Polyhedron(Polyhedron),
    /// Radius 1, poles on z.
    Sphere {
        slices: u32,
        stacks: u32,
    },
    /// Along z from 0 to 1, with these radii at its ends.
    Tube {
        base: f32,
        top: f32,
        capped: bool,
        slices: u32,
        stacks: u32,
    },
    /// A ring in the xy plane.
    Torus {
        tube: f32,
        ring: f32,
        sides: u32,
        rings: u32,
    },
    /// A flat ring in the xy plane, over angles in radians that run from +y towards +x.
    Disk {
        inner: f32,
        outer: f32,
        start: f32,
        sweep: f32,
        slices: u32,
        loops: u32,
    },
    /// Upright on y, with its spout on +x.
    Teapot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Polyhedron {
    /// Side 1, centred.
    Cube,
    Tetrahedron,
    Octahedron,
    Dodecahedron,
    Icosahedron,
    RhombicDodecahedron,
}

impl Solid {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Polyhedron(Polyhedron::Cube) => "cube",
            Self::Polyhedron(Polyhedron::Tetrahedron) => "tetrahedron",
            Self::Polyhedron(Polyhedron::Octahedron) => "octahedron",
            Self::Polyhedron(Polyhedron::Dodecahedron | Polyhedron::RhombicDodecahedron) => "dodecahedron",
            Self::Polyhedron(Polyhedron::Icosahedron) => "icosahedron",
            Self::Sphere { .. } => "sphere",
            Self::Tube { top: 0.0, .. } => "cone",
            Self::Tube { .. } => "cylinder",
            Self::Torus { .. } => "torus",
            Self::Disk { .. } => "disk",
            Self::Teapot => "teapot",
        }
    }

    pub fn mesh(&self, wire: bool) -> Mesh {
        let mut builder = Builder { mesh: Mesh::default(), wire };
        match *self {
            Self::Polyhedron(polyhedron) => builder.hull(&polyhedron.corners()),
            Self::Sphere { slices, stacks } => builder.lathe(slices, stacks, |v| {
                let outward = vec2((PI * v).sin(), -(PI * v).cos());
                (outward, outward)
            }),
            Self::Tube { base, top, capped, slices, stacks } => {
                let normal = vec2(1.0, base - top).normalize();
                builder.lathe(slices, stacks, |v| (vec2(base + (top - base) * v, v), normal));
                for (radius, z) in [(base, 0.0), (top, 1.0)] {
                    if capped && !wire && radius != 0.0 {
                        builder.lathe(slices, 1, |v| (vec2(radius * v, z), vec2(0.0, 2.0 * z - 1.0)));
                    }
                }
            }
            Self::Torus { tube, ring, sides, rings } => builder.lathe(rings, sides, |v| {
                let outward = Vec2::from_angle(TAU * v);
                (vec2(ring, 0.0) + tube * outward, outward)
            }),
            Self::Disk { inner, outer, start, sweep, slices, loops } => {
                builder.sheet(slices, loops, |u, v| {
                    let (x, y) = (start + sweep * u).sin_cos();
                    (vec3(x, y, 0.0) * (inner + (outer - inner) * v), Vec3::Z)
                })
            }
            Self::Teapot => builder.teapot(),
        }
        builder.mesh
    }
}

// Proportions are always finite, so a solid equals itself.
impl Eq for Solid {}

impl Hash for Solid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Adding zero makes -0 hash as the 0 that it equals.
        let bits = |number: f32| (number + 0.0).to_bits();
        match *self {
            Self::Polyhedron(polyhedron) => polyhedron.hash(state),
            Self::Sphere { slices, stacks } => (slices, stacks).hash(state),
            Self::Tube { base, top, slices, stacks, .. } => {
                (bits(base), bits(top), slices, stacks).hash(state)
            }
            Self::Torus { tube, ring, sides, rings } => (bits(tube), bits(ring), sides, rings).hash(state),
            Self::Disk { inner, start, sweep, slices, .. } => {
                ([inner, start, sweep].map(bits), slices).hash(state)
            }
            Self::Teapot => {}
        }
    }
}

impl Polyhedron {
    fn corners(self) -> Vec<Vec3> {
        let golden = (1.0 + 5_f32.sqrt()) / 2.0;
        let orbits = |seeds: &[Vec3]| seeds.iter().flat_map(|&seed| reflections(seed)).collect::<Vec<_>>();
        let cycled = |v: Vec3| orbits(&[v, vec3(v.y, v.z, v.x), vec3(v.z, v.x, v.y)]);
        match self {
            Self::Cube => orbits(&[Vec3::splat(0.5)]),
            Self::Octahedron => cycled(Vec3::X),
            Self::Dodecahedron => [orbits(&[Vec3::ONE]), cycled(vec3(0.0, golden, 1.0 / golden))].concat(),
            Self::Tetrahedron => ring(3, -1.0 / 3.0, 0.0).chain([Vec3::X]).collect(),
            Self::Icosahedron => {
                let x = 1.0 / 5_f32.sqrt();
                ring(5, x, 0.0).chain(ring(5, -x, PI)).chain([Vec3::X, -Vec3::X]).collect()
            }
            Self::RhombicDodecahedron => {
                let r = 0.5_f32.sqrt();
                orbits(&[Vec3::Z, vec3(r, 0.0, 0.5), vec3(0.0, r, 0.5), vec3(r, r, 0.0)])
            }
        }
    }
}

/// A point with each choice of signs, once.
fn reflections(seed: Vec3) -> Vec<Vec3> {
    let signs = |value: f32| if value == 0.0 { vec![0.0] } else { vec![value, -value] };
    let mut points = Vec::new();
    for x in signs(seed.x) {
        for y in signs(seed.y) {
            points.extend(signs(seed.z).into_iter().map(|z| vec3(x, y, z)));
        }
    }
    points
}

/// Points of the unit sphere, evenly spaced round the x axis.
fn ring(count: u32, x: f32, phase: f32) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |i| {
        let around = Vec2::from_angle(phase + TAU * i as f32 / count as f32) * (1.0 - x * x).sqrt();
        vec3(x, around.x, around.y)
    })
}

struct Builder {
    mesh: Mesh,
    wire: bool,
}

impl Builder {
    /// A grid over a surface, which gives a position and a normal for u and v from 0 to 1.
    fn sheet(&mut self, columns: u32, rows: u32, surface: impl Fn(f32, f32) -> (Vec3, Vec3)) {
        for row in 0..=rows {
            for column in 0..=columns {
                let uv = vec2(column as f32 / columns as f32, row as f32 / rows as f32);
                let (position, normal) = surface(uv.x, uv.y);
                self.mesh.uvs.push(uv);
                let here = self.mesh.add(position, normal);
                let left = (column > 0).then(|| here - 1);
                let below = (row > 0).then(|| here - columns - 1);
                if self.wire {
                    self.mesh.lines.extend([left, below].into_iter().flatten().map(|other| [other, here]));
                } else if let (Some(left), Some(below)) = (left, below) {
                    self.mesh.face(&[below - 1, below, here, left], false);
                }
            }
        }
    }

    /// Spins a profile, given as (radius, z) with its normal, about the z axis.
    fn lathe(&mut self, slices: u32, stacks: u32, profile: impl Fn(f32) -> (Vec2, Vec2)) {
        self.sheet(slices, stacks, |u, v| {
            let (point, normal) = profile(v);
            let spin = |flat: Vec2| (Vec2::from_angle(TAU * u) * flat.x).extend(flat.y);
            (spin(point), spin(normal))
        });
    }

    /// The faces of a convex solid round the origin: the planes that have no corner outside them.
    fn hull(&mut self, corners: &[Vec3]) {
        let mut normals: Vec<Vec3> = Vec::new();
        for (i, &a) in corners.iter().enumerate() {
            for (j, &b) in corners.iter().enumerate().skip(i + 1) {
                for &c in &corners[j + 1..] {
                    let normal = (b - a).cross(c - a).normalize_or_zero();
                    let normal = normal * normal.dot(a).signum();
                    let height = |corner: Vec3| normal.dot(corner - a);
                    let outermost =
                        normal != Vec3::ZERO && corners.iter().all(|&corner| height(corner) < 1e-4);
                    if outermost && !normals.iter().any(|seen| seen.abs_diff_eq(normal, 1e-3)) {
                        normals.push(normal);
                        self.polygon(
                            corners.iter().copied().filter(|&p| height(p) > -1e-4).collect(),
                            normal,
                        );
                    }
                }
            }
        }
    }

    fn polygon(&mut self, mut corners: Vec<Vec3>, normal: Vec3) {
        let across = normal.any_orthonormal_vector();
        let bearing = |corner: &Vec3| corner.dot(normal.cross(across)).atan2(corner.dot(across));
        corners.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
        let indices: Vec<u32> = corners.iter().map(|&corner| self.mesh.add(corner, normal)).collect();
        self.mesh.face(&indices, self.wire);
    }

    /// A teapot with the proportions of Newell's: a turned body and lid, and two bent tubes.
    fn teapot(&mut self) {
        const PROFILE: [[[f32; 2]; 4]; 6] = [
            [[0.0, 0.0], [1.425, 0.0], [1.5, 0.075], [1.5, 0.15]],
            [[1.5, 0.15], [1.5, 0.225], [2.0, 0.45], [2.0, 0.9]],
            [[2.0, 0.9], [2.0, 1.35], [1.75, 1.875], [1.5, 2.4]],
            [[1.5, 2.4], [1.44, 2.53], [1.34, 2.53], [1.3, 2.4]],
            [[1.3, 2.4], [1.3, 2.55], [0.4, 2.55], [0.2, 2.7]],
            [[0.2, 2.7], [0.0, 2.85], [0.8, 3.15], [0.0, 3.15]],
        ];
        const TUBES: [([[f32; 2]; 4], [f32; 2]); 3] = [
            ([[-1.55, 2.14], [-2.4, 2.14], [-2.85, 2.14], [-2.85, 1.8]], [0.15, 0.15]),
            ([[-2.85, 1.8], [-2.85, 1.46], [-2.57, 1.03], [-1.9, 0.75]], [0.15, 0.15]),
            ([[1.7, 1.0], [2.85, 1.1], [2.35, 2.0], [3.1, 2.42]], [0.42, 0.17]),
        ];
        let place = |point: Vec3| (point - 1.5 * Vec3::Y) * 0.5;
        for curve in PROFILE {
            self.sheet(32, 8, |u, v| {
                let (point, tangent) = bezier(curve, v);
                let around = Vec2::from_angle(TAU * u);
                let spin = |flat: Vec2| vec3(around.x * flat.x, flat.y, around.y * flat.x);
                (place(spin(point)), spin(-tangent.perp()))
            });
        }
        for (curve, [from, to]) in TUBES {
            self.sheet(12, 10, |u, v| {
                let (point, tangent) = bezier(curve, v);
                let around = Vec2::from_angle(TAU * u);
                let outward = (tangent.perp() * around.x).extend(around.y);
                (place(point.extend(0.0) + outward * (from + (to - from) * v)), outward)
            });
        }
    }
}

/// A point of a cubic curve, and its direction there.
fn bezier(curve: [[f32; 2]; 4], t: f32) -> (Vec2, Vec2) {
    let [a, b, c, d] = curve.map(Vec2::from);
    let middle = b.lerp(c, t);
    let (from, to) = (a.lerp(b, t).lerp(middle, t), middle.lerp(c.lerp(d, t), t));
    (from.lerp(to, t), (to - from).normalize_or_zero())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn polyhedra_have_their_number_of_edges() {
        use Polyhedron::*;
        let edges = [
            (Cube, 12),
            (Tetrahedron, 6),
            (Octahedron, 12),
            (Dodecahedron, 30),
            (Icosahedron, 30),
            (RhombicDodecahedron, 24),
        ];
        for (polyhedron, count) in edges {
            // Each edge borders two faces.
            assert_eq!(Solid::Polyhedron(polyhedron).mesh(true).lines.len(), 2 * count, "{polyhedron:?}");
        }
    }

    #[test]
    fn a_cone_stands_on_the_xy_plane() {
        let bounds =
            Solid::Tube { base: 1.0, top: 0.0, capped: true, slices: 8, stacks: 1 }.mesh(false).bounds;
        assert!(bounds.min.abs_diff_eq(glam::dvec3(-1.0, -1.0, 0.0), 1e-6));
        assert!(bounds.max.abs_diff_eq(glam::DVec3::ONE, 1e-6));
    }
}
