//! Calls of what the program does not define: the library's functions, and the runtime's.

use super::Emitter;
use super::link::{callback_name, spell};
use super::value::{Form, Value, callee};
use crate::program::typed::catalog::Entry;
use crate::program::typed::fault::{Extent, Fault, Result};
use crate::program::typed::types::Type;
use crate::trace::Code;

impl Emitter<'_> {
    pub(super) fn not_in_library(&self, owner: &str, name: &str, at: Extent) -> Fault {
        let message = format!("`{name}` of `{owner}` is not supported.");
        Fault::new(Code::Unsupported, at, &message, "Check the spelling, or do it with a loop of your own.")
    }

    /// A plain call by name, for the runtime to answer.
    pub(super) fn api_call(&mut self, name: &str, arguments: Vec<Value>, at: Extent) -> Result<Value> {
        let entry = self.catalog.function("api", name, arguments.len());
        let ty =
            entry.map_or(Type::Unknown, |entry| self.letter_type(entry.result, &Type::Unknown, &arguments));
        let reads_on = ["Matrix", "glGet", "glMap", "Pointer"].iter().any(|part| name.contains(part));
        let arguments = arguments.into_iter().map(|argument| match &argument.form {
            // `m[0]` is the start of the whole matrix.
            Form::Element(rows, index)
                if reads_on && index == "0" && matches!(argument.ty, Type::Array(..)) && !self.java =>
            {
                argument.map(rows.clone(), argument.ty.clone().pointer())
            }
            _ => argument,
        });
        let arguments =
            self.api_arguments(entry.map_or("", |entry| entry.parameters), arguments.collect())?;
        let spelt = self.free_name(&if self.java { callback_name(name) } else { name.to_owned() });
        let code = format!("{}{spelt}({arguments})", self.mark(at));
        let code = self.stopping_at(name, code);
        self.context.opens_file |= name == "stbi_load";
        Ok(Value::new(if ty == Type::Float { format!("$cFloat({code})") } else { code }, ty, at))
    }

    pub(super) fn api_arguments(&mut self, letters: &str, arguments: Vec<Value>) -> Result<String> {
        let mut codes = Vec::new();
        for (position, argument) in arguments.into_iter().enumerate() {
            let argument = self.settled(argument)?;
            let argument = self.user_conversion(argument, &Type::Unknown.pointer())?;
            codes.push(match (letter(letters, position), &argument.ty) {
                ("s", _) => self.text(argument)?,
                (letter, _) if letter != "." => {
                    self.convert(argument, &self.letter_type(letter, &Type::Unknown, &[]))?.code
                }
                (_, Type::Int(64, _)) => format!("$cReal({})", argument.code),
                _ if self.java || matches!(argument.form, Form::Literal) => argument.code,
                (_, ty)
                    if ty.pointee() == Some(&Type::CHAR)
                        || ty.is_c_string() && matches!(ty, Type::Pointer(_)) =>
                {
                    let helper = if ty.pointee() == Some(&Type::CHAR) { "$cTextOrNull" } else { "$cView" };
                    format!("{helper}({})", argument.code)
                }
                (_, Type::Array(element, _)) if element.is_number() => argument.code,
                (_, Type::Array(..) | Type::Pointer(_)) => match argument.ty.argument(0) {
                    Type::Function(_) | Type::Opaque(_) => argument.code,
                    _ => format!("$cView({})", argument.code),
                },
                _ => self.convert(argument, &Type::Unknown)?.code,
            });
        }
        Ok(codes.join(", "))
    }

    pub(super) fn library_method(
        &mut self,
        object: Value,
        name: &str,
        mut arguments: Vec<Value>,
        at: Extent,
    ) -> Result<Value> {
        let owners: [&str; 3] = match (&object.ty, self.java) {
            (Type::Text, false) => ["String", "", ""],
            (Type::Text, true) => ["Chars", "Object", ""],
            (&Type::Library(owner @ ("Queue" | "Map" | "Set"), _), _) => [owner, "Vector", ""],
            (Type::Library("HashSet", _), _) => ["HashSet", "List", "Object"],
            (Type::Library(owner, _), _) => [owner, "Object", ""],
            (&Type::Class(class), true) if self.program.classes[class].is_enum => ["Enum", "Object", ""],
            (ty, true) if self.is_pvector(ty) => ["pvector", "Object", ""],
            (Type::Pointer(_), _) if name == "get" || name == "lock" => return Ok(object),
            (Type::Pointer(_), _) if name == "expired" => {
                return Ok(object.map(format!("({} == null)", object.code), Type::Bool));
            }
            (Type::Pointer(_), _) if name == "reset" => {
                let null = Value::null(Type::Null, at);
                return self.store(object, arguments.into_iter().next().unwrap_or(null));
            }
            _ => ["Object", "method", ""],
        };
        if name == "insert"
            && owners[0] == "Vector"
            && let [_, list] = &mut arguments[..]
            && (matches!(list.form, Form::List(_)) || *list.ty.referent() == object.ty)
            && !object.ty.argument(0).is_aggregate()
        {
            *list = self.convert(list.clone(), &object.ty)?;
            let code =
                format!("$cVector.insertAll({}, {}, {})", object.code, arguments[0].code, arguments[1].code);
            return Ok(object.map(code, object.ty.argument(0).pointer()));
        }
        let is_range = arguments.first().is_some_and(|first| first.ty.pointee().is_some());
        let name = if name == "assign" && owners[0] == "Vector" && is_range { "assignRange" } else { name };
        let entry = owners.iter().find_map(|owner| self.catalog.function(owner, name, arguments.len()));
        match entry {
            Some(entry) if entry.owner.starts_with(char::is_uppercase) => {
                self.library_call(entry, name, Some(object), arguments, at)
            }
            _ if self.is_open(&object.ty) => {
                let ty = entry
                    .map_or(Type::Unknown, |entry| self.letter_type(entry.result, &object.ty, &arguments));
                let arguments = self.api_arguments(if name == "text" { "s." } else { "" }, arguments)?;
                Ok(Value::new(
                    format!("{}{}.{}({arguments})", self.mark(at), callee(&object.code), spell(name)),
                    ty,
                    at,
                ))
            }
            _ if matches!(object.ty, Type::Library(..) | Type::Text) => {
                Err(self.not_in_library(&self.describe(&object.ty), name, at))
            }
            _ => Err(self.no_member(&object.ty, name, at)),
        }
    }

    pub(super) fn library_call(
        &mut self,
        entry: Entry,
        name: &str,
        object: Option<Value>,
        mut arguments: Vec<Value>,
        at: Extent,
    ) -> Result<Value> {
        self.context.opens_file |= matches!(name, "fopen" | "fopen_s" | "open");
        let mut steps = String::new();
        let object =
            if entry.result == "!" { object.map(|object| self.pinned(object, &mut steps)) } else { object };
        let receiver = object.as_ref().map_or(Type::Unknown, |object| object.ty.clone());
        if name == "open" && receiver.argument(0) == Type::Void {
            arguments.clear();
        } else if name.starts_with("emplace") {
            arguments = vec![self.construct(&receiver.element().unwrap_or(Type::Unknown), arguments, at)?];
        }
        let mut ty = self.letter_type(entry.result, &receiver, &arguments);
        if entry.owner == "Sketch"
            && entry.result.len() == 1
            && ty.is_number()
            && arguments.first().is_some_and(|first| first.ty.pointee().is_some())
        {
            ty = ty.array();
        }
        let mut codes: Vec<String> = object.iter().map(|object| object.code.clone()).collect();
        let letters = entry.parameters.trim_start_matches('z');
        if entry.parameters.starts_with('z') {
            let first = arguments.first().map_or(Type::Unknown, |first| first.ty.clone());
            codes.push(self.shape(&receiver.element().unwrap_or(if self.java {
                first.argument(0)
            } else {
                first
            }))?);
        }
        let first: Vec<Value> =
            arguments.iter().take(1).map(|first| first.map(String::new(), first.ty.clone())).collect();
        for (position, argument) in arguments.into_iter().enumerate() {
            codes.push(self.library_argument(letter(letters, position), argument, &receiver, &first)?);
        }
        let code = format!("$c{}.{name}({})", entry.owner, codes.join(", "));
        let code = match ty {
            Type::Float => format!("$cFloat({code})"),
            Type::Text if self.java && entry.result == "s" && entry.owner != "Enum" => {
                format!("$cBuilt({code})")
            }
            _ => code,
        };
        match (object, &ty) {
            (Some(object), _) if entry.result == "!" => {
                let stored = self.store(object, Value::new(code, Type::Text, at))?;
                Ok(stored.map(format!("({steps}{})", stored.code), Type::Text))
            }
            (_, Type::Reference(target)) => Ok(Value::pointee(code, (**target).clone(), at)),
            _ => Ok(Value { form: Form::Shared, ..Value::new(code, ty, at) }),
        }
    }

    fn library_argument(
        &mut self,
        letter: &str,
        argument: Value,
        receiver: &Type,
        first: &[Value],
    ) -> Result<String> {
        let argument = if letter == "E" { argument } else { self.settled(argument)? };
        Ok(match letter {
            "s" => self.text(argument)?,
            "r" => self.address(argument).code,
            "k" => format!("{}, {}", argument.code, self.kind(&argument.ty)),
            "m" => {
                let element = argument.ty.argument(0);
                let (shape, size) = (self.shape(element.leaf())?, self.links.layout(element.leaf()).0);
                let is_nested = matches!(element, Type::Array(..));
                let pointer = if is_nested && !element.leaf().is_aggregate() {
                    format!("$cFlat({})", argument.code)
                } else {
                    argument.code
                };
                if is_nested && element.leaf().is_aggregate() {
                    return Ok(format!(
                        "{pointer}, {}, {}",
                        self.shape(&element)?,
                        self.links.layout(&element).0
                    ));
                }
                format!("{pointer}, {shape}, {size}")
            }
            "." if matches!(argument.ty, Type::Function(_)) => argument.code,
            _ => self.convert(argument, &self.letter_type(letter, receiver, first))?.code,
        })
    }

    /// The type that the catalog means by some letters.
    pub(super) fn letter_type(&self, letters: &str, receiver: &Type, arguments: &[Value]) -> Type {
        let inner = || self.letter_type(&letters[1..], receiver, arguments);
        let argument =
            |index: usize| arguments.get(index).map_or(Type::Unknown, |argument| argument.ty.clone());
        let held = |index| if self.java { argument(index) } else { argument(index).decayed() };
        let ty = match letters.bytes().next().unwrap_or(b'?') {
            b'v' => Type::Void,
            b'b' => Type::Bool,
            b'c' if self.java => Type::JAVA_CHAR,
            b'c' => Type::CHAR,
            b'B' => Type::Int(8, false),
            b'i' => Type::INT,
            b'u' => Type::UNSIGNED,
            b'l' => Type::LONG,
            b'L' => Type::SIZE,
            b'f' => Type::Float,
            b'd' => Type::Double,
            b's' | b'!' => Type::Text,
            b'p' => Type::CHAR.pointer(),
            b'x' => Type::Void.pointer(),
            b'o' => Type::Library(if self.java { "Printer" } else { "Stream" }, [].into()),
            b'V' => Type::Opaque("PVector".into()),
            b'T' => receiver.argument(0),
            b'U' => receiver.argument(1),
            b'E' => receiver.element().unwrap_or(Type::Unknown),
            b'S' => receiver.clone(),
            b'N' => Type::Library("Entry", [receiver.argument(0), receiver.argument(1)].into()),
            b'I' => Type::Library("Iterator", [receiver.argument(0)].into()),
            b'1' => held(0),
            b'e' => argument(0).argument(0),
            b'P' => Type::Library("Pair", (0..arguments.len().max(2)).map(held).collect()),
            b'n' => arguments.iter().fold(Type::INT, |ty, argument| ty.common(argument.ty.leaf())),
            b'*' => inner().pointer(),
            b'&' => Type::Reference(inner().into()),
            b'[' => inner().array(),
            b'<' if letters == "<1" => Type::Library("List", [argument(0).leaf().clone()].into()),
            b'<' => Type::Library("List", [inner()].into()),
            _ => Type::Unknown,
        };
        if ty.is_too_big() { Type::Unknown } else { ty }
    }
}

/// The letter for a parameter. The last one serves for all after it.
fn letter(letters: &str, position: usize) -> &str {
    let position = position.min(letters.len().saturating_sub(1));
    letters.get(position..=position).unwrap_or(".")
}
