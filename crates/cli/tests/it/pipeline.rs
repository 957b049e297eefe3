//! The pipeline commands, on the synthetic sample and on small corpora.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{QUICK, Sandbox};

/// The verb study alone, on a folder of three small files, with the cheapest experiments.
fn small_study() -> Sandbox {
    let sandbox = Sandbox::new();
    let verbs = ["jumped", "raced", "hiked", "melted", "boiled", "cooled", "painted", "washed", "typed"];
    for (file, subject) in [("a", "She/PRP"), ("b", "Ice/NN"), ("c", "They/PRP")] {
        let line =
            |(index, verb)| format!("{subject} {verb}/VBD {} ./.\n", ["there/RB", "it/PRP"][index % 2]);
        sandbox.write(&format!("corpus/{file}.txt"), verbs.iter().enumerate().map(line).collect::<String>());
    }
    sandbox.write(
        "study.toml",
        "annotate.parse_tagged = false\n[verbs]\ncorpora = ['corpus']\n[model-verbs]\nrepeats = 2\nshort_repeats = 1\nsamples = 1\n\
         permutations = 0\nlearners = ['rules']\n",
    );
    sandbox
}

/// The steps that did any work in a run.
fn ran(sandbox: &Sandbox, args: &[&str]) -> Vec<String> {
    let (_, log) = sandbox.ok(args);
    log.lines().filter_map(|line| Some(line.split_once(": ran ")?.0.to_owned())).collect()
}

#[test]
fn the_sample_gives_the_same_tables_on_any_number_of_threads_and_every_artifact_opens() {
    let sandbox = Sandbox::new();
    let (summary, _) = sandbox.ok(&[&["run-experiment", "--threads=3"], QUICK].concat());
    assert!(summary.contains("ynthetic") && summary.ends_with("runs/sample/report.html\n"), "{summary}");
    sandbox.ok(&[&["run-experiment", "--threads=1", "--runs=single"], QUICK].concat());
    assert!(sandbox.tables("runs/sample") == sandbox.tables("single/sample"));

    let manifest: serde_json::Value =
        serde_json::from_str(&sandbox.read("runs/sample/manifest.json")).unwrap();
    for step in manifest["steps"].as_array().unwrap().iter().filter(|step| step["id"] != "report") {
        for output in step["tasks"][0]["outputs"].as_array().into_iter().flatten() {
            let args = [
                "inspect",
                step["id"].as_str().unwrap(),
                "--table",
                output[0].as_str().unwrap(),
                "--limit=1",
            ];
            let (rows, about) = sandbox.ok(&args);
            assert!(!rows.is_empty() && about.contains(output[1]["schema"].as_str().unwrap()), "{args:?}");
        }
    }
}

#[test]
fn diff_compares_the_stages_that_run_stage_reached() {
    let sandbox = small_study();
    sandbox.ok(&["run-experiment", "study"]);
    let (said, _) = sandbox.ok(&["run-stage", "model-verbs", "study", "--set=model-verbs.folds=5"]);
    assert!(said.contains("`diathesis diff study~1 study`"), "{said}");
    let (diff, _) = sandbox.ok(&["diff", "study~1", "study"]);
    assert!(
        diff.contains("model-verbs.folds 10 -> 5\n") && diff.contains("  model-verbs accuracy: "),
        "{diff}"
    );
    assert!(!diff.contains("aggregate/verbs "), "{diff}");
    assert!(
        diff.contains("Not compared, since only one run reached them: ") && diff.ends_with("report\n"),
        "{diff}"
    );

    // Once the pipeline has finished, the run of one stage no longer counts.
    sandbox.ok(&["run-experiment", "study", "--set=model-verbs.folds=5"]);
    assert!(sandbox.ok(&["diff", "study~1", "study"]).0.contains("tables/accuracy.csv: "));
}

