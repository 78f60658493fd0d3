//! The matrix stack, with an entry for each level.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, CornerRadius, Painter, Rect, Sense, Shape, Stroke, StrokeKind, Ui, vec2};

use super::Cx;
use crate::analysis::{Entry, StackView, Subject};
use crate::app::{Command, State, Switch, landmark, memo, theme, widgets};
use crate::trace::{Dialect, Target};

const GAP: f32 = 5.0;

/// How an entry is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Current,
    FreshCopy,
    Saved,
    Discarded,
}

/// The height that shows the stack at its deepest.
pub fn height(state: &State) -> f32 {
    let trace = &state.scene().trace;
    let entry = 30.0 + GAP + widgets::MATRIX_ROW * if trace.is_3d { 4.0 } else { 3.0 };
    widgets::HEADER
        + if trace.watches.is_empty() { 28.0 } else { 160.0 }
        + entry * (trace.deepest(Target::Model) + 1).max(if trace.products.is_empty() { 2 } else { 3 }) as f32
}

pub fn show(ui: &mut Ui, cx: &mut Cx, rect: Rect) {
    let (state, scene) = (cx.state, cx.state.scene());
    let moment = state.moment().or(scene.trace.steps.len().checked_sub(1));
    let follows_step =
        state.stepper.step.is_some_and(|step| scene.trace.steps[step].target == Target::Projection);
    let projection = scene.uses_projection() && (follows_step || state.is_on(Switch::ProjectionStack));
    let mut view = scene.stack_view(moment, if projection { Target::Projection } else { Target::Model });
    view.discarded.take_if(|_| state.moment().is_none());
    let named = moment.map(|step| scene.named_matrices(step)).unwrap_or_default();
    if !named.is_empty() {
        return show_named(ui, cx, rect, &named);
    }
    let key = (&view, state.moment().map(|_| state.revision), moment.is_some(), scene.uses_projection());
    memo::show(ui, cx, "stack", rect, key, |ui, cx| show_stack(ui, cx, rect, &view, projection));
}

fn show_stack(ui: &mut Ui, cx: &mut Cx, rect: Rect, view: &StackView, projection: bool) {
    let (state, scene) = (cx.state, cx.state.scene());
    let mut card = widgets::card(ui, rect, "Stack");
    widgets::menu(&mut card.header, "View", |ui| {
        for (label, apart) in [("The top entry is current", false), ("Current beside saved copies", true)] {
            if widgets::menu_choice(ui, label, state.is_on(Switch::SavedCopies) == apart) {
                cx.send(Command::SetOption(Switch::SavedCopies, apart));
            }
        }
    });
    let capacity = view.capacity.map_or("no limit".into(), |capacity| format!("holds {capacity}"));
    let figures =
        egui::RichText::new(format!("depth {} · deepest {} · {capacity}", view.depth, view.deepest));
    card.header.label(figures.font(theme::sans(12.0)).color(cx.palette.quiet));

    widgets::scrolled(&mut card.body, |ui| {
        ui.spacing_mut().item_spacing.y = GAP;
        if scene.uses_projection() {
            let tabs = [("Modelview", false), ("Projection", true)];
            let chosen = ui.horizontal(|ui| widgets::tabs(ui, projection, &tabs)).inner;
            cx.commands.extend(chosen.map(|on| Command::SetOption(Switch::ProjectionStack, on)));
        }
        let fields =
            state.moment().into_iter().flat_map(|step| scene.trace.watched(scene.trace.steps[step].scope));
        let fields: Vec<_> = fields.collect();
        if !fields.is_empty() {
            watched(ui, cx, &fields);
        }
        if scene.trace.dialect == Dialect::Matrix {
            slots(ui, cx, view);
        }
        entries(ui, cx, view, projection);
        if state.moment().is_none() && !scene.trace.steps.is_empty() {
            widgets::note(
                ui,
                "This is the stack at the end of the frame. Press Step, or click a part, to see it on the way.",
            );
        } else if view.depth > 0 && !scene.trace[view.entries[0].level].keeps_style {
            widgets::note(ui, "A push keeps only the matrix, not the colour.");
        }
    });
}

/// The object that a `// @watch` comment names, and its fields.
fn watched(ui: &mut Ui, cx: &Cx, fields: &[(&str, &str)]) {
    let frame = egui::Frame::new()
        .fill(cx.palette.raised)
        .corner_radius(6)
        .inner_margin(egui::Margin::symmetric(10, 6));
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, (name, value)) in fields.iter().enumerate() {
            let row = ui.allocate_space(vec2(ui.available_width(), 15.0)).1;
            let font = if index == 0 { theme::bold(12.5) } else { theme::mono(11.5) };
            let colour = if value.starts_with('→') { cx.palette.accent } else { cx.palette.text };
            for (text, colour, from, to) in [(name, cx.palette.quiet, 0.0, 0.36), (value, colour, 0.38, 1.0)]
            {
                let text = widgets::clipped(ui, text, font.clone(), colour, (to - from) * row.width());
                ui.painter().galley(row.min + vec2(from * row.width(), 0.0), text, colour);
            }
        }
    });
    landmark::set(ui, "Watched", shown.response.rect);
}

