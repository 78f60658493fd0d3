//! A student's work: its versions, and its way out to a file and in again.

use std::collections::BTreeMap;

use hingebook::program::{Folder, Source, as_files, calculate};
use hingebook::workbook::work::{
    self, Autosave, FileCache, ProgramRecord, Progress, Reply, Step, Store, Student, Version, Work,
};
use hingebook::workbook::{Workbook, kept};

use crate::support::read;

const SLOT: &str = "figure/a.js";

/// Oldest first.
fn records(store: &Store, slot: &str) -> Vec<String> {
    store.versions(slot).iter().map(|version| store.record(&version.id).unwrap().to_owned()).collect()
}

fn source(store: &Store, version: &Version) -> Source {
    ProgramRecord::decode(store.record(&version.id).unwrap()).unwrap().source(store).unwrap()
}

fn imported(text: &str) -> Store {
    let mut store = Store::default();
    store.import(&Work::from_file(text.as_bytes(), &Workbook::built_in()).unwrap(), 0);
    store
}

#[test]
fn typing_keeps_few_versions_and_any_text_that_a_later_step_removes() {
    let (mut store, mut autosave) = (Store::default(), Autosave::default());
    let steps = [
        (false, &["pasted"][..]),
        (true, &["pasted a", "pasted ab"]),
        (true, &["pasted abc"]),
        (true, &["pasted abcd"]),
        (true, &["pasted abcd!", "pasted abc", "pasted"]),
        (false, &["pasted and more"]),
        (true, &["pasted and more."]),
    ];
    for (number, (is_typed, texts)) in (1..).zip(steps) {
        texts
            .iter()
            .for_each(|text| autosave.save(&mut store, SLOT, text, text, Step { number, is_typed }, 0));
    }
    assert_eq!(
        records(&store, SLOT),
        ["pasted", "pasted abcd", "pasted", "pasted and more", "pasted and more."]
    );
    assert_eq!(store.earlier(SLOT).len(), 3, "a text is listed once");
}

#[test]
fn two_tabs_lose_nothing_of_each_other_however_late_they_hear() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut database = BTreeMap::new();
    let mut tabs: [(Store, Autosave); 2] = Default::default();
    let mut latest = [None, None];
    for edit in 0..200 {
        let tab = random.usize(..2);
        let ((store, autosave), text) =
            (&mut tabs[tab], latest[tab].insert(format!("tab {tab}, edit {edit}")));
        if random.bool() {
            database
                .iter()
                .for_each(|(id, record)| store.learn(String::clone(id), Some(std::rc::Rc::clone(record))));
        }
        autosave.save(store, SLOT, text, text, Step::default(), random.u64(..1000));
        let changes = store.changes();
        for (id, record) in changes.clone() {
            match record {
                Some(record) => database.insert(id, record),
                None => database.remove(&id),
            };
        }
        store.confirm(&changes);
        let mut kept: Vec<&str> = database.values().map(|record| &**record).collect();
        kept.sort();
        assert_eq!(kept, latest.iter().flatten().collect::<Vec<_>>());
    }
}

#[test]
fn a_change_is_offered_until_the_database_confirms_it() {
    let mut store = Store::default();
    let first = store.put(SLOT, "first", 5).unwrap();
    let in_flight = store.changes();
    let second = store.put(SLOT, "second", 1).unwrap();
    store.remove(&first);
    store.confirm(&in_flight);
    assert_eq!(store.changes(), [(first, None), (second, Some("second".into()))]);
    store.confirm(&store.changes());
    assert_eq!(store.changes(), []);
}

