//! The libraries that a hand-in often holds a copy of. Those files are left unread: a library has a stand-in here, or else
//! matters only if it is called.

use crate::program::{file_name, is_among};

const STEMS: &str = "stb soil soil2 freeimage tiny_obj_loader \
    glad gl3w glew glxew wglew glfw3 glfw3native glcorearb khrplatform imconfig imgui tinyfiledialogs tiny_gltf";
const STARTS: [&str; 8] = [
    "stb_",
    "imgui_impl",
    "imgui_draw",
    "imgui_demo",
    "imgui_widgets",
    "imgui_tables",
    "imgui_internal",
    "imstb_",
];

pub fn is_library(path: &str) -> bool {
    let path = path.to_ascii_lowercase().replace('\\', "/");
    let (name, mut folders) = (file_name(&path), path.rsplit('/').skip(1));
    let (stem, ending) = name.split_once('.').unwrap_or((name, ""));
    // Nate Robins's `glm.h` is a loader of models, and is the program's own.
    let is_template_library = is_among(name, "glm.hpp json.hpp")
        || folders.any(|folder| is_among(folder, "glm gtc gtx nlohmann")) && ending != "h";
    let is_code = is_among(ending, "c cc cpp h hpp inl");
    let is_listed = is_among(stem, STEMS) || STARTS.iter().any(|start| stem.starts_with(start));
    is_code
        && (is_listed
            || is_template_library && ending != "c" && stem != "main"
            || path.ends_with("glad/gl.h")
            || path.contains("assimp/"))
}
