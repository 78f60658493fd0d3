//! Brings a painted picture back from the GPU.

use std::sync::{Arc, OnceLock};
use std::task::Poll;

/// Row by row, from the top.
pub struct Pixels {
    pub width: u32,
    pub rgba: Vec<u8>,
}

/// To be asked until it is ready, and a browser has to be given time between two askings. It ends with
/// nothing if the GPU has failed.
pub type Readback = Box<dyn FnMut() -> Poll<Option<Pixels>>>;

pub fn start(device: &wgpu::Device, queue: &wgpu::Queue, texture: &wgpu::Texture) -> Readback {
    let size = texture.size();
    let stride = (4 * size.width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(stride * size.height),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        size,
    );
    queue.submit([encoder.finish()]);
    let is_mapped = Arc::new(OnceLock::new());
    let flag = is_mapped.clone();
    buffer.map_async(wgpu::MapMode::Read, .., move |outcome| _ = flag.set(outcome.is_ok()));
    let device = device.clone();
    Box::new(move || {
        if device.poll(wgpu::PollType::Poll).is_ok() && is_mapped.get().is_none() {
            return Poll::Pending;
        }
        let rows = is_mapped.get().filter(|it| **it).and_then(|_| buffer.get_mapped_range(..).ok());
        Poll::Ready(rows.map(|rows| {
            let rows = rows.chunks(stride as usize).flat_map(|row| &row[..4 * size.width as usize]);
            Pixels { width: size.width, rgba: rows.copied().collect() }
        }))
    })
}
