//! A small picture that needs no GPU: SVG for 2D, and for 3D a depth buffer filled on the CPU.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::{DMat4, DVec2, DVec3, Vec2, Vec3Swizzles, Vec4Swizzles};
use image::ImageEncoder;
use image::codecs::png::PngEncoder;

use super::texels::{self, PerImage};
use super::{Picture, View, Viewpoint, choose_paper, svg};
use crate::analysis::Scene;
use crate::trace::{Colour, Ink, Shape};

const SIZE: DVec2 = DVec2::new(360.0, 270.0);

/// A picture of more shapes than this is left blank, since its file would swamp the rest.
const MAX_DRAWS: usize = 20_000;

/// A colour map is scaled down to this many texels a side.
const MAP_SIDE: u32 = 256;

/// As a `data:` address, at a multiple of the usual size.
pub fn address(scene: &Scene, scale: f64) -> String {
    let paper = choose_paper(&scene.trace, Colour::WHITE, Colour([24, 26, 32, 255]));
    let mut picture = Picture::plain(scene, paper);
    picture.main.step = (scene.trace.draws.len() > MAX_DRAWS).then_some(0);
    let view = View::new(scene, scene.world.bounds(&scene.trace), &Viewpoint::default(), SIZE * scale);
    let (kind, bytes) = match svg::write(&picture, &view) {
        Ok(text) => ("svg+xml", text.into_bytes()),
        Err(_) => ("png", png(&paint(&picture, &view), view.size)),
    };
    format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes))
}

pub fn png(rgba: &[u8], size: DVec2) -> Vec<u8> {
    let mut bytes = Vec::new();
    let written = PngEncoder::new(&mut bytes).write_image(
        rgba,
        size.x as u32,
        size.y as u32,
        image::ExtendedColorType::Rgba8,
    );
    written.map(|()| bytes).unwrap_or_default()
}

/// Flat faces under one light from the eye, row by row. What reaches behind the eye is left out.
pub fn paint(picture: &Picture, view: &View) -> Vec<u8> {
    let (width, height) = (view.size.x as usize, view.size.y as usize);
    let mut pixels = vec![(f64::INFINITY, picture.paper.opaque()); width * height];
    let mut put = |at: DVec3, colour: Colour| {
        if at.xy().cmpge(DVec2::ZERO).all() && at.xy().cmplt(view.size.floor()).all() {
            let pixel = &mut pixels[at.y as usize * width + at.x as usize];
            *pixel = if at.z <= pixel.0 + 1e-7 { (at.z, colour.opaque()) } else { *pixel };
        }
    };
    let mut maps = PerImage::new();
    for mark in picture.marks() {
        let Shape::Mesh { mesh, size, .. } = &mark.draw.shape else { continue };
        let mesh = mesh.edges.as_ref().filter(|_| mark.draw.ink == Ink::Stroke).unwrap_or(mesh);
        let eye_from_mesh = view.eye_from_world * mark.world_from_local * DMat4::from_scale(*size);
        let eye = |index: u32| eye_from_mesh.project_point3(mesh.position(index));
        let screen = |index: u32| {
            Some(view.screen_from_eye * eye(index).extend(1.0))
                .filter(|it| it.w > 1e-9 && it.is_finite())
                .map(|it| it.xyz() / it.w)
        };
        let colour = |index: u32| {
            if mesh.coloured { mesh.vertices[index as usize].colour } else { mark.trace.colour_of(mark.draw) }
        };
        let map = mark.trace.style_of(mark.draw).finish.colour_map.as_ref().and_then(|map| {
            Some((map, maps.get(&map.image, || Some(texels::of(&map.image)?.within(MAP_SIDE)))?))
        });
        for &[i, j, k] in &mesh.triangles {
            let (Some(a), Some(b), Some(c)) = (screen(i), screen(j), screen(k)) else { continue };
            let light = 0.45 + 0.55 * (eye(j) - eye(i)).cross(eye(k) - eye(i)).normalize_or_zero().z.abs();
            let colour = Colour::from_fractions(colour(i).fractions().map(|channel| channel * light));
            let uvs = [i, j, k].map(|index| mesh.uvs.get(index as usize).copied().unwrap_or_default());
            let depths =
                DVec3::from([i, j, k].map(|index| (view.screen_from_eye * eye(index).extend(1.0)).w));
            let (min, max) = (a.min(b).min(c).xy().max(DVec2::ZERO), a.max(b).max(c).xy().min(view.size));
            for (x, y) in (min.y as usize..=max.y as usize)
                .flat_map(|y| (min.x as usize..=max.x as usize).map(move |x| (x, y)))
            {
                let at = DVec2::new(x as f64 + 0.5, y as f64 + 0.5);
                let [u, v, w] = [a, b, c].map(|corner| corner.xy() - at);
                let areas = DVec3::new(v.perp_dot(w), w.perp_dot(u), u.perp_dot(v));
                let weights = areas / areas.element_sum();
                if !weights.cmpge(DVec3::ZERO).all() {
                    continue;
                }
                let at = at.extend(weights.dot(DVec3::new(a.z, b.z, c.z)));
                let Some((map, texels)) = map else {
                    put(at, colour);
                    continue;
                };
                let shares = (weights / depths / (weights / depths).element_sum()).as_vec3();
                let uv: Vec2 = (0..3).map(|corner| uvs[corner] * shares[corner]).sum();
                let texel = map.sample(texels, uv);
                if texel.shows() {
                    put(
                        at,
                        Colour::from_fractions((texel.rgb() * colour.rgb()).extend(1.0).as_dvec4().into()),
                    );
                }
            }
        }
        for &[i, j] in &mesh.lines {
            let (Some(a), Some(b)) = (screen(i), screen(j)) else { continue };
            let steps = (a.xy().distance(b.xy()).ceil() as u32).clamp(1, 2000);
            (0..=steps).for_each(|step| {
                put(a.lerp(b, f64::from(step) / f64::from(steps)) - DVec3::Z * 1e-4, colour(i))
            });
        }
    }
    pixels.into_iter().flat_map(|(_, colour)| colour.0).collect()
}
