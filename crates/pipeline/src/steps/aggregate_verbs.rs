//! `aggregate/verbs`: sums the tuples into each verb's vectors.

use std::sync::{Arc, Mutex, PoisonError};
use std::{iter, panic, thread};

use diathesis_engine::{Planning, Spec, Step, StepError, Task, Work};
use diathesis_features::verbs::{Aggregator, TokenDraw, VECTORS};
use diathesis_table::{Table, pack_rows, unpack_batches};
use diathesis_tuples::valency::TupleRow;
use serde_json::json;

use super::select_draw::{plan_draw, reading_draw};
use crate::settings::Settings;

pub(crate) struct AggregateVerbs(pub(crate) Arc<Settings>);

impl Step for AggregateVerbs {
    fn spec(&self) -> Spec {
        let mut parameters = json!(self.0.config.aggregate.params());
        parameters["seed"] = json!(self.0.config.seed);
        Spec {
            id: "aggregate/verbs",
            reads: reading_draw(&self.0, &[("extract/verbs", "tuples"), ("select/repeats", "corpus-sizes")]),
            code: vec![diathesis_features::FINGERPRINT, include_str!("aggregate_verbs.rs")],
            parameters,
            ..Spec::default()
        }
    }

    fn plan(&self, planning: &mut Planning<'_>) -> Result<Vec<Task>, StepError> {
        // Only the number of words goes into the key, not the names of the corpora.
        let mut words = 0;
        for sizes in planning.outputs("select/repeats", "corpus-sizes") {
            words += Table::unpack(&planning.read(&sizes)?)?.values::<u64>("kept")?.iter().sum::<u64>();
        }
        let task = Task {
            data: json!((self.0.plan_verbs(planning)?, words, plan_draw(&self.0, planning)?)),
            ..Task::default()
        };
        Ok(vec![task.with("tuples", planning.outputs("extract/verbs", "tuples"))])
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let (verbs, words, draw): (_, _, Option<TokenDraw>) = work.data()?;
        let mut aggregator = Aggregator::new(&self.0.config.aggregate.params(), verbs, self.0.config.seed);
        add_all(work, &mut aggregator, &|_| true)?;
        let vectors = aggregator.table(words)?;
        let vectors = draw.map(|draw| draw.mark(&vectors)).transpose()?.unwrap_or(vectors);
        work.output("vectors", &vectors.pack(VECTORS)?)?;
        Ok(work.output("rules", &pack_rows(&aggregator.rules_used()?)?)?)
    }
}

/// Counts the tuples of the files whose keys are wanted.
///
/// Each thread decodes a shard, a batch at a time, while another's batch is counted. They are not rayon's threads,
/// which the counting uses: one of those could take up a second shard while it held the lock.
pub(super) fn add_all(
    work: &Work<'_>,
    aggregator: &mut Aggregator,
    is_wanted: &(dyn Fn(u64) -> bool + Sync),
) -> Result<(), StepError> {
    let (shards, aggregator) = (Mutex::new(work.inputs("tuples")), Mutex::new(aggregator));
    let next_shard = || shards.lock().unwrap_or_else(PoisonError::into_inner).next();
    let add = |mut rows: Vec<TupleRow>| {
        rows.retain(|row| is_wanted(row.source));
        Ok(aggregator.lock().unwrap_or_else(PoisonError::into_inner).add(&rows)?)
    };
    let decode =
        || iter::from_fn(next_shard).try_for_each(|shard| unpack_batches::<_, StepError>(&shard?, add));
    thread::scope(|scope| {
        let others = Vec::from_iter((1..rayon::current_num_threads()).map(|_| scope.spawn(decode)));
        decode()?;
        others
            .into_iter()
            .try_for_each(|thread| thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
    })
}
