//! The paths of a program's files, and those that its text names.

/// The last part of a file's own path.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The rest of it, with its last slash.
pub fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// A path that a program names, without its folders, and without the query of an address.
pub fn base_name(path: &str) -> &str {
    let name = path.split('?').next().and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or(path);
    name.split_once('#').map(|(name, _)| name).filter(|name| name.contains('.')).unwrap_or(name)
}

/// What follows the last dot of a path, in lower case.
pub fn ending(path: &str) -> String {
    path.rsplit_once('.').map_or("", |(_, ending)| ending).to_ascii_lowercase()
}

/// Where a path leads from a folder. It starts with `..` only if it leaves the top.
pub fn joined(folder: &str, path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The path that a name in a file means. Letter case is forgiven, and so are folders, which an upload often loses.
pub fn best_match<'a>(paths: impl Iterator<Item = &'a str>, from: &str, name: &str) -> Option<&'a str> {
    let wanted = joined(folder_of(from), name.split('?').next().unwrap_or(name)).to_lowercase();
    let likeness = |path: &&str| {
        let path = path.to_lowercase();
        let same_end = path.rsplit('/').zip(wanted.rsplit('/')).take_while(|(a, b)| a == b).count();
        let same_start = path.split('/').zip(wanted.split('/')).take_while(|(a, b)| a == b).count();
        (path == wanted, same_end, same_start, std::cmp::Reverse(path.len()))
    };
    paths.filter(|path| file_name(path).eq_ignore_ascii_case(base_name(name))).max_by_key(likeness)
}
