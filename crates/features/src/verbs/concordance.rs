//! The tokens behind a count, each in its sentence.

use diathesis_sentence::{Place, Sentence, Word};
use diathesis_tuples::valency::{Argument, Standing};
use xxhash_rust::xxh3::xxh3_64;

use super::construction::Construction;
use super::counter::{Counter, Seen};
use super::sample::TokenSample;
use super::token::{Token, TokenId};

diathesis_table::record! {
    /// One verb token in its sentence.
    TokenRow("tokens", 1) {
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
    }
}

/// A token and where it stands.
#[derive(Debug, Clone)]
pub struct Line {
    place: Place,
    id: TokenId,
    /// The token.
    pub row: TokenRow,
}

/// Which tokens to list, and how much of their sentences.
#[derive(Debug, Clone)]
pub struct Concordance {
    /// What counts.
    pub counter: Counter,
    /// A token is listed if it is of every one of these.
    pub constructions: Vec<Construction>,
    /// The most words to show on each side of the verb.
    pub width: usize,
}

impl Concordance {
    /// The tokens of these sentences. `file_of` names a source.
    pub fn lines(&self, sentences: &[Sentence], file_of: &dyn Fn(u64) -> String) -> (Vec<Line>, Seen) {
        let (mut lines, mut seen) = (Vec::new(), Seen::default());
        for sentence in sentences {
            self.counter.visit(sentence, &mut seen, |token| {
                let row = self.line(token, || file_of(sentence.place.source));
                lines.extend(row.map(|row| Line {
                    place: sentence.place,
                    id: token.id(xxh3_64(row.file.as_bytes())),
                    row,
                }));
            });
        }
        (lines, seen)
    }

    /// The row of a token that [`Counter::visit`] found, if it is to be listed. `file` names its file.
    pub fn line(&self, token: &Token<'_, '_>, file: impl FnOnce() -> String) -> Option<TokenRow> {
        self.constructions.iter().all(|&construction| token.is(construction)).then(|| self.row(token, file()))
    }

    fn row(&self, token: &Token<'_, '_>, file: String) -> TokenRow {
        let (sentence, tuple) = (token.sentence, token.verb);
        let head = |argument: &Argument<'_>| argument.form.to_owned();
        TokenRow {
            verb: token.row.to_owned(),
            form: tuple.form.to_owned(),
            tag: tuple.tag.as_str().to_owned(),
            voice: tuple.voice.as_str().to_owned(),
            passive: token.is_passive(),
            transitive: token.is_transitive(),
            frame: token.frame().to_owned(),
            subject: tuple.subject().map(head),
            object: tuple.object().map(head),
            particle: tuple.particle.as_deref().map(str::to_owned),
            preposition: tuple.preposition().map(str::to_owned),
            measure: tuple.measure,
            adjectival: tuple.standing == Standing::Adjectival,
            rules: tuple.rules.as_str().to_owned(),
            document: if sentence.document.is_empty() { file.clone() } else { sentence.document.clone() },
            file,
            sentence: sentence_name(sentence),
            line: sentence.place.line,
            position: tuple.index + 1,
            context: context(sentence, tuple.index, self.width),
        }
    }
}

pub(super) fn sentence_name(sentence: &Sentence) -> String {
    match sentence.place {
        _ if !sentence.id.is_empty() => sentence.id.clone(),
        Place { line, column: 0, .. } => line.to_string(),
        Place { line, column, .. } => format!("{line}:{column}"),
    }
}

fn context(sentence: &Sentence, verb: usize, width: usize) -> String {
    let (start, end) = (verb.saturating_sub(width), verb.saturating_add(width).saturating_add(1));
    let marked = format!("[{}]", sentence.word(verb).map_or("", Word::form));
    let words = (start..end).map_while(|index| sentence.word(index));
    let shown = words.map(|word| if word.index() == verb { &marked } else { word.form() });
    let (before, after) = ((start > 0).then_some("…"), (end < sentence.len()).then_some("…"));
    before.into_iter().chain(shown).chain(after).collect::<Vec<_>>().join(" ")
}

/// A seeded sample of each verb's [`Line`]s. Every token has the same chance, whatever the order of the files.
///
/// It knows a file by its name. A [`TokenSample`] can know it by its content, and so survive a rename.
#[derive(Debug)]
pub struct Sample(TokenSample<Line>);

impl Sample {
    /// An empty sample of at most `size` tokens a verb.
    pub fn new(size: usize, seed: u64) -> Self {
        Self(TokenSample::new(size, seed))
    }

    /// Offers tokens, in any order.
    pub fn add(&mut self, lines: Vec<Line>) {
        for line in lines {
            self.0.offer("", &line.row.verb.clone(), line.id, line);
        }
    }

    /// The sample, by verb and file, and then in reading order.
    pub fn rows(self) -> Vec<TokenRow> {
        let mut lines = self.0.into_items();
        lines.sort_by_cached_key(|Line { place, row, .. }| {
            (row.verb.clone(), row.file.clone(), *place, row.position)
        });
        lines.into_iter().map(|line| line.row).collect()
    }
}
