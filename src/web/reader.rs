//! The reading pane. The address bar names its page, and its links and controls drive the workbench.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, KeyboardEvent, MouseEvent};

use super::exercise::Exercises;
use super::files::Browser;
use super::form::Form;
use super::keeper::Keeper;
use super::marking::{self, Marking};
use super::playground::{self, Playground};
use super::{Shared, dom, embed, files, page, recovery, share, work};
use crate::app::{Command, Origin, Switch};
use crate::workbook::work::{Shelf, is_work_file};
use crate::workbook::{FigureLink, Panel, Route, Workbook};

/// A checklist and a link's address wait for this long a pause in the typing, in milliseconds.
const TYPING_PAUSE: u32 = 500;

pub struct Reader {
    workbook: Rc<Workbook>,
    shelf: Browser,
    keeper: Rc<Keeper>,
    /// There is none if no GPU back end starts, and the lessons can be read all the same.
    bench: OnceCell<Bench>,
    marking: Marking,
    route: RefCell<Route>,
    /// How far each page was scrolled when it was left.
    scrolled: RefCell<FxHashMap<String, f64>>,
    /// The workbench's revision, opening and text when they were last looked at, and how often the text has changed.
    revision: Cell<u32>,
    seen: RefCell<(u32, String)>,
    changes: Cell<u32>,
}

struct Bench {
    workbench: Shared,
    exercises: Exercises,
    playground: Playground,
    form: Form,
}

