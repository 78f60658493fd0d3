//! Edits to scene graphs: another parent, and the other handles where they are certain.

use glam::{DMat4, DVec3};
use hingebook::app::{Command, State, form};
use hingebook::edit::Intent;
use hingebook::trace::NodeId;

use crate::edits::{make, opened, part, text, words_for};
use crate::repairs::drag;
use crate::support::read;

fn world(state: &State, name: &str) -> DMat4 {
    state.scene().trace.matrix(state.scene().hierarchy().items[part(state, name)].node)
}

fn parent<'a>(state: &'a State, name: &str) -> Option<&'a str> {
    let items = &state.scene().hierarchy().items;
    items[part(state, name)].parent.map(|parent| items[parent].name.as_str())
}

fn rehang(state: &State, name: &str, onto: &str, keeps_place: bool) -> Intent {
    Intent::Rehang { item: part(state, name), onto: Some(part(state, onto)), keeps_place }
}

fn turn(state: &State, name: &str) -> NodeId {
    state.scene().own_turn(part(state, name)).unwrap()
}

const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300">
  <g id="table" transform="translate(100 200)">
    <rect id="top" width="90" height="9"/>
    <!-- @part cup -->
    <g transform="translate(20, 0) rotate(10)">
      <circle id="rim" r="5"/>
    </g>
  </g>
  <g id="hand" transform="translate(200 100) rotate(90) scale(2)">
    <rect id="palm" width="20" height="9"/>
  </g>
</svg>
"#;

#[test]
fn an_svg_element_changes_parent_with_its_local_matrix_or_its_place() {
    let cup = |transform: &str| {
        format!(
            "    <!-- @part cup -->\n    <g transform=\"{transform}\">\n      <circle id=\"rim\" r=\"5\"/>\n    </g>\n"
        )
    };
    // From the hand, the table's origin is (−100, 100) away: (100, 100) in axes turned by 90°, at twice the size.
    for (keeps_place, before) in [(false, ""), (true, "translate(50 50) rotate(-90) scale(0.5 0.5) ")] {
        let mut state = opened(SVG);
        let (place, intent) = (world(&state, "rim"), rehang(&state, "cup", "hand", keeps_place));
        let local = world(&state, "table").inverse() * place;
        make(&mut state, intent).unwrap();
        let moved = cup(&format!("{before}translate(20, 0) rotate(10)"));
        let expected = SVG
            .replace(&cup("translate(20, 0) rotate(10)"), "")
            .replace("  </g>\n</svg>", &format!("{moved}  </g>\n</svg>"));
        assert_eq!(text(&state), expected);
        assert_eq!(parent(&state, "cup"), Some("hand"));
        let wanted = if keeps_place { place } else { world(&state, "hand") * local };
        assert!(world(&state, "rim").abs_diff_eq(wanted, 1e-9));
        state.apply(Command::Undo).unwrap();
        assert_eq!(text(&state), SVG);
    }
}

#[test]
fn the_form_shows_the_inverse_worked_out() {
    let mut state = opened(SVG);
    let [cup, hand] = ["cup", "hand"].map(|name| part(&state, name).to_string());
    for (action, value) in [("select", &*cup), ("parent", &*hand), ("hang place", "")] {
        assert!(form::html(&state).contains(&format!("data-do=\"{action}\"")));
        state.apply(form::command(&state, action, value, 1).unwrap()).unwrap();
    }
    let working = "new local = hand⁻¹ · table · local\n= S(0.5, 0.5) R(−90°) T(−200, −100) T(100, 200) · local\n= T(50, 50) R(−90°) S(0.5, 0.5) · local";
    assert!(form::html(&state).contains(working), "{}", form::html(&state));
}

#[test]
fn every_pair_of_the_lamps_nodes_keeps_its_promise_or_is_refused() {
    let (mut state, mut made) = (opened(&read("web/workbook/starter-svg.svg")), 0);
    for name in ["foot", "middle", "head", "bulb"] {
        for onto in ["lamp", "lower", "upper", "shade"] {
            let (place, intent) = (world(&state, name), rehang(&state, name, onto, true));
            match make(&mut state, intent) {
                Err(why) => {
                    let reasons = ["already hangs", "what it carries", "only an open `g`"];
                    assert!(reasons.iter().any(|reason| why.contains(reason)), "{name} on {onto}: {why}");
                }
                Ok(()) => {
                    assert!(
                        parent(&state, name) == Some(onto) && world(&state, name).abs_diff_eq(place, 1e-2)
                    );
                    state.apply(Command::Undo).unwrap();
                    made += 1;
                }
            }
        }
    }
    assert_eq!(made, 8);
}

#[test]
fn in_svg_the_items_of_a_list_are_handles() {
    type Choice = fn(&State) -> Intent;
    let list = "translate(20, 0) rotate(10)";
    let cases: [(Choice, &str); 3] = [
        (
            |it| Intent::Swap(turn(it, "cup"), it.scene().trace[turn(it, "cup")].parent),
            "rotate(10) translate(20, 0)",
        ),
        (|it| Intent::SwitchOff(turn(it, "cup")), "translate(20, 0)"),
        (
            |it| Intent::MovePart { item: part(it, "rim"), by: DVec3::new(9.0, -31.0, 0.0), grain: 5.0 },
            "translate(30, -30) rotate(10)",
        ),
    ];
    for (choose, after) in cases {
        let mut state = opened(SVG);
        let intent = choose(&state);
        make(&mut state, intent).unwrap();
        assert_eq!(text(&state), SVG.replace(list, after));
    }
    let mut state = opened(SVG);
    let (across, rim) = (Intent::Swap(NodeId(1), NodeId(2)), part(&state, "rim"));
    assert!(words_for(&mut state, across).contains("different elements"));
    assert!(words_for(&mut state, Intent::Wrap(rim)).contains("its own push and pop"));

    let broken = SVG.replace(list, "rotate(80) translate(60 0)");
    let mut state = opened(&broken);
    let offers = drag(&mut state, rim, DMat4::IDENTITY, DVec3::new(160.0, 200.0, 0.0)).unwrap();
    assert_eq!(offers[0].apply(&broken).unwrap(), SVG.replace(list, "translate(60 0) rotate(80)"));

    let mut crab = opened(&read("tests/cases/svg/crab/crab.svg"));
    let twice = rehang(&crab, "finger", "elbow", false);
    assert!(words_for(&mut crab, twice).contains("drawn 2 times"));
}
