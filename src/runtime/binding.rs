//! The way from a script's call into a dialect. Every step takes it, so it is written against the
//! engine's C interface, and a call with only numbers allocates nothing.

use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;
use std::rc::Rc;

use rquickjs::object::Accessor;
use rquickjs::{Array, Ctx, Exception, IntoJs, Object, qjs};
use web_time::Instant;

use super::api::{Api, Machine, Native, Throw};
use super::offset::Offsets;
use super::value::{Value, clear};
use crate::trace::{Scope, ScopeId, SiteId};

const MAX_ARGUMENTS: usize = 16;
const MAX_NESTING: usize = 100_000;

/// The clock is read once in this many calls.
const CALLS_PER_CHECK: u32 = 64;

/// What the functions that a script calls have in common.
pub struct Shared {
    pub machine: RefCell<Machine>,
    pub offsets: RefCell<Offsets>,
    pub deadline: Cell<Option<Instant>>,
    pub enough_steps: Cell<usize>,
    /// The hooks' array of the site and the scope. The runtime keeps it alive, as a [`Place`].
    place: Cell<qjs::JSValue>,
    calls: Cell<u32>,
    /// Kept from call to call for its room.
    arguments: Cell<Vec<Value>>,
}

/// Kept with the runtime, because a script value inside a Rust closure is hidden from the collector.
struct Place<'js>(#[expect(dead_code)] Array<'js>);

// SAFETY: `Changed` is this type with only its one lifetime replaced.
unsafe impl<'js> rquickjs::JsLifetime<'js> for Place<'js> {
    type Changed<'to> = Place<'to>;
}

/// One function of an API.
struct Bound {
    shared: Rc<Shared>,
    name: &'static str,
    fewest: usize,
    run: Native,
}

impl Shared {
    pub fn new(machine: Machine) -> Self {
        let (offsets, deadline, calls, arguments) = Default::default();
        let (enough_steps, place) = (Cell::new(usize::MAX), Cell::new(qjs::JS_UNDEFINED));
        Self { machine: RefCell::new(machine), offsets, deadline, enough_steps, place, calls, arguments }
    }

