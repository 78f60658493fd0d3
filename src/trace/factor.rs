//! What one transform call multiplies the current matrix by, kept in the call's own terms.

use glam::dcamera::rh::{proj::opengl, view};
use glam::{DMat3, DMat4, DQuat, DVec3, DVec4};

#[derive(Clone, Debug, PartialEq)]
pub enum Factor {
    /// Adds nothing: the call only went back to the parent's matrix, as loading the identity does.
    Identity,
    Translate(DVec3),
    /// The axis has length 1.
    Rotate {
        radians: f64,
        axis: DVec3,
    },
    Scale(DVec3),
    Matrix(Box<DMat4>),
    /// Places a camera: an eye, a point to look at, and a direction that is up.
    LookAt(Box<[DVec3; 3]>),
    Lens(Box<Lens>),
}

/// A viewing volume. In perspective, its sides are measured at distance 1 from the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub perspective: bool,
    pub left: f64,
    pub right: f64,
    pub bottom: f64,
    pub top: f64,
    pub near: f64,
    pub far: f64,
}

impl Factor {
    /// A rotation about an axis of any length. With a length of zero it is not finite.
    pub fn rotation(radians: f64, axis: DVec3) -> Self {
        Self::Rotate { radians, axis: axis / axis.length() }
    }

    /// From the six numbers of a canvas.
    pub fn affine([a, b, c, d, e, f]: [f64; 6]) -> Self {
        let columns = [a, b, 0.0, c, d, 0.0, 0.0, 0.0, 1.0, e, f, 0.0];
        Self::Matrix(Box::new(DMat4::from(glam::DAffine3::from_cols_array(&columns))))
    }

    /// From nine numbers: the eye, the point looked at, and up.
    pub fn look_at(numbers: [f64; 9]) -> Self {
        Self::LookAt(Box::new([0, 3, 6].map(|from| DVec3::from_slice(&numbers[from..]))))
    }

    /// The camera that has this view matrix, unless that does more than turn and move.
    pub fn from_view(eye_from_world: &DMat4) -> Option<Self> {
        let camera = eye_from_world.try_inverse()?;
        let (eye, ahead) = (camera.w_axis.truncate(), -camera.z_axis.truncate());
        // Any point ahead would do, and the one nearest the origin is most often what was meant.
        let distance = Some(-eye.dot(ahead)).filter(|it| *it > 1e-3).unwrap_or(1.0);
        let look = Self::LookAt(Box::new([eye, eye + distance * ahead, camera.y_axis.truncate()]));
        is_close(&look.matrix(), eye_from_world).then_some(look)
    }

    pub fn matrix(&self) -> DMat4 {
        match self {
            Self::Identity => DMat4::IDENTITY,
            Self::Translate(offset) => DMat4::from_translation(*offset),
            Self::Rotate { radians, axis } if *axis == DVec3::Z => DMat4::from_rotation_z(*radians),
            Self::Rotate { radians, axis } => DMat4::from_axis_angle(*axis, *radians),
            Self::Scale(factors) => DMat4::from_scale(*factors),
            Self::Matrix(matrix) => **matrix,
            Self::LookAt(points) => view::look_at_mat4(points[0], points[1], points[2]),
            Self::Lens(lens) => lens.matrix(),
        }
    }

    /// A matrix times this factor, without the multiplications by 0 and 1.
    pub fn applied_to(&self, matrix: DMat4) -> DMat4 {
        let DMat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = matrix;
        let turned = |radians: f64, a: DVec4, b: DVec4| {
            let (sin, cos) = radians.sin_cos();
            (a * cos + b * sin, b * cos - a * sin)
        };
        let (x, y, z, w) = match *self {
            Self::Translate(by) if by.is_finite() => (x, y, z, x * by.x + y * by.y + z * by.z + w),
            Self::Scale(by) => (x * by.x, y * by.y, z * by.z, w),
            Self::Rotate { radians, axis: DVec3::X } => {
                let (y, z) = turned(radians, y, z);
                (x, y, z, w)
            }
            Self::Rotate { radians, axis: DVec3::Y } => {
                let (z, x) = turned(radians, z, x);
                (x, y, z, w)
            }
            Self::Rotate { radians, axis: DVec3::Z } => {
                let (x, y) = turned(radians, x, y);
                (x, y, z, w)
            }
            _ => return matrix * self.matrix(),
        };
        DMat4::from_cols(x, y, z, w)
    }

