//! The way from a script's call into a dialect. Every step takes it, so it is written against the
//! engine's C interface, and a call with only numbers allocates nothing.

use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rquickjs::object::Accessor;
use rquickjs::{Ctx, Exception, IntoJs, Object, qjs};
use rustc_hash::FxHashMap;

use super::shared::{Raw, Shared, Whereabouts, interrupt};
use super::value::{Value, clear};
use crate::runtime::record::api::{Api, Native, Reply, Throw};

const MAX_ARGUMENTS: usize = 16;

/// The functions of one engine's API.
struct Table {
    shared: Rc<Shared>,
    /// Those that are alive, by the addresses of their script objects.
    functions: RefCell<FxHashMap<usize, Function>>,
    /// Kept from call to call for its room.
    arguments: Cell<Vec<Value>>,
}

#[derive(Clone, Copy)]
struct Function {
    name: &'static str,
    fewest: usize,
    run: Native,
}

/// What a script's function holds.
struct Bound {
    table: Rc<Table>,
    /// The hook that makes calls has none of its own.
    function: Option<Function>,
    address: usize,
}

impl Table {
    fn call(
        &self,
        raw: Raw,
        function: &Function,
        given: &[qjs::JSValue],
        whereabouts: Option<Whereabouts>,
    ) -> qjs::JSValue {
        let mut args = self.arguments.take();
        let reply = catch_unwind(AssertUnwindSafe(|| self.run(raw, function, given, whereabouts, &mut args)));
        clear(&mut args);
        self.arguments.set(args);
        if let Ok(Ok(Ok(Value::Undefined))) = reply {
            std::mem::forget(reply);
            return qjs::JS_UNDEFINED;
        }
        // An error is put down to the call that was last announced.
        whereabouts.map(|whereabouts| self.shared.announce(raw, whereabouts));
        let fault = || Err(Exception::throw_internal(&raw.context(), "Hingebook has met a fault of its own"));
        answer(raw, reply.unwrap_or_else(|_| fault()))
    }

    fn run(
        &self,
        raw: Raw,
        function: &Function,
        given: &[qjs::JSValue],
        whereabouts: Option<Whereabouts>,
        args: &mut Vec<Value>,
    ) -> rquickjs::Result<Reply> {
        read(raw, function, given, args)?;
        let machine = &mut *self.shared.enter(raw, function.name, whereabouts)?;
        let offsets = self.shared.offsets.borrow();
        if !offsets.is_empty() {
            offsets.adjust(&mut machine.recorder, args);
        }
        Ok(machine.call(function.run, args))
    }
}

#[inline(always)]
fn read(
    raw: Raw,
    function: &Function,
    given: &[qjs::JSValue],
    args: &mut Vec<Value>,
) -> rquickjs::Result<()> {
    if given.len() < function.fewest {
        return Err(too_few(raw, function, given.len()));
    }
    for &value in &given[..given.len().min(MAX_ARGUMENTS)] {
        // SAFETY: the arguments outlive the call, and a payload is read only under its own tag.
        unsafe {
            match qjs::JS_VALUE_GET_NORM_TAG(value) {
                qjs::JS_TAG_INT => args.push(Value::Number(qjs::JS_VALUE_GET_INT(value).into())),
                qjs::JS_TAG_FLOAT64 => args.push(Value::Number(qjs::JS_VALUE_GET_FLOAT64(value))),
                qjs::JS_TAG_BOOL => args.push(Value::Bool(qjs::JS_VALUE_GET_BOOL(value))),
                qjs::JS_TAG_UNDEFINED => args.push(Value::Undefined),
                _ => {
                    let ctx = raw.context();
                    let own = qjs::JS_DupValue(ctx.as_raw().as_ptr(), value);
                    args.push(Value::read(&rquickjs::Value::from_raw(ctx, own))?);
                }
            }
        }
    }
    Ok(())
}

#[cold]
fn too_few(raw: Raw, Function { name, fewest, .. }: &Function, count: usize) -> rquickjs::Error {
    let noun = if *fewest == 1 { "argument" } else { "arguments" };
    Exception::throw_type(&raw.context(), &format!("`{name}` needs {fewest} {noun}, and is given {count}"))
}

/// Hands a function's value to the script, or throws at it.
#[inline(never)]
fn answer(raw: Raw, reply: rquickjs::Result<Reply>) -> qjs::JSValue {
    let ctx = raw.context();
    let value = reply.and_then(|reply| match reply {
        Ok(value) => value.into_js(&ctx),
        Err(Throw::Type(message)) => Err(Exception::throw_type(&ctx, &message)),
        Err(Throw::Range(message)) => Err(Exception::throw_range(&ctx, &message)),
        Err(Throw::Halt) => Err(interrupt(raw)),
    });
    match value {
        // SAFETY: the engine takes over this reference, and `value` drops its own.
        Ok(value) => unsafe { qjs::JS_DupValue(ctx.as_raw().as_ptr(), value.as_raw()) },
        Err(rquickjs::Error::Exception) => qjs::JS_EXCEPTION,
        Err(other) => {
            Exception::throw_type(&ctx, &other.to_string());
            qjs::JS_EXCEPTION
        }
    }
}

