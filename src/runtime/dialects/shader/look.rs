//! A draw's own colour and image, as its shaders give them with their lighting taken out.

use glam::{DVec4, Vec2};

use super::UNITS;
use super::glsl::{Inputs, Mode, Run};
use super::program::Linked;
use super::vertices::Vertices;
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Args, DONE, Machine, Reply};
use crate::trace::{Colour, ColourMap, Texels};

#[derive(Clone, Copy)]
pub struct Look {
    /// At the vertex that was run.
    pub colour: Colour,
    pub uv: Vec2,
    /// What each of those depends on.
    pub colour_inputs: Inputs,
    pub uv_inputs: Inputs,
    pub is_lit: bool,
    pub lighting_inputs: Inputs,
    /// The texture unit whose image reaches the output.
    pub unit: Option<usize>,
    /// The attribute that is the place on that image, if one simply is.
    pub uv_attribute: Option<usize>,
    pub point_size: f64,
}

pub fn at_vertex(
    program: &Linked,
    vertices: &Vertices,
    vertex: u32,
    texels: &[DVec4],
    fuel: &mut usize,
) -> Look {
    let look =
        with_highlights(program, vertices, vertex, Run::new(Mode::Colour { highlights: 0.0 }, texels, fuel));
    // A power may be a spot's fading, and no highlight.
    if look.is_lit && look.colour.opaque() == Colour::BLACK {
        return with_highlights(
            program,
            vertices,
            vertex,
            Run::new(Mode::Colour { highlights: 1.0 }, texels, fuel),
        );
    }
    look
}

fn with_highlights(program: &Linked, vertices: &Vertices, vertex: u32, mut run: Run) -> Look {
    program.run_vertex(&mut run, vertices, vertex, None);
    let point_size = program.output(&run, "gl_PointSize").items[0];
    let output = program.run_fragment(&mut run);
    let mut colour = if output.rows == 4 { output.vector() } else { output.vector().with_w(1.0) };
    if run.is_lit {
        colour = (colour / colour.truncate().max_element().max(1.0)).with_w(colour.w);
    }
    let sample = run
        .samples
        .iter()
        .find(|sample| sample.sampler.inputs & output.inputs != 0 && sample.place.rows == 2);
    let uv = sample.map_or(Vec2::ZERO, |sample| sample.place.vector().truncate().truncate().as_vec2());
    let attribute = sample.and_then(|sample| sample.place.origin.attribute).map(usize::from);
    Look {
        colour: Colour::from_fractions(colour.into()),
        uv,
        // A branch on a vertex's own numbers is most often one of the lighting.
        colour_inputs: output.inputs | (run.conditions & !0xffff),
        uv_inputs: sample.map_or(0, |sample| sample.place.inputs),
        is_lit: run.is_lit,
        lighting_inputs: run.lighting_inputs,
        unit: sample.map(|sample| sample.sampler.items[0] as usize % UNITS),
        uv_attribute: attribute.filter(|&at| {
            sample.is_some_and(|it| it.place.inputs == 1 << at && !it.place.origin.is_changed_since)
        }),
        point_size,
    }
}

/// Takes a unit, and the path of an image, or its bytes in RGBA, or nothing. Then its width and height, and whether it is
/// flipped, repeats across, repeats down and is sharp.
pub fn bind_texture(m: &mut Machine, args: Args) -> Reply {
    let [width, height] = args.from(2).numbers().map(|side| side as u32);
    let (mut texel, bytes) = (DVec4::ONE, args.get(1).bytes());
    let image = match args.get(1) {
        Value::Text(path) => m.find_colour_map(path),
        Value::Bytes(_) if let Ok(only) = <[u8; 4]>::try_from(bytes) => {
            texel = Colour(only).fractions().into();
            None
        }
        Value::Bytes(_)
            if !bytes.is_empty()
                && bytes.len() as u64 == 4 * u64::from(width) * u64::from(height.min(1 << 20)) =>
        {
            m.recorder.spend(bytes.len() / 1024);
            Some(m.meshes.share_image(Texels { width, height, rgba: bytes.to_vec() }))
        }
        _ => None,
    };
    let [is_flipped, across, down, is_sharp] = [4, 5, 6, 7].map(|index| args.get(index).is_truthy());
    let unit = args.get(0).number() as usize % UNITS;
    m.shader.texels[unit] = texel;
    m.shader.maps[unit] = image.map(|image| ColourMap {
        scale: Vec2::new(1.0, if is_flipped { -1.0 } else { 1.0 }),
        offset: Vec2::new(0.0, is_flipped.into()),
        repeats: [across, down],
        is_sharp,
        ..ColourMap::new(image)
    });
    DONE
}
