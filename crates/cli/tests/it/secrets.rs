//! An output that is not meant to hold sentences holds no text of the corpus, and no output holds an absolute path.

use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::support::{QUICK, Sandbox};

/// Stands in sound sentences, as an adverb.
const SAID: &str = "zqsaid";
/// Stands wherever a note may quote the corpus.
const NOTED: &str = "zqnoted";

/// The commands whose tables are meant to show sentences or their words.
const QUOTING: [&str; 6] = ["tuples", "arguments", "sketch", "review", "roles", "parse"];

fn planted() -> Sandbox {
    let sandbox = Sandbox::new();
    let tree = |verb: &str, object: &str| {
        format!(
            "1 She she PRON PRP _ 2 nsubj _ _\n2 {verb}ed {verb} VERB VBD _ 0 root _ _\n{object}\n4 {SAID} {SAID} ADV RB _ 2 advmod _ _\n\n"
        )
    };
    let (object, adverb) = ("3 it it PRON PRP _ 2 obj _ _", "3 then then ADV RB _ 2 advmod _ _");
    let mut trees = String::new();
    for (verb, with) in [("melt", 5), ("open", 6), ("kick", 11), ("paint", 10), ("jump", 1), ("march", 2)] {
        trees += &(tree(verb, object).repeat(with) + &tree(verb, adverb).repeat(12 - with));
    }
    trees += &format!("{NOTED} a a X X _ 0 root _ _\n\n1 a a X X _ {NOTED} dep _ _\n\n");
    let tagged = "She/PRP melted/VBD it/PRP ./.\n".repeat(20);
    for side in ["a", "b"] {
        let files = [
            ("trees.conllu", format!("# meta::topic = {NOTED}\n{}", trees.replace(' ', "\t"))),
            ("tagged.pos", format!("{tagged}It/PRP melted/VBD {NOTED} {NOTED}/ZQ ./.\n")),
            ("talk.cha", format!("@Begin\n@Languages:\teng\n*CHI:\tmy {NOTED} xxx melted .\n@End\n")),
            ("scores.txt", format!("{NOTED},n,m\n{NOTED},1,4\n{NOTED},2,5\n")),
            ("scores.csv", format!("{NOTED},n\n{NOTED},1\n{NOTED},2\n")),
        ];
        files.iter().for_each(|(name, text)| sandbox.write(&format!("corpus/{side}/{name}"), text));
    }
    sandbox.write("verbs.csv", "verb,class\nmelt,a\nopen,a\nkick,b\npaint,b\njump,c\nmarch,c\nmelt,a\n");
    sandbox.write("about.csv", format!("file,year\n{NOTED}.txt,1990\ntrees.conllu,1991\n"));
    sandbox
}

/// All that a file says, also where it is compressed.
fn content(path: &Path) -> String {
    let bytes = fs::read(path).unwrap();
    let mut text = String::from_utf8_lossy(&bytes).into_owned();
    if let Ok(mut workbook) = zip::ZipArchive::new(Cursor::new(&bytes)) {
        (0..workbook.len()).for_each(|part| _ = workbook.by_index(part).unwrap().read_to_string(&mut text));
    } else if bytes.starts_with(b"PAR1") {
        text += &format!(
            "{:?}",
            diathesis::Table::unpack(&diathesis_artifact::Artifact::open(path).unwrap()).unwrap()
        );
    }
    for packed in text.clone().split(" data-packed=\"").skip(1) {
        let bytes = BASE64_STANDARD.decode(packed.split_once('"').unwrap().0).unwrap();
        flate2::read::ZlibDecoder::new(&bytes[..]).read_to_string(&mut text).unwrap();
    }
    text.to_lowercase()
}

/// Looks through every file below a folder, and counts them.
fn search(sandbox: &Sandbox, folder: &Path, secrets: &[&str]) -> usize {
    let root = sandbox.path("corpus").with_file_name("").display().to_string().to_lowercase();
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    files
        .map(|path| {
            if path.is_dir() {
                return search(sandbox, &path, secrets);
            }
            let text = content(&path);
            for secret in secrets.iter().chain([&root.trim_end_matches('/')]) {
                let line = text.lines().find(|line| line.contains(secret));
                assert!(line.is_none(), "{} holds {secret}: {:.600}", path.display(), line.unwrap());
            }
            1
        })
        .sum()
}

