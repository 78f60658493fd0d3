//! Numbers of one's own: the ranges of an exercise's `vary` setting, and the holes that their values fill.

use crate::analysis::figure::exact_to;
use crate::program::{TokenKind, calculate, tokens};
use crate::workbook::work::fingerprint;

const MAX_VALUES: f64 = 1e6;

/// Whose numbers, and how often they have asked for others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seed {
    pub student: String,
    pub round: u32,
}

/// `elbow 30..120 by 15`.
#[derive(Clone, Debug)]
pub struct Range {
    name: String,
    first: f64,
    step: f64,
    count: u64,
}

pub type Values = Vec<(String, f64)>;

impl Range {
    pub fn parse_list(text: &str) -> Result<Vec<Self>, String> {
        let mut ranges: Vec<Self> = Vec::new();
        for piece in text.split(';').map(str::trim) {
            let range = Self::parse(piece)
                .ok_or_else(|| format!("`{piece}` cannot be read; write it like `elbow 30..120 by 15`"))?;
            if ranges.iter().any(|earlier| earlier.name == range.name) {
                return Err(format!("`{}` is given two ranges", range.name));
            }
            ranges.push(range);
        }
        Ok(ranges)
    }

    fn parse(text: &str) -> Option<Self> {
        let (name, rest) = text.split_once(' ')?;
        let (ends, step) = rest.split_once(" by ").unwrap_or((rest, "1"));
        let (first, last) = ends.split_once("..")?;
        let (first, last, step) = (calculate(first)?, calculate(last)?, calculate(step)?);
        let steps = ((last - first) / step + 1e-9).floor();
        let is_name = tokens(name).map(|token| token.kind).eq([TokenKind::Name]);
        let is_sound = is_name && step > 0.0 && (1.0..MAX_VALUES).contains(&steps);
        is_sound.then(|| Self { name: name.to_owned(), first, step, count: steps as u64 + 1 })
    }

    fn value(&self, place: u64) -> (String, f64) {
        (self.name.clone(), self.first + self.step * place as f64)
    }
}

/// The same on every machine and in every release, since marks hang on it.
pub fn draw(ranges: &[Range], exercise: &str, seed: &Seed) -> Values {
    let place =
        |range: &Range| mixed(&format!("{exercise}\n{}\n{}\n{}", seed.student, seed.round, range.name));
    ranges.iter().map(|range| range.value(place(range) % range.count)).collect()
}

/// Every combination of values if there are at most so many. Otherwise the two ends, and some between them.
pub fn samples(ranges: &[Range], most: u64) -> Vec<Values> {
    let total = ranges.iter().fold(1_u64, |total, range| total.saturating_mul(range.count));
    let sample = |number: u64| {
        let mut rest = number;
        let each = ranges.iter().map(|range| {
            let place = match number {
                _ if total <= most => rest % range.count,
                0 => 0,
                1 => range.count - 1,
                _ => mixed(&format!("{number} {}", range.name)) % range.count,
            };
            rest /= range.count;
            range.value(place)
        });
        each.collect()
    };
    (0..total.min(most)).map(sample).collect()
}

/// A fingerprint whose low bits depend on all of the text, by the last step of SplitMix64.
pub fn mixed(text: &str) -> u64 {
    let mut bits = u64::from_str_radix(&fingerprint(text), 16).unwrap_or_default();
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// An exercise's text with each `{{SUM}}` worked out. A fault comes with its line.
pub fn fill(text: &str, values: &Values) -> Result<String, (u32, String)> {
    let (mut filled, mut rules, mut is_fenced) = (String::new(), 0, false);
    for (row, line) in (1..).zip(text.split_inclusive('\n')) {
        rules += u32::from(line.trim() == "---");
        is_fenced ^= line.trim_start().starts_with("```");
        let (mut rest, mut is_quoted) = (line, false);
        while let Some((before, sum, after)) = next_hole(rest) {
            let number = work_out(sum, values).ok_or_else(|| {
                (row, format!("`{{{{{sum}}}}}` is no sum of numbers and the names in `vary`"))
            })?;
            is_quoted ^= before.matches('`').count() % 2 == 1;
            filled += before;
            if rules < 2 || is_fenced || is_quoted {
                filled += &exact_to(number, 6);
            } else {
                filled += &exact_to(number, 3).replace('-', "−");
            }
            rest = after;
        }
        filled += rest;
    }
    Ok(filled)
}

/// The text before a hole, in it and after it. Braces that hold other braces are TeX's or the code's.
fn next_hole(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices("}}").find_map(|(end, _)| {
        let start = text[..end].rfind("{{")?;
        let sum = &text[start + 2..end];
        (!sum.contains(['{', '}'])).then(|| (&text[..start], sum, &text[end + 2..]))
    })
}

fn work_out(sum: &str, values: &Values) -> Option<f64> {
    let mut plain = String::new();
    for token in tokens(sum) {
        let word = &sum[token.bytes];
        match values.iter().find(|(name, _)| name == word) {
            Some((_, value)) => plain += &format!("({})", exact_to(*value, 9)),
            None => plain += word,
        }
    }
    calculate(&plain)
}