#[test]
fn an_import_keeps_both_texts_puts_the_later_in_front_and_says_so() {
    let (mut here, mut there) = (Store::default(), Store::default());
    for (slot, ours, theirs) in [("figure/old.js", 2000, 1000), ("figure/new.js", 1000, 2000)] {
        here.put(slot, "here", ours);
        there.put(slot, "there", theirs);
    }
    there.put("figure/more.js", "first", 1000);
    there.put("figure/more.js", "second", 1000);
    here.advance("a", Progress { hints: 2, ..Progress::default() }, 2000);
    there.advance("a", Progress { solved: true, ..Progress::default() }, 1000);
    let workbook = Workbook::default();
    let file = Work::from_file(there.export(true).to_file().as_bytes(), &workbook).unwrap();

    let summary = here.import(&file, 3000).summary(&here, &workbook);
    for words in ["Added “more.js”.", "Replaced “new.js”.", "yours is newer: “old.js”."] {
        assert!(summary.contains(words), "{summary}");
    }
    assert_eq!(records(&here, "figure/old.js"), ["there", "here"]);
    assert_eq!(records(&here, "figure/new.js"), ["here", "there"]);
    assert_eq!(records(&here, "figure/more.js"), ["first", "second"]);
    assert_eq!(
        here.export(false).get("progress/a"),
        Some(Ok(Progress { hints: 2, solved: true, saw_solution: false }))
    );

    let before = here.export(true);
    here.import(&file, 4000);
    assert_eq!(here.export(true), before);
}

#[test]
fn a_deleted_program_is_not_exported_and_a_purge_spares_shared_files() {
    let with_image = kept::restore(&read("tests/fixtures/program-format-1.json")).unwrap();
    let mut store = Store::default();
    let record = store.encode_program(&with_image, &mut FileCache::default());
    for slot in ["program/a", "program/b"] {
        store.put(slot, &record, 1);
    }
    store.put("program/a", Store::deletion(), 2);
    assert!(!store.export(true).to_file().contains("program/a"));
    store.purge("program/a");
    assert_eq!(source(&store, &store.current("program/b").unwrap()).images.len(), 1);
    store.purge("program/b");
    assert_eq!(store.ids("").count(), 0);
}

#[test]
fn work_of_format_1_opens_whole_however_it_was_saved() {
    let clean = read("tests/fixtures/work-format-1.hingebook");
    for text in [clean.clone(), format!("\u{feff}{}", clean.replace('\n', "\r\n"))] {
        let store = imported(&text);
        assert_eq!(store.get::<Student>(work::STUDENT).unwrap().unwrap().name, "Student A");
        assert_eq!(source(&store, &store.current("figure/two-arms.js").unwrap()).text(), "// edited\n");
        assert_eq!(
            store.progress("a.exercise"),
            Some(Progress { hints: 1, solved: true, saw_solution: true })
        );
        let reply = Reply {
            numbers: vec!["1".into(), "".into()],
            lines: vec!["b();".into(), "a();".into()],
            ticked: vec!["a();".into()],
            pose: [("elbow".into(), 0.5)].into(),
            code: Some("a();".into()),
            ..Reply::default()
        };
        assert_eq!(store.get("answer/a.exercise"), Some(Ok(reply.clone())));
        assert_eq!(store.get("passed/a.exercise"), Some(Ok(reply)));
    }
}

