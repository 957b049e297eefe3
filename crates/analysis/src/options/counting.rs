//! What counts, and as what. Every question that counts tokens shares these, so the same options give the same tokens.

use std::num::NonZeroU64;

use diathesis_features::verbs::{
    BareParticiples, Counter, Counting as Switches, Forms, Inclusion, ParticleVerbs, Transitivity,
};
use diathesis_tuples::valency::Rules;

use super::declare::choices;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::verb_list::{VerbList, listed};

options! {
    /// Which verbs are counted, by which rules, and in which groups.
    ///
    /// There are two presets, which differ in `bare_participles` alone: [`Counting::norms`], the default, and
    /// [`Counting::replication`], from which a pipeline's `[aggregate]` section starts.
    pub struct Counting("What counts") {
        /// Only the verbs in this list: a .txt, .csv, .tsv or .xlsx file, `builtin`, or verbnet:CLASS.
        verbs: Option<VerbList> = None => "FILE";
        /// Only this lemma, or lemma and particle; repeat it or use commas for more.
        verb: Vec<String> = Vec::new() => "LEMMA,...";
        /// Count each value of this key apart: file, genre, or any key that `check` lists.
        by: Option<String> = None => "KEY";
        /// Draw about this many tokens of each listed verb at random, and parse only their sentences.
        max_tokens: Option<NonZeroU64> = None => "N";
        /// The seed of random draws.
        seed: u64 = 1 => "N";
        /// Past tenses and past participles only, or every form.
        forms: Forms = Switches::NORMS.forms => "FORMS" in choices::<Forms>();
        /// Read tags only, or the parse (by default, the parse where there is one).
        rules: Option<Rules> = None => "RULES" in choices::<Rules>();
        /// How "was melted" counts.
        passives: Transitivity = Switches::NORMS.passives => "AS" in choices::<Transitivity>();
        /// How a past participle without an auxiliary counts.
        bare_participles: BareParticiples = Switches::NORMS.bare_participles => "AS" in choices::<BareParticiples>();
        /// Whether "the melted ice" and "the melting ice" count.
        adjectival_participles: Inclusion = Switches::NORMS.adjectival_participles => "HOW" in choices::<Inclusion>();
        /// Whether "United States" counts for "unite", where the corpus marks names.
        names: Inclusion = Switches::NORMS.names => "HOW" in choices::<Inclusion>();
        /// Count "pick up" with "pick", in a row of its own, or not at all.
        particle_verbs: ParticleVerbs = Switches::NORMS.particle_verbs => "HOW" in choices::<ParticleVerbs>();
        /// How "said that it melted" and "tried to run" count.
        clausal_complements: Transitivity = Switches::NORMS.clausal_complements => "AS" in choices::<Transitivity>();
    }
}

impl Counting {
    /// The preset for norms, in which a bare participle (*butter melted by the sun*) is a passive.
    pub fn norms() -> Self {
        Self::default()
    }

    /// The preset of the verb study, in which a bare participle has no voice.
    pub fn replication() -> Self {
        Self::default().bare_participles(Switches::REPLICATION.bare_participles)
    }

    /// The switches, as the counting stage takes them.
    pub fn switches(&self) -> Switches {
        Switches {
            forms: self.forms,
            passives: self.passives,
            bare_participles: self.bare_participles,
            adjectival_participles: self.adjectival_participles,
            names: self.names,
            particle_verbs: self.particle_verbs,
            clausal_complements: self.clausal_complements,
        }
    }

    /// `is_english` is asked of the corpus if the spelling of the listed verbs depends on it.
    pub(crate) fn counter(&self, context: &Context, is_english: impl FnOnce() -> bool) -> Result<Counter> {
        let verbs = match (&self.verbs, &self.verb[..]) {
            (None, []) => None,
            (None, lemmas) => Some(VerbList::of(lemmas).resolve_for(context, is_english)?),
            (Some(list), []) => Some(list.resolve_for(context, is_english)?),
            (Some(_), _) => {
                return Err(Error::Usage("--verb cannot be used with --verbs; give one of them".into()));
            }
        };
        Ok(Counter::new(self.switches(), self.rules, verbs.as_ref().map(listed)))
    }
}
