//! `select/draw`: with `max_tokens`, finds the share of each verb's tokens to draw.

use std::sync::Arc;

use diathesis_corpus::{Repeated, SentenceShard, VerbFilter};
use diathesis_engine::{Planning, Spec, Step, StepError, Task, Work};
use diathesis_features::verbs::{Census, TokenDraw};
use diathesis_table::{pack_rows, record, unpack_rows};
use serde_json::json;

use super::annotate::Parsers;
use crate::settings::Settings;

record! {
    /// The share of a verb's tokens that is drawn.
    DrawnShare("drawn-shares", 1) {
        verb: String,
        drawn: f64,
    }
}

const OUTPUT: (&str, &str) = ("select/draw", "draw");

/// What a step reads, and the draw if the pipeline has one.
pub(super) fn reading_draw(
    settings: &Settings,
    reads: &[(&'static str, &'static str)],
) -> Vec<(&'static str, &'static str)> {
    reads.iter().copied().chain(settings.config.select.counting.max_tokens.map(|_| OUTPUT)).collect()
}

/// The code that applies the draw, if the pipeline has one.
pub(super) fn draw_code(settings: &Settings) -> Option<&'static str> {
    settings.config.select.counting.max_tokens.map(|_| diathesis_features::FINGERPRINT)
}

/// The pipeline's draw, for the data of a task of a step that [reads it](reading_draw).
pub(super) fn plan_draw(
    settings: &Settings,
    planning: &Planning<'_>,
) -> Result<Option<TokenDraw>, StepError> {
    let Some(handle) = planning.outputs(OUTPUT.0, OUTPUT.1).pop() else { return Ok(None) };
    let shares: Vec<DrawnShare> = unpack_rows(&planning.read(&handle)?)?;
    Ok(Some(TokenDraw::with_shares(
        shares.into_iter().map(|row| (row.verb, row.drawn)),
        settings.config.seed,
    )))
}

pub(crate) struct SelectDraw(pub(crate) Arc<Parsers>);

impl Step for SelectDraw {
    fn spec(&self) -> Spec {
        let config = &self.0.settings.config;
        Spec {
            id: OUTPUT.0,
            reads: vec![("parse/verbs", "sentences"), ("select/repeats", "repeated")],
            code: vec![
                diathesis_corpus::FINGERPRINT,
                diathesis_annotate::FINGERPRINT,
                diathesis_features::FINGERPRINT,
                include_str!("select_draw.rs"),
            ],
            parameters: json!({
                "max_tokens": config.select.counting.max_tokens,
                "seed": config.seed,
                "counting": config.aggregate.counting.switches(),
                "parse_tagged": config.annotate.parse_tagged,
                "parser": [&config.annotate.command, &config.annotate.text_command, &config.annotate.version],
            }),
            ..Spec::default()
        }
    }

    fn plan(&self, planning: &mut Planning<'_>) -> Result<Vec<Task>, StepError> {
        Ok(vec![Task { data: json!(self.0.settings.plan_verbs(planning)?), ..planning.whole() }])
    }

    fn run(&self, work: &mut Work<'_>) -> Result<(), StepError> {
        let config = &self.0.settings.config;
        let counter = config.aggregate.counting.counter(work.data()?);
        let lemmas = counter.lemmas_to_draw()?.unwrap_or_default();
        let (filter, draw) = (VerbFilter::new(&lemmas), TokenDraw::new(lemmas.clone(), config.seed));
        let mut census = Census::default();
        for (shard, repeated) in work.inputs("sentences").zip(work.inputs("repeated")) {
            let mut shard = SentenceShard::unpack(&shard?)?;
            shard.select(&repeated?.unpack::<Repeated>()?, Some(&filter));
            census.merge(Census::of(&draw, &shard.sentences));
        }
        // The shares only set how much is parsed, so any version of the parser may find them.
        let (parser, wanted) =
            (self.0.checked(&Vec::new())?, config.select.counting.max_tokens.map_or(u64::MAX, u64::from));
        let draw = census.settle(draw, wanted, |lemma, pilot| {
            parser.parse(pilot).map(|pilot| counter.tokens_of(lemma, &pilot))
        })?;
        let rows = lemmas.into_iter().map(|verb| DrawnShare { drawn: draw.share(&verb), verb });
        Ok(work.output(OUTPUT.1, &pack_rows(&rows.collect::<Vec<_>>())?)?)
    }
}
