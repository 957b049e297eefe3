//! Faults in the data: each has a short code and an address, and all are counted.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::limits::LISTED_PROBLEMS;

/// A kind of fault. Stored files hold the position of a variant, so new variants go at the end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Code {
    /// A file's format or tagset cannot be told, so none of it is read.
    UnreadFile,
    /// A row lacks columns or is out of sequence.
    BadRow,
    /// A head is missing or out of range.
    BadHead,
    /// Heads form a cycle.
    Cycle,
    /// Brackets do not form a tree of tagged words.
    BadTree,
    /// XML is malformed.
    BadXml,
    /// A sentence or word is past the limit on length.
    TooLong,
    /// A tree is past the limit on nesting.
    TooDeep,
    /// The text is not UTF-8, and its encoding was guessed.
    Encoding,
    /// A multiword range covers fewer than two words.
    BadRange,
    /// A word has no tag.
    NoTag,
    /// A tag is not of the file's tagset.
    UnknownTag,
    /// A tag has no word.
    EmptyWord,
    /// A very long sentence of plain text was split.
    Split,
    /// Text stands outside any tree.
    StrayText,
    /// A word of plain text was rejoined across a line break, and whether it keeps its hyphen was guessed.
    Hyphen,
    /// A sentence lies beside a gap in the text, such as COCA's ten `@` or CHAT's `xxx`, and is left out.
    Gap,
    /// Words that a speaker took back are not counted.
    Disfluency,
    /// Something that is no part of the running text is left out: a sound caption, a note, a licence, an empty row.
    LeftOut,
    /// A table could be read in several ways, and the likeliest was taken.
    Guess,
    /// A parse has labels that no rule knows, so only its tags are used.
    UnknownLabels,
    /// A parse has heads but no labels, which were guessed.
    GuessedLabels,
    /// Tags of no known tagset were passed over for the universal columns.
    UnknownTagset,
    /// Neither a tag nor a feature gives a verb's form, which was guessed.
    GuessedTags,
    /// A file or sentence is not English, so only its universal columns are used.
    NotEnglish,
    /// A table of tokens lacks some words of a sentence.
    MissingWords,
    /// A page of a PDF is a picture, is damaged, or has illegible fonts.
    UnreadPage,
    /// A sentence of plain text is in a language that the parser does not read, and is left out.
    OtherLanguage,
}

impl Code {
    /// The code as it is printed.
    pub fn name(self) -> &'static str {
        match self {
            Self::UnreadFile => "unread-file",
            Self::BadRow => "bad-row",
            Self::BadHead => "bad-head",
            Self::Cycle => "cycle",
            Self::BadTree => "bad-tree",
            Self::BadXml => "bad-xml",
            Self::TooLong => "too-long",
            Self::TooDeep => "too-deep",
            Self::Encoding => "encoding",
            Self::BadRange => "bad-range",
            Self::NoTag => "no-tag",
            Self::UnknownTag => "unknown-tag",
            Self::EmptyWord => "empty-word",
            Self::Split => "split",
            Self::StrayText => "stray-text",
            Self::Hyphen => "hyphen",
            Self::Gap => "gap",
            Self::Disfluency => "disfluency",
            Self::LeftOut => "left-out",
            Self::Guess => "guess",
            Self::UnknownLabels => "unknown-labels",
            Self::GuessedLabels => "guessed-labels",
            Self::UnknownTagset => "unknown-tagset",
            Self::GuessedTags => "guessed-tags",
            Self::NotEnglish => "not-english",
            Self::MissingWords => "missing-words",
            Self::UnreadPage => "unread-page",
            Self::OtherLanguage => "other-language",
        }
    }

    /// Whether the text that it is about is not counted, because it is damaged or by design.
    pub fn leaves_out(self) -> bool {
        self.is_damage() || matches!(self, Self::Gap | Self::Disfluency | Self::LeftOut | Self::OtherLanguage)
    }

    /// Whether a sentence or file is skipped because it is damaged. The other codes are warnings.
    pub fn is_damage(self) -> bool {
        use Code::{BadHead, BadRow, BadTree, BadXml, Cycle, TooDeep, TooLong, UnreadFile, UnreadPage};
        matches!(
            self,
            UnreadFile | UnreadPage | BadRow | BadHead | Cycle | BadTree | BadXml | TooLong | TooDeep
        )
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One fault.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// Its kind.
    pub code: Code,
    /// The key of the file.
    pub source: u64,
    /// The line, from 1.
    pub line: u64,
    /// What is wrong.
    pub message: String,
}

/// The faults of some input: a count of each kind, and the first of each kind in full.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problems {
    listed: Vec<Problem>,
    counts: BTreeMap<Code, u64>,
}

impl Problems {
    /// The first [`LISTED_PROBLEMS`] of each kind, in reading order.
    pub fn listed(&self) -> &[Problem] {
        &self.listed
    }

    /// How many there are of each kind.
    pub fn counts(&self) -> impl Iterator<Item = (Code, u64)> {
        self.counts.iter().map(|(&code, &count)| (code, count))
    }

    /// The first problem that cost a sentence or a file.
    pub fn first_damage(&self) -> Option<&Problem> {
        self.listed.iter().find(|problem| problem.code.is_damage())
    }

    /// The problems of several parts, as if their files had been read in the order of their keys.
    pub fn by_source<'a>(parts: impl Iterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        for part in parts {
            all.listed.extend_from_slice(&part.listed);
            part.counts().for_each(|(code, count)| *all.counts.entry(code).or_default() += count);
        }
        all.listed.sort_by_key(|problem| problem.source);
        let mut capped = Self::default();
        capped.append(all);
        capped
    }

    /// Adds the problems of later input.
    pub fn append(&mut self, later: Self) {
        let mut counts = self.counts.clone();
        for problem in later.listed {
            let count = counts.entry(problem.code).or_default();
            *count += 1;
            if *count <= LISTED_PROBLEMS {
                self.listed.push(problem);
            }
        }
        for (code, count) in later.counts {
            *self.counts.entry(code).or_default() += count;
        }
    }

    /// Counts a fault.
    pub fn add(&mut self, code: Code, source: u64, line: u64, message: fmt::Arguments<'_>) {
        let count = self.counts.entry(code).or_default();
        *count += 1;
        if *count <= LISTED_PROBLEMS {
            self.listed.push(Problem { code, source, line, message: message.to_string() });
        }
    }
}
