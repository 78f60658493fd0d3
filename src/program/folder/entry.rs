//! Which of a folder's files a program starts from, by what draws and what a page loads.

use std::collections::BTreeSet;

use super::reach::{Search, is_header, language};
use super::{is_code, is_image};
use crate::program::library::library;
use crate::program::path::{ending, file_name, folder_of};
use crate::program::{Language, is_among, is_gl_function, typed};

/// So many files are looked at, from the top of the folder down.
const MAX_CANDIDATES: usize = 100;

/// Code that has none of these calls and none of OpenGL's is no model.
const DRAWING: &str = "getContext translate rotate fillRect strokeRect lineTo arc createCanvas pushMatrix rect ellipse \
    box sphere mpush THREE WebGLRenderer drawArrays drawElements createElementNS";

const NEVER_CODE: &str = "pdf doc docx odt ppt pptx rar 7z gz exe mp4 mov mkv avi webm gif";

struct Candidate {
    path: String,
    /// The code that it reaches.
    files: BTreeSet<String>,
    /// 0 for a page, 1 for an SVG file or code that starts itself, and 2 for the rest.
    rank: u8,
    draws: bool,
    /// It is an SVG file, or a page with one written in it.
    has_svg: bool,
}

pub fn entries(search: &mut Search) -> Vec<String> {
    let all: Vec<String> = search.folder.files.keys().filter(|path| !is_image(path)).cloned().collect();
    // A lone file is taken for code unless its name rules that out.
    if all.len() == 1 && !is_among(&ending(&all[0]), NEVER_CODE) {
        return all;
    }
    let mut paths: Vec<String> = all
        .into_iter()
        .filter(|path| is_code(path) && library(file_name(path)).is_none() && !typed::is_library(path))
        .collect();
    paths.sort_by_key(|path| (ending(path) == "svg", is_header(path), path.matches('/').count()));
    let mut candidates: Vec<Candidate> =
        paths.into_iter().take(MAX_CANDIDATES).map(|path| examine(search, path)).collect();
    // Beside a program that draws, an SVG file is only a picture.
    if candidates.iter().any(|it| it.draws) {
        let scripts: Vec<String> =
            candidates.iter().filter(|it| it.has_svg).flat_map(|it| it.files.clone()).collect();
        let is_program = |it: &Candidate| it.draws && (it.rank == 0 || !scripts.contains(&it.path));
        let has_program = candidates.iter().any(is_program);
        candidates.retain(|it| if has_program { it.draws } else { it.has_svg });
    } else if candidates.iter().any(|it| it.has_svg) {
        candidates.retain(|it| it.has_svg);
    }
    candidates.sort_by_key(|it| {
        let is_usual =
            ["index", "main", "sketch"].contains(&file_name(&it.path).split('.').next().unwrap_or_default());
        (
            it.rank,
            is_header(&it.path),
            it.path.matches('/').count(),
            !is_usual,
            std::cmp::Reverse(it.files.len()),
        )
    });
    let mut entries: Vec<&Candidate> = Vec::new();
    for candidate in &candidates {
        // What lies unused in the folder of a program that starts itself is no rival to it.
        let is_spare = |entry: &&Candidate| {
            let is_beside = entry.rank < candidate.rank && candidate.path.starts_with(folder_of(&entry.path));
            let is_spare_part = entry.rank < 2 && candidate.rank == 2;
            entry.files.contains(&candidate.path)
                || is_beside
                || (is_spare_part && language(&candidate.path) == Some(Language::C))
        };
        if !entries.iter().any(is_spare) {
            entries.retain(|entry| entry.rank < candidate.rank || !entry.files.is_subset(&candidate.files));
            entries.push(candidate);
        }
    }
    entries.into_iter().map(|entry| entry.path.clone()).collect()
}

fn examine(search: &mut Search, path: String) -> Candidate {
    let files: BTreeSet<String> = search.reach(&path).into_iter().filter(|file| is_code(file)).collect();
    let outline = search.outline(&path);
    let draws = ending(&path) != "svg"
        && files.iter().filter(|file| library(file).is_none()).any(|file| {
            let outline = search.outline(file);
            // A page's prose may well say "rotate".
            let is_code = !ending(file).starts_with("htm") || outline.words.contains("script");
            outline.is_unreadable
                || (is_code
                    && outline.words.iter().any(|word| is_among(word, DRAWING) || is_gl_function(word)))
        });
    let starts = ["main", "WinMain", "setup"].iter().any(|name| outline.functions.contains(*name));
    let rank = match language(&path) {
        Some(Language::Html) => 0,
        Some(Language::Svg) => 1,
        _ if starts || outline.words.contains("getContext") => 1,
        _ => 2,
    };
    Candidate { path, files, rank, draws, has_svg: outline.has_svg }
}
