//! A quick scan that never fails, for work that cannot wait for a valid program: colouring,
//! reading comments, and measuring the nesting before a parser recurses into it.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    Keyword,
    Number,
    /// A string, a piece of a template or a regular expression.
    Text,
    Comment,
    /// One character, or the `${` that opens a hole in a template.
    Punctuation,
}

const KEYWORDS: &[&str] = &[
    "async",
    "await",
    "break",
    "case",
    "catch",
    "class",
    "const",
    "continue",
    "default",
    "delete",
    "do",
    "else",
    "export",
    "extends",
    "finally",
    "for",
    "function",
    "if",
    "import",
    "in",
    "instanceof",
    "let",
    "new",
    "of",
    "return",
    "static",
    "switch",
    "throw",
    "try",
    "typeof",
    "var",
    "void",
    "while",
    "with",
    "yield",
];

/// The tokens of JavaScript text, without the white space.
pub fn tokens(text: &str) -> impl Iterator<Item = Token> + '_ {
    Scanner { text, at: 0, after_value: false, in_template: false, braces: Vec::new() }
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// A slash here divides, and does not open a regular expression.
    after_value: bool,
    in_template: bool,
    /// For each open brace, whether closing it goes back into a template.
    braces: Vec<bool>,
}

impl Iterator for Scanner<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        if !self.in_template {
            self.at = self.text.len() - self.text[self.at..].trim_start().len();
        }
        let rest = &self.text[self.at..];
        let (kind, length) = self.scan(rest, rest.chars().next()?);
        if kind != TokenKind::Comment {
            let closes = rest.starts_with([')', ']']) || self.text[..self.at + length].ends_with("++");
            self.after_value = match kind {
                TokenKind::Punctuation => closes,
                _ => kind != TokenKind::Keyword,
            };
        }
        self.at += length;
        Some(Token { kind, bytes: self.at - length..self.at })
    }
}

impl Scanner<'_> {
    fn scan(&mut self, rest: &str, first: char) -> (TokenKind, usize) {
        let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
        match first {
            '$' if self.in_template && rest.starts_with("${") => {
                self.in_template = false;
                self.braces.push(true);
                (TokenKind::Punctuation, 2)
            }
            _ if self.in_template => (TokenKind::Text, self.template(rest, 0)),
            '`' => (TokenKind::Text, self.template(rest, 1)),
            '/' if rest.starts_with("//") => (TokenKind::Comment, rest.find('\n').unwrap_or(rest.len())),
            '/' if rest.starts_with("/*") => {
                (TokenKind::Comment, rest[2..].find("*/").map_or(rest.len(), |end| end + 4))
            }
            '/' if !self.after_value => (TokenKind::Text, quoted_length(rest)),
            '"' | '\'' => (TokenKind::Text, quoted_length(rest)),
            'R' if let Some(length) = raw_length(rest) => (TokenKind::Text, length),
            _ if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) => {
                (TokenKind::Number, number_length(rest))
            }
            _ if is_word(first) => {
                let length = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
                let reserved = KEYWORDS.contains(&&rest[..length]) && !self.text[..self.at].ends_with('.');
                (if reserved { TokenKind::Keyword } else { TokenKind::Name }, length)
            }
            _ => {
                match first {
                    '{' => self.braces.push(false),
                    '}' => self.in_template = self.braces.pop().unwrap_or(false),
                    _ => {}
                }
                (TokenKind::Punctuation, first.len_utf8())
            }
        }
    }

    /// The length of a template's text, up to its end or its next hole.
    fn template(&mut self, rest: &str, from: usize) -> usize {
        let mut bytes = rest.bytes().enumerate().skip(from);
        while let Some((at, byte)) = bytes.next() {
            match byte {
                b'\\' => drop(bytes.next()),
                b'`' => {
                    self.in_template = false;
                    return at + 1;
                }
                b'$' if rest[at..].starts_with("${") => {
                    self.in_template = true;
                    return at;
                }
                _ => {}
            }
        }
        rest.len()
    }
}

/// The length of a string or a regular expression. One that is not closed ends with its line.
fn quoted_length(rest: &str) -> usize {
    let quote = rest.as_bytes()[0];
    let mut in_class = false;
    let mut bytes = rest.bytes().enumerate().skip(1);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'\n' => return at,
            b'[' | b']' if quote == b'/' => in_class = byte == b'[',
            _ if byte == quote && !in_class => return at + 1,
            _ => {}
        }
    }
    rest.len()
}

/// The length of a raw string of C++, as in `R"glsl(…)glsl"`. One that is not closed takes all the rest.
fn raw_length(rest: &str) -> Option<usize> {
    const MAX_DELIMITER: usize = 16;
    let inside = rest.strip_prefix("R\"")?;
    let open = inside.bytes().take(MAX_DELIMITER + 1).position(|byte| byte == b'(')?;
    let close = format!("){}\"", &inside[..open]);
    Some(rest.find(&close).map_or(rest.len(), |end| end + close.len()))
}

fn number_length(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let belongs = |at: usize| match bytes[at] {
        b'+' | b'-' => bytes[at - 1].eq_ignore_ascii_case(&b'e') && !rest.starts_with("0x"),
        byte => byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'_',
    };
    (1..bytes.len()).find(|&at| !belongs(at)).unwrap_or(bytes.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(text: &str) -> Vec<&str> {
        tokens(text).map(|token| &text[token.bytes]).collect()
    }

    #[test]
    fn a_slash_divides_after_a_value_and_opens_a_pattern_elsewhere() {
        assert_eq!(pieces("a / 2 / b"), ["a", "/", "2", "/", "b"]);
        assert_eq!(pieces("f(/[/(]/)"), ["f", "(", "/[/(]/", ")"]);
    }

    #[test]
    fn a_template_gives_way_to_the_code_in_its_holes() {
        assert_eq!(pieces("`a ${{x}} (` 1e-3"), ["`a ", "${", "{", "x", "}", "}", " (`", "1e-3"]);
    }

    #[test]
    fn a_raw_string_is_one_token() {
        assert_eq!(pieces("a = R\"x(\nmain() {)\"\n)x\";"), ["a", "=", "R\"x(\nmain() {)\"\n)x\"", ";"]);
    }

    #[test]
    fn any_text_is_covered_without_a_panic() {
        let alphabet: Vec<char> = "`${}\\/*'\"[]\n .e-1é𝒳a".chars().collect();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let text: String = (0..12).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
            let visible = |text: &str| text.replace(char::is_whitespace, "");
            assert_eq!(visible(&pieces(&text).concat()), visible(&text));
        }
    }
}
