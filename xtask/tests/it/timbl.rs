//! Role labelling on real frames, against TiMBL.

use diathesis_assets::Assets;
use diathesis_learn::sparse::{MblParams, Metric, Voting};
use diathesis_tuples::roles::RoleCoverage;
use xtask::timbl::{candidates, compare_with_timbl};

#[test]
#[ignore = "needs FrameNet 1.7 and timbl"]
fn real_candidates_cover_the_gold_spans_and_mbl_agrees_with_timbl() {
    let release = Assets::from_env().corpus("framenet_v17").unwrap().path;
    let frames = candidates(&release, &["Giving", "Ingestion", "Motion"]).unwrap();
    assert_eq!(frames.len(), 3);
    for RoleCoverage { frame, gold, covered, .. } in frames.iter().map(RoleCoverage::of) {
        assert!(covered * 100 >= gold * 88, "{frame}: {covered} of {gold}");
    }
    for params in [
        MblParams::default(),
        MblParams { k: 4, metric: Metric::Mvdm, voting: Voting::Majority },
        MblParams { k: 1, metric: Metric::Overlap, voting: Voting::Majority },
        MblParams { k: 7, metric: Metric::Overlap, voting: Voting::InverseLinear },
    ] {
        for frame in frames.chunks(1) {
            let result = compare_with_timbl(frame, &params, tempfile::tempdir().unwrap().path()).unwrap();
            println!("{} {params:?}: {result:?}", frame[0].frame);
            assert!(result.tested > 100 && result.agreed * 100 >= result.tested * 99);
        }
    }
}
