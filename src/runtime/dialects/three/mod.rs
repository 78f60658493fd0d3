//! The `three` dialect. The library is the real one, and only its renderer is ours: the scripts here walk the
//! graph, and these functions record what a stack would do on the way.

mod geometry;
mod look;

use std::rc::Rc;

use glam::{DMat4, DVec2, DVec3};
use rustc_hash::FxHashMap;

use super::user_matrix;
use crate::program::three_revision;
use crate::runtime::engine::value::Value;
use crate::runtime::record::Recorder;
use crate::runtime::record::api::{Api, Args, Binding, DONE, Machine, Reply};
use crate::trace::{
    Code, Colour, Factor, Lens, NodeId, Rig, Shading, Shared, SiteId, Style, Target, is_close,
};
use geometry::Geometry;

pub static API: Api = Api {
    functions: &[FUNCTIONS, user_matrix::TRACKING],
    properties: &[],
    glue: |program| {
        let own = [
            super::CSS,
            script!("runtime/dialects/three/library.js"),
            script!("runtime/dialects/three/writes.js"),
            script!("runtime/dialects/three/joints.js"),
            script!("runtime/dialects/three/shapes.js"),
            script!("runtime/dialects/three/walk.js"),
            script!("runtime/dialects/three/renderer.js"),
            script!("runtime/dialects/three/addons.js"),
        ];
        super::page(program).into_iter().chain(user_matrix::tracking(program)).chain(own).collect()
    },
    constant: |_| None,
};

/// How `walk.js` lists a node's factors: a kind, a site and four numbers for each.
const FACTOR_LENGTH: usize = 6;

#[derive(Default)]
pub struct ThreeState {
    /// By the script's numbers for them.
    geometries: FxHashMap<u32, Geometry>,
    /// Those of this render, in the order given.
    materials: Vec<Shared<Style>>,
    rig: Rc<Rig>,
    /// The scene has no lights of a kind that can be shown, and is not meant to be dark.
    needs_studio: bool,
    renders: u32,
}

const FUNCTIONS: &[Binding] = &[
    (&["$statedRevision"], 1, |m, args| {
        let (text, own) = (m.program.source.text(), args.get(0).number());
        // The library has not come as a plain script since revision 160.
        let of_script = (own > 160.0 && m.program.page.is_some() && !text.contains("import ")).then_some(124);
        Ok(Value::Number(three_revision(text).or(of_script).map_or(own, |stated| own.min(stated.into()))))
    }),
    (&["$begin"], 5, begin),
    (&["$camera"], 2, camera),
    (&["$light"], 2, look::light),
    (&["$material"], 8, look::material),
    (&["$geometry"], 3, geometry::store),
    (&["$enter"], 5, enter),
    (&["$draw"], 3, geometry::draw),
    (&["$leave"], 1, |m, args| {
        announce(&mut m.recorder, "pop", args.get(0).number(), &[]).pop();
        DONE
    }),
    (&["$report"], 4, |m, args| {
        let code =
            if args.get(0).text() == "two-parents" { Code::TwoParents } else { Code::MatrixOverwritten };
        let site = site(&m.recorder, args.get(1).number());
        m.recorder.report_at(site, code, args.get(2).text(), &args.get(3).text());
        DONE
    }),
];

fn site(recorder: &Recorder, number: f64) -> SiteId {
    let is_known = number >= 1.0 && (number as usize) < recorder.trace.sites.len();
    if is_known { SiteId(number as u32) } else { recorder.call.site }
}

/// Has the next step be that of a line which ran earlier, and not of the call to `render`.
fn announce<'a>(
    recorder: &'a mut Recorder,
    name: &'static str,
    line: f64,
    numbers: &[Value],
) -> &'a mut Recorder {
    (recorder.call.name, recorder.call.site) = (name, site(recorder, line));
    recorder.call.set_args(numbers);
    recorder
}

fn matrix(value: &Value) -> DMat4 {
    DMat4::from_cols_array(&Args(value.items()).numbers())
}

fn colour(hex: &Value) -> Colour {
    let [_, r, g, b] = (hex.number() as u32).to_be_bytes();
    Colour([r, g, b, 255])
}

