//! The controls around the picture: its menus, the clock and the comparison.

use egui::{Align, Layout, Rect, Ui, vec2};

use super::{Cx, Stage};
use crate::analysis::first_parting;
use crate::app::widgets::{self, Emphasis};
use crate::app::{Command, Handle, Origin, Switch, Tool};
use crate::render::Viewpoint;
use crate::workbook::Panel;

const BAR: f32 = 32.0;

/// The time slider shows this many seconds at once.
const TIME_WINDOW: f64 = 20.0;

/// The controls lay out from the right. With little room, some move into the first menu.
pub fn header(ui: &mut Ui, cx: &mut Cx, stage: &Stage) {
    let roomy = ui.available_width() > 480.0;
    if ui.available_width() > 200.0 && !cx.state.is_on(Switch::PictureAlone) {
        widgets::menu(ui, "Panels", |ui| {
            let labels =
                ["the joints", "the steps", "the stack", "the code", "the hierarchy", "how a part got here"];
            for (label, (_, panel)) in labels.into_iter().zip(Panel::NAMES) {
                let open = cx.state.panels.contains(&panel);
                if widgets::menu_item(ui, &format!("Show {label}"), open).clicked() {
                    cx.commands.extend([Command::ShowPanel(panel, !open), Command::Raise(panel)]);
                }
            }
        });
    }
    widgets::menu(ui, "Compare", |ui| compare_menu(ui, cx));
    let is_3d = cx.state.scene().trace.is_3d;
    let other_lens =
        Command::SetViewpoint(Viewpoint { perspective: Some(!stage.view.perspective), ..cx.state.viewpoint });
    widgets::menu(ui, "Show", |ui| {
        cx.switch_item(ui, "Current axes", Switch::Axes);
        cx.switch_item(ui, "Axes of every stack level", Switch::LevelAxes);
        cx.switch_item(ui, "Grid", Switch::Grid);
        cx.switch_item(ui, "Pivots and their arcs", Switch::Pivots);
        cx.switch_item(ui, "Ghost of what is still to come", Switch::Ghost);
        cx.switch_item(ui, "Trail of the point that you click", Switch::Trail);
        cx.switch_item(ui, "Columns of the matrix, to drag", Switch::Columns);
        if widgets::menu_choice(ui, "The view from the selected part", cx.state.eye().is_some()) {
            cx.send(match (cx.state.eye(), cx.state.focus.item) {
                (None, None) => Command::Notify(Some("Click a part first, to look through it.".into())),
                (eye, selected) => Command::LookThrough(selected.filter(|_| selected != eye)),
            });
        }
        ui.separator();
        cx.switch_item(ui, "Reduce motion", Switch::ReducedMotion);
        cx.switch_item(ui, "Dragging bends the whole limb", Switch::WholeLimb);
        if is_3d && !roomy {
            cx.on_click(widgets::menu_item(ui, "Perspective", stage.view.perspective), other_lens.clone());
        }
    });
    let is_moved = cx.state.viewpoint != Viewpoint::default();
    if widgets::fits(ui, "Edit", if is_moved { 48.0 } else { 0.0 }) && !cx.state.is_on(Switch::PictureAlone) {
        let is_open = cx.state.handles.tool.is_some();
        let first = if cx.state.scene().trace.draws_something() { Tool::Move } else { Tool::Add };
        let edit = widgets::button(ui, "Edit", if is_open { Emphasis::Chosen } else { Emphasis::Quiet });
        let edit = edit.on_hover_text("Move, reorder, wrap and add parts by hand. The code follows");
        cx.on_click(edit, Command::Handle(Handle::Open((!is_open).then_some(first))));
    }
    if is_moved {
        let label = if widgets::fits(ui, "Reset view", 0.0) { "Reset view" } else { "Reset" };
        cx.on_click(widgets::button(ui, label, Emphasis::Quiet), Command::SetViewpoint(Viewpoint::default()));
    }
    let (ways, is_limb) = (["Drag a joint", "Drag a limb"], cx.state.is_on(Switch::WholeLimb));
    if widgets::fits(ui, ways[0], 10.0) {
        widgets::menu(ui, ways[usize::from(is_limb)], |ui| {
            for (label, way) in ways.into_iter().zip([false, true]) {
                if widgets::menu_choice(ui, label, way == is_limb) {
                    cx.send(Command::SetOption(Switch::WholeLimb, way));
                }
            }
        });
    }
    if is_3d && roomy {
        let lens = widgets::button(
            ui,
            if stage.view.perspective { "Perspective" } else { "Orthographic" },
            Emphasis::Quiet,
        );
        cx.on_click(lens.on_hover_text("Switch between perspective and orthographic"), other_lens);
    }
}

