//! Lights and materials. Lights last for one frame.

use std::rc::Rc;

use glam::{DVec3, DVec4, Vec3};

use super::renderer::ignores_depth;
use super::{colour, radians, vector_args};
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Args, Binding, DONE, Machine, Reply};
use crate::trace::{Colour, Kind, Light, MAX_LIGHTS, Rig, Shading};

/// p5.js weighs its diffuse and specular light so.
const P5_WEIGHTS: [f32; 2] = [0.73, 2.0];

pub const FUNCTIONS: &[Binding] = &[
    (&["lights"], 0, |m, _| {
        if ignores_depth(m, Kind::Other) {
            return DONE;
        }
        let grey = Colour([128, 128, 128, 255]);
        rig(m).ambient += grey.rgb();
        add(m, grey, DVec4::Z, |_| {})
    }),
    (&["noLights"], 0, |m, _| {
        m.sketch.modes.rig = None;
        DONE
    }),
    (&["ambientLight"], 1, |m, args| {
        let colour = colour::read(m, Args(&args.0[..args.0.len().min(3)])).unwrap_or(Colour::BLACK);
        rig(m).ambient += colour.rgb();
        DONE
    }),
    (&["directionalLight"], 2, |m, args| {
        let (colour, [direction, _], _) = colour_and_vectors(m, args);
        add(m, colour, (-direction).extend(0.0), |_| {})
    }),
    (&["pointLight"], 2, |m, args| {
        let (colour, [place, _], _) = colour_and_vectors(m, args);
        add(m, colour, place.extend(1.0), |_| {})
    }),
    (&["spotLight"], 3, |m, args| {
        let (colour, [place, direction], rest) = colour_and_vectors(m, args);
        let opening = rest.first().map_or(std::f64::consts::FRAC_PI_3, |angle| radians(m, *angle));
        let direction = placed(m, direction.extend(0.0)).truncate().as_vec3();
        add(m, colour, place.extend(1.0), |light| {
            (light.cone, light.concentration) =
                (direction.extend(opening.cos() as f32), rest.get(1).map_or(100.0, |it| *it as f32));
        })
    }),
    (
        &["ambientMaterial", "ambient", "specularMaterial", "specular", "emissiveMaterial", "emissive"],
        1,
        |m, args| {
            let colour = colour::read(m, args).unwrap_or(Colour::WHITE);
            let material = &mut m.recorder.style.finish.material;
            match &m.recorder.call.name[..1] {
                "a" => material.ambient = Some(colour),
                "s" => material.specular = colour,
                _ => material.emission = colour,
            }
            m.sketch.modes.shows_normals = false;
            DONE
        },
    ),
    (&["shininess"], 1, |m, args| {
        // A highlight that is found by reflection is about this much tighter than one by the half vector.
        m.recorder.style.finish.material.shininess = 4.0 * args.get(0).number().max(1.0) as f32;
        DONE
    }),
    (&["normalMaterial"], 0, |m, _| {
        (m.sketch.modes.shows_normals, m.recorder.style.fill, m.recorder.style.stroke) =
            (true, Colour::WHITE, Colour::CLEAR);
        m.sketch.modes.texture.image = None;
        DONE
    }),
];

/// Brings the recorder's style up to date, before a draw.
pub fn dress(m: &mut Machine) {
    let (modes, style) = (&m.sketch.modes, &mut m.recorder.style);
    if style.finish.depth_test != m.sketch.depth_test {
        style.finish.depth_test = m.sketch.depth_test;
    }
    let shading = match &modes.rig {
        _ if modes.shows_normals => Shading::Normals,
        Some(rig) if matches!(&style.finish.shading, Shading::Lit(worn) if Rc::ptr_eq(worn, rig)) => return,
        Some(rig) => Shading::Lit(rig.clone()),
        None if m.program.is_listing => Shading::Studio,
        None => Shading::Unlit,
    };
    if style.finish.shading != shading {
        style.finish.shading = shading;
    }
}

fn rig(m: &mut Machine) -> &mut Rig {
    Rc::make_mut(m.sketch.modes.rig.get_or_insert_default())
}

/// In Processing a light goes through the matrix of the moment, and in p5.js it does not.
fn placed(m: &Machine, vector: DVec4) -> DVec4 {
    if m.sketch.is_processing { m.recorder.trace.matrix(m.recorder.current()) * vector } else { vector }
}

fn add(m: &mut Machine, colour: Colour, position: DVec4, shape: impl FnOnce(&mut Light)) -> Reply {
    if ignores_depth(m, Kind::Other) {
        return DONE;
    }
    let mut light = Light::new(placed(m, position), colour.rgb());
    (light.diffuse, light.specular) = if m.sketch.is_processing {
        (light.diffuse, Vec3::ZERO)
    } else {
        (light.diffuse * P5_WEIGHTS[0], light.diffuse * P5_WEIGHTS[1])
    };
    shape(&mut light);
    let lights = &mut rig(m).lights;
    lights.extend((lights.len() < MAX_LIGHTS).then_some(light));
    DONE
}

/// A colour comes first, as three numbers or as one value. Then come up to two vectors, and more numbers.
fn colour_and_vectors(m: &Machine, args: Args) -> (Colour, [DVec3; 2], Vec<f64>) {
    let channels =
        if matches!(args.0, [Value::Number(_), Value::Number(_), Value::Number(_), _, ..]) { 3 } else { 1 };
    let mut numbers = vector_args(args.from(channels));
    numbers.resize(numbers.len().max(6), 0.0);
    let colour = colour::read(m, Args(&args.0[..channels])).unwrap_or(Colour::WHITE);
    (colour, [0, 3].map(|from| DVec3::from_slice(&numbers[from..])), numbers.split_off(6))
}
