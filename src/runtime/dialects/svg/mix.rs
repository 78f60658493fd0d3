//! What lies between two values of an animation, and the curves that pace it.

use crate::trace::Colour;

/// Colours and the numbers of two texts of one form are mixed. Anything else changes half way.
pub fn texts(from: &str, to: &str, share: f64) -> String {
    if let (Some(a), Some(b)) = (Colour::parse(from), Colour::parse(to)) {
        let (a, b) = (a.fractions(), b.fractions());
        return Colour::from_fractions(std::array::from_fn(|at| a[at] + (b[at] - a[at]) * share)).css();
    }
    combine(from, to, |a, b| a + (b - a) * share)
        .unwrap_or_else(|| if share < 0.5 { from } else { to }.to_owned())
}

/// Number by number, if the two have the same words around them.
pub fn combine(first: &str, second: &str, join: impl Fn(f64, f64) -> f64) -> Option<String> {
    let (first, second) = (pieces(first), pieces(second));
    if first.len() != second.len() {
        return None;
    }
    let mut text = String::new();
    for ((word, a), (other, b)) in first.into_iter().zip(second) {
        // A bare zero may stand for any unit.
        if word != other && !word.is_empty() && !other.is_empty() {
            return None;
        }
        text += word.max(other);
        if let (Some(a), Some(b)) = (a, b) {
            text += &format!(" {}", join(a, b));
        }
    }
    Some(text.trim().to_owned())
}

/// Each number with the word before it, and then the last word.
fn pieces(mut text: &str) -> Vec<(&str, Option<f64>)> {
    let mut pieces = Vec::new();
    let blank = |letter: char| letter.is_whitespace() || letter == ',';
    while let Some(start) =
        text.find(|letter: char| letter.is_ascii_digit() || letter == '-' || letter == '.')
    {
        let mut has_point = text[start..].starts_with('.');
        let ends = |letter: char| {
            !letter.is_ascii_digit() && (letter != '.' || std::mem::replace(&mut has_point, true))
        };
        let end = text[start + 1..].find(ends).map_or(text.len(), |length| start + 1 + length);
        let Ok(number) = text[start..end].parse() else { break };
        pieces.push((text[..start].trim_matches(blank), Some(number)));
        text = &text[end..];
    }
    pieces.push((text.trim_matches(blank), None));
    pieces
}

/// The height of a cubic from (0, 0) to (1, 1) with these two control points, at `x`.
pub fn eased([x1, y1, x2, y2]: [f64; 4], x: f64) -> f64 {
    let along = |a: f64, b: f64, t: f64| 3.0 * t * (1.0 - t) * (a * (1.0 - t) + b * t) + t * t * t;
    if x <= 0.0 || x >= 1.0 {
        return x;
    }
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..40 {
        let middle = f64::midpoint(low, high);
        if along(x1, x2, middle) < x { low = middle } else { high = middle }
    }
    along(y1, y2, low)
}

/// The pair of neighbours among rising times that a time lies between, and how far it is from the first.
pub fn interval(times: &[f64], time: f64) -> (usize, f64) {
    let index = times.partition_point(|at| *at <= time).saturating_sub(1).min(times.len().saturating_sub(2));
    match times.get(index..index + 2) {
        Some(&[from, to]) if to > from => (index, ((time - from) / (to - from)).clamp(0.0, 1.0)),
        _ => (index, 1.0),
    }
}

/// `2s`, `150ms`, `1.5` or `01:30`, in seconds.
pub fn seconds(text: &str) -> Option<f64> {
    let text = text.replace(' ', "");
    let units = [("ms", 1e-3), ("s", 1.0), ("min", 60.0), ("h", 3600.0)];
    let seconds = match units.iter().find_map(|(unit, seconds)| Some((text.strip_suffix(unit)?, seconds))) {
        Some((number, seconds)) => number.parse::<f64>().ok()? * seconds,
        None => text.split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))?,
    };
    seconds.is_finite().then_some(seconds)
}
