//! The libraries that a program may load. Some are run as they are, some have stand-ins, and some are refused.

mod pinned;
mod real;

use rustc_hash::FxHashSet;

pub use pinned::{Package, fetch_with, look_in};
pub use real::{is_three, scripts, three_revision};

use super::{File, Source, TokenKind, base_name, is_among, tokens};
use crate::trace::{Code, Diagnostic, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Library {
    /// p5.js and Processing.js, whose calls are a dialect.
    Sketch,
    Three,
    GlMatrix,
    /// A panel, a mouse control or a loader, which needs a real page.
    StandIn,
    Physics,
}

const STAND_INS: &str = "jquery jquery-ui webgl-debug dat.gui lil-gui stats.min stats.module objloader mtlloader orbitcontrols \
    trackballcontrols arcballcontrols mapcontrols flycontrols firstpersoncontrols pointerlockcontrols \
    transformcontrols dragcontrols";
pub const GL_MATRIX_NAMES: &str = "glMatrix mat2 mat2d mat3 mat4 quat vec2 vec3 vec4";
const PHYSICS: &str = "cannon cannon-es ammo physi oimo rapier3d rapier3d-compat";

/// The well-known library that a path leads to.
pub fn library(path: &str) -> Option<Library> {
    let name = base_name(path).to_lowercase();
    let is = |library: &str| {
        let Some(rest) = name.strip_prefix(library) else { return false };
        let version = rest.trim_start_matches(['-', '_']).trim_start_matches('r');
        let has_version = rest.len() > version.len() && version.starts_with(|it: char| it.is_ascii_digit());
        rest.is_empty() || rest.starts_with(['.', '@']) || rest.starts_with("-min") || has_version
    };
    let is_any = |libraries: &str| libraries.split(' ').any(is);
    let ending = super::ending(&name);
    let is_other_file = is_among(&ending, "css json map ts") || super::folder::is_image(&name);
    if is_other_file || (super::is_code(&name) && !name.ends_with("js")) {
        return None;
    }
    Some(match () {
        () if is("three") => Library::Three,
        () if is_any("p5 processing") => Library::Sketch,
        () if is_any("gl-matrix glmatrix") => Library::GlMatrix,
        () if is_any(STAND_INS) => Library::StandIn,
        // A student's own file may well be called `cannon.js`.
        () if is_any(PHYSICS) && (path.contains("//") || ending != "js" || name.contains(".min")) => {
            Library::Physics
        }
        () => return None,
    })
}

/// Whether a path leads into the examples that come with three.js.
pub fn is_three_addon(path: &str) -> bool {
    ["three/addons/", "/examples/js", "/jsm/"].iter().any(|folder| path.contains(folder))
}

/// Whether a path leads to an add-on for p5.js, other than those whose names are built in.
pub fn is_addon(path: &str) -> bool {
    let name = base_name(path).to_lowercase();
    let Some(rest) = name.strip_prefix("p5.") else { return false };
    let own = rest.split('.').next().unwrap_or_default();
    own.starts_with(char::is_alphabetic) && !["js", "min", "esm", "sound", "dom", "easycam"].contains(&own)
}

/// Whether the rest of a program names anything that an add-on gives out. Projects often carry add-ons that they
/// never use, and that lean on parts of p5.js which are not here.
pub fn is_used(source: &Source, addon: &File) -> bool {
    let words = |file: &File| {
        let text = &source.text()[file.bytes.clone()];
        tokens(text)
            .filter(|token| token.kind != TokenKind::Comment)
            .map(|token| &text[token.bytes])
            .collect::<Vec<_>>()
    };
    let own = words(addon);
    let given: FxHashSet<&str> = own
        .windows(6)
        .filter_map(|run| match *run {
            ["p5", ".", "prototype", ".", name, "="] | [_, _, "p5" | "fn" | "window", ".", name, "="] => {
                Some(name)
            }
            _ => None,
        })
        .collect();
    let others = source.files().iter().filter(|file| !is_addon(&file.name));
    others.flat_map(words).any(|word| given.contains(word))
}

/// Whether a script is a pasted copy of glMatrix and nothing else.
pub fn is_gl_matrix(script: &str) -> bool {
    script.len() > 20_000
        && ["ARRAY_TYPE", "mat2d", "fromRotationTranslation"].iter().all(|sign| script.contains(sign))
        && !script.contains("getContext")
}

pub fn refuse_physics(span: Span) -> Diagnostic {
    let message = "This program uses a physics engine, which is not supported.";
    Diagnostic::new(
        Code::Unsupported,
        span,
        message,
        "The engine places its parts, so its picture would be wrong here.",
    )
}

/// The name of a language that cannot be run, by the ending of a file.
pub fn foreign_language(ending: &str) -> Option<&'static str> {
    Some(match ending {
        "ts" | "tsx" | "mts" => "TypeScript",
        "jsx" => "JSX",
        "py" | "ipynb" => "Python",
        _ => return None,
    })
}
