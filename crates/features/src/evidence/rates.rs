//! The rates, and how a count becomes a feature.
//!
//! The group `valency` is frozen. Changes are to be judged by `pipelines/valency-development.toml`: tuning on the
//! paper's 59 verbs would void the score on them.

use std::sync::LazyLock;

use super::cues::{Cues as C, Family, PREPOSITIONS, SLOTS};
use super::kinds::kinds;
use super::role_kinds::ROLE_KINDS;

/// A rate is estimated as if so many more tokens had shown its usual value.
const PRIOR_TOKENS: f64 = 3.0;
/// Added to both sides of the odds, so that rates of 0 and 1 have a logarithm.
const FLOOR: f64 = 0.02;
/// The usual value of a rate of one slot, preposition or kind of noun.
const RARE: f64 = 0.03;
/// So many of the prepositions belong to the group `valency`.
const COMMON_PREPOSITIONS: usize = 14;

/// The features that one name stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Group {
    Valency,
    Complements,
    Fillers,
    Linking,
    Frequency,
}

impl Group {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Valency => "valency",
            Self::Complements => "complements",
            Self::Fillers => "fillers",
            Self::Linking => "linking",
            Self::Frequency => "frequency",
        }
    }
}

/// Of the tokens with the cues `among`, the share that also have the cues `of`.
pub(super) struct Rate {
    pub name: String,
    pub group: Group,
    pub of: C,
    pub among: C,
    pub usual: f64,
    pub meaning: String,
}

type Definition = (&'static str, &'static [C], &'static [C], f64, &'static str);

/// Name, numerator, denominator, usual value and meaning. The usual value is the development verbs' mean.
#[rustfmt::skip]
const SINGLE: [Definition; 36] = [
    ("intransitive", &[C::INTRANSITIVE], &[C::VERBAL], 0.47, "intransitives among uses"),
    ("intransitive_active", &[C::INTRANSITIVE], &[C::ACTIVE], 0.52, "intransitives among active uses"),
    ("passive", &[C::PASSIVE], &[C::VERBAL], 0.17, "passives among uses"),
    ("transitive_active", &[C::TRANSITIVE, C::ACTIVE], &[C::VERBAL], 0.35, "actives with an object among uses"),
    ("past_tense", &[C::VBD], &[C::VERBAL, C::PAST], 0.5, "past tenses among past tenses and past participles"),
    ("ing", &[C::VBG], &[C::VERBAL], 0.24, "-ing forms among uses"),
    ("base", &[C::BASE], &[C::VERBAL], 0.21, "base forms among uses"),
    ("perfect", &[C::VBN, C::ACTIVE], &[C::VERBAL], 0.09, "active past participles among uses"),
    ("adjectival", &[C::NONVERBAL, C::VBN], &[], 0.07, "past participles that are no verbal use among all tokens"),
    ("adjectival_ing", &[C::NONVERBAL, C::VBG], &[], 0.05, "-ing forms that are no verbal use among all tokens"),
    ("animate", &[C::ANIMATE], &[C::CLEAR_SUBJECT], 0.5, "animate subjects among subjects"),
    ("animate_intransitive", &[C::ANIMATE], &[C::CLEAR_SUBJECT, C::INTRANSITIVE], 0.44, "animate subjects among those of intransitives"),
    ("animate_transitive", &[C::ANIMATE], &[C::CLEAR_SUBJECT, C::TRANSITIVE], 0.52, "animate subjects among those of transitives"),
    ("personal", &[C::PERSONAL], &[C::SUBJECT], 0.21, "I, we, you, he and she among subjects"),
    ("personal_intransitive", &[C::PERSONAL], &[C::SUBJECT, C::INTRANSITIVE], 0.2, "I, we, you, he and she among subjects of intransitives"),
    ("it", &[C::IT], &[C::SUBJECT], 0.04, "\"it\" among subjects"),
    ("thing_intransitive", &[C::INANIMATE, C::INTRANSITIVE], &[C::CLEAR_SUBJECT], 0.27, "intransitives with an inanimate subject among uses with a subject"),
    ("agent_intransitive", &[C::ANIMATE, C::INTRANSITIVE], &[C::CLEAR_SUBJECT], 0.24, "intransitives with an animate subject among uses with a subject"),
    ("agent_transitive", &[C::ANIMATE, C::TRANSITIVE], &[C::CLEAR_SUBJECT], 0.25, "transitives with an animate subject among uses with a subject"),
    ("thing_transitive", &[C::INANIMATE, C::TRANSITIVE], &[C::CLEAR_SUBJECT], 0.23, "transitives with an inanimate subject among uses with a subject"),
    ("agent_directed", &[C::ANIMATE, C::INTRANSITIVE, C::DIRECTION], &[C::CLEAR_SUBJECT], 0.12, "intransitives with an animate subject and a direction among uses with a subject"),
    ("agent_undirected", &[C::ANIMATE, C::INTRANSITIVE, C::NO_DIRECTION], &[C::CLEAR_SUBJECT], 0.12, "intransitives with an animate subject and no direction among uses with a subject"),
    ("thing_undirected", &[C::INANIMATE, C::INTRANSITIVE, C::NO_DIRECTION], &[C::CLEAR_SUBJECT], 0.18, "intransitives with an inanimate subject and no direction among uses with a subject"),
    ("animate_object", &[C::ANIMATE_OBJECT], &[C::OBJECT], 0.16, "animate objects among objects"),
    ("pronoun_object", &[C::PRONOUN_OBJECT], &[C::OBJECT], 0.12, "pronouns among objects"),
    ("definite_object", &[C::DEFINITE_OBJECT], &[C::OBJECT], 0.59, "definite objects among objects"),
    ("reflexive", &[C::REFLEXIVE], &[C::ACTIVE], 0.01, "reflexive objects among active uses"),
    ("direction_intransitive", &[C::DIRECTION], &[C::INTRANSITIVE], 0.31, "uses with a word of direction among intransitives"),
    ("directed_motion", &[C::DIRECTION, C::INTRANSITIVE], &[C::VERBAL], 0.19, "intransitives with a word of direction among uses"),
    ("direction_transitive", &[C::DIRECTION], &[C::TRANSITIVE], 0.17, "uses with a word of direction among transitives"),
    ("path", &[C::PATH], &[C::VERBAL], 0.14, "uses with a word of path (across, along, away) among uses"),
    ("path_intransitive", &[C::PATH], &[C::INTRANSITIVE], 0.16, "uses with a word of path among intransitives"),
    ("path_motion", &[C::PATH, C::INTRANSITIVE], &[C::VERBAL], 0.11, "intransitives with a word of path among uses"),
    ("particle", &[C::PARTICLE], &[C::VERBAL], 0.09, "uses with a particle among uses"),
    ("preposition", &[C::PREPOSITION], &[C::VERBAL], 0.48, "uses with a following preposition among uses"),
    ("alone", &[C::ALONE], &[C::INTRANSITIVE], 0.4, "uses with no preposition, particle or direction among intransitives"),
];

