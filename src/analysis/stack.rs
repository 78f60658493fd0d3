//! The matrix stack at a step, as rows to show.

use std::borrow::Cow;

use glam::DMat4;

use super::chain::product;
use super::figure::{exact_to, short};
use super::world::camera_node;
use super::{Link, Scene};
use crate::trace::{Action, Colour, Factor, LevelId, NodeId, Pose, Stack, Style, StyleId, Target};

/// A deeper stack shows only its top.
const MAX_ENTRIES: usize = 64;

/// Which numbers to give for a matrix of the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    World,
    /// The API's own, which has the camera in it.
    WithCamera,
}

/// How a level's matrix comes from that of the level beneath it.
pub struct Recipe {
    /// It started as a copy of that level, or of its source, and has not been replaced since.
    pub is_from_below: bool,
    pub links: Vec<Link>,
    /// It begins with a camera, which is not among the links.
    pub omits_camera: bool,
}

#[derive(Clone, Debug)]
pub struct StackView {
    /// The current matrix first, then the saved ones downwards.
    pub entries: Vec<Entry>,
    /// What the step has just popped.
    pub discarded: Option<Entry>,
    /// The step has just pushed, so the first entry is a fresh copy of the second.
    pub just_copied: bool,
    pub depth: u32,
    pub deepest: u32,
    /// How many matrices the API can hold, the current one included.
    pub capacity: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub depth: u32,
    pub level: LevelId,
    pub node: NodeId,
    /// The node of a scene graph that it belongs to, or else the function that pushed it.
    pub owner: Option<String>,
    /// The line that pushed it; the base has none.
    pub line: Option<u32>,
    /// For one of the program's own matrices, its name. The line is then the one that last wrote it.
    pub name: Option<String>,
    /// For such a matrix, the nearest other of them that it was made from.
    pub source: Option<(String, NodeId)>,
    pub rows: MatrixRows,
    /// "mirrored" or "flattened".
    pub remark: Option<&'static str>,
    /// The styles that go with it, where a push keeps them: a name, a value and perhaps a swatch.
    pub styles: Vec<(&'static str, String, Option<Colour>)>,
}

/// A matrix as text, row by row, with each entry marked if it has just changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatrixRows(pub Vec<Vec<(String, bool)>>);

impl MatrixRows {
    /// 3×3 for the plane, 4×4 for space.
    pub fn new(matrix: &DMat4, before: &DMat4, is_3d: bool) -> Self {
        let kept: &[usize] = if is_3d { &[0, 1, 2, 3] } else { &[0, 1, 3] };
        let text = |number: f64| match number.abs() {
            ..100.0 => exact_to(number, 2).replace('-', "−"),
            _ => short(number),
        };
        let cell = |row: usize, column: usize| {
            let (now, then) = (matrix.col(column)[row], before.col(column)[row]);
            (text(now), (now - then).abs() > 1e-9 || now.is_nan() != then.is_nan())
        };
        Self(kept.iter().map(|&row| kept.iter().map(|&column| cell(row, column)).collect()).collect())
    }
}

impl Scene {
    /// A stack just after a step. With no step, it is the stack that the frame starts with.
    pub fn stack_view(&self, step: Option<usize>, target: Target, space: Space) -> StackView {
        let trace = &*self.trace;
        let space = if target == Target::Model { space } else { Space::WithCamera };
        let state = step.map(|index| trace.steps[index].state).unwrap_or(trace.opening);
        let before = step.map(|index| trace.state_before(index)).unwrap_or(trace.opening);
        let action = step
            .map(|index| &trace.steps[index])
            .filter(|step| step.target == target)
            .map(|step| step.action);
        let (stack, previous) = (state.stack(target), before.stack(target));

        let changed_from =
            if matches!(action, Some(Action::Transform(_))) { previous.current } else { stack.current };
        let saved = trace.open_levels(stack.level).take(MAX_ENTRIES).map(|id| &trace[id]);
        let saved = saved.map(|level| self.entry(level.saved, level.saved.current, level.style, space));
        StackView {
            entries: std::iter::once(self.entry(stack, changed_from, state.style, space))
                .chain(saved)
                .collect(),
            discarded: (action == Some(Action::Pop))
                .then(|| self.entry(previous, previous.current, before.style, space)),
            just_copied: action == Some(Action::Push),
            depth: trace[stack.level].depth,
            deepest: trace.deepest(target),
            capacity: trace.dialect.facts().capacity,
        }
    }

