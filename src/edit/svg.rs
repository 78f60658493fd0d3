//! Edits to an SVG document: the items of a `transform` list, and an element's place among the others.

use std::ops::Range;

use glam::{DMat4, DVec3, Vec3Swizzles};

use super::rehang::{Rehanging, Rehung};
use super::{Change, Draft, Edit, Literal, Promise};
use crate::analysis::figure::{degrees, exact_to, point};
use crate::program::drawing::{Drawing, Element, Written};
use crate::trace::{GraphNode, NodeId, affine_from_matrix};

/// One item of an element's `transform` attribute.
pub struct ListItem {
    pub bytes: Range<usize>,
    /// Where the list starts.
    list: usize,
}

impl Draft<'_> {
    pub(super) fn list_item(&self, drawing: &Drawing, node: NodeId) -> Result<ListItem, String> {
        let site = &self.trace[self.trace[node].site];
        let (bytes, line) = (site.span.bytes(), self.line_at(site.span.start as usize));
        let lists = drawing.elements.iter().filter_map(|element| self.attribute_bytes(element, "transform"));
        let list = lists.into_iter().find(|list| list.contains(&bytes.start));
        match list {
            Some(list) if !site.name.is_empty() => Ok(ListItem { bytes, list: list.start }),
            _ => {
                Err(format!("This factor, from {line}, is not an item of a `transform` attribute by itself."))
            }
        }
    }

    /// Of its value, unless that is written with entities.
    fn attribute_bytes(&self, element: &Element, name: &str) -> Option<Range<usize>> {
        let value = element.attribute(name)?;
        let Written::At(start) = value.written else { return None };
        let written = self.text().get(start..start + value.text.len())?;
        written.split_whitespace().eq(value.text.split_whitespace()).then_some(start..start + written.len())
    }

    pub(super) fn swap_items(
        &self,
        drawing: &Drawing,
        first: NodeId,
        second: NodeId,
    ) -> Result<Edit, String> {
        let site = Some(self.trace[first].site);
        let (first, second) = (self.list_item(drawing, first)?, self.list_item(drawing, second)?);
        if first.list != second.list || first.bytes == second.bytes {
            let lines = self.lines_at(first.bytes.start, second.bytes.start);
            return Err(format!("These factors, on {lines}, belong to different elements."));
        }
        let [a, b] = [&first, &second].map(|item| &self.text()[item.bytes.clone()]);
        let title = format!("Swap `{a:.30}` and `{b:.30}` on {}", self.line_at(first.bytes.start));
        Ok(Edit::new(title, self.exchange(first.bytes, second.bytes).into(), site, Promise::SameCalls))
    }

    /// An attribute can hold no comment.
    pub(super) fn remove_item(&self, drawing: &Drawing, node: NodeId) -> Result<Edit, String> {
        let ListItem { bytes, list } = self.list_item(drawing, node)?;
        let title =
            format!("Take `{:.40}` out of {}", &self.text()[bytes.clone()], self.line_at(bytes.start));
        let (before, after) = (&self.text()[list..bytes.start], &self.text()[bytes.end..]);
        let is_gap = |it: char| it.is_whitespace() || it == ',';
        let removed = match before.trim_end_matches(is_gap).len() {
            0 => bytes.start..bytes.end + after.len() - after.trim_start_matches(is_gap).len(),
            kept => list + kept..bytes.end,
        };
        Ok(Edit::new(
            title,
            vec![Change::replace(removed, "")],
            Some(self.trace[node].site),
            Promise::SameDraws,
        ))
    }

    /// Its numbers, if spaces and commas are all that part them.
    pub(super) fn numbers_of_item(&self, item: &ListItem) -> Option<Vec<Literal>> {
        let text = &self.text()[item.bytes.clone()];
        let mut start = item.bytes.start + text.find('(')? + 1;
        let mut literals = Vec::new();
        for word in self.text()[start..item.bytes.end - 1].split([' ', ',', '\t', '\n']) {
            if !word.is_empty() {
                literals.push(Literal { bytes: start..start + word.len(), value: word.parse().ok()? });
            }
            start += word.len() + 1;
        }
        Some(literals)
    }

    pub(super) fn rehang_element(&self, drawing: &Drawing, rehanging: &Rehanging) -> Result<Rehung, String> {
        let element = self.element_of(drawing, rehanging.node)?;
        let parent = rehanging.parent.ok_or("Every element hangs from the `svg` element at least.")?;
        let (holder, parent_name) = (self.element_of(drawing, parent)?, &parent.name);
        if !matches!(&*holder.tag, "g" | "svg" | "a")
            || !self.text()[holder.end_tag.clone()].starts_with("</")
        {
            return Err(format!(
                "{parent_name} is a `{}`, and only an open `g` or `svg` can hold others.",
                holder.tag
            ));
        }
        let bytes = element.start_tag.start..element.end_tag.end.max(element.start_tag.end);
        let mut markup = self.text()[bytes.clone()].to_owned();
        let mut product = "local".to_owned();
        if let Some(correction) = rehanging.correction.filter(|it| !it.abs_diff_eq(DMat4::IDENTITY, 1e-9)) {
            // A `@joint` comment means the list's first rotation, which must stay the first.
            let (list, symbols) = as_list(&correction, element.joint.is_none());
            let (at, text) = match self.attribute_bytes(element, "transform") {
                Some(own) => (own.start, format!("{list} ")),
                None => (bytes.start + 1 + element.tag.len(), format!(" transform=\"{list}\"")),
            };
            markup.insert_str(markup.floor_char_boundary(at - bytes.start), &text);
            product = format!("{symbols} · local");
        }

        // The comments right above it go along, since they may name it or its joint.
        let mut start = bytes.start;
        while self.text()[..start].trim_end().ends_with("-->")
            && let Some(comment) = self.text()[..start].rfind("<!--").filter(|at| self.starts_line(*at))
        {
            start = comment;
        }
        let markup = format!("{}{markup}", &self.text()[start..bytes.start]);
        let (old_indent, end_indent) = (self.indent_at(start), self.indent_at(holder.end_tag.start));
        let sibling = holder.child_elements().next().map(|child| drawing.elements[child].start_tag.start);
        let indent = match sibling.filter(|sibling| self.starts_line(*sibling)) {
            Some(sibling) => self.indent_at(sibling).to_owned(),
            None => format!("{end_indent}{}", if old_indent.starts_with('\t') { "\t" } else { "  " }),
        };
        let markup = markup.replace(&format!("\n{old_indent}"), &format!("\n{indent}"));
        let insertion = if self.starts_line(holder.end_tag.start) {
            Change::insert(self.line_start(holder.end_tag.start), format!("{indent}{markup}\n"))
        } else {
            Change::insert(holder.end_tag.start, markup)
        };
        Ok(Rehung { changes: vec![self.remove(&(start..bytes.end), false), insertion], product })
    }

    fn element_of<'d>(&self, drawing: &'d Drawing, node: &GraphNode) -> Result<&'d Element, String> {
        let (name, site) = (&node.name, self.trace[node.level].site);
        let found = drawing.elements.iter().skip(1).find(|element| element.sites[0] == site);
        match (found, self.namesakes(node).len()) {
            (None, _) => Err(format!("A script makes {name}, so it has no markup to move.")),
            (Some(element), 1) => Ok(element),
            (_, count) => {
                Err(format!("{name} is drawn {count} times through `use`, and each has another parent."))
            }
        }
    }
}

