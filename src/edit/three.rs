//! Edits to a three.js program: the statements that set a node's numbers, and the `add` that hangs it.

use std::ops::Range;

use glam::{DMat4, DVec3, EulerRot};

use super::call::Call;
use super::number::rounded;
use super::rehang::{Rehanging, Rehung};
use super::{Change, Draft, Edit, Promise};
use crate::analysis::figure::{degrees, exact_to, point};
use crate::program::TokenKind;
use crate::trace::{GraphNode, NodeId, SiteId};

/// A statement such as `arm.position.y = 2`, in tokens and without its semicolon.
pub struct Assignment {
    pub statement: Range<usize>,
    pub target: Range<usize>,
    pub value: Range<usize>,
}

/// The call that hangs a node, and the node's own argument in it.
struct Adding {
    call: Call,
    arguments: Vec<Range<usize>>,
    index: usize,
}

impl Draft<'_> {
    pub(super) fn assignment(&self, site: SiteId) -> Option<Assignment> {
        let outline = &self.outline;
        let (block, index) = outline.statement_at(outline.token_at(self.start_of(site))?)?;
        let statement = block.statements[index].clone();
        let end = statement.end - usize::from(outline.word(statement.end - 1) == ";");
        let sign = (statement.start..end).find(|token| outline.word(*token) == "=")?;
        let (target, value) = (statement.start..sign, sign + 1..end);
        let is_whole =
            !value.is_empty() && outline.bytes(&(target.start..end)) == self.trace[site].span.bytes();
        (is_whole && self.is_path(&target)).then_some(Assignment { statement, target, value })
    }

    /// Whether tokens are names with dots between, and perhaps indices.
    fn is_path(&self, tokens: &Range<usize>) -> bool {
        let is_step = |token: usize| {
            self.outline.is(token, TokenKind::Name)
                || self.outline.is(token, TokenKind::Number)
                || matches!(self.outline.word(token), "." | "[" | "]")
        };
        tokens.clone().all(is_step)
    }

    /// One number stays one number if the others stay 0. Otherwise the statement sets all three.
    pub(super) fn shift_position(
        &self,
        node: NodeId,
        set: &Assignment,
        by: DVec3,
        grain: f64,
    ) -> Result<Edit, String> {
        let (outline, bytes) = (&self.outline, self.outline.bytes(&(set.target.start..set.value.end)));
        let (line, code) = (self.line_at(bytes.start), outline.code(&set.value));
        let literal = self.literal(&set.value);
        let literal = literal.ok_or_else(|| {
            format!("`{code:.40}` on {line} is computed, so there is no number there to rewrite.")
        })?;
        let axis = ["x", "y", "z"].iter().position(|name| *name == outline.word(set.target.end - 1));
        let old = DVec3::from_slice(&self.trace.factor(node).arguments());
        let axis = axis.filter(|axis| old == DVec3::AXES[*axis] * literal.value && set.target.len() > 2);
        let axis = axis.ok_or_else(|| format!("This position is set on other lines besides {line}."))?;

        let axes = self.scene.world.place(self.trace, self.trace[node].parent);
        let wanted =
            axes.try_inverse().ok_or_else(|| format!("The axes are flat on {line}."))?.transform_vector3(by);
        let new = DVec3::from([0, 1, 2].map(|axis| {
            let grain = grain / axes.col(axis).truncate().length();
            if wanted[axis].abs() > grain / 2.0 {
                rounded(old[axis] + wanted[axis], grain)
            } else {
                old[axis]
            }
        }));
        let change = if new == DVec3::AXES[axis] * new[axis] {
            self.rewritten(&literal, new[axis])
        } else {
            let vector = outline.code(&(set.target.start..set.target.end - 2));
            Change::replace(bytes.clone(), format!("{vector}.set({})", numbers(new)))
        };
        let mut edit =
            Edit::new(String::new(), vec![change], Some(self.trace[node].site), Promise::SameDraws);
        edit.title = self.title_of_rewrite(&edit, &bytes);
        Ok(edit)
    }

    pub(super) fn rehang_object(&self, rehanging: &Rehanging) -> Result<Rehung, String> {
        let Rehanging { node, parent, correction } = *rehanging;
        let adding = self.adding(node)?;
        let (call, argument) = (&adding.call, &adding.arguments[adding.index]);
        let (holder, holders_call) = self.expression_for(parent)?;
        let child = self.outline.code(argument);
        let end = if call.bytes == call.statement { "" } else { ";" };

        let (mut lines, mut product) = (vec![format!("{holder}.add({child}){end}")], String::new());
        if let Some(correction) = correction {
            if !self.is_path(argument) {
                return Err(format!("{} has no variable, so its numbers cannot be set.", node.name));
            }
            (lines, product) = self.keeping_place(rehanging.node, &adding, &holder, &correction)?;
            lines.iter_mut().filter(|line| !line.starts_with("//")).for_each(|line| *line += end);
        }

        // It must come after the new parent has been made, and after the numbers that it replaces.
        let writes =
            self.trace.local_factors(node).filter(|_| correction.is_some()).map(|it| self.trace[it].site);
        let later = writes.chain(holders_call).filter_map(|site| self.place_in(call, site));
        let last = later.fold(call.index, usize::max);
        let statement = self.outline.bytes(&call.block.statements[last]);
        let changes = if adding.arguments.len() > 1 {
            let (arguments, index) = (&adding.arguments, adding.index);
            let removed = match arguments.get(index + 1) {
                Some(next) => self.outline.bytes(argument).start..self.outline.bytes(next).start,
                None => self.outline.bytes(&arguments[index - 1]).end..self.outline.bytes(argument).end,
            };
            vec![Change::replace(removed, ""), self.insert_after(&statement, &lines)]
        } else if last == call.index {
            let gap = format!("\n{}", self.indent_at(call.statement.start));
            vec![Change::replace(call.statement.clone(), lines.join(&gap))]
        } else {
            vec![self.remove(&call.statement, false), self.insert_after(&statement, &lines)]
        };
        Ok(Rehung { changes, product })
    }

    /// A node whose numbers are set once is given new ones. Any other hangs from a new group that holds the correction.
    fn keeping_place(
        &self,
        node: &GraphNode,
        adding: &Adding,
        holder: &str,
        correction: &DMat4,
    ) -> Result<(Vec<String>, String), String> {
        let (trace, child) = (self.trace, self.outline.code(&adding.arguments[adding.index]));
        let is_set_once = trace.local_factors(node).all(|factor| {
            let joints = &self.scene.structure.joints;
            let mut drivers = self.scene.structure.drivers(factor).map(|(joint, ..)| &joints[joint]);
            self.place_in(&adding.call, trace[factor].site).is_some() && drivers.all(|joint| joint.is_added)
        });
        let local =
            trace.local_factors(node).fold(DMat4::IDENTITY, |all, it| trace.factor(it).applied_to(all));
        if is_set_once && let Some((lines, product)) = settings(child, &(*correction * local), &local) {
            let comment = format!("// In the axes of {holder}, so that {child} stays where it was.");
            return Ok(([vec![comment], lines, vec![format!("{holder}.add({child})")]].concat(), product));
        }

        let stem: String = node.name.chars().filter(char::is_ascii_alphabetic).collect();
        let names = (1..).map(|number| {
            format!("{stem}Mount{}", if number > 1 { number.to_string() } else { String::new() })
        });
        let mount =
            names.into_iter().find(|name| !self.outline.mentions(|word| word == name)).unwrap_or_default();
        let skewed = "The new parent is stretched unevenly, so no position, rotation and scale can undo it.";
        let (lines, product) = settings(&mount, correction, &DMat4::IDENTITY).ok_or(skewed)?;
        let class = if self.outline.mentions(|word| word == "THREE") { "THREE.Group" } else { "Group" };
        let start = vec![
            format!("// Leads from the axes of {holder} to those that {child} hung in."),
            format!("const {mount} = new {class}()"),
        ];
        let end = vec![format!("{mount}.add({child})"), format!("{holder}.add({mount})")];
        Ok(([start, lines, end].concat(), format!("{product} · local")))
    }

    /// Which statement of a call's block a site is, if it stands right in that.
    fn place_in(&self, call: &Call, site: SiteId) -> Option<usize> {
        let (block, index) = self.outline.statement_at(self.outline.token_at(self.start_of(site))?)?;
        (block.statements.first() == call.block.statements.first()).then_some(index)
    }

    fn adding(&self, node: &GraphNode) -> Result<Adding, String> {
        let (call, name) = (self.call(self.trace[node.level].site)?, &node.name);
        let (line, arguments) = (self.line_at(call.bytes.start), self.outline.list_in(call.bracket));
        if self.outline.word(call.bracket - 1) != "add" {
            return Err(format!("{name} is not hung by a plain `add` on {line}."));
        }
        let added = self.namesakes(node);
        let is_once =
            added.iter().all(|other| self.trace.graph_parent(other) == self.trace.graph_parent(node));
        let by_place =
            added.iter().position(|other| *other == node).filter(|_| added.len() == arguments.len());
        let by_name = || arguments.iter().position(|argument| self.outline.code(argument) == &**name);
        match by_place.or_else(by_name).filter(|_| is_once && added.len() <= arguments.len()) {
            Some(index) => Ok(Adding { call, arguments, index }),
            None => Err(format!(
                "The `add` on {line} hangs {} nodes, so it is not certain which to change.",
                added.len()
            )),
        }
    }

    /// What the code calls a node or the scene, and the call where it does.
    fn expression_for(&self, wanted: Option<&GraphNode>) -> Result<(String, Option<SiteId>), String> {
        if let Some(Ok(Adding { call, arguments, index })) = wanted.map(|node| self.adding(node))
            && self.is_path(&arguments[index])
        {
            return Ok((self.outline.code(&arguments[index]).to_owned(), Some(call.site)));
        }
        let trace = self.trace;
        let mut children =
            trace.graph.iter().filter(|it| trace.graph_parent(it).map(|index| &trace.graph[index]) == wanted);
        let call = children.find_map(|child| self.adding(child).ok()).map(|adding| adding.call);
        let nameless =
            || format!("The code has no one name for {}.", wanted.map_or("the scene", |node| &node.name));
        let call = call.ok_or_else(nameless)?;
        Ok((call.receiver.trim_end_matches('.').to_owned(), Some(call.site)))
    }
}

