//! The program: its text, its problems, what it prints, and the same frame in other APIs.

#[cfg(not(target_arch = "wasm32"))]
mod field;
mod marks;

use egui::text::LayoutJob;
use egui::{Align, Layout, Rect, RichText, Sense, Ui, vec2};

pub use marks::Marks;

use super::Cx;
use crate::analysis::{Notation, Scene, Subject, mistake};
use crate::app::widgets::{self, Emphasis};
use crate::app::{Command, State, Switch, landmark, theme};
use crate::trace::Severity;

#[derive(Default)]
pub struct CodeView {
    /// Where the page's editor belongs, while the text is shown.
    pub place: Option<Rect>,
    /// The file that is shown, a line of it to scroll to, and the line under the pointer.
    pub file: usize,
    pub reveal: Option<u32>,
    pub pointed: Option<u32>,
    /// The document and the step that were last scrolled to.
    followed: (u32, Option<usize>),
    /// The edit from the picture that was last scrolled to.
    changed: Option<(u64, u32)>,
    width: f32,
    shows_console: bool,
    /// The document that the console was opened for.
    opening: u32,
    /// Which of the problems is spelt out.
    problem: usize,
    /// The frame as last written out, and what it was written from.
    written: Option<(Scene, Notation, Result<String, String>)>,
}

impl CodeView {
    /// Follows the step, also while the panel is hidden and the page's form has the editor.
    pub fn begin_pass(&mut self, cx: &mut Cx) {
        let (state, source) = (cx.state, &cx.state.document.source);
        let before = std::mem::replace(&mut self.followed, (state.openings, state.moment()));
        if before.0 != state.openings {
            (self.file, self.pointed) = (0, None);
        }
        self.file = self.file.min(source.files().len() - 1);
        let row = match (state.stepper.step, state.focus.item) {
            _ if before == self.followed || state.live.is_stale => None,
            (Some(step), _) => Some(state.scene().trace.row(&state.scene().trace.steps[step])),
            (None, Some(item)) => {
                Some(state.scene().trace[state.scene().hierarchy().items[item].site].span.row)
            }
            (None, None) if before.0 != state.openings => first_drawing_row(state),
            (None, None) => None,
        };
        let is_changed = std::mem::replace(&mut self.changed, state.handles.changed) != self.changed;
        if let Some(row) = self.changed.filter(|_| is_changed).map(|(_, row)| row).or(row) {
            self.show_row(state, row);
        }
        if let (Some(line), Some(_), false) = (self.pointed, self.place.take(), state.live.is_stale) {
            cx.point_at(Subject::Line(source.files()[self.file].row(line)));
        }
    }

    pub fn show_row(&mut self, state: &State, row: u32) {
        let source = &state.document.source;
        self.file = source.files().iter().position(|file| file == source.file_at(row)).unwrap_or(0);
        self.reveal = Some(source.line_of(row).max(1));
    }

    /// The frame in another API, while that is shown in place of the program.
    pub fn written(&self, state: &State) -> Option<&str> {
        state.notation.and(self.written.as_ref()).and_then(|(.., code)| code.as_deref().ok())
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, rect: Rect) {
        // In a new place, as when presenting starts, the step has to be scrolled to again.
        if std::mem::replace(&mut self.width, rect.width()) != rect.width() && cx.state.moment().is_some() {
            self.followed.1 = None;
            ui.ctx().request_repaint();
        }
        let mut card = cx.card(ui, rect, "Code");
        self.header(&mut card.header, cx);
        if let Some(notation) = cx.state.notation {
            return self.show_written(&mut card.body, cx, notation);
        }
        let mut footer = widgets::region(
            &mut card.body,
            ("code", "footer"),
            rect.shrink2(vec2(widgets::PADDING, 6.0)),
            Layout::bottom_up(Align::Min),
        );
        footer.spacing_mut().item_spacing.y = 4.0;
        if rect.height() > 150.0 {
            call_stack(&mut footer, cx);
        }
        self.problem(&mut footer, cx);
        let mut space =
            card.body.max_rect().with_max_y(footer.cursor().bottom().max(card.body.max_rect().top()));
        if self.shows_console {
            let (text, console) = space.split_top_bottom_at_fraction(0.6);
            show_console(
                &mut widgets::region(&mut card.body, ("code", "console"), console, *ui.layout()),
                cx,
            );
            space = text;
        }
        if space.bottom() < card.body.max_rect().bottom() - 1.0 {
            ui.painter().hline(space.x_range(), space.bottom(), (1.0, cx.palette.border));
        }
        self.place = Some(space);
        #[cfg(not(target_arch = "wasm32"))]
        field::show(&mut widgets::region(&mut card.body, ("code", "text"), space, *ui.layout()), cx, self);
    }

