//! A user's text, and where its lines and files start.
//!
//! Several files are one text, in which a heading such as `==> arm.js <==` opens each. A *row*
//! counts through the whole text, and a *line* within one file, as its author knows it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use crate::trace::{Bitmap, Span};

/// Text with `\n` line ends and no byte order mark.
#[derive(Clone, Debug)]
pub struct Source {
    text: String,
    row_starts: Vec<usize>,
    files: Vec<File>,
    /// The images that came with the text, by file name.
    pub images: BTreeMap<String, Rc<Bitmap>>,
}

#[derive(Clone, Debug)]
pub struct File {
    /// Empty for a text that was given none.
    pub name: String,
    /// Its part of the text, without the heading.
    pub bytes: Range<usize>,
    first_row: u32,
}

impl Source {
    pub fn new(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let row_starts: Vec<usize> =
            std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut files = vec![File { name: String::new(), bytes: 0..text.len(), first_row: 1 }];
        let has_headings = text.lines().next().and_then(heading).is_some();
        for ((row, start), line) in (1..).zip(&row_starts).zip(text.lines()).filter(|_| has_headings) {
            if let (Some(name), Some(last)) = (heading(line), files.last_mut()) {
                last.bytes.end = *start;
                let bytes = (start + line.len() + 1).min(text.len())..text.len();
                files.push(File { name: name.to_owned(), bytes, first_row: row + 1 });
            }
        }
        files.drain(..usize::from(has_headings));
        Self { text, row_starts, files, images: BTreeMap::new() }
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::new(&String::from_utf8_lossy(bytes))
    }

    /// One text from several named ones. A single file needs no heading.
    pub fn join(files: &[(String, Self)]) -> Self {
        if let [(name, only)] = files {
            return only.clone().named(name);
        }
        let headed = |(name, file): &(String, Self)| format!("==> {name} <==\n{}\n", file.text.trim_end());
        Self::new(&files.iter().map(headed).collect::<Vec<_>>().join("\n"))
    }

    /// Gives its name to a file that has no heading.
    pub fn named(mut self, name: &str) -> Self {
        if !self.has_headings() {
            self.files[0].name = name.to_owned();
        }
        self
    }

    /// Another text, under the same name and with the same images.
    pub fn edited(&self, text: &str) -> Self {
        Self { images: self.images.clone(), ..Self::new(text).named(&self.files[0].name) }
    }

    pub fn has_headings(&self) -> bool {
        self.files[0].first_row > 1
    }

    pub fn image(&self, path: &str) -> Option<&Rc<Bitmap>> {
        let found = self.images.iter().find(|(name, _)| name.eq_ignore_ascii_case(base_name(path)));
        found.map(|(_, image)| image)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// There is always at least one.
    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// The file that a path in the program means. Folders and case are left aside.
    pub fn file_named(&self, path: &str) -> Option<&File> {
        self.files.iter().find(|file| base_name(&file.name).eq_ignore_ascii_case(base_name(path)))
    }

    /// The first file that is markup.
    pub fn page(&self) -> Option<&File> {
        self.files.iter().find(|file| self.text[file.bytes.clone()].trim_start().starts_with('<'))
    }

    pub fn file_at(&self, row: u32) -> &File {
        &self.files[self.files.partition_point(|file| file.first_row <= row + 1).saturating_sub(1)]
    }

    pub fn row_count(&self) -> u32 {
        self.row_starts.len() as u32
    }

    /// The row, counted from 1, that holds a byte.
    pub fn row_at(&self, byte: usize) -> u32 {
        self.row_starts.partition_point(|&start| start <= byte) as u32
    }

    /// A row's number in its own file, or 0 for a heading.
    pub fn line_of(&self, row: u32) -> u32 {
        (row + 1).saturating_sub(self.file_at(row).first_row)
    }

    pub fn span(&self, bytes: Range<usize>) -> Span {
        const LONGEST_COUNTED: usize = 1000;
        let row = self.row_at(bytes.start);
        let before = self.row_starts[row as usize - 1]..bytes.start;
        let counted = self.text.get(before.clone()).filter(|text| text.len() < LONGEST_COUNTED);
        Span {
            line: self.line_of(row).max(1),
            column: counted.map_or(before.len(), |text| text.chars().count()) as u32 + 1,
            row,
            start: bytes.start as u32,
            end: bytes.end as u32,
        }
    }

    /// A row without its indent. A row that does not exist gives the nearest that does.
    pub fn row_span(&self, row: u32) -> Span {
        let bytes = self.row_bytes(row);
        let indent = bytes.len() - self.text[bytes.clone()].trim_start().len();
        self.span(bytes.start + indent..bytes.end)
    }

    /// How many bytes at the start, and then at the end, another text has in common with this one.
    pub fn common_ends(&self, other: &Self) -> (usize, usize) {
        let (ours, theirs) = (self.text.as_bytes(), other.text.as_bytes());
        let start = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
        (
            start,
            ours[start..].iter().rev().zip(theirs[start..].iter().rev()).take_while(|(a, b)| a == b).count(),
        )
    }

    /// Where a row is after an edit, unless the edit took it away.
    pub fn follow_row(&self, row: u32, edited: &Self) -> Option<u32> {
        let (start, end) = self.common_ends(edited);
        let at = self.row_span(row).start as usize;
        if self.text.len() - at <= end {
            Some(edited.row_at(edited.text.len() - (self.text.len() - at)))
        } else {
            (row <= self.row_at(start)).then_some(row)
        }
    }

    pub fn row_bytes(&self, row: u32) -> Range<usize> {
        let index = row.clamp(1, self.row_count()) as usize - 1;
        self.row_starts[index]..self.row_starts.get(index + 1).map_or(self.text.len(), |next| next - 1)
    }
}

impl File {
    pub fn ending(&self) -> String {
        ending(&self.name)
    }
}

/// A path without its folders, and without the query of an address.
pub fn base_name(path: &str) -> &str {
    path.split(['?', '#']).next().and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or(path)
}

/// What follows the last dot of a path, in lower case.
pub fn ending(path: &str) -> String {
    path.rsplit_once('.').map_or("", |(_, ending)| ending).to_ascii_lowercase()
}

fn heading(line: &str) -> Option<&str> {
    line.strip_prefix("==> ")?.trim_end().strip_suffix(" <==")
}
