//! `cargo xtask kill-test`: SIGKILL at random moments must cost nothing but time.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use diathesis_learn::rng;
use rand::Rng;

use crate::error::{Error, Result, at};
use crate::files::{self, Files};
use crate::process::{output, product};

/// Settings that shorten the sample run and leave every stage in it.
const QUICK: &[&str] =
    &["model-verbs.repeats=2", "model-verbs.samples=2", "model-verbs.permutations=0", "model-roles.folds=2"];

/// The kill test's flags.
#[derive(Debug, clap::Args)]
pub struct KillTest {
    /// How many runs to kill
    #[arg(long, default_value_t = 100)]
    kills: usize,
    /// The seed of the moments
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// A state of the runs folder from which runs are started and killed.
struct Start {
    folder: PathBuf,
    /// The finished run that the folder shows, or nothing.
    shown: Files,
    /// How long an uninterrupted run from here takes.
    duration: Duration,
}

impl KillTest {
    pub(crate) fn run(self) -> Result<()> {
        let scratch = tempfile::tempdir().map_err(at(std::env::temp_dir()))?.keep();
        let [empty, earlier, runs] = ["empty", "earlier", "runs"].map(|name| scratch.join(name));
        std::fs::create_dir(&empty).map_err(at(&empty))?;
        output(sample_run(&earlier)?.args(["--set", "seed=2"]))?;
        let warm = Start::time(earlier, &runs)?;
        let mut starts = [Start::time(empty, &runs)?, warm];
        let expected = shown(&runs)?;
        if tables(&expected).is_empty() || tables(&expected) == tables(&starts[1].shown) {
            return Err(Error::Check("the test needs two runs with different tables".into()));
        }
        let (mut moments, mut kills) = (rng(self.seed, "moments of the kills"), 0);
        while kills < self.kills {
            let start = &mut starts[kills % 2];
            let delay = start.duration.mul_f64(moments.random());
            files::copy(&start.folder, &runs)?;
            if !kill_after(delay, &runs)? {
                // The run was faster than the timed one. It does not count, and later moments come sooner.
                start.duration = delay;
                continue;
            }
            kills += 1;
            let fault = |what| {
                Error::Check(format!("kill {kills}, after {delay:.2?}: {what}; see {}", runs.display()))
            };
            let left = shown(&runs)?;
            if left != start.shown && !is_whole(&left, &expected) {
                return Err(fault("the folder shows neither the last finished run nor the whole new one"));
            }
            output(&mut sample_run(&runs)?)?;
            if !is_whole(&shown(&runs)?, &expected) {
                return Err(fault("the rerun's tables differ from an uninterrupted run's"));
            }
            eprintln!("kill {kills} after {delay:.2?}: recovered");
        }
        println!("{kills} kills: the last finished run stayed intact, and every rerun gave the same tables");
        files::remove(&scratch)
    }
}

impl Start {
    /// Makes an uninterrupted run in `runs`, from a copy of `folder`.
    fn time(folder: PathBuf, runs: &Path) -> Result<Self> {
        files::copy(&folder, runs)?;
        let clock = Instant::now();
        output(&mut sample_run(runs)?)?;
        Ok(Self { duration: clock.elapsed(), shown: shown(&folder)?, folder })
    }
}

fn sample_run(runs: &Path) -> Result<Command> {
    let mut command = Command::new(product()?);
    command.args(["run-experiment", "sample", "--runs"]).arg(runs);
    command.args(QUICK.iter().flat_map(|setting| ["--set", setting]));
    Ok(command)
}

/// Starts a run and kills it. Returns false if it had finished first.
fn kill_after(delay: Duration, runs: &Path) -> Result<bool> {
    let mut child =
        sample_run(runs)?.stdout(Stdio::null()).stderr(Stdio::null()).spawn().map_err(at(runs))?;
    std::thread::sleep(delay);
    match child.try_wait().map_err(at(runs))? {
        None => Ok(!child.kill().and_then(|()| child.wait()).map_err(at(runs))?.success()),
        Some(status) if status.success() => Ok(false),
        Some(status) => {
            Err(Error::Check(format!("a run in {} failed before its kill: {status}", runs.display())))
        }
    }
}

fn shown(runs: &Path) -> Result<Files> {
    let folder = runs.join("sample");
    if folder.exists() { files::read(&folder) } else { Ok(Files::new()) }
}

fn tables(run: &Files) -> Vec<(&PathBuf, &Vec<u8>)> {
    run.iter().filter(|(path, _)| path.starts_with("tables")).collect()
}

/// The manifest and the report may hold times, so only their presence is compared.
fn is_whole(run: &Files, expected: &Files) -> bool {
    run.keys().eq(expected.keys())
        && run.values().all(|bytes| !bytes.is_empty())
        && tables(run) == tables(expected)
}
