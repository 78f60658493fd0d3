//! Where each control was last shown, by its label, for tests and host pages that point at one.

use std::ops::Range;

use egui::{Context, Id, Rect, Ui};

/// These are written at every repaint and seldom read, so they are only listed.
#[derive(Clone, Default)]
pub struct Landmarks {
    labels: String,
    /// Each with its part of the labels, and the number that follows that after a space, if one does.
    places: Vec<(Range<usize>, Option<u32>, Rect)>,
}

impl Landmarks {
    fn add(&mut self, label: &str, number: Option<u32>, rect: Rect) {
        self.places.push((self.labels.len()..self.labels.len() + label.len(), number, rect));
        self.labels += label;
    }

    fn add_from(&mut self, other: &Self, first: usize) {
        for (label, number, rect) in &other.places[first..] {
            self.add(&other.labels[label.clone()], *number, *rect);
        }
    }
}

pub fn set(ui: &Ui, label: &str, rect: Rect) {
    set_several(ui, None, &[(label, rect)]);
}

/// With a number, the labels become such as `line 7`.
pub fn set_several(ui: &Ui, number: Option<u32>, controls: &[(&str, Rect)]) {
    with(ui.ctx(), &mut |all| {
        for (label, rect) in controls.iter().filter(|(_, rect)| ui.clip_rect().contains(rect.center())) {
            all.add(label, number, *rect);
        }
    });
}

pub fn count(context: &Context) -> usize {
    let mut count = 0;
    with(context, &mut |all| count = all.places.len());
    count
}

/// Those that have been set since there were so many.
pub fn since(context: &Context, count: usize) -> Landmarks {
    let mut some = Landmarks::default();
    with(context, &mut |all| some.add_from(all, count));
    some
}

pub fn put_back(context: &Context, some: &Landmarks) {
    with(context, &mut |all| all.add_from(some, 0));
}

pub fn forget(context: &Context) {
    with(context, &mut |all| {
        all.labels.clear();
        all.places.clear();
    });
}

pub fn find(context: &Context, wanted: &str) -> Option<Rect> {
    let mut found = None;
    with(context, &mut |all| {
        let is_wanted = |label: &str, number: Option<u32>| {
            number.map_or(label == wanted, |number| format!("{label} {number}") == wanted)
        };
        found = all.places.iter().rfind(|it| is_wanted(&all.labels[it.0.clone()], it.1)).map(|it| it.2);
    });
    found
}

fn with(context: &Context, work: &mut dyn FnMut(&mut Landmarks)) {
    context.data_mut(|data| work(data.get_temp_mut_or_default(Id::NULL)));
}
