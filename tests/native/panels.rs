//! The panels and the form, laid out after each command or event.

use std::rc::Rc;

use hingebook::analysis::{Move, Notation, Reading};
use hingebook::app::{Command, Gesture, Painter, Painters, Switch, Workbench, form};
use hingebook::render::{Picture, View};
use hingebook::workbook::{FigureLink, Panel, Workbook};

use crate::support::random_listing;
use crate::workbench::{BLOCKS, open, with_program};

/// Every text that a pass paints.
fn show(context: &egui::Context, workbench: &mut Workbench, size: egui::Vec2) -> String {
    let input = egui::RawInput {
        screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
        ..Default::default()
    };
    let mut output = context.run_ui(input, |ui| workbench.ui(ui));
    output.textures_delta.clear();
    let text = |shape: &egui::Shape| {
        if let egui::Shape::Text(text) = shape { Some(text.galley.text().to_owned()) } else { None }
    };
    output.shapes.iter().filter_map(|clipped| text(&clipped.shape)).collect::<Vec<_>>().join("\n")
}

/// Pixels would take most of the time, and other tests look at them.
struct Unpainted;

impl Painter for Unpainted {
    fn show(&mut self, _: &egui::Ui, _: usize, _: egui::Rect, _: Option<(&Picture, &View)>) {}
}

fn with_all_panels() -> (egui::Context, Workbench) {
    let context = egui::Context::default();
    let mut workbench =
        Workbench::new(&context, Rc::new(Workbook::built_in()), Painters::new(Box::new(Unpainted), None));
    workbench.state.panels.extend([Panel::Hierarchy, Panel::Chain]);
    (context, workbench)
}

#[test]
fn odd_programs_leave_every_panel_sensible() {
    let flat = "ctx.fillRect(0, 0, 9, 9); ctx.scale(0, 1); ctx.fillRect(0, 0, 5, 5);";
    let programs = [
        ("", vec![Command::Step(Move::Forward)], ["draws nothing yet", "Parts appear here"]),
        (flat, vec![Command::Select(Some(1))], ["flattened", "S(0, 1)"]),
        (flat, vec![Command::Select(Some(0)), Command::SetBase(Some(1))], ["has no inverse", "0  canvas"]),
        (
            "glPushMatrix(); glPushMatrix(); glutWireCube(1);",
            vec![],
            ["2 pushes are never popped", "depth 2"],
        ),
        ("ctx.restore();", vec![Command::Seek(Some(0))], ["is ignored, because nothing is saved", "Line 1"]),
    ];
    for (code, commands, words) in programs {
        let (context, mut workbench) = with_all_panels();
        [open(code)].into_iter().chain(commands).for_each(|command| workbench.apply(command).unwrap());
        let shown = show(&context, &mut workbench, egui::vec2(1100.0, 860.0));
        assert!(words.iter().all(|word| shown.contains(word)) && !shown.contains("NaN"), "{code}: {shown}");
    }
}

#[test]
fn random_commands_keep_the_step_and_the_selection_inside_the_frame() {
    let (context, mut workbench) = with_all_panels();
    let mut random = fastrand::Rng::with_seed(3);
    let switches =
        [Switch::LevelAxes, Switch::Trail, Switch::Folded, Switch::SavedCopies, Switch::ComparedAsGhost];
    for _ in 0..400 {
        let spoilt = ["", "", "ctx.scale(0, 0);", "glScalef(0 / 0, 1, 1);", "(", "if (a > 0) throw 1;"]
            [random.usize(..6)];
        let text = spoilt.to_owned()
            + &random_listing(
                random.u64(..6),
                spoilt.starts_with("gl") || (spoilt.len() < 2 && random.bool()),
            );
        let command = match random.u32(..13) {
            0 => Command::Edit { text, gesture: Gesture::Single },
            1 => open(&text),
            2 => Command::Compare(random.bool().then(|| ("other.js".into(), text))),
            3 => Command::Seek(Some(random.usize(..60))),
            4 => Command::Step([Move::Back, Move::Forward, Move::Over, Move::Out][random.usize(..4)]),
            5 => Command::Select(Some(random.usize(..12))),
            6 => Command::SetBase(Some(random.usize(..12))),
            7 => Command::SetJoint("a".into(), random.f64() - 0.5),
            8 => Command::Read(Some(if random.bool() { Reading::Axes } else { Reading::Shape })),
            9 => Command::SetOption(switches[random.usize(..5)], random.bool()),
            10 => Command::SetNotation(Notation::ALL.get(random.usize(..9)).copied()),
            11 => Command::AddSlider(random.u32(..40)),
            _ => [Command::Undo, Command::SwapCompared, Command::SeekParting, Command::Tick(0.3)]
                [random.usize(..4)]
            .clone(),
        };
        workbench.apply(command).ok();
        show(
            &context,
            &mut workbench,
            if random.u32(..8) == 0 { egui::vec2(200.0, 260.0) } else { egui::vec2(800.0, 600.0) },
        );
        let state = &workbench.state;
        assert!(state.stepper.step.is_none_or(|step| step < state.scene().trace.steps.len()));
        assert!(state.focus.item.is_none_or(|item| item < state.scene().hierarchy().items.len()));
    }
}

