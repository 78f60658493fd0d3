//! The `shader` dialect. A script keeps the API's objects and bindings, and hands over each draw with what it reads.
//! The program's own shaders say where its vertices go and what colour they have.

mod draw;
mod glsl;
mod look;
mod placing;
mod program;
mod vertices;

use std::rc::Rc;

use glam::{DVec2, DVec4};
use rustc_hash::FxHashMap;

use super::{gl, user_matrix};
use crate::runtime::engine::value::Value;
use crate::runtime::record::Recorder;
use crate::runtime::record::api::{Api, Args, Binding, DONE, Machine, Reply};
use crate::trace::{Colour, ColourMap, Mesh, NodeId, Target};
use program::Linked;
use vertices::Buffers;

pub static API: Api = Api {
    functions: &[FUNCTIONS, gl::WINDOW, user_matrix::TRACKING],
    properties: &[],
    glue: |program| {
        let own = [
            super::CSS,
            script!("runtime/dialects/shader/constants.js"),
            script!("runtime/dialects/shader/context.js"),
            script!("runtime/dialects/shader/programs.js"),
        ];
        if program.language.typed().is_some() {
            let mut core =
                vec![script!("runtime/dialects/shader/core.js"), script!("runtime/dialects/shader/glm.js")];
            if program.reads(&["$hbAngle"]) {
                core.push(script!("runtime/dialects/shader/angles.js"));
            }
            return [user_matrix::tracking(program), own[1..].into(), core, gl::window(program)].concat();
        }
        let own = own.into_iter().chain([script!("runtime/dialects/shader/canvas.js")]);
        super::page(program).into_iter().chain(user_matrix::tracking(program)).chain(own).collect()
    },
    constant: gl::constant::value,
};

const UNITS: usize = 32;

#[derive(Default)]
pub struct ShaderState {
    programs: Vec<Linked>,
    /// By texture unit: the one colour of a texture that is no image, or white, and its image.
    texels: [DVec4; UNITS],
    maps: [Option<ColourMap>; UNITS],
    blends: bool,
    /// The mesh, the matrix and the step of this frame's latest draw.
    latest: Option<(Rc<Mesh>, NodeId, u32)>,
    /// A matrix has been uploaded since.
    has_new_matrix: bool,
    kept: Kept,
}

/// What depends on nothing but its key, and so can pass from one engine to the next.
#[derive(Default)]
struct Kept {
    shaders: FxHashMap<String, Rc<glsl::Shader>>,
    buffers: Buffers,
    meshes: FxHashMap<u64, (Rc<Mesh>, Colour)>,
}

pub const FUNCTIONS: &[Binding] = &[
    (&["$compile"], 1, program::compile),
    (&["$link"], 3, program::link),
    (&["$uniform"], 3, program::set_uniform),
    (&["$storeBuffer"], 1, |m, args| {
        m.recorder.spend(args.get(0).bytes().len() / 1024);
        Ok(Value::Number(m.shader.kept.buffers.store(args.get(0))))
    }),
    (&["$bindTexture"], 2, look::bind_texture),
    (&["$settings"], 9, settings),
    (&["$clear"], 2, clear),
    (&["$drawArrays", "$drawElements"], 6, draw::draw),
];

impl ShaderState {
    pub fn inherit(&mut self, old: &mut Self) {
        self.kept = std::mem::take(&mut old.kept);
    }

    /// The API has no current matrix for the next frame to start from.
    pub fn end_frame(&mut self, recorder: &mut Recorder) {
        if self.latest.take().is_some() {
            recorder.set_current(Target::Model, NodeId::ROOT);
            recorder.set_current(Target::Projection, NodeId::ROOT);
        }
    }
}

/// Takes the canvas's size, the viewport, whether depths are tested and colours blend, and whether clockwise faces are
/// left out, or the others, or none.
fn settings(m: &mut Machine, args: Args) -> Reply {
    let [width, height, left, bottom, across, up] = args.numbers();
    if width >= 1.0 && height >= 1.0 && (width * height).is_finite() {
        m.recorder.trace.canvas = DVec2::new(width, height);
    }
    let viewport = [left / width, bottom / height, across / width, up / height];
    let finish = &mut m.recorder.style.finish;
    if viewport.iter().all(|share| share.is_finite()) && across * up > 0.0 {
        finish.viewport = viewport;
    }
    (finish.depth_test, m.shader.blends) = (args.get(6).is_truthy(), args.get(7).is_truthy());
    finish.culls_clockwise =
        if let Value::Bool(is_clockwise) = args.get(8) { Some(*is_clockwise) } else { None };
    DONE
}

/// Takes the colour, unless only the depths are cleared, and whether they are.
fn clear(m: &mut Machine, args: Args) -> Reply {
    if !args.get(0).is_truthy() {
        if args.get(1).is_truthy() && !m.recorder.trace.draws.is_empty() {
            let depth = &mut m.recorder.style.finish.depth;
            depth.layer = depth.layer.saturating_add(1);
        }
        return DONE;
    }
    if !m.recorder.trace.draws.is_empty() {
        m.start_over();
    }
    let [r, g, b, alpha] = args.spread(0).numbers();
    // The page shows through, and is white.
    let [r, g, b] = [r, g, b].map(|part| part + 1.0 - alpha.clamp(0.0, 1.0));
    let recorder = &mut m.recorder;
    (recorder.trace.background, recorder.style.finish.depth.layer) =
        (Some(Colour::from_fractions([r, g, b, 1.0])), 0);
    recorder.call.name = "clear";
    recorder.call.args.clear();
    recorder.clear();
    recorder.other();
    DONE
}
