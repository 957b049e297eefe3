//! Why verbs could not be counted.

use diathesis_table::TableError;

use super::facts::CONSTRUCTIONS;

pub(super) const MAX_SHARES: usize = 20;

/// Why verbs could not be counted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerbsError {
    /// Tokens were to be drawn of a verb to which its list adds forms.
    #[error(
        "the verb list adds forms to `{0}`, which a draw of tokens cannot find; leave out the forms or the limit on tokens"
    )]
    DrawOfAddedForms(String),
    /// No construction has this name.
    #[error("`{0}` is no construction; choose from {names}", names = CONSTRUCTIONS.map(|(name, _)| name).join(", "))]
    Construction(String),
    /// The shares of the size curve are out of range.
    #[error("`shares` takes at most {MAX_SHARES} numbers, each above 0 and at most 1")]
    Shares,
    /// A feature was told to use syntax rules on text that has no parse.
    #[error(
        "`aggregate.rules.{0}` is \"syntax\", but some of the text has no parse; parse it, or choose \"auto\" or \"surface\""
    )]
    NoParse(&'static str),
    /// Features of valency were asked for, and this many tokens have no parse.
    #[error(
        "a set-up has features of valency, but {0} tokens have no parse; set `annotate.parse_tagged = true`"
    )]
    EvidenceNeedsParse(u64),
    /// There are too many verbs to find the components of their fillers.
    #[error(
        "the `fillers` features take at most {limit} verbs, and there are {verbs}; list fewer, or leave `fillers` out"
    )]
    TooManyForFillers {
        /// The verbs to be counted.
        verbs: usize,
        /// The most that can be.
        limit: usize,
    },
    /// A sketch has more fillers than this limit.
    #[error("the sketch would have more than {0} rows; list fewer verbs with --verbs, or leave out --by")]
    TooManyFillers(usize),
    /// The groups and their verbs make more rows than this limit.
    #[error(
        "the table would have more than {0} rows, one for each group and verb; list fewer verbs, group by a key with fewer values, or count a part of the corpus at a time"
    )]
    TooManyRows(usize),
    /// A trend would keep more counts than this limit.
    #[error(
        "the trend would keep more than {0} counts, one for each verb, document and rate; list fewer verbs or measures"
    )]
    TooManyCells(usize),
    /// This text is not the id of a token.
    #[error(
        "`{0}` is no token id, which is a `t` and 16 hexadecimal digits; copy it from the `token` column"
    )]
    TokenId(String),
    /// The table could not be built.
    #[error(transparent)]
    Table(#[from] TableError),
}
