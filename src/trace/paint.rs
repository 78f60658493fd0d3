//! The richer kinds of 2D ink: gradients, images, shadows, and ways to combine with what is there.

use std::rc::Rc;

use glam::DVec2;

use super::{Colour, Texels};

/// What fills a shape in place of one colour. It is given in the axes of the step that paints.
#[derive(Debug, PartialEq)]
pub enum Brush {
    Gradient { form: Gradient, stops: Vec<(f64, Colour)> },
    Pattern { image: Rc<Bitmap>, repeats: [bool; 2] },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gradient {
    /// Two points.
    Linear([f64; 4]),
    /// Two circles, each a centre and a radius.
    Radial([f64; 6]),
    /// A starting angle and a centre.
    Conic([f64; 3]),
}

/// Its lengths are in the canvas's pixels, whatever the matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    pub colour: Colour,
    pub blur: f64,
    pub offset: DVec2,
}

/// The values of `globalCompositeOperation`. The first is the ordinary one.
pub const BLENDS: [&str; 26] = [
    "source-over",
    "source-in",
    "source-out",
    "source-atop",
    "destination-over",
    "destination-in",
    "destination-out",
    "destination-atop",
    "lighter",
    "copy",
    "xor",
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "color-dodge",
    "color-burn",
    "hard-light",
    "soft-light",
    "difference",
    "exclusion",
    "hue",
    "saturation",
    "color",
    "luminosity",
];

/// An image that came with a program, or that it made.
#[derive(Debug)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    /// Those of a huge image are fewer than its size says. In a page, the browser decodes a file instead.
    pub texels: Option<Rc<Texels>>,
    /// The file as it was given, if there was one.
    pub encoded: Vec<u8>,
}

impl Brush {
    /// One colour to stand for it.
    pub fn typical(&self) -> Colour {
        match self {
            Self::Gradient { stops, .. } => stops.get(stops.len() / 2).map_or(Colour::CLEAR, |stop| stop.1),
            Self::Pattern { .. } => Colour::GREY,
        }
    }
}

impl Shadow {
    pub const NONE: Self = Self { colour: Colour::CLEAR, blur: 0.0, offset: DVec2::ZERO };

    pub fn shows(&self) -> bool {
        self.colour.shows() && (self.blur > 0.0 || self.offset != DVec2::ZERO)
    }
}

impl Bitmap {
    pub const ENDINGS: [&str; 3] = ["png", "jpg", "jpeg"];
    const LONGEST_SIDE: usize = 8192;

    pub fn from_texels(texels: Texels) -> Self {
        Self {
            width: texels.width,
            height: texels.height,
            texels: Some(Rc::new(texels)),
            encoded: Vec::new(),
        }
    }

    /// Reads a PNG or a JPEG.
    pub fn decode(encoded: Vec<u8>) -> Result<Self, String> {
        const DAMAGED: &str = "it is damaged, or neither a PNG nor a JPEG";
        let size = imagesize::blob_size(&encoded)
            .ok()
            .filter(|size| size.width.min(size.height) > 0)
            .ok_or(DAMAGED)?;
        if size.width.max(size.height) > Self::LONGEST_SIDE {
            return Err(format!("it is past the limit of {} pixels a side", Self::LONGEST_SIDE));
        }
        let (width, height) = (size.width as u32, size.height as u32);
        #[cfg(not(target_arch = "wasm32"))]
        let texels = {
            const LONGEST_KEPT: u32 = 4096;
            let image = image::load_from_memory(&encoded).ok();
            let image = image.filter(|it| (it.width(), it.height()) == (width, height)).ok_or(DAMAGED)?;
            Some(Rc::new(Texels { width, height, rgba: image.into_rgba8().into_raw() }).within(LONGEST_KEPT))
        };
        #[cfg(target_arch = "wasm32")]
        let texels = None;
        Ok(Self { width, height, texels, encoded })
    }

    /// Whether its format has no transparency. That can be told without decoding it, as a page must.
    pub fn is_opaque(&self) -> bool {
        const COLOUR_TYPE: usize = 25;
        const HAS_ALPHA: u8 = 4;
        if let (Some(texels), true) = (&self.texels, self.encoded.is_empty()) {
            return texels.rgba.iter().skip(3).step_by(4).all(|alpha| *alpha == 255);
        }
        let mut before_pixels = self.encoded.windows(4).take_while(|word| word != b"IDAT");
        !self.encoded.starts_with(b"\x89PNG")
            || self.encoded.get(COLOUR_TYPE).is_some_and(|kind| kind & HAS_ALPHA == 0)
                && !before_pixels.any(|word| word == b"tRNS")
    }
}

/// Each image is decoded once, so it equals only itself.
impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
