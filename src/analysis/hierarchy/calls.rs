//! What the function calls of a frame draw, which tells a part's own function from a helper.

use rustc_hash::FxHashSet;

use super::draws::look;
use super::name::{is_guide, is_scenery, is_shape, subject};
use super::orbit;
use super::scope::Scopes;
use crate::trace::{Draw, ScopeId, Site, SiteId, SiteKind, Trace};

/// Facts about each scope, by its index.
pub struct Calls<'a> {
    scopes: &'a Scopes,
    /// The innermost function call, which for a loop's pass is the one around it.
    function: Vec<ScopeId>,
    pub depth: Vec<u32>,
    /// The first part drawn inside it.
    pub first: Vec<usize>,
    /// The outermost call around it of a function that is named as scenery.
    pub scenery: Vec<Option<ScopeId>>,
    /// By site.
    functions: Vec<Function>,
    /// By part.
    steps: Vec<u32>,
    /// By part: it is the ring that the next one travels on, and so the first part of no call.
    pub is_ring: Vec<bool>,
}

/// Facts about one function, over all its calls.
#[derive(Default)]
pub struct Function {
    is_guide: bool,
    /// It is called from several places.
    pub has_callers: bool,
    /// The comments at those places differ, and it is not among them itself.
    pub has_remarks: bool,
    /// It calls itself.
    pub recurs: bool,
    /// It calls itself in axes that it has moved to.
    pub branches: bool,
    /// Its name is that of a shape, or is none.
    is_plain: bool,
    /// Calls from different places begin with parts that look different.
    varies: bool,
    draws_several: bool,
    /// The look of the first part of its first call, and the place of that call.
    first: Option<(u64, SiteId)>,
}

/// The call that a part belongs to, looking through helpers.
pub struct Drawer<'t> {
    pub owner: ScopeId,
    /// Where the owner draws it, or calls a helper to.
    pub site: SiteId,
    pub helper: Option<&'t str>,
}

impl<'a> Calls<'a> {
    pub fn new(trace: &Trace, scopes: &'a Scopes, parts: &[&Draw], is_ring: Vec<bool>) -> Self {
        let count = trace.scopes.len();
        let is_named_as =
            |site: &Site, test: fn(&str) -> bool| site.kind != SiteKind::Call && test(subject(&site.name));
        let by_name = |site: &Site| Function {
            is_guide: is_named_as(site, is_guide),
            is_plain: is_named_as(site, |name| name.is_empty() || is_shape(name)),
            ..Function::default()
        };
        let mut calls = Self {
            scopes,
            function: vec![ScopeId::TOP; count],
            depth: vec![0; count],
            first: vec![usize::MAX; count],
            scenery: vec![None; count],
            functions: trace.sites.iter().map(by_name).collect(),
            steps: parts.iter().map(|draw| draw.step).collect(),
            is_ring,
        };
        let names_scenery: Vec<bool> = trace.sites.iter().map(|site| is_named_as(site, is_scenery)).collect();
        for (index, scope) in trace.scopes.iter().enumerate().skip(1) {
            let (is_call, parent) =
                (trace[scope.border].kind == SiteKind::Function, scopes.parent(index).index());
            calls.function[index] = if is_call { ScopeId(index as u32) } else { calls.function[parent] };
            calls.depth[index] = calls.depth[parent] + u32::from(is_call);
        }
        let mut drawn = vec![0_usize; count];
        for (index, draw) in parts.iter().enumerate().rev() {
            let scope = trace.steps[draw.step as usize].scope.index();
            if !calls.is_ring[index] {
                calls.first[scope] = index;
            }
            drawn[scope] += 1;
        }
        for index in (1..count).rev() {
            let parent = scopes.parent(index).index();
            calls.first[parent] = calls.first[parent].min(calls.first[index]);
            drawn[parent] += drawn[index];
        }
        let mut pivots = None;
        for (index, scope) in trace.scopes.iter().enumerate().skip(1) {
            let mut is_dial = |first: &&Draw| {
                orbit::is_dial(trace, first, pivots.get_or_insert_with(|| orbit::pivots(trace)))
            };
            let is_scenery = names_scenery[scope.border.index()]
                && !parts.get(calls.first[index]).is_some_and(&mut is_dial);
            calls.scenery[index] =
                calls.scenery[scope.parent.index()].or(is_scenery.then_some(ScopeId(index as u32)));
        }
        calls.compare(trace, parts, &drawn);
        calls.find_things_with_plain_names(trace, &drawn);
        calls
    }

