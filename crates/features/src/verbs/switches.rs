//! The choices that change a norm.

use serde::{Deserialize, Serialize};

/// Which forms of a verb count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Forms {
    /// Past tenses and past participles.
    Ed,
    /// Every form.
    All,
}

impl Forms {
    /// The name used in tables and settings.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Ed => "ed",
            Self::All => "all",
        }
    }
}

/// How a construction counts towards transitivity.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Transitivity {
    /// As transitive.
    Transitive,
    /// As intransitive, unless the verb also has an object.
    Intransitive,
    /// Its tokens are left out.
    Exclude,
}

/// How a past participle with no sign of voice counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BareParticiples {
    /// As a passive.
    Passive,
    /// As neither active nor passive, and as transitive only before an object.
    Neither,
    /// It is left out.
    Exclude,
}

/// Whether a kind of token counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Inclusion {
    /// It counts.
    Include,
    /// It is left out.
    Exclude,
}

/// Where a verb with a particle counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ParticleVerbs {
    /// With the plain verb.
    Merge,
    /// In a row of its own, such as `pick up`.
    Split,
    /// It is left out.
    Exclude,
}

/// Every choice about what counts, and as what.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Switches {
    /// The forms that count.
    pub forms: Forms,
    /// Tokens that are no verbal use, such as *frozen food* and *according to*.
    pub nonverbal: Inclusion,
    /// Passives.
    pub passives: Transitivity,
    /// Past participles with no sign of voice.
    pub bare_participles: BareParticiples,
    /// Participles used as adjectives.
    pub adjectival_participles: Inclusion,
    /// Participles that the corpus marks as part of a name.
    pub names: Inclusion,
    /// Verbs with a particle.
    pub particle_verbs: ParticleVerbs,
    /// Verbs with a finite clause or a *to*-infinitive as complement.
    pub clausal_complements: Transitivity,
    /// Subjects that stand with another verb, as *she* does for *go* in *she tried to go*, in the features of subjects.
    pub understood_subjects: Inclusion,
}

impl Switches {
    /// The default of every command and pipeline. A bare participle is a passive, as nearly all verbal ones are.
    pub const DEFAULT: Self = Self {
        forms: Forms::All,
        nonverbal: Inclusion::Exclude,
        passives: Transitivity::Transitive,
        bare_participles: BareParticiples::Passive,
        adjectival_participles: Inclusion::Include,
        names: Inclusion::Exclude,
        particle_verbs: ParticleVerbs::Merge,
        clausal_complements: Transitivity::Intransitive,
        understood_subjects: Inclusion::Include,
    };
}