/// The stack as the array that it is, round the slot that its pointer is at.
fn slots(ui: &mut Ui, cx: &Cx, view: &StackView) {
    const SHOWN: u32 = 8;
    let (palette, capacity) = (cx.palette, view.capacity.unwrap_or(SHOWN));
    let rect = ui.allocate_space(vec2(ui.available_width(), 40.0)).1;
    landmark::set(ui, "Slots", rect);
    let (first, width) = (
        view.depth.saturating_sub(SHOWN - 2).min(capacity.saturating_sub(SHOWN)),
        rect.width() / (SHOWN + 1) as f32,
    );
    for (place, slot) in (first..first + SHOWN).enumerate() {
        let cell = Rect::from_min_size(rect.min + vec2(place as f32 * width, 2.0), vec2(width - 3.0, 20.0));
        let (fill, colour) = if slot <= view.depth {
            (palette.tint(palette.level(slot), 0.25), palette.text)
        } else {
            (palette.raised, palette.quiet)
        };
        ui.painter().rect(
            cell,
            4,
            fill,
            Stroke::new(if slot == view.depth { 1.5 } else { 0.0 }, palette.text),
            StrokeKind::Inside,
        );
        ui.painter().text(cell.center(), Align2::CENTER_CENTER, slot, theme::mono(11.5), colour);
        if slot == view.depth {
            ui.painter().text(
                cell.center_bottom() + vec2(0.0, 2.0),
                Align2::CENTER_TOP,
                "top",
                theme::mono_bold(11.5),
                palette.text,
            );
        }
    }
    let rest = if first + SHOWN < capacity { format!("…{}", capacity - 1) } else { "end".into() };
    ui.painter().text(
        rect.right_top() + vec2(0.0, 12.0),
        Align2::RIGHT_CENTER,
        rest,
        theme::mono(11.5),
        palette.quiet,
    );
}

/// For a program that keeps its own matrices, and no stack.
fn show_named(ui: &mut Ui, cx: &mut Cx, rect: Rect, entries: &[Entry]) {
    let scene = cx.state.scene();
    let mut card = widgets::card(ui, rect, "Matrices");
    widgets::scrolled(&mut card.body, |ui| {
        ui.spacing_mut().item_spacing.y = GAP;
        widgets::note(ui, &scene.cost(cx.state.stepper.step));
        for (index, entry) in entries.iter().enumerate() {
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), entry_height(entry)), Sense::hover());
            let role = if index == 0 { Role::Current } else { Role::Saved };
            let name = entry.name.as_deref().unwrap_or_default();
            memo::show(ui, cx, name, rect, (entry, index), |ui, cx| {
                paint_entry(ui.painter(), cx, rect, entry, role, true)
            });
            if response.hovered() {
                cx.hover.axes = Some(scene.world.place(&scene.trace, entry.node));
            }
        }
    });
}

fn entries(ui: &mut Ui, cx: &mut Cx, view: &StackView, projection: bool) {
    let stepper = &cx.state.stepper;
    let t = stepper.glide.filter(|glide| glide.forward).map_or(1.0, |glide| glide.fraction()) as f32;
    let apart = cx.state.is_on(Switch::SavedCopies);
    let (current, saved) = view.entries.split_at(1);
    let height = entry_height(&current[0]);

    if let Some(discarded) = view.discarded.as_ref().filter(|_| !apart) {
        // It shrinks to its title as it goes, so that the reader can still see what went.
        let rect = ui.allocate_space(vec2(ui.available_width(), egui::lerp(height..=24.0, t))).1;
        let mut painter = ui.painter_at(rect.expand(1.0));
        painter.set_opacity(1.0 - 0.3 * t);
        paint_entry(&painter, cx, rect, discarded, Role::Discarded, false);
    }
    if apart {
        widgets::note(
            ui,
            if view.discarded.is_some() { "Current, restored from the top copy" } else { "Current" },
        );
    }
    let role = if view.just_copied && !apart { Role::FreshCopy } else { Role::Current };
    let mut rows =
        vec![(ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover()), &current[0], role)];
    if apart {
        widgets::note(ui, if saved.is_empty() { "No saved copies" } else { "Saved copies, latest first" });
    }
    for (index, entry) in saved.iter().enumerate() {
        let role = if view.just_copied && apart && index == 0 { Role::FreshCopy } else { Role::Saved };
        rows.push((
            ui.allocate_exact_size(vec2(ui.available_width(), entry_height(entry)), Sense::hover()),
            entry,
            role,
        ));
    }
    if let Some(hidden) = (view.depth as usize).checked_sub(saved.len()).filter(|hidden| *hidden > 0) {
        widgets::note(ui, &format!("and {hidden} more beneath"));
    }

    // A fresh copy slides out of the entry that it copies.
    let tops: Vec<f32> = rows.iter().map(|((rect, _), ..)| rect.top()).collect();
    for (index, ((rect, response), entry, role)) in rows.iter().enumerate().rev() {
        let from = match (view.just_copied, apart) {
            (true, false) => tops[index.saturating_sub(1)],
            (true, true) if index == 1 => tops[0],
            (false, true) if index == 0 && view.discarded.is_some() => rect.bottom() + 24.0,
            _ => rect.top(),
        };
        let shown = rect.translate(vec2(0.0, (from - rect.top()) * (1.0 - t)));
        paint_entry(ui.painter(), cx, shown, entry, *role, apart);
        landmark::set(ui, &format!("level {}", entry.depth), *rect);
        if response.hovered() {
            cx.point_at(Subject::Level(entry.level));
            let scene = cx.state.scene();
            cx.hover.axes = (!projection).then(|| scene.world.place(&scene.trace, entry.node));
        }
    }
}

