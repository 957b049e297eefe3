//! Pipeline files: finding them, reading them and overriding their keys.

mod config;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub(crate) use config::Config;

/// A pipeline that is ready to run.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Pipeline {
    /// The name of its folder under `--runs`.
    pub(crate) name: String,
    /// The absolute folder that its relative paths start from.
    pub(crate) base: PathBuf,
    /// Its keys.
    pub(crate) config: Config,
}
