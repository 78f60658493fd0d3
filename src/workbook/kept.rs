//! Records with a format number, and a program as a link carries it.

use std::collections::BTreeMap;
use std::rc::Rc;

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::program::{MAX_SOURCE_BYTES, Source};
use crate::trace::{Bitmap, Pose};

/// A link with no view has not changed since format 1, and keeps that number so that an older site opens it.
const LINK_FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Kept {
    name: String,
    text: String,
    /// In base 64, by file name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    images: BTreeMap<String, String>,
    #[serde(default, rename = "sight", skip_serializing_if = "Option::is_none")]
    view: Option<ViewState>,
}

/// How a program is being looked at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ViewState {
    pub pose: Pose,
    /// The rows whose transforms have been given sliders.
    pub sliders: Vec<u32>,
    pub time: f64,
    pub step: Option<usize>,
    /// The chosen items by their places in the tree's list, which starts with the parts in the order drawn.
    pub selected: Option<usize>,
    pub base: Option<usize>,
    /// The same by their steps, which no change to the tree's rules can shift. These win where a link has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected_at: Option<ItemAt>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base_at: Option<ItemAt>,
    pub camera: Option<Camera>,
    /// The part that is looked through: its name, and which of that name, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub through: Option<(String, usize)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compare: Option<Comparison>,
}

/// The program that it is compared with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub name: String,
    pub text: String,
    /// It lies over the program, and not beside it.
    pub ghost: bool,
}

/// An item of the tree, by its step and its place among the items of that step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemAt {
    pub step: u32,
    pub nth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    pub pan: [f64; 2],
    pub zoom: f64,
    pub orbit: [f64; 2],
    pub perspective: Option<bool>,
}

/// In format 1.
pub fn encode(record: &impl Serialize) -> String {
    encode_as(1, record)
}

/// A JSON object that starts with the number of its format.
pub fn encode_as(format: u32, record: &impl Serialize) -> String {
    let fields = serde_json::to_string(record).expect("a record is plain data");
    format!("{{\"format\":{format},{}", &fields[1..])
}

pub fn decode<T: DeserializeOwned>(record: &str) -> Result<T, String> {
    decode_up_to(1, record).map(|(_, decoded)| decoded)
}

/// Returns the record's format too.
pub fn decode_up_to<T: DeserializeOwned>(newest: u32, record: &str) -> Result<(u32, T), String> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let damaged = |_| "it is damaged".to_owned();
    let format = serde_json::from_str::<Versioned>(record).map_err(damaged)?.format;
    if !(1..=newest).contains(&format) {
        return Err(format!("it is in format {format}, and this version reads up to format {newest}"));
    }
    Ok((format, serde_json::from_str(record).map_err(damaged)?))
}

/// Reads a program that was stored in format 1, with its images inside it.
pub fn restore(stored: &str) -> Result<Source, String> {
    decode::<Kept>(stored)?.source()
}

/// What follows `#/open/` in a link: the text without its images, deflated, in base 64.
pub fn to_link(source: &Source, view: Option<ViewState>) -> String {
    let format = if view.is_some() { LINK_FORMAT } else { 1 };
    let (name, text) = (source.name().to_owned(), source.text().to_owned());
    let record = encode_as(format, &Kept { name, text, images: BTreeMap::new(), view });
    BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(record.as_bytes(), 9))
}

pub fn from_link(code: &str) -> Result<(Source, ViewState), String> {
    const CUT: &str = "it is damaged, or was cut short when it was copied";
    let packed = BASE64_URL_SAFE_NO_PAD.decode(code).map_err(|_| CUT)?;
    // There may be two texts, and escapes may double their length.
    let stored =
        miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, 4 * MAX_SOURCE_BYTES + 65536);
    let stored = stored.map_err(|error| match error.status {
        miniz_oxide::inflate::TINFLStatus::HasMoreOutput => "its program is past the limit of 1 MB",
        _ => CUT,
    })?;
    let kept =
        Kept { images: BTreeMap::new(), ..decode_up_to(LINK_FORMAT, &String::from_utf8_lossy(&stored))?.1 };
    Ok((kept.source()?, kept.view.unwrap_or_default()))
}

impl Kept {
    fn source(&self) -> Result<Source, String> {
        let mut source = Source::new(&self.text).named(&self.name);
        for (name, encoded) in &self.images {
            let bytes = BASE64_STANDARD.decode(encoded).map_err(|_| "an image in it is damaged")?;
            source.images.insert(name.clone(), Rc::new(Bitmap::decode(bytes)?));
        }
        Ok(source)
    }
}
