//! The blocks and statements of a text, as far as brackets and semicolons tell them.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::program::{Language, Program, Token, TokenKind, tokens};

/// Places are indices of tokens, unless they are called bytes.
pub struct Outline<'a> {
    text: &'a str,
    /// Without the comments. A preprocessor's line is one token.
    pub tokens: Vec<Token>,
    /// For a bracket that opens, the one that closes it. Any other token is its own partner.
    partners: Vec<usize>,
    /// For each token, the innermost brace around it.
    braces: Vec<Option<usize>>,
    /// The tokens of each file or script.
    scripts: Vec<Range<usize>>,
    /// Those of the blocks that have been asked for, by their tokens.
    statements: RefCell<FxHashMap<Range<usize>, Statements>>,
}

type Statements = Rc<[Range<usize>]>;

#[derive(Clone)]
pub struct Block {
    /// None for the top level of a script.
    pub brace: Option<usize>,
    pub statements: Statements,
}

impl<'a> Outline<'a> {
    pub fn new(program: &'a Program) -> Self {
        let text = program.source.text();
        let mut outline = Self {
            text,
            tokens: Vec::new(),
            partners: Vec::new(),
            braces: Vec::new(),
            scripts: Vec::new(),
            statements: RefCell::default(),
        };
        let mut stretches = program.code.clone();
        stretches.sort_by_key(|stretch| stretch.start);
        stretches.dedup();
        for stretch in stretches {
            outline.read(stretch, program.language == Language::C);
        }
        outline
    }

    fn read(&mut self, stretch: Range<usize>, has_directives: bool) {
        let first = self.tokens.len();
        let (mut open, mut brace, mut read_to) = (Vec::new(), None, 0);
        for token in tokens(&self.text[stretch.clone()]) {
            let mut bytes = stretch.start + token.bytes.start..stretch.start + token.bytes.end;
            if token.kind == TokenKind::Comment || bytes.start < read_to {
                continue;
            }
            let (index, word) = (self.tokens.len(), &self.text[bytes.clone()]);
            if word == "#" && has_directives {
                bytes.end = bytes.start + directive_length(&self.text[bytes.start..stretch.end]);
            }
            if let ")" | "]" | "}" = word
                && let Some(opener) = open.pop()
            {
                self.partners[opener] = index;
                brace = self.braces[opener];
            }
            read_to = bytes.end;
            self.tokens.push(Token { kind: token.kind, bytes });
            self.partners.push(index);
            self.braces.push(brace);
            if let "(" | "[" | "{" | "${" = word {
                open.push(index);
            }
            if word == "{" {
                brace = Some(index);
            }
        }
        self.scripts.push(first..self.tokens.len());
    }

