//! Following a figure's link: to its pose, its step and its part.

use glam::DMat4;

use super::constant::with_constant;
use super::link::Part;
use super::{FigureLink, Workbook};
use crate::analysis::Scene;
use crate::examine::grade::stops;
use crate::program::Source;
use crate::runtime::{FRAME_BUDGET, Session};

/// A figure as a link leaves it.
pub struct Opened {
    pub session: Session,
    pub scene: Scene,
    pub step: Option<usize>,
    pub item: Option<usize>,
    /// The part that is measured from.
    pub base: Option<usize>,
}

impl Workbook {
    /// Runs a figure apart from any workbench.
    pub fn open(&self, link: &FigureLink) -> Result<Opened, String> {
        Opened::new(self.source(link)?, link)
    }

    /// A link's figure, with the link's constants written into it.
    pub fn source(&self, link: &FigureLink) -> Result<Source, String> {
        let figure = self.figure(&link.file)?.clone();
        link.constants.iter().try_fold(figure, |source, (name, value)| with_constant(&source, name, *value))
    }
}

impl Opened {
    pub fn new(source: Source, link: &FigureLink) -> Result<Self, String> {
        let mut session = Session::open(source).map_err(|reason| stops(&link.file, &reason))?;
        let trace = session.frame(&link.pose, link.time, FRAME_BUDGET);
        let scene = Scene::new(&mut session, trace, &link.pose, link.time, None);
        let (step, item) = link.find(&session, &scene)?;
        let find = |part: &Option<Part>| part.as_ref().map(|part| find_part(&scene, part)).transpose();
        let base = find(&link.through).and(find(&link.base))?;
        Ok(Self { session, scene, step, item, base })
    }
}

impl FigureLink {
    /// The step and the part that it leads to, once its joints are known to exist.
    pub fn find(&self, session: &Session, scene: &Scene) -> Result<(Option<usize>, Option<usize>), String> {
        if let Some(name) = self.pose.keys().find(|name| !session.can_set(name)) {
            return Err(session.no_such_joint(name));
        }
        let step = match (self.at, self.step) {
            (Some((line, nth)), _) => Some(
                *scene
                    .visits(line)
                    .get(nth - 1)
                    .ok_or_else(|| format!("The program does not stop at line {line}."))?,
            ),
            (None, Some(step)) if step >= scene.trace.steps.len() => {
                return Err(format!("There is no step {step}."));
            }
            (None, step) => step,
        };
        Ok((step, self.select.as_ref().map(|part| find_part(scene, part)).transpose()?))
    }
}

/// A part's index among the hierarchy's items.
pub fn find_part(scene: &Scene, (name, nth): &Part) -> Result<usize, String> {
    scene.hierarchy().named(name).nth(nth - 1).ok_or_else(|| format!("No such part as “{name}” is drawn."))
}

/// Row by row, without the last row: 2×3 in the plane, 3×4 in space.
pub fn entries(matrix: &DMat4, is_3d: bool) -> Vec<f64> {
    let columns: &[usize] = if is_3d { &[0, 1, 2, 3] } else { &[0, 1, 3] };
    (0..columns.len() - 1)
        .flat_map(|row| columns.iter().map(move |&column| matrix.col(column)[row]))
        .collect()
}
