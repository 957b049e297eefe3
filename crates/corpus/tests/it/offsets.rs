//! The offsets of words in what the user wrote.

use diathesis_corpus::{ReadOptions, word_offsets};
use diathesis_sentence::Sentence;

use crate::support::{folder, read_in};

fn sentences(name: &str, content: &[u8]) -> Vec<Sentence> {
    let mut options = ReadOptions::default();
    options.offsets = true;
    read_in(&folder(&[(name, content)]), name, &options).unwrap().sentences
}

/// What the offsets of each word cut out of a text that starts at the sentence's line.
fn cut(sentence: &Sentence, from_its_line: &str) -> String {
    let characters = Vec::from_iter(from_its_line.chars());
    let words =
        word_offsets(sentence).into_iter().map(|range| &characters[range.start as usize..range.end as usize]);
    Vec::from_iter(words.map(String::from_iter)).join("|")
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let from_line = |line: u64| String::from_iter(text.split_inclusive('\n').skip(line as usize - 1));
    let found = sentences("a.txt", text.as_bytes());
    assert_eq!(Vec::from_iter(found.iter().map(|one| cut(one, &from_line(one.place.line)))), expected);
}

#[test]
fn offsets_count_characters_from_the_start_of_the_sentences_line() {
    check("  Zoë  sold\tthe café. She left.\n", &["Zoë|sold|the|café.", "She|left."]);
    check(
        "He left. She sold\r\n   the farm.\r\n\r\nIt sold.\r\n",
        &["He|left.", "She|sold|the|farm.", "It|sold."],
    );
}

#[test]
fn a_word_that_is_read_otherwise_keeps_the_characters_that_were_written() {
    check(
        "They \u{fb01}red the cafe\u{301} man\u{ad}ager.\n",
        &["They|\u{fb01}red|the|cafe\u{301}|man\u{ad}ager."],
    );
}

#[test]
fn a_line_that_is_read_in_several_pieces_counts_on() {
    let text = "Zoë sold the café to a neighbour. ".repeat(70_000);
    let found = sentences("a.txt", text.as_bytes());
    assert_eq!(found.len(), 70_000);
    for (number, sentence) in (0..).zip(&found) {
        assert_eq!(word_offsets(sentence)[1], 34 * number + 4..34 * number + 8);
    }
}

#[test]
fn in_a_table_they_count_from_the_start_of_the_cell() {
    let cell = "  He left.\n\nShe  sold\nthe B&amp;B.";
    let records = [r#"{"text": "It sold."}"#.to_owned(), format!(r#"{{"text": {cell:?}}}"#)];
    for json in [records.join("\n"), format!("[{}]", records.join(", "))] {
        let found = sentences("a.json", json.as_bytes());
        let found = Vec::from_iter(found[1..].iter().map(|one| cut(one, cell)));
        assert_eq!(found, ["He|left.", "She|sold|the|B&amp;B."]);
    }
    let found = sentences("a.csv", b"id,text\n1,\"  He left. It \"\"sold\"\" well.\"\n");
    assert_eq!(cut(&found[1], "  He left. It \"sold\" well."), "It|\"sold\"|well.");
}

#[test]
fn a_book_has_them_within_its_licence() {
    let marker = |end: &str| format!("*** {end} OF THE PROJECT GUTENBERG EBOOK FARMS ***\n\n");
    let book = format!("{}  He left. She sold\n the farm.\n\n{}", marker("START"), marker("END"));
    check(&book, &["He|left.", "She|sold|the|farm."]);
    check(&book.replace('\n', "\r\n"), &["He|left.", "She|sold|the|farm."]);
    // Only the sentences that touch a line with a note lose them.
    let noted = book.replace("  He left.", "It sold [Footnote: twice]\nwell.\n\n  He left.");
    check(&noted, &["", "He|left.", "She|sold|the|farm."]);
}

#[test]
fn text_that_has_lost_its_markup_has_none() {
    for (name, content) in [
        ("a.html", "<html><body><p>She <b>sold</b> the farm.</p></body></html>"),
        ("a.jsonl", r#"{"text": "She <b>sold</b> the farm."}"#),
        ("a.jsonl", r#"{"text": "She [sold](https://example.org/) the farm."}"#),
    ] {
        let found = sentences(name, content.as_bytes());
        assert_eq!((found[0].text(), word_offsets(&found[0])), ("She sold the farm.".into(), Vec::new()));
    }
}

#[test]
fn there_are_none_unless_they_are_asked_for_and_the_text_is_plain() {
    let unasked = read_in(&folder(&[("a.txt", "She sold the farm.")]), "a.txt", &ReadOptions::default());
    assert!(word_offsets(&unasked.unwrap().sentences[0]).is_empty());
    assert!(word_offsets(&sentences("a.txt", b"She/PRP sold/VBD it/PRP ./.\n")[0]).is_empty());
}