#[test]
fn no_command_writes_a_planted_word_or_an_absolute_path() {
    let sandbox = planted();
    let [a, b, verbs, about] = ["corpus/a", "corpus/b", "verbs.csv", "about.csv"]
        .map(|name| sandbox.path(name).display().to_string());
    let mut tried = 0;
    for command in diathesis::command().get_subcommands() {
        let has = |flag| command.get_arguments().any(|argument| argument.get_long() == Some(flag));
        let name = command.get_name();
        // The others read no corpus, or have no table.
        if !has("text-column") || !has("provenance") {
            continue;
        }
        let own: &[&str] = match name {
            "compare" => &[],
            "classify" => &["--min-tokens=1", "--setup=extended", "--exclude=*.pos"],
            "constructions" => &["--pattern=NP"],
            "trend" => &["--over=year"],
            _ => &["--by=file"],
        };
        let file = |extension| sandbox.path(&format!("{name}/out.{extension}")).display().to_string();
        let common = [&[name, &a, &b, "--verbs", &verbs, "--metadata", &about, "--methods"], own].concat();
        let common = [&common[..], if has("rules") { &["--rules=surface"] } else { &[] }].concat();
        for extension in ["xlsx", "parquet", "tex", "csv"] {
            let (table, record, page, figure) = (file(extension), file("json"), file("html"), file("svg"));
            let mut arguments = [&common[..], &["-o", &table, "--provenance", &record]].concat();
            if extension == "csv" && has("report") {
                arguments.extend(["--report", &page, "--no-sentences"]);
            }
            if extension == "csv" && ["profile", "valency"].contains(&name) {
                arguments.extend(["--figure", &figure]);
            }
            let (methods, notes) = sandbox.ok(&arguments);
            assert!(notes.contains(NOTED), "the terminal should show what is wrong: {notes}");
            sandbox.write(&format!("{name}/methods.txt"), methods);
        }
        let secrets: &[&str] = if QUOTING.contains(&name) { &[] } else { &[SAID, NOTED] };
        assert!(search(&sandbox, &sandbox.path(name), secrets) >= 6);
        let record = content(&sandbox.path(&format!("{name}/out.json")));
        assert!(!record.contains("zq") && record.contains("talk.cha:3 [gap, skipped]"), "{record}");
        tried += 1;
    }
    assert!(tried >= 11);
}

#[test]
fn no_file_of_a_run_holds_a_planted_word_or_an_absolute_path() {
    let sandbox = planted();
    let [corpus, verbs] = ["corpus", "verbs.csv"].map(|name| sandbox.path(name).display().to_string());
    sandbox.ok(&["init", &corpus, "--verbs", &verbs]);
    let settings = [QUICK, &["--set=report.sentences=false", "--set=annotate.parse_tagged=false"]].concat();
    sandbox.ok(&[&["run-experiment", "study.toml"], &settings[..]].concat());
    assert!(search(&sandbox, &sandbox.path("runs/study"), &[SAID, NOTED]) > 20);
    assert!(sandbox.read("runs/study/tables/problems.csv").contains("corpus/a/talk.cha,3,gap,true,2\n"));
    for table in ["problems", "skipped", "reading"] {
        let file = format!("shown/{table}.xlsx");
        sandbox.ok(&[&["inspect", "parse", "study.toml", "--table", table, "-o", &file], &settings[..]].concat());
    }
    assert_eq!(search(&sandbox, &sandbox.path("shown"), &[SAID, NOTED]), 3);
    // The record still leads back to the inputs, from anywhere.
    let mut again = sandbox.command(&["run-experiment", "../runs/study/manifest.json", "--runs=../runs"]);
    assert!(again.current_dir(sandbox.path("shown")).output().unwrap().status.success());
}
