//! What parts are called.

use crate::hierarchy::tree;
use crate::support::{files, open, page, read, scene, sketch};

fn names(code: &str) -> Vec<String> {
    scene(code).hierarchy().parts().iter().map(|part| part.name.clone()).collect()
}

#[test]
fn each_hint_gives_way_to_the_one_before_it() {
    let code = |[stated, object, comment, function, joint]: [bool; 5]| {
        let pick = |has: bool, with: &'static str, without: &'static str| if has { with } else { without };
        format!(
            "const boom = {{ length: 50 }};
            function {name}(it) {{
              ctx.rotate({});
              {}
              ctx.fillRect(0, 0, {}, 9); {}
            }}
            ctx.strokeRect(0, 0, 9, 9);
            {name}(boom);",
            pick(joint, "luff", "time"),
            pick(comment, "// lifting arm", ""),
            pick(object, "it.length", "50"),
            pick(stated, "// @part derrick", ""),
            name = pick(function, "drawJib", "draw"),
        )
    };
    for (rank, wanted) in
        ["derrick", "boom", "lifting arm", "jib", "luff", "rectangle"].into_iter().enumerate()
    {
        assert_eq!(names(&code(std::array::from_fn(|hint| hint >= rank)))[1], wanted);
    }
}

#[test]
fn a_short_comment_is_taken_as_written_in_any_script() {
    for name in ["Left Arm", "brazo izquierdo", "левая рука", "左腕", "drawer"] {
        assert_eq!(names(&format!("// {name}\nctx.fillRect(0, 0, 9, 9);")), [name]);
        assert_eq!(names(&format!("ctx.fillRect(0, 0, 9, 9); /* Draw {name} */")), [name]);
    }
}

#[test]
fn a_comment_names_only_the_first_part_of_its_block() {
    let draw = "ctx.fillRect(0, 0, 9, 9);";
    assert_eq!(names(&format!("// mast\nctx.save();\n{draw}\n{draw}")), ["mast", "rectangle"]);
    let others = [
        "// mast\n\n",
        "if (false) {\n// mast\nctx.save();\n}\n",
        "// this one is drawn before all the others\n",
        "// A paragraph that says much more about\n// the mast\n",
        "// ctx.rotate(1);\n",
    ];
    for before in others {
        assert_eq!(names(&format!("{before}{draw}")), ["rectangle"], "{before}");
    }
}

#[test]
fn a_helper_that_draws_any_size_passes_the_name_on_to_its_caller() {
    let code = "function slab(w) { ctx.fillRect(0, 0, w, 9); }
        function drawDeck() { slab(90); slab(20); }
        drawDeck();
        slab(40); // keel";
    assert_eq!(names(code), ["deck", "slab", "keel"]);
}

#[test]
fn an_object_goes_by_its_name_its_variable_or_its_class() {
    let bones = "const bone = (name, ...bones) => ({ name, bones });
        function render(it) {
          ctx.save(); ctx.rotate(0.3); ctx.fillRect(0, 0, 30, 4); ctx.translate(30, 0);
          for (const next of it.bones) render(next);
          ctx.restore();
        }
        render(bone('spine', bone('skull'), bone('femur', bone('tibia'))));";
    assert_eq!(tree(&page(bones)), "spine(skull femur(tibia))");
    let class = "class Planet { constructor(x) { this.x = x; } show() { circle(this.x, 9, 9); } }
        const earth = new Planet(20), others = [new Planet(60)];";
    assert_eq!(names(&sketch(class, "earth.show(); others[0].show();")), ["earth", "planet"]);
}

#[test]
fn no_generated_code_appears_in_a_name() {
    let is_translated = |path: &std::path::PathBuf| {
        path.extension().is_some_and(|ending| ["c", "cpp", "java", "pde"].iter().any(|it| ending == *it))
    };
    let paths = [files("tests/cases"), files("web/workbook")].concat();
    for path in paths.into_iter().filter(is_translated) {
        let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        let Ok(session) = crate::support::try_open(&text) else { continue };
        let sites = session.program().sites.iter().map(|site| &site.name);
        for name in sites.chain(session.joints().iter().map(|joint| &joint.name)) {
            assert!(!name.contains(['$', '?', ' ', ',']), "{name} in {path:?}");
        }
    }
    let session = open(&read("tests/cases/trees/own-stack.java"));
    assert_eq!(session.joints().iter().map(|it| &it.name).collect::<Vec<_>>(), ["rotateZ@15", "rotateZ@19"]);
}
