//! Arcs and rounded corners as the segments of a path.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::{Affine, Arc, PathEl, Point, Vec2};

/// The radii go clockwise from the corner at (x, y), and shrink together until they fit.
pub fn rounded([x, y, w, h]: [f64; 4], radii: [Vec2; 4]) -> Vec<PathEl> {
    let (width, height) = (w.abs(), h.abs());
    let [a, b, c, d] = radii;
    let room = [width / (a.x + b.x), height / (b.y + c.y), width / (c.x + d.x), height / (d.y + a.y)];
    let [a, b, c, d] = radii.map(|radius| radius * room.into_iter().fold(1.0, f64::min));
    let corners = [
        (Point::new(width - b.x, b.y), b, -FRAC_PI_2),
        (Point::new(width - c.x, height - c.y), c, 0.0),
        (Point::new(d.x, height - d.y), d, FRAC_PI_2),
        (Point::new(a.x, a.y), a, PI),
    ];
    let arcs = corners
        .into_iter()
        .flat_map(|(centre, radii, from)| curves(Arc::new(centre, radii, from, FRAC_PI_2, 0.0)));
    let outline = [PathEl::MoveTo((a.x, 0.0).into())].into_iter().chain(arcs).chain([PathEl::ClosePath]);
    let place = Affine::translate((x, y)) * Affine::scale_non_uniform(w.signum(), h.signum());
    outline.map(|element| place * element).collect()
}

/// A line to the start of an arc, then the arc, as exact at any size.
pub fn curves(arc: Arc) -> impl Iterator<Item = PathEl> {
    let place = Affine::translate(arc.center.to_vec2())
        * Affine::rotate(arc.x_rotation)
        * Affine::scale_non_uniform(arc.radii.x, arc.radii.y);
    let unit = Arc::new(Point::ZERO, (1.0, 1.0), arc.start_angle, arc.sweep_angle, 0.0);
    let start = PathEl::LineTo(Vec2::from_angle(arc.start_angle).to_point());
    std::iter::once(start).chain(unit.append_iter(3e-4)).map(move |element| place * element)
}
