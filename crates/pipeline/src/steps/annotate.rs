//! What the two annotate steps share.

use std::sync::{Arc, OnceLock};

use diathesis_analysis::Context;
use diathesis_annotate::Pool;
use diathesis_artifact::Digest;
use diathesis_engine::{Planning, Spec, StepError};
use diathesis_sentence::Layer;
use serde_json::Value;

use crate::settings::Settings;

pub(super) const SENTENCES: &str = "sentences";

/// The pool that both steps share, and the identities that go into their keys.
pub(crate) struct Parsers {
    pub(super) settings: Arc<Settings>,
    pool: OnceLock<Pool>,
}

/// Which layers and languages a shard has parsed, and by what.
pub(super) type Needs = Vec<(Layer, String, Digest)>;

impl Parsers {
    pub(crate) fn new(settings: &Arc<Settings>) -> Arc<Self> {
        Arc::new(Self { settings: settings.clone(), pool: OnceLock::new() })
    }

    fn pool(&self, context: Context) -> &Pool {
        self.pool.get_or_init(|| context.parser(&self.settings.config.annotate))
    }

    /// Finds the parser of each layer and language, and names it in the manifest.
    pub(super) fn plan(
        &self,
        layers: &[(Layer, String)],
        planning: &mut Planning<'_>,
    ) -> Result<Needs, StepError> {
        let identify = |(layer, language): &(Layer, String)| {
            let (name, identity) =
                self.pool(self.settings.locator_for(planning)).identity(*layer, language)?;
            let what = if *layer == Layer::Raw { "parser of text" } else { "parser" };
            planning.note_version(
                &if language == "en" { what.into() } else { format!("{what} ({language})") },
                &name,
            );
            Ok((*layer, language.clone(), identity))
        };
        layers.iter().map(identify).collect()
    }

    /// The pool for a task. A cluster node might have another parser than the one in the task's key.
    pub(super) fn checked(&self, needs: &Needs) -> Result<&Pool, StepError> {
        let pool = self.pool(self.settings.locator());
        for (layer, language, planned) in needs {
            let (name, identity) = pool.identity(*layer, language)?;
            if identity != *planned {
                let remedy = "give every node the same build of diathesis, and the same parser";
                return Err(
                    format!("the parser here ({name}) is not the one that was planned: {remedy}").into()
                );
            }
        }
        Ok(pool)
    }
}

pub(super) fn spec(id: &'static str, reads: &'static str, parameters: Value, wiring: &'static str) -> Spec {
    let code = vec![diathesis_annotate::FINGERPRINT, include_str!("annotate.rs"), wiring];
    Spec { id, reads: vec![(reads, SENTENCES)], code, parameters, spread: true, ..Spec::default() }
}
