//! A long list kept in pages. It grows without being copied, and shares the pages that have not changed
//! with the same list of an earlier frame.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

const PAGE: usize = 512;

#[derive(Clone, Debug)]
pub struct Pages<T> {
    full: Vec<Rc<[T; PAGE]>>,
    /// At most a page.
    rest: Vec<T>,
    /// The earlier frame's pages from here on, last first.
    offered: Vec<Rc<[T; PAGE]>>,
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self { full: Vec::new(), rest: Vec::new(), offered: Vec::new() }
    }
}

impl<T: Clone + PartialEq> Pages<T> {
    pub fn of(first: T) -> Self {
        Self { rest: vec![first], ..Self::default() }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.full.len() * PAGE + self.rest.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        (index < self.len()).then(|| &self[index])
    }

    pub fn last(&self) -> Option<&T> {
        self.get(self.len().checked_sub(1)?)
    }

    pub fn iter(&self) -> Items<'_, T> {
        self.range(0..self.len())
    }

    pub fn range(&self, places: std::ops::Range<usize>) -> Items<'_, T> {
        Items { pages: self, from: places.start, to: places.end }
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if self.rest.len() == PAGE {
            self.turn_page();
        }
        self.rest.push(item);
    }

    /// From now on, each page that comes out the same as the other's is not stored again.
    pub fn follow(&mut self, earlier: &Self) {
        self.offered = earlier.full.iter().skip(self.full.len()).rev().cloned().collect();
    }

    /// As much of it as can be shared.
    pub fn full_pages(&self) -> Self {
        Self { full: self.full.clone(), ..Self::default() }
    }

    /// Lets go of what was followed.
    pub fn finish(&mut self) {
        self.offered = Vec::new();
    }

    /// Whether the lists are equally long and agree item by item. Pages that they share are not looked at.
    pub fn agrees_with(&self, other: &Self, agree: fn(&T, &T) -> bool) -> bool {
        let all = |a: &[T], b: &[T]| a.iter().zip(b).all(|(a, b)| agree(a, b));
        self.len() == other.len()
            && self.full.iter().zip(&other.full).all(|(a, b)| Rc::ptr_eq(a, b) || all(&**a, &**b))
            && all(&self.rest, &other.rest)
    }

    #[inline(never)]
    fn turn_page(&mut self) {
        let same = self.offered.pop().filter(|page| page[..] == self.rest[..]);
        let copy = || Rc::<[T]>::from(&self.rest[..]).try_into().ok().expect("the rest is a page");
        self.full.push(same.unwrap_or_else(copy));
        self.rest.clear();
    }
}

impl<T> Index<usize> for Pages<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        match self.full.get(index / PAGE) {
            Some(page) => &page[index % PAGE],
            None => &self.rest[index - self.full.len() * PAGE],
        }
    }
}

impl<T: Clone> IndexMut<usize> for Pages<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        let paged = self.full.len() * PAGE;
        match self.full.get_mut(index / PAGE) {
            Some(page) => &mut Rc::make_mut(page)[index % PAGE],
            None => &mut self.rest[index - paged],
        }
    }
}

impl<'a, T: Clone + PartialEq> IntoIterator for &'a Pages<T> {
    type Item = &'a T;
    type IntoIter = Items<'a, T>;

    fn into_iter(self) -> Items<'a, T> {
        self.iter()
    }
}

#[derive(Clone)]
pub struct Items<'a, T> {
    pages: &'a Pages<T>,
    from: usize,
    to: usize,
}

impl<'a, T> Iterator for Items<'a, T> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<&'a T> {
        self.from = self.from.saturating_add(skipped).saturating_add(1);
        (self.from <= self.to).then(|| &self.pages[self.from - 1])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.to.saturating_sub(self.from);
        (left, Some(left))
    }
}

impl<'a, T> DoubleEndedIterator for Items<'a, T> {
    fn next_back(&mut self) -> Option<&'a T> {
        (self.from < self.to).then(|| {
            self.to -= 1;
            &self.pages[self.to]
        })
    }
}

impl<T> ExactSizeIterator for Items<'_, T> {}

#[cfg(test)]
mod tests {
    use super::*;

    fn following(earlier: &Pages<usize>, items: &[usize]) -> Pages<usize> {
        let mut pages = Pages::default();
        pages.follow(earlier);
        items.iter().for_each(|item| pages.push(*item));
        pages
    }

    #[test]
    fn it_reads_as_a_vector_does_whatever_it_follows() {
        let mut random = fastrand::Rng::with_seed(9);
        let (mut earlier, mut before) = (Pages::default(), Vec::new());
        for length in [0, 1, PAGE, PAGE + 1, 5 * PAGE, 5 * PAGE, 3 * PAGE - 1, 4 * PAGE + 7] {
            let mut items: Vec<usize> = (0..length).collect();
            let mut pages = following(&earlier, &items);
            if length > 0 {
                let place = random.usize(..length);
                (items[place], pages[place]) = (usize::MAX, usize::MAX);
            }
            assert!(pages.iter().eq(&items) && pages.iter().rev().eq(items.iter().rev()));
            assert!(pages.iter().skip(length / 3).eq(pages.range(length / 3..length)));
            assert_eq!((pages.iter().len(), pages.last(), pages.get(length)), (length, items.last(), None));
            assert_eq!(pages.agrees_with(&earlier, usize::eq), items == before);
            assert!(earlier.iter().eq(&before), "a write does not reach the list that was followed");
            (earlier, before) = (pages, items);
        }
    }

    #[test]
    fn only_the_page_that_changed_is_stored_again() {
        let mut items: Vec<usize> = (0..3 * PAGE + 1).collect();
        let earlier = following(&Pages::default(), &items);
        items[PAGE] = 0;
        let later = following(&earlier, &items);
        assert!(earlier.full.iter().zip(&later.full).map(|(a, b)| Rc::ptr_eq(a, b)).eq([true, false, true]));
    }
}
