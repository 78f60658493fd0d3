//! The teacher's table of students' exported work.

use hingebook::class::Table;
use hingebook::workbook::Workbook;
use serde_json::{Value, json};

const DEEP: &str = "---\nkind: predict\nfigure: a.js?at=3\nask: depth\n---\n# How deep?\nHow deep?\n";
const REACH: &str = "---\nkind: pose\nfigure: b.js\npart: tip\npose: a=1\nwithin: 1\n---\n# Reach\nReach.\n";
const ORDER: &str = "---\nkind: order\nfigure: b.js\n---\n# Order\n## Solution lines\n```\nctx.rotate(a + time);\nctx.translate(50, 0);\n```\n";
const ARM: &str = "ctx.rotate(a + time);\nctx.translate(50, 0);\nctx.fillRect(0, 0, 9, 9); // @part tip\n";

fn table(files: &[Value]) -> Table {
    let workbook = Workbook::load(|file| match file {
        "index.md" => Ok("1. [One](one.md)".into()),
        "one.md" => Ok("# One\n\n[](deep.exercise)\n\n[](reach.exercise)\n\n[](order.exercise)".into()),
        "deep.exercise" => Ok(DEEP.into()),
        "reach.exercise" => Ok(REACH.into()),
        "order.exercise" => Ok(ORDER.into()),
        "b.js" => Ok(ARM.into()),
        _ => Ok("ctx.save();\nctx.save();\nctx.fillRect(0, 0, 9, 9);\nctx.restore();\nctx.restore();".into()),
    });
    let mut table = Table::new(&workbook);
    for (name, records) in ('a'..).zip(files) {
        table.add(
            &name.to_string(),
            None,
            Ok(json!({ "format": 2, "records": records }).to_string().into_bytes()),
        );
    }
    while table.grade_next(&workbook) {}
    table
}

fn record(mut fields: Value) -> String {
    fields["format"] = 1.into();
    fields.to_string()
}

fn typed(text: &str) -> String {
    record(json!({ "numbers": [text] }))
}

fn results(table: &Table) -> Vec<Value> {
    serde_json::from_str::<Value>(&table.json()).unwrap()["results"].as_array().unwrap().clone()
}

#[test]
fn the_table_grades_answers_again_and_believes_no_claim() {
    let solved = record(json!({ "solved": true }));
    let mut table = table(&[
        json!({ "student": record(json!({ "name": "<b>" })), "answer/deep.exercise": typed("4/2") }),
        json!({ "student": record(json!({ "name": "=1+1" })), "answer/deep.exercise": typed("3"), "progress/deep.exercise": solved }),
        json!({ "answer/deep.exercise": typed("3"), "passed/deep.exercise": typed("2") }),
        json!({ "answer/deep.exercise": typed("3"), "passed/deep.exercise": typed("9") }),
    ]);
    assert!(!table.has_error());
    table.add("e", None, Ok(b"{".to_vec()));
    assert_eq!(
        table.csv().lines().skip(1).collect::<Vec<_>>(),
        [
            r#""a","<b>",1,3,"",1,,"#,
            r#""b","'=1+1",0,3,"The file says that deep was solved, but no answer in it passes.",0,,"#,
            r#""c","",1,3,"",1,,"#,
            r#""d","",0,3,"",0,,"#,
            r#""e","",0,3,"The file cannot be opened: it is damaged.",,,"#
        ]
    );
    assert!(table.html().contains("&lt;b&gt;") && table.has_error());
}

#[test]
fn a_damaged_newer_or_foreign_record_is_reported() {
    let table = table(&[
        json!({ "answer/deep.exercise": "{\"format\":1,\"numb" }),
        json!({ "answer/deep.exercise": "{\"format\":9}" }),
        json!({ "answer/order.exercise": record(json!({ "lines": ["other();"] })) }),
        json!({ "answer/elsewhere.exercise": typed("2") }),
        json!({ "diary": "{}" }),
    ]);
    let rows = results(&table);
    for (row, words) in
        rows.iter().zip(["damaged", "format 9", "another version", "elsewhere.exercise", "diary"])
    {
        assert!(row["problems"][0].as_str().unwrap().contains(words), "{row}");
        assert!(table.text().contains(words) && table.csv().contains(words));
    }
    assert_eq!(rows[0]["unreadable"], json!(["deep"]));
    assert!(table.csv().lines().nth(1).unwrap().ends_with(r#""?",,"#) && table.has_error());
}

#[test]
fn a_pose_is_graded_at_its_time_and_an_order_by_its_edits() {
    let lines = ["ctx.rotate(a + time);", "ctx.translate(50, 0);"];
    let pose = |a: f64, time: f64| json!({ "answer/reach.exercise": record(json!({ "pose": { "a": a }, "time": time })) });
    let order = |ticked: &[&str], code: &str| json!({ "answer/order.exercise": record(json!({ "lines": lines, "ticked": ticked, "code": code, "by_hand": true })) });
    let table = table(&[pose(1.0, 0.0), pose(1.0, 0.5), pose(0.5, 0.5), order(&[], ARM), order(&lines, "")]);
    let passed: Vec<Value> = results(&table).iter().map(|row| row["passed"].clone()).collect();
    assert_eq!(passed, [1, 0, 1, 1, 0]);
}
