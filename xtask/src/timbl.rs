//! Runs `mbl` and TiMBL on the same files, for the tests and the benchmark.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, io};

use diathesis_annotate::AnnotateParams;
use diathesis_corpus::framenet::{Release, Selection};
use diathesis_learn::sparse::{Example, Mbl, MblParams, Metric, Voting};
use diathesis_modelling::roles::memory_examples;
use diathesis_tuples::roles::{FrameCandidates, extract_candidates};

use crate::error::{Result, failed};

/// The candidates of some frames of a FrameNet release, by the default parser with the user's own cache.
///
/// # Errors
///
/// If the release cannot be read or parsed.
pub fn candidates(release: &Path, frames: &[&str]) -> Result<Vec<FrameCandidates>> {
    let (release, mut instances) =
        (Release::open(release, &Selection::default()).map_err(failed)?, Vec::new());
    for shard in release.shards() {
        let shard = release.read(shard).map_err(failed)?.shard;
        instances.extend(shard.instances.into_iter().filter(|one| frames.contains(&&*one.instance.frame)));
    }
    let parser = diathesis::Context::default().parser(&AnnotateParams::default());
    Ok(extract_candidates(&parser.parse_frames(&instances).map_err(failed)?))
}

/// How `mbl` and TiMBL did on one fold.
#[derive(Debug, Clone)]
pub struct TimblComparison {
    /// Training candidates.
    pub trained: usize,
    /// Test candidates.
    pub tested: usize,
    /// Test candidates to which both gave the same class.
    pub agreed: usize,
    /// The time that `mbl` took to read the files, train and predict, on one thread.
    pub mbl: Duration,
    /// The time that `timbl` took for the same.
    pub timbl: Duration,
}

/// Trains both learners on nine folds of a frame and tests them on the tenth.
///
/// `timbl` must be on `PATH`. The data files are written into `folder`.
///
/// # Errors
///
/// If `timbl` is missing or fails, the files cannot be written or read, a parameter is out of range, or the
/// frame has a repeated instance or nothing to train on.
pub fn compare_with_timbl(
    parts: &[FrameCandidates],
    params: &MblParams,
    folder: &Path,
) -> io::Result<TimblComparison> {
    write_files(parts, folder)?;
    let start = Instant::now();
    let (train, test) = (read_rows(&folder.join("train"))?, read_rows(&folder.join("test"))?);
    let examples: Vec<_> = train.iter().map(|(symbols, class)| Example { symbols, class: *class }).collect();
    let model = Mbl::fit(&examples, params).map_err(io::Error::other)?;
    let ours: Vec<_> = test.iter().map(|(symbols, _)| model.predict(symbols).class).collect();
    let mbl = start.elapsed();

    let start = Instant::now();
    run_timbl(params, folder)?;
    let timbl = start.elapsed();
    let theirs = read_rows(&folder.join("out"))?;
    let agreed = ours.iter().zip(&theirs).filter(|(ours, (_, theirs))| *ours == theirs).count();
    Ok(TimblComparison { trained: train.len(), tested: test.len(), agreed, mbl, timbl })
}

fn write_files(parts: &[FrameCandidates], folder: &Path) -> io::Result<()> {
    let (mut train, mut test) = (String::new(), String::new());
    for (fold, symbols, class) in memory_examples(parts).map_err(io::Error::other)? {
        let text = if fold == 0 { &mut test } else { &mut train };
        text.extend(symbols.iter().map(|symbol| format!("{symbol:x} ")).chain([format!("{class}\n")]));
    }
    fs::write(folder.join("train"), train)?;
    fs::write(folder.join("test"), test)
}

/// Reads TiMBL's column format, whose last column is the class.
fn read_rows(path: &Path) -> io::Result<Vec<(Vec<u64>, u32)>> {
    let row = |line: &str| {
        let (symbols, class) = line.trim_end().rsplit_once(' ').unwrap_or_default();
        let symbols = symbols.split(' ').filter_map(|symbol| u64::from_str_radix(symbol, 16).ok()).collect();
        Ok((symbols, class.parse().map_err(io::Error::other)?))
    };
    fs::read_to_string(path)?.lines().map(row).collect()
}

fn run_timbl(params: &MblParams, folder: &Path) -> io::Result<()> {
    let metric = if params.metric == Metric::Mvdm { "-mM" } else { "-mO" };
    let voting = if params.voting == Voting::InverseLinear { "-dIL" } else { "-dZ" };
    let output = Command::new("timbl")
        .args(["-f", "train", "-t", "test", "-o", "out", "-F", "Columns", "-a0", "-w1", metric, voting])
        .arg(format!("-k{}", params.k))
        .current_dir(folder)
        .output()
        .map_err(|error| {
            io::Error::new(error.kind(), format!("cannot run timbl; is it installed? {error}"))
        })?;
    if output.status.success() {
        return Ok(());
    }
    Err(io::Error::other(format!("timbl failed: {}", String::from_utf8_lossy(&output.stderr))))
}
