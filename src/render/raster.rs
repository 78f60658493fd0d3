//! A CPU raster as a surface, where there is no browser.

use std::f32::consts::TAU;
use std::rc::Rc;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect, Shape as _, Stroke};
use rustc_hash::FxHashMap;
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::filter_effects::{EdgeMode, Filter, FilterPrimitive};
use vello_cpu::peniko::{self, BlendMode, Compose, Extend, Fill, ImageAlphaType, ImageSampler, Mix};
use vello_cpu::{ImageSource, PaintType, PixelMetadata, Pixmap, RenderContext, Resources};

use super::flat::{self, Coat, Surface};
use super::{Picture, View};
use crate::trace::{BLENDS, Bitmap, Brush, Clip, Colour, Gradient, Pen};

/// In the order of [`BLENDS`].
const COMPOSES: [Compose; 11] = {
    use Compose::*;
    [SrcOver, SrcIn, SrcOut, SrcAtop, DestOver, DestIn, DestOut, DestAtop, Plus, Copy, Xor]
};
const MIXES: [Mix; 15] = {
    use Mix::*;
    [
        Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight, Difference,
        Exclusion, Hue, Saturation, Color, Luminosity,
    ]
};

/// Premultiplied pixels, row by row.
pub struct Image {
    pub size: [usize; 2],
    pub rgba: Vec<u8>,
}

pub fn paint(picture: &Picture, view: &View, pixels_per_point: f64) -> Image {
    let [width, height] = (view.size * pixels_per_point).round().to_array().map(|side| (side as u16).max(1));
    let mut raster = Raster {
        context: RenderContext::new(width, height),
        clips: Vec::new(),
        images: FxHashMap::default(),
    };
    flat::paint(&mut raster, picture, view, pixels_per_point);
    let mut pixmap = Pixmap::new(width, height);
    raster.context.flush();
    raster.context.render(&mut pixmap, &mut Resources::new());
    Image { size: [width.into(), height.into()], rgba: pixmap.data_as_u8_slice().to_vec() }
}

/// A huge image is kept at a smaller size.
fn brush_from_texels(brush: &Brush) -> Affine {
    let Brush::Pattern { image, .. } = brush else { return Affine::IDENTITY };
    let Some(texels) = &image.texels else { return Affine::IDENTITY };
    let ratio = |whole: u32, kept: u32| f64::from(whole) / f64::from(kept);
    Affine::scale_non_uniform(ratio(image.width, texels.width), ratio(image.height, texels.height))
}

struct Raster {
    context: RenderContext,
    /// In pixels, the innermost first.
    clips: Vec<(BezPath, Fill)>,
    images: FxHashMap<*const Bitmap, Arc<Pixmap>>,
}

impl Raster {
    /// Returns false for a path so far out that a float could not place it.
    fn prepare(&mut self, path: &BezPath, transform: Affine, even_odd: bool) -> bool {
        self.context.set_transform(transform);
        self.context.set_fill_rule(if even_odd { Fill::EvenOdd } else { Fill::NonZero });
        let reach = transform.transform_rect_bbox(path.control_box());
        [reach.x0, reach.y0, reach.x1, reach.y1].iter().all(|side| side.abs() < 1e9)
    }

    /// Paints a prepared path inside whatever layers its coat needs.
    fn coated(&mut self, coat: &Coat, transform: Affine, paint: impl FnOnce(&mut RenderContext)) {
        let opacity = coat.brush.map_or(1.0, |(.., opacity)| opacity as f32);
        let is_layered = coat.blend != BLENDS[0] || coat.shadow.shows() || coat.brush.is_some();
        if is_layered {
            let index = BLENDS.iter().position(|name| *name == coat.blend).unwrap_or(0);
            let blend = COMPOSES
                .get(index)
                .map_or_else(|| MIXES[index - COMPOSES.len()].into(), |it| BlendMode::from(*it));
            let shadow = coat.shadow.shows().then(|| {
                Filter::from_primitive(FilterPrimitive::DropShadow {
                    dx: coat.shadow.offset.x.clamp(-2e3, 2e3) as f32,
                    dy: coat.shadow.offset.y.clamp(-2e3, 2e3) as f32,
                    std_deviation: (coat.shadow.blur / 2.0).min(200.0) as f32,
                    color: colour(coat.shadow.colour),
                    edge_mode: EdgeMode::None,
                })
            });
            // A pattern that does not repeat ends at the image's edge.
            let extent = coat.brush.and_then(|(brush, pixels_from_brush, _)| {
                let Brush::Pattern { image, repeats } = brush else { return None };
                let [(x0, x1), (y0, y1)] = [(repeats[0], image.width), (repeats[1], image.height)]
                    .map(|(repeats, side)| if repeats { (-1e5, 1e5) } else { (0.0, side.into()) });
                Some(pixels_from_brush * Rect::new(x0, y0, x1, y1).to_path(0.1))
            });
            // A clip keeps in the shape, but not what a layer does, so the layer needs it too.
            let (clip, rule) = (self.clips.first(), *self.context.fill_rule());
            self.context.set_transform(Affine::IDENTITY);
            self.context.set_fill_rule(clip.map_or(Fill::NonZero, |clip| clip.1));
            self.context.push_layer(clip.map(|clip| &clip.0), Some(blend), Some(opacity), None, None);
            self.context.push_layer(extent.as_ref().filter(|_| shadow.is_none()), None, None, None, shadow);
            self.context.set_fill_rule(rule);
            self.context.set_transform(transform);
        }
        let source = coat.brush.map_or(colour(coat.colour).into(), |(brush, ..)| self.source(brush));
        self.context.set_paint(source);
        self.context.set_paint_transform(
            coat.brush.map_or(Affine::IDENTITY, |it| transform.inverse() * it.1 * brush_from_texels(it.0)),
        );
        paint(&mut self.context);
        if is_layered {
            self.context.pop_layer();
            self.context.pop_layer();
        }
    }