    /// The program's own matrices as they stand after a step, the latest written first. There are
    /// none for a program that uses a stack.
    pub fn named_matrices(&self, step: usize) -> Vec<Entry> {
        let trace = &*self.trace;
        let mut entries: Vec<Entry> = Vec::new();
        let has_any = trace.levels.len() == 1 && trace.has_step_on(Target::Named);
        let written = (0..=step).rev().filter(|&index| trace.steps[index].target == Target::Named);
        for index in written.take(if has_any { 100 * MAX_ENTRIES } else { 0 }) {
            let (step, name) = (&trace.steps[index], trace.matrix_name(index));
            let Action::Transform(node) = step.action else { continue };
            // A result that no variable takes is shown only while it is the latest.
            if name.is_none() && !entries.is_empty() {
                continue;
            }
            let name =
                name.map_or_else(|| step.call.trim_start_matches("create").to_lowercase().into(), Cow::from);
            if entries.len() < MAX_ENTRIES && entries.iter().all(|entry| entry.name.as_deref() != Some(&name))
            {
                let name = Some(name.into_owned());
                let entry = self.entry(
                    Stack { current: node, level: LevelId::BASE },
                    node,
                    step.state.style,
                    Space::WithCamera,
                );
                entries.push(Entry { name, line: Some(trace.line(step)), styles: Vec::new(), ..entry });
            }
        }
        for index in 0..entries.len() {
            let (own, earlier) = (entries[index].node, &entries[index + 1..]);
            let held_by =
                |node| earlier.iter().find(|other| other.node == node)?.name.clone().zip(Some(node));
            entries[index].source = trace.ancestry(own).find_map(held_by);
        }
        entries
    }

    /// The step that draws a part. A library's group draws nothing, and is in place once its own transforms are made.
    pub fn step_showing(&self, item: usize) -> usize {
        let item = &self.hierarchy().items[item];
        let placed =
            self.trace[item.node].step.filter(|_| item.draws.is_empty() && !self.trace.graph.is_empty());
        item.step.max(placed.unwrap_or(0)) as usize
    }

    pub fn uses_projection(&self) -> bool {
        self.trace.opening.projection != Stack::default() || self.trace.has_step_on(Target::Projection)
    }

    pub fn recipe(&self, entry: &Entry, space: Space) -> Recipe {
        let trace = &*self.trace;
        let camera = if space == Space::World { camera_node(trace, entry.node) } else { NodeId::ROOT };
        let below = (entry.level != LevelId::BASE).then(|| trace[entry.level].saved.current);
        let below = below.or(entry.source.as_ref().map(|(_, node)| *node));
        let mut start = NodeId::ROOT;
        for node in trace.ancestry(entry.node) {
            // An identity that is loaded starts a chain of its own, though it may hang from the same root.
            if Some(node) == below || node == camera || *trace.factor(node) == Factor::Identity {
                start = node;
                break;
            }
        }
        let is_from_below = Some(start) == below;
        let omits_camera = !is_from_below && camera != NodeId::ROOT;
        Recipe { is_from_below, links: self.links(entry.node, start), omits_camera }
    }

