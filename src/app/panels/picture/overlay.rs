//! What is painted over the model: axes, pivots with their arcs, and the trail.

use std::collections::BTreeSet;

use egui::{Align2, Color32, Mesh, Painter, Pos2, Shape, Stroke, Ui, vec2};
use glam::{DMat4, DVec3};

use super::{Recital, Stage};
use crate::analysis::{Reading, Subject};
use crate::app::{State, Switch, theme};
use crate::render::{Layer, arrow_tips};
use crate::trace::{Action, Factor, NodeId, Target};

/// A bigger model shows only the pivots that are in question.
const MAX_PIVOTS: usize = 40;

struct Overlay<'a> {
    painter: Painter,
    stage: &'a Stage,
    is_3d: bool,
}

pub fn paint(ui: &Ui, state: &State, stage: &Stage, axes: Option<DMat4>, recital: Option<&Recital>) {
    let (scene, trace) = (state.scene(), &*state.scene().trace);
    let overlay = Overlay { painter: ui.painter_at(stage.rect), stage, is_3d: trace.is_3d };
    let place = |node: NodeId| scene.world.place(trace, node);

    overlay.labels(&Layer { scene: scene.clone(), step: state.stepper.step });
    if let Some((centre, radius)) = state
        .target
        .and_then(|(centre, radius)| Some((stage.project(centre)?, radius * stage.view.scale_at(centre))))
    {
        let (colour, radius) = (stage.palette.warning, (radius as f32).max(6.0));
        overlay.painter.circle(centre, radius, colour.gamma_multiply(0.15), (2.0, colour));
        overlay.painter.circle_filled(centre, 2.0, colour);
    }
    if state.is_on(Switch::Trail) {
        let points: Vec<Pos2> = state.focus.trail.iter().filter_map(|point| stage.project(*point)).collect();
        for (index, pair) in points.windows(2).enumerate() {
            let colour =
                stage.palette.accent.gamma_multiply(0.15 + 0.85 * (index + 2) as f32 / points.len() as f32);
            overlay.painter.line_segment([pair[0], pair[1]], (1.8, colour));
        }
        overlay
            .painter
            .extend(points.last().map(|&tip| Shape::circle_filled(tip, 3.0, stage.palette.accent)));
    }
    match recital {
        Some(Recital { reading, progress, chain }) => {
            if let Some((index, t)) = chain.link_at(*reading, *progress) {
                let before = if *reading == Reading::Axes {
                    chain.start * chain.partial_product(index)
                } else {
                    chain.start
                };
                overlay.factor(&before, &chain.links[index].factor, t, stage.palette.accent);
            }
        }
        None => {
            step_factor(&overlay, state);
            if state.is_on(Switch::Pivots) {
                pivots(&overlay, state);
            }
        }
    }
    if let Some(step) = state.moment().filter(|_| state.is_on(Switch::LevelAxes)) {
        for level in trace.open_levels(trace.steps[step].state.model.level).take(32).map(|id| &trace[id]) {
            let axes = place(level.saved.current);
            overlay.axes(&axes, 34.0, 0.55);
            overlay.badge(&axes, &(level.depth - 1).to_string(), stage.palette.level(level.depth - 1));
        }
    }
    if let Some(base) = state.focus.base.map(|base| place(scene.hierarchy().items[base].node)) {
        overlay.axes(&base, 44.0, 0.55);
    }
    if let Some(axes) = axes.filter(|_| state.is_on(Switch::Axes) || recital.is_some()) {
        overlay.axes(&axes, 64.0, if state.hover.axes.is_some() { 0.3 } else { 1.0 });
    }
    state.hover.axes.inspect(|axes| overlay.axes(axes, 64.0, 1.0));
}

/// The other program's name, and its axes at the matching step.
pub fn compared(ui: &Ui, stage: &Stage, layer: &Layer, name: &str) {
    let overlay = Overlay { painter: ui.painter_at(stage.rect), stage, is_3d: layer.scene.trace.is_3d };
    overlay.painter.text(
        stage.rect.left_top() + vec2(8.0, 4.0),
        Align2::LEFT_TOP,
        name,
        theme::sans(12.0),
        stage.palette.quiet,
    );
    overlay.labels(layer);
    layer.step.inspect(|&step| overlay.axes(&layer.scene.axes_during(step, 1.0), 64.0, 1.0));
}

