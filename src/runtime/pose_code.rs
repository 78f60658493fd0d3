//! A pose as code in a program's own language and units, to paste back into it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Session;
use super::record::call_slider;
use crate::program::{Language, TokenKind, quoted, tokens};
use crate::trace::{Dialect, Joint, Pose, SiteId};

impl Session {
    /// A statement for each joint. A call that has been moved by its own slider is written out again, with its line.
    pub fn pose_as_statements(&self, pose: &Pose) -> String {
        let (mut code, mut calls) = (String::new(), BTreeMap::<SiteId, Vec<(usize, f64)>>::new());
        for joint in self.posing_joints() {
            match call_slider::locate(&self.program.sites, &joint.name) {
                Some(_) if rounded(joint, pose) == 0.0 => {}
                Some((site, argument)) => {
                    calls.entry(site).or_default().push((argument, rounded(joint, pose)))
                }
                None => code += &self.assignment(&joint.name, &self.literal(rounded(joint, pose))),
            }
        }
        for (site, offsets) in calls {
            code += &self.adjusted_call(site, offsets);
        }
        code
    }

    /// One line for a list of poses: an object in JavaScript, and in C and Java an initialiser.
    pub fn pose_as_keyframe(&self, pose: &Pose) -> String {
        let values =
            self.posing_joints().map(|joint| (joint.name.as_str(), self.literal(rounded(joint, pose))));
        if self.program.language.typed().is_some() {
            let (names, values): (Vec<&str>, Vec<String>) = values.unzip();
            return format!("{{{}}}, // {}\n", values.join(", "), names.join(", "));
        }
        let field = |(name, value): (&str, String)| {
            let is_plain = tokens(name).map(|token| token.kind).eq([TokenKind::Name]);
            format!("{}: {value}", if is_plain { name.to_owned() } else { quoted(name) })
        };
        format!("{{ {} }},\n", values.map(field).collect::<Vec<_>>().join(", "))
    }

    /// Without the sizes and the switches, unless there is nothing else.
    fn posing_joints(&self) -> impl Iterator<Item = &Joint> {
        let has_any = self.joints().iter().any(Joint::poses);
        self.joints().iter().filter(move |joint| joint.poses() || !has_any)
    }

    fn assignment(&self, name: &str, value: &str) -> String {
        let program = &self.program;
        let (root, path) = name.split_at(name.find(['.', '[']).unwrap_or(name.len()));
        let is_free = program.is_listing && program.free_names.iter().any(|free| free.name == root);
        let is_declared =
            self.mentions(&[root, "="]) || (program.language.typed().is_some() && self.mentions(&[root]));
        let is_quoted =
            ['"', '\''].iter().any(|mark| program.source.text().contains(&format!("{mark}{root}{mark}")));
        if self.mentions(&[name, "=", "createSlider"]) {
            format!("{name}.value({value});\n")
        } else if is_quoted && path.is_empty() && !is_free && !program.independent.contains(root) {
            format!("document.getElementById({}).value = {value};\n", quoted(name))
        } else if is_free || is_declared || program.independent.contains(root) {
            format!("{name} = {value};\n")
        } else if is_quoted && program.dialect == Dialect::Three {
            format!("scene.getObjectByName({}){path} = {value};\n", quoted(root))
        } else {
            format!("// Set {name} to {value}.\n")
        }
    }

    fn adjusted_call(&self, site: SiteId, mut offsets: Vec<(usize, f64)>) -> String {
        let (span, is_svg) = (self.program.sites[site.index()].span, self.program.dialect == Dialect::Svg);
        let source = &self.program.source;
        let mut call =
            source.text().get(span.start as usize..span.end as usize).unwrap_or_default().to_owned();
        let (arguments, place) = (arguments(&call, is_svg), source.place(span.row));
        offsets.sort_by_key(|(argument, _)| std::cmp::Reverse(*argument));
        for (argument, by) in offsets {
            // A whole matrix is turned further, which is no change to any one of its numbers.
            let Some(bytes) = arguments
                .get(argument)
                .filter(|_| !call_slider::takes_matrix(&self.program.sites[site.index()]))
            else {
                return format!("// Add {by} to the transform on {place}.\n");
            };
            let old = &call[bytes.clone()];
            let new = match old.trim_end_matches('f').parse::<f64>() {
                Ok(number) => self.literal(((number + by) * 1e6).round() / 1e6),
                Err(_) if tokens(old).count() == 1 => format!("{old} + {}", self.literal(by)),
                Err(_) => format!("({old}) + {}", self.literal(by)),
            };
            call.replace_range(bytes.clone(), &new);
        }
        if is_svg { format!("{call} <!-- {place} -->\n") } else { format!("{call}; // {place}\n") }
    }

    fn literal(&self, number: f64) -> String {
        match self.program.language {
            Language::C | Language::Java if number.fract() != 0.0 => format!("{number}f"),
            _ => (number + 0.0).to_string(),
        }
    }

    /// Whether the text has these tokens in a row.
    fn mentions(&self, words: &[&str]) -> bool {
        let text = self.program.source.text();
        let all: Vec<&str> = tokens(text).map(|token| &text[token.bytes]).collect();
        all.windows(words.len()).any(|window| window == words)
    }
}

/// As precise as its slider, and two digits more.
fn rounded(joint: &Joint, pose: &Pose) -> f64 {
    let unit_digits = joint.shown_per_unit().log10().ceil().max(0.0) as usize;
    let decimals = if joint.whole { 0 } else { joint.decimals() + unit_digits + 2 };
    format!("{:.decimals$}", joint.value(pose)).parse().unwrap_or_default()
}

/// Where the arguments are in the text of a call. In SVG, a space parts them too.
fn arguments(call: &str, is_svg: bool) -> Vec<Range<usize>> {
    let (mut found, mut depth, mut is_open) = (Vec::<Range<usize>>::new(), 0, false);
    for token in tokens(call) {
        let word = &call[token.bytes.clone()];
        depth -= i32::from([")", "]", "}"].contains(&word));
        match found.last_mut() {
            _ if depth == 0 && word == "(" => (found, is_open) = (Vec::new(), false),
            _ if depth == 0 || (depth == 1 && word == ",") => is_open = false,
            Some(last) if is_open && (!is_svg || last.end == token.bytes.start) => last.end = token.bytes.end,
            _ => {
                found.push(token.bytes);
                is_open = true;
            }
        }
        depth += i32::from(["(", "[", "{"].contains(&word));
    }
    found
}
