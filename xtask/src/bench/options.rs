//! The benchmark's flags, and the product's commands as they set them up.

use std::path::{Path, PathBuf};
use std::process::Command;

use clap::ValueEnum;
use diathesis_assets::Assets;

use crate::error::{Result, failed};
use crate::{files, process};

/// The benchmark's flags.
#[derive(Debug, clap::Args)]
pub struct Bench {
    /// The cases to run [default: all]
    pub(super) cases: Vec<Case>,
    /// Multiply the size of every corpus but FrameNet by this
    #[arg(long, default_value_t = 1.0)]
    pub(super) scale: f64,
    /// Give udapi, NLTK and ElementTree only every Nth file, and compare speeds per byte
    #[arg(long, value_name = "N", default_value = "1")]
    pub(super) slice: std::num::NonZeroUsize,
    /// Time each command this often and keep the fastest; the slow peers and the study run once
    #[arg(long, value_name = "N", default_value_t = 3)]
    pub(super) repeats: usize,
    /// The folder of FrameNet 1.7 [default: nltk:framenet_v17]
    #[arg(long, value_name = "DIR")]
    framenet: Option<PathBuf>,
    /// Time this `diathesis` binary [default: the checkout's]
    #[arg(long, value_name = "FILE")]
    product: Option<PathBuf>,
    /// Keep the corpora and the peers' Python here
    #[arg(long, value_name = "DIR", default_value = "target/bench")]
    pub(super) work: PathBuf,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Case {
    /// `profile`, `valency` and `alternations` on 5 million words of CoNLL-U, against treesearch-ud and udapi
    Conllu,
    /// Every table command and its report on the same, and a second question on parsed text
    Commands,
    /// `profile` on 20 million words in Brown's format, against NLTK
    Brown,
    /// `frames` on FrameNet 1.7, against ElementTree
    Frames,
    /// The memory-based learner on the largest frame, against timbl
    Mbl,
    /// `profile` on 600,000 words of plain news text, against spaCy
    Text,
    /// `roles` on 200,000 words of the same, against spaCy and a T5-base
    Roles,
    /// A pipeline against `profile` on the same text
    Pipeline,
    /// The verb study on 65 million tagged words
    Study,
    /// Ten times the words, in one file and in 100,000
    Scaling,
    /// The same from a fixed vocabulary, for which memory should not grow
    Memory,
    /// One thread against two
    Threads,
}

impl Bench {
    /// A command of the product, which keeps its cache and runs where [`Self::cool`] removes them.
    pub(super) fn diathesis(&self, arguments: &[&str], input: &Path) -> Result<Command> {
        let mut command = Command::new(self.product.clone().map_or_else(process::product, Ok)?);
        command.args(arguments).arg(input).arg("--runs").arg(self.work.join("state/runs"));
        command.env("DIATHESIS_CACHE", self.work.join("state/cache"));
        Ok(command)
    }

    pub(super) fn framenet(&self) -> Result<PathBuf> {
        let found = || Ok(Assets::from_env().corpus("framenet_v17").map_err(failed)?.path);
        self.framenet.clone().map_or_else(found, Ok)
    }

    pub(super) fn cool(&self) -> Result<()> {
        files::remove(&self.work.join("state"))
    }
}
