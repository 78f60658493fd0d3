//! The desktop window's keys, as a browser would report them.

use egui::{Event, Key};

use crate::runtime::KeyStroke;

/// For keys whose place egui names otherwise than a browser, or that have no letter or digit: the place and the key code.
const KEYS: [(Key, &str, u32); 31] = [
    (Key::Backspace, "Backspace", 8),
    (Key::Tab, "Tab", 9),
    (Key::Enter, "Enter", 13),
    (Key::ShiftLeft, "ShiftLeft", 16),
    (Key::ShiftRight, "ShiftRight", 16),
    (Key::ControlLeft, "ControlLeft", 17),
    (Key::ControlRight, "ControlRight", 17),
    (Key::AltLeft, "AltLeft", 18),
    (Key::AltRight, "AltRight", 18),
    (Key::Space, "Space", 32),
    (Key::PageUp, "PageUp", 33),
    (Key::PageDown, "PageDown", 34),
    (Key::End, "End", 35),
    (Key::Home, "Home", 36),
    (Key::ArrowLeft, "ArrowLeft", 37),
    (Key::ArrowUp, "ArrowUp", 38),
    (Key::ArrowRight, "ArrowRight", 39),
    (Key::ArrowDown, "ArrowDown", 40),
    (Key::Insert, "Insert", 45),
    (Key::Delete, "Delete", 46),
    (Key::Semicolon, "Semicolon", 186),
    (Key::Equals, "Equal", 187),
    (Key::Comma, "Comma", 188),
    (Key::Minus, "Minus", 189),
    (Key::Period, "Period", 190),
    (Key::Slash, "Slash", 191),
    (Key::Backtick, "Backquote", 192),
    (Key::OpenBracket, "BracketLeft", 219),
    (Key::Backslash, "Backslash", 220),
    (Key::CloseBracket, "BracketRight", 221),
    (Key::Quote, "Quote", 222),
];

/// What each held key typed, by its place, since egui does not say that again when it is let go.
#[derive(Default)]
pub struct Keyboard(rustc_hash::FxHashMap<Key, String>);

impl Keyboard {
    pub fn strokes(&mut self, events: &[Event]) -> Vec<KeyStroke> {
        let mut strokes = Vec::new();
        for (index, event) in events.iter().enumerate() {
            let Event::Key { key, physical_key, pressed, repeat, modifiers } = *event else { continue };
            let place = physical_key.unwrap_or(key);
            let Some((code, key_code)) = codes(place) else { continue };
            if let (true, Some(Event::Text(text))) = (pressed, events.get(index + 1)) {
                self.0.insert(place, text.clone());
            }
            let typed = if pressed { self.0.get(&place).cloned() } else { self.0.remove(&place) };
            strokes.push(KeyStroke {
                key: typed.unwrap_or_else(|| name(key, &code)),
                key_code: if is_letter(key) { key.name().as_bytes()[0].into() } else { key_code },
                code,
                down: pressed,
                repeat,
                shift_key: modifiers.shift,
                ctrl_key: modifiers.ctrl,
                alt_key: modifiers.alt,
            });
        }
        strokes
    }
}

fn is_letter(key: Key) -> bool {
    matches!(key.name().as_bytes(), [b'A'..=b'Z'])
}

fn codes(place: Key) -> Option<(String, u32)> {
    if let Some((_, code, key_code)) = KEYS.iter().find(|(key, ..)| *key == place) {
        return Some(((*code).to_owned(), *key_code));
    }
    let name = place.name();
    match *name.as_bytes() {
        [digit @ b'0'..=b'9'] => Some((format!("Digit{name}"), digit.into())),
        [letter] => Some((format!("Key{name}"), letter.into())),
        _ => Some((name.to_owned(), 111 + name.strip_prefix('F')?.parse::<u32>().ok()?)),
    }
}

/// For a key that has typed nothing.
fn name(key: Key, code: &str) -> String {
    match ["Shift", "Control", "Alt"].into_iter().find(|modifier| code.starts_with(modifier)) {
        Some(modifier) => modifier.to_owned(),
        None if key.symbol_or_name().len() == 1 => key.symbol_or_name().to_lowercase(),
        None => code.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shift_and_eight_are_a_star() {
        let key = |key, pressed| Event::Key {
            key,
            physical_key: Some(key),
            pressed,
            repeat: false,
            modifiers: egui::Modifiers::SHIFT,
        };
        let events =
            [key(Key::ShiftLeft, true), key(Key::Num8, true), Event::Text("*".into()), key(Key::Num8, false)];
        let strokes = Keyboard::default().strokes(&events);
        let seen: Vec<_> =
            strokes.iter().map(|it| (it.key.as_str(), it.code.as_str(), it.key_code, it.down)).collect();
        assert_eq!(
            seen,
            [("Shift", "ShiftLeft", 16, true), ("*", "Digit8", 56, true), ("*", "Digit8", 56, false)]
        );
    }
}
