//! The command line. Each command's own flags are under `commands/`.

use std::sync::Arc;

use clap::{CommandFactory, Parser, Subcommand};
use diathesis_analysis::{
    Alternations, Arguments, Classify, Context, Profile, Review, Sketch, Tuples, Valency,
};

use crate::commands::questions::{Ask, AskWithReport};
use crate::commands::{check, compare, fetch, frames, history, init, inspect, parse, run};
use crate::error::Result;
use crate::global::Global;
use crate::output::to_stdout;
use crate::terminal::Terminal;

const AFTER_HELP: &str = "\
Examples:
  diathesis run-experiment                      both studies on a synthetic sample, offline
  diathesis run-experiment verb-classes         the verb study on real corpora
  diathesis profile corpus/ --verbs verbs.xlsx  norms for your own verbs and text
  diathesis tuples corpus/ --verb melt          the sentences behind a count

Exit codes: 0 done, 1 failed, 2 wrong command line or pipeline file, 130 interrupted.";

/// Measures how verbs use their arguments in corpora.
#[derive(Debug, Parser)]
#[command(name = "diathesis", bin_name = "diathesis", version, after_help = AFTER_HELP)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    pub(crate) global: Global,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Count each verb's voice, transitivity, subjects and complements
    #[command(after_help = "Examples:
  diathesis profile corpus/ --verbs verbs.xlsx -o norms.csv --report norms.html
  diathesis profile nltk:brown --verb melt,race --forms ed --by genre")]
    Profile(AskWithReport<Profile>),
    /// Give each verb's distribution over valencies, such as NP+PP or THAT
    #[command(after_help = "Examples:
  diathesis valency corpus/ --verbs verbs.xlsx -o valency.csv
  diathesis valency corpus/ --verb give,load --grain prepositions --by year")]
    Valency(AskWithReport<Valency>),
    /// Give each verb's bias in nine alternations, with the evidence from shared nouns
    #[command(after_help = "Examples:
  diathesis alternations corpus/ --verbs verbs.xlsx --alternation dative,clause,causative
  diathesis alternations corpus/ --verb give --max-tokens 1000 --report give.html")]
    Alternations(AskWithReport<Alternations>),
    /// List each argument of each token, with its length, definiteness and animacy
    #[command(after_help = "Examples:
  diathesis arguments corpus/ --verb give -o arguments.parquet
  diathesis arguments corpus/ --verbs verbs.csv --alternation dative --paired    a row a token, ready for a regression")]
    Arguments(AskWithReport<Arguments>),
    /// Give the typical fillers of each slot of a verb, by logDice, each with a sentence
    #[command(after_help = "Examples:
  diathesis sketch corpus/ --verb pour --top 5 --report pour.html
  diathesis tuples corpus/ --verb pour --filler NP:coffee    every sentence behind one row")]
    Sketch(AskWithReport<Sketch>),
    /// List verb tokens with their subjects, objects and sentences
    #[command(after_help = "Examples:
  diathesis tuples corpus/ --verb melt --construction passive    the tokens behind melt's n_passive
  diathesis tuples corpus/ --verb give --alternation dative:first  the double objects of give
  diathesis tuples corpus/ --verbs verbs.csv --sample 20         twenty random tokens a verb")]
    Tuples(AskWithReport<Tuples>),
    /// Write a sheet of random tokens to check; --checked then corrects rates by it
    #[command(after_help = "Examples:
  diathesis review corpus/ --verbs verbs.xlsx -o sheet.xlsx       then fill in the column `checked`
  diathesis valency corpus/ --verbs verbs.xlsx --checked sheet.xlsx")]
    Review(Ask<Review>),
    Compare(compare::CompareArgs),
    /// Predict verbs' classes, each with a confidence and a reason
    #[command(after_help = "Examples:
  diathesis classify corpus/ --verbs new.txt
  diathesis classify corpus/ --verbs new.txt --setup valency
  diathesis classify corpus/ --verbs new.txt --train labelled.xlsx --learner rules
  diathesis classify corpus/ --verbs new.txt --train verbnet:motion=run-51.3.2,change=45.1+45.4")]
    Classify(Ask<Classify>),
    Check(check::Check),
    Parse(parse::Parse),
    Frames(frames::FramesArgs),
    RunExperiment(run::RunExperiment),
    RunStage(run::RunStage),
    Status(run::Status),
    Inspect(inspect::InspectArgs),
    Diff(history::Diff),
    Runs(history::ListRuns),
    Gc(history::Gc),
    Init(init::Init),
    Worker(run::Worker),
    Fetch(fetch::Fetch),
    /// Print a script that completes diathesis commands in your shell
    #[command(after_help = "Example:
  diathesis completions bash > ~/.local/share/bash-completion/completions/diathesis")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Cli {
    pub(crate) fn run(self) -> Result {
        let terminal = Arc::new(Terminal::new(self.global.quiet));
        let (global, context) = (&self.global, &Context::new(terminal.clone()));
        let result = match self.command {
            Command::Profile(command) => command.run(context),
            Command::Valency(command) => command.run(context),
            Command::Alternations(command) => command.run(context),
            Command::Arguments(command) => command.run(context),
            Command::Sketch(command) => command.run(context),
            Command::Tuples(command) => command.run(context),
            Command::Review(command) => command.run(context),
            Command::Compare(command) => command.run(context),
            Command::Classify(command) => command.run(context),
            Command::Check(command) => command.run(context),
            Command::Parse(command) => command.run(context),
            Command::Frames(command) => command.run(context),
            Command::RunExperiment(command) => command.run(global, context),
            Command::RunStage(command) => command.run(global, context),
            Command::Status(command) => command.run(global, context),
            Command::Inspect(command) => command.run(global, context),
            Command::Diff(command) => command.run(global, context),
            Command::Runs(command) => command.run(global, context),
            Command::Gc(command) => command.run(global, context),
            Command::Init(command) => command.run(context),
            Command::Worker(command) => command.run(context),
            Command::Fetch(command) => command.run(context),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "diathesis", &mut script);
                to_stdout(&script)
            }
        };
        terminal.clear();
        result
    }
}
