//! Has the built-in model find the senses of the tokens that may count.

use diathesis_features::verbs::{Counter, Inclusion, Senses};
use diathesis_parser::{Labeller, Passage};
use diathesis_sentence::{Sentence, Word};
use diathesis_tuples::valency::{RoleSpan, Rules, Sense, SenseNeed};
use rayon::prelude::*;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::options::Counting;

/// The sentences that the model is given at once: a few tenths of a second's work.
const BATCH: usize = 128;
/// Lists and pages give senses unasked in so many bytes of text, or in more if only listed verbs count.
const SMALL_TEXT: u64 = 1_000_000;
const SMALL_TEXT_WITH_LIST: u64 = 20_000_000;

/// Whether lists and pages about a text of so many `bytes` give senses. The model is slower than the parser, and
/// thousands of times slower than a count of parsed text, so in a large text it waits to be asked.
pub(crate) fn are_shown(counting: &Counting, counter: &Counter, bytes: Option<u64>) -> bool {
    let most = if counter.listed().is_empty() { SMALL_TEXT } else { SMALL_TEXT_WITH_LIST };
    let is_cheap = counting.rules != Some(Rules::Surface) && bytes.is_some_and(|bytes| bytes <= most);
    let unasked = is_cheap || counter.sense_need() > SenseNeed::Nothing;
    counting.senses.map_or(unasked, |senses| senses == Inclusion::Include)
}

/// Says so if a list or a page goes without senses that the user has not declined.
pub(crate) fn remark_if_hidden(counting: &Counting, counter: &Counter, context: &Context) {
    if !counter.shows_senses && counting.senses.is_none() && counting.rules != Some(Rules::Surface) {
        context.note(
            "--senses include adds each token's FrameNet frame and roles, which takes longer than parsing",
        );
    }
}

/// The senses in each sentence. If nothing is needed there are none, and the model is not loaded.
pub(crate) fn label(
    sentences: &[Sentence],
    counter: &Counter,
    need: SenseNeed,
    context: &Context,
) -> Result<Vec<Senses>> {
    if need == SenseNeed::Nothing {
        return Ok(Vec::new());
    }
    let batches = sentences.par_chunks(BATCH).map_init(
        || None,
        |labeller, batch| {
            context.stop_if_cancelled()?;
            let loaded = labeller.take().map_or_else(model, Ok)?;
            Ok(of_batch(labeller.insert(loaded), batch, counter, need))
        },
    );
    Ok(batches.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

fn of_batch(labeller: &mut Labeller, batch: &[Sentence], counter: &Counter, need: SenseNeed) -> Vec<Senses> {
    let candidates = Vec::from_iter(batch.iter().map(|sentence| counter.candidates(sentence)));
    let wanted = || batch.iter().zip(&candidates).enumerate().filter(|(_, (_, verbs))| !verbs.is_empty());
    let passages = Vec::from_iter(wanted().map(|(_, (sentence, verbs))| Passage {
        forms: sentence.words().map(Word::form).collect(),
        verbs: verbs.iter().map(|(index, lemma)| (*index, &**lemma)).collect(),
    }));
    let found = if need == SenseNeed::Roles { labeller.label(&passages) } else { labeller.frames(&passages) };
    let sense = |found: diathesis_parser::Sense| {
        let frame = found.frame.unwrap_or(Sense::OTHER);
        let roles = found.roles.into_iter().map(|diathesis_parser::Role { name, words, confidence }| {
            RoleSpan { name, is_core: labeller.is_core(frame, name), words, confidence }
        });
        Sense { frame, confidence: found.confidence, roles: roles.collect() }
    };
    let mut senses = vec![Senses::new(); batch.len()];
    for ((place, (_, verbs)), found) in wanted().zip(found) {
        senses[place] = verbs.iter().map(|(index, _)| *index).zip(found.into_iter().map(sense)).collect();
    }
    senses
}

/// The model, for what it knows of FrameNet.
pub(crate) fn model() -> Result<Labeller> {
    Labeller::new().map_err(|error| Error::RoleModel(error.to_string()))
}

/// Every sense that a token can have.
pub(crate) fn names() -> Result<Vec<&'static str>> {
    Ok(model()?.frame_names().into_iter().chain([Sense::OTHER]).collect())
}

/// Refuses a pattern that names a sense or a role which no token can have.
pub(crate) fn require_known(counter: &Counter) -> Result<()> {
    for pattern in counter.patterns().filter(|pattern| pattern.sense_need() > SenseNeed::Nothing) {
        for (key, known, what, remedy) in [
            ("sense", names()?, "frame", "`profile --by sense` shows the senses of a verb"),
            ("semantic_role", model()?.role_names(), "role", "`linking` shows the roles of a verb"),
        ] {
            if let Some(name) = pattern.unknown_value(key, &known) {
                return Err(Error::Usage(format!(
                    "in `{pattern}`: FrameNet has no {what} `{name}` for verbs; {remedy}"
                )));
            }
        }
    }
    Ok(())
}
