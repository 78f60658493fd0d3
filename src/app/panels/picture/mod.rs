//! The picture: what is drawn so far, with the overlays, to pick, drag, pan, zoom and orbit.

mod columns;
mod controls;
mod grid;
mod input;
mod notices;
mod overlay;
mod pointer;
mod sheet;
mod tool;

use std::rc::Rc;

use egui::emath::GuiRounding;
use egui::{Pos2, Rect, Ui, vec2};
use glam::{DMat4, DVec2, DVec3};

use super::Cx;
use crate::analysis::{Chain, Reading, Scene, Subject};
use crate::app::painters::Painters;
use crate::app::theme::{self, Palette};
use crate::app::{State, Switch, Tool, landmark};
use crate::edit::{Intent, child_length};
use crate::render::{Layer, Picture, Proposed, View, choose_paper};
use crate::trace::{Bounds, Trace};

/// One for each draw.
type Flags = Rc<[bool]>;

#[derive(Default)]
pub struct PictureView {
    /// The box that is framed now, which eases towards the one wanted, and the document that it is for.
    frame: Option<(u32, Bounds)>,
    stage: Option<Stage>,
    drag: Option<tool::Drag>,
    /// What was last lit, and for what.
    lit: Option<(Subject, Rc<Trace>, Option<Flags>)>,
}

/// A view of the world, in its place on the screen.
#[derive(Clone, Copy)]
struct Stage {
    rect: Rect,
    view: View,
    /// The colours that suit the paper, which need not be the theme's.
    palette: &'static Palette,
}

/// A reading of the selected part's chain, as far as it has got.
struct Recital {
    reading: Reading,
    progress: f64,
    chain: Chain,
}

impl PictureView {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, painters: &mut Painters, mut rect: Rect) {
        let (state, scene) = (cx.state, cx.state.scene());
        if let Some(tool) = state.handles.tool.filter(|_| !state.is_on(Switch::PictureAlone)) {
            let top = rect.bottom() - sheet::HEIGHT.min(rect.height() / 2.0);
            sheet::show(ui, cx, tool, rect.with_min_y(top));
            rect.max.y = top - 8.0;
        }
        let mut card = cx.card(ui, rect, "Picture");
        let space = controls::bars(&mut card.body, cx).shrink2(vec2(4.0, 0.0));
        let recital =
            state.focus.shown_reading(!state.is_on(Switch::ReducedMotion)).and_then(|(reading, progress)| {
                Some(Recital { reading, progress, chain: state.focus.chain(scene)? })
            });
        let frame = self.ease_frame(ui, state, wanted_frame(state, recital.as_ref()));

        let compared = state.compared.as_ref().map(|compared| {
            let step = state.stepper.step.and_then(|step| scene.matching_step(step, &compared.live.scene));
            (compared, Layer { scene: compared.live.scene.clone(), step })
        });
        let mut own_space = space;
        let mut ghost = None;
        match compared {
            Some((compared, layer))
                if state.is_on(Switch::ComparedAsGhost) && shares_space(scene, &compared.live.scene) =>
            {
                ghost = Some(layer)
            }
            Some((compared, layer)) => {
                let (left, right) = space.split_left_right_at_fraction(0.5);
                own_space = left.with_max_x(left.right() - 2.0);
                let frame = if shares_space(scene, &layer.scene) { frame } else { compared.live.frame };
                let (stage, mut picture) =
                    compose(ui, cx, layer, frame, right.with_min_x(right.left() + 2.0));
                let axes = picture.main.step.map(|step| picture.main.scene.axes_during(step, 1.0));
                picture.guides = grid::guides(state, &stage, &picture.main, frame, axes);
                let layer = picture.main.clone();
                painters.show(&card.body, 1, stage.rect, picture, stage.view);
                overlay::compared(&card.body, &stage, &layer, &compared.document.name);
                card.body.painter().vline(left.right(), space.y_range(), (1.0, cx.palette.border));
            }
            None => {}
        }

        let (stage, mut picture) = compose(
            ui,
            cx,
            Layer { scene: scene.clone(), step: state.stepper.step.filter(|_| recital.is_none()) },
            frame,
            own_space,
        );
        let axes = current_axes(state, recital.as_ref());
        picture.guides = grid::guides(state, &stage, &picture.main, frame, axes);
        picture.compared = ghost;
        picture.proposed = self.proposed(state);
        picture.selected = state.focus.item.map_or(0..0, |item| scene.hierarchy().items[item].draws.clone());
        picture.moved =
            recital.as_ref().map(|recital| recital.chain.place_during(recital.reading, recital.progress));
        // Over the picture itself, or in the middle of a drag, fading the rest would only be in the way.
        let quiet = ui.rect_contains_pointer(stage.rect)
            || ui.input(|input| input.pointer.any_down())
            || ui.ctx().egui_wants_keyboard_input();
        picture.lit = state.hover.subject.filter(|_| !quiet).and_then(|subject| self.lit(scene, subject));
        let affected = state.focus.affected.as_ref().filter(|(step, _)| state.stepper.step == Some(*step));
        picture.lit = picture.lit.or(affected.map(|(_, draws)| draws.clone()));
        painters.show(&card.body, 0, stage.rect, picture, stage.view);

