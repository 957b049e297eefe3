use diathesis_report::{Provenance, ReportParams, Results, Study, report};
use diathesis_table::{Column, Table, record};

use crate::support::{files, profile};

record! {
    Problem("problems", 1) { corpus: String, file: String, line: u64, code: String, skipped: bool, total: u64 }
}

const AWKWARD: [&str; 4] = ["<script>", "=1+1", r"\input{x}", "\u{1b}[31m"];

#[test]
fn corpus_text_stays_text_in_every_output() {
    let files = files(
        profile(&AWKWARD.map(String::from), "<img src=x>", &AWKWARD.join(" ")),
        &ReportParams::default(),
    );
    for (path, content) in &files {
        assert!(!content.contains('\u{1b}'), "{path}");
        assert!(!(path.ends_with(".tex") && content.contains(r"\input")), "{path}");
        if path.ends_with(".svg") || path.ends_with(".html") {
            assert_eq!(content.matches("<script").count(), usize::from(path == "report.html"), "{path}");
            assert!(!content.contains("<img"), "{path}");
        }
    }
    assert!(
        files["report.html"]
            .contains(r"<mark>&lt;script&gt; =1+1 \input{x} \u{1b}[31m</mark><sub>object</sub>")
    );
    assert!(files["figures/verb-map-profile.svg"].contains("&lt;script&gt;"));
    assert!(files["tables/profile.csv"].contains("\n'=1+1,"));
    let json: serde_json::Value = serde_json::from_str(&files["results.json"]).unwrap();
    assert_eq!((&json["schema"], &json["version"]), (&"results".into(), &1.into()));
    for (row, text) in AWKWARD.into_iter().enumerate() {
        assert_eq!(json["tables"]["profile"][row]["verb"], text);
    }
}

#[test]
fn a_verb_shows_its_counts_and_its_marked_sentences() {
    let page = &files(profile(&["melt".into()], "change", "butter"), &ReportParams::default())["report.html"];
    assert!(page.contains("intr 5 of 10"));
    assert!(page.contains(
        "<mark>She</mark><sub>subject</sub> <mark class=v>melt</mark> <mark>butter</mark><sub>object</sub>"
    ));
}

#[test]
fn without_sentences_no_output_quotes_the_corpus() {
    let mut results = profile(&["melt".into()], "change", "unquotable");
    let [corpus, file, code] = ["mine", "a.txt", "tag"].map(String::from);
    let problem = Problem { corpus, file, code, line: 1, skipped: true, total: 1200 };
    results.add(Study::Verbs, "problems", Table::from_rows(&[problem])).unwrap();
    assert!(files(results.clone(), &ReportParams::default())["summary.txt"].contains("1,200 problems"));
    assert!(files(results.clone(), &ReportParams::default())["report.html"].contains("unquotable"));
    for (path, content) in files(results, &ReportParams { sentences: false }) {
        assert!(!content.contains("unquotable"), "{path}");
    }
}

#[test]
fn a_missing_column_is_an_error_that_names_it() {
    let mut results = Results::default();
    results.add(Study::Frames, "bands", Table::default().with("band", Column::of([1_u64])).unwrap()).unwrap();
    let error = report(results, &Provenance::default(), &ReportParams::default()).unwrap_err().to_string();
    assert!(error.contains("`bands`") && error.contains("`lower_bound`"), "{error}");
}
