//! From the world to the panel: framing, pan and zoom, and in 3D the orbit and the lens.

use glam::{DMat4, DVec2, DVec3, DVec4, Vec3Swizzles};

use crate::analysis::Scene;
use crate::trace::{Bounds, Lens};

/// The share of the panel that the framed model takes.
const FILL: f64 = 0.86;

/// The viewer's own camera stands this many of the model's radii away, to the right and above.
const DISTANCE: f64 = 3.4;
const YAW: f64 = -0.45;
const PITCH: f64 = 0.36;

/// Of a part that is looked through, across the panel's shorter side, in radians.
const FIELD_OF_VIEW: f64 = 1.05;

/// What the reader has done to the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// In points.
    pub pan: DVec2,
    pub zoom: f64,
    /// Yaw and pitch in radians.
    pub orbit: DVec2,
    /// None leaves it to the program.
    pub perspective: Option<bool>,
}

/// The screen here is the panel: points from its top left corner, and depth from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub size: DVec2,
    pub eye_from_world: DMat4,
    pub screen_from_eye: DMat4,
    pub perspective: bool,
    /// It looks from where the program's own camera does.
    pub is_programs_own: bool,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self { pan: DVec2::ZERO, zoom: 1.0, orbit: DVec2::ZERO, perspective: None }
    }
}

impl Viewpoint {
    /// Turned by a yaw and a pitch, in radians.
    pub fn orbited(self, by: DVec2) -> Self {
        Self { orbit: DVec2::new(self.orbit.x + by.x, (self.orbit.y + by.y).clamp(-1.9, 1.9)), ..self }
    }

    /// Zooms so that a point, given from the middle of the panel, stays where it is.
    pub fn zoomed(self, factor: f64, about: DVec2) -> Self {
        let zoom = (self.zoom * factor).clamp(0.02, 200.0);
        Self { zoom, pan: about + (self.pan - about) * (zoom / self.zoom), ..self }
    }
}

impl View {
    /// `frame` is the box in the world that should fill the panel.
    pub fn new(scene: &Scene, frame: Bounds, viewpoint: &Viewpoint, size: DVec2) -> Self {
        let middle = DMat4::from_translation((size / 2.0 + viewpoint.pan).extend(0.0));
        if scene.trace.is_3d {
            return Self::in_space(scene, frame, viewpoint, size, middle);
        }
        let frame =
            if frame.is_empty() { Bounds::of([DVec3::ZERO, scene.trace.canvas.extend(0.0)]) } else { frame };
        let scale =
            (FILL * size / frame.size().xy().max(DVec2::splat(1e-3))).min_element().min(8.0) * viewpoint.zoom;
        Self {
            size,
            eye_from_world: DMat4::from_translation(-frame.centre().with_z(0.0)),
            screen_from_eye: middle * DMat4::from_scale(DVec3::new(scale, scale, 1.0)),
            perspective: false,
            is_programs_own: true,
        }
    }

    /// From a part: in the plane it stays upright in the middle, and in space the eye looks along its −z.
    pub fn through(
        scene: &Scene,
        item: usize,
        frame: Bounds,
        viewpoint: &Viewpoint,
        size: DVec2,
    ) -> Option<Self> {
        let eye_from_world = scene.eye_from_world(item)?;
        if !scene.trace.is_3d {
            return Some(Self { eye_from_world, ..Self::new(scene, frame, viewpoint, size) });
        }
        let far =
            frame.corners().iter().map(|it| eye_from_world.project_point3(*it).length()).fold(1e-6, f64::max);
        let near = (1.02 * scene.reach_ahead(item, &eye_from_world)).max(2e-3 * far);
        let lens = Lens::perspective(FIELD_OF_VIEW, 1.0, near, 2.0 * far.max(near));
        let (reach, up) = (
            size.min_element() / 2.0 * viewpoint.zoom,
            if scene.trace.dialect.is_sketch() { -1.0 } else { 1.0 },
        );
        let glance = DMat4::from_rotation_x(-viewpoint.orbit.y) * DMat4::from_rotation_y(-viewpoint.orbit.x);
        Some(Self {
            size,
            eye_from_world: glance * DMat4::from_scale(DVec3::new(1.0, up, 1.0)) * eye_from_world,
            screen_from_eye: DMat4::from_translation((size / 2.0 + viewpoint.pan).extend(0.5))
                * DMat4::from_scale(DVec3::new(reach, -reach, 0.5))
                * lens.matrix(),
            perspective: true,
            is_programs_own: false,
        })
    }

