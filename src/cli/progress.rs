//! `hingebook progress`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Misuse, exit_code, files, report};
use crate::class::Table;
use crate::workbook::{Workbook, work};

#[derive(clap::Args)]
pub struct Options {
    /// The .hingebook files that students exported, or folders of them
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
    let files: Vec<Vec<PathBuf>> =
        options.files.iter().map(|path| work_files(path)).collect::<Result<_, _>>()?;
    let (files, mut table) = (files.concat(), Table::new(&workbook));
    let bar = indicatif::ProgressBar::new(files.len() as u64);
    for path in bar.wrap_iter(files.iter()) {
        table.add(&path.display().to_string(), std::fs::read(path).map_err(|error| error.to_string()));
    }
    bar.finish_and_clear();
    let text = match options {
        Options { json: true, .. } => table.json(),
        Options { csv: true, .. } => table.csv(),
        _ => table.text(),
    };
    report::text(&text)?;
    Ok(exit_code(table.has_error()))
}

fn work_files(path: &Path) -> Result<Vec<PathBuf>, Misuse> {
    let found =
        if path.is_file() { vec![path.to_owned()] } else { files::within(path, 3, work::is_work_file) };
    let none = || Misuse(format!("cannot read {}: there is no {} file there", path.display(), work::ENDING));
    Some(found).filter(|found| !found.is_empty()).ok_or_else(none)
}
