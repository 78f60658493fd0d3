//! Tells a program's language and dialect from its text. It works on text with errors too.

use rustc_hash::FxHashSet;

use super::instrument::{Findings, instrument};
use super::library::{GL_MATRIX_NAMES, Library, library};
use super::{File, Source, TokenKind, drawing, is_among, piece, tokens, typed};
use crate::trace::{Code, Diagnostic, Dialect, name_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    JavaScript,
    Html,
    Svg,
    /// C and C++.
    C,
    /// Processing's.
    Java,
}

impl Language {
    pub const NAMES: [(&str, Self); 5] = [
        ("javascript", Self::JavaScript),
        ("html", Self::Html),
        ("svg", Self::Svg),
        ("c", Self::C),
        ("java", Self::Java),
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::JavaScript => "JavaScript",
            Self::Html => "HTML page",
            Self::Svg => "SVG",
            Self::C => "C or C++",
            Self::Java => "Java",
        }
    }

    /// The translator's name for it, if it needs translating.
    pub fn typed(self) -> Option<typed::Language> {
        match self {
            Self::C => Some(typed::Language::C),
            Self::Java => Some(typed::Language::Java),
            Self::JavaScript | Self::Html | Self::Svg => None,
        }
    }

    pub fn of_ending(ending: &str) -> Option<Self> {
        Some(match ending {
            "js" | "mjs" => Self::JavaScript,
            "html" | "htm" => Self::Html,
            "svg" => Self::Svg,
            "c" | "cc" | "cpp" | "cxx" | "h" | "hh" | "hpp" => Self::C,
            "pde" | "java" => Self::Java,
            _ => return None,
        })
    }
}

const TYPES: &[&str] =
    &["int", "float", "double", "boolean", "bool", "GLfloat", "GLint", "GLdouble", "color", "PVector"];
const MATRIX_CALLS: &[&str] = &["mpush", "mclear", "addNewGeometry", "transformAndRender", "multiplySeries"];
const SKETCH_CALLS: &[&str] =
    &["push", "translate", "rotate", "rotateX", "rotateY", "rotateZ", "background", "ellipse", "rect", "box"];

/// What the words of a text give away.
#[derive(Default)]
struct Signs<'a> {
    /// Functions that are called by a bare name and not defined.
    calls: FxHashSet<&'a str>,
    methods: FxHashSet<&'a str>,
    constructed: FxHashSet<&'a str>,
    has_context: bool,
    imports_three: bool,
    asks_for_webgl: bool,
    has_matrix_object: bool,
    has_directive: bool,
    scripted: usize,
    typed: usize,
}

