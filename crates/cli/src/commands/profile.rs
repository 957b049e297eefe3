//! `profile`: one row of norms for each verb.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};

use clap::{Args, ValueEnum};
use diathesis_features::verbs::{Batch, Examples, Group, PAPER_FEATURES, PROFILE, Profile, Seen};

use super::counting::{CountingArgs, lemmas, note_seen, require_parses};
use super::profile_report::{Profiled, ReportArgs};
use crate::error::CliError;
use crate::input::InputArgs;
use crate::output::{OutputArgs, spare};

const EXAMPLES: &str = "\
Examples:
  diathesis profile corpus/ --verbs verbs.xlsx -o norms.csv --report norms.html
  diathesis profile nltk:brown --verb melt,race --forms ed --by genre";

/// Count each verb's voice, transitivity, subjects and complements
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ProfileArgs {
    /// Give each file, or each genre (from cats.txt, else the folder), rows of its own
    #[arg(long, value_name = "PART")]
    by: Option<By>,
    /// Set too_few for verbs with fewer tokens than this
    #[arg(long, value_name = "N", default_value_t = 10)]
    min_tokens: u64,
    /// Show every column on a terminal too; files and pipes always get them
    #[arg(long)]
    wide: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    counting: CountingArgs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum By {
    Genre,
    File,
}

impl By {
    fn column(self) -> &'static str {
        if self == Self::Genre { "genre" } else { "file" }
    }
}

impl ProfileArgs {
    pub(crate) fn run(self) -> Result<(), CliError> {
        let profiled = self.count(self.report.wants_examples())?;
        self.report.write(&profiled)?;
        let mut table = profiled.table;
        if !self.wide && self.output.output.is_none() && io::stdout().is_terminal() {
            let names = table.names();
            let main = names.iter().take_while(|name| !name.starts_with("n_")).map(String::as_str);
            table = table
                .select(&main.chain(["n_vbd", "n_passive"]).chain(PAPER_FEATURES).collect::<Vec<_>>())?;
            note!("note: --wide or --output adds the counts, intervals and complement frames");
        }
        self.output.print(table, PROFILE)
    }

    /// The profile and, if asked for, a few example sentences for each verb.
    fn count(&self, with_examples: bool) -> Result<Profiled, CliError> {
        let counter = self.counting.counter()?;
        let input = self.input.open()?;
        spare(&self.output.output, self.counting.verbs.as_deref())?;
        let sources = input.sources();
        let names = sources.iter().map(|source| match self.by {
            Some(By::Genre) => source.genre.as_str(),
            Some(By::File) => &source.name,
            None => "",
        });
        let (mut groups, group_of) = number_groups(names);
        let (mut profile, mut examples, mut seen) = (Profile::default(), Examples::new(1), Seen::default());
        let reading = input.scan(
            lemmas(&counter).as_ref(),
            |sentences| {
                let mut own = Examples::new(1);
                own.add(&counter, if with_examples { sentences } else { &[] });
                Ok((Batch::new(&counter, sentences), own))
            },
            |(batch, own)| {
                seen += batch.seen;
                profile.add(&batch, &|source| group_of[source as usize]);
                examples.merge(own);
                require_parses(batch.seen)
            },
        )?;
        spare(&self.output.output, input.read_files(&reading))?;
        for (file, &group) in reading.files.iter().zip(&group_of) {
            groups[group].words += file.kept_words();
        }
        let table = profile.table(&counter, &groups, self.by.map(By::column), self.min_tokens)?;
        note_seen(seen);
        if table.values::<u64>("documents")?.into_iter().max() == Some(1) {
            note!(
                "note: each row comes from one document, so its intervals cannot allow for differences between documents"
            );
        }
        let examples = examples.rows(&|source| sources[source as usize].name.clone());
        Ok(Profiled { counting: counter.counting(), input, reading, table, examples })
    }
}

/// The distinct names in alphabetical order, and the place of each given name among them.
fn number_groups<'a>(names: impl Iterator<Item = &'a str> + Clone) -> (Vec<Group>, Vec<usize>) {
    let mut places: BTreeMap<_, _> = names.clone().map(|name| (name, 0)).collect();
    places.values_mut().enumerate().for_each(|(index, place)| *place = index);
    let groups = places.keys().map(|&name| Group { name: name.to_owned(), words: 0 }).collect();
    (groups, names.map(|name| places[name]).collect())
}
