//! The command line. See docs/interfaces.md.

mod check;
mod files;
mod frame;
mod grade;
mod keyboard;
mod progress;
mod render;
mod report;
mod trace;
mod window;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::program::{Source, look_for_libraries_in};

/// A workbook and step debugger for hierarchical modelling.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A program to open in the desktop window; it reloads when it is saved
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
    /// Where to find three.js and glMatrix: a built site, or a folder with their packages in `node_modules`
    #[arg(long, value_name = "DIR", global = true)]
    libraries: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Prints the steps of one frame
    Trace(trace::Options),
    /// Looks for mistakes over several frames, or checks a whole workbook
    Check(check::Options),
    /// Grades answers against a solution, an exercise or a rubric
    Grade(grade::Options),
    /// Grades students' exported work again, and prints a table
    Progress(progress::Options),
    /// Writes the picture or the hierarchy of one frame
    Render(render::Options),
}

/// Wrong usage or an unreadable file.
struct Misuse(String);

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    arguments.libraries.as_deref().into_iter().for_each(look_for_libraries_in);
    let outcome = match arguments.command {
        Some(Command::Trace(options)) => trace::run(&options),
        Some(Command::Check(options)) => check::run(&options),
        Some(Command::Grade(options)) => grade::run(&options),
        Some(Command::Progress(options)) => progress::run(&options),
        Some(Command::Render(options)) => render::run(&options),
        None => window::open(arguments.file),
    };
    outcome.unwrap_or_else(|Misuse(message)| {
        eprintln!("error: {message}");
        ExitCode::from(2)
    })
}

/// The exit code of a subcommand that has run: 1 if what it looked at has a fault.
fn exit_code(has_fault: bool) -> ExitCode {
    ExitCode::from(u8::from(has_fault))
}

/// Reads a file with those beside it that it needs, or a whole folder.
fn read_source(path: &Path) -> Result<Source, Misuse> {
    files::read(path).map_err(Misuse)
}
