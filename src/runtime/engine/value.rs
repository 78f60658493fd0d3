//! Script values as plain Rust data. Arguments are converted before an API function runs, so that
//! no script code (a getter, a `valueOf`) can run in the middle of one.

use rquickjs::atom::PredefinedAtom;
use rquickjs::{Coerced, Ctx, IntoJs, Type};

use crate::runtime::dialects::user_matrix::Held;
use crate::trace::Arg;

/// Longer lists and texts are cut; no API call has a use for more.
const MAX_LENGTH: usize = 16_384;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Undefined,
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    /// Only ever given to a script, as a `Float64Array`.
    Matrix(Box<[f64; 16]>),
    /// The content of an `ArrayBuffer`.
    Bytes(std::rc::Rc<[u8]>),
    /// One of the program's own matrices.
    Held(Held),
    /// An object's numeric fields, and what it turns into as text and as a number.
    Record {
        fields: Vec<(String, f64)>,
        text: String,
        number: f64,
    },
}

impl Value {
    pub fn read(value: &rquickjs::Value) -> rquickjs::Result<Self> {
        if let Some(held) = Held::of(value) {
            return Ok(Self::Held(held));
        }
        let Some(object) = value.as_object().filter(|_| !value.is_function()) else {
            return Self::read_item(value);
        };
        // SAFETY: the value is alive, and no script runs before its bytes have been copied.
        if unsafe { rquickjs::qjs::JS_IsArrayBuffer(value.as_raw()) } {
            let buffer = rquickjs::ArrayBuffer::from_object(object.clone());
            return Ok(Self::Bytes(
                buffer.as_ref().and_then(|it| unsafe { it.as_bytes() }).unwrap_or_default().into(),
            ));
        }
        if let Some(length) = object.get::<_, rquickjs::Value>(PredefinedAtom::Length)?.as_number() {
            let length = (length as usize).min(MAX_LENGTH);
            let mut items = Vec::with_capacity(length);
            for index in 0..length as u32 {
                items.push(Self::read_item(&object.get(index)?)?);
            }
            return Ok(Self::List(items));
        }
        Self::read_item(value)
    }

    /// JavaScript's own conversion.
    #[inline(always)]
    pub fn number(&self) -> f64 {
        if let Self::Number(number) = self { *number } else { self.coerced() }
    }

    fn coerced(&self) -> f64 {
        match self {
            Self::Undefined | Self::Held(_) | Self::Bytes(_) => f64::NAN,
            Self::Null => 0.0,
            Self::Bool(flag) => f64::from(*flag),
            Self::Number(number) => *number,
            Self::Text(text) => number_from_text(text.trim()),
            Self::Record { number, .. } => *number,
            Self::List(_) | Self::Matrix(_) => number_from_text(self.text().trim()),
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Undefined => "undefined".into(),
            Self::Null => "null".into(),
            Self::Held(_) => "a matrix".into(),
            Self::Bytes(_) => "a buffer".into(),
            Self::Bool(flag) => flag.to_string(),
            Self::Number(number) if number.is_infinite() => number.to_string().replace("inf", "Infinity"),
            Self::Number(number) => (number + 0.0).to_string(),
            Self::Text(text) | Self::Record { text, .. } => text.clone(),
            Self::List(items) => items.iter().map(Self::text).collect::<Vec<_>>().join(","),
            Self::Matrix(entries) => Self::numbers(**entries).text(),
        }
    }

    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Text(text) => !text.is_empty(),
            Self::List(_) | Self::Matrix(_) | Self::Held(_) | Self::Bytes(_) | Self::Record { .. } => true,
            _ => self.number().abs() > 0.0,
        }
    }

    /// A list's items; any other value is its own one item.
    #[inline]
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            other => std::slice::from_ref(other),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        if let Self::Bytes(bytes) = self { bytes } else { &[] }
    }

    pub fn field(&self, name: &str) -> Option<f64> {
        let Self::Record { fields, .. } = self else { return None };
        fields.iter().find(|(key, _)| key == name).map(|(_, number)| *number)
    }

    pub fn numbers(numbers: impl IntoIterator<Item = f64>) -> Self {
        Self::List(numbers.into_iter().map(Self::Number).collect())
    }

    pub fn record<const N: usize>(fields: [(&str, f64); N]) -> Self {
        Self::Record {
            fields: fields.map(|(name, number)| (name.into(), number)).into(),
            text: String::new(),
            number: f64::NAN,
        }
    }

    /// As the trace keeps it.
    #[inline]
    pub fn to_arg(&self) -> Arg {
        match self {
            Self::Text(text) => Arg::Text(text.as_str().into()),
            Self::Record { text, .. } if !text.is_empty() => Arg::Text(text.as_str().into()),
            other => Arg::Number(other.number()),
        }
    }

    fn read_item(value: &rquickjs::Value) -> rquickjs::Result<Self> {
        if let Some(number) = value.as_number() {
            return Ok(Self::Number(number));
        }
        if let Some(held) = Held::of(value) {
            return Ok(Self::Held(held));
        }
        let text = || {
            let text = value.get::<Coerced<rquickjs::String>>()?.0.to_string();
            // Half of a surrogate pair cannot be Rust text.
            let text = text.unwrap_or_else(|_| char::REPLACEMENT_CHARACTER.into());
            let end = text.floor_char_boundary(MAX_LENGTH);
            Ok::<_, rquickjs::Error>(if end < text.len() { text[..end].to_owned() } else { text })
        };
        Ok(match (value.type_of(), value.as_object()) {
            (Type::Undefined | Type::Uninitialized, _) => Self::Undefined,
            (Type::Null, _) => Self::Null,
            (Type::Bool, _) => Self::Bool(value.as_bool() == Some(true)),
            (_, Some(object)) => {
                let fields = object.props::<String, rquickjs::Value>().take(32).flatten();
                let fields = fields.filter_map(|(key, field)| Some((key, field.as_number()?))).collect();
                Self::Record { fields, text: text()?, number: value.get::<Coerced<f64>>()?.0 }
            }
            _ => Self::Text(text()?),
        })
    }
}

impl<'js> IntoJs<'js> for Value {
    fn into_js(self, ctx: &Ctx<'js>) -> rquickjs::Result<rquickjs::Value<'js>> {
        match self {
            Self::Undefined | Self::Bytes(_) => ().into_js(ctx),
            Self::Null => rquickjs::Null.into_js(ctx),
            Self::Bool(flag) => flag.into_js(ctx),
            Self::Number(number) => number.into_js(ctx),
            Self::Text(text) => text.into_js(ctx),
            Self::List(items) => items.into_js(ctx),
            Self::Matrix(entries) => {
                rquickjs::TypedArray::<f64>::new_copy(ctx.clone(), &entries[..])?.into_js(ctx)
            }
            Self::Held(held) => held.hand_to(ctx),
            Self::Record { fields, .. } => {
                fields.into_iter().collect::<std::collections::BTreeMap<_, _>>().into_js(ctx)
            }
        }
    }
}

/// Empties a list of arguments. Most are numbers, which need no dropping.
#[inline(always)]
pub fn clear(values: &mut Vec<Value>) {
    while let Some(value) = values.pop() {
        if let Value::Number(_) = value {
            std::mem::forget(value);
        }
    }
}

fn number_from_text(text: &str) -> f64 {
    if let Some(digits) = text.strip_prefix("0x") {
        return u64::from_str_radix(digits, 16).map_or(f64::NAN, |whole| whole as f64);
    }
    if text.is_empty() { 0.0 } else { text.parse().unwrap_or(f64::NAN) }
}
