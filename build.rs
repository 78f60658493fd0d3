//! Translates the 3D shader for WebGL2, so that it is written once and the site needs no shader compiler.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use naga::ShaderStage;
use naga::back::glsl;
use naga::valid::{Capabilities, ValidationFlags, Validator};

const SHADER: &str = "src/render/gpu/shader.wgsl";

fn main() -> Result<(), Box<dyn Error>> {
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
        fs::write(PathBuf::from(env::var("OUT_DIR")?).join(format!("{name}.glsl")), text)?;
    }
    Ok(())
}
