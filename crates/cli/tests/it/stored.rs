//! Files that released versions wrote must open whole, and every format must have such a file.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{QUICK, Sandbox};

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
    sandbox.ok(&[&["run-experiment"], QUICK].concat());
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
