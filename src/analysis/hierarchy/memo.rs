//! A large model asks the same of a few names for each of its parts, so the answers are kept.

use std::cell::RefCell;
use std::thread::LocalKey;

use rustc_hash::FxHashMap;

pub type Memo<T> = RefCell<FxHashMap<String, T>>;

/// A memo starts afresh when it holds this many names.
const ROOM: usize = 1024;

pub fn recall<T: Clone>(memo: &'static LocalKey<Memo<T>>, name: &str, work_out: impl FnOnce() -> T) -> T {
    memo.with_borrow(|known| known.get(name).cloned()).unwrap_or_else(|| keep(memo, name, work_out()))
}

fn keep<T: Clone>(memo: &'static LocalKey<Memo<T>>, name: &str, answer: T) -> T {
    memo.with_borrow_mut(|known| {
        if known.len() >= ROOM {
            known.clear();
        }
        known.insert(name.to_owned(), answer.clone())
    });
    answer
}
