//! `correlate`: scores, their correlations with uniformity, and the verdicts.

use std::sync::Arc;

use diathesis_engine::{Spec, Step, StepError, Work};
use diathesis_modelling::correlate::correlate;
use diathesis_table::{pack_rows, unpack_rows};
use serde_json::json;

use crate::settings::Settings;

pub(crate) struct Correlate(pub(crate) Arc<Settings>);

impl Step for Correlate {
    fn spec(&self) -> Spec {
        Spec {
            id: "correlate",
            reads: vec![("model-roles", "counts"), ("uniformity", "sample-uniformity")],
            code: vec![diathesis_modelling::FINGERPRINT, include_str!("correlate.rs")],
            parameters: json!(self.0.config.correlate),
            ..Spec::default()
        }
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let counts = unpack_rows(&work.input("counts")?)?;
        let measured = unpack_rows(&work.input("sample-uniformity")?)?;
        let found = correlate(&self.0.config.correlate, &counts, &measured)?;
        work.output("findings", &pack_rows(&found.findings.rows)?)?;
        work.output("intervals", &pack_rows(&found.findings.intervals)?)?;
        work.output("frame-scores", &pack_rows(&found.frame_scores)?)?;
        work.output("frame-means", &pack_rows(&found.frame_means)?)?;
        work.output("role-scores", &pack_rows(&found.scores)?)?;
        work.output("correlations", &pack_rows(&found.correlations)?)?;
        work.output("correlation-spread", &pack_rows(&found.spread)?)?;
        Ok(work.output("learner-agreement", &pack_rows(&found.agreement)?)?)
    }
}
