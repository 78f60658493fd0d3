//! A QuickJS runtime that holds one program and sees nothing but its drawing API.

pub mod binding;
pub mod failure;
pub mod shared;
pub mod value;
pub mod work;

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::ffi::CString;
use std::fmt::Display;
use std::rc::Rc;

use rquickjs::function::IntoArgs;
use rquickjs::{Context, Ctx, FromJs, Function, Object, Persistent, Runtime, qjs};
use rustc_hash::FxHashMap;
use web_time::Instant;

use crate::program::{Learned, Program, Script};
use crate::runtime::record::api::{Api, Machine};
use crate::runtime::record::call_slider::CallSliders;
use crate::trace::{Diagnostic, Dialect, Pose, SiteId};
use binding::bind;
use shared::Shared;
use work::{PER_ENGINE, PER_JOB, PER_POLL, PER_VISIT, Work, watchdog};

const HEAP_BYTES: usize = 128 << 20;

/// In a browser, much more than this would let the engine's parsers overflow the browser's own stack first. A program
/// whose own calls go deep gets more.
const STACK_BYTES: usize = if cfg!(target_arch = "wasm32") { 48 << 10 } else { 512 << 10 };
const DEEP_STACK_BYTES: usize = if cfg!(target_arch = "wasm32") { 192 << 10 } else { 1 << 20 };

const CORE: [&str; 6] = [
    script!("runtime/engine/host/bounds.js"),
    script!("runtime/engine/host/delay.js"),
    script!("runtime/engine/host/hooks.js"),
    script!("runtime/engine/host/objects.js"),
    script!("runtime/engine/host/variables.js"),
    script!("runtime/engine/host/loop.js"),
];

/// For a question to the bundled scripts.
const ASKING_BUDGET: Work = 6_000_000;

/// A program may have a `class Object` or a `Map` of its own, so each script that serves it keeps the real ones.
const KEEP_BUILT_INS: &str = "const { Array, ArrayBuffer, Boolean, Date, Error, Float32Array, Float64Array, Function, \
    JSON, Map, Math, Number, Object, Promise, Proxy, RangeError, Reflect, RegExp, Set, String, Symbol, TypeError, \
    WeakMap, WeakSet } = globalThis;";

pub struct Engine {
    // Declared before the context, since they must be dropped before it.
    host: Persistent<Object<'static>>,
    listing: Option<Persistent<Function<'static>>>,
    context: Context,
    shared: Rc<Shared>,
    program: Rc<Program>,
    /// The program's undeclared names that nothing here defines.
    pub unknown_names: Vec<String>,
    /// Since it was made.
    pub work: Cell<Work>,
}

/// The object that the bundled scripts share. See `host/host.d.ts`.
pub struct Host<'js>(Object<'js>);

impl Engine {
    /// Nothing of the program has run yet.
    pub fn new(program: Rc<Program>) -> Self {
        let shared = Rc::new(Shared::new(Machine::new(program.clone())));
        let runtime = Runtime::new().expect("there is memory for an empty runtime");
        runtime.set_memory_limit(HEAP_BYTES);
        runtime.set_max_stack_size(STACK_BYTES);
        let watched = shared.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || {
            watched.count(PER_POLL);
            watched.must_end()
        })));
        let context = Context::full(&runtime).expect("there is memory for an empty context");
        let (host, unknown_names) = context.with(|ctx| {
            let installed = install_globals(&ctx, &shared, &program);
            let (host, unknown) =
                installed.unwrap_or_else(|_| panic!("a bundled script threw {:?}", ctx.catch()));
            (Persistent::save(&ctx, host), unknown)
        });
        Self { host, listing: None, context, shared, program, unknown_names, work: Cell::new(PER_ENGINE) }
    }

    pub fn machine(&self) -> RefMut<'_, Machine> {
        self.shared.machine.borrow_mut()
    }

    pub fn set_call_sliders(&self, pose: &Pose) {
        let sliders = CallSliders::new(&self.program.sites, pose);
        self.machine().svg.sliders = sliders.clone();
        let has_any = !sliders.is_empty();
        self.shared.offsets.replace(sliders);
        if self.program.tracks_matrices {
            self.ask::<()>("setHasSliders", (has_any,));
        }
    }

    /// Runs script code under the limits. It ends quietly once the frame has `enough_steps`.
    pub fn go(
        &self,
        budget: Work,
        enough_steps: usize,
        work: impl for<'js> FnOnce(&Host<'js>) -> rquickjs::Result<()>,
    ) -> Result<(), Diagnostic> {
        let shared = &self.shared;
        shared.enough_steps.set(enough_steps);
        let before = shared.work(&self.machine());
        shared.limit.set(Some((before.saturating_add(budget), Instant::now() + watchdog(budget))));
        let outcome = self.context.with(|ctx| {
            let host = Host(self.host.clone().restore(&ctx).expect("the host belongs to this runtime"));
            let frame = shared.machine.borrow().named.holdings.frame;
            let done = host
                .0
                .set("frame", frame)
                .and_then(|()| work(&host))
                .and_then(|()| host.finish_jobs())
                .and_then(|()| shared.check_limits(&ctx));
            if done.is_ok() {
                return Ok(());
            }
            let thrown = ctx.catch();
            if shared.is_stopped() || host.0.get("stop").is_ok_and(|stop: rquickjs::Value| stop == thrown) {
                return Ok(());
            }
            let site = shared.site(&ctx);
            let overrun = shared.overrun(&self.machine());
            Err(failure::explain(&thrown, &self.program, site, overrun.map(|overrun| (overrun, budget))))
        });
        shared.limit.set(None);
        self.work.set(self.work.get() + PER_VISIT + shared.work(&self.machine()).saturating_sub(before));
        outcome
    }

    /// Asks the bundled scripts something that draws nothing. It may run a getter of the program's.
    pub fn ask<T: for<'js> FromJs<'js>>(&self, name: &str, args: impl for<'js> IntoArgs<'js>) -> Option<T> {
        let mut answer = None;
        self.go(ASKING_BUDGET, usize::MAX, |host| host.call(name, args).map(|value| answer = Some(value)))
            .ok();
        answer
    }

    /// Compiles a listing, unless that has been done, and runs it.
    pub fn run_listing(
        &mut self,
        budget: Work,
        enough_steps: usize,
        globals: &[(&String, Option<f64>)],
    ) -> Result<(), Diagnostic> {
        let mut listing = self.listing.take();
        let outcome = self.go(budget, enough_steps, |host| {
            let ctx = host.0.ctx();
            for (name, value) in globals {
                match value {
                    Some(value) => ctx.globals().set(*name, *value)?,
                    None => ctx.globals().remove(*name)?,
                }
            }
            let function = match listing.clone() {
                Some(listing) => listing.restore(ctx)?,
                None => {
                    self.program.preamble.iter().try_for_each(|library| host.run(0, library).map(drop))?;
                    host.run(0, &self.program.scripts[0])?.get()?
                }
            };
            listing = Some(Persistent::save(ctx, function.clone()));
            function.call(())
        });
        self.listing = listing;
        outcome
    }
}

