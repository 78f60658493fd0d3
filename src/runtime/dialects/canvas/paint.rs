//! Gradients, patterns, images and compositing.

use std::rc::Rc;

use kurbo::{Point, Rect, Size};

use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Args, Binding, DONE, Machine, Reply, Throw};
use crate::runtime::record::buffer;
use crate::trace::{BLENDS, Bitmap, Brush, Colour, Gradient, Ink, Kind, Refusal, Shape};

/// The side of an image that is missing, unless the call gives it a size.
const MISSING: f64 = 100.0;

pub const FUNCTIONS: &[Binding] = &[
    (&["$brush"], 4, brush),
    (&["$hasBrush"], 1, |m, args| {
        Ok(Value::Bool(m.recorder.style.brushes[usize::from(args.get(0).is_truthy())].is_some()))
    }),
    (&["$checkStop"], 2, |_, args| match stop(args.0) {
        Some(_) => DONE,
        None => Err(Throw::Range("A colour stop needs an offset from 0 to 1, and a colour".into())),
    }),
    (&["$isOpaque"], 1, |_, args| {
        Ok(Value::Bool(Colour::parse(&args.get(0).text()).is_some_and(Colour::is_opaque)))
    }),
    (&["drawImage"], 3, |m, args| {
        match placing(args)? {
            Some((source, place)) => draw_image(m, &args.get(0).text(), source, place),
            None => m.recorder.ignore(Kind::Draw, Refusal::NotFinite),
        }
        DONE
    }),
    // As `drawImage`, with a size for the image.
    (&["$enterBuffer"], 1, |m, args| {
        let size = Size::from(<(f64, f64)>::from(args.spread(0).numbers()));
        let enter =
            |(source, place): (_, Destination)| buffer::enter(&mut m.recorder, size, source, place.of(size));
        Ok(Value::Bool(placing(args)?.is_some_and(enter)))
    }),
    (&["$leaveBuffer"], 0, |m, _| {
        buffer::leave(&mut m.recorder);
        DONE
    }),
];

/// Where an image goes.
pub enum Destination {
    /// At its own size.
    At(Point),
    Within(Rect),
}

impl Destination {
    fn of(self, size: Size) -> Rect {
        match self {
            Self::At(corner) => Rect::from_origin_size(corner, size),
            Self::Within(rect) => rect,
        }
    }
}

/// The part of an image that `drawImage` takes, and its place, unless that is no number.
fn placing(args: Args) -> Result<Option<(Option<Rect>, Destination)>, Throw> {
    let rect = |from| args.from(from).finite().map(|[x, y, w, h]| Rect::new(x, y, x + w, y + h).abs());
    match args.0.len() {
        3 => Ok(args.from(1).finite().map(|[x, y]| (None, Destination::At(Point::new(x, y))))),
        5 => Ok(rect(1).map(|place| (None, Destination::Within(place)))),
        9 => Ok(rect(5).map(|place| (rect(1), Destination::Within(place)))),
        _ => Err(Throw::Type("`drawImage` needs an image, and then 2, 4 or 8 numbers".into())),
    }
}

pub fn draw_image(m: &mut Machine, path: &str, source: Option<Rect>, place: Destination) {
    let image = find_image(m, path);
    let size =
        image.as_ref().map_or(Size::new(MISSING, MISSING), |it| Size::new(it.width.into(), it.height.into()));
    let (place, source, style) = (place.of(size), source.unwrap_or(size.to_rect()), &m.recorder.style);
    if style.alpha >= 1.0
        && style.blend == BLENDS[0]
        && !source.is_zero_area()
        && size.to_rect().contains_rect(source)
        && super::covers_canvas(&m.recorder, place)
        && image.as_ref().is_some_and(|image| image.is_opaque())
    {
        m.recorder.clear();
    }
    let shape = Shape::Image { place, source, image, name: name(path).into() };
    m.recorder.draw(shape, Ink::Fill, m.recorder.current());
}

/// A name that a canvas does not know changes nothing.
pub fn set_blend(m: &mut Machine, name: &str) {
    m.recorder.style.blend =
        BLENDS.into_iter().find(|blend| *blend == name).unwrap_or(m.recorder.style.blend);
}

fn name(path: &str) -> String {
    if path.starts_with("data:") { "data".into() } else { format!("{:.40}", crate::program::base_name(path)) }
}

fn find_image(m: &mut Machine, path: &str) -> Option<Rc<Bitmap>> {
    let image = m.program.image(path).cloned();
    if image.is_none() && path.starts_with("data:") {
        let message = "An image in a `data:` address cannot be read, so a placeholder stands in for it.";
        m.recorder
            .warn_once(message.into(), "Use a PNG or a JPEG, in base 64 and in one string, or else a file.");
    } else if image.is_none() {
        let message = format!("The image `{}` is not here, so a placeholder stands in for it.", name(path));
        m.recorder.warn_once(message, "Open or drop it, as a PNG or a JPEG, together with the program.");
    }
    image
}

fn stop(pair: &[Value]) -> Option<(f64, Colour)> {
    Some((
        Some(pair.first()?.number()).filter(|at| (0.0..=1.0).contains(at))?,
        Colour::parse(&pair.get(1)?.text())?,
    ))
}

/// Takes whether it is for the stroke, its kind, its numbers, and its stops.
fn brush(m: &mut Machine, args: Args) -> Reply {
    let given = args.spread(2);
    let mut stops: Vec<(f64, Colour)> = args.get(3).items().chunks(2).filter_map(stop).collect();
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    m.recorder.spend(stops.len());
    let form = match &*args.get(1).text() {
        "linear" => given.finite().map(Gradient::Linear),
        "radial" => given.finite().filter(|it: &[f64; 6]| it[2] >= 0.0 && it[5] >= 0.0).map(Gradient::Radial),
        "conic" => given.finite().map(Gradient::Conic),
        _ => {
            let repeat = given.get(1).text();
            let repeats = ["repeat-y", "repeat-x"].map(|other| repeat != other && repeat != "no-repeat");
            let brush = find_image(m, &given.get(0).text()).map(|image| Brush::Pattern { image, repeats });
            return hold(m, args, brush);
        }
    };
    let form =
        form.ok_or_else(|| Throw::Type("A gradient needs finite numbers, and no negative radius".into()))?;
    hold(m, args, Some(Brush::Gradient { form, stops }))
}

fn hold(m: &mut Machine, args: Args, brush: Option<Brush>) -> Reply {
    let (style, which) = (&mut *m.recorder.style, usize::from(args.get(0).is_truthy()));
    *[&mut style.fill, &mut style.stroke][which] = brush.as_ref().map_or(Colour::GREY, Brush::typical);
    style.brushes[which] = brush.map(Rc::new);
    DONE
}
