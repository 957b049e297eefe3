//! The `frames` command and the frame study up to uniformity.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::support::Sandbox;

/// A verb of the frame `Change` with one sentence for each role given to its subject.
fn unit(sandbox: &Sandbox, id: usize, verb: &str, roles: &[&str]) {
    let sentence = |(number, role): (usize, &&str)| {
        format!(
            r#"<sentence><text>It {verb}s</text><annotationSet ID="{id}0{number}" status="MANUAL">
<layer rank="1" name="FE"><label name="{role}" start="0" end="1"/></layer>
<layer rank="1" name="Target"><label name="Target" start="3" end="5"/></layer></annotationSet></sentence>"#
        )
    };
    let sentences: String = roles.iter().enumerate().map(sentence).collect();
    let xml = format!(r#"<lexUnit POS="V" name="{verb}.v" frame="Change">{sentences}</lexUnit>"#);
    sandbox.write(&format!("fn/lu/lu{id}.xml"), xml);
}

/// The vectors are (5, 0) and (5, 5), and a third verb is too rare to count.
fn release() -> Sandbox {
    let sandbox = Sandbox::new();
    unit(&sandbox, 1, "melt", &["Theme"; 5]);
    unit(&sandbox, 1000, "thaw", &[["Theme"; 5], ["Cause"; 5]].concat());
    unit(&sandbox, 2000, "set", &["Cause"]);
    sandbox.write("study.toml", "[frames]\ncorpus = 'fn'\n[bands]\nbounds = [5, 8]\nverbs_per_band = 1\n");
    sandbox
}

fn rows(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect()).collect()
}

fn near(cell: &str, expected: f64, tolerance: f64) -> bool {
    (cell.parse::<f64>().unwrap() - expected).abs() < tolerance
}

#[test]
fn the_command_matches_a_hand_calculation_and_the_pipeline() {
    let sandbox = release();
    let (table, account) = sandbox.ok(&["frames", "fn"]);
    assert!(table.starts_with("frame,verbs,sentences,nu,wu\nChange,2,15,"), "{table}");
    let (melt, thaw) = (2.0 / 5_f64.sqrt(), 3.0 / 10_f64.sqrt());
    let row = &rows(&table)[0];
    assert!(near(row[3], (melt + thaw) / 2.0, 1e-12) && near(row[4], (melt + 2.0 * thaw) / 3.0, 1e-12));
    assert!(account.contains("Usable instances: 16") && account.contains("15 instances"), "{account}");

    sandbox.ok(&["run-stage", "uniformity", "study.toml"]);
    assert_eq!(sandbox.ok(&["inspect", "uniformity", "study.toml", "--table", "frames"]).0, table);
    let (instances, _) = sandbox.ok(&["inspect", "parse/frames", "study.toml", "--where", "verb=set"]);
    assert!(instances.contains("Change,set,200000,sets,[Cause It]"), "{instances}");
}

#[test]
fn a_changed_file_redoes_one_shard_and_a_moved_release_none() {
    let sandbox = release();
    let parse_line = |extra: &[&str]| {
        let (_, log) = sandbox.ok(&[&["run-stage", "uniformity", "study.toml"], extra].concat());
        log.lines().find(|line| line.starts_with("parse/frames")).unwrap().to_owned()
    };
    assert!(parse_line(&[]).contains("3 of 3"));
    unit(&sandbox, 2000, "set", &["Theme"]);
    assert!(parse_line(&[]).contains("1 of 3"));
    fs::rename(sandbox.path("fn"), sandbox.path("moved")).unwrap();
    assert!(!parse_line(&["--set", "frames.corpus=moved"]).contains("ran"));
}

#[test]
fn mistakes_are_named() {
    let sandbox = release();
    let with = |setting| sandbox.fails(&["status", "study.toml", "--set", setting], 2);
    assert!(with("bands.bounds=[12, 5]").contains("must start at 1 or more and rise"));
    assert!(with("bands.bounds=quartile").contains("\"quartiles\""));
    assert!(with("correlate.alpha=5.0").contains("at most 1"));
    sandbox.write("empty/notes.txt", "");
    assert!(sandbox.fails(&["frames", "empty"], 1).contains("is not a FrameNet release"));
    sandbox.write("fn/lu/lu1 (copy).xml", sandbox.read("fn/lu/lu1.xml"));
    assert!(sandbox.fails(&["frames", "fn"], 1).contains("annotation set 100 occurs twice"));
    sandbox.write("fn/lu/lu1.xml", &sandbox.read("fn/lu/lu1.xml")[..200]);
    assert!(sandbox.fails(&["frames", "fn"], 1).contains("lu1.xml:3: "));
}

/// Checked first, so that a test fails rather than fetches.
fn require_framenet() {
    let corpora = Path::new(&std::env::var_os("NLTK_DATA").unwrap()).join("corpora");
    assert!(corpora.join("framenet_v17").exists() || corpora.join("framenet_v17.zip").exists());
}

/// The reference values come from a separate script that follows the same definition.
#[test]
#[ignore = "needs framenet_v17 under NLTK_DATA"]
fn real_uniformity_matches_the_reference() {
    require_framenet();
    let (table, account) = Sandbox::new().ok(&["frames", "nltk:framenet_v17"]);
    assert!(account.contains("Usable instances: 82667"), "{account}");
    let reference = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/reference/uniformity.csv");
    let reference = fs::read_to_string(reference).unwrap();
    let (found, reference) = (rows(&table), rows(&reference));
    assert_eq!(reference.len(), 10);
    for expected in reference {
        let row = found.iter().find(|row| row[0] == expected[0]).unwrap();
        assert_eq!(row[..3], expected[..3]);
        assert!((3..5).all(|column| near(row[column], expected[column].parse().unwrap(), 0.001)), "{row:?}");
    }
}

/// The numbers of frames come from an independent prototype of the sampler.
#[test]
#[ignore = "needs framenet_v17 under NLTK_DATA"]
fn real_bands_give_the_expected_frames() {
    require_framenet();
    let sandbox = Sandbox::new();
    for (bounds, borrow, frames, instances) in [
        ("[5, 12, 22, 38]", false, 36, 154),
        ("[5, 12, 22, 38]", true, 60, 154),
        ("'quartiles'", false, 38, 2 * (5 + 10 + 19 + 31)),
        ("'quartiles'", true, 69, 2 * (5 + 10 + 19 + 31)),
    ] {
        sandbox.write("study.toml", format!("[frames]\n[bands]\nbounds = {bounds}\nborrow = {borrow}\n"));
        sandbox.ok(&["run-stage", "sample/frames", "study.toml"]);
        let (sample, _) = sandbox.ok(&["inspect", "sample/frames", "study.toml"]);
        let mut draws = BTreeMap::<_, (BTreeSet<_>, BTreeSet<_>)>::new();
        for row in rows(&sample) {
            let (verbs, ids) = draws.entry((row[0], row[1])).or_default();
            verbs.insert(row[2]);
            ids.insert(row[4]);
        }
        assert_eq!(draws.len(), 10 * frames, "{bounds}, borrow = {borrow}");
        assert!(draws.values().all(|(verbs, ids)| (verbs.len(), ids.len()) == (8, instances)));
    }
}
