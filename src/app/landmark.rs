//! Where each control was last shown, by its label, for tests and host pages that point at one.

use egui::{Context, Id, Rect, Ui};

#[derive(Clone, Default)]
struct Landmarks(Vec<(String, Rect)>);

/// It counts as shown if its middle is.
pub fn set(ui: &Ui, label: &str, rect: Rect) {
    if ui.clip_rect().contains(rect.center()) {
        with(ui.ctx(), |all| all.0.push((label.to_owned(), rect)));
    }
}

/// It counts as shown only if all of it is.
pub fn set_whole(ui: &Ui, label: &str, rect: Rect) {
    if ui.clip_rect().expand(0.5).contains_rect(rect) {
        set(ui, label, rect);
    }
}

pub fn forget(context: &Context) {
    with(context, |all| all.0.clear());
}

/// Letter case matters only where it tells two apart.
pub fn find(context: &Context, wanted: &str) -> Option<Rect> {
    with(context, |all| {
        let exact = all.0.iter().rfind(|(label, _)| label == wanted);
        let loose =
            || all.0.iter().rfind(|(label, _)| label.contains(' ') && label.eq_ignore_ascii_case(wanted));
        exact.or_else(loose).map(|(_, rect)| *rect)
    })
}

fn with<T>(context: &Context, work: impl FnOnce(&mut Landmarks) -> T) -> T {
    context.data_mut(|data| work(data.get_temp_mut_or_default(Id::NULL)))
}
