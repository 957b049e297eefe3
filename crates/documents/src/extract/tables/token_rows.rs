//! Tables of text that have a row for each token, in which the sentence is repeated.

use diathesis_decode::lists;
use diathesis_sheet::{Row, Table, whole_number};

/// Headings, as [`diathesis_sheet::label`] spells them, of a column of words and of one that numbers them.
const WORDS: &str = "token word form wordform";
const WORD_IDS: &str = "tokenid tid wordid";

/// Those of columns that tell two sentences with the same words apart.
const SENTENCE_IDS: &str = "paragraphid sentenceid sentid sid";
const PEOPLE: &str = "participant participantid respondent subjectid speaker speakerid author";

/// What it means that rows repeat the text of the row before.
pub(super) enum Repetition {
    /// Each row is a text of its own.
    Texts,
    /// A column of words changes while the text stays, but does not go through it.
    Unclear,
    /// Each token's row repeats its sentence. These columns tell one sentence from the next.
    Tokens(Vec<usize>),
}

impl Repetition {
    pub fn of(table: &Table, labels: &[String], text: usize) -> Self {
        let headed = |names| (0..labels.len()).filter(move |&column| lists(names, &labels[column]));
        let pairs = table.sample.iter().zip(table.sample.iter().skip(1));
        let is_repeat =
            |(last, row): &(&Row, &Row)| last.cell(text) == row.cell(text) && !row.cell(text).is_empty();
        let repeats = Vec::from_iter(pairs.filter(is_repeat));
        if repeats.len() * 3 <= table.sample.len() {
            return Self::Texts;
        }
        let mut found = Self::Texts;
        for column in headed(WORDS).chain(headed(WORD_IDS)) {
            let changes = || repeats.iter().filter(|(last, row)| last.cell(column) != row.cell(column));
            let is_id = lists(WORD_IDS, &labels[column]);
            let steps =
                Vec::from_iter(changes().filter(|(last, row)| {
                    follows(is_id, last.cell(column), row.cell(column), row.cell(text))
                }));
            if steps.len() * 2 > changes().count() && steps.len() * 4 > repeats.len() {
                let stays =
                    |&person: &usize| steps.iter().all(|(last, row)| last.cell(person) == row.cell(person));
                let people = headed(PEOPLE).filter(stays);
                return Self::Tokens(headed(SENTENCE_IDS).chain(people).chain([text]).collect());
            } else if changes().next().is_some() {
                found = Self::Unclear;
            }
        }
        found
    }
}

/// Whether a token comes after the last one: by its number, or by its place in the sentence. Another kind of id has no order.
fn follows(is_id: bool, last: &str, token: &str, sentence: &str) -> bool {
    let number = |cell| whole_number(cell).parse::<u64>().ok();
    if let Some((last, token)) = number(last).zip(number(token)) {
        return token > last;
    }
    let [last, token, sentence] = [last, token, sentence].map(str::to_lowercase);
    is_id || sentence.split_once(&last).is_some_and(|(_, rest)| rest.contains(&token))
}
