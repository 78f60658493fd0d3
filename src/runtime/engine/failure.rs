//! Turns what a script threw into a diagnostic at the student's own line, in the student's words.

use rquickjs::{Coerced, Value};

use super::shared::Overrun;
use super::work::{Work, watchdog};
use crate::program::{FreeName, Language, Program, is_gl_function};
use crate::runtime::record::api::Api;
use crate::trace::{Code, Diagnostic, Dialect, SiteId, SiteKind};

const SCRIPT_PREFIX: &str = "<script ";

/// Names of a browser, that have nothing to do with drawing on a canvas.
pub const BROWSER_NAMES: &[&str] = &[
    "fetch",
    "XMLHttpRequest",
    "WebSocket",
    "Worker",
    "FileReader",
    "indexedDB",
    "require",
    "importScripts",
    "$",
    "jQuery",
];

pub const OUT_OF_MEMORY: &str = "The program goes past the memory limit of 128 MB.";

const TOO_MUCH_WORK: &str = "The frame goes past the limit on work of";
const NOT_EXAMINED: &str = "The frame is not examined: this machine had not finished it after";

/// What the engine says of a value that it has no room for.
const TOO_LARGE: &[&str] = &[
    "out of memory",
    "string too long",
    "invalid string length",
    "invalid array buffer length",
    "BigInt is too large to allocate",
];

const MATH_NAMES: &[&str] =
    &["sin", "cos", "tan", "atan", "atan2", "sqrt", "abs", "pow", "min", "max", "floor", "random"];

/// `last_call` is the call that was being made, and `overrun` comes with the budget, if that has run out.
pub fn explain(
    thrown: &Value,
    program: &Program,
    last_call: SiteId,
    overrun: Option<(Overrun, Work)>,
) -> Diagnostic {
    let last_call = &program.sites[last_call.index()];
    let field = |name: &str| thrown.as_object()?.get::<_, Option<String>>(name).ok()?;
    let thrown_at = field("stack").and_then(|stack| row_in(&stack, program));
    let loops = overrun.is_some() && last_call.kind == SiteKind::Loop;
    let row = thrown_at.filter(|_| !loops).unwrap_or(last_call.span.row);
    let span = program.source.row_span(row);
    let message =
        field("message").or_else(|| Some(thrown.get::<Coerced<String>>().ok()?.0)).unwrap_or_default();
    let limit = |message: &str, hint: &str| Diagnostic::new(Code::Limit, span, message, hint);

    if let Some((overrun, budget)) = overrun {
        let message = match overrun {
            Overrun::Work => format!("{TOO_MUCH_WORK} {} million calls and jumps.", budget / 1_000_000),
            Overrun::Watchdog => format!("{NOT_EXAMINED} {} s.", watchdog(budget).as_secs()),
        };
        return limit(&message, "Look for a loop that never ends.");
    }
    // With no room left for an error object, the engine throws null.
    if thrown.is_null() && !program.source.text().contains("throw null")
        || TOO_LARGE.contains(&message.as_str())
    {
        return limit(OUT_OF_MEMORY, "Look for an array or a text that only grows.");
    }
    if field("name").as_deref() == Some("Limit") {
        return limit(&message, "Look for a text that only grows.");
    }
    if message.contains("call stack size") || message.contains("stack overflow") {
        return limit(
            "The program goes past the limit of 200 on the depth of calls.",
            "Look for a recursion that never ends.",
        );
    }
    if message.ends_with("not a function") && last_call.kind == SiteKind::Call && last_call.span.row == row {
        // The name of a translated call is made of the script's text.
        let written =
            program.source.text().get(last_call.span.bytes()).filter(|_| program.language.typed().is_some());
        let callee = written.and_then(|call| call.split('(').next()).unwrap_or(&last_call.name);
        let message = format!("`{callee}` is not a function.");
        let name = callee.rsplit('.').next().unwrap_or_default();
        return Diagnostic::new(Code::Runtime, last_call.span, message, spelling_hint(name, program));
    }
    if let Some(name) = message.strip_suffix(" is not defined") {
        let (code, message, hint) = undefined(name, program);
        return Diagnostic::new(code, span, message, hint);
    }
    if field("name").as_deref() == Some("Unsupported") {
        let hint = "The program stopped here, since its picture would be wrong without this.";
        return Diagnostic::new(Code::Unsupported, span, message, hint);
    }
    if program.language.typed().is_some()
        && [" of null", " of undefined"].iter().any(|end| message.ends_with(end))
    {
        let what = if program.language == Language::C { "pointer" } else { "reference" };
        let message = format!("A null {what} is used here.");
        return Diagnostic::new(Code::Runtime, span, message, "Give it something to point to first.");
    }
    let mut letters = message.trim_end_matches('.').chars().take(300);
    let message: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    let is_syntax = field("name").as_deref() == Some("SyntaxError") && last_call.kind == SiteKind::Program;
    let code = if is_syntax { Code::Syntax } else { Code::Runtime };
    Diagnostic::new(code, span, format!("{message}."), "The program stopped at this line.")
}

