//! `uniformity`: of each frame in each draw of the sample, and over all its instances.

use std::sync::Arc;

use diathesis_engine::{Spec, Step, StepError, Work};
use diathesis_features::frames::{UniformityParams, frame_measures, sample_uniformity, top_patterns};
use diathesis_sampling::frames::SampledInstance;
use diathesis_table::{pack_rows, unpack_rows};
use serde_json::json;

use crate::settings::Settings;

pub(crate) struct Uniformity(pub(crate) Arc<Settings>);

impl Step for Uniformity {
    fn spec(&self) -> Spec {
        let mut parameters = json!(self.0.config.uniformity);
        parameters["seed"] = json!(self.0.config.seed);
        Spec {
            id: "uniformity",
            reads: vec![
                ("aggregate/frames", "patterns"),
                ("aggregate/frames", "frame-traits"),
                ("sample/frames", "sample"),
            ],
            code: vec![diathesis_features::FINGERPRINT, include_str!("uniformity.rs")],
            parameters,
            ..Spec::default()
        }
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let params = &self.0.config.uniformity;
        let patterns = unpack_rows(&work.input("patterns")?)?;
        let sample: Vec<SampledInstance> = unpack_rows(&work.input("sample")?)?;
        let sample: Vec<_> = sample.iter().map(|row| (row.seed, row.instance)).collect();
        let other = UniformityParams { grain: params.grain.other(), ..params.clone() };
        for (name, params) in [("sample-uniformity", params), ("other-grain", &other)] {
            work.output(
                name,
                &pack_rows(&sample_uniformity(params, self.0.config.seed, &patterns, &sample))?,
            )?;
        }
        let traits = unpack_rows(&work.input("frame-traits")?)?;
        work.output("frames", &pack_rows(&frame_measures(params, &patterns, &traits))?)?;
        Ok(work.output("verb-patterns", &pack_rows(&top_patterns(params, &patterns, &sample))?)?)
    }
}
