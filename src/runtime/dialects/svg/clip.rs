//! `clip-path`, and the edge of a viewport.

use std::rc::Rc;

use kurbo::{Affine, BezPath, Shape as _};

use super::placing::Placing;
use super::shape;
use super::styled::Styled;
use crate::runtime::record::api::Machine;
use crate::trace::{Clip, affine_from_matrix, closed};

pub fn apply(m: &mut Machine, styled: &Styled) {
    let Some(value) = styled.own("clip-path").filter(|value| value != "none") else { return };
    let Some((target, _)) = styled.reference(&value) else {
        return m.recorder.warn_looks("A clip that is no `clipPath`");
    };
    let Some(target) = target.filter(|target| *styled.moment.drawing.elements[*target].tag == *"clipPath")
    else {
        return;
    };
    let clip = Styled::new(styled.moment, target, None, styled.viewport);
    let mut placing = Placing::of(&clip).affine();
    if clip.element.word("clipPathUnits") == Some("objectBoundingBox") {
        placing *= super::gradient::from_unit_square(shape::bounds(styled).unwrap_or_default());
    }
    let outlines: Vec<_> =
        clip.element.child_elements().filter_map(|child| outline(m, &clip.inner(child))).collect();
    let even_odd = matches!(outlines[..], [(_, true)]);
    let mut union = BezPath::new();
    for (outline, _) in outlines {
        // Outlines that all go round one way add up where they overlap.
        union.extend(if outline.area() < 0.0 { outline.reverse_subpaths() } else { outline });
    }
    to_outline(m, placing * union, even_odd);
}

/// Keeps the ink, until the next pop, inside an outline in the current axes.
pub fn to_outline(m: &mut Machine, outline: BezPath, even_odd: bool) {
    let path = affine_from_matrix(&m.recorder.trace.matrix(m.recorder.current())) * outline;
    m.recorder.spend(path.elements().len());
    if path.is_finite() {
        let outer = m.recorder.style.clip.clone();
        m.recorder.style.clip = Some(Rc::new(Clip { path, even_odd, outer }));
    }
}

/// With whether its rule is even-odd.
fn outline(m: &mut Machine, child: &Styled) -> Option<(BezPath, bool)> {
    if child.is_hidden() || child.moment.is_overdrawn() {
        return None;
    }
    let mut placing = Placing::of(child).affine();
    let used;
    let shown = if child.tag() == "use" {
        used = child.inner(child.moment.drawing.target(child.element)?);
        placing *= Affine::translate(child.point("x", "y").to_vec2()) * Placing::of(&used).affine();
        &used
    } else {
        child
    };
    let outline = if shown.tag() == "text" {
        m.recorder.warn_looks("A clip in the shape of letters");
        shape::bounds(shown)?.to_path(0.1)
    } else {
        closed(&*shape::of(shown)?.outline()?)
    };
    Some((placing * outline, shown.inherited("clip-rule").as_deref() == Some("evenodd")))
}
