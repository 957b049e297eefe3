//! `arguments`: one row for each argument of each token.

use diathesis_features::usage::{ArgumentRow, context, paired};
use diathesis_features::verbs::{Counter, Token};
use diathesis_table::{Column, Record, Table};
use diathesis_tuples::valency::SenseNeed;

use crate::analysis::Analysis;
use crate::corpus_tables::finish_table;
use crate::error::{Error, Result};
use crate::options::{Counting, TokenOptions};
use crate::output::Sink;
use crate::provenance::Method;
use crate::question::{Command, Question};
use crate::senses;
use crate::token_list::{Extras, Listed, Wants, grouped};

options! {
    /// Each spoken argument, with its head, length, pronominality, definiteness, animacy and order.
    pub struct Arguments("") {
        /// With --alternation, give each token one row, with the alternating arguments side by side.
        paired: bool = false;
        /// Add the sentence, with at most this many words on each side of the verb.
        context: Option<usize> = None => "WORDS";
    }
    including {
        /// Which tokens are listed.
        tokens: TokenOptions = TokenOptions::default();
        /// What counts.
        counting: Counting = Counting::default(), keeping |name| name != "pool";
    }
}

impl Question for Arguments {
    fn command(&self) -> Command {
        Command {
            name: "arguments",
            summary: "List each argument of each token, with its length, definiteness and animacy",
            examples: &[
                "arguments corpus/ --verb give -o arguments.parquet",
                "arguments corpus/ --verbs verbs.csv --alternation dative --paired    a row a token, ready for a regression",
            ],
            format: ArgumentRow::FORMAT,
            is_list: true,
            method: Method::VALENCY,
            ..Command::USUAL
        }
    }

    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()> {
        let selection = self.tokens.selection()?;
        if selection.alternation.is_none() && self.paired {
            return Err(Error::Usage("--paired needs --alternation, as in --alternation dative".into()));
        }
        self.counting.require_effect_on(&[])?;
        let counter = self.tokens.counter(analysis, &self.counting)?;
        let describe = |token: &Token<'_>| {
            let mut rows = ArgumentRow::of(token, &selection);
            if self.paired && rows.is_empty() {
                rows.push(ArgumentRow::blank(token, &selection));
            }
            Some((rows, self.context.map(|width| context(token.sentence, token.verb.index, width))))
        };
        senses::remark_if_hidden(&self.counting, &counter, analysis.context);
        let wants = Wants { senses: counter.shown(SenseNeed::Roles), ..Wants::default() };
        self.tokens.list(analysis, &counter, self.counting.seed, wants, describe, |tokens| {
            sink(self.table(tokens, &counter)?)
        })
    }
}

impl Arguments {
    fn table(
        &self,
        tokens: Vec<Listed<(Vec<ArgumentRow>, Option<String>)>>,
        counter: &Counter,
    ) -> Result<Table> {
        let extras = Extras::of(&tokens, counter, |(rows, _)| rows.len());
        let (mut rows, mut groups, mut files, mut contexts) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for Listed { group, verb, file, item: (mut item, context), .. } in tokens {
            item.iter_mut().for_each(|row| row.verb.clone_from(&verb));
            rows.extend(item);
            groups.resize(rows.len(), group);
            files.resize(rows.len(), file);
            contexts.resize(rows.len(), context);
        }
        let mut table = Table::from_rows(&rows).with("file", Column::of(files))?;
        if self.context.is_some() {
            table = table.with("context", Column::of(contexts))?;
        }
        let table = grouped(extras.add_to(table)?, groups, counter)?;
        let table = match self.tokens.alternation {
            Some(choice) if self.paired => paired(&table, choice.alternation)?,
            Some(_) => table,
            None => table.without(&["side", "part"]),
        };
        Ok(finish_table(table, counter)?)
    }
}
