//! Links the views: the parts that a line, a step, a level or a joint bears on, and the lines that
//! bear on a part.

use rustc_hash::FxHashMap;

use super::Scene;
use crate::trace::{Action, LevelId};

/// Something that a reader can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A row of the text.
    Line(u32),
    Step(usize),
    Level(LevelId),
    Joint(usize),
    Item(usize),
    /// Every instance of a shared part.
    Class(usize),
}

/// What a line has to do with the selected part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineMark {
    Draws,
    /// It made a factor of the part's matrix, at this depth.
    Places(u32),
    /// It made transforms before the part was drawn, and all of them were undone.
    Undone,
}

impl Scene {
    /// For each draw, whether the subject bears on it.
    pub fn concerned(&self, subject: Subject) -> Vec<bool> {
        let (trace, hierarchy) = (&*self.trace, self.hierarchy());
        let mut nodes = vec![false; trace.nodes.len()];
        let mut levels = vec![false; trace.levels.len()];
        let mut scopes = vec![false; trace.scopes.len()];
        let mut draws = vec![false; trace.draws.len()];
        let mut steps = Vec::new();
        let mut items = Vec::new();
        match subject {
            Subject::Step(step) => steps.push(step),
            Subject::Level(level) => {
                levels.iter_mut().skip(level.index()).take(1).for_each(|flag| *flag = true)
            }
            Subject::Line(line) => {
                steps.extend((0..trace.steps.len()).filter(|&step| trace.row(&trace.steps[step]) == line));
                for (flag, scope) in scopes.iter_mut().zip(&trace.scopes).skip(1) {
                    *flag = [scope.entered_at, scope.border].iter().any(|&site| trace[site].span.row == line);
                }
            }
            Subject::Joint(joint) => {
                for effect in self.structure.influence.joints.get(joint).into_iter() {
                    effect.drives.iter().for_each(|drive| nodes[drive.node.index()] = true);
                    let direct = effect.reshapes.iter().map(|it| it.0).chain(effect.restyles.iter().copied());
                    steps.extend(direct.map(|step| step as usize));
                }
            }
            Subject::Item(item) => items.extend(Some(item).filter(|&item| item < hierarchy.items.len())),
            Subject::Class(class) => {
                items.extend(hierarchy.classes.get(class).into_iter().flat_map(|it| &it.members))
            }
        }
        for item in items {
            // A bare joint stands for all that it carries.
            let reach = if hierarchy.items[item].draws.is_empty() { usize::MAX } else { 1 };
            for draw in
                hierarchy.walk(&[item]).take(reach).flat_map(|item| hierarchy.items[item].draws.clone())
            {
                draws[draw as usize] = true;
            }
        }
        for (index, step) in steps.into_iter().filter_map(|index| Some((index, trace.steps.get(index)?))) {
            match step.action {
                Action::Push => levels[step.state.stack(step.target).level.index()] = true,
                Action::Pop => levels[trace.state_before(index).stack(step.target).level.index()] = true,
                Action::Transform(node) => nodes[node.index()] = true,
                Action::Draw(draw) => draws[draw.index()..][..trace.draws_with(draw).len()].fill(true),
                _ => {}
            }
        }
        // A factor of the program's own matrices stands in every product that was made with it.
        let made_by: rustc_hash::FxHashSet<u32> = nodes
            .iter()
            .zip(&trace.nodes)
            .filter(|(flag, _)| **flag)
            .filter_map(|(_, node)| node.step)
            .collect();
        for (flag, node) in nodes.iter_mut().zip(&trace.nodes) {
            *flag |= node.step.is_some_and(|step| made_by.contains(&step))
                && !matches!(subject, Subject::Joint(_));
            *flag |= node.site != Default::default() && subject == Subject::Line(trace[node.site].span.row);
        }
        inherit(&mut nodes, |index| trace.nodes[index].parent.index());
        inherit(&mut levels, |index| trace.levels[index].saved.level.index());
        inherit(&mut scopes, |index| trace.scopes[index].parent.index());
        for (flag, draw) in draws.iter_mut().zip(&trace.draws) {
            let step = &trace.steps[draw.step as usize];
            let stacks = [step.state.model, step.state.projection];
            *flag |= nodes[draw.node.index()]
                || nodes[step.state.projection.current.index()]
                || scopes[step.scope.index()];
            *flag |= stacks.iter().any(|stack| levels[stack.level.index()]);
        }
        draws
    }

    /// For each draw, whether a mistake at a step bears on it. None if it bears on none.
    pub fn affected_by(&self, step: usize) -> Option<Vec<bool>> {
        let (trace, made) = (&*self.trace, self.trace.steps.get(step)?);
        let draws = match made.action {
            // What follows a push that has lost its pop, once its function or loop is over.
            Action::Push if made.scope != Default::default() => {
                let is_outside = |draw: &crate::trace::Draw| {
                    trace.enclosing(trace.steps[draw.step as usize].scope).all(|scope| scope != made.scope)
                };
                trace.draws.iter().map(|draw| draw.step as usize > step && is_outside(draw)).collect()
            }
            Action::Ignored(..) => trace.draws.iter().map(|draw| draw.step as usize > step).collect(),
            _ => self.concerned(Subject::Step(step)),
        };
        Some(draws).filter(|draws| draws.contains(&true))
    }

    /// By line, how the code bears on an item.
    pub fn line_marks(&self, item: usize) -> FxHashMap<u32, LineMark> {
        let (trace, item) = (&*self.trace, &self.hierarchy().items[item]);
        let earlier = trace.steps.range(0..item.step as usize);
        let transforms = earlier
            .filter(|step| matches!(step.action, Action::Transform(_)) && step.target == Default::default());
        let mut marks: FxHashMap<u32, LineMark> =
            transforms.map(|step| (trace.row(step), LineMark::Undone)).collect();
        let placing = trace.ancestry(item.node).filter(|&node| trace[node].site != Default::default());
        marks.extend(
            placing.map(|node| (trace[trace[node].site].span.row, LineMark::Places(trace.depth_at(node)))),
        );
        for draw in item.draws.clone() {
            let frames = self.call_stack(&trace.steps[trace.draws[draw as usize].step as usize]);
            for frame in frames {
                let mark = marks.entry(frame.span.row).or_insert(LineMark::Draws);
                if *mark == LineMark::Undone {
                    *mark = LineMark::Draws;
                }
            }
        }
        marks
    }
}

/// Passes flags down a tree in which a parent comes before its children.
fn inherit(flags: &mut [bool], parent: impl Fn(usize) -> usize) {
    for index in 1..flags.len() {
        flags[index] |= flags[parent(index)];
    }
}