/// A `@language` or `@dialect` comment has the last word.
pub fn recognise(source: &Source) -> (Language, Dialect) {
    let text = &source.text()[..source.text().floor_char_boundary(super::MAX_SOURCE_BYTES)];
    // The slash of a page's closing tag would open a regular expression, and hide the rest of its line.
    let code = text.replace("</", "<");
    let signs = Signs::of(&code);
    let calls = |names: &[&str]| names.iter().any(|name| signs.calls.contains(name));
    let uses = |names: &[&str]| calls(names) || names.iter().any(|name| signs.methods.contains(name));
    let calls_gl = signs.calls.iter().any(|name| is_gl_function(name));

    let by_ending = source.files().iter().find_map(|file| Language::of_ending(&file.ending()));
    let is_svg_file = |file: &File| match Language::of_ending(&file.ending()) {
        Some(Language::Svg) => true,
        Some(Language::Html) => false,
        _ => drawing::is_whole_file(&source.text()[file.bytes.clone()]),
    };
    let likely = match by_ending {
        _ if source.page().is_some_and(is_svg_file) => Language::Svg,
        _ if source.page().is_some() => Language::Html,
        _ if signs.has_directive => Language::C,
        _ if signs.scripted > signs.typed => Language::JavaScript,
        Some(Language::Svg) => Language::Svg,
        Some(typed @ (Language::C | Language::Java)) => typed,
        _ if signs.typed > 0 && calls_gl => Language::C,
        _ if signs.typed > 0 || calls(&["size", "pushMatrix"]) => Language::Java,
        _ => Language::JavaScript,
    };
    let has_sure_sign = matches!(likely, Language::Html | Language::Svg)
        || signs.has_directive
        || signs.scripted > signs.typed;
    let is_in_doubt = by_ending.is_none() && !has_sure_sign;
    let language = match chosen(text, "language", &Language::NAMES) {
        Some(language) => language,
        None if is_in_doubt && text.len() == source.text().len() => best_parsed(source, likely, calls_gl),
        None => likely,
    };

    let has_canvas = uses(&["getContext"]) || signs.has_context;
    let has_svg = (language == Language::Html && text.contains("<svg"))
        || (uses(&["createElementNS"]) && text.contains("/2000/svg"));
    let (is_script, is_p5) =
        (language.typed().is_none(), calls(&["createCanvas"]) && !uses(&["drawArrays", "drawElements"]));
    let dialect = match language {
        Language::Svg => Dialect::Svg,
        _ if is_script && (signs.imports_three || text.contains("new THREE.")) => Dialect::Three,
        _ if is_script && !is_p5 && (signs.asks_for_webgl || uses(&["drawArrays", "drawElements"])) => {
            Dialect::Shader
        }
        Language::C
            if calls(&["glVertexAttribPointer"])
                || calls(&["glCreateShader"]) && !calls(&["glBegin", "glPushMatrix"]) =>
        {
            Dialect::Shader
        }
        _ if calls_gl => Dialect::Gl,
        _ if calls(&["createCanvas"]) || signs.constructed.contains("p5") => Dialect::P5,
        _ if has_svg && !uses(&["getContext"]) && !text.contains("<canvas") && !uses(&["createCanvas"]) => {
            Dialect::Svg
        }
        _ if has_canvas => Dialect::Canvas,
        _ if uses(MATRIX_CALLS) || signs.has_matrix_object || signs.constructed.contains("Matrix") => {
            Dialect::Matrix
        }
        Language::C => Dialect::Gl,
        Language::Java => Dialect::Processing,
        _ if calls(&["pushMatrix"]) => Dialect::Processing,
        _ if calls(SKETCH_CALLS) || uses(&["createCanvas"]) => Dialect::P5,
        _ => Dialect::Canvas,
    };
    (language, chosen(text, "dialect", &Dialect::NAMES).unwrap_or(dialect))
}

/// The language that parses a text, or else gets furthest. The likely one wins a tie.
fn best_parsed(source: &Source, likely: Language, calls_gl: bool) -> Language {
    let typed = if calls_gl { [Language::C, Language::Java] } else { [Language::Java, Language::C] };
    // What is refused as unsupported has been understood.
    let Some(fault) = first_fault(source, likely).filter(|it| it.code == Code::Syntax) else { return likely };
    let (mut best, mut furthest) = (likely, fault.span.row);
    for language in typed.into_iter().chain([Language::JavaScript]).filter(|it| *it != likely) {
        match first_fault(source, language).map(|fault| fault.span.row) {
            None => return language,
            Some(row) if row > furthest => (best, furthest) = (language, row),
            Some(_) => {}
        }
    }
    best
}

fn first_fault(source: &Source, language: Language) -> Option<Diagnostic> {
    let cut = match piece::cut(source, language) {
        Ok(cut) => cut,
        Err(fault) => return Some(fault),
    };
    if language.typed().is_some() {
        return None;
    }
    let mut found = Findings::new(Dialect::Canvas);
    cut.pieces.iter().find_map(|piece| instrument(source, piece, &mut found).err())
}

/// The text with a last line that settles its language and dialect, or with none if both are left open.
pub fn with_choice(source: &Source, language: Option<Language>, dialect: Option<Dialect>) -> String {
    let is_choice = |line: &str| {
        ["// @language ", "// @dialect "].iter().any(|tag| line.trim_start_matches("<!-- ").starts_with(tag))
    };
    let mut text: String = source.text().split_inclusive('\n').filter(|line| !is_choice(line)).collect();
    // XML allows only comments after its last element.
    let is_xml = language.unwrap_or_else(|| recognise(&source.edited(&text)).0) == Language::Svg;
    let (open, close) = if is_xml { ("<!-- ", " -->") } else { ("", "") };
    let language = language.map(|language| ("language", name_of(&Language::NAMES, language)));
    for (tag, name) in language.into_iter().chain(dialect.map(|it| ("dialect", name_of(&Dialect::NAMES, it))))
    {
        text += &format!("{}{open}// @{tag} {name}{close}\n", if text.ends_with('\n') { "" } else { "\n" });
    }
    text
}

