//! Paints a 2D picture on any surface that can fill, stroke and clip paths.

use std::rc::Rc;

use kurbo::{Affine, BezPath, Cap, Join, Line, Rect, Shape as _};

use super::picture::{Look, Mark};
use super::{Picture, View};
use crate::trace::{
    BLENDS, Brush, Clip, Colour, Ink, Pen, Shadow, Shape, Style, affine_from_matrix, typeface,
};

/// Each transform leads to the surface's own pixels.
pub trait Surface {
    fn fill(&mut self, path: &BezPath, transform: Affine, even_odd: bool, coat: &Coat);

    fn fill_rect(&mut self, rect: Rect, transform: Affine, coat: &Coat) {
        self.fill(&rect.to_path(0.1), transform, false, coat);
    }

    /// The transform shapes the pen too.
    fn stroke(&mut self, path: &BezPath, transform: Affine, pen: &Pen, coat: &Coat);

    /// Replaces the clips in force.
    fn clip(&mut self, clips: &[&Clip], transform: Affine);

    /// Sets text in a font of the surface's own, and says whether it could.
    fn text(
        &mut self,
        _text: &Shape,
        _style: &Style,
        _strokes: bool,
        _transform: Affine,
        _coat: &Coat,
    ) -> bool {
        false
    }
}

/// What a shape is painted with.
#[derive(Clone, Copy)]
pub struct Coat<'a> {
    pub colour: Colour,
    /// Takes the place of the colour. It has its own transform, and an opacity.
    pub brush: Option<(&'a Brush, Affine, f64)>,
    /// In the surface's pixels.
    pub shadow: Shadow,
    pub blend: &'static str,
}

impl Coat<'_> {
    pub fn plain(colour: Colour) -> Self {
        Self { colour, brush: None, shadow: Shadow::NONE, blend: BLENDS[0] }
    }
}

/// The surface starts out transparent. Of a 3D picture, it gets only what lies over the model.
pub fn paint(surface: &mut impl Surface, picture: &Picture, view: &View, pixels_per_point: f64) {
    if !picture.main.scene.trace.is_3d {
        paint_model(surface, picture, view, pixels_per_point);
    }
    super::legend::paint(surface, picture, view, pixels_per_point);
}

fn paint_model<S: Surface>(surface: &mut S, picture: &Picture, view: &View, pixels_per_point: f64) {
    let pixels_from_world = Affine::scale(pixels_per_point) * affine_from_matrix(&view.screen_from_world());
    let line_pen = |points: f64, dashes: &[f64]| Pen {
        width: points * pixels_per_point,
        cap: Cap::Butt,
        join: Join::Round,
        miter_limit: 10.0,
        dashes: dashes.iter().map(|dash| dash * pixels_per_point).collect(),
        dash_offset: 0.0,
    };
    let (hairline, dashed, bold) = (line_pen(1.0, &[]), line_pen(1.2, &[4.0, 3.0]), line_pen(2.0, &[]));
    let trace = &*picture.main.scene.trace;
    let whole =
        Rect::new(0.0, 0.0, view.size.x * pixels_per_point + 1.0, view.size.y * pixels_per_point + 1.0);
    let paper = |surface: &mut S, blend| {
        surface.fill(
            &whole.to_path(0.1),
            Affine::IDENTITY,
            false,
            &Coat { blend, ..Coat::plain(picture.paper) },
        );
    };
    let guides = |surface: &mut S, blend| {
        for guide in &picture.guides {
            let [from, to] = guide.ends.map(|end| pixels_from_world * kurbo::Point::new(end.x, end.y));
            let coat = Coat { blend, ..Coat::plain(guide.colour) };
            surface.stroke(&Line::new(from, to).to_path(0.1), Affine::IDENTITY, &hairline, &coat);
        }
    };
    // Compositing must meet the bare canvas, so there the paper goes in last, from beneath.
    let composites = trace.styles.iter().any(|style| style.blend != BLENDS[0]);
    let is_bare = composites && (trace.background.is_none() || trace.dialect.facts().has_bare_canvas);
    if !is_bare {
        paper(surface, BLENDS[0]);
        guides(surface, BLENDS[0]);
    }

    let mut clip: Option<&Rc<Clip>> = None;
    let mut outlines = Vec::new();
    // There is nothing to erase before the first ink, and the guides should stay.
    for mark in picture.marks().skip_while(|mark| mark.draw.ink == Ink::Erase) {
        let style = mark.trace.style_of(mark.draw);
        if style.clip.as_ref().map(Rc::as_ptr) != clip.map(Rc::as_ptr) {
            clip = style.clip.as_ref();
            surface.clip(&style.clips().collect::<Vec<_>>(), pixels_from_world);
        }
        let transform = pixels_from_world * affine_from_matrix(&mark.world_from_local);
        if let (Shape::Rect(rect), Ink::Fill, Look::Plain | Look::Faded) =
            (&mark.draw.shape, mark.draw.ink, mark.look)
            && style.brushes[0].is_none()
            && !style.shadow.shows()
            && transform.determinant().is_normal()
            && transform.is_finite()
        {
            let colour = style.fill.faded(style.alpha * mark.opacity());
            surface.fill_rect(*rect, transform, &Coat { blend: style.blend, ..Coat::plain(colour) });
            continue;
        }
        let Some(path) = mark.draw.shape.outline().filter(|_| transform.inverse().is_finite()) else {
            continue;
        };
        if mark.draw.ink == Ink::Erase {
            let colour = picture.paper.faded(if mark.trace.dialect.is_sketch() {
                style.fill.fractions()[3]
            } else {
                1.0
            });
            let blend = if is_bare { "destination-out" } else { BLENDS[0] };
            surface.fill(&path, transform, false, &Coat { blend, ..Coat::plain(colour) });
        } else {
            put_down(surface, &mark, &path, transform, pixels_from_world.as_coeffs()[0]);
        }
        match mark.look {
            // Dashes are slow, and past some thousands of shapes they only blur together.
            Look::Ghost if outlines.len() < 2000 => {
                outlines.push((transform * &*path, &dashed, mark.trace.colour_of(mark.draw).faded(0.9)));
            }
            Look::Selected => outlines.push((transform * &*path, &bold, picture.accent)),
            _ => {}
        }
    }
    surface.clip(&[], Affine::IDENTITY);
    if is_bare {
        guides(surface, "destination-over");
    }
    if composites {
        paper(surface, "destination-over");
    }
    // What lies off a page's canvas is there to be found, but would not show at home.
    if !trace.is_listing {
        let canvas =
            pixels_from_world.transform_rect_bbox(Rect::new(0.0, 0.0, trace.canvas.x, trace.canvas.y));
        let outside: BezPath =
            whole.path_elements(0.1).chain(canvas.intersect(whole).path_elements(0.1)).collect();
        surface.fill(&outside, Affine::IDENTITY, true, &Coat::plain(picture.margin.faded(0.82)));
    }
    for (path, pen, colour) in outlines.iter().filter(|(path, ..)| path.control_box().size().max_side() < 1e5)
    {
        surface.stroke(path, Affine::IDENTITY, pen, &Coat::plain(*colour));
    }
}

