//! The commands that ask one question of a corpus and print a table, as the library's registry lists them.

use std::io;

use clap::error::ErrorKind;
use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand};
use diathesis_analysis::{
    Context, Corpus, Error, ParserOptions, QUESTIONS, Question, ReportOptions, question,
};

use super::corpus::CorpusArgs;
use crate::error::Result;
use crate::flags::{Flags, argument, fill, flags};
use crate::output::OutputArgs;

const TWO_CORPORA: &str = "The two corpora, each a file, folder, archive, quoted glob pattern or nltk:NAME; with --by, the inputs of one";

#[derive(Debug, Args)]
struct Printing {
    #[command(flatten)]
    output: OutputArgs,
    /// Show every column on a terminal too; files and pipes always get them
    #[arg(long, help_heading = "Output")]
    wide: bool,
}

pub(crate) struct Ask {
    question: Box<dyn Question>,
    printing: Printing,
    corpus: Option<CorpusArgs>,
    parser: ParserOptions,
    report: ReportOptions,
}

impl Subcommand for Ask {
    fn augment_subcommands(program: Command) -> Command {
        program.subcommands(QUESTIONS.iter().map(|&new| {
            let about = new().command();
            let mut command = Printing::augment_args(Command::new(about.name)).args(flags(new));
            command = match about.argument {
                Some(option) => command.args(argument(new, option)),
                None => Flags::<ParserOptions>::augment_args(CorpusArgs::augment_args(command)),
            };
            if about.has_report {
                command = Flags::<ReportOptions>::augment_args(command);
            }
            if about.compares {
                command = command.mut_arg("inputs", |inputs| inputs.help(TWO_CORPORA));
            }
            let examples: String =
                about.examples.iter().map(|line| format!("\n  diathesis {line}")).collect();
            command.about(about.summary).after_help(format!("Examples:{examples}"))
        }))
    }

    fn augment_subcommands_for_update(program: Command) -> Command {
        Self::augment_subcommands(program)
    }

    fn has_subcommand(name: &str) -> bool {
        question(name).is_some()
    }
}

impl FromArgMatches for Ask {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let found = matches.subcommand().and_then(|(name, matches)| Some((question(name)?, matches)));
        let (mut question, matches) = found.ok_or_else(|| clap::Error::new(ErrorKind::MissingSubcommand))?;
        let (mut parser, mut report) = (ParserOptions::default(), ReportOptions::default());
        fill(&mut *question, matches)?;
        let reads_corpus = question.command().argument.is_none();
        if reads_corpus {
            fill(&mut parser, matches)?;
        }
        if question.command().has_report {
            fill(&mut report, matches)?;
        }
        let (printing, corpus) = (
            Printing::from_arg_matches(matches)?,
            reads_corpus.then(|| CorpusArgs::from_arg_matches(matches)).transpose()?,
        );
        Ok(Self { question, printing, corpus, parser, report })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> std::result::Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|ask| *self = ask)
    }
}

impl Ask {
    pub(crate) fn run(self, context: &Context) -> Result {
        let (mut stdout, Printing { output: arguments, wide }) = (io::stdout(), self.printing);
        let mut output = arguments.output(&mut stdout);
        output.brief = !wide && arguments.is_on_screen();
        // A mistyped name should not have to wait for a corpus to be fetched.
        output.check(context)?;
        let (command, Some(CorpusArgs { inputs, reading })) = (self.question.command(), &self.corpus) else {
            return Ok(Corpus::empty(context).write(&*self.question, output, &self.report).map(drop)?);
        };
        let open = |inputs: &[_]| Corpus::open_with(inputs, reading.0.clone(), context.clone());
        let corpus = match inputs.len() {
            _ if !command.compares || !self.question.values()["by"].is_null() => open(inputs)?,
            2 => open(&inputs[..1])?.beside(&open(&inputs[1..])?),
            given => {
                let remedy = "put a glob pattern in quotes, or compare two values of a key with --by KEY";
                return Err(Error::Usage(format!(
                    "{} takes two corpora, not {given}; {remedy}",
                    command.name
                ))
                .into());
            }
        };
        corpus.parsed_by(self.parser).write(&*self.question, output, &self.report)?;
        Ok(())
    }
}
