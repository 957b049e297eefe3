//! Lists tokens, all or a sample, for `tuples`, `arguments` and `review`.

use std::sync::Arc;

use diathesis_corpus::{Origin, group_of, keys_of};
use diathesis_features::usage::Selection;
use diathesis_features::verbs::{
    Collector, Counter, GROUP, RowKey, Rows, Spellings, Token, TokenId, TokenSample, VerbsError,
};
use diathesis_sentence::Place;
use diathesis_table::{Column, Table};
use diathesis_tuples::valency::{SenseNeed, Side};

use crate::analysis::Analysis;
use crate::corpus_tables::key_column;
use crate::error::{Error, Result};
use crate::options::{Counting, TokenOptions};

/// What a list keeps of one token.
pub(crate) struct Listed<T> {
    pub(crate) group: String,
    pub(crate) verb: String,
    pub(crate) id: TokenId,
    pub(crate) file: String,
    pub(crate) place: (Place, usize),
    /// In a sample, the number of tokens of its group and verb.
    pub(crate) drawn_from: Option<u64>,
    /// Its values for the counter's further keys, and then the pattern that it matches, if there are two.
    extras: Vec<String>,
    pub(crate) item: T,
}

/// The columns that a list of tokens has only if they are asked for.
pub(crate) struct Extras(Vec<(String, Column)>);

impl Extras {
    /// `rows` says how many rows a token has.
    pub(crate) fn of<T>(tokens: &[Listed<T>], counter: &Counter, rows: impl Fn(&T) -> usize) -> Self {
        let names =
            keys_of(counter.keys.as_deref()).into_iter().chain(has_sides(counter).then(|| "matches".into()));
        let column = |place: usize| {
            Column::of(tokens.iter().flat_map(|token| vec![token.extras[place].clone(); rows(&token.item)]))
        };
        Self(names.enumerate().map(|(place, name)| (name, column(place))).collect())
    }

    pub(crate) fn add_to(self, table: Table) -> Result<Table> {
        let add = |table: Table, (key, cells): (String, Column)| {
            let name = key_column(&key, &[&table]);
            table.with(&name, cells)
        };
        Ok(self.0.into_iter().try_fold(table, add)?)
    }
}

fn has_sides(counter: &Counter) -> bool {
    counter.contrast.as_ref().is_some_and(|contrast| contrast.against.is_some())
}

/// What a list needs besides the tokens that count.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wants {
    /// The tokens that are no verbal use.
    pub(crate) nonverbal: bool,
    pub(crate) senses: SenseNeed,
}

/// Collects what `describe` keeps of each token.
struct TokenList<F> {
    describe: F,
    selection: Selection,
    keys: Vec<String>,
    has_sides: bool,
    wants: Wants,
    /// Whether no list says how verbs are spelled.
    chooses_spellings: bool,
    /// Its size and seed.
    sample: Option<(usize, u64)>,
}

impl<T: Send, F: Fn(&Token<'_>) -> Option<T> + Sync> Collector for TokenList<F> {
    type Part = (Vec<Listed<T>>, Spellings);
    /// The tokens that have not been handed on, or else the sample.
    type Sum = (Vec<Listed<T>>, Option<TokenSample<Listed<T>>>, Spellings);
    type Output = Vec<Listed<T>>;

    fn add(&self, (part, spellings): &mut Self::Part, token: &Token<'_>) {
        if self.chooses_spellings {
            spellings.add(token.verb);
        }
        let item = self.selection.holds(token.verb).then(|| (self.describe)(token)).flatten();
        let value = |key| group_of(&[key], token.sentence, Origin::new(token.file, token.genre)).into_owned();
        let side = || if token.side() == Some(Side::First) { "pattern" } else { "against" }.to_owned();
        part.extend(item.map(|item| Listed {
            group: token.group.to_owned(),
            verb: token.row.to_owned(),
            id: token.id(),
            file: token.file.to_owned(),
            place: (token.sentence.place, token.verb.index),
            drawn_from: None,
            extras: self.keys.iter().map(value).chain(self.has_sides.then(side)).collect(),
            item,
        }));
    }

    fn merge(
        &self,
        (waiting, sample, spellings): &mut Self::Sum,
        (mut part, more): Self::Part,
    ) -> Result<(), VerbsError> {
        // Tokens are handed on before all are read, so the first part that shows a verb's spelling decides.
        spellings.add_new(more);
        part.iter_mut().for_each(|token| token.verb = spellings.name(&token.verb).into_owned());
        match self.sample.map(|(size, seed)| sample.get_or_insert_with(|| TokenSample::new(size, seed))) {
            Some(sample) => part
                .into_iter()
                .for_each(|token| sample.offer(RowKey::of_verb(&token.group, &token.verb), token.id, token)),
            None => waiting.extend(part),
        }
        Ok(())
    }

    fn finish(&self, (_, sample, _): Self::Sum, _: &Arc<Rows>) -> Result<Self::Output, VerbsError> {
        let drawn = sample.into_iter().flat_map(TokenSample::into_items);
        let mut drawn = Vec::from_iter(drawn.map(|(token, all)| Listed { drawn_from: Some(all), ..token }));
        drawn.sort_by(|a, b| {
            (&a.group, &a.verb, &a.file, a.place).cmp(&(&b.group, &b.verb, &b.file, b.place))
        });
        Ok(drawn)
    }

    fn takes_nonverbal(&self) -> bool {
        self.wants.nonverbal
    }

    fn sense_need(&self) -> SenseNeed {
        self.wants.senses
    }

    fn keeps_sentences(&self) -> bool {
        self.sample.is_some()
    }

    fn needs_ids(&self) -> bool {
        true
    }
}

impl TokenOptions {
    pub(crate) fn selection(&self) -> Result<Selection> {
        let selection = Selection::new(self.valency.as_deref(), self.alternation);
        selection.and_then(|selection| selection.with_filler(self.filler.as_deref())).map_err(Error::Usage)
    }

    pub(crate) fn counter(&self, analysis: &mut Analysis<'_>, counting: &Counting) -> Result<Counter> {
        let mut counter = analysis.counter(counting)?;
        counter.keys.clone_from(&self.keys);
        Ok(counter)
    }

    /// Gives `emit` what `describe` keeps of the chosen tokens: in reading order, or a sample by group and verb.
    /// The last call may have no tokens.
    pub(crate) fn list<T: Send>(
        &self,
        analysis: &mut Analysis<'_>,
        counter: &Counter,
        seed: u64,
        wants: Wants,
        describe: impl Fn(&Token<'_>) -> Option<T> + Sync,
        mut emit: impl FnMut(Vec<Listed<T>>) -> Result<()> + Send,
    ) -> Result<()> {
        let sample = self.sample.map(|size| (size.get() as usize, seed));
        let list = TokenList {
            describe,
            selection: self.selection()?,
            keys: keys_of(counter.keys.as_deref()),
            has_sides: has_sides(counter),
            wants,
            chooses_spellings: counter.listed().is_empty(),
            sample,
        };
        let (drawn, _) = analysis.stream(counter, list, |(waiting, ..), _| {
            if waiting.is_empty() { Ok(()) } else { emit(std::mem::take(waiting)) }
        })?;
        emit(drawn)
    }
}

/// Puts each row's group before the table's columns, if there are groups.
pub(crate) fn grouped(table: Table, groups: Vec<String>, counter: &Counter) -> Result<Table> {
    if counter.by().is_none() {
        return Ok(table);
    }
    let first = Table::default().with(GROUP, Column::of(groups))?;
    Ok(table.columns().try_fold(first, |grouped, (name, cells)| grouped.with(name, cells.clone()))?)
}
