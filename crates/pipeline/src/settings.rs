//! All that the steps know of their pipeline.

use std::path::PathBuf;

use diathesis_analysis::{Context, VerbList};
use diathesis_artifact::Digest;
use diathesis_engine::{Input, Planning};
use diathesis_features::verbs::ListedVerb;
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

    /// Keeps any output from replacing a file that the pipeline names.
    pub(crate) fn protect_inputs(&self) {
        let Config { verbs, frames, annotate, .. } = &self.config;
        let corpora = verbs.iter().flat_map(|verbs| &verbs.corpora).map(|corpus| &corpus.0.path);
        let lists = verbs.iter().map(|verbs| &verbs.list).chain(&annotate.parses);
        for name in corpora
            .chain(lists)
            .chain(frames.iter().flat_map(|frames| frames.senses.iter().chain([&frames.corpus])))
        {
            self.context.protect(&self.base.join(name));
        }
        let sheets =
            verbs.iter().flat_map(|verbs| &verbs.corpora).flat_map(|corpus| &corpus.0.files.metadata);
        sheets.for_each(|sheet| self.context.protect(&self.base.join(sheet)));
    }

    /// The pipeline's verbs in alphabetical order, so that the order of the list is in no key.
    pub(crate) fn plan_verbs(&self, planning: &mut Planning<'_>) -> Result<Option<Vec<ListedVerb>>> {
        let Some(config) = &self.config.verbs else { return Ok(None) };
        let list = self.plan_verb_list(&config.list, planning)?;
        let mut verbs: Vec<_> =
            list.verbs().iter().map(|verb| (verb.lemma.clone(), verb.class.clone())).collect();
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
        let cells = verbs.verbs().iter().flat_map(|verb| [&verb.lemma, verb.class.as_deref().unwrap_or("")]);
        planning.note_input(Input {
            name: name.into(),
            licence,
            files: [("verbs".into(), Digest::of_parts(cells))].into(),
        });
        Ok(verbs)
    }
}
