//! `review`: a sample of each verb's tokens, for a reader to check.

use std::num::NonZeroU32;

use diathesis_features::usage::TokenRow;
use diathesis_features::verbs::{Counter, Token};
use diathesis_table::{Column, Table, record};
use diathesis_tuples::valency::{Sense, SenseNeed};

use crate::analysis::Analysis;
use crate::corpus_tables::name_groups;
use crate::error::Result;
use crate::options::{Counting, TokenOptions};
use crate::output::Sink;
use crate::provenance::Method;
use crate::question::{Command, Question};
use crate::senses;
use crate::sheet::REVIEW;
use crate::token_list::{Listed, Wants, grouped};

/// The words shown on each side of the verb.
const CONTEXT: usize = 100;
const SAMPLE: NonZeroU32 = NonZeroU32::MIN.saturating_add(39);

options! {
    /// A sheet of randomly drawn tokens. Filled in, it corrects the rates of the questions that take `checked`.
    pub struct Review("") {
        /// Draw this many tokens of each verb, or all if it has fewer.
        sample: NonZeroU32 = SAMPLE => "N";
    }
    including {
        /// What counts.
        counting: Counting = Counting::default(), keeping |name| name != "pool";
    }
}

record! {
    /// A token to check.
    ReviewRow("review", 1) {
        token: String,
        verb: String,
        file: String,
        line: u64,
        position: usize,
        drawn_from: Option<u64>,
        /// Those that FrameNet has for the verb.
        senses: Option<String>,
        context: String,
        sense: Option<String>,
        checked_sense: Option<String>,
        valency: String,
        prepositions: String,
        checked: Option<String>,
    }
}

impl Question for Review {
    fn command(&self) -> Command {
        Command {
            name: "review",
            summary: "Write a sheet of random tokens to check; --checked then corrects rates by it",
            examples: &[
                "review corpus/ --verbs verbs.xlsx -o sheet.xlsx       then fill in the column `checked`",
                "valency corpus/ --verbs verbs.xlsx --checked sheet.xlsx",
            ],
            format: REVIEW,
            has_report: false,
            in_pipelines: false,
            method: Method::VALENCY,
            ..Command::USUAL
        }
    }

    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()> {
        self.counting.require_effect_on(&[])?;
        let (counter, chosen) =
            (analysis.counter(&self.counting)?, TokenOptions::default().sample(self.sample));
        let describe = |token: &Token<'_>| Some(TokenRow::of(token, CONTEXT));
        senses::remark_if_hidden(&self.counting, &counter, analysis.context);
        let wants = Wants { senses: counter.shown(SenseNeed::Frames), ..Wants::default() };
        chosen.list(analysis, &counter, self.counting.seed, wants, describe, |tokens| {
            sink(table(tokens, &counter)?)
        })
    }
}

fn table(mut tokens: Vec<Listed<TokenRow>>, counter: &Counter) -> Result<Table> {
    // An id is a hash, so whoever stops halfway down a verb's rows has still checked a random sample.
    tokens.sort_by(|a, b| (&a.group, &a.verb, a.id).cmp(&(&b.group, &b.verb, b.id)));
    let model = tokens.iter().any(|token| token.item.sense.is_some()).then(senses::model).transpose()?;
    let row = |Listed { group, verb, drawn_from, item, .. }: Listed<TokenRow>| {
        let TokenRow { token, file, line, position, context, valency, prepositions, sense, .. } = item;
        let senses = model.as_ref().filter(|_| sense.is_some()).map(|model| {
            let lemma = verb.split(' ').next().unwrap_or_default();
            [model.frames_of(lemma), vec![Sense::OTHER]].concat().join(" ")
        });
        // The tokens that `max_tokens` draws stand for a number that is only estimated.
        let drawn_from = drawn_from.filter(|_| counter.draw.is_none());
        (
            group,
            ReviewRow {
                token,
                verb,
                file,
                line,
                position,
                drawn_from,
                context,
                valency,
                prepositions,
                checked: None,
                sense,
                checked_sense: None,
                senses,
            },
        )
    };
    let (groups, rows): (Vec<_>, Vec<_>) = tokens.into_iter().map(row).unzip();
    let unused = if model.is_some() { &[][..] } else { &["sense", "checked_sense", "senses"] };
    let mut table = grouped(Table::from_rows(&rows).without(unused), groups, counter)?;
    if let Some(key) = counter.by() {
        table = table.with("drawn_by", Column::of(rows.iter().map(|_| key.to_owned())))?;
    }
    if let Some(pattern) = &counter.pattern {
        table = table.with("drawn_where", Column::of(rows.iter().map(|_| pattern.to_string())))?;
    }
    Ok(name_groups(table, counter.by())?)
}
