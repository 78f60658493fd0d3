//! Follows the matrices that a program computes for itself. The script says which operation a call is thought to
//! be, and each result is checked here, so a wrong guess can cost a chain its detail and never move a part.

use std::hash::BuildHasher;

use glam::{DMat4, DVec4};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::recipe::{Kind, Recipe, Trial, decode};
use super::{Held, graft, node, record};
use crate::program::Program;
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Args, Binding, DONE, Machine, Reply};
use crate::trace::{Code, Factor, Lens, NodeId, SiteId, Target, Unit, is_close};

/// A matrix is known by its numbers until between one and two times so many others have been made.
const GENERATION: usize = 2048;

/// The latest matrices, for when a program copies one number by number.
#[derive(Default)]
pub struct ByValue([FxHashMap<u64, Held>; 2]);

pub const TRACKING: &[Binding] = &[
    (&["$recognise"], 4, recognise),
    (&["$operate"], 4, operate),
    (&["$isKnown"], 3, |m, args| {
        let matrix = widened(args.get(1).items(), args.get(2).is_truthy());
        Ok(Value::Bool(
            node(m, args.get(0)).is_some_and(|node| is_close(&m.recorder.trace.matrix(node), &matrix)),
        ))
    }),
    (&["$stackPush", "$stackPop"], 4, push_or_pop),
    (&["$placesPoint"], 4, |_, args| {
        let matrix = widened(args.get(0).items(), args.get(1).is_truthy());
        let placed = glam::DVec2::from(args.spread(3).numbers());
        let numbers: Vec<f64> = args.get(2).items().iter().map(Value::number).collect();
        let flat = numbers.windows(2).map(|it| glam::DVec3::new(it[0], it[1], 0.0));
        let mut points = flat.chain(numbers.windows(3).map(glam::DVec3::from_slice));
        Ok(Value::Bool(points.any(|point| matrix.project_point3(point).truncate().abs_diff_eq(placed, 1e-4))))
    }),
    (&["$placed"], 5, |m, args| {
        let (matrix, [x, y]) =
            (widened(args.get(1).items(), args.get(2).is_truthy()), args.from(3).numbers());
        let node = chain_of(m, args.get(0), &matrix, m.recorder.call.site);
        m.named.points.truncate(super::RECENT);
        m.named.points.push_front((kurbo::Point::new(x, y), node));
        DONE
    }),
    (&["$holders"], 1, |m, args| {
        let holders =
            m.recorder.trace.sites.get(args.get(0).number() as usize).and_then(|site| site.holders.clone());
        Ok(Value::List(holders.unwrap_or_default().map(Value::Text).into()))
    }),
    (&["$sitesOfLibrary"], 1, |m, args| {
        Ok(sites_of_library(&m.program, args.get(0).number() as usize).map_or(Value::Null, Value::numbers))
    }),
    (&["$reportShared"], 3, |m, args| {
        let site = SiteId((args.get(0).number() as u32).min(m.recorder.trace.sites.len() as u32 - 1));
        m.recorder.report_at(site, Code::SharedMatrix, args.get(1).text(), &args.get(2).text());
        DONE
    }),
];

pub fn tracking(program: &Program) -> Vec<&'static str> {
    let mut scripts = Vec::new();
    if program.tracks_matrices {
        scripts.push(script!("runtime/dialects/user_matrix/storage.js"));
        scripts.push(script!("runtime/dialects/user_matrix/track.js"));
    }
    if program.tracks_matrices && *program.learned.borrow() == crate::program::Learned::UnderWay {
        scripts.push(script!("runtime/dialects/user_matrix/learn.js"));
    }
    scripts
}

/// The first and the last site of a script's file, unless that is a page or draws.
fn sites_of_library(program: &Program, script: usize) -> Option<[f64; 2]> {
    let source = &program.source;
    let file = source.file_at(*program.scripts.get(script)?.rows.first()?);
    let text = &source.text()[file.bytes.clone()];
    if source.files().len() == 1
        || source.page() == Some(file)
        || text.contains("drawArrays")
        || text.contains("drawElements")
    {
        return None;
    }
    let is_inside =
        |site: &crate::trace::Site| site.span.end > 0 && file.bytes.contains(&(site.span.start as usize));
    Some([
        program.sites.iter().position(is_inside)? as f64,
        program.sites.iter().rposition(is_inside)? as f64,
    ])
}

