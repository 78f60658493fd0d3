//! A pose as code in a program's own language and units, to paste back into it.

use super::{Language, Program, TokenKind, quoted, tokens};
use crate::trace::{Joint, Pose};

impl Program {
    /// A statement for each joint. One that no statement can set is given in a comment.
    pub fn pose_as_statements(&self, joints: &[Joint], pose: &Pose) -> String {
        let mut code = String::new();
        for joint in posing(joints) {
            let (name, value) = (&joint.name, self.literal(joint, pose));
            let root = name.split(['.', '[']).next().unwrap_or(name);
            code += &match name.split_once('@') {
                Some(_) if joint.value(pose) == 0.0 => continue,
                Some((call, line)) => format!("// Add {value} to the {call} on line {line}.\n"),
                None if self.mentions(&[name, "=", "createSlider"]) => format!("{name}.value({value});\n"),
                None if self.is_variable(root) => format!("{name} = {value};\n"),
                None if self.source.text().contains(&quoted(name))
                    || self.mentions(&[&format!("'{name}'")]) =>
                {
                    format!("document.getElementById({}).value = {value};\n", quoted(name))
                }
                None if root != name && self.mentions(&[root]) => format!("{name} = {value};\n"),
                None => format!("// Set {name} to {value}.\n"),
            };
        }
        code
    }

    /// One line for a list of poses: an object in JavaScript, and in C and Java an initialiser.
    pub fn pose_as_keyframe(&self, joints: &[Joint], pose: &Pose) -> String {
        let values = posing(joints).map(|joint| (joint.name.as_str(), self.literal(joint, pose)));
        if self.language.typed().is_some() {
            let (names, values): (Vec<&str>, Vec<String>) = values.unzip();
            return format!("{{{}}}, // {}\n", values.join(", "), names.join(", "));
        }
        let field = |(name, value): (&str, String)| {
            let is_plain = tokens(name).map(|token| token.kind).eq([TokenKind::Name]);
            format!("{}: {value}", if is_plain { name.to_owned() } else { quoted(name) })
        };
        format!("{{ {} }},\n", values.map(field).collect::<Vec<_>>().join(", "))
    }

    /// As precise as its slider, and two digits more.
    fn literal(&self, joint: &Joint, pose: &Pose) -> String {
        let unit_digits = joint.shown_per_unit().log10().ceil().max(0.0) as usize;
        let decimals = if joint.whole { 0 } else { joint.decimals() + unit_digits + 2 };
        let fixed = format!("{:.decimals$}", joint.value(pose));
        let number = fixed.parse::<f64>().unwrap_or_default() + 0.0;
        match self.language {
            Language::C | Language::Java if number.fract() != 0.0 => format!("{number}f"),
            _ => number.to_string(),
        }
    }

    fn is_variable(&self, name: &str) -> bool {
        let is_free = self.is_listing && self.free_names.iter().any(|free| free.name == name);
        is_free
            || self.independent.contains(name)
            || (self.language.typed().is_some() && self.mentions(&[name]))
    }

    /// Whether the text has these tokens in a row.
    fn mentions(&self, words: &[&str]) -> bool {
        let text = self.source.text();
        let all: Vec<&str> = tokens(text).map(|token| &text[token.bytes]).collect();
        all.windows(words.len()).any(|window| window == words)
    }
}

/// Without the sizes and the switches, unless there is nothing else.
fn posing(joints: &[Joint]) -> impl Iterator<Item = &Joint> {
    let has_any = joints.iter().any(Joint::poses);
    joints.iter().filter(move |joint| joint.poses() || !has_any)
}
