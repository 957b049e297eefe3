//! A row for each role of a token.

use std::ops::Range;

use diathesis_sentence::{Marks, Sentence};
use diathesis_table::record;
use diathesis_tuples::valency::RoleSpan;

use super::linking::{slot_of, slots_of};
use super::scale::Grain;
use crate::verbs::Token;

record! {
    /// One role of a verb token, or a token that has none. Offsets count characters from the start of `line`.
    #[derive(Default)]
    #[non_exhaustive]
    RoleRow("roles", 1) {
        /// The token's id.
        token: String,
        /// The verb.
        verb: String,
        /// The verb as written.
        form: String,
        /// The line on which the sentence starts.
        line: u64,
        /// The verb's position in the sentence, from 1.
        position: usize,
        /// Its FrameNet frame, or `other`.
        frame: String,
        /// The role.
        role: Option<String>,
        /// Its words.
        text: Option<String>,
        /// Where they start in plain text.
        start: Option<u64>,
        /// Where they end, exclusively.
        end: Option<u64>,
        /// The slot that it fills in the active clause, `SUBJ` or `none`.
        slot: Option<String>,
        /// The chance that the row is right.
        confidence: f64,
        /// The chance that its frame is.
        frame_confidence: f64,
        /// Whether the role is one of its frame's core.
        core: Option<bool>,
        /// Where the verb starts.
        verb_start: Option<u64>,
        /// Where it ends.
        verb_end: Option<u64>,
        /// The file.
        file: String,
        /// The document within the file, else the file.
        document: String,
    }
}

impl RoleRow {
    /// The rows of a token that has a sense. `offsets` are those of each word of its sentence, or empty.
    pub fn of(token: &Token<'_>, offsets: &[Range<u64>]) -> Vec<Self> {
        let &Token { sentence, verb, file, .. } = token;
        let Some(sense) = verb.sense else { return Vec::new() };
        let chance = |confidence: f32| (f64::from(confidence) * 1e3).round() / 1e3;
        let (start, end) =
            (|word: usize| Some(offsets.get(word)?.start), |word: usize| Some(offsets.get(word)?.end));
        let blank = Self {
            token: token.id().to_string(),
            verb: token.row.to_owned(),
            form: verb.form.to_owned(),
            line: sentence.place.line,
            position: verb.index + 1,
            frame: sense.frame.to_owned(),
            confidence: chance(sense.confidence),
            frame_confidence: chance(sense.confidence),
            verb_start: start(verb.index),
            verb_end: end(verb.index),
            file: file.to_owned(),
            document: if sentence.document.is_empty() { file } else { &sentence.document }.to_owned(),
            ..Self::default()
        };
        // A piece that holds no argument, such as a relative pronoun, goes with the rest of its role.
        let slot = |role: &RoleSpan| {
            let within = verb.arguments.iter().filter(|argument| role.words.contains(&argument.head));
            slots_of(within, Grain::Slots).unwrap_or_else(|| slot_of(verb, role, Grain::Slots))
        };
        let row = |role: &RoleSpan| Self {
            role: Some(role.name.to_owned()),
            text: Some(text(sentence, role.words.clone())),
            start: start(role.words.start),
            end: end(role.words.end.saturating_sub(1)),
            slot: Some(slot(role).into()),
            confidence: chance(role.confidence),
            core: Some(role.is_core),
            ..blank.clone()
        };
        if sense.roles.is_empty() { vec![blank] } else { sense.roles.iter().map(row).collect() }
    }
}

fn text(sentence: &Sentence, words: Range<usize>) -> String {
    let words = words.map_while(|index| sentence.word(index));
    let pieces = words
        .flat_map(|word| [word.form(), if word.marks().contains(Marks::NO_SPACE_AFTER) { "" } else { " " }]);
    String::from_iter(pieces).trim_end().to_owned()
}
