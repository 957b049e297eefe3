//! The settings of the aggregate stage.

use diathesis_tuples::valency::Rules;
use serde::{Deserialize, Serialize};

use super::counting::{BareParticiples, Counting, Inclusion, ParticleVerbs, Transitivity};
use super::error::{MAX_SHARES, VerbsError};

/// The rules for one feature.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RuleChoice {
    /// The paper's choice when all the text is parsed, else `surface`. Other languages than English need `syntax`.
    #[default]
    Auto,
    /// Tags only.
    Surface,
    /// The parse.
    Syntax,
}

/// The rules for each feature.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FeatureRules {
    /// For `vbd`, and for the count `n`.
    pub vbd: RuleChoice,
    /// For `act`.
    pub act: RuleChoice,
    /// For `intr`.
    pub intr: RuleChoice,
    /// For `caus`.
    pub caus: RuleChoice,
    /// For `pro`.
    pub pro: RuleChoice,
    /// For all the extended features.
    pub extended: RuleChoice,
}

impl FeatureRules {
    /// The rules of the paper's five features in order, then of the extended ones.
    pub(super) fn resolve(self, all_parsed: bool, all_english: bool) -> Result<[Rules; 6], VerbsError> {
        let choices = [
            ("vbd", self.vbd, Rules::Surface),
            ("act", self.act, Rules::Surface),
            ("intr", self.intr, Rules::Surface),
            ("caus", self.caus, Rules::Syntax),
            ("pro", self.pro, Rules::Syntax),
            ("extended", self.extended, Rules::Syntax),
        ];
        if let Some((name, ..)) =
            choices.iter().find(|(_, choice, _)| *choice == RuleChoice::Syntax && !all_parsed)
        {
            return Err(VerbsError::NoParse(name));
        }
        Ok(choices.map(|(_, choice, preferred)| match choice {
            RuleChoice::Auto if all_parsed && !all_english => Rules::Syntax,
            RuleChoice::Auto if all_parsed => preferred,
            RuleChoice::Auto | RuleChoice::Surface => Rules::Surface,
            RuleChoice::Syntax => Rules::Syntax,
        }))
    }
}

/// Fractions of the corpus, in rising order. The whole corpus is always among them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub struct Shares(pub(super) Vec<f64>);

impl Shares {
    /// The whole corpus alone.
    pub fn whole() -> Self {
        Self(vec![1.0])
    }
}

impl TryFrom<Vec<f64>> for Shares {
    type Error = VerbsError;

    fn try_from(mut shares: Vec<f64>) -> Result<Self, VerbsError> {
        if shares.len() > MAX_SHARES || !shares.iter().all(|&share| share > 0.0 && share <= 1.0) {
            return Err(VerbsError::Shares);
        }
        shares.push(1.0);
        shares.sort_by(f64::total_cmp);
        shares.dedup();
        Ok(Self(shares))
    }
}

/// The `[aggregate]` section of a pipeline. Its default choices are those of [`Counting::REPLICATION`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AggregateParams {
    /// The rules for each feature.
    pub rules: FeatureRules,
    /// Past participles with no sign of voice.
    pub bare_participles: BareParticiples,
    /// Participles used as adjectives.
    pub adjectival_participles: Inclusion,
    /// Participles that the corpus marks as part of a name.
    pub names: Inclusion,
    /// Verbs with a particle.
    pub particle_verbs: ParticleVerbs,
    /// Verbs with a clause or infinitive as complement.
    pub clausal_complements: Transitivity,
    /// The nested random shares of the sentences that the size curve is drawn from.
    pub shares: Shares,
}

impl AggregateParams {
    /// These choices, for all forms and with passives as transitive.
    pub fn counting(&self) -> Counting {
        Counting {
            bare_participles: self.bare_participles,
            adjectival_participles: self.adjectival_participles,
            names: self.names,
            particle_verbs: self.particle_verbs,
            clausal_complements: self.clausal_complements,
            ..Counting::REPLICATION
        }
    }
}

impl Default for AggregateParams {
    fn default() -> Self {
        let Counting {
            bare_participles,
            adjectival_participles,
            names,
            particle_verbs,
            clausal_complements,
            ..
        } = Counting::REPLICATION;
        Self {
            rules: FeatureRules::default(),
            bare_participles,
            adjectival_participles,
            names,
            particle_verbs,
            clausal_complements,
            shares: Shares(vec![0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0]),
        }
    }
}