    /// Makes the array in which the hooks say where the script is.
    pub fn make_place<'js>(&self, ctx: &Ctx<'js>) -> rquickjs::Result<Array<'js>> {
        let place = Array::new(ctx.clone())?;
        place.set(0, 0)?;
        place.set(1, rquickjs::Null)?;
        self.place.set(place.as_raw());
        ctx.store_userdata(Place(place.clone())).ok();
        Ok(place)
    }

    pub fn is_overdue(&self) -> bool {
        self.deadline.get().is_some_and(|deadline| Instant::now() > deadline)
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        let recorder = &self.machine.borrow().recorder;
        recorder.trace.steps.len() >= self.enough_steps.get() || recorder.halt.is_some()
    }

    pub fn must_end(&self) -> bool {
        self.is_stopped() || self.is_overdue()
    }

    /// A script can catch what this throws, but not the interrupt that follows.
    pub fn check_limits(&self, ctx: &Ctx) -> rquickjs::Result<()> {
        if self.must_end() { Err(Exception::throw_internal(ctx, "interrupted")) } else { Ok(()) }
    }

    /// The call that the script is at.
    #[inline]
    pub fn site(&self, ctx: &Ctx) -> SiteId {
        self.known_site(index_at(ctx, self.place.get(), 0))
    }

    #[inline]
    fn known_site(&self, number: u32) -> SiteId {
        SiteId(if (number as usize) < self.machine.borrow().recorder.trace.sites.len() { number } else { 0 })
    }

    /// Tells the recorder where the script is, and lends out the machine.
    #[inline]
    fn enter<T>(
        &self,
        ctx: &Ctx,
        name: &'static str,
        work: impl FnOnce(&mut Machine) -> T,
    ) -> rquickjs::Result<T> {
        self.calls.set(self.calls.get().wrapping_add(1));
        if self.calls.get().is_multiple_of(CALLS_PER_CHECK) || self.is_stopped() {
            self.check_limits(ctx)?;
        }
        let (site, scope) = (self.site(ctx), self.scope(ctx)?);
        let machine = &mut *self.machine.borrow_mut();
        let call = &mut machine.recorder.call;
        (call.name, call.site, call.scope, call.turn) = (name, site, scope, 0.0);
        clear(&mut call.args);
        Ok(work(machine))
    }

    /// The recorder's number for the script's scope. A scope gets one when it first makes a call.
    #[inline]
    fn scope(&self, ctx: &Ctx) -> rquickjs::Result<ScopeId> {
        // SAFETY: the context is alive and locked, and the value is freed once, after its last use.
        let numbered = unsafe {
            let scope = qjs::JS_GetPropertyUint32(ctx.as_raw().as_ptr(), self.place.get(), 1);
            let number = if qjs::JS_IsObject(scope) { index_at(ctx, scope, 3) } else { 0 };
            qjs::JS_FreeValue(ctx.as_raw().as_ptr(), scope);
            number
        };
        if numbered > 0 && (numbered as usize) < self.machine.borrow().recorder.trace.scopes.len() {
            return Ok(ScopeId(numbered));
        }
        self.number_scope(ctx)
    }

    #[cfg_attr(site, optimize(speed))]
    fn number_scope(&self, ctx: &Ctx) -> rquickjs::Result<ScopeId> {
        let mut scope = item(ctx, self.place.get(), 1);
        let mut unnumbered = Vec::with_capacity(4);
        let mut id = ScopeId::TOP;
        while scope.is_object() && unnumbered.len() < MAX_NESTING {
            let number = index_at(ctx, scope.as_raw(), 3);
            if (1..self.machine.borrow().recorder.trace.scopes.len()).contains(&(number as usize)) {
                id = ScopeId(number);
                break;
            }
            let parent = item(ctx, scope.as_raw(), 0);
            unnumbered.push(std::mem::replace(&mut scope, parent));
        }
        while let Some(array) = unnumbered.pop() {
            let [entered_at, border] =
                [1, 2].map(|index| self.known_site(index_at(ctx, array.as_raw(), index)));
            id = self.machine.borrow_mut().recorder.open_scope(Scope {
                parent: id,
                entered_at,
                border,
                returned_at: None,
            });
            // SAFETY: the array is alive, and a whole number needs no freeing.
            let stored = unsafe {
                qjs::JS_SetPropertyUint32(
                    ctx.as_raw().as_ptr(),
                    array.as_raw(),
                    3,
                    qjs::JS_MKVAL(qjs::JS_TAG_INT, id.0 as i32),
                )
            };
            if stored < 0 {
                return Err(rquickjs::Error::Exception);
            }
            if self.machine.borrow().recorder.trace[border].has_subject
                && let Some(name) = item(ctx, array.as_raw(), 4).as_string()
            {
                let name = name.to_string()?.into();
                self.machine.borrow_mut().recorder.trace.subjects.push((id, name));
            }
        }
        Ok(id)
    }
}

/// `array` must be alive.
#[inline]
fn item<'js>(ctx: &Ctx<'js>, array: qjs::JSValue, index: u32) -> rquickjs::Value<'js> {
    // SAFETY: the context is alive and locked, and the value that is returned is ours to free.
    unsafe {
        rquickjs::Value::from_raw(ctx.clone(), qjs::JS_GetPropertyUint32(ctx.as_raw().as_ptr(), array, index))
    }
}

/// An item that should be a whole number, or else 0.
#[inline]
fn index_at(ctx: &Ctx, array: qjs::JSValue, index: u32) -> u32 {
    let ctx = ctx.as_raw().as_ptr();
    // SAFETY: as above, and the payload is read only under its own tag.
    unsafe {
        let value = qjs::JS_GetPropertyUint32(ctx, array, index);
        if qjs::JS_IsInt(value) {
            return qjs::JS_VALUE_GET_INT(value) as u32;
        }
        qjs::JS_FreeValue(ctx, value);
        0
    }
}

