use hingebook::examine::find_mistakes;
use hingebook::runtime::{FRAME_BUDGET, TYPING_BUDGET};
use hingebook::trace::{Code, Pose};

use crate::support::{failure, open, pose, trace};

fn assert_limit(code: &str, named: &str) {
    let error = failure(code);
    assert!(error.code == Code::Limit && error.message.contains(named), "{code:.80}: {error:?}");
}

#[test]
fn nothing_outlasts_its_budget() {
    let endless = [
        "for (;;) {}",
        "for (;;) try { for (;;) {} } catch {}",
        "const big = new Array(3e6).fill(0); for (;;) try { big.indexOf(1) } catch {}",
        "/(a*)*b/.test('a'.repeat(99))",
        "const again = () => Promise.resolve().then(again); again()",
    ];
    for code in endless {
        let trace =
            open(&format!("ctx.fillRect(0, 0, 1, 1);\n{code}")).frame(&Pose::new(), 0.0, TYPING_BUDGET);
        let error = trace.failure().unwrap_or_else(|| panic!("{code}"));
        assert_eq!(
            (error.code, error.span.line, trace.draws.len()),
            (Code::Limit, 2, 1),
            "{code}: {error:?}"
        );
    }
}

#[test]
fn the_same_program_runs_again_after_a_limit() {
    let mut session = open(
        "// @joint go 0..1 = 0\nglobalThis.kept = []; while (go) kept.push(new ArrayBuffer(1e7)); ctx.fillRect(0, 0, 1, 1);",
    );
    let mut run = |go| session.frame(&pose(&[("go", go)]), 0.0, 10 * FRAME_BUDGET);
    assert!(run(1.0).failure().unwrap().message.contains("128 MB"));
    assert_eq!(run(0.0).draws.len(), 1);
}

#[test]
fn path_points_count_as_steps() {
    let code = "for (;;) try { ctx.roundRect(0, 0, 9, 9, 2) } catch {}";
    let trace = open(code).frame(&Pose::new(), 0.0, 10 * FRAME_BUDGET);
    assert!(trace.failure().unwrap().message.contains("1,000,000"));
}

#[test]
fn a_hundred_calls_nest_and_endless_ones_are_stopped() {
    assert_eq!(
        trace("function f(n) { if (n) f(n - 1); else ctx.fillRect(0, 0, 1, 1); } f(100);").draws.len(),
        1
    );
    assert_limit("function f() { f(); } f();", "depth of calls");
    assert_limit("JSON.parse('['.repeat(1e6))", "depth of calls");
    assert_limit("eval('('.repeat(1e5))", "depth of calls");
}

#[test]
fn source_nests_a_hundred_levels_and_no_more() {
    let nested = |levels| format!("{}1{}", "Math.abs(".repeat(levels), ")".repeat(levels));
    assert_eq!(trace(&nested(100)).failure(), None);
    assert_limit(&nested(101), "100 levels");
    for piece in [
        "!",
        "a = ",
        "1 + ",
        "a.",
        "a => ",
        "if (a) ",
        "if (a) a; else ",
        "new ",
        "a ? a : ",
        "a: ",
        "do ",
        "(a)",
    ] {
        assert_limit(&format!("{}.a", piece.repeat(20_000)), "Nesting");
    }
    assert_eq!(trace(&"ctx.save()\nif (1) ctx.restore()\n".repeat(2000)).failure(), None, "long is not deep");
}

#[test]
fn a_source_past_a_megabyte_is_refused() {
    assert_limit(&" ".repeat((1 << 20) + 1), "1 MB");
}

#[test]
fn the_console_keeps_its_end() {
    let console = trace("for (let i = 0; i < 3000; i++) console.log('é'.repeat(50), i);").console.clone();
    assert!((65_000..=65_536).contains(&console.len()) && console.ends_with(" 2999\n"));
}

#[test]
fn a_giant_array_is_refused_by_each_method_that_would_walk_it() {
    let calls = "sort() join() slice() concat([1]) shift() reverse() unshift(1) splice(0,1) flat() copyWithin(0,1) \
        toLocaleString() toString()";
    for call in calls.split_whitespace() {
        assert_limit(&format!("Array(4e9).{call}"), "128 MB");
    }
    for code in ["[].concat(Array(4e9))", "[[Array(4e9)]].flat(2)", "[1].flatMap(() => Array(4e9))"] {
        assert_limit(code, "128 MB");
    }
    assert_limit("new Float32Array(1e9)", "128 MB");
    assert_limit("'a'.repeat(2e7).indexOf('a'.repeat(1e6) + 'b')", "pairs of letters");
    assert_eq!(failure("throw null").code, Code::Runtime);
}

#[test]
fn the_guarded_methods_still_do_their_work() {
    let code = "const a = [3, 1, 2]; a.unshift(a.shift() + 1); a.splice(1, 0, 9); for (const key in []) console.log(key);
        console.log(a.slice().sort().reverse().join(''), [1].concat([2], 3), [1, [2, [3]]].flat(), [1, 2].flatMap((n) => [n, [n]]),
            [1, 2, 3].copyWithin(0, 1), 'a-b-c'.replace(/-/, '+').replaceAll('-', '*').split('+'), 'abab'.lastIndexOf('a'))";
    assert_eq!(trace(code).console, "9421 [1,2,3] [1,2,[3]] [1,[1],2,[2]] [2,3,3] [\"a\",\"b*c\"] 2\n");
}

#[test]
fn the_heap_and_the_steps_can_be_used_nearly_to_their_limits() {
    let run = |code: &str| open(code).frame(&Pose::new(), 0.0, 10 * FRAME_BUDGET).failure().cloned();
    assert_eq!(run("new ArrayBuffer(120 << 20)"), None);
    assert!(run("new ArrayBuffer(129 << 20)").unwrap().message.contains("128 MB"));
    assert_eq!(run("for (let i = 0; i < 1e6; i++) ctx.translate(1, 0);"), None);
    assert!(
        run("for (let i = 0; i <= 1e6; i++) ctx.translate(1, 0);").unwrap().message.contains("1,000,000")
    );
}

#[test]
fn a_check_finds_a_limit_in_a_later_frame() {
    for runaway in ["for (;;);", "for (;;) translate(1, 0);"] {
        let code = format!(
            "function setup() {{ createCanvas(99, 99); }}\nfunction draw() {{\nrect(0, 0, 9, 9);\nif (frameCount > 2) {runaway}\n}}"
        );
        let found = find_mistakes(&mut open(&code));
        assert_eq!(found.iter().map(|it| (it.code, it.span.line)).collect::<Vec<_>>(), [(Code::Limit, 4)]);
    }
}

#[test]
fn the_tree_of_a_frame_that_ran_away_has_only_the_parts_that_are_painted() {
    let mut session = open("for (;;) ctx.fillRect(0, 0, 9, 9);");
    let trace = session.frame(&Pose::new(), 0.0, 10 * FRAME_BUDGET);
    assert!(trace.draws.len() >= 1_000_000);
    assert_eq!(hingebook::analysis::Scene::still(trace).hierarchy().parts().len(), 20_000);
}
