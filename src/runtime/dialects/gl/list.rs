//! Display lists, and a sketch's kept geometry. A call that is played back is a step at the line where it was written.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::error::Error;
use super::{GlState, constant};
use crate::runtime::engine::value::Value;
use crate::runtime::record::Recorder;
use crate::runtime::record::api::{Args, Binding, DONE, Machine, Native, Reply};
use crate::trace::{Scope, ScopeId, SiteId};

const MAX_NESTING: u32 = 64;

/// These act at once, and are never kept in a list.
const IMMEDIATE: &[&str] = &[
    "glNewList",
    "glEndList",
    "glGenLists",
    "glDeleteLists",
    "glGet",
    "glIs",
    "gluNewQuadric",
    "gluQuadric",
    "$",
];

#[derive(Default)]
pub struct Lists {
    finished: FxHashMap<u32, Rc<[Kept]>>,
    /// The list being made, its calls, and whether they are carried out as well.
    open: Option<(u32, Vec<Kept>, bool)>,
    generated: u32,
    nesting: u32,
}

struct Kept {
    name: &'static str,
    function: Native,
    args: Vec<Value>,
    site: SiteId,
    /// The call of the function that it was written in, and that function.
    written_in: Option<(ScopeId, SiteId)>,
}

pub const FUNCTIONS: &[Binding] = &[
    (&["glGenLists", "$newList"], 1, |m, args| {
        let first = m.gl.lists.generated.saturating_add(1);
        m.gl.lists.generated = m.gl.lists.generated.saturating_add(args.get(0).number() as u32);
        Ok(Value::Number(first.into()))
    }),
    (&["glNewList", "$beginList"], 2, |m, args| {
        let number = args.get(0).number() as u32;
        if number == 0 {
            m.gl.fail(Error::InvalidValue);
        } else if m.gl.lists.open.is_some() {
            m.gl.fail(Error::InvalidOperation);
        } else {
            m.gl.lists.open = Some((number, Vec::new(), constant::name(args.get(1)) != "GL_COMPILE"));
        }
        DONE
    }),
    (&["glEndList", "$endList"], 0, |m, _| {
        match m.gl.lists.open.take() {
            Some((number, calls, _)) => drop(m.gl.lists.finished.insert(number, calls.into())),
            None => m.gl.fail(Error::InvalidOperation),
        }
        DONE
    }),
    (&["glDeleteLists"], 2, |m, args| {
        let [first, count] = args.numbers();
        m.gl.lists.finished.retain(|number, _| !(first..first + count).contains(&f64::from(*number)));
        DONE
    }),
    (&["glIsList"], 1, |m, args| {
        Ok(Value::Number(m.gl.lists.finished.contains_key(&(args.get(0).number() as u32)).into()))
    }),
    (&["glCallList", "$callList"], 1, call_list),
];

impl GlState {
    /// Keeps the call under way if a list is being made. Returns whether that is all there is to do.
    pub fn compiles_only(&mut self, recorder: &Recorder, function: Native, args: &[Value]) -> bool {
        let (trace, call) = (&recorder.trace, &recorder.call);
        let Some((_, calls, executes)) = &mut self.lists.open else { return false };
        if IMMEDIATE.iter().any(|start| call.name.starts_with(start)) {
            return false;
        }
        let written_in = trace.calls(call.scope).next().map(|scope| (scope, trace[scope].border));
        calls.push(Kept { name: call.name, function, args: args.to_vec(), site: call.site, written_in });
        !*executes
    }
}

fn call_list(m: &mut Machine, args: Args) -> Reply {
    m.recorder.note_handle(args.get(0).number());
    let calls = m.gl.lists.finished.get(&(args.get(0).number() as u32));
    let Some(calls) = calls.filter(|_| m.gl.lists.nesting < MAX_NESTING).cloned() else { return DONE };
    let (parent, entered_at) = (m.recorder.call.scope, m.recorder.call.site);
    let mut scope = (None, parent);
    m.gl.lists.nesting += 1;
    let outcome = calls.iter().try_for_each(|kept| {
        if scope.0 != kept.written_in {
            let opened = kept.written_in.map(|(_, border)| {
                m.recorder.open_scope(Scope { parent, border, entered_at, returned_at: None })
            });
            scope = (kept.written_in, opened.unwrap_or(parent));
        }
        let call = &mut m.recorder.call;
        (call.name, call.site, call.scope) = (kept.name, kept.site, scope.1);
        call.args.clone_from(&kept.args);
        m.recorder.spend(usize::from(kept.name == "glCallList"));
        if m.recorder.halt.is_some() { Ok(()) } else { (kept.function)(m, Args(&kept.args)).map(drop) }
    });
    m.gl.lists.nesting -= 1;
    outcome.and(DONE)
}
