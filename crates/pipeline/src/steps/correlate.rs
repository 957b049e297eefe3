//! `correlate`: scores, their correlations with uniformity, and the verdicts.

use std::sync::Arc;

use diathesis_engine::{Spec, Step, StepError, Work};
use diathesis_modelling::correlate::{confusability_tests, correlate, predictions};
use diathesis_table::{pack_rows, unpack_rows};
use serde_json::json;

use crate::settings::Settings;

pub(crate) struct Correlate(pub(crate) Arc<Settings>);

impl Step for Correlate {
    fn spec(&self) -> Spec {
        Spec {
            id: "correlate",
            reads: vec![
                ("model-roles", "counts"),
                ("model-roles", "scores-by-role"),
                ("aggregate/frames", "role-confusability"),
                ("aggregate/frames", "frame-traits"),
                ("uniformity", "sample-uniformity"),
                ("uniformity", "other-grain"),
                ("uniformity", "frames"),
            ],
            code: vec![diathesis_modelling::FINGERPRINT, include_str!("correlate.rs")],
            parameters: json!(self.0.config.correlate),
            ..Spec::default()
        }
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let counts = unpack_rows(&work.input("counts")?)?;
        let measured = unpack_rows(&work.input("sample-uniformity")?)?;
        let (other, frames) =
            (unpack_rows(&work.input("other-grain")?)?, unpack_rows(&work.input("frames")?)?);
        let found = correlate(&self.0.config.correlate, &counts, [&measured, &other], &frames)?;
        let (scores, roles) =
            (unpack_rows(&work.input("scores-by-role")?)?, unpack_rows(&work.input("role-confusability")?)?);
        let predicted = predictions(&found.frame_means, &unpack_rows(&work.input("frame-traits")?)?, &frames);
        work.output("findings", &pack_rows(&found.findings.rows)?)?;
        work.output("intervals", &pack_rows(&found.findings.intervals)?)?;
        work.output("frame-scores", &pack_rows(&found.frame_scores)?)?;
        work.output("frame-means", &pack_rows(&found.frame_means)?)?;
        work.output("role-scores", &pack_rows(&found.scores)?)?;
        work.output("correlations", &pack_rows(&found.correlations)?)?;
        work.output("correlation-spread", &pack_rows(&found.spread)?)?;
        work.output("grain-correlations", &pack_rows(&found.grains)?)?;
        work.output("confusability-tests", &pack_rows(&confusability_tests(&scores, &roles))?)?;
        work.output("predictor-scores", &pack_rows(&predicted.scores)?)?;
        work.output("predictor-weights", &pack_rows(&predicted.weights)?)?;
        work.output("frame-predictions", &pack_rows(&predicted.frames)?)?;
        Ok(work.output("learner-agreement", &pack_rows(&found.agreement)?)?)
    }
}
