//! Input past each stated limit.

use diathesis_corpus::limits;

use crate::support::{check_refused, discover, folder, gzip, read, read_through, tar, zip};

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let root = folder(&[("file", bytes)]);
    discover(&[("in".into(), root.path().join("file"))], &[])
        .and_then(|catalogue| read_through(&catalogue))
        .unwrap_err()
        .to_string()
}

#[test]
fn a_long_sentence_or_deep_tree_is_skipped() {
    let long = read("a/DT ".repeat(limits::SENTENCE_WORDS + 1) + "\nGo/VB");
    assert_eq!((long.texts(), long.problems()), (vec!["Go".into()], vec![("too-long", 1)]));
    let tree = |depth| format!("{}(VB Go){}\n", "(S ".repeat(depth), ")".repeat(depth));
    let deep = read(tree(100_000) + &tree(limits::NESTING));
    assert_eq!((deep.texts(), deep.problems()), (vec!["Go".into()], vec![("too-deep", 1)]));
}

#[test]
fn plain_text_without_stops_is_split_and_loses_no_word() {
    let read = read("and on ".repeat(limits::RAW_SENTENCE_WORDS));
    assert_eq!((read.sentences.len(), read.problems()), (2, vec![("split", 1)]));
}

#[test]
fn endless_text_is_refused() {
    assert!(refusal("a".repeat(limits::UNBROKEN_BYTES + 1)).contains("limit of 8 MB"));
    let piece = format!("It ran.{}", " ".repeat(1017));
    assert!(refusal(piece.repeat(33 << 10)).starts_with("in:1: this line is over the limit of 32 MB"));
}

#[test]
fn a_compression_bomb_is_refused() {
    let text = format!("It ran.{}\n", " ".repeat(1 << 16)).repeat(1 << 10).into_bytes();
    for bomb in [
        gzip(&text),
        zstd::encode_all(&text[..], 1).unwrap(),
        zip(&[("a", &text)]),
        gzip(&tar(&[("a", &text)])),
    ] {
        assert!(refusal(bomb).contains("expands past the limit"));
    }
}

#[test]
fn an_endless_row_value_or_page_is_refused() {
    let text = format!("It ran.{}", " ".repeat(1 << 16)).repeat((limits::RECORD_BYTES >> 16) + 8);
    for start in ["id,text\n1,\"", "{\"id\": 1}\n{\"text\": \"", "<TEI>\n<text>", "@Begin\n*CHI:\t"] {
        check_refused(
            start.to_owned() + &text,
            "in:2: the line, row, value or page that starts here is over the limit of 16 MB",
        );
    }
    check_refused("<html>".to_owned() + &text, "limit of 16 MB");
    check_refused(
        "id,text\n1,\"".to_owned() + &"\n".repeat(limits::CELL_LINES + 2),
        "in:2: a cell is over the limit",
    );
    check_refused("text".to_owned() + &",a".repeat(limits::COLUMNS) + "\n", "limit of 2000 columns");
    check_refused("<TEI>".repeat(limits::NESTING + 1), "limit of 500 levels");
}

#[test]
fn problems_past_those_listed_are_still_counted() {
    let problems = read("a/DT b/NN c\n".repeat(200_000)).reading.problems;
    assert_eq!(problems.listed().len() as u64, limits::LISTED_PROBLEMS);
    assert_eq!(problems.counts().map(|(_, count)| count).sum::<u64>(), 200_000);
}
