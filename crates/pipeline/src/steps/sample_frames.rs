//! `sample/frames`: the band sample, drawn once for each seed.

use std::sync::Arc;

use diathesis_engine::{Spec, Step, StepError, Work};
use diathesis_features::frames::{InstancePattern, Unit};
use diathesis_sampling::frames::band_sample;
use diathesis_table::{pack_rows, unpack_rows};
use serde_json::json;

use crate::settings::Settings;

pub(crate) struct SampleFrames(pub(crate) Arc<Settings>);

impl Step for SampleFrames {
    fn spec(&self) -> Spec {
        let mut parameters = json!(self.0.config.bands);
        parameters["seed"] = json!(self.0.config.seed);
        Spec {
            id: "sample/frames",
            reads: vec![("aggregate/frames", "patterns"), ("aggregate/frames", "units")],
            code: vec![diathesis_sampling::FINGERPRINT, include_str!("sample_frames.rs")],
            parameters,
            ..Spec::default()
        }
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let patterns: Vec<InstancePattern> = unpack_rows(&work.input("patterns")?)?;
        let units: Vec<Unit> = unpack_rows(&work.input("units")?)?;
        let instances: Vec<_> = patterns.iter().map(|row| (&*row.frame, &*row.verb, row.instance)).collect();
        let units: Vec<_> = units.iter().map(|unit| (&*unit.frame, unit.is_verb)).collect();
        let sample = band_sample(&self.0.config.bands, self.0.config.seed, &instances, &units)?;
        if sample.instances.is_empty() {
            tracing::warn!("no frame fills every band; lower bands.bounds, or set bands.borrow = true");
        }
        work.output("sample", &pack_rows(&sample.instances)?)?;
        work.output("bands", &pack_rows(&sample.bands)?)?;
        work.output("left-out", &pack_rows(&sample.left_out)?)?;
        Ok(work.output("funnel", &pack_rows(&sample.funnel)?)?)
    }
}
