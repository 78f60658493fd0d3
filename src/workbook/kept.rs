//! A program in the two forms that leave the workbench: stored in the browser, and in a link.

use std::collections::BTreeMap;
use std::rc::Rc;

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::program::{MAX_SOURCE_BYTES, Source};
use crate::trace::{Bitmap, Pose};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Kept {
    name: String,
    text: String,
    /// In base 64, by file name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    images: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sight: Option<Sight>,
}

/// How a program is being looked at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sight {
    pub pose: Pose,
    /// The rows whose transforms have been given sliders.
    pub sliders: Vec<u32>,
    pub time: f64,
    pub step: Option<usize>,
    pub selected: Option<usize>,
    pub base: Option<usize>,
    pub camera: Option<Camera>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    pub pan: [f64; 2],
    pub zoom: f64,
    pub orbit: [f64; 2],
    pub perspective: Option<bool>,
}

/// A JSON object that starts with the number of its format.
pub fn encode(record: &impl Serialize) -> String {
    let fields = serde_json::to_string(record).expect("a record is plain data");
    format!("{{\"format\":{FORMAT},{}", &fields[1..])
}

pub fn decode<T: DeserializeOwned>(record: &str) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let damaged = |_| "it is damaged".to_owned();
    match serde_json::from_str::<Versioned>(record).map_err(damaged)?.format {
        FORMAT => serde_json::from_str(record).map_err(damaged),
        other => Err(format!("it is in format {other}, and this version reads format {FORMAT}")),
    }
}

pub fn store(source: &Source) -> String {
    let mut kept = Kept::bare(source);
    for (name, image) in &source.images {
        kept.images.insert(name.clone(), BASE64_STANDARD.encode(&image.encoded));
    }
    encode(&kept)
}

pub fn restore(stored: &str) -> Result<Source, String> {
    decode::<Kept>(stored)?.source()
}

/// What follows `#/open/` in a link: the stored form without its images, deflated, in base 64.
pub fn to_link(source: &Source, sight: Option<Sight>) -> String {
    let record = encode(&Kept { sight, ..Kept::bare(source) });
    BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(record.as_bytes(), 9))
}

pub fn from_link(code: &str) -> Result<(Source, Sight), String> {
    const CUT: &str = "it is damaged, or was cut short when it was copied";
    let packed = BASE64_URL_SAFE_NO_PAD.decode(code).map_err(|_| CUT)?;
    // Escapes may double a text's length.
    let stored =
        miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, 2 * MAX_SOURCE_BYTES + 65536);
    let stored = stored.map_err(|error| match error.status {
        miniz_oxide::inflate::TINFLStatus::HasMoreOutput => "its program is past the limit of 1 MB",
        _ => CUT,
    })?;
    let kept = Kept { images: BTreeMap::new(), ..decode(&String::from_utf8_lossy(&stored))? };
    Ok((kept.source()?, kept.sight.unwrap_or_default()))
}

impl Kept {
    fn bare(source: &Source) -> Self {
        let (name, text) = (source.files()[0].name.clone(), source.text().to_owned());
        Self { name, text, images: BTreeMap::new(), sight: None }
    }

    fn source(&self) -> Result<Source, String> {
        let mut source = Source::new(&self.text).named(&self.name);
        for (name, encoded) in &self.images {
            let bytes = BASE64_STANDARD.decode(encoded).map_err(|_| "an image in it is damaged")?;
            source.images.insert(name.clone(), Rc::new(Bitmap::decode(bytes)?));
        }
        Ok(source)
    }
}
