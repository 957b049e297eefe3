//! The cases that compare the product with itself, at other sizes and thread counts.

use std::process::Command;

use super::corpora::{Corpus, Layout};
use super::measure::{Cost, Target, heading, judge, measure};
use super::options::Bench;
use super::peers;
use crate::error::Result;
use crate::files;
use crate::synthetic::{Format, Vocabulary};

/// The most growth in peak memory that counts as none.
const FLAT: f64 = 1.2;

/// A command to time, and its name.
type Work = (&'static str, Command);

pub(super) fn study(bench: &Bench) -> Result<()> {
    let corpus = Corpus::generate(bench, Format::Penn, 65_000_000, Layout::WordsPerFile(50_000))?;
    heading("the verb study, every artifact written", &corpus);
    let command = pipeline(bench, &["run-experiment"], &corpus)?;
    let [cost] = measure(bench, [("diathesis", &command, &corpus)], 1)?;
    judge("seconds", cost.seconds, Target::AtMost(60.0), "");
    judge("peak GB", cost.peak_mb / 1e3, Target::AtMost(1.0), "");
    Ok(())
}

pub(super) fn time(bench: &Bench) -> Result<()> {
    tenfold(bench, Vocabulary::Growing, bench.repeats, |before, after| {
        let (cpu, memory) = (after.cpu_seconds / before.cpu_seconds, after.peak_mb / before.peak_mb);
        let remark = format!(" ({cpu:.2} by CPU time; memory grows {memory:.2}-fold)");
        judge("  time grows", after.seconds / before.seconds, Target::AtMost(11.0), &remark);
    })
}

/// With the vocabulary held still, any growth in memory is due to the words or the files.
pub(super) fn memory(bench: &Bench) -> Result<()> {
    tenfold(bench, Vocabulary::Fixed, 1, |before, after| {
        judge("  memory grows", after.peak_mb / before.peak_mb, Target::AtMost(FLAT), "");
    })
}

fn tenfold(bench: &Bench, vocabulary: Vocabulary, runs: usize, compare: fn(&Cost, &Cost)) -> Result<()> {
    for layout in [Layout::OneFile, Layout::WordsPerFile(200)] {
        let corpus = |words| Corpus::with_vocabulary(bench, (Format::Penn, vocabulary), words, layout);
        let (small, large) = (corpus(2_000_000)?, corpus(20_000_000)?);
        heading(&format!("ten times the words, {vocabulary:?} vocabulary").to_lowercase(), &large);
        for ((name, on_small), (_, on_large)) in
            counting(bench, &small)?.into_iter().zip(counting(bench, &large)?)
        {
            let (tenth, all) = (format!("{name}, a tenth"), format!("{name}, all"));
            let [before, after] =
                measure(bench, [(&tenth, &on_small, &small), (&all, &on_large, &large)], runs)?;
            compare(&before, &after);
        }
    }
    Ok(())
}

pub(super) fn threads(bench: &Bench) -> Result<()> {
    for (format, corpus) in annotated_corpora(bench)? {
        heading(&format!("two threads, {format}"), &corpus);
        for ((name, mut command), (_, mut other)) in
            counting(bench, &corpus)?.into_iter().zip(counting(bench, &corpus)?)
        {
            let (one, two) = (format!("{name}, 1 thread"), format!("{name}, 2 threads"));
            let commands =
                [(&*one, &*command.arg("--threads=1"), &corpus), (&two, other.arg("--threads=2"), &corpus)];
            let [one, two] = measure(bench, commands, bench.repeats)?;
            judge("  times as fast", one.seconds / two.seconds, Target::AtLeast(1.7), "");
        }
    }
    Ok(())
}

pub(super) fn pipeline_against_profile(bench: &Bench) -> Result<()> {
    for (format, corpus) in annotated_corpora(bench)? {
        heading(&format!("a pipeline against profile, {format}"), &corpus);
        let commands = counting(bench, &corpus)?;
        let commands = commands.each_ref().map(|(name, command)| (*name, command, &corpus));
        let [profile, pipeline] = measure(bench, commands, bench.repeats)?;
        let by_cpu = format!(" ({:.2} by CPU time)", pipeline.cpu_seconds / profile.cpu_seconds);
        judge("  times as long", pipeline.seconds / profile.seconds, Target::AtMost(3.0), &by_cpu);
    }
    Ok(())
}

/// Three corpora that need no parser, each with the name of its format.
fn annotated_corpora(bench: &Bench) -> Result<[(&'static str, Corpus); 3]> {
    Ok([
        ("CoNLL-U", peers::conllu_corpus(bench)?),
        ("Brown format", peers::brown_corpus(bench)?),
        ("Penn tags", Corpus::generate(bench, Format::Penn, 20_000_000, Layout::OneFile)?),
    ])
}

/// The two ways from a corpus to a verb table. The models are left out: their cost does not depend on the corpus.
fn counting(bench: &Bench, corpus: &Corpus) -> Result<[Work; 2]> {
    // Tagged text is left unparsed, as the parser would hide all other costs.
    let is_parsed =
        corpus.files.iter().any(|file| file.extension().is_some_and(|extension| extension == "conllu"));
    Ok([
        (
            "profile",
            bench.diathesis(
                &["profile", if is_parsed { "--rules=syntax" } else { "--rules=surface" }],
                &corpus.folder,
            )?,
        ),
        ("run-stage aggregate", pipeline(bench, &["run-stage", "aggregate"], corpus)?),
    ])
}

/// A command on a pipeline with the default settings, but for leaving tagged text unparsed.
fn pipeline(bench: &Bench, arguments: &[&str], corpus: &Corpus) -> Result<Command> {
    let (path, folder) =
        (corpus.folder.with_extension("toml"), serde_json::json!(corpus.folder.to_string_lossy()));
    files::write(
        &path,
        format!(
            "version = 1\nsynthetic = true\nannotate.parse_tagged = false\n\n[verbs]\ncorpora = [{folder}]\n"
        ),
    )?;
    bench.diathesis(arguments, &path)
}
