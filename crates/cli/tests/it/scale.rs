//! Corpora from the web, and how far the verb study depends on the text.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use crate::support::Sandbox;

type Row = BTreeMap<String, String>;

const TEXT: &str = "Butter/NN melted/VBD ./.\nShe/PRP painted/VBD it/PRP ./.\n";
/// From `sha256sum tiny.pos | sha256sum`.
const HASH: &str = "1ced326f78cf1dc86cf983a8fecc70715ec256f608fbc75207ea718a274e52cb";

const MODELS: &str = r#"
[model-verbs]
repeats = 2
short_repeats = 1
samples = 1
permutations = 0
learners = ["rules"]
"#;

fn table(sandbox: &Sandbox, run: &str, name: &str) -> Vec<Row> {
    let path = sandbox.path(&format!("runs/{run}/tables/{name}.csv"));
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

/// Serves [`TEXT`] once, and gives a pipeline that names it.
fn served() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/tiny.pos", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
        write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{TEXT}", TEXT.len()).unwrap();
    });
    format!(
        "annotate.parse_tagged = false\n[verbs]\ncorpora = ['web:tiny']\n[web.tiny]\naddress = '{address}'\nsha256 = '{HASH}'\nterms = 'CC0'\n{MODELS}"
    )
}

#[test]
fn a_pipeline_fetches_a_corpus_by_address_and_records_its_terms() {
    let sandbox = Sandbox::new();
    sandbox.write("study.toml", served());
    assert!(sandbox.fails(&["run-experiment", "study.toml"], 1).contains("DIATHESIS_CORPORA"));
    let online =
        sandbox.command(&["run-experiment", "study.toml"]).env_remove("DIATHESIS_OFFLINE").output().unwrap();
    let said = String::from_utf8(online.stderr).unwrap();
    assert!(online.status.success() && said.contains("tiny.pos. Licence: CC0"), "{said}");
    assert_eq!(table(&sandbox, "study", "corpus-sizes")[0]["sentences"], "2");
    assert!(sandbox.read("runs/study/manifest.json").contains("CC0"));
    sandbox.ok(&["run-experiment", "runs/study/manifest.json"]);
}

#[test]
fn a_local_copy_stands_in_only_if_it_has_the_hash() {
    let sandbox = Sandbox::new();
    sandbox.write("study.toml", served());
    sandbox.write("edited/tiny.pos", TEXT.replace("Butter", "Ice"));
    assert!(sandbox.fails(&["fetch", "study.toml", "--from", "edited"], 1).contains("should have the hash"));
    sandbox.write("saved.txt", TEXT);
    assert!(sandbox.ok(&["fetch", "study.toml", "--from", "saved.txt"]).0.contains("Licence: CC0"));
    sandbox.ok(&["run-stage", "parse", "study.toml"]);

    sandbox.write("bare.toml", "[verbs]\ncorpora = ['http://127.0.0.1/tiny.pos']");
    assert!(sandbox.fails(&["status", "bare.toml"], 2).contains("[web.NAME]"));
}

#[test]
fn a_kind_of_text_scores_as_a_run_on_it_alone_and_the_draws_differ() {
    let sandbox = Sandbox::new();
    let [first, other, second] =
        ["treebank", "ud/news1.conllu", "ud/fiction1.conllu"].map(|part| format!("'sample:verbs/{part}'"));
    let corpora =
        format!("{{ path = {first}, kind = 'some' }}, {other}, {{ path = {second}, kind = 'some' }}");
    let rest =
        format!("[aggregate]\nshares = [0.25]\n{MODELS}[model-verbs.setups.valency]\nfeatures = ['valency']");
    sandbox.write("all.toml", format!("[verbs]\ncorpora = [{corpora}]\n{rest}"));
    sandbox.write("alone.toml", format!("[verbs]\ncorpora = [{first}, {second}]\n{rest}"));
    sandbox.ok(&["run-experiment", "all.toml", "--set", "aggregate.draws=4"]);
    sandbox.ok(&["run-experiment", "alone.toml"]);
    let figures =
        |row: &Row| ["setup", "words", "median_tokens", "accuracy"].map(|column| row[column].clone());
    let whole = |run, name| {
        let rows = table(&sandbox, run, name);
        Vec::from_iter(rows.iter().filter(|row| row["share"].parse() == Ok(1.0)).map(figures))
    };
    // The first row is that of the paper's four features, which the size curve lacks.
    assert_eq!(whole("all", "kind-accuracy")[1..], whole("alone", "size-curve"));
    assert_eq!(whole("all", "size-draws")[1..], whole("all", "size-curve"));
    assert_eq!(whole("all", "size-draws").len(), 3);

    let draws = &table(&sandbox, "all", "size-draws")[..4];
    assert!(BTreeSet::from_iter(draws.iter().map(figures)).len() > 1, "{draws:?}");
    let sum: f64 = draws.iter().map(|row| row["accuracy"].parse::<f64>().unwrap()).sum();
    let spread = &table(&sandbox, "all", "size-spread")[0];
    assert!((spread["mean"].parse::<f64>().unwrap() - sum / 4.0).abs() < 1e-9);
    let page = sandbox.read("runs/all/report.html");
    assert!(page.contains("figure-size-spread") && page.contains("figure-kind-accuracy"));
}
