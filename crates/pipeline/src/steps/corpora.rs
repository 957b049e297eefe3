//! Finds and hashes the files of a pipeline's corpora, once for the two steps that plan from them.

use std::sync::{Arc, OnceLock};

use diathesis_analysis::Level;
use diathesis_analysis::corpus_tables::ContentKeys;
use diathesis_artifact::Digest;
use diathesis_corpus::{Catalogue, Converter, Overrides, ReadOptions, TextLanguage, keys_of, plan_stretches};
use diathesis_engine::Planning;
use rayon::prelude::*;

use crate::error::PipelineError;
use crate::sections::{CorpusConfig, VerbsConfig};
use crate::settings::Settings;

pub(crate) struct Corpora {
    pub(crate) settings: Arc<Settings>,
    pub(crate) config: VerbsConfig,
    found: OnceLock<Vec<Corpus>>,
}

pub(crate) struct Corpus {
    pub(crate) name: String,
    pub(crate) licence: Option<String>,
    pub(crate) overrides: Overrides,
    pub(crate) options: ReadOptions,
    /// The hash of its sheet of metadata.
    pub(crate) sheet: Option<Digest>,
    /// The hash of its converter: the command as it is written, and the files that it names.
    pub(crate) converter: Option<Digest>,
    /// Its sources have keys that derive from their content.
    pub(crate) catalogue: Catalogue,
    /// The hash of each source.
    pub(crate) digests: Vec<Digest>,
}

impl Corpora {
    pub(crate) fn new(settings: &Arc<Settings>, config: &VerbsConfig) -> Arc<Self> {
        Arc::new(Self { settings: Arc::clone(settings), config: config.clone(), found: OnceLock::new() })
    }

    pub(crate) fn found(&self, planning: &Planning<'_>) -> Result<&[Corpus], PipelineError> {
        match self.found.get() {
            Some(found) => Ok(found),
            None => self.find(planning).map(|found| self.found.get_or_init(|| found).as_slice()),
        }
    }

    fn find(&self, planning: &Planning<'_>) -> Result<Vec<Corpus>, PipelineError> {
        if self.config.corpora.is_empty() {
            return Err(PipelineError::Usage("[verbs] names no text: give it corpora = [\"FOLDER\"]".into()));
        }
        let (locator, hashes) = (self.settings.locator_for(planning), planning.hashes());
        let mut keys = ContentKeys::default();
        let mut found: Vec<Corpus> = Vec::new();
        let list = self.config.list.as_str();
        let lists_english = list == "builtin" || list.starts_with("builtin:") || list.starts_with("verbnet:");
        for CorpusConfig(corpus) in &self.config.corpora {
            let located = locator.locate_text(&corpus.path)?;
            let mut options = corpus.files.for_readers(&self.settings.base);
            options.language =
                corpus.files.text_language(&self.settings.config.annotate, &self.settings.base)?;
            options.offsets = self.settings.config.needs_offsets();
            // A stray document in another language must not stop a study of English verbs.
            if lists_english && options.language == TextLanguage::default() {
                options.language = TextLanguage::OnlyEnglish;
            }
            let sheet = options
                .metadata
                .as_ref()
                .map(|sheet| hashes.digest(sheet).map_err(PipelineError::at(sheet)))
                .transpose()?;
            let mut parts = Vec::from_iter(corpus.files.pre.iter().map(ToString::to_string));
            for file in options.pre.iter().flat_map(Converter::files) {
                parts.push(hashes.digest(&file).map_err(PipelineError::at(&file))?.to_string());
            }
            let converter = options.pre.as_ref().map(|_| Digest::of_parts(&parts));
            let (input, is_cancelled) = ([(corpus.path.clone(), located.path)], || locator.is_cancelled());
            let mut catalogue = Catalogue::discover(&input, &corpus.files.exclude, &options, &is_cancelled)?;
            catalogue.unfit_paths().into_iter().for_each(|warning| locator.tell(Level::Warning, warning));
            let digests =
                catalogue.sources.par_iter().map(|source| source.digest(hashes)).collect::<Vec<_>>();
            let digests = digests
                .into_iter()
                .collect::<Result<Vec<_>, _>>()
                .map_err(diathesis_corpus::CorpusError::from)?;
            for (source, digest) in catalogue.sources.iter_mut().zip(&digests) {
                source.key = keys.next(*digest);
                corpus.kind.iter().for_each(|kind| source.keys.insert("kind", kind));
            }
            let name = match found.iter().any(|earlier| earlier.name == corpus.path) {
                true => format!("{} ({})", corpus.path, found.len() + 1),
                false => corpus.path.clone(),
            };
            found.push(Corpus {
                name,
                licence: located.licence,
                overrides: corpus.files.overrides(),
                options,
                sheet,
                converter,
                catalogue,
                digests,
            });
        }
        let corpora =
            Vec::from_iter(found.iter().map(|corpus| (&corpus.catalogue.sources[..], &corpus.options)));
        let stretches =
            plan_stretches(&corpora, &keys_of(self.settings.config.aggregate.counting.by.as_deref()))?;
        found.iter_mut().for_each(|corpus| corpus.options.stretches.clone_from(&stretches));
        Ok(found)
    }
}
