//! What all of a script's calls go through: the limits, and the note of where the script is.

use std::cell::{Cell, RefCell, RefMut};
use std::ptr::NonNull;

use rquickjs::{Array, Ctx, Exception, qjs};
use web_time::Instant;

use super::value::clear;
use super::work::{PER_STEP, Work};
use crate::runtime::record::api::Machine;
use crate::runtime::record::call_slider::CallSliders;
use crate::trace::{Scope, ScopeId, SiteId};

const MAX_NESTING: usize = 100_000;

/// The work is summed once in this many calls.
const CALLS_PER_CHECK: u32 = 64;

pub struct Shared {
    pub machine: RefCell<Machine>,
    pub offsets: RefCell<CallSliders>,
    /// The work that the script has done, but for its steps.
    pub counted: Cell<Work>,
    /// The total of work and the time at which the run in hand must end.
    pub limit: Cell<Option<(Work, Instant)>>,
    pub enough_steps: Cell<usize>,
    /// The hooks' array of the site and the scope. The runtime keeps it alive, as a [`CallSite`].
    place: Cell<qjs::JSValue>,
    calls: Cell<u32>,
    /// Kept from call to call for its room.
    unnumbered: Cell<Vec<qjs::JSValue>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overrun {
    Work,
    Watchdog,
}

/// Kept with the runtime, because a script value inside a Rust closure is hidden from the collector.
struct CallSite<'js>(#[expect(dead_code)] Array<'js>);

// SAFETY: `Changed` is this type with only its one lifetime replaced.
unsafe impl<'js> rquickjs::JsLifetime<'js> for CallSite<'js> {
    type Changed<'to> = CallSite<'to>;
}

/// A context that is alive and locked. Unlike a `Ctx`, it is not counted, which a step cannot afford.
#[derive(Clone, Copy)]
pub struct Raw(*mut qjs::JSContext);

/// A site and a scope as the script gives them, which stay alive for the call.
pub type Whereabouts = [qjs::JSValue; 2];

impl Shared {
    pub fn new(machine: Machine) -> Self {
        let (offsets, counted, limit, calls, unnumbered) = Default::default();
        let (enough_steps, place) = (Cell::new(usize::MAX), Cell::new(qjs::JS_UNDEFINED));
        Self {
            machine: RefCell::new(machine),
            offsets,
            counted,
            limit,
            enough_steps,
            place,
            calls,
            unnumbered,
        }
    }

