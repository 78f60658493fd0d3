//! What each part is called, from the evidence in its code. docs/hierarchy.md ranks that evidence.

use rustc_hash::FxHashMap;

use super::anatomy::is_anatomical;
use super::appearance::form;
use super::calls::{Calls, Drawer, function_name};
use super::name::{
    is_any_angle, is_any_count, is_frame, is_limb, is_plural, is_shape, is_single, measured, moved_by,
    names_thing, nouns, pictured, receiver, thing, tidy, without_verb,
};
use crate::trace::{Colour, Draw, NodeId, PLACEHOLDER, ScopeId, Shape, Site, SiteId, Trace};

/// The evidence for one part's name, strongest first.
#[derive(Debug)]
pub struct Label<'t> {
    /// From `// @part`, `// @watch`, or the function that it stands in for.
    pub stated: Option<&'t str>,
    /// The object or the comment that tells this call of its function from the others.
    pub instance: Option<&'t str>,
    /// The function that draws it first.
    pub function: Option<&'t str>,
    /// From an ordinary comment, its image, or a variable that measures it.
    pub remark: Option<String>,
    /// The remark is the name of its image.
    pub is_pictured: bool,
    /// It leads a call of a function that calls itself to grow a model.
    is_branch: bool,
    pub shape: String,
    /// Its shape is the name of a helper that says more than a shape would.
    pub is_helped: bool,
    /// The site with its `// @part` comment.
    pub commented: Option<SiteId>,
    /// The earlier part that took the comment above them both.
    pub follows: Option<usize>,
    /// That comment is in the plural, and this is another of what it names.
    pub is_another: bool,
}

impl<'t> Label<'t> {
    /// What the code itself calls it, whichever instance it is.
    pub fn own(&self) -> Option<&'t str> {
        self.stated.or(self.function)
    }

    pub fn word(&self) -> Option<&str> {
        self.own().or(self.remark.as_deref())
    }

    /// Whether its instance is a thing of its own, as a `moon` that `drawPlanet` draws is, and a `baby fish` is not.
    pub fn is_set_apart(&self) -> bool {
        let [instance, function] = [self.instance, self.function].map(|name| thing(name?));
        self.is_pictured
            || instance.zip(function).is_some_and(|(instance, function)| !instance.contains(&function))
    }

    /// The name that it has whatever moves it.
    pub fn fixed(&self) -> Option<String> {
        self.stated.or(self.instance).map(str::to_owned).or(self.function.map(tidy))
    }

    /// The name that it has if its function's goes to something else. `angle` is the variable that turns it,
    /// which need not be a joint.
    pub fn plain(&self, trace: &Trace, joint: Option<&str>, angle: Option<&str>) -> String {
        let says_nothing = |joint: &&str| match joint {
            _ if !trace.is_listing => is_any_angle(joint) && !joint.contains(char::is_numeric),
            _ => matches!(*joint, "angle" | "rotation"),
        };
        let field =
            |joint| if trace.is_listing { joint } else { str::rsplit(joint, '.').next().unwrap_or(joint) };
        let angle = angle.filter(|angle| names_thing(angle) && !is_any_count(angle) && !self.is_helped);
        match (&self.remark, joint) {
            (None, _) if self.is_branch => "branch".into(),
            (Some(remark), Some(joint)) if !trace.is_listing && is_other_part(remark, joint) => {
                remark.clone()
            }
            (Some(_), Some(joint)) if !self.is_pictured && names_thing(field(joint)) => moved_by(joint),
            (Some(remark), _) => remark.clone(),
            (None, Some(joint)) if let Some(angle) = angle.filter(|_| !names_thing(field(joint))) => {
                moved_by(angle)
            }
            (None, Some(joint)) if !says_nothing(&joint) => moved_by(joint),
            (None, _) => angle.map_or_else(|| self.shape.clone(), moved_by),
        }
    }
}

/// Labels the parts of a frame, which it must be given in order.
pub struct Labeller<'t, 'c> {
    trace: &'t Trace,
    calls: &'c Calls<'c>,
    /// By a comment's row.
    claims: FxHashMap<u32, Claim>,
    /// For each function call, the first part that it draws itself.
    firsts: FxHashMap<ScopeId, Claim>,
}

