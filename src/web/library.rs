//! The student's programs, versions of figures and answers: opening, renaming, deleting and bringing back.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use web_sys::Element;

use super::keeper::{Keeper, report_unreadable, slot_of};
use super::library_view::{PAGE_OF_VERSIONS, View};
use super::local::Local;
use super::{Shared, dom, files, playground};
use crate::app::{Command, Gesture, Origin, Switch};
use crate::program::{Source, as_files};
use crate::workbook::work::{self, Store, Title, Version, Work};
use crate::workbook::{FigureLink, Workbook};

/// Holds the slot of the program that was last in the workbench.
const LAST_OPENED: &str = "last-opened";

pub struct Library {
    workbook: Rc<Workbook>,
    keeper: Rc<Keeper>,
    local: Local,
    /// There is none if no GPU back end starts, and the work can be downloaded all the same.
    pub workbench: OnceCell<Shared>,
    view: RefCell<View>,
}

impl Library {
    pub fn new(workbook: Rc<Workbook>, keeper: Rc<Keeper>, local: Local) -> Self {
        Self { workbook, keeper, local, workbench: OnceCell::new(), view: RefCell::default() }
    }

    /// Brings the page's lists up to date. The thing in the workbench is chosen whenever that changes.
    pub fn show(&self) {
        let view = &mut *self.view.borrow_mut();
        if let Some(open) = self.open_slot().filter(|open| *open != view.open) {
            if open.starts_with(work::PROGRAM) && self.keeper.store().current(&open).is_some() {
                self.local.set(LAST_OPENED, &open);
            }
            *view = View { chosen: open.clone(), open, ..View::default() };
        }
        let store = self.keeper.store();
        let name = store.current(&view.open).and_then(|_| store.name_of(&view.open, &self.workbook));
        dom::set_text(&dom::element("drawer"), name.as_deref().unwrap_or("Open a program"));
        view.show(&store, &self.workbook, self.keeper.lesson.borrow().as_deref());
    }

    /// Of all programs or of one lesson's models, the one that was last opened, or else last saved.
    pub fn last_program(&self, lesson: Option<&str>) -> Option<String> {
        let store = self.keeper.store();
        let is_wanted = |version: &Version| {
            let title = store.title(&version.slot[work::PROGRAM.len()..]);
            !version.is_deletion() && (lesson.is_none() || title.lesson.as_deref() == lesson)
        };
        let slots: Vec<String> =
            store.slots(work::PROGRAM).into_iter().filter(is_wanted).map(|it| it.slot).collect();
        let mut recent = self.open_slot().into_iter().chain(self.local.get(LAST_OPENED));
        recent.find(|slot| slots.contains(slot)).or(slots.into_iter().next())
    }

    /// Puts the program that was last in use into the workbench, or an empty one.
    pub async fn resume(&self) {
        match self.last_program(None) {
            Some(slot) if self.open_slot().as_ref() == Some(&slot) || self.open(&slot).await => {}
            _ => self.run(Command::Open(Source::new("").named("untitled"))),
        }
    }

    /// Opens a text as a new program.
    pub fn start(&self, source: Source) {
        self.run(Command::Open(source));
        playground::show_drawer(false);
    }

    /// Puts what a slot now holds into the workbench, and returns whether that could be done.
    pub async fn open(&self, slot: &str) -> bool {
        let opening = self.openings();
        let Some(source) = self.current_source(slot).await else { return false };
        // The reader may have gone on to something else while it loaded.
        if self.openings() != opening {
            return true;
        }
        self.keeper.reopen(slot);
        if let Some(id) = slot.strip_prefix(work::PROGRAM) {
            self.run(Command::OpenOwn(id.to_owned(), source));
        } else if let Some(file) = slot.strip_prefix(work::FIGURE) {
            self.apply(Command::Follow(FigureLink::to(file)));
            self.share_own_versions();
            self.apply(Command::ShowOwnVersion(true));
        } else {
            self.apply(Command::Restore { source, origin: Origin::Link, view: Default::default() });
        }
        true
    }

    pub fn share_own_versions(&self) {
        self.apply(Command::SetOwnVersions(self.keeper.own_versions()));
    }

    pub async fn act(&self, act: &str, control: &Element) {
        let slot =
            control.closest("[data-slot]").ok().flatten().and_then(|row| row.get_attribute("data-slot"));
        let slot = slot.unwrap_or_default();
        match act {
            "open" => self.choose(&slot).await,
            "new" => {
                self.choose(&self.keeper.add_program("untitled", &Source::new("").named("untitled"))).await
            }
            "duplicate" => self.duplicate(&slot).await,
            "rename" => self.view.borrow_mut().is_renaming ^= true,
            "title" => self.rename(&slot, dom::value(control)),
            "download" => self.download(&slot).await,
            "delete" => self.delete(&slot).await,
            "versions" | "older" => self.list_versions(&slot, act == "older").await,
            "bring-back" => self.bring_back(&control.get_attribute("data-version").unwrap_or_default()).await,
            "purge" if confirm("Delete this and its earlier versions for good?") => {
                self.keeper.storage.purge(&slot).await
            }
            _ => return,
        }
        self.show();
        match act {
            "rename" => dom::select_text("#lesson [data-act=title]"),
            "new" => playground::show_drawer(false),
            _ => {}
        }
    }

