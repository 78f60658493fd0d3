//! Puts a program's pieces in the order to run them, once they are hooked.

use rustc_hash::FxHashSet;

use super::instrument::{AWAIT_MARK, MODULE_MARK};
use super::piece::{Form, Piece};
use super::{Script, quoted};

/// The scripts to run, in order: handlers are set and modules defined, then the scripts run, and
/// last the modules that nothing imports.
pub fn scripts(pieces: &[Piece], hooked: Vec<Script>, imported: &FxHashSet<String>) -> Vec<Script> {
    let (mut first, mut scripts, mut entries) = (Vec::new(), Vec::new(), Vec::new());
    for (piece, script) in pieces.iter().zip(hooked) {
        match &piece.form {
            Form::Handler { element, event } => {
                first.push(
                    script.wrapped(&format!("$hbHandle({element},{event:?},function(event){{"), "\n})"),
                );
            }
            Form::File { name, is_module, runs } => {
                let key = name.clone();
                if *is_module || imported.contains(&key) || script.code.starts_with(MODULE_MARK) {
                    let awaits = script.code.trim_start_matches(MODULE_MARK).starts_with(AWAIT_MARK);
                    let kind = if awaits { "async function" } else { "function" };
                    let opening = format!("$hbDefine({},{kind}($hbExports){{'use strict';", quoted(&key));
                    first.push(script.wrapped(&opening, "\n})"));
                    entries.extend(runs.then(|| Script::plain(format!("$hbImport({})", quoted(&key)))));
                } else if *runs && name.contains(".min.") {
                    // Someone else's library may need more of a page than there is here.
                    let skipped = format!("\n}}catch{{$hbSkipped({})}}", quoted(super::file_name(name)));
                    scripts.push(script.wrapped("try{", &skipped));
                } else if *runs {
                    scripts.push(script);
                }
            }
        }
    }
    first.into_iter().chain(scripts).chain(entries).collect()
}
