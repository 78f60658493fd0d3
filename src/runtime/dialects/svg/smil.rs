//! `animateTransform`, `animateMotion`, `animate` and `set`, on the virtual clock.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use kurbo::{ParamCurve, ParamCurveArclen, PathSeg};
use rustc_hash::FxHashMap;

use super::placing::{Placed, with_sites};
use super::styled::Styled;
use super::{mix, shape};
use crate::program::drawing::transform::{Item, numbers};
use crate::program::drawing::{Drawing, Element, Written};
use crate::runtime::record::api::Machine;

/// Beginnings are put in order as whole numbers of these.
const TICKS_PER_SECOND: f64 = 1e9;

/// An animation that has an effect now.
struct Active<'a> {
    element: &'a Element,
    /// How far through its values it is, from 0 to 1, and how many times it has been through them.
    progress: f64,
    rounds: f64,
}

/// When each animation last began. One may begin at a time, or when another begins or ends.
pub fn begins(m: &mut Machine, drawing: &Drawing, now: f64) -> FxHashMap<usize, f64> {
    let (mut due, mut followers) = (BinaryHeap::new(), FxHashMap::<usize, Vec<(usize, f64)>>::default());
    let ticks = |seconds: f64| (seconds * TICKS_PER_SECOND).round() as i64;
    for &index in &drawing.animations {
        let element = &drawing.elements[index];
        for begin in
            element.word("begin").unwrap_or("0").split(';').map(str::trim).filter(|it| !it.is_empty())
        {
            m.recorder.spend(1);
            if let Some(seconds) = mix::seconds(begin) {
                due.push(Reverse((ticks(seconds), index)));
            } else if let Some((leader, delay)) = leader(drawing, begin) {
                followers.entry(leader).or_default().push((index, delay));
            } else {
                m.recorder.call.site = element.sites[0];
                m.recorder.warn_missing("An animation that waits for an event");
            }
        }
    }
    let mut latest = FxHashMap::default();
    while let Some(Reverse((time, index))) =
        due.pop().filter(|next| next.0.0 <= ticks(now) && m.recorder.halt.is_none())
    {
        let seconds = time as f64 / TICKS_PER_SECOND;
        if latest.get(&index).is_none_or(|last| *last < seconds) {
            latest.insert(index, seconds);
            let followers = followers.get(&index).map_or(&[][..], Vec::as_slice);
            due.extend(
                followers.iter().map(|(follower, delay)| Reverse((ticks(seconds + delay), *follower))),
            );
            m.recorder.spend(followers.len());
        }
    }
    latest
}

/// For `wave.end + 1s`, that animation and the time from its beginning.
fn leader(drawing: &Drawing, begin: &str) -> Option<(usize, f64)> {
    let after_end = begin.split_once(".end");
    let (id, offset) = after_end.or(begin.split_once(".begin"))?;
    let leader = drawing.by_id(id)?;
    let offset = if offset.trim().is_empty() { 0.0 } else { mix::seconds(offset)? };
    Some((leader, offset + after_end.map_or(0.0, |_| durations(&drawing.elements[leader]).1)))
}

/// That of one round, and of all of them.
fn durations(element: &Element) -> (f64, f64) {
    let read = |name, parse: fn(&str) -> Option<f64>| match element.word(name)? {
        "indefinite" => Some(f64::INFINITY),
        text => parse(text).filter(|number| *number > 0.0),
    };
    let round = read("dur", mix::seconds).unwrap_or(f64::INFINITY);
    let repeated = read("repeatCount", |text| text.parse().ok()).map(|count| count * round);
    (round, repeated.into_iter().chain(read("repeatDur", mix::seconds)).reduce(f64::min).unwrap_or(round))
}

