//! Reads an ordinary comment for the name of the part that is drawn after it.

use std::rc::Rc;

use super::glossary::{english, translated};
use super::is_among;

const WHICH: &str = "left right front back rear upper lower top bottom first second third inner outer";

const PARTS: &str = "body torso chest head neck face eye eyeball pupil ear nose mouth beak hair hat shoulder arm forearm elbow \
    wrist hand finger thumb claw hip leg thigh knee shin foot feet toe tail wing fin wheel tire tyre spoke axle \
    chassis cabin roof door base tower boom hook blade rotor propeller hub stick trunk branch leaf petal stem sun \
    planet earth moon asteroid comet satellite mercury venus mars jupiter saturn uranus neptune pluto";

pub fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or_default()
}

/// Whether the last line of a text gives an argument, a corner or a colour, or ends a block, which is then
/// what its comment is about.
pub fn is_detail(before: &str) -> bool {
    let line = last_line(before);
    let (called, _) = line.split_at(line.find(['(', '=']).map_or(line.len(), |at| at + 1));
    let is_paint = [
        "ertex",
        "ormal",
        "olor",
        "Light",
        "aterial",
        "Style",
        "Weight",
        "lineWidth",
        "fill(",
        "stroke(",
        "lineTo",
        "moveTo",
        "background(",
    ]
    .iter()
    .any(|word| called.contains(word));
    is_paint
        || line.trim_end().ends_with(|last: char| last == ',' || last.is_ascii_digit())
        || ["restore(", "pop(", "opMatrix("].iter().any(|word| line.contains(word))
}

/// If a text ends with a corner of a shape, how many rows back that shape was begun.
pub fn rows_into_shape(before: &str) -> Option<u32> {
    let mut lines = (0..).zip(before.rsplit('\n').take(200)).filter(|(_, line)| !line.trim().is_empty());
    let has = |line: &str, calls: &[&str]| calls.iter().any(|call| line.contains(call));
    let ends = |line: &str| has(line, &["stroke()", "fill()", "endShape", "glEnd", "}"]);
    lines.next().filter(|(_, line)| has(line, &["ertex", "lineTo", "urveTo"]) && !ends(line))?;
    let (rows, _) =
        lines.take_while(|(_, line)| !ends(line)).find(|(_, line)| has(line, &["begin", "glBegin"]))?;
    Some(rows)
}

/// Whether a comment is code that has been switched off, or only a rule across the page.
pub fn is_code(comment: &str) -> bool {
    comment.ends_with([';', ')', '{', '}']) || !comment.contains(char::is_alphabetic)
}

/// `left` or `back right`, which says less than the heading above it.
pub fn is_side(name: &str) -> bool {
    name.split(' ').all(|word| is_among(word, WHICH) || is_among(word, "part half side one"))
}

