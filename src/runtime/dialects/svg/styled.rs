//! An element where it is drawn: with what it inherits there, and what animations make of it now.

use std::borrow::Cow;
use std::cell::Cell;
use std::str::FromStr;

use kurbo::{Point, Size};
use rustc_hash::FxHashMap;
use svgtypes::{Length, LengthUnit};

use super::{keyframes, smil};
use crate::program::drawing::{Drawing, Element};
use crate::trace::Colour;

/// What is the same throughout one frame.
pub struct Moment<'a> {
    pub drawing: &'a Drawing,
    pub seconds: f64,
    /// When each animation element last began.
    pub begins: FxHashMap<usize, f64>,
    /// Some element has been found to be animated.
    pub moves: Cell<bool>,
    /// What has been looked through since the recorder was last told, in about bytes.
    pub work: Cell<usize>,
}

pub struct Styled<'a> {
    pub moment: &'a Moment<'a>,
    pub element: &'a Element,
    /// Its parent, or the `use` that has brought it in.
    pub outer: Option<&'a Styled<'a>>,
    pub depth: usize,
    /// What percentages are of.
    pub viewport: Size,
    /// The latest is the strongest.
    animated: Vec<(&'a str, String)>,
}

/// Which side of the viewport a percentage is of.
#[derive(Clone, Copy)]
pub enum Along {
    X,
    Y,
    Diagonal,
}

impl Moment<'_> {
    pub fn count(&self, work: usize) {
        self.work.set(self.work.get().saturating_add(work));
    }

    /// Whether a search that records nothing should give up. The recorder will then end the frame.
    pub fn is_overdrawn(&self) -> bool {
        self.work.get() / super::walk::WORK_PER_STEP > crate::runtime::record::MAX_STEPS
    }
}

impl<'a> Styled<'a> {
    pub fn new(moment: &'a Moment<'a>, index: usize, outer: Option<&'a Self>, viewport: Size) -> Self {
        let element = &*moment.drawing.elements[index];
        let depth = outer.map_or(0, |outer| outer.depth + 1);
        moment.count(64 + 8 * depth);
        let mut styled = Self { moment, element, outer, depth, viewport, animated: Vec::new() };
        styled.animated = smil::properties(&styled);
        let more = keyframes::properties(&styled);
        styled.animated.extend(more);
        styled
    }

    pub fn inner(&'a self, index: usize) -> Self {
        Self::new(self.moment, index, Some(self), self.viewport)
    }

    /// Gives an element what it inherits where it stands in the document.
    pub fn in_place<T>(moment: &Moment, index: usize, viewport: Size, then: impl FnOnce(&Styled) -> T) -> T {
        fn descend<T>(outer: &Styled, rest: &[usize], then: impl FnOnce(&Styled) -> T) -> T {
            match rest.split_last() {
                Some((next, rest)) => descend(&outer.inner(*next), rest, then),
                None => then(outer),
            }
        }
        let mut lineage: Vec<usize> = moment.drawing.lineage(index).take(32).collect();
        descend(&Styled::new(moment, lineage.pop().unwrap_or(index), None, viewport), &lineage, then)
    }

