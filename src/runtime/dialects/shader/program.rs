//! A pair of shaders, and the values of their uniforms.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use glam::DVec4;
use rustc_hash::FxHashMap;

use super::glsl::{self, Global, Inputs, Numbers, Origin, Role, Run, Shader, Type};
use super::look::Look;
use super::placing::Product;
use super::vertices::{MAX_ATTRIBUTES, Vertices};
use crate::program::Source;
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Args, DONE, Machine, Reply, Throw};
use crate::trace::{Code, Diagnostic, SiteId, Span};

const MAX_PROGRAMS: usize = 4096;
const MAX_KEPT_SHADERS: usize = 64;
const MAX_UNIFORMS: usize = 8192;

pub struct Linked {
    pub vertex: Rc<Shader>,
    pub fragment: Rc<Shader>,
    /// The same for the same two texts.
    pub key: u64,
    /// By the slot of each of the vertex shader's inputs.
    locations: FxHashMap<usize, usize>,
    /// Every scalar, vector and matrix, with those of one array or struct together.
    pub uniforms: Vec<Uniform>,
    firsts: FxHashMap<Rc<str>, usize>,
    pub products: Memo<Product>,
    pub looks: Memo<Look>,
}

pub struct Uniform {
    pub value: Numbers,
    /// For a matrix, the held one that it is thought to be.
    pub guess: Value,
    pub set_at: SiteId,
}

/// What has been worked out from some uniforms, which holds for as long as they have the same values.
pub struct Memo<T> {
    inputs: Inputs,
    known: FxHashMap<u64, T>,
}

pub fn uniform_bit(index: usize) -> Inputs {
    1 << (MAX_ATTRIBUTES + index % (Inputs::BITS as usize - MAX_ATTRIBUTES))
}

impl<T: Clone> Memo<T> {
    fn new() -> Self {
        Self { inputs: 0, known: FxHashMap::default() }
    }

    pub fn key(&self, uniforms: &[Uniform], more: u64) -> u64 {
        key_of(uniforms, self.inputs, more)
    }

    pub fn get(&self, uniforms: &[Uniform], more: u64) -> Option<T> {
        self.known.get(&self.key(uniforms, more)).cloned()
    }

    pub fn insert(&mut self, uniforms: &[Uniform], more: u64, inputs: Inputs, value: T) {
        if self.inputs | inputs != self.inputs || self.known.len() > MAX_UNIFORMS {
            *self = Self { inputs: self.inputs | inputs, ..Self::new() };
        }
        self.known.insert(self.key(uniforms, more), value);
    }
}

pub fn key_of(uniforms: &[Uniform], inputs: Inputs, more: u64) -> u64 {
    let mut hasher = DefaultHasher::new();
    more.hash(&mut hasher);
    for (index, uniform) in uniforms.iter().enumerate().filter(|(index, _)| inputs & uniform_bit(*index) != 0)
    {
        index.hash(&mut hasher);
        uniform.value.as_slice().iter().for_each(|number| number.to_bits().hash(&mut hasher));
    }
    hasher.finish()
}

fn compiled(m: &mut Machine, text: String) -> Result<Rc<Shader>, Throw> {
    m.recorder.spend(text.len() / 16);
    if let Some(known) = m.shader.kept.shaders.get(&text) {
        return Ok(known.clone());
    }
    match glsl::compile(&text) {
        Ok(shader) => {
            if m.shader.kept.shaders.len() >= MAX_KEPT_SHADERS {
                m.shader.kept.shaders.clear();
            }
            Ok(m.shader.kept.shaders.entry(text).or_insert(Rc::new(shader)).clone())
        }
        Err(fault) => {
            let span = find_line(&m.program.source, &text, fault.line)
                .unwrap_or(m.recorder.trace[m.recorder.call.site].span);
            let hint = "A shader that does not compile draws nothing.";
            m.recorder.halt = Some(Diagnostic::new(Code::Syntax, span, fault.message + ".", hint));
            Err(Throw::Halt)
        }
    }
}

