//! Features beyond the paper's. Each is a rate with add-half smoothing, so in English none is ever empty.

use diathesis_tuples::valency::VerbUse;

use super::facts::Facts as F;
use super::overlap::{Nouns, noun_key};
use super::rates::{Counts, Rate};

const ALL: F = F::empty();
const INTRANSITIVE_SUBJECTS: F = F::SUBJECT.union(F::INTRANSITIVE);
const TRANSITIVE_SUBJECTS: F = F::SUBJECT.union(F::TRANSITIVE);
const ACTIVE_INTRANSITIVES: F = F::ACTIVE.union(F::INTRANSITIVE);

/// Name, numerator, denominator and meaning.
#[rustfmt::skip]
const FEATURES: [(&str, F, F, &str); 36] = [
    ("x_vbd", F::VBD, F::PAST, "past tenses among past tenses and past participles"),
    ("x_act", F::ACTIVE, ALL, "active tokens among all"),
    ("x_intr", F::INTRANSITIVE, ALL, "intransitive tokens among all"),
    ("x_pro", F::PRONOUN_SUBJECT, F::SUBJECT, "personal pronouns among subjects"),
    ("x_passive", F::PASSIVE, ALL, "passives among all tokens"),
    ("x_intr_active", F::INTRANSITIVE, F::ACTIVE, "intransitives among active tokens"),
    ("x_animate", F::ANIMATE_SUBJECT, F::SUBJECT, "animate subjects among subjects"),
    ("x_animate_intr", F::ANIMATE_SUBJECT, INTRANSITIVE_SUBJECTS, "animate subjects among those of intransitives"),
    ("x_animate_trans", F::ANIMATE_SUBJECT, TRANSITIVE_SUBJECTS, "animate subjects among those of transitives"),
    ("x_pro_intr", F::PRONOUN_SUBJECT, INTRANSITIVE_SUBJECTS, "personal pronouns among subjects of intransitives"),
    ("x_pro_trans", F::PRONOUN_SUBJECT, TRANSITIVE_SUBJECTS, "personal pronouns among subjects of transitives"),
    ("x_inanimate_intr", F::INANIMATE_SUBJECT.union(F::INTRANSITIVE), F::SUBJECT, "intransitives with an inanimate subject among tokens with a subject"),
    ("x_agentive_intr", F::ANIMATE_SUBJECT.union(F::INTRANSITIVE), F::SUBJECT, "intransitives with an animate subject among tokens with a subject"),
    ("x_agentive_trans", F::ANIMATE_SUBJECT.union(F::TRANSITIVE), F::SUBJECT, "transitives with an animate subject among tokens with a subject"),
    ("x_it", F::IT_SUBJECT, F::SUBJECT, "\"it\" among subjects"),
    ("x_animate_object", F::ANIMATE_OBJECT, F::OBJECT, "animate objects among objects"),
    ("x_pronoun_object", F::PRONOUN_OBJECT, F::OBJECT, "pronouns among objects"),
    ("x_reflexive", F::REFLEXIVE_OBJECT, F::ACTIVE, "reflexive objects among active tokens"),
    ("x_direction", F::DIRECTION, ALL, "tokens with a directional preposition or particle among all"),
    ("x_direction_intr", F::DIRECTION, ACTIVE_INTRANSITIVES, "directional prepositions and particles among active intransitives"),
    ("x_path", F::PATH, ALL, "tokens with a word of path (across, along, through) among all"),
    ("x_particle", F::PARTICLE, ALL, "tokens with a particle among all"),
    ("x_preposition", F::PREPOSITION, ALL, "tokens with a following preposition among all"),
    ("x_location", F::LOCATION, ALL, "tokens followed by in, on or at among all"),
    ("x_with", F::WITH, ALL, "tokens followed by with among all"),
    ("x_topic", F::TOPIC, ALL, "tokens followed by about, of or for among all"),
    ("x_agent", F::BY.union(F::VBN), ALL, "past participles followed by by among all tokens"),
    ("x_alone", F::ALONE, F::ACTIVE, "tokens with no complement among active tokens"),
    ("x_clausal", F::CLAUSAL, ALL, "tokens with a clause or infinitive among all"),
    ("x_measure", F::MEASURE, ALL, "tokens with a phrase of measure or time among all"),
    ("x_adjectival", F::ADJECTIVAL.union(F::VBN), ALL, "adjectival past participles among all tokens"),
    ("x_adjectival_ing", F::ADJECTIVAL.union(F::VBG), ALL, "adjectival -ing forms among all tokens"),
    ("x_progressive", F::PROGRESSIVE, ALL, "progressives among all tokens"),
    ("x_ing", F::VBG, ALL, "-ing forms among all tokens"),
    ("x_perfect", F::VBN.union(F::ACTIVE), ALL, "perfects among all tokens"),
    ("x_base", F::BASE, ALL, "base forms among all tokens"),
];

const OVERLAPS: [(&str, &str); 2] = [
    ("x_caus", "overlap of the nouns used as subject and as object"),
    (
        "x_alternation",
        "nouns also seen as object or passive subject among the noun subjects of intransitives",
    ),
];

pub(super) fn meanings() -> impl Iterator<Item = (&'static str, &'static str)> {
    FEATURES.into_iter().map(|(name, _, _, meaning)| (name, meaning)).chain(OVERLAPS)
}

pub(super) const EXTENDED_RATES: [Rate; FEATURES.len()] = {
    let mut rates = [Rate::of_all(ALL); FEATURES.len()];
    let mut place = 0;
    while place < rates.len() {
        rates[place] = Rate { of: FEATURES[place].1, among: FEATURES[place].2 };
        place += 1;
    }
    rates
};

/// The nouns that a token gives to `x_alternation`: the subject of an intransitive, and the theme.
pub(super) fn alternating_nouns(tuple: &VerbUse<'_>, facts: F) -> Nouns {
    let subject = tuple.subject().filter(|_| facts.contains(F::NOUN_SUBJECT | F::INTRANSITIVE));
    let theme = if facts.contains(F::PASSIVE) {
        tuple.subject()
    } else {
        tuple.object().filter(|_| facts.contains(F::ACTIVE))
    };
    [subject, theme.filter(|theme| theme.is_noun())].map(|noun| noun.map(noun_key))
}

pub(super) fn needs_english(feature: usize) -> bool {
    EXTENDED_RATES.get(feature).is_some_and(|rate| (rate.of | rate.among).intersects(F::ENGLISH_ONLY))
}

pub(super) fn smoothed((count, total): Counts) -> f64 {
    (count as f64 + 0.5) / (total as f64 + 1.0)
}
