//! No output loses a user's file, and none leaves a part of itself behind.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use crate::support::{QUICK, Sandbox};

const TEXT: &str = "She/PRP melted/VBD it/PRP ./.\n";
const REFUSAL: &str = "would replace the input";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::by_tags();
    sandbox.write("corpus/a.pos", TEXT);
    sandbox
}

#[test]
fn a_file_that_diathesis_never_wrote_is_set_aside_in_the_corpus_and_outside() {
    let sandbox = sandbox();
    let theirs = [
        ("corpus/verbs.csv", "verb,class\nmelt,change\n", "--output"),
        ("corpus/.notes.tex", "\\section{Notes}\n", "--output"),
        ("corpus/sizes.jsonl", "{\"n\":1}\n", "--output"),
        ("corpus/.scores.parquet", "PAR1", "--output"),
        ("corpus/index.html", "<html></html>", "--report"),
    ];
    for (file, content, flag) in theirs {
        for (input, file) in
            [("corpus", file), ("corpus/*", file), ("corpus", &file.replace("corpus", "out"))]
        {
            let kept = format!("{file}.yours");
            sandbox.write(file, content);
            assert!(
                sandbox.ok(&["profile", input, flag, file, "--quiet"]).1.contains(&kept),
                "{file} in {input}"
            );
            assert_eq!(sandbox.read(&kept), content);
            fs::remove_file(sandbox.path(&kept)).unwrap();
        }
    }
}

#[test]
fn our_own_earlier_output_is_replaced_and_never_counted() {
    let sandbox = sandbox();
    for extension in ["csv", "tsv", "jsonl", "parquet", "tex"] {
        let file = format!("corpus/norms.{extension}");
        for command in ["profile", "tuples", "profile"] {
            sandbox.ok(&[command, "corpus", "--output", &file, "--report", "corpus/norms.html"]);
        }
    }
    for _ in 0..2 {
        sandbox.ok(&["profile", "corpus", "--columns", "verb,n", "--output", "corpus/few.csv"]);
    }
    assert_eq!(sandbox.read("corpus/few.csv"), "verb,n\nmelt,1\n");
    assert_eq!(fs::read_dir(sandbox.path("corpus")).unwrap().count(), 8);
}

#[test]
fn no_table_or_record_of_ours_is_counted() {
    let sandbox = Sandbox::by_tags();
    let rows = [
        "1 She she PRON PRP _ 2 nsubj _ _",
        "2 melted melt VERB VBD _ 0 root _ _",
        "3 it it PRON PRP _ 2 obj _ _",
        "4 . . PUNCT . _ 2 punct _ _",
    ];
    sandbox.write("corpus/a.conllu", rows.join("\n").replace(' ', "\t"));
    for command in ["tuples", "arguments", "sketch", "valency", "alternations"] {
        for extension in ["csv", "tsv", "jsonl", "parquet", "xlsx"] {
            let file = format!("corpus/{command}.{extension}");
            sandbox.ok(&[command, "corpus", "-o", &file, "--provenance", "corpus/record.json"]);
            sandbox.ok(&["valency", "corpus", "-o", &file]);
            sandbox.ok(&[command, "corpus", "-o", &file]);
        }
    }
    for flag in ["--dedupe", "--text-column=sentence", "--text-column=context"] {
        let (table, _) = sandbox.ok(&["profile", "corpus", "--columns=verb,n,per_million", "--strict", flag]);
        assert_eq!(table, "verb,n,per_million\nmelt,1,250000.0\n", "{flag}");
    }
}

#[test]
fn each_edited_version_of_a_table_is_kept_and_none_is_counted() {
    let sandbox = sandbox();
    for file in ["tokens.tsv", "corpus/tokens.tsv"] {
        let write = || sandbox.ok(&["tuples", "corpus", "-o", file]);
        write();
        let ours = sandbox.read(file);
        let coded = String::from_iter(ours.lines().map(|line| format!("coder\t{line}\n")));
        let edited = ours.replace("active", "passive");
        for version in [&coded, &edited] {
            sandbox.write(file, version);
            write();
        }
        let kept = ["", ".yours", ".yours.yours"].map(|ending| sandbox.read(&format!("{file}{ending}")));
        assert_eq!(kept, [ours, coded, edited]);
    }
}

