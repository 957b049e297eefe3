//! A table can be traced to what made it.

use std::fs;
use std::time::SystemTime;

use diathesis::{Corpus, Counting};
use serde_json::{Value, json};

use crate::support::Sandbox;

const TEXT: &str = "She/PRP melted/VBD it/PRP ./.\nIt/PRP melted/VBD ./.\n";
/// From Python's `blake3` package.
const TEXT_HASH: &str = "67cb737095b7d52a9b2574b09212f3d8d0e5f3c6a89beb3ada76d7433b8406b2";
const LIST_HASH: &str = "9fb338b4271ad0a57cef849dba8039335c28ff55fee64695b2a3ee5d855e6cea";

fn corpus() -> Sandbox {
    let sandbox = Sandbox::by_tags();
    sandbox.write("texts/a.pos", TEXT);
    sandbox.write("verbs.txt", "melt\n");
    sandbox
}

fn profile<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&["profile", "texts", "--verbs=verbs.txt", "--passives=exclude"], more].concat()
}

#[test]
fn the_record_names_the_version_the_options_and_the_hash_of_each_input() {
    let sandbox = corpus();
    sandbox.ok(&profile(&["-o", "norms.csv", "--provenance", "norms.json"]));
    let record: Value = serde_json::from_str(&sandbox.read("norms.json")).unwrap();
    assert_eq!(record["diathesis"], env!("CARGO_PKG_VERSION"));
    assert_eq!((&record["command"], &record["parser"]), (&json!("profile"), &Value::Null));
    assert_eq!(
        (&record["options"]["passives"], &record["options"]["forms"]),
        (&json!("exclude"), &json!("all"))
    );
    let files: Vec<_> = record["corpora"][0]["files"].as_object().unwrap().values().collect();
    assert_eq!((files, &record["corpora"][0]["words"]), (vec![&json!(TEXT_HASH)], &json!(7)));
    assert_eq!(record["other_files"], json!({"verbs.txt": LIST_HASH}));
    assert_eq!(record["tokens"], json!({"surface": 2}));
    assert!(sandbox.read("norms.csv").starts_with("verb,"));
}

#[test]
fn files_that_have_room_for_it_hold_it_and_may_be_written_again_inside_the_corpus() {
    let sandbox = corpus();
    for _ in 0..2 {
        for name in ["texts/norms.parquet", "texts/norms.tex", "texts/norms.xlsx"] {
            sandbox.ok(&profile(&["-o", name, "--provenance", "texts/norms.json"]));
        }
    }
    let parquet =
        String::from_utf8_lossy(&fs::read(sandbox.path("texts/norms.parquet")).unwrap()).into_owned();
    assert!([TEXT_HASH, LIST_HASH, env!("CARGO_PKG_VERSION")].iter().all(|part| parquet.contains(part)));
    assert!(sandbox.read("texts/norms.tex").contains(&format!("\n% file verbs.txt: {LIST_HASH}\n")));
    let tabs =
        diathesis_sheet::read_tabs(&fs::read(sandbox.path("texts/norms.xlsx")).unwrap(), 1 << 20, |_| 0);
    let rows = Vec::from_iter(tabs.unwrap().remove(1).rows.into_iter().map(|row| row.cells));
    assert!(rows.contains(&vec!["file verbs.txt".into(), LIST_HASH.into()]), "{rows:?}");

    sandbox.write("texts/mine.json", "{\"diathesis\": \"my notes\"}\n");
    assert!(sandbox.ok(&profile(&["--provenance", "texts/mine.json"])).1.contains("mine.json.yours"));
    assert!(sandbox.fails(&profile(&["--provenance", "verbs.txt"]), 2).contains("end the name in .json"));
}

#[test]
fn a_file_that_changes_after_it_was_read_gets_no_hash() {
    let sandbox = corpus();
    let norms = Corpus::open([sandbox.path("texts")])
        .unwrap()
        .profile(&Counting::default().rules(diathesis::Rules::Surface))
        .unwrap();
    assert!(norms.table.provenance().unwrap().corpora[0].hash.is_some());
    let file = fs::File::options().append(true).open(sandbox.path("texts/a.pos")).unwrap();
    file.set_modified(SystemTime::now()).unwrap();
    assert_eq!(norms.table.provenance().unwrap().corpora[0].hash, None);
}

#[test]
fn the_methods_paragraph_follows_the_switches_and_keeps_out_of_a_piped_table() {
    let sandbox = corpus();
    let (paragraph, _) = sandbox.ok(&profile(&["-o", "norms.csv", "--methods"]));
    for part in
        ["texts (7 words in 1 file)", "2 verb tokens from part-of-speech tags", "Passives were left out."]
    {
        assert!(paragraph.contains(part), "{paragraph}");
    }
    assert!(paragraph.contains("Please cite:") && !paragraph.contains("spaCy"), "{paragraph}");
    let (table, aside) = sandbox.ok(&profile(&["--methods"]));
    assert_eq!(table, sandbox.read("norms.csv"));
    assert!(aside.ends_with(&paragraph));
}

#[test]
fn the_citation_file_has_this_version() {
    let citation = include_str!("../../../../CITATION.cff");
    assert!(citation.contains(concat!("\nversion: \"", env!("CARGO_PKG_VERSION"), "\"\n")));
}

#[test]
fn the_methods_of_a_stage_name_each_input_once() {
    let sandbox = corpus();
    sandbox.write("p.toml", "[verbs]\ncorpora = ['texts']\nlist = 'verbs.txt'\n");
    sandbox.ok(&["run-stage", "aggregate", "p.toml"]);
    let (methods, _) = sandbox.ok(&["inspect", "aggregate", "p.toml", "--methods", "-o", "out.csv"]);
    assert!(methods.contains("from texts and verbs.txt with the command"), "{methods}");
}