#[test]
fn any_choice_of_panels_shows_just_those_and_none_over_another() {
    let (context, mut workbench) = with_all_panels();
    workbench.apply(open(BLOCKS)).unwrap();
    let landmarks = ["Joints", "Timeline", "Stack", "Code", "Hierarchy", "How it got here"];
    for choice in 0..64 {
        let is_chosen = |index: usize| choice >> index & 1 == 1;
        for (index, (_, panel)) in Panel::NAMES.into_iter().enumerate() {
            workbench.apply(Command::ShowPanel(panel, is_chosen(index))).unwrap();
        }
        // Some share a place as tabs, so each is brought to the front in turn.
        for (index, (_, panel)) in Panel::NAMES.into_iter().enumerate() {
            workbench.apply(Command::Raise(panel)).unwrap();
            show(
                &context,
                &mut workbench,
                [egui::vec2(900.0, 700.0), egui::vec2(1100.0, 480.0)][choice % 3 % 2],
            );
            let places = landmarks.map(|label| workbench.locate(label));
            assert_eq!(places[index].is_some(), is_chosen(index), "{choice}");
            let places: Vec<_> = places.into_iter().flatten().chain(workbench.locate("Picture")).collect();
            assert!(
                places.iter().all(|a| places.iter().filter(|b| a.intersects(**b)).count() == 1),
                "{choice}"
            );
        }
    }
}

#[test]
fn hidden_matrices_show_only_at_the_step_where_they_are_revealed() {
    let (context, mut workbench) = with_all_panels();
    workbench.apply(open("ctx.translate(40, 0); ctx.translate(37, 0); ctx.save();")).unwrap();
    let mut shows_after = |command| {
        workbench.apply(command).unwrap();
        let painted =
            show(&context, &mut workbench, egui::vec2(1100.0, 860.0)).lines().any(|text| text == "77");
        assert_eq!(form::html(&workbench.state).contains(">77<"), painted);
        painted
    };
    let commands = [
        Command::Seek(Some(1)),
        Command::SetOption(Switch::Guessing, true),
        Command::Reveal,
        Command::Seek(Some(2)),
    ];
    assert_eq!(commands.map(&mut shows_after), [true, false, true, false]);
}

