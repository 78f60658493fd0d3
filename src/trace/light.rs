//! How a 3D shape is lit, and where in the window it goes.

use std::rc::Rc;

use glam::{DVec4, Vec3, Vec4};

use super::{Colour, ColourMap};

pub const MAX_LIGHTS: usize = 8;

/// The part of a style that only 3D pictures use.
#[derive(Clone, Debug, PartialEq)]
pub struct Finish {
    pub shading: Shading,
    pub material: Material,
    pub colour_map: Option<ColourMap>,
    /// Without it, a later shape covers an earlier one wherever it stands.
    pub depth_test: bool,
    pub depth: Depth,
    /// The faces that are left out: those whose corners go clockwise on the screen, or the others.
    pub culls_clockwise: Option<bool>,
    /// Left, bottom, width and height, as fractions of the window.
    pub viewport: [f64; 4],
}

/// How a shape fares in the depth test.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Depth {
    /// How often the depths have been cleared under this picture. A later layer covers an earlier one.
    pub layer: u8,
    /// Of two shapes in one plane the first stays, as under `GL_LESS`.
    pub first_wins: bool,
    pub always_fails: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shading {
    /// By the viewer's own light, for a listing that has no set-up.
    Studio,
    Unlit,
    /// The colour is the normal, as p5.js's `normalMaterial` shows it.
    Normals,
    Lit(Rc<Rig>),
}

/// The lights that are on. Colours are fractions, and may pass 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rig {
    pub ambient: Vec3,
    pub lights: Vec<Light>,
    /// Normals keep the length that scaling gives them, as in OpenGL without `GL_NORMALIZE`.
    pub raw_normals: bool,
    /// Highlights are those seen from infinitely far along z, as in OpenGL unless it is told otherwise.
    pub far_viewer: bool,
    /// Light is added up in linear terms, and the sum is encoded for the screen, as three.js now does.
    pub is_linear: bool,
}

// This lets two `Rc`s of one rig compare equal without a look inside.
impl Eq for Rig {}

/// It is placed in the space that the model matrices lead to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// With w = 0, the direction towards the light.
    pub position: DVec4,
    pub diffuse: Vec3,
    pub specular: Vec3,
    /// The constant, linear and quadratic terms of its fading with distance.
    pub falloff: Vec3,
    /// A spot's direction and the cosine of its half angle, which is -1 for any other light.
    pub cone: Vec4,
    pub concentration: f32,
}

/// The diffuse colour is the style's fill.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// None follows the diffuse colour.
    pub ambient: Option<Colour>,
    pub specular: Colour,
    pub emission: Colour,
    pub shininess: f32,
}

impl Finish {
    pub const WHOLE_WINDOW: [f64; 4] = [0.0, 0.0, 1.0, 1.0];
}

impl Default for Finish {
    fn default() -> Self {
        Self {
            shading: Shading::Studio,
            material: Material {
                ambient: None,
                specular: Colour::BLACK,
                emission: Colour::BLACK,
                shininess: 4.0,
            },
            colour_map: None,
            depth_test: true,
            depth: Depth::default(),
            culls_clockwise: None,
            viewport: Self::WHOLE_WINDOW,
        }
    }
}

impl Light {
    pub fn new(position: DVec4, colour: Vec3) -> Self {
        Self {
            position,
            diffuse: colour,
            specular: colour,
            falloff: Vec3::X,
            cone: Vec4::new(0.0, 0.0, -1.0, -1.0),
            concentration: 0.0,
        }
    }
}
