//! `aggregate/frames`: each instance's pattern, each role's confusability, and the shards' census.

use diathesis_corpus::framenet::FrameShard;
use diathesis_engine::{Spec, Step, StepError, Work};
use diathesis_features::frames::{Aggregated, Unit, aggregate_drops};
use diathesis_table::{Record, pack_rows, unpack_rows};
use serde_json::json;

pub(crate) struct AggregateFrames;

impl Step for AggregateFrames {
    fn spec(&self) -> Spec {
        Spec {
            id: "aggregate/frames",
            reads: ["sentences", "core-roles", "units", "drops"].map(|name| ("parse/frames", name)).into(),
            code: vec![diathesis_features::FINGERPRINT, include_str!("aggregate_frames.rs")],
            parameters: json!({}),
            ..Spec::default()
        }
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let mut instances = Vec::new();
        for shard in work.inputs("sentences") {
            instances
                .extend(shard?.unpack::<FrameShard>()?.instances.into_iter().map(|found| found.instance));
        }
        let found = Aggregated::new(instances, &shards(work, "core-roles")?.concat())?;
        if let Some(warning) = found.warning() {
            tracing::warn!("{warning}");
        }
        let drops = aggregate_drops(&shards(work, "drops")?.concat())?;
        let mut units: Vec<Unit> = shards(work, "units")?.concat();
        units.sort();
        units.dedup();
        work.output("patterns", &pack_rows(&found.patterns)?)?;
        work.output("role-confusability", &pack_rows(&found.roles)?)?;
        work.output("frame-traits", &pack_rows(&found.traits)?)?;
        work.output("units", &pack_rows(&units)?)?;
        Ok(work.output("drops", &pack_rows(&drops)?)?)
    }
}

fn shards<R: Record>(work: &Work<'_>, name: &str) -> Result<Vec<Vec<R>>, StepError> {
    work.inputs(name).map(|artifact| Ok(unpack_rows(&artifact?)?)).collect()
}
