//! `cargo xtask bench`: the product and its peers on the same files, in one run.

mod commands;
mod corpora;
mod measure;
mod options;
mod peers;
mod roles;
mod scaling;
mod spacy;
mod timbl;

use clap::ValueEnum;

pub use options::Bench;
use options::Case;

use crate::error::{Result, at};

impl Bench {
    pub(crate) fn run(mut self) -> Result<()> {
        self.work = std::path::absolute(&self.work).map_err(at(&self.work))?;
        std::fs::create_dir_all(&self.work).map_err(at(&self.work))?;
        for case in if self.cases.is_empty() { Case::value_variants() } else { &self.cases } {
            match case {
                Case::Conllu => peers::conllu(&self),
                Case::Commands => commands::tables(&self),
                Case::Brown => peers::brown(&self),
                Case::Frames => peers::frames(&self),
                Case::Mbl => timbl::mbl(&self),
                Case::Text => spacy::text(&self),
                Case::Roles => roles::roles(&self),
                Case::Pipeline => scaling::pipeline_against_profile(&self),
                Case::Study => scaling::study(&self),
                Case::Scaling => scaling::time(&self),
                Case::Memory => scaling::memory(&self),
                Case::Threads => scaling::threads(&self),
            }?;
        }
        self.cool()
    }
}