/// The call that has taken a comment as its name, and what it last drew.
#[derive(Clone, Copy)]
struct Claim {
    site: SiteId,
    look: u64,
    part: usize,
    owner: ScopeId,
    form: (&'static str, Colour),
}

impl<'t, 'c> Labeller<'t, 'c> {
    pub fn new(trace: &'t Trace, calls: &'c Calls) -> Self {
        Self { trace, calls, claims: FxHashMap::default(), firsts: FxHashMap::default() }
    }

    pub fn label(&mut self, part: usize, draw: &Draw, drawer: &Drawer, look: u64) -> Label<'t> {
        let (trace, calls, &Drawer { owner, site, .. }) = (self.trace, self.calls, drawer);
        let step = &trace.steps[draw.step as usize];
        let commented = calls.commented(trace, step.site, step.scope, part);
        let stands_in = (step.call == PLACEHOLDER).then(|| tidy_call(&trace[step.site].name));
        let stated = commented
            .and_then(|site| trace[site].part.as_deref())
            .or(stands_in)
            .or_else(|| watched_name(trace, step.scope));

        let claim = Claim { site, look, part, owner, form: (draw.shape.noun(), trace.colour_of(draw)) };
        // An orbit is often drawn first, under the comment that names its planet.
        let is_guide = calls.is_guide(trace, part, drawer);
        let remark = if is_guide { calls.is_ring[part].then_some("orbit") } else { self.claim(claim) };
        let mut at_call = None;
        for call in calls.led_by(step.scope, part).filter(|_| !is_guide) {
            let remark =
                self.claim(Claim { site: trace[call].entered_at, owner: calls.caller(call), ..claim });
            at_call = at_call.or(remark.filter(|_| call == owner));
        }
        let leads = !calls.is_ring[part]
            && self.leads(claim, remark.is_some_and(|it| trace.is_listing || thing(it).is_some()));
        // A creature is not the leg that it draws first.
        let is_detail =
            |function: &&str| !trace.is_listing && remark.is_some_and(is_limb) && !is_limb(function);
        let function = self.function(owner, part).filter(|function| leads && !is_detail(function));
        let followed = self.followed(claim, draw).filter(|_| remark.is_none() && function.is_none());
        let another = followed.filter(|(first, name)| first.form == claim.form && is_plural(name));
        let remark = remark.or(another.map(|(_, name)| name)).map(str::to_owned);
        let site = Some(&trace[site]).filter(|_| !trace.is_listing);
        let picture = site.and_then(|site| picture(draw, site));
        let is_branch = leads && calls.of(trace, owner).branches && !trace.is_listing;
        Label {
            stated,
            instance: function.and_then(|_| self.instance(owner, at_call)),
            function,
            is_pictured: picture.is_some(),
            remark: picture
                .or(remark)
                .or_else(|| site?.variables.iter().find_map(|variable| measured(variable))),
            is_branch,
            shape: shape_name(trace, draw, drawer),
            is_helped: drawer.helper.is_some_and(|helper| !is_shape(helper) && !is_frame(helper)),
            commented,
            follows: followed.map(|(first, _)| first.part),
            is_another: another.is_some(),
        }
    }