    /// The program's own canvas or window, pixel for pixel.
    pub fn at_home(scene: &Scene) -> Self {
        let size = scene.trace.canvas;
        if scene.trace.is_3d {
            return Self::new(scene, scene.world.bounds(&scene.trace), &Viewpoint::default(), size);
        }
        let same = DMat4::IDENTITY;
        Self { size, eye_from_world: same, screen_from_eye: same, perspective: false, is_programs_own: true }
    }

    pub fn screen_from_world(&self) -> DMat4 {
        self.screen_from_eye * self.eye_from_world
    }

    /// How many points one pixel of the program's window covers, before any zoom.
    pub fn window_scale(&self, scene: &Scene) -> f64 {
        (self.size / scene.trace.canvas).min_element()
    }

    /// Where a point of the panel is in the program's own canvas or window.
    pub fn in_window(&self, scene: &Scene, at: DVec2) -> DVec2 {
        if scene.trace.is_3d {
            return (at - self.size / 2.0) / self.window_scale(scene) + scene.trace.canvas / 2.0;
        }
        self.screen_from_world().inverse().project_point3(at.extend(0.0)).xy()
    }

    /// None for a point behind the eye, or one that is not finite.
    pub fn project(&self, world: DVec3) -> Option<DVec2> {
        let point = self.screen_from_world() * world.extend(1.0);
        Some(point.truncate().xy() / point.w).filter(|on_screen| point.w > 1e-9 && on_screen.is_finite())
    }

    /// How many points a unit of the world covers, near a place.
    pub fn scale_at(&self, world: DVec3) -> f64 {
        let eye = self.eye_from_world.project_point3(world);
        let per_unit = self.screen_from_eye.y_axis.y * self.eye_from_world.y_axis.length();
        (per_unit / (self.screen_from_eye * eye.extend(1.0)).w).abs()
    }

