//! A user's text, and where its lines and files start.
//!
//! Several files are one text, in which a heading such as `==> arm.js <==` opens each. A *row*
//! counts through the whole text, and a *line* within one file, as its author knows it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::path::{best_match, ending};
use crate::trace::{Bitmap, Span};

/// Text with `\n` line ends and no byte order mark.
#[derive(Clone, Debug)]
pub struct Source {
    text: String,
    row_starts: Vec<usize>,
    files: Vec<File>,
    /// The images that came with the text, by path.
    pub images: BTreeMap<String, Rc<Bitmap>>,
    /// The other files as they were handed over, by path, so that they can be handed back.
    pub originals: BTreeMap<String, Rc<[u8]>>,
}

#[derive(Clone, Debug, PartialEq)]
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
        Self { text, row_starts, files, images: BTreeMap::new(), originals: BTreeMap::new() }
    }

    /// From UTF-8, or from UTF-16 with its byte order mark.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
            String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
        };
        match bytes {
            [0xff, 0xfe, rest @ ..] => Self::new(&wide(rest, u16::from_le_bytes)),
            [0xfe, 0xff, rest @ ..] => Self::new(&wide(rest, u16::from_be_bytes)),
            _ => Self::new(&String::from_utf8_lossy(bytes)),
        }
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

    /// Another text, under the same name and with the same files beside it.
    pub fn edited(&self, text: &str) -> Self {
        let (images, originals) = (self.images.clone(), self.originals.clone());
        Self { images, originals, ..Self::new(text).named(self.name()) }
    }

    /// That of its first file.
    pub fn name(&self) -> &str {
        &self.files[0].name
    }

    pub fn has_headings(&self) -> bool {
        self.files[0].first_row > 1
    }

    pub fn image(&self, path: &str) -> Option<&Rc<Bitmap>> {
        self.images.get(best_match(self.images.keys().map(String::as_str), self.name(), path)?)
    }

    /// What a program gets when it asks for one of its own files.
    pub fn read(&self, path: &str) -> Option<String> {
        if path.contains("//") {
            return None;
        }
        if let Some(file) = self.file_named(path, 0) {
            return Some(self.text[file.bytes.clone()].to_owned());
        }
        let name = best_match(self.originals.keys().map(String::as_str), self.name(), path)?;
        Some(Self::from_bytes(&self.originals[name]).text)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// There is always at least one.
    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// The file that a path means, where it stands at a byte of the text.
    pub fn file_named(&self, path: &str, at: usize) -> Option<&File> {
        let from = &self.file_at(self.row_at(at)).name;
        let name = best_match(self.files.iter().map(|file| file.name.as_str()), from, path)?;
        self.files.iter().find(|file| file.name == name)
    }

    /// Each file's first row and its path, if there are several.
    pub fn file_starts(&self) -> Vec<(u32, &str)> {
        self.files
            .iter()
            .filter(|_| self.files.len() > 1)
            .map(|file| (file.first_row, file.name.as_str()))
            .collect()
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

    /// A row as a message gives it: `line 3`, or among several files `line 3 of arm.js`.
    pub fn place(&self, row: u32) -> String {
        let line = self.line_of(row).max(1);
        if self.has_headings() {
            format!("line {line} of {}", self.file_at(row).name)
        } else {
            format!("line {line}")
        }
    }

    /// Several: `lines 3, 4 and 9`. There must be at least one.
    pub fn places(&self, rows: &[u32]) -> String {
        let mut rows = rows.to_vec();
        rows.sort_unstable();
        rows.dedup();
        let Some((&last, others @ [first, ..])) = rows.split_last() else { return self.place(rows[0]) };
        if self.file_at(*first) != self.file_at(last) {
            let others: Vec<String> = others.iter().map(|row| self.place(*row)).collect();
            return format!("{} and {}", others.join(", "), self.place(last));
        }
        let others: Vec<String> = others.iter().map(|row| self.line_of(*row).to_string()).collect();
        format!("lines {} and{}", others.join(", "), self.place(last).trim_start_matches("line"))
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

    /// How many characters of this text an edit has removed or replaced.
    pub fn lost_in(&self, edited: &Self) -> usize {
        let (start, end) = self.common_ends(edited);
        self.text[self.text.floor_char_boundary(start)..self.text.ceil_char_boundary(self.text.len() - end)]
            .chars()
            .count()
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
    /// The row of one of its lines.
    pub fn row(&self, line: u32) -> u32 {
        self.first_row + line.saturating_sub(1)
    }

    pub fn ending(&self) -> String {
        ending(&self.name)
    }

    pub fn is_shader(&self) -> bool {
        super::folder::is_shader(&self.name)
    }
}

fn heading(line: &str) -> Option<&str> {
    line.strip_prefix("==> ")?.trim_end().strip_suffix(" <==")
}