/// From 16, 9, 6 or 4 numbers. The shorter ones are of the plane.
pub fn widened(numbers: &[Value], is_by_rows: bool) -> DMat4 {
    let places: &[usize] = match numbers.len() {
        4 => &[0, 1, 4, 5],
        6 if is_by_rows => &[0, 1, 3, 4, 5, 7],
        6 => &[0, 1, 4, 5, 12, 13],
        9 => &[0, 1, 3, 4, 5, 7, 12, 13, 15],
        _ => &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    };
    let mut entries = DMat4::IDENTITY.to_cols_array();
    for (&place, number) in places.iter().zip(numbers) {
        entries[place] = number.number();
    }
    let matrix = DMat4::from_cols_array(&entries);
    if is_by_rows { matrix.transpose() } else { matrix }
}

impl ByValue {
    /// A copy may have been rounded to `float`.
    fn key(matrix: &DMat4) -> u64 {
        FxBuildHasher.hash_one(matrix.to_cols_array().map(|entry| (entry as f32 + 0.0).to_bits()))
    }

    fn find(&self, matrix: &DMat4) -> Option<Held> {
        let key = Self::key(matrix);
        self.0.iter().find_map(|generation| generation.get(&key).cloned())
    }

    fn note(&mut self, matrix: &DMat4, held: Held) {
        if self.0[0].len() >= GENERATION {
            self.0 = [FxHashMap::default(), std::mem::take(&mut self.0[0])];
        }
        self.0[0].insert(Self::key(matrix), held);
    }
}

/// The chain of some numbers: that of the held matrix which they are thought to be, or else of the latest like them.
pub fn known_chain(m: &mut Machine, guess: &Value, matrix: &DMat4) -> Option<NodeId> {
    if let Value::Held(held) = guess
        && is_close(&held.matrix(&m.recorder.trace), matrix)
    {
        return node(m, guess);
    }
    // Every joint at 0 has these numbers.
    if *matrix == DMat4::IDENTITY {
        return Some(NodeId::ROOT);
    }
    let held =
        m.named.by_value.find(matrix).filter(|held| is_close(&held.matrix(&m.recorder.trace), matrix))?;
    Some(m.named.holdings.node(&held, &mut m.recorder))
}

/// The same, or else a chain with no history. A guess of `true` says that the matrix is some other's inverse.
pub fn chain_of(m: &mut Machine, guess: &Value, matrix: &DMat4, site: SiteId) -> NodeId {
    if let Some(known) = known_chain(m, guess, matrix) {
        return known;
    }
    let view = Factor::from_view(matrix).filter(|_| *guess == Value::Bool(true));
    let factor = view.unwrap_or_else(|| decode(*matrix, None));
    let (mut parent, mut last) = (NodeId::ROOT, factor);
    if let (Factor::Matrix(_), Some((lens, rest))) = (&last, without_lens(matrix, m.recorder.trace.canvas)) {
        parent = m.recorder.node(parent, Factor::Lens(Box::new(lens)), None, site);
        last = Factor::Matrix(Box::new(rest));
    }
    let node = m.recorder.node(parent, last, None, site);
    hold(m, node, matrix);
    node
}

/// Takes a perspective out of a product that has lost its factors. Its angle cannot be known, and any will do.
fn without_lens(matrix: &DMat4, canvas: glam::DVec2) -> Option<(Lens, DMat4)> {
    let (depth, away) = (matrix.row(2), -matrix.row(3));
    let slope = depth.truncate().dot(away.truncate()) / away.truncate().length_squared();
    let offset = depth.w - slope * away.w;
    let lens = Lens::perspective(0.8, canvas.x / canvas.y, offset / (slope - 1.0), offset / (slope + 1.0));
    let scales = lens.matrix();
    let rest =
        DMat4::from_cols(matrix.row(0) / scales.x_axis.x, matrix.row(1) / scales.y_axis.y, away, DVec4::W)
            .transpose();
    is_close(&(scales * rest), matrix).then_some((lens, rest))
}

fn hold(m: &mut Machine, node: NodeId, matrix: &DMat4) -> Held {
    let held = Held::default();
    m.named.holdings.set(&held, node);
    m.named.by_value.note(matrix, held.clone());
    held
}

