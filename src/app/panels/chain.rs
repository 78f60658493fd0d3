//! "How it got here": a matrix as a product, in symbols, in English and in code.

use egui::{Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use glam::DMat4;

use super::Cx;
use crate::analysis::{Chain, Link, MatrixRows, Notation, Reading, Subject};
use crate::app::widgets::{self, Emphasis};
use crate::app::{Command, Switch, landmark, theme};

/// A longer chain shows only its end.
const MAX_SHOWN: usize = 60;

pub fn show(ui: &mut Ui, cx: &mut Cx, rect: Rect) {
    let (state, scene) = (cx.state, cx.state.scene());
    let mut card = cx.card(ui, rect, if rect.width() < 290.0 { "Chain" } else { "How it got here" });
    landmark::set(ui, "How it got here", rect);
    if state.focus.item.is_some() {
        base_menu(&mut card.header, cx);
    }
    let at_step = |step: usize| {
        scene.chain(
            scene.trace.steps[step].state.model.current,
            scene.trace.steps[step].state.projection.current,
        )
    };
    let chain =
        if state.focus.item.is_some() { state.focus.chain(scene) } else { state.stepper.step.map(at_step) };
    widgets::scrolled(&mut card.body, |ui| match chain {
        Some(chain) => contents(ui, cx, &chain),
        None if state.focus.item.is_some() => {
            widgets::note(
                ui,
                "The part to measure from has been flattened, so its matrix has no inverse. Choose another.",
            );
        }
        None => widgets::note(
            ui,
            "Click a part to see the transforms that placed it. Shift-click a second part to measure from that one.",
        ),
    });
}

fn base_menu(ui: &mut Ui, cx: &mut Cx) {
    let (focus, hierarchy) = (&cx.state.focus, cx.state.scene().hierarchy());
    widgets::menu(ui, &format!("from {:.14}", base_name(cx)), |ui| {
        if widgets::menu_choice(ui, world_name(cx), focus.base.is_none()) {
            cx.send(Command::SetBase(None));
        }
        for item in hierarchy.walk(&hierarchy.roots).filter(|item| Some(*item) != focus.item).take(MAX_SHOWN)
        {
            let chosen = widgets::menu_item(ui, &hierarchy.items[item].name, focus.base == Some(item));
            if chosen.hovered() {
                cx.point_at(Subject::Item(item));
            }
            if chosen.clicked() {
                cx.send(Command::SetBase(Some(item)));
                ui.close();
            }
        }
    });
}

fn contents(ui: &mut Ui, cx: &mut Cx, chain: &Chain) {
    let (state, scene) = (cx.state, cx.state.scene());
    let is_3d = scene.trace.is_3d;
    let reading = state.focus.shown_reading(!state.is_on(Switch::ReducedMotion));
    let read =
        reading.and_then(|(reading, progress)| chain.link_at(reading, progress)).map(|(index, _)| index);
    let active = read.or_else(|| {
        chain.links.iter().position(|link| {
            state.stepper.step.is_some_and(|step| scene.trace[link.node].step == Some(step as u32))
        })
    });

    if is_3d && state.focus.base.is_none() {
        let symbols = |links: &[Link]| match links {
            [] => "the viewer's own".into(),
            _ => links
                .iter()
                .take(MAX_SHOWN)
                .map(|link| scene.symbol(link, &state.pose))
                .collect::<Vec<_>>()
                .join(" · "),
        };
        let viewing = match (&chain.projection[..], &chain.camera[..]) {
            ([], []) => "Projection and camera: the viewer's own".into(),
            (projection, []) => format!("Projection: {}\nCamera: at the origin", symbols(projection)),
            (projection, camera) => {
                format!("Projection: {}\nCamera: {}", symbols(projection), symbols(camera))
            }
        };
        widgets::note(ui, &viewing);
    }
    let subject = state.focus.item.map_or("current", |item| &scene.hierarchy().items[item].name);
    ui.label(RichText::new(format!("M({} ← {subject}) =", base_name(cx))).font(theme::mono(12.0)));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 4.0);
        if chain.links.is_empty() {
            widgets::note(ui, "the identity: the axes are the same");
        }
        let skipped = chain.links.len().saturating_sub(MAX_SHOWN);
        if skipped > 0 {
            widgets::note(ui, &format!("{skipped} earlier factors ·"));
        }
        let mut handles = Vec::new();
        for (index, link) in chain.links.iter().enumerate().skip(skipped) {
            let response = factor(ui, cx, chain, index, active == Some(index));
            if !link.inverted {
                handles.push((response, link.node));
            }
        }
        super::factor::attend(ui, cx, &handles);
    });
    if chain.links.is_empty() {
        return;
    }

    ui.add_space(2.0);
    ui.horizontal(|ui| readings(ui, cx));
    match reading.zip(read) {
        Some(((reading, _), index)) => {
            let things = if reading == Reading::Axes { "the axes" } else { "the shape" };
            let frame = if reading == Reading::Axes { "as they now stand" } else { "in the fixed axes" };
            ui.label(format!("{}, {frame}.", scene.instruction(&chain.links[index], things)));
        }
        None => widgets::note(
            ui,
            "Read left to right, each factor moves the axes. Read right to left, each moves the shape.",
        ),
    }
    ui.separator();
    in_words_and_code(ui, cx, chain, active);
    ui.separator();
    let local =
        state.focus.item.and_then(|item| scene.local_matrix(item)).filter(|_| state.focus.base.is_none());
    if let Some(local) = &local {
        widgets::note(ui, "Local matrix: from its parent");
        widgets::matrix(ui, &state.veiled(&MatrixRows::new(local, local, is_3d)));
    }
    widgets::note(ui, if local.is_some() { "World matrix: all multiplied out" } else { "Multiplied out" });
    let (corner, rows) =
        (ui.cursor().min, state.veiled(&MatrixRows::new(&chain.product(), &chain.product(), is_3d)));
    widgets::matrix(ui, &rows);
    super::working::offer(ui, cx, "Chain numbers", corner, &rows, || scene.working(&chain.links));
}