    pub fn is_finite(&self) -> bool {
        match self {
            Self::Translate(by) | Self::Scale(by) => by.is_finite(),
            Self::Rotate { radians, axis } => radians.is_finite() && axis.is_finite(),
            _ => self.matrix().is_finite(),
        }
    }

    /// The factor on its way: nothing at 0, all of it at 1. A rotation takes its true arc, however
    /// long, and a mirror passes through flat.
    pub fn partway(&self, t: f64) -> DMat4 {
        match self {
            Self::Translate(offset) => DMat4::from_translation(*offset * t),
            Self::Rotate { radians, axis } => DMat4::from_axis_angle(*axis, radians * t),
            Self::Scale(factors) => DMat4::from_scale(DVec3::ONE.lerp(*factors, t)),
            _ => blend(&DMat4::IDENTITY, &self.matrix(), t),
        }
    }

    /// The factor that undoes this one. One that flattens space has none.
    pub fn inverse(&self) -> Option<Self> {
        let inverse = match self {
            Self::Identity => Self::Identity,
            Self::Translate(offset) => Self::Translate(-*offset),
            Self::Rotate { radians, axis } => Self::Rotate { radians: -radians, axis: *axis },
            Self::Scale(factors) => Self::Scale(factors.recip()),
            _ => Self::Matrix(Box::new(self.matrix().try_inverse()?)),
        };
        inverse.matrix().is_finite().then_some(inverse)
    }

    /// The numbers that a joint may move. A full matrix gives its turn about z, then its offset, then
    /// one number that changes if the rest does.
    pub fn arguments(&self) -> [f64; 5] {
        let vector = |vector: DVec3| [vector.x, vector.y, vector.z, 0.0, 0.0];
        match self {
            Self::Translate(three) | Self::Scale(three) => vector(*three),
            Self::Rotate { radians, .. } => [*radians, 0.0, 0.0, 0.0, 0.0],
            Self::LookAt(points) => vector(points[0] + points[1] / 3.0),
            Self::Matrix(matrix) => {
                let DMat4 { x_axis: x, z_axis: z, w_axis: w, .. } = **matrix;
                [x.y.atan2(x.x), w.x, w.y, w.z, z.x + z.y / 3.0]
            }
            Self::Identity | Self::Lens(_) => [0.0; 5],
        }
    }

    /// With something added to one of its [`Self::arguments`].
    pub fn nudged(self, argument: usize, by: f64) -> Self {
        let along = |axis: usize| DVec3::AXES.get(axis).map_or(DVec3::ZERO, |axis| *axis * by);
        match self {
            Self::Translate(offset) => Self::Translate(offset + along(argument)),
            Self::Scale(factors) => Self::Scale(factors + along(argument)),
            Self::Rotate { radians, axis } => Self::Rotate { radians: radians + by, axis },
            Self::Matrix(matrix) if argument == 0 => {
                Self::Matrix(Box::new(*matrix * DMat4::from_rotation_z(by)))
            }
            Self::Matrix(matrix) => {
                Self::Matrix(Box::new(DMat4::from_translation(along(argument - 1)) * *matrix))
            }
            other => other,
        }
    }

    /// The axis that a full matrix turns about, pointing the way that is mostly positive, unless it
    /// mirrors or leaves the directions of x and z alone.
    pub fn own_axis(&self) -> Option<DVec3> {
        let Self::Matrix(matrix) = self else { return None };
        let turn = turn_of(matrix).filter(|_| matrix.determinant() > 0.0)?.xyz();
        let longest = turn[turn.abs().max_position()];
        (longest.abs() > 1e-9).then(|| (turn * longest).normalize())
    }