/// Those of an element's animations that have one of some tags. One that began later is stronger, and comes later.
fn active<'a>(styled: &Styled<'a>, tags: &[&str]) -> Vec<Active<'a>> {
    let (moment, mut found) = (styled.moment, Vec::new());
    for index in &styled.element.animations {
        let element = &*moment.drawing.elements[*index];
        moment.moves.set(true);
        let Some(&begin) = moment.begins.get(index).filter(|_| tags.contains(&&*element.tag)) else {
            continue;
        };
        moment.count(256 + 4 * element.attributes.iter().map(|(_, value)| value.text.len()).sum::<usize>());
        let (round, mut whole) = durations(element);
        if let Some(end) = element.word("end").and_then(mix::seconds).filter(|end| *end > begin) {
            whole = whole.min(end - begin);
        }
        let elapsed = (moment.seconds - begin).max(0.0);
        let is_over = elapsed >= whole;
        // What would have ended before the document began never runs.
        if is_over && (element.word("fill") != Some("freeze") || begin + whole <= 0.0) {
            continue;
        }
        let turns = elapsed.min(whole) / round;
        let rounds = if is_over { (turns.ceil() - 1.0).max(0.0) } else { turns.floor() };
        found.push((begin, Active { element, progress: turns - rounds, rounds }));
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.into_iter().map(|(_, active)| active).collect()
}

/// What `animate` and `set` make of attributes and properties.
pub fn properties<'a>(styled: &Styled<'a>) -> Vec<(&'a str, String)> {
    let mut animated: Vec<(&str, String)> = Vec::new();
    for active in active(styled, &["animate", "animateColor", "set"]) {
        let Some(name) = active.element.word("attributeName") else { continue };
        let earlier = animated.iter().rfind(|(own, _)| *own == name).map(|(_, value)| value.clone());
        let usual = if name.ends_with("opacity") { "1" } else { "0" };
        let base = earlier.unwrap_or_else(|| styled.own(name).as_deref().unwrap_or(usual).to_owned());
        if *active.element.tag == *"set" {
            animated.extend(active.element.word("to").map(|to| (name, to.to_owned())));
        } else if let Some(value) = active.value(&base, "0") {
            let sum = if active.is_additive() { mix::combine(&base, &value, |a, b| a + b) } else { None };
            animated.push((name, sum.unwrap_or(value)));
        }
    }
    animated
}

/// Each `animateTransform` replaces the list, or adds an item to it.
pub fn transform(styled: &Styled, items: &mut Vec<Placed>) {
    for active in active(styled, &["animateTransform"]) {
        if active.element.word("attributeName") != Some("transform") {
            continue;
        }
        let kind = active.element.word("type").unwrap_or("translate");
        let full = |text: &str| {
            let numbers = Item::new(kind, numbers(text)?)?.in_full();
            Some(numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" "))
        };
        let zero = full("0").unwrap_or_default();
        let value = active.value_with(&zero, &zero, full);
        let Some(mut item) = value.and_then(|value| Item::new(kind, numbers(&value)?)) else { continue };
        if item.kind == "rotate" && item.centre().is_none() {
            item.numbers.truncate(1);
        }
        if !active.is_additive() {
            items.clear();
        }
        items.extend(with_sites(styled, vec![item], Written::At(active.element.start_tag.start)));
    }
}

/// The move to a point of a path, and the turn to follow it.
pub fn motion(styled: &Styled) -> Vec<Placed> {
    let (drawing, mut items) = (styled.moment.drawing, Vec::new());
    for active in active(styled, &["animateMotion"]) {
        let element = active.element;
        let linked = element.child_elements().find_map(|child| drawing.target(&drawing.elements[child]));
        let data = linked.and_then(|path| drawing.elements[path].word("d")).or(element.word("path"));
        let through = || format!("M {}", active.values("0 0", "0 0").join(" L "));
        let segments: Vec<PathSeg> =
            shape::path(&data.map_or_else(through, str::to_owned)).segments().collect();
        styled.moment.count(512 * segments.len());
        let mut distances = vec![0.0];
        for segment in &segments {
            distances.push(distances[distances.len() - 1] + segment.arclen(1e-6));
        }
        let points =
            element.word("keyPoints").map(|list| list.split(';').map(str::to_owned).collect::<Vec<_>>());
        let along = points.and_then(|points| active.among(&points)?.parse().ok()).unwrap_or(active.progress);
        let (index, share) = mix::interval(&distances, along * distances[segments.len()]);
        let Some(segment) = segments.get(index) else { continue };
        let t = segment.inv_arclen(share * (distances[index + 1] - distances[index]), 1e-6);
        let (point, ahead) = (segment.eval(t), segment.eval(t + 1e-6) - segment.eval(t - 1e-6));
        let degrees = match element.word("rotate") {
            Some("auto") => Some(ahead.angle().to_degrees()),
            Some("auto-reverse") => Some(ahead.angle().to_degrees() + 180.0),
            fixed => fixed.and_then(|degrees| degrees.parse().ok()),
        };
        if !active.is_additive() {
            items.clear();
        }
        let made = [
            Item::new("translate", vec![point.x, point.y]),
            degrees.and_then(|it| Item::new("rotate", vec![it])),
        ];
        items.extend(made.into_iter().flatten().map(|item| (item, Some([element.sites[1]; 2]))));
    }
    items
}

