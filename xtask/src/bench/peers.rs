//! The cases that compare the product with other tools.

use std::path::PathBuf;
use std::process::Command;

use super::corpora::{Corpus, Layout};
use super::measure::{Cost, Target, against_reading, heading, judge, measure};
use super::options::Bench;
use crate::error::{Error, Result, at};
use crate::files::{self, checkout};
use crate::process::output;
use crate::rows::total;
use crate::synthetic::Format;

/// Another tool, driven by a script in `xtask/peers` that prints one count.
struct Peer {
    name: &'static str,
    script: &'static str,
    /// How many times as fast the product should be.
    target: f64,
    /// Whether it runs once, and on the slice.
    slow: bool,
    /// What the script counts.
    counts: &'static str,
    /// The product's command for the same count, and the column whose sum it is.
    check: (&'static [&'static str], &'static str),
}

const TREESEARCH: Peer = Peer {
    name: "treesearch-ud",
    script: "treesearch_counts.py",
    target: 1.5,
    slow: false,
    counts: "verbs with aux:pass",
    // The surface rules call a participle passive only after *be*, which the generator labels aux:pass.
    check: (&["profile", "--rules=surface", "--bare-participles=neither"], "n_passive"),
};

const UDAPI: Peer = Peer {
    name: "udapi",
    script: "udapi_counts.py",
    target: 60.0,
    slow: true,
    counts: "verbs with Voice=Pass",
    check: (&["profile", "--nonverbal=include"], "n_passive"),
};

const NLTK: Peer = Peer {
    name: "NLTK",
    script: "nltk_counts.py",
    target: 40.0,
    slow: true,
    counts: "past forms",
    check: (&["profile", "--forms=ed", "--rules=surface", "--nonverbal=include"], "n"),
};

const ELEMENT_TREE: Peer = Peer {
    name: "ElementTree",
    script: "elementtree_counts.py",
    target: 30.0,
    slow: true,
    counts: "instances",
    check: (&["frames"], "sentences"),
};

pub(super) fn conllu_corpus(bench: &Bench) -> Result<Corpus> {
    Corpus::generate(bench, Format::Conllu, 5_000_000, Layout::WordsPerFile(25_000))
}

pub(super) fn brown_corpus(bench: &Bench) -> Result<Corpus> {
    // Brown's own files hold 2,300 words each.
    Corpus::generate(bench, Format::Brown, 20_000_000, Layout::WordsPerFile(2_500))
}

pub(super) fn conllu(bench: &Bench) -> Result<()> {
    let corpus = conllu_corpus(bench)?;
    compare(bench, "profile", "CoNLL-U", &corpus, &[TREESEARCH, UDAPI])?;
    ["valency", "alternations"]
        .iter()
        .try_for_each(|command| compare(bench, command, "CoNLL-U", &corpus, &[TREESEARCH]))
}

pub(super) fn brown(bench: &Bench) -> Result<()> {
    compare(bench, "profile --rules=surface", "Brown format", &brown_corpus(bench)?, &[NLTK])
}

pub(super) fn frames(bench: &Bench) -> Result<()> {
    let folder = bench.framenet()?;
    if !folder.is_dir() {
        return Err(Error::Check(format!(
            "unzip {} for the peer, and name the folder with --framenet",
            folder.display()
        )));
    }
    compare(bench, "frames", "FrameNet", &Corpus::open(&folder, "lu")?, &[ELEMENT_TREE])
}

fn compare(bench: &Bench, command: &str, input: &str, corpus: &Corpus, peers: &[Peer]) -> Result<()> {
    let python = python(bench)?;
    heading(&format!("{command}, {input}"), corpus);
    let command = bench.diathesis(&Vec::from_iter(command.split(' ')), &corpus.folder)?;
    let [product] = measure(bench, [("diathesis", &command, corpus)], bench.repeats)?;
    against_reading(corpus, &product)?;
    for peer in peers {
        let slice = (peer.slow && bench.slice.get() > 1).then(|| corpus.slice(bench)).transpose()?;
        let part = slice.as_ref().unwrap_or(corpus);
        let share = part.bytes as f64 / corpus.bytes as f64;
        let mut script = Command::new(&python);
        script.arg(checkout().join("xtask/peers").join(peer.script)).arg(&part.folder);
        let name = format!("{}, {:.0}% of the bytes", peer.name, share * 100.0);
        let [cost] = measure(bench, [(&name, &script, part)], if peer.slow { 1 } else { bench.repeats })?;
        let by_cpu = format!(" ({:.2} by CPU time)", cost.cpu_seconds / share / product.cpu_seconds);
        judge(
            "  times as fast",
            cost.seconds / share / product.seconds,
            Target::AtLeast(peer.target),
            &by_cpu,
        );
        check(bench, peer, part, &cost)?;
    }
    files::remove(&bench.work.join("slice"))
}

fn check(bench: &Bench, peer: &Peer, corpus: &Corpus, cost: &Cost) -> Result<()> {
    let (arguments, column) = peer.check;
    let (ours, theirs) =
        (total(&output(&mut bench.diathesis(arguments, &corpus.folder)?)?, column)?, cost.stdout.trim());
    if ours == 0 || ours.to_string() != theirs {
        return Err(Error::Check(format!(
            "{} counts {theirs} {}, and diathesis {ours}",
            peer.name, peer.counts
        )));
    }
    println!("    both count {ours} {}", peer.counts);
    Ok(())
}

/// A Python with the peers installed, made on first use. treesearch-ud needs 3.12 or later.
fn python(bench: &Bench) -> Result<PathBuf> {
    let (folder, requirements) = (bench.work.join("python"), checkout().join("xtask/peers/requirements.txt"));
    let (python, installed) = (folder.join("bin/python"), folder.join("requirements.txt"));
    let wanted = std::fs::read(&requirements).map_err(at(&requirements))?;
    if std::fs::read(&installed).is_ok_and(|installed| installed == wanted) {
        return Ok(python);
    }
    eprintln!("installing the peers in {}", folder.display());
    files::remove(&folder)?;
    if output(Command::new("python3").args(["-c", "import sys; assert sys.version_info >= (3, 12)"])).is_ok()
    {
        output(Command::new("python3").args(["-m", "venv"]).arg(&folder))?;
    } else {
        let create = ["create", "-y", "-c", "conda-forge", "python=3.12", "pip", "-p"];
        output(Command::new("micromamba").args(create).arg(&folder)).map_err(|error| {
            Error::Check(format!("the peers need Python 3.12 or micromamba on PATH: {error}"))
        })?;
    }
    output(Command::new(&python).args(["-m", "pip", "install", "-r"]).arg(&requirements))?;
    files::write(&installed, wanted)?;
    Ok(python)
}