#[test]
fn a_sweep_gives_one_table_of_the_runs_that_single_settings_give() {
    let sandbox = small_study();
    let sweep = |more: &[&str]| {
        sandbox.ok(&[&["run-experiment", "study", "--set=model-verbs.folds=3,5"], more].concat()).0
    };
    let (headlines, accuracy) = (sweep(&[]), sweep(&["--table=accuracy"]));
    let rows = Vec::from_iter(headlines.lines().map(|line| Vec::from_iter(line.split(','))));
    assert_eq!((rows.len(), &rows[0][..2]), (3, &["model-verbs.folds", "run"][..]), "{headlines}");
    for (row, folds) in rows[1..].iter().zip(["3", "5"]) {
        assert!(
            ran(&sandbox, &["run-experiment", "study", &format!("--set=model-verbs.folds={folds}")])
                .is_empty()
        );
        let alone =
            sandbox.ok(&["inspect", "model-verbs", "study", "--where=headline=true", "--columns=accuracy"]).0;
        assert_eq!((row[0], row.last().copied()), (folds, alone.lines().nth(1)));
        assert!(accuracy.lines().any(|line| line.starts_with(&format!("{folds},{},", row[1]))
            && line.contains(&format!("{folds}-fold"))));
    }
    let (diff, _) = sandbox.ok(&["diff", rows[1][1], rows[2][1], "--all"]);
    assert!(diff.contains("cross-validated: accuracy ") && !diff.contains(": added"), "{diff}");

    // Two keys give every combination, and a key that takes a list is not swept.
    let more = sweep(&["--set=seed=1,2", "--set=model-verbs.learners=rules,logistic"]);
    let keys = Vec::from_iter(more.lines().skip(1).map(|line| &line[..3]));
    assert_eq!(keys, ["3,1", "3,2", "5,1", "5,2"]);
    let refusal = sandbox.fails(&["run-experiment", "study", "--set=model-verbs.folds=4,1"], 2);
    assert!(refusal.contains("folds=1: ") && !refusal.contains("Run 1"), "{refusal}");
}

#[test]
fn a_learners_parameter_reruns_only_the_model_and_the_report() {
    let sandbox = small_study();
    sandbox.ok(&["run-experiment", "study"]);
    assert!(ran(&sandbox, &["run-experiment", "study"]).is_empty());

    let (status, _) = sandbox.ok(&["status", "study", "--set", "model-verbs.folds=5"]);
    assert!(status.contains("sample/verbs: up to date\nmodel-verbs: folds 10 -> 5\n"), "{status}");
    assert_eq!(
        ran(&sandbox, &["run-experiment", "study", "--set=model-verbs.folds=5"]),
        ["model-verbs", "report"]
    );
    let (diff, _) = sandbox.ok(&["diff", "study~1", "study"]);
    assert!(
        diff.contains("Parameters:\n  model-verbs.folds 10 -> 5\n") && diff.contains("tables/accuracy.csv: ")
    );

    assert!(ran(&sandbox, &["run-experiment", "study"]).is_empty());
    assert!(sandbox.ok(&["gc", "--keep=1"]).0.starts_with("Dropped run "));
    assert!(ran(&sandbox, &["run-experiment", "study"]).is_empty());
    assert!(ran(&sandbox, &["run-experiment", "runs/study/manifest.json"]).is_empty());
    fs::remove_file(sandbox.path("corpus/c.txt")).unwrap();
    let refusal = sandbox.fails(&["run-experiment", "runs/study/manifest.json"], 1);
    assert!(refusal.contains("cannot repeat that run: c.txt removed in corpus"), "{refusal}");
}

#[test]
fn a_changed_file_redoes_one_shard_and_a_renamed_one_none() {
    let sandbox = small_study();
    sandbox.ok(&["run-experiment", "study"]);
    sandbox.write("corpus/d.txt", "Wax/NN melted/VBD ./.\n");
    assert!(
        sandbox.ok(&["status", "study"]).0.starts_with("parse/verbs: d.txt added in corpus (1 of 2 tasks)")
    );
    assert!(sandbox.ok(&["run-experiment", "study"]).1.contains("extract/verbs: ran 1 of 2 tasks"));
    sandbox.write("corpus/a.txt", "Lead/NN melted/VBD ./.\n");
    assert!(sandbox.ok(&["run-experiment", "study"]).1.contains("parse/verbs: ran 1 of 2 tasks"));

    fs::rename(sandbox.path("corpus/b.txt"), sandbox.path("corpus/e.txt")).unwrap();
    fs::rename(sandbox.path("corpus"), sandbox.path("moved")).unwrap();
    let steps = ran(&sandbox, &["run-experiment", "study", "--set=verbs.corpora=moved"]);
    assert!(
        !steps.iter().any(|step| ["parse/verbs", "annotate/verbs", "extract/verbs"].contains(&step.as_str()))
    );
    // One each in a, c, d and e.
    let (melted, _) = sandbox.ok(&["inspect", "extract", "study", "--where=verb=melt", "--columns=form"]);
    assert_eq!(melted, "form\nmelted\nmelted\nmelted\nmelted\n");
}

