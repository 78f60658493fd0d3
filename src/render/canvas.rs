//! The browser's own Canvas2D as a surface.

use std::cell::RefCell;
use std::rc::Rc;

use kurbo::{Affine, BezPath, PathEl, Rect};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasGradient, CanvasRenderingContext2d, CanvasWindingRule, HtmlCanvasElement};

use super::flat::{self, Coat, Surface};
use super::texels::PerImage;
use super::{Picture, View};
use crate::trace::{
    Align, BLENDS, Baseline, Bitmap, Brush, Clip, Colour, Gradient, Pen, Shadow, Shape, Style, Texels,
    name_of,
};

#[wasm_bindgen]
extern "C" {
    /// A context, with what web-sys does not bind.
    type Context;
    #[wasm_bindgen(method, js_name = createConicGradient)]
    fn create_conic_gradient(this: &Context, angle: f64, x: f64, y: f64) -> CanvasGradient;
}

#[wasm_bindgen(module = "/web/image.js")]
extern "C" {
    #[wasm_bindgen(js_name = decodeImage)]
    fn decode_image(bytes: &[u8], width: u32, height: u32) -> HtmlCanvasElement;
    #[wasm_bindgen(js_name = readImage)]
    fn read_image(canvas: &HtmlCanvasElement) -> Option<Vec<u8>>;
}

/// Paints over a 2D picture's whole canvas or adds to a 3D one, and leaves the context as it found it.
pub fn paint(context: &CanvasRenderingContext2d, picture: &Picture, view: &View, pixels_per_point: f64) {
    let size = view.size * pixels_per_point + 1.0;
    if !picture.main.scene.trace.is_3d {
        context.clear_rect(0.0, 0.0, size.x, size.y);
    }
    context.save();
    flat::paint(&mut Canvas::new(context), picture, view, pixels_per_point);
    context.restore();
}

/// It remembers the styles that it has set, since each is a string to pass and to parse.
struct Canvas<'a> {
    context: &'a CanvasRenderingContext2d,
    /// The fill's and the stroke's.
    colours: [Option<Colour>; 2],
    pen: Option<Pen>,
    effects: (Shadow, &'static str, f64),
}

impl<'a> Canvas<'a> {
    fn new(context: &'a CanvasRenderingContext2d) -> Self {
        Self { context, colours: [None; 2], pen: None, effects: (Shadow::NONE, BLENDS[0], 1.0) }
    }

    fn set_transform(&self, transform: Affine) {
        let [a, b, c, d, e, f] = transform.as_coeffs();
        self.context.set_transform(a, b, c, d, e, f).ok();
    }

    fn trace(&self, path: &BezPath, transform: Affine) {
        let context = self.context;
        self.set_transform(transform);
        context.begin_path();
        for element in path.elements() {
            match *element {
                PathEl::MoveTo(p) => context.move_to(p.x, p.y),
                PathEl::LineTo(p) => context.line_to(p.x, p.y),
                PathEl::QuadTo(a, p) => context.quadratic_curve_to(a.x, a.y, p.x, p.y),
                PathEl::CurveTo(a, b, p) => context.bezier_curve_to(a.x, a.y, b.x, b.y, p.x, p.y),
                PathEl::ClosePath => context.close_path(),
            }
        }
    }

    /// A brush leaves the context in its own axes.
    fn set_coat(&mut self, coat: &Coat, strokes: bool) {
        let (context, colour) = (self.context, &mut self.colours[usize::from(strokes)]);
        if let Some((brush, transform, _)) = coat.brush {
            *colour = None;
            let name = if strokes { "strokeStyle" } else { "fillStyle" };
            js_sys::Reflect::set(
                context,
                &name.into(),
                &make_brush(context, brush).unwrap_or("#0000".into()),
            )
            .ok();
            self.set_transform(transform);
        } else if colour.replace(coat.colour) != Some(coat.colour) {
            let css = coat.colour.css();
            if strokes { context.set_stroke_style_str(&css) } else { context.set_fill_style_str(&css) }
        }
        let effects = (coat.shadow, coat.blend, coat.brush.map_or(1.0, |(.., opacity)| opacity));
        if std::mem::replace(&mut self.effects, effects) != effects {
            context.set_shadow_color(&coat.shadow.colour.css());
            context.set_shadow_blur(coat.shadow.blur);
            context.set_shadow_offset_x(coat.shadow.offset.x);
            context.set_shadow_offset_y(coat.shadow.offset.y);
            context.set_global_composite_operation(coat.blend).ok();
            context.set_global_alpha(effects.2);
        }
    }

