//! The `svg` dialect: a walk over the document, with a push for each element and a step for each transform.

mod clip;
mod dom;
mod gradient;
mod keyframes;
mod mix;
mod paint;
mod placing;
mod shape;
mod smil;
mod styled;
mod text;
mod viewport;
mod walk;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::program::Program;
use crate::program::drawing::Drawing;
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Api, Binding, DONE};
use crate::runtime::record::call_slider::CallSliders;

pub static API: Api = Api {
    functions: &[FUNCTIONS, dom::FUNCTIONS],
    properties: &[],
    glue: |program| {
        let page = super::page(program).into_iter().chain([script!("runtime/dialects/svg/dom.js")]);
        page.filter(|_| !program.scripts.is_empty())
            .chain([script!("runtime/dialects/svg/glue.js")])
            .collect()
    },
    constant: |_| None,
};

pub struct SvgState {
    /// The program's own, until a script changes it.
    drawing: Option<Rc<Drawing>>,
    /// It needs [`Drawing::refresh`].
    is_stale: bool,
    /// The places of elements that a script has made and taken out again.
    free: Vec<usize>,
    pub sliders: CallSliders,
    /// The angles that `@joint` comments have named.
    joints: FxHashMap<String, f64>,
}

impl SvgState {
    pub fn new(program: &Program) -> Self {
        let (is_stale, free, sliders, joints) = Default::default();
        Self { drawing: program.drawing.clone(), is_stale, free, sliders, joints }
    }
}

const FUNCTIONS: &[Binding] = &[
    // Takes the seconds on the clock, and returns whether the drawing moves by itself.
    (&["$draw"], 1, |m, args| Ok(Value::Bool(walk::draw(m, args.get(0).number())))),
    (&["$joints"], 0, |m, _| {
        let elements = m.svg.drawing.iter().flat_map(|drawing| &drawing.elements);
        let named =
            elements.filter_map(|element| Some((element.joint.clone()?, placing::first_angle(element)?)));
        Ok(Value::List(
            named.map(|(name, angle)| Value::List(vec![Value::Text(name), Value::Number(angle)])).collect(),
        ))
    }),
    (&["$setJoint"], 2, |m, args| {
        m.svg.joints.insert(args.get(0).text(), args.get(1).number());
        DONE
    }),
];
