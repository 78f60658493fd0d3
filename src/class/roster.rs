//! Who handed in what, from the way that a platform lays out its download.

use std::collections::BTreeMap;

use crate::program::{Folder, common_folder, ending, is_code};
use crate::workbook::work::is_work_file;

#[derive(Clone, Default)]
pub struct Submission {
    /// What the download calls it.
    pub file: String,
    /// The folders around the class.
    pub home: String,
    pub student: Option<String>,
    /// The platform's number for the student, or their name on GitHub.
    pub id: Option<String>,
    pub folder: Folder,
    /// The file to start from, if that is not to be worked out.
    pub entry: Option<String>,
}

/// What a path says of its owner.
struct Owner<'a> {
    file: &'a str,
    student: Option<String>,
    id: Option<&'a str>,
    /// The path within the submission.
    path: &'a str,
}

/// One submission for each student. `name` is that of the zip or the folder, and no part of its paths.
pub fn roster(name: &str, class: Folder) -> Vec<Submission> {
    let top = shared_top(&class);
    // GitHub Classroom clones `robot-ada` into `robot-submissions`.
    let outer = top.trim_end_matches('/').rsplit('/').next().filter(|it| !it.is_empty()).unwrap_or(name);
    let assignment =
        outer.trim_end_matches(".zip").strip_suffix("submissions").filter(|it| it.ends_with('-'));
    let has_platform = class.files.keys().any(|path| of_platform(&path[top.len()..]).is_some());

    let mut submissions: BTreeMap<&str, Submission> = BTreeMap::new();
    for (path, content) in &class.files {
        let path = &path[top.len()..];
        let Some(owner) = of_platform(path).or_else(|| plain(path, assignment, has_platform)) else {
            continue;
        };
        let submission = submissions.entry(owner.file).or_insert_with(|| Submission {
            file: owner.file.to_owned(),
            home: top.to_owned(),
            student: owner.student,
            id: owner.id.map(str::to_owned),
            ..Submission::default()
        });
        // Canvas lets a student upload two files of one name.
        let is_taken = submission.folder.files.contains_key(owner.path);
        let path = if is_taken {
            format!("{}/{}", submission.folder.files.len(), owner.path)
        } else {
            owner.path.to_owned()
        };
        submission.folder.files.insert(path, content.clone());
    }
    submissions.into_values().collect()
}

impl Submission {
    /// The name to show.
    pub fn name(&self) -> &str {
        self.student.as_deref().unwrap_or(&self.file)
    }

    /// What to call one of its files among the whole class's.
    pub fn path_of(&self, file: &str) -> String {
        let (home, own) = (&self.home, &self.file);
        if file.starts_with(own) { format!("{home}{file}") } else { format!("{home}{own}/{file}") }
    }
}

/// The folders that are around the whole class, and belong to no student.
fn shared_top(class: &Folder) -> &str {
    let shared = common_folder(class.files.keys());
    let mut length = 0;
    for folder in shared.split_inclusive('/') {
        if moodle(folder).is_some() {
            break;
        }
        length += folder.len();
    }
    &shared[..length]
}

fn of_platform(path: &str) -> Option<Owner<'_>> {
    moodle(path).or_else(|| canvas(path))
}

/// `Ada Lovelace_123_assignsubmission_file/arm.js`, with `_` after `file` or in place of the slash in some versions.
fn moodle(path: &str) -> Option<Owner<'_>> {
    let (file, rest) = path.split_once("_assignsubmission_").filter(|(file, _)| !file.contains('/'))?;
    let (student, id) = file.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let path = rest.split_once(['_', '/'])?.1.trim_start_matches('/');
    Some(Owner { file, student: Some(student.to_owned()), id: Some(id), path })
}

/// `lovelaceada_123_4567_arm.js`: the name, perhaps `LATE`, the student's number and the upload's. In place of the last
/// two parts there may be `text.html` or `link.html`.
fn canvas(path: &str) -> Option<Owner<'_>> {
    let parts: Vec<&str> = path.split('/').next()?.split('_').collect();
    let is_anonymous = |at: usize| at > 0 && parts[at - 1] == "anon";
    let at = (1..parts.len().saturating_sub(1)).find(|&at| is_number(parts[at]) || is_anonymous(at))?;
    let is_upload = is_number(parts[at + 1]) && at + 2 < parts.len();
    if !is_upload && !["text.html", "link.html"].contains(&parts[at + 1]) {
        return None;
    }
    let length = |count: usize| parts[..count].iter().map(|part| part.len() + 1).sum::<usize>();
    let name: Vec<&str> =
        parts[..at].iter().copied().filter(|part| !["LATE", "anon"].contains(part)).collect();
    Some(Owner {
        file: &path[..length(at + 1) - 1],
        student: Some(name.join("_")).filter(|name| !name.is_empty()),
        id: Some(parts[at]),
        path: &path[length(at + 1 + usize::from(is_upload))..],
    })
}

/// A folder, a zip or a program for each student. Other files at the top are the teacher's or the platform's.
fn plain<'a>(path: &'a str, assignment: Option<&str>, has_platform: bool) -> Option<Owner<'a>> {
    let (file, path) = match path.split_once('/') {
        Some(parts) => parts,
        None if has_platform && ending(path).starts_with("htm") => return None,
        // A name with no ending is a link to a folder.
        None if is_code(path) || is_work_file(path) || ending(path) == "zip" || !path.contains('.') => {
            (path, path)
        }
        None => return None,
    };
    let login = assignment.and_then(|assignment| file.strip_prefix(assignment));
    Some(Owner { file, student: login.map(str::to_owned), id: login, path })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
