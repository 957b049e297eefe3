//! The tokens behind a count, each in its sentence.

use diathesis_sentence::{Place, Sentence, Word};
use diathesis_table::{Column, Table, TableError};
use diathesis_tuples::valency::{Argument, Standing};

use crate::verbs::Token;

diathesis_table::record! {
    /// One verb token in its sentence.
    TokenRow("tokens", 3, with_verb_group, with_sense) {
        /// The row of the profile in which it counts: its lemma, with its particle where those are split off.
        verb: String,
        /// The verb as written.
        form: String,
        /// Its Penn tag.
        tag: String,
        /// `active`, `passive` or `bare`.
        voice: String,
        /// Whether it counts as passive, as a bare participle may.
        passive: bool,
        /// Whether it counts as transitive.
        transitive: bool,
        /// Its complement frame.
        frame: String,
        /// The head of the subject, as written.
        subject: Option<String>,
        /// The head of the object, as written.
        object: Option<String>,
        /// The particle.
        particle: Option<String>,
        /// The following preposition.
        preposition: Option<String>,
        /// Whether a phrase of measure or time follows.
        measure: bool,
        /// Whether it is a participle used as an adjective.
        adjectival: bool,
        /// `surface` or `syntax`.
        rules: String,
        /// The file.
        file: String,
        /// The document within the file, else the file.
        document: String,
        /// The corpus's name for the sentence, else its line and, after a colon, any column.
        sentence: String,
        /// The line on which the sentence starts.
        line: u64,
        /// The verb's position in the sentence, from 1.
        position: usize,
        /// The sentence, with the verb in square brackets.
        context: String,
        /// Its id.
        token: String,
        /// Its valency.
        valency: String,
        /// The prepositions of its `PP` slots.
        prepositions: String,
        /// Whether it is a verbal use.
        verbal: bool,
        /// The lemma of its closest auxiliary.
        auxiliary: Option<String>,
        /// Whether it is negated.
        negated: Option<bool>,
        /// Whether it is a command.
        imperative: Option<bool>,
        /// Its FrameNet frame, or `other`.
        sense: Option<String>,
    }
}

/// Version 1 knew nothing of these.
fn with_verb_group(table: Table) -> Result<Table, TableError> {
    let (texts, flags) = (Column::Text(vec![None; table.height()]), Column::Bool(vec![None; table.height()]));
    table.with("auxiliary", texts)?.with("negated", flags.clone())?.with("imperative", flags)
}

/// Version 2 knew no senses.
pub(super) fn with_sense(table: Table) -> Result<Table, TableError> {
    let senses = Column::Text(vec![None; table.height()]);
    table.with("sense", senses)
}

impl TokenRow {
    /// Shows at most `width` words on each side of the verb.
    pub fn of(token: &Token<'_>, width: usize) -> Self {
        let &Token { sentence, verb, file, .. } = token;
        let head = |argument: &Argument<'_>| argument.form.to_string();
        Self {
            verb: token.row.to_owned(),
            form: verb.form.to_string(),
            tag: verb.tag.as_str().to_owned(),
            voice: verb.voice.as_str().to_owned(),
            passive: token.is_passive(),
            transitive: token.is_transitive(),
            frame: token.frame_column().trim_start_matches("frame_").to_owned(),
            subject: verb.subject().map(head),
            object: verb.object().map(head),
            particle: verb.particle.as_deref().map(str::to_owned),
            preposition: verb.preposition().map(str::to_owned),
            measure: verb.measure,
            adjectival: verb.standing == Standing::Adjectival,
            rules: verb.rules.as_str().to_owned(),
            file: file.to_owned(),
            document: if sentence.document.is_empty() { file } else { &sentence.document }.to_owned(),
            sentence: match sentence.place {
                _ if !sentence.id.is_empty() => sentence.id.clone(),
                Place { line, column: 0, .. } => line.to_string(),
                Place { line, column, .. } => format!("{line}:{column}"),
            },
            line: sentence.place.line,
            position: verb.index + 1,
            context: context(sentence, verb.index, width),
            token: token.id().to_string(),
            valency: verb.valency.to_string(),
            prepositions: verb.prepositions(),
            verbal: verb.is_verbal(),
            auxiliary: verb.auxiliary.as_deref().map(str::to_owned),
            negated: Some(verb.negated),
            imperative: Some(verb.imperative),
            sense: verb.sense.map(|sense| sense.frame.to_owned()),
        }
    }
}

/// At most `width` words on each side of the verb, which stands in square brackets.
pub fn context(sentence: &Sentence, verb: usize, width: usize) -> String {
    let (start, end) = (verb.saturating_sub(width), verb.saturating_add(width).saturating_add(1));
    let marked = format!("[{}]", sentence.word(verb).map_or("", Word::form));
    let words = (start..end).map_while(|index| sentence.word(index));
    let shown = words.map(|word| if word.index() == verb { &marked } else { word.form() });
    let (before, after) = ((start > 0).then_some("…"), (end < sentence.len()).then_some("…"));
    before.into_iter().chain(shown).chain(after).collect::<Vec<_>>().join(" ")
}