    fn in_space(scene: &Scene, frame: Bounds, viewpoint: &Viewpoint, size: DVec2, middle: DMat4) -> Self {
        let world = &scene.world;
        let frame = if frame.size().length() > 1e-9 { frame } else { Bounds::of([-DVec3::ONE, DVec3::ONE]) };
        let (centre, radius) = (frame.centre(), frame.size().length() / 2.0);
        let start = world.eye_from_world.unwrap_or_else(|| {
            let tilt = if frame.size().z < 1e-6 * radius { DVec2::ZERO } else { DVec2::new(YAW, PITCH) };
            DMat4::from_translation(DVec3::Z * -DISTANCE * radius)
                * DMat4::from_rotation_x(tilt.y)
                * DMat4::from_rotation_y(tilt.x)
                * DMat4::from_scale(DVec3::new(
                    1.0,
                    if scene.trace.dialect.is_sketch() { -1.0 } else { 1.0 },
                    1.0,
                ))
                * DMat4::from_translation(-centre)
        });
        let in_eye = frame.transformed(&start);
        let (mut pivot, radius) = (in_eye.centre(), in_eye.size().length() / 2.0);
        let (mut lens, half_size) = match world.lens {
            Some(lens) => (lens, scene.trace.canvas * (size / scene.trace.canvas).min_element() / 2.0),
            None => {
                (fitted_lens(&frame.corners().map(|corner| start.project_point3(corner)), size), size / 2.0)
            }
        };

        // Yaw turns about whichever of the world's axes the camera holds most nearly upright.
        let upright = start.row(1).truncate();
        let up = DVec3::AXES[upright.abs().max_position()] * upright.signum();
        let mut eye_from_world = about(pivot, DMat4::from_rotation_x(viewpoint.orbit.y))
            * start
            * about(centre, DMat4::from_axis_angle(up, viewpoint.orbit.x * start.determinant().signum()));

        // A change of lens keeps the model's size on the screen.
        let perspective = viewpoint.perspective.unwrap_or(lens.perspective);
        if perspective != lens.perspective {
            let distance = if perspective { DISTANCE * radius } else { (-pivot.z).max(1e-3 * radius) };
            eye_from_world = DMat4::from_translation(DVec3::Z * (-distance - pivot.z)) * eye_from_world;
            pivot.z = -distance;
            let factor = if perspective { distance.recip() } else { distance };
            let [left, right, bottom, top] =
                [lens.left, lens.right, lens.bottom, lens.top].map(|side| side * factor);
            lens = Lens { perspective, left, right, bottom, top, ..lens };
        }

        // The program's own near and far planes cut the model only until the reader moves the camera.
        let (mut near, mut far) = (-pivot.z - 3.0 * radius, -pivot.z + 3.0 * radius);
        // In perspective, a plane through the eye gives all points one depth, and cuts none.
        let own = world.lens.filter(|own| own.perspective == perspective);
        let own = own.filter(|own| !perspective || own.near * own.far != 0.0);
        if let Some(own) = own.filter(|_| viewpoint.orbit == DVec2::ZERO) {
            (near, far) = (near.max(own.near.min(own.far)), far.min(own.near.max(own.far)));
        }
        if perspective {
            // A vast floor or sky must not push the near plane into the model.
            near =
                near.max((0.01 * radius).min(own.map_or(f64::INFINITY, |own| own.near)).max(1e-4 * radius));
        }
        let lens = Lens { near, far: far.max(near + 1e-6 * radius), ..lens };
        let reach = half_size * viewpoint.zoom;
        let screen_from_clip =
            DMat4::from_translation(DVec3::Z * 0.5) * DMat4::from_scale(DVec3::new(reach.x, -reach.y, 0.5));
        Self {
            size,
            eye_from_world,
            screen_from_eye: middle * screen_from_clip * lens.matrix(),
            perspective,
            is_programs_own: viewpoint.orbit == DVec2::ZERO,
        }
    }

    /// To the clip space of wgpu.
    pub(super) fn clip_from_eye(&self) -> DMat4 {
        let mut clip_from_screen = DMat4::from_scale(DVec3::new(2.0 / self.size.x, -2.0 / self.size.y, 1.0));
        clip_from_screen.w_axis = DVec4::new(-1.0, 1.0, 0.0, 1.0);
        clip_from_screen * self.screen_from_eye
    }
}

fn about(point: DVec3, turn: DMat4) -> DMat4 {
    DMat4::from_translation(point) * turn * DMat4::from_translation(-point)
}

/// A perspective lens that just takes in some points, given in the eye's coordinates.
fn fitted_lens(points: &[DVec3], size: DVec2) -> Lens {
    let ahead = points.iter().filter(|point| point.z < 0.0);
    let seen = Bounds::of(ahead.map(|point| *point / -point.z))
        .intersection(Bounds::of([DVec3::splat(-2.0), DVec3::splat(2.0)]));
    // A box's corners stand well clear of most models, so they may reach the panel's edge.
    let half = size / 2.0 * (seen.size().xy() / size).max_element().max(1e-6);
    let [left, bottom] = (seen.centre().xy() - half).to_array();
    let [right, top] = (seen.centre().xy() + half).to_array();
    Lens { perspective: true, left, right, bottom, top, near: 1.0, far: 2.0 }
}
