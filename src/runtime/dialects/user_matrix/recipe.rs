//! What a function of the program's does to matrices, found from its numbers and never from its name.

use std::f64::consts::PI;

use glam::{DMat4, DVec3};

use crate::trace::{Factor, Lens, is_close};

const DEGREE: f64 = PI / 180.0;

/// The result is `left × factor × right`. Each side is one of the call's matrices, by its place among them.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub left: Option<usize>,
    pub right: Option<usize>,
    pub form: Form,
}

/// How a factor is made of a call's numbers, from the one at `start` on.
#[derive(Clone, Copy)]
pub struct Form {
    pub kind: Kind,
    pub start: usize,
    /// How many numbers it takes, which axis it has, or where its axis is among the numbers.
    pub detail: usize,
    /// What its first number is multiplied by, for a sign and a unit.
    pub gain: f64,
}

/// `KINDS` in `track.js` has their numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// There is no factor, as in a copy or a product.
    None,
    Translate,
    Slide,
    Scale,
    EvenScale,
    Stretch,
    TurnAboutGiven,
    Turn,
    LookAt,
    Perspective,
    Ortho,
    Frustum,
    /// One that depends on the numbers alone, in some other way.
    Other,
    Inverse,
}

/// One call, made with general values.
pub struct Trial {
    pub operands: Vec<DMat4>,
    pub result: DMat4,
}

impl Kind {
    const ALL: [Self; 14] = [
        Self::None,
        Self::Translate,
        Self::Slide,
        Self::Scale,
        Self::EvenScale,
        Self::Stretch,
        Self::TurnAboutGiven,
        Self::Turn,
        Self::LookAt,
        Self::Perspective,
        Self::Ortho,
        Self::Frustum,
        Self::Other,
        Self::Inverse,
    ];
}

impl Form {
    const fn plain(kind: Kind) -> Self {
        Self { kind, start: 0, detail: 0, gain: 1.0 }
    }

    pub fn factor(self, numbers: &[f64]) -> Option<Factor> {
        let (own, Self { detail, gain, .. }) = (numbers.get(self.start..)?, self);
        let padded = |given: &[f64], rest: f64| {
            DVec3::from(std::array::from_fn(|axis| given.get(axis).copied().unwrap_or(rest)))
        };
        let axis = || DVec3::AXES.get(detail).copied();
        let lens = |lens: Lens| Factor::Lens(Box::new(lens));
        Some(match self.kind {
            Kind::None => Factor::Identity,
            Kind::Translate => Factor::Translate(padded(own.get(..detail)?, 0.0) * gain),
            Kind::Slide => Factor::Translate(axis()? * *own.first()? * gain),
            Kind::Scale => Factor::Scale(padded(own.get(..detail)?, 1.0)),
            Kind::EvenScale => Factor::Scale(padded([*own.first()?; 3].get(..detail)?, 1.0)),
            Kind::Stretch => Factor::Scale(DVec3::ONE + axis()? * (own.first()? - 1.0)),
            Kind::Turn => Factor::rotation(own.first()? * gain.abs(), axis()? * gain.signum()),
            Kind::TurnAboutGiven => Factor::rotation(
                own.first()? * gain.abs(),
                padded(numbers.get(detail..detail + 3)?, 0.0) * gain.signum(),
            ),
            Kind::LookAt => Factor::look_at(*own.first_chunk()?),
            Kind::Perspective => {
                let [angle, aspect, near, far] = *own.first_chunk()?;
                lens(Lens::perspective(angle * gain, aspect, near, far.min(1e30)))
            }
            Kind::Ortho => lens(Lens::orthographic(*own.first_chunk()?)),
            Kind::Frustum => lens(Lens::frustum(*own.first_chunk()?)),
            Kind::Other | Kind::Inverse => return None,
        })
    }

