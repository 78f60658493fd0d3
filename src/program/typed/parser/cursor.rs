//! Moving through the tokens, and saying what was expected.

use super::Parser;
use crate::program::typed::fault::{Extent, Fault, MAX_NESTING, Result};
use crate::program::typed::lexer::{Kind, Token};
use crate::program::typed::syntax::Name;

/// Words that are never a name, in any of the languages.
const KEYWORDS: &str = "if else for while do switch case default break continue return void int float \
    double char long short static const";

impl Parser {
    pub(super) fn peek(&self) -> &Token {
        self.ahead(0)
    }

    pub(super) fn ahead(&self, count: usize) -> &Token {
        &self.tokens[(self.position + count).min(self.tokens.len() - 1)]
    }

    pub(super) fn at(&self, text: &str) -> bool {
        self.peek().is(text)
    }

    pub(super) fn at_end(&self) -> bool {
        self.peek().kind == Kind::End
    }

    pub(super) fn is_name(&self, count: usize) -> bool {
        self.ahead(count).kind == Kind::Word && !self.ahead(count).is_any(KEYWORDS)
    }

    pub(super) fn next(&mut self) -> Token {
        let token = self.peek().clone();
        self.skip(1);
        token
    }

    pub(super) fn skip(&mut self, count: usize) {
        self.position = (self.position + count).min(self.tokens.len() - 1);
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_there = self.at(text);
        self.skip(usize::from(is_there));
        is_there
    }

    /// From a place to the end of the last token read.
    pub(super) fn since(&self, start: Extent) -> Extent {
        start.to(self.previous().at)
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<Extent> {
        if self.at(text) {
            return Ok(self.next().at);
        } else if text == ";" && self.peek().kind != Kind::Bad {
            let message = format!("Expected `;` after `{}`.", self.previous().text);
            let hint = "Every statement and declaration ends with a semicolon.";
            return Err(Fault::syntax(self.previous().at.just_after(), &message, hint));
        }
        Err(self.expected(&format!("`{text}`")))
    }

    pub(super) fn name(&mut self) -> Result<Name> {
        if self.is_name(0) { Ok(self.next().text) } else { Err(self.expected("a name")) }
    }

    /// Reads a closing bracket. If the text ends first, the opener is to blame.
    pub(super) fn close(&mut self, closer: &str, opener: Extent) -> Result<()> {
        if self.eat(closer) {
            Ok(())
        } else if self.at_end() {
            Err(Fault::syntax(
                opener,
                "This bracket is never closed.",
                &format!("Add the missing `{closer}`."),
            ))
        } else if self.peek().kind == Kind::Bad {
            Err(self.expected(closer))
        } else {
            let message = format!("Expected `{closer}` before `{}`.", self.peek().text);
            let hint = "A closing bracket, a comma or an operator is missing here.";
            Err(Fault::syntax(self.previous().at.just_after(), &message, hint))
        }
    }

    /// Reads one `>`, which may be the start of a `>>`.
    pub(super) fn close_angle(&mut self) -> Result<()> {
        if self.peek().is_any(">> >>> >=") {
            let token = &mut self.tokens[self.position];
            token.text = token.text[1..].into();
            return Ok(());
        }
        self.expect(">").map(drop)
    }

    /// Refuses what starts here. `things` is a plural.
    pub(super) fn unsupported(&self, things: &str, hint: &str) -> Fault {
        Fault::unsupported(self.peek().at, things, hint)
    }

    pub(super) fn expected(&self, what: &str) -> Fault {
        let token = self.peek();
        let (message, hint) = match (token.kind, &*token.text) {
            (Kind::End, _) => (format!("Expected {what}, but the program ends here."), "Is the end missing?"),
            (Kind::Bad, "/*") => ("This comment is never closed.".to_owned(), "End it with `*/`."),
            (Kind::Bad, "\"" | "'") => {
                ("This quote is never closed.".to_owned(), "Close it on the same line.")
            }
            (Kind::Bad, text) => {
                (format!("The character `{text}` cannot be used here."), "Delete or retype it.")
            }
            (_, "}") => (format!("Expected {what}, but found `}}`."), "Check that the braces above pair up."),
            (_, text) => {
                (format!("Expected {what}, but found `{text}`."), "Look for a typo here or just before.")
            }
        };
        Fault::syntax(token.at, &message, hint)
    }

    /// Goes one level deeper. An error ends the parse, so only success has to `leave`.
    pub(super) fn enter(&mut self) -> Result<()> {
        self.depth += 1;
        // The statement and the expression that hold the innermost bracket are no nesting to a reader.
        if self.depth > MAX_NESTING + 3 { Err(Fault::too_deep(self.peek().at)) } else { Ok(()) }
    }

    pub(super) fn leave<T>(&mut self, value: T) -> Result<T> {
        self.depth -= 1;
        Ok(value)
    }

    /// How far ahead the token after a bracket's partner is. A `;` ends the search.
    pub(super) fn after_brackets(&self, mut count: usize) -> usize {
        const FARTHEST: usize = 1000;
        let mut depth = 0;
        loop {
            let token = self.ahead(count);
            depth += i32::from(token.is_any("( [")) - i32::from(token.is_any(") ]"));
            count += 1;
            if depth <= 0 || token.kind == Kind::End || token.is(";") || count > FARTHEST {
                return count;
            }
        }
    }

    /// Skips an empty statement, or the dots that stand for lines left out of a listing.
    pub(super) fn skip_gaps(&mut self) {
        while self.peek().is_any("; ... .") {
            self.skip(1);
        }
    }

    /// Skips any gaps, and says whether a block has more before its `}`.
    pub(super) fn block_goes_on(&mut self) -> bool {
        self.skip_gaps();
        !self.at("}") && !self.at_end()
    }

    pub(super) fn skip_past_semicolon(&mut self) {
        while !self.at_end() && !self.next().is(";") {}
    }

    fn previous(&self) -> &Token {
        &self.tokens[self.position.saturating_sub(1)]
    }
}