    /// A factor's symbol, and after it whatever drives it and is not named there: `Ry(45°) by year, time`.
    pub fn named_symbol(&self, link: &Link, pose: &Pose) -> String {
        let mut names: Vec<&str> = Vec::new();
        for (joint, argument, _) in self.structure.drivers(link.node) {
            let joint = &self.structure.joints[joint];
            let is_said =
                self.plain_joint(link.node, argument, pose).is_some() || names.contains(&joint.name.as_str());
            if !is_said && !joint.is_added {
                names.push(&joint.name);
            }
        }
        if !self.structure.influence.clock.drives_of(link.node).is_empty() {
            names.push("time");
        }
        let symbol = self.symbol(link, pose);
        match names[..] {
            [] => symbol,
            [_] | [_, _] => format!("{symbol} by {}", names.join(", ")),
            [first, ..] => format!("{symbol} by {first}…"),
        }
    }

    /// Whether the API's matrices hold a camera at a step, and so differ from the world's.
    pub fn has_camera_at(&self, step: Option<usize>) -> bool {
        let state = step.map_or(self.trace.opening, |step| self.trace.steps[step].state);
        camera_node(&self.trace, state.model.current) != NodeId::ROOT
    }

    fn matrix_in(&self, node: NodeId, space: Space) -> DMat4 {
        match camera_node(&self.trace, node) {
            camera if space == Space::World && camera != NodeId::ROOT => product(&self.links(node, camera)),
            _ => self.trace.matrix(node),
        }
    }

    fn entry(&self, stack: Stack, changed_from: NodeId, style: StyleId, space: Space) -> Entry {
        let trace = &*self.trace;
        let level = &trace[stack.level];
        let push = level.push.map(|push| &trace.steps[push as usize]);
        let owner = push.and_then(|push| {
            trace.calls(push.scope).map(|id| &trace[trace[id].border].name).find(|name| !name.is_empty())
        });
        let node = trace.graph_node(stack.level).map(|node| trace.graph[node].name.to_string());
        let matrix = &self.matrix_in(stack.current, space);
        let is_lens = trace.is_3d
            && space == Space::WithCamera
            && trace.ancestry(stack.current).any(|id| matches!(*trace.factor(id), Factor::Lens(_)));
        let has_styles =
            level.keeps_style || (stack.level == LevelId::BASE && trace.dialect.facts().pushes_styles);
        Entry {
            depth: trace[stack.level].depth,
            level: stack.level,
            node: stack.current,
            owner: node.or_else(|| owner.map(|name| format!("{name}()"))),
            line: (stack.level != LevelId::BASE).then(|| trace[level.site].span.line),
            name: None,
            source: None,
            rows: MatrixRows::new(matrix, &self.matrix_in(changed_from, space), trace.is_3d),
            remark: match matrix.determinant() {
                _ if is_lens => None,
                0.0 => Some("flattened"),
                ..0.0 => Some("mirrored"),
                _ => None,
            },
            styles: if has_styles { styles(&trace[style], &trace.styles[0]) } else { Vec::new() },
        }
    }
}

/// The main settings of a style, and those others that differ from the first style's.
fn styles(style: &Style, first: &Style) -> Vec<(&'static str, String, Option<Colour>)> {
    let others = [
        (style.alpha != first.alpha).then(|| ("alpha", short(style.alpha))),
        (style.pen.cap != first.pen.cap).then(|| ("cap", format!("{:?}", style.pen.cap).to_lowercase())),
        (style.pen.join != first.pen.join).then(|| ("join", format!("{:?}", style.pen.join).to_lowercase())),
        (!style.pen.dashes.is_empty()).then(|| ("dashes", "on".into())),
        (style.font != first.font).then(|| ("font", style.font.css.clone())),
        style.clip.is_some().then(|| ("clip", "on".into())),
    ];
    let mut shown = vec![
        ("fill", style.fill.css(), Some(style.fill)),
        ("stroke", style.stroke.css(), Some(style.stroke)),
        ("width", short(style.pen.width), None),
    ];
    shown.extend(others.into_iter().flatten().map(|(name, value)| (name, value, None)));
    shown
}
