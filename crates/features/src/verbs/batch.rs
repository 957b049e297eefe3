//! The tokens of some sentences, on their way to a profile.

use std::ops::Range;

use diathesis_sentence::Sentence;
use xxhash_rust::xxh3::xxh3_128;

use super::counter::{Counter, Seen};
use super::norms::CountedToken;
use super::overlap::nouns;

/// The tokens of some sentences, reduced to what a [`Profile`](super::Profile) needs. Batches can be made
/// in parallel.
#[derive(Default)]
pub struct Batch {
    /// In reading order.
    tokens: Vec<RowToken>,
    runs: Vec<Run>,
    /// The names of rows and groups, end to end.
    names: String,
    /// What became of the tokens.
    pub seen: Seen,
}

/// A token, with the name of its row.
pub(super) struct RowToken {
    pub name_hash: u128,
    pub name: Range<usize>,
    pub token: CountedToken,
}

/// Neighbouring tokens of one source and one group.
struct Run {
    source: u64,
    group: Range<usize>,
    tokens: Range<usize>,
}

impl Batch {
    /// Applies the rules to the sentences.
    pub fn new(counter: &Counter, sentences: &[Sentence]) -> Self {
        Self::grouped(counter, sentences, |_| "")
    }

    /// Applies the rules, for [`Profile::add_grouped`](super::Profile::add_grouped). `group_of` names the
    /// group of a sentence. Groups may take turns within a document, as speakers do.
    pub fn grouped<'s, Name: AsRef<str>>(
        counter: &Counter,
        sentences: &'s [Sentence],
        mut group_of: impl FnMut(&'s Sentence) -> Name,
    ) -> Self {
        let mut batch = Self::default();
        for sentence in sentences {
            let (first, mut document) = (batch.tokens.len(), None);
            counter.visit(sentence, &mut batch.seen, |token| {
                batch.tokens.push(RowToken {
                    name_hash: xxh3_128(token.row.as_bytes()),
                    name: append(&mut batch.names, token.row),
                    token: CountedToken {
                        document: *document.get_or_insert_with(|| token.document()),
                        facts: token.facts,
                        nouns: nouns(token.verb, token.facts),
                    },
                });
            });
            if batch.tokens.len() > first {
                batch.assign(first..batch.tokens.len(), sentence.place.source, group_of(sentence).as_ref());
            }
        }
        batch
    }

    fn assign(&mut self, tokens: Range<usize>, source: u64, group: &str) {
        let is_same = |name: &str| (name.is_empty() && group.is_empty()) || name == group;
        match self.runs.last_mut() {
            Some(run) if run.source == source && is_same(&self.names[run.group.clone()]) => {
                run.tokens.end = tokens.end
            }
            _ => self.runs.push(Run { source, group: append(&mut self.names, group), tokens }),
        }
    }

    /// Each run's source, group and tokens, in reading order.
    pub(super) fn runs(&self) -> impl Iterator<Item = (u64, &str, &[RowToken])> {
        self.runs
            .iter()
            .map(|run| (run.source, &self.names[run.group.clone()], &self.tokens[run.tokens.clone()]))
    }

    pub(super) fn row_name(&self, token: &RowToken) -> &str {
        &self.names[token.name.clone()]
    }
}

fn append(names: &mut String, name: &str) -> Range<usize> {
    names.push_str(name);
    names.len() - name.len()..names.len()
}
