//! Who hangs from whom, by rigid groups and by the blocks of code inside each.

use super::Item;
use super::block::Blocks;
use super::group::{Group, Groups};
use super::label::joint_name;
use super::orbit;
use super::part::{Part, Role};
use crate::trace::{Factor, Trace};

/// An item for each part, with its name and its parent, then one for each bare joint.
pub fn items(trace: &Trace, parts: &[Part], groups: &Groups, blocks: &Blocks) -> Vec<Item> {
    let named = |(index, part): (usize, &Part)| {
        let name = part.label.fixed().unwrap_or_else(|| plain_name(trace, parts, groups, index));
        let goes_by_angle = part.label.word().is_none() && name != part.label.shape;
        Item {
            draws: part.draws.clone(),
            is_instance: !trace.is_listing && (goes_by_angle || part.label.is_set_apart()),
            ..Item::bare(name, part.node, part.step, part.site)
        }
    };
    let mut items: Vec<Item> = parts.iter().enumerate().map(named).collect();
    let heads = heads(trace, groups, &mut items);
    let mut seconds = vec![None; parts.len()];
    for (index, &group) in groups.of_part.iter().enumerate().filter(|_| !trace.is_listing) {
        let group = &groups.all[group];
        if let Some(head) = group.head.filter(|_| group.parent.is_none_or(|above| heads[above].is_none())) {
            let is_repeat = || head != index && parts[index].is_repeat_of(&parts[head]);
            seconds[head] = seconds[head].or_else(|| is_repeat().then_some(index));
        }
    }
    let hanger = Hanger { trace, parts, groups, blocks, heads, seconds };
    let mut repeats = Vec::new();
    for (index, item) in items[..parts.len()].iter_mut().enumerate() {
        match hanger.place(index) {
            Place::Under(parent) => item.parent = parent,
            Place::Beside(first) => repeats.push((index, first)),
        }
    }
    for (joint, group, first) in hanger.bare_joints() {
        let carrier = items[joint].parent.filter(|&carrier| carrier < parts.len() && !trace.is_listing);
        if let Some(Place::Under(parent)) = carrier.map(|carrier| hanger.within_group(first, group, carrier))
        {
            items[joint].parent = parent;
        }
    }
    for (repeat, first) in repeats {
        items[repeat].parent = items[first].parent;
    }
    items
}

/// What a part is called when no function names it. The head of a group may go by its joint.
pub fn plain_name(trace: &Trace, parts: &[Part], groups: &Groups, part: usize) -> String {
    let group = Some(&groups.all[groups.of_part[part]]).filter(|group| group.head == Some(part));
    let angle =
        group.filter(|_| !trace.is_listing).and_then(|it| trace[trace[it.node].site].angle.as_deref());
    // What slides a part is more often named for the way than for the part.
    let is_outranked = |group: &&Group| {
        let slides = matches!(trace.factor(group.node), Factor::Translate(_));
        slides && !trace.is_listing && parts[part].label.remark.is_some()
    };
    let joint = group.filter(|it| !is_outranked(it)).and_then(|group| group.joint.as_deref());
    parts[part].label.plain(trace, joint, angle)
}

/// What stands for each group: its first part, a bare joint, or whatever stands for its parent.
fn heads(trace: &Trace, groups: &Groups, items: &mut Vec<Item>) -> Vec<Option<usize>> {
    let mut heads: Vec<Option<usize>> = Vec::with_capacity(groups.all.len());
    for group in &groups.all {
        let above = group.parent.and_then(|parent| heads[parent]);
        let head = group.head.or_else(|| {
            (group.branches > 1 && group.parent.is_some()).then_some(())?;
            let name = group.joint.clone().or_else(|| joint_name(trace, group.node));
            let says_more = match &name {
                Some(name) => above.is_none_or(|above| items[above].name != *name),
                None => group.motor.is_some(),
            };
            (trace.is_listing || says_more).then(|| {
                let (name, node) = (name.unwrap_or_else(|| "joint".into()), &trace[group.node]);
                let joint = Item::bare(name, group.node, node.step.unwrap_or(0), node.site);
                items.push(Item { parent: above, is_joint: true, ..joint });
                items.len() - 1
            })
        });
        heads.push(head.or(above));
    }
    heads
}

enum Place {
    Under(Option<usize>),
    Beside(usize),
}

