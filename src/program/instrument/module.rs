//! Turns `import` and `export` into calls, so that a module runs as a function.

use oxc_ast::ast::{
    Declaration, ExportDefaultDeclarationKind, ImportDeclaration, ImportDeclarationSpecifier,
    ModuleDeclaration, StringLiteral,
};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::Pass;
use crate::program::library::{Library, library, refuse_three};
use crate::program::{base_name, quoted};
use crate::trace::{Code, Diagnostic};

impl Pass<'_> {
    pub(super) fn module_declaration(&mut self, declaration: &ModuleDeclaration) -> Result<(), Diagnostic> {
        self.is_module = true;
        let whole = declaration.span();
        match declaration {
            ModuleDeclaration::ImportDeclaration(import) => self.import(import)?,
            ModuleDeclaration::ExportDeclaration(export) => {
                self.replace(Span::new(whole.start, export.declaration.span().start), "");
                if let Declaration::VariableDeclaration(variables) = &export.declaration {
                    let names = variables.declarations.iter().flat_map(|it| it.id.get_binding_identifiers());
                    names.for_each(|binding| self.export(&binding.name, &binding.name));
                    self.hook_declaration(variables);
                } else {
                    export.declaration.id().into_iter().for_each(|id| self.export(&id.name, &id.name));
                    self.visit_declaration(&export.declaration);
                }
            }
            ModuleDeclaration::ExportNamedDeclaration(export) => {
                export.specifiers.iter().for_each(|it| self.export(&it.exported.name(), &it.local.name()));
                self.replace(whole, ";");
            }
            ModuleDeclaration::ExportFromDeclaration(export) => {
                let module = self.load(&export.source)?;
                for it in &export.specifiers {
                    self.export(&it.exported.name(), &format!("{module}[{}]", quoted(&it.local.name())));
                }
                self.replace(whole, ";");
            }
            ModuleDeclaration::ExportAllDeclaration(export) => {
                let module = self.load(&export.source)?;
                let value = export
                    .exported
                    .as_ref()
                    .map_or(module.clone(), |it| format!("{{{}:{module}}}", quoted(&it.name())));
                self.replace(whole, &format!("Object.assign($hbExports,{value});"));
            }
            ModuleDeclaration::ExportDefaultDeclaration(export) => {
                let (keywords, value) =
                    (Span::new(whole.start, export.declaration.span().start), &export.declaration);
                let name = match value {
                    ExportDefaultDeclarationKind::FunctionDeclaration(it) => it.id.as_ref(),
                    ExportDefaultDeclarationKind::ClassDeclaration(it) => it.id.as_ref(),
                    _ => None,
                };
                self.replace(keywords, if name.is_some() { "" } else { "var $hbDefault=" });
                self.export("default", name.map_or("$hbDefault", |id| &id.name));
                self.visit_export_default_declaration_kind(value);
                self.insert(whole.end, ";".into());
            }
            _ => {}
        }
        Ok(())
    }

    fn import(&mut self, import: &ImportDeclaration) -> Result<(), Diagnostic> {
        let module = self.load(&import.source)?;
        let mut code = format!("{module};");
        for specifier in import.specifiers.iter().flatten() {
            let field = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => {
                    format!("[{}]", quoted(&it.imported.name()))
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => ".default".into(),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => String::new(),
            };
            code += &format!("const {}={module}{field};", specifier.local().name);
        }
        self.replace(import.span, &code);
        Ok(())
    }

    /// An expression for what a module exports.
    fn load(&mut self, path: &StringLiteral) -> Result<String, Diagnostic> {
        let span = self.span(path.span);
        let find = |path: &str| self.source.file_named(path, span.start as usize);
        let file = find(&path.value).or_else(|| find(&format!("{}.js", path.value)));
        let (is_here, key) =
            (file.is_some(), file.map_or(base_name(&path.value).to_lowercase(), |it| it.name.clone()));
        match library(&path.value) {
            Some(Library::Three) => return Err(refuse_three(span)),
            Some(Library::BuiltIn) if key.starts_with("gl") => {
                self.found.free("glMatrix");
                return Ok("globalThis.glMatrix".into());
            }
            Some(Library::BuiltIn) => {
                self.found.free("p5");
                return Ok("({default:globalThis.p5})".into());
            }
            None if is_here => {}
            None if key.ends_with(".css") => return Ok("0".into()),
            None => {
                let message = format!("The program imports `{}`, which is not here.", path.value);
                let hint = "Open or drop the two files together.";
                self.found.missing.push(Diagnostic::new(Code::Unsupported, span, message, hint));
                return Ok("0".into());
            }
        }
        let call = format!("$hbImport({})", quoted(&key));
        self.found.imported.insert(key);
        Ok(call)
    }

    fn export(&mut self, name: &str, value: &str) {
        self.exports += &format!("get {}(){{return {value}}},", quoted(name));
    }

    /// The line ends stay.
    fn replace(&mut self, span: Span, code: &str) {
        let line_ends = "\n".repeat(self.text(span).matches('\n').count());
        self.edits.push((span, format!("{code}{line_ends}")));
    }
}
