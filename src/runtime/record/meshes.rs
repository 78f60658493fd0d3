//! Meshes, kept from frame to frame so that a shape drawn many times is built and uploaded once.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Recorder, unwrap};
use crate::trace::{Bitmap, Colour, MAX_SLICES, Mesh, Solid, Texels};

const MAX_IMAGES: usize = 16;

#[derive(Default)]
pub struct Meshes {
    solids: FxHashMap<(Solid, Cut), Rc<Mesh>>,
    others: FxHashSet<Shared>,
    /// The latest images that the program has made, which a replay makes again.
    images: VecDeque<Rc<Bitmap>>,
    used: FxHashSet<(Solid, Cut)>,
    /// The solid that this frame drew last, which is most often the next too.
    latest: Option<((Solid, Cut), Rc<Mesh>)>,
}

/// The form in which an API has a solid.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cut {
    /// GLU starts its slices on y, and GLUT on x.
    Gl { wire: bool, starts_on_y: bool },
    /// Faces with edges, centred, and along y if it is round and `upright`.
    Sketch { upright: bool, wrap: Wrap },
}

/// Whose way a box has of wearing a colour map.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Wrap {
    P5,
    Processing,
    Plane,
}

/// A mesh that compares by its content.
#[derive(PartialEq, Hash)]
struct Shared(Rc<Mesh>);

// A mesh with a NaN in it is merely never shared.
impl Eq for Shared {}

impl Meshes {
    pub fn solid(&mut self, solid: Solid, cut: Cut, recorder: &mut Recorder) -> Rc<Mesh> {
        if let Some((_, mesh)) = self.latest.as_ref().filter(|(key, _)| *key == (solid, cut)) {
            return mesh.clone();
        }
        let mesh = self.solids.entry((solid, cut)).or_insert_with(|| Rc::new(build(solid, cut))).clone();
        // A mesh's vertices count once in each frame that uses it.
        if self.used.insert((solid, cut)) {
            recorder.spend(mesh.vertices.len());
        }
        self.latest = Some(((solid, cut), mesh.clone()));
        mesh
    }

    /// `colour` is the draw's. With that taken out, the same shape in another colour shares the mesh.
    pub fn share(&mut self, mut mesh: Mesh, colour: Colour) -> Rc<Mesh> {
        mesh.coloured = mesh.vertices.iter().any(|vertex| vertex.colour != colour);
        if !mesh.coloured {
            mesh.vertices.iter_mut().for_each(|vertex| vertex.colour = Colour::WHITE);
        }
        let mesh = Shared(Rc::new(mesh));
        let mesh = self.others.get(&mesh).unwrap_or(&mesh).0.clone();
        self.others.insert(Shared(mesh.clone()));
        mesh
    }

    pub fn share_image(&mut self, texels: Texels) -> Rc<Bitmap> {
        if let Some(known) = self.images.iter().find(|known| known.texels.as_deref() == Some(&texels)) {
            return known.clone();
        }
        self.images.truncate(MAX_IMAGES - 1);
        self.images.push_front(Rc::new(Bitmap::from_texels(texels)));
        self.images[0].clone()
    }

    pub fn end_frame(&mut self) {
        self.latest = None;
        // Code that draws nothing, between two frames, says nothing of what is still needed.
        if !self.used.is_empty() {
            self.solids.retain(|_, mesh| Rc::strong_count(mesh) > 1);
        }
        self.others.retain(|mesh| Rc::strong_count(&mesh.0) > 1);
        self.used.clear();
    }
}

/// A number of slices or stacks, trimmed to the limit.
pub fn count(number: f64, fewest: u32) -> u32 {
    (number as u32).clamp(fewest, MAX_SLICES)
}

/// The larger of two radii, and both as fractions of it.
pub fn proportions(radii: [f64; 2]) -> (f64, [f32; 2]) {
    let larger = radii[0].abs().max(radii[1].abs());
    (
        larger,
        radii.map(|radius| Some(radius / larger).filter(|ratio| ratio.is_finite()).unwrap_or(0.0) as f32),
    )
}

fn build(solid: Solid, cut: Cut) -> Mesh {
    let placed = |wire: bool| {
        let (mut mesh, mut placed) = (solid.mesh(wire), Mesh::default());
        let lift = if matches!((solid, cut), (Solid::Tube { .. }, Cut::Sketch { .. })) { -0.5 } else { 0.0 };
        let turn = |v: glam::Vec3| match cut {
            Cut::Sketch { upright: true, .. } => glam::vec3(v.y, v.z, v.x),
            Cut::Gl { starts_on_y: true, .. } => glam::vec3(v.y, v.x, v.z),
            _ => v,
        };
        for (index, vertex) in mesh.vertices.drain(..).enumerate() {
            if !wire {
                placed.uvs.push(unwrap::uv(
                    solid,
                    cut,
                    &vertex,
                    mesh.uvs.get(index).copied().unwrap_or_default(),
                ));
            }
            placed.add(turn(vertex.position + glam::Vec3::Z * lift), turn(vertex.normal));
        }
        Mesh { triangles: mesh.triangles, lines: mesh.lines, ..placed }
    };
    match cut {
        Cut::Gl { wire, .. } => placed(wire),
        Cut::Sketch { .. } => Mesh { edges: Some(Rc::new(placed(true))), ..placed(false) },
    }
}
