//! Everything but the matrix that decides how a shape looks.

use std::rc::Rc;

use kurbo::{Affine, BezPath, Cap, Join};

use super::{BLENDS, Brush, Dialect, Finish, Shadow};

#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    /// In OpenGL, the current colour.
    pub fill: Colour,
    pub stroke: Colour,
    /// For the fill and for the stroke. Where there is one, the colour only stands for it.
    pub brushes: [Option<Rc<Brush>>; 2],
    /// The axes that the fill's brush is given in, where those are not the shape's.
    pub fill_axes: Option<Rc<Affine>>,
    pub alpha: f64,
    pub shadow: Shadow,
    /// One of [`BLENDS`].
    pub blend: &'static str,
    pub finish: Finish,
    pub pen: Pen,
    pub font: Rc<Font>,
    pub align: Align,
    pub baseline: Baseline,
    pub clip: Option<Rc<Clip>>,
}

/// Red, green, blue and alpha in sRGB, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

#[derive(Clone, Debug, PartialEq)]
pub struct Pen {
    pub width: f64,
    pub cap: Cap,
    pub join: Join,
    pub miter_limit: f64,
    pub dashes: Rc<[f64]>,
    pub dash_offset: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Font {
    /// The CSS shorthand, as the program gave it.
    pub css: String,
    pub pixels: f64,
    pub bold: bool,
    pub monospace: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Start,
    End,
    Left,
    Right,
    Centre,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Baseline {
    Alphabetic,
    Top,
    Hanging,
    Middle,
    Ideographic,
    Bottom,
}

/// A region that ink stays inside, in canvas coordinates, and within the clip before it.
#[derive(Debug, PartialEq)]
pub struct Clip {
    pub path: BezPath,
    pub even_odd: bool,
    pub outer: Option<Rc<Clip>>,
}

impl Style {
    pub fn initial(dialect: Dialect) -> Self {
        let is_sketch = dialect.is_sketch();
        let is_space = dialect.facts().is_3d;
        let pixels = if is_sketch { 12.0 } else { 10.0 };
        Self {
            fill: if matches!(dialect, Dialect::Canvas | Dialect::Svg) {
                Colour::BLACK
            } else {
                Colour::WHITE
            },
            stroke: if is_space { Colour::WHITE } else { Colour::BLACK },
            brushes: [None, None],
            fill_axes: None,
            shadow: Shadow::NONE,
            blend: BLENDS[0],
            finish: Finish::default(),
            alpha: 1.0,
            pen: Pen {
                width: 1.0,
                cap: if is_sketch { Cap::Round } else { Cap::Butt },
                join: Join::Miter,
                miter_limit: 10.0,
                dashes: Rc::new([]),
                dash_offset: 0.0,
            },
            font: Rc::new(Font {
                css: format!("{pixels}px sans-serif"),
                pixels,
                bold: false,
                monospace: false,
            }),
            align: Align::Start,
            baseline: Baseline::Alphabetic,
            clip: None,
        }
    }

    /// The clips in force, innermost first.
    pub fn clips(&self) -> impl Iterator<Item = &Clip> {
        std::iter::successors(self.clip.as_deref(), |clip| clip.outer.as_deref())
    }
}

impl Colour {
    pub const BLACK: Self = Self([0, 0, 0, 255]);
    pub const WHITE: Self = Self([255; 4]);
    pub const GREY: Self = Self([150, 156, 168, 255]);
    pub const CLEAR: Self = Self([0; 4]);

    pub fn shows(self) -> bool {
        self.0[3] > 0
    }

    pub fn is_opaque(self) -> bool {
        self.0[3] == 255
    }

    pub fn opaque(self) -> Self {
        Self([self.0[0], self.0[1], self.0[2], 255])
    }

    pub fn rgb(self) -> glam::Vec3 {
        glam::DVec3::from_slice(&self.fractions()).as_vec3()
    }

    /// Reads any CSS colour.
    pub fn parse(css: &str) -> Option<Self> {
        // The library knows only one spelling, and does not close a bracket at the end of the text, as CSS does.
        let mut css = css.trim().to_ascii_lowercase().replace("grey", "gray");
        css.extend((css.contains('(') && !css.contains(')')).then_some(')'));
        let mut colour = color::parse_color(&css).ok()?;
        if colour.cs == color::ColorSpaceTag::Hsl {
            colour.components[1] = colour.components[1].min(100.0);
        }
        Some(Self(colour.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array()))
    }

    /// From channels between 0 and 1; others are clamped.
    pub fn from_fractions(rgba: [f64; 4]) -> Self {
        Self(rgba.map(|channel| (channel * 255.0).round() as u8))
    }

    pub fn fractions(self) -> [f64; 4] {
        self.0.map(|channel| f64::from(channel) / 255.0)
    }

    pub fn faded(self, alpha: f64) -> Self {
        let [r, g, b, a] = self.0;
        Self([r, g, b, (f64::from(a) * alpha).round() as u8])
    }

    /// How light it looks, from 0 to 1.
    pub fn lightness(self) -> f64 {
        let [r, g, b, _] = self.fractions();
        0.3 * r + 0.59 * g + 0.11 * b
    }

    /// As a canvas reports it.
    pub fn css(self) -> String {
        match self.0 {
            [r, g, b, 255] => format!("#{r:02x}{g:02x}{b:02x}"),
            [r, g, b, a] => {
                // CSS writes the shortest decimal that comes back to the same byte.
                let rounded = |scale: f64| (f64::from(a) / 255.0 * scale).round() / scale;
                let short = (rounded(100.0) * 255.0).round() as u8 == a;
                format!("rgba({r}, {g}, {b}, {})", rounded(if short { 100.0 } else { 1000.0 }))
            }
        }
    }
}

impl Pen {
    pub const CAPS: [(&str, Cap); 3] = [("butt", Cap::Butt), ("round", Cap::Round), ("square", Cap::Square)];
    pub const JOINS: [(&str, Join); 3] =
        [("miter", Join::Miter), ("round", Join::Round), ("bevel", Join::Bevel)];
}

impl Align {
    pub const NAMES: [(&str, Self); 5] = [
        ("start", Self::Start),
        ("end", Self::End),
        ("left", Self::Left),
        ("right", Self::Right),
        ("center", Self::Centre),
    ];
}

impl Baseline {
    pub const NAMES: [(&str, Self); 6] = [
        ("alphabetic", Self::Alphabetic),
        ("top", Self::Top),
        ("hanging", Self::Hanging),
        ("middle", Self::Middle),
        ("ideographic", Self::Ideographic),
        ("bottom", Self::Bottom),
    ];
}

/// A value's keyword in one of the tables above.
pub fn name_of<T: PartialEq>(names: &[(&'static str, T)], value: T) -> &'static str {
    names.iter().find(|(_, named)| *named == value).map_or("", |(name, _)| name)
}
