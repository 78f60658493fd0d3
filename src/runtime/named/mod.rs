//! A program's own matrices: the `matrix` dialect, and glMatrix in any dialect. A product remembers
//! its factors, so its chain is in the arena like any other.
//!
//! The scripts beside this file keep each matrix's history from frame to frame. These functions put
//! it into the present frame's arena, and do the arithmetic.

use std::collections::VecDeque;

use glam::{DMat4, DVec3};
use kurbo::Point;
use rustc_hash::FxHashMap;

use super::api::{Api, Args, Binding, DONE, Machine, Reply, Throw};
use super::meshes::{Cut, count};
use super::recorder::Recorder;
use super::value::Value;
use crate::program::Program;
use crate::trace::{
    Action, Colour, Factor, Ink, Kind, Lens, NodeId, Polyhedron, Refusal, Shape, SiteId, Solid, Target, Unit,
    affine_from_matrix,
};

const MEMORY: &str = script!("runtime/named/memory.js");

/// How many of the latest matrices and points are recognised when a canvas is given their numbers.
const RECENT: usize = 64;

pub static API: Api = Api {
    functions: &[FUNCTIONS, DIALECT],
    properties: &[],
    glue: |_| vec![MEMORY, script!("runtime/named/dialect.js")],
    constant: |_| None,
};

#[derive(Default)]
pub struct NamedState {
    /// Counts the frames, since a node is good for only one.
    pub frame: u32,
    /// The node that a parent and a factor's first node lead to, so that equal products are one chain.
    grafts: FxHashMap<(NodeId, NodeId), NodeId>,
    firsts: FxHashMap<NodeId, NodeId>,
    matrices: VecDeque<NodeId>,
    points: VecDeque<(Point, NodeId)>,
}

impl NamedState {
    pub fn end_frame(&mut self) {
        *self = Self { frame: self.frame + 1, ..Self::default() };
    }
}

pub const FUNCTIONS: &[Binding] = &[
    // The engine has added the sliders of the call under way to these numbers.
    (&["$offset"], 1, |_, args| Ok(args.get(0).clone())),
    (&["$factor"], 4, factor),
    (&["$product"], 2, |m, args| {
        let [left, right] = [0, 1].map(|index| node(&m.recorder, args.get(index)).unwrap_or_default());
        Ok(Value::Number(graft(m, left, right).0.into()))
    }),
    (&["$entries"], 1, |m, args| {
        let matrix = m.recorder.trace.matrix(node(&m.recorder, args.get(0)).unwrap_or_default());
        Ok(Value::Matrix(Box::new(matrix.to_cols_array())))
    }),
    (&["$placed"], 3, |m, args| {
        let ([_, x, y], node) = (args.numbers(), node(&m.recorder, args.get(0)).unwrap_or_default());
        m.named.points.truncate(RECENT);
        m.named.points.push_front((Point::new(x, y), node));
        DONE
    }),
    (
        &[
            "$identity",
            "$copy",
            "$translate",
            "$rotate",
            "$rotateX",
            "$rotateY",
            "$rotateZ",
            "$scale",
            "$multiply",
            "$multiplySeries",
            "$lookAt",
            "$ortho",
            "$frustum",
            "$perspective",
            "$createOrthographic",
            "$createFrustum",
            "$createPerspective",
            "$fromTranslation",
            "$fromRotation",
            "$fromXRotation",
            "$fromYRotation",
            "$fromZRotation",
            "$fromScaling",
        ],
        4,
        show,
    ),
];

