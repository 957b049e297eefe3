//! `check`, and the parse and select stages.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::Sandbox;

const DAMAGED: &str = "(S (NP (NN Ice)) (VP (VBD melted)))\n(S (NP (NN Ice) (VP (VBD melted)))\n";

fn check(sandbox: &Sandbox, args: &[&str]) -> Value {
    serde_json::from_str(&sandbox.ok(&[&["check", "--json"], args].concat()).0).unwrap()
}

fn size(summary: &Value) -> Value {
    json!([summary["format"], summary["sentences"], summary["words"]])
}

#[test]
fn check_counts_what_it_read_and_lists_what_it_did_not() {
    let sandbox = Sandbox::by_tags();
    sandbox.write("c/a.mrg", DAMAGED);
    sandbox.write("c/b.txt", "It ran. We left.");
    sandbox.write("c/README", "About this corpus.");
    let summary = check(&sandbox, &["c"]);
    assert_eq!(size(&summary), json!(["brackets, text", 3, 6]));
    let problem = &summary["problems"][0];
    assert_eq!(json!([problem["code"], problem["file"], problem["line"]]), json!(["bad-tree", "c/a.mrg", 2]));
    assert_eq!(summary["skipped_files"][0]["file"], "c/README");
    assert!(sandbox.ok(&["check", "c"]).0.contains("c/a.mrg:2: "));
    assert_eq!(size(&check(&sandbox, &["c/*.mrg", "--format", "text"])), json!(["text", 2, 14]));
    assert!(sandbox.fails(&["check", "c", "--strict"], 1).contains("c/a.mrg:2: "));
    assert!(sandbox.fails(&["check", "c", "--exclude", "?.*"], 1).contains("nothing readable in c"));
    assert!(sandbox.fails(&["check", "missing"], 1).contains("missing: no such file"));
}

#[test]
fn a_pipeline_reads_a_file_whose_name_is_not_utf8() {
    let sandbox = Sandbox::by_tags();
    sandbox.write("c/a.txt", "Ice/NN melted/VBD ./.");
    fs::write(sandbox.path("c").join(OsStr::from_bytes(b"caf\xe9.txt")), "It/PRP opened/VBD").unwrap();
    sandbox.write("study.toml", "[verbs]\ncorpora = ['c']");
    sandbox.ok(&["run-stage", "select", "study.toml"]);
    let sizes = sandbox.ok(&["inspect", "select/repeats", "study.toml", "--columns=files,words"]).0;
    assert_eq!(sizes, "files,words\n2,5\n");
    assert!(sandbox.ok(&["profile", "c", "--by=file"]).0.contains("c/caf%E9.txt,open,"));
}

#[test]
fn the_output_never_replaces_an_input() {
    let sandbox = Sandbox::by_tags();
    let (text, verbs) = ("Ice\tNN\nmelted\tVBD\n", "verb\nmelt\n");
    sandbox.write("text.tsv", text);
    sandbox.write("verbs.csv", verbs);
    for command in ["profile", "tuples", "classify"] {
        for output in ["./verbs.csv", "text.tsv"] {
            let error = sandbox.fails(&[command, ".", "--verbs=verbs.csv", "-o", output], 2);
            assert!(error.contains("would replace the input"), "{error}");
        }
    }
    assert_eq!([sandbox.read("text.tsv"), sandbox.read("verbs.csv")], [text, verbs]);
}

#[test]
fn check_reads_standard_input() {
    let sandbox = Sandbox::by_tags();
    sandbox.write("in", "Ice_NN melted_VBD");
    let input = Stdio::from(fs::File::open(sandbox.path("in")).unwrap());
    let output = sandbox.command(&["check", "-", "--json"]).stdin(input).output().unwrap();
    assert_eq!(size(&serde_json::from_slice(&output.stdout).unwrap()), json!(["tagged", 1, 2]));
}

#[test]
fn a_change_to_one_file_redoes_one_pack_and_a_rename_none() {
    let sandbox = Sandbox::by_tags();
    let text = |number: usize| format!("Ice/NN melted/VBD {number}/CD ./.{}\n", " ".repeat(500_000));
    (0..12).for_each(|number| sandbox.write(&format!("c/{number}"), text(number)));
    sandbox.write("p.toml", "[verbs]\ncorpora = [\"c\"]\n");
    let parsed = || {
        let (out, log) = sandbox.ok(&["run-stage", "select", "p.toml"]);
        let all = out + &log;
        let ran = all.lines().find_map(|line| line.strip_prefix("parse/verbs: ran "));
        ran.map_or(0, |ran| ran.split(' ').next().unwrap().parse().unwrap())
    };
    assert_eq!(parsed(), 3);
    sandbox.write("c/5", text(55));
    assert_eq!(parsed(), 1);
    sandbox.write("c/new", text(99));
    assert_eq!(parsed(), 1);
    fs::remove_file(sandbox.path("c/2")).unwrap();
    assert_eq!(parsed(), 1);
    fs::rename(sandbox.path("c/3"), sandbox.path("c/renamed")).unwrap();
    fs::rename(sandbox.path("c"), sandbox.path("moved")).unwrap();
    sandbox.write("p.toml", "[verbs]\ncorpora = [\"moved\"]\n");
    assert_eq!(parsed(), 0);
}

#[test]
fn select_keeps_the_earlier_corpus_and_the_listed_verbs() {
    let sandbox = Sandbox::by_tags();
    let long = "Everything/NN underneath/IN yesterday/NN melted/VBD completely/RB ./.\n";
    sandbox.write("z/a", format!("{long}It/PRP rained/VBD ./.\n"));
    sandbox.write("y/a", format!("Ice/NN melted/VBD ./.\n{long}"));
    sandbox.write("y/b", DAMAGED);
    sandbox.write(
        "p.toml",
        "[verbs]\ncorpora = [\"z\", { path = \"y\", format = \"tagged\", exclude = [\"b\"] }]\n",
    );
    sandbox.ok(&["run-stage", "select", "p.toml"]);
    let sizes = sandbox.ok(&["inspect", "select/repeats", "p.toml"]).0;
    assert_eq!(sizes, "corpus,files,sentences,words,repeated,kept\nz,1,2,9,0,9\ny,1,2,9,6,3\n");
    let kept = sandbox.ok(&["inspect", "select/verbs", "p.toml", "--columns", "text"]).0;
    assert_eq!(kept, "text\nEverything underneath yesterday melted completely .\nIce melted .\n");
    sandbox.write("p.toml", "[verbs]\ncorpora = [\"y\"]\nstrict = true\n");
    assert!(sandbox.fails(&["run-stage", "select", "p.toml"], 1).contains("y/b:2: "));
    sandbox.write("p.toml", "[verbs]\ncorpora = [{ path = \"y\", formt = \"text\" }]\n");
    assert!(sandbox.fails(&["status", "p.toml"], 2).contains("format"));
}

/// The counts are NLTK's, and for MASC those of `wc -w` (592,535) less the 21 tags without a word.
#[test]
#[ignore = "needs NLTK's corpora under NLTK_DATA"]
fn real_corpora_have_their_known_sizes() {
    let sandbox = Sandbox::by_tags();
    assert_eq!(size(&check(&sandbox, &["nltk:brown"])), json!(["tagged", 57_340, 1_161_192]));
    assert_eq!(size(&check(&sandbox, &["nltk:treebank"])), json!(["brackets", 3_914, 94_084]));
    assert_eq!(size(&check(&sandbox, &["nltk:conll2000"])), json!(["columns", 10_948, 259_104]));
    assert_eq!(check(&sandbox, &["nltk:masc_tagged"])["words"], 592_514);
}
