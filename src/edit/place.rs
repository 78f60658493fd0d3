//! Moving a part or a pivot by rewriting the numbers that place it.

use std::ops::Range;

use glam::{DMat4, DVec3};
use rustc_hash::FxHashSet;

use super::call::Call;
use super::number::rounded;
use super::{Draft, Edit, Literal, Promise, has_graph};
use crate::trace::{Factor, NodeId, SiteId};

impl Draft<'_> {
    /// The last translation that is not its parent's too, or with none, the first numbers of the call that draws it.
    pub(super) fn move_part(&self, item: usize, by: DVec3, grain: f64) -> Result<Edit, String> {
        let (trace, items) = (self.trace, &self.scene.hierarchy().items);
        // A group draws nothing, so it can be taken hold of only by its parts.
        let carrier =
            self.scene.hierarchy().lineage(item).skip(1).find(|above| !items[*above].draws.is_empty());
        let inherited: FxHashSet<NodeId> =
            carrier.into_iter().flat_map(|it| trace.ancestry(items[it].node)).collect();
        let own_call = self.part(item).ok().and_then(|part| self.own_visits(part).pop());
        let mut in_helper = None;
        for link in self.scene.chain_of(item).links.iter().rev() {
            if inherited.contains(&link.node) || !matches!(link.factor, Factor::Translate(_)) {
                continue;
            }
            let edit = self.shift_translation(link.node, by, grain);
            // A helper such as `box(w, h)` works out where its own shape goes.
            let is_in_helper = own_call.as_ref().zip(trace[link.node].step);
            let is_in_helper = is_in_helper.is_some_and(|(call, step)| call.steps.contains(&(step as usize)));
            if edit.is_ok() || !is_in_helper {
                return edit;
            }
            in_helper = in_helper.or(edit.err());
        }
        let name = self.name_of(item);
        let none = || {
            let missing =
                || format!("No translation lies between {name} and what carries it. Move that instead.");
            in_helper.clone().unwrap_or_else(missing)
        };
        let call = self.call(own_call.filter(|_| !has_graph(self.scene)).ok_or_else(none)?.site)?;
        let arguments = self.outline.list_in(call.bracket);
        let literals = self.literals(&call, arguments.get(..2).filter(|_| !trace.is_3d).ok_or_else(none)?)?;
        let axes = self.scene.world.place(trace, items[item].node);
        let (mut edit, local) = self.shift(call.site, &call.bytes, &literals, &axes, by, grain)?;
        edit.promise =
            Promise::Shifts { draw: items[item].draws.start as usize, by: axes.transform_vector3(local) };
        Ok(edit)
    }

    /// The last translation before the rotation.
    pub(super) fn move_pivot(&self, turn: NodeId, by: DVec3, grain: f64) -> Result<Edit, String> {
        let links = self.scene.chain(self.trace[turn].parent, NodeId::ROOT).links;
        let translation = links.iter().rfind(|link| matches!(link.factor, Factor::Translate(_)));
        let line = self.line_at(self.start_of(self.trace[turn].site));
        let translation =
            translation.ok_or_else(|| format!("No translation comes before the rotation on {line}."))?;
        self.shift_translation(translation.node, by, grain)
    }

    fn shift_translation(&self, node: NodeId, by: DVec3, grain: f64) -> Result<Edit, String> {
        let (site, line) = (self.trace[node].site, self.line_at(self.start_of(self.trace[node].site)));
        if let Some(assignment) = self.assignment(site) {
            return self.shift_position(node, &assignment, by, grain);
        }
        let (quoted, literals) = if let Some(drawing) = &self.program.drawing {
            let item = self.list_item(drawing, node)?;
            let literals = self.numbers_of_item(&item).unwrap_or_default();
            (item.bytes, literals)
        } else {
            let call = self.call(site)?;
            let literals = self.literals(&call, &self.coordinates(&call))?;
            (call.bytes, literals)
        };
        // A slider on the call adds to what is written.
        let (offset, structure) = (self.trace.factor(node).arguments(), &self.scene.structure);
        let has_slider = structure.drivers(node).any(|(joint, ..)| structure.joints[joint].is_added);
        let agrees = |(literal, value): (&Literal, f64)| (literal.value - value).abs() <= 1e-5 * value.abs();
        if literals.len() < 2 || !(has_slider || literals.iter().zip(offset).all(agrees)) {
            return Err(format!("The numbers on {line} are not this translation's own x and y."));
        }
        let axes = self.scene.world.place(self.trace, self.trace[node].parent);
        Ok(self.shift(site, &quoted, &literals, &axes, by, grain)?.0)
    }

    /// The last three arguments at most, or those in the last one, as in `[1, 0, 0]` and `vec3(1, 0, 0)`.
    pub(super) fn coordinates(&self, call: &Call) -> Vec<Range<usize>> {
        let outline = &self.outline;
        let mut arguments = outline.list_in(call.bracket);
        if let Some(last) = arguments.last()
            && arguments.iter().all(|argument| self.literal(argument).is_none())
            && let Some(bracket) =
                last.clone().find(|it| outline.after(*it) == last.end && *it + 1 < last.end)
            && outline.list_in(bracket).len() > 1
        {
            arguments = outline.list_in(bracket);
        }
        arguments.split_off(arguments.len().saturating_sub(3))
    }

    fn literals(&self, call: &Call, arguments: &[Range<usize>]) -> Result<Vec<Literal>, String> {
        let computed = |argument: &Range<usize>| {
            let (code, line) = (self.outline.code(argument), self.line_at(call.bytes.start));
            format!("`{code:.40}` on {line} is computed, so there is no number there to rewrite.")
        };
        arguments.iter().map(|argument| self.literal(argument).ok_or_else(|| computed(argument))).collect()
    }

    /// Adds an offset in the world to coordinates in some axes. Also returns what that adds to them.
    fn shift(
        &self,
        site: SiteId,
        quoted: &Range<usize>,
        literals: &[Literal],
        axes: &DMat4,
        by: DVec3,
        grain: f64,
    ) -> Result<(Edit, DVec3), String> {
        let line = self.line_at(quoted.start);
        let local_from_world = axes.try_inverse().ok_or_else(|| format!("The axes are flat on {line}."))?;
        let (wanted, mut added, mut changes) =
            (local_from_world.transform_vector3(by), DVec3::ZERO, Vec::new());
        for (axis, literal) in literals.iter().enumerate() {
            let grain = grain / axes.col(axis).truncate().length();
            // A number that the drag has hardly touched is left as its author wrote it.
            if wanted[axis].abs() > grain / 2.0 {
                let value = rounded(literal.value + wanted[axis], grain);
                added[axis] = value - literal.value;
                changes.push(self.rewritten(literal, value));
            }
        }
        let mut edit = Edit::new(String::new(), changes, Some(site), Promise::SameDraws);
        edit.title = self.title_of_rewrite(&edit, quoted);
        Ok((edit, added))
    }

    /// For an edit that keeps inside some bytes.
    pub(super) fn title_of_rewrite(&self, edit: &Edit, bytes: &Range<usize>) -> String {
        let mut code = self.text()[bytes.clone()].to_owned();
        for change in edit.changes.iter().rev() {
            code.replace_range(
                change.bytes.start - bytes.start..change.bytes.end - bytes.start,
                &change.text,
            );
        }
        let code = code.split_whitespace().collect::<Vec<_>>().join(" ");
        format!("Write `{code:.60}` on {}", self.line_at(bytes.start))
    }
}