/// Whether a name is spelt like a function of GL, GLU or GLUT.
pub fn is_gl_function(name: &str) -> bool {
    let continues = |rest: &str| rest.starts_with(|first: char| first.is_ascii_uppercase());
    ["gl", "glu", "glut"].iter().any(|prefix| name.strip_prefix(prefix).is_some_and(continues))
}

fn chosen<T: Copy>(text: &str, tag: &str, names: &[(&str, T)]) -> Option<T> {
    let word = text.rsplit_once(&format!("// @{tag} "))?.1.split_whitespace().next()?;
    names.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, value)| *value)
}

/// The first argument of the call whose name is this stretch of a text.
fn text_after<'a>(name: &str, text: &'a str) -> &'a str {
    let start = name.as_ptr() as usize - text.as_ptr() as usize;
    text[start..].split([',', ')']).next().unwrap_or_default()
}

/// Whether a program may keep matrices in arrays or objects of its own.
pub fn has_own_matrices(source: &Source, dialect: Dialect) -> bool {
    let text = source.text();
    let names = || tokens(text).filter(|token| token.kind == TokenKind::Name).map(|token| &text[token.bytes]);
    let is_matrix = |name: &str| name.to_lowercase().contains("matri") && !name.starts_with("DOM");
    match dialect {
        Dialect::Shader => true,
        Dialect::Three => names().any(|name| name == "Matrix4" || name == "matrix"),
        Dialect::Canvas => names().any(|name| is_matrix(name) || is_among(name, GL_MATRIX_NAMES)),
        Dialect::Matrix => false,
        _ => names().any(|name| is_among(name, GL_MATRIX_NAMES)),
    }
}

impl<'a> Signs<'a> {
    fn of(text: &'a str) -> Self {
        let code = tokens(text).filter(|token| token.kind != TokenKind::Comment);
        let words = code.map(|token| (token.kind, &text[token.bytes]));
        let words: Vec<_> = [(TokenKind::Punctuation, ";")].into_iter().chain(words).collect();
        let mut signs = Self::default();
        let mut defined = Vec::new();
        for window in words.windows(3) {
            let &[(_, before), (kind, word), (_, after)] = window else { continue };
            let is_name = kind == TokenKind::Name;
            match (before, word, after) {
                ("#", "include" | "define", _) => signs.has_directive = true,
                ("function", ..) => {
                    defined.push(word);
                    signs.scripted += 1;
                }
                ("let" | "var", ..) | ("const", _, "=") | ("=", ">", _) => {
                    signs.scripted += 1;
                }
                ("void", _, "(") if is_name => signs.typed += 1,
                _ if is_name && TYPES.contains(&before) => signs.typed += 1,
                _ if kind == TokenKind::Number && word.contains('.') && word.ends_with('f') => {
                    signs.typed += 1
                }
                ("from", ..) if kind == TokenKind::Text => {
                    signs.imports_three |= library(word.trim_matches(['"', '\''])) == Some(Library::Three);
                }
                (_, "getContext", "(") if text_after(word, text).contains("webgl") => {
                    signs.asks_for_webgl = true
                }
                ("new", ..) => drop(signs.constructed.insert(word)),
                ("matrix", ".", "create") => signs.has_matrix_object = true,
                (_, "ctx" | "context", ".") => signs.has_context = true,
                (".", _, "(") => drop(signs.methods.insert(word)),
                (_, _, "(") if is_name => drop(signs.calls.insert(word)),
                _ => {}
            }
        }
        signs.calls.retain(|name| !defined.contains(name) || MATRIX_CALLS.contains(name));
        signs
    }
}
