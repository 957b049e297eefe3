//! The same sentences give the same results in every format.

use xtask::rows::Row;
use xtask::synthetic::{Example, Format};

use crate::support::{Desk, examples};

fn assert_same(format: Format, rows: &[Row], expected: &[Row], columns: &[&str]) {
    assert_eq!(rows.len(), expected.len(), "{format:?}");
    for (row, expected) in rows.iter().zip(expected) {
        for &column in columns {
            assert_eq!(row[column], expected[column], "{column} in {format:?}:\n{row:?}\n{expected:?}");
        }
    }
}

#[test]
fn every_format_is_detected_and_read_whole() {
    let (desk, examples) = (Desk::new(), examples(500));
    for format in Format::TAGGED {
        let check = desk.run(&["check", "--json", &desk.corpus(format, &examples)]);
        let check: serde_json::Value = serde_json::from_str(&check).unwrap();
        assert_eq!(check["sentences"], examples.len(), "{format:?}");
        assert_eq!(check["words"], examples.iter().map(Example::words).sum::<usize>(), "{format:?}");
        assert_eq!(check["problems"], serde_json::json!([]), "{format:?}");
    }
    let text = desk.run(&["check", "--json", &desk.corpus(Format::Text, &examples)]);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap()["sentences"], examples.len());
}

#[test]
fn every_format_gives_the_same_surface_counts() {
    let (desk, examples) = (Desk::new(), examples(3_000));
    let profile = |format| desk.table(&["profile", "--rules", "surface", &desk.corpus(format, &examples)]);
    let expected = profile(Format::Penn);
    assert!(expected.len() > 59);
    for format in Format::TAGGED {
        let columns = ["verb", "n", "n_vbd", "n_passive", "vbd", "act", "intr", "caus", "pro"];
        assert_same(format, &profile(format), &expected, &columns);
    }
}

#[test]
fn dependencies_and_brackets_give_the_same_syntax_tuples() {
    let (desk, examples) = (Desk::new(), examples(3_000));
    let tuples = |format| desk.table(&["tuples", "--rules", "syntax", &desk.corpus(format, &examples)]);
    let expected = tuples(Format::Conllu);
    assert!(expected.len() > examples.len());
    let columns =
        ["position", "form", "verb", "tag", "voice", "subject", "object", "particle", "preposition"];
    assert_same(Format::Brackets, &tuples(Format::Brackets), &expected, &columns);
}
