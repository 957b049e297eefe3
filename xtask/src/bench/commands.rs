//! Every command that prints a table of a corpus, against `valency` on the same text.

use std::process::Command;

use super::corpora::{Corpus, Layout};
use super::measure::{Target, heading, judge, measure};
use super::options::Bench;
use super::peers::conllu_corpus;
use crate::error::Result;
use crate::files;
use crate::process::output;
use crate::synthetic::Format;

/// What a command cannot run without.
const NEEDED: &[(&str, &[&str])] = &[
    ("classify", &["--verbs=builtin"]),
    ("constructions", &["--pattern=NP+PP[preposition=to]+..."]),
    ("trend", &["--path-keys=*/{number}.conllu", "--over=number"]),
];

pub(super) fn tables(bench: &Bench) -> Result<()> {
    let corpus = conllu_corpus(bench)?;
    heading("every table command, CoNLL-U", &corpus);
    let (table, page) = (bench.work.join("state/table.csv"), bench.work.join("state/page.html"));
    let all = diathesis::QUESTIONS.iter().map(|new| new().command());
    for about in all.filter(|about| about.argument.is_none() && !about.needs_roles) {
        let needed = NEEDED.iter().filter(|(name, _)| *name == about.name).flat_map(|(_, flags)| *flags);
        let command = || {
            let mut command = if about.name == "compare" {
                let [even, odd] =
                    ["*/*[02468].conllu", "*/*[13579].conllu"].map(|half| corpus.folder.join(half));
                bench.diathesis(&[about.name, &even.to_string_lossy()], &odd)?
            } else {
                bench.diathesis(&[about.name], &corpus.folder)?
            };
            command.args(needed.clone()).arg("--output").arg(&table);
            Ok::<Command, crate::error::Error>(command)
        };
        let [alone] = measure(bench, [(about.name, &command()?, &corpus)], bench.repeats)?;
        if ["profile", "valency", "alternations"].contains(&about.name) {
            let [with_page] = measure(
                bench,
                [("  with --report", command()?.arg("--report").arg(&page), &corpus)],
                bench.repeats,
            )?;
            judge("  times as long", with_page.seconds / alone.seconds, Target::AtMost(2.0), "");
        }
    }
    for name in ["valency", "sketch"] {
        let command = bench.diathesis(&[name, "--verb=melt"], &corpus.folder)?;
        measure(bench, [(&format!("{name} --verb melt"), &command, &corpus)], bench.repeats)?;
    }
    second_question(bench)
}

/// Text that is in the parse cache, which here outlasts the runs.
fn second_question(bench: &Bench) -> Result<()> {
    let corpus = Corpus::generate(bench, Format::Penn, 1_000_000, Layout::WordsPerFile(25_000))?;
    heading("a second question on parsed text", &corpus);
    let (cache, mut command) = (bench.work.join("parses"), bench.diathesis(&["valency"], &corpus.folder)?);
    output(command.env("DIATHESIS_CACHE", &cache))?;
    measure(bench, [("valency", &command, &corpus)], bench.repeats)?;
    files::remove(&cache)
}
