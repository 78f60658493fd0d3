//! A picture as a PNG file, with no window.

use std::task::Poll;
use std::time::Duration;

use super::{Picture, View, gpu, raster, thumbnail};
use crate::trace::{Shape, Trace, typeface};

const LONGEST_SIDE: f64 = 8192.0;

/// With no graphics driver, a 3D picture is plainer: flat faces, without the program's lights.
pub fn png(picture: &Picture, view: &View) -> Result<Vec<u8>, String> {
    if view.size.max_element() > LONGEST_SIDE {
        return Err(format!("the picture is past the limit of {LONGEST_SIDE} pixels a side"));
    }
    warn_of_gaps(&picture.main.scene.trace);
    let mut image = raster::paint(picture, view, 1.0);
    if picture.main.scene.trace.is_3d {
        let model = on_gpu(picture, view).unwrap_or_else(|| {
            eprintln!("warning: There is no graphics driver, so the picture lacks the program's lights, edges and near plane.");
            thumbnail::paint(picture, view)
        });
        for (over, under) in image.rgba.chunks_exact_mut(4).zip(model.chunks_exact(4)) {
            let through = u16::from(255 - over[3]);
            over.iter_mut()
                .zip(under)
                .for_each(|(over, under)| *over += (u16::from(*under) * through / 255) as u8);
        }
    }
    Ok(thumbnail::png(&image.rgba, view.size))
}

fn warn_of_gaps(trace: &Trace) {
    for draw in &trace.draws {
        if let Shape::Text { text, .. } = &draw.shape
            && let Some(character) = typeface::lacking(text, &trace.style_of(draw).font)
        {
            let line = trace.line(&trace.steps[draw.step as usize]);
            return eprintln!(
                "warning: The bundled fonts lack {character:?}, so the text of line {line} has a gap."
            );
        }
    }
}

fn on_gpu(picture: &Picture, view: &View) -> Option<Vec<u8>> {
    let wanted = wgpu::InstanceDescriptor {
        backends: wgpu::Backends::PRIMARY,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    let adapter =
        pollster::block_on(wgpu::Instance::new(wanted).request_adapter(&Default::default())).ok()?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).ok()?;
    let mut readback = gpu::Renderer::new(&device, &queue).read(picture, view, 1.0);
    loop {
        match readback() {
            Poll::Ready(pixels) => return Some(pixels?.rgba),
            Poll::Pending => std::thread::sleep(Duration::from_millis(2)),
        }
    }
}
