//! What lies over the picture to say what it is of: an old text, a replay under way, the student's version,
//! a part's view or a dragged matrix.

use egui::text::LayoutJob;
use egui::{Align, Align2, Layout, Rect, Sense, Shape, Stroke, StrokeKind, Ui, vec2};

use super::Cx;
use crate::app::widgets::{self, Emphasis};
use crate::app::{Command, Handle, State, Switch, Tool};

/// A replay with fewer seconds than this to go is over before its progress could be read.
const SHORT_REPLAY: f64 = 0.5;

pub fn show(ui: &mut Ui, cx: &mut Cx, stage: Rect) {
    let mut free = stage;
    match cx.state.replay() {
        Some(reached) if cx.state.clock.time - reached > SHORT_REPLAY => replay(ui, cx, stage, reached),
        _ => free.min.y = banner(ui, cx, stage),
    }
    let mut rest = stage;
    if cx.state.own_version().is_some() {
        versions(ui, cx, rest);
        rest.max.y -= 33.0;
    }
    if let Some(eye) = cx.state.eye() {
        looking_through(ui, cx, rest, eye);
        rest.max.y -= 33.0;
    }
    if cx.state.dragged_node().is_some() {
        dragged_matrix(ui, cx, rest);
    }
    if cx.state.handles.tool.is_none() && !cx.state.is_on(Switch::PictureAlone) {
        ways_in(ui, cx, free);
    }
}

/// Buttons that open the sheet, at the moments when it is wanted.
fn ways_in(ui: &mut Ui, cx: &mut Cx, stage: Rect) {
    let state = cx.state;
    let can_ask = !state.live.is_stale && !state.is_on(Switch::SendInput) && state.replay().is_none();
    let (label, tool, strip) = if state.document.source.text().is_empty() {
        ("Or build a model with the mouse", Tool::Add, stage.with_min_y(stage.bottom() - 35.0))
    } else if state.focus.item.is_some() && can_ask {
        ("Why is it here?", Tool::Why, stage.with_max_y(stage.top() + 35.0))
    } else {
        return;
    };
    tray(ui, cx, "way in", strip, |ui, cx| {
        cx.on_click(widgets::button(ui, label, Emphasis::Chosen), Command::Handle(Handle::Open(Some(tool))));
    });
}

fn message(state: &State) -> Option<String> {
    let handles = &state.handles;
    let has_sheet = handles.tool.is_some() || state.is_on(Switch::PictureAlone);
    if let Some(words) = handles.proposal_in_words().filter(|_| !has_sheet) {
        Some(words)
    } else if let Some(notice) = &state.notice {
        Some(notice.clone())
    } else if let Some(done) = handles.done.as_ref().filter(|_| !has_sheet) {
        Some(format!("{done} Ctrl+Z takes it back."))
    } else if state.live.is_stale && !state.scene().trace.draws.is_empty() {
        Some("This is the last picture that worked.".into())
    } else if state.is_on(Switch::SendInput) {
        Some("The mouse and the keys go to the program. Escape ends that.".into())
    } else if state.document.source.text().is_empty() && handles.tool.is_none() {
        Some("Paste your program, drop its files here, or start typing in Code.".into())
    } else {
        None
    }
}

/// Returns how far down it reaches.
fn banner(ui: &mut Ui, cx: &mut Cx, stage: Rect) -> f32 {
    let Some(message) = message(cx.state) else { return stage.top() };
    let mut job = LayoutJob::default();
    widgets::append_message(&mut job, &message, cx.palette.text);
    job.wrap.max_width = stage.width() - 48.0;
    let galley = ui.painter().layout_job(job);
    let size = galley.size() + vec2(20.0, 10.0);
    let rect = Align2::CENTER_TOP.anchor_size(stage.center_top() + vec2(0.0, 4.0), size);
    let edge = Stroke::new(1.0, cx.palette.tint(cx.palette.warning, 0.5));
    ui.painter().rect(rect, 7, cx.palette.tint(cx.palette.warning, 0.1), edge, StrokeKind::Inside);
    ui.painter().galley(rect.min + vec2(10.0, 5.0), galley, cx.palette.text);
    if cx.state.notice.is_some() {
        cx.on_click(ui.interact(rect, ui.scope_id().with("banner"), Sense::CLICK), Command::Notify(None));
    }
    rect.bottom()
}

fn replay(ui: &mut Ui, cx: &mut Cx, stage: Rect, reached: f64) {
    let wanted = cx.state.clock.time;
    tray(ui, cx, "replay", stage.with_max_y(stage.top() + 35.0), |ui, cx| {
        cx.on_click(widgets::button(ui, "Stop here", Emphasis::Chosen), Command::StopReplay);
        ui.add(egui::ProgressBar::new((reached / wanted) as f32).desired_width(70.0).desired_height(6.0));
        widgets::note(ui, &format!("Replaying to {wanted:.1} s "));
    });
}

fn versions(ui: &mut Ui, cx: &mut Cx, stage: Rect) {
    tray(ui, cx, "versions", stage.with_min_y(stage.bottom() - 35.0), |ui, cx| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let tabs = [("The lesson's", false), ("Your version", true)];
        if let Some(is_own) = widgets::tabs(ui, cx.state.document.is_edited(), &tabs) {
            cx.send(Command::ShowOwnVersion(is_own));
        }
    });
}

fn looking_through(ui: &mut Ui, cx: &mut Cx, stage: Rect, eye: usize) {
    tray(ui, cx, "eye", stage.with_min_y(stage.bottom() - 35.0), |ui, cx| {
        widgets::note(ui, &format!(" The view from {:.20}", cx.state.scene().hierarchy().items[eye].name));
        cx.on_click(widgets::button(ui, "Step outside", Emphasis::Chosen), Command::LookThrough(None));
    });
}

fn dragged_matrix(ui: &mut Ui, cx: &mut Cx, stage: Rect) {
    tray(ui, cx, "columns", stage.with_min_y(stage.bottom() - 35.0), |ui, cx| {
        widgets::note(ui, " Not in the code");
        if let Some(code) = cx.state.dragged_code()
            && widgets::button(ui, "Copy the call", Emphasis::Quiet).clicked()
        {
            ui.ctx().copy_text(code);
        }
        cx.on_click(widgets::button(ui, "Put it back", Emphasis::Chosen), Command::PutColumnsBack);
    });
}

/// A row of controls at the left of a strip, on a ground of its own.
fn tray(ui: &mut Ui, cx: &mut Cx, name: &str, strip: Rect, contents: impl FnOnce(&mut Ui, &mut Cx)) {
    let ground = ui.painter().add(Shape::Noop);
    let strip = strip.shrink2(vec2(widgets::PADDING, 6.0));
    let mut row = widgets::region(ui, ("picture", name), strip, Layout::left_to_right(Align::Center));
    contents(&mut row, cx);
    let (rect, edge) = (row.min_rect().expand(3.0), Stroke::new(1.0, cx.palette.border));
    ui.painter()
        .set(ground, egui::epaint::RectShape::new(rect, 8, cx.palette.surface, edge, StrokeKind::Inside));
}
