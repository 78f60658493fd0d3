//! The `svg` dialect. tests/browser/real-svg.test.js compares it with Chromium.

use glam::{DMat4, DVec3};
use hingebook::program::{Folder, Language, Source, recognise, with_choice};
use hingebook::runtime::{FRAME_BUDGET, Session};
use hingebook::trace::{Code, Dialect, Kind, LinkKind, Pose};
use serde_json::Value;

use crate::cli::hingebook;
use crate::support::{failure, matrices, open, pose, problems, read, scene, trace, try_open};

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='200' height='200'>\n{body}\n</svg>")
}

fn turned(x: f64, degrees: f64) -> DMat4 {
    DMat4::from_translation(DVec3::X * x) * DMat4::from_rotation_z(degrees.to_radians())
}

fn assert_placed(session: &mut Session, pose: &Pose, seconds: f64, wanted: DMat4) {
    let frame = session.frame(pose, seconds, FRAME_BUDGET);
    assert_eq!(problems(&frame), []);
    let found = matrices(&frame);
    assert!(found.len() == 1 && found[0].abs_diff_eq(wanted, 1e-9), "{found:?} is not {wanted}");
}

fn joint_names(session: &Session) -> Vec<&str> {
    session.joints().iter().map(|joint| joint.name.as_str()).collect()
}