#[test]
fn a_runs_folder_inside_the_corpus_is_not_read() {
    let sandbox = small_study();
    let run = ["run-experiment", "study", "--runs=corpus/runs"];
    sandbox.ok(&run);
    assert!(ran(&sandbox, &run).is_empty());
    for input in ["corpus", "corpus/**/*.t*"] {
        assert!(sandbox.ok(&["check", input]).0.contains("sentences  27\n"), "{input}");
    }
}

#[test]
fn run_stage_reruns_one_stage_and_says_what_is_stale() {
    let sandbox = small_study();
    let (stale, log) = sandbox.ok(&["run-stage", "aggregate", "study"]);
    assert!(log.contains("aggregate/verbs: ran") && !log.contains("model-verbs"), "{log}");
    assert!(stale.contains("  sample/verbs: has not run yet\n"), "{stale}");
    assert_eq!(ran(&sandbox, &["run-stage", "extract", "study"]), ["extract/verbs"]);
    assert!(sandbox.fails(&["inspect", "model-verbs", "study"], 1).contains("has not run"));
}

#[test]
fn a_kill_leaves_no_lock_and_the_last_run_intact() {
    let sandbox = small_study();
    sandbox.ok(&["run-experiment", "study"]);
    let before = sandbox.tables("runs/study");
    let slow = [
        "run-experiment",
        "study",
        "--set=model-verbs.repeats=1000",
        "--set=model-verbs.permutations=100000",
    ];
    let mut run = sandbox.command(&slow).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(run.stderr.take().unwrap())
        .lines()
        .find(|line| line.as_ref().unwrap().starts_with("sample/"));
    run.kill().unwrap();
    run.wait().unwrap();

    assert!(sandbox.tables("runs/study") == before);
    sandbox.ok(&["gc"]);
    assert!(ran(&sandbox, &["run-experiment", "study"]).is_empty());
}

#[test]
fn a_mistyped_key_or_stage_gets_its_line_and_the_nearest_name() {
    let sandbox = small_study();
    let check = |args: &[&str], expected: &str| {
        let message = sandbox.fails(args, 2);
        assert!(message.contains(expected), "{message}");
    };
    sandbox
        .write("typo.toml", "\u{feff}[verbs]\r\ncorpora = ['corpus']\r\n\r\n[model-verbs]\r\nflods = 5\r\n");
    check(&["status", "typo.toml"], "typo.toml:5: unknown key `flods`; did you mean `folds`?");
    check(&["status", "--set=model-verb.folds=5"], "did you mean `model-verbs`?");
    check(&["status", "--set=repeats=5"], "did you mean `model-verbs.repeats`?");
    check(&["status", "--set=model-verbs.learners=['logistc']"], "did you mean `logistic`?");
    check(&["status", "--set=model-verbs.folds=0"], "from 2 to 1000");
    check(&["run-stage", "agregate"], "did you mean `aggregate`?");
    check(&["status", "frame-uniformty"], "did you mean `frame-uniformity`?");
    check(&["run-experiment", "--set=name=../outside"], "cannot name a pipeline's folder");
    sandbox.write("later.toml", "version = 2\n[unheard-of]\n");
    check(&["status", "later.toml"], "later.toml is a pipeline file of version 2");
}

#[test]
fn init_writes_a_pipeline_whose_commented_keys_are_the_defaults() {
    let sandbox = small_study();
    fs::rename(sandbox.path("corpus"), sandbox.path("my \"texts\"")).unwrap();
    sandbox.ok(&["init", "my \"texts\"", "--output=studies/mine.toml"]);
    assert!(sandbox.fails(&["init", "--output=studies/mine.toml"], 2).contains("exists already"));
    sandbox.ok(&["run-stage", "parse", "studies/mine.toml"]);

    let is_key = |rest: &&str| rest.split_once(" = ").is_some_and(|(key, _)| !key.contains(' '));
    let text = sandbox.read("studies/mine.toml");
    let lines: Vec<_> =
        text.lines().map(|line| line.strip_prefix("# ").filter(is_key).unwrap_or(line)).collect();
    sandbox.write("studies/mine.toml", lines.join("\n"));
    sandbox.ok(&["run-stage", "parse", "studies/mine.toml"]);
    // Equal settings make it the same run.
    assert_eq!(sandbox.ok(&["runs"]).0.lines().count(), 2);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Sandbox::new().command(&["completions", "bash"]).stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
