//! The memory-based learner against TiMBL.

use diathesis_learn::sparse::MblParams;

use super::measure::{Target, judge};
use super::options::Bench;
use crate::error::{Error, Result, at, failed};
use crate::timbl::{candidates, compare_with_timbl};

/// The frame of FrameNet 1.7 with the most verb instances.
const FRAME: &str = "Self_motion";

/// The least share of predictions on which the two must agree.
const AGREEMENT: f64 = 0.99;

pub(super) fn mbl(bench: &Bench) -> Result<()> {
    let candidates = candidates(&bench.framenet()?, &[FRAME])?;
    let folder = tempfile::tempdir_in(&bench.work).map_err(at(&bench.work))?;
    let compare = || compare_with_timbl(&candidates, &MblParams::default(), folder.path()).map_err(failed);
    let mut best = compare()?;
    for _ in 1..bench.repeats {
        let next = compare()?;
        (best.mbl, best.timbl) = (best.mbl.min(next.mbl), best.timbl.min(next.timbl));
    }
    println!("\nmbl, one fold of {FRAME} on one thread: {} training candidates", best.trained);
    for (name, time) in [("diathesis", best.mbl), ("timbl", best.timbl)] {
        println!("  {name:<34}{:>8.2} s", time.as_secs_f64());
    }
    judge("  times as fast", best.timbl.div_duration_f64(best.mbl), Target::AtLeast(2.0), "");
    println!("    both predict the same for {} of {} candidates", best.agreed, best.tested);
    if best.tested == 0 || (best.agreed as f64) < AGREEMENT * best.tested as f64 {
        return Err(Error::Check("mbl and timbl disagree too often".into()));
    }
    Ok(())
}