#[test]
fn the_crab_has_chromiums_matrices_and_a_slider_for_each_rotation() {
    let wanted: Value = serde_json::from_str(&read("tests/cases/svg/crab/expect.json")).unwrap();
    let found = hingebook(&["trace", "tests/cases/svg/crab", "--json"]).json();
    let numbers =
        |matrix: &Value| DMat4::from_cols_array(&std::array::from_fn(|at| matrix[at].as_f64().unwrap()));
    let draws = found["steps"].as_array().unwrap().iter().filter(|step| step["kind"] == "draw");
    let mut runs: Vec<DMat4> = draws.map(|draw| numbers(&draw["matrix"])).collect();
    runs.dedup();
    let matrices = wanted["matrices"].as_array().unwrap();
    assert_eq!((runs.len(), &found["dialect"]), (matrices.len(), &"svg".into()));
    assert!(runs.iter().zip(matrices).all(|(ours, real)| ours.abs_diff_eq(numbers(real), 1e-4)));
    let names: Vec<_> =
        found["joints"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect();
    let turns = wanted["turns"].as_array().unwrap();
    assert_eq!(names, turns.iter().map(|turn| format!("rotate@{}", turn["line"])).collect::<Vec<_>>());
    assert!(found["diagnostics"].as_array().unwrap().iter().all(|it| it["code"] == "mirrored"));
}

#[test]
fn each_item_of_a_list_is_a_step_at_its_own_place() {
    let body = "<g transform='translate(1,2)\n  rotate(30) scale(2)'><rect width='9' height='9' style='transform: skewX(5deg)'/></g>";
    for code in
        [svg(body), format!("<p>é</p>{}", svg(body)), format!("\u{feff}{}", svg(body).replace('\n', "\r\n"))]
    {
        let (frame, source) = (trace(&code), Source::new(&code));
        let steps = frame.steps.iter().filter(|step| step.action.kind() == Kind::Transform);
        let places: Vec<_> =
            steps.map(|step| (&source.text()[frame[step.site].span.bytes()], frame.line(step))).collect();
        assert_eq!(places, [("translate(1,2)", 2), ("rotate(30)", 3), ("scale(2)", 3), ("skewX(5deg)", 3)]);
    }
}

#[test]
fn the_tree_is_the_documents_own() {
    let scene = scene(&svg("<defs><circle id='wheel' r='5'/></defs><g id='car'><g><title>front axle</title>
        <use href='#wheel'/><use href='#wheel' id='spare' x='9'/></g><!-- @part roof --><rect width='9' height='2'/>
        <rect class='door open' width='2' height='2'/></g>"));
    let items = &scene.hierarchy().items;
    let mut links: Vec<_> = items
        .iter()
        .filter_map(|item| Some(format!("{} > {}", items[item.parent?].name, item.name)))
        .collect();
    links.sort();
    let wanted = [
        "car > door",
        "car > front axle",
        "car > roof",
        "front axle > spare",
        "front axle > wheel",
        "svg > car",
    ];
    assert_eq!(links, wanted);
    assert!(items.iter().all(|item| item.link == item.parent.map(|_| LinkKind::Declared)));
}

#[test]
fn a_slider_adds_degrees_and_a_comment_may_name_it() {
    let part = "<rect width='9' height='9' transform='translate(50) rotate(10)'/>";
    assert_placed(&mut open(&svg(part)), &pose(&[("rotate@2", 35.0)]), 0.0, turned(50.0, 45.0));
    let mut named = open(&svg(&format!("<!-- @joint elbow 0..90 -->{part}")));
    assert_eq!(joint_names(&named), ["elbow"]);
    assert_eq!((named.joints()[0].start, named.joints()[0].max), (10.0, 90.0));
    assert_placed(&mut named, &pose(&[("elbow", 70.0)]), 0.0, turned(50.0, 70.0));
}

#[test]
fn a_supplied_style_sheet_is_read_and_its_rotation_has_a_slider() {
    let page = "<link rel=stylesheet href='css/Arm.css'>\n<svg><rect class=bar width=9 height=9 /></svg>";
    let sheet = ":root { --reach: 50px } .bar { transform: translateX(var(--reach)) rotate(0.25turn) }";
    let files = [("index.html", page), ("css/arm.css", sheet)].map(|(path, text)| (path.into(), text.into()));
    let mut session = Session::open(Folder::of(files).likeliest_program().unwrap()).unwrap();
    assert_eq!(joint_names(&session), ["rect@2"]);
    assert_placed(&mut session, &pose(&[("rect@2", 10.0)]), 0.0, turned(50.0, 100.0));
}

#[test]
fn animations_follow_the_clock_and_one_another() {
    let turn = "attributeName='transform' type='rotate' additive='sum' dur='1s'";
    let mut session = open(&svg(&format!(
        "<rect width='9' height='9' transform='translate(50)'>
        <animateTransform id='up' {turn} from='0' to='80' begin='0s; down.end'/>
        <animateTransform id='down' {turn} from='80' to='40' begin='up.end + 0.5s'/></rect>"
    )));
    assert!(session.is_animated());
    for (seconds, degrees) in [(0.5, 40.0), (1.25, 0.0), (2.0, 60.0), (2.75, 20.0), (0.25, 20.0)] {
        assert_placed(&mut session, &Pose::new(), seconds, turned(50.0, degrees));
    }
}

#[test]
fn what_a_script_puts_in_a_transform_is_a_joint() {
    let page = |script: &str| {
        let shape = "<svg><rect id=bar width=9 height=9 /></svg><input id=turn type=range max=90 value=20>";
        format!("{shape}<script>const bar = document.getElementById('bar');\n{script}</script>")
    };
    let mut by_input = open(&page(
        "document.getElementById('turn').oninput = (event) => bar.setAttribute('transform', `rotate(${event.target.value})`);",
    ));
    assert_eq!(joint_names(&by_input), ["turn"]);
    assert_placed(&mut by_input, &pose(&[("turn", 60.0)]), 0.0, turned(0.0, 60.0));

    let mut by_variable = open(&page(
        "let bend = 15; requestAnimationFrame(function frame(now) {
            bar.setAttribute('transform', `translate(${now / 100}) rotate(${bend})`); requestAnimationFrame(frame); });",
    ));
    assert!(joint_names(&by_variable).contains(&"bend"));
    assert_placed(&mut by_variable, &pose(&[("bend", 30.0)]), 0.5, turned(5.0, 30.0));

    let script = "function start() { if (1 &lt; 2) document.getElementById('bar').setAttribute('transform', 'rotate(5)'); }";
    let file = svg(&format!("<rect id='bar' width='9' height='9'/>\n<script>{script}</script>"));
    let mut on_load = open(&file.replacen("<svg", "<svg onload='start(evt)'", 1));
    assert_placed(&mut on_load, &pose(&[("rotate@3", 10.0)]), 0.0, turned(0.0, 15.0));
}

#[test]
fn a_script_may_rebuild_the_drawing_for_ever() {
    let mut session = open(
        "<svg id=s></svg><script>setInterval(() => { s.innerHTML = ''; for (let at = 0; at < 3; at++)
        s.appendChild(document.createElementNS('http://www.w3.org/2000/svg', 'circle')).setAttribute('r', 5); }, 10)</script>",
    );
    assert_eq!(session.frame(&Pose::new(), 1.0, FRAME_BUDGET).draws.len(), 3);
}

#[test]
fn what_cannot_be_shown_costs_one_warning() {
    for lost in [
        "<rect width='9' height='9' filter='url(#a)'/>",
        "<rect width='9' height='9' style='mask: url(#a)'/>",
        "<rect width='9' height='9' transform='rotate(5deg)'/>",
        "<use href='http://127.0.0.1/parts.svg#a'/>",
        "<use href='#nothing'/>",
        "<image href='http://127.0.0.1/sun.png' width='9' height='9'/>",
    ] {
        let frame = trace(&svg(&format!("{lost}\n{lost}<circle r='9'/>")));
        assert_eq!((problems(&frame), frame.failure()), (vec![(Code::Unsupported, 2)], None), "{lost}");
        assert!(frame.draws_something());
    }
}

#[test]
fn a_drawing_with_nothing_to_show_says_so() {
    assert_eq!(
        problems(&trace(&svg("<defs><circle r='9'/></defs><rect width='9'/>"))),
        [(Code::NothingVisible, 1)]
    );
}