const DIALECT: &[Binding] = &[
    (&["mpush", "mpop"], 2, push_or_pop),
    (&["$$translate", "$$scale", "$$rotateX", "$$rotateY", "$$rotateZ"], 2, transform),
    (&["$isWithin"], 1, |m, args| {
        let (trace, name) = (&m.recorder.trace, args.get(0).text());
        Ok(Value::Bool(trace.calls(m.recorder.call.scope).any(|call| trace[trace[call].border].name == name)))
    }),
    (&["mclear"], 1, |m, args| {
        m.recorder.reset();
        let top = node(&m.recorder, args.get(0)).unwrap_or_default();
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
    (&["transformAndRender", "render"], 5, |m, args| {
        let [slices, stacks, colour] = args.from(2).numbers();
        let (solid, size) = match &*args.get(1).text() {
            "cube" => (Solid::Polyhedron(Polyhedron::Cube), DVec3::splat(2.0)),
            "globe" => (Solid::Sphere { slices: count(slices, 3), stacks: count(stacks, 2) }, DVec3::ONE),
            _ => {
                let tube =
                    Solid::Tube { base: 1.0, top: 1.0, capped: true, slices: count(slices, 3), stacks: 1 };
                (tube, DVec3::new(1.0, 1.0, 2.0))
            }
        };
        let mesh = m.meshes.solid(solid, Cut::Sketch { upright: false }, &mut m.recorder);
        let node = node(&m.recorder, args.get(0)).unwrap_or_default();
        m.recorder.style.fill = Colour((colour as i32).to_le_bytes());
        m.recorder.call.set_args(&args.0[1..2]);
        m.recorder.target = Target::Model;
        m.recorder.set_current(Target::Model, node);
        m.recorder.draw(Shape::Mesh { mesh, size, solid: Some(solid) }, Ink::Fill, node);
        DONE
    }),
];

/// Whether two typed arrays hold the very same bytes. A script's own loop takes far longer.
pub fn is_copy<'js>(one: rquickjs::Value<'js>, other: rquickjs::Value<'js>) -> bool {
    fn bytes<'a>(value: &'a rquickjs::Value) -> Option<&'a [u8]> {
        let object = value.as_object()?;
        // SAFETY: no script runs before the comparison is over.
        unsafe {
            object
                .as_typed_array::<f64>()
                .map_or_else(|| object.as_typed_array::<f32>()?.as_bytes(), |it| it.as_bytes())
        }
    }
    bytes(&one).is_some_and(|one| Some(one) == bytes(&other))
}

/// The scripts for glMatrix, if the program uses it.
pub fn libraries(program: &Program) -> Vec<&'static str> {
    let is_used = program.reads(&["glMatrix", "mat2d", "mat3", "mat4", "vec2", "vec3", "vec4"]);
    if is_used { vec![MEMORY, script!("runtime/named/gl-matrix.js")] } else { Vec::new() }
}

#[inline]
pub fn node(recorder: &Recorder, value: &Value) -> Option<NodeId> {
    let Value::Number(number) = value else { return None };
    Some(NodeId(*number as u32)).filter(|node| node.index() < recorder.trace.nodes.len())
}

/// The recent matrix of the program's own whose numbers these are.
pub fn with_entries(m: &Machine, entries: [f64; 6]) -> Option<NodeId> {
    let is_it = |node: &NodeId| {
        let own = affine_from_matrix(&m.recorder.trace.matrix(*node)).as_coeffs();
        own.iter().zip(entries).all(|(own, given)| *own == given || *own as f32 == given as f32)
    };
    m.named.matrices.iter().copied().find(is_it)
}

/// The axes in which a point was given, if one of the program's matrices has just placed it.
pub fn axes_of_point(m: &mut Machine, point: Point) -> Option<NodeId> {
    let (_, own) = *m.named.points.iter().find(|(placed, _)| *placed == point)?;
    let node = graft(m, m.recorder.current(), own);
    // Seen edge on, axes cannot hold the point precisely.
    let [a, b, c, d, ..] = affine_from_matrix(&m.recorder.trace.matrix(node)).as_coeffs();
    ((a * d - b * c).abs() > 1e-9 * (a * a + b * b + c * c + d * d)).then_some(node)
}

/// Makes the current matrix a product of two, as one step.
pub fn apply(m: &mut Machine, left: NodeId, right: NodeId) -> Reply {
    let product = graft(m, left, right);
    m.recorder.load(product, Factor::Identity);
    DONE
}

#[cfg_attr(site, optimize(speed))]
fn graft(m: &mut Machine, left: NodeId, right: NodeId) -> NodeId {
    if left == NodeId::ROOT {
        return right;
    }
    let factors: Vec<NodeId> = m.recorder.trace.ancestry(right).collect();
    m.recorder.spend(factors.len() / 2);
    factors.into_iter().rev().fold(left, |parent, factor| {
        let first = m.named.firsts.get(&factor).copied().unwrap_or(factor);
        *m.named.grafts.entry((parent, first)).or_insert_with(|| {
            let original = m.recorder.trace[first].clone();
            let node = m.recorder.node(
                parent,
                m.recorder.trace[original.factor].clone(),
                original.step,
                original.site,
            );
            m.named.firsts.insert(node, first);
            node
        })
    })
}

