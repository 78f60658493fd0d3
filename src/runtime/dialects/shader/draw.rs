//! One draw: its mesh, its chain, and the mistakes that it proves.

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use glam::{DMat4, DVec3, DVec4, Vec3};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::glsl::{Mode, Run, Term};
use super::look::{self, Look};
use super::placing::{self, Product, Rest};
use super::program::{Linked, key_of};
use super::vertices::{self, Vertices};
use crate::runtime::dialects::user_matrix::{chain_of, graft, known_chain};
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Args, Machine, Reply};
use crate::runtime::record::primitive::Primitive;
use crate::trace::{Code, Colour, Factor, Ink, Mesh, NodeId, Shading, Shape, Target, Vertex};

/// The statements and expressions that the shaders may work out for one draw.
const FUEL: usize = 20_000_000;
const MAX_KEPT_MESHES: usize = 4096;
const MAX_VERTICES: usize = 1 << 22;

/// The vertices that a draw names.
struct Range {
    primitive: Primitive,
    first: usize,
    count: usize,
    /// With their type. `first` is then in bytes.
    indices: Option<(Rc<[u8]>, u32)>,
    key: u64,
}

impl Range {
    fn vertex(&self, at: usize) -> u32 {
        let Some((bytes, kind)) = &self.indices else { return self.first.saturating_add(at) as u32 };
        vertices::read(bytes, self.first.saturating_add(at * vertices::width(*kind)), *kind)
            .map_or(0, |(index, _)| index as u32)
    }
}

/// Takes a mode, the first vertex or byte, a count, the program, its attributes and how many instances there are. Then
/// perhaps the indices' buffer and type. Returns false if a buffer must be handed over again.
pub fn draw(m: &mut Machine, args: Args) -> Reply {
    let [mode, first, count, program] = args.numbers();
    let buffers = &m.shader.kept.buffers;
    let is_indexed = args.0.len() > 6;
    let indices = buffers.get(args.get(6).number()).map(|bytes| (bytes.clone(), args.get(7).number() as u32));
    let Some(mut vertices) =
        Vertices::new(args.get(4).items(), buffers).filter(|_| is_indexed == indices.is_some())
    else {
        return Ok(Value::Bool(false));
    };
    let key = FxBuildHasher
        .hash_one([0, 1, 2, 6, 7].map(|index| args.get(index).number().to_bits().rotate_left(32)));
    let range = Range {
        primitive: Primitive::from_gl(mode as u32),
        first: first as usize,
        count: (count as usize).min(MAX_VERTICES),
        indices,
        key,
    };
    m.recorder.call.name = m.recorder.call.name.trim_start_matches('$');
    m.recorder.call.set_args(&args.0[..3]);
    for instance in 0..args.get(5).number() as usize {
        m.recorder.spend(range.count / 64);
        if range.count == 0 || m.recorder.halt.is_some() || program as usize >= m.shader.programs.len() {
            break;
        }
        vertices.instance = instance;
        draw_instance(m, program as usize, &vertices, &range);
    }
    m.shader.kept.buffers.trim();
    Ok(Value::Bool(true))
}