/// A matrix as a transform list, and in symbols.
fn as_list(matrix: &DMat4, may_rotate: bool) -> (String, String) {
    let (offset, x, y) =
        (matrix.w_axis.truncate(), matrix.x_axis.truncate().xy(), matrix.y_axis.truncate().xy());
    let (radians, scale) = (x.to_angle(), DVec3::new(x.length(), x.normalize().perp_dot(y), 1.0));
    let number = |value: f64| exact_to(value, 4);
    let (turns, is_skewed) = (radians.abs() > 1e-7, x.normalize().dot(y.normalize()).abs() > 1e-7);
    if is_skewed || (turns && !may_rotate) {
        let entries = affine_from_matrix(matrix).as_coeffs().map(|entry| exact_to(entry, 6)).join(" ");
        return (format!("matrix({entries})"), format!("matrix({entries})"));
    }
    let (mut items, mut symbols) = (Vec::new(), Vec::new());
    if offset.length() > 1e-4 {
        items.push(format!("translate({} {})", number(offset.x), number(offset.y)));
        symbols.push(format!("T{}", point(offset, false)));
    }
    if turns {
        items.push(format!("rotate({})", number(radians.to_degrees())));
        symbols.push(format!("R({})", degrees(radians)));
    }
    if !scale.abs_diff_eq(DVec3::ONE, 1e-7) {
        items.push(format!("scale({} {})", exact_to(scale.x, 6), exact_to(scale.y, 6)));
        symbols.push(format!("S{}", point(scale, false)));
    }
    (items.join(" "), symbols.join(" "))
}
