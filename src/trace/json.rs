//! The public JSON form of a trace, format 1. See docs/interfaces.md.

use serde::{Serialize, Serializer};

use super::{Arg, Diagnostic, Dialect, Joint, Kind, Pose, Trace, Unit};

/// A trace with its joints and its tree, ready for `serde_json`, which writes a number that is not finite as null.
#[derive(Serialize)]
pub struct TraceJson<'a> {
    format: u32,
    dialect: Dialect,
    joints: Vec<JointJson<'a>>,
    #[serde(serialize_with = "serialize_steps")]
    steps: (&'a Trace, Vec<(u32, &'a str)>),
    parts: Vec<PartJson<'a>>,
    diagnostics: &'a [Diagnostic],
}

/// A node of the model's tree.
#[derive(Serialize)]
pub struct PartJson<'a> {
    pub name: &'a str,
    pub parent: Option<usize>,
    pub step: u32,
    pub link: Option<LinkKind>,
}

/// Why a node of the tree hangs from its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LinkKind {
    /// A joint lies between them.
    Joint,
    /// None does, and the program says so.
    Declared,
    /// None does, and the code groups them.
    Code,
}

impl<'a> TraceJson<'a> {
    /// `files` has each file's first row and its path, if the program has several.
    pub fn new(
        trace: &'a Trace,
        files: Vec<(u32, &'a str)>,
        joints: &'a [Joint],
        pose: &Pose,
        parts: Vec<PartJson<'a>>,
        diagnostics: &'a [Diagnostic],
    ) -> Self {
        let joints = joints.iter().map(|joint| JointJson {
            name: &joint.name,
            kind: joint.kind.name(),
            unit: joint.unit(),
            min: joint.min,
            max: joint.max,
            value: joint.value(pose),
        });
        Self {
            format: 1,
            dialect: trace.dialect,
            joints: joints.collect(),
            steps: (trace, files),
            parts,
            diagnostics,
        }
    }
}

#[derive(Serialize)]
struct JointJson<'a> {
    name: &'a str,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<Unit>,
    min: f64,
    max: f64,
    value: f64,
}

#[derive(Serialize)]
struct StepJson<'a> {
    kind: Kind,
    call: &'a str,
    args: &'a [Arg],
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    line: u32,
    depth: u32,
    matrix: [f64; 16],
    #[serde(skip_serializing_if = "Option::is_none")]
    projection: Option<[f64; 16]>,
}

fn serialize_steps<S: Serializer>(
    (trace, files): &(&Trace, Vec<(u32, &str)>),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    // Adding zero turns -0 into 0.
    let entries = |node| trace.matrix(node).to_cols_array().map(|entry| entry + 0.0);
    serializer.collect_seq(trace.steps.iter().map(|step| {
        StepJson {
            kind: step.action.kind(),
            call: trace.call_name(step),
            args: trace.args(step),
            file: files.iter().rfind(|(first, _)| *first <= trace.row(step)).map(|(_, path)| *path),
            line: trace.line(step),
            depth: trace.depth(step),
            matrix: entries(step.state.model.current),
            projection: (trace.dialect == Dialect::Shader && step.action.kind() == Kind::Draw)
                .then(|| entries(step.state.projection.current)),
        }
    }))
}
