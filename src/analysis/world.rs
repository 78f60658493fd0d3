//! World space: what is left of a modelview matrix once the camera is taken out of it.

use glam::{DMat4, DVec3};

use crate::trace::{Bounds, Draw, Factor, Ink, Lens, NodeId, State, Trace};

/// The program's own camera, as the middle shape of the picture finds it: the first and the last
/// may be a backdrop and a caption, under cameras of their own.
#[derive(Clone, Debug)]
pub struct World {
    pub lens: Option<Lens>,
    /// None if the program places no camera.
    pub eye_from_world: Option<DMat4>,
    world_from_modelview: DMat4,
    projection: DMat4,
    /// The node that the projection comes from, and whether anything may be drawn in another viewport.
    main_projection: NodeId,
    has_viewports: bool,
    has_camera: bool,
}

impl World {
    pub fn of(trace: &Trace) -> Self {
        let middle = trace.visible_draws().nth(trace.visible_draws().count() / 2);
        let (node, state) = middle.map_or((trace.closing().model.current, trace.closing()), |draw| {
            (draw.node, trace.steps[draw.step as usize].state)
        });
        let (node, state) = if trace.is_3d { (node, state) } else { Default::default() };
        let camera = camera_node(trace, node);
        let projection = trace.matrix(state.projection.current);

        let last_first = trace.ancestry(camera).chain(trace.ancestry(state.projection.current));
        let factors: Vec<&Factor> =
            last_first.map(|id| trace.factor(id)).filter(|it| **it != Factor::Identity).collect();
        let whole = projection * trace.matrix(camera);
        let (lens, eye_from_world) = match factors.split_last() {
            None if trace.is_listing || !trace.dialect.facts().has_camera_in_set_up => (None, None),
            Some((Factor::Lens(lens), rest)) => (
                Some(**lens),
                Some(rest.iter().fold(DMat4::IDENTITY, |later, factor| factor.matrix() * later)),
            ),
            Some(_)
                if (trace.is_listing || !trace.dialect.facts().has_camera_in_set_up)
                    && state.projection.current == NodeId::ROOT
                    && whole.row(3) == glam::DVec4::W =>
            {
                (None, Some(whole))
            }
            _ => {
                let cube = Lens::orthographic([-1.0, 1.0, -1.0, 1.0, -1.0, 1.0]);
                (Some(cube), Some(cube.matrix().inverse() * whole))
            }
        };
        let viewport = trace[state.style].finish.viewport;
        let world_from_modelview = trace.matrix(camera).try_inverse().filter(DMat4::is_finite);
        Self {
            lens: lens.map(|lens| whole_window(lens, viewport)).filter(|lens| lens.matrix().is_finite()),
            eye_from_world: eye_from_world.filter(DMat4::is_finite),
            world_from_modelview: world_from_modelview.unwrap_or(DMat4::IDENTITY),
            projection: window_from_eye(trace, state),
            main_projection: state.projection.current,
            has_viewports: trace.styles.iter().any(|style| style.finish.viewport != viewport),
            has_camera: world_from_modelview.is_some_and(|inverse| inverse != DMat4::IDENTITY),
        }
    }

    /// Where a node's axes stand in the world.
    #[inline]
    pub fn place(&self, trace: &Trace, node: NodeId) -> DMat4 {
        if self.has_camera { self.world_from_modelview * trace.matrix(node) } else { trace.matrix(node) }
    }

    #[inline]
    pub fn place_draw(&self, trace: &Trace, draw: &Draw) -> DMat4 {
        self.place_at(trace, draw.node, draw.step)
    }

    /// Where a node's axes stand for a step that draws. Under another projection or viewport, they
    /// are put where the main camera sees them in the same place.
    pub fn place_at(&self, trace: &Trace, node: NodeId, step: u32) -> DMat4 {
        let state = trace.steps.get(step as usize).filter(|_| trace.is_3d).map(|step| &step.state);
        match state {
            Some(state) if state.projection.current != self.main_projection || self.has_viewports => {
                self.place_under(trace, node, *state)
            }
            _ => self.place(trace, node),
        }
    }

    #[inline(never)]
    fn place_under(&self, trace: &Trace, node: NodeId, state: State) -> DMat4 {
        let own = Some(window_from_eye(trace, state)).filter(|own| *own != self.projection);
        match own.and_then(|own| Some(self.projection.try_inverse()? * own)) {
            Some(change) => self.world_from_modelview * change * trace.matrix(node),
            None => self.place(trace, node),
        }
    }

    /// The box around the model. On a canvas, a shape that runs far off the edge is cut short.
    pub fn bounds(&self, trace: &Trace) -> Bounds {
        let (canvas, beyond) = (trace.canvas.extend(0.0), if trace.is_listing { 0.25 } else { 0.0 });
        let near_canvas = Bounds::of([canvas * -beyond - DVec3::Z, canvas * (1.0 + beyond) + DVec3::Z]);
        let boxes = trace
            .visible_draws()
            .take(trace.allowance())
            .filter(|draw| draw.ink != Ink::Erase)
            .map(|draw| trace.ink_bounds(draw).transformed(&self.place_draw(trace, draw)));
        if trace.is_3d {
            return boxes.fold(Bounds::EMPTY, Bounds::union);
        }
        let (whole, near) = boxes.fold((Bounds::EMPTY, Bounds::EMPTY), |(whole, near), own| {
            let part = own.intersection(near_canvas);
            (whole.union(own), near.union(if part.is_empty() && trace.is_listing { own } else { part }))
        });
        if near.is_empty() { whole } else { near }
    }
}

/// The last factor of a node's chain that belongs to the camera, or the root. In OpenGL, what the
/// set-up left on the modelview stack is the camera too.
pub fn camera_node(trace: &Trace, node: NodeId) -> NodeId {
    trace.ancestry(node).find(|&it| is_camera(trace, it)).unwrap_or(NodeId::ROOT)
}

pub fn is_camera(trace: &Trace, node: NodeId) -> bool {
    trace.factor(node).is_viewing() || (trace[node].set_up && trace.dialect.facts().has_camera_in_set_up)
}

fn window_from_eye(trace: &Trace, state: State) -> DMat4 {
    let (viewport, projection) = (trace[state.style].finish.viewport, trace.matrix(state.projection.current));
    if viewport == crate::trace::Finish::WHOLE_WINDOW {
        return projection;
    }
    let [x, y, w, h] = viewport;
    DMat4::from_translation(DVec3::new(2.0 * x + w - 1.0, 2.0 * y + h - 1.0, 0.0))
        * DMat4::from_scale(DVec3::new(w, h, 1.0))
        * projection
}

/// A lens that fills a viewport, widened to fill the window.
fn whole_window(lens: Lens, [x, y, w, h]: [f64; 4]) -> Lens {
    let (width, height) = ((lens.right - lens.left) / w, (lens.top - lens.bottom) / h);
    let (left, bottom) = (lens.left - x * width, lens.bottom - y * height);
    Lens { left, right: left + width, bottom, top: bottom + height, ..lens }
}
