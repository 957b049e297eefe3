//! `classify`: predicts the classes of verbs from their use in a corpus.

use std::collections::{BTreeMap, HashSet};

use clap::Args;
use diathesis_features::verbs::{AggregateParams, Aggregator, ListedVerb, Shares, lemmas};
use diathesis_learn::dense::Learner;
use diathesis_lexicon::{Verb, VerbList};
use diathesis_modelling::verbs::{Classification, Classified, Setup, classify};
use diathesis_table::{Record, Table};
use diathesis_tuples::verbs::extract;

use crate::error::CliError;
use crate::input::InputArgs;
use crate::locate::Locator;
use crate::output::{OutputArgs, spare};

const EXAMPLES: &str = "\
Examples:
  diathesis classify corpus/ --verbs new.txt
  diathesis classify corpus/ --verbs new.txt --train labelled.xlsx --learner rules
  diathesis classify corpus/ --verbs new.txt --train verbnet:motion=run-51.3.2,change=45.1+45.4";

/// How many verbs a note names.
const MENTIONED: usize = 12;

/// Predict verbs' classes, each with a confidence and a reason
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ClassifyArgs {
    /// The verbs to classify: a text, CSV, TSV or xlsx file
    #[arg(long, value_name = "FILE")]
    verbs: String,
    /// Verbs with their classes: a file, verbnet:CLASSES, or the paper's 59
    #[arg(long, value_name = "FILE", default_value = "builtin")]
    train: String,
    /// rules, rules-tree, tree, logistic, pca-net or map-net
    #[arg(long, value_name = "NAME", default_value_t = Setup::default().learner)]
    learner: Learner,
    /// The features to learn from, as in vbd,intr,caus [default: the extended set]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    features: Option<Vec<String>>,
    /// Flag verbs with fewer tokens than this
    #[arg(long, value_name = "N", default_value_t = 10)]
    min_tokens: u64,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl ClassifyArgs {
    pub(crate) fn run(self) -> Result<(), CliError> {
        let locator = Locator::here();
        let (targets, training) = (locator.verb_list(&self.verbs)?, locator.verb_list(&self.train)?);
        if training.classes().len() < 2 {
            let remedy = "give each verb's class in a second column";
            return Err(CliError::Usage(format!(
                "--train {} has fewer than two classes; {remedy}",
                self.train
            )));
        }
        let unlabelled = training.verbs().iter().filter(|verb| verb.class.is_none());
        mention(
            "training verbs with no class",
            &unlabelled.map(|verb| verb.lemma.clone()).collect::<Vec<_>>(),
        );

        // Only the training list gives classes: any in the other list must not reach the learner.
        let targets: Vec<_> = targets.lemmas().map(String::from).collect();
        let mut verbs: BTreeMap<_, _> = targets.iter().map(|lemma| (lemma.clone(), None)).collect();
        verbs.extend(training.verbs().iter().map(|verb| (verb.lemma.clone(), verb.class.clone())));
        let extended = Setup::default();
        let features = self.features.clone().unwrap_or(extended.features);
        let setup = Setup { features, learner: self.learner, ..extended };

        let found =
            classify(&self.vectors(verbs.into_iter().collect(), &setup)?, &targets, &setup, self.min_tokens)?;
        describe(&found);
        self.output.print(Table::from_rows(&found.verbs), Classified::FORMAT)
    }

    /// The verbs' features, counted as the verb study counts them.
    fn vectors(&self, verbs: Vec<ListedVerb>, setup: &Setup) -> Result<Table, CliError> {
        let params = AggregateParams { shares: Shares::whole(), ..AggregateParams::default() };
        let lemmas: VerbList = lemmas(&verbs).into_iter().map(|lemma| Verb { lemma, class: None }).collect();
        let mut aggregator = Aggregator::new(&params, Some(verbs), 0);
        // A mistyped feature should not have to wait for the parser.
        setup.check(&aggregator.table(0)?).map_err(|error| CliError::Usage(error.to_string()))?;
        let wanted: HashSet<_> = lemmas.lemmas().collect();
        let input = self.input.open()?;
        spare(&self.output.output, [&*self.verbs, &self.train])?;
        let reading = input.scan(
            Some(&lemmas),
            |sentences| Ok(extract(sentences, &|lemma| wanted.contains(lemma))),
            |tuples| Ok(aggregator.add(&tuples)?),
        )?;
        spare(&self.output.output, input.read_files(&reading))?;
        if aggregator.rules_used()?.iter().all(|used| used.rules == "surface") {
            note!(
                "note: not all the text has a parse, so the features come from tags alone; --parse adds one"
            );
        }
        Ok(aggregator.table(reading.files.iter().map(|file| file.kept_words()).sum())?)
    }
}

fn describe(found: &Classification) {
    mention("training verbs with no tokens", &found.unseen);
    let classes: Vec<_> =
        found.classes.iter().map(|(class, verbs)| format!("{class} ({verbs} verbs)")).collect();
    note!(
        "note: learnt {}; cross-validated accuracy on them is {:.0}%, against a baseline of {:.0}%",
        classes.join(", "),
        100.0 * found.accuracy,
        100.0 * found.baseline
    );
}

fn mention(what: &str, verbs: &[String]) {
    if !verbs.is_empty() {
        let rest = if verbs.len() > MENTIONED { ", ..." } else { "" };
        note!(
            "note: left out {what} ({}): {}{rest}",
            verbs.len(),
            verbs[..verbs.len().min(MENTIONED)].join(", ")
        );
    }
}
