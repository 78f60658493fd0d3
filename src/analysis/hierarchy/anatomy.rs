//! Parts that the code draws side by side, although one is plainly fixed to another: an eye to a head, or
//! a pupil to the eye that it lies in. Nothing is moved to a part that it would not move with.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Item;
use super::group::Groups;
use super::name::{is_limb, nouns, rank};
use super::part::Part;
use crate::program::is_among;
use crate::trace::{Bounds, Trace};

/// What carries, and what it carries.
const ANATOMY: [(&str, &str); 7] = [
    ("body torso", "head neck arm leg tail wing fin"),
    (
        "head face skull",
        "eye eyebrow brow ear nose snout mouth lip smile teeth tongue beak cheek whisker hair hat horn beard goatee \
        moustache mustache glasse",
    ),
    ("eye", "pupil iris eyeball"),
    ("arm forearm", "hand"),
    ("hand", "finger thumb"),
    ("leg shin", "foot feet shoe hoof paw"),
    ("car truck bus cart wagon taxi tractor van chassis", "wheel frontwheel backwheel rearwheel tire tyre"),
];

/// Rows of that table.
const BODY: usize = 0;
const HEAD: usize = 1;
const EYE: usize = 2;

/// A part chooses among no more carriers than this.
const REACH: usize = 16;

pub struct Fitter<'a> {
    pub trace: &'a Trace,
    pub parts: &'a [Part<'a>],
    pub groups: &'a Groups,
}

