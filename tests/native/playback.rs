//! The keys that a program is sent, and replays of what it was sent.

use hingebook::analysis::first_parting;
use hingebook::app::{Command, Gesture, State};
use hingebook::program::Source;
use hingebook::runtime::{Input, KeyStroke};

use crate::workbench::with_program;

pub fn key(key: &str, code: &str, key_code: u32, down: bool) -> Input {
    Input::Key(KeyStroke { key: key.into(), code: code.into(), key_code, down, ..KeyStroke::default() })
}

fn shifted(input: Input) -> Input {
    let Input::Key(stroke) = input else { return input };
    Input::Key(KeyStroke { shift_key: true, ..stroke })
}

fn seek(state: &mut State, time: f64) {
    state.apply(Command::SetTime(time)).unwrap();
    state.finish_replay(usize::MAX);
}

/// What a program prints for Shift, a star, the release of Shift and then of the 8, a comma and Enter.
fn heard(name: &str, code: &str) -> Vec<String> {
    let mut state = with_program("");
    state.apply(Command::Open(Source::new(code).named(name))).unwrap();
    for input in [
        shifted(key("Shift", "ShiftLeft", 16, true)),
        shifted(key("*", "Digit8", 56, true)),
        key("Shift", "ShiftLeft", 16, false),
        key("8", "Digit8", 56, false),
        key(",", "Comma", 188, true),
        key("Enter", "Enter", 13, true),
    ] {
        state.apply(Command::Send(input)).unwrap();
    }
    seek(&mut state, 0.1);
    state.live.console.lines().map(str::to_owned).collect()
}

#[test]
fn glut_gets_characters_and_freeglut_s_special_key_for_shift() {
    let code = r#"#include <GL/glut.h>
        void show() { glutWireCube(1); }
        void typed(unsigned char k, int x, int y) { printf("key %d %d\n", k, glutGetModifiers()); }
        void special(int k, int x, int y) { printf("special %d\n", k); }
        int main() { glutCreateWindow(""); glutDisplayFunc(show); glutKeyboardFunc(typed); glutSpecialFunc(special); glutMainLoop(); }"#;
    assert_eq!(heard("a.c", code), ["special 112", "key 42 1", "key 44 0", "key 13 0"]);
}

#[test]
fn processing_gets_java_s_key_codes() {
    let code = r#"void setup() { size(9, 9); } void draw() { point(0, 0); }
        void keyPressed() { println(key == CODED ? "coded" : "" + int(key), keyCode); }"#;
    assert_eq!(heard("a.pde", code), ["coded 16", "42 56", "44 44", "10 10"]);
}

#[test]
fn p5_lets_go_of_a_star_whose_key_comes_up_as_an_eight() {
    let code = "function setup() { createCanvas(9, 9); } function draw() { point(0, 0); }
        function keyPressed() { console.log(key, keyCode, keyIsDown('*'), keyIsDown(SHIFT)); }";
    assert_eq!(
        heard("a.js", code),
        ["Shift 16 false true", "* 56 true true", ", 188 false false", "Enter 13 false false"]
    );
}

const STEERED: &str = "let a = 0; function setup() { createCanvas(99, 99); }
    function draw() { translate(a, frameCount); rect(0, 0, 9, 9); }
    function keyPressed() { a += 10; }";

/// It has been sent a key at 1 s and another at 2 s, and stands at 3 s.
fn steered() -> State {
    let mut state = with_program(STEERED);
    for time in [1.0, 2.0] {
        seek(&mut state, time);
        state.apply(Command::Send(key("a", "KeyA", 65, true))).unwrap();
    }
    seek(&mut state, 3.0);
    state
}

fn place(state: &State) -> (f64, f64) {
    let trace = &state.scene().trace;
    let origin = trace.matrix(trace.draws.iter().last().unwrap().node).w_axis;
    (origin.x, origin.y)
}

#[test]
fn input_outlasts_an_edit_and_a_passing_pointer_but_not_a_press() {
    let mut state = steered();
    state.apply(Command::Edit { text: STEERED.replace("10", "7"), gesture: Gesture::Single }).unwrap();
    state.finish_replay(usize::MAX);
    assert_eq!(place(&state), (14.0, 181.0));

    seek(&mut state, 0.5);
    for command in [Command::Pause, Command::Play] {
        state.apply(command).unwrap();
        state.apply(Command::Send(Input::Move { x: 1.0, y: 1.0 })).unwrap();
    }
    seek(&mut state, 3.0);
    assert_eq!(place(&state).0, 14.0);

    seek(&mut state, 0.5);
    state.apply(Command::Send(key("a", "KeyA", 65, true))).unwrap();
    seek(&mut state, 3.0);
    assert_eq!(place(&state).0, 7.0);
}

#[test]
fn both_sides_of_a_comparison_get_the_input() {
    for (other, differs) in [(STEERED.to_owned(), false), (STEERED.replace("10", "7"), true)] {
        let parts = |state: &State| {
            first_parting(state.scene(), &state.compared.as_ref().unwrap().live.scene).is_some()
        };
        let compare = Command::Compare(Some(("other.js".into(), other)));
        let mut earlier = steered();
        earlier.apply(compare.clone()).unwrap();
        earlier.finish_replay(usize::MAX);
        assert_eq!(parts(&earlier), differs);
        earlier.apply(Command::SwapCompared).unwrap();
        earlier.finish_replay(usize::MAX);
        assert_eq!((parts(&earlier), place(&earlier).0), (differs, if differs { 14.0 } else { 20.0 }));

        let mut later = with_program(STEERED);
        later.apply(compare).unwrap();
        assert!(!parts(&later));
        later.apply(Command::Send(key("a", "KeyA", 65, true))).unwrap();
        seek(&mut later, 1.0);
        assert_eq!(parts(&later), differs);
    }
}

#[test]
fn a_long_replay_goes_on_in_slices_to_its_time_unless_it_is_stopped() {
    let heavy = STEERED.replace("translate(", "for (let i = 0; i < 500; i++); translate(");
    let mut state = with_program(&heavy);
    seek(&mut state, 600.0);
    state.apply(Command::SetTime(599.0)).unwrap();
    assert!(state.replay().is_some_and(|reached| reached < 599.0) && state.clock.time == 599.0);
    while state.is_moving() {
        state.apply(Command::Tick(0.01)).unwrap();
    }
    assert_eq!((state.clock.time, place(&state).1), (599.0, 599.0 * 60.0 + 1.0));

    state.apply(Command::SetTime(598.0)).unwrap();
    state.apply(Command::StopReplay).unwrap();
    assert!(!state.is_moving() && state.clock.time < 598.0);
    assert_eq!(place(&state).1, (state.clock.time * 60.0).round() + 1.0);
}