    fn set_pen(&mut self, pen: &Pen) {
        if self.pen.as_ref() == Some(pen) {
            return;
        }
        let context = self.context;
        context.set_line_width(pen.width);
        context.set_line_cap(name_of(&Pen::CAPS, pen.cap));
        context.set_line_join(name_of(&Pen::JOINS, pen.join));
        context.set_miter_limit(pen.miter_limit);
        context.set_line_dash(&pen.dashes.iter().copied().map(JsValue::from).collect::<js_sys::Array>()).ok();
        context.set_line_dash_offset(pen.dash_offset);
        self.pen = Some(pen.clone());
    }
}

impl Surface for Canvas<'_> {
    fn fill(&mut self, path: &BezPath, transform: Affine, even_odd: bool, coat: &Coat) {
        self.trace(path, transform);
        self.set_coat(coat, false);
        self.context.fill_with_canvas_winding_rule(winding(even_odd));
    }

    fn fill_rect(&mut self, rect: Rect, transform: Affine, coat: &Coat) {
        self.set_transform(transform);
        self.set_coat(coat, false);
        self.context.fill_rect(rect.x0, rect.y0, rect.width(), rect.height());
    }

    fn stroke(&mut self, path: &BezPath, transform: Affine, pen: &Pen, coat: &Coat) {
        self.trace(path, transform);
        self.set_pen(pen);
        self.set_coat(coat, true);
        self.context.stroke();
    }

    fn clip(&mut self, clips: &[&Clip], transform: Affine) {
        self.context.restore();
        self.context.save();
        *self = Self::new(self.context);
        for clip in clips {
            self.trace(&clip.path, transform);
            self.context.clip_with_canvas_winding_rule(winding(clip.even_odd));
        }
    }

    fn text(&mut self, text: &Shape, style: &Style, strokes: bool, transform: Affine, coat: &Coat) -> bool {
        let Shape::Text { text, at, max_width, .. } = text else { return false };
        let context = self.context;
        self.set_transform(transform);
        context.set_font(&style.font.css);
        context.set_text_align(name_of(&Align::NAMES, style.align));
        context.set_text_baseline(name_of(&Baseline::NAMES, style.baseline));
        let max_width = max_width.unwrap_or(1e9);
        self.set_coat(coat, strokes);
        if strokes {
            self.set_pen(&style.pen);
            context.stroke_text_with_max_width(text, at.x, at.y, max_width).is_ok()
        } else {
            context.fill_text_with_max_width(text, at.x, at.y, max_width).is_ok()
        }
    }
}

fn winding(even_odd: bool) -> CanvasWindingRule {
    if even_odd { CanvasWindingRule::Evenodd } else { CanvasWindingRule::Nonzero }
}

fn make_brush(context: &CanvasRenderingContext2d, brush: &Brush) -> Option<JsValue> {
    let (form, stops) = match brush {
        Brush::Gradient { form, stops } => (form, stops),
        Brush::Pattern { image, repeats: [x, y] } => {
            let repetition =
                ["no-repeat", "repeat-x", "repeat-y", "repeat"][usize::from(*x) + 2 * usize::from(*y)];
            return Some(
                context.create_pattern_with_html_canvas_element(&as_canvas(image)?, repetition).ok()??.into(),
            );
        }
    };
    let gradient = match *form {
        Gradient::Linear([a, b, c, d]) => context.create_linear_gradient(a, b, c, d),
        Gradient::Radial([a, b, c, d, e, f]) => context.create_radial_gradient(a, b, c, d, e, f).ok()?,
        Gradient::Conic([angle, x, y]) => {
            context.unchecked_ref::<Context>().create_conic_gradient(angle, x, y)
        }
    };
    stops.iter().try_for_each(|(at, colour)| gradient.add_color_stop(*at as f32, &colour.css())).ok()?;
    Some(gradient.into())
}

/// Each image is copied to the browser once.
fn as_canvas(image: &Rc<Bitmap>) -> Option<HtmlCanvasElement> {
    thread_local!(static COPIES: RefCell<PerImage<HtmlCanvasElement>> = const { RefCell::new(PerImage::new()) });
    let decode = || Some(decode_image(&image.encoded, image.width, image.height));
    COPIES.with_borrow_mut(|copies| copies.get(image, decode).cloned())
}

/// A file's pixels with no side over `longest`, once the browser has decoded it.
pub(super) fn texels(image: &Rc<Bitmap>, longest: u32) -> Option<Texels> {
    thread_local!(static COPIES: RefCell<PerImage<HtmlCanvasElement>> = const { RefCell::new(PerImage::new()) });
    let shrink = image.width.max(image.height).div_ceil(longest);
    let [width, height] = [image.width, image.height].map(|side| (side / shrink).max(1));
    let decode = || Some(decode_image(&image.encoded, width, height));
    let rgba = COPIES.with_borrow_mut(|copies| read_image(copies.get(image, decode)?))?;
    Some(Texels { width, height, rgba })
}
