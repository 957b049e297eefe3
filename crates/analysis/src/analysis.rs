//! Runs collectors over a text. Commands and pipelines count through this alone, so they give the same tables and notes.

use std::sync::{Arc, Mutex, PoisonError};

use diathesis_corpus::{Origin, group_of, keys_of};
use diathesis_features::usage::Scale;
use diathesis_features::verbs::{Collected, Collector, Counter, Labels, Pool, Pools, Rows, Seen, Soundness};
use diathesis_table::Table;
use diathesis_tuples::valency::Contrast;
use tracing::field::Empty;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::options::Counting;
use crate::provenance::Fact;
use crate::remarks;
use crate::senses;
use crate::text::{About, Text};
use crate::verb_pages::{PageOptions, Tables};

/// What a [`Question`](crate::Question) works with.
pub struct Analysis<'a> {
    /// Whom to tell.
    pub context: &'a Context,
    text: &'a mut dyn Text,
    /// The text to compare it with.
    pub(crate) second: Option<&'a mut dyn Text>,
    /// With these, a pass also gathers the tables of a page, since a pipe can be read only once.
    pub(crate) page: Option<PageOptions>,
    /// Those tables, and what was counted for them.
    pub(crate) gathered: Option<(Tables, Counter)>,
    /// What the question's figure shows, if that is not its table.
    pub(crate) drawn: Option<Table>,
    pub(crate) languages: SeveralLanguages,
}

/// What a table does about text in several languages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SeveralLanguages {
    /// It stops at the second, unless it is asked to count them apart.
    Refused,
    /// It counts them apart.
    Split,
    /// Its question sees to that.
    Allowed,
}

impl<'a> Analysis<'a> {
    /// Reads nothing yet.
    pub fn new(text: &'a mut dyn Text, context: &'a Context) -> Self {
        Self {
            context,
            text,
            second: None,
            page: None,
            gathered: None,
            drawn: None,
            languages: SeveralLanguages::Refused,
        }
    }

    /// From now on it reads the second text.
    pub(crate) fn turn_to_second(&mut self) {
        if let Some(second) = self.second.take() {
            self.text = second;
        }
    }

    /// See [`Text::about`].
    pub fn about(&self) -> About {
        self.text.about()
    }

    /// Reads the verb list and, with `max_tokens`, draws the tokens.
    ///
    /// # Errors
    /// If either fails.
    pub fn counter(&mut self, counting: &Counting) -> Result<Counter> {
        self.counter_on(counting, &[])
    }

    /// As [`Self::counter`], for rates on these scales. A pattern that is one of them leaves no token out.
    pub(crate) fn counter_on(&mut self, counting: &Counting, scales: &[Scale]) -> Result<Counter> {
        let keys = keys_of(counting.by.as_deref().map(str::to_ascii_lowercase).as_deref());
        if let Some((_, key)) = keys.iter().enumerate().find(|&(place, key)| keys[..place].contains(key)) {
            return Err(Error::Usage(format!("--by names `{key}` twice")));
        }
        let contrast = counting.contrast(self.context)?;
        let either =
            |Contrast { pattern, against }| against.into_iter().fold(pattern, |one, other| one.or(other));
        let pattern = contrast.clone().filter(|_| !scales.contains(&Scale::Pattern)).map(either);
        let mut split = counting.clone();
        if self.languages == SeveralLanguages::Split {
            split.by = Some(split.by.map_or("language".into(), |keys| format!("language,{keys}")));
        }
        let mut counter = self.text.counter(&split)?;
        counter.pattern = pattern;
        (counter.contrast, counter.pools) =
            (contrast, counting.pool.map(|pool| Pools::new(pool, counter.listed())));
        senses::require_known(&counter)?;
        counter.shows_senses = senses::are_shown(counting, &counter, self.about().bytes);
        if self.page.is_some() {
            senses::remark_if_hidden(counting, &counter, self.context);
        }
        if counting.pool.is_some() && counter.draw.is_some() {
            let reason = "a pool weighs each verb by its frequency, which a draw hides";
            return Err(Error::Usage(format!("--pool cannot be used with --max-tokens: {reason}")));
        }
        if counting.pool == Some(Pool::Class) {
            if counter.listed_rows().is_empty() {
                return Err(Error::Usage(
                    "--pool class needs a list with a column `class`: add --verbs FILE".into(),
                ));
            }
            let unclassed = counter.listed().iter().filter(|verb| verb.class.is_none());
            let unclassed = Vec::from_iter(unclassed.map(|verb| verb.name.clone()));
            remarks::on_verbs("left out verbs with no class", &unclassed, self.context);
        }
        Ok(counter)
    }

