//! The one model of talk: turns, and the utterances that they make.
//!
//! A format may cut a sentence into several turns: cues, intonation units, or lines around a listener's *mhm*.

use std::collections::VecDeque;
use std::ops::Range;

use diathesis_decode::lists;
use diathesis_sentence::Metadata;
use rustc_hash::FxHashMap;

use super::marks::{self, Word};
use super::notation::Notation;
use crate::extract::blocks::{Extract, spoken_by};
use crate::limits::KEYS;
use crate::stops::{GAP, has_stop};

/// No sentence runs over a silence of this many seconds.
pub(in crate::extract) const LONGEST_PAUSE: f64 = 5.0;

/// A sentence may go on after others have said this many words.
const INTERJECTION: usize = 3;

/// An utterance takes no further turn once it has this many words.
const UTTERANCE_WORDS: usize = 10_000;

/// Words that end no sentence.
pub(super) const DANGLING: &str = "a an the my your our their and or but because mr. mrs. ms. dr. st.";

/// Something that a speaker says, as the file has it.
#[derive(Debug, Clone, Default)]
pub(in crate::extract) struct Turn<'a> {
    /// Empty if the speaker has no name. `None` is whoever's sentence this goes on with, or else nobody known.
    pub speaker: Option<&'a str>,
    /// Its start and end, in seconds.
    pub time: Option<Range<f64>>,
    /// The line on which the text starts. Its line breaks are the file's.
    pub line: u64,
    pub text: &'a str,
    pub link: Link,
}

/// Whether a turn goes on with its speaker's last, if that has no stop.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::extract) enum Link {
    /// It never does, since the format marks utterances.
    #[default]
    New,
    /// It does if commas, capitals or the last word show the sentence to be unfinished.
    IfUnfinished,
    /// It does, since the format cuts anywhere.
    Continued,
}

/// Takes turns, and gives their sentences to an [`Extract`].
#[derive(Debug, Default)]
pub(in crate::extract) struct Talk {
    notation: Notation,
    /// The last utterances, which may yet go on.
    held: VecDeque<Utterance>,
    speakers: FxHashMap<String, Metadata>,
}

#[derive(Debug)]
struct Utterance {
    speaker: String,
    end: Option<f64>,
    words: Vec<Word>,
}

impl Talk {
    pub fn new(notation: Notation) -> Self {
        Self { notation, ..Self::default() }
    }