    fn header(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let (state, document) = (cx.state, &cx.state.document);
        let own = state.scene().trace.dialect.facts().title;
        widgets::menu(
            ui,
            &state.notation.map_or(own.to_owned(), |notation| format!("As {}", notation.title())),
            |ui| {
                if widgets::menu_choice(ui, "The program as written", state.notation.is_none()) {
                    cx.send(Command::SetNotation(None));
                }
                for notation in Notation::ALL {
                    if widgets::menu_choice(
                        ui,
                        &format!("This frame as {}", notation.title()),
                        state.notation == Some(notation),
                    ) {
                        cx.send(Command::SetNotation(Some(notation)));
                    }
                }
            },
        );
        if let (Some(_), Some((.., Ok(code)))) = (state.notation, &self.written)
            && widgets::button(ui, "Copy", Emphasis::Quiet).clicked()
        {
            ui.ctx().copy_text(code.clone());
        }
        if state.notation.is_some() {
            return cx.on_click(
                widgets::button(ui, "Back to the program", Emphasis::Quiet),
                Command::SetNotation(None),
            );
        }
        let printed = !state.live.console.is_empty();
        // It opens by itself the first time that the program prints.
        let id = ui.scope_id().with(("printed", state.openings));
        self.shows_console &= std::mem::replace(&mut self.opening, state.openings) == state.openings;
        self.shows_console |= printed
            && !state.live.is_whole()
            && !ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), true));
        self.shows_console ^= widgets::button(
            ui,
            "Console",
            if self.shows_console { Emphasis::Chosen } else { Emphasis::Quiet },
        )
        .clicked();
        if document.can_undo() {
            cx.on_click(widgets::button(ui, "Undo", Emphasis::Quiet), Command::Undo);
        }
        if document.is_edited() && !document.original.text().is_empty() {
            cx.on_click(
                widgets::button(ui, "Restore", Emphasis::Quiet)
                    .on_hover_text("Back to the original text. Yours is kept"),
                Command::RestoreOriginal,
            );
        }
        let rest = ui.available_rect_before_wrap();
        // Where there are tabs, those have the names.
        if document.source.has_headings() || state.is_on(Switch::Writing) || rest.width() < 40.0 {
            return;
        }
        let name = &document.name;
        let name = widgets::clipped(ui, name, theme::sans(12.5), cx.palette.quiet, rest.width() - 8.0);
        ui.painter().galley(rest.left_center() + vec2(4.0, -name.size().y / 2.0), name, cx.palette.quiet);
    }

    /// One problem at a time, the worst first. Notes are only marked at their lines.
    fn problem(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let (live, source) = (&cx.state.live, &cx.state.document.source);
        let total = live.diagnostics.partition_point(|it| it.severity != Severity::Note);
        self.problem = if self.problem < total && !live.has_failed() { self.problem } else { 0 };
        let Some(shown) = live.diagnostics[..total].get(self.problem) else { return };
        let lesson = mistake::lesson(shown.code)
            .filter(|id| cfg!(target_arch = "wasm32") && cx.state.workbook.page(id).is_ok());
        if live.was_cut_short || shown.repair.is_some() || lesson.is_some() || total > 1 {
            ui.horizontal(|ui| {
                if live.was_cut_short {
                    cx.on_click(widgets::button(ui, "Run anyway", Emphasis::Plain), Command::RunAnyway);
                }
                if let Some(repair) = &shown.repair {
                    cx.on_click(
                        widgets::button(ui, &repair.label, Emphasis::Plain),
                        Command::Repair(self.problem),
                    );
                }
                if let Some(id) = lesson
                    && widgets::button(ui, "Read why", Emphasis::Quiet)
                        .on_hover_text("Opens the lesson in a new tab")
                        .clicked()
                {
                    ui.ctx().open_url(egui::OpenUrl::new_tab(format!("#/{id}")));
                }
                if total > 1 && widgets::button(ui, &format!("Next of {total}"), Emphasis::Quiet).clicked() {
                    self.problem = (self.problem + 1) % total;
                    self.show_row(cx.state, live.diagnostics[self.problem].span.row);
                }
            });
        }
        let colour = if shown.severity == Severity::Error { cx.palette.error } else { cx.palette.warning };
        let place = if source.has_headings() {
            format!("{}, line", source.file_at(shown.span.row).name)
        } else {
            "Line".into()
        };
        let mut job = LayoutJob::default();
        widgets::append_message(
            &mut job,
            &format!("{place} {}: {} ", shown.span.line, shown.message),
            colour,
        );
        widgets::append_message(&mut job, &shown.hint, cx.palette.quiet);
        job.wrap.max_rows = 3;
        let label =
            ui.add(egui::Label::new(job).sense(Sense::CLICK)).on_hover_cursor(egui::CursorIcon::PointingHand);
        landmark::set(ui, "Problem", label.rect);
        if label.clicked() {
            self.show_row(cx.state, shown.span.row);
            // The problem's own line matters more than that of its step.
            self.followed.1 =
                shown.step.map(|step| step as usize).or(cx.state.focus.item.and(self.followed.1));
            cx.send(Command::ShowProblem(self.problem));
        }
        ui.add_space(2.0);
    }

    fn show_written(&mut self, ui: &mut Ui, cx: &Cx, notation: Notation) {
        let scene = cx.state.scene();
        let known = self
            .written
            .take()
            .filter(|(was, same, _)| std::rc::Rc::ptr_eq(&was.trace, &scene.trace) && *same == notation);
        let written =
            known.unwrap_or_else(|| (scene.clone(), notation, scene.write_frame(notation, &cx.state.pose)));
        match &self.written.insert(written).2 {
            Err(reason) => widgets::scrolled(ui, |ui| widgets::note(ui, reason)),
            Ok(_) if cfg!(target_arch = "wasm32") => self.place = Some(ui.max_rect()),
            Ok(code) => {
                let area =
                    egui::ScrollArea::both().id_salt("written").auto_shrink(false).min_scrolled_height(0.0);
                area.content_margin(egui::Margin::symmetric(12, 0)).show(ui, |ui| {
                    ui.add(egui::Label::new(RichText::new(code).monospace()).selectable(true).extend());
                });
            }
        }
    }
}

