//! The flags that `profile` and `tuples` share, so that the same flags give the same tokens.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use diathesis_features::verbs::{
    BareParticiples, Counter, Counting, Forms, Inclusion, ListedVerb, ParticleVerbs, Seen, Transitivity,
};
use diathesis_lexicon::{Verb, VerbList};
use diathesis_sentence::Tag;
use diathesis_sentence::lemma::lemma;
use diathesis_tuples::verbs::Rules;
use serde::de::DeserializeOwned;

use crate::error::CliError;
use crate::locate::Locator;

#[derive(Debug, Args)]
#[command(next_help_heading = "What counts")]
pub(crate) struct CountingArgs {
    /// Only the verbs in this list: a .txt, .csv, .tsv or .xlsx file, `builtin`, or verbnet:CLASS
    #[arg(long, value_name = "FILE")]
    pub(super) verbs: Option<String>,
    /// Only this lemma, or lemma and particle; repeat it or use commas for more
    #[arg(long, value_name = "LEMMA", value_delimiter = ',', conflicts_with = "verbs")]
    verb: Vec<String>,
    /// Past tenses and past participles only, or every form
    #[arg(long, default_value = "all", value_parser = choice::<Forms>(&["ed", "all"]))]
    forms: Forms,
    /// Read tags only, or the parse [default: syntax where there is a parse]
    #[arg(long, value_parser = choice::<Rules>(&["surface", "syntax"]))]
    rules: Option<Rules>,
    /// How "was melted" counts
    #[arg(long, value_name = "AS", default_value = "transitive", value_parser = choice::<Transitivity>(TRANSITIVITY))]
    passives: Transitivity,
    /// How a past participle without an auxiliary counts
    #[arg(long, value_name = "AS", default_value = "passive")]
    #[arg(value_parser = choice::<BareParticiples>(&["passive", "neither", "exclude"]))]
    bare_participles: BareParticiples,
    /// Whether "the melted ice" and "the melting ice" count
    #[arg(long, value_name = "HOW", default_value = "include", value_parser = choice::<Inclusion>(INCLUSION))]
    adjectival_participles: Inclusion,
    /// Whether "United States" counts for "unite", where the corpus marks names
    #[arg(long, value_name = "HOW", default_value = "exclude", value_parser = choice::<Inclusion>(INCLUSION))]
    names: Inclusion,
    /// Count "pick up" with "pick", in a row of its own, or not at all
    #[arg(long, value_name = "HOW", default_value = "merge")]
    #[arg(value_parser = choice::<ParticleVerbs>(&["merge", "split", "exclude"]))]
    particle_verbs: ParticleVerbs,
    /// How "said that it melted" and "tried to run" count
    #[arg(long, value_name = "AS", default_value = "intransitive", value_parser = choice::<Transitivity>(TRANSITIVITY))]
    clausal_complements: Transitivity,
}

const TRANSITIVITY: &[&str] = &["transitive", "intransitive", "exclude"];
const INCLUSION: &[&str] = &["include", "exclude"];

/// A flag whose values are spelled as in a pipeline file.
fn choice<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names.iter().copied()).try_map(|name| serde_json::from_value(name.into()))
}

pub(crate) fn listed(verbs: &VerbList) -> Vec<ListedVerb> {
    verbs.verbs().iter().map(|verb| (verb.lemma.clone(), verb.class.clone())).collect()
}

/// The verbs whose sentences are worth reading; `None` for all.
pub(crate) fn lemmas(counter: &Counter) -> Option<VerbList> {
    Some(counter.lemmas()?.into_iter().map(|lemma| Verb { lemma, class: None }).collect())
}

impl CountingArgs {
    pub(crate) fn counter(&self) -> Result<Counter, CliError> {
        let named = |verb: &String| Verb { lemma: lemma(verb.trim(), Tag::Vb).into_owned(), class: None };
        let verbs = match &self.verbs {
            Some(name) => Some(Locator::here().verb_list(name)?),
            None => (!self.verb.is_empty()).then(|| self.verb.iter().map(named).collect()),
        };
        let counting = Counting {
            forms: self.forms,
            passives: self.passives,
            bare_participles: self.bare_participles,
            adjectival_participles: self.adjectival_participles,
            names: self.names,
            particle_verbs: self.particle_verbs,
            clausal_complements: self.clausal_complements,
        };
        Ok(Counter::new(counting, self.rules, verbs.as_ref().map(listed)))
    }
}

/// Refuses to pass over sentences that the chosen rules cannot read.
pub(crate) fn require_parses(seen: Seen) -> Result<(), CliError> {
    if seen.unparsed == 0 {
        return Ok(());
    }
    Err(CliError::Usage("--rules syntax needs a parse, and this input has sentences without one; add --parse, or leave out --rules".into()))
}

/// Says what a reader of the table could not tell from it.
pub(crate) fn note_seen(seen: Seen) {
    let Seen { surface, syntax, particle_first, in_names, excluded, .. } = seen;
    if surface > 0 && syntax > 0 {
        note!(
            "note: this table mixes two rule sets: syntax for {syntax} tokens and surface for {surface} that have \
             no parse; for one set, use --rules surface or --parse"
        );
    }
    if particle_first > 0 {
        note!(
            "note: the surface rules see no object after a particle (\"picked up the ball\"), so up to \
             {particle_first} tokens are wrongly intransitive; --parse finds those objects"
        );
    }
    if in_names > 0 {
        note!("note: participles in names were left out: {in_names}; --names include counts them");
    }
    if excluded > 0 {
        note!("note: tokens left out by `exclude` switches: {excluded}");
    }
}