        let has_columns = state.is_on(Switch::Columns) && state.handles.tool.is_none() && recital.is_none();
        overlay::paint(&card.body, state, &stage, axes.filter(|_| !has_columns), recital.as_ref());
        pointer::interact(&card.body, cx, &stage, &mut self.drag);
        if has_columns {
            columns::show(&card.body, cx, &stage);
        }
        controls::header(&mut card.header, cx, &stage);
        notices::show(&mut card.body, cx, stage.rect);
        landmark::set(ui, "Stage", stage.rect);
        self.stage = Some(stage);
    }

    pub fn on_screen(&self, world: DVec3) -> Option<Pos2> {
        self.stage?.project(world)
    }

    /// An edit's ghost, or else that of a part which is wanted elsewhere.
    fn proposed(&self, state: &State) -> Option<Proposed> {
        let whole = |scene: &Scene| Layer { scene: scene.clone(), step: None };
        if let Some(preview) = state.handles.preview() {
            return Some(Proposed {
                layer: whole(&preview.scene),
                draws: preview.changed.clone(),
                offset: DVec3::ZERO,
            });
        }
        let (item, offset) = match self.drag.map(|drag| (drag.held, drag.offset())) {
            Some((tool::Held::Part(item, _), offset)) if state.handles.tool == Some(Tool::Why) => {
                (item, offset)
            }
            _ => state.handles.wish.as_ref().map(|wish| (wish.item, wish.offset))?,
        };
        let draws = state.scene().hierarchy().items.get(item)?.draws.clone().collect();
        Some(Proposed { layer: whole(state.scene()), draws, offset })
    }

    fn ease_frame(&mut self, ui: &Ui, state: &State, wanted: Bounds) -> Bounds {
        let frame = match self
            .frame
            .filter(|(opening, frame)| *opening == state.openings && !frame.is_empty())
        {
            // The part must stay under the pointer.
            Some((_, frame)) if state.focus.grab.is_some() || self.drag.is_some() || columns::is_held(ui) => {
                frame
            }
            Some((_, frame)) if !state.is_on(Switch::ReducedMotion) && !wanted.is_empty() => {
                let gap = frame.min.distance(wanted.min).max(frame.max.distance(wanted.max));
                let t = 1.0 - (-12.0 * f64::from(ui.input(|input| input.stable_dt))).exp();
                if gap < 2e-3 * wanted.size().length().max(1e-9) {
                    wanted
                } else {
                    ui.ctx().request_repaint();
                    Bounds { min: frame.min.lerp(wanted.min, t), max: frame.max.lerp(wanted.max, t) }
                }
            }
            _ => wanted,
        };
        self.frame = Some((state.openings, frame));
        frame
    }

    /// None if the subject bears on no part, so that nothing is faded for nothing.
    fn lit(&mut self, scene: &Scene, subject: Subject) -> Option<Flags> {
        let known =
            self.lit.take().filter(|(was, trace, _)| *was == subject && Rc::ptr_eq(trace, &scene.trace));
        let found = known.unwrap_or_else(|| {
            let concerned = Some(scene.concerned(subject)).filter(|draws| draws.contains(&true));
            (subject, scene.trace.clone(), concerned.map(Rc::from))
        });
        self.lit.insert(found).2.clone()
    }
}

impl Stage {
    fn project(&self, world: DVec3) -> Option<Pos2> {
        self.place(self.view.project(world))
    }

    /// A point of the view's own screen, on egui's surface.
    fn place(&self, at: Option<DVec2>) -> Option<Pos2> {
        let at = at.filter(|at| at.abs().max_element() < 1e6)?;
        Some(self.rect.min + vec2(at.x as f32, at.y as f32))
    }

    /// A place on egui's surface, in the view's own screen coordinates.
    fn local(&self, at: Pos2) -> DVec2 {
        DVec2::new((at.x - self.rect.left()).into(), (at.y - self.rect.top()).into())
    }
}

