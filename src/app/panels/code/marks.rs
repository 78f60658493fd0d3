//! What the run has to say of one file's lines, as plain data for either editor. Lines count from 1 in that file.

use serde::Serialize;

use crate::analysis::LineMark;
use crate::app::State;
use crate::program::{File, Source};
use crate::trace::{Diagnostic, Severity};

const MAX_BARS: usize = 3;
const MAX_PROBLEMS: usize = 200;

#[derive(Default, Serialize)]
pub struct Marks {
    /// The later of two on one line wins.
    pub bands: Vec<Band>,
    /// The calls that a pop undid before the selected part was drawn.
    pub dimmed: Vec<u32>,
    /// For each open push, its line, that of its pop, and its depth.
    pub bars: Vec<[u32; 3]>,
    /// What the current line's call was given.
    pub gloss: Option<String>,
    pub problems: Vec<Problem>,
    pub breakpoints: Vec<u32>,
    /// The line that is pointed at, if its call can be given a slider.
    pub offer: Option<u32>,
}

#[derive(Serialize)]
pub struct Band {
    pub line: u32,
    pub role: Role,
    pub depth: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It places or draws the selected part.
    Places,
    Draws,
    /// It has called the function that the step is in.
    Caller,
    Current,
}

#[derive(Serialize)]
pub struct Problem {
    pub line: u32,
    /// In UTF-16 units from the start of the line.
    pub columns: [usize; 2],
    pub severity: Severity,
    pub text: String,
}

impl Marks {
    /// `pointed` is the line under the pointer.
    pub fn of(state: &State, file: &File, pointed: Option<u32>) -> Self {
        let (source, live) = (&state.document.source, &state.live);
        let line =
            |row: u32| Some(source.line_of(row)).filter(|&line| line > 0 && source.file_at(row) == file);
        let problem = |it: &Diagnostic| Some(Problem::new(source, it, line(it.span.row)?));
        let mut marks = Self {
            problems: live.diagnostics.iter().filter_map(problem).take(MAX_PROBLEMS).collect(),
            breakpoints: state.stepper.breakpoints.iter().filter_map(|&row| line(row)).collect(),
            ..Self::default()
        };
        if live.is_stale {
            return marks;
        }
        let (scene, trace) = (&live.scene, &*live.scene.trace);
        let band = |row: u32, role: Role, depth: u32| Some(Band { line: line(row)?, role, depth });
        for (row, mark) in state.focus.item.map(|item| scene.line_marks(item)).unwrap_or_default() {
            match mark {
                LineMark::Places(depth) => marks.bands.extend(band(row, Role::Places, depth)),
                LineMark::Draws => marks.bands.extend(band(row, Role::Draws, 0)),
                LineMark::Undone => marks.dimmed.extend(line(row)),
            }
        }
        if let Some(step) = state.stepper.step.map(|step| &trace.steps[step]) {
            let (row, depth) = (trace.row(step), trace.depth(step));
            marks.bands.extend(
                scene.call_stack(step).iter().filter_map(|call| band(call.span.row, Role::Caller, depth)),
            );
            marks.bands.extend(band(row, Role::Current, depth));
            marks.gloss = scene.gloss(step);
            for level in trace.open_levels(step.state.model.level).take(MAX_BARS).map(|id| &trace[id]) {
                let end = level.pop.map_or(row, |pop| trace.row(&trace.steps[pop as usize]));
                if let (Some(from), Some(to)) = (line(trace[level.site].span.row), line(end)) {
                    marks.bars.push([from.min(to), from.max(to), level.depth]);
                }
            }
        }
        marks.offer = pointed.filter(|&line| can_have_slider(state, file.row(line)));
        marks
    }
}

impl Problem {
    fn new(source: &Source, diagnostic: &Diagnostic, line: u32) -> Self {
        let (row, bytes) = (source.row_bytes(diagnostic.span.row), diagnostic.span.bytes());
        let column = |byte: usize| {
            let before = source.text().get(row.start..byte.clamp(row.start, row.end));
            before.unwrap_or_default().encode_utf16().count()
        };
        let text = format!("{} {}", diagnostic.message, diagnostic.hint).replace('`', "");
        Self { line, columns: [column(bytes.start), column(bytes.end)], severity: diagnostic.severity, text }
    }
}

fn can_have_slider(state: &State, row: u32) -> bool {
    let live = &state.live;
    let (Some(session), Some(step)) = (&live.session, live.scene.transform_on(row)) else { return false };
    let offered = session.call_joints(&live.scene.trace, step);
    offered.iter().any(|joint| live.joints().iter().all(|known| known.name != joint.name))
}
