//! Word lists and string literals.

/// Whether a word is one of some, given with spaces between.
pub fn is_among(word: &str, words: &str) -> bool {
    words.as_bytes().split(|&byte| byte == b' ').any(|other| other == word.as_bytes())
}

/// A text as a literal of JavaScript.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Whether a name is the translator's own. `$` alone is jQuery's.
pub fn is_generated(name: &str) -> bool {
    name.len() > 1 && name.starts_with('$')
}
