//! Zips as folders. An entry is unpacked only when it is read, and never onto a disk.

use std::io::{Cursor, Read, Seek};
use std::sync::{Arc, Mutex};

use zip::ZipArchive;

use super::{Content, Folder, is_code, is_litter};
use crate::program::path::{ending, file_name, joined};

/// For one zip.
const MAX_ENTRIES: usize = 200_000;

/// For all the zips inside one program's folder: how deep they lie, how many they are, and their size together.
const MAX_DEPTH: usize = 3;
const MAX_ZIPS: usize = 100;
const MAX_BYTES: u64 = 256 << 20;

impl Folder {
    pub fn of_zip(name: &str, zip: impl Read + Seek + Send + 'static) -> Result<Self, String> {
        let mut archive = ZipArchive::new(zip).map_err(|_| format!("{name} is damaged, or is not a zip."))?;
        if archive.len() > MAX_ENTRIES {
            return Err(format!("{name} is past the limit of {MAX_ENTRIES} files."));
        }
        let (mut folder, mut paths) = (Self::default(), Vec::new());
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(|_| format!("{name} is damaged."))?;
            let path = joined("", &String::from_utf8_lossy(entry.name_raw()));
            if entry.is_dir() || is_litter(&path) || entry.name_raw().ends_with(b"\\") {
                continue;
            }
            paths.push((path, index, entry.is_symlink()));
        }
        let archive = Arc::new(Mutex::new(archive));
        for (path, index, is_link) in paths {
            let (archive, name) = (archive.clone(), file_name(&path).to_owned());
            let content: Content = Arc::new(move |most| {
                let fault = |why: String| format!("{name} cannot be unpacked: {why}.");
                let mut archive = archive.lock().map_err(|why| fault(why.to_string()))?;
                let (entry, mut bytes) =
                    (archive.by_index(index).map_err(|why| fault(why.to_string()))?, Vec::new());
                entry.take(most).read_to_end(&mut bytes).map_err(|why| fault(why.to_string()))?;
                Ok(bytes)
            });
            if is_link { folder.add_link(path) } else { drop(folder.files.insert(path, content)) }
        }
        Ok(folder)
    }

    /// A symbolic link is never followed. One that stands for code is a file that cannot be read.
    pub fn add_link(&mut self, path: String) {
        let why = format!("{} is a link to another file, and links are not followed.", file_name(&path));
        if is_code(&path) || !file_name(&path).contains('.') || ending(&path) == "zip" {
            self.files.insert(path, Arc::new(move |_| Err(why.clone())));
        }
    }

    /// With each zip turned into a folder of the same name, and so on within those.
    pub fn unzipped(mut self) -> Self {
        let (mut zips, mut bytes_left) = (0, MAX_BYTES);
        for depth in 0..=MAX_DEPTH {
            let found: Vec<_> = self.files.extract_if(.., |path, _| ending(path) == "zip").collect();
            for (path, read) in found {
                zips += 1;
                let limit = || {
                    let (name, megabytes) = (file_name(&path), MAX_BYTES >> 20);
                    format!(
                        "{name} is past the limit of {MAX_ZIPS} zips, {MAX_DEPTH} deep, of {megabytes} MB together."
                    )
                };
                let bytes =
                    if depth == MAX_DEPTH || zips > MAX_ZIPS { Err(limit()) } else { read(bytes_left + 1) };
                let inner = bytes.and_then(|bytes| {
                    let left = bytes_left.checked_sub(bytes.len() as u64);
                    bytes_left = left.unwrap_or(0);
                    left.ok_or_else(limit)?;
                    Self::of_zip(file_name(&path), Cursor::new(bytes))
                });
                match inner {
                    Ok(inner) => self
                        .files
                        .extend(inner.files.into_iter().map(|(name, it)| (format!("{path}/{name}"), it))),
                    Err(why) => self.faults.push(why),
                }
            }
        }
        self
    }
}