/// The sweep or the slide of the transform that has just happened.
fn step_factor(overlay: &Overlay, state: &State) {
    let (scene, stepper) = (state.scene(), &state.stepper);
    let Some((step, t)) =
        stepper.glide.map(|glide| (glide.step, glide.fraction())).or(stepper.step.map(|step| (step, 1.0)))
    else {
        return;
    };
    let (trace, step) = (&*scene.trace, &scene.trace.steps[step]);
    if let (Action::Transform(node), Target::Model) = (step.action, step.target) {
        let colour = overlay.stage.palette.level(trace.depth(step));
        overlay.factor(&scene.world.place(trace, trace[node].parent), trace.factor(node), t, colour);
    }
}

fn pivots(overlay: &Overlay, state: &State) {
    let (scene, trace) = (state.scene(), &*state.scene().trace);
    let influence = &scene.structure.influence;
    let turns = |joint: usize| {
        influence.joints.get(joint).into_iter().flat_map(|effect| effect.turns(trace)).map(|drive| drive.node)
    };
    let held = |joint: &usize| {
        let grabbed = state
            .focus
            .grab
            .as_ref()
            .is_some_and(|grab| grab.joints.contains(&scene.structure.joints[*joint]));
        grabbed || state.hover.subject == Some(Subject::Joint(*joint))
    };
    let selected =
        state.focus.item.into_iter().flat_map(|item| trace.ancestry(scene.hierarchy().items[item].node));
    let effects = || influence.joints.iter().chain([&influence.clock]);
    let mut all = BTreeSet::new();
    for drive in effects().flat_map(|effect| effect.turns(trace)) {
        if all.insert(drive.node) && all.len() > MAX_PIVOTS {
            break;
        }
    }
    let is_pivot = |node: &NodeId| {
        let is_turn = matches!(trace.factor(*node), Factor::Rotate { .. } | Factor::Matrix(_));
        is_turn && effects().any(|effect| effect.drives_of(*node).iter().any(|drive| drive.argument == 0))
    };
    let stressed: BTreeSet<NodeId> = (0..influence.joints.len())
        .filter(held)
        .flat_map(turns)
        .chain(selected.filter(is_pivot))
        .take(MAX_PIVOTS)
        .collect();

    // A program's own matrix may be a factor that is not yet in any part's chain.
    let mut is_used = vec![trace.products.is_empty(); trace.nodes.len()];
    for draw in trace.draws.iter().filter(|_| !trace.products.is_empty()) {
        trace
            .ancestry(draw.node)
            .take_while(|node| !std::mem::replace(&mut is_used[node.index()], true))
            .for_each(drop);
    }
    let has_happened =
        |node: &&NodeId| state.stepper.step.is_none_or(|step| trace[**node].step <= Some(step as u32));
    let shown = if all.len() <= MAX_PIVOTS { &all } else { &stressed };
    for &node in shown.iter().filter(has_happened).filter(|node| {
        trace.origin(**node).is_none_or(|step| step.target != Target::Projection) && is_used[node.index()]
    }) {
        let before = scene.world.place(trace, trace[node].parent);
        if let Factor::Rotate { radians, axis } = *trace.factor(node)
            && stressed.contains(&node)
        {
            overlay.sweep(&before, radians, axis, 30.0, overlay.stage.palette.level(trace.depth_at(node)));
        }
        if let Some(pivot) = overlay.stage.project(before.w_axis.truncate()) {
            overlay.painter.circle(
                pivot,
                if all.len() > 12 { 2.6 } else { 3.8 },
                Color32::WHITE,
                (1.3, Color32::from_gray(40)),
            );
        }
    }
}

