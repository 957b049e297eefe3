//! `fetch`: gets corpora and the parser ahead of time.

use clap::Args;
use serde_json::Value;

use crate::error::CliError;
use crate::locate::Locator;
use crate::pipeline::PipelineArgs;

const AFTER_HELP: &str = "\
Other commands fetch what they need when they need it. Use this one before going offline, or on a
cluster's login node. What is already here is only shown, with its licence.

Examples:
  diathesis fetch nltk:brown nltk:framenet_v17 parser
  diathesis fetch verb-classes parser";

/// Get corpora and the parser ahead of time
#[derive(Debug, Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Fetch {
    /// nltk:NAME, `parser`, or a pipeline for the corpora that it names
    #[arg(required = true)]
    what: Vec<String>,
    /// The address of NLTK's index, or `off` [env: DIATHESIS_NLTK_INDEX]
    #[arg(long, value_name = "URL")]
    index: Option<String>,
}

impl Fetch {
    pub(crate) fn run(self) -> Result<(), CliError> {
        let mut assets = Locator::here().assets;
        if let Some(index) = self.index {
            assets.index = (index != "off").then_some(index);
        }
        let mut names = Vec::new();
        for what in self.what {
            if what == "parser" || what.starts_with("nltk:") {
                names.push(what);
            } else {
                let before = names.len();
                let pipeline = PipelineArgs { pipeline: what.clone(), set: Vec::new() }.load()?;
                names_in(&serde_json::json!(pipeline.config), &mut names);
                if names.len() == before {
                    say!("{what} names nothing to fetch")?;
                }
            }
        }
        for (position, name) in names.iter().enumerate() {
            if names[..position].contains(name) {
                continue;
            }
            if let Some(id) = name.strip_prefix("nltk:") {
                let corpus = assets.corpus(id)?;
                say!("{name}: {}\n  {}", corpus.path.display(), corpus.terms())?;
            } else {
                let found = assets.spacy()?;
                let model = format!("{} {}", diathesis_assets::MODEL, found.model_version);
                say!("parser: {}\n  spaCy {} with {model}", found.python.display(), found.version)?;
            }
        }
        Ok(())
    }
}

/// Adds the corpora that are named anywhere in a pipeline's settings.
fn names_in(settings: &Value, names: &mut Vec<String>) {
    match settings {
        Value::String(name) if name.starts_with("nltk:") => names.push(name.clone()),
        Value::String(name) if name.starts_with("verbnet:") => names.push(crate::locate::VERBNET.into()),
        Value::Array(items) => items.iter().for_each(|item| names_in(item, names)),
        Value::Object(keys) => keys.values().for_each(|item| names_in(item, names)),
        _ => {}
    }
}