struct Hanger<'a> {
    trace: &'a Trace,
    parts: &'a [Part<'a>],
    groups: &'a Groups,
    blocks: &'a Blocks<'a>,
    heads: Vec<Option<usize>>,
    /// For a part that heads a group at the root, its next repeat there. It is no more the root than that is.
    seconds: Vec<Option<usize>>,
}

impl Hanger<'_> {
    fn place(&self, index: usize) -> Place {
        let (part, own) = (&self.parts[index], self.groups.of_part[index]);
        let group = &self.groups.all[own];
        let carrier = match part.role {
            Role::Backdrop => None,
            _ if group.head == Some(index) => group.parent.and_then(|parent| self.heads[parent]),
            Role::Guide | Role::Gauge => self.heads[own],
            Role::Model => group.head,
        };
        match carrier {
            // Scenery hangs only from other scenery, or from something that moves it.
            _ if part.is_scenery && carrier.is_none_or(|it| self.groups.of_part.get(it) == Some(&0)) => {
                Place::Under(self.within_scenery(index))
            }
            Some(carrier) if carrier < self.parts.len() => self.within_group(index, own, carrier),
            bare_joint => Place::Under(bare_joint),
        }
    }

    fn is_still_scenery(&self, part: usize) -> bool {
        self.parts[part].is_scenery && self.groups.of_part[part] == 0
    }

    fn may_carry(&self, carrier: usize, part: usize) -> bool {
        self.parts[carrier].can_carry(&self.parts[part])
            && !self.parts[carrier].is_repeat_of(&self.parts[part])
    }

    fn within_scenery(&self, index: usize) -> Option<usize> {
        let fits = |other: usize| {
            other < index
                && self.parts[other].scenery_call == self.parts[index].scenery_call
                && (self.parts[index].scenery_call.is_some() || self.parts[index].label.word().is_none())
                && self.is_still_scenery(other)
                && self.may_carry(other, index)
        };
        self.blocks.first_around(self.trace, self.parts, index, fits)
    }

    /// Each bare joint with its group, and the first part that it carries, whose place it takes.
    fn bare_joints(&self) -> Vec<(usize, usize, usize)> {
        let groups = &self.groups.all;
        let mut firsts: Vec<usize> = groups.iter().map(|group| group.head.unwrap_or(usize::MAX)).collect();
        for (index, group) in groups.iter().enumerate().rev() {
            group.parent.inspect(|&parent| firsts[parent] = firsts[parent].min(firsts[index]));
        }
        let bare = |index: usize| {
            let head = self.heads[index].filter(|&head| head >= self.parts.len());
            Some((
                head.filter(|_| head != self.heads[groups[index].parent.unwrap_or(0)])?,
                index,
                firsts[index],
            ))
        };
        (1..groups.len()).filter_map(bare).collect()
    }

    /// `carrier` is the head of `group`, or if the part stands for that group, of the one above.
    fn within_group(&self, index: usize, group: usize, carrier: usize) -> Place {
        let Self { trace, parts, groups, blocks, .. } = *self;
        let (part, head, group) = (&parts[index], &parts[carrier], &groups.all[group]);
        let is_head = group.head.is_none_or(|head| head == index);
        let is_noted_on_its_line = |it: &Part| {
            let site = &trace[it.site];
            site.remark.as_ref().is_some_and(|remark| remark.row == site.span.row)
        };
        let fits = |other: usize| {
            (other >= carrier || is_head || parts[other].owner == part.owner)
                && groups.of_part[other] == groups.of_part[carrier]
                && self.may_carry(other, index)
                && !self.is_still_scenery(other)
                && !(is_head && part.label.follows == Some(other) && is_noted_on_its_line(&parts[other]))
                && self.seconds[other].is_none_or(|second| index < second)
                && !(other < carrier && head.leads(&parts[other], part))
        };
        let is_beside = || {
            let origin = |part: &Part| trace.matrix(part.node).w_axis;
            let call = |part: &Part| trace.steps[part.step as usize].site;
            let fans_out = !trace.is_listing
                && head.site == part.site
                && call(head) == call(part)
                && origin(head) == origin(part);
            head.is_repeat_of(part)
                && !(is_head && orbit::circles(trace, part, group.node, head))
                && (!is_head || fans_out || head.is_twin_of(part) || blocks.was_put_aside(trace, head, part))
        };
        match blocks.first_around(trace, parts, index, fits) {
            None if is_beside() => Place::Beside(carrier),
            None if group.scenery.contains(&part.kind) || self.seconds[carrier].is_some() => {
                Place::Under(None)
            }
            found => Place::Under(found.or(Some(carrier))),
        }
    }
}
