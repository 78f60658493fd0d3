//! What each part is called. A name is a label and claims nothing, so it may use hints, and no link depends on it.

use rustc_hash::FxHashMap;

use super::Evidence;
use super::body::Body;
use super::declared::Graph;
use crate::program::without_draw;
use crate::trace::{Joint, ScopeId, Shape, SiteId, SiteKind, Trace};

pub struct Label {
    pub name: String,
    /// The name comes from `// @part`, from `// @watch` or from the function that the part stands in for.
    pub is_stated: bool,
    /// It is a node of a library's scene graph.
    pub is_node: bool,
    /// What it shares with its repeats if they have other names: its function, or else its shape.
    pub general: String,
    /// The call that draws it, or that calls a helper to.
    pub caller: SiteId,
    /// The call with its `// @part` comment, or else that one.
    pub site: SiteId,
}

/// What all the calls of one function draw.
#[derive(Clone, Copy, Default)]
struct Function {
    /// Where it is first called, and the form that it then draws first.
    first_call: Option<(SiteId, u64)>,
    calls: usize,
    draws_several: bool,
    /// Calls from different places draw different forms.
    varies: bool,
}

struct Namer<'a> {
    evidence: &'a Evidence<'a>,
    joints: &'a [Joint],
    /// By scope, the first part drawn in it and how many are.
    drawn: Vec<(usize, usize)>,
    /// By site.
    functions: Vec<Function>,
    /// By a comment's row, the first call after it that drew something.
    claims: FxHashMap<u32, SiteId>,
    /// By slider, the one call whose joints it drives, unless there are several.
    driven: FxHashMap<usize, Option<SiteId>>,
}

/// The way from a draw out through any helpers to the function that means it.
struct Caller<'a> {
    site: SiteId,
    helper: Option<&'a str>,
    object: Option<&'a str>,
    /// The call of that function, if this is its first part.
    led: Option<ScopeId>,
}

pub fn label_parts(evidence: &Evidence, joints: &[Joint], graph: &Graph) -> Vec<Label> {
    let mut namer = Namer::new(evidence, joints);
    (0..evidence.parts.len()).map(|part| namer.label(part, graph.name_of(part))).collect()
}

/// A joint that carries no part of its own goes by its slider, or by the comment over it.
pub fn of_joint(trace: &Trace, joints: &[Joint], body: &Body) -> String {
    let slider = body.slider.map(|slider| joints[slider].name.as_str());
    let remark = body.joint.and_then(|joint| trace[trace[joint].site].remark.as_ref());
    slider.or(remark.map(|remark| &*remark.name)).unwrap_or("joint").to_owned()
}

impl<'a> Namer<'a> {
    fn new(evidence: &'a Evidence, joints: &'a [Joint]) -> Self {
        let Evidence { trace, parts, bodies, .. } = evidence;
        let mut drawn = vec![(usize::MAX, 0); trace.scopes.len()];
        for (index, part) in parts.iter().enumerate().rev() {
            let (first, count) = &mut drawn[trace.steps[part.step as usize].scope.index()];
            (*first, *count) = (index, *count + 1);
        }
        for (index, scope) in trace.scopes.iter().enumerate().skip(1).rev() {
            let (inner, outer) = (drawn[index], &mut drawn[scope.parent.index()]);
            *outer = (outer.0.min(inner.0), outer.1 + inner.1);
        }
        let mut functions = vec![Function::default(); trace.sites.len()];
        for (scope, &(first, count)) in trace.scopes.iter().zip(&drawn) {
            let Some(first) = parts.get(first) else { continue };
            let function = &mut functions[scope.border.index()];
            let (first_site, first_form) = *function.first_call.get_or_insert((scope.entered_at, first.form));
            function.calls += 1;
            function.draws_several |= count > 1;
            function.varies |= scope.entered_at != first_site && first.form != first_form;
        }
        let mut driven = FxHashMap::default();
        for body in bodies.all.iter().filter(|body| body.first_carried.is_some()) {
            let (Some(slider), Some(joint)) = (body.slider, body.joint) else { continue };
            let site = Some(trace[joint].site);
            if *driven.entry(slider).or_insert(site) != site {
                driven.insert(slider, None);
            }
        }
        Self { evidence, joints, drawn, functions, claims: FxHashMap::default(), driven }
    }

    /// Parts must be labelled in the order drawn.
    fn label(&mut self, index: usize, node: Option<&str>) -> Label {
        let (trace, part) = (self.evidence.trace, &self.evidence.parts[index]);
        let caller = self.caller(index);
        let function = caller.led.and_then(|call| self.function_name(call));
        let helper = caller.helper.and_then(from_identifier);
        let general = function.clone().or(helper).unwrap_or_else(|| self.shape_name(index).to_owned());

        // Each call that leads to the part uses up its comment, whichever of them names it.
        let mut comment = self.claim(caller.site);
        for scope in
            self.led_scopes(index).filter(|&scope| trace[trace[scope].border].kind == SiteKind::Function)
        {
            let at_call = self.claim(trace[scope].entered_at);
            if Some(scope) == caller.led {
                comment = comment.or(at_call);
            }
        }

        let sites = self.led_scopes(index).flat_map(|scope| [trace[scope].entered_at, trace[scope].border]);
        let commented = std::iter::once(part.site).chain(sites).find(|&site| trace[site].part.is_some());
        let mut stated = commented.and_then(|site| trace[site].part.clone()).or(node.map(str::to_owned));
        if part.is_placeholder && stated.is_none() {
            let call = &trace[part.site].name;
            stated = from_identifier(call.strip_suffix(".render").unwrap_or(call));
        }
        // A library's node goes by any variable, so copies of one part may have different names.
        let is_node = !trace.graph.is_empty();
        let is_stated = stated.is_some() && (commented.is_some() || !is_node);
        let hinted = stated.or(caller.object.or(comment).map(str::to_owned)).or(function);
        let name = hinted.or_else(|| self.joint_name(index)).unwrap_or_else(|| general.clone());
        let site = commented.filter(|&site| trace[site].kind == SiteKind::Call).unwrap_or(caller.site);
        Label { name, is_stated, is_node, general, caller: caller.site, site }
    }

