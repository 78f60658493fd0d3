//! Local storage, for the page's settings and for whatever has to be written at once.

use web_sys::Storage;

use super::dom;

#[derive(Clone, Copy)]
pub struct Local {
    /// An embedded figure neither reads nor writes.
    pub is_used: bool,
}

impl Local {
    pub fn names(self) -> Vec<String> {
        let keys = self.storage().map(|storage| js_sys::Object::keys(&storage)).unwrap_or_default();
        let prefix = key("");
        keys.iter().filter_map(|key| Some(key.as_string()?.strip_prefix(&prefix)?.to_owned())).collect()
    }

    pub fn get(self, name: &str) -> Option<String> {
        self.storage()?.get_item(&key(name)).ok()?
    }

    /// Nothing depends on it alone, so a refusal is let pass.
    pub fn set(self, name: &str, text: &str) {
        if let Some(storage) = self.storage() {
            storage.set_item(&key(name), text).ok();
        }
    }

    pub fn remove(self, name: &str) {
        if let Some(storage) = self.storage() {
            storage.remove_item(&key(name)).ok();
        }
    }

    fn storage(self) -> Option<Storage> {
        self.is_used.then(|| dom::window().local_storage().ok()?)?
    }
}

/// What all of this site's storage is named by. Two workbooks on one host keep their things apart.
pub fn site_name() -> String {
    let path = dom::window().location().pathname().unwrap_or_default();
    format!("hingebook:{}", path.trim_end_matches("index.html"))
}

fn key(name: &str) -> String {
    format!("{}:{name}", site_name())
}