/// Where a line of a shader is written. Of several lines like it, it is the one with most of the shader before it.
fn find_line(source: &Source, shader: &str, line: usize) -> Option<Span> {
    let lines: Vec<&str> = shader.lines().take(line + 1).map(str::trim).collect();
    let wanted = lines.last().filter(|text| !text.is_empty())?;
    let likeness = |row: &u32| {
        let pairs = (1..=*row).rev().zip(lines.iter().rev());
        pairs.take_while(|(row, line)| source.text()[source.row_bytes(*row)].contains(**line)).count()
    };
    let rows = source.text().match_indices(wanted).take(100).map(|(at, _)| source.row_at(at));
    rows.max_by_key(likeness).map(|row| source.row_span(row))
}

pub fn compile(m: &mut Machine, args: Args) -> Reply {
    compiled(m, args.get(0).text()).and(DONE)
}

/// Takes the two texts, and the names and locations of the attributes that have been bound. Gives the program's number,
/// then for each attribute and each uniform its name, its location, its rows and its columns.
pub fn link(m: &mut Machine, args: Args) -> Reply {
    let (vertex, fragment) = (compiled(m, args.get(0).text())?, compiled(m, args.get(1).text())?);
    let describe = |name: &str, location: usize, kind: &Type| {
        let zero = kind.zero().numbers();
        let numbers =
            [location as f64, zero.rows.into(), zero.columns.into(), zero.is_whole.into()].map(Value::Number);
        Value::List([Value::Text(name.into())].into_iter().chain(numbers).collect())
    };
    let inputs: Vec<&Global> = vertex.globals.iter().filter(|global| global.role == Role::In).collect();
    let locations = locate(&inputs, args.get(2).items());
    let attributes = inputs.iter().map(|it| describe(&it.name, locations[&it.slot], &it.kind)).collect();

    let (mut leaves, mut firsts) = (Vec::new(), FxHashMap::default());
    for global in vertex.globals.iter().chain(&fragment.globals).filter(|global| global.role == Role::Uniform)
    {
        if !firsts.contains_key(&global.name) && leaves.len() < MAX_UNIFORMS {
            firsts.insert(global.name.clone(), leaves.len());
            global.kind.name_leaves(global.name.to_string(), &mut leaves);
        }
    }
    let uniform = |(index, (_, kind)): (usize, &(String, Type))| {
        let mut value = Numbers { inputs: uniform_bit(index), ..kind.zero().numbers() };
        if value.columns > 1 {
            value.origin = Origin::of_uniform(index as u16);
        }
        Uniform { value, guess: Value::Undefined, set_at: SiteId(0) }
    };
    let uniforms = leaves.iter().enumerate().map(uniform).collect();
    m.recorder.spend(leaves.len() * 16);
    if m.shader.programs.len() >= MAX_PROGRAMS {
        m.recorder.stop(
            "The program goes past the limit of 4,096 linked programs.",
            "Link each once, and not in every frame.",
        );
        return Err(Throw::Halt);
    }
    let mut hasher = DefaultHasher::new();
    (args.get(0).text(), args.get(1).text(), args.get(2).text()).hash(&mut hasher);
    let (products, looks) = (Memo::new(), Memo::new());
    m.shader.programs.push(Linked {
        vertex,
        fragment,
        key: hasher.finish(),
        locations,
        uniforms,
        firsts,
        products,
        looks,
    });
    let named = leaves.iter().enumerate().map(|(index, (name, kind))| describe(name, index, kind)).collect();
    Ok(Value::List(vec![
        Value::Number((m.shader.programs.len() - 1) as f64),
        Value::List(attributes),
        Value::List(named),
    ]))
}

/// Those that have no location get the lowest that are free. A matrix takes one for each column.
fn locate(inputs: &[&Global], bound: &[Value]) -> FxHashMap<usize, usize> {
    let stated = |input: &Global| {
        let pair = bound.as_chunks::<2>().0.iter().find(|[name, _]| name.text() == *input.name);
        input.location.map(|it| it as usize).or(pair.map(|[_, location]| location.number() as usize))
    };
    let (mut locations, mut taken) = (FxHashMap::default(), [false; MAX_ATTRIBUTES]);
    let (fixed, free): (Vec<&Global>, Vec<&Global>) =
        inputs.iter().partition(|input| stated(input).is_some());
    for input in fixed.into_iter().chain(free) {
        let columns = usize::from(input.kind.zero().numbers().columns);
        let first_free = || taken.windows(columns).position(|run| !run.contains(&true));
        let location = stated(input).or_else(first_free).unwrap_or(0).min(MAX_ATTRIBUTES - columns);
        taken[location..location + columns].fill(true);
        locations.insert(input.slot, location);
    }
    locations
}

