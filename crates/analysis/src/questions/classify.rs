//! `classify`: predicts the classes of verbs from their use in a corpus.

use std::collections::{BTreeMap, HashSet};

use diathesis_features::evidence::{EvidenceTally, Observations, Observer, expand_groups};
use diathesis_features::verbs::{AggregateParams, Aggregator, Counter, ListedVerb, Shares, lemmas};
use diathesis_learn::dense::Learner;
use diathesis_modelling::verbs::{Classification, Classified, Setup, classify};
use diathesis_table::{Format, Record, Table};
use diathesis_tuples::valency::extract;
use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::inquiry::Inquiry;
use crate::norms::FEW_TOKENS;
use crate::options::choices;
use crate::output::Sink;
use crate::remarks;
use crate::verb_list::VerbList;

/// Cross-validation on more training verbs or classes than these would take far longer than the counting.
const MOST_TRAINING_VERBS: usize = 2_000;
const MOST_CLASSES: usize = 100;
/// Each verb's tallies take memory, whether or not it has tokens.
const MOST_VERBS: usize = 20_000;

/// A ready choice of features.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClassifySetup {
    /// Ten rates, which need only tags.
    Extended,
    /// Rates of verbal uses, animacy, prepositions, kinds of noun and overlaps of slots. It needs a parse.
    Valency,
}

options! {
    /// Verbs' classes, each with a confidence and a reason.
    pub struct Classify("") {
        /// The verbs to classify: a text, CSV, TSV or xlsx file.
        verbs: Option<VerbList> = None => "FILE";
        /// Verbs with their classes: a file, verbnet:CLASSES, or `builtin` for the paper's 59 (by default those,
        /// and with --setup valency 205 typical verbs too).
        train: Option<VerbList> = None => "FILE";
        /// The features: `valency` is the most accurate, and parses tagged text too; `extended` needs only tags.
        setup: ClassifySetup = ClassifySetup::Extended => "NAME" in choices::<ClassifySetup>();
        /// The learner.
        learner: Learner = Setup::default().learner => "NAME" in choices::<Learner>();
        /// The features to learn from, as in vbd,intr,caus or valency,complements,fillers (by default, the set-up's).
        features: Vec<String> = Vec::new() => "NAME,...";
        /// Flag verbs with fewer tokens than this.
        min_tokens: u64 = FEW_TOKENS => "N";
    }
}

impl Question for Classify {
    const NAME: &'static str = "classify";
    const FORMAT: Format = Classified::FORMAT;

    fn answer(&self, inquiry: &mut Inquiry<'_>, sink: &mut Sink<'_>) -> Result<()> {
        let context = inquiry.context;
        let targets = self
            .verbs
            .as_ref()
            .ok_or_else(|| Error::Usage("name the verbs to classify with --verbs".into()))?;
        let (mut setup, usual_training) = match self.setup {
            ClassifySetup::Extended => (Setup::default(), "builtin"),
            ClassifySetup::Valency => (Setup::valency(), "builtin:paper-and-typical"),
        };
        let train = self.train.clone().unwrap_or_else(|| VerbList::named(usual_training));
        let (targets, training) = (targets.resolve(context)?, train.resolve(context)?);
        let (train, classes) = (train.name().unwrap_or_default(), training.classes().len());
        if classes < 2 {
            let remedy = "give each verb's class in a second column";
            return Err(Error::Usage(format!("--train {train} has fewer than two classes; {remedy}")));
        }
        within("--verbs", targets.len(), MOST_VERBS, "verbs")?;
        within("--train", training.len(), MOST_TRAINING_VERBS, "verbs")?;
        within("--train", classes, MOST_CLASSES, "classes")?;
        let unlabelled = training.verbs().iter().filter(|verb| verb.class.is_none());
        let unlabelled: Vec<_> = unlabelled.map(|verb| verb.lemma.clone()).collect();
        remarks::on_verbs("left out training verbs with no class", &unlabelled, context);

        // Only the training list gives classes: any in the other list must not reach the learner.
        let targets: Vec<_> = targets.lemmas().map(String::from).collect();
        let mut verbs: BTreeMap<_, _> = targets.iter().map(|lemma| (lemma.clone(), None)).collect();
        verbs.extend(training.verbs().iter().map(|verb| (verb.lemma.clone(), verb.class.clone())));
        setup.learner = self.learner;
        if !self.features.is_empty() {
            setup.features = expand_groups(&self.features);
        }

        let vectors = vectors(inquiry, verbs.into_iter().collect(), &setup)?;
        let found = classify(&vectors, &targets, &setup, self.min_tokens)?;
        describe(&found, context);
        sink(Table::from_rows(&found.verbs))
    }
}

fn within(flag: &str, count: usize, limit: usize, things: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::Usage(format!(
        "{flag} has {count} {things}, and the limit is {limit}; shorten or divide the list"
    )))
}

/// The verbs' features, counted as the verb study counts them.
fn vectors(inquiry: &mut Inquiry<'_>, verbs: Vec<ListedVerb>, setup: &Setup) -> Result<Table> {
    let params = AggregateParams { shares: Shares::whole(), ..AggregateParams::default() };
    let lemmas = lemmas(&verbs);
    let counter = || Counter::new(params.counting(), None, Some(verbs.clone()));
    let observer = setup.needs_valency().then(|| Observer::new(counter()));
    let mut aggregator = Aggregator::new(&params, Some(verbs), 0);
    let (blank, mut unparsed) = (aggregator.table(0)?, 0);
    let mut evidence =
        EvidenceTally::new(&blank, &setup.features, 0).map_err(|error| Error::Usage(error.to_string()))?;
    // A mistyped feature should not have to wait for the parser.
    setup.check(&evidence.add_to(blank)?).map_err(|error| Error::Usage(error.to_string()))?;
    if observer.is_some() {
        inquiry.parse_tagged();
    }
    let wanted: HashSet<_> = lemmas.iter().map(String::as_str).collect();
    let scanned = inquiry.scan(
        Some(lemmas.clone()),
        |sentences| {
            let observations = observer.as_ref().map(|observer| observer.observe(sentences));
            Ok((extract(sentences, &|lemma| wanted.contains(lemma)), observations.unwrap_or_default()))
        },
        |(tuples, observations): (_, Observations)| {
            unparsed += observations.unparsed;
            evidence.add(&observations);
            Ok(aggregator.add(&tuples)?)
        },
    )?;
    if unparsed > 0 {
        inquiry
            .context
            .note(format!("the features of valency leave out {unparsed} tokens that have no parse"));
    } else if observer.is_none() && aggregator.rules_used()?.iter().all(|used| used.rules == "surface") {
        inquiry
            .context
            .note("not all the text has a parse, so the features come from tags alone; --parse adds one");
    }
    Ok(evidence.add_to(aggregator.table(scanned.reading.total(|file| file.kept_words()))?)?)
}

fn describe(found: &Classification, context: &Context) {
    remarks::on_verbs("left out training verbs with no tokens", &found.unseen, context);
    let classes: Vec<_> =
        found.classes.iter().map(|(class, verbs)| format!("{class} ({verbs} verbs)")).collect();
    context.note(format!(
        "learnt {}; cross-validated accuracy on them is {:.0}%, against a baseline of {:.0}%",
        classes.join(", "),
        100.0 * found.accuracy,
        100.0 * found.baseline
    ));
}
