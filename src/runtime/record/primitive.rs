//! How a list of indices makes points, lines or triangles.

use crate::trace::Mesh;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Primitive {
    Points,
    Lines,
    LineLoop,
    LineStrip,
    Triangles,
    TriangleStrip,
    TriangleFan,
}

impl Primitive {
    pub fn from_gl(mode: u32) -> Self {
        let all = [
            Self::Points,
            Self::Lines,
            Self::LineLoop,
            Self::LineStrip,
            Self::Triangles,
            Self::TriangleStrip,
            Self::TriangleFan,
        ];
        all.get(mode as usize).copied().unwrap_or(Self::Triangles)
    }

    /// Adds them to a mesh. Those with a vertex that it lacks are left out.
    pub fn assemble(self, mesh: &mut Mesh, indices: &[u32], is_wire: bool) {
        let count = mesh.vertices.len();
        let mut add = |corners: &[u32]| match corners {
            _ if corners.iter().any(|&corner| corner as usize >= count) => {}
            &[a, b] => mesh.lines.push([a, b]),
            _ => mesh.face(corners, is_wire),
        };
        match self {
            Self::Points => indices.iter().for_each(|&point| add(&[point, point])),
            Self::Lines => indices.chunks_exact(2).for_each(add),
            Self::LineStrip => indices.windows(2).for_each(add),
            Self::LineLoop => {
                indices.iter().zip(indices.iter().cycle().skip(1)).for_each(|(&a, &b)| add(&[a, b]))
            }
            Self::Triangles => indices.chunks_exact(3).for_each(add),
            Self::TriangleFan => {
                indices.windows(2).skip(1).for_each(|pair| add(&[indices[0], pair[0], pair[1]]))
            }
            Self::TriangleStrip => {
                for (at, three) in indices.windows(3).enumerate() {
                    add(&[three[at % 2], three[1 - at % 2], three[2]]);
                }
            }
        }
    }
}
