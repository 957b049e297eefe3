//! Reduces each token to its cues and the words in its slots.

use diathesis_sentence::{Place, Sentence};
use diathesis_tuples::valency::{Phrase, Role, Rules, VerbUse};
use smallvec::SmallVec;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::cues::Cues;
use crate::usage::{UsageCounter, UsageSeen};
use crate::verbs::{Counter, Inclusion, Token};

#[derive(Debug)]
pub(super) struct Observation {
    pub verb: String,
    pub place: Place,
    pub cues: Cues,
    /// The hash of the noun that is the subject of an intransitive, the object, and the subject of a transitive.
    pub nouns: [Option<u64>; 3],
    /// The hash of each filler with its role.
    pub fillers: SmallVec<[u64; 4]>,
}

/// The tokens of some sentences, on their way to an [`EvidenceTally`](super::EvidenceTally).
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Observations {
    pub(super) tokens: Vec<Observation>,
    /// The tokens left out because their sentences have no parse.
    pub unparsed: u64,
}

/// Observes the tokens that a [`Counter`] counts.
#[derive(Debug, Clone)]
pub struct Observer(UsageCounter);

impl Observer {
    /// Tokens that are no verbal use are observed too, but count only as that.
    pub fn new(counter: Counter) -> Self {
        Self(UsageCounter::like_profile(counter, Inclusion::Include))
    }

    /// The tokens of these sentences.
    pub fn observe(&self, sentences: &[Sentence]) -> Observations {
        let mut found = Observations::default();
        for sentence in sentences {
            self.0.visit(sentence, &mut UsageSeen::default(), |token, usage| match token.verb.rules {
                Rules::Syntax => found.tokens.push(Observation::of(token, usage)),
                Rules::Surface => found.unparsed += 1,
            });
        }
        found
    }
}

impl Observation {
    fn of(token: &Token<'_, '_>, usage: &VerbUse<'_>) -> Self {
        let cues = Cues::of(token, usage);
        // A pronoun can stand for anything, so sharing one is no evidence.
        let noun = |role, cue| {
            let noun = usage.with_role(role).filter(|argument| cues.contains(cue) && !argument.pronoun)?;
            Some(xxh3_64(noun.lemma.as_bytes()))
        };
        Self {
            verb: token.row.to_owned(),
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
