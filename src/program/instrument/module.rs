//! Turns `import` and `export` into calls, so that a module runs as a function.

use oxc_ast::ast::{
    Declaration, ExportDefaultDeclarationKind, IdentifierReference, ImportDeclaration,
    ImportDeclarationSpecifier, ModuleDeclaration, StringLiteral,
};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::Pass;
use crate::program::folder::is_image;
use crate::program::library::{Library, is_three_addon, library, refuse_physics};
use crate::program::{base_name, quoted};
use crate::trace::{Code, Diagnostic};

impl Pass<'_> {
    pub(super) fn module_declaration(&mut self, declaration: &ModuleDeclaration) -> Result<(), Diagnostic> {
        self.is_module = true;
        let whole = declaration.span();
        match declaration {
            ModuleDeclaration::ImportDeclaration(_) => self.replace(whole, ";"),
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
                for it in &export.specifiers {
                    let symbol = self.scoping.get_root_binding(it.local.name().as_str().into());
                    let imported = symbol.and_then(|symbol| self.bindings.get(&symbol).cloned());
                    self.export(
                        &it.exported.name(),
                        &imported.unwrap_or_else(|| it.local.name().to_string()),
                    );
                }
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
                self.replace(whole, &format!("$hbExportAll($hbExports,{value});"));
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

    /// Imports are hoisted, so these come before all else.
    pub(super) fn import(&mut self, import: &ImportDeclaration) -> Result<(), Diagnostic> {
        let (module, holder) = (self.load(&import.source)?, format!("$hbModule{}", import.span.start));
        self.imports += &format!("const {holder}={module};");
        for specifier in import.specifiers.iter().flatten() {
            let (local, field) = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => {
                    (&it.local, it.imported.name().to_string())
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(it) => (&it.local, "default".into()),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(it) => {
                    self.imports += &format!("const {}={holder};", it.local.name);
                    continue;
                }
            };
            self.bindings.insert(local.symbol_id(), format!("{holder}[{}]", quoted(&field)));
        }
        Ok(())
    }

    /// Has a use of an imported name read the module's own variable.
    pub(super) fn follow_binding(&mut self, name: &IdentifierReference) {
        if let Some(value) = self.imported(name) {
            self.edits.push((name.span, value));
        }
    }

    pub(super) fn imported(&self, name: &IdentifierReference) -> Option<String> {
        self.bindings.get(&self.scoping.get_reference(name.reference_id()).symbol_id()?).cloned()
    }

    /// An expression for what a module exports.
    fn load(&mut self, given: &StringLiteral) -> Result<String, Diagnostic> {
        let span = self.span(given.span);
        let path =
            self.found.import_map.get(given.value.as_str()).map_or(given.value.to_string(), String::clone);
        let find = |path: &str| self.source.file_named(path, span.start as usize);
        let is_bare = !path.contains(['/', '.']);
        let file = find(&path).or_else(|| find(&format!("{path}.js"))).filter(|_| !is_bare);
        let stand_in = format!("$hbStandIn({})", quoted(base_name(&path)));
        let key = match (library(&path).or(library(&given.value)), file) {
            (None | Some(Library::Three), Some(file)) if !file.is_shader() => file.name.clone(),
            (None, Some(file)) => return Ok(format!("({{default:$hbReadFile({})}})", quoted(&file.name))),
            (Some(Library::Three), _) => return Ok("globalThis.THREE".into()),
            (Some(Library::GlMatrix), _) => {
                self.found.free("glMatrix");
                return Ok("globalThis.glMatrix".into());
            }
            (Some(Library::Sketch), _) => {
                self.found.free("p5");
                return Ok("({default:globalThis.p5})".into());
            }
            (Some(Library::Physics), _) => return Err(refuse_physics(span)),
            (Some(Library::StandIn), _) => {
                self.found.free("document");
                return Ok(stand_in);
            }
            _ if is_three_addon(&path) => return Ok(stand_in),
            _ if path.ends_with(".css") => return Ok("0".into()),
            _ if is_image(&path) => return Ok(format!("({{default:{}}})", quoted(&path))),
            _ => {
                let message = format!("The program imports `{}`, which is not here.", given.value);
                let hint = "Open or drop the two files together.";
                self.found.missing.push(Diagnostic::new(Code::Unsupported, span, message, hint));
                return Ok("0".into());
            }
        };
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
