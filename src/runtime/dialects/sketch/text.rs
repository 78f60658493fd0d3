//! Text: in lines, wrapped in a box, or as a flat mesh in three dimensions.

use glam::{DVec3, Vec3};
use kurbo::{BezPath, PathEl, Point, Shape as _};

use super::constant::word;
use super::light;
use crate::runtime::dialects::canvas::read_font;
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Args, Binding, DONE, Machine, Reply};
use crate::trace::{Align, Baseline, Colour, Font, Ink, Kind, Mesh, Refusal, Shape, typeface};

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
        let text = args.get(0).text();
        m.recorder.spend_on_letters(&text);
        Ok(Value::Number(typeface::width(&text, &m.recorder.style.font)))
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
    if m.recorder.trace.is_3d {
        light::dress(m);
    }
    let recorder = &mut m.recorder;
    recorder.spend_on_letters(&whole);
    // In three dimensions a fourth number is z, and no width.
    let z = (recorder.trace.is_3d && args.0.len() == 4 && m.sketch.is_processing).then(|| args.or(3, 0.0));
    let room = if z.is_some() { None } else { args.from(3).finite().map(|[width]| [width, args.or(4, 0.0)]) };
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
    let ink = if has_stroke && kept.stroke.shows() && !m.sketch.is_processing && !recorder.trace.is_3d {
        Ink::Outlined
    } else {
        Ink::Fill
    };
    for (index, line) in lines.into_iter().enumerate() {
        let at = Point::new(x, y + leading * index as f64);
        let extent = typeface::text_box(&line, at, None, &recorder.style);
        let shape = if recorder.trace.is_3d {
            let mesh =
                letters(&typeface::outline(&line, extent, &kept.font), kept.font.pixels, z.unwrap_or(0.0));
            recorder.spend(mesh.vertices.len() / 16);
            Shape::Mesh { mesh: m.meshes.share(mesh, Colour::WHITE), size: DVec3::ONE, solid: None }
        } else {
            Shape::Text { text: line.into(), at, max_width: None, extent }
        };
        if index == 0 {
            recorder.draw(shape, ink, recorder.current())
        } else {
            recorder.draw_more(shape, ink, recorder.current())
        }
    }
    recorder.style = kept;
    DONE
}

/// Fills the outlines of some text. A hole winds the other way from the outline around it.
fn letters(outlines: &BezPath, pixels: f64, z: f64) -> Mesh {
    let mut loops: Vec<BezPath> = Vec::new();
    kurbo::flatten(outlines, (pixels / 100.0).max(1e-6), |element| match (element, loops.last_mut()) {
        (PathEl::MoveTo(_), _) => loops.push(BezPath::from_vec(vec![element])),
        (_, Some(open)) => open.push(element),
        (_, None) => {}
    });
    let sign = outlines.area().signum();
    let (outers, holes): (Vec<&BezPath>, Vec<&BezPath>) = loops.iter().partition(|it| it.area() * sign > 0.0);
    let hole_boxes: Vec<_> = holes.iter().map(|hole| hole.control_box()).collect();
    let mut mesh = Mesh::default();
    for outer in outers {
        let (around, mut corners, mut starts) = (outer.control_box(), Vec::new(), Vec::new());
        let inner = holes.iter().zip(&hole_boxes).filter(|(_, own)| around.contains_rect(**own));
        for outline in std::iter::once(outer).chain(inner.map(|(hole, _)| *hole)) {
            starts.push(corners.len() as u32);
            for point in outline.iter().filter_map(|element| element.end_point()) {
                corners.push(mesh.add(DVec3::new(point.x, point.y, z).as_vec3(), Vec3::Z));
            }
        }
        mesh.polygon(&corners, &starts[1..]);
    }
    mesh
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