impl<'js> Host<'js> {
    pub fn call<T: FromJs<'js>>(&self, name: &str, args: impl IntoArgs<'js>) -> rquickjs::Result<T> {
        self.0.get::<_, Function>(name)?.call(args)
    }

    /// Runs one of the program's scripts, by its number.
    pub fn run(&self, number: usize, script: &Script) -> rquickjs::Result<rquickjs::Value<'js>> {
        // A library is compiled once for all the programs that use it.
        let name = if script.rows.is_empty() { "<library>".into() } else { failure::script_name(number) };
        evaluate(self.0.ctx(), &name, &script.code, &script.compiled)
    }

    /// Lets promises go on, and throws what an `async` callback threw.
    pub fn finish_jobs(&self) -> rquickjs::Result<()> {
        let (context, mut of_job) = (self.0.ctx().as_raw().as_ptr(), std::ptr::null_mut());
        // SAFETY: the context is alive and locked.
        while unsafe { qjs::JS_ExecutePendingJob(qjs::JS_GetRuntime(context), &mut of_job) } > 0 {
            self.call::<()>("checkLimits", (PER_JOB as f64,))?;
        }
        self.call("rethrow", ())
    }
}

/// Runs a global script. A whole program starts afresh for every nudge, so the parsing is kept.
fn evaluate<'js>(
    ctx: &Ctx<'js>,
    name: &str,
    code: &dyn Display,
    compiled: &OnceCell<Vec<u8>>,
) -> rquickjs::Result<rquickjs::Value<'js>> {
    let raw = ctx.as_raw().as_ptr();
    // SAFETY: the context is alive and locked. The bytecode was written by this same engine, each
    // buffer outlives the call that reads it, and `JS_EvalFunction` takes over the function.
    unsafe {
        let function = if let Some(bytes) = compiled.get() {
            qjs::JS_ReadObject(raw, bytes.as_ptr(), bytes.len() as _, qjs::JS_READ_OBJ_BYTECODE as _)
        } else {
            let (text, name) = (CString::new(code.to_string())?, CString::new(name)?);
            let flags = qjs::JS_EVAL_TYPE_GLOBAL | qjs::JS_EVAL_FLAG_COMPILE_ONLY;
            qjs::JS_Eval(raw, text.as_ptr(), text.count_bytes() as _, name.as_ptr(), flags as _)
        };
        if qjs::JS_IsException(function) {
            return Err(rquickjs::Error::Exception);
        }
        if compiled.get().is_none() {
            let mut length = 0;
            let flags = qjs::JS_WRITE_OBJ_BYTECODE | qjs::JS_WRITE_OBJ_STRIP_SOURCE;
            let bytes = qjs::JS_WriteObject(raw, &mut length, function, flags as _);
            if !bytes.is_null() {
                compiled.get_or_init(|| std::slice::from_raw_parts(bytes, length as usize).to_vec());
                qjs::js_free(raw, bytes.cast());
            }
        }
        let value = qjs::JS_EvalFunction(raw, function);
        if qjs::JS_IsException(value) {
            Err(rquickjs::Error::Exception)
        } else {
            Ok(rquickjs::Value::from_raw(ctx.clone(), value))
        }
    }
}

