//! What to paint: a scene, how far it has got, and what stands out. Both kinds of painter read it.

use std::ops::Range;
use std::rc::Rc;

use glam::{DMat4, DVec3};

use crate::analysis::Scene;
use crate::trace::{Colour, Draw, Ink, Label, Shape, Trace};

/// Equal pictures paint the same pixels, so an unchanged one need not be painted again.
#[derive(Clone, PartialEq)]
pub struct Picture {
    pub main: Layer,
    /// Another program, shown as a ghost.
    pub compared: Option<Layer>,
    pub proposed: Option<Proposed>,
    /// Whether what is still to come shows as a ghost.
    pub ghost: bool,
    /// By draw: when present, those not marked are faded.
    pub lit: Option<Rc<[bool]>>,
    pub selected: Range<u32>,
    /// The selected draws are shown in these axes too, and all else is faded.
    pub moved: Option<DMat4>,
    /// Lines in the world, behind the model.
    pub guides: Vec<Guide>,
    /// Axes in the world, for a picture that is exported with them.
    pub axes: Option<DMat4>,
    pub paper: Colour,
    /// What lies round a page's canvas.
    pub margin: Colour,
    pub accent: Colour,
}

#[derive(Clone)]
pub struct Layer {
    pub scene: Scene,
    /// The last step that has happened, when stepping.
    pub step: Option<usize>,
}

/// Some draws as an edit would leave them, or as the reader wants them.
#[derive(Clone, PartialEq)]
pub struct Proposed {
    pub layer: Layer,
    pub draws: Rc<[u32]>,
    /// In the world.
    pub offset: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guide {
    pub ends: [DVec3; 2],
    pub colour: Colour,
}

/// One shape to paint.
pub struct Mark<'a> {
    pub trace: &'a Trace,
    pub draw: &'a Draw,
    pub world_from_local: DMat4,
    pub look: Look,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Plain,
    Selected,
    Faded,
    Ghost,
    Proposed,
}

impl Picture {
    /// The whole of a scene, with nothing marked.
    pub fn plain(scene: &Scene, paper: Colour) -> Self {
        Self {
            main: Layer { scene: scene.clone(), step: None },
            compared: None,
            proposed: None,
            ghost: false,
            lit: None,
            selected: 0..0,
            moved: None,
            guides: Vec::new(),
            axes: None,
            paper,
            margin: paper,
            accent: Colour::BLACK,
        }
    }

    /// Without what only points at things on the screen. The axes are the step's, the selected part's
    /// or the world's.
    pub fn for_export(self, with_axes: bool) -> Self {
        let scene = &self.main.scene;
        let part = self
            .selected
            .clone()
            .next()
            .map(|draw| scene.world.place_draw(&scene.trace, &scene.trace.draws[draw as usize]));
        let axes =
            self.main.step.map(|step| scene.axes_during(step, 1.0)).or(part).unwrap_or(DMat4::IDENTITY);
        let guides = if with_axes { self.guides } else { Vec::new() };
        Self { axes: with_axes.then_some(axes), guides, lit: None, moved: None, proposed: None, ..self }
    }

    /// In the order to paint them.
    pub(super) fn marks(&self) -> impl Iterator<Item = Mark<'_>> {
        let own = self.main.marks().filter_map(|(index, done, mark)| {
            let look = match &self.lit {
                Some(lit) if lit.get(index) == Some(&true) && !done => Look::Faded,
                _ if !done => self.ghost.then_some(Look::Ghost)?,
                _ if self.moved.is_some() => Look::Faded,
                Some(lit) if lit.get(index) != Some(&true) => Look::Faded,
                _ if self.selected.contains(&(index as u32)) => Look::Selected,
                _ => Look::Plain,
            };
            (done || mark.draw.ink != Ink::Erase).then_some(Mark { look, ..mark })
        });
        let compared =
            self.compared.iter().flat_map(Layer::marks).filter(|(_, _, mark)| mark.draw.ink != Ink::Erase);
        let trace = &*self.main.scene.trace;
        let moved = self.moved.into_iter().flat_map(move |world_from_local| {
            let draws = self.selected.clone().map(|index| &trace.draws[index as usize]);
            draws.map(move |draw| Mark { trace, draw, world_from_local, look: Look::Selected })
        });
        let dimmed = self.lit.is_some() || self.moved.is_some();
        let backdrop = trace.backdrop.iter().flat_map(move |trace| {
            let look = if dimmed { Look::Faded } else { Look::Plain };
            trace.visible_draws().map(move |draw| Mark {
                trace,
                draw,
                world_from_local: trace.matrix(draw.node),
                look,
            })
        });
        backdrop
            .chain(own)
            .chain(compared.map(|(_, _, mark)| Mark { look: Look::Ghost, ..mark }))
            .chain(moved)
            .chain(self.proposed.iter().flat_map(Proposed::marks))
    }
}

