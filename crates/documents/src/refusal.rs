//! Why a file is not read, and what would help.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why a file is not read. Stored files hold the position of a variant, so new variants go at the end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// It holds nothing.
    Empty,
    /// It is sound, a picture, an archive or the like.
    NotText,
    /// diathesis wrote it.
    OwnOutput,
    /// It is XML or the like, of no known kind. Such files often describe a corpus.
    Markup,
    /// It is a table that lists words.
    WordList,
    /// It is a table without a column of running text.
    NoColumn,
    /// It is a table with several such columns, or without the one that is named.
    UnclearColumn,
    /// It looks like code, a log or a list. Looks can deceive.
    NotProse,
    /// It holds tags or tokens in a layout that is not known.
    UnknownLayout,
    /// It holds tags among its words, in such a layout.
    StrayTags,
    /// Its tagset cannot be told.
    UnknownTagset,
    /// Its tags do not give a verb's form.
    UniversalTags,
    /// It has tags, but its words are missing.
    NoWords,
    /// It is of a known kind, and does not open.
    Damaged,
    /// It is a document of a kind that is not read, or is locked.
    OtherDocument,
    /// It holds pictures of text.
    Scanned,
    /// The user's converter failed on it.
    NotConverted,
    /// The release that refused it stored only a message.
    Unrecorded,
}

/// The option that makes a refused file readable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Remedy {
    /// `--format`.
    NameFormat,
    /// `--tagset`.
    NameTagset,
    /// `--text-column`.
    NameColumn,
    /// `--pre`.
    Convert,
}

impl Reason {
    /// Whether the file seems to be a corpus, so that leaving it out loses data.
    pub fn loses_data(self) -> bool {
        !matches!(
            self,
            Self::Empty | Self::NotText | Self::OwnOutput | Self::Markup | Self::WordList | Self::NoColumn
        )
    }

    /// Whether the file may hold text, so that it matters how much of an input is left out for this reason.
    pub fn may_hold_text(self) -> bool {
        self.loses_data() || self == Self::Markup
    }

    /// What the user can say to have the file read. Without one, the file itself must change.
    pub fn remedy(self) -> Option<Remedy> {
        match self {
            Self::Markup | Self::NotProse | Self::StrayTags => Some(Remedy::NameFormat),
            Self::UnknownTagset => Some(Remedy::NameTagset),
            Self::NoColumn | Self::UnclearColumn => Some(Remedy::NameColumn),
            Self::OtherDocument | Self::NotConverted => Some(Remedy::Convert),
            _ => None,
        }
    }

    /// A refusal for this reason, in these words.
    pub fn refusal(self, message: impl Into<String>) -> Refusal {
        Refusal { reason: self, message: message.into() }
    }
}

/// That a file is not read. It is displayed in words that quote nothing of the file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    /// Why.
    pub reason: Reason,
    /// The reason and the remedy, for the terminal. It may quote a heading, a tag or what a library said.
    pub message: String,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.reason {
            Reason::NoColumn => "it is a table without a column of running text",
            Reason::UnclearColumn => "it is a table whose column of text cannot be told",
            Reason::UnknownLayout => "its tags or tokens are in a layout that is not known",
            Reason::UnknownTagset => "its tagset cannot be told",
            Reason::Damaged => "it is damaged or cut short",
            Reason::NotConverted => "its converter failed on it",
            _ => return f.write_str(&self.message),
        })?;
        f.write_str(match self.reason.remedy() {
            Some(Remedy::NameFormat) => "; name its format with --format",
            Some(Remedy::NameTagset) => "; name it with --tagset",
            Some(Remedy::NameColumn) => "; name one with --text-column",
            Some(Remedy::Convert) => "; check --pre",
            None => "",
        })
    }
}
