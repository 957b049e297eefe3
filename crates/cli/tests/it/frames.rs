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

/// The vectors are (5, 0), (5, 5) and (0, 1).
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
    assert!(table.starts_with("frame,verbs,sentences,nu,wu,") && table.contains("\nChange,3,16,"), "{table}");
    let (row, thaw) = (&rows(&table)[0], 50_f64.sqrt());
    assert!(near(row[3], 10.0 / thaw / 3.0, 1e-12) && near(row[4], 30.0 / (6.0 * thaw + 5.0), 1e-12));
    assert!(
        account.contains("Usable instances: 16") && account.contains("no core role for 1 of 1"),
        "{account}"
    );
    let [low, f, high] = [9, 8, 10].map(|column| row[column].parse::<f64>().unwrap());
    assert!(0.0 < low && low < f && f < high, "{table}");
    assert!(near(rows(&sandbox.ok(&["frames", "fn", "--min-instances=5"]).0)[0][4], 5.0 / thaw, 1e-12));
    // Ten Themes and six Causes share one function.
    let (roles, _) = sandbox.ok(&["frames", "fn", "--roles"]);
    assert!(roles.contains("\nChange,Cause,true,6,0.9544") && near(row[7], 0.9544, 1e-4), "{roles}");

    sandbox.ok(&["run-stage", "uniformity", "study.toml"]);
    assert_eq!(sandbox.ok(&["inspect", "uniformity", "study.toml", "--table", "frames"]).0, table);
    let (instances, _) = sandbox.ok(&["inspect", "parse/frames", "study.toml", "--where", "verb=set"]);
    assert!(instances.contains("Change,set,200000,sets,[Cause It]"), "{instances}");
}

#[test]
fn propbanks_senses_are_grouped_by_the_users_table_in_the_command_and_the_study() {
    let sandbox = Sandbox::new();
    let sentence = |(verb, role, number): (&str, &str, usize)| {
        format!("1 it{number} it PRON PRP _ 2 nsubj _ _ _ {role}\n2 {verb}s {verb} VERB VBZ _ 0 root _ _ {verb}.01 V\n\n").replace(' ', "\t")
    };
    let verbs = [("melt", "ARG1"), ("thaw", "ARG1"), ("thaw", "ARG0"), ("run", "ARG0")];
    sandbox.write(
        "pb.conllu",
        String::from_iter(
            (0..6).flat_map(|number| verbs.map(|(verb, role)| (verb, role, number))).map(sentence),
        ),
    );
    assert!(sandbox.ok(&["frames", "pb.conllu"]).0.contains("\nmelt.01,1,6,,,"));
    sandbox.write("senses.csv", "Frame;Sense\r\nChange;melt.01\r\n\r\nChange;Thaw.01\r\n");
    let (table, account) = sandbox.ok(&["frames", "pb.conllu", "--senses=senses.csv"]);
    assert!(
        rows(&table).len() == 1
            && table.contains("\nChange,2,18,")
            && near(rows(&table)[0][4], 0.5_f64.sqrt(), 1e-12)
    );
    assert!(account.contains("not in the table of senses: 6"), "{account}");
    sandbox.command(&["frames", "pb.conllu", "--senses=senses.csv", "--output=senses.csv"]).output().unwrap();
    assert!(sandbox.read("senses.csv").starts_with("Frame;Sense"));

    let study = "[frames]\ncorpus = 'pb.conllu'\nsenses = 'senses.csv'\n[annotate]\nparses = 'pb.conllu'\n\
                 [bands]\nbounds = [5]\nseeds = 1\n[model-roles]\nfolds = 2\nmin_instances = 10\n";
    sandbox.write("study.toml", study);
    sandbox.ok(&["run-experiment", "study.toml"]);
    assert_eq!(sandbox.read("runs/study/tables/frames.csv"), table);
    let (means, _) = sandbox.ok(&[
        "inspect",
        "correlate",
        "study.toml",
        "--table=frame-means",
        "--where=experiment=1",
        "--columns=wu",
    ]);
    assert_eq!(rows(&means), [[rows(&table)[0][4]]; 4]);

    sandbox.write("senses.csv", "sense,frame\nmelt.01,Change\nmelt.01,Heat\n");
    assert!(sandbox.fails(&["run-experiment", "study.toml"], 1).contains("senses.csv:3: melt.01 is in both"));
    sandbox.write("two/a.conllu", sandbox.read("pb.conllu"));
    sandbox.write("two/more/b.conllu", sandbox.read("pb.conllu"));
    assert!(sandbox.fails(&["frames", "two"], 1).contains("occurs twice"));
}

#[test]
fn diff_says_that_uniformity_was_redefined_since_a_released_run() {
    let sandbox = release();
    sandbox.ok(&["run-stage", "uniformity", "study.toml"]);
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/stored/frame-run-0.1.1.tar.xz");
    tar::Archive::new(lzma_rust2::XzReader::new(fs::File::open(released).unwrap(), false))
        .unpack(sandbox.path(""))
        .unwrap();
    let (diff, _) = sandbox.ok(&["diff", "released", "study"]);
    assert!(diff.contains("Definitions:\n  the definition of nu and wu changed"), "{diff}");
    // The centroid gave the mean of 2 / sqrt(5) and 3 / sqrt(10).
    assert!(diff.contains("Change: verbs 2 -> 3; sentences 15 -> 16; nu 0.922 -> 0.471;"), "{diff}");
    assert!(!sandbox.ok(&["diff", "study", "study"]).0.contains("Definitions"));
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

/// The reference values come from `xtask/peers/uniformity.py`, which follows the same definitions.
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
        assert!((3..8).all(|column| near(row[column], expected[column].parse().unwrap(), 1e-6)), "{row:?}");
    }
    let (_, account) = Sandbox::new().ok(&["frames", "nltk:framenet_v17", "--fulltext"]);
    assert!(account.contains("Usable instances: 8222.") && !account.contains("no core role"), "{account}");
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
