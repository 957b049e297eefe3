//! What counts, and as what. Every question that counts tokens shares these, so the same options give the same tokens.

use std::num::NonZeroU64;

use diathesis_features::usage::Scale;
use diathesis_features::verbs::{
    BareParticiples, Counter, Forms, Inclusion, ListedVerb, ParticleVerbs, Pool, Switches, Transitivity,
};
use diathesis_tuples::valency::{Contrast, Rules};

use super::declare::choices;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::patterns::Patterns;
use crate::verb_list::{VerbList, listed};

/// A rate from fewer tokens than this is flagged, unless the user chooses another number.
pub(crate) const FEW_TOKENS: u64 = 10;

options! {
    /// Which verbs are counted, by which rules, and in which groups.
    pub struct Counting("What counts") {
        /// Only the verbs in this list: a .txt, .csv, .tsv or .xlsx file, `builtin`, or verbnet:CLASS.
        verbs: Option<VerbList> = None => "FILE";
        /// Only this lemma, or lemma and particle; repeat it or use commas for more.
        verb: Vec<String> = Vec::new() => "LEMMA,...";
        /// Only the tokens that match this pattern, such as 'NP+PP[preposition=into]' or 'passive=true auxiliary=get'.
        pattern: Option<String> = None => "PATTERN";
        /// The pattern that --pattern is set against. The tokens of either count.
        against: Option<String> = None => "PATTERN";
        /// A file that names patterns, in lines of the form NAME = PATTERN.
        patterns: Option<Patterns> = None => "FILE";
        /// Count each value of these keys apart: sense, file, genre, or any key that `check` lists; year:10 makes decades.
        by: Option<String> = None => "KEY,...";
        /// Give one row for all verbs, or for each class of the list.
        pool: Option<Pool> = None => "VERBS" in choices::<Pool>();
        /// Draw about this many tokens of each listed verb at random, and parse only their sentences. A pattern chooses among them.
        max_tokens: Option<NonZeroU64> = None => "N";
        /// The seed of random draws.
        seed: u64 = 1 => "N";
        /// Whether lists and pages give FrameNet's frames and roles, which is slow (by default, in up to 1 MB of text, or 20 MB with listed verbs).
        senses: Option<Inclusion> = None => "HOW" in choices::<Inclusion>();
        /// Past tenses and past participles only, or every form.
        forms: Forms = Switches::DEFAULT.forms => "FORMS" in choices::<Forms>();
        /// Read the parse, or tags only (by default, the parse; tagged text is parsed for it).
        rules: Option<Rules> = None => "RULES" in choices::<Rules>();
        /// Whether tokens that are no verbal use count: "frozen food", "melting point", "according to".
        nonverbal: Inclusion = Switches::DEFAULT.nonverbal => "HOW" in choices::<Inclusion>();
        /// How "was melted" counts.
        passives: Transitivity = Switches::DEFAULT.passives => "AS" in choices::<Transitivity>();
        /// How a past participle without an auxiliary counts.
        bare_participles: BareParticiples = Switches::DEFAULT.bare_participles => "AS" in choices::<BareParticiples>();
        /// With --nonverbal include, whether "the melted ice" and "the melting ice" count.
        adjectival_participles: Inclusion = Switches::DEFAULT.adjectival_participles => "HOW" in choices::<Inclusion>();
        /// Whether "United States" counts for "unite", where the corpus marks names.
        names: Inclusion = Switches::DEFAULT.names => "HOW" in choices::<Inclusion>();
        /// Count "pick up" with "pick", in a row of its own, or not at all.
        particle_verbs: ParticleVerbs = Switches::DEFAULT.particle_verbs => "HOW" in choices::<ParticleVerbs>();
        /// How "said that it melted" and "tried to run" count.
        clausal_complements: Transitivity = Switches::DEFAULT.clausal_complements => "AS" in choices::<Transitivity>();
        /// Whether "she" in "she tried to go" is a subject of "go" for `pro`, `caus` and animacy.
        understood_subjects: Inclusion = Switches::DEFAULT.understood_subjects => "HOW" in choices::<Inclusion>();
    }
}