/// `zoom` is how many pixels of the surface one of the canvas covers.
fn put_down(surface: &mut impl Surface, mark: &Mark, outline: &BezPath, transform: Affine, zoom: f64) {
    let (trace, draw) = (mark.trace, mark.draw);
    let style = trace.style_of(draw);
    // The pen and the brushes are in the axes of the step that paints.
    let matrix = |node: crate::trace::NodeId| affine_from_matrix(&trace.matrix(node));
    let is_own = trace.pen_node(draw) == draw.node;
    let local_from_pen: Affine =
        if is_own { Affine::IDENTITY } else { matrix(draw.node).inverse() * matrix(trace.pen_node(draw)) };
    if !local_from_pen.inverse().is_finite() {
        return;
    }
    let pixels_from_pen: Affine = transform * local_from_pen;
    let opacity = style.alpha * mark.opacity();
    let shadow =
        Shadow { blur: style.shadow.blur * zoom, offset: style.shadow.offset * zoom, ..style.shadow };
    let brush_axes = [style.fill_axes.as_deref().copied().unwrap_or_default(), Affine::IDENTITY];
    let coat = |which: usize| Coat {
        colour: [style.fill, style.stroke][which].faded(opacity),
        brush: style.brushes[which]
            .as_deref()
            .map(|brush| (brush, pixels_from_pen * brush_axes[which], opacity)),
        shadow: if shadow.shows() { shadow } else { Shadow::NONE },
        blend: if mark.look == Look::Ghost { BLENDS[0] } else { style.blend },
    };
    match &draw.shape {
        Shape::Image { place, source, image: Some(image), .. } => {
            let place_from_source = Affine::translate(place.origin().to_vec2())
                * Affine::scale_non_uniform(place.width() / source.width(), place.height() / source.height())
                * Affine::translate(-source.origin().to_vec2());
            let brush = Brush::Pattern { image: image.clone(), repeats: [false; 2] };
            let pixels_from_image: Affine = transform * place_from_source;
            let brush =
                pixels_from_image.inverse().is_finite().then_some((&brush, pixels_from_image, opacity));
            return surface.fill(
                outline,
                transform,
                false,
                &Coat { brush, colour: Colour::CLEAR, ..coat(0) },
            );
        }
        Shape::Image { place, name, .. } => return missing_image(surface, *place, name, transform, opacity),
        _ => {}
    }
    for strokes in [false, true]
        .into_iter()
        .filter(|strokes| if *strokes { draw.ink.strokes() } else { draw.ink != Ink::Stroke })
    {
        let coat = coat(strokes.into());
        let glyphs;
        let path = match &draw.shape {
            Shape::Text { .. } if surface.text(&draw.shape, style, strokes, transform, &coat) => continue,
            Shape::Text { text, extent, .. } => {
                glyphs = typeface::outline(text, *extent, &style.font);
                &glyphs
            }
            _ => outline,
        };
        match strokes {
            false => surface.fill(path, transform, draw.ink == Ink::EvenOddFill, &coat),
            true if is_own => surface.stroke(path, transform, &style.pen, &coat),
            true => surface.stroke(
                &(local_from_pen.inverse() * path),
                transform * local_from_pen,
                &style.pen,
                &coat,
            ),
        }
    }
}

/// A grey patch with the image's name.
fn missing_image(surface: &mut impl Surface, place: Rect, name: &str, transform: Affine, opacity: f64) {
    surface.fill(&place.to_path(0.1), transform, false, &Coat::plain(Colour::GREY.faded(0.55 * opacity)));
    let mut font = crate::trace::Font { css: String::new(), pixels: 1.0, bold: false, monospace: false };
    font.pixels = (0.9 * place.width() / typeface::width(name, &font)).min(0.6 * place.height()).min(16.0);
    let extent = Rect::from_center_size(place.center(), (typeface::width(name, &font), font.pixels));
    surface.fill(
        &typeface::outline(name, extent, &font),
        transform,
        false,
        &Coat::plain(Colour::BLACK.faded(opacity)),
    );
}
