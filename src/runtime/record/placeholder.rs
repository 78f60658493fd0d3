//! Parts that a listing calls for and never defines.

use std::rc::Rc;

use glam::DVec3;
use kurbo::Rect;

use super::api::{Args, DONE, Machine, Reply};
use crate::trace::{Colour, Draw, Factor, Ink, Label, NodeId, PLACEHOLDER, Polyhedron, Shape, Solid, Trace};

/// The argument, if there is one, is the program's own matrix.
pub fn draw(m: &mut Machine, args: Args) -> Reply {
    let node = crate::runtime::dialects::user_matrix::node(m, args.get(0)).unwrap_or(m.recorder.current());
    let recorder = &mut m.recorder;
    recorder.call.args.clear();
    let style = recorder.style.clone();
    (recorder.style.fill, recorder.style.stroke) = (Colour::GREY, Colour::GREY);
    recorder.style.brushes = [None, None];
    recorder.draw(Shape::Rect(Rect::ZERO), Ink::Fill, node);
    recorder.style = style;
    DONE
}

/// Gives each placeholder its name, and a size in keeping with the steps between the parts.
pub fn size_to_model(trace: &mut Trace) {
    let is_placeholder = |draw: &Draw| {
        matches!(draw.shape, Shape::Rect(Rect::ZERO)) && trace.steps[draw.step as usize].call == PLACEHOLDER
    };
    let wanted: Vec<usize> =
        (0..trace.draws.len()).filter(|&draw| is_placeholder(&trace.draws[draw])).collect();
    if wanted.is_empty() {
        return;
    }
    let stride = |node: &crate::trace::Node| match trace[node.factor] {
        // The first move only brings the model into view.
        Factor::Translate(offset) if trace.is_3d || node.parent != NodeId::ROOT => Some(offset.length()),
        _ => None,
    };
    let mut strides: Vec<f64> = trace.nodes.iter().filter_map(stride).filter(|it| it.is_normal()).collect();
    strides.sort_by(f64::total_cmp);
    let usual = if trace.is_3d && !trace.dialect.is_sketch() { 1.0 } else { 60.0 };
    let side = 0.55 * strides.get(strides.len().saturating_sub(1) / 2).copied().unwrap_or(usual);
    let solid = Solid::Polyhedron(Polyhedron::Cube);
    let shape = if trace.is_3d {
        Shape::Mesh { mesh: Rc::new(solid.mesh(false)), size: DVec3::splat(side), solid: Some(solid) }
    } else {
        Shape::Rect(Rect::from_center_size((0.0, 0.0), (side, side)))
    };
    for index in wanted {
        let scale = trace.matrix(trace.draws[index].node).x_axis.length();
        let draw = &mut trace.draws[index];
        draw.shape = shape.clone();
        // A sketch scales a missing model up from a size that is not known.
        if let Shape::Mesh { size, .. } = &mut draw.shape
            && !trace.is_listing
        {
            *size /= scale.max(1.0);
        }
        let text = trace.sites[trace.steps[draw.step as usize].site.index()].name.replace(".render", "");
        let label = Label {
            text,
            at: DVec3::ZERO,
            node: draw.node,
            step: draw.step,
            pixels: 13.0,
            colour: Colour::CLEAR,
        };
        trace.labels.push(label);
    }
}
