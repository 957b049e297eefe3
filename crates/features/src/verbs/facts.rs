//! What is true of a counted token. Every count is the number of tokens with some set of facts.

use diathesis_sentence::Tag;
use diathesis_tuples::valency::{Argument, Frame, Standing, VerbUse, Voice};

use super::switches::{BareParticiples, Forms, Inclusion, ParticleVerbs, Switches, Transitivity};

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct Facts: u64 {
        const VBD = 1;
        const PAST = 1 << 1;
        const ACTIVE = 1 << 2;
        const PASSIVE = 1 << 3;
        const BARE = 1 << 4;
        const ADJECTIVAL = 1 << 5;
        const TRANSITIVE = 1 << 6;
        const INTRANSITIVE = 1 << 7;
        // Only active clauses give subjects and objects.
        const SUBJECT = 1 << 8;
        const PRONOUN_SUBJECT = 1 << 9;
        const NOUN_SUBJECT = 1 << 10;
        const NOUN_OBJECT = 1 << 11;
        // Each token has exactly one frame.
        const FRAME_NONE = 1 << 12;
        const FRAME_OBJECT = 1 << 13;
        const FRAME_TWO_OBJECTS = 1 << 14;
        const FRAME_PREPOSITION = 1 << 15;
        const FRAME_THAT_CLAUSE = 1 << 16;
        const FRAME_INFINITIVE = 1 << 17;
        const FRAME_PARTICLE = 1 << 18;
        const FRAME_OTHER = 1 << 19;
        // The rest serve the extended features, and are set in `cues`.
        const ANIMATE_SUBJECT = 1 << 20;
        const INANIMATE_SUBJECT = 1 << 21;
        const IT_SUBJECT = 1 << 22;
        const OBJECT = 1 << 23;
        const ANIMATE_OBJECT = 1 << 24;
        const PRONOUN_OBJECT = 1 << 25;
        const REFLEXIVE_OBJECT = 1 << 26;
        const PARTICLE = 1 << 27;
        const PREPOSITION = 1 << 28;
        const DIRECTION = 1 << 29;
        const PATH = 1 << 30;
        const LOCATION = 1 << 31;
        const WITH = 1 << 32;
        const BY = 1 << 33;
        const TOPIC = 1 << 34;
        const VBN = 1 << 35;
        const VBG = 1 << 36;
        const BASE = 1 << 37;
        const PROGRESSIVE = 1 << 38;
        const MEASURE = 1 << 39;
        const CLAUSAL = 1 << 40;

        const ENGLISH = 1 << 42;
        // With no complement and no phrase after it; set in `cues`.
        const ALONE = 1 << 43;
    }
}

impl Facts {
    /// What is told by English tenses and words, and so is unknown in any other language.
    pub(super) const ENGLISH_ONLY: Self = Self::VBD
        .union(Self::PAST)
        .union(Self::PRONOUN_SUBJECT)
        .union(Self::ANIMATE_SUBJECT)
        .union(Self::INANIMATE_SUBJECT)
        .union(Self::IT_SUBJECT)
        .union(Self::ANIMATE_OBJECT)
        .union(Self::REFLEXIVE_OBJECT)
        .union(Self::DIRECTION)
        .union(Self::PATH)
        .union(Self::LOCATION)
        .union(Self::WITH)
        .union(Self::BY)
        .union(Self::TOPIC)
        .union(Self::VBN)
        .union(Self::VBG)
        .union(Self::BASE)
        .union(Self::PROGRESSIVE);

    /// These facts if the condition holds, else none.
    #[inline]
    pub(super) fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }

    /// The column of the frame among these facts.
    pub(super) fn frame_column(self) -> &'static str {
        let is_frame = |(name, facts): &&(&str, Self)| name.starts_with("frame_") && self.contains(*facts);
        CONSTRUCTIONS.iter().find(is_frame).map_or("", |(name, _)| name)
    }
}

pub(super) fn is_one_of(form: &str, list: &[&str]) -> bool {
    list.iter().any(|word| word.eq_ignore_ascii_case(form))
}

impl Switches {
    pub(super) fn has_form(&self, tuple: &VerbUse<'_>) -> bool {
        self.forms == Forms::All || matches!(tuple.tag, Tag::Vbd | Tag::Vbn)
    }

