//! A teacher's ordinary slips: each is named with its file and line, and harms nothing else.

use hingebook::workbook::{FigureLink, Workbook};

use crate::workbook::small;

const ARM: &str = "ctx.rotate(elbow);\nctx.fillRect(0, 0, 40, 8); // @part arm\n";
const DEPTH: &str = "---\nkind: predict\nask: depth\nfigure: ../arm.js?at=2\n---\n# Deep\n";

fn problems(workbook: &Workbook) -> Vec<String> {
    workbook.check().iter().map(ToString::to_string).collect()
}

/// The one problem that the check finds, which a page must name too.
fn only_problem(workbook: &Workbook, page: &str) -> String {
    let on_page = workbook.problems_in(workbook.page(page).unwrap());
    assert_eq!(on_page.iter().map(ToString::to_string).collect::<Vec<_>>(), problems(workbook));
    assert_eq!(on_page.len(), 1, "{on_page:?}");
    on_page[0].to_string()
}

#[test]
fn a_misspelt_first_figure_gives_way_to_the_next() {
    let workbook = small(&[("a.md", "# A\n\n[x](arn.js)\n\n[y](arm.js)"), ("arm.js", ARM)]);
    assert!(only_problem(&workbook, "a").starts_with("a.md, line 3: arn.js cannot be read"));
    assert_eq!(workbook.first_figure(workbook.page("a").unwrap()).unwrap().file, "arm.js");
    assert_eq!(workbook.figure_files(), ["arm.js"]);
}

#[test]
fn a_bad_link_in_the_contents_leaves_every_lesson() {
    for bad in [
        "[x](../up.md)",
        "[x](/top.md)",
        "[x](C:\\notes.md)",
        "[x](a.js?when=2)",
        "![](https://example.org/a.png)",
        "[x]()",
    ] {
        let index = format!("# Book\n\n{bad}\n\n1. [A](a.md)\n2. [B](b.md)");
        let workbook = small(&[("index.md", &index), ("a.md", "# A"), ("b.md", "# B")]);
        assert!(only_problem(&workbook, "").starts_with("index.md, line 3:"), "{bad}");
        assert_eq!(workbook.page("b").unwrap().number, Some(2));
        assert_eq!(workbook.page("").unwrap().html.matches("<a ").count(), 2, "{bad}");
    }
}

#[test]
fn a_link_with_no_closing_bracket_is_named_and_keeps_its_lesson() {
    for item in ["[A](a.md", "[A](a.md: pivots", "[A](a.md and more (much more)"] {
        let index = format!("# Book\n\n1. {item}\n2. [B](b.md)");
        let workbook = small(&[("index.md", &index), ("a.md", "# A"), ("b.md", "# B")]);
        assert!(
            only_problem(&workbook, "").starts_with("index.md, line 3: this link cannot be read"),
            "{item}"
        );
        assert_eq!(workbook.lesson_files(), ["a.md", "b.md"]);
    }
    let innocent = "`[a](b.md` and f[i](x + 2.5) and \\[a\\](b.md\n\n```\nlist[0](a.b\n```";
    assert_eq!(problems(&small(&[("a.md", innocent)])), [""; 0]);
}

#[test]
fn the_index_page_in_place_of_a_file_is_a_missing_file() {
    let site = crate::support::read("index.html");
    for file in ["b.md", "b.js", "b.html", "b.exercise", "b.rubric"] {
        let workbook = small(&[("a.md", &format!("# A\n[x]({file})")), (file, &site)]);
        let wanted = format!("a.md, line 2: {file} cannot be read: the host has sent a web page");
        assert!(only_problem(&workbook, "a").starts_with(&wanted), "{file}");
    }
    let page = format!("<!DOCTYPE html>{}", crate::support::page("ctx.fillRect(0, 0, 9, 9);"));
    assert!(small(&[("a.md", "[x](b.html)"), ("b.html", &page)]).figure("b.html").is_ok());
}

#[test]
fn utf_16_reads_as_utf_8_does() {
    let text = "# Élan\r\n\r\n[x](arm.js \"parts 1\")\r\n";
    let plain = small(&[("a.md", text), ("arm.js", ARM)]);
    for (mark, unit) in [
        ("\u{feff}", u16::to_le_bytes as fn(u16) -> [u8; 2]),
        ("\u{feff}", u16::to_be_bytes),
        ("", u16::to_le_bytes),
    ] {
        let workbook = Workbook::load(|file| {
            let text = match file {
                "index.md" => "1. [A](a.md)",
                "a.md" => text,
                _ => ARM,
            };
            Ok(format!("{mark}{text}").encode_utf16().flat_map(unit).collect())
        });
        assert_eq!(workbook.page("a").unwrap().html, plain.page("a").unwrap().html);
        assert_eq!(problems(&workbook), [""; 0]);
    }
}

#[test]
fn documents_and_headings_can_be_linked_to() {
    let lesson = "# A\n[notes](week%201/Notes.PDF#page=2) [down](#The-End)\n## The end";
    let workbook = small(&[("a.md", lesson), ("week 1/Notes.PDF", "%PDF")]);
    let html = &workbook.page("a").unwrap().html;
    assert!(
        html.contains("href=\"workbook/week%201/Notes.PDF#page=2\"") && html.contains("#/a?the-end"),
        "{html}"
    );
    assert_eq!(problems(&workbook), [""; 0]);
    assert!(
        only_problem(&small(&[("a.md", lesson)]), "a").starts_with("a.md, line 2: week 1/Notes.PDF cannot")
    );
    assert!(only_problem(&small(&[("a.md", "[x](#nowhere)")]), "a").contains("no heading `nowhere`"));
}

#[test]
fn links_count_from_the_folder_of_their_own_file() {
    let workbook = small(&[
        ("index.md", "1. [A](one/a.md)\n2. [A again](two/a.md)"),
        (
            "one/a.md",
            "# First\n[x](figures/own.js?compare=../arm.js&at=1) [on](../two/a.md#second)\n\n[](deep.exercise)",
        ),
        ("two/a.md", "# Second"),
        ("one/deep.exercise", DEPTH),
        ("one/figures/own.js", ARM),
        ("arm.js", ARM),
    ]);
    assert_eq!(problems(&workbook), [""; 0]);
    assert_eq!(["one.a", "two.a"].map(|id| workbook.page(id).unwrap().title.as_str()), ["First", "Second"]);
    let html = &workbook.page("one.a").unwrap().html;
    let target =
        html.split("data-figure=\"").nth(1).unwrap().split('"').next().unwrap().replace("&amp;", "&");
    assert_eq!(
        FigureLink::parse(&target).unwrap().files().collect::<Vec<_>>(),
        ["one/figures/own.js", "arm.js"]
    );
    assert_eq!(workbook.exercise("one/deep.exercise").unwrap().figure.file, "arm.js");
}
