//! What typesetting leaves in plain text: ligatures, soft hyphens, dashes, italics, and words broken at a line end.

use std::borrow::Cow;

use diathesis_sentence::composed;
use memchr::{memchr, memchr2, memmem};

const SOFT_HYPHEN: char = '\u{ad}';

/// The letters of U+FB00 to U+FB06.
const LIGATURES: [&str; 7] = ["ff", "fi", "fl", "ffi", "ffl", "st", "st"];

/// Words that start a compound more often than they are the first syllable of a word.
const COMPOUND_STARTS: &str = "well ill self half non quasi long short high low full best better old \
                               two three twenty thirty forty fifty sixty seventy eighty ninety";

/// Endings that make one word of those, as in *selfish*.
const ENDINGS: &str = "ness nesses ish less er ers est ly ing ed";

/// A token with its ligatures spelt out, its accents composed, and without soft hyphens.
pub(crate) fn letters(token: &str) -> Cow<'_, str> {
    let ligature = |character: char| LIGATURES.get((character as usize).wrapping_sub(0xfb00));
    if token.is_ascii() {
        return Cow::Borrowed(token);
    }
    let mut letters = String::with_capacity(token.len());
    for character in token.chars().filter(|&character| character != SOFT_HYPHEN) {
        match ligature(character) {
            Some(spelt) => letters.push_str(spelt),
            None => letters.push(character),
        }
    }
    let has_loose_accent = letters.contains(|accent| ('\u{300}'..'\u{370}').contains(&accent));
    Cow::Owned(if has_loose_accent { composed(letters) } else { letters })
}

/// Whether a line may hold a dash or italics.
pub(super) fn has_marks(line: &str) -> bool {
    memchr2(b'_', "—".as_bytes()[0], line.as_bytes()).is_some()
        || memmem::find(line.as_bytes(), b"--").is_some()
}

/// Cuts a token at a dash that follows punctuation, as in `danced.--Then`, where a tokeniser would not.
pub(super) fn at_dash(token: &str) -> Option<(&str, &str)> {
    let is_dash = |(at, _): &(usize, &str)| {
        let before = token[..*at].trim_end_matches(['"', '\'', '”', '’', ')', '_']);
        before.ends_with(['.', ',', ';', ':', '!', '?'])
            && (token[*at..].starts_with("--") || token[*at..].starts_with('—'))
    };
    let (before, after) = token.split_at(token.match_indices(['-', '—']).find(is_dash)?.0);
    Some((before, after.trim_start_matches(['-', '—'])))
}

/// A token without the underscores that stand for italics, as in `_broken_.`
pub(super) fn upright(token: Cow<'_, str>) -> Cow<'_, str> {
    if !token.contains('_') || token.contains("__") || !token.contains(char::is_alphabetic) {
        return token;
    }
    let is_inside = |at: usize| {
        token[..at].ends_with(char::is_alphanumeric) && token[at + 1..].starts_with(char::is_alphanumeric)
    };
    token
        .char_indices()
        .filter(|&(at, letter)| letter != '_' || is_inside(at))
        .map(|(_, letter)| letter)
        .collect()
}

/// Whether a line has Markdown's emphasis: asterisks that open a word, and later ones that close one.
pub(super) fn has_emphasis(line: &str) -> bool {
    let Some(first) = memchr(b'*', line.as_bytes()) else { return false };
    let mut stars =
        line[first..].match_indices('*').map(|(at, _)| (&line[..first + at], &line[first + at + 1..]));
    let is_open = |before: &str| !before.ends_with(char::is_alphanumeric);
    stars.any(|(before, after)| is_open(before) && after.starts_with(char::is_alphabetic))
        && stars
            .any(|(before, after)| !before.ends_with([' ', '*']) && !after.starts_with(char::is_alphanumeric))
}

/// A token without the asterisks around its word, as in `**broken**.`
pub(super) fn unstarred(token: Cow<'_, str>) -> Cow<'_, str> {
    let (Some(start), Some(end)) = (token.find(char::is_alphanumeric), token.rfind(char::is_alphanumeric))
    else {
        return token;
    };
    let kept = token.char_indices().filter(|&(at, letter)| letter != '*' || (start..end).contains(&at));
    kept.map(|(_, letter)| letter).collect()
}

/// Whether a line, in an encoding that extends ASCII, may end in the middle of a word.
pub(super) fn may_be_broken(line: &[u8]) -> bool {
    matches!(line, [.., b'-' | 0xad] | [.., 0xe2, 0x80, 0x90])
}

/// What a hyphen at the end of a line is taken for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Hyphen {
    /// A soft hyphen, which leaves no doubt.
    Soft,
    /// The typesetter's, as in *mel-ted*.
    Dropped,
    /// The author's, as in *well-known*.
    Kept,
}

impl Hyphen {
    /// The hyphen, if any, that ties the `last` token of a line to the `first` of the next.
    pub(super) fn between(last: &str, first: &str, wrapped: bool) -> Option<Self> {
        if last.ends_with(SOFT_HYPHEN) {
            return first.starts_with(char::is_alphanumeric).then_some(Self::Soft);
        }
        let start =
            last.strip_suffix(['-', '\u{2010}']).filter(|start| start.ends_with(char::is_alphabetic))?;
        let continues = first.starts_with(if wrapped { char::is_alphabetic } else { char::is_lowercase });
        // In *pre- and post-war* the hyphen ends a word.
        if !continues || matches!(first, "and" | "or") {
            return None;
        }
        let listed = |list: &str, word: &str| {
            let word = letters(word.trim_matches(|character: char| !character.is_alphabetic()));
            list.split_ascii_whitespace().any(|entry| entry.eq_ignore_ascii_case(&word))
        };
        let name = first.starts_with(char::is_uppercase) && start.ends_with(char::is_lowercase);
        let compound = name || (listed(COMPOUND_STARTS, start) && !listed(ENDINGS, first));
        Some(if compound { Self::Kept } else { Self::Dropped })
    }
}
