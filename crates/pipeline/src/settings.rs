//! All that the steps know of their pipeline.

use std::path::{Path, PathBuf};

use diathesis_analysis::{Context, VerbList};
use diathesis_artifact::Digest;
use diathesis_engine::{Input, Planning};
use diathesis_features::verbs::ListedVerb;
use diathesis_system::{real_path, relative_path, slashed};
use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::error::{PipelineError, Result};

/// What a manifest and a cluster job record of a pipeline.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// The name of its folder under `--runs`.
    pub(crate) name: String,
    /// The absolute folder that its relative paths start from.
    pub(crate) base: PathBuf,
    /// Its keys.
    pub(crate) config: Config,
    #[serde(skip)]
    pub(crate) context: Context,
}

impl Settings {
    pub(crate) fn from_record(record: &serde_json::Value, context: &Context) -> Result<Self> {
        let recorded = Self::deserialize(record)
            .map_err(|error| PipelineError::Usage(format!("cannot read the run's settings: {error}")))?;
        Ok(Self { context: context.clone(), ..recorded })
    }

    /// Looks up the pipeline's names.
    pub(crate) fn locator(&self) -> Context {
        let context = self.context.clone().starting_from(&self.base);
        self.config
            .web
            .iter()
            .fold(context, |context, (name, corpus)| context.web_corpus(name, corpus.clone()))
    }

    /// The same for a step's plan, which fetches nothing under `status`.
    pub(crate) fn locator_for(&self, planning: &Planning<'_>) -> Context {
        if planning.is_dry() { self.locator().offline() } else { self.locator() }
    }

    /// Shows `visit` each name that may be a path, and takes the one that it gives in its place.
    fn each_path(config: &mut Config, visit: impl Fn(&Path) -> Option<PathBuf>) {
        let Config { verbs, frames, annotate, .. } = config;
        let mut names = Vec::from_iter(
            frames
                .iter_mut()
                .flat_map(|frames| frames.senses.iter_mut().chain([&mut frames.corpus]))
                .chain(&mut annotate.parses),
        );
        if let Some(verbs) = verbs {
            names.push(&mut verbs.list);
            for corpus in &mut verbs.corpora {
                names.push(&mut corpus.0.path);
                corpus.0.files.metadata =
                    corpus.0.files.metadata.take().map(|sheet| visit(&sheet).unwrap_or(sheet));
            }
        }
        for name in names {
            visit(Path::new(name)).into_iter().for_each(|path| *name = path.to_string_lossy().into_owned());
        }
    }

    /// Keeps any output from replacing a file that the pipeline reads.
    pub(crate) fn protect_inputs(&self) {
        Self::each_path(&mut self.config.clone(), |path| {
            self.context.protect_folder(&self.base.join(path));
            None
        });
    }

    /// A run's tables and records name its inputs, and should not say where on the disk a study lies.
    pub(crate) fn with_relative_paths(mut self) -> Self {
        let Ok(base) = real_path(&self.base) else { return self };
        Self::each_path(&mut self.config, |path| {
            Some(relative_path(path, &base).or_else(|| path.to_str().map(slashed))?.into())
        });
        self
    }

    /// The pipeline's verbs in alphabetical order, so that the order of the list is in no key.
    pub(crate) fn plan_verbs(&self, planning: &mut Planning<'_>) -> Result<Option<Vec<ListedVerb>>> {
        let Some(config) = &self.config.verbs else { return Ok(None) };
        let list = self.plan_verb_list(&config.list, planning)?;
        let mut verbs: Vec<_> = diathesis_analysis::listed(&list);
        verbs.sort();
        Ok(Some(verbs))
    }

    /// Reads a verb list, and records it in the manifest by a hash of the verbs, not of the way they were saved.
    pub(crate) fn plan_verb_list(
        &self,
        name: &str,
        planning: &mut Planning<'_>,
    ) -> Result<diathesis_lexicon::VerbList> {
        let locator = self.locator_for(planning);
        let verbs = VerbList::named(name).resolve(&locator)?;
        let licence = match Context::name_to_fetch(name).filter(|_| name.starts_with("verbnet:")) {
            Some(verbnet) => locator.locate(verbnet)?.licence,
            None => None,
        };
        let cells = verbs.verbs().iter().flat_map(|verb| {
            [&verb.lemma, verb.class.as_deref().unwrap_or("")]
                .into_iter()
                .chain(verb.forms.iter().map(String::as_str))
        });
        planning.note_input(Input {
            name: name.into(),
            licence,
            files: [("verbs".into(), Digest::of_parts(cells))].into(),
        });
        Ok(verbs)
    }
}
