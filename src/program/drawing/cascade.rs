//! Works out which rules, and which animations, apply to each element.

use std::cell::Cell;
use std::rc::Rc;

use simplecss::{AttributeOperator, PseudoClass, Selector};

use super::{DOCUMENT, Drawing};

pub const TOO_MUCH: &str = "The style sheets have too many rules for so many elements.";

/// Matching may look at so many elements in all.
const MAX_LOOKS: usize = 5_000_000;
const LONGEST_SELECTOR: usize = 300;

#[derive(Clone, Copy)]
struct Candidate<'a> {
    drawing: &'a Drawing,
    index: usize,
    looks: &'a Cell<usize>,
}

impl Drawing {
    /// To be called once elements have come, gone, or changed their id or class. Returns the work that it took,
    /// unless that was too much.
    pub fn refresh(&mut self) -> Option<usize> {
        let all = self.within(DOCUMENT);
        self.ids.clear();
        for &index in &all {
            if let Some(id) = self.elements[index].attribute("id") {
                self.ids.entry(id.text.clone()).or_insert(index);
            }
            if !self.elements[index].animations.is_empty() {
                Rc::make_mut(&mut self.elements[index]).animations.clear();
            }
        }
        self.animations = all.iter().copied().filter(|index| self.elements[*index].is_animation()).collect();
        for index in self.animations.clone() {
            let element = &self.elements[index];
            let target = if element.href().is_some() { self.target(element) } else { element.parent };
            if let Some(target) = target.and_then(|target| self.edit(target)) {
                target.animations.push(index);
            }
        }

        let sheet = self.sheet.clone();
        let mut rules = Vec::new();
        for (selectors, declarations) in &sheet.rules {
            let selectors = selectors.split(',').map(str::trim).filter(|it| it.len() < LONGEST_SELECTOR);
            // Which element is outermost makes no difference to what all of them inherit.
            let selectors = selectors.map(|it| if it == ":root" { "svg" } else { it });
            rules.extend(selectors.filter_map(Selector::parse).map(|selector| (selector, declarations)));
        }
        rules.sort_by_key(|(selector, _)| selector.specificity());
        let looks = Cell::new(all.len());
        if rules.is_empty() {
            return Some(looks.get());
        }
        for &index in all.iter().skip(1) {
            let candidate = Candidate { drawing: self, index, looks: &looks };
            let matching = rules.iter().filter(|(selector, _)| selector.matches(&candidate));
            let declared: Vec<_> =
                matching.flat_map(|(_, declarations)| declarations.iter().cloned()).collect();
            looks.set(looks.get() + rules.len() + 8 * declared.len());
            if looks.get() > MAX_LOOKS {
                return None;
            }
            Rc::make_mut(&mut self.elements[index]).from_sheet = declared;
        }
        Some(looks.get())
    }
}

impl Candidate<'_> {
    fn look_at(&self, index: usize, cost: usize) -> Option<Self> {
        self.looks.set(self.looks.get() + cost);
        (index != DOCUMENT && self.looks.get() <= MAX_LOOKS).then_some(Self { index, ..*self })
    }
}

impl simplecss::Element for Candidate<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.look_at(self.drawing.elements[self.index].parent?, 1)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        let parent = &self.drawing.elements[self.drawing.elements[self.index].parent?];
        let before = parent.child_elements().take_while(|index| *index != self.index).last()?;
        self.look_at(before, 1 + parent.children.len() / 16)
    }

    fn has_local_name(&self, name: &str) -> bool {
        *self.drawing.elements[self.index].tag == *name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.drawing.elements[self.index].word(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