impl Overlay<'_> {
    fn labels(&self, layer: &Layer) {
        let zoom = self.stage.view.window_scale(&layer.scene);
        for (label, place) in layer.labels().take(500) {
            let Some(at) = self.stage.project(place) else { continue };
            if label.colour.shows() {
                let font = theme::sans((label.pixels * zoom).clamp(6.0, 96.0).round() as f32);
                self.painter.text(
                    at + egui::vec2(0.0, 0.25 * font.size),
                    Align2::LEFT_BOTTOM,
                    &label.text,
                    font,
                    theme::to_egui(label.colour),
                );
            } else {
                let text = self.painter.layout_no_wrap(
                    label.text.clone(),
                    theme::sans(12.0),
                    self.stage.palette.text,
                );
                let rect = Align2::CENTER_BOTTOM.anchor_size(at - egui::vec2(0.0, 6.0), text.size());
                self.painter.rect_filled(
                    rect.expand2(egui::vec2(3.0, 0.0)),
                    4,
                    self.stage.palette.surface.gamma_multiply(0.85),
                );
                self.painter.galley(rect.min, text, self.stage.palette.text);
            }
        }
    }

    /// A fraction `t` of a factor, applied in some axes.
    fn factor(&self, before: &DMat4, factor: &Factor, t: f64, colour: Color32) {
        match *factor {
            Factor::Rotate { radians, axis } => self.sweep(before, radians * t, axis, 52.0, colour),
            Factor::Translate(offset) => {
                let ends =
                    [DVec3::ZERO, offset * t].map(|end| self.stage.project(before.project_point3(end)));
                if let [Some(from), Some(to)] = ends
                    && from.distance(to) < 2e4
                {
                    self.painter.extend(Shape::dashed_line(&[from, to], Stroke::new(1.6, colour), 5.0, 4.0));
                    self.painter.circle_filled(from, 2.5, colour);
                }
            }
            _ => {}
        }
    }

    /// The wedge that a rotation sweeps, `size` points across.
    fn sweep(&self, before: &DMat4, radians: f64, axis: DVec3, size: f64, colour: Color32) {
        let origin = before.w_axis.truncate();
        let spoke = if axis.x.abs() < 0.9 { DVec3::X } else { DVec3::Y }.reject_from(axis).normalize();
        let radius = size / self.stage.view.scale_at(origin) / before.transform_vector3(spoke).length();
        let turn = if radians.abs() > 2.0 * std::f64::consts::TAU {
            radians % std::f64::consts::TAU
        } else {
            radians
        };
        let pieces = (turn.abs() / 0.08).ceil().max(1.0) as u32;
        let rim = (0..=pieces).map(|piece| {
            let turned = DMat4::from_axis_angle(axis, turn * f64::from(piece) / f64::from(pieces))
                .transform_vector3(spoke);
            self.stage.project(before.project_point3(turned * radius))
        });
        let (Some(centre), Some(rim)) = (self.stage.project(origin), rim.collect::<Option<Vec<Pos2>>>())
        else {
            return;
        };
        let mut wedge = Mesh::default();
        std::iter::once(&centre)
            .chain(&rim)
            .for_each(|point| wedge.colored_vertex(*point, colour.gamma_multiply(0.2)));
        (1..=pieces).for_each(|piece| wedge.add_triangle(0, piece, piece + 1));
        self.painter.add(wedge);
        self.painter.line(std::iter::once(centre).chain(rim).collect(), Stroke::new(1.2, colour));
    }

    /// Arrows of about `size` points.
    fn axes(&self, axes: &DMat4, size: f64, opacity: f32) {
        let origin = axes.w_axis.truncate();
        let Some(from) = self.stage.project(origin) else { return };
        let tips = arrow_tips(&self.stage.view, axes, size);
        for (index, name) in ["x", "y", "z"].into_iter().enumerate().take(2 + usize::from(self.is_3d)) {
            let Some(tip) = self.stage.place(tips[index]) else { continue };
            if from.distance(tip) < 5.0 {
                continue;
            }
            let (colour, way) =
                (self.stage.palette.axes[index].gamma_multiply(opacity), (tip - from).normalized());
            let neck = tip - way * from.distance(tip).min(10.0);
            self.painter
                .line_segment([from, neck], (4.6, self.stage.palette.surface.gamma_multiply(0.55 * opacity)));
            self.painter.line_segment([from, neck], (2.4, colour));
            self.painter.add(Shape::convex_polygon(
                vec![tip, neck - way.rot90() * 4.8, neck + way.rot90() * 4.8],
                colour,
                Stroke::NONE,
            ));
            self.painter.text(tip + way * 8.0, Align2::CENTER_CENTER, name, theme::bold(12.5), colour);
        }
        self.painter.circle(
            from,
            3.8,
            Color32::WHITE.gamma_multiply(opacity),
            (1.4, Color32::from_gray(40).gamma_multiply(opacity)),
        );
    }

    fn badge(&self, axes: &DMat4, text: &str, colour: Color32) {
        let Some(origin) = self.stage.project(axes.w_axis.truncate()) else { return };
        let at = origin - vec2(12.0, 12.0);
        self.painter.circle_filled(at, 7.5, colour);
        self.painter.text(at, Align2::CENTER_CENTER, text, theme::bold(10.5), self.stage.palette.surface);
    }
}
