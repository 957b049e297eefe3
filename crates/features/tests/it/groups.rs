//! Norms by a group that each sentence names.

use diathesis_features::verbs::{Counter, GROUP, Group, Norms, VerbsError};
use diathesis_sentence::Sentence;
use diathesis_table::Table;

use crate::support::{collect, counter, tagged};

/// Each turn is a document, a speaker and a sentence.
fn turns(turns: &[(&str, &str, &str)]) -> Vec<Sentence> {
    let sentence = |&(document, speaker, text): &(&str, &str, &str)| {
        let mut sentence = tagged(text);
        sentence.document = document.to_owned();
        sentence.metadata.insert("speaker", speaker);
        sentence
    };
    turns.iter().map(sentence).collect()
}

fn parts(counter: &Counter, sentences: &[Sentence], groups: &[Group]) -> Vec<Table> {
    let counter = counter.clone().grouped_by(Some("speaker".into()));
    collect(&counter, &Norms { min_tokens: 1 }, sentences, groups).unwrap().map(Result::unwrap).collect()
}

fn cells(table: &Table, columns: &str) -> String {
    let table = table.select(&columns.replace("speaker", GROUP).split(' ').collect::<Vec<_>>()).unwrap();
    let row = |row| table.row(row).map(|cell| cell.to_string()).collect::<Vec<_>>().join(",");
    (0..table.height()).map(row).collect::<Vec<_>>().join(" ")
}

const TALK: [(&str, &str, &str); 5] = [
    ("one", "mother", "I/PRP melted/VBD it/PRP"),
    ("one", "child", "It/PRP melted/VBD"),
    ("one", "mother", "It/PRP melted/VBD"),
    ("one", "child", "I/PRP ran/VBD"),
    ("two", "mother", "It/PRP melts/VBZ"),
];

#[test]
fn groups_may_take_turns_within_a_document() {
    let groups = ["child", "father"].map(|name| Group { name: name.to_owned(), words: 4 });
    let table = &parts(&counter(&["melt"]), &turns(&TALK), &groups)[0];
    assert_eq!(cells(table, "speaker n documents intr_count"), "child,1,1,1 father,0,0,0 mother,3,2,2");
    assert_eq!(table.values::<Option<f64>>("per_million").unwrap(), [Some(250_000.0), Some(0.0), None]);
}

#[test]
fn a_long_row_sums_as_a_short_one_does() {
    let table = &parts(&counter(&[]), &turns(&TALK.repeat(25)), &[])[0];
    let expected = "child,melt,25,1,25 child,run,25,1,25 mother,melt,75,50,50";
    assert_eq!(cells(table, "speaker verb n documents intr_count"), expected);
}

#[test]
fn many_rows_come_in_parts_and_too_many_are_refused() {
    let groups: Vec<_> = (0..4100).map(|name| Group { name: name.to_string(), words: 1 }).collect();
    let counter = counter(&["melt", "run"]);
    let heights: Vec<_> = parts(&counter, &[], &groups).iter().map(Table::height).collect();
    assert_eq!(heights, [8192, 8]);
    let groups = vec![Group::default(); 1_000_001];
    assert!(collect(&counter, &Norms { min_tokens: 1 }, &[], &groups[1..]).is_ok());
    assert!(matches!(
        collect(&counter, &Norms { min_tokens: 1 }, &[], &groups),
        Err(VerbsError::TooManyRows(_))
    ));
}

#[test]
fn no_groups_still_give_the_columns() {
    assert_eq!(parts(&counter(&[]), &[], &[])[0].names()[..3], [GROUP, "verb", "n"]);
}