    /// The angle from this factor's axes to another's, if their z axes point different ways. Its sign is that of
    /// the turn about the direction that is mostly positive.
    pub fn tilt_to(&self, other: &Self) -> Option<f64> {
        let (from, to) = (turn_of(&self.matrix())?, turn_of(&other.matrix())?);
        if (from * DVec3::Z).abs_diff_eq(to * DVec3::Z, 1e-7) {
            return None;
        }
        let turn = from.inverse() * to;
        let axis = turn.xyz() * turn.w.signum();
        Some(2.0 * axis.length().atan2(turn.w.abs()) * axis[axis.abs().max_position()].signum())
    }

    /// A full matrix that turns further about its own axis, or else about z. Its offset stays.
    pub fn turned_further(self, radians: f64) -> Self {
        let Self::Matrix(matrix) = &self else { return self };
        let turn = DMat4::from_axis_angle(self.own_axis().unwrap_or(DVec3::Z), radians);
        Self::Matrix(Box::new(DMat4 { w_axis: matrix.w_axis, ..turn * **matrix }))
    }

    /// Whether it belongs to the camera and not to the model.
    pub fn is_viewing(&self) -> bool {
        matches!(self, Self::LookAt(_) | Self::Lens(_))
    }
}

impl Lens {
    /// Left, right, bottom, top, near and far.
    pub fn orthographic([left, right, bottom, top, near, far]: [f64; 6]) -> Self {
        Self { perspective: false, left, right, bottom, top, near, far }
    }

    /// As [`Self::orthographic`], with the sides measured at the near plane.
    pub fn frustum([left, right, bottom, top, near, far]: [f64; 6]) -> Self {
        let [left, right, bottom, top] = [left, right, bottom, top].map(|side| side / near);
        Self { perspective: true, left, right, bottom, top, near, far }
    }

    /// From the angle between its bottom and its top.
    pub fn perspective(radians: f64, aspect: f64, near: f64, far: f64) -> Self {
        let top = (radians / 2.0).tan();
        Self { perspective: true, left: -top * aspect, right: top * aspect, bottom: -top, top, near, far }
    }

    /// The lens that has this matrix, if any has.
    pub fn from_matrix(matrix: &DMat4) -> Option<Self> {
        let DMat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = *matrix;
        let lens = if z.w == -1.0 {
            let [left, right, bottom, top] =
                [(z.x - 1.0) / x.x, (z.x + 1.0) / x.x, (z.y - 1.0) / y.y, (z.y + 1.0) / y.y];
            let far = Some(w.z / (z.z + 1.0)).filter(|far| far.is_finite()).unwrap_or(1e30);
            Self { perspective: true, left, right, bottom, top, near: w.z / (z.z - 1.0), far }
        } else {
            let ends = |scale: f64, offset: f64| [(-1.0 - offset) / scale, (1.0 - offset) / scale];
            let ([left, right], [bottom, top], [near, far]) =
                (ends(x.x, w.x), ends(y.y, w.y), ends(-z.z, w.z));
            Self::orthographic([left, right, bottom, top, near, far])
        };
        is_close(&lens.matrix(), matrix).then_some(lens)
    }

    pub fn has_volume(&self) -> bool {
        self.left != self.right && self.bottom != self.top && self.near != self.far
    }

    pub fn matrix(&self) -> DMat4 {
        let Self { left, right, bottom, top, near, far, .. } = *self;
        if self.perspective {
            let mut matrix = opengl::frustum(left, right, bottom, top, 1.0, 2.0);
            matrix.z_axis.z = (far + near) / (near - far);
            matrix.w_axis.z = 2.0 * far * near / (near - far);
            matrix
        } else {
            opengl::orthographic(left, right, bottom, top, near, far)
        }
    }
}

