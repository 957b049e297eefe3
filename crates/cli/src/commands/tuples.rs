//! `tuples`: one row for each verb token, in its sentence.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use diathesis_features::verbs::{Concordance, Construction, Sample, Seen, TokenRow};
use diathesis_table::{Record, Table};

use super::counting::{CountingArgs, lemmas, note_seen, require_parses};
use crate::error::CliError;
use crate::input::InputArgs;
use crate::output::{OutputArgs, spare};

const EXAMPLES: &str = "\
Examples:
  diathesis tuples corpus/ --verb melt --construction passive    the tokens behind melt's n_passive
  diathesis tuples corpus/ --verbs verbs.csv --sample 20         twenty random tokens a verb";

/// List verb tokens with their subjects, objects and sentences
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Tuples {
    /// Only tokens of this construction; given several, tokens of all of them
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(Construction::names()).try_map(|name| name.parse::<Construction>()))]
    construction: Vec<Construction>,
    /// Draw at most this many tokens of each verb at random
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    sample: Option<u32>,
    /// The seed of the sample
    #[arg(long, value_name = "N", default_value_t = 1, requires = "sample")]
    seed: u64,
    /// The most words to show on each side of the verb
    #[arg(long, value_name = "WORDS", default_value_t = 100)]
    context: usize,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    counting: CountingArgs,
}

impl Tuples {
    pub(crate) fn run(self) -> Result<(), CliError> {
        let concordance = Concordance {
            counter: self.counting.counter()?,
            constructions: self.construction,
            width: self.context,
        };
        let input = self.input.open()?;
        spare(&self.output.output, self.counting.verbs.as_deref())?;
        let file_of = |source: u64| input.sources()[source as usize].name.clone();
        let mut sample = self.sample.map(|size| Sample::new(size as usize, self.seed));
        let mut seen = Seen::default();
        self.output.stream(TokenRow::FORMAT, |sink| {
            let reading = input.scan(
                lemmas(&concordance.counter).as_ref(),
                |sentences| Ok(concordance.lines(sentences, &file_of)),
                |(lines, own)| {
                    require_parses(own)?;
                    seen += own;
                    match &mut sample {
                        Some(sample) => sample.add(lines),
                        None if lines.is_empty() => {}
                        None => sink(Table::from_rows(
                            &lines.into_iter().map(|line| line.row).collect::<Vec<_>>(),
                        ))?,
                    }
                    Ok(())
                },
            )?;
            spare(&self.output.output, input.read_files(&reading))?;
            sink(Table::from_rows(&sample.map(Sample::rows).unwrap_or_default()))
        })?;
        note_seen(seen);
        Ok(())
    }
}