    /// Sets each function's calls beside each other. `drawn` counts the parts inside each scope.
    fn compare(&mut self, trace: &Trace, parts: &[&Draw], drawn: &[usize]) {
        let remark = |call: SiteId| trace[call].remark.as_ref().map(|remark| &remark.name);
        for (index, scope) in trace.scopes.iter().enumerate() {
            let Some(first) = parts.get(self.first[index]) else { continue };
            let is_again = |caller: ScopeId| index > 0 && trace[caller].border == scope.border;
            let recurs = is_again(self.function[scope.parent.index()]);
            let branches = is_again(self.caller(ScopeId(index as u32)))
                && self.scopes.entered_in[index]
                    != self.scopes.entered_in[self.function[scope.parent.index()].index()];
            let look = look(trace, first);
            let function = &mut self.functions[scope.border.index()];
            let (first_look, first_call) = *function.first.get_or_insert((look, scope.entered_at));
            function.varies |= look != first_look && scope.entered_at != first_call;
            function.recurs |= recurs;
            function.branches |= branches;
            function.has_remarks =
                !function.recurs && (function.has_remarks || remark(scope.entered_at) != remark(first_call));
            function.has_callers |= scope.entered_at != first_call;
            function.draws_several |= drawn[index] > 1;
        }
    }

    /// A `drawQuad` that calls `drawPropeller` is a thing, whatever its name.
    fn find_things_with_plain_names(&mut self, trace: &Trace, drawn: &[usize]) {
        let is_thing = |site: &Site| {
            site.kind == SiteKind::Function && !site.name.is_empty() && !is_shape(subject(&site.name))
        };
        let mut asked = FxHashSet::default();
        for (index, scope) in trace.scopes.iter().enumerate().skip(1).filter(|(index, _)| drawn[*index] > 1) {
            let caller = self.caller(ScopeId(index as u32));
            let border = trace[caller].border;
            if self.functions[border.index()].is_plain
                && drawn[caller.index()] > drawn[index]
                && asked.insert((border, scope.border))
                && !trace[border].name.is_empty()
                && is_thing(&trace[scope.border])
            {
                self.functions[border.index()].is_plain = false;
            }
        }
    }

    pub fn of(&self, trace: &Trace, call: ScopeId) -> &Function {
        &self.functions[trace[call].border.index()]
    }

    pub fn is_frame(&self, trace: &Trace, call: ScopeId) -> bool {
        self.scopes.is_frame[trace[call].border.index()]
    }

    pub fn is_guide(&self, trace: &Trace, part: usize, drawer: &Drawer) -> bool {
        self.is_ring[part] || self.of(trace, drawer.owner).is_guide || drawer.helper.is_some_and(is_guide)
    }

    pub fn step_of(&self, part: usize) -> u32 {
        self.steps[part]
    }

    pub fn caller(&self, call: ScopeId) -> ScopeId {
        self.function[self.scopes.parent(call.index()).index()]
    }

    pub fn drawer<'t>(&self, trace: &'t Trace, draw: &Draw) -> Drawer<'t> {
        let step = &trace.steps[draw.step as usize];
        let (mut owner, mut site, mut helper) = (self.function[step.scope.index()], step.site, None);
        while self.is_helper(trace, owner) {
            let is_sole = helper.is_none() || !self.of(trace, owner).draws_several;
            helper = Some(function_name(trace, owner)).filter(|name| !name.is_empty() && is_sole).or(helper);
            // A nameless callback is read as if it stood in its caller, with each of its draws its own.
            let is_inline = function_name(trace, owner).is_empty() && self.of(trace, owner).draws_several;
            (owner, site) = (self.caller(owner), if is_inline { site } else { trace[owner].entered_at });
        }
        Drawer { owner, site, helper }
    }

    fn is_helper(&self, trace: &Trace, call: ScopeId) -> bool {
        let (function, name) = (self.of(trace, call), &trace[trace[call].border].name);
        let draws_any_one_shape = function.varies && !function.draws_several && !name.contains('.');
        call != ScopeId::TOP && !function.branches && (function.is_plain || draws_any_one_shape)
    }

    /// The function calls around a scope that draw this part first, innermost first.
    pub fn led_by(&self, scope: ScopeId, part: usize) -> impl Iterator<Item = ScopeId> + '_ {
        self.leading(scope, part).filter(|id| self.function[id.index()] == *id)
    }

    fn leading(&self, scope: ScopeId, part: usize) -> impl Iterator<Item = ScopeId> + '_ {
        self.scopes.enclosing(scope).take_while(move |id| self.first[id.index()] == part)
    }

    /// The nearest `// @part` comment, on the draw or on a call that draws this part first.
    pub fn commented(&self, trace: &Trace, draw: SiteId, scope: ScopeId, part: usize) -> Option<SiteId> {
        let sites = self.leading(scope, part).flat_map(|id| [trace[id].entered_at, trace[id].border]);
        std::iter::once(draw).chain(sites).find(|site| trace[*site].part.is_some())
    }
}

pub fn function_name(trace: &Trace, call: ScopeId) -> &str {
    subject(&trace[trace[call].border].name)
}