fn draw_instance(m: &mut Machine, index: usize, vertices: &Vertices, range: &Range) {
    let (state, mut fuel) = (&mut m.shader, FUEL);
    let program = &mut state.programs[index];
    let (product, rest) =
        placing::find(program, vertices, [range.vertex(0), range.vertex(range.count - 1)], &mut fuel);
    let mut setting = DefaultHasher::new();
    (vertices.layout, vertices.instance).hash(&mut setting);
    state.texels.iter().take(8).for_each(|texel| texel.to_array().map(f64::to_bits).hash(&mut setting));
    let look = program.looks.get(&program.uniforms, setting.finish()).unwrap_or_else(|| {
        let look = look::at_vertex(program, vertices, range.vertex(0), &state.texels, &mut fuel);
        program.looks.insert(&program.uniforms, setting.finish(), look.colour_inputs | look.uv_inputs, look);
        look
    });
    let map = look.unit.and_then(|unit| state.maps[unit].clone());
    let varies = vertices.varying(look.colour_inputs).next().is_some();
    let builder = Builder {
        program,
        vertices,
        range,
        product: &product,
        look,
        texels: &state.texels,
        has_map: map.is_some(),
    };

    let bends = matches!(rest, Rest::Bends);
    (program.key, vertices.key, range.key, product.attribute, look.is_lit, map.is_some()).hash(&mut setting);
    let key = key_of(
        &program.uniforms,
        look.uv_inputs | if varies { look.colour_inputs } else { 0 },
        setting.finish(),
    );
    let (mesh, first_colour) = match state.kept.meshes.get(&key).filter(|_| !bends) {
        Some(known) => known.clone(),
        None => {
            let mesh = builder.build(bends, varies, &mut fuel);
            let colour = mesh.vertices[0].colour;
            let made = (m.meshes.share(mesh, colour), colour);
            if state.kept.meshes.len() >= MAX_KEPT_MESHES {
                state.kept.meshes.clear();
            }
            state.kept.meshes.extend((!bends).then(|| (key, made.clone())));
            made
        }
    };
    if bends {
        m.recorder.spend(2 * range.count);
        let message = "This draw's vertex shader does more than multiply by matrices, so its chain is not all that places it.";
        m.recorder.warn_once(message.into(), "The picture has each vertex where the shader puts it.");
    }
    if fuel == 0 {
        m.recorder.stop("This draw's shaders go past the limit on work.", "Look for a loop that never ends.");
    }
    let colour = if varies { first_colour } else { look.colour };
    let mut style = (*m.recorder.style).clone();
    style.fill = if m.shader.blends { colour } else { colour.opaque() };
    style.pen.width = if range.primitive == Primitive::Points { look.point_size } else { 1.0 };
    (style.finish.shading, style.finish.colour_map) =
        (if look.is_lit { Shading::Studio } else { Shading::Unlit }, map);
    if style != *m.recorder.style {
        m.recorder.style = style.into();
    }
    let node = place(m, index, &product, &rest);
    check_for_stale_matrix(m, &mesh, node);
    m.recorder.draw(Shape::Mesh { mesh, size: DVec3::ONE, solid: None }, Ink::Fill, node);
}

/// The last matrix of the product is the model's. Those before it go on the projection stack.
fn place(m: &mut Machine, program: usize, product: &Product, rest: &Rest) -> NodeId {
    let site = m.recorder.call.site;
    let mut chains: Vec<NodeId> =
        product.terms.iter().map(|term| chain_of_uniform(m, program, *term)).collect();
    let mut model = chains.pop().unwrap_or_default();
    match rest {
        Rest::Before(matrix) => {
            let own = chain_of(m, &Value::Undefined, matrix, site);
            model = graft(m, model, own);
        }
        Rest::After(matrix) => {
            // Rounding would give each part a camera of its own.
            let rounded =
                DMat4::from_cols_array(&matrix.to_cols_array().map(|entry| (entry * 1e9).round() / 1e9));
            chains.insert(0, chain_of(m, &Value::Undefined, &rounded, site));
        }
        Rest::Nothing | Rest::Bends => {}
    }
    let projection = chains.into_iter().fold(NodeId::ROOT, |left, right| graft(m, left, right));
    let trace = &m.recorder.trace;
    let last = trace.ancestry(model).chain(trace.ancestry(projection)).take(2).collect::<Vec<_>>();
    if let [lens, before] = last[..]
        && matches!(trace.factor(lens), Factor::Lens(lens) if lens.perspective)
        && !matches!(trace.factor(before), Factor::Matrix(_) | Factor::Scale(_))
    {
        let message =
            "The projection is the last factor of this product, so it is the first to act on a vertex.";
        m.recorder.report(Code::BadProduct, message.into(), "Multiply in the order projection, view, model.");
    }
    m.recorder.target = Target::Model;
    m.recorder.set_current(Target::Projection, projection);
    m.recorder.set_current(Target::Model, model);
    model
}