    /// The scopes that draw a part first, innermost first.
    fn led_scopes(&self, part: usize) -> impl Iterator<Item = ScopeId> + use<'a> {
        let trace = self.evidence.trace;
        let scope = trace.steps[self.evidence.parts[part].step as usize].scope;
        let count = trace.enclosing(scope).take_while(|it| self.drawn[it.index()].0 == part).count();
        trace.enclosing(scope).take(count)
    }

    /// A helper draws one part at each call, of whatever size its caller asks for. A function with no
    /// name is read as if it stood in its caller.
    fn caller(&self, part: usize) -> Caller<'a> {
        let (trace, site) = (self.evidence.trace, self.evidence.parts[part].site);
        let mut caller = Caller { site, helper: None, object: None, led: None };
        let mut held = trace[site].drawn_variable.as_deref();
        for scope in self.led_scopes(part) {
            let (border, function) =
                (&trace[trace[scope].border], self.functions[trace[scope].border.index()]);
            if border.kind != SiteKind::Function {
                continue;
            }
            caller.object = caller.object.or(self.own_object(scope));
            if function.varies && !function.draws_several {
                (caller.site, caller.helper, held) =
                    (trace[scope].entered_at, Some(border.name.as_str()), None);
            } else if !border.name.is_empty() {
                caller.led = Some(scope);
                break;
            }
        }
        Caller { object: caller.object.or(held), ..caller }
    }

    /// The object that a call is about, unless its caller is about that object too.
    fn own_object(&self, call: ScopeId) -> Option<&'a str> {
        let trace = self.evidence.trace;
        let object = trace.subject(call)?;
        let outer = trace.calls(trace[call].parent).next().and_then(|outer| trace.subject(outer));
        (outer != Some(object)).then_some(object)
    }

    /// A function that draws the whole picture names no one part. A method that is called from outside its
    /// class draws the whole object, and goes by the class.
    fn function_name(&self, call: ScopeId) -> Option<String> {
        let Evidence { trace, parts, .. } = self.evidence;
        let (border, outer) = (trace[call].border, trace.calls(trace[call].parent).next());
        let draws_all =
            self.drawn[call.index()].1 == parts.len() && self.functions[border.index()].calls == 1;
        if draws_all && (parts.len() > 1 || (outer.is_none() && !trace.is_listing)) {
            return None;
        }
        let Some((class, method)) = trace[border].name.rsplit_once('.') else {
            return from_identifier(&trace[border].name);
        };
        let outer_class = outer.and_then(|outer| trace[trace[outer].border].name.rsplit_once('.'));
        let is_from_outside = outer_class.is_none_or(|(other, _)| other != class);
        if is_from_outside {
            from_identifier(class)
        } else {
            from_identifier(method).or(from_identifier(class))
        }
    }

    /// A comment names the first thing that is drawn after it.
    fn claim(&mut self, site: SiteId) -> Option<&'a str> {
        let remark = self.evidence.trace[site].remark.as_ref()?;
        (*self.claims.entry(remark.row).or_insert(site) == site).then_some(&remark.name)
    }

    /// A body's first part may go by a slider that drives only that joint and its repeats.
    fn joint_name(&self, part: usize) -> Option<String> {
        let bodies = &self.evidence.bodies;
        let body = &bodies.all[bodies.of(self.evidence.parts[part].node)];
        let slider = body.slider?;
        let is_its_own = body.parts.first() == Some(&part) && self.driven[&slider].is_some();
        is_its_own.then(|| self.joints[slider].name.clone())
    }

    /// A sketch's calls are named for their shapes, but for the one that ends a list of vertices.
    fn shape_name(&self, part: usize) -> &'static str {
        let (trace, part) = (self.evidence.trace, &self.evidence.parts[part]);
        let (shape, call) =
            (&trace.draws[part.draws.start as usize].shape, trace.steps[part.step as usize].call);
        let is_drawn = matches!(shape, Shape::Path(_) | Shape::Mesh { .. });
        if is_drawn && trace.dialect.is_sketch() && call != "endShape" { call } else { shape.noun() }
    }
}

/// `drawUpperArm` and `UpperArm` give `upperArm`, and `draw` gives nothing.
fn from_identifier(identifier: &str) -> Option<String> {
    let mut letters = without_draw(identifier).chars();
    let (first, rest) = (letters.next()?, letters.as_str());
    let is_acronym = rest.starts_with(char::is_uppercase);
    Some(if is_acronym { format!("{first}{rest}") } else { format!("{}{rest}", first.to_lowercase()) })
}
