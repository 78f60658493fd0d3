//! Text: in lines, wrapped in a box, or as a label in three dimensions.

use glam::DVec3;
use kurbo::Point;

use super::constant::word;
use crate::runtime::api::{Args, Binding, DONE, Machine, Reply};
use crate::runtime::canvas::read_font;
use crate::runtime::value::Value;
use crate::trace::{Align, Baseline, Colour, Font, Ink, Kind, Refusal, Shape, typeface};

pub const FUNCTIONS: &[Binding] = &[
    (&["text"], 1, text),
    (&["textSize"], 0, |m, args| {
        set_font(m, Some(args.get(0).number()).filter(|size| size.is_finite()), None, None);
        Ok(Value::Number(m.recorder.style.font.pixels))
    }),
    (&["textFont"], 1, |m, args| {
        let family = Some(args.get(0)).filter(|font| matches!(font, Value::Text(_))).map(Value::text);
        set_font(
            m,
            Some(args.get(1).number()).filter(|size| size.is_finite()).or(args.get(0).field("size")),
            None,
            family,
        );
        DONE
    }),
    (&["textStyle"], 1, |m, args| {
        set_font(m, None, Some(!word(args.get(0), &["BOLD"]).is_empty()), None);
        DONE
    }),
    (&["textLeading"], 1, |m, args| {
        m.sketch.modes.leading = args.finite().map(|[leading]| leading);
        DONE
    }),
    (&["textAlign"], 1, |m, args| {
        let style = &mut m.recorder.style;
        style.align = match word(args.get(0), &["CENTER", "RIGHT"]) {
            "CENTER" => Align::Centre,
            "RIGHT" => Align::Right,
            _ => Align::Left,
        };
        style.baseline = match word(args.get(1), &["TOP", "CENTER", "BOTTOM"]) {
            "TOP" => Baseline::Top,
            "CENTER" => Baseline::Middle,
            "BOTTOM" => Baseline::Bottom,
            _ => Baseline::Alphabetic,
        };
        DONE
    }),
    (&["textWidth"], 1, |m, args| {
        Ok(Value::Number(typeface::width(&args.get(0).text(), &m.recorder.style.font)))
    }),
    (&["textAscent"], 0, |m, _| Ok(Value::Number(0.8 * m.recorder.style.font.pixels))),
    (&["textDescent"], 0, |m, _| Ok(Value::Number(0.2 * m.recorder.style.font.pixels))),
];

fn set_font(m: &mut Machine, pixels: Option<f64>, bold: Option<bool>, family: Option<String>) {
    let font = &mut m.recorder.style.font;
    let family = family
        .unwrap_or_else(|| font.css.split_once("px ").map_or("sans-serif", |(_, family)| family).into());
    let weight = if bold.unwrap_or(font.bold) { "bold " } else { "" };
    *font =
        read_font(&format!("{weight}{}px {family}", pixels.unwrap_or(font.pixels))).unwrap_or(font.clone());
}

fn text(m: &mut Machine, args: Args) -> Reply {
    let Some([mut x, mut y]) = args.from(1).finite() else {
        m.recorder.ignore(Kind::Draw, Refusal::NotFinite);
        return DONE;
    };
    let (whole, kept) = (args.get(0).text(), m.recorder.style.clone());
    let recorder = &mut m.recorder;
    if recorder.trace.is_3d {
        let z = if args.0.len() == 4 { args.get(3).number() } else { 0.0 };
        recorder.label(whole, DVec3::new(x, y, z), kept.font.pixels);
        recorder.other();
        return DONE;
    }
    let room = args.from(3).finite().map(|[width]| [width, args.or(4, 0.0)]);
    let lines = wrap(&whole, room.map_or(f64::INFINITY, |[width, _]| width), &kept.font);
    let leading = m.sketch.modes.leading.unwrap_or(1.25 * kept.font.pixels);
    let share = match kept.baseline {
        Baseline::Middle => 0.5,
        Baseline::Bottom => 1.0,
        _ => 0.0,
    };
    if let Some([width, height]) = room {
        let centred = if m.sketch.modes.rect == "CENTER" { 0.5 } else { 0.0 };
        x += width
            * (0.5 * f64::from(kept.align == Align::Centre) + f64::from(kept.align == Align::Right)
                - centred);
        y += height * (share - centred);
        recorder.style.baseline = if share == 0.0 { Baseline::Top } else { kept.baseline };
    }
    y -= share * leading * (lines.len() - 1) as f64;
    let [has_fill, has_stroke] = m.sketch.modes.chosen;
    if !has_fill && !m.sketch.is_processing {
        recorder.style.fill = Colour::BLACK;
    }
    let ink =
        if has_stroke && kept.stroke.shows() && !m.sketch.is_processing { Ink::Outlined } else { Ink::Fill };
    for (index, line) in lines.into_iter().enumerate() {
        let at = Point::new(x, y + leading * index as f64);
        let extent = typeface::text_box(&line, at, None, &recorder.style);
        let shape = Shape::Text { text: line.into(), at, max_width: None, extent };
        if index == 0 {
            recorder.draw(shape, ink, recorder.current())
        } else {
            recorder.draw_more(shape, ink, recorder.current())
        }
    }
    recorder.style = kept;
    DONE
}

fn wrap(text: &str, width: f64, font: &Font) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.split('\n') {
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            if width.is_finite()
                && !line.is_empty()
                && typeface::width(&(line.clone() + word.trim_end()), font) > width
            {
                lines.push(std::mem::take(&mut line).trim_end().to_owned());
            }
            line += word;
        }
        lines.push(line);
    }
    lines
}
