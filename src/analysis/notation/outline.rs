//! Paths as straight pieces, for APIs that have no curves or fill only convex polygons.

use kurbo::{BezPath, PathEl, Point, Shape as _};

pub struct Polyline {
    pub points: Vec<Point>,
    pub closed: bool,
}

pub fn flatten(path: &BezPath) -> Vec<Polyline> {
    let tolerance = (path.bounding_box().size().max_side() / 600.0).max(1e-9);
    let mut lines: Vec<Polyline> = Vec::new();
    kurbo::flatten(path, tolerance, |element| match (element, lines.last_mut()) {
        (PathEl::MoveTo(point), _) => lines.push(Polyline { points: vec![point], closed: false }),
        (PathEl::LineTo(point), Some(line))
            if line.points.last().is_none_or(|last| last.distance(point) > 1e-9) =>
        {
            line.points.push(point);
        }
        (PathEl::ClosePath, Some(line)) => line.closed = true,
        _ => {}
    });
    lines.retain(|line| line.points.len() > 1);
    lines
}

/// Convex polygons that together cover what a fill of the lines does.
pub fn convex_pieces(lines: &[Polyline], even_odd: bool) -> Vec<Vec<Point>> {
    if let [only] = lines
        && is_convex(&only.points)
    {
        return vec![only.points.clone()];
    }
    // Cut into bands at every corner and crossing. Inside a band, edges keep their order.
    let edges: Vec<(Point, Point)> = lines.iter().flat_map(|line| edges(&line.points)).collect();
    let crossings = edges
        .iter()
        .enumerate()
        .flat_map(|(index, a)| edges[..index].iter().filter_map(move |b| crossing(*a, *b)));
    let mut levels: Vec<f64> = edges.iter().map(|edge| edge.0.y).chain(crossings).collect();
    levels.sort_by(f64::total_cmp);
    levels.dedup_by(|a, b| (*a - *b).abs() < 1e-9);
    let mut pieces = Vec::new();
    for band in levels.windows(2) {
        let middle = band[0].midpoint(band[1]);
        let at = |(a, b): &(Point, Point), y: f64| a.lerp(*b, (y - a.y) / (b.y - a.y));
        let mut across: Vec<_> = edges.iter().filter(|(a, b)| (a.y < middle) != (b.y < middle)).collect();
        across.sort_by(|a, b| at(a, middle).x.total_cmp(&at(b, middle).x));
        let mut winding = 0;
        for pair in across.windows(2) {
            winding += if pair[0].0.y < pair[0].1.y { 1 } else { -1 };
            if if even_odd { winding % 2 != 0 } else { winding != 0 } {
                pieces.push(vec![
                    at(pair[0], band[0]),
                    at(pair[1], band[0]),
                    at(pair[1], band[1]),
                    at(pair[0], band[1]),
                ]);
            }
        }
    }
    pieces
}

fn edges(points: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// It turns one way only, and once round in all.
fn is_convex(points: &[Point]) -> bool {
    let sides: Vec<_> = edges(points).map(|(a, b)| b - a).filter(|side| side.length() > 1e-9).collect();
    let turns =
        sides.iter().zip(sides.iter().cycle().skip(1)).map(|(a, b)| a.cross(*b).atan2(a.dot(*b)).abs());
    turns.sum::<f64>() < std::f64::consts::TAU + 1e-3
}

/// The height at which two edges cross, if they do.
fn crossing((a, b): (Point, Point), (c, d): (Point, Point)) -> Option<f64> {
    let area = (b - a).cross(d - c);
    let (s, t) = ((c - a).cross(d - c) / area, (c - a).cross(b - a) / area);
    ((0.0..1.0).contains(&s) && (0.0..1.0).contains(&t)).then(|| a.lerp(b, s).y)
}