fn factor(ui: &mut Ui, cx: &mut Cx, chain: &Chain, index: usize, active: bool) -> Response {
    let (scene, link) = (cx.state.scene(), &chain.links[index]);
    let colour = cx.palette.level(scene.trace.depth_at(link.node));
    let text = widgets::clipped(
        ui,
        &scene.symbol(link, &cx.state.pose),
        theme::mono(12.0),
        cx.palette.text,
        ui.max_rect().width() - 22.0,
    );
    let dot = if index + 1 < chain.links.len() { 7.0 } else { 0.0 };
    let (whole, response) =
        ui.allocate_exact_size(text.size() + vec2(10.0 + dot, 6.0), Sense::click_and_drag());
    let chip = whole.with_max_x(whole.right() - dot);
    landmark::set(ui, &format!("factor {index}"), chip);
    let edge = Stroke::new(if active || response.hovered() { 1.8 } else { 0.0 }, colour);
    ui.painter().rect(chip, 5, cx.palette.tint(colour, 0.13), edge, StrokeKind::Inside);
    ui.painter().galley(chip.min + vec2(5.0, 3.0), text, cx.palette.text);
    if dot > 0.0 {
        ui.painter().circle_filled(whole.right_center() - vec2(2.0, 0.0), 1.2, cx.palette.quiet);
    }
    if response.hovered() {
        let (before, product): (DMat4, DMat4) =
            (chain.partial_product(index), chain.partial_product(index + 1));
        cx.hover.axes = Some(chain.start * product);
        response.clone().on_hover_ui(|ui| {
            ui.label(scene.instruction(link, "the axes"));
            widgets::note(ui, "The product up to here:");
            widgets::matrix(ui, &cx.state.veiled(&MatrixRows::new(&product, &before, scene.trace.is_3d)));
            if !link.inverted {
                widgets::note(ui, super::factor::HINT);
            }
        });
    }
    if let Some(step) = scene.trace[link.node].step {
        cx.on_click(response.clone(), Command::Seek(Some(step as usize)));
    }
    response
}

fn readings(ui: &mut Ui, cx: &mut Cx) {
    let (state, scene) = (cx.state, cx.state.scene());
    for (label, reading) in [("Move axes →", Reading::Axes), ("← Move shape", Reading::Shape)] {
        let running = state.focus.reading.is_some_and(|(current, _)| current == reading);
        if widgets::button(ui, label, if running { Emphasis::Strong } else { Emphasis::Plain }).clicked() {
            if let (None, Some(step)) = (state.focus.item, state.stepper.step) {
                cx.send(Command::Select(scene.hierarchy().item_at(&scene.trace, step)));
            }
            cx.send(Command::Read((!running).then_some(reading)));
        }
    }
}

fn in_words_and_code(ui: &mut Ui, cx: &mut Cx, chain: &Chain, active: Option<usize>) {
    let (state, scene) = (cx.state, cx.state.scene());
    let id = ui.scope_id().with("notation");
    let own = Notation::of(scene.trace.dialect);
    let notation = ui.data(|data| data.get_temp(id)).unwrap_or(own);
    let code = scene.write_chain(&chain.links, notation, &state.pose);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        if let Some(chosen) =
            widgets::tabs(ui, notation, &Notation::ALL.map(|notation| (notation.title(), notation)))
        {
            ui.data_mut(|data| data.insert_temp(id, chosen));
        }
        if let Ok(code) = &code
            && widgets::button(ui, "Copy chain", Emphasis::Quiet).clicked()
        {
            ui.ctx().copy_text(code.clone());
        }
    });
    if let Err(reason) = &code {
        widgets::note(ui, reason);
    }
    let lines = code.as_deref().unwrap_or_default().lines().map(Some).chain(std::iter::repeat(None));
    let skipped = chain.links.len().saturating_sub(MAX_SHOWN);
    for (index, (link, line)) in chain.links.iter().zip(lines).enumerate().skip(skipped) {
        let font = if active == Some(index) { theme::bold(12.5) } else { theme::sans(12.5) };
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(
                RichText::new(format!("{}. {}.", index + 1, scene.instruction(link, "the axes"))).font(font),
            );
            line.inspect(|line| {
                drop(ui.label(
                    RichText::new(format!("  {line}")).font(theme::mono(11.5)).color(cx.palette.quiet),
                ))
            });
        });
    }
}

fn world_name(cx: &Cx) -> &'static str {
    if cx.state.scene().trace.is_3d { "world" } else { "canvas" }
}

fn base_name<'a>(cx: &Cx<'a>) -> &'a str {
    cx.state.focus.base.map_or(world_name(cx), |base| &cx.state.scene().hierarchy().items[base].name)
}
