//! Lists tokens, all or a sample, for `tuples` and `arguments`.

use std::collections::HashMap;

use diathesis_features::usage::{Selection, UsageCounter, UsageSeen};
use diathesis_features::verbs::{Token, TokenId, TokenSample};
use diathesis_sentence::{Place, Sentence};
use diathesis_table::{Column, Table};
use diathesis_tuples::valency::VerbUse;

use crate::error::{Error, Result};
use crate::inquiry::Inquiry;
use crate::options::TokenOptions;
use crate::pass::Pass;

/// What a list keeps of one token.
pub(crate) struct Listed<T> {
    pub(crate) group: String,
    pub(crate) verb: String,
    pub(crate) id: TokenId,
    pub(crate) place: (Place, usize),
    /// In a sample, the number of tokens of its group and verb.
    pub(crate) drawn_from: Option<u64>,
    pub(crate) item: T,
}

/// The tokens that a list shows.
pub(crate) struct TokenList<'a> {
    pub(crate) pass: &'a Pass,
    pub(crate) selection: Selection,
    uses: UsageCounter,
    sample: Option<(usize, u64)>,
}

impl TokenOptions {
    pub(crate) fn selection(&self) -> Result<Selection> {
        let selection = Selection::new(self.valency.as_deref(), self.alternation);
        selection.and_then(|selection| selection.with_filler(self.filler.as_deref())).map_err(Error::Usage)
    }
}

impl<'a> TokenList<'a> {
    pub(crate) fn new(pass: &'a Pass, options: &TokenOptions, uses: UsageCounter, seed: u64) -> Result<Self> {
        Ok(Self {
            pass,
            selection: options.selection()?,
            uses,
            sample: options.sample.map(|size| (size.get() as usize, seed)),
        })
    }

    /// Gives `emit` what `describe` keeps of the tokens: in reading order, or a sample by group and verb.
    /// The last call may have no tokens.
    pub(crate) fn run<T: Send>(
        &self,
        inquiry: &mut Inquiry<'_>,
        describe: impl Fn(&Token<'_, '_>, &VerbUse<'_>) -> Option<T> + Sync,
        mut emit: impl FnMut(Vec<Listed<T>>) -> Result<()>,
    ) -> Result<()> {
        let find = |sentences: &[Sentence]| {
            let (mut seen, mut found) = (UsageSeen::default(), Vec::new());
            for sentence in sentences {
                self.uses.visit(sentence, &mut seen, |token, usage| {
                    let item = self.selection.holds(usage).then(|| describe(token, usage)).flatten();
                    found.extend(item.map(|item| Listed {
                        group: self.pass.group_of(sentence).to_owned(),
                        verb: token.row.to_owned(),
                        id: token.id(sentence.place.source),
                        place: (sentence.place, token.verb.index),
                        drawn_from: None,
                        item,
                    }));
                });
            }
            Ok((seen, found))
        };
        let mut sample = self.sample.map(|(size, seed)| TokenSample::new(size, seed));
        let mut totals = HashMap::<_, u64>::new();
        inquiry.count(self.pass, find, |found| {
            match &mut sample {
                Some(sample) => found.into_iter().for_each(|token| {
                    let row = (token.group.clone(), token.verb.clone());
                    sample.offer(&row.0, &row.1, token.id, token);
                    *totals.entry(row).or_default() += 1;
                }),
                None if found.is_empty() => {}
                None => emit(found)?,
            }
            Ok(())
        })?;
        let mut drawn = sample.map(TokenSample::into_items).unwrap_or_default();
        for token in &mut drawn {
            token.drawn_from = totals.get(&(token.group.clone(), token.verb.clone())).copied();
        }
        drawn.sort_by_cached_key(|token| {
            let file = self.pass.inputs.file_name(token.place.0.source);
            (token.group.clone(), token.verb.clone(), file, token.place)
        });
        emit(drawn)
    }

    /// Puts each row's group before the table's columns, if there are groups.
    pub(crate) fn grouped(&self, table: Table, groups: impl Iterator<Item = String>) -> Result<Table> {
        let Some(name) = self.pass.group_column() else { return Ok(table) };
        let first = Table::default().with(name, Column::of(groups))?;
        Ok(table.columns().try_fold(first, |grouped, (name, cells)| grouped.with(name, cells.clone()))?)
    }
}
