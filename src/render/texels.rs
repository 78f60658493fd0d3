//! The pixels of colour maps, and what a painter keeps for each.

use std::rc::{Rc, Weak};

use crate::trace::{Bitmap, Texels};

/// A larger colour map is scaled down. Every GPU takes this much.
const LONGEST_SIDE: u32 = 2048;

/// One thing for each image, for as long as the image lives.
pub struct PerImage<T>(Vec<(Weak<Bitmap>, T)>);

impl<T> PerImage<T> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// `make` is asked again until it gives something.
    pub fn get(&mut self, image: &Rc<Bitmap>, make: impl FnOnce() -> Option<T>) -> Option<&T> {
        self.0.retain(|(known, _)| known.strong_count() > 0);
        if let Some(index) = self.0.iter().position(|(known, _)| known.as_ptr() == Rc::as_ptr(image)) {
            return Some(&self.0[index].1);
        }
        self.0.push((Rc::downgrade(image), make()?));
        self.0.last().map(|(_, made)| made)
    }
}

/// In a page there are none until the browser has decoded the file.
pub fn of(image: &Rc<Bitmap>) -> Option<Rc<Texels>> {
    #[cfg(target_arch = "wasm32")]
    if image.texels.is_none() {
        return super::canvas::texels(image, LONGEST_SIDE).map(Rc::new);
    }
    Some(image.texels.clone()?.within(LONGEST_SIDE))
}

/// From the largest level down to one texel.
pub fn mipmap(first: Rc<Texels>) -> Vec<Rc<Texels>> {
    let next = |last: &Rc<Texels>| (last.longest_side() > 1).then(|| Rc::new(last.halved()));
    std::iter::successors(Some(first), next).collect()
}
