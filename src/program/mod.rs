//! From a user's text to scripts that can be run and traced.

mod annotation;
mod arithmetic;
mod clue;
mod download;
pub mod drawing;
mod embedded;
mod folder;
mod instrument;
mod library;
mod link;
mod nesting;
mod page;
mod path;
mod piece;
mod recognise;
mod refusal;
mod remark;
mod source;
mod tabs;
mod text;
mod token;
pub mod typed;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use glam::DVec2;
use rustc_hash::FxHashSet;

pub use annotation::JointNote;
pub use arithmetic::calculate;
pub use download::as_files;
pub use folder::{Content, Folder, MAX_FILES, common_folder, is_code, is_litter};
pub use library::{fetch_with as fetch_libraries_with, look_in as look_for_libraries_in, three_revision};
pub use path::{base_name, ending, file_name, folder_of, joined};
pub use recognise::{Language, is_gl_function, recognise, with_choice};
pub use remark::without_draw;
pub use source::{File, Source};
pub use text::{is_among, is_generated, quoted};
pub use token::{Token, TokenKind, tokens};

use crate::trace::{Bitmap, Code, Diagnostic, Dialect, Site, SiteKind};
use instrument::Findings;
use piece::Form;

pub const MAX_SOURCE_BYTES: usize = 1 << 20;
pub const DEFAULT_CANVAS: DVec2 = DVec2::splat(600.0);

/// A program that reads any of these names expects a page around it.
const PAGE_NAMES: &[&str] = &[
    "document",
    "window",
    "requestAnimationFrame",
    "setTimeout",
    "setInterval",
    "addEventListener",
    "onload",
    "Image",
];

/// A program that is ready to run.
#[derive(Debug)]
pub struct Program {
    pub source: Source,
    pub language: Language,
    pub dialect: Dialect,
    /// A bare listing is one script, whose value is a function that draws a frame from nothing.
    pub is_listing: bool,
    pub canvas: DVec2,
    /// In the order to run them.
    pub scripts: Vec<Rc<Script>>,
    /// The libraries that a listing needs. A whole program has them among its scripts.
    pub preamble: Vec<Rc<Script>>,
    /// Calls the outermost function of a script whose page, which would have called it, is not here.
    pub starter: Option<Script>,
    /// The elements of its page, as JSON.
    pub page: Option<String>,
    /// In the `svg` dialect, the elements that are drawn.
    pub drawing: Option<Rc<drawing::Drawing>>,
    pub sites: Rc<[Site]>,
    /// The stretches of the text that are code and not markup.
    pub code: Vec<std::ops::Range<usize>>,
    /// The top-level variables that are given a value of their own.
    pub independent: FxHashSet<String>,
    /// The names that stand in the arguments of rotations.
    pub turning: FxHashSet<String>,
    /// It takes a sine or a cosine somewhere.
    pub has_sines: bool,
    /// The variables that the program adds to, as it does to move something.
    pub stepped: FxHashSet<String>,
    /// The paths of the variables that hold whole numbers, with `[]` for any index.
    pub whole: Vec<String>,
    /// Names that are used and never declared, in order of appearance.
    pub free_names: Vec<FreeName>,
    pub joint_notes: Vec<JointNote>,
    pub has_watches: bool,
    pub warnings: Vec<Diagnostic>,
    /// Which of several canvases holds the model. The first run settles it.
    pub canvas_choice: Cell<usize>,
    /// Its calls are hooked, so that matrices of its own can be followed.
    pub tracks_matrices: bool,
    /// Each `object.axis` whose rotation the text sets, such as `elbow.z`.
    pub turned_nodes: Vec<String>,
    pub learned: RefCell<Learned>,
    embedded: OnceCell<Vec<(String, Rc<Bitmap>)>>,
}

/// What a first run has found out for all the later ones: which functions are matrix operations, and which of a
/// scene graph's numbers move.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Learned {
    #[default]
    Nothing,
    /// This is that run.
    UnderWay,
    Json(String),
}

/// JavaScript with its hooks.
#[derive(Debug)]
pub struct Script {
    pub code: String,
    /// For each of its lines, the row of the user's text.
    pub rows: Vec<u32>,
    /// The engine's compiled form, once it has one.
    pub compiled: OnceCell<Vec<u8>>,
}

