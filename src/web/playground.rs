//! The playground's own controls: a paste, dropped files, and the menus of language and dialect.

use std::cell::RefCell;

use web_sys::Element;

use super::library::Library;
use super::{Shared, dom, files};
use crate::app::{Command, Gesture, PASTED};
use crate::program::{Folder, Language, Source, is_code, recognise, with_choice};
use crate::trace::{Dialect, name_of};
use crate::workbook::escape;

pub const PAGE: &str = "playground";

thread_local! {
    /// The files that were last opened, if they hold several programs.
    static CHOICE: RefCell<Option<Folder>> = RefCell::default();
}

/// Images alone join the program that is there.
pub fn open_files(files: Result<files::Files, String>, workbench: &Shared, library: &Library) {
    let earlier = workbench.borrow().state.document.source.clone();
    let refusal = |why| Command::Notify(Some(why));
    let command = match files.map(|files| Folder::of(files).unzipped()) {
        Err(why) => refusal(why),
        Ok(folder) => match folder.added_to(&earlier) {
            Some(source) => source.map_or_else(refusal, Command::Reload),
            None => Command::Notify(open_folder(folder, library).unwrap_or_else(Some)),
        },
    };
    workbench.borrow_mut().apply(command).ok();
}

/// Returns what to say of the choice that it has made, if there was one.
fn open_folder(folder: Folder, library: &Library) -> Result<Option<String>, String> {
    let entries = folder.entries();
    let entry = entries.first().ok_or_else(|| folder.why_none())?;
    let mut source = folder.program(entry)?;
    let (mut unused, reached) = (Vec::new(), folder.reach(entry));
    // Whoever picks an image by itself means to use it, if not yet.
    for (path, content) in
        folder.files.iter().filter(|(path, _)| !path.contains('/') && !reached.contains(path))
    {
        let lone = Folder { files: [(path.clone(), content.clone())].into(), ..Folder::default() };
        match lone.added_to(&source) {
            Some(Ok(with_image)) => source = with_image,
            _ => unused.extend(is_code(path).then(|| path.clone())),
        }
    }
    library.start(source);
    CHOICE.set((entries.len() > 1).then_some(folder));
    show_entries();
    Ok(match entries.len() - 1 {
        0 if unused.is_empty() => None,
        0 => Some(format!("{entry} is run. It does not use {:.200}.", unused.join(", "))),
        others => {
            Some(format!("{entry} is run. Its name, at the top, offers {others} more from these files."))
        }
    })
}

pub fn show_entries() {
    let entries = CHOICE.with_borrow(|folder| folder.as_ref().map(Folder::entries));
    let button =
        |entry: &String| format!("<button type=\"button\" data-act=\"entry\">{}</button>", escape(entry));
    let html = entries
        .map(|all| format!("Run another of these files: {}", all.iter().map(button).collect::<String>()));
    dom::find("#entries").inspect(|place| place.set_inner_html(&html.unwrap_or_default()));
}

pub fn act(act: &str, control: &Element, workbench: &Shared, library: &Library) {
    let source = workbench.borrow().state.document.source.clone();
    match act {
        "paste" if !dom::value(control).trim().is_empty() => {
            library.start(Source::new(&dom::value(control)).named(PASTED));
            dom::set_value(control, "");
        }
        "entry" => {
            let entry = control.text_content().unwrap_or_default();
            match CHOICE.with_borrow(|folder| Some(folder.as_ref()?.program(&entry))) {
                Some(Ok(source)) => library.start(source),
                refusal => drop(workbench.borrow_mut().apply(Command::Notify(refusal.and_then(Result::err)))),
            }
        }
        "adopt" => {
            library.start(source);
            dom::window().location().set_hash(&format!("/{PAGE}")).ok();
        }
        "choose" => {
            let chosen =
                |id: &str| dom::find(&format!("#{id}")).map(|it| dom::value(&it)).unwrap_or_default();
            let language = Language::NAMES.iter().find(|it| it.0 == chosen("language")).map(|it| it.1);
            let dialect = Dialect::NAMES.iter().find(|it| it.0 == chosen("dialect")).map(|it| it.1);
            let text = with_choice(&source, language, dialect);
            workbench.borrow_mut().apply(Command::Edit { text, gesture: Gesture::Single }).ok();
        }
        _ => {}
    }
}

/// The page's text and lists are in a drawer, so that the editor has the room. See web/panes.js.
pub fn show_drawer(is_open: bool) {
    if !is_open && dom::find("[data-writing] #lesson:focus-within").is_some() {
        dom::focus(&dom::element("surface"));
    }
    dom::element("drawer").set_attribute("aria-expanded", &is_open.to_string()).ok();
}

/// The first entry of each menu says what has been recognised.
pub fn show_choice(source: &Source) {
    let (Some(languages), Some(dialects)) = (dom::find("#language"), dom::find("#dialect")) else { return };
    let (language, dialect) = recognise(source);
    let choices = [
        (languages, language.title(), name_of(&Language::NAMES, language)),
        (dialects, dialect.facts().title, name_of(&Dialect::NAMES, dialect)),
    ];
    for (menu, title, name) in choices {
        let is_chosen = source.text().contains(&format!("// @{} {name}", menu.id()));
        let label = if is_chosen || source.text().is_empty() {
            "Recognise it".into()
        } else {
            format!("{title} (recognised)")
        };
        menu.first_element_child().inspect(|first| first.set_text_content(Some(&label)));
        dom::set_value(&menu, if is_chosen { name } else { "" });
    }
}
