//! Works off what an edit leaves to be done, between the browser's other tasks.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::reader::Reader;
use super::{Shared, files};

const SLICE: Duration = Duration::from_millis(6);

/// The pass that first shows the latest edit, for the browser's profiler and the benchmark.
const MARK: &str = "hingebook edit shown";

#[wasm_bindgen(js_namespace = performance)]
extern "C" {
    fn mark(name: &str);
    #[wasm_bindgen(js_name = clearMarks)]
    fn clear_marks(name: &str);
}

thread_local! {
    static IS_AT_WORK: Cell<bool> = const { Cell::new(false) };
    static HAS_NEWS: Cell<bool> = const { Cell::new(false) };
}

/// After each pass of the workbench.
pub fn attend(workbench: &Shared, reader: &Rc<Reader>) {
    if HAS_NEWS.take() {
        clear_marks(MARK);
        mark(MARK);
    }
    if !workbench.borrow().state.has_backlog() || IS_AT_WORK.replace(true) {
        return;
    }
    let (workbench, reader) = (workbench.clone(), reader.clone());
    wasm_bindgen_futures::spawn_local(async move {
        while workbench.borrow().state.has_backlog() {
            files::pause(0).await;
            let (began, awaits_picture) = (Instant::now(), workbench.borrow().state.awaits_picture());
            let has_changed = workbench.borrow_mut().state.work_on_backlog(|| began.elapsed() > SLICE);
            reader.note_survival();
            if has_changed {
                HAS_NEWS.set(awaits_picture);
                // The next pass shows it, and then calls for more.
                workbench.borrow().context().request_repaint();
                break;
            }
        }
        IS_AT_WORK.set(false);
    });
}
