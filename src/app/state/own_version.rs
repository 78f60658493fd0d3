//! A student's version of a figure, which is kept beside the author's and never in its place.

use super::{Document, Origin, State};
use crate::program::Source;

impl State {
    /// That of the figure in the workbench, whichever of the two is showing.
    pub fn own_version(&self) -> Option<&Source> {
        match self.document.origin {
            Origin::Figure if self.document.is_edited() => Some(&self.document.source),
            Origin::Figure => self.own_versions.get(&self.document.name).map(|document| &document.source),
            _ => None,
        }
    }

    pub(super) fn set_own_versions(&mut self, sources: Vec<Source>) {
        let mut known = std::mem::take(&mut self.own_versions);
        for source in sources {
            let Ok(original) = self.workbook.figure(source.name()) else { continue };
            let fresh = || Document::new(original.clone(), Origin::Figure);
            let document = known.remove(source.name()).unwrap_or_else(fresh).with_text(source);
            if document.is_edited() {
                self.own_versions.insert(document.name.clone(), document);
            }
        }
    }

    /// The pose, the clock and the view stay, so that the two can be told apart.
    pub(super) fn show_own_version(&mut self, is_own: bool) {
        if self.document.origin != Origin::Figure || self.document.is_edited() == is_own {
            return;
        }
        let original = || Document::new(self.document.original.clone(), Origin::Figure);
        let wanted =
            if is_own { self.own_versions.get(&self.document.name).cloned() } else { Some(original()) };
        let Some(document) = wanted else { return };
        let viewpoint = self.viewpoint;
        self.switch_to(document, self.inputs.clone());
        self.viewpoint = viewpoint;
    }

    pub(super) fn keep_own_version(&mut self) {
        if self.document.origin == Origin::Figure && self.document.is_edited() {
            self.own_versions.insert(self.document.name.clone(), self.document.clone());
        }
    }

    /// Hands whatever is now the user's text to whoever stores it.
    pub(super) fn tell_change(&self) {
        let is_figure = self.document.origin == Origin::Figure;
        (self.on_change)(
            &self.document,
            if is_figure { self.own_version() } else { Some(&self.document.source) },
        );
    }
}
