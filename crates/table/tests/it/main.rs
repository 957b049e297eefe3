//! Tables in, text and Parquet out. Expected values are worked out by hand.
#![allow(clippy::unwrap_used, missing_docs)]

mod memory;
mod parquet;
mod relate;
mod workbook;

use diathesis_artifact::Artifact;
use diathesis_table::{Column, Style, Table, pack_rows, record, unpack_rows};

record! {
    Count("counts", 1) { verb: String, n: u64, rate: Option<f64>, rare: bool }
}

fn rows() -> Vec<Count> {
    let count = |verb: &str, n, rate| Count { verb: verb.into(), n, rate, rare: n < 5 };
    vec![count("melt", 9, Some(0.25)), count("hop", 0, None), count("melt", 3, Some(0.75))]
}

fn text(table: &Table, style: Style) -> String {
    String::from_utf8(table.render(style).unwrap()).unwrap()
}

fn check_filter(filters: &[&str], expected: &[u64]) {
    let filters: Vec<_> = filters.iter().map(|filter| filter.parse().unwrap()).collect();
    assert_eq!(Table::from_rows(&rows()).filter(&filters).unwrap().values::<u64>("n").unwrap(), expected);
}

#[test]
fn parquet_keeps_rows_and_label() {
    for rows in [rows(), Vec::new()] {
        let file = Artifact::from_bytes("x", pack_rows(&rows).unwrap().bytes().to_vec()).unwrap();
        assert_eq!((file.label().schema.as_str(), file.label().version), ("counts", 1));
        assert_eq!(unpack_rows::<Count>(&file).unwrap(), rows);
    }
}

#[test]
fn each_style_has_its_layout() {
    let table = Table::from_rows(&rows()[..2]);
    assert_eq!(text(&table, Style::Csv), "verb,n,rate,rare\nmelt,9,0.25,false\nhop,0,,true\n");
    assert_eq!(
        text(&table, Style::Aligned),
        "verb  n   rate  rare\nmelt  9  0.250  false\nhop   0         true\n"
    );
    assert!(
        text(&table, Style::JsonLines).ends_with("{\"verb\":\"hop\",\"n\":0,\"rate\":null,\"rare\":true}\n")
    );
    assert!(
        text(&table, Style::Latex)
            .contains("{lrrl}\n\\toprule\nverb & n & rate & rare \\\\\n\\midrule\nmelt & 9 & 0.250")
    );
}

#[test]
fn a_long_csv_has_one_header_and_every_row_in_order() {
    let table = Table::default().with("n", Column::of(0..1024_u32)).unwrap();
    assert_eq!(text(&table, Style::Csv), (0..1024).fold("n\n".to_owned(), |all, n| format!("{all}{n}\n")));
}

#[test]
fn a_long_latex_table_comes_in_parts_with_their_own_headings() {
    let latex = text(&Table::default().with("n", Column::of(0..81_u32)).unwrap(), Style::Latex);
    let parts = latex.split("\\par").map(|part| part.matches(" \\\\\n").count());
    assert_eq!(Vec::from_iter(parts), [41, 41, 2]);
}

#[test]
fn text_stays_text_and_exact_formats_keep_it() {
    let cells = ["=1+1", " @x", "\\input{x}", "\u{1b}[2J", "-"].map(String::from);
    let table = Table::default().with("w", Column::of(cells.clone())).unwrap();
    assert_eq!(text(&table, Style::Csv), "w\n'=1+1\n' @x\n\\input{x}\n\\u{1b}[2J\n-\n");
    assert!(!text(&table, Style::Aligned).contains('\u{1b}'));
    assert!(text(&table, Style::Latex).contains("\n\\textbackslash{}input\\{x\\} \\\\\n"));
    assert!(text(&table, Style::JsonLines).starts_with("{\"w\":\"=1+1\"}"));
    let stored = Artifact::from_bytes("x", table.render(Style::Parquet).unwrap()).unwrap();
    assert_eq!(Table::unpack(&stored).unwrap().values::<String>("w").unwrap(), cells);
}

#[test]
fn filters_compare_by_the_columns_type() {
    check_filter(&["verb=melt"], &[9, 3]);
    check_filter(&["verb = melt", "n>=3.5"], &[9]);
    check_filter(&["n<10", "rare=true"], &[0, 3]);
    check_filter(&["verb~EL"], &[9, 3]);
    check_filter(&["rate="], &[0]);
    check_filter(&["rate!=0.25"], &[0, 3]);
    check_filter(&["verb=run"], &[]);
    let error = Table::from_rows(&rows()).filter(&["n>many".parse().unwrap()]).unwrap_err();
    assert_eq!(error.to_string(), "cannot read the filter `n>many`: column `n` holds integer values");
}

#[test]
fn sums_and_summaries() {
    let table = Table::from_rows(&rows());
    assert_eq!(text(&table.sum_by(&["verb"], &["n"]).unwrap(), Style::Csv), "verb,n\nhop,0\nmelt,12\n");
    let summary = text(&table.summary().unwrap(), Style::Csv);
    assert!(
        summary.contains(
            "\nverb,text,0,2,,,,\nn,integer,0,3,0.0,4.0,3.0,9.0\nrate,real,1,2,0.25,0.5,0.5,0.75\n"
        )
    );
}
