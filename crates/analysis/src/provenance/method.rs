//! What a command adds to a paragraph of methods.

pub(crate) const STEVENSON: &str = "Stevenson, Merlo, Kariaeva and Whitehouse (1999). Supervised Learning of Lexical \
                                    Semantic Verb Classes Using Frequency Distributions.";
pub(crate) const MERLO: &str = "Merlo and Stevenson (2001). Automatic Verb Classification Based on Statistical \
                                Distributions of Argument Structure. Computational Linguistics 27(3).";

/// What a paragraph of methods must know of a command.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Method {
    /// Whether its table rests on valencies, and so on the lexicon.
    pub is_about_valency: bool,
    /// Whether it gives rates of transitivity, or the tokens behind them.
    pub has_transitivity: bool,
    /// Whether its statistics allow for tokens clustering in documents.
    pub is_clustered: bool,
    /// How its statistics are worked out.
    pub statistics: &'static str,
    /// What is said instead of a text that is one document.
    pub of_one_document: Option<&'static str>,
    /// The works to cite.
    pub works: &'static [&'static str],
}

impl Method {
    /// Nothing to say.
    pub const NONE: Self = Self {
        is_about_valency: false,
        has_transitivity: false,
        is_clustered: false,
        statistics: "",
        of_one_document: None,
        works: &[],
    };

    /// Valencies, with no statistics.
    pub const VALENCY: Self = Self { is_about_valency: true, ..Self::NONE };

    /// Shares of valencies, with intervals.
    pub const SHARES: Self = Self {
        is_clustered: true,
        statistics: "Intervals are 95% Wilson intervals at an effective sample size that allows for tokens clustering in \
                     documents.",
        of_one_document: Some(
            "Intervals are 95% Wilson intervals, which take the tokens of the one document as independent.",
        ),
        ..Self::VALENCY
    };
}