/// `script` is what is run, and is always the same for one `code`.
fn evaluate_bundled<'js>(
    ctx: &Ctx<'js>,
    code: &'static str,
    script: &dyn Display,
) -> rquickjs::Result<rquickjs::Value<'js>> {
    thread_local!(static COMPILED: RefCell<FxHashMap<*const u8, Rc<OnceCell<Vec<u8>>>>> = RefCell::default());
    let compiled = COMPILED.with_borrow_mut(|all| all.entry(code.as_ptr()).or_default().clone());
    evaluate(ctx, "<built in>", script, &compiled)
}

/// Installs the hooks and the dialect. Returns the host, and the names that are still undefined.
fn install_globals<'js>(
    ctx: &Ctx<'js>,
    shared: &Rc<Shared>,
    program: &Program,
) -> rquickjs::Result<(Object<'js>, Vec<String>)> {
    let api = Api::of(program.dialect);
    let names: Vec<&str> = program.free_names.iter().map(|free| free.name.as_str()).collect();
    let host = Object::new(ctx.clone())?;
    host.set("place", shared.make_place(ctx)?)?;
    let (functions, call) = bind(ctx, shared, api)?;
    host.set("api", functions)?;
    host.set("call", call)?;
    host.set("names", names.clone())?;
    host.set("noted", program.joint_notes.iter().map(|note| note.name.as_str()).collect::<Vec<_>>())?;
    host.set("isListing", program.is_listing)?;
    host.set("isProcessing", program.dialect == Dialect::Processing)?;
    host.set("page", program.page.as_deref())?;
    let it = shared.clone();
    let check_limits = move |ctx: Ctx, work: f64| {
        it.count(work as Work);
        it.check_limits(&ctx)
    };
    // SAFETY: the context is alive and locked.
    let deepen = |ctx: Ctx| unsafe {
        qjs::JS_SetMaxStackSize(qjs::JS_GetRuntime(ctx.as_raw().as_ptr()), DEEP_STACK_BYTES as _);
    };
    host.set("deepen", Function::new(ctx.clone(), deepen)?)?;
    host.set("checkLimits", Function::new(ctx.clone(), check_limits)?)?;
    let it = shared.clone();
    host.set(
        "write",
        Function::new(ctx.clone(), move |text: String| it.machine.borrow_mut().recorder.write(&text))?,
    )?;

    let it = shared.clone();
    let returned = move |scope: usize, row: u32| {
        let scopes = &mut it.machine.borrow_mut().recorder.trace.scopes;
        if scope < scopes.len() {
            scopes[scope].returned_at = Some(row);
        }
    };
    host.set("returned", Function::new(ctx.clone(), returned)?)?;
    host.set("isCopy", Function::new(ctx.clone(), crate::runtime::dialects::user_matrix::is_copy)?)?;
    let it = shared.clone();
    let slider = move |site: u32| it.offsets.borrow().of_site(SiteId(site)).map(Vec::from);
    host.set("sliderAt", Function::new(ctx.clone(), slider)?)?;
    host.set("turnedNodes", program.turned_nodes.clone())?;
    match &*program.learned.borrow() {
        Learned::Nothing => {}
        Learned::UnderWay => host.set("isLearning", true)?,
        Learned::Json(json) => host.set("learned", ctx.json_parse(json.as_str())?)?,
    }
    host.set("canvasChoice", program.canvas_choice.get())?;

    let watch = program.has_watches.then_some(script!("runtime/engine/host/watch.js"));
    for glue in CORE.into_iter().chain(watch).chain((api.glue)(program)) {
        let install = evaluate_bundled(ctx, glue, &format_args!("{{ {KEEP_BUILT_INS} {glue} }}"))?;
        install.get::<Function>()?.call::<_, ()>((host.clone(),))?;
    }
    if let Some(language) = program.language.typed() {
        let library = crate::program::typed::library(language);
        evaluate_bundled(ctx, library, &library)?;
        let mut extras: Vec<&str> =
            names.iter().filter_map(|name| crate::program::typed::extra_library(name)).collect();
        extras.sort_by_key(|extra| (extra.len(), *extra));
        extras.dedup();
        for extra in extras {
            evaluate_bundled(ctx, extra, &extra)?;
        }
    }
    let mut unknown = Vec::new();
    for free in &program.free_names {
        match (api.constant)(&free.name) {
            _ if ctx.globals().contains_key(&free.name)? => {}
            Some(value) => ctx.globals().set(&free.name, value)?,
            None if failure::is_gap(free, program) => Host(host.clone()).call("standIn", (&free.name,))?,
            None if failure::is_context(free, program) => {
                ctx.globals().set(&free.name, host.get::<_, Object>("api")?)?
            }
            None => unknown.push(free.name.clone()),
        }
    }
    Ok((host, unknown))
}

/// QuickJS asks its host for the time when it starts. Scripts only ever see the virtual clock.
#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
pub extern "C" fn __rquickjs_host_now_us() -> f64 {
    0.0
}
