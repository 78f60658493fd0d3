//! A plot of how many matrix products two programs take, as one of their joints counts up.

use std::fmt::Write;

use super::{FigureLink, Workbook, escape, stem};
use crate::runtime::FRAME_BUDGET;

const MAX_POINTS: usize = 40;

/// The plot's box within the picture: left, top, right and bottom.
const BOX: [f64; 4] = [38.0, 22.0, 312.0, 168.0];

impl Workbook {
    /// As SVG, and as a table for those who cannot see it. Each number is counted in a trace.
    pub fn plot(&self, link: &FigureLink) -> Result<String, String> {
        let name = link.plot.as_deref().ok_or("A plot needs `plot=JOINT`.")?;
        let mut series = Vec::new();
        for file in link.files() {
            let mut session = self.open(&FigureLink { file: file.to_owned(), ..link.clone() })?.session;
            let joint = session
                .joints()
                .iter()
                .find(|joint| joint.name == name)
                .ok_or_else(|| session.no_such_joint(name))?;
            let values = (joint.min.ceil() as i64..=joint.max as i64).take(MAX_POINTS);
            let count = |value: i64| {
                let mut pose = link.pose.clone();
                pose.insert(name.to_owned(), value as f64);
                (value, session.frame(&pose, 0.0, FRAME_BUDGET).products.len())
            };
            series.push((stem(file), values.map(count).collect::<Vec<_>>()));
        }
        let points = || series.iter().flat_map(|(_, points)| points);
        let (first, last) =
            (points().map(|it| it.0).min().unwrap_or(0), points().map(|it| it.0).max().unwrap_or(0));
        let quarter = points().map(|it| it.1).max().unwrap_or(0).max(1).div_ceil(4);
        let most = 4 * quarter.next_multiple_of((10_usize.pow(quarter.ilog10()) / 2).max(1));
        let [left, top, right, bottom] = BOX;
        let x = |value: i64| left + (right - left) * (value - first) as f64 / (last - first).max(1) as f64;
        let y = |count: usize| bottom - (bottom - top) * count as f64 / most as f64;

        let name = escape(name);
        let mut html = String::from(
            "<svg viewBox=\"0 0 320 200\" aria-hidden=\"true\"><text x=\"0\" y=\"10\">products</text>",
        );
        for count in (0..=4).map(|quarter| most * quarter / 4) {
            let y = y(count);
            write!(html, "<path class=\"rule\" d=\"M{left} {y}H{right}\"/><text x=\"32\" y=\"{}\" text-anchor=\"end\">{count}</text>", y + 4.0).ok();
        }
        for value in [first, (first + last) / 2, last] {
            write!(html, "<text x=\"{}\" y=\"183\" text-anchor=\"middle\">{value}</text>", x(value)).ok();
        }
        write!(html, "<text x=\"{right}\" y=\"198\" text-anchor=\"end\">{name}</text>").ok();
        let mut table = String::new();
        for (index, (file, points)) in series.iter().enumerate() {
            let line: Vec<String> =
                points.iter().map(|&(value, count)| format!("{:.1},{:.1}", x(value), y(count))).collect();
            let (file, key) = (escape(file), top + 12.0 + 16.0 * index as f64);
            write!(
                html,
                "<g class=\"series-{index}\"><polyline points=\"{}\"/><path d=\"M46 {key}h20\"/>",
                line.join(" ")
            )
            .ok();
            write!(html, "<text x=\"72\" y=\"{}\">{file}</text></g>", key + 4.0).ok();
            let cells: String = points.iter().map(|(value, count)| format!(" {count} at {value};")).collect();
            write!(table, "<p>Products in {file}, by {name}:{cells}</p>").ok();
        }
        Ok(html + "</svg><details><summary>The numbers</summary>" + &table + "</details>")
    }
}
