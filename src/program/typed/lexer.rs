//! Text to tokens. It never fails: what it cannot read becomes a token for the parser to report,
//! since the preprocessor may yet skip it.

use std::ops::Range;

use super::Language;
use super::fault::Extent;
use super::syntax::Name;
use crate::program::{Source, is_among};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// A string literal. Its text keeps the quotes and the escapes, as a character's does.
    Text,
    Character,
    Symbol,
    /// A stray character, or a quote or comment that is never closed.
    Bad,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: Name,
    pub at: Extent,
    pub starts_line: bool,
    pub follows_space: bool,
    /// A macro's name inside its own expansion.
    pub is_inert: bool,
    /// Which of the separately compiled files it belongs to.
    pub unit: u32,
}

const SYMBOLS: &str = ">>>= <<= >>= >>> -> ++ -- << >> <= >= == != && || += -= *= /= %= &= |= ^= :: ##";

impl Token {
    pub fn new(kind: Kind, text: &str, at: Extent) -> Self {
        Self {
            kind,
            text: text.into(),
            at,
            starts_line: false,
            follows_space: false,
            is_inert: false,
            unit: 0,
        }
    }

    pub fn is(&self, text: &str) -> bool {
        &*self.text == text
    }

    /// Whether it is one of some words, given with spaces between.
    pub fn is_any(&self, words: &str) -> bool {
        is_among(&self.text, words)
    }
}

/// The tabs of a sketch, one after another.
pub fn lex_tabs(source: &Source) -> Vec<Token> {
    let is_alone = source.files().len() == 1;
    let tabs = source.files().iter().filter(|file| is_alone || is_among(&file.ending(), "pde java"));
    tabs.flat_map(|file| lex(Language::Java, source.text(), file.bytes.clone())).collect()
}

pub fn lex(language: Language, text: &str, bytes: Range<usize>) -> Vec<Token> {
    let mut tokens = Vec::new();
    let (mut start, mut starts_line, mut follows_space) = (bytes.start, true, false);
    while let Some(rest) = text.get(start..bytes.end).filter(|rest| !rest.is_empty()) {
        if let Some(length) = blank_length(rest) {
            starts_line |= rest.starts_with('\n');
            follows_space = true;
            start += length;
            continue;
        }
        let (kind, length, spelling) = scan(language, rest);
        let at = Extent { start: start as u32, end: (start + length) as u32 };
        let token = Token::new(kind, spelling.as_deref().unwrap_or(&rest[..length]), at);
        tokens.push(Token { starts_line, follows_space, ..token });
        (starts_line, follows_space) = (false, false);
        start += if rest.starts_with("/*") { rest.len() } else { length };
    }
    tokens
}

/// The length of the space, comment or line splice that a text starts with.
fn blank_length(rest: &str) -> Option<usize> {
    let first = rest.chars().next()?;
    if first.is_whitespace() || matches!(first, '\u{200b}' | '\u{feff}' | '\u{1a}' | '\0') {
        Some(first.len_utf8())
    } else if rest.starts_with("//") {
        Some(rest.find('\n').unwrap_or(rest.len()))
    } else if let Some(comment) = rest.strip_prefix("/*") {
        comment.find("*/").map(|end| end + 4)
    } else {
        let next_line = rest.strip_prefix('\\')?.trim_start_matches([' ', '\t']).strip_prefix('\n')?;
        Some(rest.len() - next_line.len())
    }
}

