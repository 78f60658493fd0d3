//! An image that colours a 3D shape.

use std::rc::Rc;

use glam::Vec2;

use super::{Bitmap, Colour};

/// It multiplies the diffuse colour. A mesh's `uvs` say where on it each vertex lies, from (0, 0) at the
/// top left to (1, 1). A mesh that has none lies at (0, 0).
#[derive(Clone, Debug, PartialEq)]
pub struct ColourMap {
    pub image: Rc<Bitmap>,
    /// A place on the image is `uv * scale + offset`.
    pub scale: Vec2,
    pub offset: Vec2,
    /// Across and down. Where it does not repeat, its edge goes on.
    pub repeats: [bool; 2],
    /// Seen from near, a texel is a square of one colour.
    pub is_sharp: bool,
    /// It multiplies highlights and emission too, as in OpenGL.
    pub tints_all_light: bool,
    /// With this, a texel's alpha blends, and one with none is discarded.
    pub has_alpha: bool,
}

/// Row by row from the top, not premultiplied. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Texels {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl ColourMap {
    /// Smooth, repeating, and with the image's own transparency.
    pub fn new(image: Rc<Bitmap>) -> Self {
        Self {
            has_alpha: !image.is_opaque(),
            image,
            scale: Vec2::ONE,
            offset: Vec2::ZERO,
            repeats: [true; 2],
            is_sharp: false,
            tints_all_light: false,
        }
    }

    /// The nearest of some texels of its image.
    pub fn sample(&self, texels: &Texels, uv: Vec2) -> Colour {
        let place = uv * self.scale + self.offset;
        let index = |axis: usize, side: u32| {
            let along = if self.repeats[axis] { place[axis].rem_euclid(1.0) } else { place[axis] };
            ((along * side as f32) as u32).min(side - 1)
        };
        let colour = Colour(texels.at(index(0, texels.width), index(1, texels.height)));
        if self.has_alpha { colour } else { colour.opaque() }
    }
}

impl Texels {
    pub fn white() -> Self {
        Self { width: 1, height: 1, rgba: vec![255; 4] }
    }

    pub fn longest_side(&self) -> u32 {
        self.width.max(self.height)
    }

    /// The next level of a mipmap.
    pub fn halved(&self) -> Self {
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        let row_bytes = 4 * self.width as usize;
        let right = if self.width > 1 { 4 } else { 0 };
        let below = if self.height > 1 { row_bytes } else { 0 };
        let mut rgba = Vec::with_capacity(4 * width as usize * height as usize);
        for y in 0..height as usize {
            for x in 0..width as usize {
                let first = 2 * y * row_bytes + 8 * x;
                for at in first..first + 4 {
                    let level = |step: usize| u16::from(self.rgba[at + step]);
                    rgba.push(
                        ((level(0) + level(right) + level(below) + level(below + right) + 2) / 4) as u8,
                    );
                }
            }
        }
        Self { width, height, rgba }
    }

    /// Halved until no side is over `longest`.
    pub fn within(mut self: Rc<Self>, longest: u32) -> Rc<Self> {
        while self.longest_side() > longest {
            self = Rc::new(self.halved());
        }
        self
    }

    fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.rgba.as_chunks().0[(y * self.width + x) as usize]
    }
}