/// Takes its kind, its numbers, its site, and whether the call under way is the one that makes it.
fn factor(m: &mut Machine, args: Args) -> Reply {
    let given = args.spread(1);
    let lens = |lens| Factor::Lens(Box::new(lens));
    let factor = match &*args.get(0).text() {
        "translate" => Factor::Translate(given.numbers().into()),
        "scale" => Factor::Scale(given.numbers().into()),
        kind @ ("radians" | "degrees") => {
            m.recorder.trace.unit = if kind == "degrees" { Unit::Degrees } else { Unit::Radians };
            Factor::rotation(
                given.get(0).number() * m.recorder.trace.unit.radians(),
                given.from(1).numbers().into(),
            )
        }
        "lookAt" => Factor::look_at(given.numbers()),
        "ortho" => lens(Lens::orthographic(given.numbers())),
        "frustum" => lens(Lens::frustum(given.numbers())),
        "perspective" => {
            let [radians, aspect, near, far] = given.numbers();
            lens(Lens::perspective(radians, aspect, near, far.min(1e30)))
        }
        _ => Factor::Matrix(Box::new(DMat4::from_cols_array(&given.numbers()))),
    };
    let site =
        Some(SiteId(args.get(2).number() as u32)).filter(|site| site.index() < m.recorder.trace.sites.len());
    let step = args.get(3).is_truthy().then(|| m.recorder.next_step());
    m.recorder.spend(1);
    Ok(Value::Number(m.recorder.node(NodeId::ROOT, factor, step, site.unwrap_or_default()).0.into()))
}

/// Records a call that has made a matrix. Takes its node, a list of the call's own numbers if it has any, how many products of
/// whole matrices it took, and whether the matrix belongs to a stack.
fn show(m: &mut Machine, args: Args) -> Reply {
    let node = node(&m.recorder, args.get(0)).ok_or_else(|| Throw::Type("This needs a matrix".into()))?;
    m.recorder.call.set_args(if let Value::List(numbers) = args.get(1) { numbers } else { &[] });
    let target = if args.get(3).is_truthy() { Target::Model } else { Target::Named };
    record(m, node, args.get(2).number() as usize, target);
    DONE
}

/// A `Matrix` method that adds one factor, which is most of a frame. Takes the node before it and the
/// call's own numbers, and gives the node after it.
#[cfg_attr(site, optimize(speed))]
fn transform(m: &mut Machine, args: Args) -> Reply {
    let (recorder, numbers) = (&mut m.recorder, args.from(1));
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
    let parent = node(recorder, args.get(0)).unwrap_or_default();
    let node = recorder.node(parent, factor, Some(recorder.next_step()), recorder.call.site);
    recorder.call.set_args(numbers.0);
    record(m, node, 1, Target::Model);
    Ok(Value::Number(node.0.into()))
}

#[cfg_attr(site, optimize(speed))]
fn record(m: &mut Machine, node: NodeId, products: usize, target: Target) {
    let recorder = &mut m.recorder;
    recorder.call.name = recorder.call.name.trim_start_matches('$');
    if recorder.call.args.iter().any(|value| !value.number().is_finite()) {
        recorder.warn_not_finite("whatever is drawn with this matrix disappears");
    }
    let step = recorder.next_step();
    recorder.trace.products.extend(std::iter::repeat_n(step, products.min(1000)));
    m.named.matrices.truncate(RECENT);
    m.named.matrices.push_front(node);
    let usual = std::mem::replace(&mut recorder.target, target);
    if recorder.trace.dialect == crate::trace::Dialect::Matrix {
        recorder.set_current(Target::Model, node);
    }
    recorder.record(Action::Transform(node));
    recorder.target = usual;
}

/// Takes the node of the top matrix after the call, and whether the call did its work.
fn push_or_pop(m: &mut Machine, args: Args) -> Reply {
    let recorder = &mut m.recorder;
    let top = node(recorder, args.get(0));
    recorder.call.args.clear();
    recorder.target = Target::Model;
    let pushes = recorder.call.name == "mpush";
    let depth = recorder.trace[recorder.stack(Target::Model).level].depth;
    if !args.get(1).is_truthy() && pushes && depth < 99 {
        let message = format!("The stack is full at {} matrices, so `mpush` returns false.", depth + 1);
        recorder.report(crate::trace::Code::StackOverflow, message, "Look for a push that is never popped.");
        recorder.ignore(Kind::Push, Refusal::StackFull);
    } else if pushes {
        recorder.set_current(Target::Model, top.unwrap_or(recorder.current()));
        recorder.push(false);
    } else {
        recorder.pop();
    }
    DONE
}
