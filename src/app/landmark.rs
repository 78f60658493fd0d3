//! Where each control was last shown, by its label, for tests and host pages that point at one.

use std::ops::Range;

use egui::{Context, Id, Rect, Ui};

/// These are written at every repaint and seldom read, so they are only listed.
#[derive(Clone, Default)]
struct Landmarks {
    labels: String,
    /// Each with its part of the labels, and the number that follows that after a space, if one does.
    places: Vec<(Range<usize>, Option<u32>, Rect)>,
}

pub fn set(ui: &Ui, label: &str, rect: Rect) {
    set_several(ui, None, &[(label, rect)]);
}

/// With a number, the labels become such as `line 7`.
pub fn set_several(ui: &Ui, number: Option<u32>, controls: &[(&str, Rect)]) {
    with(ui.ctx(), &mut |all| {
        for (label, rect) in controls.iter().filter(|(_, rect)| ui.clip_rect().contains(rect.center())) {
            all.places.push((all.labels.len()..all.labels.len() + label.len(), number, *rect));
            all.labels += label;
        }
    });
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
