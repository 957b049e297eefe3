//! `select/repeats` finds the text that repeats; `select/verbs` drops it, and the sentences without a listed verb.

use std::collections::HashMap;
use std::sync::Arc;

use diathesis_analysis::corpus_tables::{self, CatalogueRow, CorpusSize, SourceRow};
use diathesis_artifact::{Artifact, ArtifactError};
use diathesis_corpus::{PackedShard, Repeated, SentenceShard, ShardPrints, VerbFilter, find_repeats};
use diathesis_engine::{Planning, Spec, Step, StepError, Task, Work};
use diathesis_features::verbs::TokenDraw;
use diathesis_table::{pack_rows, unpack_rows};
use serde_json::{json, to_value};

use super::select_draw::{draw_code, plan_draw, reading_draw};
use crate::settings::Settings;

const WIRING: &str = include_str!("select.rs");

pub(crate) struct SelectRepeats(pub(crate) Arc<Settings>);

impl Step for SelectRepeats {
    fn spec(&self) -> Spec {
        Spec {
            id: "select/repeats",
            reads: vec![("parse/catalogue", "catalogue"), ("parse/verbs", "prints")],
            code: vec![
                diathesis_corpus::FINGERPRINT,
                diathesis_table::FINGERPRINT,
                WIRING,
                corpus_tables::CODE,
            ],
            parameters: json!({"dedupe": self.0.config.select.dedupe}),
            ..Spec::default()
        }
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let files: Vec<CatalogueRow> = unpack_rows(&work.input("catalogue")?)?;
        let corpora = || files.chunk_by(|a, b| a.corpus == b.corpus);
        let ranks =
            corpora().enumerate().flat_map(|(rank, files)| files.iter().map(move |file| (file.source, rank)));
        let ranks: HashMap<u64, usize> = ranks.collect();
        let dedupe = self.0.config.select.dedupe;
        let read = |visit: &mut dyn FnMut(&ShardPrints)| {
            for prints in work.inputs("prints") {
                visit(&if dedupe { prints?.unpack()? } else { ShardPrints::default() });
            }
            Ok::<_, ArtifactError>(())
        };
        let (shards, words) = find_repeats(read, |source| ranks.get(&source).copied().unwrap_or_default())?;
        let repeated = |file: &CatalogueRow| words.get(&file.source).copied().unwrap_or_default();

        let sizes = corpora().map(|files| CorpusSize {
            corpus: files.first().map(|file| file.corpus.clone()).unwrap_or_default(),
            files: files.len() as u64,
            sentences: files.iter().map(|file| file.sentences).sum(),
            words: files.iter().map(|file| file.words).sum(),
            repeated: files.iter().map(repeated).sum(),
            kept: files.iter().map(|file| file.words - repeated(file)).sum(),
        });
        work.output("corpus-sizes", &pack_rows(&sizes.collect::<Vec<_>>())?)?;
        let sources = files.iter().map(|file| SourceRow {
            source: file.source,
            corpus: file.corpus.clone(),
            file: file.file.clone(),
            genre: file.genre.clone(),
            words: file.words - repeated(file),
        });
        work.output("sources", &pack_rows(&sources.collect::<Vec<_>>())?)?;
        shards.iter().try_for_each(|shard| Ok(work.output("repeated", &Artifact::pack(shard)?)?))
    }
}

pub(crate) struct SelectVerbs {
    pub(crate) settings: Arc<Settings>,
    pub(crate) list: String,
}

impl Step for SelectVerbs {
    fn spec(&self) -> Spec {
        Spec {
            id: "select/verbs",
            reads: reading_draw(
                &self.settings,
                &[("parse/verbs", "sentences"), ("select/repeats", "repeated")],
            ),
            code: [diathesis_corpus::FINGERPRINT, WIRING]
                .into_iter()
                .chain(draw_code(&self.settings))
                .collect(),
            parameters: json!({"filter": self.settings.config.select.filter}),
            spread: true,
            ..Spec::default()
        }
    }

    fn plan(&self, planning: &mut Planning<'_>) -> Result<Vec<Task>, StepError> {
        let verbs = self.settings.plan_verb_list(&self.list, planning)?;
        let mut lemmas: Vec<&str> = verbs.lemmas().collect();
        lemmas.extend(verbs.verbs().iter().flat_map(|verb| &verb.forms).map(String::as_str));
        lemmas.sort_unstable();
        let data = to_value((
            self.settings.config.select.filter.then_some(lemmas),
            plan_draw(&self.settings, planning)?,
        ))?;
        let shards = planning.per_shard("parse/verbs", "sentences").into_iter();
        let tasks = shards.zip(planning.outputs("select/repeats", "repeated"));
        Ok(tasks
            .map(|(task, repeated)| Task { data: data.clone(), ..task.with("repeated", [repeated]) })
            .collect())
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let repeated: Repeated = work.input("repeated")?.unpack()?;
        let (lemmas, draw): (Option<Vec<String>>, Option<TokenDraw>) = work.data()?;
        let shard = PackedShard::unpack(&work.input("sentences")?)?
            .select(&repeated, lemmas.map(VerbFilter::new).as_ref())?;
        let Some(draw) = draw else { return Ok(work.output("sentences", &shard.pack()?)?) };
        let mut drawn = SentenceShard::default();
        shard.for_each(&mut |sentence| {
            drawn.sentences.extend(draw.needs(sentence).then(|| sentence.clone()))
        })?;
        Ok(work.output("sentences", &drawn.pack()?)?)
    }
}
