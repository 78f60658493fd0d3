//! The solids of GLUT and the quadrics of GLU.

use glam::DVec3;

use super::{constant, matrix::outside_shape, setting::dress};
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Args, Binding, DONE, Machine, Reply};
use crate::runtime::record::meshes::{Cut, count, proportions};
use crate::trace::{Ink, Kind, Polyhedron, Refusal, Shape, Solid};

pub const FUNCTIONS: &[Binding] = &[
    (&["glutSolidCube", "glutWireCube"], 1, |m, args| {
        glut(m, Solid::Polyhedron(Polyhedron::Cube), DVec3::splat(args.get(0).number()))
    }),
    (&["glutSolidTeapot", "glutWireTeapot"], 1, |m, args| {
        glut(m, Solid::Teapot, DVec3::splat(args.get(0).number()))
    }),
    (&["glutSolidSphere", "glutWireSphere"], 3, |m, args| {
        let (solid, size) = sphere(args);
        glut(m, solid, size)
    }),
    (&["glutSolidCone", "glutWireCone"], 4, |m, args| capped_tube(m, args, 0.0)),
    (&["glutSolidCylinder", "glutWireCylinder"], 4, |m, args| capped_tube(m, args, 1.0)),
    (&["glutSolidTorus", "glutWireTorus"], 4, |m, args| {
        let [tube, ring, sides, rings] = args.numbers();
        let (size, [tube, ring]) = proportions([tube, ring]);
        glut(
            m,
            Solid::Torus { tube, ring, sides: count(sides, 2), rings: count(rings, 2) },
            DVec3::splat(size),
        )
    }),
    (&["glutSolidTetrahedron", "glutWireTetrahedron"], 0, |m, _| regular(m, Polyhedron::Tetrahedron)),
    (&["glutSolidOctahedron", "glutWireOctahedron"], 0, |m, _| regular(m, Polyhedron::Octahedron)),
    (&["glutSolidDodecahedron", "glutWireDodecahedron"], 0, |m, _| regular(m, Polyhedron::Dodecahedron)),
    (&["glutSolidIcosahedron", "glutWireIcosahedron"], 0, |m, _| regular(m, Polyhedron::Icosahedron)),
    (&["glutSolidRhombicDodecahedron", "glutWireRhombicDodecahedron"], 0, |m, _| {
        regular(m, Polyhedron::RhombicDodecahedron)
    }),
    (&["gluNewQuadric"], 0, |m, _| {
        m.gl.quadrics.push(Quadric::default());
        m.recorder.spend(1);
        Ok(Value::Number(m.gl.quadrics.len() as f64 + FIRST_QUADRIC - 1.0))
    }),
    (&["gluQuadricDrawStyle"], 2, |m, args| {
        if let Some(quadric) = quadric(m, args) {
            quadric.wire = constant::name(args.get(1)) != "GLU_FILL";
        }
        DONE
    }),
    (&["gluQuadricTexture"], 2, |m, args| {
        if let Some(quadric) = quadric(m, args) {
            quadric.has_coordinates = args.get(1).is_truthy();
        }
        DONE
    }),
    (&["gluSphere"], 4, |m, args| {
        let (solid, size) = sphere(Args(&args.0[1..]));
        glu(m, args, solid, size)
    }),
    (&["gluCylinder"], 6, |m, args| {
        let [_, base, top, height, slices, stacks] = args.numbers();
        let (radius, [base, top]) = proportions([base, top]);
        let solid =
            Solid::Tube { base, top, capped: false, slices: count(slices, 2), stacks: count(stacks, 1) };
        glu(m, args, solid, DVec3::new(radius, radius, height))
    }),
    (&["gluDisk"], 5, |m, args| disk(m, args, [0.0, 360.0])),
    (&["gluPartialDisk"], 7, |m, args| disk(m, args, Args(&args.0[5..]).numbers())),
];

#[derive(Clone, Copy, Default)]
pub struct Quadric {
    wire: bool,
    /// For a texture.
    has_coordinates: bool,
}

/// Quadrics are numbered from here, so that an undeclared one is not mistaken for one of them.
const FIRST_QUADRIC: f64 = 1000.0;

fn quadric<'m>(m: &'m mut Machine, args: Args) -> Option<&'m mut Quadric> {
    m.recorder.note_handle(args.get(0).number());
    let index = Some(args.get(0).number() - FIRST_QUADRIC).filter(|index| *index >= 0.0)?;
    m.gl.quadrics.get_mut(index as usize)
}

fn sphere(args: Args) -> (Solid, DVec3) {
    let [radius, slices, stacks] = args.numbers();
    (Solid::Sphere { slices: count(slices, 2), stacks: count(stacks, 2) }, DVec3::splat(radius))
}

fn capped_tube(m: &mut Machine, args: Args, top: f32) -> Reply {
    let [radius, height, slices, stacks] = args.numbers();
    let solid =
        Solid::Tube { base: 1.0, top, capped: true, slices: count(slices, 2), stacks: count(stacks, 1) };
    glut(m, solid, DVec3::new(radius, radius, height))
}

fn disk(m: &mut Machine, args: Args, degrees: [f64; 2]) -> Reply {
    let [_, inner, outer, slices, loops] = args.numbers();
    let (radius, [inner, outer]) = proportions([inner, outer]);
    let [start, sweep] = degrees.map(|angle| if angle.is_finite() { angle.to_radians() as f32 } else { 0.0 });
    let solid = Solid::Disk { inner, outer, start, sweep, slices: count(slices, 2), loops: count(loops, 1) };
    glu(m, args, solid, DVec3::splat(radius))
}

fn regular(m: &mut Machine, polyhedron: Polyhedron) -> Reply {
    glut(m, Solid::Polyhedron(polyhedron), DVec3::ONE)
}

fn glut(m: &mut Machine, solid: Solid, size: DVec3) -> Reply {
    let wire = m.recorder.call.name.starts_with("glutWire");
    draw(m, solid, size, Quadric { wire, has_coordinates: solid == Solid::Teapot })
}

fn glu(m: &mut Machine, args: Args, solid: Solid, size: DVec3) -> Reply {
    // GLU calls `glBegin` and `glEnd` itself, so a quadric ends a shape that is open, and is drawn.
    m.gl.shape = None;
    let quadric = quadric(m, args).copied().unwrap_or_default();
    draw(m, solid, size, quadric)
}

fn draw(m: &mut Machine, solid: Solid, size: DVec3, Quadric { wire, has_coordinates }: Quadric) -> Reply {
    outside_shape(m, Kind::Draw, |m| {
        if !size.is_finite() {
            return m.recorder.ignore(Kind::Draw, Refusal::NotFinite);
        }
        let is_quadric = !m.recorder.call.name.starts_with("glut") && !matches!(solid, Solid::Disk { .. });
        let cut = Cut::Gl { wire: wire || m.gl.settings.wire, starts_on_y: is_quadric };
        let mesh = m.meshes.solid(solid, cut, &mut m.recorder);
        dress(m, m.gl.settings.line_width, has_coordinates);
        // The ready-made solids are wound in no one sense, and hide their own backs.
        m.recorder.style.finish.culls_clockwise = None;
        m.recorder.draw(Shape::Mesh { mesh, size, solid: Some(solid) }, Ink::Fill, m.recorder.current());
    })
}