#[test]
fn each_program_of_format_1_becomes_an_entry_and_what_was_set_aside_a_version() {
    let text = |name: &str, text: &str| format!(r#"{{"format":1,"name":"{name}","text":"{text}"}}"#);
    let old = [
        ("program", read("tests/fixtures/program-format-1.json")),
        ("previous-program", text("pasted", "previous")),
        ("aside/0/program", "{damaged".into()),
        ("figure/starter-p5.js", text("starter-p5.js", "dancer")),
        ("figure/car.js", text("car.js", "later")),
        ("aside/0/figure/car.js", text("car.js", "set aside")),
    ];
    let file = serde_json::json!({ "format": 1, "records": BTreeMap::from(old) }).to_string();
    let store = imported(&file);
    let programs = store.slots(work::PROGRAM);
    let title = |version: &Version| store.title(&version.slot[work::PROGRAM.len()..]);
    let named = |name: &str| programs.iter().find(|version| title(version).title == name).unwrap();
    assert_eq!((programs.len(), &programs[0]), (4, named("arm.js")));
    assert_eq!(source(&store, named("arm.js")).images["dot.png"].width, 1);
    assert_eq!(source(&store, named("pasted")).text(), "previous");
    assert_eq!(title(named("starter-p5.js")).lesson.as_deref(), Some("own-model"));
    assert_eq!(store.record(&programs[3].id), Some("{damaged"));
    let car: Vec<_> =
        store.versions("figure/car.js").iter().map(|it| source(&store, it).text().to_owned()).collect();
    assert_eq!(car, ["set aside", "later"]);
}

#[test]
fn work_of_format_2_opens_whole_and_is_exported_as_it_came() {
    let text = read("tests/fixtures/work-format-2.hingebook");
    let store = imported(&text);
    let files = as_files(&source(&store, &store.current("program/a-0").unwrap()));
    assert_eq!((files[0].1.as_slice(), files[1].0.as_str()), ("\u{feff}arm();\r\n".as_bytes(), "dot.png"));
    assert_eq!(source(&store, &store.earlier("program/a-0")[0]).text(), "// before\n");
    let reply: Reply = store.get("answer/a.exercise").unwrap().unwrap();
    assert_eq!((store.title("a-0").title.as_str(), reply.time, reply.by_hand), ("My arm", Some(1.5), true));
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(json(&store.export(true).to_file()), json(&text));
}

#[test]
fn files_come_back_byte_for_byte_and_an_edit_changes_only_its_line() {
    let given: [(&str, &[u8]); 5] = [
        ("index.html", b"\xef\xbb\xbf<link href='look.css'><script src='lib/p5.min.js'></script>\r\n<script src=a.js></script><script src=b.js></script>\r\n"),
        ("a.js", b"// caf\xe9\r\nlet a = 1;\r\nlet b = 2;\n"),
        ("b.js", b"let c = 3;\rlet d = 4;  "),
        ("look.css", b"body {}"),
        ("p5.min.js", b"// a library"),
    ];
    let litter = (".DS_Store".to_owned(), b"litter".to_vec());
    let mut wanted: BTreeMap<String, Vec<u8>> = given.map(|(name, bytes)| (name.into(), bytes.into())).into();
    let program = Folder::of(wanted.clone().into_iter().chain([litter])).program("index.html").unwrap();
    assert_eq!(BTreeMap::from_iter(as_files(&program)), wanted);

    wanted.insert("a.js".into(), b"// caf\xe9\r\nlet a = 5;\r\nlet b = 2;\n".into());
    let edited = program.edited(&program.text().replace("a = 1", "a = 5"));
    assert_eq!(BTreeMap::from_iter(as_files(&edited)), wanted);
}

#[test]
fn a_box_takes_a_sum() {
    let sums = [
        ("-8/2", -4.0),
        (" −1,5 ", -1.5),
        ("010", 10.0),
        ("2*(1+.5)-1", 2.0),
        ("sqrt(16)/2", 2.0),
        ("PI/pi", 1.0),
    ];
    for (typed, value) in sums {
        assert_eq!(calculate(typed), Some(value), "{typed}");
    }
    for typed in ["", "1/0", "8//2", "2 3", "1;2", "nan", "inf", "x", "2^3", "(1"] {
        assert_eq!(calculate(typed), None, "{typed}");
    }
}

#[test]
fn a_link_of_format_1_keeps_its_pose_camera_step_and_selection() {
    let (source, sight) = kept::from_link(read("tests/fixtures/sight-format-1.txt").trim()).unwrap();
    let camera = kept::Camera { pan: [10.0, -20.0], zoom: 2.0, orbit: [0.5, 0.25], perspective: Some(false) };
    let wanted = kept::ViewState {
        pose: [("a".into(), 0.5)].into(),
        sliders: vec![1],
        time: 1.5,
        step: Some(1),
        selected: Some(1),
        base: Some(0),
        camera: Some(camera),
        ..Default::default()
    };
    assert_eq!((source.text(), &sight), ("ctx.rotate(a);\n", &wanted));
    assert_eq!(kept::from_link(&kept::to_link(&Source::new(""), Some(sight))).unwrap().1, wanted);
}