/// The first token's kind and length, and its plain spelling if it was typeset.
fn scan(language: Language, rest: &str) -> (Kind, usize, Option<String>) {
    let mut characters = rest.chars();
    let (first, second) = (characters.next().unwrap_or(' '), characters.next().unwrap_or(' '));
    let is_letter = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '\u{fffd}');
    let word_length = |from: usize| rest[from..].find(|c| !is_letter(c)).map_or(rest.len(), |end| from + end);
    match first {
        '/' if second == '*' => (Kind::Bad, 2, None),
        '0'..='9' => (Kind::Number, number_length(rest), None),
        '.' if second.is_ascii_digit() => (Kind::Number, number_length(rest), None),
        '.' if rest.starts_with("...") => {
            (Kind::Symbol, rest.len() - rest.trim_start_matches('.').len(), Some("...".to_owned()))
        }
        '#' if language == Language::Java && second.is_ascii_hexdigit() => {
            (Kind::Number, word_length(1), None)
        }
        '"' | '“' | '”' | '„' | '\'' | '‘' | '’' => quoted(rest, first),
        'R' if language == Language::C
            && let Some(raw) = raw_text(rest) =>
        {
            raw
        }
        'L' if second == '"' || second == '\'' => {
            let (kind, length, spelling) = quoted(&rest[1..], second);
            (kind, length + 1, spelling)
        }
        _ if is_letter(first) => (Kind::Word, word_length(0), None),
        _ => symbol(rest, first, second),
    }
}

fn number_length(rest: &str) -> usize {
    let is_hex = rest.starts_with("0x") || rest.starts_with("0X");
    let mut previous = ' ';
    let end = rest.find(|c: char| {
        let is_sign = matches!(c, '+' | '-') && matches!(previous, 'e' | 'E') && !is_hex;
        previous = c;
        !(c.is_ascii_alphanumeric() || matches!(c, '.' | '_') || is_sign)
    });
    end.unwrap_or(rest.len())
}

fn quoted(rest: &str, opener: char) -> (Kind, usize, Option<String>) {
    let (kind, plain, closers) = match opener {
        '"' => (Kind::Text, '"', "\""),
        '\'' => (Kind::Character, '\'', "'"),
        '‘' | '’' => (Kind::Character, '\'', "‘’'"),
        _ => (Kind::Text, '"', "“”\""),
    };
    let mut is_escaped = false;
    for (end, c) in rest.char_indices().skip(1) {
        if !is_escaped && closers.contains(c) {
            let inside = &rest[opener.len_utf8()..end];
            return (kind, end + c.len_utf8(), Some(format!("{plain}{inside}{plain}")));
        } else if !is_escaped && c == '\n' {
            return (Kind::Bad, end, Some(plain.to_string()));
        }
        is_escaped = !is_escaped && c == '\\';
    }
    (Kind::Bad, rest.len(), Some(plain.to_string()))
}

/// `R"end(text)end"`, spelt as an ordinary literal.
fn raw_text(rest: &str) -> Option<(Kind, usize, Option<String>)> {
    let start = rest.strip_prefix("R\"")?.bytes().take(17).position(|byte| byte == b'(')? + 3;
    let closer = format!("){}\"", &rest[2..start - 1]);
    let Some((inside, _)) = rest[start..].split_once(&closer) else {
        return Some((Kind::Bad, rest.len(), Some("\"".to_owned())));
    };
    let escaped = inside.replace('\\', "\\\\").replace('"', "\\\"");
    Some((Kind::Text, start + inside.len() + closer.len(), Some(format!("\"{escaped}\""))))
}

fn symbol(rest: &str, first: char, second: char) -> (Kind, usize, Option<String>) {
    let plain = match first {
        '−' | '–' | '—' | '‐' | '‑' => "-",
        '×' | '∗' | '·' | '⋅' => "*",
        '÷' => "/",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "!=",
        '…' | '⋮' | '⋯' => "...",
        _ if !first.is_ascii_punctuation() || matches!(first, '`' | '\\') => {
            return (Kind::Bad, first.len_utf8(), None);
        }
        _ if !"<>=+-&|:#".contains(second) => return (Kind::Symbol, 1, None),
        _ => {
            let longest = SYMBOLS.split(' ').find(|symbol| rest.starts_with(symbol));
            return (Kind::Symbol, longest.map_or(1, str::len), None);
        }
    };
    if plain.len() == 1 && (second == '=' || (plain == "-" && second == first)) {
        let pair = format!("{plain}{}", if second == '=' { '=' } else { '-' });
        return (Kind::Symbol, first.len_utf8() + second.len_utf8(), Some(pair));
    }
    (Kind::Symbol, first.len_utf8(), Some(plain.to_owned()))
}
