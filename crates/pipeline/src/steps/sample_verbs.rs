//! `sample/verbs`: chooses the verbs to classify.

use std::sync::Arc;

use diathesis_engine::{Spec, Step, StepError, Work};
use diathesis_features::verbs::VECTORS;
use diathesis_sampling::verbs::sample;
use diathesis_table::{Table, pack_rows};
use serde_json::json;

use crate::settings::Settings;

pub(super) struct SampleVerbs(pub(super) Arc<Settings>);

impl Step for SampleVerbs {
    fn spec(&self) -> Spec {
        let config = &self.0.config;
        let mut parameters = json!(config.sample);
        if config.sample.per_band > 0 {
            parameters["seed"] = json!(config.seed);
        }
        Spec {
            id: "sample/verbs",
            reads: vec![("aggregate/verbs", "vectors")],
            code: vec![diathesis_sampling::FINGERPRINT, include_str!("sample_verbs.rs")],
            parameters,
            ..Spec::default()
        }
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let (config, vectors) = (&self.0.config, work.input("vectors")?);
        vectors.require(VECTORS)?;
        let sample = sample(&Table::unpack(&vectors)?, &config.sample, config.seed)?;
        work.output("verbs", &pack_rows(&sample.verbs)?)?;
        Ok(work.output("vectors", &sample.vectors.pack(VECTORS)?)?)
    }
}