    fn source(&mut self, brush: &Brush) -> PaintType {
        let (form, stops) = match brush {
            Brush::Gradient { stops, .. } if stops.len() < 2 => return colour(brush.typical()).into(),
            Brush::Gradient { form, stops } => (form, stops),
            Brush::Pattern { image, repeats } => {
                let metadata = PixelMetadata::new(ImageAlphaType::Alpha, true);
                let Some(texels) = &image.texels else { return colour(brush.typical()).into() };
                let (width, height) = (texels.width as u16, texels.height as u16);
                let copy = || Arc::new(Pixmap::from_parts(texels.rgba.clone(), width, height, metadata));
                let image =
                    ImageSource::Pixmap(self.images.entry(Rc::as_ptr(image)).or_insert_with(copy).clone());
                let [x_extend, y_extend] =
                    repeats.map(|repeats| if repeats { Extend::Repeat } else { Extend::Pad });
                return vello_cpu::Image {
                    image,
                    sampler: ImageSampler { x_extend, y_extend, ..Default::default() },
                }
                .into();
            }
        };
        let mut gradient = match *form {
            Gradient::Linear([a, b, c, d]) => peniko::Gradient::new_linear((a, b), (c, d)),
            Gradient::Radial([a, b, r, c, d, s]) => {
                peniko::Gradient::new_two_point_radial((a, b), r as f32, (c, d), s as f32)
            }
            Gradient::Conic([angle, x, y]) => {
                let start = (angle as f32).rem_euclid(TAU);
                peniko::Gradient::new_sweep((x, y), start, start + TAU).with_extend(Extend::Repeat)
            }
        };
        gradient.interpolation_alpha_space = peniko::InterpolationAlphaSpace::Unpremultiplied;
        gradient
            .with_stops(&stops.iter().map(|(at, stop)| (*at as f32, colour(*stop))).collect::<Vec<_>>()[..])
            .into()
    }
}

fn colour(Colour([r, g, b, a]): Colour) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(r, g, b, a)
}

impl Surface for Raster {
    fn fill(&mut self, path: &BezPath, transform: Affine, even_odd: bool, coat: &Coat) {
        if self.prepare(path, transform, even_odd) {
            self.coated(coat, transform, |context| context.fill_path(path));
        }
    }

    fn stroke(&mut self, path: &BezPath, transform: Affine, pen: &Pen, coat: &Coat) {
        let mut stroke =
            Stroke::new(pen.width).with_caps(pen.cap).with_join(pen.join).with_miter_limit(pen.miter_limit);
        // Dashes too fine to count are a solid line, as in a browser.
        let period: f64 = pen.dashes.iter().sum();
        if period > 0.0 && path.perimeter(1.0) / period < 1e5 {
            stroke = stroke.with_dashes(pen.dash_offset.rem_euclid(period), pen.dashes.iter().copied());
        }
        if self.prepare(path, transform, false) {
            self.context.set_stroke(stroke);
            self.coated(coat, transform, |context| context.stroke_path(path));
        }
    }

    fn clip(&mut self, clips: &[&Clip], transform: Affine) {
        self.clips.drain(..).for_each(|_| self.context.pop_clip());
        for clip in clips {
            if self.prepare(&clip.path, transform, clip.even_odd) {
                self.context.push_clip_path(&clip.path);
                self.clips.push((transform * &clip.path, *self.context.fill_rule()));
            }
        }
    }
}
