//! The editable text.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{CCursor, CCursorRange};
use egui::{Event, Galley, Id, Key, Pos2, Rect, TextBuffer, TextEdit, Ui, pos2, vec2};
use rustc_hash::FxHashMap;

use super::highlight::{Highlighter, LINE};
use super::margin;
use super::scrub::Scrub;
use crate::analysis::LineMark;
use crate::app::panels::Cx;
use crate::app::{Command, Gesture, widgets};
use crate::program::Source;

#[derive(Default)]
pub struct Editor {
    /// The document whose drawing code has been brought into view.
    opened: u32,
    height: f32,
    /// Tab only indents once the reader has done more than pass through.
    is_typing: bool,
    /// A line to scroll to.
    pub reveal: Option<u32>,
    /// The line in the middle of the window.
    pub in_view: u32,
    /// The document and the step that the editor last scrolled for.
    followed: (u32, Option<usize>),
    /// The text from before an undo or a redo, to put the cursor where it changed.
    before_undo: Option<Source>,
    scrub: Scrub,
    highlighter: Highlighter,
}

/// The text as it is laid out on the screen.
pub struct Sheet<'a> {
    pub source: &'a Source,
    pub galley: Arc<Galley>,
    pub origin: Pos2,
    /// The part of the screen that the text scrolls in, margin included.
    pub window: Rect,
    pub id: Id,
}

impl Editor {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let (state, source) = (cx.state, &cx.state.document.source);
        let id = Id::unique("editor").with(state.openings);
        let (window, gutter) = (ui.max_rect(), margin::width(source));
        let marks = state
            .focus
            .item
            .filter(|_| !state.live.is_stale)
            .map(|item| state.scene().line_marks(item))
            .unwrap_or_default();
        if std::mem::replace(&mut self.followed, (state.openings, state.moment())) != self.followed {
            let (scene, trace) = (state.scene(), &state.scene().trace);
            let moved =
                scene.structure.influence.joints.iter().filter_map(|effect| effect.turns(trace).next());
            let first_use = || {
                moved
                    .filter_map(|drive| trace[drive.node].step)
                    .min()
                    .map_or(trace.steps.get(0), |step| trace.steps.get(step as usize))
            };
            self.reveal = match (state.stepper.step, state.focus.item) {
                (Some(step), _) => Some(trace.row(&trace.steps[step])),
                (None, Some(item)) => Some(trace[scene.hierarchy().items[item].site].span.row),
                (None, None) => {
                    first_use().map(|step| trace.row(step)).filter(|_| self.opened != state.openings)
                }
            };
            self.opened = state.openings;
        }
        // A message may have taken some of the room from under the cursor.
        if std::mem::replace(&mut self.height, window.height()) > window.height()
            && ui.memory(|memory| memory.has_focus(id))
        {
            self.reveal =
                state.live.diagnostics.first().map(|it| it.span.row).filter(|_| state.live.is_stale);
        }
        self.is_typing &= ui.memory(|memory| memory.has_focus(id));
        if let Some(before) = self.before_undo.take() {
            let (_, same_at_end) = before.common_ends(source);
            set_cursor(ui, id, source, source.text().floor_char_boundary(source.text().len() - same_at_end));
        }
        if ui.memory(|memory| memory.has_focus(id)) {
            self.read_keys(ui, cx, id);
        }

