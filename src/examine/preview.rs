//! Runs an edit before it is made, to see that it does what it promises and which parts it changes.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use glam::DMat4;
use rustc_hash::FxHasher;

use crate::analysis::{Scene, World};
use crate::edit::{Edit, Promise};
use crate::program::{Program, Source};
use crate::runtime::{Rerun, Work};
use crate::trace::{Arg, Draw, DrawId, Pose, ScopeId, SiteKind, Trace};

/// Compiling costs about this much for each byte.
const WORK_PER_BYTE: Work = 20;

/// A frame, and what it takes to make the same frame of an edited text.
#[derive(Clone)]
pub struct Trial {
    pub program: Rc<Program>,
    pub scene: Scene,
    pub pose: Pose,
    pub time: f64,
    pub rerun: Rerun,
}

/// The frame of an edited text.
pub struct Outcome {
    pub source: Source,
    /// The same pose, with each call's slider under the name that it now has.
    pub pose: Pose,
    pub trace: Rc<Trace>,
    pub world: World,
}

pub struct Preview {
    pub edit: Edit,
    pub source: Source,
    pub pose: Pose,
    pub scene: Scene,
    /// The draws of that scene that are new, have moved or have another colour.
    pub changed: Rc<[u32]>,
    /// How many parts that is, in a sentence.
    pub effect: String,
}

impl Trial {
    pub fn preview(&self, edit: Edit) -> Result<Preview, String> {
        let outcome = self.run(&edit, &mut 0)?;
        let (old, new) = (&*self.scene.trace, &*outcome.trace);
        let changed: Vec<u32> = match &edit.promise {
            Promise::Adds(name) => {
                (0..).zip(&new.draws).filter(|(_, it)| is_named(new, it, name)).map(|it| it.0).collect()
            }
            Promise::Rehangs { draws, change } => {
                let start = self.find_rehung(&outcome, draws, change).unwrap_or_default();
                (start as u32..(start + draws.len()) as u32).collect()
            }
            _ => {
                let differs = |index: &u32| {
                    let index = *index as usize;
                    self.has_moved(&outcome, index)
                        || old.colour_of(&old.draws[index]) != new.colour_of(&new.draws[index])
                };
                (0..new.draws.len() as u32).filter(differs).collect()
            }
        };
        let Outcome { source, pose, trace, .. } = outcome;
        let scene = Scene::still(trace);
        let effect = self.effect(&edit, &changed);
        Ok(Preview { edit, source, pose, scene, changed: changed.into(), effect })
    }

    /// Adds what it does to `work`, whether or not the edit holds.
    pub fn run(&self, edit: &Edit, work: &mut Work) -> Result<Outcome, String> {
        let text = edit.apply(self.program.source.text()).ok_or("The code has changed since.")?;
        let source = self.program.source.edited(&text);
        *work += WORK_PER_BYTE * text.len() as Work;
        let stops = |message: &str| format!("The program would then stop: {message}");
        let program = Program::compile(source.clone()).map_err(|fault| stops(&fault.message))?;
        let pose = self.pose_after(edit, &source);
        let (trace, done) = self.rerun.frame(Rc::new(program), &pose, self.time);
        *work += done;
        let trace =
            trace.ok_or("It takes too long to replay the program to this time. Set the clock back to 0.")?;
        if let Some(failure) = trace.failure() {
            return Err(stops(&failure.message));
        }
        let outcome = Outcome { source, pose, world: World::of(&trace), trace };
        self.check(&edit.promise, &outcome)?;
        Ok(outcome)
    }

    /// The two frames must have as many draws.
    pub fn has_moved(&self, outcome: &Outcome, draw: usize) -> bool {
        !self.is_same(outcome, draw, &outcome.trace.draws[draw])
    }

    fn is_same(&self, outcome: &Outcome, old: usize, new: &Draw) -> bool {
        let (trace, old) = (&*self.scene.trace, &self.scene.trace.draws[old]);
        is_near(&self.scene.world.place_draw(trace, old), &outcome.world.place_draw(&outcome.trace, new))
            && (old.shape.bounds() == new.shape.bounds() || is_placeholder(trace, old))
    }

    fn check(&self, promise: &Promise, outcome: &Outcome) -> Result<(), String> {
        let (old, new) = (&*self.scene.trace, &*outcome.trace);
        if let Promise::Adds(name) = promise {
            let others: Vec<&Draw> = new.draws.iter().filter(|draw| !is_named(new, draw, name)).collect();
            let keeps_others = others.len() == old.draws.len()
                && others.iter().enumerate().all(|(index, draw)| self.is_same(outcome, index, draw));
            return match keeps_others && others.len() < new.draws.len() {
                true => Ok(()),
                false => Err("A new part there would not be drawn, or would disturb the others.".into()),
            };
        }
        if old.draws.len() != new.draws.len() {
            return Err("The program would then draw other shapes.".into());
        }
        match *promise {
            Promise::Rehangs { ref draws, ref change }
                if self.find_rehung(outcome, draws, change).is_none() =>
            {
                Err(if self.pose.is_empty() {
                    "Other code bears on this node, so it would not come out where it should.".into()
                } else {
                    "A slider or other code bears on this node. Reset the joints, and try again.".into()
                })
            }
            Promise::SameCalls if calls(old) != calls(new) => {
                Err("Their numbers depend on the code between them, so the order cannot simply be changed."
                    .into())
            }
            Promise::Shifts { draw, by } => {
                let before = old.draws[draw]
                    .shape
                    .bounds()
                    .transformed(&self.scene.world.place_draw(old, &old.draws[draw]));
                let after = new.draws[draw]
                    .shape
                    .bounds()
                    .transformed(&outcome.world.place_draw(new, &new.draws[draw]));
                let slack = 1e-4 * before.size().length();
                match after.min.abs_diff_eq(before.min + by, slack)
                    && after.max.abs_diff_eq(before.max + by, slack)
                {
                    true => Ok(()),
                    false => Err(
                        "It has no translation of its own, and the call that draws it is given no position."
                            .into(),
                    ),
                }
            }
            _ => Ok(()),
        }
    }