impl Bound {
    #[inline]
    fn call(&self, ctx: &Ctx, given: &[qjs::JSValue]) -> rquickjs::Result<Value> {
        let Self { shared, name, fewest, run } = self;
        if given.len() < *fewest {
            let noun = if *fewest == 1 { "argument" } else { "arguments" };
            return Err(Exception::throw_type(
                ctx,
                &format!("`{name}` needs {fewest} {noun}, and is given {}", given.len()),
            ));
        }
        let mut args = shared.arguments.take();
        for &value in given.iter().take(MAX_ARGUMENTS) {
            // SAFETY: the arguments outlive the call, and a payload is read only under its own tag.
            args.push(unsafe {
                match qjs::JS_VALUE_GET_NORM_TAG(value) {
                    qjs::JS_TAG_INT => Value::Number(qjs::JS_VALUE_GET_INT(value).into()),
                    qjs::JS_TAG_FLOAT64 => Value::Number(qjs::JS_VALUE_GET_FLOAT64(value)),
                    qjs::JS_TAG_BOOL => Value::Bool(qjs::JS_VALUE_GET_BOOL(value)),
                    qjs::JS_TAG_UNDEFINED => Value::Undefined,
                    _ => Value::read(&rquickjs::Value::from_raw(
                        ctx.clone(),
                        qjs::JS_DupValue(ctx.as_raw().as_ptr(), value),
                    ))?,
                }
            });
        }
        let reply = shared.enter(ctx, name, |machine| {
            let offsets = shared.offsets.borrow();
            if !offsets.is_empty() {
                offsets.adjust(&mut machine.recorder, &mut args);
            }
            machine.call(*run, &args)
        })?;
        clear(&mut args);
        shared.arguments.set(args);
        reply.map_err(|throw| match throw {
            Throw::Type(message) => Exception::throw_type(ctx, &message),
            Throw::Range(message) => Exception::throw_range(ctx, &message),
            Throw::Halt => Exception::throw_internal(ctx, "interrupted"),
        })
    }
}

#[cfg_attr(site, optimize(speed))]
unsafe extern "C" fn call_bound(
    raw: *mut qjs::JSContext,
    _this: qjs::JSValue,
    count: c_int,
    given: *mut qjs::JSValue,
    _magic: c_int,
    bound: *mut c_void,
) -> qjs::JSValue {
    // SAFETY: the engine calls this with its live context, `count` arguments, and the pointer that
    // `bind` gave it, which `drop_bound` has not yet had.
    let (ctx, bound, given) = unsafe {
        let given = if count > 0 { std::slice::from_raw_parts(given, count as usize) } else { &[] };
        (Ctx::from_raw(NonNull::new_unchecked(raw)), &*bound.cast::<Bound>(), given)
    };
    let reply = catch_unwind(AssertUnwindSafe(|| bound.call(&ctx, given)));
    let reply = reply
        .unwrap_or_else(|_| Err(Exception::throw_internal(&ctx, "Hingebook has met a fault of its own")));
    if let Ok(Value::Undefined) = reply {
        return qjs::JS_UNDEFINED;
    }
    match reply.and_then(|value| value.into_js(&ctx)) {
        // SAFETY: the engine takes over this reference, and `value` drops its own.
        Ok(value) => unsafe { qjs::JS_DupValue(raw, value.as_raw()) },
        Err(rquickjs::Error::Exception) => qjs::JS_EXCEPTION,
        Err(other) => {
            Exception::throw_type(&ctx, &other.to_string());
            qjs::JS_EXCEPTION
        }
    }
}

unsafe extern "C" fn drop_bound(bound: *mut c_void) {
    // SAFETY: it came from `Box::into_raw`, and the engine finalises a function once.
    drop(unsafe { Box::from_raw(bound.cast::<Bound>()) });
}

/// An object with all of an API's functions and properties.
pub fn bind<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>, api: &'static Api) -> rquickjs::Result<Object<'js>> {
    let object = Object::new(ctx.clone())?;
    for (name, &(_, fewest, run)) in api.bindings() {
        let (label, bound) =
            (CString::new(name)?, Box::new(Bound { shared: shared.clone(), name, fewest, run }));
        let (raw, bound) = (ctx.as_raw().as_ptr(), Box::into_raw(bound).cast());
        // SAFETY: the context is alive and locked, and the engine copies the name.
        let function = unsafe {
            let function =
                qjs::JS_NewCClosure(raw, Some(call_bound), label.as_ptr(), Some(drop_bound), 0, 0, bound);
            rquickjs::Value::from_raw(ctx.clone(), function)
        };
        object.set(name, function)?;
    }
    for &(name, get, set) in api.properties {
        let (reader, writer) = (shared.clone(), shared.clone());
        let getter = move || get(&reader.machine.borrow());
        let setter = move |ctx: Ctx<'js>, value: rquickjs::Value<'js>| {
            let value = Value::read(&value)?;
            writer.enter(&ctx, name, |machine| set(machine, &value))
        };
        object.prop(name, Accessor::new(getter, setter).enumerable().configurable())?;
    }
    Ok(object)
}