/// Where a joint first turns something, or else the first step.
fn first_drawing_row(state: &State) -> Option<u32> {
    let trace = &state.scene().trace;
    let turns =
        state.scene().structure.influence.joints.iter().filter_map(|effect| effect.turns(trace).next());
    let first = turns.filter_map(|drive| trace[drive.node].step).min().unwrap_or(0);
    trace.steps.get(first as usize).map(|step| trace.row(step))
}

/// The functions under way, each with the line that it has reached.
fn call_stack(ui: &mut Ui, cx: &Cx) {
    const MOST: usize = 12;
    let scene = cx.state.scene();
    let Some(step) = cx.state.moment().filter(|_| !cx.state.live.is_stale) else { return };
    let frames = scene.call_stack(&scene.trace.steps[step]);
    let names: Vec<String> =
        frames.iter().map(|frame| format!("{}:{}", frame.function, frame.span.line)).collect();
    // The innermost calls matter most, so it is the start that gives way.
    let line = |skipped: usize| {
        format!("Calls  {}{}", if skipped > 0 { "… › " } else { "" }, names[skipped..].join(" › "))
    };
    let fits = |text: &String| {
        ui.painter().layout_no_wrap(text.clone(), theme::sans(12.0), cx.palette.quiet).size().x
            <= ui.available_width()
    };
    let text = (names.len().saturating_sub(MOST)..names.len())
        .map(line)
        .find(fits)
        .unwrap_or_else(|| line(names.len() - 1));
    let label =
        egui::Label::new(RichText::new(text).font(theme::sans(12.0)).color(cx.palette.quiet)).truncate();
    ui.add(label).on_hover_text(names.iter().rev().take(40).cloned().collect::<Vec<_>>().join("\n"));
}

fn show_console(ui: &mut Ui, cx: &Cx) {
    let lines: Vec<&str> = cx.state.live.console.lines().collect();
    landmark::set(ui, "Console output", ui.max_rect());
    ui.add_space(4.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    if lines.is_empty() {
        return widgets::scrolled(ui, |ui| widgets::note(ui, "What the program prints appears here."));
    }
    let height = ui.fonts_mut(|fonts| fonts.row_height(&theme::mono(12.0)));
    let area = egui::ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true);
    area.content_margin(egui::Margin::symmetric(12, 0)).show_rows(ui, height, lines.len(), |ui, visible| {
        for line in &lines[visible] {
            ui.add(
                egui::Label::new(RichText::new(format!("{line:.2000}")).font(theme::mono(12.0)))
                    .selectable(true)
                    .extend(),
            );
        }
    });
}
