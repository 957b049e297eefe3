//! Files that released versions wrote must open whole, and every format must have such a file.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{QUICK, Sandbox};

/// The released study's text is tagged, and was counted from its tags.
const TAGS: &str = "--set=annotate.parse_tagged=false";

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/stored").join(name)
}

fn rows(sandbox: &Sandbox, file: &Path) -> String {
    sandbox.ok(&["inspect", file.to_str().unwrap()]).0
}

/// `contents.txt` gives, for each file, its number of rows and the hash of those rows as CSV when it was released.
#[test]
fn every_stored_file_gives_the_rows_it_gave_when_released() {
    let sandbox = Sandbox::new();
    let listed = fs::read_to_string(stored("contents.txt")).unwrap();
    let found = listed.lines().map(|line| {
        let name = line.split(' ').next().unwrap();
        let csv = rows(&sandbox, &stored(name));
        format!(
            "{name} {} {}\n",
            csv.lines().count() - 1,
            diathesis_artifact::Digest::of(csv.as_bytes()).short()
        )
    });
    assert_eq!(found.collect::<String>(), listed);
}

#[test]
fn every_format_written_today_has_a_stored_file_with_the_same_columns() {
    let sandbox = Sandbox::new();
    sandbox.ok(&[&["run-experiment", "--set=valency.alternation=causative"], QUICK].concat());
    let runs = diathesis_engine::Runs::open(&sandbox.path("runs")).unwrap();
    let manifest = runs.shown("sample").unwrap().unwrap();
    let steps = manifest.steps.iter().filter(|step| step.id != "report");
    let mut seen = std::collections::BTreeSet::new();
    for (_, handle) in steps.flat_map(|step| step.outputs()).filter(|(_, handle)| seen.insert(&handle.schema))
    {
        let file = stored(&format!("{}-{}.{}", handle.schema, handle.version, handle.extension));
        assert!(file.exists(), "add a small {}", file.display());
        let (then, now) = (rows(&sandbox, &file), rows(&sandbox, &runs.store().path(handle)));
        let columns: Vec<_> = now.lines().next().unwrap().split(',').collect();
        let lost: Vec<_> =
            then.lines().next().unwrap().split(',').filter(|name| !columns.contains(name)).collect();
        assert!(lost.is_empty(), "{} has lost the columns {lost:?}", handle.schema);
    }
}

#[test]
fn a_stored_pipeline_file_and_the_settings_of_a_stored_run_still_load() {
    let sandbox = Sandbox::new();
    for name in ["pipeline-1.toml", "manifest-1.json"] {
        let (status, _) = sandbox.ok(&["status", stored(name).to_str().unwrap()]);
        assert!(
            status.contains("model-verbs: has not run yet\n") && status.contains("correlate: "),
            "{status}"
        );
    }
}

/// A small study that release 0.1.0 ran twice, with what it then `printed`. Its folder is given as `/study`.
fn released_study() -> Sandbox {
    unpacked("runs-0.1.0.tar.xz")
}

fn unpacked(archive: &str) -> Sandbox {
    let (sandbox, file) = (Sandbox::new(), fs::File::open(stored(archive)).unwrap());
    tar::Archive::new(lzma_rust2::XzReader::new(file, false)).unpack(sandbox.path("")).unwrap();
    sandbox
}

fn check_artifacts(sandbox: &Sandbox) {
    let names = fs::read_dir(sandbox.path("printed")).unwrap().map(|entry| entry.unwrap().file_name());
    let names: Vec<_> =
        names.filter_map(|name| Some(name.to_str()?.strip_suffix(".csv")?.to_owned())).collect();
    assert!(names.len() > 20);
    for name in names {
        let (then, file) = (
            sandbox.read(&format!("printed/{name}.csv")),
            format!("runs/store/objects/{}/{name}", &name[..2]),
        );
        assert_eq!(
            sandbox.ok(&["inspect", &file, "--columns", then.lines().next().unwrap()]).0,
            then,
            "{name}"
        );
    }
}