impl Counting {
    /// The defaults of every command and pipeline.
    pub fn norms() -> Self {
        Self::default()
    }

    /// What the built-in verb studies count: every token, with no voice for a bare participle (*butter melted by the sun*),
    /// and overt subjects only.
    pub fn replication() -> Self {
        let every_token = Self::default().nonverbal(Inclusion::Include);
        every_token.bare_participles(BareParticiples::Neither).understood_subjects(Inclusion::Exclude)
    }

    /// The switches, as the counting stage takes them.
    pub fn switches(&self) -> Switches {
        Switches {
            forms: self.forms,
            nonverbal: self.nonverbal,
            passives: self.passives,
            bare_participles: self.bare_participles,
            adjectival_participles: self.adjectival_participles,
            names: self.names,
            particle_verbs: self.particle_verbs,
            clausal_complements: self.clausal_complements,
            understood_subjects: self.understood_subjects,
        }
    }

    /// Counts these verbs, or every verb, with no draw.
    pub fn counter(&self, verbs: Option<Vec<ListedVerb>>) -> Counter {
        let mut counter = Counter::new(self.switches()).of_verbs(verbs).grouped_by(self.by.clone());
        counter.rules = self.rules;
        counter
    }

    /// The same for a question that labels every token anyway, so that its page shows senses.
    pub(crate) fn with_senses(&self) -> Self {
        self.clone().senses(self.senses.unwrap_or(Inclusion::Include))
    }

    /// The pattern, and what it is set against.
    pub(crate) fn contrast(&self, context: &Context) -> Result<Option<Contrast>> {
        let read = |option: &str, text: &Option<String>| -> Result<_> {
            let Some(text) = text else { return Ok(None) };
            let pattern = Patterns::parse(self.patterns.as_ref(), &format!("--{option}"), text, context)?;
            // A name means nothing to a reader who lacks the file of patterns.
            if pattern.to_string() != text.trim() {
                context.trace_option(&format!("{option}_in_full"), pattern.to_string().into());
            }
            Ok(Some(pattern))
        };
        match (read("pattern", &self.pattern)?, read("against", &self.against)?) {
            (Some(pattern), against) => Ok(Some(Contrast { pattern, against })),
            (None, Some(_)) => Err(Error::Usage("--against needs --pattern".into())),
            (None, None) if self.patterns.is_some() => {
                Err(Error::Usage("--patterns only names patterns; choose one with --pattern NAME".into()))
            }
            (None, None) => Ok(None),
        }
    }

    /// Whether each language is counted apart.
    pub(crate) fn is_by_language(by: Option<&str>) -> bool {
        by.is_some_and(|keys| keys.split(',').any(|key| key.trim().eq_ignore_ascii_case("language")))
    }

    /// Refuses the switches that move only the transitivity of `profile`, unless one of these scales is of it.
    pub(crate) fn require_effect_on(&self, scales: &[Scale]) -> Result<()> {
        let (flag, fact) = match (self.passives, self.clausal_complements) {
            _ if scales.iter().any(|scale| scale.is_of_profile()) => return Ok(()),
            (Transitivity::Intransitive, _) => {
                ("--passives intransitive", "a passive's subject is always an object")
            }
            (_, Transitivity::Transitive) => {
                ("--clausal-complements transitive", "a clause is never an object")
            }
            _ => return Ok(()),
        };
        Err(Error::Usage(format!(
            "{flag} is for `profile`, and here {fact}; `exclude` leaves such tokens out"
        )))
    }

    /// `is_english` is asked of the corpus if the spelling of the listed verbs depends on it.
    pub(crate) fn listed(
        &self,
        context: &Context,
        is_english: impl FnOnce() -> bool,
    ) -> Result<Option<Vec<ListedVerb>>> {
        let verbs = match (&self.verbs, &self.verb[..]) {
            (None, []) => None,
            (None, lemmas) => Some(VerbList::of(lemmas).resolve_for(context, is_english)?),
            (Some(list), []) => Some(list.resolve_for(context, is_english)?),
            (Some(_), _) => {
                return Err(Error::Usage("--verb cannot be used with --verbs; give one of them".into()));
            }
        };
        Ok(verbs.as_ref().map(listed))
    }
}
