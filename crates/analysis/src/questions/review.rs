//! `review`: a sample of each verb's tokens, for a reader to check.

use std::num::NonZeroU32;

use diathesis_features::usage::UsageCounter;
use diathesis_features::verbs::Concordance;
use diathesis_table::{Column, Format, Table, record};

use super::question::Question;
use crate::corpus_tables::finish_table;
use crate::error::Result;
use crate::inquiry::Inquiry;
use crate::options::{TokenOptions, UsageOptions};
use crate::output::Sink;
use crate::pass::Needs;
use crate::sheet::REVIEW;
use crate::token_list::{Listed, TokenList};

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
        /// Which uses count.
        uses: UsageOptions = UsageOptions::default();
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
        context: String,
        valency: String,
        prepositions: String,
        checked: Option<String>,
    }
}

impl Question for Review {
    const NAME: &'static str = "review";
    const FORMAT: Format = REVIEW;

    fn answer(&self, inquiry: &mut Inquiry<'_>, sink: &mut Sink<'_>) -> Result<()> {
        self.uses.require_fixed_slots()?;
        let UsageOptions { nonverbal, counting, .. } = &self.uses;
        let pass = inquiry.prepare(counting, Needs { ids: true, parse: true })?;
        let concordance =
            Concordance { counter: pass.counter.clone(), constructions: Vec::new(), width: CONTEXT };
        let uses = UsageCounter::new(pass.counter.clone(), *nonverbal);
        let list = TokenList::new(&pass, &TokenOptions::default().sample(self.sample), uses, counting.seed)?;
        list.run(
            inquiry,
            |token, usage| {
                let source = token.sentence.place.source;
                let line = concordance.line(token, || pass.inputs.file_name(source).to_owned())?;
                Some(ReviewRow {
                    token: token.id(source).to_string(),
                    verb: line.verb,
                    file: line.file,
                    line: line.line,
                    position: line.position,
                    drawn_from: None,
                    context: line.context,
                    valency: usage.valency.to_string(),
                    prepositions: usage.prepositions(),
                    checked: None,
                })
            },
            |tokens| sink(table(&list, tokens)?),
        )
    }
}

fn table(list: &TokenList<'_>, mut tokens: Vec<Listed<ReviewRow>>) -> Result<Table> {
    // An id is a hash, so whoever stops halfway down a verb's rows has still checked a random sample.
    tokens.sort_by(|a, b| (&a.group, &a.verb, a.id).cmp(&(&b.group, &b.verb, b.id)));
    // The tokens that `max_tokens` draws stand for a number that is only estimated.
    let is_exact = list.pass.counter.draw().is_none();
    let row = |token: Listed<ReviewRow>| {
        (token.group, ReviewRow { drawn_from: token.drawn_from.filter(|_| is_exact), ..token.item })
    };
    let (groups, rows): (Vec<_>, Vec<_>) = tokens.into_iter().map(row).unzip();
    let mut table = list.grouped(Table::from_rows(&rows), groups.into_iter())?;
    if let Some(key) = &list.pass.by {
        table = table.with("drawn_by", Column::of(rows.iter().map(|_| key.clone())))?;
    }
    Ok(finish_table(table, list.pass.by.as_deref(), None)?)
}
