//! `tuples`: one row for each verb token, in its sentence.

use diathesis_features::usage::TokenRow;
use diathesis_features::verbs::{Construction, Inclusion, Token};
use diathesis_table::{Column, Record, Table};
use diathesis_tuples::valency::SenseNeed;

use crate::analysis::Analysis;
use crate::corpus_tables::finish_table;
use crate::error::Result;
use crate::options::{Counting, TokenOptions, choices};
use crate::output::Sink;
use crate::provenance::Method;
use crate::question::{Command, Question};
use crate::senses;
use crate::token_list::{Extras, Listed, Wants, grouped};

options! {
    /// Verb tokens with their subjects, objects, valencies and sentences.
    pub struct Tuples("") {
        /// Only tokens of this construction; given several, tokens of all of them.
        construction: Vec<String> = Vec::new() => "NAME,..." in Construction::names();
        /// The most words to show on each side of the verb.
        context: usize = 100 => "WORDS";
        /// Whether "frozen food" and "according to" are listed (by default they are, unless an option asks for the tokens of a count).
        nonverbal: Option<Inclusion> = None => "HOW" in choices::<Inclusion>();
        }
    including {
        /// Which tokens are listed.
        tokens: TokenOptions = TokenOptions::default();
        /// What counts.
        counting: Counting = Counting::default(), keeping |name| name != "nonverbal" && name != "pool";
    }
}

impl Question for Tuples {
    fn command(&self) -> Command {
        Command {
            name: "tuples",
            summary: "List verb tokens with their subjects, objects and sentences",
            examples: &[
                "tuples corpus/ --verb melt --construction passive    the tokens behind melt's n_passive",
                "tuples corpus/ --verb give --alternation dative:first  the double objects of give",
                "tuples corpus/ --verbs verbs.csv --sample 20         twenty random tokens a verb",
            ],
            format: TokenRow::FORMAT,
            is_list: true,
            method: Method { has_transitivity: true, ..Method::NONE },
            ..Command::USUAL
        }
    }

    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()> {
        self.list(analysis, false, sink)
    }
}

impl Tuples {
    /// With `by_key`, the column `source` has the key of each token's file, in place of its name.
    #[doc(hidden)]
    pub fn list(&self, analysis: &mut Analysis<'_>, by_key: bool, sink: &mut Sink<'_>) -> Result<()> {
        let constructions: Vec<Construction> =
            self.construction.iter().map(|name| name.parse()).collect::<Result<_, _>>()?;
        let counting = self.counting.clone().nonverbal(self.nonverbal.unwrap_or(self.counting.nonverbal));
        let (selection, counter) = (self.tokens.selection()?, self.tokens.counter(analysis, &counting)?);
        let with_nonverbal = self.nonverbal.is_none()
            && constructions.is_empty()
            && selection == Default::default()
            && counting.pattern.is_none();
        let describe = |token: &Token<'_>| {
            let is_listed = constructions.iter().all(|&construction| token.is(construction));
            is_listed.then(|| (TokenRow::of(token, self.context), selection.side(token.verb)))
        };
        senses::remark_if_hidden(&counting, &counter, analysis.context);
        let wants = Wants { nonverbal: with_nonverbal, senses: counter.shown(SenseNeed::Frames) };
        self.tokens.list(analysis, &counter, self.counting.seed, wants, describe, |tokens| {
            let sources = by_key.then(|| Column::of(tokens.iter().map(|token| token.place.0.source)));
            let extras = Extras::of(&tokens, &counter, |_| 1);
            let (groups, (rows, sides)): (Vec<_>, (Vec<_>, Vec<_>)) = tokens
                .into_iter()
                .map(|Listed { group, verb, item: (row, side), .. }| {
                    (group, (TokenRow { verb, ..row }, side))
                })
                .unzip();
            let mut table = Table::from_rows(&rows);
            if let Some(sources) = sources {
                table = table.without(&["file"]).with("source", sources)?;
            }
            if selection.alternation.is_some() {
                table = table.with("side", Column::of(sides))?;
            }
            sink(finish_table(grouped(extras.add_to(table)?, groups, &counter)?, &counter)?)
        })
    }
}
