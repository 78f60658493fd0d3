//! Prepares the shader and the scripts that are built into the program.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use naga::ShaderStage;
use naga::back::glsl;
use naga::valid::{Capabilities, ValidationFlags, Validator};

const SHADER: &str = "src/render/gpu/shader.wgsl";

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    translate_shader(&out)?;
    ["runtime", "program/typed/library"].iter().try_for_each(|folder| trim_scripts(Path::new(folder), &out))
}

/// For WebGL2, so that the shader is written once and the site needs no compiler for it.
fn translate_shader(out: &Path) -> Outcome {
    println!("cargo::rerun-if-changed={SHADER}");
    let source = fs::read_to_string(SHADER)?;
    let module = naga::front::wgsl::parse_str(&source).map_err(|error| error.emit_to_string(&source))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module)?;
    let version = glsl::Version::Embedded { version: 300, is_webgl: true };
    let options = glsl::Options { version, ..Default::default() };
    for (shader_stage, name) in [(ShaderStage::Vertex, "place"), (ShaderStage::Fragment, "shade")] {
        let stage = glsl::PipelineOptions { shader_stage, entry_point: name.into(), multiview: None };
        let mut text = String::new();
        glsl::Writer::new(&mut text, &module, &info, &options, &stage, Default::default())?.write()?;
        fs::write(out.join(format!("{name}.glsl")), text)?;
    }
    Ok(())
}

/// Copies the scripts in a folder of `src` for the `script!` macro, without their types and comments.
fn trim_scripts(folder: &Path, out: &Path) -> Outcome {
    let from = Path::new("src").join(folder);
    println!("cargo::rerun-if-changed={}", from.display());
    fs::create_dir_all(out.join(folder))?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let path = folder.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            trim_scripts(&path, out)?;
        } else if path.extension().is_some_and(|ending| ending == "js") {
            fs::write(out.join(path), trimmed(&fs::read_to_string(entry.path())?))?;
        }
    }
    Ok(())
}

/// No string in the scripts may hold the start of a JSDoc comment, or rely on its indentation.
fn trimmed(script: &str) -> String {
    let mut pieces = script.split("/**");
    let first = pieces.next().unwrap_or_default();
    let rest: String =
        pieces.filter_map(|piece| Some(piece.split_once("*/")?.1.trim_start_matches(' '))).collect();
    let code = first.to_owned() + &rest;
    let lines = code.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
    lines.flat_map(|line| [line, "\n"]).collect()
}
