//! How a large frame takes little memory, though the one before it is still shown while it is recorded.
//!
//! A hierarchical model makes the same calls again and again, so a call's numbers are stored only when they
//! differ from its last visit's. Moving a joint changes numbers and not calls, so the steps and the nodes,
//! which hold no numbers, are shared with the frame before, and so are the numbers that it leaves alone.

use std::ops::Range;

use glam::{DMat4, DVec3};

use super::pages::Pages;
use super::{Arg, Factor, FactorId, Node, SiteId, Step, Trace};

/// What a site stored when it was last visited.
#[derive(Clone, Debug, Default)]
pub struct Visit {
    args: Range<u32>,
    factor: FactorId,
}

/// What is kept of a frame, for the next to be built like it.
#[derive(Clone, Default)]
pub struct Template {
    steps: Pages<Step>,
    nodes: Pages<Node>,
    factors: Pages<Factor>,
    matrices: Pages<DMat4>,
    /// How many arguments and draws it had.
    extent: [usize; 2],
}

impl Trace {
    /// Where the arguments of a site's last visit are.
    #[inline(always)]
    pub fn last_args(&self, site: SiteId) -> Range<u32> {
        self.visits[site.index()].args.clone()
    }

    /// Keeps the arguments from `first` on, unless they are the site's last again, and says where they are.
    #[inline]
    pub fn settle_args(&mut self, first: usize, site: SiteId) -> Range<u32> {
        let (last, (earlier, added)) = (&mut self.visits[site.index()].args, self.args.split_at(first));
        let before = &earlier[last.start as usize..last.end as usize];
        if before.len() == added.len() && before.iter().zip(added).all(|(a, b)| a.is(b)) {
            self.args.truncate(first);
        } else {
            *last = first as u32..self.args.len() as u32;
        }
        last.clone()
    }

    #[inline]
    pub(super) fn add_factor(&mut self, factor: Factor, site: SiteId) -> FactorId {
        let last = &mut self.visits[site.index()].factor;
        if !self.factors[last.index()].is(&factor) {
            *last = FactorId(self.factors.len() as u32);
            self.factors.push(factor);
        }
        *last
    }

    /// Takes at once all the room that a frame like the template needs.
    pub fn follow(&mut self, template: &Template) {
        self.steps.follow(&template.steps);
        self.nodes.follow(&template.nodes);
        self.factors.follow(&template.factors);
        self.matrices.stored.follow(&template.matrices);
        self.make_room(template.extent);
    }

    /// Gives back the room that was not needed. Nothing can be recorded after this.
    pub fn finish(&mut self) {
        self.steps.finish();
        self.nodes.finish();
        self.factors.finish();
        self.matrices.stored.finish();
        self.visits = Vec::new();
        self.make_room([self.args.len(), self.draws.len()]);
    }

    pub fn template(&self) -> Template {
        Template {
            steps: self.steps.full_pages(),
            nodes: self.nodes.full_pages(),
            factors: self.factors.full_pages(),
            matrices: self.matrices.stored.full_pages(),
            extent: [self.args.len(), self.draws.len()],
        }
    }

    /// Gives the arenas that are not in pages room for just so many items, or for those that they have.
    fn make_room(&mut self, [args, draws]: [usize; 2]) {
        self.args.reserve_exact(args.saturating_sub(self.args.len()));
        self.args.shrink_to(args);
        self.draws.reserve_exact(draws.saturating_sub(self.draws.len()));
        self.draws.shrink_to(draws);
    }
}

impl Factor {
    /// It is `==`, which a build for size makes slow.
    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        let same = |a: &DVec3, b: &DVec3| a.x == b.x && a.y == b.y && a.z == b.z;
        match (self, other) {
            (Self::Translate(a), Self::Translate(b)) | (Self::Scale(a), Self::Scale(b)) => same(a, b),
            (Self::Rotate { radians, axis }, Self::Rotate { radians: other, axis: its }) => {
                radians == other && same(axis, its)
            }
            _ => self == other,
        }
    }
}

impl PartialEq for Step {
    /// Whole pages of them are compared, so a call's name goes by its address.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let Self { action, target, call, first_arg, arg_count, site, scope, state } = *other;
        (self.first_arg, self.arg_count, self.site, self.scope) == (first_arg, arg_count, site, scope)
            && (self.action, self.target, self.state) == (action, target, state)
            && std::ptr::eq(self.call, call)
    }
}

impl Arg {
    /// Unlike `==`, it tells the two zeros apart, and finds NaN the same as itself.
    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.to_bits() == b.to_bits(),
            _ => self == other,
        }
    }
}