    /// Says more about a speaker, such as their age.
    pub(super) fn describe<'a>(&mut self, speaker: &str, fields: impl Iterator<Item = (&'a str, &'a str)>) {
        if self.speakers.len() < KEYS {
            let metadata = self.speakers.entry(speaker.to_owned()).or_insert_with(|| spoken_by(speaker));
            fields.for_each(|(key, value)| metadata.insert(key, value));
        }
    }

    pub fn say(&mut self, turn: Turn<'_>, out: &mut Extract) {
        let words = marks::words(turn.text, turn.line, self.notation, out);
        self.add(&turn, words, out);
    }

    /// Takes a turn whose text is a quotation. It goes on with the speaker's last if that `introduces` it.
    pub(super) fn quote(&mut self, turn: Turn<'_>, introduces: bool, out: &mut Extract) {
        let mut words = marks::words(turn.text, turn.line, self.notation, out);
        words.first_mut().into_iter().for_each(|first| first.text.insert(0, '"'));
        words.last_mut().into_iter().for_each(|last| last.text.push('"'));
        if introduces {
            self.run_on(",");
        }
        self.add(&Turn { link: if introduces { Link::Continued } else { Link::New }, ..turn }, words, out);
    }

    /// Puts `marks` in place of the stop that ends the last utterance, so that the next turn can go on with it.
    pub(super) fn run_on(&mut self, marks: &str) {
        if let Some(words) = self.held.back_mut().map(|last| &mut last.words) {
            words.pop_if(|last| !last.text.contains(char::is_alphanumeric) && last.text != GAP);
            words.last_mut().into_iter().for_each(|last| last.text.push_str(marks));
        }
    }

    fn add(&mut self, turn: &Turn<'_>, mut words: Vec<Word>, out: &mut Extract) {
        let Some(first) = words.first_mut() else {
            return if turn.link == Link::New {
                self.finish(out)
            };
        };
        let resumes = first.text.starts_with(char::is_lowercase)
            || first.text.starts_with("..")
            || first.text.starts_with('…');
        if first.text.len() > 1 {
            first.text = first.text.trim_start_matches(['.', '…']).to_owned();
        }
        let end = turn.time.as_ref().map(|time| time.end);
        match self.continued_by(turn, resumes, &words).and_then(|index| self.held.get_mut(index)) {
            Some(utterance) => {
                if let Some(last) = utterance.words.last_mut() {
                    last.text.truncate(without_dots(&last.text).len());
                }
                utterance.words.append(&mut words);
                utterance.end = end;
            }
            None => {
                self.held.push_back(Utterance {
                    speaker: turn.speaker.unwrap_or_default().into(),
                    end,
                    words,
                });
                self.hand_over(INTERJECTION + 1, out);
            }
        }
    }

    /// The held utterance with which a turn goes on. It `resumes` if it starts with dots or a small letter.
    fn continued_by(&self, turn: &Turn<'_>, resumes: bool, words: &[Word]) -> Option<usize> {
        let index =
            self.held.iter().rposition(|held| turn.speaker.is_none_or(|name| name == held.speaker))?;
        let (held, between) = (&self.held[index], self.held.range(index + 1..));
        let between: usize = between.map(|other| other.words.len()).sum();
        let pause = turn.time.as_ref().zip(held.end).map_or(0.0, |(time, end)| time.start - end);
        let (first, last) = (&held.words.first()?.text, &held.words.last()?.text);
        let is_dangling = lists(DANGLING, last);
        let is_open = is_dangling || !has_stop(last) || (resumes && without_dots(last) != last);
        // Where sentences have no capitals and no stops, a small letter shows nothing.
        let is_punctuated =
            (first.starts_with(char::is_uppercase) && first != "I" && !first.starts_with("I'"))
                || (between == 0 && words.iter().any(|word| word.text.ends_with('.')));
        let goes_on = match turn.link {
            Link::New => false,
            Link::Continued if between == 0 => true,
            _ => is_dangling || last.ends_with(',') || (resumes && is_punctuated),
        };
        let is_near = between <= INTERJECTION && pause <= LONGEST_PAUSE && held.words.len() < UTTERANCE_WORDS;
        (is_open && goes_on && is_near).then_some(index)
    }

    /// Hands over all that is held.
    pub fn finish(&mut self, out: &mut Extract) {
        self.hand_over(0, out);
    }

    fn hand_over(&mut self, kept: usize, out: &mut Extract) {
        for Utterance { speaker, words, .. } in self.held.drain(..self.held.len().saturating_sub(kept)) {
            out.start_turn(self.speakers.get(&speaker).cloned().unwrap_or_else(|| spoken_by(&speaker)));
            let (mut starts_sentence, mut last_line) = (true, 0);
            for (index, Word { line, text }) in words.iter().enumerate() {
                let next = words.get(index + 1).map(|next| &next.text);
                let is_punctuation = |text: &str| text.chars().all(|mark| ".,;?!".contains(mark));
                let stands_alone =
                    || next.is_none_or(|next| next.starts_with(char::is_uppercase) || is_punctuation(next));
                if starts_sentence && text == GAP && stands_alone() {
                    out.leave_out(*line, "...", "speech that was not transcribed");
                } else if !(starts_sentence && is_punctuation(text)) {
                    if std::mem::replace(&mut last_line, *line) != *line {
                        out.end_line();
                    }
                    out.write_at(*line, " ");
                    out.write_at(*line, text);
                    starts_sentence = has_stop(text) && !lists(DANGLING, text);
                    // These notations start no sentence with a capital.
                    if starts_sentence && self.notation.is_detailed() {
                        out.end_block();
                    }
                }
            }
            out.end_block();
        }
    }
}

fn without_dots(word: &str) -> &str {
    word.strip_suffix("...").or_else(|| word.strip_suffix('…')).unwrap_or(word)
}