impl Active<'_> {
    fn is_additive(&self) -> bool {
        let has = |name| self.element.word(name).is_some();
        self.element.word("additive") == Some("sum")
            || (has("by") && !has("from") && !has("values") && !has("to"))
    }

    fn value(&self, base: &str, zero: &str) -> Option<String> {
        self.value_with(base, zero, |text| Some(text.to_owned()))
    }

    /// `full` gives each value one form.
    fn value_with(&self, base: &str, zero: &str, full: impl Fn(&str) -> Option<String>) -> Option<String> {
        let mut values: Vec<String> =
            self.values(base, zero).iter().map(|value| full(value)).collect::<Option<_>>()?;
        let is_by = self.element.word("values").or(self.element.word("to")).is_none();
        if let (true, [from, by]) = (is_by, &mut values[..]) {
            *by = mix::combine(from, by, |a, b| a + b)?;
        }
        let value = self.among(&values)?;
        if self.element.word("accumulate") != Some("sum") {
            return Some(value);
        }
        mix::combine(&value, values.last()?, |now, last| now + self.rounds * last)
    }

    /// As they are written. With no `from`, a `to` starts from `base` and a `by` from `zero`.
    fn values(&self, base: &str, zero: &str) -> Vec<String> {
        let word = |name| self.element.word(name);
        let values = match (word("values"), word("from"), word("to"), word("by")) {
            (Some(list), ..) => list.split(';').map(str::trim).filter(|value| !value.is_empty()).collect(),
            (_, from, Some(to), _) => vec![from.unwrap_or(base), to],
            (_, from, _, Some(by)) => vec![from.unwrap_or(zero), by],
            _ => Vec::new(),
        };
        values.into_iter().map(str::to_owned).collect()
    }

    /// The value at its progress. Times that do not fit the values spoil an animation.
    fn among(&self, values: &[String]) -> Option<String> {
        let (mode, count) = (self.element.word("calcMode").unwrap_or("linear"), values.len());
        let is_discrete = mode == "discrete" || count < 2;
        let gaps = if is_discrete { count } else { count - 1 };
        let mut times: Vec<f64> = match self.element.word("keyTimes") {
            Some(list) => numbers(&list.replace(';', " ")).filter(|times| times.len() == count)?,
            None => (0..count).map(|index| index as f64 / gaps as f64).collect(),
        };
        if is_discrete {
            return values.get(times.partition_point(|at| *at <= self.progress).saturating_sub(1)).cloned();
        }
        if mode == "paced" {
            times = paced(values).unwrap_or(times);
        }
        let (index, mut share) = mix::interval(&times, self.progress);
        if mode == "spline" {
            let spline = numbers(self.element.word("keySplines")?.split(';').nth(index)?)?;
            share = mix::eased(spline.try_into().ok()?, share);
        }
        Some(mix::texts(&values[index], &values[index + 1], share))
    }
}

/// The times that keep the speed even.
fn paced(values: &[String]) -> Option<Vec<f64>> {
    let points: Vec<Vec<f64>> = values.iter().map(|value| numbers(value)).collect::<Option<_>>()?;
    let mut distances = vec![0.0];
    for pair in points.windows(2) {
        let squares = pair[0].iter().zip(&pair[1]).map(|(a, b)| (a - b) * (a - b));
        distances.push(distances[distances.len() - 1] + squares.sum::<f64>().sqrt());
    }
    let whole = distances[distances.len() - 1];
    (whole > 0.0).then(|| distances.iter().map(|distance| distance / whole).collect())
}