        let behind = ui.painter().add(egui::Shape::Noop);
        let mut text = source.text().to_owned();
        let mut area = widgets::region(
            ui,
            ("editor", "scroll"),
            window.with_min_x(window.left() + gutter),
            *ui.layout(),
        );
        let scroll =
            egui::ScrollArea::both().id_salt(state.openings).auto_shrink(false).min_scrolled_height(0.0);
        let sheet = scroll.animated(!state.is_on(crate::app::Switch::ReducedMotion)).show(&mut area, |ui| {
            let output = self.text_edit(ui, cx, id, &mut text, &marks);
            self.is_typing |= output.response.is_pointer_button_down_on();
            let sheet = Sheet { source, galley: output.galley, origin: output.galley_pos, window, id };
            if let Some(line) = self.reveal.take() {
                let row = sheet.row(line).expand2(vec2(0.0, LINE.min(window.height() / 4.0) * 1.5));
                ui.scroll_to_rect(
                    Rect::from_x_y_ranges(sheet.origin.x - 2.0..=sheet.origin.x, row.y_range()),
                    None,
                );
            }
            self.scrub.interact(ui, cx, &sheet);
            sheet
        });
        if text != source.text() {
            cx.send(Command::Edit { text, gesture: Gesture::Typing(ui.input(|input| input.time)) });
        }
        self.in_view = sheet.inner.line_at(window.center().y);
        margin::show(ui, cx, &sheet.inner, &marks, behind);
    }

    /// Takes over the keys that should do more, or other, than egui's editor does with them.
    fn read_keys(&mut self, ui: &Ui, cx: &mut Cx, id: Id) {
        let source = &cx.state.document.source;
        let cursor = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range());
        let before: String =
            source.text().chars().take(cursor.map_or(0, |range| range.sorted_cursors()[0].index.0)).collect();
        let line = before.rsplit('\n').next().unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        ui.input_mut(|input| {
            input.events.retain_mut(|event| {
                let Event::Key { key, pressed: true, modifiers, .. } = *event else { return true };
                match key {
                    Key::Z | Key::Y if modifiers.command => {
                        cx.send(if key == Key::Z && !modifiers.shift {
                            Command::Undo
                        } else {
                            Command::Redo
                        });
                        self.before_undo = Some(source.clone());
                        return false;
                    }
                    Key::Enter => {
                        *event = Event::Paste(format!(
                            "\n{indent}{}",
                            if line.trim_end().ends_with('{') { "  " } else { "" }
                        ))
                    }
                    Key::Tab if modifiers.is_none() && self.is_typing => *event = Event::Paste("  ".into()),
                    Key::Tab => {}
                    _ => self.is_typing = true,
                }
                true
            });
        });
    }

    fn text_edit(
        &mut self,
        ui: &mut Ui,
        cx: &Cx,
        id: Id,
        text: &mut String,
        marks: &FxHashMap<u32, LineMark>,
    ) -> egui::text_edit::TextEditOutput {
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
            let undone = marks.iter().filter(|(_, mark)| **mark == LineMark::Undone).map(|(line, _)| *line);
            self.highlighter.lay_out(ui, text.as_str(), cx.palette, undone.collect())
        };
        let editor = TextEdit::multiline(text)
            .id(id)
            .code_editor()
            .lock_focus(self.is_typing)
            .frame(egui::Frame::NONE)
            .margin(egui::Margin::symmetric(2, 0));
        editor.desired_width(f32::INFINITY).min_size(ui.available_size()).layouter(&mut layouter).show(ui)
    }
}

pub fn set_cursor(ui: &Ui, id: Id, source: &Source, byte: usize) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(source.text()[..byte].chars().count()))));
    state.store(ui.ctx(), id);
}

impl Sheet<'_> {
    /// A line's strip, across the whole window.
    pub fn row(&self, line: u32) -> Rect {
        let rows = &self.galley.rows;
        let row =
            rows[(line.max(1) as usize - 1).min(rows.len() - 1)].rect().translate(self.origin.to_vec2());
        Rect::from_x_y_ranges(self.window.x_range(), row.y_range())
    }

    pub fn line_at(&self, y: f32) -> u32 {
        self.galley.rows.partition_point(|row| self.origin.y + row.rect().bottom() <= y) as u32 + 1
    }

    pub fn visible_lines(&self) -> Range<u32> {
        self.line_at(self.window.top())..self.line_at(self.window.bottom()).min(self.source.row_count()) + 1
    }

    /// The box around some bytes of one line.
    pub fn text_rect(&self, line: u32, bytes: Range<usize>) -> Rect {
        let whole = self.source.row_bytes(line);
        let x = |byte: usize| {
            let before =
                self.source.text().get(whole.start..byte.clamp(whole.start, whole.end)).unwrap_or_default();
            let row = self.galley.rows.get(line as usize - 1);
            self.origin.x + row.map_or(0.0, |row| row.x_offset(egui::text::CharIndex(before.chars().count())))
        };
        Rect::from_min_max(
            pos2(x(bytes.start), self.row(line).top()),
            pos2(x(bytes.end), self.row(line).bottom()),
        )
    }
}
