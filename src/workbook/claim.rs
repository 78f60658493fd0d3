//! The numbers that a lesson states about a figure. A link's title holds them, and they are checked
//! against the trace: `depth 2; origin 340 300`.

use super::figure::Opened;
use crate::analysis::figure::exact_to;
use crate::trace::Target;

const KINDS: [&str; 10] =
    ["depth", "origin", "matrix", "length", "angle", "deepest", "steps", "parts", "nodes", "products"];

#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    kind: &'static str,
    /// Each with how many decimals it is given to.
    numbers: Vec<(f64, usize)>,
}

impl Claim {
    pub fn parse_list(title: &str) -> Result<Vec<Self>, String> {
        let parse = |text: &str| {
            let mut words = text.split([' ', ',']).filter(|word| !word.is_empty());
            let kind = words.next().and_then(|word| KINDS.into_iter().find(|kind| *kind == word));
            let number = |word: &str| {
                Some((
                    word.replace('−', "-").parse().ok()?,
                    word.split_once('.').map_or(0, |(_, rest)| rest.len()),
                ))
            };
            let claim = kind.zip(words.map(number).collect()).map(|(kind, numbers)| Self { kind, numbers });
            claim.ok_or_else(|| {
                format!("the claim `{}` cannot be read; the kinds are {}", text.trim(), KINDS.join(", "))
            })
        };
        title.split(';').filter(|text| !text.trim().is_empty()).map(parse).collect()
    }

    pub fn check(&self, figure: &Opened) -> Result<(), String> {
        let (trace, hierarchy) = (&*figure.scene.trace, figure.scene.hierarchy());
        let step = figure.step.or(figure.item.map(|item| hierarchy.items[item].step as usize));
        let state = step.map_or(trace.closing(), |step| trace.steps[step].state);
        let node = figure
            .item
            .filter(|_| figure.step.is_none())
            .map_or(state.model.current, |item| hierarchy.items[item].node);
        let mut axes = figure.scene.world.place(trace, node);
        if let Some(base) = figure.base {
            axes = figure.scene.world.place(trace, hierarchy.items[base].node).inverse() * axes;
        }
        let one = |count: usize| vec![count as f64];
        let found = match self.kind {
            "depth" => one(trace[state.model.level].depth as usize),
            "origin" => axes.w_axis.to_array()[..self.numbers.len().clamp(2, 3)].to_vec(),
            "matrix" => super::figure::entries(&axes, self.numbers.len() > 6),
            "length" => vec![axes.x_axis.length()],
            "angle" => vec![axes.x_axis.y.atan2(axes.x_axis.x).to_degrees()],
            "deepest" => one(trace.deepest(Target::Model) as usize),
            "steps" => one(trace.steps.len()),
            "parts" => one(hierarchy.parts().len()),
            "nodes" => one(hierarchy.classes.len()),
            _ => one(trace
                .products
                .partition_point(|&made| figure.step.is_none_or(|step| made as usize <= step))),
        };
        let holds = |(found, (stated, decimals)): (&f64, &(f64, usize))| {
            (found - stated).abs() <= 0.5001 * 0.1_f64.powi(*decimals as i32)
        };
        if found.len() == self.numbers.len() && found.iter().zip(&self.numbers).all(holds) {
            return Ok(());
        }
        let list = |numbers: &mut dyn Iterator<Item = f64>| {
            numbers.map(|it| exact_to(it, 4)).collect::<Vec<_>>().join(" ")
        };
        let (stated, found) = (list(&mut self.numbers.iter().map(|it| it.0)), list(&mut found.into_iter()));
        Err(format!("The text claims `{0} {stated}`, and the trace has `{0} {found}`.", self.kind))
    }
}
