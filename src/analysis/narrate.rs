//! Steps and factors in plain English.

use glam::DVec3;

use super::Scene;
use super::chain::{Link, axis_name};
use super::figure::{count, degrees, point, short};
use crate::trace::{Action, Factor, Ink, NodeId, Refusal, Span, Step, Target, Unit};

/// What a step did: the call's name, and the rest of a sentence that starts with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub call: String,
    pub rest: String,
}

/// One line of the call stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallFrame {
    pub function: String,
    /// The call that the function has reached.
    pub span: Span,
}

impl Scene {
    pub fn sentence(&self, index: usize) -> Sentence {
        let trace = &*self.trace;
        let step = &trace.steps[index];
        let stack = step.state.stack(step.target);
        let before = trace.state_before(index).stack(step.target);
        let (things, which) = match step.target {
            Target::Model => ("the axes", ""),
            Target::Projection => ("the projection", "projection "),
            Target::Texture => ("the texture", "texture "),
            Target::Named => ("the axes", ""),
        };
        let rest = match step.action {
            Action::Push | Action::Pop | Action::Transform(_) if step.target == Target::Texture => {
                "works on the texture matrix, which moves no part".into()
            }
            Action::Push if let Some(node) = trace.graph_node(stack.level) => {
                format!("saves the parent's matrix, and enters {}", trace.graph[node].name)
            }
            Action::Pop if let Some(node) = trace.graph_node(before.level) => {
                format!("leaves {}, and goes back to its parent's matrix", trace.graph[node].name)
            }
            Action::Push => {
                let kept = if trace[stack.level].keeps_style { "matrix and styles" } else { "matrix" };
                format!(
                    "puts a copy of the current {which}{kept} on the stack, which is now {} deep",
                    trace[stack.level].depth
                )
            }
            Action::Pop => {
                let (level, line) = (&trace[before.level], trace[trace[before.level].site].span.line);
                let when = if level.push.is_some() { "" } else { ", before this frame" };
                format!(
                    "discards the current {which}matrix and goes back to the one saved on line {line}{when}"
                )
            }
            Action::Transform(node) if step.target == Target::Named => {
                let name = trace.matrix_name(index);
                let makes = name.map_or("makes".into(), |name| format!("sets {name} to"));
                let name = name.unwrap_or("a new matrix");
                match trace.ancestry(node).count() {
                    0 => format!("{makes} the identity"),
                    1 => format!(
                        "{makes} a matrix that {}{}",
                        self.deed(trace.factor(node), true, things),
                        self.driven_by(node)
                    ),
                    _ if trace[node].step == Some(index as u32) => {
                        self.deed(trace.factor(node), true, &format!("the axes of {name}"))
                            + &self.driven_by(node)
                    }
                    factors => format!("{makes} a product, now of {factors} factors"),
                }
            }
            Action::Transform(node)
                if *trace.factor(node) == Factor::Identity && trace[node].parent == NodeId::ROOT =>
            {
                format!("puts {things} back to the identity, whatever came before")
            }
            Action::Transform(node)
                if *trace.factor(node) == Factor::Identity && trace[node].parent != before.current =>
            {
                format!("makes the current {which}matrix one that the program has kept")
            }
            Action::Transform(node)
                if trace[node].parent != before.current
                    && !trace.dialect.facts().has_own_stack
                    && !trace.factor(node).is_viewing() =>
            {
                format!("replaces the current {which}matrix, whatever came before")
            }
            Action::Transform(node) => self.deed(trace.factor(node), true, things) + &self.driven_by(node),
            Action::Draw(_) if step.call == crate::trace::PLACEHOLDER => {
                "is not defined, so a grey box stands in for it, in the current axes".into()
            }
            Action::Draw(id) => {
                let noun = trace[id].shape.noun();
                let verb = if trace[id].ink == Ink::Stroke { "outlines" } else { "draws" };
                let name = self.hierarchy().item_of(id).map(|item| &self.hierarchy().items[item].name);
                let what = name
                    .filter(|name| *name != noun)
                    .map_or(format!("the {noun}"), |name| format!("the {noun} for {name}"));
                let axes = if trace[id].node == step.state.model.current {
                    "current axes"
                } else {
                    "axes where its points were given"
                };
                format!("{verb} {what} in the {axes}")
            }
            Action::Erase(_) if step.call == "background" => "fades what was drawn before".into(),
            Action::Erase(_) if step.call != "clearRect" => "wipes the canvas, and empties the stack".into(),
            Action::Erase(_) => "wipes a rectangle of the canvas, in the current axes".into(),
            Action::Other => match step.call {
                "glMatrixMode" if step.target == Target::Model => {
                    "sends the next calls to the modelview stack".into()
                }
                "glMatrixMode" => format!("sends the next calls to the {which}stack"),
                "clip" => "keeps later ink inside the current path".into(),
                _ if Some(index as u32) != trace.cleared
                    && trace.labels.iter().any(|label| label.step as usize == index) =>
                {
                    "writes text at a point of the current axes".into()
                }
                _ => "clears the picture, and leaves the matrices as they are".into(),
            },
            Action::Ignored(_, refusal) if trace.dialect.facts().has_own_stack => {
                format!("returns false, because {}", reason(refusal))
            }
            Action::Ignored(_, refusal) => format!("is ignored, because {}", reason(refusal)),
        };
        Sentence { call: trace.call_name(step).to_owned(), rest: rest + "." }
    }

    /// A link as an instruction: "Turn the axes by 30°". `things` is what it moves.
    pub fn instruction(&self, link: &Link, things: &str) -> String {
        let deed = self.deed(&link.factor, false, things);
        deed[..1].to_uppercase() + &deed[1..]
    }

