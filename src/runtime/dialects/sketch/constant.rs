//! The named constants. Both dialects get Processing's numbers, and p5.js's texts are understood too.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_3, FRAC_PI_4, PI, TAU};
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::runtime::engine::value::Value;

pub const BLENDS: [(&str, &str); 12] = [
    ("ADD", "lighter"),
    ("DARKEST", "darken"),
    ("LIGHTEST", "lighten"),
    ("DIFFERENCE", "difference"),
    ("EXCLUSION", "exclusion"),
    ("MULTIPLY", "multiply"),
    ("SCREEN", "screen"),
    ("REMOVE", "destination-out"),
    ("OVERLAY", "overlay"),
    ("HARD_LIGHT", "hard-light"),
    ("SOFT_LIGHT", "soft-light"),
    ("REPLACE", "copy"),
];

const CONSTANTS: &[(f64, &str)] = &[
    (PI, "PI"),
    (TAU, "TWO_PI TAU"),
    (FRAC_PI_2, "HALF_PI"),
    (FRAC_PI_3, "THIRD_PI"),
    (FRAC_PI_4, "QUARTER_PI"),
    (PI / 180.0, "DEG_TO_RAD"),
    (180.0 / PI, "RAD_TO_DEG"),
    (1e-4, "EPSILON"),
    (0.0, "CORNER BASELINE GROUP ARROW CLAMP"),
    (1.0, "CORNERS RGB OPEN SQUARE BLEND CROSS NORMAL REPEAT"),
    (2.0, "RADIUS ARGB CLOSE CHORD ROUND POINT IMAGE"),
    (3.0, "CENTER DIAMETER HSB PIE POINTS"),
    (4.0, "HSL PROJECT LINE"),
    (5.0, "LINES"),
    (8.0, "MITER TRIANGLE BACKSPACE"),
    (9.0, "TRIANGLES TAB"),
    (10.0, "TRIANGLE_STRIP"),
    (11.0, "TRIANGLE_FAN"),
    (12.0, "HAND"),
    (13.0, "RETURN MOVE"),
    (16.0, "QUAD SHIFT"),
    (17.0, "QUADS CONTROL"),
    (18.0, "QUAD_STRIP ALT OPTION"),
    (20.0, "POLYGON TESS PATH"),
    (27.0, "ESC ESCAPE"),
    (30.0, "RECT"),
    (31.0, "ELLIPSE"),
    (32.0, "BEVEL ARC"),
    (37.0, "LEFT LEFT_ARROW"),
    (38.0, "UP UP_ARROW"),
    (39.0, "RIGHT RIGHT_ARROW"),
    (40.0, "DOWN DOWN_ARROW SPHERE"),
    (41.0, "BOX"),
    (101.0, "TOP"),
    (102.0, "BOTTOM"),
    (127.0, "DELETE"),
    (1001.0, "P2D P2DHDR"),
    (1010.0, "JAVA2D FX2D"),
    (1002.0, "WEBGL WEBGL2 P3D OPENGL"),
    (1003.0, "DEGREES"),
    (1004.0, "RADIANS"),
    (1005.0, "BOLD BOLDITALIC"),
    (
        1006.0,
        "ITALIC TEXT WAIT WORD CHAR MODEL SHAPE GRID AXES PORTRAIT LANDSCAPE BLUR GRAY INVERT THRESHOLD POSTERIZE VIDEO",
    ),
    (
        1008.0,
        "AUTO AUDIO LABEL FALLBACK COVER CONTAIN LINEAR NEAREST MIRROR OPAQUE ERODE DILATE SUBTRACT DODGE BURN",
    ),
    (
        1009.0,
        "FLAT SMOOTH RGBA ALPHA TEXTURE SIMPLE FULL ENABLE_STROKE_PURE DISABLE_OPTIMIZED_STROKE ENABLE_STROKE_PERSPECTIVE",
    ),
    (i32::MAX as f64, "MAX_INT"),
    (i32::MIN as f64, "MIN_INT"),
    (f32::MAX as f64, "MAX_FLOAT"),
    (f32::MIN as f64, "MIN_FLOAT"),
    (1007.0, "ENABLE_DEPTH_SORT ENABLE_DEPTH_MASK"),
    (1011.0, "ENABLE_DEPTH_TEST"),
    (1012.0, "DISABLE_DEPTH_TEST"),
    (1013.0, "DISABLE_DEPTH_MASK"),
    (65535.0, "CODED"),
];

pub fn all() -> Value {
    Value::Record {
        fields: entries().map(|(name, value)| (name.to_owned(), value)).collect(),
        text: String::new(),
        number: 0.0,
    }
}

pub fn value(name: &str) -> f64 {
    static VALUES: LazyLock<FxHashMap<&str, f64>> = LazyLock::new(|| entries().collect());
    VALUES.get(name).copied().unwrap_or(f64::NAN)
}

/// Which of some constants a value is, or the empty text.
pub fn word(value: &Value, among: &[&'static str]) -> &'static str {
    let is_it = |name: &&str| match value {
        Value::Text(text) => text.eq_ignore_ascii_case(name),
        Value::Number(number) => self::value(name) == *number,
        _ => false,
    };
    among.iter().copied().find(is_it).unwrap_or("")
}

fn entries() -> impl Iterator<Item = (&'static str, f64)> {
    let plain = CONSTANTS.iter().flat_map(|(value, names)| names.split(' ').map(|name| (name, *value)));
    plain.chain((2000..).zip(BLENDS).map(|(value, (name, _))| (name, value.into())))
}
