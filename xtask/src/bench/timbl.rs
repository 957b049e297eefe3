//! The memory-based learner against TiMBL.

use diathesis_annotate::{AnnotateParams, Pool};
use diathesis_assets::Assets;
use diathesis_corpus::framenet::Release;
use diathesis_modelling::roles::{RoleParams, compare_with_timbl};
use diathesis_tuples::roles::extract_candidates;

use super::measure::{Target, judge};
use super::options::Bench;
use crate::error::{Error, Result, at, failed};

/// The frame of FrameNet 1.7 with the most verb instances.
const FRAME: &str = "Self_motion";

/// The least share of predictions on which the two must agree.
const AGREEMENT: f64 = 0.99;

pub(super) fn mbl(bench: &Bench) -> Result<()> {
    let release = Release::open(&bench.framenet()?).map_err(failed)?;
    let mut instances = Vec::new();
    for shard in release.shards() {
        let shard = release.read(shard).map_err(failed)?.shard;
        instances.extend(shard.instances.into_iter().filter(|one| one.instance.frame == FRAME));
    }
    let candidates = extract_candidates(&parser().parse_frames(&instances).map_err(failed)?);
    let folder = tempfile::tempdir_in(&bench.work).map_err(at(&bench.work))?;
    let compare =
        || compare_with_timbl(&candidates, &RoleParams::default().mbl, folder.path()).map_err(failed);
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

/// Parsing is not timed, so it uses the user's own cache.
fn parser() -> Pool {
    Pool::with_assets(AnnotateParams::default(), Assets::from_env())
}
