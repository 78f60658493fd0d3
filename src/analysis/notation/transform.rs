//! Factors as calls.

use glam::{DMat4, DVec3, DVec4};

use super::{Notation, Writer, identifier, number, numbers};
use crate::analysis::Link;
use crate::analysis::chain::axis_name;
use crate::trace::{Factor, Lens, affine_from_matrix};

pub const NOT_FLAT: &str = "Canvas2D has no third dimension, so it cannot express this.";

impl Writer<'_> {
    pub(super) fn transform(&mut self, link: &Link) -> Result<(), String> {
        self.factor(&link.factor, Some(link))
    }

    /// With its link, a factor can name the joints in it.
    pub(super) fn factor(&mut self, factor: &Factor, link: Option<&Link>) -> Result<(), String> {
        let notation = self.notation;
        let in_space = notation.choose(false, true, self.scene.trace.is_3d);
        let tilts = matches!(factor, Factor::Rotate { axis, .. } if axis.z.abs() < 1.0 - 1e-9);
        if !in_space && (tilts || !keeps_plane(&factor.matrix())) {
            return Err(NOT_FLAT.into());
        }
        let mut vector = |vector: DVec3, link| {
            let each =
                (0..2 + usize::from(in_space)).map(|axis| self.argument(link, axis, vector[axis], 1.0));
            each.collect::<Vec<_>>().join(", ")
        };
        let call = match factor {
            Factor::Identity => return Ok(()),
            Factor::Translate(offset) => {
                format!(
                    "{}({})",
                    notation.choose("ctx.translate", "glTranslatef", "translate"),
                    vector(*offset, link)
                )
            }
            Factor::Scale(scale) => {
                let link = link.filter(|link| !link.inverted);
                format!("{}({})", notation.choose("ctx.scale", "glScalef", "scale"), vector(*scale, link))
            }
            Factor::Rotate { radians, axis } => self.rotation(*radians, *axis, link, in_space),
            Factor::LookAt(points) if notation == Notation::Gl => {
                format!("gluLookAt({})", numbers(points.map(|point| point.to_array()).as_flattened()))
            }
            Factor::Lens(lens) if notation == Notation::Gl => lens_call(lens),
            _ if !in_space => {
                let entries = numbers(&affine_from_matrix(&factor.matrix()).as_coeffs());
                format!("{}({entries})", notation.choose("ctx.transform", "", "applyMatrix"))
            }
            _ => format!(
                "{}([{}])",
                notation.choose("", "glMultMatrixf", "applyMatrix"),
                numbers(&factor.matrix().to_cols_array())
            ),
        };
        self.line(&format!("{call};"));
        Ok(())
    }

    fn rotation(&mut self, radians: f64, axis: DVec3, link: Option<&Link>, in_space: bool) -> String {
        if self.notation == Notation::Gl {
            let angle = self.argument(link, 0, radians.to_degrees(), 1_f64.to_degrees());
            return format!("glRotatef({angle}, {})", numbers(&axis.to_array()));
        }
        let sense = if in_space { 1.0 } else { axis.z.signum() };
        let angle = self.argument(link, 0, radians * sense, sense);
        match axis_name(axis) {
            _ if !in_space => format!("{}({angle})", self.notation.choose("ctx.rotate", "", "rotate")),
            Some(name) => format!("rotate{}({angle})", name.to_uppercase()),
            None => format!("rotate({angle}, [{}])", numbers(&axis.to_array())),
        }
    }

    /// A number, or the joint that it simply is. `converts` takes the traced argument to this one.
    pub(super) fn argument(
        &mut self,
        link: Option<&Link>,
        index: usize,
        value: f64,
        converts: f64,
    ) -> String {
        let plain = |link: &Link| Some((self.scene.plain_joint(link.node, index, self.pose)?, link.inverted));
        let Some(((joint, gain), inverted)) = link.and_then(plain) else { return number(value) };
        let gain = gain * converts * if inverted { -1.0 } else { 1.0 };
        let pi = self.notation.choose("Math.PI", "M_PI", "PI");
        let conversion = match gain.abs() {
            0.999..1.001 => String::new(),
            0.0174..0.0175 => format!(" * {pi} / 180"),
            57.2..57.4 => format!(" * 180 / {pi}"),
            _ => return number(value),
        };
        self.joints.insert(joint);
        format!(
            "{}{}{conversion}",
            if gain < 0.0 { "-" } else { "" },
            identifier(&self.scene.structure.joints[joint].name)
        )
    }
}

/// Whether it takes the xy plane to itself.
fn keeps_plane(matrix: &DMat4) -> bool {
    let lifts = matrix.row(2).with_z(0.0).abs().max_element() > 1e-9;
    !lifts
        && matrix.row(3).abs_diff_eq(DVec4::W, 1e-9)
        && matrix.z_axis.x.abs().max(matrix.z_axis.y.abs()) < 1e-9
}

fn lens_call(&Lens { perspective, left, right, bottom, top, near, far }: &Lens) -> String {
    if !perspective {
        format!("glOrtho({})", numbers(&[left, right, bottom, top, near, far]))
    } else if left == -right && bottom == -top {
        format!("gluPerspective({})", numbers(&[2.0 * top.atan().to_degrees(), right / top, near, far]))
    } else {
        format!("glFrustum({})", numbers(&[left * near, right * near, bottom * near, top * near, near, far]))
    }
}
