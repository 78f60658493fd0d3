use std::rc::Rc;

use hingebook::app::{Command, State};
use hingebook::program::Source;
use hingebook::workbook::{Answer, FigureLink, Page, Panel, Workbook, kept, stem};

use crate::support::{pose, read};

fn parse(text: &str) -> Result<Page, String> {
    let page =
        Page::parse("lesson.md", Some(3), &Source::new(text)).map_err(|problem| problem.to_string())?;
    page.problems.first().map(ToString::to_string).map_or(Ok(page), Err)
}

/// A workbook of some files, whose front page lists `a.md`.
pub fn small(files: &[(&str, &str)]) -> Workbook {
    let index = [("index.md", "# Book\n\n1. [A](a.md)")];
    Workbook::load(|name| {
        Ok(files.iter().chain(&index).find(|file| file.0 == name).ok_or("it is not there")?.1.into())
    })
}

const ARM: &str = "ctx.translate(100, 50);\nctx.save();\nctx.rotate(elbow);\nctx.fillRect(0, 0, 40, 8); // @part arm\nctx.restore();\n";

#[test]
fn the_course_has_its_lessons_and_public_figures() {
    let workbook = Workbook::built_in();
    assert_eq!(workbook.lesson_files().len(), 20);
    assert_eq!(workbook.short_path().len(), 7, "the front page says so");
    let ids: Vec<&str> = workbook.figure_files().into_iter().map(stem).collect();
    let public = "two-arms six-arms stick-figure crab robot-arm robot car solar-system scene-graph waving-person tree chained-arm \
        homogeneous svg-crab three-arm pick-up ride-along gimbal walk-cycle skinned-elbow";
    public.split(' ').for_each(|id| assert!(ids.contains(&id), "{id}"));
    let kinds: Vec<&str> = workbook.exercises().map(|exercise| exercise.kind.as_str()).collect();
    for lesson in workbook.lesson_files().iter().map(|file| workbook.page(stem(file)).unwrap()) {
        assert!(
            workbook.exercise_files(&lesson.id).count() >= 3 || workbook.asks_for_model(lesson),
            "{}",
            lesson.id
        );
    }
    assert!(
        ["predict", "pose", "order", "repair", "build", "compute", "choose"]
            .iter()
            .all(|kind| kinds.contains(kind))
    );
}

/// Links, stated numbers, figures at both ends of each joint, solutions and starters.
#[test]
fn the_course_passes_its_own_check() {
    let problems: Vec<String> = Workbook::built_in().check().iter().map(ToString::to_string).collect();
    assert_eq!(problems, [""; 0]);
}

#[test]
fn every_link_of_every_lesson_can_be_followed() {
    let workbook = Rc::new(Workbook::built_in());
    let mut state = State::new(workbook.clone());
    for id in workbook.lesson_files().iter().map(|file| stem(file)).chain([""]) {
        for link in &workbook.page(id).unwrap().figures {
            assert_eq!(state.apply(Command::Follow(link.clone())), Ok(()), "{id}: {link:?}");
            assert_eq!(state.eye().is_some(), link.through.is_some(), "{id}: {link:?}");
            assert_eq!(
                state.stepper.step.is_some(),
                link.at.is_some() || link.step.is_some(),
                "{id}: {link:?}"
            );
        }
    }
}

#[test]
fn the_check_finds_each_kind_of_fault_at_its_line() {
    let exercise = "---\nkind: repair\nfigure: arm.js\n---\n# T\n## Solution lines\n```\nctx.restore();\n```\n\
        ## Starter lines\n```\nctx.restore();\n```\n";
    let faults = [
        (
            "\n[x](arm.js?at=4 \"depth 2\")",
            "a.md, line 2: The text claims `depth 2`, and the trace has `depth 1`",
        ),
        ("[x](arm.js?at=4 \"origin 100 50.1\")", "has `origin 100 50`"),
        ("[x](arm.js?set.elbow=1&at=4 \"angle 45\")", "has `angle 57.2958`"),
        ("[x](arm.js?at=4 \"length 2\")", "has `length 1`"),
        ("[x](arm.js?select=arm&from=arm \"origin 100 50\")", "has `origin 0 0`"),
        ("[x](arm.js?through=leg)", "No such part"),
        ("[x](arm.js?const.size=2)", "no constant `size`"),
        ("[x](arm.js?at=9)", "does not stop at line 9"),
        ("[x](arm.js?set.knee=1)", "no joint `knee`"),
        ("[x](arm.js?select=arm:2)", "No such part"),
        ("[x](gone.js)", "gone.js cannot be read"),
        ("\n\n[x](gone.md)", "a.md, line 3: gone.md cannot be read"),
        ("[x](a.md#nowhere)", "no heading `nowhere`"),
        ("$\\nosuch$", "cannot be typeset"),
        ("[x](degrees.js)", "degrees.js, line 1: [degrees-as-radians]"),
        ("[](same.exercise)", "passes as it stands"),
    ];
    let degrees = "ctx.rotate(45);\nctx.fillRect(0, 0, 9, 9);";
    let check = |lesson| {
        small(&[("a.md", lesson), ("arm.js", ARM), ("degrees.js", degrees), ("same.exercise", exercise)])
            .check()
    };
    for (lesson, wanted) in faults {
        let problems: Vec<String> = check(lesson).iter().map(ToString::to_string).collect();
        assert!(problems.len() == 1 && problems[0].contains(wanted), "{lesson}: {problems:?}");
    }
    assert!(check("# A\n[x](arm.js?at=4 \"depth 1; origin 100 50; parts 1\") [y](a.md#a)").is_empty());
}

