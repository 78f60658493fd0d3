//! `hingebook progress`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::files::Trust;
use super::{Misuse, exit_code, files, report};
use crate::class::{self, Table};
use crate::program::ending;
use crate::workbook::{Workbook, work};

#[derive(clap::Args)]
pub struct Options {
    /// The .hingebook files that students exported, or folders or zips of them
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The workbook's folder, if it is not the one that is built in
    #[arg(long, value_name = "FOLDER")]
    workbook: Option<PathBuf>,
    /// Prints JSON
    #[arg(long, group = "form")]
    json: bool,
    /// Prints a table for a spreadsheet, with a column for each exercise
    #[arg(long, group = "form")]
    csv: bool,
}

pub fn run(options: &Options) -> Result<ExitCode, Misuse> {
    let workbook = match &options.workbook {
        Some(folder) => {
            files::workbook_folder(folder).map(|folder| files::read_workbook(&folder)).ok_or_else(|| {
                Misuse(format!("{} has no index.md, so it is not a workbook", folder.display()))
            })?
        }
        None => Workbook::built_in(),
    };
    let mut table = Table::new(&workbook);
    options.files.iter().try_for_each(|path| add_exports(path, &mut table))?;
    let bar = indicatif::ProgressBar::new(table.progress().1 as u64);
    while table.grade_next(&workbook) {
        bar.inc(1);
    }
    bar.finish_and_clear();
    let text = match options {
        Options { json: true, .. } => table.json(),
        Options { csv: true, .. } => class::for_spreadsheet(table.csv()),
        _ => table.text(),
    };
    report::text(&text)?;
    Ok(exit_code(table.has_error()))
}

fn add_exports(path: &Path, table: &mut Table) -> Result<(), Misuse> {
    let (name, shown) = (files::name_of(path), path.display());
    if path.is_file() && ending(&name) != "zip" {
        table.add(&shown.to_string(), None, std::fs::read(path).map_err(|error| error.to_string()));
        return Ok(());
    }
    let fault = |why: String| Misuse(format!("cannot read {shown}: {why}"));
    let class = files::folder(path, &Trust::Submission([].into())).map_err(fault)?;
    let mut count = 0;
    for submission in class::roster(&name, class) {
        for (file, bytes) in submission.exports() {
            table.add(
                &format!("{shown}/{}", submission.path_of(&file)),
                submission.student.as_deref(),
                bytes,
            );
            count += 1;
        }
    }
    if count == 0 { Err(fault(format!("there is no {} file there", work::ENDING))) } else { Ok(()) }
}