/// Shows the bars that are needed along the bottom, and returns the room that is left.
pub fn bars(ui: &mut Ui, cx: &mut Cx) -> Rect {
    let state = cx.state;
    let mut space = ui.max_rect();
    let is_wide = space.width() > 640.0;
    let mut bar = |name: &str| {
        let rect = space.with_min_y(space.bottom() - BAR + 4.0).shrink2(vec2(widgets::PADDING - 1.0, 0.0));
        space.max.y -= BAR;
        widgets::region(ui, ("picture", name), rect, Layout::left_to_right(Align::Center))
    };
    let has_clock = state.live.listens
        || state.live.reads_clock()
        || state.compared.as_ref().is_some_and(|compared| compared.live.reads_clock());
    let shares_bar = has_clock && state.live.listens && is_wide;
    if has_clock {
        let mut bar = bar("clock");
        if shares_bar {
            super::input::bar(&mut bar, cx);
            bar.add_space(10.0);
        }
        clock(&mut bar, cx);
    }
    if state.live.listens && !shares_bar {
        super::input::bar(&mut bar("input"), cx);
    }
    if state.compared.is_some() {
        comparison(&mut bar("comparison"), cx);
    }
    space
}

fn clock(ui: &mut Ui, cx: &mut Cx) {
    let clock = &cx.state.clock;
    let (label, command) = if clock.playing { ("Pause", Command::Pause) } else { ("Play", Command::Play) };
    let left = ui.cursor().left();
    cx.on_click(
        widgets::button(ui, label, Emphasis::Plain).on_hover_text("Run or hold the clock (Space)"),
        command,
    );
    ui.add_space(left + 62.0 - ui.cursor().left());
    let rest = ui.available_rect_before_wrap();
    let (rail, right) = rest.split_left_right_at_x(rest.right() - 122.0);
    let (field, speed) = right.split_left_right_at_x(right.left() + 64.0);
    let end = (clock.time / TIME_WINDOW).ceil().max(1.0) * TIME_WINDOW;
    let (_, slid) = widgets::slider(ui, "time", rail, clock.time, 0.0..=end, 1.0 / 60.0);
    let typed = widgets::number_field(ui, "time", field, clock.time, if clock.playing { 1 } else { 2 }, " s");
    cx.commands.extend(slid.or(typed).map(Command::SetTime));
    let mut speed = widgets::region(ui, ("clock", "speed"), speed, Layout::right_to_left(Align::Center));
    cx.speed_menu(&mut speed, clock.speed, &[0.1, 0.25, 0.5, 1.0, 2.0, 4.0], "×", Command::SetClockSpeed);
}

fn compare_menu(ui: &mut Ui, cx: &mut Cx) {
    let (state, document) = (cx.state, &cx.state.document);
    let mut offer = |ui: &mut Ui, label: &str, name: &str, text: &str| {
        if widgets::menu_choice(
            ui,
            label,
            state.compared.as_ref().is_some_and(|compared| compared.document.name == name),
        ) {
            cx.send(Command::Compare(Some((name.to_owned(), text.to_owned()))));
        }
    };
    offer(
        ui,
        "With a copy of the code as it is now",
        &format!("copy of {}", document.name),
        document.source.text(),
    );
    if document.is_edited() {
        offer(ui, "With the original", &format!("original {}", document.name), document.original.text());
    }
    ui.separator();
    for file in state.workbook.figure_files().into_iter().filter(|file| *file != document.name) {
        state.workbook.figure(file).inspect(|source| offer(ui, file, file, source.text())).ok();
    }
}

fn comparison(ui: &mut Ui, cx: &mut Cx) {
    let Some(compared) = &cx.state.compared else { return };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        cx.on_click(widgets::button(ui, "Close", Emphasis::Quiet), Command::Compare(None));
        // In an exercise, the other program is the solution.
        if !matches!(cx.state.document.origin, Origin::Exercise(_)) {
            let swap = widgets::button(ui, "Swap", Emphasis::Quiet).on_hover_text("Edit the other program");
            cx.on_click(swap, Command::SwapCompared);
        }
        cx.switch_tabs(ui, ["Beside", "Ghost"], Switch::ComparedAsGhost);
        let parting = first_parting(cx.state.scene(), &compared.live.scene);
        if parting.is_some() {
            cx.on_click(widgets::button(ui, "First difference", Emphasis::Quiet), Command::SeekParting);
        }
        let trace = &compared.live.scene.trace;
        let place = |step: usize| compared.document.source.place(trace.row(&trace.steps[step]));
        let their_line = parting.map(|parting| parting.theirs.map(place));
        let name = &compared.document.name;
        let verdict = match (compared.live.diagnostics.iter().find(|it| it.is_fatal), their_line) {
            (Some(failure), _) => {
                format!("{name} fails at its {}", compared.document.source.place(failure.span.row))
            }
            _ if cx.state.replay().is_some() => format!("{name} is catching up"),
            (None, None) => format!("{name} makes the same steps"),
            (None, Some(Some(place))) => format!("{name} parts from this at its {place}"),
            (None, Some(None)) => format!("{name} ends sooner"),
        };
        let rest = ui.available_rect_before_wrap();
        let text =
            widgets::clipped(ui, &verdict, crate::app::theme::sans(12.5), cx.palette.text, rest.width());
        ui.painter().galley(rest.left_center() - vec2(0.0, text.size().y / 2.0), text, cx.palette.text);
    });
}
