//! The reading pane. The address bar names its page, and its links and controls drive the workbench.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, KeyboardEvent, MouseEvent};

use super::editor::Editor;
use super::exercise::Exercises;
use super::form::Form;
use super::hang::HangGuard;
use super::keeper::Keeper;
use super::library::Library;
use super::local::Local;
use super::marking::{self, Marking};
use super::panes::Panes;
use super::storage::{self, Storage};
use super::{Shared, dom, embed, files, page, playground, recovery, share, work};
use crate::app::{Command, Switch};
use crate::program::ending;
use crate::workbook::work::{STUDENT, Student, is_work_file};
use crate::workbook::{FigureLink, Panel, Route, Workbook};

/// A checklist and a link's address wait for this long a pause in the typing, in milliseconds.
const TYPING_PAUSE: u32 = 500;

/// A checklist plays the program for ten seconds, so it waits this much longer.
const CHECKLIST_PAUSE: u32 = 1000;

pub struct Reader {
    workbook: Rc<Workbook>,
    local: Local,
    keeper: Rc<Keeper>,
    library: Library,
    /// There is none if no GPU back end starts, and the lessons can be read all the same.
    bench: OnceCell<Bench>,
    marking: Marking,
    route: RefCell<Route>,
    /// How far each page was scrolled when it was left, and which of its links had the focus.
    places: RefCell<FxHashMap<String, (f64, Option<usize>)>>,
    /// The workbench's revision, opening and text when they were last looked at, and how often the text has changed.
    revision: Cell<u32>,
    seen: RefCell<(u32, String)>,
    changes: Cell<u32>,
}

struct Bench {
    workbench: Shared,
    exercises: Exercises,
    guard: Rc<HangGuard>,
    form: Form,
    editor: Rc<Editor>,
    panes: Panes,
}

impl Reader {
    pub async fn start(workbook: Rc<Workbook>) -> Rc<Self> {
        let local = Local { is_used: current_route().lesson != embed::PAGE };
        let marking = Marking::new(workbook.clone(), local);
        let (bench, route, places, revision, seen, changes) = Default::default();
        let keeper = Rc::new(Keeper::new(Storage::open(local, &workbook).await));
        let library = Library::new(workbook.clone(), keeper.clone(), local);
        let reader = Rc::new(Self {
            workbook,
            local,
            keeper,
            library,
            bench,
            marking,
            route,
            places,
            revision,
            seen,
            changes,
        });
        reader.show_page();
        if !local.is_used {
            embed::let_the_host_scroll();
        }
        let listen =
            |target: &web_sys::EventTarget, event: &str, handler: fn(&Rc<Self>, &Event) -> Option<()>| {
                let this = reader.clone();
                dom::listen(target, event, move |event| handler(&this, &event).unwrap_or_default());
            };
        listen(&dom::window(), "hashchange", |this, _| {
            if (current_route().lesson == embed::PAGE) == this.local.is_used {
                return dom::window().location().reload().ok();
            }
            let left = this.show_page();
            this.later(async move |this| this.open_figure(Some(&left)).await);
            None
        });
        listen(&dom::window(), storage::CHANGED, |this, _| {
            this.library.share_own_versions();
            this.library.show();
            None
        });
        listen(&dom::window(), "beforeprint", |this, _| {
            page::illustrate(&this.workbook, &this.keeper);
            None
        });
        listen(&dom::element("alert"), "click", |this, event| {
            match dom::target(event)?.get_attribute("data-act")?.as_str() {
                "export" => this.later(async |this| this.keeper.export().await),
                _ => dom::set_alert(None),
            }
            None
        });
        listen(&dom::element("lesson"), "click", |this, event| {
            this.follow_link(event).or_else(|| go_to_heading(event)).or_else(|| this.act(event))
        });
        listen(&dom::element("lesson"), "input", Self::act);
        listen(&dom::element("lesson"), "keydown", |_, event| {
            event.dyn_ref::<KeyboardEvent>().filter(|key| key.key() == "Enter")?;
            // Enter in a field presses the button that finishes with it.
            let field = dom::target(event)
                .filter(|it| it.matches(".numbers input, [data-act=title]").unwrap_or(false))?;
            let within = field.closest(".exercise, [data-slot]").ok()??;
            let button = dom::all(&within, "[data-act=check], [data-act=rename]").into_iter().next()?;
            if field.has_attribute("data-act") {
                event.prevent_default();
                dom::focus(&button);
            }
            button.dyn_ref::<web_sys::HtmlElement>().map(|button| button.click())
        });
        let this = reader.clone();
        dom::intercept("keydown", move |event| {
            let is_typing =
                dom::target(&event).is_some_and(|it| it.matches("textarea, #editor *").unwrap_or(false));
            let key = event.dyn_ref::<KeyboardEvent>().filter(|key| !is_typing && !key.meta_key());
            if this.route.borrow().lesson == marking::PAGE
                && key.is_some_and(|key| this.marking.press(&key.key()))
            {
                event.prevent_default();
                event.stop_propagation();
            }
        });
        listen(&dom::window(), "dragover", |_, event| {
            event.prevent_default();
            None
        });
        let this = reader.clone();
        dom::intercept("drop", move |event| {
            // Dragged text may still go into a field.
            if event
                .dyn_ref::<web_sys::DragEvent>()
                .and_then(|drop| drop.data_transfer()?.files())
                .is_some_and(|files| files.length() > 0)
            {
                event.prevent_default();
                event.stop_propagation();
                this.take_files(&event);
            }
        });
        reader
    }

