//! Goes through the elements in the order in which they are painted, and records their steps.

use std::rc::Rc;

use glam::DVec2;
use kurbo::{Rect, Shape as _, Size};

use super::styled::{Moment, Styled, opacity};
use super::viewport::Viewport;
use super::{clip, paint, placing, smil, text, viewport};
use crate::program::drawing::{Drawing, Element, MAX_DEPTH};
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::Machine;
use crate::trace::{BLENDS, Code, ScopeId, SiteId};

/// What [`Moment::work`] counts for one step of the recorder's.
pub const WORK_PER_STEP: usize = 256;

/// The elements that are drawn where they stand, each with the name of its end.
const DRAWN: [(&str, &str); 15] = [
    ("svg", "/svg"),
    ("g", "/g"),
    ("a", "/a"),
    ("switch", "/switch"),
    ("use", "/use"),
    ("symbol", "/symbol"),
    ("rect", "/rect"),
    ("circle", "/circle"),
    ("ellipse", "/ellipse"),
    ("line", "/line"),
    ("polyline", "/polyline"),
    ("polygon", "/polygon"),
    ("path", "/path"),
    ("text", "/text"),
    ("image", "/image"),
];

/// Records one frame. Returns whether the drawing moves by itself.
pub fn draw(m: &mut Machine, seconds: f64) -> bool {
    if let Some(drawing) = &mut m.svg.drawing
        && std::mem::take(&mut m.svg.is_stale)
    {
        let work = Rc::make_mut(drawing).refresh();
        m.recorder.spend(work.map_or(usize::MAX / 2, |work| work / 8));
    }
    let Some(drawing) = m.svg.drawing.clone() else { return false };
    let Some(root) = viewport::root(&drawing) else { return false };
    if let Some(rival) = viewport::rival(&drawing) {
        m.recorder.call.site = drawing.elements[rival].sites[0];
        m.recorder.warn_missing("A second `svg`");
    }
    let size = viewport::root_size(&drawing, root);
    m.recorder.trace.canvas = DVec2::new(size.width, size.height);
    m.recorder.trace.background = viewport::paper(&drawing, root);
    m.recorder.clear();
    let (moves, work) = Default::default();
    let moment =
        Moment { drawing: &drawing, seconds, begins: smil::begins(m, &drawing, seconds), moves, work };
    Styled::in_place(&moment, root, size, |styled| element(m, styled, Some(size)));
    if m.recorder.trace.draws.is_empty() && m.program.scripts.is_empty() && drawing.animations.is_empty() {
        let hint =
            "A shape needs a size, and a fill or a stroke. What is in `defs` shows only through a `use`.";
        let site = drawing.elements[root].sites[0];
        m.recorder.report_at(site, Code::NothingVisible, "The drawing has no shape that shows.".into(), hint);
    }
    moment.moves.get()
}

/// Says what the next step is.
pub fn announce(m: &mut Machine, name: &'static str, site: SiteId, args: &[f64]) {
    let call = &mut m.recorder.call;
    (call.name, call.site, call.scope, call.turn) = (name, site, ScopeId::TOP, 0.0);
    call.args = args.iter().copied().map(Value::Number).collect();
}

/// `whole` is the picture's size, if this is the outermost element.
fn element(m: &mut Machine, styled: &Styled, whole: Option<Size>) {
    let [start, _, end] = styled.element.sites;
    m.recorder.call.site = start;
    m.recorder.spend(1 + styled.moment.work.take() / WORK_PER_STEP);
    if styled.depth > 2 * MAX_DEPTH {
        m.recorder.stop("The elements are nested too deeply.", "Look for a `use` that leads back to itself.");
    }
    if styled.tag() == "foreignObject" {
        m.recorder.warn_missing("A `foreignObject`");
    }
    let Some((tag, end_tag)) = DRAWN.into_iter().find(|(tag, _)| *tag == styled.tag()) else { return };
    // A `use` and the part that it shows are one node.
    let is_used = styled.outer.is_some_and(|outer| outer.tag() == "use");
    let is_only_defined = tag == "symbol" && !is_used;
    if m.recorder.halt.is_some() || is_only_defined || (styled.is_hidden() && tag != "symbol") {
        return;
    }
    if !is_used {
        announce(m, tag, start, &[]);
        m.recorder.open_node(name(styled.moment.drawing, styled.element), true);
    }
    placing::record(m, styled);
    let (inside, edge) = match tag {
        "svg" | "symbol" => enter_viewport(m, styled, whole),
        "use" => {
            placing::shift(m, styled, "translate", styled.point("x", "y").to_vec2());
            (styled.viewport, None)
        }
        _ => (styled.viewport, None),
    };
    announce(m, tag, start, &[]);
    if let Some(edge) = edge {
        clip::to_outline(m, edge.to_path(0.1), false);
    }
    apply_effects(m, styled);
    match tag {
        "use" => used(m, styled),
        "text" => text::draw(m, styled),
        "svg" | "symbol" | "g" | "a" | "switch" => {
            for child in children(styled) {
                element(m, &Styled::new(styled.moment, child, Some(styled), inside), None);
            }
        }
        _ => paint::draw(m, styled),
    }
    if !is_used {
        announce(m, end_tag, end, &[]);
        m.recorder.pop();
    }
}

