//! Cuts a program of any language into pieces of JavaScript.

use std::collections::BTreeMap;
use std::ops::Range;

use super::library::{is_addon, is_gl_matrix, is_used};
use super::{File, JointNote, Language, Source, TokenKind, nesting, page, tokens, typed};
use crate::trace::{Diagnostic, Span};

/// One script, module or event handler.
pub struct Piece {
    pub text: String,
    pub form: Form,
    pub origin: Origin,
}

pub enum Form {
    /// A script or a module, with the name that others import it by. A page runs some and not others.
    File { name: String, is_module: bool, runs: bool },
    /// An attribute such as `onload`, on an element of the page.
    Handler { element: usize, event: String },
}

/// How a piece's bytes lead back to the user's.
pub enum Origin {
    /// It is the user's own text, from this byte on.
    Verbatim(usize),
    /// From each offset until the next, it was made from a stretch of the user's text.
    Marks(Vec<(u32, Range<usize>)>),
}

#[derive(Default)]
pub struct Cut {
    pub pieces: Vec<Piece>,
    /// The stretches of the text that are code, and so may hold annotations.
    pub code: Vec<Range<usize>>,
    pub page: Option<String>,
    /// The bare names that a page's modules import, and the paths that they stand for.
    pub import_map: BTreeMap<String, String>,
    /// A copy of glMatrix, which is run with no hooks.
    pub pasted_library: Option<Range<usize>>,
    pub whole: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    /// Those that the comments of markup name.
    pub joints: Vec<JointNote>,
}

pub fn cut(source: &Source, language: Language) -> Result<Cut, Diagnostic> {
    let mut cut = Cut::default();
    match language {
        Language::Html => page::read(source, &mut cut)?,
        // Its scripts are found with its elements.
        Language::Svg => {}
        Language::JavaScript => {
            let mut files: Vec<&File> = source.files().iter().filter(|file| !file.is_shader()).collect();
            files.retain(|file| source.files().len() == 1 || !is_addon(&file.name) || is_used(source, file));
            // With no page to give the order, the script that starts things comes after those it may need.
            let starts = |text: &str| {
                ["function setup", "onload", "new p5", "getContext"].iter().any(|sign| text.contains(sign))
            };
            let text = |file: &File| &source.text()[file.bytes.clone()];
            let calls_another = |file: &File| {
                let others = source.files().iter().filter(|other| *other != file);
                let defined = others.flat_map(|other| text(other).split("function ").skip(1));
                let mut names = defined.filter_map(|rest| rest.split_once('(')).map(|(name, _)| name.trim());
                names.any(|name| !name.is_empty() && text(file).lines().any(|line| line.starts_with(name)))
            };
            files.sort_by_cached_key(|file| (!is_addon(&file.name), starts(text(file)), calls_another(file)));
            for file in files {
                cut.add_file(source, file, false)?;
            }
        }
        Language::C | Language::Java => {
            let translation = typed::translate(language.typed().unwrap_or(typed::Language::C), source)?;
            let form = Form::File { name: String::new(), is_module: false, runs: true };
            cut.pieces.push(Piece {
                text: translation.script,
                form,
                origin: Origin::Marks(translation.marks),
            });
            cut.code.extend(source.files().iter().map(|file| file.bytes.clone()));
            (cut.whole, cut.warnings) = (translation.whole, translation.warnings);
        }
    }
    Ok(cut)
}

impl Cut {
    /// Adds a file that is run, as a script or as a module.
    pub fn add_file(&mut self, source: &Source, file: &File, is_module: bool) -> Result<(), Diagnostic> {
        self.add(source, file.bytes.clone(), Form::File { name: file.name.clone(), is_module, runs: true })
    }

    /// Adds a stretch of the user's own JavaScript.
    pub fn add(&mut self, source: &Source, bytes: Range<usize>, form: Form) -> Result<(), Diagnostic> {
        if is_gl_matrix(&source.text()[bytes.clone()]) {
            self.pasted_library = Some(bytes);
            return Ok(());
        }
        let text = as_typed(&source.text()[bytes.clone()]);
        let piece = Piece { text, form, origin: Origin::Verbatim(bytes.start) };
        nesting::check(source, &piece)?;
        self.pieces.push(piece);
        self.code.push(bytes);
        Ok(())
    }
}

impl Piece {
    /// The user's text that a stretch of the piece stands for.
    pub fn span(&self, source: &Source, bytes: Range<usize>) -> Span {
        source.span(match &self.origin {
            Origin::Verbatim(start) => start + bytes.start..start + bytes.end,
            Origin::Marks(marks) => {
                let after = marks.partition_point(|(at, _)| *at as usize <= bytes.start);
                marks.get(after.saturating_sub(1)).map_or(0..0, |(_, bytes)| bytes.clone())
            }
        })
    }

    /// For each line, the user's row.
    pub fn rows(&self, source: &Source) -> Vec<u32> {
        let mut end = 0;
        let row = |line: &str| {
            let start = end + line.len() - line.trim_start_matches([' ', '\t']).len();
            end += line.len() + 1;
            self.span(source, start..start).row
        };
        self.text.split('\n').map(row).collect()
    }

    /// Whether the page runs it for something other than the model, which another script draws.
    pub fn is_aside(&self, all: &[Self]) -> bool {
        let draws =
            |piece: &Self| ["getContext", "translate", "rotat"].iter().any(|it| piece.text.contains(it));
        let runs = |piece: &Self| matches!(piece.form, Form::File { runs: true, .. });
        runs(self) && !draws(self) && all.iter().any(|other| runs(other) && draws(other))
    }
}

/// Undoes what a slide does to code, keeping every byte in its place: typographic signs become
/// plain ones, and a line of dots becomes a gap.
fn as_typed(text: &str) -> String {
    let mut typed = text.to_owned();
    let is_gap = |line: &str| matches!(line.trim().trim_end_matches(';'), "..." | "…" | ". . .");
    for token in tokens(text).filter(|token| token.kind == TokenKind::Punctuation) {
        let plain = match &text[token.bytes.clone()] {
            "−" | "–" => "  -",
            "×" => "* ",
            "“" => "  \"",
            "”" => "\"  ",
            "‘" => "  '",
            "’" => "'  ",
            sign @ ("." | "…") => {
                // Only as far as a gap can reach, since a minified script is one long line.
                let near = text.floor_char_boundary(token.bytes.start.saturating_sub(80));
                let start = text[near..token.bytes.start].rfind('\n').map_or(near, |at| near + at + 1);
                let rest = &text[start..text.ceil_char_boundary(token.bytes.end + 16)];
                if is_gap(rest.split('\n').next().unwrap_or(rest)) { &"   "[..sign.len()] } else { continue }
            }
            _ => continue,
        };
        typed.replace_range(token.bytes, plain);
    }
    typed
}
