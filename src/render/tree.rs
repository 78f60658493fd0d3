//! The hierarchy as an SVG diagram, with the root at the left and a row for each leaf.

use std::fmt::Write;

use crate::analysis::{Hierarchy, Row};
use crate::trace::{Font, LinkKind, typeface};

const MAX_ROWS: usize = 5000;
const PITCH: f64 = 32.0;
const HEIGHT: f64 = 24.0;
const GAP: f64 = 28.0;

/// `folded` shows equal subtrees once, with their counts. Links are drawn as the panel draws them.
pub fn write(hierarchy: &Hierarchy, folded: bool) -> Result<String, String> {
    let rows = hierarchy.rows(folded);
    if rows.len() > MAX_ROWS {
        return Err(format!("the tree is past the limit of {MAX_ROWS} nodes; try it with shared parts"));
    }
    let labels: Vec<String> = rows.iter().map(|row| hierarchy.label(row, folded)).collect();
    let font = Font { css: String::new(), pixels: 13.0, bold: false, monospace: false };
    let widths: Vec<f64> =
        labels.iter().map(|label| (typeface::width(label, &font) + 22.0).round()).collect();

    let mut columns = vec![0.0_f64; rows.iter().map(|row| row.depth + 1).max().unwrap_or(0)];
    rows.iter().zip(&widths).for_each(|(row, width)| columns[row.depth] = columns[row.depth].max(*width));
    let mut width = GAP / 2.0;
    let lefts: Vec<f64> = columns
        .iter()
        .map(|column| {
            width += column + GAP;
            width - column - GAP
        })
        .collect();
    let (middles, height) = middles(&rows);

    let (mut edges, mut nodes) = (String::new(), String::new());
    for (index, row) in rows.iter().enumerate() {
        let (x, y, width) = (lefts[row.depth], middles[index], widths[index]);
        if let Some(parent) = row.parent {
            let (from, level, bend) = (lefts[row.depth - 1] + widths[parent], middles[parent], x - GAP / 2.0);
            let link = hierarchy.items[row.item].link;
            let dashes = if link == Some(LinkKind::Code) { " stroke-dasharray=\"3 3\"" } else { "" };
            let curve = format!("M{from} {level}H{}C{bend} {level} {bend} {y} {x} {y}", x - GAP);
            writeln!(edges, "<path d=\"{curve}\"{dashes}/>").ok();
            if link == Some(LinkKind::Joint) {
                writeln!(edges, "<circle cx=\"{}\" cy=\"{y}\" r=\"3\" fill=\"#9aa3b5\"/>", x - 3.0).ok();
            }
        }
        // XML has no way to write most control characters.
        let label: String = labels[index]
            .chars()
            .filter(|c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}'))
            .collect();
        let (top, radius) =
            (y - HEIGHT / 2.0, if hierarchy.items[row.item].draws.is_empty() { 3 } else { 12 });
        write!(nodes, "<rect x=\"{x}\" y=\"{top}\" width=\"{width}\" height=\"{HEIGHT}\" rx=\"{radius}\" ")
            .ok();
        write!(nodes, "fill=\"#fff\" stroke=\"#5d6f8c\"/><text x=\"{}\" y=\"{}\">", x + width / 2.0, y + 4.5)
            .ok();
        pulldown_cmark_escape::escape_html(&mut nodes, &label).ok();
        nodes += "</text>\n";
    }
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
         <g fill=\"none\" stroke=\"#9aa3b5\" stroke-width=\"1.3\">\n{edges}</g>\n\
         <g font-family=\"Inter, sans-serif\" font-size=\"13\" text-anchor=\"middle\" fill=\"#1d2230\">\n{nodes}</g>\n</svg>\n"
    ))
}

/// How far down each row is, halfway between its first leaf and its last, and the height of them all.
fn middles(rows: &[Row]) -> (Vec<f64>, f64) {
    let mut leaves = 0.0;
    let mut spans: Vec<(f64, f64)> = Vec::new();
    for index in 0..rows.len() {
        spans.push((leaves, leaves));
        leaves += f64::from(rows.get(index + 1).is_none_or(|next| next.parent != Some(index)));
    }
    for (index, row) in rows.iter().enumerate().rev() {
        row.parent.inspect(|&parent| spans[parent].1 = spans[parent].1.max(spans[index].1));
    }
    (spans.iter().map(|(first, last)| (first + last + 1.5) / 2.0 * PITCH).collect(), (leaves + 0.5) * PITCH)
}
