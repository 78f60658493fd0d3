//! The stack, the tree and the chain, as tables and lists.

use std::fmt::Write;

use super::controls::{buttons, flag, menu, tick};
use crate::analysis::figure::point;
use crate::analysis::{Entry, Link, MatrixRows, Space};
use crate::app::{State, Switch};
use crate::trace::Target;
use crate::workbook::escape;

/// Longer lists are cut, and say so.
const MAX_ROWS: usize = 300;
const MAX_LINKS: usize = 60;

pub fn stack(state: &State) -> String {
    let (scene, trace) = (state.scene(), &state.scene().trace);
    let moment = state.moment().or(trace.steps.len().checked_sub(1));
    let step = state.stepper.step.map(|step| &trace.steps[step]);
    let projection = step.is_some_and(|step| step.target == Target::Projection);
    let view =
        scene.stack_view(moment, if projection { Target::Projection } else { Target::Model }, state.space());
    let named = moment.map(|step| scene.named_matrices(step)).unwrap_or_default();
    let entry = |(index, entry): (usize, &Entry)| {
        let role = if index == 0 { "current" } else { "saved" };
        let mut title = entry.name.clone().unwrap_or_else(|| format!("Level {}, {role}", entry.depth));
        title.extend(entry.line.map(|line| format!(", from line {line}")));
        title.extend(entry.source.as_ref().map(|(source, _)| format!(", made from {source}")));
        let recipe =
            scene.recipe(entry, if entry.name.is_some() { Space::WithCamera } else { state.space() });
        let factors = recipe.links.iter().take(MAX_LINKS).map(|link| scene.named_symbol(link, &state.pose));
        title.extend(factors.map(|factor| format!(", times {factor}")));
        title.extend(entry.remark.map(|remark| format!(", {remark}")));
        title.extend(entry.styles.iter().map(|(name, value, _)| format!(", {name} {value}")));
        table(state, &title, &entry.rows)
    };
    let entries = if named.is_empty() { &view.entries } else { &named };
    let capacity = view.capacity.map_or("no limit".into(), |capacity| format!("holds {capacity}"));
    let which = if projection { "The projection stack: depth" } else { "Depth" };
    let mut facts = match named[..] {
        [] => format!("{which} {}, deepest {}, {capacity}.", view.depth, view.deepest),
        _ => scene.cost(state.stepper.step),
    };
    if let Some(step) = step {
        let calls = scene.call_stack(step).into_iter().rev().take(12);
        facts.extend(calls.map(|call| format!(" In {} at line {}.", call.function, call.span.line)));
        facts.extend(trace.watched(step.scope).map(|(name, value)| format!(" {name:.30}: {value:.60}.")));
    }
    format!("<p>{}</p>{}", escape(&facts), entries.iter().enumerate().map(entry).collect::<String>())
}

/// Radio buttons, so that it is one stop for Tab and the arrow keys walk it depth first.
pub fn tree(state: &State) -> String {
    let (hierarchy, folded) = (state.scene().hierarchy(), state.is_on(Switch::Folded));
    let radio = |value: String, is_on: bool, label: &str| {
        let checked = flag(" checked", is_on);
        format!(
            "<label><input type=\"radio\" name=\"part\" data-do=\"select\" value=\"{value}\"{checked}> {label}</label>"
        )
    };
    let rows = hierarchy.rows(folded);
    let mut list = format!("<ul><li>{}", radio(String::new(), state.focus.item.is_none(), "No part"));
    let mut depth = 0;
    for row in rows.iter().take(MAX_ROWS) {
        let wanted = row.depth.min(24);
        list += &if wanted > depth { "<ul>".into() } else { "</ul>".repeat(depth - wanted) };
        depth = wanted;
        let above = row
            .parent
            .map_or(String::new(), |parent| format!(" under {}", hierarchy.label(&rows[parent], folded)));
        let label = format!(
            "{}<span class=\"unseen\">{}</span>",
            escape(&hierarchy.label(row, folded)),
            escape(&above)
        );
        let is_on = state.focus.item == Some(row.item) && row.same_as.is_none();
        write!(list, "<li>{}", radio(row.item.to_string(), is_on, &label)).ok();
    }
    let more = rows.len().saturating_sub(MAX_ROWS);
    format!(
        "{}<div role=\"radiogroup\" aria-label=\"Parts\">{list}{}</div>{}{}",
        tick("fold", "Show shared parts once", folded),
        "</ul>".repeat(depth + 1),
        if more > 0 { format!("<p>And {more} more.</p>") } else { String::new() },
        state.focus.item.map_or(String::new(), |item| format!("<p>{}</p>", escape(&hierarchy.reason(item))))
    )
}

pub fn chain(state: &State) -> String {
    let scene = state.scene();
    let Some(item) = state.focus.item else {
        return "<p>Choose a part to hear the transforms that placed it.</p>".into();
    };
    let parts = scene.hierarchy().items.iter().take(MAX_ROWS).enumerate();
    let base = menu(
        "base",
        "Measure from",
        "The world",
        parts.map(|(index, it)| (it.name.clone(), state.focus.base == Some(index))),
    );
    let start = format!("<p>{}</p>{base}", escape(&place(state, item)));
    let Some(chain) = state.focus.chain(scene) else {
        return start + "<p>That part is flat, so nothing can be measured from it.</p>";
    };
    let skipped = chain.links.len().saturating_sub(MAX_LINKS);
    let link = |link: &Link| {
        let (words, symbol) = (scene.instruction(link, "the axes"), scene.symbol(link, &state.pose));
        format!("<li>{}: <code>{}</code></li>", escape(&words), escape(&symbol))
    };
    format!(
        "{start}<ol start=\"{}\">{}</ol>{}{}",
        skipped + 1,
        chain.links[skipped..].iter().map(link).collect::<String>(),
        table(
            state,
            "Multiplied out",
            &MatrixRows::new(&chain.product(), &chain.product(), scene.trace.is_3d)
        ),
        buttons(&[
            ("read-axes", "Move the axes, left to right"),
            ("read-shape", "Move the shape, right to left"),
            ("through", if state.eye() == Some(item) { "Step outside" } else { "Look through it" })
        ])
    )
}

/// Where a part is, which a sighted reader takes from the picture.
pub fn place(state: &State, item: usize) -> String {
    let (scene, item) = (state.scene(), &state.scene().hierarchy().items[item]);
    let (axes, is_3d) = (scene.world.place(&scene.trace, item.node), scene.trace.is_3d);
    if state.hides_numbers() {
        return format!("{} is selected.", item.name);
    }
    let mut words = format!("{} has its origin at {}", item.name, point(axes.w_axis.truncate(), is_3d));
    if let Some(draw) = item.draws.clone().next().map(|draw| &scene.trace.draws[draw as usize]) {
        let middle = axes.project_point3(draw.shape.bounds().centre());
        write!(words, " and its middle at {}", point(middle, is_3d)).ok();
    }
    words
        + "."
        + &state
            .target
            .map_or(String::new(), |(centre, _)| format!(" The target is at {}.", point(centre, is_3d)))
}

fn table(state: &State, caption: &str, rows: &MatrixRows) -> String {
    let cell = |(text, changed): &(String, bool)| match changed {
        true => format!("<td><mark>{text}</mark><span class=\"unseen\"> changed</span></td>"),
        false => format!("<td>{text}</td>"),
    };
    let rows: String = state
        .veiled(rows)
        .0
        .iter()
        .map(|row| format!("<tr>{}</tr>", row.iter().map(cell).collect::<String>()))
        .collect();
    format!("<table><caption>{}</caption>{rows}</table>", escape(caption))
}
