//! The sheet under the picture, which says why a part is where it is and holds the handles that edit the code.

use egui::text::LayoutJob;
use egui::{Align, Color32, CursorIcon, Layout, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::Cx;
use crate::app::panels::factor;
use crate::app::widgets::{self, Emphasis};
use crate::app::{Command, Handle, Tool, landmark, theme};
use crate::edit::{Edit, Intent, has_graph};

pub const HEIGHT: f32 = 146.0;

const STACK_TOOLS: [(&str, Tool); 5] = [
    ("Why?", Tool::Why),
    ("Move", Tool::Move),
    ("Order", Tool::Order),
    ("Wrap", Tool::Wrap),
    ("Add", Tool::Add),
];
const GRAPH_TOOLS: [(&str, Tool); 4] =
    [("Why?", Tool::Why), ("Move", Tool::Move), ("Order", Tool::Order), ("Parent", Tool::Parent)];

/// The menu of parents lists so many.
const MAX_PARENTS: usize = 100;

/// A longer chain shows only its end.
const MAX_FACTORS: usize = 12;

pub fn show(ui: &mut Ui, cx: &mut Cx, tool: Tool, rect: Rect) {
    widgets::frame(ui, rect);
    landmark::set(ui, "Edit sheet", rect);
    let (top, body) = rect.split_top_bottom_at_y(rect.top() + widgets::HEADER + 2.0);
    let top = top.shrink2(vec2(6.0, 0.0));
    let mut tabs = widgets::region(ui, ("sheet", "tabs"), top, Layout::left_to_right(Align::Center));
    tabs.spacing_mut().item_spacing.x = 1.0;
    let tools: &[_] = if has_graph(cx.state.scene()) { &GRAPH_TOOLS } else { &STACK_TOOLS };
    if let Some(chosen) = widgets::tabs(&mut tabs, tool, tools) {
        cx.send(Command::Handle(Handle::Open(Some(chosen))));
    }
    let rest = top.with_min_x(tabs.min_rect().right());
    let mut ends = widgets::region(ui, ("sheet", "ends"), rest, Layout::right_to_left(Align::Center));
    ends.spacing_mut().item_spacing.x = 1.0;
    let close = widgets::cross_button(&mut ends, "Stop editing").on_hover_text("Back to the steps (Esc)");
    cx.on_click(close, Command::Handle(Handle::Open(None)));
    if cx.state.document.can_undo() && widgets::fits(&ends, "Undo", 0.0) {
        cx.on_click(widgets::button(&mut ends, "Undo", Emphasis::Quiet), Command::Undo);
    }

    let mut body = widgets::region(
        ui,
        ("sheet", "body"),
        body.shrink2(vec2(1.0, 0.0)).with_max_y(rect.bottom() - 4.0),
        Layout::top_down(Align::Min),
    );
    widgets::scrolled(&mut body, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let hint = match tool {
            Tool::Why => why(ui, cx),
            Tool::Move => {
                "Drag a part, or a pivot's ring. The numbers that place it are rewritten in the code.".into()
            }
            Tool::Order => order(ui, cx),
            Tool::Wrap => wrap(ui, cx),
            Tool::Add => add(cx),
            Tool::Parent => parent(ui, cx),
        };
        status(ui, cx, &hint);
    });
}

/// What the ghost would do, or else what has just been done, and how to go on.
fn status(ui: &mut Ui, cx: &Cx, hint: &str) {
    let handles = &cx.state.handles;
    match handles.proposal.as_ref().map(|proposal| (&proposal.intent, &proposal.preview)) {
        Some((Intent::Offer(_), Ok(preview))) => say(ui, &preview.effect, cx.palette.accent),
        Some((Intent::Rehang { .. }, Ok(preview))) => {
            say(ui, &format!("`{}`\n{}", preview.edit.working.join("\n"), preview.effect), cx.palette.accent);
        }
        Some((_, Ok(preview))) => {
            say(ui, &format!("{}. {}", preview.edit.title, preview.effect), cx.palette.accent);
        }
        Some((_, Err(why))) => say(ui, why, cx.palette.warning),
        None => {
            handles.done.iter().for_each(|done| say(ui, done, cx.palette.text));
            if !hint.is_empty() {
                say(ui, hint, cx.palette.quiet);
            }
        }
    }
}

fn say(ui: &mut Ui, message: &str, colour: Color32) {
    let mut job = LayoutJob::default();
    widgets::append_message(&mut job, message, colour);
    ui.label(job);
}

/// Each tool shows what it has, and returns its hint.
fn why(ui: &mut Ui, cx: &mut Cx) -> String {
    let state = cx.state;
    if let Some(wish) = &state.handles.wish {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let offers = wish.findings.iter().flat_map(|findings| &findings.offers);
            offers.enumerate().for_each(|(index, edit)| offer(ui, cx, index, edit));
        });
        let has_offers = wish.findings.as_ref().is_some_and(|findings| !findings.offers.is_empty());
        return if has_offers { "Point at an edit to see it. Click to make it." } else { wish.verdict() }
            .into();
    }
    let Some(item) = state.focus.item.filter(|_| !state.live.is_stale) else {
        return "Click a part to read why it is where it is.".into();
    };
    if state.handles.done.is_none() {
        say(ui, &state.why(item), cx.palette.text);
    }
    if state.can_search() {
        "Wrong place? Drag it to where it should be.".into()
    } else {
        "The search for edits is switched off in exercises.".into()
    }
}

