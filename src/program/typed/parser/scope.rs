//! What the parser must know of names: which are types, and the values of constants.

use std::f64::consts;

use rustc_hash::FxHashMap;

use super::Parser;
use crate::program::is_among;
use crate::program::typed::constant;
use crate::program::typed::lexer::Kind;
use crate::program::typed::syntax::{Expr, ExprKind, Name};
use crate::program::typed::types::Type;

/// The families of flags for calls that do nothing here, such as `SND_ASYNC`.
const IDLE_FLAGS: &str = "SND MB VK LC CP CLOCK STD FOREGROUND BACKGROUND SW SM BI SOIL STBI IL FIF";

#[derive(Clone)]
pub enum Meaning {
    Type(Type),
    /// An enumerator, which is replaced by its value.
    Constant(f64, Type),
    /// A variable or a function. A `const` integer has its value, for the lengths of arrays.
    Object(Option<f64>),
    /// An enumerator that is one of the API's constants, whose values only the runtime knows.
    Alias(Name),
}

/// Names after their qualifiers. A struct's tag has the qualifier `struct`.
pub type Scope = FxHashMap<(Option<Name>, Name), Meaning>;

/// A name with its last qualifier, and how many tokens the whole of it takes.
pub struct Path {
    pub qualifier: Option<Name>,
    pub name: Name,
    pub length: usize,
}

impl Parser {
    pub(super) fn path(&self, offset: usize) -> Option<Path> {
        const LONGEST: usize = 16;
        let is_rooted = self.ahead(offset).is("::");
        let (mut qualifier, mut length) = (is_rooted.then(Name::default), usize::from(is_rooted));
        let is_word = |count| self.ahead(offset + count).kind == Kind::Word;
        while is_word(length)
            && self.ahead(offset + length + 1).is("::")
            && is_word(length + 2)
            && length < LONGEST
        {
            qualifier = Some(self.ahead(offset + length).text.clone());
            length += 2;
        }
        is_word(length).then(|| Path {
            qualifier,
            name: self.ahead(offset + length).text.clone(),
            length: length + 1,
        })
    }

    pub(super) fn declare(&mut self, qualifier: Option<Name>, name: &Name, meaning: Meaning) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.insert((qualifier, name.clone()), meaning);
        }
    }

    /// Declares a type or an enumerator. One inside a class or a namespace is known outside it too.
    pub(super) fn declare_widely(&mut self, name: &Name, meaning: Meaning) {
        if let Some(qualifier) = self.qualifier() {
            self.declare(Some(qualifier), name, meaning.clone());
        }
        self.declare(None, name, meaning);
    }

    /// The class or namespace being read.
    pub(super) fn qualifier(&self) -> Option<Name> {
        let class = self.home.class.map(|class| self.program.classes[class].name.clone());
        class.or_else(|| self.home.namespace.clone())
    }

    pub(super) fn declared(&self, qualifier: Option<Name>, name: &Name) -> Option<&Meaning> {
        let key = (qualifier, name.clone());
        self.scopes.iter().rev().find_map(|scope| scope.get(&key))
    }

    pub(super) fn meaning(&self, qualifier: Option<&Name>, name: &Name) -> Option<Meaning> {
        let declared = match qualifier.map(|qualifier| &**qualifier) {
            Some("std") => self.declared(qualifier.cloned(), name),
            Some("") => self.scopes[0].get(&(None, name.clone())),
            Some(_) => self.declared(qualifier.cloned(), name).or_else(|| self.declared(None, name)),
            None => {
                let (plain, member) = ((None, name.clone()), (self.qualifier(), name.clone()));
                let member = member.0.is_some().then_some(&member);
                self.scopes
                    .iter()
                    .rev()
                    .find_map(|scope| scope.get(member.unwrap_or(&plain)).or(scope.get(&plain)))
            }
        };
        declared.cloned().or_else(|| if self.java { None } else { built_in(name) })
    }

    /// Whether the next word is one of C++, and not a name that a C program has declared.
    pub(super) fn at_keyword(&self, word: &str) -> bool {
        self.at(word) && self.declared(None, &self.peek().text).is_none()
    }

    pub(super) fn evaluate(&self, expression: &Expr) -> Option<(f64, Type)> {
        match &*expression.kind {
            ExprKind::Number(value, ty) => Some((*value, ty.clone())),
            ExprKind::Name(qualifier, name) => match self.meaning(qualifier.as_ref(), name)? {
                Meaning::Object(value) => Some((value?, Type::INT)),
                _ => None,
            },
            ExprKind::Unary(operator, operand) => {
                let (value, ty) = self.evaluate(operand)?;
                constant::unary(operator, (value, &ty))
            }
            ExprKind::Binary(operator, left, right) => {
                let (a, a_type) = self.evaluate(left)?;
                if &**operator == if a == 0.0 { "&&" } else { "||" } {
                    return Some((f64::from(a != 0.0), Type::Bool));
                }
                let (b, b_type) = self.evaluate(right)?;
                constant::binary(operator, (a, &a_type), (b, &b_type))
            }
            ExprKind::Conditional(condition, yes, no) => {
                self.evaluate(if self.evaluate(condition)?.0 == 0.0 { no } else { yes })
            }
            ExprKind::SizeOfType(Type::Int(bits, _)) => Some((f64::from(bits / 8), Type::SIZE)),
            ExprKind::Cast(ty, operand) if ty.is_number() => {
                Some((constant::narrow(self.evaluate(operand)?.0, ty), ty.clone()))
            }
            _ => None,
        }
    }
}

