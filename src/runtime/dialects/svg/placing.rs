//! An element's transforms as they are now, and their steps.

use std::str::FromStr;

use glam::DVec3;
use kurbo::{Affine, Rect, Vec2};
use svgtypes::{Length, LengthUnit, TransformOrigin};

use super::styled::{Styled, pixels_per};
use super::walk::announce;
use super::{keyframes, shape, smil};
use crate::program::drawing::transform::{self, Item, Syntax};
use crate::program::drawing::{Element, Text, Written};
use crate::runtime::record::api::Machine;
use crate::trace::{Factor, SiteId};

/// An item with its sites, if it has any of its own.
pub type Placed = (Item, Option<[SiteId; 2]>);

pub struct Placing {
    /// What `animateMotion` does before the rest.
    motion: Vec<Placed>,
    /// The `transform-origin`.
    origin: Vec2,
    items: Vec<Placed>,
    /// The attribute cannot be read.
    is_faulty: bool,
}

impl Placing {
    pub fn of(styled: &Styled) -> Self {
        let element = styled.element;
        let reference = std::cell::LazyCell::new(|| reference_box(styled));
        let read_css = |list: &Text| {
            let text = styled.with_variables(&list.text)?;
            let size = if text.contains('%') { reference.size() } else { styled.viewport };
            Some(with_sites(styled, transform::parse(&text, Syntax::Css(size))?, list.written))
        };
        let attribute = element.attribute("transform").map(|list| {
            styled.moment.count(list.text.len());
            Some(with_sites(styled, transform::parse(&list.text, Syntax::Attribute)?, list.written))
        });
        let is_faulty = matches!(attribute, Some(None));
        let mut items = attribute.flatten().unwrap_or_default();
        smil::transform(styled, &mut items);
        if let Some(declared) = element.declared("transform").and_then(read_css) {
            items = declared;
        }
        keyframes::transform(styled, &mut items, read_css);
        let has_origin = styled.own("transform-origin").is_some() || styled.own("transform-box").is_some();
        let origin = if has_origin && !items.is_empty() { origin(styled, *reference) } else { Vec2::ZERO };
        Self { motion: smil::motion(styled), origin, items, is_faulty }
    }

    pub fn affine(&self) -> Affine {
        let product =
            |items: &[Placed]| items.iter().fold(Affine::IDENTITY, |all, (item, _)| all * item.affine());
        product(&self.motion)
            * Affine::translate(self.origin)
            * product(&self.items)
            * Affine::translate(-self.origin)
    }
}

pub fn with_sites(styled: &Styled, items: Vec<Item>, written: Written) -> Vec<Placed> {
    let place = |(index, item)| {
        let sites = styled.moment.drawing.sites.of(written, index, &item);
        (item, sites)
    };
    items.into_iter().enumerate().map(place).collect()
}

/// The angle that a `@joint` comment before an element names.
pub fn first_angle(element: &Element) -> Option<f64> {
    let items = transform::parse(&element.attribute("transform")?.text, Syntax::Attribute)?;
    items.iter().find(|item| item.kind == "rotate").map(|item| item.numbers[0])
}

pub fn record(m: &mut Machine, styled: &Styled) {
    let Placing { motion, origin, mut items, is_faulty } = Placing::of(styled);
    if let (true, Some(list)) = (is_faulty, styled.element.attribute("transform")) {
        if let Written::By(site) = list.written {
            m.recorder.call.site = site;
        }
        let message =
            format!("The transform `{:.60}` cannot be read, so a browser ignores all of it.", list.text);
        m.recorder
            .warn_once(message, "Write plain numbers with no units, as in `translate(10 20) rotate(30)`.");
    }
    if let Some(angle) = styled.element.joint.as_ref().and_then(|joint| m.svg.joints.get(joint))
        && let Some((item, _)) = items.iter_mut().find(|(item, _)| item.kind == "rotate")
    {
        item.numbers[0] = *angle;
    }
    motion.into_iter().for_each(|placed| record_item(m, styled, placed));
    shift(m, styled, "transform-origin", origin);
    items.into_iter().for_each(|placed| record_item(m, styled, placed));
    shift(m, styled, "transform-origin", -origin);
}