/// `// Draw the left arm of the robot` gives `left arm`. A sentence, or code that is commented out, gives nothing.
pub fn as_name(comment: &str) -> Option<Rc<str>> {
    const LEADING: &str = "draw draws drawing write writes render create creates make add now the your a an for this is desenha desenhar dibuja dibujar dibujamos el la los las o os as";
    const JOINERS: &str = "of with at using in on that which as from if else when";
    const DOINGS: &str = "rotate translate scale move save restore push pop set clear end reset todo go enable disable \
        update apply calculate color colour rotation translation start begin step call calls called done makes show adjust around center centers centre \
        is are was be rotated translated scaled transformed moved saved restored state pass sandbox hide erase fill style \
        scaling constants variables parameters values settings here get keep use define declare check compute find init initialize increment change";
    const WAYS: &str = "up down left right forward forwards back backwards sideways around";
    const COLOURS: &str = "red green blue yellow black white gray grey brown orange purple pink dark light";
    if let Some(name) = translated(comment).filter(|_| !comment.contains([';', '='])) {
        return Some(name.into());
    }
    let lower = comment.trim_matches(|c: char| !c.is_alphanumeric() && c != ';' && c != ')').to_lowercase();
    let phrase =
        lower.split_once(" (").filter(|_| !lower.ends_with(';')).map_or(&*lower, |(phrase, _)| phrase);
    let phrase =
        phrase.split_once(',').filter(|_| lower.starts_with("draw ")).map_or(phrase, |(phrase, _)| phrase);
    let mut words: Vec<&str> = phrase.split_whitespace().skip_while(|word| is_among(word, LEADING)).collect();
    if let [_, .., "coordinate", "system" | "frame"] = words[..] {
        words.truncate(words.len() - 2);
    }
    if let [
        _,
        ..,
        "code" | "section" | "sandbox" | "start" | "begins" | "rendering" | "drawing" | "first" | "next"
        | "last",
    ] = words[..]
    {
        words.pop();
    }
    if let [.., part, "rotation" | "animation" | "movement"] = words[..]
        && is_part(part)
    {
        words.pop();
    }
    if let [_, .., "on", "top"] = words[..] {
        words.truncate(words.len() - 2);
    }
    // `top part of beak` and `frame from front wheel` are names as they stand.
    let is_phrase = words.len() == 4
        && words[1..3].iter().any(|word| matches!(*word, "of" | "from"))
        && words.iter().all(|word| !is_among(word, "the a this"))
        && words.iter().any(|word| is_part(word));
    let head = words.iter().take_while(|word| !is_among(word, JOINERS) && **word != "connecting").count();
    let is_qualified =
        head > 1 && (words[..head].iter().any(|word| is_part(word)) || is_among(words[0], WHICH));
    if words.len() > 3 && !is_phrase && (lower.starts_with("draw") || is_qualified) {
        words.truncate(head);
    }
    let is_plain = words.iter().all(|word| {
        word.chars().all(|c| c.is_alphanumeric() && is_in_fonts(c) || c == '_')
            && !is_among(word.trim_end_matches(char::is_numeric), DOINGS)
    });
    let (name, is_colour) = (words.join(" "), words.iter().all(|word| is_among(word, COLOURS)));
    let is_motion = matches!(words[..], [verb, ref ways @ ..] if verb.len() > 5
        && verb.ends_with("ing")
        && ways.iter().all(|word| is_among(word, WAYS))
        && !is_among(verb, "building lightning railing ceiling string spring"));
    (is_plain
        && !is_motion
        && words.first().is_some_and(|word| !is_among(word, JOINERS))
        && words.last().is_some_and(|word| !is_among(word, "at to of with from"))
        && !is_colour
        && !matches!(words[..], [from, "to", _] if !is_part(from))
        && (words.len() <= 3 || is_phrase)
        && name.starts_with(char::is_alphabetic)
        && (3..=24).contains(&name.len()))
    .then(|| name.into())
}

/// The part that a sentence is about: `// Tail of the speedy steed` or `// now swing the left arm round`.
/// One that comes after a preposition is only a landmark, as in `// move to the end of the arm`.
pub fn mentioned_part(comment: &str) -> Option<Rc<str>> {
    const ENDS: &str = "to of from at around wrt about on in with by after before end restore pop back undo \
        al del de do da para hacia sobre ke au du";
    if comment.contains([';', '(', '=', '{']) {
        return None;
    }
    let lower = comment.to_lowercase();
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).take(8).collect();
    let last = words.iter().position(|word| is_part(word))?;
    let first = last - words[..last].iter().rev().take_while(|word| is_among(word, WHICH)).count();
    (!words[..first].iter().any(|word| is_among(word, ENDS))).then(|| words[first..=last].join(" ").into())
}

/// The workbench would show a name in any other script as a blank.
fn is_in_fonts(letter: char) -> bool {
    matches!(letter, '\0'..='ž' | 'α'..='ω')
}

fn is_part(word: &str) -> bool {
    is_among(english(word), PARTS) || is_among(word.trim_end_matches('s'), PARTS)
}
