//! CSS animations, on the virtual clock.

use super::mix;
use super::placing::Placed;
use super::styled::Styled;
use crate::program::drawing::transform::numbers;
use crate::program::drawing::{Keyframe, Text};

const MAX_ANIMATIONS: usize = 8;

const LONGHANDS: [&str; 7] = [
    "animation-name",
    "animation-duration",
    "animation-delay",
    "animation-timing-function",
    "animation-iteration-count",
    "animation-direction",
    "animation-fill-mode",
];

/// One of an element's animations that has an effect now.
struct Running<'a> {
    frames: &'a [Keyframe],
    /// From 0 to 1.
    progress: f64,
    pace: String,
}

/// What they make of everything but the transform.
pub fn properties<'a>(styled: &Styled<'a>) -> Vec<(&'a str, String)> {
    let mut animated: Vec<(&str, String)> = Vec::new();
    for running in running(styled) {
        let mut names: Vec<&str> =
            running.frames.iter().flat_map(|it| &it.declarations).map(|it| &*it.name).collect();
        names.sort_unstable();
        names.dedup();
        styled.moment.count(64 * names.len() * running.frames.len());
        for name in names.into_iter().filter(|name| *name != "transform" && !name.starts_with("animation")) {
            let base = styled.own(name).unwrap_or(if name.ends_with("opacity") { "1" } else { "0" }.into());
            let (ends, share) = running.between(name);
            let [from, to] = ends.map(|end| end.map_or(&*base, |value| &value.text));
            animated.push((name, mix::texts(from, to, share)));
        }
    }
    animated
}

/// Two lists are mixed item by item. If their kinds differ, the list changes half way.
pub fn transform(styled: &Styled, items: &mut Vec<Placed>, read: impl Fn(&Text) -> Option<Vec<Placed>>) {
    for running in running(styled) {
        let (ends, share) = running.between("transform");
        if ends.iter().all(Option::is_none) {
            continue;
        }
        let [mut from, mut to] = ends.map(|end| end.and_then(&read).unwrap_or_else(|| items.clone()));
        let neutral = |(item, sites): &Placed| (item.neutral(), *sites);
        from.extend(to.iter().skip(from.len()).map(neutral));
        to.extend(from.iter().skip(to.len()).map(neutral));
        // An item keeps one site throughout, so that it keeps one slider.
        let sites = running
            .frames
            .iter()
            .rev()
            .find_map(|frame| read(value(frame, "transform")?))
            .unwrap_or_default();
        *items = if from.iter().zip(&to).all(|(a, b)| a.0.kind == b.0.kind) {
            let mixed = from.iter().zip(&to).enumerate().map(|(index, (a, b))| {
                let kept = sites.get(index).filter(|it| it.0.kind == a.0.kind).map_or(b.1, |it| it.1);
                (a.0.towards(&b.0, share), kept)
            });
            mixed.collect()
        } else if share < 0.5 {
            from
        } else {
            to
        };
    }
}

fn running<'a>(styled: &Styled<'a>) -> Vec<Running<'a>> {
    let sheet = &styled.moment.drawing.sheet;
    if sheet.keyframes.is_empty() {
        return Vec::new();
    }
    let shorthand = styled.own("animation").unwrap_or_default();
    let mut all: Vec<[String; 7]> =
        split(&shorthand, ',').into_iter().take(MAX_ANIMATIONS).map(settings).collect();
    for (place, longhand) in LONGHANDS.into_iter().enumerate() {
        let list = styled.own(longhand).unwrap_or_default();
        let words = split(&list, ',');
        if place == 0 && !words.is_empty() {
            all.resize(words.len().min(MAX_ANIMATIONS), Default::default());
        }
        all.iter_mut()
            .zip(words.iter().cycle())
            .for_each(|(settings, word)| settings[place] = (*word).to_owned());
    }
    let is_paused =
        styled.own("animation-play-state").as_deref() == Some("paused") || shorthand.contains("paused");
    let run = |[name, duration, delay, pace, count, direction, fill]: [String; 7]| {
        let frames = sheet.keyframes.get(&name)?;
        styled.moment.moves.set(true);
        styled.moment.count(256 * frames.len());
        let count = if count == "infinite" { f64::INFINITY } else { count.parse().unwrap_or(1.0) };
        let elapsed =
            if is_paused { 0.0 } else { styled.moment.seconds } - mix::seconds(&delay).unwrap_or(0.0);
        let turns = elapsed / mix::seconds(&duration).filter(|duration| *duration > 0.0)?;
        let is_held = |side: &str| fill == side || fill == "both";
        if (turns < 0.0 && !is_held("backwards")) || (turns >= count && !is_held("forwards")) {
            return None;
        }
        let round = if turns >= count { (count.ceil() - 1.0).max(0.0) } else { turns.max(0.0).floor() };
        let progress = turns.max(0.0).min(count) - round;
        let is_back =
            direction.ends_with("reverse") != (direction.starts_with("alternate") && round % 2.0 == 1.0);
        Some(Running { frames, progress: if is_back { 1.0 - progress } else { progress }, pace })
    };
    all.into_iter().filter_map(run).collect()
}