    pub async fn attach(self: &Rc<Self>, workbench: Shared) {
        let (keeper, guard) = (self.keeper.clone(), Rc::new(HangGuard::new(self.local)));
        workbench.borrow_mut().state.on_change =
            Box::new(move |document, source| keeper.save(document, source));
        let before = guard.clone();
        workbench.borrow_mut().state.before_run = Box::new(move |document| before.before_run(document));
        // A page can be left before its next pass, as one in a hidden tab is, without having hung.
        let (after, leaving) = (guard.clone(), workbench.clone());
        dom::listen(&dom::window(), "pagehide", move |_| {
            leaving.try_borrow().inspect(|workbench| after.after_run(&workbench.state)).ok();
        });
        self.marking.workbench.get_or_init(|| workbench.clone());
        self.library.workbench.get_or_init(|| workbench.clone());
        let editor = Editor::install(workbench.clone());
        let bench = self.bench.get_or_init(|| Bench {
            exercises: Exercises::new(workbench.clone(), self.keeper.clone()),
            form: Form::install(&workbench, &editor, self.local),
            panes: Panes::install(&workbench, self.local),
            editor,
            guard,
            workbench,
        });
        self.library.share_own_versions();
        self.open_figure(None).await;
        for command in recovery::resumption(&self.keeper).await.into_iter().flatten() {
            bench.workbench.borrow_mut().apply(command).ok();
        }
    }

    pub fn editor(&self) -> Option<&Rc<Editor>> {
        self.bench.get().map(|bench| &bench.editor)
    }

    /// For work that has to wait for the database.
    fn later(self: &Rc<Self>, work: impl AsyncFnOnce(Rc<Self>) + 'static) {
        let this = self.clone();
        spawn_local(async move { work(this).await });
    }

    /// Tells the guard against hanging that a run has ended.
    pub fn note_survival(&self) {
        self.bench.get().inspect(|bench| bench.guard.after_run(&bench.workbench.borrow().state));
    }