    /// Those that a call of so many numbers could have, the fuller before the simpler.
    fn candidates(count: usize) -> Vec<Self> {
        let mut forms = vec![Self::plain(Kind::None)];
        let mut add = |kind: Kind, details: &[usize], gains: &[f64]| {
            for (start, &detail) in
                (0..count.min(12)).flat_map(|start| details.iter().map(move |it| (start, it)))
            {
                forms.extend(gains.iter().map(|&gain| Self { kind, start, detail, gain }));
            }
        };
        let angles = [1.0, DEGREE, -1.0, -DEGREE];
        add(Kind::Translate, &[3, 2], &[1.0, -1.0]);
        add(Kind::Scale, &[3, 2], &[1.0]);
        add(Kind::TurnAboutGiven, &[0, 1, 2], &angles);
        add(Kind::Turn, &[0, 1, 2], &angles);
        add(Kind::Slide, &[0, 1, 2], &[1.0]);
        add(Kind::EvenScale, &[3, 2], &[1.0]);
        add(Kind::Stretch, &[0, 1, 2], &[1.0]);
        add(Kind::Perspective, &[0], &[1.0, DEGREE]);
        for kind in [Kind::LookAt, Kind::Ortho, Kind::Frustum] {
            add(kind, &[0], &[1.0]);
        }
        forms
    }
}

impl Recipe {
    /// From two calls with the same numbers and different matrices.
    pub fn recognise(numbers: &[f64], trials: &[Trial; 2]) -> Option<Self> {
        let sides = || [None].into_iter().chain((0..trials[0].operands.len()).map(Some));
        let placings: Vec<_> = sides().flat_map(|right| sides().map(move |left| (left, right))).collect();
        for form in Form::candidates(numbers.len()) {
            let Some(factor) = form.factor(numbers).map(|factor| factor.matrix()) else { continue };
            for &(left, right) in &placings {
                let has_one_side = left.is_none() || right.is_none();
                let fits =
                    |trial: &Trial| is_close(&(trial.side(left) * factor * trial.side(right)), &trial.result);
                if (has_one_side || form.kind == Kind::None) && trials.iter().all(fits) {
                    return Some(Self { left, right, form });
                }
            }
        }
        let inverts = |left: &Option<usize>| {
            trials.iter().all(|trial| is_close(&trial.side(*left).inverse(), &trial.result))
        };
        if let Some(left) = sides().skip(1).find(inverts) {
            return Some(Self { left, right: None, form: Form::plain(Kind::Inverse) });
        }
        let has_own_factor = |&(left, right): &(Option<usize>, Option<usize>)| {
            let [first, second] =
                trials.each_ref().map(|it| it.side(left).inverse() * it.result * it.side(right).inverse());
            (left.is_none() || right.is_none()) && is_close(&first, &second)
        };
        let (left, right) = placings.into_iter().find(has_own_factor)?;
        Some(Self { left, right, form: Form::plain(Kind::Other) })
    }

    /// As the script keeps it.
    pub fn to_numbers(self) -> [f64; 6] {
        let side = |side: Option<usize>| side.map_or(-1.0, |index| index as f64);
        let Form { kind, start, detail, gain } = self.form;
        [side(self.left), side(self.right), f64::from(kind as u8), start as f64, detail as f64, gain]
    }

    pub fn from_numbers([left, right, kind, start, detail, gain]: [f64; 6]) -> Self {
        let side = |index: f64| (index >= 0.0).then_some(index as usize);
        let kind = Kind::ALL.get(kind as usize).copied().unwrap_or(Kind::Other);
        Self {
            left: side(left),
            right: side(right),
            form: Form { kind, start: start as usize, detail: (detail as usize).min(16), gain },
        }
    }
}

impl Trial {
    fn side(&self, index: Option<usize>) -> DMat4 {
        index.map_or(DMat4::IDENTITY, |index| self.operands[index])
    }
}

/// A factor that is not quite what its function usually makes: the same kind of thing if it is one, else sixteen numbers.
pub fn decode(matrix: DMat4, usual: Option<&Factor>) -> Factor {
    let (scale, turn, offset) = matrix.to_scale_rotation_translation();
    let guess = match usual {
        Some(Factor::Translate(_)) => Some(Factor::Translate(offset)),
        Some(Factor::Scale(_)) => Some(Factor::Scale(scale)),
        Some(Factor::Rotate { .. }) => {
            let (axis, radians) = turn.to_axis_angle();
            let sign = axis[axis.abs().max_position()].signum();
            Some(Factor::rotation(radians * sign, axis * sign))
        }
        Some(Factor::LookAt(_)) => Factor::from_view(&matrix),
        _ => None,
    };
    let lens = || {
        Lens::from_matrix(&matrix).filter(|lens| lens.perspective).map(|lens| Factor::Lens(Box::new(lens)))
    };
    guess
        .filter(|guess| is_close(&guess.matrix(), &matrix))
        .or_else(lens)
        .unwrap_or(Factor::Matrix(Box::new(matrix)))
}
