//! Pipeline files: finding them, reading them and overriding their keys.

use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use diathesis_analysis::Context;
use diathesis_artifact::{Artifact, is_own_output};
use diathesis_engine::{Graph, Manifest, in_stage};
use diathesis_system::{listed_name, real_path};
use serde_json::{Value, json};

use crate::error::{PipelineError, Result};
use crate::settings::Settings;
use crate::suggest::suggest;
use crate::{builtin, keys, steps};

/// Pipeline files are a page long; anything near this size is some other file.
const LARGEST_FILE: u64 = 16 << 20;

/// The data and settings of a study.
#[derive(Debug, Clone)]
pub struct Pipeline {
    pub(crate) settings: Settings,
    /// The run that it must repeat, when it comes unchanged from a manifest.
    original: Option<Manifest>,
}

impl Pipeline {
    /// Reads a built-in pipeline by its name, a `.toml` file, or a run's `manifest.json`.
    ///
    /// # Errors
    /// If there is no such pipeline, or one of its keys is unknown or out of range.
    pub fn load(name: &str, context: &Context) -> Result<Self> {
        let (name, base, config) = match builtin::text(name) {
            Some(text) => (name.to_owned(), current_folder()?, keys::parse(name, text)?),
            None => {
                let path = find_file(name)?;
                context.protect(&path);
                if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
                    return Self::from_manifest(&path, context);
                }
                let absolute = path::absolute(&path).map_err(PipelineError::at(&path))?;
                // The run has one name, in whatever case its file is typed.
                let listed = listed_name(&path).map_or_else(|| path.clone(), PathBuf::from);
                let stem = listed.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                let config = keys::parse(&path.display().to_string(), &read_text(&path)?)?;
                (stem, absolute.parent().unwrap_or(&absolute).to_owned(), config)
            }
        };
        let name = config.name.clone().unwrap_or(name);
        Ok(Self {
            settings: Settings { name, base, config, context: context.clone() }.with_relative_paths(),
            original: None,
        })
    }

    fn from_manifest(path: &Path, context: &Context) -> Result<Self> {
        let original: Manifest = Artifact::open(path)?.unpack()?;
        let mut settings = Settings::from_record(&original.settings, context)?;
        // In a run's folder, and only there, the base starts from that folder.
        let folder = path::absolute(path).map_err(PipelineError::at(path))?.with_file_name("");
        let base = real_path(folder.join(&settings.base)).ok();
        let base =
            base.filter(|base| base.is_dir() && (settings.base.is_absolute() || is_own_output(&folder)));
        settings.base = base.map_or_else(current_folder, Ok)?;
        Ok(Self { settings, original: Some(original) })
    }

    /// Overrides a key, as in `model-verbs.folds=5`. The value is TOML, but text needs no quotes and a list
    /// no brackets.
    ///
    /// # Errors
    /// If the key is unknown, or the value does not suit it.
    pub fn set(mut self, assignment: &str) -> Result<Self> {
        self.settings.config = keys::assign(&self.settings.config, assignment)?;
        if let Some(name) = &self.settings.config.name {
            self.settings.name.clone_from(name);
        }
        Ok(Self { settings: self.settings.with_relative_paths(), original: None })
    }

    /// The name of its folder in a runs folder.
    pub fn name(&self) -> &str {
        &self.settings.name
    }

    /// The corpora that it names and that may have to be [fetched](Context::fetch).
    pub fn names_to_fetch(&self) -> Vec<String> {
        fn gather(settings: &Value, names: &mut Vec<String>) {
            match settings {
                Value::String(name) => names.extend(Context::name_to_fetch(name).map(String::from)),
                Value::Array(items) => items.iter().for_each(|item| gather(item, names)),
                Value::Object(keys) => keys.values().for_each(|item| gather(item, names)),
                _ => {}
            }
        }
        let mut names = Vec::new();
        gather(&json!(self.settings.config), &mut names);
        names
    }

    /// Where its names are looked up: the context that it was loaded with, and its own `[web]` sections.
    pub fn context(&self) -> Context {
        self.settings.locator()
    }

    pub(crate) fn graph(&self) -> Result<Graph> {
        self.settings.config.check_patterns(&self.settings.locator())?;
        let steps = steps::build(&Arc::new(self.settings.clone()));
        if !steps.iter().any(|step| in_stage(step.spec().id, "parse")) {
            return Err(PipelineError::Usage(format!(
                "pipeline {} names no data: give it a [verbs] or a [frames] section (`diathesis init` writes one)",
                self.name()
            )));
        }
        let record = serde_json::to_value(&self.settings).map_err(|error| {
            PipelineError::Usage(format!("cannot record the pipeline's settings: {error}"))
        })?;
        let graph = Graph::new(self.name(), record, steps)?;
        Ok(match &self.original {
            Some(original) => graph.repeating(original.clone()),
            None => graph,
        })
    }
}

fn find_file(name: &str) -> Result<PathBuf> {
    let places = [name.to_owned(), format!("{name}.toml")].map(PathBuf::from);
    places.into_iter().find(|path| path.is_file()).ok_or_else(|| {
        let hint = match name.contains('.') || name.contains(path::is_separator) {
            true => "no file has that name".to_owned(),
            false => suggest(name, &builtin::names()),
        };
        PipelineError::Usage(format!("`{name}` is neither a pipeline file nor a built-in pipeline; {hint}"))
    })
}

fn read_text(path: &Path) -> Result<String> {
    if fs::metadata(path).map_err(PipelineError::at(path))?.len() > LARGEST_FILE {
        let (path, limit) = (path.display(), LARGEST_FILE >> 20);
        return Err(PipelineError::Usage(format!("{path} is over {limit} MB, so it is no pipeline file")));
    }
    Ok(diathesis_lexicon::decode(&fs::read(path).map_err(PipelineError::at(path))?))
}

fn current_folder() -> Result<PathBuf> {
    env::current_dir().map_err(PipelineError::at(Path::new(".")))
}
