//! Role labelling, through the pipeline and against TiMBL.

use diathesis_annotate::{AnnotateParams, Pool};
use diathesis_assets::Assets;
use diathesis_corpus::framenet::Release;
use diathesis_learn::sparse::{MblParams, Metric, Voting};
use diathesis_modelling::roles::compare_with_timbl;
use diathesis_tuples::roles::{FrameCandidates, RoleCoverage, extract_candidates};

use crate::support::Sandbox;

const PIPELINE: &str = r#"
[frames]
corpus = "sample:framenet"
[annotate]
parses = "sample:frames.conllu"
[bands]
bounds = [5, 7, 9, 11]
seeds = 1
[model-roles]
folds = 3
"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("roles.toml", PIPELINE);
    sandbox
}

#[test]
fn both_experiments_run_and_the_first_can_be_switched_off() {
    let sandbox = sandbox();
    let rows_by_experiment = |setting| {
        sandbox.ok(&["run-experiment", "roles.toml", "--set", setting]);
        sandbox.ok(&["inspect", "model-roles", "roles.toml", "--output", "counts.csv"]);
        let counts = sandbox.read("counts.csv");
        ["1,", "2,"].map(|start| counts.lines().filter(|line| line.starts_with(start)).count())
    };
    // Frames x folds x learners x (parsed, gold, and on the sample the weaker model).
    assert_eq!(rows_by_experiment("model-roles.experiment_1=true"), [8 * 3 * 2 * 2, 8 * 3 * 2 * 3]);
    assert_eq!(rows_by_experiment("model-roles.experiment_1=false"), [0, 8 * 3 * 2 * 3]);
    let (candidates, _) = sandbox.ok(&["inspect", "extract/candidates", "roles.toml"]);
    assert!(candidates.contains("nsubj"), "{candidates}");
}

#[test]
fn bad_settings_are_refused_before_any_work() {
    let sandbox = sandbox();
    for (setting, message) in
        [("model-roles.folds=1", "between 2 and 100"), ("model-roles.mbl.k=0", "`k` must be")]
    {
        let output = sandbox.command(&["status", "roles.toml", "--set", setting]).output().unwrap();
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(message),
            "{output:?}"
        );
    }
}

fn real_frames(names: &[&str]) -> Vec<FrameCandidates> {
    let assets = Assets::from_env();
    let release = Release::open(&assets.corpus("framenet_v17").unwrap().path).unwrap();
    let instances =
        release.shards().into_iter().flat_map(|shard| release.read(shard).unwrap().shard.instances);
    let instances: Vec<_> = instances.filter(|member| names.contains(&&*member.instance.frame)).collect();
    let pool = Pool::with_assets(AnnotateParams::default(), assets);
    extract_candidates(&pool.parse_frames(&instances).unwrap())
}

#[test]
#[ignore = "needs FrameNet 1.7, spaCy and timbl"]
fn real_candidates_cover_the_gold_spans_and_mbl_agrees_with_timbl() {
    let frames = real_frames(&["Giving", "Ingestion", "Motion"]);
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
