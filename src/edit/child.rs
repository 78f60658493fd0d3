//! Adding a child to a part: a push, a translation, a new joint, a shape and a pop.

use std::ops::Range;

use glam::{DMat3, DMat4, DVec3};

use super::call::Call;
use super::number::{notch_within, rounded};
use super::vocabulary::{Api, Vocabulary};
use super::{Change, Draft, Edit, Promise};
use crate::analysis::{Item, Scene};
use crate::program::{Language, TokenKind};
use crate::trace::{Action, Dialect, Factor, NodeId, Unit};

const COLOURS: [&str; 5] = ["#7fb5e6", "#d692d4", "#e9b468", "#7cc495", "#e8806a"];

/// A place between two statements, and the axes there.
struct Spot {
    /// None in a program with no steps.
    call: Option<Call>,
    is_before: bool,
    node: NodeId,
}

/// A bar along x, in the axes that it is drawn in.
struct Bar {
    name: String,
    length: f64,
    colour: &'static str,
    is_solid: bool,
}

/// In the world: a little shorter than its parent.
pub fn child_length(scene: &Scene, parent: Option<usize>) -> f64 {
    let trace = &*scene.trace;
    let usual = if trace.is_3d && !trace.dialect.is_sketch() { 2.0 } else { 120.0 };
    let Some(part) = parent.and_then(|parent| scene.hierarchy().parts().get(parent)) else { return usual };
    let draw = &trace.draws[part.draws.start as usize];
    let (size, axes) = (draw.shape.bounds().size(), scene.world.place_draw(trace, draw));
    let longest = (0..3).map(|axis| size[axis] * axes.col(axis).truncate().length()).fold(0.0, f64::max);
    if longest > 0.0 && longest.is_finite() { 0.8 * longest } else { usual }
}

