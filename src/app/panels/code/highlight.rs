//! Colours for code.

use rustc_hash::FxHashSet;
use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Galley, Ui};

use crate::app::theme::{self, Palette};
use crate::program::{TokenKind, tokens};

pub const LINE: f32 = 19.0;

/// Longer texts are left plain, to keep typing quick.
const MAX_BYTES: usize = 100_000;

/// Keeps the last text as it was laid out, since every repaint asks for it.
#[derive(Default)]
pub struct Highlighter(Option<Kept>);

struct Kept {
    galley: Arc<Galley>,
    palette: &'static Palette,
    dimmed: FxHashSet<u32>,
    /// egui lays this out afresh whenever its glyphs have moved in their texture, or the zoom has changed.
    witness: Arc<Galley>,
}

impl Highlighter {
    /// `dimmed` holds lines, counted from 1.
    pub fn lay_out(
        &mut self,
        ui: &Ui,
        text: &str,
        palette: &'static Palette,
        dimmed: FxHashSet<u32>,
    ) -> Arc<Galley> {
        let witness = ui.painter().layout_no_wrap("x".into(), theme::mono(12.5), palette.text);
        self.0.take_if(|it| {
            !(Arc::ptr_eq(&it.witness, &witness) && std::ptr::eq(it.palette, palette))
                || (it.galley.text(), &it.dimmed) != (text, &dimmed)
        });
        let kept = self.0.get_or_insert_with(|| Kept {
            galley: ui.painter().layout_job(job(text, palette, &dimmed)),
            palette,
            dimmed,
            witness,
        });
        kept.galley.clone()
    }
}

fn job(text: &str, palette: &Palette, dimmed: &FxHashSet<u32>) -> LayoutJob {
    let format = |colour| TextFormat {
        line_height: Some(LINE),
        valign: egui::Align::Center,
        ..TextFormat::simple(theme::mono(12.5), colour)
    };
    let mut job = LayoutJob::default();
    let (mut done, mut line) = (0, 1);
    for token in tokens(text).take_while(|_| text.len() <= MAX_BYTES) {
        let colour = match token.kind {
            TokenKind::Keyword => palette.keyword,
            TokenKind::Number => palette.number,
            TokenKind::Text => palette.string,
            TokenKind::Comment => palette.quiet,
            TokenKind::Name | TokenKind::Punctuation => palette.text,
        };
        let piece = &text[done..token.bytes.end];
        line += piece.matches('\n').count() as u32;
        job.append(
            piece,
            0.0,
            format(if dimmed.contains(&line) { palette.tint(colour, 0.38) } else { colour }),
        );
        done = token.bytes.end;
    }
    job.append(&text[done..], 0.0, format(palette.text));
    job
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_kept_layout_follows_the_text_the_theme_the_dimmed_lines_and_the_zoom() {
        let (context, mut highlighter) = (egui::Context::default(), Highlighter::default());
        theme::install(&context);
        let changes = [
            ("let a", false, 0, 1.0),
            ("let a", false, 0, 1.0),
            ("// a", false, 0, 1.0),
            ("// a", true, 0, 1.0),
            ("// a", true, 1, 1.0),
            ("// a", true, 1, 2.0),
        ];
        for (text, is_dark, line, zoom) in changes {
            let (palette, dimmed) = (Palette::get(is_dark), FxHashSet::from_iter([line]));
            context.set_zoom_factor(zoom);
            let mut output = context.run_ui(Default::default(), |ui| {
                let kept = highlighter.lay_out(ui, text, palette, dimmed.clone());
                assert!(kept == ui.painter().layout_job(job(text, palette, &dimmed)), "{text} at {zoom}");
            });
            output.textures_delta.clear();
        }
    }
}