#[test]
fn exercise_format_1_opens_whole_and_takes_its_answer_from_the_figure() {
    let text = read("tests/fixtures/exercise-format-1.exercise").replace('\n', "\r\n");
    let attempt = |figure: &str| {
        let workbook = small(&[("a.md", "[](e.exercise)"), ("e.exercise", &text), ("arm.js", figure)]);
        workbook.exercise("e.exercise").unwrap().start(&workbook).unwrap()
    };
    let figure = "ctx.translate(100, 50); ctx.rotate(elbow); ctx.translate(40, 0); ctx.fillRect(0, 0, 9, 9); // @part hand";
    let mut first = attempt(figure);
    let exercise = &first.exercise;
    assert_eq!((exercise.title.as_str(), exercise.hints.len()), ("Where is the hand?", 2));
    assert!(exercise.feedback.contains("along") && exercise.explanation.contains("<math"));
    assert!(first.check(&Answer::Numbers(vec![100.0, 90.0])).passed);
    assert!(first.check(&Answer::Numbers(vec![100.0, 10.0])).message.contains("the other way"));
    assert!(first.check(&Answer::Numbers(vec![140.0, 50.0])).message.contains("leaves out the rotations"));
    assert!(!attempt(&figure.replace("40", "70")).check(&Answer::Numbers(vec![100.0, 90.0])).passed);
}

#[test]
fn a_plot_counts_the_products_in_each_trace() {
    let chain = "const m = matrix.create(), t = matrix.create(), cube = addNewGeometry();\n\
        for (let i = 0; i < n * n; i++) matrix.multiplySeries(m, m, t);\ncube.render(m); // @joint n 1..3";
    let workbook = small(&[("a.md", "![Cost](c.js?plot=n)"), ("c.js", chain)]);
    let html = workbook.plot(&workbook.page("a").unwrap().plots[0]).unwrap();
    assert!(html.contains("1 at 1; 4 at 2; 9 at 3;"), "{html}");
}

#[test]
fn a_kept_program_of_format_1_opens_whole() {
    let stored = kept::restore(&read("tests/fixtures/program-format-1.json")).unwrap();
    assert_eq!(
        (stored.text(), stored.files()[0].name.as_str()),
        ("ctx.fillRect(0, 0, 9, 9); // é\n", "arm.js")
    );
    assert_eq!(stored.image("pictures/DOT.png").unwrap().texels.as_ref().unwrap().rgba, [255, 0, 0, 255]);
    let link = read("tests/fixtures/link-format-1.txt");
    assert_eq!(kept::from_link(link.trim()).unwrap().0.text(), stored.text());
    assert!(kept::from_link(&link[..40]).unwrap_err().contains("cut short"));
    let bomb = kept::to_link(&Source::new(&" ".repeat(5 << 20)), None);
    assert!(kept::from_link(&bomb).unwrap_err().contains("1 MB"));
}

#[test]
fn lesson_format_1_opens_whole() {
    let text = read("tests/fixtures/lesson-format-1.md");
    let page = parse(&text).unwrap();
    assert_eq!(
        (page.title.as_str(), &page.panels[..]),
        ("A small lesson", &[Panel::Hierarchy, Panel::Chain][..])
    );
    assert_eq!(page.linked, [(10, "next.md".into())]);
    let stop = FigureLink {
        at: Some((6, 2)),
        pose: pose(&[("elbow", -1.1)]),
        time: 2.5,
        play: true,
        select: Some(("forearm".into(), 2)),
        compare: Some("other.js".into()),
        line: 10,
        ..FigureLink::to("arm.js")
    };
    let down = FigureLink { step: Some(3), panels: vec![Panel::Chain], line: 14, ..FigureLink::to("arm.js") };
    assert_eq!(page.figures, [FigureLink { line: 8, ..FigureLink::to("arm.js") }, stop, down]);
    assert!(page.html.contains("Figure 3.1") && page.html.matches("<details").count() == 1);
    assert_eq!(parse(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap().html, page.html);
}

#[test]
fn markup_in_a_lesson_stays_text() {
    let html = parse("<script>alert(1)</script>\n\nA <img src=x onerror=y> [b](a.js?select=\"><i>) $\\text{<i>} \\operatorname{<img}$").unwrap().html;
    assert!(!html.contains("<script") && !html.contains("<img") && !html.contains("<i>"), "{html}");
}

#[test]
fn a_broken_lesson_is_blamed_at_its_line() {
    let broken = [
        ("---\nformat: 2\n---\n", "line 2"),
        ("---\nformat: 1\npanels: tree\n---\n", "line 3"),
        ("# A\n\n[go](arm.js?at=six)", "line 3"),
        ("[go](javascript:alert(1))", "line 1"),
        ("\n![far](https://example.org/a.png)", "line 2"),
    ];
    for (text, line) in broken {
        let error = parse(text).unwrap_err();
        assert!(error.starts_with(&format!("lesson.md, {line}:")), "{error}");
    }
}

#[test]
fn a_missing_lesson_leaves_the_others_working() {
    let mut workbook = Workbook::default();
    workbook.supply("index.md", Ok(b"# Book\n\n1. [A](a.md)\n2. [B](b.md)".into()));
    assert_eq!(workbook.wanted(), ["a.md", "b.md"]);
    workbook.supply("a.md", Err("the server answered 404".into()));
    workbook.supply("b.md", Ok(b"# B".into()));
    assert!(workbook.page("a").unwrap_err().contains("a.md"));
    assert_eq!(workbook.page("b").unwrap().number, Some(2));
}