/// Takes a program, a location, the numbers for it and for those after it, whether matrices are transposed, and a held one.
pub fn set_uniform(m: &mut Machine, args: Args) -> Reply {
    let Some(program) = m.shader.programs.get_mut(args.get(0).number() as usize) else { return DONE };
    let mut given = args.get(2).items();
    for uniform in program.uniforms.iter_mut().skip(args.get(1).number() as usize) {
        let Some((own, rest)) = given.split_at_checked(uniform.value.len()) else { break };
        let (rows, columns) = (usize::from(uniform.value.rows), usize::from(uniform.value.columns));
        for (index, number) in own.iter().enumerate() {
            let place =
                if args.get(3).is_truthy() { index % columns * rows + index / columns } else { index };
            uniform.value.items[place] = number.number();
        }
        m.shader.has_new_matrix |= columns > 1;
        (uniform.guess, uniform.set_at, given) = (args.get(4).clone(), m.recorder.call.site, rest);
    }
    DONE
}

impl Linked {
    fn load(&self, shader: &Shader, input: impl Fn(&Global) -> glsl::Value) -> Vec<glsl::Value> {
        let mut memory = vec![glsl::Value::Numbers(Numbers::ZERO); shader.slots];
        for global in &shader.globals {
            memory[global.slot] = match self.firsts.get(&global.name).filter(|_| global.role == Role::Uniform)
            {
                Some(&first) => {
                    let mut uniforms = self.uniforms[first..].iter();
                    global.kind.build(&mut |zero| uniforms.next().map_or(zero, |uniform| uniform.value))
                }
                None => input(global),
            };
        }
        memory
    }

    /// Runs the vertex shader, with perhaps one attribute given another value, and gives its `gl_Position`.
    pub fn run_vertex(
        &self,
        run: &mut Run,
        vertices: &Vertices,
        vertex: u32,
        other: Option<(usize, DVec4)>,
    ) -> Numbers {
        run.memory =
            self.load(&self.vertex, |global| match (self.locations.get(&global.slot), &*global.name) {
                (Some(&location), _) => global.kind.build(&mut |mut numbers| {
                    for column in 0..usize::from(numbers.columns) {
                        let at = location + column;
                        let value = other
                            .filter(|other| other.0 == at)
                            .map_or_else(|| vertices.get(at, vertex), |other| other.1);
                        let rows = usize::from(numbers.rows);
                        numbers.items[column * rows..][..rows].copy_from_slice(&value.to_array()[..rows]);
                        numbers.inputs |= 1 << at;
                    }
                    Numbers {
                        origin: if numbers.columns == 1 {
                            Origin::of_attribute(location as u8)
                        } else {
                            Origin::default()
                        },
                        ..numbers
                    }
                }),
                (None, "gl_VertexID") => glsl::Value::Numbers(Numbers::scalar(vertex.into(), true)),
                (None, "gl_InstanceID") => {
                    glsl::Value::Numbers(Numbers::scalar(vertices.instance as f64, true))
                }
                _ => global.kind.zero(),
            });
        run.main(&self.vertex);
        self.output(run, "gl_Position")
    }

    /// One of the vertex shader's, which has just run.
    pub fn output(&self, run: &Run, name: &str) -> Numbers {
        self.vertex.global(name).map_or(Numbers::ZERO, |global| run.memory[global.slot].numbers())
    }

    /// Runs the fragment shader on what the vertex shader has just given, and gives its colour.
    pub fn run_fragment(&self, run: &mut Run) -> Numbers {
        let from_vertex = |global: &Global| {
            let mut outputs =
                self.vertex.globals.iter().filter(|it| matches!(it.role, Role::Out | Role::Varying));
            let is_block = matches!(global.kind, Type::Struct(_));
            let output = outputs.find(|it| it.name == global.name || (is_block && it.kind == global.kind));
            output
                .filter(|_| global.role != Role::Out)
                .map_or_else(|| global.kind.zero(), |it| run.memory[it.slot].clone())
        };
        run.memory = self.load(&self.fragment, from_vertex);
        run.main(&self.fragment);
        let own = self.fragment.globals.iter().find(|it| it.role == Role::Out && !it.name.starts_with("gl_"));
        own.or(self.fragment.global("gl_FragColor"))
            .map_or(Numbers::ZERO, |global| run.memory[global.slot].numbers())
    }
}
