//! The scripts that run a real library: the program's own copy, or else the pinned one. They have no hooks.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Library, Package, library};
use crate::program::{Script, Source, file_name, is_among};
use crate::trace::{Code, Diagnostic, Dialect};

const OLD_REVISION: u32 = 124;

/// So many of the programs' own copies stay parsed.
const MAX_COPIES: usize = 8;

/// What later revisions of three.js have dropped.
const REMOVED: &str = "Geometry Face3 CubeGeometry Math AxisHelper MeshFaceMaterial MultiMaterial SceneUtils \
    VertexColors FaceColors FlatShading";

thread_local! {
    static PINNED: RefCell<FxHashMap<Package, Rc<Script>>> = RefCell::default();
    static COPIES: RefCell<FxHashMap<u64, Rc<Script>>> = RefCell::default();
}

pub fn is_three(text: &str) -> bool {
    text.len() > 100_000 && text.contains("REVISION")
}

/// The revision that an address in a program states.
pub fn three_revision(text: &str) -> Option<u32> {
    let number_after = |sign: &str| {
        let rest = text.split_once(sign)?.1;
        rest[..rest.find(|it: char| !it.is_ascii_digit())?].parse().ok().filter(|&number| number > 40)
    };
    ["three@0.", "three@v0.", "three.js/r", "three.js/0.", "three.js/", "threejs/r"]
        .into_iter()
        .find_map(number_after)
}

/// `pasted` is a copy of glMatrix in the text. To run before the program's own. Each leaves its library in a global, as a script tag does.
pub fn scripts(
    source: &Source,
    dialect: Dialect,
    uses_gl_matrix: bool,
    pasted: Option<&str>,
) -> Result<Vec<Rc<Script>>, Diagnostic> {
    let mut scripts = Vec::new();
    if dialect == Dialect::Three {
        let own = own_copy(source, Library::Three, |text| {
            is_three(text) && !text.contains("from './three.core") && !text.contains("from\"./three.core")
        });
        let package = if is_old(source.text()) { Package::OldThree } else { Package::Three };
        scripts.push(own.map_or_else(|| pinned(source, package), Ok)?);
        scripts.push(Rc::new(Script::plain("$hbThree()".into())));
    }
    if uses_gl_matrix {
        let own = own_copy(source, Library::GlMatrix, |text| {
            !text.contains("export {") && !text.contains("export *")
        });
        scripts.push(pasted.map(as_script).or(own).map_or_else(|| pinned(source, Package::GlMatrix), Ok)?);
        // Version 2 has a global for each family, and version 3 has one for all.
        let spread = "for(const name in globalThis.glMatrix)globalThis[name]??=glMatrix[name];\
            if(globalThis.glMatrix)Object.setPrototypeOf(glMatrix,glMatrix.glMatrix??globalThis)";
        scripts.push(Rc::new(Script::plain(spread.into())));
    }
    Ok(scripts)
}

fn is_old(text: &str) -> bool {
    let is_removed = |rest: &str| {
        let name = rest.split(|it: char| !it.is_alphanumeric()).next().unwrap_or_default();
        let is_buffered =
            name.ends_with("BufferGeometry") && !is_among(name, "BufferGeometry InstancedBufferGeometry");
        is_buffered
            || is_among(name, REMOVED)
            || rest.starts_with("ImageUtils.load")
            || rest[name.len()..].starts_with(".call(this")
    };
    three_revision(text).is_some_and(|revision| revision <= OLD_REVISION)
        || text.split("THREE.").skip(1).any(is_removed)
}

fn own_copy(source: &Source, wanted: Library, can_run: fn(&str) -> bool) -> Option<Rc<Script>> {
    let mut copies = source.originals.iter().filter(|(path, _)| library(file_name(path)) == Some(wanted));
    copies.find_map(|(_, bytes)| {
        let key = FxBuildHasher.hash_one(bytes);
        if let Some(known) = COPIES.with_borrow(|copies| copies.get(&key).cloned()) {
            return Some(known);
        }
        let file = Some(Source::from_bytes(bytes)).filter(|file| can_run(file.text()))?;
        let script = as_script(file.text());
        COPIES.with_borrow_mut(|copies| {
            if copies.len() >= MAX_COPIES {
                copies.clear();
            }
            copies.insert(key, script.clone());
        });
        Some(script)
    })
}

fn pinned(source: &Source, package: Package) -> Result<Rc<Script>, Diagnostic> {
    if let Some(known) = PINNED.with_borrow(|all| all.get(&package).cloned()) {
        return Ok(known);
    }
    let message = format!("This program needs {}, and no copy of it is here.", package.title());
    let missing = |hint: String| Diagnostic::new(Code::Unsupported, source.row_span(1), &message, hint);
    let script = as_script(&package.read().map_err(missing)?);
    PINNED.with_borrow_mut(|all| all.insert(package, script.clone()));
    Ok(script)
}

/// A module of three.js ends in one list of all that it exports, which becomes the global.
fn as_script(text: &str) -> Rc<Script> {
    let list = ["export {", "export{"].into_iter().find_map(|opening| {
        let (body, rest) = text.rsplit_once(opening)?;
        Some((body, rest.split_once('}')?.0))
    });
    let Some((body, list)) = list else { return Rc::new(Script::plain(text.to_owned())) };
    let field = |item: &str| match item.split_once(" as ") {
        Some((local, exported)) => format!("{exported}:{local}"),
        None => item.to_owned(),
    };
    let fields: Vec<String> = list.split(',').map(field).collect();
    Rc::new(Script::plain(format!(
        "globalThis.THREE=function(){{'use strict';{body};return{{{}}}}}()",
        fields.join(",")
    )))
}
