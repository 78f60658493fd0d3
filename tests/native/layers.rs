//! The borders of docs/architecture.md.

use crate::support::{files, read};

const ORDER: [&str; 12] = [
    "trace", "program", "runtime", "analysis", "edit", "examine", "render", "workbook", "class", "app",
    "web", "cli",
];

fn is_allowed(file: &str, name: &str) -> bool {
    let layer = file.split('/').next().unwrap();
    let rank = |layer: &str| ORDER.iter().position(|known| *known == layer).unwrap();
    match (layer, name) {
        ("app", "egui" | "eframe") => !file.starts_with("app/state/"),
        (_, "egui" | "eframe") => layer == "web" || matches!(file, "cli/window.rs" | "cli/keyboard.rs"),
        (_, "web_sys") => layer == "web" || matches!(file, "render/canvas.rs" | "render/gpu/webgl.rs"),
        ("render", "runtime") | ("workbook", "render") | ("cli", "web") => false,
        ("cli", "app") => file == "cli/window.rs",
        _ => rank(name) <= rank(layer),
    }
}

#[test]
fn no_layer_names_one_that_it_must_not_know() {
    let sources =
        files("src").into_iter().filter(|path| path.extension().is_some_and(|ending| ending == "rs"));
    let mut checked = 0;
    for path in sources {
        let file = path
            .strip_prefix(crate::support::root().join("src"))
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/");
        let code: String = read(&path).lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        assert!(!code.contains("crate::{"), "{file} hides its imports from this test");
        let only_reads = file.starts_with("analysis/") || file.starts_with("edit/");
        assert!(!(only_reads && code.contains("Session")), "{file} must start no run");
        let layers = ORDER.into_iter().filter(|layer| code.contains(&format!("crate::{layer}::")));
        let crates =
            ["egui", "eframe", "web_sys"].into_iter().filter(|name| code.contains(&format!("{name}::")));
        for name in layers.chain(crates).filter(|_| file.contains('/')) {
            assert!(is_allowed(&file, name), "{file} must not use {name}");
            checked += 1;
        }
    }
    assert!(checked > 50);
}