#[test]
fn every_control_of_the_form_has_a_command() {
    let mut state =
        with_program(&format!("{BLOCKS}\nctx.rotate(time); ctx.fillRect(0, 0, 1, 1); ctx.restore();"));
    for command in [Command::Select(Some(0)), Command::Compare(Some(("other.js".into(), String::new())))] {
        state.apply(command).unwrap();
    }
    let html = form::html(&state);
    let actions: Vec<&str> =
        html.split("data-do=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert!(actions.len() > 45);
    for action in actions {
        assert!(form::command(&state, action, "1", 1).is_some(), "{action}");
    }
    state.apply(form::command(&state, "joint a", "90", 1).unwrap()).unwrap();
    assert!((state.pose["a"] - std::f64::consts::FRAC_PI_2).abs() < 1e-12);
}

#[test]
fn a_long_run_of_random_clicks_keys_and_edits_raises_no_panic() {
    use egui::{Event, Key, Modifiers, PointerButton};
    let (context, mut workbench) = with_all_panels();
    let figures: Vec<String> =
        workbench.state.workbook.figure_files().into_iter().map(str::to_owned).collect();
    let keys = [
        Key::ArrowRight,
        Key::ArrowLeft,
        Key::ArrowUp,
        Key::ArrowDown,
        Key::Home,
        Key::End,
        Key::Tab,
        Key::Enter,
    ];
    let keys =
        [&keys[..], &[Key::Escape, Key::Space, Key::Backspace, Key::Delete, Key::A, Key::C, Key::Z]].concat();
    let texts = ["(", "}", "0", "-", "é", "😀", "\"", "/*", "1e999", "\n"];
    let rounds = std::env::var("HINGEBOOK_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap());
    let (mut random, mut size, mut edits, mut steps) = (fastrand::Rng::with_seed(9), egui::Vec2::ZERO, 0, 0);
    let mut is_down = false;
    for round in 0..rounds {
        if round % 100 == 0 {
            workbench.apply(Command::Follow(FigureLink::to(&figures[random.usize(..figures.len())]))).ok();
            size = [egui::vec2(790.0, 640.0), egui::vec2(1050.0, 450.0), egui::vec2(390.0, 500.0)]
                [random.usize(..3)];
        }
        let pos = egui::pos2(random.f32() * size.x, random.f32() * size.y);
        let modifiers =
            [Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND][random.usize(..4)];
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers };
        let key = |key, pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        let events = match random.u32(..8) {
            0..3 => vec![Event::PointerMoved(pos), button(true), button(false)],
            3 => vec![Event::PointerMoved(pos)],
            4 => {
                is_down = !is_down;
                vec![Event::PointerMoved(pos), button(is_down)]
            }
            5 => vec![Event::Text(texts[random.usize(..texts.len())].into())],
            _ => [keys[random.usize(..keys.len())]]
                .into_iter()
                .flat_map(|it| [key(it, true), key(it, false)])
                .collect(),
        };
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size));
        let input =
            egui::RawInput { screen_rect, events, time: Some(f64::from(round) / 20.0), ..Default::default() };
        context.run_ui(input, |ui| workbench.ui(ui)).textures_delta.clear();
        form::html(&workbench.state);
        edits += u32::from(workbench.state.document.is_edited());
        steps += u32::from(workbench.state.stepper.step.is_some());
    }
    assert!(edits > 100 && steps > 100, "the events reach the workbench: {edits} edited, {steps} stepping");
}

#[test]
fn a_random_hand_on_the_handles_never_breaks_the_program() {
    use hingebook::app::{Handle, Tool};
    let (context, mut workbench) = with_all_panels();
    let (mut random, size) = (fastrand::Rng::with_seed(5), egui::vec2(1046.0, 600.0));
    let mut edited = 0;
    for file in ["two-arms.js", "robot-arm.c", "starter-svg.svg"] {
        workbench.apply(Command::Follow(FigureLink::to(file))).unwrap();
        let original = workbench.state.document.source.text().to_owned();
        for round in 0..12 {
            let tool = [Tool::Why, Tool::Move, Tool::Order, Tool::Wrap, Tool::Add, Tool::Parent][round % 6];
            workbench.apply(Command::Select(Some(random.usize(..3)))).unwrap();
            workbench.apply(Command::Handle(Handle::Open(Some(tool)))).unwrap();
            show(&context, &mut workbench, size);
            let control = workbench.locate(["off 1", "Unwrap", "order 1"][random.usize(..3)]);
            let from = control.map(|it| it.center()).or(workbench.locate_part(random.usize(..3))).unwrap();
            let to = from + egui::vec2(random.f32() - 0.5, random.f32() - 0.5) * [0.0, 120.0][round / 6];
            let button = |pos, pressed| {
                let (button, modifiers) = (egui::PointerButton::Primary, Default::default());
                egui::Event::PointerButton { pos, button, pressed, modifiers }
            };
            let moved = egui::Event::PointerMoved;
            for event in
                [moved(from), button(from, true), moved(to), moved(to), button(to, false), moved(from)]
            {
                let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size));
                let input = egui::RawInput { screen_rect, events: vec![event], ..Default::default() };
                context.run_ui(input, |ui| workbench.ui(ui)).textures_delta.clear();
            }
            assert!(!workbench.state.live.has_failed(), "{}", workbench.state.document.source.text());
        }
        while workbench.state.document.can_undo() {
            workbench.apply(Command::Undo).unwrap();
            edited += 1;
        }
        assert_eq!(workbench.state.document.source.text(), original);
    }
    assert!(edited >= 4, "{edited}");
}
