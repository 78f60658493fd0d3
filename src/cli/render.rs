//! `hingebook render`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::{Misuse, exit_code, frame::Choice, report};
use crate::analysis::Scene;
use crate::render::{Layer, Picture, View, choose_paper, still, svg, tree};
use crate::trace::Colour;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    choice: Choice,
    /// The picture to write: a .png, or for 2D an .svg
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Shows what is drawn up to this step, counted from 0, and a ghost of the rest
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// Draws the axes of that step, or else the world's
    #[arg(long)]
    axes: bool,
    /// Writes the tree of parts, as an .svg, in place of the picture
    #[arg(long, conflicts_with_all = ["step", "axes"])]
    hierarchy: bool,
    /// Shows each shared part of that tree once, with its count
    #[arg(long, requires = "hierarchy")]
    shared: bool,
}

pub fn run(options: &Options) -> Result<ExitCode, Misuse> {
    let mut frame = options.choice.run()?;
    report::print(&options.choice.file, &frame.source, &frame.trace.diagnostics);
    if let Some(step) = options.step.filter(|step| *step >= frame.trace.steps.len()) {
        return Err(Misuse(format!("there is no step {step}: the frame has {}", frame.trace.steps.len())));
    }
    let (trace, time) = (frame.trace.clone(), options.choice.seconds());
    let scene = match frame.session.as_mut().filter(|_| options.hierarchy) {
        Some(session) => Scene::new(session, trace, &frame.pose, time, None),
        None => Scene::still(trace),
    };
    let paper = choose_paper(&scene.trace, Colour::WHITE, Colour([24, 26, 32, 255]));
    let main = Layer { scene: scene.clone(), step: options.step };
    let picture = Picture { main, ghost: true, ..Picture::plain(&scene, paper) }.for_export(options.axes);
    let view = View::at_home(&scene);
    let bytes = match options.output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") if options.hierarchy => {
            tree::write(scene.hierarchy(), options.shared).map(String::into_bytes)
        }
        _ if options.hierarchy => Err("the hierarchy's name must end in .svg".into()),
        Some("png") => still::png(&picture, &view),
        Some("svg") => svg::write(&picture, &view).map(String::into_bytes),
        _ => Err("the picture's name must end in .png or .svg".into()),
    };
    let written = std::fs::write(&options.output, bytes.map_err(Misuse)?);
    written.map_err(|error| Misuse(format!("cannot write {}: {error}", options.output.display())))?;
    Ok(exit_code(frame.trace.has_error()))
}
