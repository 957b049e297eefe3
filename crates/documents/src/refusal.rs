//! Why a file is not read, and what would help.

/// Why a file is not read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
}

impl Reason {
    /// Whether the file seems to be a corpus, so that leaving it out loses data.
    pub fn loses_data(self) -> bool {
        !matches!(
            self,
            Self::Empty | Self::NotText | Self::OwnOutput | Self::Markup | Self::WordList | Self::NoColumn
        )
    }

    /// What the user can say to have the file read. Without one, the file itself must change.
    pub fn remedy(self) -> Option<Remedy> {
        match self {
            Self::Markup | Self::NotProse | Self::StrayTags => Some(Remedy::NameFormat),
            Self::UnknownTagset => Some(Remedy::NameTagset),
            Self::NoColumn | Self::UnclearColumn => Some(Remedy::NameColumn),
            _ => None,
        }
    }

    /// A refusal for this reason, in these words.
    pub fn refusal(self, message: impl Into<String>) -> Refusal {
        Refusal { reason: self, message: message.into() }
    }
}

/// That a file is not read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal {
    /// Why.
    pub reason: Reason,
    /// The reason and the remedy, for people. No code looks into it.
    pub message: String,
}