    /// The values of a step's arguments, to show beside its line.
    pub fn gloss(&self, step: &Step) -> Option<String> {
        let Action::Transform(node) = step.action else { return None };
        match self.trace.factor(node) {
            _ if self.trace[node].site != step.site => None,
            Factor::Rotate { radians, .. } if self.trace.unit == Unit::Radians => {
                Some(format!("{} rad = {}", short(*radians), degrees(*radians)))
            }
            Factor::Rotate { radians, .. } => Some(degrees(*radians)),
            Factor::Translate(vector) | Factor::Scale(vector) => Some(point(*vector, self.trace.is_3d)),
            _ => None,
        }
    }

    /// The functions under way at a step, outermost first.
    pub fn call_stack(&self, step: &Step) -> Vec<CallFrame> {
        let trace = &*self.trace;
        let mut frames = Vec::new();
        let mut span = trace[step.site].span;
        for call in trace.calls(step.scope).map(|id| trace[id]) {
            let name = &trace[call.border].name;
            frames.push(CallFrame {
                function: if name.is_empty() { "callback".into() } else { format!("{name}()") },
                span,
            });
            span = trace[call.entered_at].span;
        }
        // A callback is called by no line of the program.
        if frames.is_empty() || span != Span::default() {
            frames.push(CallFrame { function: "program".into(), span });
        }
        frames.reverse();
        frames
    }

    /// The arithmetic that the program's own matrix products have taken, up to a step or in the whole frame.
    pub fn cost(&self, step: Option<usize>) -> String {
        let products =
            self.trace.products.partition_point(|&made| step.is_none_or(|step| made as usize <= step));
        let side = if self.trace.is_3d { 4 } else { 3 };
        let (multiplications, additions) =
            (products * side * side * side, products * side * side * (side - 1));
        let when = if step.is_some() { "So far" } else { "In this frame" };
        format!(
            "{when}: {}, which is {multiplications} multiplications and {additions} additions.",
            count(products, "product", "products")
        )
    }

    /// One line about the whole frame.
    pub fn summary(&self) -> String {
        let trace = &*self.trace;
        let Some(last) = trace.steps.last() else { return "The program draws nothing yet.".into() };
        let steps = count(trace.steps.len(), "step draws", "steps draw");
        let parts = count(self.structure.part_count, "part", "parts");
        match trace.depth(last) as usize {
            0 => format!("{steps} {parts}."),
            open => format!("{steps} {parts}, and {} never popped.", count(open, "push is", "pushes are")),
        }
    }

    fn driven_by(&self, node: NodeId) -> String {
        let mut joints = self.structure.drivers(node).map(|(joint, ..)| &self.structure.joints[joint]);
        joints.find(|it| !it.is_added).map_or(String::new(), |it| format!(", driven by {}", it.name))
    }

    fn deed(&self, factor: &Factor, told: bool, things: &str) -> String {
        let is_3d = self.trace.is_3d;
        let (verb, how) = match factor {
            Factor::Translate(offset) => match only_axis(*offset, 0.0) {
                Some((name, amount)) => ("move", format!("{} along {name}", short(amount))),
                None => ("move", format!("by {}", point(*offset, is_3d))),
            },
            Factor::Rotate { radians, .. } if !is_3d => ("turn", format!("by {}", degrees(*radians))),
            Factor::Rotate { radians, axis } => {
                let axis = axis_name(*axis).map_or_else(|| point(*axis, true), str::to_owned);
                ("turn", format!("by {} about {axis}", degrees(*radians)))
            }
            Factor::Scale(scale) => match only_axis(*scale, 1.0) {
                Some((name, -1.0)) => ("mirror", format!("so that {name} points the other way")),
                Some((name, 0.0)) => ("flatten", format!("along {name}")),
                Some((name, amount)) => ("scale", format!("by {} along {name}", short(amount))),
                None if scale.x == scale.y && (!is_3d || scale.z == scale.x) => {
                    ("scale", format!("by {}", short(scale.x)))
                }
                None => ("scale", format!("by {}", point(*scale, is_3d))),
            },
            Factor::Matrix(_) => ("transform", "by a matrix given in full".into()),
            Factor::Identity => ("leave", "in place".into()),
            Factor::LookAt(points) => {
                ("view", format!("from {}, looking at {}", point(points[0], true), point(points[1], true)))
            }
            Factor::Lens(lens) => {
                let kind = if lens.perspective { "in perspective" } else { "along parallel lines" };
                ("project", format!("{kind}, from depth {} to {}", short(lens.near), short(lens.far)))
            }
        };
        let things = if factor.is_viewing() { "the world" } else { things };
        format!("{verb}{} {things} {how}", if told { "s" } else { "" })
    }
}

/// The one component that differs from `rest`, if just one does.
fn only_axis(vector: DVec3, rest: f64) -> Option<(&'static str, f64)> {
    let mut differing =
        ["x", "y", "z"].into_iter().zip(vector.to_array()).filter(|(_, amount)| *amount != rest);
    differing.next().filter(|_| differing.next().is_none())
}

fn reason(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::StackFull => "the stack is full",
        Refusal::StackEmpty => "nothing is saved on the stack",
        Refusal::NotFinite => "an argument is not a finite number",
        Refusal::InsideShape => "it stands between glBegin and glEnd",
        Refusal::NeedsDepth => "this renderer has only two dimensions",
        Refusal::BadArgument => "the API has no meaning for it as written",
    }
}
