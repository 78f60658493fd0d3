//! Rearranges a wasm module and its script in place, so that they gzip smaller and do just the same.
//! Usage: pack MODULE SCRIPT

mod order;

use std::convert::Infallible;
use std::error::Error;
use std::fs;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, ExportSection, FunctionSection, ImportSection};
use wasmparser::{Parser, Payload, TypeRef};

type Written = Result<(), reencode::Error>;

#[derive(Default)]
struct Packer {
    imported: u32,
    /// The module's own functions in their new order, and each one's place in it.
    order: Vec<usize>,
    places: Vec<u32>,
    /// The names that have been replaced, by their numbers.
    renamed: Vec<String>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let [module, script] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: pack MODULE SCRIPT".into());
    };
    let (bytes, mut text) = (fs::read(module)?, fs::read_to_string(script)?);
    let (mut packer, mut packed) = (Packer::new(&bytes)?, wasm_encoder::Module::new());
    packer.parse_core_module(&mut packed, Parser::new(0), &bytes)?;
    wasmparser::validate(packed.as_slice())?;

    // One name may be the start of another.
    let mut renamed: Vec<_> = packer.renamed.iter().enumerate().collect();
    renamed.sort_by_key(|(_, name)| std::cmp::Reverse(name.len()));
    for (number, name) in renamed {
        text = text.replace(name, &short_name(number));
    }
    fs::write(module, packed.finish())?;
    Ok(fs::write(script, text)?)
}

fn short_name(number: usize) -> String {
    format!("w${number:x}")
}

impl Packer {
    fn new(module: &[u8]) -> wasmparser::Result<Self> {
        let (mut packer, mut bodies) = (Self::default(), Vec::new());
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        packer.imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
                _ => {}
            }
        }
        packer.order = order::by_likeness(&bodies);
        packer.places = vec![0; bodies.len()];
        (0..).zip(&packer.order).for_each(|(place, function)| packer.places[*function] = place);
        Ok(packer)
    }

    /// wasm-bindgen puts hashes in the names that only its own script uses, and a hash does not compress.
    fn rename(&mut self, name: &str) -> String {
        let is_hash = |word: &str| word.len() >= 15 && word.bytes().all(|it| it.is_ascii_hexdigit());
        if !name.split('_').any(is_hash) {
            return name.into();
        }
        short_name(self.renamed.iter().position(|known| known == name).unwrap_or_else(|| {
            self.renamed.push(name.into());
            self.renamed.len() - 1
        }))
    }
}

impl Reencode for Packer {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, reencode::Error> {
        Ok(function
            .checked_sub(self.imported)
            .map_or(function, |own| self.imported + self.places[own as usize]))
    }

    fn parse_function_section(
        &mut self,
        out: &mut FunctionSection,
        section: wasmparser::FunctionSectionReader,
    ) -> Written {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.iter().for_each(|function| _ = out.function(types[*function]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        out: &mut CodeSection,
        section: wasmparser::CodeSectionReader,
    ) -> Written {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order
            .clone()
            .into_iter()
            .try_for_each(|function| self.parse_function_body(out, bodies[function].clone()))
    }

    fn parse_import_section(
        &mut self,
        out: &mut ImportSection,
        section: wasmparser::ImportSectionReader,
    ) -> Written {
        for import in section.into_imports() {
            let import = import?;
            out.import(import.module, &self.rename(import.name), self.entity_type(import.ty)?);
        }
        Ok(())
    }

    fn parse_export(&mut self, out: &mut ExportSection, export: wasmparser::Export) -> Written {
        let name = self.rename(export.name);
        reencode::utils::parse_export(self, out, wasmparser::Export { name: &name, ..export })
    }
}
