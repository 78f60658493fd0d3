//! The small edits that might mend a misplaced part: swap two transforms, move a push or a pop, flip a sign, or
//! change a number.

use std::collections::BTreeSet;
use std::ops::Range;

use glam::DMat4;

use super::call::Call;
use super::number::is_minus;
use super::{Change, Draft, Edit, Literal, Promise, has_graph};
use crate::program::TokenKind;
use crate::trace::{DrawId, Factor, Kind, NodeId, Pose, SiteId, Target};

/// A transform is tried against so many others on each side.
const NEIGHBOURS: usize = 3;

/// So many steps may be gone through for all the forecasts together. What is left is run unseen.
const FORECAST_STEPS: usize = 3_000_000;

/// A push or a pop is tried past so many statements each way, and so many of them are tried.
const FURTHEST_MOVE: usize = 40;
const MAX_MOVED: usize = 200;

/// Of a longer chain, only the last statements are looked at.
const MAX_PLACINGS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slip {
    Order,
    Sign,
    Stack,
    Number,
}

/// A number that bears on the part, and the code to quote it in.
pub struct Suspect {
    pub literal: Literal,
    quoted: Range<usize>,
    site: Option<SiteId>,
}

/// A statement that places or draws the part, with the expressions in it that are worth changing.
struct Placing {
    site: SiteId,
    quoted: Range<usize>,
    arguments: Vec<Range<usize>>,
}

/// The part's first draw, and whether a matrix for it is near enough to be worth a run.
struct Sieve<'a> {
    draw: DrawId,
    is_promising: &'a dyn Fn(&DMat4) -> bool,
    steps_left: usize,
}