impl Proposed {
    fn marks(&self) -> impl Iterator<Item = Mark<'_>> {
        let (trace, world) = (&*self.layer.scene.trace, &self.layer.scene.world);
        let draws = self.draws.iter().filter_map(|index| trace.draws.get(*index as usize));
        draws.filter(|draw| draw.ink != Ink::Erase).map(move |draw| {
            let world_from_local = DMat4::from_translation(self.offset) * world.place_draw(trace, draw);
            Mark { trace, draw, world_from_local, look: Look::Proposed }
        })
    }
}

impl Layer {
    /// The labels that have been put down so far, each with its place in the world.
    pub fn labels(&self) -> impl Iterator<Item = (&Label, DVec3)> {
        let (trace, now) = (&*self.scene.trace, self.step.map_or(u32::MAX, |step| step as u32));
        let shown =
            trace.labels.iter().filter(move |label| label.step <= now && Some(label.step) >= trace.cleared);
        shown.map(move |label| {
            (label, self.scene.world.place_at(trace, label.node, label.step).project_point3(label.at))
        })
    }

    /// Each draw with its index, and whether it has happened.
    fn marks(&self) -> impl Iterator<Item = (usize, bool, Mark<'_>)> {
        let (trace, now) = (&*self.scene.trace, self.step.map_or(u32::MAX, |step| step as u32));
        let shown = trace
            .draws
            .iter()
            .enumerate()
            .filter(move |(_, draw)| Some(draw.step) >= trace.cleared || Some(now) < trace.cleared);
        let mut allowance = trace.allowance();
        let shown = shown.take_while(move |(_, draw)| {
            let extra = match &draw.shape {
                Shape::Text { text, .. } => text.len(),
                Shape::Path(path) => path.elements().len() / 4,
                Shape::Mesh { mesh, .. } => mesh.triangles_painted() / 16,
                Shape::Rect(_) | Shape::Image { .. } => 0,
            };
            let is_allowed = allowance > 0;
            allowance = allowance.saturating_sub(1 + extra);
            is_allowed
        });
        shown.map(move |(index, draw)| {
            let world_from_local = self.scene.world.place_draw(trace, draw);
            (index, draw.step <= now, Mark { trace, draw, world_from_local, look: Look::Plain })
        })
    }
}

impl PartialEq for Layer {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.scene.trace, &other.scene.trace) && self.step == other.step
    }
}

impl Mark<'_> {
    pub fn opacity(&self) -> f64 {
        match self.look {
            Look::Plain | Look::Selected => 1.0,
            Look::Proposed => 0.45,
            Look::Faded => 0.25,
            Look::Ghost => 0.16,
        }
    }
}

/// The program's own background, else the usual paper, unless much of the model would be lost on
/// it and not on the other: a canvas draws in black to begin with, and OpenGL in white.
pub fn choose_paper(trace: &Trace, usual: Colour, other: Colour) -> Colour {
    let sample: Vec<&Draw> = trace.visible_draws().filter(|draw| draw.ink != Ink::Erase).take(500).collect();
    let lost_on = |paper: Colour| {
        let blends_in = |draw: &&&Draw| (trace.colour_of(draw).lightness() - paper.lightness()).abs() < 0.15;
        sample.iter().filter(blends_in).count()
    };
    // A page is white at home, unless its style sheet says otherwise.
    let is_page = !trace.is_listing && !trace.is_3d;
    let (usual, other) =
        if is_page && usual.lightness() < other.lightness() { (other, usual) } else { (usual, other) };
    let swap =
        3 * lost_on(usual) > sample.len() * if is_page { 2 } else { 1 } && lost_on(other) < lost_on(usual);
    trace.background.unwrap_or(if swap { other } else { usual })
}
