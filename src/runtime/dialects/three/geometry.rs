//! Meshes, from the arrays of the library's own geometry.

use std::rc::Rc;

use glam::{DVec3, Vec2, Vec3};

use super::{ThreeState, announce};
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Args, DONE, Machine, Reply};
use crate::runtime::record::primitive::Primitive;
use crate::trace::{Bounds, Colour, Ink, Mesh, Polyhedron, Shape, Solid, Vertex};

/// Up to so many are kept however long ago they were drawn.
const ALWAYS_KEPT: usize = 4096;

pub struct Geometry {
    shape: Shape,
    drawn_at: u32,
}

pub fn forget_unused(three: &mut ThreeState) {
    if three.geometries.len() > ALWAYS_KEPT {
        three.geometries.retain(|_, geometry| geometry.drawn_at + 1 >= three.renders);
    }
}

fn floats<const N: usize>(value: &Value) -> Vec<[f32; N]> {
    let numbers: Vec<f32> =
        value.bytes().as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect();
    numbers.as_chunks().0.to_vec()
}

/// Takes a number to keep it under, OpenGL's number for its primitives, and buffers of positions, normals, colours,
/// places on a colour map and indices. Then whether it is a wire frame, and its class.
pub fn store(m: &mut Machine, args: Args) -> Reply {
    let [positions, normals, colours] = [2, 3, 4].map(|index| floats::<3>(args.get(index)));
    m.recorder.spend(positions.len() / 4);
    let mut mesh = Mesh::default();
    let gamma = if m.three.rig.is_linear { 2.2_f64.recip() } else { 1.0 };
    for (index, position) in positions.iter().enumerate() {
        let [r, g, b] = colours.get(index).map_or([1.0; 3], |rgb| rgb.map(|it| f64::from(it).powf(gamma)));
        let normal = normals.get(index).map_or(Vec3::ZERO, |normal| Vec3::from(*normal));
        mesh.push(Vertex {
            position: Vec3::from(*position),
            normal,
            colour: Colour::from_fractions([r, g, b, 1.0]),
        });
    }
    mesh.uvs = floats(args.get(5)).into_iter().map(Vec2::from).collect();
    if mesh.uvs.len() != positions.len() {
        mesh.uvs.clear();
    }
    let indices: Vec<u32> =
        args.get(6).bytes().as_chunks().0.iter().map(|bytes| u32::from_le_bytes(*bytes)).collect();
    Primitive::from_gl(args.get(1).number() as u32).assemble(&mut mesh, &indices, args.get(7).is_truthy());
    let (solid, size) =
        as_solid(&mesh, &args.get(8).text()).map_or((None, DVec3::ONE), |it| (Some(it.0), it.1));
    if solid.is_some() {
        mesh.vertices.iter_mut().for_each(|vertex| vertex.position /= size.as_vec3());
        mesh.bounds = Bounds::of(mesh.vertices.iter().map(|vertex| vertex.position.as_dvec3()));
    }
    let shape = Shape::Mesh { mesh: m.meshes.share(mesh, Colour::WHITE), size, solid };
    m.three.geometries.insert(args.get(0).number() as u32, Geometry { shape, drawn_at: m.three.renders });
    DONE
}

/// A box or a ball that is still whole and about its origin, and its size. All such boxes share one mesh.
fn as_solid(mesh: &Mesh, class: &str) -> Option<(Solid, DVec3)> {
    let (size, half) = (mesh.bounds.size(), mesh.bounds.max);
    let is_centred = size.min_element() > 0.0 && mesh.bounds.centre().length() < 1e-5 * size.length();
    let mut corners = mesh.vertices.iter().map(|vertex| vertex.position.as_dvec3());
    if !is_centred || mesh.triangles.is_empty() {
        None
    } else if class.starts_with("Box") && corners.clone().all(|corner| corner.abs() == half) {
        Some((Solid::Polyhedron(Polyhedron::Cube), size))
    } else if class.starts_with("Sphere")
        && corners.all(|corner| (corner.length() / half.y - 1.0).abs() < 1e-5)
    {
        Some((Solid::Sphere { slices: 24, stacks: 16 }, DVec3::splat(half.y)))
    } else {
        None
    }
}

/// Takes the site that made the mesh, its geometry and its material.
/// Returns whether the geometry is here.
pub fn draw(m: &mut Machine, args: Args) -> Reply {
    let [site, geometry, material] = args.numbers();
    let (Some(geometry), Some(style)) =
        (m.three.geometries.get_mut(&(geometry as u32)), m.three.materials.get(material as usize))
    else {
        return Ok(Value::Bool(false));
    };
    geometry.drawn_at = m.three.renders;
    let recorder = announce(&mut m.recorder, "draw", site, &[]);
    let (node, mut shape) = (recorder.current(), geometry.shape.clone());
    recorder.style = style.clone();
    if let Shape::Mesh { mesh, .. } = &mut shape
        && mesh.coloured
        && style.fill != Colour::WHITE
    {
        recorder.spend(mesh.vertices.len() / 4);
        let mut tinted = Mesh::clone(mesh);
        for vertex in &mut tinted.vertices {
            vertex.colour = Colour::from_fractions(
                (vertex.colour.rgb() * style.fill.rgb()).extend(1.0).as_dvec4().into(),
            );
        }
        *mesh = Rc::new(tinted);
    }
    // The library turns the faces of a mirrored mesh back the right way.
    if recorder.style.finish.culls_clockwise.is_some() && recorder.trace.matrix(node).determinant() < 0.0 {
        recorder.style.finish.culls_clockwise = style.finish.culls_clockwise.map(|clockwise| !clockwise);
    }
    recorder.draw(shape, Ink::Fill, node);
    Ok(Value::Bool(true))
}