    pub async fn import(&self, files: &files::Files) {
        let read = |(name, bytes): &(String, Vec<u8>)| {
            Work::from_file(bytes, &self.workbook).map_err(|why| format!("{name} cannot be opened: {why}."))
        };
        let works = match files.iter().map(read).collect::<Result<Vec<_>, _>>() {
            Ok(works) => works,
            Err(why) => return dom::set_alert(Some(&why)),
        };
        let mut summaries = Vec::new();
        for ((name, _), work) in files.iter().zip(works) {
            let imported = self.keeper.storage.change(|store| store.import(&work, work::now()));
            summaries.push(format!("{name}: {}", imported.summary(&self.keeper.store(), &self.workbook)));
            for slot in imported.replaced.iter().chain(&imported.added) {
                self.refresh(slot).await;
            }
        }
        self.share_own_versions();
        self.view.borrow_mut().imported = summaries.join(" ");
    }

    async fn choose(&self, slot: &str) {
        let can_open = !slot.starts_with(work::ANSWER) && self.keeper.store().current(slot).is_some();
        if can_open && (slot.starts_with(work::FIGURE) || self.open_slot().as_deref() != Some(slot)) {
            self.open(slot).await;
        }
        let open = self.open_slot().unwrap_or_default();
        self.view.replace(View { chosen: slot.to_owned(), open: open.clone(), ..View::default() });
        if open == slot && slot.starts_with(work::PROGRAM) {
            self.local.set(LAST_OPENED, slot);
        }
    }

    async fn duplicate(&self, slot: &str) {
        let Some(source) = self.current_source(slot).await else { return };
        let name = self.keeper.store().name_of(slot, &self.workbook).unwrap_or_default();
        self.choose(&self.keeper.add_program(&name, &source)).await;
    }

    fn rename(&self, slot: &str, title: String) {
        let id = slot.strip_prefix(work::PROGRAM).unwrap_or_default();
        let renamed = Title { title, ..self.keeper.store().title(id) };
        self.keeper.set(&format!("{}{id}", work::TITLE), &renamed);
    }

    async fn download(&self, slot: &str) {
        let Some(source) = self.current_source(slot).await else { return };
        for (name, bytes) in as_files(&source) {
            files::download(&name, &bytes);
            // A browser drops downloads that come in a burst.
            files::pause(150).await;
        }
    }

    async fn delete(&self, slot: &str) {
        self.keeper.put(slot, Store::deletion());
        if self.open_slot().as_deref() == Some(slot) {
            match slot.strip_prefix(work::FIGURE) {
                Some(file) => self.apply(Command::Follow(FigureLink::to(file))),
                None => self.resume().await,
            }
        }
        self.share_own_versions();
    }

    async fn list_versions(&self, slot: &str, is_for_more: bool) {
        let shown = self.view.borrow().versions;
        let wanted = if is_for_more || shown == 0 { shown + PAGE_OF_VERSIONS } else { 0 };
        let ids = {
            let store = self.keeper.store();
            store
                .latest(slot)
                .into_iter()
                .chain(store.earlier(slot))
                .take(wanted + 1)
                .map(|it| it.id)
                .collect()
        };
        self.keeper.storage.load(ids).await;
        self.view.borrow_mut().versions = wanted;
    }

    async fn bring_back(&self, id: &str) {
        self.keeper.storage.load(vec![id.to_owned()]).await;
        let record = self.keeper.store().record(id).map(str::to_owned);
        let (Some(Version { slot, .. }), Some(record)) = (Version::parse(id), record) else { return };
        self.keeper.put(&slot, &record);
        self.refresh(&slot).await;
        self.choose(&slot).await;
    }

    /// A slot has a new text, which the workbench must show if it holds that thing.
    async fn refresh(&self, slot: &str) {
        self.keeper.reopen(slot);
        if self.open_slot().as_deref() != Some(slot) {
            return;
        }
        match slot.strip_prefix(work::ANSWER).map(|file| self.keeper.reply(file).code) {
            Some(Some(text)) => self.apply(Command::Edit { text, gesture: Gesture::Single }),
            Some(None) => {}
            None => _ = self.open(slot).await,
        }
    }

    async fn current_source(&self, slot: &str) -> Option<Source> {
        let version = self.keeper.store().current(slot)?;
        self.keeper.source(&version.id).await.map_err(|why| report_unreadable(&why)).ok()
    }

    fn open_slot(&self) -> Option<String> {
        Some(slot_of(&self.workbench.get()?.borrow().state.document))
    }

    fn openings(&self) -> Option<u32> {
        Some(self.workbench.get()?.borrow().state.openings)
    }

    /// Opens a program, and plays it if it moves.
    fn run(&self, opening: Command) {
        self.apply(opening);
        let Some(workbench) = self.workbench.get() else { return };
        let plays = {
            let state = &workbench.borrow().state;
            state.live.reads_clock() && !state.is_on(Switch::ReducedMotion)
        };
        if plays {
            self.apply(Command::Play);
        }
        playground::show_choice(&workbench.borrow().state.document.source);
    }

    fn apply(&self, command: Command) {
        if let Some(workbench) = self.workbench.get() {
            workbench.borrow_mut().apply(command).ok();
        }
    }
}

fn confirm(question: &str) -> bool {
    dom::window().confirm_with_message(question).unwrap_or(false)
}
