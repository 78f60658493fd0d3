//! Where stepping has got to, and the glide that brings the axes there.

use std::collections::BTreeSet;

use crate::analysis::{Move, Scene};

/// Seconds.
const GLIDE: f64 = 0.45;

/// A tour shows the whole frame for so many seconds, then takes so many steps each second.
const TOUR: (f64, f64) = (2.5, 4.0);

pub struct Stepper {
    /// The last step that has happened, or none for the whole frame.
    pub step: Option<usize>,
    pub glide: Option<Glide>,
    /// Seconds until the next step, while stepping by itself.
    pub countdown: Option<f64>,
    /// It starts again after the last step.
    pub is_touring: bool,
    /// Steps each second.
    pub speed: f64,
    pub breakpoints: BTreeSet<u32>,
}

/// One step being played, or played backwards.
#[derive(Clone, Copy, Debug)]
pub struct Glide {
    pub step: usize,
    pub forward: bool,
    elapsed: f64,
}

impl Default for Stepper {
    fn default() -> Self {
        Self {
            step: None,
            glide: None,
            countdown: None,
            is_touring: false,
            speed: 1.5,
            breakpoints: BTreeSet::new(),
        }
    }
}

impl Stepper {
    /// Jumps, and stops stepping by itself.
    pub fn seek(&mut self, scene: &Scene, step: Option<usize>) {
        let last = scene.trace.steps.len().checked_sub(1);
        (self.step, self.glide, self.countdown) =
            (step.zip(last).map(|(step, last)| step.min(last)), None, None);
    }

    /// Like a seek, but the step that it arrives by glides.
    pub fn go(&mut self, scene: &Scene, to: Option<usize>) {
        let from = self.step;
        self.seek(scene, to);
        self.glide = match (from, self.step) {
            (Some(from), Some(to)) if from == to + 1 => {
                Some(Glide { step: from, forward: false, elapsed: 0.0 })
            }
            (from, Some(to)) if from != Some(to) => Some(Glide { step: to, forward: true, elapsed: 0.0 }),
            _ => None,
        };
    }

    pub fn start_auto(&mut self, scene: &Scene) {
        if self.step == scene.step_after(None, Move::Last) {
            self.step = None;
        }
        self.countdown = Some(0.0);
    }

    pub fn start_tour(&mut self) {
        (self.step, self.glide, self.countdown, self.is_touring) = (None, None, Some(TOUR.0), true);
    }

    pub fn tick(&mut self, scene: &Scene, seconds: f64) {
        let speed = if self.is_touring { TOUR.1 } else { self.speed };
        let duration = if self.countdown.is_some() { GLIDE.min(0.8 / speed) } else { GLIDE };
        let advanced = self.glide.map(|glide| Glide { elapsed: glide.elapsed + seconds / duration, ..glide });
        self.glide = advanced.filter(|glide| glide.elapsed < 1.0);
        self.countdown = self.countdown.map(|left| left - seconds);
        while let Some(left) = self.countdown.filter(|left| *left <= 0.0) {
            let breakpoint = scene.next_visit(self.step, &self.breakpoints);
            self.go(scene, scene.step_after(self.step, Move::Forward));
            let goes_on = self.step != scene.step_after(None, Move::Last) && self.step != breakpoint;
            self.countdown = goes_on.then_some(left.max(-0.25) + 1.0 / speed);
            if self.is_touring && !goes_on {
                self.start_tour();
            }
        }
    }

    /// Keeps to the steps that a new frame has.
    pub fn fit(&mut self, scene: &Scene) {
        let count = scene.trace.steps.len();
        self.step = self.step.zip(count.checked_sub(1)).map(|(step, last)| step.min(last));
        self.glide = self.glide.filter(|glide| glide.step < count);
    }
}

impl Glide {
    /// How much of the step has happened, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        ease(if self.forward { self.elapsed } else { 1.0 - self.elapsed })
    }
}

pub fn ease(t: f64) -> f64 {
    t * t * (3.0 - 2.0 * t)
}
