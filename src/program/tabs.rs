//! A program's files as an editor shows them, and the whole text after a change to one.

use super::Source;
use super::download::file_name;

impl Source {
    /// Without the line end that parts it from the next heading.
    pub fn file_text(&self, index: usize) -> &str {
        let text = &self.text()[self.files()[index].bytes.clone()];
        if index + 1 < self.files().len() { text.strip_suffix('\n').unwrap_or(text) } else { text }
    }

    pub fn with_file_text(&self, index: usize, text: &str) -> String {
        if !self.has_headings() {
            return text.to_owned();
        }
        let mut tabs = self.tabs();
        tabs[index].1 = text;
        joined(&tabs)
    }

    /// With a file under a new name, or with a new file if there is none at the index.
    pub fn with_file_name(&self, index: usize, name: &str) -> Result<String, String> {
        let (name, mut tabs) = (name.trim(), self.tabs());
        let is_taken = tabs
            .iter()
            .enumerate()
            .any(|(other, (known, _))| other != index && known.eq_ignore_ascii_case(name));
        if is_taken {
            return Err(format!("There is a file called {name} already."));
        }
        if !super::is_code(name) || name.contains(char::is_control) {
            return Err("A file's name needs an ending for its language, such as `.js`, `.html`, `.c`, `.h` or `.pde`.".into());
        }
        match tabs.get_mut(index) {
            Some(tab) => tab.0 = name.to_owned(),
            None => tabs.push((name.to_owned(), "")),
        }
        Ok(joined(&tabs))
    }

    pub fn without_file(&self, index: usize) -> String {
        let mut tabs = self.tabs();
        tabs.remove(index);
        joined(&tabs)
    }

    fn tabs(&self) -> Vec<(String, &str)> {
        self.files()
            .iter()
            .enumerate()
            .map(|(index, file)| (file_name(self, file), self.file_text(index)))
            .collect()
    }
}

fn joined(tabs: &[(String, &str)]) -> String {
    tabs.iter().map(|(name, text)| format!("==> {name} <==\n{text}")).collect::<Vec<_>>().join("\n")
}
