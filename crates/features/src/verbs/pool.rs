//! Rows that several verbs share.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::listing::ListedVerb;

/// The name of the row of all verbs.
const ALL: &str = "(all)";

/// Which verbs share a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Pool {
    /// All that are counted.
    All,
    /// Those of one class of the list.
    Class,
}

/// The shared rows, and the verbs of each.
#[derive(Debug, Clone)]
pub struct Pools {
    rows: Vec<ListedVerb>,
    /// Each verb's class, unless all verbs share a row.
    classes: Option<FxHashMap<String, String>>,
}

impl Pools {
    /// The pools of these listed verbs, in the list's order. A verb without a class is in no class's.
    pub fn new(pool: Pool, verbs: &[ListedVerb]) -> Self {
        if pool == Pool::All {
            return Self { rows: vec![ALL.to_owned().into()], classes: None };
        }
        let classes = verbs.iter().filter_map(|verb| Some((verb.name.clone(), verb.class.clone()?)));
        let mut seen = FxHashSet::default();
        let rows = classes.clone().map(|(_, class)| class).filter(|class| seen.insert(class.clone()));
        Self { rows: rows.map(ListedVerb::from).collect(), classes: Some(classes.collect()) }
    }

    /// The shared rows.
    pub fn rows(&self) -> &[ListedVerb] {
        &self.rows
    }

    /// The pool of a verb's own row. A particle that was split off leaves the verb in its class.
    pub(super) fn of(&self, row: &str) -> Option<&str> {
        let Some(classes) = &self.classes else { return Some(ALL) };
        classes.get(row).or_else(|| classes.get(row.split_once(' ')?.0)).map(String::as_str)
    }
}
