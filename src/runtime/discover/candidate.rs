//! The numbers of a program that may be joints, and what their names and uses say before any is nudged.

use std::f64::consts::{PI, TAU};

use rustc_hash::FxHashSet;

use super::model_data::matrix_entries;
use crate::program::{JointNote, Program, is_generated};
use crate::runtime::engine::failure::BROWSER_NAMES;
use crate::runtime::playback::{Sandbox, Start};
use crate::trace::{Pose, Trace};

const MAX_CANDIDATES: usize = 200;

const ANGLES: &str = "ang theta phi deg rot";

/// A number that may be a joint.
pub struct Candidate<'a> {
    pub name: &'a str,
    /// The value that the program gives it, if it gives one.
    pub declared: Option<f64>,
    pub note: Option<&'a JointNote>,
    /// It is a slider of the page or the mouse, with the range that the page states, if it does.
    pub control: Option<Option<(f64, f64)>>,
    pub is_whole: bool,
    pub is_flag: bool,
    /// The program itself adds to it.
    pub is_stepped: bool,
    /// Its name says that it counts frames or time.
    pub is_counter: bool,
    /// It may be an angle that reaches the picture through sines and cosines.
    pub may_circle: bool,
    /// Its name stands in the argument of a rotation.
    pub turns: bool,
}

/// The likeliest come first, since the budget may run out. Undeclared numbers lead, since they have no
/// value at all until they are understood.
pub fn candidates<'a>(
    program: &'a Program,
    undeclared: &'a Pose,
    starts: &'a [Start],
    frame: &Trace,
) -> Vec<Candidate<'a>> {
    let notes = &program.joint_notes;
    let turns = |path: &str| [root(path), last_word(path)].iter().any(|word| program.turning.contains(*word));
    let candidate = |name: &'a str| {
        let start = starts.iter().find(|start| start.path == name);
        Candidate {
            name,
            declared: start.and_then(|start| start.value).filter(|_| !undeclared.contains_key(name)),
            note: notes.iter().find(|note| note.name == name),
            control: start.filter(|start| start.is_control).map(|start| start.range),
            is_whole: program.is_whole(name),
            is_flag: start.is_some_and(|start| start.is_flag),
            is_stepped: program.stepped.contains(root(name)),
            is_counter: !program.is_listing && is_counter(name),
            may_circle: program.has_sines && !matches!(name, "mouseX" | "mouseY"),
            turns: turns(name),
        }
    };
    let mut unbidden: Vec<&Start> =
        starts.iter().filter(|start| notes.is_empty() && start.independent).collect();
    let entries = matrix_entries(starts, frame);
    unbidden.retain(|start| {
        let is_constant = start.value.is_some_and(|value| is_conversion(&start.path, value));
        start.is_control || !(is_constant || entries.contains(start.path.as_str()))
    });
    unbidden.sort_by_key(|start| {
        (
            !start.is_control || start.is_flag,
            !turns(&start.path),
            !program.stepped.contains(root(&start.path)),
            start.path.matches(['.', '[']).count(),
        )
    });
    let names = undeclared.keys().chain(notes.iter().map(|note| &note.name));
    let names = names.chain(unbidden.into_iter().map(|start| &start.path).take(MAX_CANDIDATES));
    let mut seen = FxHashSet::default();
    names.filter(|name| seen.insert(*name)).map(|name| candidate(name)).collect()
}

/// The variable that a path starts from.
fn root(path: &str) -> &str {
    path.split(['.', '[']).next().unwrap_or(path)
}

fn last_word(path: &str) -> &str {
    path.rsplit('.').next().map_or(path, root)
}

fn is_counter(path: &str) -> bool {
    says(last_word(path), "frame count tick time") && !says(last_word(path), ANGLES)
}

fn says(name: &str, words: &str) -> bool {
    let name = name.to_lowercase();
    words.split(' ').any(|word| name.contains(word))
}

pub fn undeclared_numbers<'a>(
    program: &'a Program,
    sandbox: &'a Sandbox,
) -> impl Iterator<Item = String> + 'a {
    let free = program
        .free_names
        .iter()
        .filter(|free| {
            (program.is_listing || program.joint_notes.iter().any(|note| note.name == free.name))
                && free.may_be_number
        })
        .map(|free| &free.name);
    let is_open = move |name: &&String| {
        sandbox.unknown_names().contains(name)
            && !BROWSER_NAMES.contains(&name.as_str())
            && !program.independent.contains(*name)
            && !is_generated(name)
    };
    free.filter(is_open).take(MAX_CANDIDATES).cloned()
}

/// A constant such as `TAU` or `DEG` is arithmetic, and no part of the model.
fn is_conversion(name: &str, value: f64) -> bool {
    let slack = if name.to_lowercase().contains("pi") { 1e-3 } else { 1e-5 };
    [PI, TAU, PI / 180.0, 180.0 / PI].iter().any(|constant| (value / constant - 1.0).abs() < slack)
}