    /// What is true of the token, or `None` if a switch leaves it out.
    pub(super) fn facts(&self, tuple: &VerbUse<'_>) -> Option<Facts> {
        let (bare, active) = (tuple.voice == Voice::Bare, tuple.voice == Voice::Active);
        let passive =
            tuple.voice == Voice::Passive || (bare && self.bare_participles == BareParticiples::Passive);
        let clausal = tuple.valency.has_clausal_complement();
        let adjectival = tuple.standing == Standing::Adjectival;
        let left_out = (bare && self.bare_participles == BareParticiples::Exclude)
            || (passive && self.passives == Transitivity::Exclude)
            || (clausal && self.clausal_complements == Transitivity::Exclude)
            || (adjectival && self.adjectival_participles == Inclusion::Exclude)
            || (tuple.particle.is_some() && self.particle_verbs == ParticleVerbs::Exclude);
        if left_out {
            return None;
        }
        let promoted = passive && self.passives == Transitivity::Transitive;
        let transitive = (promoted && tuple.is_transitive())
            || tuple.has_object()
            || (clausal && self.clausal_complements == Transitivity::Transitive);
        let is_left_out = tuple.understands_subject && self.understood_subjects == Inclusion::Exclude;
        let subject = tuple.subject().filter(|_| active && !is_left_out);
        let is_personal = |head: &Argument<'_>| {
            head.pronoun && is_one_of(head.form, &["i", "we", "you", "she", "he", "they"])
        };
        let facts = Facts::VBD.when(tuple.tag == Tag::Vbd)
            | Facts::PAST.when(matches!(tuple.tag, Tag::Vbd | Tag::Vbn))
            | Facts::ACTIVE.when(active)
            | Facts::PASSIVE.when(passive)
            | Facts::BARE.when(bare)
            | Facts::ADJECTIVAL.when(adjectival)
            | if transitive { Facts::TRANSITIVE } else { Facts::INTRANSITIVE }
            | Facts::SUBJECT.when(subject.is_some())
            | Facts::PRONOUN_SUBJECT.when(subject.is_some_and(is_personal))
            | Facts::NOUN_SUBJECT.when(subject.is_some_and(Argument::is_noun))
            | Facts::NOUN_OBJECT.when(active && tuple.object().is_some_and(Argument::is_noun))
            | frame(tuple.frame(promoted));
        Some(if !tuple.english { facts - Facts::ENGLISH_ONLY } else { facts | Facts::ENGLISH })
    }
}

fn frame(frame: Frame) -> Facts {
    match frame {
        Frame::Particle => Facts::FRAME_PARTICLE,
        Frame::ThatClause => Facts::FRAME_THAT_CLAUSE,
        Frame::Infinitive => Facts::FRAME_INFINITIVE,
        Frame::TwoObjects => Facts::FRAME_TWO_OBJECTS,
        Frame::Object => Facts::FRAME_OBJECT,
        Frame::Other => Facts::FRAME_OTHER,
        Frame::Preposition => Facts::FRAME_PREPOSITION,
        Frame::None => Facts::FRAME_NONE,
    }
}

pub(super) const CONSTRUCTIONS: [(&str, Facts); 20] = [
    ("vbd", Facts::VBD),
    ("past", Facts::PAST),
    ("active", Facts::ACTIVE),
    ("passive", Facts::PASSIVE),
    ("bare", Facts::BARE),
    ("adjectival", Facts::ADJECTIVAL),
    ("transitive", Facts::TRANSITIVE),
    ("intransitive", Facts::INTRANSITIVE),
    ("subject", Facts::SUBJECT),
    ("pronoun_subject", Facts::PRONOUN_SUBJECT),
    ("noun_subject", Facts::NOUN_SUBJECT),
    ("noun_object", Facts::NOUN_OBJECT),
    ("frame_none", Facts::FRAME_NONE),
    ("frame_object", Facts::FRAME_OBJECT),
    ("frame_two_objects", Facts::FRAME_TWO_OBJECTS),
    ("frame_preposition", Facts::FRAME_PREPOSITION),
    ("frame_that_clause", Facts::FRAME_THAT_CLAUSE),
    ("frame_infinitive", Facts::FRAME_INFINITIVE),
    ("frame_particle", Facts::FRAME_PARTICLE),
    ("frame_other", Facts::FRAME_OTHER),
];
