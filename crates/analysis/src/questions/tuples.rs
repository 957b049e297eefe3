//! `tuples`: one row for each verb token, in its sentence.

use diathesis_features::usage::UsageCounter;
use diathesis_features::verbs::{Concordance, Construction, Inclusion, TokenRow};
use diathesis_table::{Column, Format, Record, Table, record};

use super::question::Question;
use crate::error::Result;
use crate::inquiry::Inquiry;
use crate::options::{Counting, TokenOptions, choices};
use crate::output::Sink;
use crate::pass::Needs;
use crate::token_list::{Listed, TokenList};

options! {
    /// Verb tokens with their subjects, objects, valencies and sentences.
    ///
    /// It lists the tokens that [`Profile`](crate::Profile) counts. Given a valency, an alternation or a filler, it lists
    /// those that [`Valency`](crate::Valency) counts: verbal uses, with tagged text parsed.
    pub struct Tuples("") {
        /// Only tokens of this construction; given several, tokens of all of them.
        construction: Vec<String> = Vec::new() => "NAME,..." in Construction::names();
        /// The most words to show on each side of the verb.
        context: usize = 100 => "WORDS";
        /// Whether "frozen food" and "according to" are listed (by default, unless --valency, --alternation or --filler is given).
        nonverbal: Option<Inclusion> = None => "HOW" in choices::<Inclusion>();
    }
    including {
        /// Which tokens are listed.
        tokens: TokenOptions = TokenOptions::default();
        /// What counts.
        counting: Counting = Counting::default();
    }
}

record! {
    /// The columns that follow those of a [`TokenRow`].
    UseRow("token-uses", 1) {
        valency: String,
        prepositions: String,
        verbal: bool,
        side: Option<String>,
    }
}

impl Question for Tuples {
    const NAME: &'static str = "tuples";
    const FORMAT: Format = TokenRow::FORMAT;

    fn answer(&self, inquiry: &mut Inquiry<'_>, sink: &mut Sink<'_>) -> Result<()> {
        let constructions = self.construction.iter().map(|name| name.parse()).collect::<Result<_, _>>()?;
        let is_by_use = self.tokens.selection()? != Default::default();
        let nonverbal =
            self.nonverbal.unwrap_or(if is_by_use { Inclusion::Exclude } else { Inclusion::Include });
        let pass = inquiry.prepare(&self.counting, Needs { ids: true, parse: is_by_use })?;
        let concordance = Concordance { counter: pass.counter.clone(), constructions, width: self.context };
        let uses = if is_by_use { UsageCounter::new } else { UsageCounter::like_profile };
        let list =
            TokenList::new(&pass, &self.tokens, uses(pass.counter.clone(), nonverbal), self.counting.seed)?;
        list.run(
            inquiry,
            |token, usage| {
                let file = || pass.inputs.file_name(token.sentence.place.source).to_owned();
                let row = concordance.line(token, file)?;
                let (valency, prepositions) = (usage.valency.to_string(), usage.prepositions());
                Some((
                    row,
                    UseRow {
                        valency,
                        prepositions,
                        verbal: usage.is_verbal(),
                        side: list.selection.side(usage),
                    },
                ))
            },
            |tokens| sink(table(&list, tokens)?),
        )
    }
}

fn table(list: &TokenList<'_>, tokens: Vec<Listed<(TokenRow, UseRow)>>) -> Result<Table> {
    let ids = Column::of(tokens.iter().map(|token| token.id.to_string()));
    let (groups, (rows, uses)): (Vec<_>, (Vec<_>, Vec<_>)) =
        tokens.into_iter().map(|token| (token.group, token.item)).unzip();
    let mut table = Table::from_rows(&rows).with("token", ids)?;
    for (name, cells) in UseRow::to_columns(&uses) {
        if name != "side" || list.selection.alternation.is_some() {
            table = table.with(&name, cells)?;
        }
    }
    list.pass.finish(list.grouped(table, groups.into_iter())?)
}
