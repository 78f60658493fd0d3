//! What the pass learns about a program, over all its pieces.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::program::FreeName;
use crate::trace::{Diagnostic, Dialect, Site};

pub struct Findings {
    pub dialect: Dialect,
    pub sites: Vec<Site>,
    pub free_names: Vec<FreeName>,
    /// The names that scripts declare at their top level, and so share.
    pub globals: FxHashSet<String>,
    pub independent: FxHashSet<String>,
    pub turning: FxHashSet<String>,
    pub has_sines: bool,
    pub stepped: FxHashSet<String>,
    /// The keys of the modules that are imported.
    pub imported: FxHashSet<String>,
    /// The imports of the latest piece that name no file here.
    pub missing: Vec<Diagnostic>,
    /// Some statement at the top level calls something, and does more than declare.
    pub acts_at_top: bool,
    /// The names that `// @watch` comments give, by their rows.
    pub watches: FxHashMap<u32, String>,
    pub import_map: BTreeMap<String, String>,
    pub tracks_matrices: bool,
    /// Each `object.axis` whose rotation the text sets.
    pub turned_nodes: Vec<String>,
    pub(super) functions: Vec<TopFunction>,
    /// The names that are used outside the function of that name.
    pub(super) mentioned: FxHashSet<String>,
    /// The names of the hooked variables.
    pub(super) hooked: FxHashSet<String>,
    free_index: FxHashMap<String, usize>,
}

pub(super) struct TopFunction {
    pub name: String,
    pub parameters: Vec<String>,
    pub site: usize,
    /// How many calls, loops and functions it holds.
    pub size: usize,
}

impl Findings {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            sites: vec![Site::default()],
            free_names: Vec::new(),
            globals: FxHashSet::default(),
            independent: FxHashSet::default(),
            turning: FxHashSet::default(),
            has_sines: false,
            stepped: FxHashSet::default(),
            imported: FxHashSet::default(),
            missing: Vec::new(),
            acts_at_top: false,
            watches: FxHashMap::default(),
            import_map: BTreeMap::new(),
            tracks_matrices: false,
            turned_nodes: Vec::new(),
            functions: Vec::new(),
            mentioned: FxHashSet::default(),
            hooked: FxHashSet::default(),
            free_index: FxHashMap::default(),
        }
    }

    /// The outermost function: of those that nothing calls, the one whose name or size says so.
    pub fn starter(&self) -> Option<usize> {
        const LIKELY: [&str; 9] =
            ["init", "setup", "start", "render", "draw", "display", "load", "onload", "main"];
        let rank = |function: &TopFunction| {
            let name = function.name.to_lowercase();
            (
                LIKELY.iter().position(|likely| *likely == name),
                name.contains("draw") || name.contains("display"),
                function.size,
            )
        };
        let unused = self
            .functions
            .iter()
            .enumerate()
            .filter(|(_, it)| it.size > 0 && !self.mentioned.contains(&it.name));
        unused.max_by_key(|(_, function)| rank(function)).map(|(index, _)| index)
    }

    /// A call of a top-level function, whose parameters become names that are never declared.
    pub fn call_with_joints(&mut self, function: usize) -> String {
        let TopFunction { name, parameters, site, .. } = &self.functions[function];
        let call = format!(";$hbAt(0,{site},null);{name}({});", parameters.join(","));
        for name in parameters.clone() {
            if !self.globals.contains(&name) && self.free_names.iter().all(|free| free.name != name) {
                self.free_names.push(FreeName::new(name));
            }
        }
        call
    }

    pub(super) fn free(&mut self, name: &str) -> &mut FreeName {
        let index = *self.free_index.entry(name.to_owned()).or_insert(self.free_names.len());
        if index == self.free_names.len() {
            self.free_names.push(FreeName::new(name.to_owned()));
        }
        &mut self.free_names[index]
    }
}