/// Whether two matrices differ by no more than a program that computes with `float` would make them.
pub fn is_close(a: &DMat4, b: &DMat4) -> bool {
    let size = |column: usize| a.col(column).abs().max_element();
    // An offset that comes to zero is the sum of terms that do not.
    let floor = 0.1 * size(0).max(size(1)).max(size(2));
    (0..4).all(|column| a.col(column).abs_diff_eq(b.col(column), 5e-5 * size(column).max(floor)))
}

/// A matrix between two others, that turns the short way round and does not shrink on the way.
pub fn blend(from: &DMat4, to: &DMat4, t: f64) -> DMat4 {
    let straight = *from * (1.0 - t) + *to * t;
    let (Some(start), Some(mut end)) = (turn_of(from), turn_of(to)) else {
        return straight;
    };
    if t <= 0.0 || t >= 1.0 || straight.row(3).truncate() != DVec3::ZERO {
        return straight;
    }
    // Into or out of a mirror, either x or y may be the one to flip: take the smaller turn.
    let other = end * DQuat::from_rotation_z(std::f64::consts::PI);
    if from.determinant() * to.determinant() < 0.0 && start.angle_between(other) < start.angle_between(end) {
        end = other;
    }
    let stretch = |turn: DQuat, matrix: &DMat4| DMat3::from_quat(turn.inverse()) * DMat3::from_mat4(*matrix);
    let stretch = stretch(start, from) * (1.0 - t) + stretch(end, to) * t;
    let linear = DMat3::from_quat(start.slerp(end, t)) * stretch;
    DMat4::from_mat3_translation(linear, straight.w_axis.truncate())
}

/// The rotation that agrees with a matrix on x, and as far as it can on z.
fn turn_of(matrix: &DMat4) -> Option<DQuat> {
    let x = matrix.x_axis.truncate().try_normalize()?;
    let z = matrix.z_axis.truncate().reject_from_normalized(x).try_normalize()?;
    Some(DQuat::from_mat3(&DMat3::from_cols(x, z.cross(x), z)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rotation_past_half_a_turn_takes_the_long_way() {
        let factor = Factor::Rotate { radians: 270_f64.to_radians(), axis: DVec3::Z };
        let x = factor.partway(1.0 / 3.0).transform_vector3(DVec3::X);
        assert!(x.abs_diff_eq(DVec3::Y, 1e-12));
    }

    #[test]
    fn a_blend_between_turns_keeps_lengths() {
        let half = blend(&DMat4::IDENTITY, &DMat4::from_rotation_z(3.0), 0.5);
        assert!(half.abs_diff_eq(DMat4::from_rotation_z(1.5), 1e-9));
    }

    #[test]
    fn a_blend_out_of_a_mirror_flips_without_turning() {
        for mirror in [DVec3::new(-1.0, 1.0, 1.0), DVec3::new(1.0, -1.0, 1.0)] {
            let half = blend(&DMat4::from_scale(mirror), &DMat4::IDENTITY, 0.5);
            assert!(half.abs_diff_eq(DMat4::from_scale(mirror.max(DVec3::ZERO)), 1e-9), "{half}");
        }
    }

    #[test]
    fn the_short_ways_to_multiply_give_the_full_product() {
        let (matrix, odd) = (
            DMat4::from_cols_array(&std::array::from_fn(|at| (at as f64).sin())),
            DVec3::new(2.0, -3.0, 0.5),
        );
        let turns = [DVec3::X, DVec3::Y, DVec3::Z, odd].map(|axis| Factor::rotation(0.7, axis));
        for factor in turns.into_iter().chain([Factor::Translate(odd), Factor::Scale(odd)]) {
            assert!(factor.applied_to(matrix).abs_diff_eq(matrix * factor.matrix(), 1e-12), "{factor:?}");
        }
    }

    #[test]
    fn a_flattening_scale_has_no_inverse() {
        assert_eq!(Factor::Scale(DVec3::new(1.0, 0.0, 1.0)).inverse(), None);
    }
}
