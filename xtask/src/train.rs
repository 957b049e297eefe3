//! Trains the built-in English model. The text is prepared here, and the scripts in `xtask/training` do the rest.

mod text;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use diathesis_assets::{Assets, FetchEvent};

use crate::error::{Error, Result, at};
use crate::files::{self, checkout};
use crate::process::output;

/// The teacher, and what the scripts import.
const FROM_CONDA: [&str; 4] = ["python=3.12", "pip", "spacy-model-en_core_web_trf=3.8.0", "pytorch"];
/// conda-forge's teacher cannot be loaded with a later srsly.
const FROM_PYPI: [&str; 4] = ["huggingface_hub", "msgpack", "safetensors", "srsly==2.5.1"];

/// Options of `cargo xtask train`.
#[derive(Debug, clap::Args)]
pub struct Train {
    /// Where the text, the teacher's parses and the student are kept. A run goes on from what is there
    #[arg(long, default_value_os_t = checkout().join("target/train"))]
    work: PathBuf,
    /// Where the model is written. The next build takes it from the default
    #[arg(long, default_value_os_t = checkout().join("crates/parser/src/english/trained"))]
    model: PathBuf,
    /// Tables or treebanks whose sentences must not be learnt from
    #[arg(long, value_name = "FILE", num_args = 1..)]
    held_out: Vec<PathBuf>,
    /// A Python with en_core_web_trf, huggingface_hub, msgpack and safetensors. By default, micromamba makes one
    #[arg(long)]
    python: Option<PathBuf>,
}

impl Train {
    pub(crate) fn run(self) -> Result<()> {
        let python = self.python.clone().map_or_else(|| self.make_python(), Ok)?;
        let (text, unfinished) = (self.work.join("text.txt"), self.work.join("unfinished.txt"));
        if !text.exists() {
            let assets = Assets::from_env().observed_by(|event| {
                if let FetchEvent::Note(note) = event {
                    eprintln!("{note}");
                }
            });
            let (trees, lines) = text::gather(&self.held_out, assets)?;
            files::write(&self.work.join("treebanks.conllu"), trees)?;
            files::write(&unfinished, lines)?;
            fs::rename(&unfinished, &text).map_err(at(&text))?;
        }
        let script = checkout().join("xtask/training/train.py");
        let status = Command::new(&python)
            .arg("-B")
            .args([script, self.work, self.model])
            .status()
            .map_err(at(python))?;
        match status.success() {
            true => Ok(()),
            false => {
                Err(Error::Check(format!("training stopped ({status}); the same command goes on from there")))
            }
        }
    }

    fn make_python(&self) -> Result<PathBuf> {
        let folder = self.work.join("python");
        let (python, complete) = (folder.join("bin/python"), folder.join(".complete"));
        if !complete.exists() {
            eprintln!("installing the teacher in {}", folder.display());
            files::remove(&folder)?;
            output(
                Command::new("micromamba")
                    .args(["create", "-y", "-c", "conda-forge", "-p"])
                    .arg(&folder)
                    .args(FROM_CONDA),
            )
            .map_err(|error| {
                Error::Check(format!("training needs micromamba on PATH, or --python: {error}"))
            })?;
            output(Command::new(&python).args(["-m", "pip", "install"]).args(FROM_PYPI))?;
            files::write(&complete, "")?;
        }
        Ok(python)
    }
}
