//! Trains the built-in English models. The text is prepared here, and the scripts in `xtask/training` do the rest.

mod states;
mod text;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use diathesis_assets::{Assets, FetchEvent};
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, Result, at, failed};
use crate::files::{self, checkout};
use crate::process::output;

/// The teacher, and what the scripts import.
const FROM_CONDA: [&str; 4] = ["python=3.12", "pip", "spacy-model-en_core_web_trf=3.8.0", "pytorch=2.10"];
/// conda-forge's teacher cannot be loaded with a later srsly.
const FROM_PYPI: [&str; 4] = ["huggingface_hub", "msgpack", "safetensors", "srsly==2.5.1"];

/// Where the build takes each model from.
const PARSER: &str = "crates/parser/src/english/trained";
const ROLES: &str = "crates/parser/src/english/roles/trained";

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Which {
    /// The English parser
    Parser,
    /// The model of frames and roles, on the parser that is built in. A new parser needs a new one
    Roles,
}

/// Options of `cargo xtask train`.
#[derive(Debug, clap::Args)]
pub struct Train {
    /// The model to train
    #[arg(default_value = "parser")]
    which: Which,
    /// Where the text, its parses and the student are kept. A run goes on from what is there
    #[arg(long, default_value_os_t = checkout().join("target/train"))]
    work: PathBuf,
    /// Where the model is written [default: where the next build takes it from]
    #[arg(long)]
    model: Option<PathBuf>,
    /// Tables or treebanks whose sentences the parser must not learn from
    #[arg(long, value_name = "FILE", num_args = 1..)]
    held_out: Vec<PathBuf>,
    /// A Python with en_core_web_trf, huggingface_hub, msgpack and safetensors. By default, micromamba makes one
    #[arg(long)]
    python: Option<PathBuf>,
}

impl Train {
    pub(crate) fn run(self) -> Result<()> {
        let python = self.python.clone().map_or_else(|| self.make_python(), Ok)?;
        let assets = Assets::from_env().observed_by(|event| {
            if let FetchEvent::Note(note) = event {
                eprintln!("{note}");
            }
        });
        match self.which {
            Which::Parser => self.parser(&python, assets),
            Which::Roles => self.roles(&python, &assets),
        }
    }

    fn parser(&self, python: &Path, assets: Assets) -> Result<()> {
        let (text, unfinished) = (self.work.join("text.txt"), self.work.join("unfinished.txt"));
        if !text.exists() {
            let framenet = self.work.join("framenet");
            prepare_framenet(python, &assets, &framenet)?;
            let held_out = [&self.held_out[..], &[framenet.join("split.txt")]].concat();
            let (trees, lines) = text::gather(&held_out, &framenet.join("examples.txt"), assets)?;
            files::write(&self.work.join("treebanks.conllu"), trees)?;
            files::write(&unfinished, lines)?;
            fs::rename(&unfinished, &text).map_err(at(&text))?;
        }
        run_module(python, "train", &[&self.work, &self.model(PARSER)])
    }

    fn roles(&self, python: &Path, assets: &Assets) -> Result<()> {
        if !self.held_out.is_empty() {
            return Err(Error::Check(
                "--held-out is for the parser; roles/split.tsv does that for roles".into(),
            ));
        }
        // What was read with one parser is of no use with another.
        let parser = checkout().join(PARSER);
        let weights = fs::read(parser.join("weights.msgpack")).map_err(at(&parser))?;
        let work = self.work.join(format!("roles-{:016x}", xxh3_64(&weights)));
        prepare_framenet(python, assets, &work)?;
        if !work.join("words.tsv").exists() {
            eprintln!("parsing FrameNet's sentences");
            states::write(&work)?;
        }
        run_module(python, "roles.train", &[&work, &parser, &self.model(ROLES)])
    }

    fn model(&self, default: &str) -> PathBuf {
        self.model.clone().unwrap_or_else(|| checkout().join(default))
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

fn prepare_framenet(python: &Path, assets: &Assets, folder: &Path) -> Result<()> {
    if folder.join("sentences.txt").exists() {
        return Ok(());
    }
    run_module(python, "roles.prepare", &[&assets.corpus("framenet_v17").map_err(failed)?.path, folder])
}

fn run_module(python: &Path, module: &str, arguments: &[&Path]) -> Result<()> {
    let mut command = Command::new(python);
    command.env("PYTHONPATH", checkout().join("xtask/training")).args(["-B", "-m", module]).args(arguments);
    match command.status().map_err(at(python))? {
        status if status.success() => Ok(()),
        status => {
            Err(Error::Check(format!("training stopped ({status}); the same command goes on from there")))
        }
    }
}