/// An index just outside an array of C, which the program has gone on after.
pub fn overrun(message: String, stack: &str, program: &Program) -> Diagnostic {
    let span = span_in(stack, program);
    let hint = "Here a read gives zero and a write is lost. Compiled, the program uses some other variable's memory.";
    Diagnostic { is_fatal: false, ..Diagnostic::new(Code::Runtime, span, message, hint) }
}

/// The innermost line of the program's own in an error's stack.
pub fn span_in(stack: &str, program: &Program) -> crate::trace::Span {
    program.source.row_span(row_in(stack, program).unwrap_or(1))
}

/// Whether the frame was stopped for its work or by the watchdog.
pub fn is_overrun(diagnostic: &Diagnostic) -> bool {
    is_unexamined(diagnostic)
        || (diagnostic.code == Code::Limit && diagnostic.message.starts_with(TOO_MUCH_WORK))
}

/// Whether the watchdog stopped it, which says nothing of the program.
pub fn is_unexamined(diagnostic: &Diagnostic) -> bool {
    diagnostic.code == Code::Limit && diagnostic.message.starts_with(NOT_EXAMINED)
}

/// The name under which the engine knows one of the program's scripts.
pub fn script_name(number: usize) -> String {
    format!("{SCRIPT_PREFIX}{number}>")
}

/// Whether an undefined name stands for a part that a listing leaves to the imagination, and is no
/// slip of the pen.
pub fn is_gap(free: &FreeName, program: &Program) -> bool {
    let name = free.name.as_str();
    let is_known = is_gl_function(name) || MATH_NAMES.contains(&name) || BROWSER_NAMES.contains(&name);
    let is_slip =
        || near_miss(name, program).is_some_and(|known| name.len() > 5 || known.eq_ignore_ascii_case(name));
    let is_class = || program.source.text().contains(&format!("new {name}"));
    program.is_listing && free.called && !(free.assigned || is_known || is_slip() || is_class())
}

/// Whether an undefined name is a listing's own name for the canvas's context.
pub fn is_context(free: &FreeName, program: &Program) -> bool {
    let is_used_so = |call: &str| {
        let method = call.strip_prefix(free.name.as_str()).and_then(|rest| rest.strip_prefix('.'));
        matches!(method, Some("save" | "translate" | "rotate" | "fillRect" | "beginPath"))
    };
    program.is_listing
        && program.dialect == Dialect::Canvas
        && program.sites.iter().any(|site| is_used_so(&site.name))
}

fn undefined(name: &str, program: &Program) -> (Code, String, String) {
    if BROWSER_NAMES.contains(&name) {
        let hint = "A program here has a canvas and its inputs, but no network, files or other libraries.";
        return (Code::Unsupported, format!("`{name}` is not supported."), hint.into());
    }
    if program.language == Language::C
        && program.free_names.iter().any(|free| free.name == name && !free.called)
    {
        let hint = "Declare it, or open the header that does together with this file.";
        return (Code::Syntax, format!("`{name}` is not declared."), hint.into());
    }
    let hint = spelling_hint(name, program);
    if is_gl_function(name) && near_miss(name, program).is_none_or(|known| !known.eq_ignore_ascii_case(name))
    {
        return (Code::Unsupported, format!("`{name}` is not supported."), hint);
    }
    (Code::Runtime, format!("`{name}` is not defined."), hint)
}

fn spelling_hint(name: &str, program: &Program) -> String {
    match near_miss(name, program) {
        _ if MATH_NAMES.contains(&name) => format!("Did you mean `Math.{name}`?"),
        Some(known) if known == name && program.dialect == Dialect::Canvas => {
            format!("Did you mean `ctx.{name}`?")
        }
        Some(known) if known != name => format!("Did you mean `{known}`?"),
        _ if program.dialect.is_sketch() && !program.is_listing => {
            "Check its spelling, or define it. Add-on libraries are not supported.".into()
        }
        _ => "Check its spelling, or define it.".into(),
    }
}

/// The function of the API or of the program whose name is closest, if one is close.
fn near_miss<'a>(name: &str, program: &'a Program) -> Option<&'a str> {
    let own =
        program.sites.iter().filter(|site| site.kind == SiteKind::Function).map(|site| site.name.as_str());
    let known =
        own.filter(|own| *own != name).chain(Api::of(program.dialect).bindings().map(|(name, _)| name));
    let distance = |known: &str| strsim::osa_distance(&known.to_lowercase(), &name.to_lowercase());
    let known = known.filter(|known| known.len().abs_diff(name.len()) <= 2);
    known.min_by_key(|known| distance(known)).filter(|known| distance(known) <= (name.len() / 4).min(2))
}

/// The innermost row of the user's program in a backtrace.
fn row_in(stack: &str, program: &Program) -> Option<u32> {
    let (number, rest) = stack.split_once(SCRIPT_PREFIX)?.1.split_once(">:")?;
    let line: usize = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
    program.scripts.get(number.parse::<usize>().ok()?)?.rows.get(line.checked_sub(1)?).copied()
}
