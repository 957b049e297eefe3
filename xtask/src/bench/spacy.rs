//! From plain text to norms, against spaCy's small model and its transformer.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use diathesis_assets::{Assets, MODEL};

use super::corpora::Corpus;
use super::measure::{Cost, Target, heading, judge, measure, within};
use super::options::Bench;
use crate::error::{Error, Result, at, failed};
use crate::files::checkout;
use crate::process::output;
use crate::rows::total;

/// NLTK's news from the Australian Broadcasting Corporation, which has a paragraph on each line.
const NEWS: [&str; 2] = ["abc/rural.txt", "abc/science.txt"];
const WORDS: f64 = 600_000.0;

/// spaCy gets whichever of these batch sizes is fastest on a part of the text.
pub(super) const BATCH_SIZES: &[usize] = &[16, 32, 64, 256, 1000];
const TRANSFORMER_BATCH_SIZES: &[usize] = &[4, 64];
const TRANSFORMER: &str = "en_core_web_trf";

/// The counts of verbs may differ by this share, since each tool finds the sentences in its own way.
const TOLERANCE: f64 = 0.03;

pub(super) fn text(bench: &Bench) -> Result<()> {
    let small = Spacy::find(bench, MODEL)?;
    let paragraphs = news(WORDS * bench.scale)?;
    let part = |name, parts| Corpus::plain(bench, name, &paragraphs[..paragraphs.len().div_ceil(parts)]);
    let corpus = part("news", 1)?;
    let batch_size = small.best_batch_size(&part("news-tenth", 10)?, BATCH_SIZES)?;

    heading("profile, plain text", &corpus);
    let profile = |corpus: &Corpus, cores, flags: &[&str]| -> Result<Command> {
        let threads = format!("--threads={cores}");
        // spaCy counts a participle before a noun as a verb.
        let arguments = [&["profile", "--nonverbal=include", &threads], flags].concat();
        let mut command = bench.diathesis(&arguments, &corpus.folder)?;
        Ok(on_cores(cores, command.env("DIATHESIS_MODEL", &small.model)))
    };
    let commands = [
        ("diathesis, 1 core", &profile(&corpus, 1, &[])?, &corpus),
        ("diathesis, 2 cores", &profile(&corpus, 2, &[])?, &corpus),
        ("diathesis --parser fast, 1 core", &profile(&corpus, 1, &["--parser=fast"])?, &corpus),
    ];
    let [one, two, fast] = measure(bench, commands, bench.repeats)?;
    let spacy = small.cost(&corpus, batch_size)?;
    judge("  times the small model", spacy.seconds / one.seconds, Target::AtLeast(1.0), " (the goal is 5)");
    judge("  the same, with --parser fast", spacy.seconds / fast.seconds, Target::AtLeast(5.0), "");
    judge("  2 cores against 1", one.seconds / two.seconds, Target::AtLeast(1.8), "");
    judge("  peak MB", one.peak_mb.max(two.peak_mb), Target::AtMost(500.0), "");
    check(&one, &two, &spacy)?;

    let sentence = Corpus::plain(bench, "one-sentence", &["The butter melted in the pan.".to_owned()])?;
    println!("\nstart-up: one sentence, on one core");
    let [start] = measure(bench, [("diathesis", &profile(&sentence, 1, &[])?, &sentence)], bench.repeats)?;
    judge("  seconds", start.seconds, Target::AtMost(0.3), "");

    let Ok(large) = Spacy::find(bench, TRANSFORMER) else {
        println!("\nNo Python on PATH has {TRANSFORMER}, so it is not timed");
        return Ok(());
    };
    let piece = part("news-piece", 20)?;
    let batch_size = large.best_batch_size(&piece, TRANSFORMER_BATCH_SIZES)?;
    // Its start would weigh too much on so little text.
    let seconds = large.cost(&piece, batch_size)?.seconds - large.cost(&sentence, batch_size)?.seconds;
    let ratio = (seconds / piece.bytes as f64) / (one.seconds / corpus.bytes as f64);
    judge("  times the transformer", ratio, Target::AtLeast(50.0), " (the goal is 150)");
    Ok(())
}

/// The first paragraphs, up to about this many words. The few that are not UTF-8 are left out.
pub(super) fn news(words: f64) -> Result<Vec<String>> {
    let (mut paragraphs, mut taken) = (Vec::new(), 0);
    for name in NEWS {
        let path = Assets::from_env().corpus(name).map_err(failed)?.path;
        let bytes = fs::read(&path).map_err(at(&path))?;
        let lines = bytes.split(|&byte| byte == b'\n').filter_map(|line| str::from_utf8(line).ok());
        for paragraph in lines.map(str::trim).filter(|line| !line.is_empty()) {
            paragraphs.push(paragraph.to_owned());
            taken += paragraph.split_whitespace().count();
            if taken as f64 >= words {
                return Ok(paragraphs);
            }
        }
    }
    Ok(paragraphs)
}

fn check(one: &Cost, two: &Cost, spacy: &Cost) -> Result<()> {
    if one.stdout != two.stdout {
        return Err(Error::Check("diathesis gives other norms on two cores than on one".into()));
    }
    check_verbs(total(&one.stdout, "n")?, spacy)
}

pub(super) fn check_verbs(ours: u64, spacy: &Cost) -> Result<()> {
    let theirs = spacy.stdout.trim().parse::<u64>().map_err(failed)?;
    let counts = format!("spaCy counts {theirs} verbs, and diathesis {ours}");
    if ours == 0 || ours.abs_diff(theirs) as f64 > TOLERANCE * theirs as f64 {
        return Err(Error::Check(counts));
    }
    println!("    {counts}");
    Ok(())
}

/// spaCy and one of its models, which lie outside the cache that each timed run starts without.
pub(super) struct Spacy<'a> {
    bench: &'a Bench,
    name: &'static str,
    python: PathBuf,
    model: PathBuf,
}

impl<'a> Spacy<'a> {
    pub fn find(bench: &'a Bench, name: &'static str) -> Result<Self> {
        let found = Assets::from_env().spacy(name).map_err(failed)?;
        let locate = format!("import {name}; print({name}.__path__[0])");
        let package = output(Command::new(&found.python).args(["-c", &locate]))?;
        let model = Path::new(package.trim_end()).join(format!("{name}-{}", found.model_version));
        Ok(Self { bench, name, python: found.python, model })
    }

    pub fn cost(&self, corpus: &Corpus, batch_size: usize) -> Result<Cost> {
        let mut command = Command::new(&self.python);
        command.arg(checkout().join("xtask/peers/spacy_counts.py")).env("OMP_NUM_THREADS", "1");
        let command = on_cores(1, command.arg(&self.model).arg(&corpus.folder).arg(batch_size.to_string()));
        let label = format!("{}, batches of {batch_size}", self.name);
        measure(self.bench, [(&label, &command, corpus)], 1).map(|[cost]| cost)
    }

    pub fn best_batch_size(&self, corpus: &Corpus, sizes: &[usize]) -> Result<usize> {
        heading("spaCy's batch size, on one core", corpus);
        let costs = sizes.iter().map(|&size| Ok((self.cost(corpus, size)?.cpu_seconds, size)));
        let best = costs.collect::<Result<Vec<_>>>()?.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        Ok(best.map_or(1, |(_, size)| size))
    }
}

/// Holds a command to the first cores, so that no thread or process of its own can borrow another.
pub(super) fn on_cores(cores: usize, command: &Command) -> Command {
    let mut taskset = Command::new("taskset");
    taskset.args(["--cpu-list", &format!("0-{}", cores - 1)]);
    within(taskset, command)
}