/// A `switch` has only its first child that needs nothing special.
pub fn children(styled: &Styled) -> Vec<usize> {
    let all = styled.element.child_elements();
    if styled.tag() != "switch" {
        return all.collect();
    }
    let is_plain = |child: &usize| {
        let child = &styled.moment.drawing.elements[*child];
        DRAWN.iter().any(|(tag, _)| **tag == *child.tag)
            && child.word("requiredExtensions").is_none()
            && child.word("systemLanguage").is_none_or(|languages| languages.contains("en"))
    };
    all.filter(is_plain).take(1).collect()
}

fn used(m: &mut Machine, styled: &Styled) {
    match (styled.moment.drawing.target(styled.element), styled.element.href()) {
        (Some(target), _) => element(m, &styled.inner(target), None),
        (None, Some(id)) if id.starts_with('#') => {
            let message = format!("Nothing has the id `{:.40}`, so this `use` draws nothing.", &id[1..]);
            m.recorder.warn_once(message, "Check its spelling, and its capitals.");
        }
        (None, Some(_)) => m.recorder.warn_missing("A `use` of another file"),
        (None, None) => {}
    }
}

/// Returns the size that percentages inside are of, and the edge that cuts the ink off, in the axes inside.
fn enter_viewport(m: &mut Machine, styled: &Styled, whole: Option<Size>) -> (Size, Option<Rect>) {
    let Viewport { corner, size, offset, scale, inside } = Viewport::of(styled, whole);
    placing::shift(m, styled, "translate", corner);
    placing::shift(m, styled, "viewBox", offset);
    placing::stretch(m, styled, "viewBox", scale);
    let overflows = whole.is_some() || matches!(styled.own("overflow").as_deref(), Some("visible" | "auto"));
    let origin = (-offset.x / scale.x, -offset.y / scale.y);
    let edge = Rect::from_origin_size(origin, (size.width / scale.x, size.height / scale.y));
    (inside, (!overflows && edge.is_finite()).then_some(edge))
}

/// What works on an element and all that is in it.
fn apply_effects(m: &mut Machine, styled: &Styled) {
    let opacity = opacity(styled.own("opacity"));
    if opacity < 1.0 {
        m.recorder.style.alpha *= opacity;
    }
    let blend = styled.own("mix-blend-mode");
    if let Some(blend) = BLENDS.into_iter().find(|known| blend.as_deref() == Some(known)) {
        m.recorder.style.blend = blend;
    }
    clip::apply(m, styled);
    for (property, feature) in [("filter", "Filters"), ("mask", "Masks")] {
        if !styled.is_none(property) {
            m.recorder.warn_looks(feature);
        }
    }
}

/// A `use` with no name of its own goes by that of its part.
fn name(drawing: &Drawing, element: &Element) -> Rc<str> {
    let word = |element: &Element, name| element.word(name).map(str::to_owned);
    let title = |element: &Element| {
        let mut children = element.child_elements().map(|child| &drawing.elements[child]);
        children.find(|child| *child.tag == *"title").map(|title| title.text())
    };
    let given = |element: &Element| {
        let stated = element.part.clone().or_else(|| word(element, "inkscape:label"));
        let class = || Some(element.word("class")?.split_whitespace().next()?.to_owned());
        stated.or_else(|| word(element, "id")).or_else(|| title(element)).or_else(class)
    };
    let part = if *element.tag == *"use" { drawing.target(element) } else { None };
    let given = given(element).or_else(|| given(&drawing.elements[part?])).unwrap_or_default();
    let words = given.split_whitespace().take(20).collect::<Vec<_>>().join(" ");
    if words.is_empty() { element.tag.clone() } else { format!("{words:.40}").into() }
}
