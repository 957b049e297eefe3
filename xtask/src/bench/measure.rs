//! Timing a command, and printing the figures.

use std::fs::{self, File};
use std::io::Read;
use std::process::Command;
use std::time::Instant;

use super::Bench;
use super::corpora::Corpus;
use crate::error::{Error, Result, at};
use crate::process::output;

/// What one run of a command cost.
pub(super) struct Cost {
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub peak_mb: f64,
    pub stdout: String,
}

/// A goal for a figure.
#[derive(Clone, Copy)]
pub(super) enum Target {
    AtLeast(f64),
    AtMost(f64),
}

pub(super) fn heading(work: &str, corpus: &Corpus) {
    println!("\n{work}: {}", corpus.describe());
}

/// Prints a figure, and whether it meets its target.
pub(super) fn judge(name: &str, figure: f64, target: Target, remark: &str) {
    let (bound, limit, met) = match target {
        Target::AtLeast(limit) => ("at least", limit, figure >= limit),
        Target::AtMost(limit) => ("at most", limit, figure <= limit),
    };
    println!("  {name:<34}{figure:>8.2}   {bound} {limit}: {}{remark}", if met { "met" } else { "MISSED" });
}

/// Prints and returns the fastest of several runs, each with a cold product cache.
pub(super) fn measure(
    bench: &Bench,
    name: &str,
    command: &Command,
    corpus: &Corpus,
    runs: usize,
) -> Result<Cost> {
    let mut best = once(bench, command)?;
    for _ in 1..runs {
        best = faster(best, once(bench, command)?);
    }
    Ok(show(name, corpus, best))
}

/// As [`measure`], for two commands. They take turns, so that a slow spell of the machine falls on both.
pub(super) fn measure_pair(
    bench: &Bench,
    [a, b]: [(&str, &Command, &Corpus); 2],
    runs: usize,
) -> Result<[Cost; 2]> {
    let (mut first, mut second) = (once(bench, a.1)?, once(bench, b.1)?);
    for _ in 1..runs {
        (first, second) = (faster(first, once(bench, a.1)?), faster(second, once(bench, b.1)?));
    }
    Ok([show(a.0, a.2, first), show(b.0, b.2, second)])
}

fn faster(a: Cost, b: Cost) -> Cost {
    std::cmp::min_by(a, b, |a, b| a.seconds.total_cmp(&b.seconds))
}

fn show(name: &str, corpus: &Corpus, best: Cost) -> Cost {
    let Cost { seconds, cpu_seconds, peak_mb, .. } = best;
    let speed = corpus.words.map(|words| format!("{:>8.2} M words/s", words as f64 / 1e6 / seconds));
    println!(
        "  {name:<34}{seconds:>8.2} s{cpu_seconds:>8.2} s CPU{peak_mb:>7.0} MB{}",
        speed.unwrap_or_default()
    );
    best
}

/// GNU time reports the peak memory, which the standard library does not.
fn once(bench: &Bench, command: &Command) -> Result<Cost> {
    bench.cool()?;
    let report = bench.work.join("time.txt");
    let mut timed = Command::new("time");
    timed.args(["-f", "%U %S %M", "-o"]).arg(&report).arg(command.get_program()).args(command.get_args());
    timed.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let clock = Instant::now();
    let stdout = output(&mut timed)?;
    let seconds = clock.elapsed().as_secs_f64();
    let text = fs::read_to_string(&report).map_err(at(&report))?;
    match text.split_whitespace().filter_map(|figure| figure.parse().ok()).collect::<Vec<f64>>()[..] {
        [user, system, kib] => {
            Ok(Cost { seconds, cpu_seconds: user + system, peak_mb: kib * 1024.0 / 1e6, stdout })
        }
        _ => Err(Error::Check(format!("the benchmark needs GNU time on PATH, but `time` wrote {text:?}"))),
    }
}

/// Prints how the product compares with one thread that only reads the same files.
pub(super) fn against_reading(corpus: &Corpus, product: &Cost) -> Result<()> {
    let mut buffer = vec![0; 1 << 18];
    let clock = Instant::now();
    for path in &corpus.files {
        let mut file = File::open(path).map_err(at(path))?;
        while file.read(&mut buffer).map_err(at(path))? > 0 {}
    }
    let seconds = clock.elapsed().as_secs_f64();
    let (name, times) = ("just reading the bytes", product.seconds / seconds);
    println!("  {name:<34}{seconds:>8.3} s   diathesis takes {times:.1} times as long");
    Ok(())
}
