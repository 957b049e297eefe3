//! How tokens become a table: the one trait, and the one pass that drives it.

use std::sync::Arc;

use diathesis_sentence::Sentence;
use diathesis_table::Table;
use diathesis_tuples::valency::SenseNeed;

use super::counter::{Counter, Labels, Seen};
use super::error::VerbsError;
use super::rows::{Group, RowCounts, Rows};
use super::token::Token;

/// A table in one part or more, each made only when it is asked for.
pub type Parts = Box<dyn Iterator<Item = Result<Table, VerbsError>> + Send>;

/// Makes something of the tokens that count. A pair of collectors is one too, and shares each token's analysis.
///
/// Runs of neighbouring sentences are worked on in parallel, and merged in reading order.
pub trait Collector: Sync {
    /// What one run of sentences gives.
    type Part: Default + Send;
    /// What the runs so far give.
    type Sum: Default + Send;
    /// The result.
    type Output;

    /// Takes a token that counts.
    fn add(&self, part: &mut Self::Part, token: &Token<'_>);

    /// Takes every sentence that is read, after its tokens.
    fn add_sentence(&self, _part: &mut Self::Part, _sentence: &Sentence, _labels: Labels<'_>) {}

    /// Adds the next part to the sum.
    ///
    /// # Errors
    /// If the sum has outgrown its limit.
    fn merge(&self, sum: &mut Self::Sum, part: Self::Part) -> Result<(), VerbsError>;

    /// The result, for these groups and verbs.
    ///
    /// # Errors
    /// If a table cannot be built.
    fn finish(&self, sum: Self::Sum, rows: &Arc<Rows>) -> Result<Self::Output, VerbsError>;

    /// Whether it also takes the tokens that are left out as no verbal use.
    fn takes_nonverbal(&self) -> bool {
        false
    }

    /// Whether it may ask for more than a token's [outline](diathesis_tuples::valency::each_outline).
    fn needs_descriptions(&self) -> bool {
        true
    }

    /// How much it asks of the senses of English tokens.
    fn sense_need(&self) -> SenseNeed {
        SenseNeed::Nothing
    }

    /// Whether it asks for tokens' ids, for which every file must be hashed first.
    fn needs_ids(&self) -> bool {
        false
    }

    /// Whether it keeps sentences for each row, and so has a lower limit on rows.
    fn keeps_sentences(&self) -> bool {
        false
    }

    /// Whether it wants the sentences without a listed verb too.
    fn needs_every_sentence(&self) -> bool {
        false
    }
}

fn offer<C: Collector>(collector: &C, part: &mut C::Part, token: &Token<'_>) {
    if token.counts || collector.takes_nonverbal() {
        collector.add(part, token);
    }
}

impl<A: Collector, B: Collector> Collector for (A, B) {
    type Part = (A::Part, B::Part);
    type Sum = (A::Sum, B::Sum);
    type Output = (A::Output, B::Output);

    fn add(&self, part: &mut Self::Part, token: &Token<'_>) {
        offer(&self.0, &mut part.0, token);
        offer(&self.1, &mut part.1, token);
    }

    fn add_sentence(&self, part: &mut Self::Part, sentence: &Sentence, labels: Labels<'_>) {
        self.0.add_sentence(&mut part.0, sentence, labels);
        self.1.add_sentence(&mut part.1, sentence, labels);
    }

    fn merge(&self, sum: &mut Self::Sum, part: Self::Part) -> Result<(), VerbsError> {
        self.0.merge(&mut sum.0, part.0)?;
        self.1.merge(&mut sum.1, part.1)
    }

    fn finish(&self, sum: Self::Sum, rows: &Arc<Rows>) -> Result<Self::Output, VerbsError> {
        Ok((self.0.finish(sum.0, rows)?, self.1.finish(sum.1, rows)?))
    }

    fn takes_nonverbal(&self) -> bool {
        self.0.takes_nonverbal() || self.1.takes_nonverbal()
    }

    fn keeps_sentences(&self) -> bool {
        self.0.keeps_sentences() || self.1.keeps_sentences()
    }

    fn needs_descriptions(&self) -> bool {
        self.0.needs_descriptions() || self.1.needs_descriptions()
    }

    fn sense_need(&self) -> SenseNeed {
        self.0.sense_need().max(self.1.sense_need())
    }

    fn needs_ids(&self) -> bool {
        self.0.needs_ids() || self.1.needs_ids()
    }

    fn needs_every_sentence(&self) -> bool {
        self.0.needs_every_sentence() || self.1.needs_every_sentence()
    }
}

impl<C: Collector> Collector for Option<C> {
    type Part = C::Part;
    type Sum = C::Sum;
    type Output = Option<C::Output>;

    fn add(&self, part: &mut Self::Part, token: &Token<'_>) {
        self.iter().for_each(|collector| collector.add(part, token));
    }

    fn add_sentence(&self, part: &mut Self::Part, sentence: &Sentence, labels: Labels<'_>) {
        self.iter().for_each(|collector| collector.add_sentence(part, sentence, labels));
    }

    fn merge(&self, sum: &mut Self::Sum, part: Self::Part) -> Result<(), VerbsError> {
        self.as_ref().map_or(Ok(()), |collector| collector.merge(sum, part))
    }

    fn finish(&self, sum: Self::Sum, rows: &Arc<Rows>) -> Result<Self::Output, VerbsError> {
        self.as_ref().map(|collector| collector.finish(sum, rows)).transpose()
    }

    fn takes_nonverbal(&self) -> bool {
        self.as_ref().is_some_and(C::takes_nonverbal)
    }

    fn keeps_sentences(&self) -> bool {
        self.as_ref().is_some_and(C::keeps_sentences)
    }

    fn needs_descriptions(&self) -> bool {
        self.as_ref().is_some_and(C::needs_descriptions)
    }

    fn sense_need(&self) -> SenseNeed {
        self.as_ref().map(C::sense_need).unwrap_or_default()
    }

    fn needs_ids(&self) -> bool {
        self.as_ref().is_some_and(C::needs_ids)
    }

    fn needs_every_sentence(&self) -> bool {
        self.as_ref().is_some_and(C::needs_every_sentence)
    }
}

/// A collector's part or sum, with the rows that its tokens are in and what became of the other tokens.
#[derive(Default)]
pub struct Collected<T> {
    /// The part or sum.
    pub value: T,
    /// What became of the tokens.
    pub seen: Seen,
    rows: RowCounts,
}

impl<T: Default> Collected<T> {
    /// Analyses the verbs of some sentences, each of which has its `labels`, and gives those that count to `collector`.
    pub fn part<'s>(
        counter: &Counter,
        collector: &impl Collector<Part = T>,
        sentences: &[Sentence],
        labels: impl IntoIterator<Item = Labels<'s>>,
    ) -> Self {
        let Self { mut value, mut seen, mut rows } = Self::default();
        let is_described = collector.needs_descriptions() || counter.needs_descriptions();
        for (sentence, labels) in sentences.iter().zip(labels) {
            counter.visit_with_nonverbal(sentence, labels, is_described, &mut seen, |token| {
                if token.counts {
                    rows.add(token);
                }
                offer(collector, &mut value, token);
            });
            collector.add_sentence(&mut value, sentence, labels);
        }
        Self { value, seen, rows }
    }

    /// Adds the next part to this sum.
    ///
    /// # Errors
    /// If there are too many rows.
    pub fn merge<C: Collector<Sum = T>>(
        &mut self,
        collector: &C,
        part: Collected<C::Part>,
    ) -> Result<(), VerbsError> {
        self.seen += part.seen;
        self.rows.merge(part.rows)?;
        if collector.keeps_sentences() {
            self.rows.require_room_for_sentences()?;
        }
        collector.merge(&mut self.value, part.value)
    }

    /// The collector's result, and its rows. In each of `groups` every listed verb has a row, even without tokens.
    ///
    /// # Errors
    /// If that makes too many rows, or a table cannot be built.
    pub fn finish<C: Collector<Sum = T>>(
        self,
        counter: &Counter,
        collector: &C,
        groups: &[Group],
    ) -> Result<(C::Output, Arc<Rows>), VerbsError> {
        let rows = Arc::new(Rows::new(self.rows, counter, groups, self.seen)?);
        Ok((collector.finish(self.value, &rows)?, rows))
    }
}