unsafe extern "C" fn call_bound(
    context: *mut qjs::JSContext,
    _this: qjs::JSValue,
    count: c_int,
    given: *mut qjs::JSValue,
    _magic: c_int,
    bound: *mut c_void,
) -> qjs::JSValue {
    // SAFETY: the engine calls this with its live context, `count` arguments, and the pointer that
    // `closure` gave it, which `drop_bound` has not yet had.
    let (raw, Bound { table, function, .. }, given) = unsafe {
        let given = if count > 0 { std::slice::from_raw_parts(given, count as usize) } else { &[] };
        (Raw::new(context), &*bound.cast::<Bound>(), given)
    };
    let (callee, whereabouts, given) = match (function, given) {
        (Some(function), _) => return table.call(raw, function, given, None),
        (None, [callee, site, scope, given @ ..]) => (*callee, [*site, *scope], given),
        (None, _) => return qjs::JS_UNDEFINED,
    };
    let known = table.functions.borrow().get(&address_of(callee)).copied();
    match known {
        Some(function) => table.call(raw, &function, given, Some(whereabouts)),
        // SAFETY: the values are alive, and the engine copies the arguments before it writes to them.
        None if table.shared.announce(raw, whereabouts) => unsafe {
            qjs::JS_Call(context, callee, qjs::JS_UNDEFINED, given.len() as c_int, given.as_ptr().cast_mut())
        },
        None => qjs::JS_EXCEPTION,
    }
}

unsafe extern "C" fn drop_bound(bound: *mut c_void) {
    // SAFETY: it came from `Box::into_raw`, and the engine finalises a function once.
    let bound = unsafe { Box::from_raw(bound.cast::<Bound>()) };
    bound.table.functions.borrow_mut().remove(&bound.address);
}

/// It is 0 for any value that is no object.
#[inline(always)]
fn address_of(value: qjs::JSValue) -> usize {
    // SAFETY: the payload is read only under its own tag.
    unsafe { if qjs::JS_IsObject(value) { qjs::JS_VALUE_GET_PTR(value) as usize } else { 0 } }
}

fn closure<'js>(
    ctx: &Ctx<'js>,
    table: &Rc<Table>,
    function: Option<Function>,
) -> rquickjs::Result<rquickjs::Value<'js>> {
    let (raw, name) = (ctx.as_raw().as_ptr(), CString::new(function.map_or("", |it| it.name))?);
    let bound = Box::into_raw(Box::new(Bound { table: table.clone(), function, address: 0 }));
    // SAFETY: the context is alive and locked, the engine copies the name, and nothing else has `bound` yet.
    unsafe {
        let value =
            qjs::JS_NewCClosure(raw, Some(call_bound), name.as_ptr(), Some(drop_bound), 0, 0, bound.cast());
        if qjs::JS_IsException(value) {
            return Err(rquickjs::Error::Exception);
        }
        (*bound).address = address_of(value);
        table.functions.borrow_mut().extend(function.map(|function| (address_of(value), function)));
        Ok(rquickjs::Value::from_raw(ctx.clone(), value))
    }
}

/// An object with all of an API's functions and properties, and the hook `$hbCall(callee, site, scope, ...)`.
/// That makes any call, and one of these functions' without the cost of announcing it.
pub fn bind<'js>(
    ctx: &Ctx<'js>,
    shared: &Rc<Shared>,
    api: &'static Api,
) -> rquickjs::Result<(Object<'js>, rquickjs::Value<'js>)> {
    let functions = FxHashMap::with_capacity_and_hasher(api.bindings().count(), Default::default()).into();
    let table = Rc::new(Table { shared: shared.clone(), functions, arguments: Cell::default() });
    let object = Object::new(ctx.clone())?;
    for (name, &(_, fewest, run)) in api.bindings() {
        object.set(name, closure(ctx, &table, Some(Function { name, fewest, run }))?)?;
    }
    for &(name, get, set) in api.properties {
        let (reader, writer) = (shared.clone(), shared.clone());
        let getter = move || get(&reader.machine.borrow());
        let setter = move |ctx: Ctx<'js>, value: rquickjs::Value<'js>| {
            let value = Value::read(&value)?;
            writer.enter(Raw::of(&ctx), name, None).map(|mut machine| set(&mut machine, &value))
        };
        object.prop(name, Accessor::new(getter, setter).enumerable().configurable())?;
    }
    Ok((object, closure(ctx, &table, None)?))
}
