//! A program's own matrices: the `matrix` dialect, and those that any other program computes for itself. A product remembers
//! its factors, so its chain is in the arena like any other.
//!
//! A script holds such a matrix as a [`Held`], which these functions read and write.

mod dialect;
mod held;
mod recipe;
mod track;

use std::collections::VecDeque;

use glam::DMat4;
use kurbo::Point;
use rustc_hash::FxHashMap;

pub use dialect::API;
pub use held::Held;
pub use track::{TRACKING, chain_of, known_chain, tracking, widened};

use crate::runtime::engine::value::Value;
use crate::runtime::record::Recorder;
use crate::runtime::record::api::{Args, Binding, DONE, Machine, Reply, Throw};
use crate::trace::{Action, Dialect, Factor, Lens, NodeId, Target, Unit, affine_from_matrix};
use held::Holdings;

const MEMORY: &str = script!("runtime/dialects/user_matrix/memory.js");

/// How many of the latest matrices and points are recognised when a canvas is given their numbers.
const RECENT: usize = 64;

/// A much longer list would be cut short on its way from the script.
const LONGEST_SERIES: usize = 10_000;

#[derive(Default)]
pub struct NamedState {
    pub holdings: Holdings,
    by_value: track::ByValue,
    /// The node that a parent and a factor's first node lead to, so that equal products are one chain.
    grafts: FxHashMap<(NodeId, NodeId), NodeId>,
    firsts: FxHashMap<NodeId, NodeId>,
    matrices: VecDeque<NodeId>,
    points: VecDeque<(Point, NodeId)>,
}

impl NamedState {
    /// The recorder's arena is about to be replaced.
    pub fn end_frame(&mut self, recorder: &mut Recorder) {
        self.holdings.end_frame(recorder);
        let (holdings, by_value) = (std::mem::take(&mut self.holdings), std::mem::take(&mut self.by_value));
        *self = Self { holdings, by_value, ..Self::default() };
    }
}

const FUNCTIONS: &[Binding] = &[
    (&["$hold"], 0, |_, _| Ok(Value::Held(Held::default()))),
    (&["$undeclaredMatrices"], 0, |m, _| {
        let free = m.program.free_names.iter().filter(|free| m.program.is_listing && !free.assigned);
        let named = free.filter_map(|free| {
            Some([Value::Text(free.name.clone()), Value::Number(free.matrix_site? as f64)])
        });
        Ok(Value::List(named.map(|pair| Value::List(pair.into())).collect()))
    }),
    (&["$factor"], 2, factor),
    (&["$entries"], 1, |m, args| Ok(entries(m, held(args.get(0))?))),
    (&["$setEntries"], 2, |m, args| {
        let matrix = DMat4::from_cols_array(&args.spread(1).numbers());
        m.named.holdings.set_entries(held(args.get(0))?, matrix, m.recorder.call.site);
        DONE
    }),
    (
        &[
            "$set",
            "$identity",
            "$copy",
            "$translate",
            "$rotate",
            "$scale",
            "$multiply",
            "$multiplySeries",
            "$lookAt",
            "$createOrthographic",
            "$createFrustum",
            "$createPerspective",
        ],
        1,
        write,
    ),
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

/// The node of a value that is a held matrix.
#[inline]
pub fn node(m: &mut Machine, value: &Value) -> Option<NodeId> {
    let Value::Held(held) = value else { return None };
    Some(m.named.holdings.node(held, &mut m.recorder))
}

#[inline]
fn held(value: &Value) -> Result<&Held, Throw> {
    match value {
        Value::Held(held) => Ok(held),
        _ => Err(Throw::Type("This needs a matrix".into())),
    }
}

fn entries(m: &Machine, held: &Held) -> Value {
    Value::Matrix(Box::new(held.matrix(&m.recorder.trace).to_cols_array()))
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

pub fn graft(m: &mut Machine, left: NodeId, right: NodeId) -> NodeId {
    if left == NodeId::ROOT || right == NodeId::ROOT {
        return left.max(right);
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

/// A new matrix of one factor. Takes its kind, its numbers, and whether the call under way will be its step.
fn factor(m: &mut Machine, args: Args) -> Reply {
    let given = args.spread(1);
    let lens = |lens| Factor::Lens(Box::new(lens));
    let factor = match &*args.get(0).text() {
        "translate" => Factor::Translate(given.numbers().into()),
        "scale" => Factor::Scale(given.numbers().into()),
        "degrees" => {
            m.recorder.trace.unit = Unit::Degrees;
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
    if matches!(factor, Factor::LookAt(_)) && !factor.is_finite() {
        m.recorder.warn_unusable(&factor);
    }
    let (held, step) = (Held::default(), args.get(2).is_truthy().then(|| m.recorder.next_step()));
    m.recorder.spend(1);
    m.named.holdings.set(&held, m.recorder.node(NodeId::ROOT, factor, step, m.recorder.call.site));
    Ok(Value::Held(held))
}

/// Makes a matrix the product of none, one or a list of others, which is a step unless the call is `$set`. Also
/// takes a list of the call's own numbers, and whether the matrix belongs to a stack. If not, gives its entries.
fn write(m: &mut Machine, args: Args) -> Reply {
    let (out, factors, is_on_stack) = (held(args.get(0))?, args.get(1).items(), args.get(3).is_truthy());
    if factors.len() > LONGEST_SERIES {
        return Err(Throw::Range("One call can multiply 10,000 matrices at most".into()));
    }
    let mut product = NodeId::ROOT;
    for factor in factors {
        if m.recorder.halt.is_some() {
            return Err(Throw::Halt);
        }
        let right = node(m, factor).unwrap_or_default();
        product = graft(m, product, right);
    }
    m.named.holdings.set(out, product);
    if m.recorder.call.name != "$set" {
        m.recorder.call.set_args(if let Value::List(numbers) = args.get(2) { numbers } else { &[] });
        let target = if is_on_stack { Target::Model } else { Target::Named };
        record(m, product, factors.len().saturating_sub(1), target);
    }
    if is_on_stack { DONE } else { Ok(entries(m, out)) }
}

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
    if matches!(recorder.trace.dialect, Dialect::Matrix | Dialect::Shader) {
        recorder.set_current(Target::Model, node);
    }
    recorder.record(Action::Transform(node));
    recorder.target = usual;
}
