//! Pipeline files: finding them, reading them and overriding their keys.

mod config;
mod keys;
mod verbs;

use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use clap::Args;
use diathesis_artifact::Artifact;
use diathesis_engine::{Graph, Manifest, in_stage};
use serde::{Deserialize, Serialize};

pub(crate) use config::Config;
pub(crate) use keys::suggest;
pub(crate) use verbs::VerbsConfig;

use crate::error::CliError;
use crate::{builtin, steps};

/// Pipeline files are a page long; anything near this size is some other file.
const LARGEST_FILE: u64 = 16 << 20;

/// The arguments that choose a pipeline.
#[derive(Debug, Args)]
pub(crate) struct PipelineArgs {
    /// A built-in pipeline (sample, verb-classes, frame-uniformity), a .toml file, or a run's manifest.json
    #[arg(default_value = "sample")]
    pub(crate) pipeline: String,
    /// Override a key of the pipeline, as in --set model-verbs.folds=5
    #[arg(long, value_name = "KEY=VALUE")]
    pub(crate) set: Vec<String>,
}

/// A pipeline that is ready to run.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Pipeline {
    /// The name of its folder under `--runs`.
    pub(crate) name: String,
    /// The absolute folder that its relative paths start from.
    pub(crate) base: PathBuf,
    /// Its keys.
    pub(crate) config: Config,
    /// The run that it must repeat, when it comes unchanged from a manifest.
    #[serde(skip)]
    original: Option<Manifest>,
}

impl PipelineArgs {
    pub(crate) fn load(&self) -> Result<Arc<Pipeline>, CliError> {
        let mut pipeline = match builtin::pipeline(&self.pipeline) {
            Some(text) => Pipeline {
                name: self.pipeline.clone(),
                base: current_folder()?,
                config: keys::parse(&self.pipeline, text)?,
                original: None,
            },
            None => Pipeline::from_file(&self.file()?)?,
        };
        for assignment in &self.set {
            pipeline.config = keys::assign(&pipeline.config, assignment)?;
            pipeline.original = None;
        }
        if let Some(name) = &pipeline.config.name {
            pipeline.name.clone_from(name);
        }
        Ok(Arc::new(pipeline))
    }

    fn file(&self) -> Result<PathBuf, CliError> {
        let name = &self.pipeline;
        let places = [name.clone(), format!("{name}.toml")].map(PathBuf::from);
        places.into_iter().find(|path| path.is_file()).ok_or_else(|| {
            let hint = match name.contains(['.', '/']) {
                true => "no file has that name".to_owned(),
                false => suggest(name, &builtin::pipeline_names()),
            };
            CliError::Usage(format!("`{name}` is neither a pipeline file nor a built-in pipeline; {hint}"))
        })
    }
}

impl Pipeline {
    fn from_file(path: &Path) -> Result<Self, CliError> {
        if path.extension().is_some_and(|extension| extension == "json") {
            let original: Manifest = Artifact::open(path)?.unpack()?;
            let recorded = Self::from_settings(&original.settings)?;
            let base = if recorded.base.is_dir() { recorded.base } else { current_folder()? };
            return Ok(Self { base, original: Some(original), ..recorded });
        }
        if fs::metadata(path).map_err(CliError::at(path))?.len() > LARGEST_FILE {
            let (path, limit) = (path.display(), LARGEST_FILE >> 20);
            return Err(CliError::Usage(format!("{path} is over {limit} MB, so it is no pipeline file")));
        }
        let text = diathesis_lexicon::decode(&fs::read(path).map_err(CliError::at(path))?);
        let absolute = path::absolute(path).map_err(CliError::at(path))?;
        Ok(Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            base: absolute.parent().unwrap_or(&absolute).to_owned(),
            config: keys::parse(&path.display().to_string(), &text)?,
            original: None,
        })
    }

    /// The pipeline that a manifest or a cluster job records.
    pub(crate) fn from_settings(settings: &serde_json::Value) -> Result<Self, CliError> {
        Self::deserialize(settings)
            .map_err(|error| CliError::Usage(format!("cannot read the run's settings: {error}")))
    }

    pub(crate) fn graph(self: &Arc<Self>) -> Result<Graph, CliError> {
        let steps = steps::build(self);
        if !steps.iter().any(|step| in_stage(step.spec().id, "parse")) {
            return Err(CliError::Usage(format!(
                "pipeline {} names no data: give it a [verbs] or a [frames] section (`diathesis init` writes one)",
                self.name
            )));
        }
        let settings = serde_json::to_value(self.as_ref())
            .map_err(|error| CliError::Usage(format!("cannot record the pipeline's settings: {error}")))?;
        let graph = Graph::new(&self.name, settings, steps)?;
        Ok(match &self.original {
            Some(original) => graph.repeating(original.clone()),
            None => graph,
        })
    }
}

fn current_folder() -> Result<PathBuf, CliError> {
    env::current_dir().map_err(CliError::at(Path::new(".")))
}