    /// A comment speaks of the first thing that is drawn after it in the same function, and of its twins.
    fn claim(&mut self, claim: Claim) -> Option<&'t str> {
        let trace = self.trace;
        let remark = trace[claim.site].remark.as_ref();
        let remark = remark.filter(|remark| remark.row >= trace[trace[claim.owner].border].span.row)?;
        let first = self.claims.entry(remark.row).or_insert(claim);
        if first.site == claim.site {
            *first = Claim { look: first.look, ..claim };
        }
        let may_pair = || trace[claim.site].span.row - remark.row < 10 || !is_single(&remark.name);
        (first.site == claim.site || first.look == claim.look && may_pair()).then_some(&remark.name)
    }

    /// The claim on the comment that a part still comes under. One inside a push ends with that push.
    fn followed(&self, claim: Claim, draw: &Draw) -> Option<(Claim, &'t str)> {
        let trace = self.trace;
        let remark = trace[claim.site].remark.as_ref().filter(|it| it.is_unbroken && !trace.is_listing)?;
        // The part may have claimed the comment itself, at a call that leads to it.
        let is_earlier = |first: &&Claim| first.owner == claim.owner && first.part < claim.part;
        let first = *self.claims.get(&remark.row).filter(is_earlier)?;
        let level = |step: u32| trace.steps[step as usize].state.model.level;
        let mut around = trace.open_levels(level(self.calls.step_of(first.part))).take(4);
        let holder = around.find(|&push| trace[trace[push].site].span.row <= remark.row);
        holder
            .is_none_or(|push| trace[push].pop.is_none_or(|pop| pop > draw.step))
            .then_some((first, &remark.name))
    }

    /// Whether a part is the one that its function is named for: the first that the function draws itself,
    /// or a repeat of that, as the branches in one call of a recursive function are.
    fn leads(&mut self, claim: Claim, has_remark: bool) -> bool {
        let is_new = !self.firsts.contains_key(&claim.owner);
        let first = *self.firsts.entry(claim.owner).or_insert(claim);
        // The second of a pair is in axes of its own, beside those of the first.
        let is_pair = || {
            let [a, b] = [first, claim]
                .map(|it| self.trace.steps[self.calls.step_of(it.part) as usize].state.model.current);
            let is_under = |a, b| self.trace.ancestry(a).take(16).any(|it| it == b);
            !self.trace.is_listing && a != b && !is_under(a, b) && !is_under(b, a)
        };
        let is_again = first.look == claim.look
            && (self.calls.of(self.trace, claim.owner).recurs || is_pair())
            || first.site == claim.site && !self.trace.is_listing;
        (is_new || is_again) && (self.calls.first[claim.owner.index()] == claim.part || !has_remark)
    }

    /// A function whose name says nothing draws its first part for its caller.
    fn function(&self, owner: ScopeId, part: usize) -> Option<&'t str> {
        let (trace, calls) = (self.trace, self.calls);
        let is_named = |call: &ScopeId| *call != ScopeId::TOP && !calls.is_frame(trace, *call);
        let caller = Some(calls.caller(owner)).filter(|caller| calls.first[caller.index()] == part);
        let call = Some(owner).filter(is_named).or(caller.filter(is_named))?;
        Some(function_name(trace, call)).filter(|name| !name.is_empty())
    }

    fn instance(&self, call: ScopeId, remark: Option<&'t str>) -> Option<&'t str> {
        let (trace, function) = (self.trace, self.calls.of(self.trace, call));
        let is_self_portrait = trace[trace[call].border].name.rsplit('.').next().is_some_and(is_frame);
        receiver(&trace[trace[call].entered_at].name)
            .filter(|_| is_self_portrait && function.has_callers)
            .or(remark.filter(|_| function.has_remarks))
    }
}

/// Whether a comment names a limb or the like that its joint does not, as when one angle swings an arm and a leg.
fn is_other_part(remark: &str, joint: &str) -> bool {
    is_anatomical(remark) && nouns(remark).last().is_some_and(|noun| !nouns(joint).contains(noun))
}

/// The thing that a part's image shows, by the name of its variable or its file.
fn picture(draw: &Draw, site: &Site) -> Option<String> {
    let file = if let Shape::Image { name, .. } = &draw.shape { name.rsplit_once('.') } else { None };
    site.picture.as_deref().and_then(pictured).or_else(|| pictured(file?.0))
}

fn shape_name(trace: &Trace, draw: &Draw, drawer: &Drawer) -> String {
    let call = trace.steps[draw.step as usize].call;
    let noun = || match &draw.shape {
        Shape::Path(_) if trace.dialect.is_sketch() && call != "endShape" => call,
        Shape::Mesh { .. } if matches!(call, "box" | "plane" | "ellipsoid") && !trace.is_listing => call,
        Shape::Path(path) if !trace.is_listing => form(path, draw.ink),
        shape => shape.noun(),
    };
    drawer.helper.map_or_else(|| noun().to_owned(), tidy)
}

/// What to call a joint factor that carries no part of its own, if no joint names it.
pub fn joint_name(trace: &Trace, node: NodeId) -> Option<String> {
    let call = trace[node].step.and_then(|step| trace.calls(trace.steps[step as usize].scope).next());
    let function = call.map(|call| function_name(trace, call)).filter(|name| !is_frame(name));
    let remark = trace[trace[node].site].remark.as_ref();
    let remark = remark.filter(|it| call.is_none_or(|call| it.row >= trace[trace[call].border].span.row));
    function.map(tidy).or(remark.map(|remark| remark.name.to_string()))
}

/// The `name` of the object that the innermost watched call is about.
fn watched_name(trace: &Trace, scope: ScopeId) -> Option<&str> {
    let name = trace.watched(scope).next()?.1;
    Some(name).filter(|name| *name != "an object" && name.starts_with(char::is_alphabetic))
}

fn tidy_call(call: &str) -> &str {
    without_verb(call.strip_suffix(".render").unwrap_or(call))
}
