//! From plain text to norms, against spaCy with the same model.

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

/// spaCy gets whichever of these batch sizes is fastest on a tenth of the text.
const BATCH_SIZES: [usize; 5] = [16, 32, 64, 256, 1000];

/// The counts of verbs may differ by this share, since each tool finds the sentences in its own way.
const TOLERANCE: f64 = 0.03;

pub(super) fn text(bench: &Bench) -> Result<()> {
    let tools = Tools::find(bench)?;
    let paragraphs = news(WORDS * bench.scale)?;
    let corpus = Corpus::plain(bench, "news", &paragraphs)?;
    let tenth = Corpus::plain(bench, "news-tenth", &paragraphs[..paragraphs.len().div_ceil(10)])?;
    heading("spaCy's batch size, on one core", &tenth);
    let batch_size = tools.best_batch_size(&tenth)?;

    heading("profile, plain text", &corpus);
    let (on_one, on_two) = (tools.diathesis(&corpus, 1)?, tools.diathesis(&corpus, 2)?);
    let commands = [("diathesis, 1 core", &on_one, &corpus), ("diathesis, 2 cores", &on_two, &corpus)];
    let [one, two] = measure(bench, commands, bench.repeats)?;
    let name = format!("spaCy, 1 core, batches of {batch_size}");
    let [spacy] = measure(bench, [(&name, &tools.spacy(&corpus, batch_size), &corpus)], 1)?;
    let by_cpu =
        format!(" ({:.2} by CPU time; the aim is 10, the goal 20)", spacy.cpu_seconds / one.cpu_seconds);
    judge("  times as fast, 1 core", spacy.seconds / one.seconds, Target::AtLeast(5.0), &by_cpu);
    let against_spacy = format!(" ({:.2} times spaCy on 1)", spacy.seconds / two.seconds);
    judge("  2 cores against 1", one.seconds / two.seconds, Target::AtLeast(1.8), &against_spacy);
    judge("  peak MB", one.peak_mb.max(two.peak_mb), Target::AtMost(500.0), "");
    check(&one, &two, &spacy)?;

    let sentence = Corpus::plain(bench, "one-sentence", &["The butter melted in the pan.".to_owned()])?;
    println!("\nstart-up: one sentence, on one core");
    let (product, peer) = (tools.diathesis(&sentence, 1)?, tools.spacy(&sentence, batch_size));
    let [product, _] =
        measure(bench, [("diathesis", &product, &sentence), ("spaCy", &peer, &sentence)], bench.repeats)?;
    judge("  seconds", product.seconds, Target::AtMost(0.3), "");
    Ok(())
}

/// The first paragraphs, up to about this many words. The few that are not UTF-8 are left out.
fn news(words: f64) -> Result<Vec<String>> {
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
    let (ours, theirs) = (total(&one.stdout, "n")?, spacy.stdout.trim().parse::<u64>().map_err(failed)?);
    let counts = format!("spaCy counts {theirs} verbs, and diathesis {ours}");
    if ours == 0 || ours.abs_diff(theirs) as f64 > TOLERANCE * theirs as f64 {
        return Err(Error::Check(counts));
    }
    println!("    {counts}");
    Ok(())
}

/// spaCy and its model, which lie outside the cache that each timed run starts without.
struct Tools<'a> {
    bench: &'a Bench,
    python: PathBuf,
    model: PathBuf,
}

impl<'a> Tools<'a> {
    fn find(bench: &'a Bench) -> Result<Self> {
        let found = Assets::from_env().spacy(MODEL).map_err(failed)?;
        let locate = format!("import {MODEL}; print({MODEL}.__path__[0])");
        let package = output(Command::new(&found.python).args(["-c", &locate]))?;
        let model = Path::new(package.trim_end()).join(format!("{MODEL}-{}", found.model_version));
        Ok(Self { bench, python: found.python, model })
    }

    fn diathesis(&self, corpus: &Corpus, cores: usize) -> Result<Command> {
        let mut command =
            self.bench.diathesis(&["profile", &format!("--threads={cores}")], &corpus.folder)?;
        command.env("DIATHESIS_MODEL", &self.model).env("DIATHESIS_PYTHON", &self.python);
        Ok(on_cores(cores, &command))
    }

    fn spacy(&self, corpus: &Corpus, batch_size: usize) -> Command {
        let mut command = Command::new(&self.python);
        command.arg(checkout().join("xtask/peers/spacy_counts.py"));
        on_cores(1, command.arg(&self.model).arg(&corpus.folder).arg(batch_size.to_string()))
    }

    fn best_batch_size(&self, corpus: &Corpus) -> Result<usize> {
        let trials = BATCH_SIZES.map(|size| (format!("batches of {size}"), self.spacy(corpus, size)));
        let costs =
            measure(self.bench, trials.each_ref().map(|(name, command)| (&**name, command, corpus)), 1)?;
        let best = costs.iter().zip(BATCH_SIZES).min_by(|a, b| a.0.cpu_seconds.total_cmp(&b.0.cpu_seconds));
        Ok(best.map_or(BATCH_SIZES[0], |(_, size)| size))
    }
}

/// Holds a command to the first cores, so that no thread or process of its own can borrow another.
fn on_cores(cores: usize, command: &Command) -> Command {
    let mut taskset = Command::new("taskset");
    taskset.args(["--cpu-list", &format!("0-{}", cores - 1)]);
    within(taskset, command)
}