#[test]
fn malformed_xml_is_an_error_at_its_line() {
    for fault in
        ["<g></rect>", "<rect width=9/>", "<text>a & b</text>", "<use xlink:href='#a'/>", "<g a='1' a='2'/>"]
    {
        let error = failure(&format!("\n{}", svg(&format!("<circle r='1'/>\n{fault}"))));
        assert_eq!((error.code, error.span.line), (Code::Syntax, 4), "{fault}");
    }
    assert_eq!(failure("<svg>\n<g>\n<circle r='1'/>\n").span.line, 3);
}

#[test]
fn what_would_never_end_is_refused_unrun() {
    let doubled: String = (1..40)
        .map(|at| format!("<g id='g{at}'><use href='#g{0}'/><use href='#g{0}'/></g>", at - 1))
        .collect();
    let entities = |declared: &str, used: &str| format!("<!DOCTYPE svg [{declared}]>{}", svg(used));
    for code in [
        svg("<g id='a'><use href='#b'/></g><g id='b'><use href='#a'/></g>"),
        svg("<use id='a' href='#a'/>"),
        svg(&format!("<circle id='g0' r='1'/>{doubled}")),
        svg(&"<g>".repeat(100_000)),
        format!("<p>{}", svg(&"<g>".repeat(100_000))),
        entities("<!ENTITY a 'ha'><!ENTITY b '&a;&a;&a;'>", "<text>&b;</text>"),
        entities(&format!("<!ENTITY a '{}'>", "a".repeat(100_000)), &"&a;".repeat(100_000)),
    ] {
        assert_eq!(try_open(&code).err().map(|error| error.code), Some(Code::Limit), "{code:.90}");
    }
    assert_eq!(trace(&entities("<!ENTITY red '#f00'>", "<circle r='9' fill='&red;'/>")).draws.len(), 1);
    let looped = "<svg><g id=a><use id=u /></g></svg><script>u.setAttribute('href', '#a')</script>";
    assert_eq!(failure(looped).code, Code::Limit);
}

#[test]
fn no_damaged_document_panics() {
    let documents = [read("tests/cases/svg/crab/crab.svg"), read("tests/cases/real/svg/scripted.html")];
    let pieces = ["é", "1e999", "-", "0", "(", ")", "%", ";", " ", "&#233;", "NaN", "1e11", "{", "/*"];
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..60 {
        let mut code = documents[round % 2].clone();
        for _ in 0..4 {
            let digits: Vec<usize> =
                code.match_indices(|it: char| it.is_ascii_digit()).map(|it| it.0).collect();
            let at = digits[random.usize(..digits.len())];
            code.replace_range(at..=at, pieces[random.usize(..pieces.len())]);
        }
        if let Ok(mut session) = try_open(&code) {
            let frame = session.frame(&Pose::new(), 0.05, FRAME_BUDGET);
            assert!(frame.diagnostics.iter().all(|it| !it.message.contains("fault of its own")), "{code}");
        }
    }
}

#[test]
fn a_drawing_is_an_entry_unless_it_is_only_a_picture() {
    let drawing = svg("<rect width='9' height='9' transform='rotate(5)'/>");
    let entries = |files: &[(&str, &str)]| {
        Folder::of(files.iter().map(|(path, text)| ((*path).to_owned(), text.as_bytes().to_vec()))).entries()
    };
    let canvas = "document.querySelector('canvas').getContext('2d').fillRect(0, 0, 9, 9)";
    assert_eq!(entries(&[("ARM.SVG", &drawing), ("notes.txt", "")]), ["ARM.SVG"]);
    assert_eq!(entries(&[("arm.svg", &drawing), ("index.html", "<img src='arm.svg'>")]), ["arm.svg"]);
    assert_eq!(entries(&[("logo.svg", &drawing), ("src/main.js", canvas)]), ["src/main.js"]);
    assert_eq!(entries(&[("icons/logo.svg", &drawing), ("arm.html", &drawing)]), ["arm.html"]);
    let scripted = svg("<g id='a'/><script href='turn.js'/>");
    assert_eq!(
        entries(&[("arm.svg", &scripted), ("turn.js", "a.setAttribute('transform', rotate(5))")]),
        ["arm.svg"]
    );
}

#[test]
fn an_icon_does_not_make_a_canvas_page_a_drawing_and_a_choice_keeps_a_file_well_formed() {
    let page = "<svg><circle r=5 /></svg><canvas></canvas><script>c.getContext('2d')</script>";
    assert_eq!(recognise(&Source::new(page)), (Language::Html, Dialect::Canvas));
    let source = Source::new(&svg("<circle r='5'/>"));
    let chosen = with_choice(&source, Some(Language::Svg), Some(Dialect::Svg));
    assert_eq!(trace(&chosen).draws.len(), 1);
    assert_eq!(with_choice(&Source::new(&chosen), None, None).trim(), source.text());
}