fn chain_of_uniform(m: &mut Machine, program: usize, term: Term) -> NodeId {
    let uniforms = &m.shader.programs[program].uniforms;
    let (matrix, uniform) = (placing::matrix_of(uniforms, term), &uniforms[usize::from(term.uniform)]);
    let (guess, site) = (uniform.guess.clone(), uniform.set_at);
    let has_offset_below = matrix.w_axis == DVec4::W && matrix.row(3) != DVec4::W;
    if has_offset_below && known_chain(m, &guess, &matrix.transpose()).is_some() {
        let message = "The shader reads this matrix transposed, so its translation is in the bottom row.";
        m.recorder.report_at(
            site,
            Code::BadProduct,
            message.into(),
            "A uniform takes a matrix column by column.",
        );
    }
    chain_of(m, &guess, &matrix, site)
}

fn check_for_stale_matrix(m: &mut Machine, mesh: &Rc<Mesh>, node: NodeId) {
    let (trace, step, was_sent) =
        (&m.recorder.trace, m.recorder.next_step(), std::mem::take(&mut m.shader.has_new_matrix));
    if let Some((last_mesh, last_node, last_step)) = m.shader.latest.replace((mesh.clone(), node, step))
        && Rc::ptr_eq(&last_mesh, mesh)
        && last_node == node
        && trace[trace.steps[last_step as usize].state.style].finish == m.recorder.style.finish
        && trace.steps[last_step as usize].state.projection == m.recorder.stack(Target::Projection)
        && let Some(change) =
            trace.steps.range(last_step as usize..step as usize).rfind(|it| it.target == Target::Named)
        && !was_sent
    {
        let message = format!(
            "The matrix that line {} makes has not been sent to the shader, so this draws the last shape again in the same place.",
            trace.line(change)
        );
        m.recorder.report(Code::StaleUniform, message, "Upload the matrix again before each draw.");
    }
}

struct Builder<'a> {
    program: &'a Linked,
    vertices: &'a Vertices,
    range: &'a Range,
    product: &'a Product,
    look: Look,
    texels: &'a [DVec4],
    has_map: bool,
}

impl Builder<'_> {
    /// It has at least one vertex.
    fn build(&self, bends: bool, varies: bool, fuel: &mut usize) -> Mesh {
        let Self { program, vertices, range, product, look, .. } = *self;
        let local_from_clip = product.matrix(&program.uniforms).inverse();
        let is_normal =
            |location: &usize| Some(*location) != product.attribute && vertices.size(*location) >= Some(3);
        let normal = vertices.varying(look.lighting_inputs).find(is_normal);
        let runs_for_uv = self.has_map && look.uv_attribute.is_none();
        let inputs =
            if varies { look.colour_inputs } else { 0 } | if runs_for_uv { look.uv_inputs } else { 0 };
        let (mut mesh, mut numbers, mut looks) =
            (Mesh::default(), FxHashMap::default(), FxHashMap::default());
        let mut add = |vertex: u32| {
            let point = match product.attribute.filter(|_| !bends) {
                Some(location) => vertices.get(location, vertex),
                None => {
                    local_from_clip
                        * program
                            .run_vertex(&mut Run::new(Mode::Place, &[], fuel), vertices, vertex, None)
                            .vector()
                }
            };
            let given: Vec<[u64; 4]> = vertices
                .varying(inputs)
                .map(|at| vertices.get(at, vertex).to_array().map(f64::to_bits))
                .collect();
            let own = match inputs {
                0 => look,
                _ => *looks
                    .entry(given)
                    .or_insert_with(|| look::at_vertex(program, vertices, vertex, self.texels, fuel)),
            };
            if self.has_map {
                mesh.uvs.push(
                    look.uv_attribute
                        .map_or(own.uv, |at| vertices.get(at, vertex).truncate().truncate().as_vec2()),
                );
            }
            mesh.push(Vertex {
                position: (point.truncate() / if point.w == 0.0 { 1.0 } else { point.w }).as_vec3(),
                normal: normal.map_or(Vec3::ZERO, |at| vertices.get(at, vertex).truncate().as_vec3()),
                colour: if varies { own.colour.opaque() } else { Colour::WHITE },
            })
        };
        let each = (0..range.count).map(|at| range.vertex(at));
        let indices: Vec<u32> =
            each.map(|vertex| *numbers.entry(vertex).or_insert_with(|| add(vertex))).collect();
        range.primitive.assemble(&mut mesh, &indices, false);
        mesh
    }
}
