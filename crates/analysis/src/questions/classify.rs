//! `classify`: predicts the classes of verbs from their use in a corpus.

use std::collections::BTreeMap;

use diathesis_features::evidence::{Evidence, expand_groups};
use diathesis_features::verbs::{Collected, FeatureRules, ListedVerb, Shares, Vectors};
use diathesis_learn::dense::Learner;
use diathesis_modelling::verbs::{Classification, Classified, Setup, classify};
use diathesis_table::{Record, Table};
use diathesis_tuples::valency::Rules;
use serde::{Deserialize, Serialize};

use crate::analysis::Analysis;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::options::{Counting, FEW_TOKENS, choices};
use crate::output::Sink;
use crate::provenance::{MERLO, Method, STEVENSON};
use crate::question::{Command, Question};
use crate::remarks;
use crate::verb_list::VerbList;
use crate::verb_list::listed;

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
        /// Verbs with their classes: a file, verbnet:CLASSES, or `builtin` for the paper's 59 (by default those
        /// and 205 typical verbs; with --setup extended, those alone).
        train: Option<VerbList> = None => "FILE";
        /// The features (by default `valency`, the most accurate; under --rules surface, `extended`, which needs only tags).
        setup: Option<ClassifySetup> = None => "NAME" in choices::<ClassifySetup>();
        /// The learner.
        learner: Learner = Setup::default().learner => "NAME" in choices::<Learner>();
        /// The features to learn from, as in vbd,intr,caus or valency,complements,fillers (by default, the set-up's).
        features: Vec<String> = Vec::new() => "NAME,...";
        /// Flag verbs with fewer tokens than this.
        min_tokens: u64 = FEW_TOKENS => "N";
    }
    including {
        /// By which rules tokens are read.
        counting: Counting = Counting::default(), keeping |name| name == "rules";
    }
}

impl Question for Classify {
    fn command(&self) -> Command {
        Command {
            name: "classify",
            summary: "Predict verbs' classes, each with a confidence and a reason",
            examples: &[
                "classify corpus/ --verbs new.txt",
                "classify corpus/ --verbs new.txt --rules surface",
                "classify corpus/ --verbs new.txt --train labelled.xlsx --learner rules",
                "classify corpus/ --verbs new.txt --train verbnet:motion=run-51.3.2,change=45.1+45.4",
            ],
            format: Classified::FORMAT,
            has_report: false,
            in_pipelines: false,
            has_groups: false,
            method: Method {
                has_transitivity: true,
                statistics: "The features follow Stevenson et al. (1999) and Merlo and Stevenson (2001).",
                works: &[STEVENSON, MERLO],
                ..Method::NONE
            },
            ..Command::USUAL
        }
    }

    fn answer(&self, analysis: &mut Analysis<'_>, sink: &mut Sink<'_>) -> Result<()> {
        let context = analysis.context;
        let targets = self
            .verbs
            .as_ref()
            .ok_or_else(|| Error::Usage("name the verbs to classify with --verbs".into()))?;
        let usual = if self.counting.rules == Some(Rules::Surface) {
            ClassifySetup::Extended
        } else {
            ClassifySetup::Valency
        };
        let (mut setup, usual_training) = match self.setup.unwrap_or(usual) {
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
        let unclassed = listed(&targets).into_iter().map(|verb| ListedVerb { class: None, ..verb });
        let verbs =
            BTreeMap::from_iter(unclassed.chain(listed(&training)).map(|verb| (verb.name.clone(), verb)));
        let targets: Vec<_> = targets.lemmas().map(String::from).collect();
        setup.learner = self.learner;
        if !self.features.is_empty() {
            setup.features = expand_groups(&self.features);
        }

        let vectors = vectors(analysis, &self.counting, verbs.into_values().collect(), &setup)?;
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

/// The verbs' features, counted as a pipeline counts them.
fn vectors(
    analysis: &mut Analysis<'_>,
    counting: &Counting,
    verbs: Vec<ListedVerb>,
    setup: &Setup,
) -> Result<Table> {
    if setup.needs_valency() && counting.rules == Some(Rules::Surface) {
        return Err(Error::Usage(
            "these features need a parse; leave out --rules, or add --setup extended".into(),
        ));
    }
    let (counter, shares) = (analysis.counter(counting)?.of_verbs(Some(verbs)), Shares::whole());
    let vectors = Vectors::new(counter, FeatureRules::default(), &shares, 0);
    let evidence = Evidence::new(vectors, &setup.features, &shares, 0)
        .map_err(|error| Error::Usage(error.to_string()))?;
    let counter = evidence.vectors.counter.clone();
    // A mistyped feature should not have to wait for the parser.
    let ((blank, _), _) = Collected::default().finish(&counter, &evidence, &[Default::default()])?;
    setup.check(&blank).map_err(|error| Error::Usage(error.to_string()))?;
    let ((vectors, _), rows) = analysis.collect(&counter, evidence)?;
    if setup.needs_valency() && rows.seen.surface > 0 {
        analysis.context.note(format!(
            "the features of valency leave out {} tokens that have no parse",
            rows.seen.surface
        ));
    }
    Ok(vectors)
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
