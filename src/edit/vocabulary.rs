//! The calls that new code is written with, as this program spells them.

use super::call::Call;
use super::{Draft, has_graph};
use crate::program::Language;
use crate::trace::{Action, Dialect, Target};

pub struct Vocabulary {
    pub api: Api,
    /// What stands before a call's name.
    receiver: String,
    /// A semicolon, unless the author does without.
    pub end: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Api {
    Canvas,
    Gl,
    P5,
    Processing,
    Matrix,
}

impl Vocabulary {
    pub fn call(&self, name: &str, arguments: &[&str]) -> String {
        format!("{}{name}({}){}", self.receiver, arguments.join(", "), self.end)
    }

    pub fn assign(&self, name: &str, value: &str) -> String {
        format!("{}{name} = {value}{}", self.receiver, self.end)
    }

    pub fn push(&self) -> String {
        self.stack_call(["save", "glPushMatrix", "push", "pushMatrix", "mpush"])
    }

    pub fn pop(&self) -> String {
        self.stack_call(["restore", "glPopMatrix", "pop", "popMatrix", "mpop"])
    }

    pub fn translate(&self, offset: &[&str]) -> String {
        self.call(if self.api == Api::Gl { "glTranslatef" } else { "translate" }, offset)
    }

    pub fn rotate_about_z(&self, angle: &str, is_3d: bool) -> String {
        match self.api {
            Api::Gl => self.call("glRotatef", &[angle, "0", "0", "1"]),
            _ => self.call(if is_3d { "rotateZ" } else { "rotate" }, &[angle]),
        }
    }

    fn stack_call(&self, names: [&str; 5]) -> String {
        let receiver = if self.api == Api::Matrix { "" } else { &self.receiver };
        format!("{receiver}{}(){}", names[self.api as usize], self.end)
    }
}

impl Draft<'_> {
    /// For code that goes next to a call, if there is one.
    pub(super) fn vocabulary(&self, near: Option<&Call>) -> Result<Vocabulary, String> {
        let apis = [
            (Dialect::Canvas, Api::Canvas),
            (Dialect::Gl, Api::Gl),
            (Dialect::P5, Api::P5),
            (Dialect::Processing, Api::Processing),
            (Dialect::Matrix, Api::Matrix),
        ];
        let Some((_, api)) = apis.into_iter().find(|(dialect, _)| *dialect == self.trace.dialect) else {
            let title = self.trace.dialect.facts().title;
            return Err(if has_graph(self.scene) {
                format!("In {title} each node is its own push and pop, so there are none to write.")
            } else {
                format!("{title} has no push and pop of its own to write this with.")
            });
        };
        if self.trace.has_step_on(Target::Named) && self.trace.levels.len() == 1 {
            return Err(
                "This program keeps its own matrices, so a push and a pop would not reach them.".into()
            );
        }
        let receiver = match api {
            Api::Matrix => "m().".to_owned(),
            Api::Processing => String::new(),
            Api::Canvas => self.receiver(near).unwrap_or_else(|| "ctx.".into()),
            _ => self.receiver(near).unwrap_or_default(),
        };
        let is_script = matches!(self.program.language, Language::JavaScript | Language::Html);
        let does_without = is_script && near.is_some_and(|call| call.bytes == call.statement);
        Ok(Vocabulary { api, receiver, end: if does_without { "" } else { ";" } })
    }

    /// That of the drawing call which stands nearest before another in the text, or else nearest after.
    fn receiver(&self, near: Option<&Call>) -> Option<String> {
        let near = near?;
        let block =
            self.outline.bytes(&(near.block.statements.first()?.start..near.block.statements.last()?.end));
        let steps = self
            .trace
            .steps
            .iter()
            .filter(|step| step.action != Action::Other && step.target == Target::Model);
        let sites =
            steps.filter(|step| self.trace[step.site].name.ends_with(step.call)).map(|step| step.site);
        let site = sites.min_by_key(|site| {
            let start = self.start_of(*site);
            (!block.contains(&start), start > near.bytes.start, start.abs_diff(near.bytes.start))
        })?;
        let name = &self.trace[site].name;
        let by_name = || name[..name.rfind('.').map_or(0, |dot| dot + 1)].to_owned();
        Some(self.call(site).map_or_else(|_| by_name(), |call| call.receiver))
    }
}
