//! The conventions in which speech is written down.

/// How a transcript marks what is not words.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::extract) enum Notation {
    /// Ordinary spelling, with comments, doubts and removed names in brackets.
    #[default]
    Plain,
    /// Subtitles, where all that stands in brackets is a sound.
    Captions,
    /// Conversation analysis: `[overlap]`, `(0.4)`, `((comment))`, `ga:ve`, `.hh`, `=` between latched words.
    Jefferson,
    /// The Santa Barbara corpus: much as Jefferson's, with `ga=ve`, `(H)`, `<Q quality Q>` and `@` for laughter.
    DuBois,
    /// TalkBank's: codes in square brackets, which are about the last word or `<group>`.
    Chat,
    /// Marks are tags, as in ICE, and brackets are part of the text.
    Tags,
}

impl Notation {
    /// The notation of some turns. It is not the plain one if another's marks come in one turn in thirty.
    pub(in crate::extract) fn of<'a>(turns: impl Iterator<Item = &'a str>) -> Self {
        let (mut all, mut jefferson, mut du_bois, mut chat) = (0, 0, 0, 0);
        for text in turns.filter(|text| !text.is_empty()) {
            let has = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
            let is_lengthened = |mark| {
                text.as_bytes().windows(3).any(|bytes| {
                    bytes[0].is_ascii_lowercase()
                        && bytes[1] == mark
                        && (bytes[2].is_ascii_lowercase() || bytes[2] == mark)
                })
            };
            all += 1;
            chat += usize::from(has(&[
                "[/]", "[//]", "[: ", "[= ", "[=! ", "[+ ", "[<]", "[>]", "&=", "&-", "+/.", "+...",
            ]));
            jefferson += usize::from(
                has(&["(.)", "(0.", "(1.", ".hh", "↑", "↓", "°h", "((", " ]"]) || is_lengthened(b':'),
            );
            du_bois +=
                usize::from(has(&["(H)", "(Hx)", "(TSK)", "<@", "@@", "=,"]) || text.starts_with(".. "));
            du_bois += usize::from(is_lengthened(b'=') && !has(&["://"]));
        }
        match jefferson.max(du_bois).max(chat) * 30 {
            signs if signs == 0 || signs < all => Self::Plain,
            _ if chat > 0 && chat * 2 >= jefferson.max(du_bois) => Self::Chat,
            _ if du_bois > jefferson => Self::DuBois,
            _ => Self::Jefferson,
        }
    }

    /// Whether marks of delivery stand within words, and square brackets hold overlapping speech.
    pub(super) fn is_detailed(self) -> bool {
        matches!(self, Self::Jefferson | Self::DuBois)
    }
}