/// Takes a call's numbers and whether its matrices are kept by rows. Then, for each of two trials, how many entries a
/// matrix has and those of all its operands and its result, in one list.
fn recognise(_: &mut Machine, args: Args) -> Reply {
    let numbers: Vec<f64> = args.get(0).items().iter().map(Value::number).collect();
    let trials = [2, 3].map(|index| {
        let (size, entries) = args.get(index).items().split_first().unwrap_or((&Value::Undefined, &[]));
        let each = entries.chunks((size.number() as usize).max(1)).take(5);
        let mut operands: Vec<DMat4> =
            each.map(|entries| widened(entries, args.get(1).is_truthy())).collect();
        Trial { result: operands.pop().unwrap_or(DMat4::NAN), operands }
    });
    let recipe =
        (trials[0].operands.len() == trials[1].operands.len()).then(|| Recipe::recognise(&numbers, &trials));
    Ok(recipe.flatten().map_or(Value::Null, |recipe| Value::numbers(recipe.to_numbers())))
}

/// Takes a recipe with its layout and which holder names its result, then the call's numbers and its result. Then the
/// held matrix and the entries of its left operand, and of its right. Makes a step, and gives the result's held matrix.
fn operate(m: &mut Machine, args: Args) -> Reply {
    let Recipe { left, right, form } = Recipe::from_numbers(args.spread(0).numbers());
    let (is_by_rows, holder) = (args.spread(0).get(6).is_truthy(), args.spread(0).get(7).number() as u8);
    let numbers: Vec<f64> = args.get(1).items().iter().map(Value::number).collect();
    let (result, site, step) =
        (widened(args.get(2).items(), is_by_rows), m.recorder.call.site, m.recorder.next_step());
    let [(before, left), (after, right)] = [(left, 3), (right, 5)].map(|(side, at)| match side {
        None => (DMat4::IDENTITY, NodeId::ROOT),
        Some(_) => {
            let matrix = widened(args.get(at + 1).items(), is_by_rows);
            (matrix, chain_of(m, args.get(at), &matrix, site))
        }
    });
    let usual = form.factor(&numbers);
    let is_right =
        |factor: &Factor| is_close(&(factor.applied_to(before) * after), &result) || !result.is_finite();
    let factor = match usual.clone().filter(is_right) {
        Some(factor) => factor,
        None => decode(before.inverse() * result * after.inverse(), usual.as_ref()),
    };
    let name = match factor {
        Factor::Identity => "multiply",
        Factor::Translate(_) => "translate",
        Factor::Rotate { .. } => "rotate",
        Factor::Scale(_) => "scale",
        Factor::LookAt(_) => "lookAt",
        Factor::Lens(_) => "project",
        Factor::Matrix(_) => "transform",
    };
    if matches!(form.kind, Kind::Turn | Kind::TurnAboutGiven) && m.recorder.trace.graph.is_empty() {
        m.recorder.trace.unit = if form.gain.abs() == 1.0 { Unit::Radians } else { Unit::Degrees };
    }
    let has_factor = factor != Factor::Identity;
    let middle = if has_factor { m.recorder.node(left, factor, Some(step), site) } else { left };
    let mut product = graft(m, middle, right);
    if result.is_finite() && !is_close(&m.recorder.trace.matrix(product), &result) {
        product = m.recorder.node(NodeId::ROOT, Factor::Matrix(Box::new(result)), Some(step), site);
    }
    m.recorder.call.name = name;
    m.recorder.call.set_args(if has_factor { args.get(1).items() } else { &[] });
    m.recorder.trace.written.push((step, holder.min(2)));
    record(m, product, usize::from(left != NodeId::ROOT || right != NodeId::ROOT), Target::Named);
    Ok(Value::Held(hold(m, product, &result)))
}

/// Takes the held matrix, the entries and the layout of what goes on an array or has come off it, and how long the array was.
fn push_or_pop(m: &mut Machine, args: Args) -> Reply {
    let (pushes, length) = (m.recorder.call.name == "$stackPush", args.get(3).number());
    let given = Some(args.get(1)).filter(|entries| entries.is_truthy());
    let matrix = given.map(|entries| widened(entries.items(), args.get(2).is_truthy()));
    let top = matrix.map(|matrix| chain_of(m, args.get(0), &matrix, m.recorder.call.site));
    let recorder = &mut m.recorder;
    recorder.call.args.clear();
    (recorder.call.name, recorder.target) = (if pushes { "push" } else { "pop" }, Target::Model);
    let depth = recorder.trace[recorder.stack(Target::Model).level].depth;
    if pushes {
        // The program has emptied its array, or made a new one.
        if length == 0.0 && recorder.trace[recorder.stack(Target::Model).level].push.is_none() {
            recorder.empty_stack(Target::Model);
        }
        recorder.set_current(Target::Model, top.unwrap_or_default());
        recorder.push(false);
    } else if length == 0.0 || depth > 0 {
        recorder.pop();
    }
    DONE
}