/// The words of a shorthand, in the order of [`LONGHANDS`].
fn settings(shorthand: &str) -> [String; 7] {
    let mut settings: [String; 7] = Default::default();
    for word in split(shorthand, ' ') {
        let place = match word {
            "running" | "paused" => continue,
            "linear" | "ease" | "ease-in" | "ease-out" | "ease-in-out" | "step-start" | "step-end" => 3,
            "normal" | "reverse" | "alternate" | "alternate-reverse" => 5,
            "forwards" | "backwards" | "both" | "none" => 6,
            _ if word.contains('(') => 3,
            _ if word == "infinite" || word.parse::<f64>().is_ok() => 4,
            _ if mix::seconds(word).is_some() => 1 + usize::from(!settings[1].is_empty()),
            _ => 0,
        };
        settings[place] = word.to_owned();
    }
    settings
}

/// At a sign, where that is outside brackets.
fn split(text: &str, sign: char) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0 && (letter == sign || (sign == ' ' && letter.is_whitespace()))
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).collect()
}

fn value<'a>(frame: &'a Keyframe, name: &str) -> Option<&'a Text> {
    frame.declarations.iter().rfind(|it| *it.name == *name).map(|it| &it.value)
}

impl<'a> Running<'a> {
    /// The values of a property on each side of now, and how far it has got. None is the element's own.
    fn between(&self, name: &str) -> ([Option<&'a Text>; 2], f64) {
        let mut frames: Vec<(f64, Option<&Keyframe>)> = self
            .frames
            .iter()
            .filter(|frame| value(frame, name).is_some())
            .map(|it| (it.at, Some(it)))
            .collect();
        if frames.first().is_none_or(|first| first.0 > 0.0) {
            frames.insert(0, (0.0, None));
        }
        if frames.last().is_some_and(|last| last.0 < 1.0) {
            frames.push((1.0, None));
        }
        let (index, share) =
            mix::interval(&frames.iter().map(|frame| frame.0).collect::<Vec<_>>(), self.progress);
        let own_pace = frames[index].1.and_then(|frame| value(frame, "animation-timing-function"));
        let share = paced(own_pace.map_or(&self.pace, |pace| &pace.text), share);
        ([index, index + 1].map(|at| value(frames[at].1?, name)), share)
    }
}

fn paced(pace: &str, share: f64) -> f64 {
    let inside = pace.split(['(', ')']).nth(1).unwrap_or_default();
    let steps = |count: f64| ((share * count).floor() + f64::from(pace.contains("start"))).min(count) / count;
    let curve = match pace.split('(').next().unwrap_or_default() {
        "linear" => return share,
        "step-start" | "step-end" => return steps(1.0),
        "steps" => {
            let count = inside.split(',').next().and_then(|count| count.trim().parse::<u32>().ok());
            return steps(count.unwrap_or(1).max(1).into());
        }
        "ease-in" => Some([0.42, 0.0, 1.0, 1.0]),
        "ease-out" => Some([0.0, 0.0, 0.58, 1.0]),
        "ease-in-out" => Some([0.42, 0.0, 0.58, 1.0]),
        _ => numbers(inside).and_then(|points| points.try_into().ok()),
    };
    mix::eased(curve.unwrap_or([0.25, 0.1, 0.25, 1.0]), share)
}