#[test]
fn a_released_runs_folder_opens_whole_and_gc_keeps_it() {
    let sandbox = released_study();
    assert_eq!(sandbox.ok(&["runs"]).0, sandbox.read("printed/runs"));
    let (now, then) = (sandbox.ok(&["diff", "study~1", "study"]).0, sandbox.read("printed/diff"));
    assert_eq!(now.split_once("Results:").unwrap().0, then.split_once("Results:").unwrap().0);
    let tables = |diff: &str| {
        Vec::from_iter(diff.lines().filter_map(|line| Some(line.split_once(".csv: ")?.0.to_owned())))
    };
    assert_eq!(tables(&now), tables(&then));
    assert!(
        now.contains("    texts: files 1 -> 2; sentences 12 -> 13; words 28 -> 30; kept 28 -> 30\n"),
        "{now}"
    );
    assert!(sandbox.ok(&["inspect", "parse/verbs", "study.toml"]).0.contains("Ice melted"));
    let (status, _) = sandbox.ok(&["status", "study.toml", "--set=seed=2", TAGS]);
    let is_known = |line: &str| line.starts_with("valency/") || !line.contains("has not run yet");
    assert!(status.starts_with("parse/verbs: code ") && status.lines().all(is_known), "{status}");
    assert!(sandbox.ok(&["gc"]).0.starts_with("Removed 0 files"));
    check_artifacts(&sandbox);
}

#[test]
fn a_rerun_on_a_released_runs_folder_replaces_its_run_and_keeps_its_history() {
    let sandbox = released_study();
    sandbox.write("runs/study/notes.md", "mine");
    sandbox.ok(&["run-experiment", "study.toml", "--set=seed=2", TAGS]);
    assert_eq!(sandbox.ok(&["runs"]).0.lines().count(), 4);
    assert_eq!(sandbox.read("runs/study/notes.md"), "mine");
    assert!(!sandbox.path("runs/study/report.html.yours").exists());
    sandbox.ok(&["diff", "study~1", "study"]);
    assert!(sandbox.ok(&["gc", "--keep=1"]).0.contains("Runs kept: 1."));
    let (status, _) = sandbox.ok(&["status", "study.toml", "--set=seed=2", TAGS]);
    assert!(status.lines().all(|line| line.ends_with("up to date")), "{status}");
}

#[test]
fn a_runs_folder_of_release_0_1_1_opens_whole() {
    let sandbox = unpacked("study-0.1.1.tar.xz");
    assert_eq!(sandbox.ok(&["runs"]).0, sandbox.read("printed/runs"));
    assert!(sandbox.ok(&["gc"]).0.starts_with("Removed 0 files"));
    check_artifacts(&sandbox);
    let (tokens, _) = sandbox.ok(&["inspect", "extract", "study.toml", "--columns=file,verb"]);
    assert!(tokens.contains("texts/a.txt,melt"), "{tokens}");
    sandbox.ok(&["status", "runs/study/manifest.json"]);
}

/// The sheet says `ok` to all but one row. Whatever finds the valencies now, the corrected shares are the sheet's.
#[test]
fn ok_on_a_sheet_of_release_0_1_1_means_the_valency_that_is_written_on_it() {
    let sandbox = unpacked("study-0.1.1.tar.xz");
    // This parser finds the verbs, and gives none of them any complement.
    let script = r#"NF == 0 { next } { for (n = 1; n <= NF; n++) {
    tag = $n ~ /^(melted|poured|gave)$/ ? "VBD" : "UH"
    printf "%d\t%s\t_\t_\t%s\t_\t%d\t%s\t_\t_\n", n, $n, tag, (n > 1), n == 1 ? "root" : "parataxis" } print "" }"#;
    sandbox.write("parser.awk", script);
    let line =
        "valency texts --verbs verbs.csv --checked sheet.csv --columns verb,valency,share,checked,corrected";
    let (table, _) = sandbox.ok(&Vec::from_iter(line.split(' ').chain(["--parser", "awk -f parser.awk"])));
    let expected = "verb,valency,share,checked,corrected\nmelt,none,1.0,4,0.5\nmelt,NP,0.0,4,0.5\n\
    pour,none,1.0,2,0.0\npour,NP+PP,0.0,2,0.5\npour,PRT,0.0,2,0.5\n\
    give,none,1.0,2,0.0\ngive,NP+NP,0.0,2,0.5\ngive,NP+PP,0.0,2,0.5\n";
    assert_eq!(table, expected);
}

#[test]
fn a_damaged_parquet_file_gives_one_line_and_no_panic() {
    let (sandbox, whole) = (Sandbox::new(), fs::read(stored("bands-1.parquet")).unwrap());
    let mut refused = 0;
    for at in (4..whole.len() / 2).step_by(23) {
        let mut bytes = whole.clone();
        bytes[at] ^= 0x15;
        sandbox.write("x.parquet", bytes);
        let output = sandbox.command(&["inspect", "x.parquet"]).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() || (said.contains("x.parquet is damaged") && !said.contains("panic")),
            "{said}"
        );
        refused += usize::from(!output.status.success());
    }
    assert!(refused > 0);
}