/// A translation that is no item of a list.
pub fn shift(m: &mut Machine, styled: &Styled, name: &'static str, by: Vec2) {
    if by != Vec2::ZERO {
        announce(m, name, styled.element.sites[1], &[by.x, by.y]);
        m.recorder.multiply(translation(by));
    }
}

pub fn stretch(m: &mut Machine, styled: &Styled, name: &'static str, by: Vec2) {
    if by != Vec2::new(1.0, 1.0) {
        announce(m, name, styled.element.sites[1], &[by.x, by.y]);
        m.recorder.multiply(Factor::Scale(DVec3::new(by.x, by.y, 1.0)));
    }
}

fn translation(by: Vec2) -> Factor {
    Factor::Translate(DVec3::new(by.x, by.y, 0.0))
}

/// A rotation about a point is three steps, as the standard defines it.
fn record_item(m: &mut Machine, styled: &Styled, (mut item, sites): Placed) {
    // An item with no place in the source, as from another file's sheet, is put down to its element.
    let ([tag, aside, _], turns) = (styled.element.sites, item.kind == "rotate");
    let [site, aside] = sites.unwrap_or([if turns { tag } else { aside }, aside]);
    let added = if turns || sites.is_some() { m.svg.sliders.of_site(site) } else { None }.unwrap_or_default();
    match item.kind {
        "rotate" => item.numbers[0] += added[0],
        "translate" | "scale" => {
            item.numbers.iter_mut().zip(added).for_each(|(number, more)| *number += more)
        }
        _ => {}
    }
    let factor = match (item.kind, &item.in_full()[..]) {
        ("translate", &[x, y]) => translation(Vec2::new(x, y)),
        ("scale", &[x, y]) => Factor::Scale(DVec3::new(x, y, 1.0)),
        ("rotate", &[degrees, ..]) => Factor::Rotate { radians: degrees.to_radians(), axis: DVec3::Z },
        _ => Factor::affine(item.affine().as_coeffs()),
    };
    let go = |m: &mut Machine, sign: f64| {
        if let Some(by) = item.centre().map(|centre| centre * sign) {
            announce(m, "translate", aside, &[by.x, by.y]);
            m.recorder.multiply(translation(by));
        }
    };
    go(m, 1.0);
    announce(m, item.kind, site, &item.numbers);
    if item.kind == "matrix" {
        m.recorder.call.turn = added[0].to_radians();
    }
    m.recorder.multiply(factor);
    go(m, -1.0);
}

/// What `transform-origin` and percentages are measured on.
fn reference_box(styled: &Styled) -> Rect {
    if styled.own("transform-box").is_none_or(|kind| kind == "view-box") {
        return styled.viewport.to_rect();
    }
    // As in Chromium, a `use` is measured without its own `x` and `y`.
    let shift = if styled.tag() == "use" { styled.point("x", "y").to_vec2() } else { Vec2::ZERO };
    shape::bounds(styled).map(|bounds| bounds - shift).unwrap_or_default()
}

fn origin(styled: &Styled, reference: Rect) -> Vec2 {
    let along = |Length { number, unit }, side: f64| {
        number * if unit == LengthUnit::Percent { side / 100.0 } else { pixels_per(unit) }
    };
    let given = styled.own("transform-origin").and_then(|text| TransformOrigin::from_str(&text).ok());
    let offset = given
        .map(|it| Vec2::new(along(it.x_offset, reference.width()), along(it.y_offset, reference.height())));
    Some(reference.origin().to_vec2() + offset.unwrap_or_default())
        .filter(|it| it.is_finite())
        .unwrap_or_default()
}
