//! The values and types of number, character and string literals.

use super::Parser;
use crate::program::typed::constant::{is_exact, narrow};
use crate::program::typed::fault::{Fault, Result};
use crate::program::typed::lexer::Kind;
use crate::program::typed::syntax::ExprKind;
use crate::program::typed::types::Type;

impl Parser {
    pub(super) fn literal(&mut self) -> Result<ExprKind> {
        let token = self.next();
        if token.kind == Kind::Number {
            if ["ms", "us", "ns"].iter().any(|unit| token.text.ends_with(unit)) {
                return Err(Fault::unsupported(
                    token.at,
                    "Numbers with a unit of time",
                    "Use `milliseconds(…)`.",
                ));
            }
            let message = || format!("`{}` is not a number.", token.text);
            let hint = "A name cannot start with a digit, and a product needs its `*`.";
            return self.number(&token.text).ok_or_else(|| Fault::syntax(token.at, &message(), hint));
        }
        let mut text = unescape(&token.text);
        if token.kind == Kind::Text {
            while self.peek().kind == Kind::Text && !self.java {
                text += &unescape(&self.next().text);
            }
            if self.at("s") && !self.java {
                return Err(self.unsupported("Texts with the suffix `s`", "Use `std::string(…)`."));
            }
            return Ok(ExprKind::Text(text));
        }
        let ty = match text.chars().count() {
            1 if self.java => Type::JAVA_CHAR,
            1 => Type::CHAR,
            2..=4 if !self.java => Type::INT,
            _ => {
                let message = "Single quotes hold exactly one character.";
                return Err(Fault::syntax(token.at, message, "Use double quotes for text."));
            }
        };
        let value = text.chars().fold(0.0, |value, c| value * 256.0 + f64::from(u32::from(c)));
        Ok(ExprKind::Number(narrow(value, &ty), ty))
    }

    fn number(&self, spelling: &str) -> Option<ExprKind> {
        let number = |value: f64, ty: Type| Some(ExprKind::Number(narrow(value, &ty), ty));
        let text = spelling.to_ascii_lowercase().replace('_', "");
        if let Some(colour) = text.strip_prefix('#') {
            let opaque = if colour.len() == 6 { 0xff00_0000 } else { 0 };
            let bits = u32::from_str_radix(colour, 16).ok().filter(|_| matches!(colour.len(), 6 | 8))?;
            return number(f64::from(bits | opaque), Type::INT);
        }
        if !text.starts_with("0x") && text.contains(['.', 'e', 'f', 'd']) {
            let digits = text.strip_suffix(['f', 'd', 'l']).unwrap_or(&text);
            let is_float = text.ends_with('f') || self.has_float_literals && digits == text;
            return number(digits.parse().ok()?, if is_float { Type::Float } else { Type::Double });
        }
        let digits = text.trim_end_matches(['u', 'l']);
        let (radix, value) = match digits.as_bytes() {
            [b'0', b'x', ..] => (16, &digits[2..]),
            [b'0', b'b', ..] => (2, &digits[2..]),
            [b'0', _, ..] => (8, digits),
            _ => (10, digits),
        };
        let value = u64::from_str_radix(value, radix).ok()?;
        let is_long = text.contains('l');
        let is_unsigned = text.contains('u') || !self.java && value > i64::MAX as u64;
        let ty = match value {
            _ if is_long => Type::Int(64, !is_unsigned),
            0..=0x7fff_ffff => Type::Int(32, !is_unsigned),
            0x8000_0000..=0xffff_ffff if self.java => Type::INT,
            0x8000_0000..=0xffff_ffff if is_unsigned || radix != 10 => Type::UNSIGNED,
            _ => Type::Int(64, !is_unsigned),
        };
        Some(whole_number(value as i64, ty))
    }
}

pub fn whole_number(bits: i64, ty: Type) -> ExprKind {
    if is_exact(bits) { ExprKind::Number(narrow(bits as f64, &ty), ty) } else { ExprKind::Long(bits, ty) }
}

/// The text between a literal's quotes.
fn unescape(literal: &str) -> String {
    let (mut text, mut rest) = (String::new(), &literal[1..literal.len() - 1]);
    while let Some((plain, escape)) = rest.split_once('\\') {
        text += plain;
        let Some(first) = escape.chars().next() else { return text };
        let (skipped, radix, most) = match first {
            'x' => (1, 16, 2),
            'u' => (1, 16, 4),
            '0'..='7' => (0, 8, 3),
            _ => {
                let named =
                    "ntrabfve".find(first).map(|index| char::from(b"\n\t\r\x07\x08\x0c\x0b\x1b"[index]));
                text.extend(named.or(Some(first).filter(|&c| c != '\n')));
                rest = &escape[first.len_utf8()..];
                continue;
            }
        };
        let count = escape[skipped..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let (digits, after) = escape[skipped..].split_at(count);
        text.extend(u32::from_str_radix(digits, radix).ok().and_then(char::from_u32));
        rest = after;
    }
    text + rest
}
