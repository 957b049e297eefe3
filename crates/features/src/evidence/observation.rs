//! Reduces each token to its cues and the words in its slots.

use compact_str::CompactString;
use diathesis_sentence::Place;
use diathesis_tuples::valency::{Phrase, Role, VerbUse};
use smallvec::SmallVec;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::cues::Cues;
use crate::verbs::Token;

/// What the features need to know of a token.
#[derive(Debug)]
pub struct Observation {
    pub(super) verb: CompactString,
    pub(super) place: Place,
    pub(super) cues: Cues,
    /// The hash of the noun that is the subject of an intransitive, the object, and the subject of a transitive.
    pub(super) nouns: [Option<u64>; 3],
    /// The hash of each filler with its role.
    pub(super) fillers: SmallVec<[u64; 4]>,
}

impl Observation {
    pub(super) fn of(token: &Token<'_>) -> Self {
        let usage = token.verb;
        let cues = Cues::of(token, usage);
        // A pronoun can stand for anything, so sharing one is no evidence.
        let noun = |role, cue| {
            let noun = usage.with_role(role).filter(|argument| cues.contains(cue) && !argument.pronoun)?;
            Some(xxh3_64(noun.lemma.as_bytes()))
        };
        Self {
            verb: token.row.into(),
            place: token.sentence.place,
            cues,
            nouns: [
                noun(Role::Subject, Cues::INTRANSITIVE),
                noun(Role::Object, Cues::TRANSITIVE),
                noun(Role::Subject, Cues::TRANSITIVE),
            ],
            fillers: if usage.is_verbal() { fillers(usage) } else { SmallVec::new() },
        }
    }
}

/// Subjects, objects, and the nouns of all the verb's prepositional phrases: which of those are arguments is
/// partly read from VerbNet, whose classes are to be found.
fn fillers(usage: &VerbUse<'_>) -> SmallVec<[u64; 4]> {
    let is_agent = |phrase: &Phrase<'_>| usage.is_passive() && phrase.preposition == "by";
    let direct = (usage.arguments.iter())
        .filter(|argument| matches!(argument.role, Role::Subject | Role::Object | Role::IndirectObject))
        .map(|argument| (argument.role, &argument.lemma));
    let oblique = usage.phrases.iter().filter(|phrase| !is_agent(phrase));
    let oblique = oblique.filter_map(|phrase| Some((Role::Oblique, phrase.noun.as_ref()?)));
    direct.chain(oblique).map(|(role, lemma)| xxh3_64_with_seed(lemma.as_bytes(), role as u64)).collect()
}