    /// Keeps the page up with the workbench, after each of its passes.
    pub fn follow_workbench(self: &Rc<Self>) {
        let Some(bench) = self.bench.get() else { return };
        bench.editor.follow();
        let state = &bench.workbench.borrow().state;
        if self.revision.replace(state.revision) == state.revision {
            return;
        }
        bench.guard.after_run(state);
        recovery::remember_view(state);
        bench.form.follow(state);
        bench.panes.follow(state);
        bench.exercises.follow(state);
        let mut seen = self.seen.borrow_mut();
        if (seen.0, seen.1.as_str()) == (state.openings, state.document.source.text()) {
            return;
        }
        if seen.0 != state.openings {
            playground::show_choice(&state.document.source);
            self.library.show();
        }
        *seen = (state.openings, state.document.source.text().to_owned());
        mark_open_card(&state.document.name);
        self.changes.set(self.changes.get() + 1);
        let (this, change) = (self.clone(), self.changes.get());
        spawn_local(async move {
            files::pause(TYPING_PAUSE).await;
            this.bench
                .get()
                .filter(|_| this.changes.get() == change)
                .inspect(|bench| this.after_typing(bench));
            files::pause(CHECKLIST_PAUSE).await;
            if let Some(bench) = this.bench.get().filter(|_| this.changes.get() == change) {
                bench.exercises.update_checklists();
            }
        });
    }

    fn after_typing(&self, bench: &Bench) {
        self.library.show();
        let state = &bench.workbench.borrow().state;
        playground::show_choice(&state.document.source);
        // The address follows the edits to a linked program, so that a reload keeps them.
        if self.route.borrow().lesson == page::OPEN && state.document.can_undo() {
            let address = format!("#/{}", share::fragment(state));
            dom::window()
                .history()
                .and_then(|it| it.replace_state_with_url(&JsValue::NULL, "", Some(&address)))
                .ok();
        }
    }

    /// Returns the route that was left.
    fn show_page(&self) -> Route {
        let (pane, route) = (dom::element("lesson"), current_route());
        let left = self.route.replace(route.clone());
        let focused = dom::all(&pane, "a").iter().position(|link| link.matches(":focus").unwrap_or(false));
        self.places.borrow_mut().insert(left.lesson.clone(), (pane.scroll_top().into(), focused));
        pane.remove_attribute("data-reviewing").ok();
        dom::set_mode("data-writing", route.lesson == playground::PAGE);
        page::show(&self.workbook, &self.keeper, self.local, &route);
        let project =
            self.workbook.page(&route.lesson).ok().filter(|page| self.workbook.asks_for_model(page));
        self.keeper.lesson.replace(project.map(|page| page.id.clone()));
        self.library.show();
        self.marking.show();
        playground::show_entries();
        self.seen.take();
        self.revision.take();
        // Only a look into the glossary and the like keeps the reader's place.
        let was_aside = self.workbook.page(&left.lesson).ok().is_none_or(|page| page.figures.is_empty());
        let (scroll, link) =
            self.places.borrow().get(&route.lesson).copied().filter(|_| was_aside).unwrap_or_default();
        // A screen reader goes on from where it was, or from the top of the new page.
        if self.local.is_used && self.bench.get().is_some() {
            dom::focus(
                link.and_then(|link| dom::all(&pane, "a").into_iter().nth(link)).as_ref().unwrap_or(&pane),
            );
        }
        pane.scroll_to_with_x_and_y(0.0, scroll);
        route.anchor.as_deref().and_then(seek_heading);
        left
    }

