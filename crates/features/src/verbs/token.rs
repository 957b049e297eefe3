//! A verb token that counts, and its id.

use std::fmt;
use std::str::FromStr;

use diathesis_sentence::{Sentence, Word};
use diathesis_tuples::valency::{Contrast, Counted, Rules, Side, VerbUse};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::construction::Construction;
use super::error::VerbsError;
use super::facts::Facts;
use super::spellings::standard_name;
use super::switches::Switches;

/// A token as [`Counter::visit`](super::Counter::visit) finds it, with all that has been worked out of it.
#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    /// The key of its group and row.
    pub key: RowKey,
    /// The row in which it counts: its lemma, with its particle where those are split off.
    pub row: &'a str,
    /// If verbs share that row, the key of its own verb.
    pub member: Option<RowKey>,
    /// Its group; empty without groups.
    pub group: &'a str,
    /// The group of its sentence: the same, but without its sense.
    pub text_group: &'a str,
    /// The name of its file.
    pub file: &'a str,
    /// That file's genre.
    pub genre: &'a str,
    /// Its sentence.
    pub sentence: &'a Sentence,
    /// What the rules found.
    pub verb: &'a VerbUse<'a>,
    /// It is false for a token that is left out as no verbal use, which few collectors are given.
    pub counts: bool,
    pub(super) contrast: Option<&'a Contrast>,
    pub(super) facts: Facts,
}

impl Counted for Token<'_> {
    fn verb(&self) -> &VerbUse<'_> {
        self.verb
    }

    fn is_passive(&self) -> bool {
        Token::is_passive(self)
    }

    fn is_transitive(&self) -> bool {
        Token::is_transitive(self)
    }

    fn frame_name(&self) -> &'static str {
        self.frame_column().trim_start_matches("frame_")
    }
}

/// Stands for a group and a word, such as the verb of a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct RowKey(u64);

impl RowKey {
    /// The key of a verb's row, which is the same for all its spellings.
    #[inline]
    pub fn of_verb(group: &str, row: &str) -> Self {
        Self::new(group, &standard_name(row))
    }

    /// The key of the part of this row that has a name.
    pub(crate) fn and(self, name: &str) -> Self {
        Self(xxh3_64_with_seed(name.as_bytes(), self.0))
    }

    /// Without groups, `group` is empty.
    #[inline]
    pub fn new(group: &str, word: &str) -> Self {
        Self(xxh3_64_with_seed(word.as_bytes(), if group.is_empty() { 0 } else { xxh3_64(group.as_bytes()) }))
    }
}

impl<'a> Token<'a> {
    /// The token as it would count if it were used otherwise, unless a switch then leaves it out.
    pub fn used_as(&self, verb: &'a VerbUse<'a>, switches: Switches) -> Option<Self> {
        Some(Self { verb, facts: switches.facts(verb)?, ..*self })
    }

    /// The side that it is on, of the contrast whose rate is asked for.
    pub fn side(&self) -> Option<Side> {
        self.contrast?.side(self)
    }

    /// Whether the syntax rules read it.
    pub fn is_parsed(&self) -> bool {
        self.verb.rules == Rules::Syntax
    }

    /// Whether it is among the tokens of a construction.
    pub fn is(&self, construction: Construction) -> bool {
        self.facts.contains(construction.0)
    }

    /// Whether it counts as passive, as a bare participle may.
    pub fn is_passive(&self) -> bool {
        self.facts.contains(Facts::PASSIVE)
    }

    /// Whether it counts as transitive.
    pub fn is_transitive(&self) -> bool {
        self.facts.contains(Facts::TRANSITIVE)
    }

    /// The column of its complement frame, such as `frame_object`.
    pub fn frame_column(&self) -> &'static str {
        self.facts.frame_column()
    }

    /// A number that the tokens of one document, or of one stretch of unmarked text, share, and no others of the same reading.
    #[inline]
    pub fn document(&self) -> u64 {
        let sentence = self.sentence;
        let stretch = sentence.document_metadata.get(diathesis_sentence::STRETCH).unwrap_or_default();
        let file = xxh3_64(&sentence.place.source.to_le_bytes());
        xxh3_64_with_seed(stretch.as_bytes(), xxh3_64_with_seed(sentence.document.as_bytes(), file))
    }

    /// Its id: see [`TokenId::new`].
    pub fn id(&self) -> TokenId {
        TokenId::new(self.sentence.place.source, self.sentence, self.verb.index)
    }
}

/// The name of one word of a corpus. It is written as `t` and 16 hexadecimal digits, which no spreadsheet
/// takes for a number or a date.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TokenId(pub(super) u64);

impl TokenId {
    /// The id of the word at `index`.
    ///
    /// It hashes `file_key`, where the sentence stands in its file, the sentence's letters, and the number of
    /// characters before the word. So it depends on no tag, parse or division of the other words into tokens.
    /// If `file_key` is a hash of the file's content, neither does it depend on names or on the order of files.
    /// Copies of one file need different keys.
    pub fn new(file_key: u64, sentence: &Sentence, index: usize) -> Self {
        let characters = |words: usize| sentence.words().take(words).map(Word::form).flat_map(str::chars);
        let offset = characters(index).filter(|character| !character.is_whitespace()).count();
        let letters = characters(HASHED_WORDS).filter(|character| character.is_alphanumeric());
        let parts = [
            file_key,
            xxh3_64(sentence.document.as_bytes()),
            sentence.place.line,
            sentence.place.column,
            xxh3_64(letters.take(HASHED_LETTERS).collect::<String>().as_bytes()),
            offset as u64,
        ];
        Self(xxh3_64(parts.map(u64::to_le_bytes).as_flattened()))
    }
}

/// The start of a sentence is enough to tell it from another at its place, and bounds the time for each token.
const HASHED_LETTERS: usize = 200;
const HASHED_WORDS: usize = 10 * HASHED_LETTERS;

impl fmt::Display for TokenId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "t{:016x}", self.0)
    }
}

impl FromStr for TokenId {
    type Err = VerbsError;

    /// Ignores case and the spaces around it.
    fn from_str(text: &str) -> Result<Self, VerbsError> {
        let is_whole =
            |digits: &&str| digits.len() == 16 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let digits = text.trim().strip_prefix(['t', 'T']).filter(is_whole);
        let number = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
        number.map(Self).ok_or_else(|| VerbsError::TokenId(text.to_owned()))
    }
}