#[test]
fn without_its_record_an_output_is_set_aside_only_if_it_differs() {
    let sandbox = sandbox();
    sandbox.ok(&["profile", "corpus", "-o", "t.csv"]);
    for (command, is_kept) in [("profile", false), ("tuples", true)] {
        fs::remove_dir_all(sandbox.path(".cache")).unwrap();
        sandbox.ok(&[command, "corpus", "-o", "t.csv"]);
        assert_eq!(sandbox.path("t.csv.yours").exists(), is_kept);
    }
}

#[test]
fn a_table_of_texts_in_the_corpus_is_an_input() {
    let sandbox = sandbox();
    let texts = "id,text\n1,The ice melted in the sun and the children went home.\n2,She gave him the book that he wanted.\n";
    sandbox.write("corpus/texts.csv", texts);
    assert!(
        sandbox
            .fails(&["profile", "corpus", "--text-column=text", "-o", "corpus/texts.csv"], 2)
            .contains(REFUSAL)
    );
    assert_eq!(sandbox.read("corpus/texts.csv"), texts);
}

#[test]
fn a_reader_that_leaves_early_still_gets_the_files() {
    let sandbox = sandbox();
    for (flag, file) in [("--report", "r.html"), ("--figure", "f.svg"), ("--provenance", "p.json")] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox
            .command(&["profile", "sample:verbs/ud", "--verb=melt", flag, file])
            .stdout(writer)
            .output()
            .unwrap();
        assert!(output.status.success() && sandbox.path(file).exists(), "{flag}: {output:?}");
    }
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_corpus_is_read() {
    let sandbox = Sandbox::by_tags();
    // To read this would fail in another way.
    sandbox.write("empty.txt", "");
    for (flag, file) in
        [("-o", "t.csv"), ("--report", "r.html"), ("--figure", "f.svg"), ("--provenance", "p.json")]
    {
        fs::create_dir(sandbox.path(file)).unwrap();
        for path in [file.to_owned(), format!("empty.txt/below/{file}"), format!("{}{file}", "x".repeat(300))]
        {
            assert!(
                sandbox
                    .fails(&["profile", "empty.txt", flag, &path], 1)
                    .contains(&format!("error: {path}: "))
            );
        }
    }
}

#[test]
fn a_workbook_that_is_sure_to_overflow_is_refused_before_the_corpus_is_parsed() {
    let sandbox = Sandbox::new();
    (0..1200).for_each(|index| sandbox.write(&format!("corpus/{index}.txt"), "The ice melted in the sun.\n"));
    let error = sandbox.fails(&["profile", "corpus", "--verbs=builtin", "--by=file", "-o", "t.xlsx"], 1);
    assert!(error.contains("write .csv or .parquet") && !error.contains("note: "), "{error}");
}

#[test]
fn a_pipeline_warns_of_a_doubtful_result_as_a_command_does() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "corpus/a.pos",
        String::from_iter((0..30).map(|day| format!("It/PRP melted/VBD in/IN {day}/CD ./.\n"))),
    );
    sandbox.ok(&["init", "corpus"]);
    let warnings = sandbox.ok(&["profile", "corpus", "--rules=surface", "--quiet"]).1;
    let run = sandbox
        .ok(&["run-stage", "aggregate", "study.toml", "--set=annotate.parse_tagged=false", "--quiet"])
        .1;
    assert!(warnings.contains("object") && run.contains(&warnings), "{warnings} and {run}");
}

#[test]
fn a_file_has_no_row_for_an_alternation_without_a_token() {
    let (table, _) =
        sandbox().ok(&["alternations", "sample:verbs/ud", "--by=file", "--columns=n_first,n_second"]);
    assert!(table.lines().count() > 10 && !table.lines().any(|row| row == "0,0"), "{table}");
}

#[test]
fn sentences_for_each_verb_of_very_many_groups_are_refused() {
    let sandbox = Sandbox::new();
    let sentence = |verb| format!("1\tverb{verb}\tverb{verb}\tVERB\tVB\t_\t0\troot\t_\t_\n\n");
    let text = String::from_iter((0..50).map(sentence));
    sandbox.write("a.conllu", String::from_iter((0..2100).map(|id| format!("# newdoc id = {id}\n{text}"))));
    for command in [&["sketch"][..], &["review"], &["profile", "--report=r.html"]] {
        let error = sandbox.fails(&[command, &["a.conllu", "--by=document"]].concat(), 1);
        assert!(error.contains("more than 100000 rows"), "{error}");
    }
}

