//! The bundled typefaces. Text is measured with them everywhere, so that a run gives the same
//! trace on every machine, whatever font a browser then paints it in.

use kurbo::{Affine, BezPath, Point, Rect};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::{Align, Baseline, Font, Style};

/// Sans, bold sans, mono and bold mono, in web/fonts.
pub const FILES: [&str; 4] =
    ["Inter-Regular.otf", "Inter-SemiBold.otf", "JetBrainsMono-Regular.ttf", "JetBrainsMono-Bold.ttf"];

/// A page fetches them before anything runs, since its style sheet needs the same files.
#[cfg(target_arch = "wasm32")]
pub static FETCHED: std::sync::OnceLock<Vec<Vec<u8>>> = std::sync::OnceLock::new();

#[cfg(target_arch = "wasm32")]
pub fn bytes(face: usize) -> &'static [u8] {
    &FETCHED.get().expect("the page has fetched the fonts")[face]
}

#[cfg(not(target_arch = "wasm32"))]
pub fn bytes(face: usize) -> &'static [u8] {
    static BUILT_IN: [&[u8]; 4] = [
        include_bytes!("../../web/fonts/Inter-Regular.otf"),
        include_bytes!("../../web/fonts/Inter-SemiBold.otf"),
        include_bytes!("../../web/fonts/JetBrainsMono-Regular.ttf"),
        include_bytes!("../../web/fonts/JetBrainsMono-Bold.ttf"),
    ];
    BUILT_IN[face]
}

/// The share of the em square that lies above the baseline.
const ASCENT: f64 = 0.8;

pub fn width(text: &str, font: &Font) -> f64 {
    glyphs(text, &face(font)).map(|(_, advance)| advance).sum::<f64>() * font.pixels
}

/// The box that text takes up when it is set at a point, squeezed to `max_width` if need be.
pub fn text_box(text: &str, at: Point, max_width: Option<f64>, style: &Style) -> Rect {
    let width = width(text, &style.font).min(max_width.unwrap_or(f64::INFINITY));
    let left = match style.align {
        Align::Start | Align::Left => 0.0,
        Align::Centre => 0.5,
        Align::End | Align::Right => 1.0,
    };
    let above = match style.baseline {
        Baseline::Top => 0.0,
        Baseline::Hanging => 0.1,
        Baseline::Middle => 0.5,
        Baseline::Alphabetic => ASCENT,
        Baseline::Ideographic | Baseline::Bottom => 1.0,
    };
    let height = style.font.pixels;
    Rect::from_origin_size((at.x - left * width, at.y - above * height), (width, height))
}

/// The outlines of text that fills a box from [`text_box`].
pub fn outline(text: &str, text_box: Rect, font: &Font) -> BezPath {
    let face = face(font);
    let outlines = face.outline_glyphs();
    let squeeze = text_box.width() / width(text, font);
    let box_from_em = Affine::translate((text_box.x0, text_box.y0 + ASCENT * font.pixels))
        * Affine::scale_non_uniform(font.pixels * squeeze, -font.pixels);
    let mut pen = Tracer { path: BezPath::new(), x: 0.0, units_per_em: units_per_em(&face) };
    for (id, advance) in glyphs(text, &face) {
        if let Some(glyph) = outlines.get(id) {
            // A glyph that cannot be read leaves a gap.
            glyph.draw(Size::unscaled(), &mut pen).ok();
        }
        pen.x += advance;
    }
    box_from_em * pen.path
}

/// The first character of a text that the bundled fonts cannot show.
pub fn lacking(text: &str, font: &Font) -> Option<char> {
    let charmap = face(font).charmap();
    text.chars().find(|&character| !character.is_whitespace() && charmap.map(character).is_none())
}

fn face(font: &Font) -> FontRef<'static> {
    let bytes = bytes(2 * usize::from(font.monospace) + usize::from(font.bold));
    FontRef::new(bytes).expect("the bundled fonts are valid")
}

fn units_per_em(face: &FontRef) -> f64 {
    f64::from(face.metrics(Size::unscaled(), LocationRef::default()).units_per_em)
}

/// Each character's glyph, and its advance in ems.
fn glyphs<'a>(text: &'a str, face: &FontRef<'a>) -> impl Iterator<Item = (GlyphId, f64)> + use<'a> {
    let (charmap, em) = (face.charmap(), units_per_em(face));
    let metrics = face.glyph_metrics(Size::unscaled(), LocationRef::default());
    text.chars().map(move |character| {
        let id = charmap.map(character).unwrap_or_default();
        (id, f64::from(metrics.advance_width(id).unwrap_or(0.0)) / em)
    })
}

/// Collects glyph outlines along a line, in ems.
struct Tracer {
    path: BezPath,
    x: f64,
    units_per_em: f64,
}

impl Tracer {
    fn point(&self, x: f32, y: f32) -> Point {
        Point::new(self.x + f64::from(x) / self.units_per_em, f64::from(y) / self.units_per_em)
    }
}

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.point(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.quad_to(self.point(cx, cy), self.point(x, y));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.path.curve_to(self.point(ax, ay), self.point(bx, by), self.point(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
