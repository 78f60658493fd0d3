//! Images on solids, and on shapes made vertex by vertex.

use glam::{DVec2, Vec2};

use super::constant::word;
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Args, Binding, DONE, Machine, Reply};
use crate::trace::{Colour, ColourMap, Solid};

#[derive(Clone, Default)]
pub struct Mode {
    /// With the size that the sketch takes its image to have.
    pub image: Option<(ColourMap, Vec2)>,
    /// A vertex's place is a fraction of the image, and not in its pixels.
    is_normal: bool,
    repeats: [bool; 2],
}

pub const FUNCTIONS: &[Binding] = &[
    (&["$texture"], 0, texture),
    (&["textureMode"], 1, |m, args| {
        m.sketch.modes.texture.is_normal = !word(args.get(0), &["NORMAL"]).is_empty();
        DONE
    }),
    (&["$isNormalMode"], 0, |m, _| Ok(Value::Bool(m.sketch.modes.texture.is_normal))),
    (&["textureWrap"], 1, |m, args| {
        let down = usize::from(args.0.len() > 1);
        m.sketch.modes.texture.repeats = [0, down].map(|at| word(args.get(at), &["CLAMP"]).is_empty());
        DONE
    }),
];

/// It takes the place of the fill. With no argument, there is none from now on.
pub fn texture(m: &mut Machine, args: Args) -> Reply {
    if matches!(args.get(0), Value::Undefined | Value::Null) {
        m.sketch.modes.texture.image = None;
        return DONE;
    }
    if !m.recorder.trace.is_3d {
        m.recorder.warn_looks("A texture in a flat sketch");
        return DONE;
    }
    let image = m.find_colour_map(&args.get(0).text());
    let size = ["width", "height"].map(|side| args.get(0).field(side).unwrap_or(1.0).max(1.0));
    if !m.sketch.is_processing {
        m.recorder.style.fill = if image.is_some() { Colour::WHITE } else { Colour([192, 192, 192, 255]) };
        m.sketch.modes.shows_normals = false;
    }
    m.sketch.modes.texture.image = image.map(|image| (ColourMap::new(image), DVec2::from(size).as_vec2()));
    DONE
}

impl Mode {
    /// A vertex's last two numbers, as fractions of the image.
    pub fn place(&self, uv: DVec2) -> Vec2 {
        let size = self.image.as_ref().filter(|_| !self.is_normal).map_or(Vec2::ONE, |(_, size)| *size);
        if uv.is_finite() { uv.as_vec2() / size } else { Vec2::ZERO }
    }

    pub fn colour_map(&self, is_processing: bool, solid: Option<Solid>) -> Option<ColourMap> {
        let mut map = ColourMap { repeats: self.repeats, ..self.image.as_ref()?.0.clone() };
        map.tints_all_light = is_processing;
        // The seam of Processing's sphere is a quarter of a turn from the mesh's.
        if is_processing && matches!(solid, Some(Solid::Sphere { .. })) {
            (map.offset.x, map.repeats[0]) = (-0.25, true);
        }
        Some(map)
    }
}