/// The names that the system's headers declare.
fn built_in(name: &Name) -> Option<Meaning> {
    let ty = match &**name {
        "bool" | "_Bool" => Type::Bool,
        "GLfloat" | "GLclampf" | "FLOAT" => Type::Float,
        "GLdouble" | "GLclampd" => Type::Double,
        "GLint" | "GLsizei" | "int32_t" | "BOOL" | "INT" | "LONG" | "wchar_t" | "errno_t" => Type::INT,
        "GLuint" | "GLenum" | "GLbitfield" | "uint32_t" | "uint" | "UINT" | "DWORD" => Type::UNSIGNED,
        "GLshort" | "int16_t" => Type::Int(16, true),
        "GLushort" | "uint16_t" | "ushort" | "WORD" => Type::Int(16, false),
        "GLbyte" | "GLchar" | "int8_t" | "TCHAR" | "_TCHAR" => Type::CHAR,
        "GLubyte" | "UCHAR" | "stbi_uc" | "GLboolean" | "uint8_t" | "BYTE" => Type::Int(8, false),
        "time_t" | "__time64_t" | "LONGLONG" | "streamsize" | "streampos" | "clock_t" | "int64_t"
        | "__int64" | "ptrdiff_t" | "ssize_t" | "intptr_t" => Type::LONG,
        "size_t" | "size_type" | "uint64_t" | "uintptr_t" | "ulong" | "ULONGLONG" => Type::SIZE,
        "GLvoid" | "VOID" => Type::Void,
        "LPSTR" | "LPCSTR" | "LPCTSTR" | "LPCWSTR" | "LPTSTR" => Type::CHAR.pointer(),
        "string" | "string_view" | "wstring" => Type::Text,
        "va_list" => Type::Unknown,
        "ostream" | "istream" | "stringstream" | "ostringstream" | "istringstream" => {
            Type::Library("Stream", [].into())
        }
        // A file's stream says whether it can be read.
        "ifstream" | "fstream" => Type::Library("Stream", [Type::CHAR].into()),
        "ofstream" => Type::Library("Stream", [Type::Void].into()),
        "GLsizeiptr" | "GLintptr" | "streamoff" => Type::LONG,
        "GLFWwindow" | "GLFWmonitor" | "GLFWvidmode" | "GLFWcursor" | "ImGuiIO" | "ImGuiStyle"
        | "ImDrawData" => Type::Opaque(name.clone()),
        "FILE" | "GLUquadric" | "GLUquadricObj" | "GLUnurbs" | "GLUnurbsObj" | "GLUtesselator" | "tm"
        | "timeval" | "timespec" | "timeb" | "_timeb" | "AUX_RGBImageRec" | "BITMAPFILEHEADER"
        | "BITMAPINFOHEADER" | "BITMAPINFO" | "RGBTRIPLE" | "RGBQUAD" | "SYSTEMTIME" | "exception"
        | "runtime_error" | "logic_error" | "out_of_range" | "invalid_argument" => Type::Opaque(name.clone()),
        _ => return built_in_constant(name),
    };
    Some(Meaning::Type(ty))
}

