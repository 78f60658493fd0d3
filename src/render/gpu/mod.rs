//! Paints a 3D picture off screen, with depth and multisampling.
//!
//! A [`Plan`](plan::Plan) says what to send and to draw. wgpu carries it out on the desktop and on WebGPU.
//! WebGL2 is driven directly, since wgpu's own layer for it would be a sixth of the download.

mod batch;
mod maps;
mod plan;
mod portable;
mod readback;
#[cfg(target_arch = "wasm32")]
pub mod webgl;

pub use portable::Renderer;
pub use readback::{Pixels, Readback};
