//! The bytes of buffers, and how a draw reads vertices from them.

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use glam::DVec4;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::runtime::engine::value::Value;
use crate::runtime::record::api::Args;

pub const MAX_ATTRIBUTES: usize = 16;
const MAX_BYTES: usize = 64 << 20;

/// How the script lists an attribute: its location, its buffer, its size, its type, whether it is normalised, its
/// stride, its offset and its divisor. With no buffer, its four numbers follow that.
const ITEM: usize = 8;

/// By a hash of their content. The script has them too, and hands over again any that has been dropped.
#[derive(Default)]
pub struct Buffers {
    all: FxHashMap<u64, Rc<[u8]>>,
    bytes: usize,
}

#[derive(Clone, Default)]
pub enum Attribute {
    #[default]
    Unused,
    Constant(DVec4),
    Array {
        bytes: Rc<[u8]>,
        size: usize,
        kind: u32,
        is_normalised: bool,
        stride: usize,
        offset: usize,
        divisor: usize,
    },
}

/// What one draw reads.
pub struct Vertices {
    pub attributes: [Attribute; MAX_ATTRIBUTES],
    pub instance: usize,
    /// The same for draws that read the same.
    pub key: u64,
    /// The same for draws whose attributes have the same sizes and constants.
    pub layout: u64,
}

impl Buffers {
    /// Returns its key, which a script's number can hold.
    pub fn store(&mut self, value: &Value) -> f64 {
        let Value::Bytes(bytes) = value else { return 0.0 };
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        let key = (hasher.finish() >> 12) | 1;
        if self.all.insert(key, bytes.clone()).is_none() {
            self.bytes += bytes.len() + 64;
        }
        key as f64
    }

    pub fn get(&self, key: f64) -> Option<&Rc<[u8]>> {
        self.all.get(&(key as u64))
    }

    pub fn trim(&mut self) {
        if self.bytes > MAX_BYTES {
            *self = Self::default();
        }
    }
}

/// The size of one of OpenGL's types.
pub fn width(kind: u32) -> usize {
    match kind {
        0x1400 | 0x1401 => 1,
        0x1402 | 0x1403 => 2,
        0x140A => 8,
        _ => 4,
    }
}

/// A number, and the largest that its type can hold if it is whole.
pub fn read(bytes: &[u8], at: usize, kind: u32) -> Option<(f64, f64)> {
    let rest = bytes.get(at..)?;
    Some(match kind {
        0x1400 => (i8::from_le_bytes(*rest.first_chunk()?).into(), 127.0),
        0x1401 => ((*rest.first()?).into(), 255.0),
        0x1402 => (i16::from_le_bytes(*rest.first_chunk()?).into(), 32767.0),
        0x1403 => (u16::from_le_bytes(*rest.first_chunk()?).into(), 65535.0),
        0x1404 => (i32::from_le_bytes(*rest.first_chunk()?).into(), i32::MAX.into()),
        0x1405 => (u32::from_le_bytes(*rest.first_chunk()?).into(), u32::MAX.into()),
        0x140A => (f64::from_le_bytes(*rest.first_chunk()?), 1.0),
        _ => (f32::from_le_bytes(*rest.first_chunk()?).into(), 1.0),
    })
}

impl Vertices {
    /// There are none if one of the buffers has been dropped.
    pub fn new(listed: &[Value], buffers: &Buffers) -> Option<Self> {
        let (mut attributes, mut layout) =
            (<[Attribute; MAX_ATTRIBUTES]>::default(), rustc_hash::FxHasher::default());
        for item in listed.as_chunks::<ITEM>().0 {
            let [location, buffer, size, kind, is_normalised, stride, offset, divisor] = Args(item).numbers();
            let attribute = if buffer == 0.0 {
                [kind, is_normalised, stride].map(f64::to_bits).hash(&mut layout);
                Attribute::Constant(DVec4::new(size, kind, is_normalised, stride))
            } else {
                let (size, kind) = ((size as usize).clamp(1, 4), kind as u32);
                let stride = if stride > 0.0 { stride as usize } else { size * width(kind) };
                let (bytes, is_normalised) = (buffers.get(buffer)?.clone(), is_normalised > 0.0);
                Attribute::Array {
                    bytes,
                    size,
                    kind,
                    is_normalised,
                    stride,
                    offset: offset as usize,
                    divisor: divisor as usize,
                }
            };
            (location.to_bits(), size.to_bits(), buffer == 0.0).hash(&mut layout);
            attributes[location as usize % MAX_ATTRIBUTES] = attribute;
        }
        let key = FxBuildHasher.hash_one(
            listed.iter().map(|value| value.number().to_bits().rotate_left(32)).collect::<Vec<_>>(),
        );
        Some(Self { attributes, instance: 0, key, layout: layout.finish() })
    }

    /// Past the end of its buffer an attribute is zero, as browsers now have it.
    pub fn get(&self, location: usize, vertex: u32) -> DVec4 {
        match &self.attributes[location % MAX_ATTRIBUTES] {
            Attribute::Unused => DVec4::W,
            Attribute::Constant(value) => *value,
            &Attribute::Array { ref bytes, size, kind, is_normalised, stride, offset, divisor } => {
                let index = self.instance.checked_div(divisor).unwrap_or(vertex as usize);
                let (start, mut value) = (offset.saturating_add(index.saturating_mul(stride)), DVec4::W);
                for axis in 0..size {
                    let Some((number, largest)) = read(bytes, start.saturating_add(axis * width(kind)), kind)
                    else {
                        break;
                    };
                    value[axis] = if is_normalised { number / largest } else { number };
                }
                value
            }
        }
    }

    /// How many numbers an attribute has, if it differs from vertex to vertex.
    pub fn size(&self, location: usize) -> Option<usize> {
        match self.attributes.get(location)? {
            Attribute::Array { size, divisor: 0, .. } => Some(*size),
            _ => None,
        }
    }

    /// Those of some inputs that are such attributes.
    pub fn varying(&self, inputs: u128) -> impl Iterator<Item = usize> + '_ {
        (0..MAX_ATTRIBUTES)
            .filter(move |&location| inputs >> location & 1 == 1 && self.size(location).is_some())
    }
}
