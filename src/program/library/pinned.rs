//! The copies of three.js and glMatrix for a program that brings none. They are npm's, and never part of this program.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Package {
    Three,
    /// The last revision with `Geometry` and the other names that old programs use.
    OldThree,
    GlMatrix,
}

type Fetch = fn(&str) -> Option<String>;

static FETCH: OnceLock<Fetch> = OnceLock::new();
static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Has the libraries fetched, by their paths in a built site, and not read from disk.
pub fn fetch_with(fetch: Fetch) {
    FETCH.get_or_init(|| fetch);
}

/// Adds a place to look before the working folder: a site, its `lib`, or any folder at or below a `node_modules`.
pub fn look_in(folder: &Path) {
    let folder = std::path::absolute(folder).unwrap_or_default();
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner).push(folder);
}

impl Package {
    pub fn title(self) -> &'static str {
        if self == Self::GlMatrix { "glMatrix" } else { "three.js" }
    }

    /// Its file in a site's `lib`, its file in `node_modules`, and what npm calls it.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::Three => ["three.js", "three/build/three.core.js", "three@0.188.0"],
            Self::OldThree => {
                ["three-r124.js", "three-r124/build/three.min.js", "three-r124@npm:three@0.124.0"]
            }
            Self::GlMatrix => ["gl-matrix.js", "gl-matrix/gl-matrix-min.js", "gl-matrix@3.4.4"],
        }
    }

    /// Its text, or else how to get it.
    pub fn read(self) -> Result<String, String> {
        let [in_site, in_modules, in_npm] = self.names();
        if let Some(fetch) = FETCH.get() {
            return fetch(&format!("lib/{in_site}")).ok_or_else(|| {
                format!("The site's lib/{in_site} could not be fetched. Reload to try again.")
            });
        }
        let mut folders = FOLDERS.lock().unwrap_or_else(PoisonError::into_inner).clone();
        folders.extend(std::env::current_dir());
        for folder in &folders {
            // A student's own `lib/three.js` may be of any revision.
            let mut site = folder.ancestors().take(2).filter(|it| it.join("service-worker.js").is_file());
            let in_site = site.next().map(|site| site.join("lib").join(in_site));
            let modules = folder.ancestors().map(|above| above.join("node_modules").join(in_modules));
            if let Some(text) =
                in_site.into_iter().chain(modules).find_map(|it| std::fs::read_to_string(it).ok())
            {
                return Ok(text);
            }
        }
        Err(format!(
            "Run `npm install {in_npm}` in this folder, or give `--libraries` the folder of a built site."
        ))
    }
}
