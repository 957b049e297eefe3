//! What a reader's verdict makes of a token, on each scale.

use diathesis_features::verbs::{Counting, Token, Transitivity};
use diathesis_sentence::{Tag, Word};
use diathesis_tuples::valency::{Slot, Valency, VerbUse, Voice};

use crate::rates::{Label, Scale};
use crate::sheet::{Reading, Verdict};

/// One reader's word on a token.
pub(super) struct Judgement {
    /// The sheet's place among those given.
    pub(super) sheet: usize,
    /// `None` for no use of the verb.
    pub(super) valency: Option<Valency>,
    /// Its right label on each scale.
    pub(super) labels: Vec<Option<Label>>,
    /// Whether a preposition had to be taken from the sentence.
    pub(super) is_completed: bool,
}

pub(super) struct Judge {
    pub(super) scales: Vec<Scale>,
    pub(super) switches: Counting,
}

impl Judge {
    pub(super) fn judge(
        &self,
        sheet: usize,
        verdict: &Verdict,
        token: &Token<'_, '_>,
        usage: &VerbUse<'_>,
    ) -> Judgement {
        let mut reading = match verdict {
            Verdict::NoUse => {
                return Judgement {
                    sheet,
                    valency: None,
                    labels: vec![None; self.scales.len()],
                    is_completed: false,
                };
            }
            Verdict::AsCounted => Reading { valency: usage.valency, prepositions: Vec::new() },
            Verdict::Is(reading) => reading.clone(),
        };
        reading.fill(usage.prepositions().split('+'));
        let is_completed = reading.valency != usage.valency && reading.fill(next_preposition(token, usage));
        let right = usage.corrected(reading.valency, &reading.prepositions);
        // Outside English nothing is repaired, and `profile` has its own idea of an object, which a valency cannot tell.
        let keeps_profile = !usage.english && right.valency == usage.valency;
        let label = |&scale: &Scale| match scale {
            _ if keeps_profile && scale.is_of_profile() => scale.read(token, usage),
            Scale::Transitivity => Some(scale.label_if(!self.is_transitive(token, usage, &right))),
            Scale::Frame => Some(self.frame(token, usage, &right).into()),
            _ => scale.read(token, &right),
        };
        let labels = self.scales.iter().map(label).collect();
        Judgement { sheet, valency: Some(reading.valency), labels, is_completed }
    }

    /// The objects as `profile` counts them. A valency always has a passive's subject among them, but there
    /// switches decide.
    fn objects(&self, token: &Token<'_, '_>, usage: &VerbUse<'_>, right: &VerbUse<'_>) -> usize {
        let listed = right.valency.count(Slot::Object);
        let is_participle = token.is_passive() || token.verb.voice == Voice::Bare;
        if !is_participle
            || (usage.is_passive() && !right.is_passive())
            || (!usage.is_passive() && usage.valency == right.valency)
        {
            return listed;
        }
        let is_promoted = token.is_passive() && self.switches.passives == Transitivity::Transitive;
        listed.saturating_sub(1) + usize::from(is_promoted && (right.is_passive() || listed > 0))
    }

    fn is_transitive(&self, token: &Token<'_, '_>, usage: &VerbUse<'_>, right: &VerbUse<'_>) -> bool {
        let is_clausal = right.valency.has_clausal_complement();
        self.objects(token, usage, right) > 0
            || (is_clausal && self.switches.clausal_complements == Transitivity::Transitive)
    }

    /// The first frame that fits. `frame_preposition` takes in adjuncts, on which a valency is silent.
    fn frame(&self, token: &Token<'_, '_>, usage: &VerbUse<'_>, right: &VerbUse<'_>) -> &'static str {
        let (has, objects) = (|slot| right.valency.has(slot), self.objects(token, usage, right));
        let is_adjunct = usage.valency.has(Slot::Prepositional) || token.verb.preposition().is_some();
        let frames = [
            ("frame_particle", has(Slot::Particle)),
            ("frame_that_clause", right.valency.slots().any(Slot::is_clause)),
            ("frame_infinitive", has(Slot::To)),
            ("frame_two_objects", objects > 1),
            ("frame_object", objects > 0),
            ("frame_other", has(Slot::Predicate) || has(Slot::Bare) || has(Slot::Ing)),
            ("frame_preposition", has(Slot::Prepositional) || is_adjunct),
        ];
        frames.into_iter().find(|&(_, fits)| fits).map_or("frame_none", |(name, _)| name)
    }
}

/// The likeliest preposition of a `PP` that the parser missed.
fn next_preposition<'a>(token: &Token<'a, 'a>, usage: &VerbUse<'_>) -> Option<&'a str> {
    let is_other = |word: &&str| {
        let is = |other: &str| word.eq_ignore_ascii_case(other);
        !(usage.prepositions().split('+').any(is) || (usage.is_passive() && is("by")))
    };
    let after = token.sentence.words().skip(token.verb.index + 1);
    let later = after.filter(|word| matches!(word.tag(), Tag::In | Tag::To)).map(Word::form);
    let later = later.filter(|word| !["of", "that"].contains(&word.to_lowercase().as_str()));
    token.verb.preposition().into_iter().chain(later).find(is_other)
}