#[test]
fn a_repeated_note_stands_once_and_quiet_leaves_only_warnings() {
    let sandbox = sandbox();
    for name in ["b", "c", "d", "e", "f"] {
        sandbox.write(&format!("corpus/{name}.pos"), TEXT.repeat(5) + "It/PRP melted/VBD away ./.\n");
        sandbox.write(&format!("corpus/.{name}"), "hidden");
    }
    let (table, notes) = sandbox.ok(&["profile", "corpus"]);
    let lines = |part| Vec::from_iter(notes.lines().filter(|line| line.contains(part)));
    assert!(matches!(lines("[no-tag")[..], [line] if line.contains("5 in all")), "{notes}");
    assert!(matches!(lines("note: skipped")[..], [line] if line.contains("5 files in all")), "{notes}");
    assert_eq!(sandbox.ok(&["profile", "corpus", "--quiet"]), (table, lines("warning: ").join("\n") + "\n"));
}

#[test]
fn a_parse_beside_its_source_is_replaced_but_one_that_is_the_corpus_is_kept() {
    let sandbox = sandbox();
    let parse = ["parse", "corpus", "--no-parse", "-o", "corpus/all.conllu"];
    for _ in 0..2 {
        sandbox.ok(&parse);
    }
    for input in ["corpus", "corpus/*"] {
        assert_eq!(sandbox.ok(&["profile", input, "--columns=verb,n"]).0, "verb,n\nmelt,1\n");
    }
    fs::remove_file(sandbox.path("corpus/a.pos")).unwrap();
    assert!(sandbox.fails(&parse, 2).contains(REFUSAL));
}

#[test]
fn a_parse_that_was_saved_under_any_name_is_not_counted_beside_its_source() {
    let sandbox = sandbox();
    sandbox.write("corpus/parsed.txt", &sandbox.ok(&["parse", "corpus", "--no-parse"]).0);
    assert_eq!(sandbox.ok(&["profile", "corpus", "--columns=verb,n"]).0, "verb,n\nmelt,1\n");
}

#[test]
fn our_own_output_is_kept_when_it_is_the_verb_list() {
    let sandbox = sandbox();
    sandbox.ok(&["profile", "corpus", "--output", "norms.csv"]);
    assert!(
        sandbox
            .fails(&["tuples", "corpus", "--verbs", "norms.csv", "-o", "./norms.csv"], 2)
            .contains(REFUSAL)
    );
}

#[test]
fn the_file_behind_standard_input_is_kept() {
    let sandbox = Sandbox::by_tags();
    sandbox.write("text.csv", TEXT);
    let mut command = sandbox.command(&["profile", "-", "--output", "text.csv"]);
    let output = command.stdin(File::open(sandbox.path("text.csv")).unwrap()).output().unwrap();
    assert_eq!((output.status.code(), sandbox.read("text.csv")), (Some(2), TEXT.to_owned()));
}

#[test]
fn inspect_keeps_a_pipeline_s_verb_list() {
    let (sandbox, list) = (sandbox(), "verb,class\nmelt,change\n");
    sandbox.write("verbs.csv", list);
    sandbox.ok(&["init", "corpus", "--verbs", "verbs.csv"]);
    sandbox
        .ok(&[&["run-stage", "extract", "study.toml", "--set=annotate.parse_tagged=false"], QUICK].concat());
    assert!(sandbox.fails(&["inspect", "extract", "study.toml", "-o", "verbs.csv"], 2).contains(REFUSAL));
    assert_eq!(sandbox.read("verbs.csv"), list);
    sandbox.write("corpus/b.tsv", "Ice\tNN\nmelted\tVBD\n");
    assert!(sandbox.fails(&["inspect", "extract", "study.toml", "-o", "corpus/b.tsv"], 2).contains(REFUSAL));
}

#[test]
fn a_kill_leaves_nothing_beside_the_output() {
    let sandbox = Sandbox::by_tags();
    fs::create_dir(sandbox.path("out")).unwrap();
    let mut command = sandbox.command(&["tuples", "-", "--output", "out/tokens.csv"]);
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the command is reading, and has begun its draft, when this returns.
    child.stdin.as_mut().unwrap().write_all(TEXT.repeat(20_000).as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 0);
}

#[test]
fn a_replaced_output_keeps_its_permissions() {
    let sandbox = sandbox();
    sandbox.write("norms.csv", "");
    fs::set_permissions(sandbox.path("norms.csv"), fs::Permissions::from_mode(0o600)).unwrap();
    sandbox.ok(&["profile", "corpus", "--output", "norms.csv"]);
    assert_eq!(fs::metadata(sandbox.path("norms.csv")).unwrap().permissions().mode() & 0o777, 0o600);
}