impl Reader {
    pub fn start(workbook: Rc<Workbook>) -> Rc<Self> {
        let shelf = Browser { is_used: current_route().lesson != embed::PAGE };
        let (bench, marking, route, scrolled, revision, seen, changes) = Default::default();
        let keeper = Rc::new(Keeper::new(shelf));
        let reader = Rc::new(Self {
            workbook,
            shelf,
            keeper,
            bench,
            marking,
            route,
            scrolled,
            revision,
            seen,
            changes,
        });
        reader.show_page();
        if !shelf.is_used {
            embed::let_the_host_scroll();
        }
        let listen =
            |target: &web_sys::EventTarget, event: &str, handler: fn(&Rc<Self>, &Event) -> Option<()>| {
                let this = reader.clone();
                dom::listen(target, event, move |event| handler(&this, &event).unwrap_or_default());
            };
        listen(&dom::window(), "hashchange", |this, _| {
            if (current_route().lesson == embed::PAGE) == this.shelf.is_used {
                return dom::window().location().reload().ok();
            }
            let left = this.show_page();
            this.open_figure(Some(&left));
            // A screen reader goes on from the top of the new page.
            this.shelf.is_used.then(|| dom::focus(&dom::element("lesson")))
        });
        listen(&dom::window(), "beforeprint", |this, _| {
            page::illustrate(&this.workbook);
            None
        });
        listen(&dom::element("alert"), "click", |this, event| {
            match dom::target(event)?.get_attribute("data-act")?.as_str() {
                "export" => this.keeper.download(),
                _ => dom::set_alert(None),
            }
            None
        });
        listen(&dom::element("lesson"), "click", |this, event| {
            this.follow_link(event).or_else(|| this.act(event))
        });
        listen(&dom::element("lesson"), "input", Self::act);
        listen(&dom::element("lesson"), "keydown", |_, event| {
            event.dyn_ref::<KeyboardEvent>().filter(|key| key.key() == "Enter")?;
            let section = dom::target(event)?.closest(".numbers").ok()??.parent_element()?;
            dom::all(&section, "[data-act=check]")
                .first()?
                .dyn_ref::<web_sys::HtmlElement>()
                .map(|check| check.click())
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

    pub fn attach(&self, workbench: Shared) {
        let keeper = self.keeper.clone();
        workbench.borrow_mut().state.before_run = Box::new(move |document| keeper.before_run(document));
        // A page can be left before its next pass, as one in a hidden tab is, without having hung.
        let (keeper, leaving) = (self.keeper.clone(), workbench.clone());
        dom::listen(&dom::window(), "pagehide", move |_| {
            leaving.try_borrow().inspect(|workbench| keeper.after_run(&workbench.state)).ok();
        });
        let bench = self.bench.get_or_init(|| Bench {
            exercises: Exercises::new(workbench.clone(), self.keeper.clone()),
            playground: Playground { workbench: workbench.clone(), keeper: self.keeper.clone() },
            form: Form::install(&workbench, self.shelf),
            workbench,
        });
        let apply = |command| drop(bench.workbench.borrow_mut().apply(command));
        self.keeper.drafts().into_iter().map(Command::SetDraft).for_each(apply);
        self.open_figure(None);
        recovery::resumption().into_iter().flatten().for_each(apply);
    }

    /// Keeps the page up with the workbench, after each of its passes.
    pub fn follow_workbench(self: &Rc<Self>) {
        let Some(bench) = self.bench.get() else { return };
        let state = &bench.workbench.borrow().state;
        if self.revision.replace(state.revision) == state.revision {
            return;
        }
        self.keeper.after_run(state);
        recovery::remember_sight(state);
        bench.form.follow(state);
        bench.exercises.follow(state);
        let mut seen = self.seen.borrow_mut();
        if (seen.0, seen.1.as_str()) == (state.openings, state.document.source.text()) {
            return;
        }
        *seen = (state.openings, state.document.source.text().to_owned());
        mark_open_card(&state.document.name);
        if self.route.borrow().lesson == playground::PAGE {
            bench.playground.show_choice();
        }
        self.changes.set(self.changes.get() + 1);
        let (this, change) = (self.clone(), self.changes.get());
        spawn_local(async move {
            files::pause(TYPING_PAUSE).await;
            this.bench
                .get()
                .filter(|_| this.changes.get() == change)
                .inspect(|bench| this.after_typing(bench));
        });
    }

    fn after_typing(&self, bench: &Bench) {
        bench.exercises.update_checklists();
        // A linked program is not stored, so its edits are kept in the address.
        let state = &bench.workbench.borrow().state;
        if self.route.borrow().lesson == page::OPEN
            && state.document.origin == Origin::Link
            && state.document.can_undo()
        {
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
        self.scrolled.borrow_mut().insert(left.lesson.clone(), pane.scroll_top().into());
        page::show(&self.workbook, &self.keeper, self.shelf, &route);
        self.marking.show_rows();
        self.seen.take();
        self.revision.take();
        // Only a look into the glossary and the like keeps the reader's place.
        let was_aside = self.workbook.page(&left.lesson).ok().is_none_or(|page| page.figures.is_empty());
        let place = self.scrolled.borrow().get(&route.lesson).copied().filter(|_| was_aside);
        pane.scroll_to_with_x_and_y(0.0, place.unwrap_or(0.0));
        if let Some(heading) =
            route.anchor.and_then(|anchor| dom::document().get_element_by_id(&format!("h-{anchor}")))
        {
            heading.set_class_name("sought");
            heading.scroll_into_view();
        }
        left
    }

    /// Opens the figure that the address names, or else the page's first.
    fn open_figure(&self, left: Option<&Route>) {
        let (Some(bench), route) = (self.bench.get(), self.route.borrow().clone()) else { return };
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
                bench.playground.enter();
                return bench.playground.show_choice();
            }
            (work::PAGE, Some(target)) => return self.follow(FigureLink::parse(target)),
            _ => {}
        }
        let front = self.workbook.page("").ok();
        let Some(page) = self.workbook.page(&route.lesson).ok().or(front.filter(|_| left.is_none())) else {
            return;
        };
        let front = front.filter(|_| left.is_none()).and_then(|front| front.figures.first());
        let Some(first) = page.figures.first().or(front) else { return };
        show_panels(&page.panels);
        let (is_still, open) = {
            let state = &bench.workbench.borrow().state;
            (state.is_on(Switch::ReducedMotion), state.document.name.clone())
        };
        let comes_back = left.is_some_and(|left| left.anchor.is_some())
            && page.figures.iter().any(|link| link.file == open);
        match route.figure {
            Some(target) => self.follow(FigureLink::parse(&target)),
            None if comes_back => {}
            None => self.follow(Ok(FigureLink { play: first.play && !is_still, ..first.clone() })),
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
            (Some(bench), Some(starter)) if self.route.borrow().lesson == playground::PAGE => {
                bench.playground.open(starter.clone())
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
                self.shelf.set(page::HINT_KEY, "1");
                control.closest("aside").ok()??.remove();
                dom::focus(&dom::element("lesson"));
            }
            _ if self.route.borrow().lesson == marking::PAGE => self.marking.act(&act),
            _ if self.route.borrow().lesson == work::PAGE => {
                work::act(&act, &control, &self.workbook, &self.keeper)
            }
            _ => self.bench.get()?.playground.act(&act, &control),
        }
        Some(())
    }

    /// Files go to the marking page if that is open, and else to the playground.
    fn take_files(self: &Rc<Self>, event: &Event) {
        let (this, reading) = (self.clone(), files::read(event));
        let is_import = dom::target(event).is_some_and(|it| it.id() == "import");
        let is_standard =
            dom::target(event).is_some_and(|it| it.closest("#standard").is_ok_and(|found| found.is_some()));
        spawn_local(async move {
            let (files, is_marking) = (reading.await, this.route.borrow().lesson == marking::PAGE);
            match (files, this.bench.get()) {
                (Ok(files), _) if is_marking && is_standard => {
                    this.marking.set_standard(files, &this.workbook).await
                }
                (Ok(files), _) if is_marking => this.marking.set_submissions(files, &this.workbook).await,
                (Ok(files), _) if is_import || files.iter().any(|(name, _)| is_work_file(name)) => {
                    work::import(&files, &this.keeper)
                }
                (files, Some(bench)) if !this.shelf.is_used => bench.playground.open_files(files),
                (files, Some(bench)) => {
                    bench.playground.open_files(files);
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

fn current_route() -> Route {
    Route::parse(&dom::window().location().hash().unwrap_or_default())
}
