//! The desktop window: the workbench alone, with the workbook's figures in a menu.

use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use super::keyboard::Keyboard;
use super::{Misuse, read_source};
use crate::app::{Command, Painters, RasterPainter, Switch, WgpuPainter, Workbench, sends_keys};
use crate::render::{still, svg, tree};
use crate::runtime::Input;
use crate::workbook::{FigureLink, Panel, Workbook, stem};

const POLL: Duration = Duration::from_millis(250);

struct Window {
    workbench: Workbench,
    keyboard: Keyboard,
    /// The file that was named on the command line, and when it was last saved.
    watched: Option<(PathBuf, Option<SystemTime>)>,
}

pub fn open(file: Option<PathBuf>) -> Result<ExitCode, Misuse> {
    file.as_deref().map(read_source).transpose()?;
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([1180.0, 860.0]).with_min_inner_size([380.0, 480.0]);
    let create = |creation: &eframe::CreationContext| {
        let solid = creation.wgpu_render_state.clone().map(|gpu| Box::new(WgpuPainter::new(gpu)) as _);
        let painters = Painters::new(Box::new(RasterPainter::default()), solid);
        let workbook = Rc::new(Workbook::built_in());
        let mut workbench = Workbench::new(&creation.egui_ctx, workbook.clone(), painters);
        workbench.state.panels.extend([Panel::Hierarchy, Panel::Chain]);
        if let (None, Some(first)) = (&file, workbook.figure_files().first()) {
            workbench.apply(Command::Follow(FigureLink::to(first)))?;
        }
        if let Some(path) = file.clone() {
            wake_on_change(path, creation.egui_ctx.clone());
        }
        Ok(Box::new(Window {
            workbench,
            keyboard: Keyboard::default(),
            watched: file.map(|path| (path, None)),
        }) as _)
    };
    let outcome = eframe::run_native(
        "Hingebook",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(create),
    );
    outcome.map(|()| ExitCode::SUCCESS).map_err(|error| Misuse(format!("cannot open a window: {error}")))
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.reload();
        if sends_keys(ui.ctx(), &self.workbench.state) {
            for stroke in ui.input(|input| self.keyboard.strokes(&input.events)) {
                self.workbench.apply(Command::Send(Input::Key(stroke))).ok();
            }
        }
        egui::Panel::top("menu").show(ui, |ui| egui::MenuBar::new().ui(ui, |ui| self.menus(ui)));
        egui::CentralPanel::default().frame(egui::Frame::NONE).show(ui, |ui| self.workbench.ui(ui));
    }
}

impl Window {
    fn reload(&mut self) {
        let Some((path, seen)) = &mut self.watched else { return };
        // An editor may take the file away for a moment while it saves.
        if let Some(saved) = saved_at(path).filter(|saved| Some(*saved) != *seen)
            && let Ok(source) = read_source(path)
        {
            *seen = Some(saved);
            self.workbench.apply(Command::Reload(source)).ok();
        }
    }

    fn menus(&mut self, ui: &mut egui::Ui) {
        let workbook = self.workbench.state.workbook.clone();
        ui.menu_button("Figures", |ui| {
            if let Some((path, seen)) = &mut self.watched
                && ui.button(path.display().to_string()).clicked()
            {
                *seen = None;
            }
            for file in workbook.figure_files() {
                if ui.button(stem(file)).clicked() {
                    self.workbench.apply(Command::Follow(FigureLink::to(file))).ok();
                }
            }
        });
        ui.menu_button("Export", |ui| self.export_menu(ui));
        let (label, other) =
            if ui.visuals().dark_mode { ("Light", egui::Theme::Light) } else { ("Dark", egui::Theme::Dark) };
        if ui.button(label).clicked() {
            ui.ctx().set_theme(other);
        }
    }

    fn export_menu(&mut self, ui: &mut egui::Ui) {
        let Some((picture, view)) = self.workbench.shown() else { return };
        let state = &self.workbench.state;
        let mut chosen = None;
        for (with_axes, label) in [(false, "The picture"), (true, "The picture with its axes")] {
            let picture = picture.clone().for_export(with_axes);
            if ui.button(format!("{label}, as PNG")).clicked() {
                chosen = Some(("png", still::png(&picture, &view)));
            }
            if !state.scene().trace.is_3d && ui.button(format!("{label}, as SVG")).clicked() {
                chosen = Some(("svg", svg::write(&picture, &view).map(String::into_bytes)));
            }
        }
        if ui.button("The hierarchy, as SVG").clicked() {
            let diagram = tree::write(state.scene().hierarchy(), state.is_on(Switch::Folded));
            chosen = Some(("tree.svg", diagram.map(String::into_bytes)));
        }
        if let Some((ending, bytes)) = chosen {
            let outcome = bytes.and_then(|bytes| write_new(stem(&state.document.name), ending, &bytes));
            let notice = outcome.map_or_else(
                |why| format!("It cannot be exported: {why}."),
                |name| format!("Saved as {name}."),
            );
            self.workbench.apply(Command::Notify(Some(notice))).ok();
        }
    }
}

/// Writes into the working folder, under a name that is free. Returns the path.
fn write_new(stem: &str, ending: &str, bytes: &[u8]) -> Result<String, String> {
    let mut names = (1..).map(|number| PathBuf::from(format!("{stem}-{number}.{ending}")));
    let path = std::path::absolute(names.find(|path| !path.exists()).unwrap_or_default());
    let written = path.and_then(|path| std::fs::write(&path, bytes).map(|()| path.display().to_string()));
    written.map_err(|error| error.to_string())
}

/// When any of the program's files was last saved.
fn saved_at(path: &std::path::Path) -> Option<SystemTime> {
    super::files::paths(path).iter().filter_map(|path| path.metadata().ok()?.modified().ok()).max()
}

/// Watches from a thread, so that an idle window does not repaint.
fn wake_on_change(path: PathBuf, context: egui::Context) {
    std::thread::spawn(move || {
        let mut seen = None;
        loop {
            if std::mem::replace(&mut seen, saved_at(&path)) != seen {
                context.request_repaint();
            }
            std::thread::sleep(POLL);
        }
    });
}
