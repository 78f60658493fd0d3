//! What depends on Processing's renderer. Without `P3D` it prints a warning at a call in three dimensions,
//! and goes on without it.

use crate::runtime::record::api::{Machine, Throw};
use crate::trace::{Kind, Refusal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Renderer {
    /// p5.js, or a listing that has not called `size`.
    Unstated,
    /// Processing's default.
    Java2d,
    /// `P2D` and `P3D`.
    OpenGl,
}

/// Whether a flat renderer of Processing's passes over the call under way, which has a z or needs one.
pub fn ignores_depth(m: &mut Machine, kind: Kind) -> bool {
    if m.recorder.trace.is_3d || m.sketch.renderer == Renderer::Unstated {
        return false;
    }
    let message =
        format!("This `{}` needs three dimensions, so Processing ignores it.", m.recorder.call.name);
    m.recorder.warn_once(message, "Give `P3D` as the third argument of `size`, or use a call that has no z.");
    m.recorder.ignore(kind, Refusal::NeedsDepth);
    true
}

/// Whether a call that has no flat form can be made. p5.js throws where Processing ignores it.
pub fn has_space(m: &mut Machine, kind: Kind) -> Result<bool, Throw> {
    if m.recorder.trace.is_3d {
        return Ok(true);
    }
    if ignores_depth(m, kind) {
        return Ok(false);
    }
    let how = if m.sketch.is_processing {
        "`P3D` as the third argument of `size`"
    } else {
        "`WEBGL` as the third argument of `createCanvas`"
    };
    Err(Throw::Type(format!("`{}` needs three dimensions: give {how}", m.recorder.call.name)))
}
