//! A call that is a whole statement, which is the only kind that can be moved with certainty.

use std::ops::Range;

use super::Draft;
use super::outline::Block;
use crate::program::TokenKind;
use crate::trace::{NodeId, SiteId};

#[derive(Clone)]
pub struct Call {
    pub site: SiteId,
    pub block: Block,
    /// Its place among the block's statements.
    pub index: usize,
    /// Without the semicolon, and with it.
    pub bytes: Range<usize>,
    pub statement: Range<usize>,
    /// What stands before its name: `ctx.`, `m().` or nothing.
    pub receiver: String,
    /// The token that opens its arguments.
    pub bracket: usize,
}

impl Call {
    pub fn shares_block_with(&self, other: &Self) -> bool {
        self.block.statements.first() == other.block.statements.first()
    }
}

impl Draft<'_> {
    pub(super) fn call(&self, site: SiteId) -> Result<Call, String> {
        let outline = &self.outline;
        let (line, name) = (self.line_at(self.start_of(site)), self.trace[site].name.rsplit('.').next());
        let name = name.filter(|name| site != SiteId::default() && !name.is_empty());
        let name = name.ok_or("No call in the program's text makes this.")?;
        let found = outline.token_at(self.start_of(site)).and_then(|token| outline.statement_at(token));
        let (block, index) = found.ok_or_else(|| format!("The code on {line} is not a statement."))?;
        let statement = block.statements[index].clone();
        let tokens = statement.start..statement.end - usize::from(outline.word(statement.end - 1) == ";");
        if let keyword @ ("if" | "for" | "while" | "do" | "else") = outline.word(tokens.start) {
            return Err(format!("`{name}` on {line} belongs to the `{keyword}`, with no braces of its own."));
        }
        let bracket = self.arguments_of(&tokens).filter(|bracket| outline.word(bracket - 1) == name);
        let bracket = bracket.ok_or_else(|| {
            format!("`{name}` on {line} is not a call that stands as a statement by itself.")
        })?;
        let bytes = outline.bytes(&tokens);
        let receiver = self.text()[bytes.start..outline.tokens[bracket - 1].bytes.start].to_owned();
        Ok(Call { site, block, index, bytes, statement: outline.bytes(&statement), receiver, bracket })
    }

    pub(super) fn call_of_factor(&self, node: NodeId) -> Result<Call, String> {
        self.call(self.trace[node].site)
    }

    /// The opening bracket, if the tokens are a path of names and one list of arguments.
    fn arguments_of(&self, tokens: &Range<usize>) -> Option<usize> {
        let outline = &self.outline;
        let mut at = tokens.start;
        while at < tokens.end {
            let (word, follows_name) =
                (outline.word(at), at > tokens.start && outline.is(at - 1, TokenKind::Name));
            if word == "(" && follows_name && outline.after(at) == tokens.end {
                return Some(at);
            }
            let is_path = matches!(word, "." | "[" | ":")
                || (word == "-" && outline.word(at + 1) == ">")
                || (word == ">" && at > 0 && outline.word(at - 1) == "-")
                || (word == "(" && outline.word(at + 1) == ")")
                || (outline.is(at, TokenKind::Name) && !follows_name);
            if !is_path {
                return None;
            }
            at = outline.after(at);
        }
        None
    }

    /// For each step, the statement of a block that it is made under, if any.
    pub(super) fn statements_of_steps(&self, block: &Block) -> Vec<Option<usize>> {
        let ranges: Vec<Range<usize>> = block.statements.iter().map(|it| self.outline.bytes(it)).collect();
        let holder = |site: SiteId| {
            let index = ranges.partition_point(|range| range.end <= self.start_of(site));
            let holds = site != SiteId::default() && ranges.get(index)?.contains(&self.start_of(site));
            holds.then_some(index)
        };
        // The outermost call counts, since a function's text may stand in the same block as its callers.
        let mut by_scope = vec![None; self.trace.scopes.len()];
        for (index, scope) in self.trace.scopes.iter().enumerate().skip(1) {
            by_scope[index] = by_scope[scope.parent.index()].or_else(|| holder(scope.entered_at));
        }
        self.trace
            .steps
            .iter()
            .map(|step| by_scope[step.scope.index()].or_else(|| holder(step.site)))
            .collect()
    }
}