/// Takes the canvas's size, the background, whether light adds up in linear terms, and whether to use the viewer's own.
fn begin(m: &mut Machine, args: Args) -> Reply {
    let (trace, three) = (&mut m.recorder.trace, &mut m.three);
    let size = DVec2::from(args.numbers());
    if size.cmpge(DVec2::ONE).all() && size.is_finite() {
        trace.canvas = size;
    }
    if trace.draws.is_empty() {
        trace.background = (*args.get(2) != Value::Null).then(|| colour(args.get(2)));
    }
    three.rig = Rc::new(Rig { is_linear: args.get(3).is_truthy(), ..Rig::default() });
    (three.needs_studio, three.renders) = (args.get(4).is_truthy(), three.renders + 1);
    three.materials.clear();
    geometry::forget_unused(three);
    m.recorder.style.finish.shading = Shading::Studio;
    DONE
}

/// Takes its projection and its place in the world. Both go on the projection stack, so a draw's matrix is its `matrixWorld`.
fn camera(m: &mut Machine, args: Args) -> Reply {
    let (projection, view) = (matrix(args.get(0)), matrix(args.get(1)).inverse());
    let lens = Lens::from_matrix(&projection)
        .map_or(Factor::Matrix(Box::new(projection)), |it| Factor::Lens(Box::new(it)));
    let look = Factor::from_view(&view).unwrap_or(Factor::Matrix(Box::new(view)));
    m.recorder.preset(Target::Projection, [lens, look]);
    DONE
}

/// Takes a node's name, the key of its sliders, the site that added it, its factors and its `matrixWorld`. If
/// the program sets its matrix by hand, that and the held matrix that it may be come next.
fn enter(m: &mut Machine, args: Args) -> Reply {
    let recorder = &mut m.recorder;
    let (parent, world) = (recorder.trace.matrix(recorder.current()), matrix(args.get(4)));
    announce(recorder, "push", args.get(2).number(), &[]).open_node(args.get(0).text().into(), false);
    if let (Some(node), Value::Text(key)) = (recorder.trace.graph.last_mut(), args.get(1)) {
        node.key = Some(key.as_str().into());
    }
    let (listed, is_by_hand) = (args.get(3).items().as_chunks::<FACTOR_LENGTH>().0, args.0.len() > 5);
    let product = listed.iter().fold(parent, |product, item| factor(item).1.applied_to(product));
    if !is_by_hand && (is_close(&product, &world) || !world.is_finite()) {
        for item in listed {
            let (name, factor, shown) = factor(item);
            announce(recorder, name, item[1].number(), shown);
            if !factor.is_finite() {
                recorder.warn_not_finite("this node and all that it carries disappear");
            }
            recorder.multiply(factor);
        }
        return DONE;
    }
    let local = if is_by_hand { matrix(args.get(5)) } else { parent.inverse() * world };
    announce(recorder, "matrix", listed.last().map_or(0.0, |item| item[1].number()), &[]);
    if !is_close(&(parent * local), &world) {
        recorder.load(NodeId::ROOT, Factor::Matrix(Box::new(world)));
    } else if let Some(chain) = user_matrix::known_chain(m, args.get(6), &local) {
        m.recorder.trace.graph.last_mut().into_iter().for_each(|node| node.is_hand_placed = true);
        return user_matrix::apply(m, m.recorder.current(), chain);
    } else {
        m.recorder.multiply(Factor::Matrix(Box::new(local)));
    }
    DONE
}

/// With the name of its step, and the numbers that this shows.
fn factor(item: &[Value; FACTOR_LENGTH]) -> (&'static str, Factor, &[Value]) {
    let [kind, _, x, y, z, radians] = Args(item).numbers();
    let vector = DVec3::new(x, y, z);
    let names = match kind as u8 {
        0 => return ("position", Factor::Translate(vector), &item[2..5]),
        1 => return ("scale", Factor::Scale(vector), &item[2..5]),
        2 => ["rotation.x", "rotation.y", "rotation.z"],
        3 => ["rotateX", "rotateY", "rotateZ"],
        _ => ["quaternion"; 3],
    };
    (names[vector.abs().max_position()], Factor::rotation(radians, vector), &item[5..])
}
