//! Pieces of the workbench that are put back without being laid out must look and act as those that are.

use std::rc::Rc;

use egui::epaint::Primitive;
use egui::{Context, Event, Mesh, PointerButton, Pos2, Rect, vec2};
use hingebook::app::{Command, Painters, Workbench};
use hingebook::workbook::{FigureLink, Panel, Workbook};

use crate::panels::Unpainted;
use crate::workbench::open;

/// The same workbench twice. A screen reader is attached to the second, so all of it is always laid out.
struct Twins {
    benches: [(Context, Workbench); 2],
    time: f64,
}

impl Twins {
    fn new() -> Self {
        let benches = [false, true].map(|is_read| {
            let context = Context::default();
            is_read.then(|| context.enable_accesskit());
            let painters = Painters::new(Box::new(Unpainted), None);
            let workbench = Workbench::new(&context, Rc::new(Workbook::built_in()), painters);
            (context, workbench)
        });
        let mut twins = Self { benches, time: 0.0 };
        Panel::NAMES.into_iter().for_each(|(_, panel)| twins.apply(Command::ShowPanel(panel, true)));
        twins
    }

    fn apply(&mut self, command: Command) {
        self.benches.iter_mut().for_each(|(_, bench)| bench.apply(command.clone()).unwrap());
    }

    fn pass(&mut self, events: &[Event], what: &str) {
        self.time += 1.0 / 15.0;
        let [kept, fresh] = self.benches.each_mut().map(|(context, bench)| {
            let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1000.0, 900.0)));
            let input = egui::RawInput {
                screen_rect,
                time: Some(self.time),
                events: events.to_vec(),
                ..Default::default()
            };
            let mut output = context.run_ui(input, |ui| bench.ui(ui));
            output.textures_delta.clear();
            let meshes =
                context.tessellate(output.shapes, 1.0).into_iter().filter_map(|it| match it.primitive {
                    Primitive::Mesh(mesh) => Some((it.clip_rect, mesh)),
                    _ => None,
                });
            let meshes: Vec<(Rect, Mesh)> = meshes.collect();
            (meshes, ["Step", "line 1", "node 0", "Panels"].map(|label| bench.locate(label)))
        });
        assert!(kept == fresh, "{what}, at {} s", self.time);
    }

    fn rest(&mut self, what: &str) {
        (0..8).for_each(|_| self.pass(&[], what));
    }

    fn move_joints(&mut self, random: &mut fastrand::Rng, what: &str) {
        self.rest(what);
        let joints = self.benches[0].1.state.live.joints().to_vec();
        for joint in joints.iter().cycle().take(4) {
            self.apply(Command::SetJoint(
                joint.name.clone(),
                joint.min + random.f64() * (joint.max - joint.min),
            ));
            self.pass(&[], what);
        }
    }

    /// How many widgets each has had to make.
    fn widgets(&self) -> [usize; 2] {
        let count = |context: &Context| {
            context.viewport(|it| it.prev_pass.widgets.layers().map(|(_, all)| all.len()).sum())
        };
        self.benches.each_ref().map(|(context, _)| count(context))
    }
}

fn press(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Default::default() }
}

#[test]
fn moving_joints_and_playing_paint_the_same_either_way() {
    let (mut twins, mut random) = (Twins::new(), fastrand::Rng::with_seed(3));
    let changeable = "// @joint a 0..1\nif (a > 0.5) ctx.restore();\nconsole.log(a);\nctx.rotate(a + time);\nif (a > 0.7) ctx.save();\nctx.fillRect(0, 0, 9, 9);";
    let figures = ["two-arms.js", "array-overflow.js", "long-chain.js", "scene-graph.c"];
    let figures = figures.map(|file| (file, Command::Follow(FigureLink::to(file))));
    for (what, opening) in figures.into_iter().chain([("a listing", open(changeable))]) {
        twins.apply(opening);
        twins.move_joints(&mut random, what);
        let [few, all] = twins.widgets();
        assert!(few < all, "{what} has made {few} of {all} widgets");
        for command in [Command::Select(Some(0)), Command::Seek(Some(1)), Command::AutoStep(true)] {
            twins.apply(command);
            twins.move_joints(&mut random, what);
        }
    }
    twins.apply(Command::Select(None));
    twins.apply(Command::Play);
    twins.move_joints(&mut random, "playing");
}

#[test]
fn a_control_that_was_put_back_takes_a_press_that_comes_with_no_warning() {
    let mut twins = Twins::new();
    twins.apply(open("ctx.rotate(a); ctx.translate(b, 0); ctx.fillRect(0, 0, 9, 9);"));
    twins.rest("opening");
    let rail = twins.benches[0].1.locate("a slider").unwrap();
    twins.pass(&[Event::PointerMoved(rail.center()), press(rail.center(), true)], "pressing");
    // The pointer strays from the slider as it drags.
    for x in 1..=12 {
        twins.pass(&[Event::PointerMoved(rail.right_center() + vec2(x as f32 - 12.0, 200.0))], "dragging");
    }
    twins.pass(&[press(rail.right_center() + vec2(0.0, 200.0), false)], "letting go");
    let state = &twins.benches[0].1.state;
    assert!((state.pose["a"] - state.live.joints()[0].max).abs() < 0.02, "{:?}", state.pose);

    twins.rest("resting");
    let step = twins.benches[0].1.locate("Step").unwrap().center();
    twins.pass(&[Event::PointerMoved(step), press(step, true), press(step, false)], "clicking");
    assert_eq!(twins.benches[0].1.state.stepper.step, Some(0));
}
