//! The workbench. Panels read one state and emit commands; nothing else changes it.

mod batching;
mod command;
pub mod form;
mod keys;
mod landmark;
mod layout;
mod painters;
mod panels;
mod state;
mod theme;
mod widgets;

use std::rc::Rc;

use egui::{Pos2, Rect, Ui};

pub use command::{Command, Gesture, Handle, Hover, Pane, Switch, Tool};
pub use keys::{PASTED, sends_keys};
#[cfg(not(target_arch = "wasm32"))]
pub use painters::RasterPainter;
pub use painters::{Painter, Painters, SLOTS, WgpuPainter};
pub use panels::{CodeView, Marks};
pub use state::{Dividers, Document, Origin, State};

use crate::render::gpu::Readback;
use crate::render::{Picture, View};
use crate::workbook::Workbook;
use panels::Cx;

/// A longer gap between two repaints means that the window was hidden or busy, and is not played.
const LONGEST_TICK: f64 = 0.25;

pub struct Workbench {
    pub state: State,
    context: egui::Context,
    painters: Painters,
    views: layout::Views,
    /// When the last tick was, while things are moving.
    ticked_at: Option<f64>,
}

impl Workbench {
    pub fn new(context: &egui::Context, workbook: Rc<Workbook>, painters: Painters) -> Self {
        theme::install(context);
        Self {
            state: State::new(workbook),
            context: context.clone(),
            painters,
            views: Default::default(),
            ticked_at: None,
        }
    }

    /// Carries out a command from outside the panels.
    pub fn apply(&mut self, command: Command) -> Result<(), String> {
        self.context.request_repaint();
        self.state.apply(command)
    }

    /// Fills the space that `ui` has.
    pub fn ui(&mut self, ui: &mut Ui) {
        let now = ui.input(|input| input.time);
        let mut commands = keys::read(ui, &self.state);
        commands.extend(self.ticked_at.map(|then| Command::Tick((now - then).min(LONGEST_TICK))));
        self.apply_all(commands);

        landmark::forget(ui.ctx());
        let palette = theme::Palette::of(ui);
        let mut cx = Cx {
            state: &self.state,
            palette,
            pane: Pane::Picture,
            commands: Vec::new(),
            hover: Hover::default(),
        };
        self.views.show(ui, &mut cx, &mut self.painters);
        self.painters.end_pass();
        batching::merge(ui);

        let Cx { mut commands, hover, .. } = cx;
        if hover != self.state.hover {
            commands.insert(0, Command::Hover(hover));
        }
        self.apply_all(commands);
        self.ticked_at = self.state.is_moving().then_some(now);
        if self.ticked_at.is_some() {
            self.context.request_repaint();
        }
    }

    /// The picture as it was last painted.
    pub fn shown(&self) -> Option<(Picture, View)> {
        self.painters.painted()
    }

    /// For when something that the picture shows has changed outside the state.
    pub fn paint_afresh(&mut self) {
        self.painters.forget();
        self.context.request_repaint();
    }

    /// Paints a 3D picture apart from the screen, and starts to bring it back.
    pub fn read_back(&self, picture: &Picture, view: &View, pixels_per_point: f64) -> Option<Readback> {
        self.painters.read_back(picture, view, pixels_per_point)
    }

    /// What the page's editor shows, and where.
    pub fn code(&mut self) -> (&mut CodeView, &State) {
        (&mut self.views.code, &self.state)
    }

    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    /// Where a control was last shown, by its label, in points. A joint's name gives its slider.
    pub fn locate(&self, label: &str) -> Option<Rect> {
        landmark::find(&self.context, label)
    }

    /// Where the middle of a part was last shown, in points.
    pub fn locate_part(&self, item: usize) -> Option<Pos2> {
        let scene = self.state.scene();
        let draw = &scene.trace.draws[scene.hierarchy().parts().get(item)?.draws.start as usize];
        self.views.picture.on_screen(
            scene.world.place_draw(&scene.trace, draw).project_point3(draw.shape.bounds().centre()),
        )
    }

    fn apply_all(&mut self, commands: Vec<Command>) {
        for command in commands {
            // The state keeps the reason for a refusal, and the picture shows it.
            self.apply(command).ok();
        }
    }
}
