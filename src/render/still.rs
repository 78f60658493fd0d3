//! A picture as a PNG file, with no window.

use std::task::Poll;
use std::time::Duration;

use super::{Picture, View, gpu, raster, thumbnail};
use crate::trace::{Shape, Trace, typeface};

const LONGEST_SIDE: f64 = 8192.0;
const MAX_TRIANGLES: u64 = 100_000_000;

/// A driver that paints on the CPU takes some 300 bytes for each triangle, all at once.
const MAX_SOFTWARE_TRIANGLES: u64 = 2_000_000;

/// With no graphics driver, a 3D picture is plainer: flat faces, without the program's lights.
pub fn png(picture: &Picture, view: &View) -> Result<Vec<u8>, String> {
    if view.size.max_element() > LONGEST_SIDE {
        return Err(format!("the picture is past the limit of {LONGEST_SIDE} pixels a side"));
    }
    let triangles = picture.marks().map(|mark| match &mark.draw.shape {
        Shape::Mesh { mesh, .. } => mesh.triangles_painted() as u64,
        _ => 0,
    });
    let triangles: u64 = triangles.sum();
    if triangles > MAX_TRIANGLES {
        return Err("the picture is past the limit of 100,000,000 triangles".into());
    }
    warn_of_gaps(&picture.main.scene.trace);
    let mut image = raster::paint(picture, view, 1.0);
    if picture.main.scene.trace.is_3d {
        let model = on_gpu(picture, view, triangles).unwrap_or_else(|why| {
            eprintln!("warning: {why}, so the picture lacks the program's lights, edges and near plane.");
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

fn on_gpu(picture: &Picture, view: &View, triangles: u64) -> Result<Vec<u8>, &'static str> {
    const NO_DRIVER: &str = "There is no graphics driver";
    let wanted = wgpu::InstanceDescriptor {
        backends: wgpu::Backends::PRIMARY,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    let adapter = pollster::block_on(wgpu::Instance::new(wanted).request_adapter(&Default::default()))
        .or(Err(NO_DRIVER))?;
    if adapter.get_info().device_type == wgpu::DeviceType::Cpu && triangles > MAX_SOFTWARE_TRIANGLES {
        return Err("Over 2,000,000 triangles need a graphics card");
    }
    let (device, queue) =
        pollster::block_on(adapter.request_device(&Default::default())).or(Err(NO_DRIVER))?;
    let mut readback = gpu::Renderer::new(&device, &queue).read(picture, view, 1.0);
    loop {
        match readback() {
            Poll::Ready(pixels) => return Ok(pixels.ok_or("The graphics driver has failed")?.rgba),
            Poll::Pending => std::thread::sleep(Duration::from_millis(2)),
        }
    }
}
