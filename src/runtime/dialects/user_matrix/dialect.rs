//! The `matrix` dialect: a stack in an array, the methods of its matrices, and shapes.

use glam::DVec3;

use super::{FUNCTIONS, MEMORY, graft, held, node, record};
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Api, Args, Binding, DONE, Machine, Reply};
use crate::runtime::record::meshes::{Cut, Wrap, count};
use crate::trace::{Code, Colour, Factor, Ink, Kind, Polyhedron, Refusal, Shape, Solid, Target, Unit};

pub static API: Api = Api {
    functions: &[FUNCTIONS, DIALECT],
    properties: &[],
    glue: |_| vec![MEMORY, script!("runtime/dialects/user_matrix/dialect.js")],
    constant: |_| None,
};

const DIALECT: &[Binding] = &[
    (&["mpush", "mpop"], 2, push_or_pop),
    (&["$$translate", "$$scale", "$$rotateX", "$$rotateY", "$$rotateZ"], 2, transform),
    (&["$isWithin"], 1, |m, args| {
        let (trace, name) = (&m.recorder.trace, args.get(0).text());
        Ok(Value::Bool(trace.calls(m.recorder.call.scope).any(|call| trace[trace[call].border].name == name)))
    }),
    (&["mclear"], 1, |m, args| {
        m.recorder.reset();
        let top = node(m, args.get(0)).unwrap_or_default();
        m.recorder.call.args.clear();
        m.recorder.target = Target::Model;
        m.recorder.load(top, Factor::Identity);
        DONE
    }),
    (&["$colour"], 1, |_, args| {
        Ok(Value::Number(
            i32::from_le_bytes(Colour::parse(&args.get(0).text()).unwrap_or(Colour::GREY).0).into(),
        ))
    }),
    (&["transformAndRender", "render"], 6, render),
];

/// Takes the matrix, the shape's own matrix, its form, its slices and stacks, and its colour.
fn render(m: &mut Machine, args: Args) -> Reply {
    let [slices, stacks, colour] = args.from(3).numbers();
    let slices = count(slices, 3);
    let (solid, size) = match &*args.get(2).text() {
        "cube" => (Solid::Polyhedron(Polyhedron::Cube), DVec3::splat(2.0)),
        "globe" => (Solid::Sphere { slices, stacks: count(stacks, 2) }, DVec3::ONE),
        _ => {
            (Solid::Tube { base: 1.0, top: 1.0, capped: true, slices, stacks: 1 }, DVec3::new(1.0, 1.0, 2.0))
        }
    };
    let mesh = m.meshes.solid(solid, Cut::Sketch { upright: false, wrap: Wrap::P5 }, &mut m.recorder);
    let [given, own] = [0, 1].map(|index| node(m, args.get(index)).unwrap_or_default());
    let node = graft(m, given, own);
    let fill = Colour((colour as i32).to_le_bytes());
    // A write would copy the style.
    if m.recorder.style.fill != fill {
        m.recorder.style.fill = fill;
    }
    m.recorder.call.set_args(&args.0[2..3]);
    m.recorder.target = Target::Model;
    m.recorder.set_current(Target::Model, node);
    m.recorder.draw(Shape::Mesh { mesh, size, solid: Some(solid) }, Ink::Fill, node);
    DONE
}

/// A `Matrix` method that adds one factor, which is most of a frame. Takes the matrix and the call's own numbers.
fn transform(m: &mut Machine, args: Args) -> Reply {
    let (recorder, matrix, numbers) = (&mut m.recorder, held(args.get(0))?, args.from(1));
    let turn = |axis| Factor::rotation(numbers.get(0).number(), axis);
    let factor = match recorder.call.name {
        "$$translate" => Factor::Translate(numbers.numbers().into()),
        "$$scale" => Factor::Scale(numbers.numbers().into()),
        "$$rotateX" => turn(DVec3::X),
        "$$rotateY" => turn(DVec3::Y),
        _ => turn(DVec3::Z),
    };
    if matches!(factor, Factor::Rotate { .. }) {
        recorder.trace.unit = Unit::Radians;
    }
    let parent = m.named.holdings.node(matrix, recorder);
    let node = recorder.node(parent, factor, Some(recorder.next_step()), recorder.call.site);
    m.named.holdings.set(matrix, node);
    recorder.call.set_args(numbers.0);
    record(m, node, 1, Target::Model);
    DONE
}

/// Takes the top matrix after the call, and whether the call did its work.
fn push_or_pop(m: &mut Machine, args: Args) -> Reply {
    let (top, recorder) = (node(m, args.get(0)), &mut m.recorder);
    recorder.call.args.clear();
    recorder.target = Target::Model;
    let pushes = recorder.call.name == "mpush";
    let depth = recorder.trace[recorder.stack(Target::Model).level].depth;
    if !args.get(1).is_truthy() && pushes && depth < 99 {
        let message = format!("The stack is full at {} matrices, so `mpush` returns false.", depth + 1);
        recorder.report(Code::StackOverflow, message, "Look for a push that is never popped.");
        recorder.ignore(Kind::Push, Refusal::StackFull);
    } else if pushes {
        recorder.set_current(Target::Model, top.unwrap_or(recorder.current()));
        recorder.push(false);
    } else {
        recorder.pop();
    }
    DONE
}
