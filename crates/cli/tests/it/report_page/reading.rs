//! What a reader needs in order to judge a figure.

use std::path::Path;

use super::groups_corpus::{DESKTOP, opened, sandbox};
use crate::browser::Browser;

#[test]
#[ignore = "needs chromium"]
fn a_verbs_page_prints_its_intervals_and_says_when_tokens_are_too_few() {
    let (sandbox, mut browser) =
        opened("profile corpus --where year=1890 --min-tokens 15", DESKTOP, "#verb/eat");
    let interval = |command: &str, columns: &str| {
        let (table, _) =
            sandbox.ok(&[command, "corpus", "--where=year=1890", "--verb=eat", "--columns", columns]);
        let ends = table.lines().nth(1).unwrap().split(',').map(|end| 100.0 * end.parse::<f64>().unwrap());
        Vec::from_iter(ends.map(|end| format!("{end:.0}"))).join("–") + "%"
    };
    let intransitive = browser.texts(".rates tbody tr:nth-child(3) td > *");
    assert_eq!(intransitive, ["29%", &interval("profile", "intr_low,intr_high"), "5 of 17"]);
    let object = browser.texts(".valency .choice:first-of-type text");
    assert_eq!(object[1..], ["71%", &interval("valency", "share_low,share_high"), "12 of 17"]);
    assert!(!browser.texts("#viewer").concat().contains("too few"));
    browser.open(&sandbox.path("page.html#verb/create"));
    assert_eq!(browser.texts(".rates tbody tr:first-child td > *"), ["12", "too few"]);
    browser.has_no_complaints();
}

#[test]
#[ignore = "needs chromium"]
fn misclassified_verbs_are_in_the_contents_on_the_map_and_on_their_pages() {
    let sandbox = sandbox();
    // The two verbs of a class are never used alike, so a verb that is held out is taken for its twin.
    sandbox.write("verbs.csv", "verb,class\ngive,one\nsend,two\neat,one\ncreate,two\n");
    sandbox.ok(&["profile", "corpus", "--verbs=verbs.csv", "--report=page.html"]);
    let mut browser = Browser::start();
    browser.open(&sandbox.path("page.html"));
    browser.click("nav a[href='#misclassified']");
    browser.until("document.activeElement.id === 'misclassified'");
    let cells = browser.texts("#table-verb-predictions td:nth-child(-n+4)");
    assert!(!cells.is_empty() && cells.chunks(4).all(|row| row[2] != row[3]), "{cells:?}");
    // The legend has one more.
    assert_eq!(browser.texts("#figure-verb-map-profile circle[r='8']").len(), cells.len() / 4 + 1);
    browser.click("#table-verb-predictions td a");
    browser.until("!viewer.hidden");
    assert!(browser.texts("#viewer p .failed")[0].contains(&format!("takes it for {}", cells[3])));
    browser.has_no_complaints();
}

#[test]
#[ignore = "needs chromium"]
fn a_pipeline_without_classes_gives_norms_and_sections_for_its_own_tables() {
    let sandbox = sandbox();
    sandbox.write("verbs.csv", "verb\ngive\neat\n");
    let own =
        "[tables.shift]\ncommand = \"compare\"\nvalues = [\"1890\", \"1990\"]\nmeasure = [\"dative\"]\n";
    sandbox.write(
        "mine.toml",
        format!("[verbs]\ncorpora = [\"corpus\"]\nlist = \"verbs.csv\"\n[select]\ndedupe = false\n[aggregate]\nby = \"year\"\n{own}"),
    );
    let (summary, _) = sandbox.ok(&["run-experiment", "mine.toml"]);
    assert!(summary.contains("Verb norms: 185 uses of 2 verbs\n"), "{summary}");
    let mut browser = Browser::start();
    browser.open(&sandbox.path("runs/mine/report.html"));
    for text in [summary, browser.texts("main").concat()] {
        assert!(!text.contains("Not run") && !text.contains("Left out"), "{text}");
    }
    assert!(browser.texts(".answer")[0].contains("We counted 185 uses of 2 verbs"));
    assert_eq!(browser.texts("#table-shift td")[..5], ["give", "dative", "0.750", "0.250", "0.500"]);
    assert_eq!(browser.texts(".pair select").len(), 2);
    browser.click(".verb-links a");
    browser.until("!viewer.hidden");
    assert_eq!(browser.texts(".rates thead th")[1..], ["All forms", "1890", "1990", "2020"]);
    browser.has_no_complaints();
}

#[test]
fn the_measured_error_on_a_page_is_that_of_the_manual() {
    let read =
        |path: &str| std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
    let data = read("../report/src/verbs/measured-error.tsv");
    for line in data.lines().skip(1) {
        let [_, _, value, page, row] = Vec::from_iter(line.split('\t').take(5)).try_into().unwrap();
        let manual = read(&format!("../../docs/{page}"));
        let found = Vec::from_iter(manual.lines().filter(|line| line.contains(row)));
        let spellings = [
            format!(" {value}%"),
            format!(" {value} |"),
            format!(" {:.3}", value.parse::<f64>().unwrap() / 100.0),
        ];
        assert!(
            found.len() == 1 && spellings.iter().any(|figure| found[0].contains(figure)),
            "{line}\n{found:?}"
        );
    }
    let sandbox = sandbox();
    sandbox.ok(&["profile", "corpus", "--rules=surface", "--report=page.html"]);
    let first = Vec::from_iter(data.lines().find(|line| line.starts_with("tags\t")).unwrap().split('\t'));
    assert!(sandbox.read("page.html").contains(&format!("{}: <b>{}%</b>", first[1], first[2])));
}
