//! A scene as pixels: 2D by a browser's canvas or a CPU raster, 3D by a GPU.

#[cfg(target_arch = "wasm32")]
pub mod canvas;
mod flat;
pub mod gpu;
mod legend;
mod picture;
#[cfg(not(target_arch = "wasm32"))]
pub mod raster;
#[cfg(not(target_arch = "wasm32"))]
pub mod still;
pub mod svg;
mod texels;
pub mod thumbnail;
pub mod tree;
mod view;

pub use legend::arrow_tips;
pub use picture::{Guide, Layer, Picture, Proposed, choose_paper};
pub use view::{View, Viewpoint};