impl Fitter<'_> {
    /// The first of several repeats does not carry what is drawn after the second. That goes to the one
    /// repeat that it lies in, unless its own repeats are beside them, or else beside them too.
    pub fn share_among_repeats(&self, items: &mut [Item]) {
        let key =
            |items: &[Item], it: usize| (items[it].parent, self.parts[it].kind, self.groups.of_part[it]);
        let placed: FxHashSet<_> =
            self.parts.iter().zip(&*items).map(|(part, item)| (item.parent, part.kind)).collect();
        let mut repeats: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        (0..self.parts.len()).for_each(|part| repeats.entry(key(items, part)).or_default().push(part));
        let mut moves = Vec::new();
        for (index, item) in items[..self.parts.len()].iter().enumerate() {
            let Some(parent) = item.parent.filter(|&it| it < index) else { continue };
            let all = &repeats[&key(items, parent)];
            if all[0] != parent || all.get(1).is_none_or(|&second| second > index) {
                continue;
            }
            let middle = Bounds::of([self.bounds(index).centre()]);
            let mut around =
                all.iter().take(REACH).filter(|&&it| !self.bounds(it).intersection(middle).is_empty());
            let only = around.next().filter(|_| around.next().is_none() && all.len() <= REACH);
            let has_twin_beside = placed.contains(&(items[parent].parent, self.parts[index].kind));
            moves.push((index, only.copied().filter(|_| !has_twin_beside).or(items[parent].parent)));
        }
        moves.into_iter().for_each(|(index, parent)| items[index].parent = parent);
    }

    /// A nameless dot that marks a pivot does not carry the much larger part that is named after it in the code.
    pub fn demote_marks(&self, items: &mut [Item]) {
        let size = |part: usize| self.bounds(part).size().max_element();
        let mut heirs = FxHashMap::default();
        for (index, part) in self.parts.iter().enumerate().filter(|(_, part)| part.label.own().is_some()) {
            let is_mark = |&mark: &usize| {
                self.parts.get(mark).is_some_and(|it| it.label.word().is_none() && it.node == part.node)
                    && matches!(&*items[mark].name, "circle" | "ellipse" | "point")
                    && 5.0 * size(mark) < size(index)
            };
            items[index].parent.filter(is_mark).map(|mark| heirs.entry(mark).or_insert(index));
        }
        for item in items.iter_mut() {
            item.parent = item.parent.map(|parent| heirs.get(&parent).copied().unwrap_or(parent));
        }
        for (mark, heir) in heirs {
            items[heir].parent = items[mark].parent.replace(heir);
        }
    }

    /// Hangs each named part from the nearest of its siblings that is named as what carries it. A limb
    /// that only follows the head in the code goes to what carries the head.
    pub fn assemble(&self, items: &mut [Item]) {
        let mut known: FxHashMap<&str, [Option<usize>; 2]> = FxHashMap::default();
        let roles: Vec<_> =
            items.iter().map(|item| *known.entry(&item.name).or_insert_with(|| roles(&item.name))).collect();
        let of_parts = &roles[..self.parts.len()];
        self.take_limbs_off_heads(items, of_parts);
        self.put_bodies_first(items, of_parts);
        // One push around a pupil and the next eye does not hang that eye from it.
        for index in (0..of_parts.len()).filter(|&it| roles[it][0] == Some(EYE)) {
            let pupil =
                items[index].parent.filter(|&it| of_parts.get(it).is_some_and(|it| it[1] == Some(EYE)));
            items[index].parent = pupil.map_or(items[index].parent, |pupil| items[pupil].parent);
        }
        // A whole is taken to be where its first part is.
        let by_step: FxHashMap<u32, usize> = self.parts.iter().map(|part| part.step).zip(0..).collect();
        let firsts: Vec<Option<usize>> = (0..items.len())
            .map(|it| if it < self.parts.len() { Some(it) } else { by_step.get(&items[it].step).copied() })
            .collect();
        let mut carriers: FxHashMap<_, Vec<(usize, usize)>> = FxHashMap::default();
        for (index, first) in firsts.iter().enumerate().filter(|(index, _)| roles[*index][0].is_some()) {
            let all = carriers.entry((items[index].parent, roles[index][0])).or_default();
            all.extend(first.map(|first| (index, first)));
        }
        for (index, &[_, carried]) in roles.iter().enumerate() {
            let (Some(first), Some(row)) = (firsts[index], carried) else { continue };
            // A function may have given its name to the very part that is wanted.
            let above = items[index].parent.and_then(|it| self.parts.get(it)?.label.remark.as_deref());
            let nearest = |row: usize| {
                let all = carriers.get(&(items[index].parent, Some(row))).filter(|all| all.len() <= REACH)?;
                let is_in_pieces = row == BODY && all.windows(2).any(|it| self.is_repeat(it[0].1, it[1].1));
                let middle = self.bounds(first).centre();
                let distance = |it: &&(usize, usize)| self.bounds(it.1).centre().distance(middle);
                let fit = all.iter().filter(|it| !is_in_pieces && self.moves_with(first, it.1));
                fit.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|it| it.0)
            };
            // The pupil of an eye that spins alone is still in the head.
            let found = nearest(row).or_else(|| nearest(HEAD).filter(|_| row == EYE));
            if above.is_none_or(|remark| self::roles(remark)[0] != carried) {
                items[index].parent = found.or(items[index].parent);
            }
        }
        // A head may only now have found its body.
        self.take_limbs_off_heads(items, of_parts);
    }

    fn take_limbs_off_heads(&self, items: &mut [Item], roles: &[[Option<usize>; 2]]) {
        for index in 0..self.parts.len() {
            let is_head = |&head: &usize| roles.get(head).is_some_and(|it| it[0] == Some(HEAD));
            let Some(head) = items[index].parent.filter(is_head) else { continue };
            let is_on_body = |&body: &usize| body < self.parts.len() && self.moves_with(body, head);
            let is_off = roles[index][1] == Some(BODY) && is_limb(&items[index].name);
            items[index].parent = items[head].parent.filter(|it| is_off && is_on_body(it)).or(Some(head));
        }
    }

    /// A body takes the place of a limb or a head that it only follows in the code, with what else followed.
    fn put_bodies_first(&self, items: &mut [Item], roles: &[[Option<usize>; 2]]) {
        let mut bodies = FxHashMap::default();
        for body in (0..roles.len()).filter(|&it| roles[it] == [Some(BODY), None]) {
            let is_limb = |&limb: &usize| {
                roles.get(limb).is_some_and(|it| it[1] == Some(BODY))
                    && self.groups.of_part[limb] == self.groups.of_part[body]
                    && self.parts[limb].label.own().is_none()
            };
            items[body].parent.filter(is_limb).map(|limb| bodies.entry(limb).or_insert(body));
        }
        for index in 0..roles.len() {
            let Some((&limb, &body)) = items[index].parent.and_then(|it| bodies.get_key_value(&it)) else {
                continue;
            };
            let is_of_limb = self.parts[index].label.follows == Some(limb)
                || roles[index][1].is_some() && roles[index][1] == roles[limb][0];
            items[index].parent = Some(if is_of_limb { limb } else { body });
        }
        for (limb, body) in bodies {
            items[body].parent = items[limb].parent.replace(body);
        }
    }

    fn is_repeat(&self, a: usize, b: usize) -> bool {
        self.parts[a].kind == self.parts[b].kind && self.groups.of_part[a] == self.groups.of_part[b]
    }

    fn moves_with(&self, part: usize, carrier: usize) -> bool {
        let outward =
            std::iter::successors(Some(self.groups.of_part[part]), |&group| self.groups.all[group].parent);
        outward.take(REACH).any(|group| group == self.groups.of_part[carrier])
    }

    fn bounds(&self, part: usize) -> Bounds {
        self.parts[part].bounds(self.trace)
    }
}

/// The rows of `ANATOMY` in which a name is the carrier, and the carried.
fn roles(name: &str) -> [Option<usize>; 2] {
    let of_noun = |noun: String| {
        [
            ANATOMY.iter().position(|it| is_among(&noun, it.0)),
            ANATOMY.iter().position(|it| is_among(&noun, it.1)),
        ]
    };
    nouns(name).into_iter().map(of_noun).rfind(|roles| *roles != [None; 2]).unwrap_or_default()
}

/// Whether it is named as something that a body carries, and no head would.
pub fn is_on_body(name: &str) -> bool {
    let [carrier, carried] = roles(name);
    carrier != Some(HEAD) && carried.is_some_and(|row| ![HEAD, EYE].contains(&row))
}

/// Whether it is named as a piece of a creature or a vehicle.
pub fn is_anatomical(name: &str) -> bool {
    rank(name).is_some() || roles(name) != [None; 2]
}
