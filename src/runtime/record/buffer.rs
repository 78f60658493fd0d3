//! Off-screen buffers. `host/tape.js` keeps a buffer's calls, and makes them between these two when the
//! buffer is put on the picture, so that what is drawn on it has steps, chains and a tree.

use std::rc::Rc;

use glam::DVec3;
use kurbo::{Rect, Shape as _, Size};

use super::{Recorder, Surface};
use crate::runtime::engine::value::Value;
use crate::trace::{Clip, Factor, Style, affine_from_matrix};

pub const TAPE: &str = script!("runtime/engine/host/tape.js");

/// Whether a step is one of those that lead into a buffer's axes or out of them, which no program calls.
pub fn is_own_step(call: &str) -> bool {
    call.starts_with("buffer: ")
}

/// Goes to the axes and the first style of a buffer, whose `source` is to fill `place`. Returns whether
/// it has done so, which it does not if nothing would show.
pub fn enter(recorder: &mut Recorder, size: Size, source: Option<Rect>, place: Rect) -> bool {
    let source = source.unwrap_or(size.to_rect());
    let scale = DVec3::new(place.width() / source.width(), place.height() / source.height(), 1.0);
    let offset = DVec3::new(place.x0 - scale.x * source.x0, place.y0 - scale.y * source.y0, 0.0);
    let shown = source.intersect(size.to_rect());
    if !offset.is_finite() || place.is_zero_area() || shown.is_zero_area() {
        return false;
    }
    let outer = recorder.style.clone();
    if outer.shadow.colour.shows() || !["source-over", "lighter"].contains(&outer.blend) {
        recorder.warn_once(
            "An off-screen buffer is drawn shape by shape, so its shadow or blending differs.".into(),
            "Shapes and matrices are not affected.",
        );
    }
    name_call(recorder, "buffer: push", &[]);
    if !recorder.push(true) {
        return false;
    }
    if offset != DVec3::ZERO {
        name_call(recorder, "buffer: translate", &[offset.x, offset.y]);
        recorder.multiply(Factor::Translate(offset));
    }
    if scale != DVec3::ONE {
        name_call(recorder, "buffer: scale", &[scale.x, scale.y]);
        recorder.multiply(Factor::Scale(scale));
    }
    let path = affine_from_matrix(&recorder.trace.matrix(recorder.current())) * shown.to_path(0.1);
    let clip = Some(Rc::new(Clip { path, even_odd: false, outer: outer.clip.clone() }));
    let first = Style::initial(recorder.trace.dialect);
    recorder.style = Style { clip, alpha: outer.alpha, blend: outer.blend, ..first }.into();
    let surface = Surface { origin: recorder.current(), floor: recorder.stack(recorder.target).level, size };
    recorder.buffers.push(surface);
    true
}

/// Also undoes the pushes that the buffer's calls have left.
pub fn leave(recorder: &mut Recorder) {
    let Some(Surface { floor, .. }) = recorder.buffers.pop() else { return };
    name_call(recorder, "buffer: pop", &[]);
    while recorder.stack(recorder.target).level != floor && recorder.pop() {}
    recorder.pop();
}

fn name_call(recorder: &mut Recorder, name: &'static str, args: &[f64]) {
    recorder.call.name = name;
    recorder.call.args = args.iter().copied().map(Value::Number).collect();
}