impl Draft<'_> {
    /// Those that change no number, likeliest first. `fixed` are factors of parts that must stay where they are.
    pub fn rearrangements(
        &self,
        item: usize,
        fixed: &BTreeSet<NodeId>,
        is_promising: &dyn Fn(&DMat4) -> bool,
    ) -> Vec<(Slip, Edit)> {
        let Ok(part) = self.part(item) else { return Vec::new() };
        let mut sieve = Sieve { draw: DrawId(part.draws.start), is_promising, steps_left: FORECAST_STEPS };
        let mut edits: Vec<(Slip, Edit)> = Vec::new();
        let swaps =
            if has_graph(self.scene) { self.swaps_in_lists(item) } else { self.swaps(item, &mut sieve) };
        edits.extend(swaps.into_iter().map(|edit| (Slip::Order, edit)));
        for placing in self.placings(item, fixed) {
            edits.extend(self.sign_flips(&placing).into_iter().map(|edit| (Slip::Sign, edit)));
        }
        for suspect in self.suspects_in_lists(item, fixed).into_iter().filter(|it| it.literal.value != 0.0) {
            edits.push((Slip::Sign, self.with_value(&suspect, -suspect.literal.value)));
        }
        if has_graph(self.scene) {
            return edits;
        }
        let (mut moves, mut crossings) = (Vec::new(), Vec::new());
        for (call, kind) in self.calls_of(&[Kind::Push, Kind::Pop]).into_iter().take(MAX_MOVED) {
            moves.extend(self.moves(&call, kind, &mut sieve));
            crossings.extend(self.crossings(&call, kind));
        }
        moves.sort_by_key(|(distance, _)| *distance);
        edits
            .extend(moves.into_iter().map(|(_, edit)| edit).chain(crossings).map(|edit| (Slip::Stack, edit)));
        edits
    }

    /// The literals in the calls that place and draw a part, and those of the constants that they name.
    pub fn suspects(&self, item: usize, fixed: &BTreeSet<NodeId>, pose: &Pose) -> Vec<Suspect> {
        let (outline, mut names) = (&self.outline, BTreeSet::new());
        let mut suspects = self.suspects_in_lists(item, fixed);
        for Placing { site, quoted, arguments } in self.placings(item, fixed) {
            for token in arguments.into_iter().flatten() {
                if let Some(literal) = self.literal_at(token) {
                    suspects.push(Suspect { literal, quoted: quoted.clone(), site: Some(site) });
                } else if outline.is(token, TokenKind::Name) {
                    names.insert(outline.word(token));
                }
            }
        }
        // Another value for an angle's slider is another pose, and mends nothing.
        let joints = &self.scene.structure.joints;
        names.retain(|name| {
            !pose.contains_key(*name) && !joints.iter().any(|it| it.name == *name && it.unit().is_some())
        });
        for token in 1..outline.tokens.len() {
            let is_declared = outline.is(token - 1, TokenKind::Name)
                || matches!(outline.word(token - 1), "let" | "const" | "var" | ",");
            if !names.contains(outline.word(token)) || outline.word(token + 1) != "=" || !is_declared {
                continue;
            }
            let number = token + 2 + usize::from(is_minus(outline.word(token + 2)));
            if let Some(literal) = self.literal_at(number) {
                suspects.push(Suspect { literal, quoted: outline.bytes(&(token..number + 1)), site: None });
            }
        }
        suspects
    }

    pub fn with_value(&self, suspect: &Suspect, value: f64) -> Edit {
        self.rewrite(self.rewritten(&suspect.literal, value), &suspect.quoted, suspect.site)
    }

    fn rewrite(&self, change: Change, quoted: &Range<usize>, site: Option<SiteId>) -> Edit {
        let mut edit = Edit::new(String::new(), vec![change], site, Promise::SameDraws);
        edit.title = self.title_of_rewrite(&edit, quoted);
        edit
    }

    /// Its transforms, last first, and then the calls that lead to its shape.
    fn placings(&self, item: usize, fixed: &BTreeSet<NodeId>) -> Vec<Placing> {
        let links = self.scene.chain_of(item).links;
        let own = links.iter().rev().filter(|link| !fixed.contains(&link.node)).take(MAX_PLACINGS);
        let mut sites: Vec<SiteId> = own.map(|link| self.trace[link.node].site).collect();
        sites.extend(
            self.part(item).into_iter().flat_map(|part| self.visits_to(part)).map(|visit| visit.site),
        );
        let mut seen = BTreeSet::new();
        let placing = |site: SiteId| {
            if let Some(set) = self.assignment(site) {
                let quoted = self.outline.bytes(&(set.target.start..set.value.end));
                return Some(Placing { site, quoted, arguments: vec![set.value] });
            }
            // The call that draws a scene graph's node is the one that makes its geometry.
            let places =
                !has_graph(self.scene) || links.iter().any(|link| self.trace[link.node].site == site);
            let call = self.call(site).ok().filter(|_| places)?;
            Some(Placing { site, arguments: self.arguments(&call), quoted: call.bytes })
        };
        sites.into_iter().filter(|site| seen.insert(*site)).filter_map(placing).collect()
    }

    /// The numbers in SVG's transform lists, last first.
    fn suspects_in_lists(&self, item: usize, fixed: &BTreeSet<NodeId>) -> Vec<Suspect> {
        let Some(drawing) = &self.program.drawing else { return Vec::new() };
        let mut suspects = Vec::new();
        for link in self.scene.chain_of(item).links.iter().rev().filter(|link| !fixed.contains(&link.node)) {
            let Ok(item) = self.list_item(drawing, link.node) else { continue };
            for literal in self.numbers_of_item(&item).unwrap_or_default() {
                suspects.push(Suspect {
                    literal,
                    quoted: item.bytes.clone(),
                    site: Some(self.trace[link.node].site),
                });
            }
        }
        suspects
    }

    fn swaps_in_lists(&self, item: usize) -> Vec<Edit> {
        let Some(drawing) = &self.program.drawing else { return Vec::new() };
        let mut links = self.scene.chain_of(item).links;
        links.retain(|link| self.list_item(drawing, link.node).is_ok());
        links
            .windows(2)
            .rev()
            .filter_map(|pair| self.swap_items(drawing, pair[0].node, pair[1].node).ok())
            .collect()
    }

    /// Those that are worth changing. The axis of a rotation is no amount.
    fn arguments(&self, call: &Call) -> Vec<Range<usize>> {
        let mut arguments = self.outline.list_in(call.bracket);
        let turns = |node: &crate::trace::Node| {
            node.site == call.site && matches!(self.trace[node.factor], Factor::Rotate { .. })
        };
        if arguments.len() == 4 && self.trace.nodes.iter().any(turns) {
            arguments.truncate(1);
        } else if arguments.last().is_some_and(|last| self.outline.word(last.start) == "[")
            && !self.trace.nodes.iter().any(turns)
        {
            arguments = self.coordinates(call);
        }
        arguments
    }

    /// The plain calls that make steps of some kinds on the model's stack, in the order of the text.
    fn calls_of(&self, kinds: &[Kind]) -> Vec<(Call, Kind)> {
        let steps =
            self.trace.steps.iter().filter(|step| matches!(step.target, Target::Model | Target::Named));
        let mut sites: Vec<(SiteId, Kind)> = steps.map(|step| (step.site, step.action.kind())).collect();
        sites.retain(|(_, kind)| kinds.contains(kind));
        sites.sort_by_key(|(site, _)| (self.start_of(*site), *site));
        sites.dedup();
        sites.into_iter().filter_map(|(site, kind)| Some((self.call(site).ok()?, kind))).collect()
    }

    fn swaps(&self, item: usize, sieve: &mut Sieve) -> Vec<Edit> {
        let links = self.scene.chain_of(item).links;
        let places = |call: &Call| links.iter().any(|link| self.trace[link.node].site == call.site);
        let calls: Vec<Call> = self.calls_of(&[Kind::Transform]).into_iter().map(|(call, _)| call).collect();
        let mut edits = Vec::new();
        for gap in 1..=NEIGHBOURS {
            for (first, second) in calls.iter().zip(calls.iter().skip(gap)).rev() {
                if !first.shares_block_with(second) || !(places(first) || places(second)) {
                    continue;
                }
                let rank = |index: usize| match index {
                    _ if index == first.index => second.index,
                    _ if index == second.index => first.index,
                    _ => index,
                };
                if sieve.passes(self, || self.forecaster(&first.block).matrix(sieve.draw, rank)) {
                    edits.push(self.swap_calls(first, second));
                }
                sieve.charge(self);
            }
        }
        edits
    }

    /// One for each term of each argument.
    fn sign_flips(&self, placing: &Placing) -> Vec<Edit> {
        let outline = &self.outline;
        let mut changes = Vec::new();
        for argument in &placing.arguments {
            let first = outline.tokens[argument.start].clone();
            let is_zero = self.literal(argument).is_some_and(|literal| literal.value == 0.0);
            if is_minus(outline.word(argument.start)) {
                changes.push(Change::replace(first.bytes, ""));
            } else if !is_zero
                && (matches!(first.kind, TokenKind::Name | TokenKind::Number)
                    || outline.word(argument.start) == "(")
            {
                changes.push(Change::insert(first.bytes.start, "-"));
            }
            let mut at = outline.after(argument.start);
            while at < argument.end {
                let follows_value =
                    !outline.is(at - 1, TokenKind::Punctuation) || matches!(outline.word(at - 1), ")" | "]");
                match outline.word(at) {
                    "+" if follows_value => {
                        changes.push(Change::replace(outline.tokens[at].bytes.clone(), "-"))
                    }
                    "-" if follows_value => {
                        changes.push(Change::replace(outline.tokens[at].bytes.clone(), "+"))
                    }
                    _ => {}
                }
                at = outline.after(at);
            }
        }
        changes.into_iter().map(|change| self.rewrite(change, &placing.quoted, Some(placing.site))).collect()
    }

    /// Within its block, each with the number of statements that it passes. A push goes before a statement that
    /// matters, and a pop after one.
    fn moves(&self, call: &Call, kind: Kind, sieve: &mut Sieve) -> Vec<(usize, Edit)> {
        let forecaster = self.forecaster(&call.block);
        let others: Vec<usize> = (0..forecaster.matters.len()).filter(|it| forecaster.matters[*it]).collect();
        let Some(own) = others.iter().position(|it| *it == call.index) else { return Vec::new() };
        let mut edits = Vec::new();
        for (place, &beside) in others.iter().enumerate() {
            let stays = place == own || if kind == Kind::Push { place == own + 1 } else { place + 1 == own };
            if stays || place.abs_diff(own) > FURTHEST_MOVE {
                continue;
            }
            let to = if kind == Kind::Push { 2 * beside } else { 2 * beside + 2 };
            let rank = |index: usize| if index == call.index { to } else { 2 * index + 1 };
            if sieve.passes(self, || forecaster.matrix(sieve.draw, rank)) {
                let statement = &call.block.statements[beside];
                edits.push((place.abs_diff(own), self.moved(call, statement, kind == Kind::Push)));
            }
            sieve.charge(self);
        }
        edits
    }

    /// Into the braces next to it, or out of those that it stands at the edge of.
    fn crossings(&self, call: &Call, kind: Kind) -> Vec<Edit> {
        let (outline, statements, is_push) = (&self.outline, &call.block.statements, kind == Kind::Push);
        let is_compound =
            |statement: &&Range<usize>| matches!(outline.word(statement.start), "for" | "while" | "if");
        let edge = |statements: &[Range<usize>]| {
            if is_push { statements.first().cloned() } else { statements.last().cloned() }
        };
        let mut edits = Vec::new();
        let neighbour = if is_push { call.index + 1 } else { call.index.wrapping_sub(1) };
        if let Some(compound) = statements.get(neighbour).filter(is_compound)
            && outline.word(outline.after(compound.start + 1)) == "{"
            && let Some(inner) = edge(&outline.block_in(outline.after(compound.start + 1)).statements)
        {
            edits.push(self.moved(call, &inner, is_push));
        }
        if edge(statements).as_ref() == Some(&statements[call.index])
            && let Some((outer, index)) = call.block.brace.and_then(|brace| outline.statement_at(brace))
            && is_compound(&&outer.statements[index])
        {
            edits.push(self.moved(call, &outer.statements[index], is_push));
        }
        edits
    }

    fn moved(&self, call: &Call, beside: &Range<usize>, goes_before: bool) -> Edit {
        let is_in_block = call.block.statements.contains(beside);
        let (beside, line) = (self.outline.bytes(beside), [self.with_comment(call)]);
        let (mut insertion, side, edge) = match goes_before {
            true => (self.insert_before(&beside, &line), "before", beside.start),
            false => (self.insert_after(&beside, &line), "after", beside.end),
        };
        // Within its block it keeps its own indentation, which may show its depth on the stack.
        if is_in_block && self.starts_line(call.statement.start) {
            let [theirs, ours] =
                [&beside, &call.statement].map(|it| format!("{}{}", self.indent_at(it.start), line[0]));
            insertion.text = insertion.text.replacen(&theirs, &ours, 1);
        }
        let name = self.outline.word(call.bracket - 1);
        let title = match (self.line_at(call.bytes.start), self.line_at(edge)) {
            (from, to) if from != to => format!("Move `{name}()` from {from} to {side} {to}"),
            (line, _) => format!("Move `{name}()` {side} `{:.30}` on {line}", &self.text()[beside]),
        };
        Edit::new(
            title,
            vec![self.remove(&call.statement, true), insertion],
            Some(call.site),
            Promise::SameDraws,
        )
    }
}

impl Sieve<'_> {
    fn passes(&self, draft: &Draft, forecast: impl FnOnce() -> Option<DMat4>) -> bool {
        self.steps_left < draft.trace.steps.len()
            || forecast().is_none_or(|matrix| (self.is_promising)(&matrix))
    }

    fn charge(&mut self, draft: &Draft) {
        self.steps_left = self.steps_left.saturating_sub(draft.trace.steps.len());
    }
}