fn compose(ui: &Ui, cx: &Cx, layer: Layer, frame: Bounds, rect: Rect) -> (Stage, Picture) {
    let rect =
        Rect::from_min_size(rect.min, rect.size().max(vec2(8.0, 8.0))).round_to_pixels(ui.pixels_per_point());
    let other = Palette::get(!ui.visuals().dark_mode);
    let paper = choose_paper(
        &layer.scene.trace,
        theme::from_egui(cx.palette.surface),
        theme::from_egui(other.surface),
    );
    // A figure that clears to white is asking for plain paper, whatever the theme's is.
    let is_plain =
        cx.state.figure().is_some() && layer.scene.trace.background == Some(crate::trace::Colour::WHITE);
    let paper = if is_plain { theme::from_egui(cx.palette.surface) } else { paper };
    let palette = Palette::get(paper.lightness() < 0.5);
    let (viewpoint, size) = (&cx.state.viewpoint, DVec2::new(rect.width().into(), rect.height().into()));
    let eye = cx.state.eye().filter(|_| Rc::ptr_eq(&layer.scene.trace, &cx.state.scene().trace));
    let view = eye.and_then(|eye| View::through(&layer.scene, eye, frame, viewpoint, size));
    let view = view.unwrap_or_else(|| View::new(&layer.scene, frame, viewpoint, size));
    let plain = Picture::plain(&layer.scene, paper);
    (
        Stage { rect, view, palette },
        Picture {
            main: layer,
            margin: theme::from_egui(cx.palette.surface),
            ghost: cx.state.is_on(Switch::Ghost),
            accent: theme::from_egui(palette.accent),
            ..plain
        },
    )
}

fn shares_space(a: &Scene, b: &Scene) -> bool {
    a.trace.is_3d == b.trace.is_3d
}

/// The model and the one that it is compared with, and every place that a reading passes through.
fn wanted_frame(state: &State, recital: Option<&Recital>) -> Bounds {
    let scene = state.scene();
    let compared = state.compared.as_ref().filter(|compared| shares_space(scene, &compared.live.scene));
    let frame = compared.map_or(state.live.frame, |compared| state.live.frame.union(compared.live.frame));
    let frame = state
        .target
        .map_or(frame, |(centre, radius)| frame.union(Bounds::of([centre - radius, centre + radius])));
    let frame = with_room_for_ghosts(state, frame);
    let Some(Recital { reading, chain, .. }) = recital else { return frame };
    let shape = state
        .focus
        .point
        .map_or(Bounds::EMPTY, |point| scene.trace[point.draw].shape.bounds())
        .with(DVec3::ZERO);
    let samples = (4 * chain.links.len()).min(64);
    let places = (0..=samples).map(|sample| {
        chain.place_during(*reading, (sample * chain.links.len()) as f64 / samples.max(1) as f64)
    });
    places.map(|place| shape.transformed(&place)).fold(frame, Bounds::union)
}

/// The view must hold still under a pointer that is placing a child, so room for that is left beforehand.
fn with_room_for_ghosts(state: &State, frame: Bounds) -> Bounds {
    let scene = state.scene();
    if state.handles.tool == Some(Tool::Add) && !frame.is_empty() {
        let depth = if scene.trace.is_3d { 1.0 } else { 0.0 };
        let margin =
            DVec3::new(1.0, 1.0, depth) * 0.8 * child_length(scene, None).min(frame.size().max_element());
        return Bounds { min: frame.min - margin, max: frame.max + margin };
    }
    match state.handles.proposal.as_ref().map(|proposal| (&proposal.intent, &proposal.preview)) {
        Some((Intent::AddChild { .. }, _)) if state.handles.tool.is_some() => frame,
        Some((_, Ok(preview))) => frame.union(preview.scene.world.bounds(&preview.scene.trace)),
        _ => frame,
    }
}

/// The axes that the picture is about: a reading's, the step's, or the selected part's.
fn current_axes(state: &State, recital: Option<&Recital>) -> Option<DMat4> {
    let (scene, stepper) = (state.scene(), &state.stepper);
    match (recital, stepper.glide, stepper.step) {
        (Some(Recital { reading: Reading::Shape, chain, .. }), ..) => Some(chain.start),
        (Some(recital), ..) => Some(recital.chain.place_during(recital.reading, recital.progress)),
        (None, Some(glide), _) => Some(scene.axes_during(glide.step, glide.fraction())),
        (None, None, Some(step)) => Some(scene.axes_during(step, 1.0)),
        (None, None, None) => {
            state.focus.item.map(|item| scene.world.place(&scene.trace, scene.hierarchy().items[item].node))
        }
    }
}
