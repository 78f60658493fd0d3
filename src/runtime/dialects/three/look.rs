//! Lights and materials, in the terms of the one lighting model that the painters have.

use std::rc::Rc;

use glam::{DVec3, Vec2, Vec3};

use super::colour;
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Args, DONE, Machine, Reply};
use crate::trace::{ColourMap, Light, MAX_LIGHTS, Material, Shading};

/// Takes a kind and a colour. Then, unless it is ambient, a place or a direction, and for a point or a spot the terms
/// of its fading, its aim and the cosine of its cone.
pub fn light(m: &mut Machine, args: Args) -> Reply {
    let vector = |index: usize| DVec3::from(args.spread(index).numbers());
    let (rig, tint) = (Rc::make_mut(&mut m.three.rig), vector(1).as_vec3());
    let light = match &*args.get(0).text() {
        "ambient" => {
            rig.ambient += tint;
            return DONE;
        }
        "directional" => Light::new(vector(2).normalize_or_zero().extend(0.0), tint),
        "sky" => {
            Light { specular: Vec3::ZERO, ..Light::new(vector(2).normalize_or_zero().extend(0.0), tint) }
        }
        _ => Light {
            falloff: vector(3).as_vec3(),
            cone: vector(4).normalize_or_zero().extend(args.get(5).number()).as_vec4(),
            ..Light::new(vector(2).extend(1.0), tint)
        },
    };
    if rig.lights.len() < MAX_LIGHTS {
        rig.lights.push(light);
    }
    DONE
}

/// Takes a kind of shading, the colour, the opacity, the emission, the highlights' colour and sharpness, the side that
/// is drawn and a line's width. Then perhaps a colour map: its path, and its scale, offset and whether it repeats.
pub fn material(m: &mut Machine, args: Args) -> Reply {
    let image = match args.get(8) {
        Value::Text(path) => m.find_colour_map(path),
        _ => None,
    };
    let mut style = m.recorder.style.clone();
    (style.fill, style.stroke, style.alpha) =
        (colour(args.get(1)), colour(args.get(1)), args.get(2).number());
    style.pen.width = args.get(7).number();
    let finish = &mut style.finish;
    finish.shading = match &*args.get(0).text() {
        "unlit" => Shading::Unlit,
        "lit" if !m.three.needs_studio => Shading::Lit(m.three.rig.clone()),
        _ => Shading::Studio,
    };
    let (emission, specular, shininess) =
        (colour(args.get(3)), colour(args.get(4)), args.get(5).number() as f32);
    finish.material = Material { ambient: None, emission, specular, shininess };
    finish.culls_clockwise = [Some(true), Some(false)].get(args.get(6).number() as usize).copied().flatten();
    let [across, down, left, top, repeats_across, repeats_down] =
        args.spread(9).numbers().map(|it| it as f32);
    finish.colour_map = image.map(|image| ColourMap {
        scale: Vec2::new(across, down),
        offset: Vec2::new(left, top),
        repeats: [repeats_across > 0.0, repeats_down > 0.0],
        has_alpha: args.get(10).is_truthy(),
        ..ColourMap::new(image)
    });
    m.three.materials.push(style);
    Ok(Value::Number((m.three.materials.len() - 1) as f64))
}