fn built_in_constant(name: &str) -> Option<Meaning> {
    let (value, ty) = match name {
        "true" => (1.0, Type::Bool),
        "false" => (0.0, Type::Bool),
        "TRUE" | "EXIT_FAILURE" | "SEEK_CUR" => (1.0, Type::INT),
        "FALSE" | "EXIT_SUCCESS" | "SEEK_SET" | "errno" | "__LINE__" => (0.0, Type::INT),
        "SEEK_END" => (2.0, Type::INT),
        "EOF" => (-1.0, Type::INT),
        "npos" => (-1.0, Type::SIZE),
        "RAND_MAX" | "INT_MAX" => (i32::MAX.into(), Type::INT),
        "INT_MIN" => (i32::MIN.into(), Type::INT),
        "ULONG_MAX" | "ULLONG_MAX" | "UINT64_MAX" | "SIZE_MAX" => (-1.0, Type::SIZE),
        "UINT_MAX" => (u32::MAX.into(), Type::UNSIGNED),
        "CLOCKS_PER_SEC" => (1e6, Type::LONG),
        "FLT_MAX" => (f32::MAX.into(), Type::Float),
        "FLT_MIN" => (f32::MIN_POSITIVE.into(), Type::Float),
        "FLT_EPSILON" => (f32::EPSILON.into(), Type::Float),
        "DBL_MAX" => (f64::MAX, Type::Double),
        "DBL_MIN" => (f64::MIN_POSITIVE, Type::Double),
        "DBL_EPSILON" => (f64::EPSILON, Type::Double),
        "INFINITY" | "HUGE_VAL" => (f64::INFINITY, Type::Double),
        "NAN" => (f64::NAN, Type::Double),
        "M_PI" => (consts::PI, Type::Double),
        "M_PI_2" => (consts::FRAC_PI_2, Type::Double),
        "M_PI_4" => (consts::FRAC_PI_4, Type::Double),
        "M_1_PI" => (consts::FRAC_1_PI, Type::Double),
        "M_2_PI" => (consts::FRAC_2_PI, Type::Double),
        "M_E" => (consts::E, Type::Double),
        "M_2_SQRTPI" => (consts::FRAC_2_SQRT_PI, Type::Double),
        "M_LN2" => (consts::LN_2, Type::Double),
        "MAX_PATH" | "_MAX_PATH" | "FILENAME_MAX" | "PATH_MAX" | "BUFSIZ" => (260.0, Type::INT),
        "SOIL_FLAG_INVERT_Y" => (16.0, Type::INT),
        "SOIL_FLAG_MIPMAPS" => (2.0, Type::INT),
        "CLK_TCK" => (1e6, Type::LONG),
        "M_SQRT2" => (consts::SQRT_2, Type::Double),
        "M_SQRT1_2" => (consts::FRAC_1_SQRT_2, Type::Double),
        "SOIL_load_OGL_texture" | "SOIL_load_image" | "SOIL_free_image_data" | "SOIL_last_result" => {
            return None;
        }
        _ if name.starts_with("ImGui") && name.contains('_') && !name.starts_with("ImGui_") => {
            (0.0, Type::INT)
        }
        _ if name.split_once('_').is_some_and(|(family, _)| is_among(family, IDLE_FLAGS)) => (0.0, Type::INT),
        _ => return None,
    };
    Some(Meaning::Constant(value, ty))
}
