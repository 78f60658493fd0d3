//! The context's properties. A value that a canvas cannot use leaves the old one in place.

use std::rc::Rc;

use kurbo::{Cap, Join};

use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Binding, DONE, Machine, Property};
use crate::trace::{Align, Baseline, Colour, Font, Pen, name_of};

pub const FUNCTIONS: &[Binding] = &[
    (&["setLineDash"], 1, |m, args| {
        let dashes: Vec<f64> = args.get(0).items().iter().map(Value::number).collect();
        if dashes.iter().all(|dash| dash.is_finite() && *dash >= 0.0) {
            m.recorder.spend(dashes.len() / 8);
            m.recorder.style.pen.dashes = dashes.repeat(1 + dashes.len() % 2).into();
        }
        DONE
    }),
    (&["getLineDash"], 0, |m, _| Ok(Value::numbers(m.recorder.style.pen.dashes.iter().copied()))),
];

/// A property that is a field of the style, with a way to show it and a way to read it.
macro_rules! field {
    ($name:literal, $($field:ident).+, $show:expr, $read:expr) => {
        ($name, |m| $show(&m.recorder.style.$($field).+), |m, value| {
            if let Some(read) = $read(value) {
                m.recorder.style.$($field).+ = read;
            }
        })
    };
}

pub const PROPERTIES: &[Property] = &[
    ("fillStyle", |m| show_colour(&m.recorder.style.fill), |m, value| set_colour(m, 0, value)),
    ("strokeStyle", |m| show_colour(&m.recorder.style.stroke), |m, value| set_colour(m, 1, value)),
    field!("globalAlpha", alpha, show_number, |value| number(value)
        .filter(|alpha| (0.0..=1.0).contains(alpha))),
    field!("lineWidth", pen.width, show_number, positive),
    field!("miterLimit", pen.miter_limit, show_number, positive),
    field!("lineDashOffset", pen.dash_offset, show_number, number),
    field!("lineCap", pen.cap, |cap: &Cap| word(name_of(&Pen::CAPS, *cap)), |value| named(&Pen::CAPS, value)),
    field!("lineJoin", pen.join, |join: &Join| word(name_of(&Pen::JOINS, *join)), |value| named(
        &Pen::JOINS,
        value
    )),
    field!("textAlign", align, |align: &Align| word(name_of(&Align::NAMES, *align)), |value| named(
        &Align::NAMES,
        value
    )),
    field!(
        "textBaseline",
        baseline,
        |line: &Baseline| word(name_of(&Baseline::NAMES, *line)),
        |value| named(&Baseline::NAMES, value)
    ),
    field!("font", font, |font: &Font| word(&font.css), |value: &Value| read_font(&value.text())),
    (
        "globalCompositeOperation",
        |m| word(m.recorder.style.blend),
        |m, value| super::set_blend(m, &value.text()),
    ),
    field!("shadowColor", shadow.colour, show_colour, read_colour),
    field!("shadowBlur", shadow.blur, show_number, |value| number(value).filter(|blur| *blur >= 0.0)),
    field!("shadowOffsetX", shadow.offset.x, show_number, number),
    field!("shadowOffsetY", shadow.offset.y, show_number, number),
    (
        "letterSpacing",
        |_| Value::Text("0px".into()),
        |m, value| {
            if value.text() != "0px" {
                m.recorder.warn_looks("Letter spacing");
            }
        },
    ),
    (
        "imageSmoothingEnabled",
        |_| Value::Bool(true),
        |m, value| {
            if !value.is_truthy() && !m.program.source.images.is_empty() {
                m.recorder.warn_looks("Images with sharp pixels");
            }
        },
    ),
    (
        "filter",
        |_| word("none"),
        |m, value| {
            if *value != word("none") {
                m.recorder.warn_looks("Filters");
            }
        },
    ),
    ("width", |m| Value::Number(m.recorder.trace.canvas.x), |m, value| resize(m, 0, value)),
    ("height", |m| Value::Number(m.recorder.trace.canvas.y), |m, value| resize(m, 1, value)),
];

fn resize(m: &mut Machine, axis: usize, value: &Value) {
    if let Some(pixels) = positive(value) {
        m.recorder.trace.canvas[axis] = pixels.floor();
    }
    m.recorder.call.args.push(value.clone());
    super::reset(m);
}

fn set_colour(m: &mut Machine, which: usize, value: &Value) {
    let style = &mut *m.recorder.style;
    if let Some(colour) = read_colour(value) {
        (*[&mut style.fill, &mut style.stroke][which], style.brushes[which]) = (colour, None);
    }
}

fn word(text: &str) -> Value {
    Value::Text(text.into())
}

fn show_colour(colour: &Colour) -> Value {
    Value::Text(colour.css())
}

fn read_colour(value: &Value) -> Option<Colour> {
    Colour::parse(&value.text())
}

fn show_number(number: &f64) -> Value {
    Value::Number(*number)
}

fn number(value: &Value) -> Option<f64> {
    Some(value.number()).filter(|number| number.is_finite())
}

fn positive(value: &Value) -> Option<f64> {
    number(value).filter(|number| *number > 0.0)
}

fn named<T: Copy>(names: &[(&str, T)], value: &Value) -> Option<T> {
    names.iter().find(|(name, _)| *name == value.text()).map(|(_, named)| *named)
}

/// Reads the CSS shorthand, which needs a size and then a family.
pub fn read_font(css: &str) -> Option<Rc<Font>> {
    const PIXELS_PER: [(&str, f64); 5] =
        [("px", 1.0), ("pt", 4.0 / 3.0), ("rem", 16.0), ("em", 10.0), ("%", 0.1)];
    let size = |word: &str| {
        let word = word.split('/').next()?;
        PIXELS_PER
            .iter()
            .find_map(|(unit, pixels)| Some(word.strip_suffix(unit)?.parse::<f64>().ok()? * pixels))
    };
    let lower = css.to_lowercase();
    let words: Vec<&str> = lower.split_whitespace().collect();
    let (index, pixels) = words.iter().enumerate().find_map(|(index, word)| Some((index, size(word)?)))?;
    let family = words.get(index + 1).filter(|_| pixels.is_finite() && pixels >= 0.0 && css.len() < 256)?;
    Some(Rc::new(Font {
        css: css.trim().to_owned(),
        pixels,
        bold: words[..index].iter().any(|word| ["bold", "bolder", "600", "700", "800", "900"].contains(word)),
        monospace: ["mono", "courier", "consolas"].iter().any(|name| family.contains(name)),
    }))
}
