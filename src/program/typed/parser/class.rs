//! Structs, classes and enums of C and C++.

use super::Parser;
use super::scope::Meaning;
use crate::program::typed::fault::{Fault, Result};
use crate::program::typed::lexer::Kind;
use crate::program::typed::syntax::{Class, ClassId, Name};
use crate::program::typed::types::Type;

impl Parser {
    pub(super) fn class(&mut self) -> Result<Type> {
        let keyword = self.next();
        let path = self.path(0);
        self.skip(path.as_ref().map_or(0, |path| path.length));
        self.eat("final");
        let is_native = self.eat("__native");
        let (name, at) = (path.map(|path| path.name).unwrap_or_default(), self.since(keyword.at));
        let has_body = self.peek().is_any("{ :");
        if name.is_empty() && !has_body {
            return Err(self.expected("a name"));
        }
        let class = match self.declared(Some("struct".into()), &name).cloned().or(self.meaning(None, &name)) {
            Some(Meaning::Type(ty)) if !has_body => return Ok(ty),
            Some(Meaning::Type(Type::Class(class)))
                if !self.program.classes[class].is_defined && !name.is_empty() =>
            {
                class
            }
            _ => {
                Fault::check_count(self.program.classes.len(), at, "classes")?;
                self.program.classes.push(Class { name: name.clone(), at, ..Class::default() });
                self.program.classes.len() - 1
            }
        };
        self.program.classes[class].is_native |= is_native;
        if !name.is_empty() {
            self.declare(Some("struct".into()), &name, Meaning::Type(Type::Class(class)));
            self.declare_widely(&name, Meaning::Type(Type::Class(class)));
        }
        if has_body {
            self.bases(class)?;
            self.members(class)?;
        }
        Ok(Type::Class(class))
    }

    /// Whether a member that has no type in front starts here: a constructor, destructor or conversion.
    pub(super) fn at_special_member(&self) -> bool {
        let Some(path) = self.path(0) else { return self.at("~") && self.home.class.is_some() };
        let owner = path.qualifier.or_else(|| self.qualifier().filter(|_| self.scopes.len() == 1));
        let next = self.ahead(path.length);
        next.is("::") && self.ahead(path.length + 1).is("~")
            || &*path.name == "operator"
            || owner == Some(path.name) && next.is("(") && !self.ahead(path.length + 1).is("*")
    }

    fn bases(&mut self, class: ClassId) -> Result<()> {
        while self.peek().is_any(": ,") {
            self.skip(1);
            while self.peek().is_any("public protected private virtual") {
                self.skip(1);
            }
            Fault::check_count(self.program.classes[class].bases.len(), self.peek().at, "base classes")?;
            let path = self.path(0).ok_or_else(|| self.expected("a base class"))?;
            if self.is_class_template(&path.name) && self.ahead(path.length).is("<") {
                self.skip(path.length + 1);
                if let Type::Class(base) = self.class_instance(&path.name)? {
                    self.program.classes[class].bases.push(base);
                }
                continue;
            }
            match self.meaning(path.qualifier.as_ref(), &path.name) {
                Some(Meaning::Type(Type::Class(base))) if self.program.classes[base].is_defined => {
                    self.program.classes[class].bases.push(base);
                }
                _ if &*path.name == "enable_shared_from_this" => {
                    self.skip(self.after_angles(path.length) - path.length)
                }
                _ if self.ahead(path.length).is("<") => {
                    let hint = "Keep one in a member instead.";
                    return Err(self.unsupported("Classes derived from the library's templates", hint));
                }
                _ => self.program.classes[class].foreign_bases.push(path.name),
            }
            self.skip(path.length);
        }
        Ok(())
    }

    fn members(&mut self, class: ClassId) -> Result<()> {
        let opener = self.expect("{")?;
        let outer = self.home.class.replace(class);
        self.program.classes[class].outer = outer;
        // A class inside a function is read as if it were outside, so that its members are members.
        let locals = self.scopes.split_off(1);
        for (key, meaning) in
            locals.iter().flatten().filter(|(_, meaning)| !matches!(meaning, Meaning::Object(_)))
        {
            self.scopes[0].insert(key.clone(), meaning.clone());
        }
        if outer.is_none() {
            self.declare_inner_classes()?;
        }
        while self.block_goes_on() {
            if self.peek().is_any("public protected private") && self.ahead(1).is(":") {
                self.skip(2);
                continue;
            } else if self.path(0).is_none() && !self.at("~") {
                return Err(self.expected("a member"));
            }
            self.define()?;
        }
        self.scopes.extend(locals);
        self.home.class = outer;
        self.program.classes[class].is_defined = true;
        self.program.completed.push(class);
        self.close("}", opener)
    }

    /// A method can use a class that is defined further down inside its own.
    fn declare_inner_classes(&mut self) -> Result<()> {
        let (mut depth, mut count) = (1, 0);
        while depth > 0 && self.ahead(count).kind != Kind::End {
            let (token, name) = (self.ahead(count), self.ahead(count + 1).clone());
            depth += i32::from(token.is("{")) - i32::from(token.is("}"));
            let is_enum = count > 0 && self.ahead(count - 1).is("enum");
            let is_defined = token.is_any("struct class")
                && !is_enum
                && self.is_name(count + 1)
                && self.ahead(count + 2).is_any("{ :");
            let is_generic = count > 0 && self.ahead(count - 1).is(">");
            if is_defined && !is_generic && self.meaning(None, &name.text).is_none() {
                Fault::check_count(self.program.classes.len(), name.at, "classes")?;
                self.program.classes.push(Class { name: name.text.clone(), at: name.at, ..Class::default() });
                self.declare(None, &name.text, Meaning::Type(Type::Class(self.program.classes.len() - 1)));
            }
            count += 1;
        }
        Ok(())
    }

    pub(super) fn enumeration(&mut self) -> Result<Type> {
        self.skip(1);
        let is_scoped = self.eat("class") || self.eat("struct");
        let name = if self.is_name(0) { self.next().text } else { Name::default() };
        if self.eat(":") {
            self.specifiers()?;
        }
        if !name.is_empty() && self.peek().is_any("{ ;") {
            self.declare_widely(&name, Meaning::Type(Type::INT));
        }
        if !self.at("{") {
            return Ok(Type::INT);
        }
        let (opener, mut value) = (self.next().at, 0.0);
        while !self.at("}") {
            let enumerator = self.name()?;
            let is_alias = self.at("=")
                && self.ahead(2).is_any(", }")
                && self.ahead(1).text.starts_with("GL")
                && self.meaning(None, &self.ahead(1).text).is_none();
            let mut alias = None;
            if is_alias {
                self.skip(1);
                alias = Some(Meaning::Alias(self.next().text));
            } else if self.eat("=") {
                let given = self.assignment()?;
                let hint = "Use numbers and earlier enumerators.";
                let unknown = || Fault::syntax(given.at, "An enumerator's value must be a constant.", hint);
                value = self.evaluate(&given).ok_or_else(unknown)?.0;
            }
            let meaning = alias.unwrap_or(Meaning::Constant(value, Type::INT));
            if !name.is_empty() {
                self.declare(Some(name.clone()), &enumerator, meaning.clone());
            }
            if !is_scoped {
                self.declare_widely(&enumerator, meaning);
            }
            value += 1.0;
            if !self.eat(",") {
                break;
            }
        }
        self.close("}", opener)?;
        Ok(Type::INT)
    }
}
