//! Cuts a program of any language into pieces of JavaScript, and links them up once they are hooked.

use std::collections::HashSet;
use std::ops::Range;

use super::{File, Language, Script, Source, TokenKind, base_name, nesting, page, tokens, typed};
use crate::sort;
use crate::trace::{Code, Diagnostic, Span};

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
    pub whole: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Library {
    BuiltIn,
    Three,
}

pub fn cut(source: &Source, language: Language) -> Result<Cut, Diagnostic> {
    let mut cut = Cut::default();
    match language {
        Language::Html => page::read(source, &mut cut)?,
        Language::JavaScript => {
            let mut files: Vec<&File> = source.files().iter().collect();
            // With no page to give the order, the script that starts things comes after those it may need.
            let starts = |text: &str| {
                ["function setup", "onload", "new p5", "getContext"].iter().any(|sign| text.contains(sign))
            };
            sort::by_key(&mut files, |file| starts(&source.text()[file.bytes.clone()]));
            for file in files {
                cut.add(
                    source,
                    file.bytes.clone(),
                    Form::File { name: file.name.clone(), is_module: false, runs: true },
                )?;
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

/// The scripts to run, in order: handlers are set and modules defined, then the scripts run, and
/// last the modules that nothing imports.
pub fn link(pieces: &[Piece], hooked: Vec<Script>, imported: &HashSet<String>) -> Vec<Script> {
    let (mut first, mut scripts, mut entries) = (Vec::new(), Vec::new(), Vec::new());
    for (piece, script) in pieces.iter().zip(hooked) {
        match &piece.form {
            Form::Handler { element, event } => {
                first.push(
                    script.wrapped(&format!("$hbHandle({element},{event:?},function(event){{"), "\n})"),
                );
            }
            Form::File { name, is_module, runs } => {
                let key = module_key(name);
                if *is_module
                    || imported.contains(&key)
                    || script.code.starts_with(super::instrument::MODULE_MARK)
                {
                    let opening = format!("$hbDefine({},function($hbExports){{'use strict';", quoted(&key));
                    first.push(script.wrapped(&opening, "\n})"));
                    entries.extend(runs.then(|| Script::plain(format!("$hbImport({})", quoted(&key)))));
                } else if *runs {
                    scripts.push(script);
                }
            }
        }
    }
    first.into_iter().chain(scripts).chain(entries).collect()
}

/// What a module is known by, however a path to it is written.
pub fn module_key(path: &str) -> String {
    let name = base_name(path).to_lowercase();
    name.strip_suffix(".js").unwrap_or(&name).to_owned()
}

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The well-known library that a path leads to.
pub fn library(path: &str) -> Option<Library> {
    let name = base_name(path).to_lowercase();
    let is = |library: &str| {
        let rest = name.strip_prefix(library);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '@']) || rest.starts_with("-min"))
    };
    if is("three") {
        return Some(Library::Three);
    }
    ["p5", "gl-matrix", "glmatrix", "processing"].into_iter().any(is).then_some(Library::BuiltIn)
}

/// Whether a script is a pasted copy of glMatrix and nothing else. The built-in one, whose matrices remember
/// their factors, takes its place.
fn is_gl_matrix(script: &str) -> bool {
    script.len() > 20_000
        && ["ARRAY_TYPE", "mat2d", "fromRotationTranslation"].iter().all(|sign| script.contains(sign))
        && !script.contains("getContext")
}

pub fn refuse_three(span: Span) -> Diagnostic {
    let message = "This is a three.js program, which cannot be run here.";
    let hint = "three.js keeps its scene graph as data, so there is no matrix stack to step through.";
    Diagnostic::new(Code::Unsupported, span, message, hint)
}

impl Language {
    /// The translator's name for it, if it needs translating.
    pub fn typed(self) -> Option<typed::Language> {
        match self {
            Self::C => Some(typed::Language::C),
            Self::Java => Some(typed::Language::Java),
            Self::JavaScript | Self::Html => None,
        }
    }
}

impl Cut {
    /// Adds a stretch of the user's own JavaScript.
    pub fn add(&mut self, source: &Source, bytes: Range<usize>, form: Form) -> Result<(), Diagnostic> {
        if is_gl_matrix(&source.text()[bytes.clone()]) {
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

impl Piece {
    /// Whether the page runs it for something other than the model, which another script draws.
    pub fn is_aside(&self, all: &[Self]) -> bool {
        let draws =
            |piece: &Self| ["getContext", "translate", "rotate"].iter().any(|it| piece.text.contains(it));
        let runs = |piece: &Self| matches!(piece.form, Form::File { runs: true, .. });
        runs(self) && !draws(self) && all.iter().any(|other| runs(other) && draws(other))
    }
}
