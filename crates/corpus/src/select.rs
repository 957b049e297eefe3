//! The select stage: drops text that repeats, and sentences that cannot hold a listed verb.

mod repeats;
mod verbs;

use serde::{Deserialize, Serialize};

pub use repeats::{Prints, Repeats};
pub use verbs::VerbFilter;

/// The `[select]` section of a pipeline file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SelectParams {
    /// Whether to drop text that repeats, within a corpus or across corpora.
    pub dedupe: bool,
    /// Whether to drop the sentences that cannot hold a form of a listed verb.
    pub filter: bool,
}

impl Default for SelectParams {
    fn default() -> Self {
        Self { dedupe: true, filter: true }
    }
}