    /// One pass over the text. What was left out becomes notes.
    ///
    /// # Errors
    /// If the text cannot be read, or the collector fails.
    pub fn collect<C: Collector>(
        &mut self,
        counter: &Counter,
        collector: C,
    ) -> Result<(C::Output, Arc<Rows>)> {
        let is_refused =
            self.languages == SeveralLanguages::Refused && !Counting::is_by_language(counter.by());
        self.stream(counter, collector, |_, seen| match is_refused && seen.has_several_languages() {
            true => Err(Error::SeveralLanguages),
            false => Ok(()),
        })
    }

    /// As [`Self::collect`]. Whenever the sum has grown, `drain` may take from it.
    pub(crate) fn stream<C: Collector>(
        &mut self,
        counter: &Counter,
        collector: C,
        drain: impl FnMut(&mut C::Sum, Seen) -> Result<()> + Send,
    ) -> Result<(C::Output, Arc<Rows>)> {
        if collector.needs_ids() {
            self.text.key_by_content()?;
        }
        let sees_all = collector.needs_every_sentence() || counter.lemmas().is_none();
        let collectors = (collector, self.page.as_ref().map(|page| page.collectors(counter, sees_all)));
        let span = tracing::debug_span!("count", tokens = Empty).entered();
        let (text, sum) =
            (&*self.text, Mutex::new((Collected::<(C::Sum, _)>::default(), Soundness::default(), drain)));
        let (keys, context) = (keys_of(counter.text_keys().as_deref()), self.context);
        let need = counter.sense_need().max(collectors.sense_need());
        let groups = text.scan(counter, sees_all, &|sentences| {
            let senses = match senses::label(sentences, counter, need, context) {
                Ok(senses) => senses,
                Err(error) => return Box::new(|| Err(error)),
            };
            let origins = sentences.iter().map(|sentence| (sentence, text.origin(sentence.place.source)));
            let groups =
                Vec::from_iter(origins.map(|(sentence, origin)| (origin, group_of(&keys, sentence, origin))));
            let labels = groups.iter().enumerate().map(|(place, (Origin { file, genre }, group))| Labels {
                file,
                genre,
                group,
                senses: senses.get(place).map_or(&[], Vec::as_slice),
            });
            let part = Collected::part(counter, &collectors, sentences, labels);
            let (soundness, sum, collectors) = (Soundness::of(sentences), &sum, &collectors);
            Box::new(move || {
                let (sum, all_soundness, drain) = &mut *sum.lock().unwrap_or_else(PoisonError::into_inner);
                remarks::require_parses(part.seen)?;
                *all_soundness += soundness;
                sum.merge(collectors, part)?;
                drain(&mut sum.value.0, sum.seen)
            })
        })?;
        let (mut sum, soundness, mut drain) = sum.into_inner().unwrap_or_else(PoisonError::into_inner);
        // Sentences without a listed verb are among the words that a frequency is divided by.
        if counter.groups.is_empty() && text.has_skipped_english() {
            sum.seen.add_english();
            if sum.seen.has_several_languages() {
                drain(&mut sum.value.0, sum.seen)?;
            }
        }
        span.record("tokens", sum.seen.surface + sum.seen.syntax);
        let seen =
            Seen { nonverbal: if collectors.takes_nonverbal() { 0 } else { sum.seen.nonverbal }, ..sum.seen };
        remarks::on_senses(seen, need, self.context)?;
        self.context.trace_tokens(seen);
        remarks::on_soundness(soundness, self.context);
        remarks::on_tokens(seen, self.context);
        let ((output, pages), rows) = sum.finish(counter, &collectors, &groups)?;
        if rows.all().iter().any(|row| row.stretched > 0) {
            self.context.trace_fact(Fact::Stretches);
        }
        if let Some((page, pages)) = self.page.as_ref().zip(pages) {
            self.gathered = Some((page.tables(pages, counter, self.context)?, counter.clone()));
        }
        Ok((output, rows))
    }
}
