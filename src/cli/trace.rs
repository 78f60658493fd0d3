//! `hingebook trace`.

use std::io::{self, Write};
use std::process::ExitCode;

use super::frame::{Choice, Frame};
use super::{Misuse, exit_code, report};
use crate::analysis::figure::exact_to;
use crate::analysis::{Scene, mistake};
use crate::examine::glance_for_mistakes;
use crate::trace::{Action, Arg, Joint, Pose, Severity, Trace, TraceJson};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    choice: Choice,
    /// Prints JSON in place of a listing
    #[arg(long)]
    json: bool,
    /// Prints the hierarchy in place of the steps, with equal subtrees folded
    #[arg(long, conflicts_with = "json")]
    tree: bool,
}

pub fn run(options: &Options) -> Result<ExitCode, Misuse> {
    let Frame { source, mut session, pose, trace } = options.choice.run()?;
    let joints = session.as_ref().map_or(Vec::new(), |session| session.joints().to_vec());
    let mistakes = session
        .as_mut()
        .filter(|_| trace.failure().is_none())
        .map(glance_for_mistakes)
        .map(crate::runtime::finish)
        .unwrap_or_default();
    // What a later frame meets is no error of this one.
    let diagnostics =
        mistake::merge(&trace.diagnostics, mistakes.into_iter().filter(|it| it.severity != Severity::Error));
    eprint!("{}", trace.console);
    let mut scene = None;
    if let Some(session) = &mut session
        && (options.json || options.tree)
    {
        scene = Some(Scene::new(session, trace.clone(), &pose, options.choice.seconds(), None));
    }
    if options.json {
        let parts = scene.as_ref().map_or(Vec::new(), |scene| scene.hierarchy().json());
        report::json(&TraceJson::new(&trace, source.file_starts(), &joints, &pose, parts, &diagnostics))?;
    } else {
        report::output(|out| {
            write_joints(out, &joints, &pose, scene.as_ref())?;
            scene.map_or(Ok(()), |scene| write!(out, "{}", scene.hierarchy().outline()))?;
            if options.tree { Ok(()) } else { write_steps(out, &trace) }
        })?;
        report::print(&options.choice.file, &source, &diagnostics);
    }
    Ok(exit_code(trace.has_error()))
}

fn write_joints(out: &mut dyn Write, joints: &[Joint], pose: &Pose, scene: Option<&Scene>) -> io::Result<()> {
    for (index, joint) in joints.iter().enumerate() {
        let caption = scene.map(|scene| &scene.structure.captions[index]).filter(|it| **it != joint.name);
        let caption = caption.map_or(String::new(), |caption| format!(", shown as {caption}"));
        let [value, min, max] = [joint.value(pose), joint.min, joint.max].map(|number| exact_to(number, 4));
        let unit = joint.unit().map_or(String::new(), |unit| format!(" in {unit:?}").to_lowercase());
        writeln!(
            out,
            "joint {} = {value} ({}{unit}, {min} to {max}){caption}",
            joint.name,
            joint.kind.name()
        )?;
    }
    Ok(())
}

fn write_steps(out: &mut dyn Write, trace: &Trace) -> io::Result<()> {
    writeln!(out, "step  line  call")?;
    for (index, step) in trace.steps.iter().enumerate() {
        let args = trace.args(step).iter().map(|arg| match arg {
            Arg::Number(number) => exact_to(*number, 4),
            Arg::Text(text) => format!("{text:?}"),
        });
        let depth = trace.depth(step).min(trace[trace.state_before(index).model.level].depth);
        let indent = "  ".repeat(depth.min(40) as usize);
        let remark = if matches!(step.action, Action::Ignored(..)) { "  (ignored)" } else { "" };
        writeln!(
            out,
            "{index:4}  {:4}  {indent}{}({}){remark}",
            trace.line(step),
            trace.call_name(step),
            args.collect::<Vec<_>>().join(", ")
        )?;
    }
    Ok(())
}