    /// Empty past the end.
    pub fn word(&self, token: usize) -> &'a str {
        self.tokens.get(token).map_or("", |token| &self.text[token.bytes.clone()])
    }

    pub fn is(&self, token: usize, kind: TokenKind) -> bool {
        self.tokens.get(token).is_some_and(|token| token.kind == kind)
    }

    /// The token after this one, or after its closing bracket.
    pub fn after(&self, token: usize) -> usize {
        self.partners.get(token).unwrap_or(&token) + 1
    }

    /// There must be at least one token.
    pub fn bytes(&self, tokens: &Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].bytes.start..self.tokens[tokens.end - 1].bytes.end
    }

    pub fn code(&self, tokens: &Range<usize>) -> &'a str {
        &self.text[self.bytes(tokens)]
    }

    pub fn token_at(&self, byte: usize) -> Option<usize> {
        let index = self.tokens.partition_point(|token| token.bytes.end <= byte);
        self.tokens.get(index).filter(|token| token.bytes.contains(&byte)).map(|_| index)
    }

    pub fn mentions(&self, wanted: impl Fn(&str) -> bool) -> bool {
        (0..self.tokens.len()).any(|token| wanted(self.word(token)))
    }

    /// The innermost block around a token, and which of its statements holds it.
    pub fn statement_at(&self, token: usize) -> Option<(Block, usize)> {
        let block = match self.braces[token] {
            Some(brace) => self.block_in(brace),
            None => self.top_level(token),
        };
        let index = block.statements.partition_point(|statement| statement.end <= token);
        block.statements.get(index)?.contains(&token).then_some((block, index))
    }

    pub fn block_in(&self, brace: usize) -> Block {
        Block { brace: Some(brace), statements: self.statements(brace + 1..self.partners[brace]) }
    }

    /// That of the script which holds a token.
    pub fn top_level(&self, token: usize) -> Block {
        let script = self.scripts.iter().find(|script| script.contains(&token));
        Block { brace: None, statements: self.statements(script.cloned().unwrap_or_default()) }
    }

    /// The pieces between the commas in a pair of brackets.
    pub fn list_in(&self, bracket: usize) -> Vec<Range<usize>> {
        let (mut pieces, mut start, mut at) = (Vec::new(), bracket + 1, bracket + 1);
        while at <= self.partners[bracket] {
            if at == self.partners[bracket] || self.word(at) == "," {
                pieces.push(start..at);
                start = at + 1;
            }
            at = self.after(at);
        }
        pieces.retain(|piece| !piece.is_empty());
        pieces
    }

    fn statements(&self, tokens: Range<usize>) -> Statements {
        self.statements
            .borrow_mut()
            .entry(tokens.clone())
            .or_insert_with(|| self.split(tokens).into())
            .clone()
    }

    fn split(&self, tokens: Range<usize>) -> Vec<Range<usize>> {
        let (mut statements, mut start) = (Vec::new(), tokens.start);
        while start < tokens.end {
            let end = self.statement_end(start, tokens.end).clamp(start + 1, tokens.end);
            statements.push(start..end);
            start = end;
        }
        statements
    }

    /// A statement such as `if` takes in its bodies.
    fn statement_end(&self, mut at: usize, limit: usize) -> usize {
        while at < limit {
            match self.word(at) {
                "if" | "for" | "while" | "switch" | "catch" if self.word(at + 1) == "(" => {
                    at = self.after(at + 1);
                    continue;
                }
                "else" | "do" | "try" | "finally" => {
                    at += 1;
                    continue;
                }
                "case" | "default" => return (at..limit).find(|it| self.word(*it) == ":").unwrap_or(at) + 1,
                directive if directive.starts_with('#') && directive.len() > 1 => return at + 1,
                "{" => at = self.after(at),
                _ => at = self.simple_end(at, limit),
            }
            if !matches!(self.word(at), "else" | "catch" | "finally") {
                break;
            }
        }
        at
    }

    /// It ends with a semicolon, or where a value is followed by a word that cannot go on from it.
    fn simple_end(&self, mut at: usize, limit: usize) -> usize {
        while at < limit {
            let next = self.after(at);
            let last = self.word(next - 1);
            let is_value = !self.is(next - 1, TokenKind::Punctuation)
                && !self.is(next - 1, TokenKind::Keyword)
                || matches!(last, ")" | "]")
                || (matches!(last, "+" | "-") && next > 1 && self.word(next - 2) == last)
                || matches!(last, "return" | "break" | "continue");
            let is_word_next = self.is(next, TokenKind::Name)
                || self.is(next, TokenKind::Keyword)
                || self.word(next).starts_with('#');
            let ends_line =
                || self.text[self.tokens[next - 1].bytes.end..self.tokens[next].bytes.start].contains('\n');
            if last == ";" || (is_word_next && next < limit && (last == "}" || (is_value && ends_line()))) {
                return next;
            }
            at = next;
        }
        at
    }
}

/// Up to the end of its last line.
fn directive_length(text: &str) -> usize {
    let mut ends = text.match_indices('\n').map(|(at, _)| at);
    ends.find(|at| !text[..*at].ends_with('\\')).unwrap_or(text.len())
}