#[derive(Debug)]
pub struct FreeName {
    pub name: String,
    /// Nothing that is done with it rules out its being a number.
    pub may_be_number: bool,
    pub assigned: bool,
    /// It is called, or has its `render` called, as a part's function is.
    pub called: bool,
    /// Where it is first given to a function that takes a matrix there.
    pub matrix_site: Option<usize>,
}

impl Program {
    /// The image at a path or a `data:` address. Only the beginning of a long address leaves the sandbox, so
    /// two that begin alike give none.
    pub fn image(&self, path: &str) -> Option<&Rc<Bitmap>> {
        if !path.starts_with("data:") {
            return self.source.image(path);
        }
        let embedded = self.embedded.get_or_init(|| embedded::images(&self.source));
        let mut found = embedded.iter().filter(|(address, _)| address.starts_with(path));
        let (address, image) = found.next()?;
        found.all(|(other, _)| other == address).then_some(image)
    }

    pub fn compile(source: Source) -> Result<Self, Diagnostic> {
        if source.text().len() > MAX_SOURCE_BYTES {
            let message = "The program is longer than the limit of 1 MB of source text.";
            return Err(Diagnostic::new(
                Code::Limit,
                source.row_span(1),
                message,
                "Keep only the drawing code.",
            ));
        }
        refusal::check(&source)?;
        let (language, dialect) = recognise(&source);
        let mut cut = piece::cut(&source, language)?;
        let is_drawing = dialect == Dialect::Svg || language == Language::Svg;
        let mut drawing = is_drawing.then(|| drawing::read(&source, language, &mut cut)).transpose()?;
        let mut notes = annotation::read(&source, &cut.code)?;
        notes.joints.append(&mut cut.joints);
        let mut found = Findings::new(dialect);
        found.watches = notes.watches;
        found.import_map = std::mem::take(&mut cut.import_map);
        found.tracks_matrices = match language.typed() {
            // GLM's functions say what they are.
            Some(_) => {
                dialect == Dialect::Shader && !cut.pieces.iter().any(|piece| piece.text.contains("$glm("))
            }
            None => recognise::has_own_matrices(&source, dialect),
        };
        let mut hooked = Vec::new();
        for piece in &cut.pieces {
            let script = instrument::instrument(&source, piece, &mut found)?;
            // A browser passes over a module whose import fails, and runs the page's other scripts.
            hooked.push(match std::mem::take(&mut found.missing).into_iter().next() {
                None => script,
                Some(missing) if piece.is_aside(&cut.pieces) => {
                    cut.warnings.push(missing.into_warning());
                    Script::plain(String::new())
                }
                Some(missing) => return Err(missing),
            });
        }
        found.free_names.retain(|free| !found.globals.contains(&free.name));
        let names = found.free_names.len();
        found
            .free_names
            .retain(|free| !is_among(&free.name, library::GL_MATRIX_NAMES) || free.called || free.assigned);
        let uses_gl_matrix = found.free_names.len() < names && language.typed().is_none();
        let pasted = cut.pasted_library.map(|bytes| &source.text()[bytes]);
        let mut preamble = library::scripts(&source, dialect, uses_gl_matrix, pasted)?;

        let is_listing = cut.page.is_none()
            && matches!(&cut.pieces[..], [piece] if !matches!(piece.form, Form::Handler { .. }))
            && !found.brings_set_up()
            && !hooked[0].code.contains("$hbExport(");
        let starter = found.starter().filter(|_| cut.page.is_none() && !(is_listing && found.acts_at_top));
        let mut scripts = Vec::new();
        if is_listing {
            let call = starter.map_or(String::new(), |starter| found.call_with_joints(starter));
            scripts
                .extend(hooked.pop().map(|it| Rc::new(it.wrapped("(function(){", &format!("\n{call}}})")))));
        } else {
            scripts.append(&mut preamble);
            scripts.extend(link::scripts(&cut.pieces, hooked, &found.imported).into_iter().map(Rc::new));
        }
        let starter = starter
            .filter(|_| !is_listing && matches!(dialect, Dialect::Canvas | Dialect::Three | Dialect::Shader));
        let starter = starter.map(|starter| Script::plain(found.call_with_joints(starter)));

        let mut function_row = 0;
        for site in found.sites.iter_mut().skip(1) {
            let row = site.span.row;
            if site.kind == SiteKind::Function && !site.name.is_empty() {
                function_row = row;
            }
            // A comment above a function is about that, and not about the first thing in it.
            site.remark = notes.remarks.about(row).filter(|it| !(it.row + 1..=row).contains(&function_row));
            site.part = notes.parts.get(&row).cloned();
            site.parent = notes.parents.get(&row).cloned();
            site.drawn_variable = clue::drawn_variable(source.text(), site);
        }
        if let Some(drawing) = &mut drawing {
            drawing.number_sites(&source, &mut found.sites);
        }
        Ok(Self {
            language,
            dialect,
            is_listing,
            canvas: notes.canvas.unwrap_or(DEFAULT_CANVAS),
            scripts,
            preamble,
            starter,
            page: cut.page,
            drawing: drawing.map(Rc::new),
            sites: found.sites.into(),
            code: cut.code,
            independent: found.independent,
            turning: found.turning,
            has_sines: found.has_sines,
            stepped: found.stepped,
            whole: cut.whole,
            free_names: found.free_names,
            joint_notes: notes.joints,
            has_watches: !found.watches.is_empty(),
            canvas_choice: Cell::new(0),
            tracks_matrices: found.tracks_matrices,
            turned_nodes: found.turned_nodes,
            learned: RefCell::default(),
            embedded: OnceCell::new(),
            warnings: cut.warnings,
            source,
        })
    }

