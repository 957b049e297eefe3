//! Counts the fillers of each verb's slots.

use std::sync::Arc;

use compact_str::CompactString;
use diathesis_sentence::Sentence;
use diathesis_tuples::valency::{SenseNeed, Slot};
use rustc_hash::FxHashMap;

use super::examples::{Chosen, Examples, Shown};
use super::fillers::{Filler, Fillers, Relation, SlotFillers};
use super::quote::Quote;
use crate::usage::Grain;
use crate::verbs::{Collector, Counter, Labels, RowKey, Rows, Seen, Token, VerbsError};

/// Collects the fillers of each slot, and sentences that show them.
#[derive(Debug, Clone)]
pub struct Sketcher {
    /// The sentences kept for each count.
    sentences: usize,
    /// For a page: the counts of the groups are pooled, and valencies of this grain and alternations have sentences too.
    page: Option<Grain>,
    is_scored: bool,
    sense_need: SenseNeed,
    /// Counts the arguments of every verb, where the pass itself counts only some verbs.
    background: Option<Counter>,
}

impl Sketcher {
    /// The most fillers that are told apart, over all groups, verbs and slots.
    pub const MOST_FILLERS: usize = 3_000_000;

    /// logDice needs the arguments of all verbs, so fillers are scored only if the pass `sees_all` sentences of the
    /// corpus, and not only those that hold a listed verb or a drawn token.
    pub fn new(counter: &Counter, sees_all: bool, sentences: usize, page: Option<Grain>) -> Self {
        let mut background = (sees_all && (counter.lemmas().is_some() || counter.pattern.is_some()))
            .then(|| Counter::new(counter.switches));
        background.iter_mut().for_each(|background| background.rules = counter.rules);
        let quotes_roles = page.is_some() && sentences > 0;
        let sense_need = counter.shown(if quotes_roles { SenseNeed::Roles } else { SenseNeed::Nothing });
        Self { sentences, page, is_scored: sees_all, sense_need, background }
    }

    fn group<'a>(&self, group: &'a str) -> &'a str {
        if self.page.is_some() { "" } else { group }
    }

    fn add_lemmas(&self, part: &mut SketchPart, token: &Token<'_>) {
        part.lemmas.extend(
            token
                .verb
                .arguments
                .iter()
                .map(|argument| RowKey::new(self.group(token.text_group), &argument.lemma)),
        );
    }
}

struct Use {
    row: RowKey,
    /// How many of the part's `fillers` and `shown` are its own.
    fillers: usize,
    shown: usize,
    quote: Option<Arc<Quote>>,
}

/// The uses in some sentences.
#[derive(Default)]
pub struct SketchPart {
    uses: Vec<Use>,
    /// Each argument's slot and lemma, and whether it is a pronoun.
    fillers: Vec<(Relation, CompactString, bool)>,
    shown: Vec<Shown>,
    /// The group and lemma of each argument of any verb.
    lemmas: Vec<RowKey>,
}

/// Memory grows with the different fillers, up to a limit.
#[derive(Default)]
pub struct SketchSum {
    slots: FxHashMap<RowKey, Vec<SlotFillers>>,
    lemmas: FxHashMap<RowKey, u64>,
    examples: Chosen,
    fillers: usize,
    quotes: usize,
    left_out: u64,
}

impl Collector for Sketcher {
    type Part = SketchPart;
    type Sum = SketchSum;
    type Output = (Fillers, Examples);

    fn add(&self, part: &mut SketchPart, token: &Token<'_>) {
        part.fillers.extend(token.verb.arguments.iter().map(|argument| {
            // The "by" of an agent makes it no other subject.
            let preposition =
                argument.preposition.as_deref().filter(|_| argument.slot == Slot::Prepositional);
            (
                (argument.slot, argument.role, preposition.map(Into::into)),
                (&*argument.lemma).into(),
                argument.pronoun,
            )
        }));
        let quote = (self.sentences > 0).then(|| Quote::new(token));
        let before = part.shown.len();
        self.page
            .filter(|_| quote.is_some())
            .into_iter()
            .for_each(|grain| Shown::by(token, grain, &mut part.shown));
        let shown = part.shown.len() - before;
        let row = RowKey::of_verb(self.group(token.group), token.row);
        part.uses.push(Use { row, fillers: token.verb.arguments.len(), quote, shown });
        if self.is_scored && self.background.is_none() {
            self.add_lemmas(part, token);
        }
    }

    fn needs_descriptions(&self) -> bool {
        false
    }

    fn sense_need(&self) -> SenseNeed {
        self.sense_need
    }

    fn keeps_sentences(&self) -> bool {
        true
    }

    fn add_sentence(&self, part: &mut SketchPart, sentence: &Sentence, labels: Labels<'_>) {
        if let Some(background) = &self.background {
            background.visit(sentence, labels, &mut Seen::default(), |token| self.add_lemmas(part, token));
        }
    }

    fn merge(&self, sum: &mut SketchSum, part: SketchPart) -> Result<(), VerbsError> {
        let (mut fillers, mut all_shown) = (part.fillers.into_iter(), part.shown.into_iter());
        for Use { row, fillers: count, quote, shown } in part.uses {
            let slots = sum.slots.entry(row).or_default();
            for (relation, lemma, is_pronoun) in fillers.by_ref().take(count) {
                let place = slots.iter().position(|slot| slot.relation == relation).unwrap_or_else(|| {
                    slots.push(SlotFillers { relation, count: 0, fillers: FxHashMap::default() });
                    slots.len() - 1
                });
                let SlotFillers { count, fillers, .. } = &mut slots[place];
                *count += 1;
                if sum.fillers >= Self::MOST_FILLERS && !fillers.contains_key(&lemma) {
                    sum.left_out += 1;
                    continue;
                }
                let filler: &mut Filler = fillers.entry(lemma).or_default();
                sum.fillers += usize::from(filler.count == 0);
                filler.count += 1;
                filler.pronouns += u64::from(is_pronoun);
                quote.iter().for_each(|quote| filler.quotes.offer(quote, self.sentences, &mut sum.quotes));
            }
            if let Some(quote) = quote.filter(|_| shown > 0) {
                sum.examples.offer(row, all_shown.by_ref().take(shown), &quote, self.sentences);
            }
        }
        part.lemmas.into_iter().for_each(|lemma| *sum.lemmas.entry(lemma).or_default() += 1);
        // A page shows only the commonest fillers, so it can do without some.
        if sum.left_out > 0 && self.page.is_none() {
            Err(VerbsError::TooManyFillers(Self::MOST_FILLERS))
        } else {
            Ok(())
        }
    }

    fn finish(&self, sum: SketchSum, rows: &Arc<Rows>) -> Result<Self::Output, VerbsError> {
        let rows = if self.page.is_some() { Arc::new(rows.pooled()) } else { Arc::clone(rows) };
        let examples = sum.examples.finish(Arc::clone(&rows));
        Ok((Fillers::new(rows, sum.slots, self.is_scored.then_some(&sum.lemmas), sum.left_out), examples))
    }

    fn needs_every_sentence(&self) -> bool {
        self.is_scored
    }
}