/// Name, usual value and meaning of the overlaps of intransitives' subjects with objects, and with other subjects.
pub(super) const OVERLAPS: [(&str, f64, &str); 2] = [
    (
        "v_causative_overlap",
        0.47,
        "nouns shared by objects and subjects of intransitives, over those shared by chance",
    ),
    (
        "v_subject_overlap",
        0.6,
        "nouns shared by subjects of transitives and of intransitives, over those shared by chance",
    ),
];

pub(super) static RATES: LazyLock<Vec<Rate>> = LazyLock::new(|| {
    let all = |cues: &[C]| cues.iter().copied().collect();
    let single = SINGLE.into_iter().map(|(name, of, among, usual, meaning)| Rate {
        usual,
        ..Rate::rare(name, Group::Valency, all(of), all(among), meaning.to_owned())
    });
    let prepositions = PREPOSITIONS.into_iter().enumerate().map(|(place, word)| {
        let group = if place < COMMON_PREPOSITIONS { Group::Valency } else { Group::Complements };
        let meaning = format!("uses whose first following preposition is \"{word}\" among uses");
        Rate::rare(&format!("preposition_{word}"), group, Family::Preposition.cue(place), C::VERBAL, meaning)
    });
    let kinds = kinds().enumerate().flat_map(|(place, kind)| {
        let roles =
            [("subject", Family::SubjectKind, C::SUBJECT), ("object", Family::ObjectKind, C::NOUN_OBJECT)];
        roles.map(|(role, family, among)| {
            let meaning = format!("nouns of WordNet's kind \"{kind}\" among {role}s");
            Rate::rare(&format!("{role}_is_{kind}"), Group::Valency, family.cue(place), among, meaning)
        })
    });
    let slots = SLOTS.into_iter().enumerate().map(|(place, slot)| (slot.as_str(), Family::Slot.cue(place)));
    let slots = slots.chain([("NP+NP", C::TWO_OBJECTS)]).map(|(slot, cue)| {
        let name = format!("slot_{}", slot.to_lowercase().replace('+', "_"));
        Rate::rare(&name, Group::Complements, cue, C::VERBAL, format!("uses with {slot} among uses"))
    });
    let roles = ROLE_KINDS.into_iter().enumerate().map(|(place, (kind, usual, _))| {
        let (of, among) = (Family::SubjectRole.cue(place), C::INTRANSITIVE | C::SUBJECT_ROLE);
        let meaning =
            format!("roles of the kind \"{kind}\" among the FrameNet roles of subjects of intransitives");
        Rate { usual, ..Rate::rare(&format!("role_is_{kind}"), Group::Linking, of, among, meaning) }
    });
    single.chain(prepositions).chain(kinds).chain(slots).chain(roles).collect()
});

impl Rate {
    fn rare(name: &str, group: Group, of: C, among: C, meaning: String) -> Self {
        Self { name: format!("v_{name}"), group, of, among, usual: RARE, meaning }
    }
}

/// A count's share of its total, shrunk towards the usual one and put on a scale of log odds that keeps 0, ½ and 1.
pub(super) fn feature(count: f64, total: f64, usual: f64) -> f64 {
    let share = ((count + PRIOR_TOKENS * usual) / (total + PRIOR_TOKENS)).min(1.0);
    let log_odds = |share: f64| ((share + FLOOR) / (1.0 - share + FLOOR)).ln();
    0.5 + log_odds(share) / (2.0 * log_odds(1.0))
}
