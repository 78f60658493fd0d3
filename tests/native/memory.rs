//! What large frames take from the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use hingebook::examine::find_mistakes;
use hingebook::runtime::FRAME_BUDGET;

use crate::support::{open, pose, sketch};

const PARTS: usize = 10_000;
const STEPS: usize = 8 * PARTS;

/// Counts for each thread, since other tests run at the same time.
struct Counter;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

fn count(bytes: isize) {
    HELD.set(HELD.get() + bytes);
    PEAK.set(PEAK.get().max(HELD.get()));
}

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static COUNTER: Counter = Counter;

/// The bytes for each step that one frame holds, and the most that are taken while a joint moves and
/// the frame before is kept.
fn bytes_a_step(transforms: &str) -> (usize, usize) {
    let mut session = open(&format!(
        "for (let i = 0; i < {PARTS}; i++) {{ glPushMatrix(); {transforms} glutSolidCube(1); glPopMatrix(); }}"
    ));
    let before = HELD.get();
    PEAK.set(before);
    let mut frame = |a| session.frame(&pose(&[("a", a)]), 0.0, 10 * FRAME_BUDGET);
    let mut shown = frame(1.0);
    let held = HELD.get() - before;
    for a in [2.0, 3.0] {
        shown = frame(a);
    }
    assert_eq!(shown.steps.len(), STEPS);
    (held as usize / STEPS, (PEAK.get() - before) as usize / STEPS)
}

#[test]
fn a_model_that_repeats_its_limbs_is_posed_in_under_200_bytes_a_step() {
    let (_, peak) = bytes_a_step(
        "glTranslatef(0, 1, 0); glRotatef(i, 0, 1, 0); glRotatef(a, 0, 0, 1); glScalef(2, 2, 2); glTranslatef(0, 1, 0);",
    );
    assert!(peak < 200, "{peak} bytes a step");
}

#[test]
fn a_frame_whose_numbers_never_repeat_holds_under_200_bytes_a_step() {
    let (held, _) = bytes_a_step(
        "glTranslatef(i, 1, 0); glRotatef(i, 0, 1, 0); glRotatef(a + i, 0, 0, 1); glScalef(2, i, 2); glTranslatef(0, i, 0);",
    );
    assert!(held < 200, "{held} bytes a step");
}

#[test]
fn the_search_for_mistakes_holds_two_frames_at_most_and_keeps_none() {
    let draw = format!(
        "background(255); for (let i = 0; i < {PARTS}; i++) {{ push(); translate(i, 1); rotate(frameCount / 9); rect(0, 0, 9, 9); pop(); }}"
    );
    let mut session = open(&sketch("", &draw));
    let before = HELD.get();
    let (mut frames, mut one) = (0, 0);
    PEAK.set(before);
    hingebook::runtime::finish(session.first_frames(4, true, |_| {
        frames += 1;
        one = if frames == 1 { HELD.get() - before } else { one };
    }));
    assert_eq!(frames, 4);
    assert!(PEAK.get() - before < 5 * one / 2, "{} bytes, and {one} in a frame", PEAK.get() - before);
    assert_eq!(find_mistakes(&mut session), []);
    assert!(HELD.get() - before < one / 10, "{} bytes, and {one} in a frame", HELD.get() - before);
}
