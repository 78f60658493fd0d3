//! Parts that the code calls nothing go by how they look.

use crate::naming::tree;
use crate::support::{page, scene, sketch};

fn names(code: &str) -> Vec<String> {
    scene(code).hierarchy().parts().iter().map(|part| part.name.clone()).collect()
}

#[test]
fn a_page_s_path_is_named_for_its_form() {
    for (path, form) in [
        ("ctx.arc(9, 9, 9, 0, 7); ctx.fill()", "circle"),
        ("ctx.ellipse(9, 9, 9, 4, 0, 0, 7); ctx.stroke()", "ellipse"),
        ("ctx.arc(9, 9, 9, 0, 3); ctx.stroke()", "curve"),
        ("ctx.arc(9, 9, 9, 0, 3); ctx.fill()", "shape"),
        ("by([0, 0], [9, 9]); ctx.stroke()", "line"),
        ("by([0, 0], [9, 9], [9, 0]); ctx.stroke()", "line"),
        ("by([0, 0], [9, 9], [9, 0]); ctx.fill()", "triangle"),
        ("by([0, 0], [4, 3], [-2, 11], [-6, 8], [0, 0]); ctx.stroke()", "rectangle"),
        ("by([0, 0], [4, 0], [6, 3], [2, 3]); ctx.fill()", "polygon"),
        ("by([0, 0], [9, 9]); ctx.moveTo(0, 9); ctx.lineTo(9, 0); ctx.stroke()", "path"),
    ] {
        let by = "const by = (...points) => points.forEach(([x, y]) => ctx.lineTo(x, y));";
        assert_eq!(names(&page(&format!("{by}\nctx.beginPath(); {path};"))), [form], "{path}");
    }
}

#[test]
fn colours_tell_shapes_apart_only_where_they_differ() {
    let colours =
        ["black", "white", "grey", "pink", "red", "brown", "orange", "yellow", "green", "blue", "purple"];
    let draws = |colours: &[&str]| {
        // CSS's own brown is a dark red.
        let draw = |(size, colour): (usize, &&str)| {
            format!("fill('{}'); circle(9, 9, {size} + 1);\n", colour.replace("brown", "saddlebrown"))
        };
        names(&sketch("", &colours.iter().enumerate().map(draw).collect::<String>()))
    };
    assert_eq!(draws(&colours), colours.map(|colour| format!("{colour} circle")));
    assert_eq!(draws(&["red", "darkred"]), ["circle", "circle"]);
}

#[test]
fn a_name_from_the_code_takes_no_colour() {
    let code = sketch(
        "",
        "// hull\nfill('red'); rect(0, 0, 50, 9);\n\n// now something a bit different\nfill('blue'); circle(9, 9, 9);\nfill('lime'); line(0, 0, 9, 9);",
    );
    assert_eq!(tree(&code), "hull(blue circle black line)");
}

#[test]
fn a_short_text_goes_by_its_words_unless_it_has_a_number() {
    assert_eq!(names(&sketch("", "text('Hello', 9, 9);\ntext('Score: 3', 9, 50);")), ["“Hello”", "text"]);
}
