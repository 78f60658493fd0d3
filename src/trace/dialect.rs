//! The drawing APIs, and the facts about each that the views need.

use serde::Serialize;

use super::Unit;

/// The drawing API that a program calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    Canvas,
    Gl,
    P5,
    Processing,
    Matrix,
    Svg,
    Three,
    /// WebGL, and OpenGL with shaders.
    Shader,
}

impl Dialect {
    pub const NAMES: [(&str, Self); 8] = [
        ("canvas", Self::Canvas),
        ("gl", Self::Gl),
        ("p5", Self::P5),
        ("processing", Self::Processing),
        ("matrix", Self::Matrix),
        ("svg", Self::Svg),
        ("three", Self::Three),
        ("shader", Self::Shader),
    ];

    pub fn facts(self) -> &'static Facts {
        match self {
            Self::Canvas => &CANVAS,
            Self::Gl => &GL,
            Self::P5 => &P5,
            Self::Processing => &PROCESSING,
            Self::Matrix => &MATRIX,
            Self::Svg => &SVG,
            Self::Three => &THREE,
            Self::Shader => &SHADER,
        }
    }

    /// p5.js and Processing, which share most of their names and rules.
    pub fn is_sketch(self) -> bool {
        matches!(self, Self::P5 | Self::Processing)
    }
}

pub struct Facts {
    pub title: &'static str,
    /// How many matrices one stack holds, the current one included, if the API has a limit.
    pub capacity: Option<u32>,
    /// Its pictures are always in three dimensions.
    pub is_3d: bool,
    /// A replay would build all its geometry again, so a joint is written into the running program if it can be.
    pub poses_in_place: bool,
    /// Of its rotations, until a program chooses another.
    pub unit: Unit,
    /// The API that a chain is written in unless another is chosen.
    pub written_as: Dialect,
    /// Its usual push keeps the styles with the matrix.
    pub pushes_styles: bool,
    /// It has a stack for styles alone.
    pub has_style_stack: bool,
    /// The stack is an array of the program's own, whose functions return false when they fail.
    pub has_own_stack: bool,
    /// A whole program has a projection even if it sets none, and what it sets up before drawing is its camera.
    pub has_camera_in_set_up: bool,
    /// The camera is in the matrix that every frame starts with, so a reset loses it.
    pub reset_drops_camera: bool,
    /// A solid's alpha counts even if the program has not asked for blending.
    pub always_blends: bool,
    /// What looks like a background is only the page, which compositing does not meet.
    pub has_bare_canvas: bool,
    /// What to do about a matrix that one frame leaves to the next.
    pub drift_hint: &'static str,
}

const CANVAS: Facts = Facts {
    title: "Canvas2D",
    capacity: None,
    is_3d: false,
    poses_in_place: false,
    unit: Unit::Radians,
    written_as: Dialect::Canvas,
    pushes_styles: true,
    has_style_stack: false,
    has_own_stack: false,
    has_camera_in_set_up: false,
    reset_drops_camera: false,
    always_blends: true,
    has_bare_canvas: true,
    drift_hint: "Put the frame's drawing between `save()` and `restore()`.",
};

const SVG: Facts = Facts { title: "SVG", unit: Unit::Degrees, ..CANVAS };

const P5: Facts = Facts { title: "p5.js", written_as: Dialect::P5, has_bare_canvas: false, ..CANVAS };

const PROCESSING: Facts = Facts {
    title: "Processing",
    capacity: Some(33),
    pushes_styles: false,
    has_style_stack: true,
    reset_drops_camera: true,
    ..P5
};

const GL: Facts = Facts {
    title: "OpenGL",
    capacity: Some(32),
    is_3d: true,
    unit: Unit::Degrees,
    written_as: Dialect::Gl,
    pushes_styles: false,
    has_camera_in_set_up: true,
    always_blends: false,
    drift_hint: "Start the frame with `glLoadIdentity()`, or put the drawing between a push and a pop.",
    ..P5
};

const MATRIX: Facts = Facts {
    title: "Matrices",
    capacity: Some(100),
    is_3d: true,
    written_as: Dialect::Gl,
    pushes_styles: false,
    has_own_stack: true,
    drift_hint: "Start the frame with `mclear()`.",
    ..P5
};

const THREE: Facts = Facts {
    title: "three.js",
    is_3d: true,
    poses_in_place: true,
    written_as: Dialect::Three,
    pushes_styles: false,
    ..P5
};

const SHADER: Facts = Facts {
    title: "Shaders",
    capacity: None,
    unit: Unit::Radians,
    drift_hint: "Start the frame from a fresh matrix.",
    ..GL
};