    pub fn reads(&self, names: &[&str]) -> bool {
        self.free_names.iter().any(|free| names.contains(&free.name.as_str()))
    }

    /// Whether it so much as mentions the mouse or the keys.
    pub fn listens(&self) -> bool {
        const WORDS: [&str; 6] = ["mouse", "key", "click", "pointer", "specialfunc", "motionfunc"];
        let text = self.source.text();
        let mentions = |token: Token| {
            let word = text[token.bytes].to_lowercase();
            // `vertexAttribPointer` and its like are about memory.
            token.kind != TokenKind::Comment
                && !word.ends_with("pointer")
                && WORDS.iter().any(|known| word.contains(known))
        };
        !self.is_listing && tokens(text).any(mentions)
    }

    /// Whether a variable, or an element or field of one, can hold only whole numbers.
    pub fn is_whole(&self, path: &str) -> bool {
        let mut pieces = path.split('[');
        let start = pieces.next().unwrap_or_default().to_owned();
        let pattern = pieces.fold(start, |all, piece| all + "[" + piece.trim_start_matches(char::is_numeric));
        self.whole.contains(&pattern)
    }
}

impl Script {
    fn plain(code: String) -> Self {
        Self { code, rows: Vec::new(), compiled: OnceCell::new() }
    }

    /// `before` must hold no line end.
    fn wrapped(self, before: &str, after: &str) -> Self {
        Self { code: [before, &self.code, after].concat(), ..self }
    }
}

impl FreeName {
    fn new(name: String) -> Self {
        Self { name, may_be_number: true, assigned: false, called: false, matrix_site: None }
    }
}

impl Findings {
    /// Whether the program makes its own window and frames, unlike a listing.
    fn brings_set_up(&self) -> bool {
        let reads = |names: &[&str]| self.free_names.iter().any(|free| names.contains(&free.name.as_str()));
        let defines = |names: &[&str]| {
            names.iter().any(|name| self.globals.contains(*name))
                || self.free_names.iter().any(|free| free.assigned && names.contains(&free.name.as_str()))
        };
        reads(PAGE_NAMES)
            || !self.imported.is_empty()
            || match self.dialect {
                Dialect::Canvas => false,
                Dialect::Three | Dialect::Shader | Dialect::Svg => true,
                Dialect::Gl => reads(&["glutMainLoop", "glutDisplayFunc", "glfwCreateWindow"]),
                Dialect::P5 | Dialect::Processing => defines(&["setup", "draw"]) || reads(&["p5"]),
                Dialect::Matrix => defines(&["update"]),
            }
    }
}
