//! `model-patterns`: the 2003 experiment, in which rules predict each instance's pattern.

use std::collections::HashMap;
use std::sync::Arc;

use diathesis_corpus::framenet::FrameShard;
use diathesis_engine::{Spec, Step, StepError, Work};
use diathesis_modelling::patterns::{pattern_errors, pattern_tests};
use diathesis_table::{pack_rows, unpack_rows};
use serde_json::json;

use crate::settings::Settings;

pub(super) struct ModelPatterns(pub(super) Arc<Settings>);

impl Step for ModelPatterns {
    fn spec(&self) -> Spec {
        Spec {
            id: "model-patterns",
            reads: vec![
                ("aggregate/frames", "patterns"),
                ("annotate/frames", "sentences"),
                ("uniformity", "frames"),
            ],
            code: vec![diathesis_modelling::FINGERPRINT, include_str!("model_patterns.rs")],
            parameters: json!({"seed": self.0.config.seed}),
            ..Spec::default()
        }
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let mut tags = HashMap::new();
        for shard in work.inputs("sentences") {
            tags.extend(shard?.unpack::<FrameShard>()?.instances.iter().filter_map(|found| {
                let verb = found.sentence.words().nth(found.instance.target.first()?.start as usize)?;
                Some((found.instance.id, verb.tag()))
            }));
        }
        let (patterns, measures) =
            (unpack_rows(&work.input("patterns")?)?, unpack_rows(&work.input("frames")?)?);
        let errors = pattern_errors(&patterns, &tags, &measures, self.0.config.seed)?;
        work.output("pattern-errors", &pack_rows(&errors)?)?;
        Ok(work.output("pattern-tests", &pack_rows(&pattern_tests(&errors))?)?)
    }
}