    pub fn tag(&self) -> &'a str {
        &self.element.tag
    }

    pub fn is_animated(&self, name: &str) -> bool {
        self.animated.iter().any(|(own, _)| *own == name)
    }

    /// A property or an attribute that is not inherited unless it asks to be.
    pub fn own(&self, name: &str) -> Option<Cow<'_, str>> {
        match self.stated(name)? {
            "inherit" => self.outer?.own(name),
            value => self.with_variables(value),
        }
    }

    pub fn inherited(&self, name: &str) -> Option<Cow<'_, str>> {
        let says = |it: &&Self| it.stated(name).is_some_and(|value| value != "inherit");
        self.lineage().find(says)?.own(name)
    }

    pub fn is_none(&self, name: &str) -> bool {
        self.own(name).is_none_or(|value| value == "none")
    }

    pub fn is_hidden(&self) -> bool {
        self.own("display").as_deref() == Some("none")
    }

    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |it| it.outer)
    }

    /// Its own attribute or property, in user units.
    pub fn length(&self, name: &str, along: Along) -> Option<f64> {
        self.measure(Length::from_str(&self.own(name)?).ok()?, along)
    }

    pub fn point(&self, x: &str, y: &str) -> Point {
        Point::new(self.length(x, Along::X).unwrap_or(0.0), self.length(y, Along::Y).unwrap_or(0.0))
    }

    pub fn measure(&self, Length { number, unit }: Length, along: Along) -> Option<f64> {
        let Size { width, height } = self.viewport;
        let pixels = match (unit, along) {
            (LengthUnit::Percent, Along::X) => width / 100.0,
            (LengthUnit::Percent, Along::Y) => height / 100.0,
            (LengthUnit::Percent, Along::Diagonal) => width.hypot(height) / 2_f64.sqrt() / 100.0,
            (LengthUnit::Em, _) => self.font_size(),
            (LengthUnit::Ex, _) => self.font_size() / 2.0,
            (unit, _) => pixels_per(unit),
        };
        Some(number * pixels).filter(|length| length.is_finite())
    }

    pub fn font_size(&self) -> f64 {
        let mut scale = 1.0;
        for styled in self.lineage() {
            let shorthand = styled.own("font");
            let in_shorthand = || {
                shorthand
                    .as_ref()?
                    .split([' ', '/'])
                    .find_map(|word| Length::from_str(word).ok().filter(|size| size.unit != LengthUnit::None))
            };
            let size =
                styled.own("font-size").and_then(|size| Length::from_str(&size).ok()).or_else(in_shorthand);
            match size {
                Some(Length { number, unit: LengthUnit::Em }) => scale *= number,
                Some(Length { number, unit: LengthUnit::Ex }) => scale *= number / 2.0,
                Some(Length { number, unit: LengthUnit::Percent }) => scale *= number / 100.0,
                Some(Length { number, unit }) => return scale * number * pixels_per(unit),
                None => {}
            }
        }
        scale * 16.0
    }

    pub fn colour(&self, text: &str) -> Option<Colour> {
        if text.eq_ignore_ascii_case("currentColor") {
            return self.inherited("color").and_then(|own| Colour::parse(&own)).or(Some(Colour::BLACK));
        }
        Colour::parse(text)
    }

    /// The element that a value such as `url(#glow)` names, and what follows the bracket.
    pub fn reference<'t>(&self, value: &'t str) -> Option<(Option<usize>, &'t str)> {
        let (address, rest) = value.strip_prefix("url(")?.split_once(')')?;
        let id = address.trim_matches([' ', '"', '\'']).strip_prefix('#');
        Some((id.and_then(|id| self.moment.drawing.by_id(id)), rest.trim()))
    }

    /// With each `var(--name)` replaced.
    pub fn with_variables<'t>(&self, value: &'t str) -> Option<Cow<'t, str>> {
        let mut value = Cow::Borrowed(value);
        for _ in 0..8 {
            let Some((before, rest)) = value.split_once("var(") else { return Some(value) };
            let (inside, after) = rest.split_once(')')?;
            let (name, fallback) =
                inside.split_once(',').map_or((inside, None), |(name, it)| (name, Some(it)));
            let found = self.lineage().find_map(|it| it.stated(name.trim())).or(fallback)?;
            value = Cow::Owned([before, found.trim(), after].concat());
        }
        None
    }

    fn stated(&self, name: &str) -> Option<&str> {
        let animated = self.animated.iter().rfind(|(own, _)| *own == name).map(|(_, value)| value.as_str());
        let value =
            animated.or_else(|| Some(&self.element.declared(name).or(self.element.attribute(name))?.text))?;
        self.moment.count(value.len());
        Some(value.trim())
    }
}

/// From 0 to 1, and 1 if it is not given.
pub fn opacity(value: Option<Cow<str>>) -> f64 {
    value.and_then(|value| fraction(&value)).map_or(1.0, |opacity| opacity.clamp(0.0, 1.0))
}

/// A number or a percentage.
pub fn fraction(text: &str) -> Option<f64> {
    let Length { number, unit } = Length::from_str(text).ok()?;
    Some(if unit == LengthUnit::Percent { number / 100.0 } else { number }).filter(|it| it.is_finite())
}

pub fn pixels_per(unit: LengthUnit) -> f64 {
    match unit {
        LengthUnit::In => 96.0,
        LengthUnit::Cm => 96.0 / 2.54,
        LengthUnit::Mm => 96.0 / 25.4,
        LengthUnit::Pt => 96.0 / 72.0,
        LengthUnit::Pc | LengthUnit::Em => 16.0,
        _ => 1.0,
    }
}