    /// Makes the array in which the hooks say where the script is.
    pub fn make_place<'js>(&self, ctx: &Ctx<'js>) -> rquickjs::Result<Array<'js>> {
        let place = Array::new(ctx.clone())?;
        place.set(0, 0)?;
        place.set(1, rquickjs::Null)?;
        self.place.set(place.as_raw());
        ctx.store_userdata(CallSite(place.clone())).ok();
        Ok(place)
    }

    /// Writes that array as a hook would, and returns whether it could.
    pub fn announce(&self, raw: Raw, whereabouts: Whereabouts) -> bool {
        // SAFETY: each value is alive, and the array takes over a new reference to it.
        (0..).zip(whereabouts).all(|(index, value)| unsafe {
            qjs::JS_SetPropertyUint32(raw.0, self.place.get(), index, qjs::JS_DupValue(raw.0, value)) >= 0
        })
    }

    pub fn count(&self, work: Work) {
        self.counted.set(self.counted.get().saturating_add(work));
    }

    /// A total that only grows while one frame is recorded.
    pub fn work(&self, machine: &Machine) -> Work {
        self.counted.get().saturating_add(PER_STEP * machine.recorder.spent as Work)
    }

    pub fn overrun(&self, machine: &Machine) -> Option<Overrun> {
        let (most, deadline) = self.limit.get()?;
        if self.work(machine) > most {
            Some(Overrun::Work)
        } else {
            (Instant::now() > deadline).then_some(Overrun::Watchdog)
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.stops(&self.machine.borrow())
    }

    #[inline(always)]
    fn stops(&self, Machine { recorder, .. }: &Machine) -> bool {
        recorder.trace.steps.len() >= self.enough_steps.get() || recorder.halt.is_some()
    }

    pub fn must_end(&self) -> bool {
        self.is_stopped() || self.overrun(&self.machine.borrow()).is_some()
    }

    /// A script can catch what this throws, but not the interrupt that follows.
    pub fn check_limits(&self, ctx: &Ctx) -> rquickjs::Result<()> {
        if self.must_end() { Err(interrupt(Raw::of(ctx))) } else { Ok(()) }
    }

    /// The call that the script is at.
    pub fn site(&self, ctx: &Ctx) -> SiteId {
        let number = Raw::of(ctx).index_at(self.place.get(), 0);
        known_site(&self.machine.borrow(), number)
    }

    /// Tells the recorder where the script is, which the hooks have said if the call has not, and lends
    /// out the machine.
    #[inline(always)]
    pub fn enter(
        &self,
        raw: Raw,
        name: &'static str,
        whereabouts: Option<Whereabouts>,
    ) -> rquickjs::Result<RefMut<'_, Machine>> {
        let (site, scope) = match whereabouts {
            Some([site, scope]) => (index(site), self.scope(raw, scope)),
            None => {
                let scope = raw.item(self.place.get(), 1);
                let found = (raw.index_at(self.place.get(), 0), self.scope(raw, scope));
                raw.free(scope);
                found
            }
        };
        let Some(scope) = scope else { return Err(rquickjs::Error::Exception) };
        let mut machine = self.machine.borrow_mut();
        self.calls.set(self.calls.get().wrapping_add(1));
        if self.stops(&machine)
            || (self.calls.get().is_multiple_of(CALLS_PER_CHECK) && self.overrun(&machine).is_some())
        {
            drop(machine);
            return Err(interrupt(raw));
        }
        let site = known_site(&machine, site);
        let call = &mut machine.recorder.call;
        (call.name, call.site, call.scope, call.turn) = (name, site, scope, 0.0);
        clear(&mut call.args);
        Ok(machine)
    }

    /// The recorder's number for a scope of the script, unless that throws. It gets one when it first makes a call.
    #[inline(always)]
    fn scope(&self, raw: Raw, scope: qjs::JSValue) -> Option<ScopeId> {
        let known = self.number_of(raw, scope);
        if known.is_some() { known } else { self.number_scope(raw, scope) }
    }

    #[inline(always)]
    fn number_of(&self, raw: Raw, scope: qjs::JSValue) -> Option<ScopeId> {
        // SAFETY: this only reads the tag.
        if unsafe { !qjs::JS_IsObject(scope) } {
            return Some(ScopeId::TOP);
        }
        let number = raw.index_at(scope, 3);
        (number > 0 && (number as usize) < self.machine.borrow().recorder.trace.scopes.len())
            .then_some(ScopeId(number))
    }

    /// Numbers a scope, and those around it that have no number yet.
    #[inline(never)]
    fn number_scope(&self, raw: Raw, innermost: qjs::JSValue) -> Option<ScopeId> {
        let mut around = self.unnumbered.take();
        let mut scope = raw.item(innermost, 0);
        let mut id = loop {
            match self.number_of(raw, scope) {
                None if around.len() < MAX_NESTING => around.push(scope),
                known => break Some(known.unwrap_or(ScopeId::TOP)),
            }
            scope = raw.item(scope, 0);
        };
        raw.free(scope);
        while let Some(scope) = around.pop() {
            id = id.and_then(|parent| self.open_scope(raw, scope, parent));
            raw.free(scope);
        }
        self.unnumbered.set(around);
        self.open_scope(raw, innermost, id?)
    }

    fn open_scope(&self, raw: Raw, scope: qjs::JSValue, parent: ScopeId) -> Option<ScopeId> {
        let (entered_at, border) = (raw.index_at(scope, 1), raw.index_at(scope, 2));
        let mut machine = self.machine.borrow_mut();
        let (entered_at, border) = (known_site(&machine, entered_at), known_site(&machine, border));
        let id = machine.recorder.open_scope(Scope { parent, entered_at, border, returned_at: None });
        let has_subject = machine.recorder.trace[border].has_subject;
        drop(machine);
        if has_subject {
            // SAFETY: the item is ours to free.
            let subject = unsafe { rquickjs::Value::from_raw(raw.context(), raw.item(scope, 4)) };
            let name = subject.as_string().and_then(|name| name.to_string().ok());
            self.machine.borrow_mut().recorder.trace.subjects.extend(name.map(|name| (id, name.into())));
        }
        let number = qjs::JS_MKVAL(qjs::JS_TAG_INT, id.0 as i32);
        // SAFETY: the scope is alive, and a whole number needs no freeing.
        (unsafe { qjs::JS_SetPropertyUint32(raw.0, scope, 3, number) } >= 0).then_some(id)
    }
}

impl Raw {
    pub fn of(ctx: &Ctx) -> Self {
        Self(ctx.as_raw().as_ptr())
    }

    /// # Safety
    /// The context must be alive and locked for as long as this is used.
    #[inline(always)]
    pub unsafe fn new(context: *mut qjs::JSContext) -> Self {
        Self(context)
    }

    pub fn context<'js>(self) -> Ctx<'js> {
        // SAFETY: see the type.
        unsafe { Ctx::from_raw(NonNull::new_unchecked(self.0)) }
    }

    /// `array` must be alive, and the item must be freed.
    #[inline(always)]
    fn item(self, array: qjs::JSValue, index: u32) -> qjs::JSValue {
        // SAFETY: see the type.
        unsafe { qjs::JS_GetPropertyInt64(self.0, array, index.into()) }
    }

    #[inline(always)]
    fn free(self, value: qjs::JSValue) {
        // SAFETY: each caller gives a value that it owns, and does not use it again.
        unsafe { qjs::JS_FreeValue(self.0, value) }
    }

    /// An item that should be a whole number, or else 0.
    #[inline(always)]
    fn index_at(self, array: qjs::JSValue, place: u32) -> u32 {
        let value = self.item(array, place);
        // SAFETY: this only reads the tag.
        if unsafe { !qjs::JS_IsInt(value) } {
            self.free(value);
        }
        index(value)
    }
}

#[inline(always)]
fn index(value: qjs::JSValue) -> u32 {
    // SAFETY: the payload is read only under its own tag.
    unsafe { if qjs::JS_IsInt(value) { qjs::JS_VALUE_GET_INT(value) as u32 } else { 0 } }
}

#[inline(always)]
fn known_site(machine: &Machine, number: u32) -> SiteId {
    SiteId(if (number as usize) < machine.recorder.trace.sites.len() { number } else { 0 })
}

#[cold]
pub fn interrupt(raw: Raw) -> rquickjs::Error {
    Exception::throw_internal(&raw.context(), "interrupted")
}