fn numbers(vector: DVec3) -> String {
    vector.to_array().map(|number| exact_to(number, 4)).join(", ")
}

/// The statements that take an object from one matrix to another, and the new one in symbols. A skew has none.
fn settings(object: &str, matrix: &DMat4, before: &DMat4) -> Option<(Vec<String>, String)> {
    let ((scale, turn, offset), (old_scale, old_turn, old_offset)) =
        (matrix.to_scale_rotation_translation(), before.to_scale_rotation_translation());
    if !DMat4::from_scale_rotation_translation(scale, turn.normalize(), offset)
        .abs_diff_eq(*matrix, 1e-6 * scale.length())
    {
        return None;
    }
    let angles = DVec3::from(turn.to_euler(EulerRot::XYZ));
    let (mut lines, mut symbols) = (Vec::new(), vec![format!("T{}", point(offset, true))]);
    if !offset.abs_diff_eq(old_offset, 1e-6) {
        lines.push(format!("{object}.position.set({})", numbers(offset)));
    }
    if turn.angle_between(old_turn) > 1e-6 {
        lines.push(format!("{object}.rotation.set({})", numbers(angles)));
    }
    for (axis, radians) in
        ["x", "y", "z"].into_iter().zip(angles.to_array()).filter(|(_, it)| it.abs() > 1e-6)
    {
        symbols.push(format!("R{axis}({})", degrees(radians)));
    }
    if !scale.abs_diff_eq(old_scale, 1e-6) {
        lines.push(format!("{object}.scale.set({})", numbers(scale)));
    }
    if !scale.abs_diff_eq(DVec3::ONE, 1e-6) {
        symbols.push(format!("S{}", point(scale, true)));
    }
    Some((lines, symbols.join(" ")))
}