fn offer(ui: &mut Ui, cx: &mut Cx, index: usize, edit: &Edit) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::click());
    landmark::set(ui, &format!("offer {index}"), rect);
    let strength = if response.hovered() || response.has_focus() { 0.2 } else { 0.08 };
    ui.painter().rect_filled(rect, 5, cx.palette.tint(cx.palette.accent, strength));
    let mut job = LayoutJob::default();
    widgets::append_message(&mut job, &edit.title, cx.palette.text);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - 12.0);
    let title = ui.painter().layout_job(job);
    let response = if title.elided { response.on_hover_text(edit.title.replace('`', "")) } else { response };
    ui.painter().galley(rect.left_center() + vec2(6.0, -title.size().y / 2.0), title, cx.palette.text);
    cx.offer(&response.on_hover_cursor(CursorIcon::PointingHand), Intent::Offer(edit.clone()));
}

fn order(ui: &mut Ui, cx: &mut Cx) -> String {
    let (state, scene) = (cx.state, cx.state.scene());
    let Some(item) = state.focus.item else {
        return "Click a part to see the transforms that place it.".into();
    };
    let links = scene.chain_of(item).links;
    let mut factors = Vec::new();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        for (index, link) in links.iter().enumerate().skip(links.len().saturating_sub(MAX_FACTORS)) {
            let width = ui.max_rect().width() - 40.0;
            let text = widgets::clipped(
                ui,
                &scene.symbol(link, &state.pose),
                theme::mono(12.0),
                cx.palette.text,
                width,
            );
            let whole = ui.allocate_space(text.size() + vec2(28.0, 7.0)).1;
            let (chip, cross) = whole.split_left_right_at_x(whole.right() - 19.0);
            let colour = cx.palette.level(scene.trace.depth_at(link.node));
            ui.painter().rect(whole, 5, cx.palette.tint(colour, 0.13), Stroke::NONE, StrokeKind::Inside);
            ui.painter().galley(chip.left_center() + vec2(6.0, -text.size().y / 2.0), text, cx.palette.text);
            landmark::set(ui, &format!("order {index}"), chip);
            factors.push((
                ui.interact(chip, ui.scope_id().with(("order", index)), Sense::click_and_drag()),
                link.node,
            ));

            let off = ui.interact(cross, ui.scope_id().with(("off", index)), Sense::click());
            landmark::set(ui, &format!("off {index}"), cross);
            let ink = if off.hovered() || off.has_focus() { cx.palette.accent } else { cx.palette.quiet };
            for way in [vec2(3.0, 3.0), vec2(3.0, -3.0)] {
                ui.painter()
                    .line_segment([cross.center() - way, cross.center() + way], Stroke::new(1.4, ink));
            }
            cx.offer(&off.on_hover_cursor(CursorIcon::PointingHand), Intent::SwitchOff(link.node));
        }
    });
    factor::attend(ui, cx, &factors);
    if links.is_empty() {
        "No transform places this part.".into()
    } else {
        "Drag a factor past its neighbour to swap their lines. Its cross switches it off.".into()
    }
}

fn wrap(ui: &mut Ui, cx: &mut Cx) -> String {
    let Some(item) = cx.state.focus.item else {
        return "Click a part to give it a push and a pop, or to take them away.".into();
    };
    ui.horizontal(|ui| {
        cx.offer(&widgets::button(ui, "Wrap in a push and a pop", Emphasis::Plain), Intent::Wrap(item));
        cx.offer(&widgets::button(ui, "Unwrap", Emphasis::Plain), Intent::Unwrap(item));
    });
    format!(
        "Point at a button to see what it would do around {}.",
        cx.state.scene().hierarchy().items[item].name
    )
}

fn add(cx: &Cx) -> String {
    let hierarchy = cx.state.scene().hierarchy();
    match cx.state.focus.item {
        _ if hierarchy.parts().is_empty() => "Click in the picture where the first part should turn.".into(),
        Some(item) => {
            format!("Click where a child of {} should turn, or on another part.", hierarchy.items[item].name)
        }
        None => "Click on a part, where its new child should turn.".into(),
    }
}

fn parent(ui: &mut Ui, cx: &mut Cx) -> String {
    let (state, hierarchy) = (cx.state, cx.state.scene().hierarchy());
    let Some(item) = state.focus.item else {
        return "Drag a node onto another in the tree, or select one here.".into();
    };
    let name = |node: Option<usize>| {
        node.and_then(|node| hierarchy.items.get(node)).map_or("the world", |it| &it.name)
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let label = state
            .handles
            .parent
            .map_or(format!("Hang {:.20} from", name(Some(item))), |onto| format!("From {:.10}", name(onto)));
        widgets::menu(ui, &label, |ui| {
            let others = hierarchy
                .walk(&hierarchy.roots)
                .filter(|other| hierarchy.lineage(*other).all(|it| it != item));
            for onto in std::iter::once(None).chain(others.take(MAX_PARENTS).map(Some)) {
                if widgets::menu_choice(ui, name(onto), state.handles.parent == Some(onto)) {
                    cx.send(Command::Handle(Handle::ChooseParent { item, onto }));
                }
            }
        });
        let Some(onto) = state.handles.parent else { return };
        for (label, keeps_place) in [("Keep local matrix", false), ("Keep place", true)] {
            cx.offer(
                &widgets::button(ui, label, Emphasis::Plain),
                Intent::Rehang { item, onto, keeps_place },
            );
        }
    });
    match state.handles.parent {
        Some(onto) => format!(
            "Point at a button to see {} hang from {}, and click to choose.",
            name(Some(item)),
            name(onto)
        ),
        None if state.handles.done.is_some() => String::new(),
        None => "Choose its new parent here, or drag a node onto another in the tree.".into(),
    }
}
