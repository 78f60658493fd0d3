//! Going from student to student, with each one's program in the workbench.

use web_sys::Element;

use super::{Marking, shelf};
use crate::app::{Command, Origin, Switch};
use crate::web::dom;
use crate::workbook::Panel;
use crate::workbook::kept::ViewState;

/// The setting that names the submission under review.
pub const CURRENT: &str = "reviewing";

/// The one that holds a copy of the reviews.
pub const LATEST: &str = "reviews";

impl Marking {
    /// `]` and `[` go to the next and the last student. Returns whether the key was one of those.
    pub fn press(&self, key: &str) -> bool {
        let count = self.desk.borrow().rows.len();
        let next = match (key, self.desk.borrow().current) {
            _ if count == 0 => return false,
            ("]", current) => current.map_or(0, |it| (it + 1).min(count - 1)),
            ("[", current) => current.unwrap_or(0).saturating_sub(1),
            _ => return false,
        };
        self.go_to(Some(next));
        true
    }

    pub(super) fn review(&self, act: &str, control: &Element) {
        let (value, subject) = (dom::value(control), control.get_attribute("data-for").unwrap_or_default());
        match act {
            "next" => drop(self.press("]")),
            "previous" => drop(self.press("[")),
            "student" => self.go_to(subject.parse().ok()),
            "witness" => self.open_current(true),
            "entry" => {
                let desk = &mut *self.desk.borrow_mut();
                let (Some(index), Some((_, standard))) = (desk.current, &desk.standard) else { return };
                desk.reviews.entries.insert(desk.submissions[index].file.clone(), value);
                desk.rows[index] = standard.mark(&desk.with_entry(&desk.submissions[index]), true);
                desk.finish();
            }
            "mark" | "comment" => {
                let desk = &mut *self.desk.borrow_mut();
                let Some(row) = desk.current.and_then(|index| desk.rows.get(index)) else { return };
                let review = desk.reviews.reviews.entry(row.key.clone()).or_default();
                match value.parse::<f64>() {
                    _ if act == "comment" => review.comment = value,
                    Ok(marks) if marks.is_finite() => drop(review.marks.insert(subject, marks)),
                    _ => drop(review.marks.remove(&subject)),
                }
            }
            _ => {}
        }
        if act == "entry" {
            self.open_current(false);
        }
    }

    pub(super) async fn keep_reviews(&self) {
        let file = self.desk.borrow().reviews.to_file();
        // The database writes late, and a reload may not wait for it.
        self.local.remove(LATEST);
        self.local.set(LATEST, &file);
        if !shelf::keep("reviews", &vec![("reviews".into(), file.into_bytes())]).await {
            self.desk.borrow_mut().problem =
                Some("This browser would not keep your marks. Press “My marks” to save them.".into());
            self.show();
        }
    }

    fn go_to(&self, index: Option<usize>) {
        self.desk.borrow_mut().current = index;
        let file = index.and_then(|index| Some(self.desk.borrow().submissions.get(index)?.file.clone()));
        self.local.set(CURRENT, &file.unwrap_or_default());
        self.open_current(false);
        // Afresh, so that no field keeps what was typed for the last student.
        dom::find("#review").inspect(|review| review.set_inner_html(""));
        self.show();
        dom::find("#review h2").or(dom::find("#marks .rows")).inspect(dom::focus);
    }

    /// It plays, unless it is opened at the pose in which it fails.
    pub(super) fn open_current(&self, at_witness: bool) {
        let (desk, Some(workbench)) = (self.desk.borrow(), self.workbench.get()) else { return };
        let Some(index) = desk.current.filter(|_| dom::find("#marks").is_some()) else { return };
        let source = desk.with_entry(&desk.submissions[index]).open().2;
        let witness = desk.rows.get(index).and_then(|row| row.witness.clone()).filter(|_| at_witness);
        let (pose, time) = witness.unwrap_or_default();
        let notice = source.as_ref().err().cloned();
        // Whoever has no program must not seem to have the last student's.
        let source = source.unwrap_or_else(|_| crate::program::Source::new("").named("no program"));
        let workbench = &mut *workbench.borrow_mut();
        let plays = !at_witness && !workbench.state.is_on(Switch::ReducedMotion);
        let opening = Command::Restore {
            source,
            origin: Origin::Link,
            view: ViewState { pose, time, ..ViewState::default() },
        };
        let tree = [Command::ShowPanel(Panel::Hierarchy, true), Command::Raise(Panel::Hierarchy)];
        for command in [opening]
            .into_iter()
            .chain(tree)
            .chain(plays.then_some(Command::Play))
            .chain([Command::Notify(notice)])
        {
            workbench.apply(command).ok();
        }
    }
}