    /// Where some draws have got to in the order, if they and all the others are where they should be.
    fn find_rehung(&self, outcome: &Outcome, draws: &Range<usize>, change: &DMat4) -> Option<usize> {
        let places = |trace: &Trace, world: &World| -> Vec<DMat4> {
            trace.draws.iter().map(|draw| world.place_draw(trace, draw)).collect()
        };
        let (mut others, new) =
            (places(&self.scene.trace, &self.scene.world), places(&outcome.trace, &outcome.world));
        let moved: Vec<DMat4> = others.drain(draws.clone()).map(|place| *change * place).collect();
        // The new numbers are written to four decimals.
        let agrees =
            |(a, b): (&DMat4, &DMat4)| a.abs_diff_eq(*b, 1e-3 * (1.0 + a.w_axis.truncate().length() / 10.0));
        let site = |trace: &Trace, draw: usize| {
            trace[trace.steps[trace.draws[draw].step as usize].site].name.clone()
        };
        (0..=others.len()).find(|&start| {
            let expected = others[..start].iter().chain(&moved).chain(&others[start..]);
            moved.iter().zip(&new[start..]).all(agrees)
                && (moved.is_empty() || site(&self.scene.trace, draws.start) == site(&outcome.trace, start))
                && expected.zip(&new).all(agrees)
        })
    }

    /// A call's slider is named by its line. A program that gains a named joint loses those that it was lent.
    fn pose_after(&self, edit: &Edit, edited: &Source) -> Pose {
        let mut pose = Pose::new();
        for (name, value) in &self.pose {
            let Some((call, place)) = name.split_once('@') else {
                pose.insert(name.clone(), *value);
                continue;
            };
            let (line, rest) = place.split_at(place.find([':', '.']).unwrap_or(place.len()));
            let mut sites = self.program.sites.iter().filter(|site| site.kind == SiteKind::Call);
            let site = sites.find(|site| Ok(site.span.line) == line.parse() && site.name.ends_with(call));
            if let Some(site) = site.filter(|_| !matches!(edit.promise, Promise::Adds(_))) {
                let line = edited.line_of(edited.row_at(edit.follow(site.span.start as usize)));
                pose.insert(format!("{call}@{line}{rest}"), *value);
            }
        }
        pose
    }

    fn effect(&self, edit: &Edit, changed: &[u32]) -> String {
        let (trace, hierarchy) = (&*self.scene.trace, self.scene.hierarchy());
        let runs = edit.site.map_or(1, |site| {
            let calls = (1..trace.scopes.len() as u32).map(|id| &trace[ScopeId(id)]);
            let calls = calls
                .filter(|scope| scope.entered_at == site && trace[scope.border].kind == SiteKind::Function);
            let own = trace.steps.iter().filter(|step| step.site == site);
            calls.count().max(own.count())
        });
        let changed = match &edit.promise {
            Promise::Adds(_) if runs > 1 => {
                return format!("That code runs {runs} times, so it adds {runs} parts.");
            }
            Promise::Adds(_) => return "It adds one part.".into(),
            Promise::Rehangs { draws, .. } => (draws.start as u32..draws.end as u32).collect(),
            _ => changed.to_vec(),
        };
        let mut items: Vec<usize> =
            changed.into_iter().filter_map(|draw| hierarchy.item_of(DrawId(draw))).collect();
        items.dedup();
        let parts = match items[..] {
            [] => "no part in this pose".into(),
            [only] => format!("only {}", hierarchy.items[only].name),
            _ => format!("{} parts", items.len()),
        };
        match edit.promise {
            Promise::Rehangs { ref change, .. } if **change == DMat4::IDENTITY => {
                "Nothing moves in this pose.".into()
            }
            _ if runs > 1 => format!("That code runs {runs} times, and it changes {parts}."),
            _ => format!("It changes {parts}."),
        }
    }
}

/// Equal but for the rounding of `float`.
pub fn is_near(a: &DMat4, b: &DMat4) -> bool {
    let size = a.to_cols_array().into_iter().fold(0.0, |most: f64, entry| most.max(entry.abs()));
    a.abs_diff_eq(*b, 1e-6 * size) || (!a.is_finite() && !b.is_finite())
}

/// It is sized to the model, and so changes with any edit.
fn is_placeholder(trace: &Trace, draw: &Draw) -> bool {
    trace.steps[draw.step as usize].call == crate::trace::PLACEHOLDER
}

fn is_named(trace: &Trace, draw: &Draw, name: &str) -> bool {
    trace[trace.steps[draw.step as usize].site].part.as_deref() == Some(name)
}

/// A hash of a frame's calls and their numbers that does not depend on their order.
fn calls(trace: &Trace) -> u64 {
    let hash = |step| {
        let mut hasher = FxHasher::default();
        trace.call_name(step).hash(&mut hasher);
        for number in trace.args(step).iter().filter_map(Arg::number) {
            number.to_bits().hash(&mut hasher);
        }
        hasher.finish()
    };
    trace.steps.iter().map(hash).fold(0, u64::wrapping_add)
}
