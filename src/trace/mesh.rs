//! Geometry in three dimensions.

use std::hash::{Hash, Hasher};

use glam::{DMat4, DVec3, Vec2, Vec3};

use super::Colour;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Empty, or for each vertex its place on a [`ColourMap`](super::ColourMap).
    pub uvs: Vec<Vec2>,
    pub triangles: Vec<[u32; 3]>,
    /// A point is a line from a vertex to itself.
    pub lines: Vec<[u32; 2]>,
    /// The vertices bring their own colours, in place of the draw's.
    pub coloured: bool,
    pub bounds: Bounds,
    /// The lines that a sketch strokes over the faces.
    pub edges: Option<std::rc::Rc<Mesh>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    /// Zero where the face's own flat normal is to be used.
    pub normal: Vec3,
    pub colour: Colour,
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Mesh {
    /// A line takes two.
    pub fn triangles_painted(&self) -> usize {
        self.triangles.len() + 2 * self.lines.len()
    }

    /// Adds a white vertex and returns its index.
    pub fn add(&mut self, position: Vec3, normal: Vec3) -> u32 {
        self.push(Vertex { position, normal, colour: Colour::WHITE })
    }

    pub fn push(&mut self, vertex: Vertex) -> u32 {
        self.bounds = self.bounds.with(vertex.position.as_dvec3());
        self.vertices.push(vertex);
        self.vertices.len() as u32 - 1
    }

    /// Adds a convex face, filled or as its edges.
    pub fn face(&mut self, corners: &[u32], wire: bool) {
        if wire {
            let next = corners.iter().cycle().skip(1);
            self.lines.extend(corners.iter().zip(next).map(|(&a, &b)| [a, b]));
        } else if let [first, rest @ ..] = corners {
            self.triangles.extend(rest.windows(2).map(|pair| [*first, pair[0], pair[1]]));
        }
    }

    /// Adds a flat face of any outline. `holes` are the places in `corners` where inner outlines start.
    pub fn polygon(&mut self, corners: &[u32], holes: &[u32]) {
        let points: Vec<DVec3> = corners.iter().map(|&corner| self.position(corner)).collect();
        let normal: DVec3 = points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| a.cross(*b)).sum();
        if !normal.is_finite() {
            return;
        }
        let (u, v) = normal.normalize_or(DVec3::Z).any_orthonormal_pair();
        let mut found: Vec<u32> = Vec::new();
        earcut::Earcut::new().earcut(
            points.iter().map(|point| [point.dot(u), point.dot(v)]),
            holes,
            &mut found,
        );
        self.triangles
            .extend(found.as_chunks().0.iter().map(|three| three.map(|index| corners[index as usize])));
    }

    pub fn position(&self, index: u32) -> DVec3 {
        self.vertices[index as usize].position.as_dvec3()
    }
}

impl Hash for Mesh {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for vertex in &self.vertices {
            vertex.position.to_array().map(f32::to_bits).hash(state);
            vertex.colour.hash(state);
        }
        (self.triangles.len(), self.lines.len()).hash(state);
    }
}

impl Bounds {
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// The box around some points. Those that are not finite are left out.
    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::with)
    }

    #[inline]
    pub fn with(self, point: DVec3) -> Self {
        if point.is_finite() { self.union(Self { min: point, max: point }) } else { self }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(self, other: Self) -> Self {
        let common = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        if common.is_empty() { Self::EMPTY } else { common }
    }

    pub fn is_empty(&self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    pub fn centre(&self) -> DVec3 {
        if self.is_empty() { DVec3::ZERO } else { self.min.midpoint(self.max) }
    }

    pub fn size(&self) -> DVec3 {
        (self.max - self.min).max(DVec3::ZERO)
    }

    pub fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|i| {
            DVec3::select(glam::BVec3::new(i & 1 > 0, i & 2 > 0, i & 4 > 0), self.max, self.min)
        })
    }

    pub fn transformed(&self, matrix: &DMat4) -> Self {
        let DMat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = *matrix;
        let (middle, half) = ((self.min + self.max) / 2.0, (self.max - self.min) / 2.0);
        let middle = (x * middle.x + y * middle.y + z * middle.z + w).truncate();
        let half = (x.abs() * half.x + y.abs() * half.y + z.abs() * half.z).truncate();
        if (x.w, y.w, z.w, w.w) == (0.0, 0.0, 0.0, 1.0) && (middle + half).is_finite() {
            return Self { min: middle - half, max: middle + half };
        }
        Self::of(self.corners().map(|corner| matrix.project_point3(corner)))
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}
