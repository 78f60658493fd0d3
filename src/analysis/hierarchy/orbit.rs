//! Round things that are known by what turns about them: the ring that a planet is on, its sun, a clock's dial.

use glam::DVec3;

use super::appearance::form;
use super::draws::is_line;
use super::part::Part;
use crate::trace::{Bounds, Draw, Factor, NodeId, Shape, Trace};

/// Whether the first of some draws is the ring that the next one travels on. A wheel's rim turns with what is
/// on it, and a dial has more on its rim than one thing.
pub fn is_ring(trace: &Trace, draws: &[&Draw]) -> bool {
    let [ring, planet, rest @ ..] = draws else { return false };
    if trace.is_listing || !is_line(ring) || is_line(planet) {
        return false;
    }
    let place = |draw: &Draw| draw.shape.bounds().transformed(&trace.matrix(draw.node));
    let (around, body) = (place(ring), place(planet));
    let radius = around.size().x / 2.0;
    let is_on = |it: Bounds| (it.centre().distance(around.centre()) - radius).abs() < 0.01 * radius;
    let is_another = |it: Bounds| is_on(it) && it.centre().distance(body.centre()) > body.size().x / 2.0;
    let turn = |draw: &Draw| {
        trace.ancestry(draw.node).take(16).find(|&it| matches!(trace.factor(it), Factor::Rotate { .. }))
    };
    is_on(body)
        && body.size().x < radius
        && !rest.iter().take(4).any(|draw| is_another(place(draw)))
        && (turn(ring).is_none() || turn(ring) != turn(planet))
        && is_round(ring)
        && is_round(planet)
}

/// Whether a part turns, in some axes, about the middle of a larger one that it is clear of.
pub fn circles(trace: &Trace, planet: &Part, axes: NodeId, sun: &Part) -> bool {
    let (pivot, planet, sun) =
        (trace.matrix(axes).w_axis.truncate(), planet.bounds(trace), sun.bounds(trace));
    let [small, large] = [planet, sun].map(|it| it.size().max_element());
    !trace.is_listing
        && small < large
        && pivot.distance(sun.centre()) < 0.01 * large
        && 2.0 * pivot.distance(planet.centre()) > small + large
}

/// The points that the first rotations of a whole program turn about.
pub fn pivots(trace: &Trace) -> Vec<DVec3> {
    let turns = (0..)
        .zip(&trace.nodes)
        .filter(|(_, node)| matches!(trace[node.factor], Factor::Rotate { .. }) && !trace.is_listing);
    turns.take(64).map(|(index, _)| trace.matrix(NodeId(index)).w_axis.truncate()).collect()
}

/// Whether it is a large circle about one of some pivots, as a clock's `background` is.
pub fn is_dial(trace: &Trace, draw: &Draw, pivots: &[DVec3]) -> bool {
    let place = draw.shape.bounds().transformed(&trace.matrix(draw.node));
    3.0 * place.size().x > trace.canvas.min_element()
        && is_round(draw)
        && pivots.iter().any(|pivot| pivot.distance(place.centre()) < 0.01 * place.size().x)
}

fn is_round(draw: &Draw) -> bool {
    matches!(&draw.shape, Shape::Path(path) if form(path, draw.ink) == "circle")
}