    /// Opens the figure that the address names, or the student's model, or else the page's first figure.
    async fn open_figure(self: &Rc<Self>, left: Option<&Route>) {
        if self.route.borrow().lesson == marking::PAGE {
            self.later(async |this| this.marking.restore().await);
        }
        let (Some(bench), route) = (self.bench.get(), self.route.borrow().clone()) else { return };
        let project = self.keeper.lesson.borrow().clone();
        let is_writing = route.lesson == playground::PAGE;
        let setting = [
            Command::SetOption(Switch::Starters, project.is_some()),
            Command::SetOption(Switch::Writing, is_writing),
        ];
        for command in setting.into_iter().chain([Command::Fill(None)]) {
            bench.workbench.borrow_mut().apply(command).ok();
        }
        let show_panels = |more: &[Panel]| {
            page::show_panels(&mut bench.workbench.borrow_mut(), |it| {
                Panel::USUAL.contains(&it) || more.contains(&it)
            });
        };
        match (route.lesson.as_str(), route.figure.as_deref()) {
            (embed::PAGE, target) => return embed::open(&bench.workbench, target.unwrap_or_default()),
            (page::OPEN, code) => {
                show_panels(&[Panel::Hierarchy, Panel::Chain]);
                let command = page::linked(code.unwrap_or_default()).unwrap_or_else(|why| {
                    dom::element("lesson").set_inner_html(&page::refusal(&why));
                    Command::Notify(Some(why))
                });
                return drop(bench.workbench.borrow_mut().apply(command));
            }
            (playground::PAGE, _) => {
                show_panels(&[Panel::Hierarchy, Panel::Chain]);
                self.library.resume().await;
                let is_empty = bench.workbench.borrow().state.document.source.text().is_empty();
                return playground::show_drawer(is_empty);
            }
            (work::PAGE, Some(target)) => return self.follow(FigureLink::parse(target)),
            _ => {}
        }
        let front = self.workbook.page("").ok();
        let Some(page) = self.workbook.page(&route.lesson).ok().or(front.filter(|_| left.is_none())) else {
            return;
        };
        let front = front.filter(|_| left.is_none()).and_then(|front| self.workbook.first_figure(front));
        let Some(first) = self.workbook.first_figure(page).or(front) else { return };
        show_panels(&page.panels);
        page.panels
            .iter()
            .rev()
            .for_each(|panel| _ = bench.workbench.borrow_mut().apply(Command::Raise(*panel)));
        let (is_still, open) = {
            let state = &bench.workbench.borrow().state;
            (state.is_on(Switch::ReducedMotion), state.document.name.clone())
        };
        let comes_back = left.is_some_and(|left| left.anchor.is_some())
            && page.figures.iter().any(|link| link.file == open);
        let model = project
            .and_then(|lesson| self.library.last_program(Some(&lesson)))
            .filter(|_| route.figure.is_none());
        if let Some(slot) = model {
            let holds_it = super::keeper::slot_of(&bench.workbench.borrow().state.document) == slot;
            if holds_it || self.library.open(&slot).await {
                return;
            }
        }
        match route.figure {
            Some(target) => self.follow(FigureLink::parse(&target)),
            None if comes_back => {}
            None => self.follow(Ok(FigureLink { play: first.play && !is_still, ..first.clone() })),
        }
        if route.lesson.is_empty() && !is_still {
            bench.workbench.borrow_mut().apply(Command::Tour).ok();
        }
    }

    fn follow_link(&self, event: &Event) -> Option<()> {
        // With a key held, the browser opens the link's own address elsewhere.
        let click = event
            .dyn_ref::<MouseEvent>()
            .filter(|click| !(click.ctrl_key() || click.meta_key() || click.shift_key()))?;
        let anchor = dom::target(event)?.closest("[data-figure]").ok()??;
        let link = FigureLink::parse(&anchor.get_attribute("data-figure")?);
        dom::find("[data-followed]").map(|last| last.remove_attribute("data-followed"));
        anchor.set_attribute("data-followed", "").ok();
        event.prevent_default();
        match (self.bench.get(), link.as_ref().ok().and_then(|link| self.workbook.figure(&link.file).ok())) {
            // In the playground, a figure is something to start from.
            (Some(_), Some(starter)) if self.route.borrow().lesson == playground::PAGE => {
                self.library.start(starter.clone())
            }
            _ => self.follow(link),
        }
        // After a mouse click the arrow keys should step. A reader who used the keyboard keeps their place.
        (click.detail() > 0).then(|| dom::focus(&dom::element("surface")));
        Some(())
    }

    fn follow(&self, link: Result<FigureLink, String>) {
        let Some(Bench { workbench, .. }) = self.bench.get() else { return };
        // The workbench shows its own reason for any refusal.
        let command = link.map_or_else(|why| Command::Notify(Some(page::blame_link(why))), Command::Follow);
        workbench.borrow_mut().apply(command).ok();
        mark_open_card(&workbench.borrow().state.document.name);
    }

