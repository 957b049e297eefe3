//! `extract/verbs`: the tuples of the listed verbs, shard by shard.

use std::collections::HashSet;
use std::slice;
use std::sync::Arc;

use diathesis_corpus::PackedShard;
use diathesis_engine::{Planning, Spec, Step, StepError, Task, Work};
use diathesis_features::verbs::TokenDraw;
use diathesis_table::RowPacker;
use diathesis_tuples::valency::extract;
use serde_json::json;

use super::select_draw::{draw_code, plan_draw, reading_draw};
use crate::settings::Settings;

pub(crate) struct ExtractVerbs(pub(crate) Arc<Settings>);

impl Step for ExtractVerbs {
    fn spec(&self) -> Spec {
        Spec {
            id: "extract/verbs",
            reads: reading_draw(&self.0, &[("annotate/verbs", "sentences")]),
            code: [diathesis_tuples::FINGERPRINT, include_str!("extract_verbs.rs")]
                .into_iter()
                .chain(draw_code(&self.0))
                .collect(),
            parameters: json!({}),
            spread: true,
            ..Spec::default()
        }
    }

    fn plan(&self, planning: &mut Planning<'_>) -> Result<Vec<Task>, StepError> {
        // Classes and order stay out of the key, so that relabelling a verb extracts nothing again.
        let lemmas = self.0.plan_verbs(planning)?.map(|verbs| diathesis_features::verbs::lemmas(&verbs));
        let data = json!((lemmas, plan_draw(&self.0, planning)?));
        let tasks = planning.per_shard("annotate/verbs", "sentences").into_iter();
        Ok(tasks.map(|task| Task { data: data.clone(), ..task }).collect())
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let shard = PackedShard::unpack(&work.input("sentences")?)?;
        let (lemmas, draw): (Option<HashSet<String>>, Option<TokenDraw>) = work.data()?;
        let is_listed = |lemma: &str| lemmas.as_ref().is_none_or(|listed| listed.contains(lemma));
        let mut rows = RowPacker::default();
        shard.for_each(&mut |sentence| {
            let is_wanted = |lemma: &str| {
                is_listed(lemma) && draw.as_ref().is_none_or(|draw| draw.draws(sentence, lemma))
            };
            extract(slice::from_ref(sentence), &is_wanted).iter().for_each(|row| rows.push(row));
        })?;
        Ok(work.output("tuples", &rows.finish()?)?)
    }
}
