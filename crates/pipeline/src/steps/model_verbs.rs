//! `model-verbs`: the experiments of the verb-class study.

use std::sync::Arc;

use diathesis_engine::{Spec, Step, StepError, Work};
use diathesis_features::verbs::VECTORS;
use diathesis_modelling::verbs::study;
use diathesis_table::{Table, pack_rows};
use serde_json::json;

use crate::settings::Settings;

pub(super) struct ModelVerbs(pub(super) Arc<Settings>);

impl Step for ModelVerbs {
    fn spec(&self) -> Spec {
        let mut parameters = json!(self.0.config.model_verbs);
        parameters["seed"] = json!(self.0.config.seed);
        Spec {
            id: "model-verbs",
            reads: vec![("sample/verbs", "vectors")],
            code: vec![diathesis_modelling::FINGERPRINT, include_str!("model_verbs.rs")],
            parameters,
            ..Spec::default()
        }
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let (config, vectors) = (&self.0.config, work.input("vectors")?);
        vectors.require(VECTORS)?;
        let results = study(&Table::unpack(&vectors)?, &config.model_verbs, config.seed)?;
        for (name, table) in [
            ("accuracy", pack_rows(&results.accuracy)),
            ("class-accuracy", pack_rows(&results.class_accuracy)),
            ("comparisons", pack_rows(&results.comparisons)),
            ("feature-tests", pack_rows(&results.feature_tests)),
            ("confusion", pack_rows(&results.confusion)),
            ("predictions", pack_rows(&results.predictions)),
            ("models", pack_rows(&results.models)),
            ("map", pack_rows(&results.map)),
            ("size-curve", pack_rows(&results.size_curve)),
            ("findings", pack_rows(&results.findings.rows)),
            ("intervals", pack_rows(&results.findings.intervals)),
            ("setups", pack_rows(&results.setups)),
            ("skipped", pack_rows(&results.skipped)),
        ] {
            work.output(name, &table?)?;
        }
        Ok(())
    }
}