    /// A button acts when it is clicked, and any other control when its value changes.
    fn act(self: &Rc<Self>, event: &Event) -> Option<()> {
        let control = dom::target(event)
            .filter(|control| (control.tag_name() == "BUTTON") == (event.type_() == "click"))?;
        let act = control.get_attribute("data-act").unwrap_or_else(|| "fill".into());
        match (act.as_str(), control.closest(".exercise").ok()?) {
            (_, Some(section)) => self.bench.get()?.exercises.act(&act, &control, &section),
            ("files", _) => self.take_files(event),
            ("dismiss", _) => {
                self.local.set(page::HINT_KEY, "1");
                control.closest("aside").ok()??.remove();
                dom::focus(&dom::element("lesson"));
            }
            _ if self.route.borrow().lesson == marking::PAGE => {
                self.later(async move |this| this.marking.act(&act, &control).await)
            }
            ("student", _) => {
                self.keeper.set(STUDENT, &Student { name: dom::value(&control), ..self.keeper.student() })
            }
            ("student-id", _) => {
                self.keeper.set(STUDENT, &Student { id: dom::value(&control), ..self.keeper.student() })
            }
            ("export", _) => self.later(async |this| this.keeper.export().await),
            ("paste" | "adopt" | "choose" | "entry", _) => {
                playground::act(&act, &control, &self.bench.get()?.workbench, &self.library)
            }
            _ => self.later(async move |this| this.library.act(&act, &control).await),
        }
        Some(())
    }

    /// Files go to the marking page if that is open, and else to the playground.
    fn take_files(self: &Rc<Self>, event: &Event) {
        let (this, reading) = (self.clone(), files::read(event));
        let is_import = dom::target(event).is_some_and(|it| it.id() == "import");
        let purpose = dom::target(event)
            .and_then(|it| it.closest("[data-purpose]").ok()??.get_attribute("data-purpose"));
        spawn_local(async move {
            let (files, is_marking) = (reading.await, this.route.borrow().lesson == marking::PAGE);
            match (files, this.bench.get()) {
                (Ok(files), _) if is_marking => this.marking.take(files, purpose.as_deref()).await,
                (Err(why), _) if is_marking => this.marking.refuse(why),
                (Ok(files), _)
                    if this.local.is_used && files.len() == 1 && ending(&files[0].0) == "rubric" =>
                {
                    dom::window().location().set_hash(&format!("/{}", marking::PAGE)).ok();
                    this.marking.take(files, None).await
                }
                (Ok(files), _)
                    if this.local.is_used
                        && (is_import || files.iter().any(|(name, _)| is_work_file(name))) =>
                {
                    this.library.import(&files).await;
                    work::fill(&this.workbook, &this.keeper);
                    this.library.show();
                    dom::window().location().set_hash(&format!("/{}", work::PAGE)).ok();
                }
                (files, Some(bench)) if !this.local.is_used || this.keeper.lesson.borrow().is_some() => {
                    playground::open_files(files, &bench.workbench, &this.library)
                }
                (files, Some(bench)) => {
                    playground::open_files(files, &bench.workbench, &this.library);
                    dom::window().location().set_hash(&format!("/{}", playground::PAGE)).ok();
                }
                (_, None) => {}
            }
        });
    }
}

pub fn mark_open_card(file: &str) {
    for card in dom::all(&dom::element("lesson"), ".card") {
        let is_open = card.get_attribute("data-file").as_deref() == Some(file);
        if is_open {
            card.set_attribute("aria-current", "true")
        } else {
            card.remove_attribute("aria-current")
        }
        .ok();
    }
}

/// A link within the page leaves the figure and the exercises as they are.
fn go_to_heading(event: &Event) -> Option<()> {
    let anchor = dom::target(event)?.closest("[data-heading]").ok()??.get_attribute("data-heading")?;
    event.prevent_default();
    let heading = seek_heading(&anchor)?;
    heading.set_attribute("tabindex", "-1").ok();
    dom::focus(&heading);
    Some(())
}

fn seek_heading(anchor: &str) -> Option<web_sys::Element> {
    dom::find(".sought").inspect(|earlier| earlier.set_class_name(""));
    let heading = dom::document().get_element_by_id(&format!("h-{anchor}"))?;
    heading.set_class_name("sought");
    heading.scroll_into_view();
    Some(heading)
}

fn current_route() -> Route {
    Route::parse(&dom::window().location().hash().unwrap_or_default())
}
