//! The key, click or menu entry that sets a waiting animation going.

use crate::program::{Program, TokenKind, tokens};
use crate::runtime::{Effect, Input, KeyStroke, Session};

/// So many keys are tried, and as many buttons and menu entries.
const MAX_TRIES: usize = 24;

/// Long enough for a play-through to keep two frames after the press.
const SECONDS: f64 = 0.8;

/// What to call it in a sentence, and what to send.
pub fn starter(session: &mut Session) -> Option<(String, Vec<Input>)> {
    if session.program().is_listing {
        return None;
    }
    let mut presses = Vec::new();
    if session.program().listens() {
        presses.extend(keys(session.program()).into_iter().map(key_press));
        presses.push(click(session));
    }
    for (index, label) in session.first_actions().into_iter().enumerate().take(MAX_TRIES) {
        presses.push((format!("“{:.40}”", label.trim()), vec![Input::Action { index }]));
    }
    presses.into_iter().find(|(_, inputs)| {
        let frames = session.play_through(SECONDS, inputs).frames;
        // The first two are from before the press.
        matches!(&frames[..], [_, _, .., (_, a), (_, b)] if !Effect::over_time(a, b, 1.0).drives.is_empty())
    })
}

/// The space bar, and the letters and digits that the program has as one character in quotes.
fn keys(program: &Program) -> Vec<char> {
    let (text, mut keys) = (program.source.text(), vec![' ']);
    for token in tokens(text).filter(|token| token.kind == TokenKind::Text) {
        if let [_, key, _] = text[token.bytes].as_bytes()
            && key.is_ascii_alphanumeric()
            && !keys.contains(&char::from(*key))
        {
            keys.push(char::from(*key));
        }
    }
    keys.truncate(MAX_TRIES);
    keys
}

fn key_press(key: char) -> (String, Vec<Input>) {
    let name = if key == ' ' { "the space bar".into() } else { format!("the key `{key}`") };
    let input = |down| Input::Key(KeyStroke::typing(key, down));
    (name, vec![input(true), input(false)])
}

fn click(session: &Session) -> (String, Vec<Input>) {
    let middle = session.program().canvas / 2.0;
    let input = |down| Input::Button { x: middle.x, y: middle.y, button: 0, down };
    ("the mouse button".into(), vec![input(true), input(false)])
}