fn entry_height(entry: &Entry) -> f32 {
    30.0 + entry.rows.0.len().max(entry.styles.len()) as f32 * widgets::MATRIX_ROW
}

/// `apart` is the picture of a current context beside its saved copies.
fn paint_entry(painter: &Painter, cx: &Cx, rect: Rect, entry: &Entry, role: Role, apart: bool) {
    if !painter.clip_rect().intersects(rect) {
        return;
    }
    let palette = cx.palette;
    let colour = palette.level(entry.depth);
    if role == Role::Discarded {
        let outline =
            [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        painter.extend(Shape::dashed_line(&outline, Stroke::new(1.0, colour), 4.0, 3.0));
    } else {
        painter.rect_filled(rect, 6, palette.tint(colour, if role == Role::Saved { 0.08 } else { 0.14 }));
        painter.rect_filled(
            rect.with_max_x(rect.left() + 4.0),
            CornerRadius { nw: 6, sw: 6, ne: 0, se: 0 },
            colour,
        );
    }

    let status = match role {
        Role::Discarded => Some("discarded".into()),
        Role::FreshCopy if apart => Some("just saved".into()),
        Role::FreshCopy => Some(format!("copy of {}", entry.depth - 1)),
        Role::Current if !apart => Some("current".into()),
        _ => None,
    };
    let remarks: Vec<String> = status.into_iter().chain(entry.remark.map(str::to_owned)).collect();
    let owner = entry.owner.as_ref().map_or(String::new(), |owner| format!(" · {owner}"));
    let mut title = LayoutJob::single_section(
        entry.name.clone().unwrap_or_else(|| format!("Level {}{owner}", entry.depth)),
        TextFormat::simple(theme::bold(12.5), palette.text),
    );
    title.append(&remarks.join(", "), 6.0, TextFormat::simple(theme::sans(12.5), palette.text));
    title.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - 68.0);
    painter.galley(rect.min + vec2(12.0, 4.5), painter.layout_job(title), palette.text);
    let origin = entry.line.map_or("base".into(), |line| format!("line {line}"));
    painter.text(
        rect.right_top() + vec2(-9.0, 5.5),
        Align2::RIGHT_TOP,
        origin,
        theme::sans(11.5),
        palette.quiet,
    );
    if rect.height() < 30.0 {
        return;
    }

    let matrix = widgets::paint_matrix(
        painter,
        palette,
        rect.min + vec2(13.0, 24.0),
        &cx.state.veiled(&entry.rows),
        colour,
    );
    let styles = painter.with_clip_rect(rect.with_min_x(matrix.right() + 4.0));
    for (row, (name, value, swatch)) in entry.styles.iter().enumerate() {
        let right = rect.right_top() + vec2(-9.0, 24.0 + (row as f32 + 0.5) * widgets::MATRIX_ROW);
        let Some(swatch) = swatch else {
            styles.text(
                right,
                Align2::RIGHT_CENTER,
                format!("{name} {value}"),
                theme::sans(11.5),
                palette.quiet,
            );
            continue;
        };
        let patch = Rect::from_center_size(right - vec2(5.0, 0.0), vec2(10.0, 10.0));
        styles.rect(
            patch,
            2,
            theme::to_egui(*swatch),
            Stroke::new(1.0, palette.quiet.gamma_multiply(0.5)),
            StrokeKind::Outside,
        );
        styles.text(right - vec2(15.0, 0.0), Align2::RIGHT_CENTER, name, theme::sans(11.5), palette.quiet);
    }
}
