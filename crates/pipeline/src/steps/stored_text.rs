//! A task's shards as a [`Text`], so that a pipeline counts as a command does.

use std::collections::{BTreeSet, HashMap};

use diathesis_analysis::corpus_tables::{SourceRow, groups};
use diathesis_analysis::counting::{About, Merge, Text};
use diathesis_analysis::{Counting, Error, Result};
use diathesis_corpus::{GroupWords, Origin, SentenceShard, keys_of};
use diathesis_engine::{Planning, StepError, Work};
use diathesis_features::verbs::{Counter, Group, ListedVerb, TokenDraw};
use diathesis_sentence::Sentence;
use diathesis_table::{Table, unpack_rows};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::select_draw::plan_draw;
use crate::settings::Settings;

/// What a word takes in plain text, with its space. The size of the files is in no task's key.
const WORD_BYTES: u64 = 6;

/// What is counted, as a task's data holds it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Selected {
    pub(super) verbs: Option<Vec<ListedVerb>>,
    draw: Option<TokenDraw>,
    /// The words that frequencies are of.
    pub(super) words: u64,
    /// The keys of the files to count, if not all.
    pub(super) files: Option<BTreeSet<u64>>,
    has_every_verb: bool,
}

impl Selected {
    pub(super) fn plan(settings: &Settings, planning: &mut Planning<'_>) -> Result<Self, StepError> {
        // Only the number of words goes into the key, not the names of the corpora.
        let mut words = 0;
        for sizes in planning.outputs("select/repeats", "corpus-sizes") {
            words += Table::unpack(&planning.read(&sizes)?)?.values::<u64>("kept")?.iter().sum::<u64>();
        }
        let (verbs, draw) = (settings.plan_verbs(planning)?, plan_draw(settings, planning)?);
        Ok(Self { verbs, draw, words, files: None, has_every_verb: !settings.config.select.filter })
    }
}

/// The input `sentences`. Files have names only with the input `sources`, and groups have their words only with
/// `unselected` and `repeated`.
pub(super) struct StoredText<'a> {
    work: &'a Work<'a>,
    selected: Selected,
    sources: HashMap<u64, SourceRow>,
}

impl<'a> StoredText<'a> {
    pub(super) fn new(work: &'a Work<'a>, selected: Selected) -> Result<Self, StepError> {
        let mut sources = HashMap::new();
        for table in work.inputs("sources") {
            sources.extend(unpack_rows::<SourceRow>(&table?)?.into_iter().map(|row| (row.source, row)));
        }
        Ok(Self { work, selected, sources })
    }
}

impl Text for StoredText<'_> {
    fn counter(&mut self, counting: &Counting) -> Result<Counter> {
        let mut counter = counting.counter(self.selected.verbs.clone());
        counter.draw.clone_from(&self.selected.draw);
        Ok(counter)
    }

    fn key_by_content(&mut self) -> Result<()> {
        Ok(())
    }

    fn origin(&self, source: u64) -> Origin<'_> {
        self.sources.get(&source).map(|row| Origin::new(&row.file, &row.genre)).unwrap_or_default()
    }

    fn scan<'m>(
        &self,
        counter: &Counter,
        _: bool,
        work: &(dyn Fn(&[Sentence]) -> Merge<'m> + Sync),
    ) -> Result<Vec<Group>> {
        let mut shards = self.work.inputs("sentences").peekable();
        while shards.peek().is_some() {
            let few = shards.by_ref().take(rayon::current_num_threads()).collect::<Result<Vec<_>, _>>()?;
            let merges = few.par_iter().map(|shard| {
                let mut sentences = SentenceShard::unpack(shard)?.sentences;
                if let Some(files) = &self.selected.files {
                    sentences.retain(|sentence| files.contains(&sentence.place.source));
                }
                Ok::<_, Error>(work(&sentences))
            });
            merges.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(|merge| merge())?;
        }
        let keys = keys_of(counter.text_keys().as_deref());
        if keys.is_empty() {
            return Ok(vec![Group { name: String::new(), words: self.selected.words }]);
        }
        // Frequencies need the words of the sentences that hold no listed verb, too.
        let mut words = GroupWords::default();
        for (shard, repeated) in self.work.inputs("unselected").zip(self.work.inputs("repeated")) {
            let (shard, repeated) = (SentenceShard::unpack(&shard?)?, repeated?.unpack()?);
            words.merge(shard.group_words(&repeated, &keys, |source| self.origin(source)))?;
        }
        Ok(groups(&words))
    }

    fn about(&self) -> About {
        let bytes = Some(self.selected.words.saturating_mul(WORD_BYTES));
        About { has_every_verb: self.selected.has_every_verb, bytes, ..About::default() }
    }
}
