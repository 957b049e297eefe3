//! Concordances, whose rows hold a key between its left and right contexts.
//!
//! Only the key's own sentence is read, since the contexts cut the others short. Where a sentence has several keys, their
//! rows overlap, and it is read once.

use diathesis_sheet::{Row, Table, concordance_columns};

use crate::readers::Readers;
use crate::stops::has_stop;

/// The marks with which concordancers part sentences, and those with which they set off the key.
const SENTENCE_MARKS: [&str; 4] = ["</s>", "<s>", "</p>", "<p>"];
const KEY_MARKS: [&str; 4] = ["<<<", ">>>", "<<", ">>"];

/// The columns of the left context, the key and the right context, if the table is a concordance. Without the usual
/// headings, the keys must be short and stand within a sentence.
pub(super) fn columns(table: &Table) -> Option<[usize; 3]> {
    let most = |column: usize, test: fn(&str) -> bool| {
        table.sample.iter().filter(|row| test(row.cell(column))).count() * 3 >= table.sample.len() * 2
    };
    let keys = || (1..table.columns.len().saturating_sub(1)).filter(|_| !table.sample.is_empty());
    let has_words = |column: usize| table.sample.iter().any(|row| row.cell(column).contains(' '));
    let is_evident = |&key: &usize| {
        table.header.is_none()
            && most(key - 1, |left| left.split(' ').nth(2).is_some() && !has_stop(left))
            && most(key, |key| key.starts_with(char::is_lowercase) && key.split(' ').nth(3).is_none())
            && most(key + 1, |right| {
                right.split(' ').nth(2).is_some() && !right.starts_with(char::is_uppercase)
            })
    };
    let named = concordance_columns(&table.columns).filter(|&[left, key, right]| {
        // A survey may have whole answers under `before` and `after`, and a score or a group between them.
        let has_whole_texts =
            most(left, has_stop) && most(right, |right| right.starts_with(char::is_uppercase));
        (has_words(left) || has_words(right))
            && !has_whole_texts
            && most(key, |key| key.contains(char::is_alphabetic))
            && most(key, |key| key.split(' ').nth(7).is_none() && !(key.contains(' ') && has_stop(key)))
    });
    named.or_else(|| keys().find(is_evident).map(|key| [key - 1, key, key + 1]))
}

/// The words of a key's sentence, as far as its row shows them.
pub(super) struct Hit {
    words: Vec<String>,
    key: usize,
}

impl Hit {
    pub fn of(row: &Row, columns: [usize; 3], readers: Readers) -> Self {
        let [left, hit, right] = columns.map(|column| {
            let marked = SENTENCE_MARKS
                .iter()
                .fold(row.cell(column).to_owned(), |text, mark| text.replace(mark, " <s> "));
            let plain = KEY_MARKS.iter().fold(marked, |text, mark| text.replace(mark, " "));
            Vec::from_iter(plain.split_whitespace().map(String::from))
        });
        let (key, after, words) = (left.len(), left.len() + hit.len(), [left, hit, right].concat());
        let starts = |&at: &usize| {
            words[at - 1] == "<s>" || words[at] == "<s>" || (readers.ends_between)(&words[at - 1], &words[at])
        };
        let start = (1..words.len().min(key + 1)).rfind(starts).unwrap_or_default();
        let end = (after.max(1)..words.len()).find(starts).unwrap_or(words.len());
        Self {
            words: words[start..end].iter().filter(|word| *word != "<s>").cloned().collect(),
            key: key - start,
        }
    }

    /// The words that it adds to the sentence of the `last` hit, if it is a later key of that sentence.
    pub fn continuing(&self, last: &Self) -> Option<&[String]> {
        // A context that is cut by characters may start or end within a word.
        let overlaps = |&shift: &usize| {
            let shared = (last.words.len() - shift).min(self.words.len());
            shift + self.key > last.key
                && shared > 4
                && (self.key < shared || shift <= last.key)
                && last.words[shift + 1..shift + shared - 1] == self.words[1..shared - 1]
                && last.words[shift].ends_with(&self.words[0])
                && self.words[shared - 1].starts_with(&last.words[shift + shared - 1])
        };
        let shift = (0..last.words.len().min(200)).find(overlaps)?;
        Some(self.words.get(last.words.len() - shift..).unwrap_or_default())
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }
}
