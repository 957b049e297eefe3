//! Where the words of plain text stand in what the user wrote.
//!
//! Reading drops white space and marks, and spells out ligatures and entities. So each sentence is held against its
//! lines afterwards, and keeps in its metadata where its letters were found.

use std::fmt::Write;
use std::ops::Range;

use diathesis_sentence::{Layer, Marks, Sentence};

use crate::read::{Passage, letters};

/// Its value has an entry for each word: the characters that it covers, or those of each letter if they are not
/// one for one. They are counted from the start of the sentence's line.
const KEY: &str = "offsets_in_text";

/// How many characters that were not read may stand before a word.
const REACH: usize = 10_000;
/// The most bytes of an entity, and the most characters of a mark in brackets.
const LONGEST_MARK: usize = 40;

/// A character as it is read, and those that were written for it.
struct Letter {
    read: char,
    written: Range<u64>,
    /// Its line, and its byte in it.
    place: (u64, u64),
    /// Where that line starts.
    line_start: u64,
    /// The number of its run of lines that follow each other as they were written, if its own line is as written.
    run: Option<u64>,
}

/// Notes the offsets of the sentences that were read from these lines. Each comes with the characters before and after it in
/// its line, if it is as it was written.
pub(crate) fn keep_offsets<'a>(
    lines: impl Iterator<Item = (Passage<'a>, Option<[u64; 2]>)>,
    sentences: &mut [Sentence],
) {
    let (letters, mut next) = (letters_of(lines), 0);
    for sentence in sentences.iter_mut().filter(|sentence| sentence.layer == Layer::Raw) {
        let place = (sentence.place.line, sentence.place.column);
        let ahead = |from: usize| letters[from..].iter().take_while(|letter| letter.place < place).count();
        next += ahead(next);
        if let Some(entries) = entries(sentence, &letters, &mut next) {
            sentence.metadata.insert(KEY, entries);
        }
    }
}

fn letters_of<'a>(lines: impl Iterator<Item = (Passage<'a>, Option<[u64; 2]>)>) -> Vec<Letter> {
    let (mut found, mut last_line, mut line_start, mut at, mut runs) = (Vec::new(), None, 0, 0, 0);
    for (Passage { text, line, column }, margins) in lines {
        runs += u64::from(margins.is_none() || last_line.is_some_and(|last| line > last + 1));
        if last_line.replace(line) != Some(line) {
            line_start = at + 1;
        }
        let (run, [before, after]) = (margins.map(|_| runs), margins.unwrap_or_default());
        at = line_start + before;
        let mut rest = text;
        while let Some(unit) = first_unit(rest) {
            let (written, place) =
                (at..at + unit.chars().count() as u64, (line, column + (text.len() - rest.len()) as u64));
            let letter = |read| Letter { read, written: written.clone(), place, line_start, run };
            found.extend(html_escape::decode_html_entities(&letters(unit)).chars().map(letter));
            (at, rest) = (written.end, &rest[unit.len()..]);
        }
        at += after;
    }
    found
}

/// An entity, or a character with its accents.
fn first_unit(text: &str) -> Option<&str> {
    let first = text.chars().next()?;
    if first == '&'
        && let Some(end) = text.bytes().take(LONGEST_MARK).position(|byte| byte == b';')
        && html_escape::decode_html_entities(&text[..=end]).chars().count() == 1
    {
        return Some(&text[..=end]);
    }
    let rest = text[first.len_utf8()..].trim_start_matches(|accent| ('\u{300}'..'\u{370}').contains(&accent));
    Some(&text[..text.len() - rest.len()])
}

/// Finds the words from `next` on, and moves that past them.
fn entries(sentence: &Sentence, letters: &[Letter], next: &mut usize) -> Option<String> {
    let (&Letter { line_start, run, .. }, mut entries) = (letters.get(*next)?, String::new());
    for word in sentence.words() {
        let mut starts = std::iter::successors(Some(*next), |&at| Some(past_mark(letters, at))).take(REACH);
        let places = starts.find_map(|start| spelt(word.form(), letters, start))?;
        *next = places.last()? + 1;
        let mut ranges = Vec::from_iter(places.iter().map(|&place| letters[place].written.clone()));
        let whole = ranges.first()?.start..ranges.last()?.end;
        if ranges.iter().cloned().eq(whole.clone().map(|at| at..at + 1)) {
            ranges = vec![whole];
        }
        for (index, Range { start, end }) in ranges.into_iter().enumerate() {
            let (start, end) = (start.checked_sub(line_start)?, end.checked_sub(line_start)?);
            write!(entries, "{}{start}-{end}", if index == 0 { " " } else { "," }).ok()?;
        }
    }
    (run.is_some() && letters.get(next.checked_sub(1)?)?.run == run).then_some(entries)
}

/// The place of each letter of a word that starts here. Only what is no letter may stand between them.
fn spelt(form: &str, letters: &[Letter], mut at: usize) -> Option<Vec<usize>> {
    let mut places = Vec::new();
    for wanted in form.chars() {
        while letters.get(at)?.read != wanted {
            if places.is_empty() || letters[at].read.is_alphabetic() {
                return None;
            }
            at = past_mark(letters, at);
        }
        places.push(at);
        at += 1;
    }
    Some(places)
}

/// The next place, or the one after the note mark that opens here.
fn past_mark(letters: &[Letter], at: usize) -> usize {
    let mark = letters.get(at..).filter(|rest| rest.first().is_some_and(|first| first.read == '['));
    at + 1
        + mark
            .and_then(|mark| mark.iter().take(LONGEST_MARK).position(|letter| letter.read == ']'))
            .unwrap_or(0)
}

/// The characters of each word of a parse, from the start of its line. It is empty unless the sentence was plain text
/// that was read [with offsets](crate::ReadOptions::offsets).
pub fn word_offsets(sentence: &Sentence) -> Vec<Range<u64>> {
    sentence.metadata.get(KEY).and_then(|entries| divide(sentence, entries)).unwrap_or_default()
}

/// A parser cuts a word that was read into tokens with no space between.
fn divide(sentence: &Sentence, entries: &str) -> Option<Vec<Range<u64>>> {
    let (mut words, mut offsets) = (sentence.words(), Vec::new());
    for entry in entries.split_whitespace() {
        let range = |text: &str| {
            text.split_once('-').and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?))
        };
        let ranges: Vec<Range<u64>> = entry.split(',').map(range).collect::<Option<_>>()?;
        let letter = |index: usize| match &ranges[..] {
            [whole] => Some(whole.start + index as u64).filter(|at| whole.contains(at)).map(|at| at..at + 1),
            each => each.get(index).cloned(),
        };
        let mut done = 0;
        loop {
            let word = words.next()?;
            let (start, length) = (letter(done)?.start, word.form().chars().count());
            if !word.marks().contains(Marks::NO_SPACE_AFTER) {
                offsets.push(start..ranges.last()?.end);
                break;
            }
            done += length;
            offsets.push(start..letter(done.checked_sub(1)?)?.end);
        }
    }
    words.next().is_none().then_some(offsets)
}
