//! What a script can do to the drawing. `dom.js` calls these with an element's index first.

use std::rc::Rc;

use super::viewport;
use crate::program::drawing::{Child, DOCUMENT, Declaration, Drawing, Element, MAX_ELEMENTS, Text, Written};
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Args, Binding, DONE, Machine, Reply, Throw};
use crate::trace::SiteId;

const MAX_PROPERTIES: usize = 200;

pub const FUNCTIONS: &[Binding] = &[
    (&["$root"], 0, |m, _| {
        let root = m.svg.drawing.as_deref().and_then(viewport::root);
        Ok(root.map_or(Value::Null, |root| Value::Number(root as f64)))
    }),
    (&["$rootSize"], 0, |m, _| {
        let size = m.svg.drawing.as_deref().and_then(|it| Some(viewport::root_size(it, viewport::root(it)?)));
        let size = size.unwrap_or(viewport::WINDOW);
        Ok(Value::numbers([size.width, size.height]))
    }),
    (&["$setAttribute"], 4, |m, args| {
        let name = args.get(1).text();
        m.svg.is_stale |= matches!(&*name, "id" | "class" | "href" | "xlink:href");
        change(m, args, |element, value| {
            if element.attributes.len() < MAX_PROPERTIES || element.attribute(&name).is_some() {
                element.set_attribute(&name, value);
            }
        })
    }),
    (&["$setStyle"], 4, |m, args| {
        let name: Rc<str> = args.get(1).text().into();
        change(m, args, |element, value| {
            element.inline.retain(|it| it.name != name);
            element.inline.truncate(MAX_PROPERTIES);
            element.inline.extend(value.map(|value| Declaration { name, value, is_important: false }));
        })
    }),
    (&["$setText"], 4, |m, args| {
        change(m, args, |element, value| {
            element.children.retain(|child| matches!(child, Child::Element(_)));
            element.children.extend(value.map(|value| Child::Text(value.text)));
        })
    }),
    (&["$newElement"], 2, new_element),
    // Takes the new parent if there is one, and the child to go before.
    (&["$place"], 1, |m, args| {
        place(m, index(args.get(0)), index(args.get(1)), index(args.get(2)));
        DONE
    }),
    (&["$freeElement"], 1, |m, args| {
        let freed = index(args.get(0));
        place(m, freed, None, None);
        m.svg.free.extend(freed.filter(|freed| *freed != DOCUMENT));
        DONE
    }),
];

fn index(value: &Value) -> Option<usize> {
    if let Value::Number(number) = value { Some(*number as usize) } else { None }
}

fn site(m: &Machine, value: &Value) -> SiteId {
    SiteId(index(value).filter(|site| *site < m.recorder.trace.sites.len()).unwrap_or(0) as u32)
}

fn drawing(m: &mut Machine) -> Option<&mut Drawing> {
    m.svg.drawing.as_mut().map(Rc::make_mut)
}

/// The arguments after the index are a name, a text or null, and the site that gave it.
fn change(m: &mut Machine, args: Args, change: impl FnOnce(&mut Element, Option<Text>)) -> Reply {
    let written = Written::By(site(m, args.get(3)));
    let value = (*args.get(2) != Value::Null).then(|| Text { text: args.get(2).text().into(), written });
    m.recorder.spend(1 + value.as_ref().map_or(0, |value| value.text.len() / 32));
    if let Some(element) = drawing(m).and_then(|drawing| drawing.edit(index(args.get(0))?)) {
        change(element, value);
    }
    DONE
}

fn new_element(m: &mut Machine, args: Args) -> Reply {
    let mut element = Element::new(&format!("{:.40}", args.get(0).text()));
    element.sites = [site(m, args.get(1)); 3];
    let free = m.svg.free.pop();
    let Some(drawing) = drawing(m) else { return DONE };
    let is_bare = |it: &Rc<Element>| it.parent.is_none() && it.child_elements().next().is_none();
    let index = match free.filter(|free| drawing.elements.get(*free).is_some_and(is_bare)) {
        Some(free) => free,
        None if drawing.elements.len() < MAX_ELEMENTS => {
            drawing.elements.push(Rc::default());
            drawing.elements.len() - 1
        }
        None => {
            m.recorder.stop(
                "The drawing is past the limit of 100,000 elements.",
                "Remove those that are done with.",
            );
            return Err(Throw::Halt);
        }
    };
    drawing.elements[index] = Rc::new(element);
    Ok(Value::Number(index as f64))
}

/// The elements stay a tree, whatever it is asked.
fn place(m: &mut Machine, child: Option<usize>, parent: Option<usize>, before: Option<usize>) -> Option<()> {
    m.svg.is_stale = true;
    let drawing = drawing(m)?;
    let child = child.filter(|child| *child != DOCUMENT)?;
    let mut work = 1;
    if let Some(old) = drawing.edit(child)?.parent.take() {
        let siblings = &mut drawing.edit(old)?.children;
        work += siblings.len() / 256;
        siblings.retain(|it| *it != Child::Element(child));
    }
    if let Some(parent) = parent.filter(|parent| *parent < drawing.elements.len()) {
        let lineage: Vec<usize> = drawing.lineage(parent).collect();
        work += lineage.len() / 16;
        if !lineage.contains(&child) {
            let siblings = &mut drawing.edit(parent)?.children;
            let at = before.and_then(|before| siblings.iter().position(|it| *it == Child::Element(before)));
            siblings.insert(at.unwrap_or(siblings.len()), Child::Element(child));
            drawing.edit(child)?.parent = Some(parent);
        }
    }
    m.recorder.spend(work);
    Some(())
}