impl Draft<'_> {
    pub(super) fn add_child(&self, parent: Option<usize>, at: DVec3, grain: f64) -> Result<Edit, String> {
        // Some dialects have no place for it at all, which is the plainer reason.
        self.vocabulary(None)?;
        let part = parent.map(|parent| self.part(parent)).transpose()?;
        let spot = match part {
            Some(part) => self.spot_on(part)?,
            None => self.first_spot()?,
        };
        let words = self.vocabulary(spot.call.as_ref())?;
        if words.api == Api::Matrix && self.program.language == Language::Java {
            return Err("A new shape cannot be written for this dialect in Java.".into());
        }
        let axes = self.scene.world.place(self.trace, spot.node);
        let scale = axes.x_axis.truncate().length();
        let offset = axes.try_inverse().ok_or("The axes are flat there.")?.project_point3(at);
        let offset = offset.to_array().map(|it| self.written(rounded(it, grain / scale)));
        let offset: Vec<&str> =
            offset.iter().take(2 + usize::from(self.trace.is_3d)).map(String::as_str).collect();

        let is_taken = |number: &usize| {
            ["link", "angle"].iter().any(|stem| self.text().contains(&format!("{stem}{number}")))
        };
        let number = (1..).find(|number| !is_taken(number)).unwrap_or_default();
        let (joint, length) = (format!("angle{number}"), child_length(self.scene, parent) / scale);
        let is_flat = part
            .is_some_and(|part| self.trace.draws[part.draws.start as usize].shape.bounds().size().z == 0.0);
        let bar = Bar {
            name: format!("link{number}"),
            length: rounded(length, length / 8.0),
            colour: COLOURS[(number - 1) % COLOURS.len()],
            is_solid: self.trace.is_3d && !is_flat,
        };
        let mut body = vec![words.translate(&offset), words.rotate_about_z(&joint, self.trace.is_3d)];
        body.extend(self.shape(&words, &bar));
        let lines = self.between_push_and_pop(&words, body);

        let mut declarations = vec![self.joint_declaration(&joint, &words)];
        if words.api == Api::Matrix {
            let (name, colour) = (&bar.name, bar.colour);
            declarations
                .push(format!("const {name} = addNewGeometry().cube().color(\"{colour}\"){}", words.end));
        }
        let changes = match &spot.call {
            Some(call) if spot.is_before => {
                vec![self.declare(call, &declarations), self.insert_before(&call.statement, &lines)]
            }
            Some(call) => {
                let gap = self.tail(call.statement.end).map(|_| String::new());
                let lines: Vec<String> = gap.into_iter().chain(lines).collect();
                vec![self.declare(call, &declarations), self.insert_after(&call.statement, &lines)]
            }
            None => {
                let gap = if self.text().is_empty() || self.text().ends_with('\n') { "" } else { "\n" };
                let text = format!("{gap}{}\n\n{}\n", declarations.join("\n"), lines.join("\n"));
                vec![Change::insert(self.text().len(), text)]
            }
        };
        let onto = part.map_or(String::new(), |part| format!(" to {}", part.name));
        let title = format!("Add {}{onto} at `({})`, with the joint `{joint}`", bar.name, offset.join(", "));
        Ok(Edit::new(title, changes, spot.call.map(|call| call.site), Promise::Adds(bar.name)))
    }

    /// The first place near a part's code where the axes turn with it and are not stretched to its size.
    fn spot_on(&self, part: &Item) -> Result<Spot, String> {
        let trace = self.trace;
        let mut places = Vec::new();
        for visit in self.own_visits(part).into_iter().rev() {
            let end = *visit.steps.end();
            places.push((visit.site, false, trace.steps[end].state.model.current));
            if let Some(pop) = trace.steps.get(end + 1).filter(|step| step.action == Action::Pop)
                && part.joint.is_some()
            {
                places.push((pop.site, false, pop.state.model.current));
            }
        }
        let scales = trace.ancestry(part.node).filter(|node| matches!(trace.factor(*node), Factor::Scale(_)));
        places.extend(scales.take(3).map(|node| (trace[node].site, true, trace[node].parent)));

        let mut reason = None;
        for (site, is_before, node) in places {
            let is_above = node == NodeId::ROOT || trace.ancestry(part.node).any(|it| it == node);
            let turns_with_it = part.joint.is_none_or(|joint| trace.ancestry(node).any(|it| it == joint));
            if !is_above || !turns_with_it || !keeps_shapes(&self.scene.world.place(trace, node), trace.is_3d)
            {
                continue;
            }
            match self.call(site) {
                Ok(call) => return Ok(Spot { call: Some(call), is_before, node }),
                Err(why) => reason = reason.or(Some(why)),
            }
        }
        let stretched = || {
            format!("Wherever the axes turn with {}, they are stretched, and would skew a child.", part.name)
        };
        Err(reason.unwrap_or_else(stretched))
    }

    /// After the last thing that a program which draws nothing does to the model's axes or the picture.
    fn first_spot(&self) -> Result<Spot, String> {
        if !self.scene.hierarchy().parts().is_empty() {
            return Err("Choose the part that is to carry the new one.".into());
        }
        if self.program.is_listing {
            return Ok(Spot { call: None, is_before: false, node: self.trace.closing().model.current });
        }
        let last =
            self.trace.steps.iter().rev().find(|step| !matches!(step.call, "glutSwapBuffers" | "glFlush"));
        let last = last
            .ok_or("This program makes no drawing call yet, so it is not certain where a part would go.")?;
        Ok(Spot { call: Some(self.call(last.site)?), is_before: false, node: last.state.model.current })
    }

    fn between_push_and_pop(&self, words: &Vocabulary, body: Vec<String>) -> Vec<String> {
        let indent = self.indent_in_push();
        let body = body.into_iter().map(|line| format!("{indent}{line}"));
        std::iter::once(words.push()).chain(body).chain([words.pop()]).collect()
    }

    /// It gets a colour only where the pop takes that away again.
    fn shape(&self, words: &Vocabulary, bar: &Bar) -> Vec<String> {
        let half =
            (bar.length / 12.0 / notch_within(bar.length / 60.0)).round() * notch_within(bar.length / 60.0);
        let [length, middle, width, top, bottom] =
            [bar.length, bar.length / 2.0, 2.0 * half, -half, half].map(|it| self.written(it));
        let [length, middle, width, top, bottom] = [&*length, &*middle, &*width, &*top, &*bottom];
        let named = |line: String| format!("{line} // @part {}", bar.name);
        let centred = |lines: Vec<String>| {
            let body = std::iter::once(words.translate(&[middle, "0", "0"])).chain(lines);
            self.between_push_and_pop(words, body.collect())
        };
        let colour = format!("\"{}\"", bar.colour);
        let has_glut = self.program.is_listing || self.outline.mentions(|word| word.starts_with("glut"));
        let mut lines = match words.api {
            Api::Canvas => vec![words.assign("fillStyle", &colour)],
            Api::P5 => vec![words.call("fill", &[&colour])],
            _ => Vec::new(),
        };
        lines.extend(match words.api {
            Api::Canvas => vec![named(words.call("fillRect", &["0", top, length, width]))],
            Api::Gl if bar.is_solid && has_glut => centred(vec![
                words.call("glScalef", &[length, width, width]),
                named(words.call("glutSolidCube", &["1"])),
            ]),
            Api::Gl => vec![named(words.call("glRectf", &["0", top, length, bottom]))],
            Api::Matrix => centred(vec![
                words.call("scale", &[middle, bottom, bottom]),
                named(format!("transformAndRender({}, m()){}", bar.name, words.end)),
            ]),
            _ if bar.is_solid => centred(vec![named(words.call("box", &[length, width, width]))]),
            _ if self.outline.mentions(|word| word == "rectMode") => {
                vec![named(words.call("quad", &["0", top, length, top, length, bottom, "0", bottom]))]
            }
            _ => vec![named(words.call("rect", &["0", top, length, width]))],
        });
        lines
    }

    /// Once one joint has a `@joint` comment, only those with one get sliders.
    fn joint_declaration(&self, name: &str, words: &Vocabulary) -> String {
        let is_degrees = self.trace.unit == Unit::Degrees && self.trace.dialect != Dialect::Matrix;
        let (start, range) = if is_degrees { (30.0, "-180..180") } else { (0.5, "-3.14..3.14") };
        let keyword = match self.program.language {
            Language::C | Language::Java => "float",
            _ if self.outline.mentions(|it| it == "var") && !self.outline.mentions(|it| it == "let") => "var",
            _ => "let",
        };
        let note = if self.program.joint_notes.is_empty() {
            String::new()
        } else {
            format!(" // @joint {name} {range}")
        };
        format!("{keyword} {name} = {}{}{note}", self.written(start), words.end)
    }

    /// After the numbers that a script begins with, or else before its first statement.
    fn declare(&self, near: &Call, lines: &[String]) -> Change {
        let outline = &self.outline;
        let holds = |statement: &&Range<usize>| statement.contains(&near.bracket);
        let mut block = outline.top_level(near.bracket);
        // A sketch that is written out as a class keeps its variables inside that.
        if let Some(class) = block.statements.iter().find(holds)
            && class.clone().take(8).any(|token| outline.word(token) == "PApplet")
            && let Some(brace) = class.clone().find(|token| outline.word(*token) == "{")
        {
            block = outline.block_in(brace);
        }
        let is_preamble = |statement: &&Range<usize>| {
            let first = outline.word(statement.start);
            first.starts_with('#')
                || matches!(first, "import" | "package" | "using")
                || outline.is(statement.start, TokenKind::Text)
        };
        let statements: Vec<_> = block.statements.iter().skip_while(is_preamble).collect();
        let is_flat = |statement: &&&Range<usize>| {
            !holds(statement)
                && (**statement).clone().all(|token| outline.word(token) != "{")
                && (**statement).clone().take(5).any(|token| outline.word(token) == "=")
        };
        let is_number = |statement: &&&Range<usize>| {
            outline.is(
                statement.end - 1 - usize::from(outline.word(statement.end - 1) == ";"),
                TokenKind::Number,
            ) && outline.is(statement.start + 1, TokenKind::Name)
        };
        if let Some(last) = statements.iter().take_while(is_flat).filter(is_number).last() {
            return self.insert_after(&outline.bytes(last), lines);
        }
        let first = statements.first().map_or(near.statement.clone(), |first| outline.bytes(first));
        if !self.starts_line(first.start) {
            return self.insert_before(&first, lines);
        }
        let indent = self.indent_at(first.start);
        let text: String = lines.iter().map(|line| format!("{indent}{line}\n")).collect();
        Change::insert(self.above_comments(first.start, |_| true), text + "\n")
    }
}

/// Whether axes are square to each other and of one length.
fn keeps_shapes(axes: &DMat4, is_3d: bool) -> bool {
    let linear = DMat3::from_mat4(*axes);
    let mut products = linear.transpose() * linear;
    let unit = products.x_axis.x;
    if !is_3d {
        products.z_axis.z = unit;
    }
    unit > 0.0 && products.abs_diff_eq(DMat3::IDENTITY * unit, 1e-3 * unit)
}
