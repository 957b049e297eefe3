//! `model-verbs/parts`: the accuracy on each draw of each size, and on each kind of text.

use std::collections::HashSet;
use std::sync::Arc;

use diathesis_engine::{Spec, Step, StepError, Work};
use diathesis_modelling::verbs::dependence;
use diathesis_sampling::verbs::SampledVerb;
use diathesis_table::{Table, pack_rows, unpack_rows};
use serde_json::json;

use super::verb_tables::KIND;
use crate::settings::Settings;

pub(super) struct ModelParts(pub(super) Arc<Settings>);

impl Step for ModelParts {
    fn spec(&self) -> Spec {
        let mut parameters = json!(self.0.config.model_verbs);
        parameters["seed"] = json!(self.0.config.seed);
        Spec {
            id: "model-verbs/parts",
            reads: vec![("aggregate/parts", "vectors"), ("sample/verbs", "verbs")],
            code: vec![diathesis_modelling::FINGERPRINT, include_str!("model_parts.rs")],
            parameters,
            ..Spec::default()
        }
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let sampled: Vec<SampledVerb> = unpack_rows(&work.input("verbs")?)?;
        let kept: HashSet<_> = sampled.into_iter().filter(|verb| verb.kept).map(|verb| verb.verb).collect();
        let (mut draws, mut kinds) = (Vec::new(), Vec::new());
        for part in work.inputs("vectors") {
            let part = Table::unpack(&part?)?;
            let verbs = part.values::<String>("verb")?;
            let vectors =
                part.take(&Vec::from_iter((0..verbs.len()).filter(|&row| kept.contains(&verbs[row]))));
            match part.values::<Option<String>>(KIND)?.pop().flatten() {
                Some(kind) => kinds.push((kind, vectors)),
                None => draws.push(vectors),
            }
        }
        let found = dependence(&draws, &kinds, &self.0.config.model_verbs, self.0.config.seed)?;
        work.output("size-spread", &pack_rows(&found.spread)?)?;
        work.output("size-draws", &pack_rows(&found.draws)?)?;
        Ok(work.output("kind-accuracy", &pack_rows(&found.kinds)?)?)
    }
}
