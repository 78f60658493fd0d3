//! Where a vertex shader puts a draw: which uniforms it multiplies by, and what else it does.

use glam::{DMat4, DVec4};

use super::glsl::{Mode, Run, Term};
use super::program::{Linked, Uniform};
use super::vertices::Vertices;
use crate::runtime::dialects::user_matrix::widened;
use crate::runtime::engine::value::Value;
use crate::trace::is_close;

/// A point that lies on no line through the others that are tried.
const GENERAL: DVec4 = DVec4::new(0.37, -1.29, 0.61, 1.0);

/// Some uniform matrices times an attribute.
#[derive(Clone)]
pub struct Product {
    pub attribute: Option<usize>,
    pub terms: Vec<Term>,
}

/// What the shader does besides.
pub enum Rest {
    Nothing,
    /// It multiplies by this before the product, or after it.
    Before(DMat4),
    After(DMat4),
    /// No matrix can stand for it, so each vertex must be run.
    Bends,
}

pub fn matrix_of(uniforms: &[Uniform], term: Term) -> DMat4 {
    let numbers: Vec<Value> =
        uniforms[usize::from(term.uniform)].value.as_slice().iter().map(|it| Value::Number(*it)).collect();
    widened(&numbers, term.is_transposed)
}

impl Product {
    pub fn matrix(&self, uniforms: &[Uniform]) -> DMat4 {
        self.terms.iter().map(|term| matrix_of(uniforms, *term)).product()
    }
}

/// `used` has some of the draw's vertices.
pub fn find(program: &mut Linked, vertices: &Vertices, used: [u32; 2], fuel: &mut usize) -> (Product, Rest) {
    if let Some(known) = program.products.get(&program.uniforms, vertices.layout) {
        return (known, Rest::Nothing);
    }
    let mut run = Run::new(Mode::Place, &[], fuel);
    let first = program.run_vertex(&mut run, vertices, used[0], None);
    let stated =
        first.origin.attribute.map(usize::from).filter(|&location| vertices.size(location).is_some());
    let attribute = stated.or_else(|| vertices.varying(first.inputs).next());
    let product = Product { attribute, terms: first.origin.terms().to_vec() };
    let Some(location) = attribute.filter(|_| vertices.varying(first.inputs).count() == 1) else {
        return (product, Rest::Bends);
    };
    let (expected, is_flat) = (product.matrix(&program.uniforms), vertices.size(location) < Some(3));
    let mut place =
        |point: DVec4| program.run_vertex(&mut run, vertices, used[0], Some((location, point))).vector();
    let origin = place(DVec4::W);
    let [x, y, z] = [DVec4::X, DVec4::Y, DVec4::Z].map(|axis| place(axis + DVec4::W) - origin);
    let whole = DMat4::from_cols(x, y, if is_flat { expected.z_axis } else { z }, origin);
    let general = if is_flat { GENERAL.with_z(0.0) } else { GENERAL };
    let points = [general, vertices.get(location, used[0]), vertices.get(location, used[1])];
    let strays = |point: DVec4| {
        let (real, point) = (place(point), if point.w == 0.0 { point.with_w(1.0) } else { point });
        real.distance(whole * point) > 1e-5 * (real.length() + origin.length())
            && real.distance(whole * point.with_w(1.0)) > 1e-5 * real.length()
    };
    if points.into_iter().any(strays) {
        return (product, Rest::Bends);
    }
    let conditions = run.conditions;
    if is_close(&whole, &expected) || !whole.is_finite() {
        // Any other uniform that it reads, such as an offset, may be 0 only just now.
        let own = product
            .terms
            .iter()
            .fold(1 << location, |all, term| all | super::program::uniform_bit(term.uniform.into()));
        if first.inputs & !own == 0 && expected.determinant().is_normal() && vertices.instance == 0 {
            program.products.insert(&program.uniforms, vertices.layout, conditions, product.clone());
        }
        return (product, Rest::Nothing);
    }
    match expected.try_inverse().filter(DMat4::is_finite) {
        Some(inverse) if first.origin.is_changed_since => (product, Rest::After(whole * inverse)),
        Some(inverse) => (product, Rest::Before(inverse * whole)),
        None => (Product { terms: Vec::new(), ..product }, Rest::Before(whole)),
    }
}
