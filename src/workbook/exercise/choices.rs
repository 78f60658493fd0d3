//! A question with pictures, or pieces of code, to choose among. Every picture is what its code really draws.

use super::vary::mixed;
use super::{Change, Exercise};
use crate::analysis::Scene;
use crate::analysis::figure::point;
use crate::examine::grade::{Verdict, draw_alike};
use crate::program::Source;
use crate::workbook::figure::Opened;

/// A picture's description names so many parts at most.
const MAX_DESCRIBED: usize = 8;

/// What an exercise's file says of its choices.
#[derive(Clone, Debug)]
pub struct Offer {
    /// The student is given the code and picks a picture, and not the other way round.
    pub picks_picture: bool,
    pub(super) right: Change,
    pub(super) wrong: Vec<WrongChoice>,
}

#[derive(Clone, Debug)]
pub struct WrongChoice {
    pub(super) lines: Vec<String>,
    /// As HTML.
    pub(super) feedback: String,
}

pub struct Choices {
    pub picks_picture: bool,
    /// Shuffled.
    pub all: Vec<Choice>,
    pub right: usize,
}

pub struct Choice {
    pub code: String,
    pub scene: Scene,
    pub feedback: String,
}

impl Choices {
    pub(super) fn new(exercise: &Exercise, offer: &Offer, solution: &Source) -> Result<Self, String> {
        let right = WrongChoice { lines: offer.right.right.clone(), feedback: String::new() };
        let mut all: Vec<Choice> = Vec::new();
        for (number, WrongChoice { lines, feedback }) in [&right].into_iter().chain(&offer.wrong).enumerate()
        {
            let name =
                |number| if number == 0 { "the solution".into() } else { format!("wrong choice {number}") };
            let source = offer.right.apply(solution, lines)?;
            let Opened { scene, .. } = Opened::new(source, &exercise.figure.at_rest())
                .map_err(|why| format!("In {}: {why}", name(number)))?;
            if let Some(failure) = scene.trace.failure() {
                return Err(format!("In {}: {}", name(number), failure.message));
            }
            if let Some(twin) = all.iter().position(|other| draw_alike(&other.scene.trace, &scene.trace)) {
                return Err(format!("There is no telling {} from {}.", name(number), name(twin)));
            }
            all.push(Choice { code: lines.join("\n"), scene, feedback: feedback.clone() });
        }
        let right_code = all[0].code.clone();
        all.sort_by_key(|choice| mixed(&format!("{} {:?} {}", exercise.id, exercise.seed, choice.code)));
        let right = all.iter().position(|choice| choice.code == right_code).unwrap_or_default();
        Ok(Self { picks_picture: offer.picks_picture, all, right })
    }

    pub(super) fn check(&self, chosen: Option<usize>) -> Verdict {
        match chosen {
            None => Verdict::fail("Choose one first."),
            Some(index) if index == self.right => Verdict::pass("That code draws that picture."),
            Some(_) => Verdict::fail(""),
        }
    }
}

/// A picture in words, for a reader who cannot see it.
pub fn described(scene: &Scene) -> String {
    let (trace, mut words) = (&*scene.trace, Vec::new());
    for part in scene.hierarchy().parts().iter().rev().take(MAX_DESCRIBED).rev() {
        let draw = &trace.draws[part.draws.start as usize];
        let middle = scene.world.place_draw(trace, draw).project_point3(draw.shape.bounds().centre());
        words.push(format!("{} at {}", part.name, point(middle, trace.is_3d)));
    }
    words.join(", ")
}
