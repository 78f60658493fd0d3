//! What a whole program finds around it in the sandbox.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use hingebook::runtime::{FRAME_BUDGET, Input};
use hingebook::trace::{Colour, JointKind, Shape, Unit};

use crate::support::{failure, matrices, open, page, pose, problems, sketch, trace};

#[test]
fn a_program_may_give_a_class_the_name_of_a_built_in_one() {
    let names = "Object Array Map Set Number String Boolean Reflect JSON Math Symbol Proxy Error Function";
    for name in names.split(' ') {
        for own in [format!("class {name} {{ a = 1; }}"), format!("function {name}() {{ this.a = 1; }}")] {
            let own = format!("{own}\nconst arm = new {name}();");
            let on_page = format!(
                "{own} addEventListener('load', () => {{ ctx.rotate(arm.a); ctx.fillRect(0, 0, 9, 9); }});"
            );
            for code in [page(&on_page), sketch(&own, "fill(color(9)); rotate(arm.a); rect(0, 0, 9, 9);")] {
                let found: Vec<_> =
                    open(&code).joints().iter().map(|it| (it.name.clone(), it.kind)).collect();
                assert_eq!(found, [("arm.a".to_owned(), JointKind::Angle(Unit::Radians))], "{code}");
            }
        }
    }
}

#[test]
fn an_image_may_be_written_into_the_code() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise = image::RgbImage::from_fn(120, 90, |_, _| [(); 3].map(|()| random.u8(..)).into());
    let mut png = std::io::Cursor::new(Vec::new());
    noise.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let drawn = |data: &str| {
        trace(&page(&format!(
            "const it = new Image(); it.onload = () => ctx.drawImage(it, 0, 0); it.src = 'data:image/png;base64,{data}';"
        )))
    };
    let data = BASE64_STANDARD.encode(png.get_ref());
    let whole = drawn(&data);
    let Shape::Image { image: Some(image), .. } = &whole.draws[0].shape else { panic!() };
    assert_eq!(((image.width, image.height), problems(&whole)), ((120, 90), vec![]));
    png.get_mut().extend([0; 3]);
    let twins =
        format!("{data}'; const twin = 'data:image/png;base64,{}", BASE64_STANDARD.encode(png.get_ref()));
    for unclear in ["AAAA", &twins].map(drawn) {
        assert!(matches!(unclear.draws[0].shape, Shape::Image { image: None, .. }));
        assert!(unclear.diagnostics[0].message.contains("`data:` address"));
    }
}

#[test]
fn a_paused_sketch_is_redrawn_in_the_style_that_its_frame_began_with_or_a_handler_set() {
    let (red, blue) = (Colour([255, 0, 0, 255]), Colour([0, 0, 255, 255]));
    let click = Input::Button { x: 1.0, y: 1.0, button: 0, down: true };
    // Since the program moves its own joint, a change is written to it and not replayed.
    let top = "let a = 0; function mousePressed() { fill(255, 0, 0); }";
    for (last, clicks, colour) in [
        ("", true, red),
        ("noLoop();", true, red),
        ("fill(0, 0, 255);", true, red),
        ("fill(0, 0, 255);", false, blue),
        ("fill(0, 0, 255); noLoop();", false, Colour::WHITE),
    ] {
        let mut session = open(&sketch(top, &format!("a += 0.1; rotate(a); rect(0, 0, 9, 9); {last}")));
        session.frame(&pose(&[]), 0.5, FRAME_BUDGET);
        if clicks {
            session.inputs.record(session.ticks().unwrap(), click.clone());
        }
        session.frame(&pose(&[]), 0.52, FRAME_BUDGET);
        let redrawn = session.frame(&pose(&[("a", 9.0)]), 0.52, FRAME_BUDGET);
        assert_eq!(redrawn.colour_of(&redrawn.draws[0]), colour, "{last} {clicks}");
    }
}

#[test]
fn a_joint_that_is_set_while_paused_is_replayed_from_the_start() {
    let mut session = open(&page(
        "let a = 0; (function draw() { ctx.rotate(a); ctx.fillRect(0, 0, 9, 9); requestAnimationFrame(draw); })();",
    ));
    session.frame(&pose(&[]), 0.1, FRAME_BUDGET);
    for a in [0.1, 0.2, 0.3] {
        let turned = matrices(&session.frame(&pose(&[("a", a)]), 0.1, FRAME_BUDGET))[0];
        assert!(turned.abs_diff_eq(glam::DMat4::from_rotation_z(7.0 * a), 1e-12));
    }
}

#[test]
fn a_drawing_call_keeps_its_meaning_and_its_line_however_it_is_written() {
    let plain = trace(&sketch("", "translate(3, 4);\nrect(0, 0, 9, 9);"));
    for (top, call) in [
        ("", "translate(...[3, 4]);"),
        ("", "translate /* ( */ (3, 4,);"),
        ("", "translate?.(3, 4);"),
        ("", "(translate)(3, 4);"),
        ("function four() { push(); pop(); return 4; }", "translate(3, four());"),
        ("const own = translate; window.translate = (x, y) => own.call(null, y, x);", "translate(4, 3);"),
        ("window.scale = translate;", "scale(3, 4);"),
    ] {
        let made = trace(&sketch(top, &format!("{call}\nrect(0, 0, 9, 9);")));
        assert_eq!((matrices(&made), problems(&made)), (matrices(&plain), vec![]), "{call}");
        let step = made.origin(made.draws[0].node).unwrap();
        let calls: Vec<_> =
            made.calls(step.scope).map(|scope| made[made[scope].entered_at].span.line).collect();
        // The wrapper's own call is on line 2, and it was entered from line 4.
        let expected = if top.contains("own") { (2, Some(&4)) } else { (4, calls.last()) };
        assert_eq!((made.line(step), calls.first()), expected, "{call}");
    }
    for (top, call, message) in [
        ("", "box(9);", "three dimensions"),
        ("window.rect = 7;", "rect(0, 0, 9, 9);", "`rect` is not a function"),
    ] {
        let failure = failure(&sketch(top, &format!("push();\n{call}")));
        assert!(failure.span.line == 5 && failure.message.contains(message), "{failure:?}");
    }
}
