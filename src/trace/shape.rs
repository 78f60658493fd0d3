//! What a draw step puts down, in the shape's own coordinates.

use std::borrow::Cow;
use std::rc::Rc;

use glam::{DMat4, DVec3};
use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape as _};

use super::{Bitmap, Bounds, Colour, DrawId, Mesh, NodeId, Solid, Style, Trace};

#[derive(Clone, Debug, PartialEq)]
pub struct Draw {
    pub shape: Shape,
    pub ink: Ink,
    /// The axes that the shape is given in. For a path they are those in force when it was begun,
    /// which need not be those of the step that paints it.
    pub node: NodeId,
    pub step: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Rect(Rect),
    Path(Rc<BezPath>),
    Text {
        text: Rc<str>,
        at: Point,
        max_width: Option<f64>,
        extent: Rect,
    },
    /// `source` is the part of the image that fills `place`. A missing image is shown by its name.
    Image {
        place: Rect,
        source: Rect,
        image: Option<Rc<Bitmap>>,
        name: Rc<str>,
    },
    /// Triangles, lines and points, stretched by `size`. Solids of one form share their mesh.
    Mesh {
        mesh: Rc<Mesh>,
        size: DVec3,
        solid: Option<Solid>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ink {
    Fill,
    EvenOddFill,
    Stroke,
    /// A fill, and a stroke over it.
    Outlined,
    Erase,
}

/// Text at a point of a 3D picture, that keeps its size on the screen and is no part of the model.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    /// In the axes of its node.
    pub at: DVec3,
    pub node: NodeId,
    pub step: u32,
    pub pixels: f64,
    pub colour: Colour,
}

impl Ink {
    pub fn strokes(self) -> bool {
        matches!(self, Self::Stroke | Self::Outlined)
    }
}

impl Shape {
    pub fn bounds(&self) -> Bounds {
        let flat = |rect: Rect| {
            Bounds::EMPTY.with(DVec3::new(rect.x0, rect.y0, 0.0)).with(DVec3::new(rect.x1, rect.y1, 0.0))
        };
        match self {
            Self::Rect(rect) | Self::Text { extent: rect, .. } | Self::Image { place: rect, .. } => {
                flat(*rect)
            }
            Self::Path(path) if path.is_empty() => Bounds::EMPTY,
            Self::Path(path) => flat(path.bounding_box()),
            Self::Mesh { mesh, size, .. } => {
                Bounds::EMPTY.with(mesh.bounds.min * size).with(mesh.bounds.max * size)
            }
        }
    }

    /// The outline of a 2D shape; for text, its box.
    pub fn outline(&self) -> Option<Cow<'_, BezPath>> {
        match self {
            Self::Rect(rect) | Self::Text { extent: rect, .. } | Self::Image { place: rect, .. } => {
                Some(Cow::Owned(rect.to_path(0.1)))
            }
            Self::Path(path) => Some(Cow::Borrowed(path)),
            Self::Mesh { .. } => None,
        }
    }

    /// What a student would call it.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Rect(_) => "rectangle",
            Self::Path(_) => "path",
            Self::Text { .. } => "text",
            Self::Image { .. } => "image",
            Self::Mesh { solid: Some(solid), .. } => solid.noun(),
            Self::Mesh { .. } => "shape",
        }
    }
}

impl Trace {
    /// The draws since the picture was last cleared.
    pub fn visible_draws(&self) -> impl DoubleEndedIterator<Item = &Draw> {
        self.draws[self.draws.partition_point(|draw| Some(draw.step) < self.cleared)..].iter()
    }

    /// A step's first draw, and the others that it makes.
    pub fn draws_with(&self, first: DrawId) -> &[Draw] {
        let rest = &self.draws[first.index()..];
        &rest[..rest.iter().take_while(|draw| draw.step == rest[0].step).count()]
    }

    #[inline]
    pub fn style_of(&self, draw: &Draw) -> &Style {
        &self[self.steps[draw.step as usize].state.style]
    }

    #[inline]
    pub fn colour_of(&self, draw: &Draw) -> Colour {
        let style = self.style_of(draw);
        let colour = if draw.ink == Ink::Stroke { style.stroke } else { style.fill };
        colour.faded(style.alpha)
    }

    /// The axes that shape a stroke's pen: those in force when it was stroked.
    pub fn pen_node(&self, draw: &Draw) -> NodeId {
        self.steps[draw.step as usize].state.model.current
    }

    /// The box around a draw's ink, in its own coordinates.
    #[inline]
    pub fn ink_bounds(&self, draw: &Draw) -> Bounds {
        let bounds = draw.shape.bounds();
        if !draw.ink.strokes() || self.is_3d {
            return bounds;
        }
        let reach = DVec3::new(0.5, 0.5, 0.0) * self.style_of(draw).pen.width;
        Bounds { min: bounds.min - reach, max: bounds.max + reach }
    }
}

/// What a matrix does in the xy plane.
pub fn affine_from_matrix(matrix: &DMat4) -> Affine {
    let DMat4 { x_axis: x, y_axis: y, w_axis: w, .. } = matrix;
    Affine::new([x.x, x.y, y.x, y.y, w.x, w.y])
}

/// A path with every subpath closed, as a fill sees it.
pub fn closed(path: &BezPath) -> BezPath {
    let mut closed = BezPath::new();
    for subpath in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
        closed.extend(subpath.iter().copied().filter(|element| *element != PathEl::ClosePath));
        closed.close_path();
    }
    closed
}
