//! One token of a transcript in ordinary spelling.

use diathesis_decode::lists;

use super::notation::Notation;

/// Sounds of hesitation, and the formulas that CHAT writes as one word for the same use.
const FILLERS: &str = "uh uhh um umm uhm er erm ehm you_know i_mean you_see";

/// What stands for speech that was not transcribed.
const UNTRANSCRIBED: &str = "xxx yyy www xx yy";

/// The ends of CHAT's utterances that trail off or are interrupted.
const BROKEN_OFF: &str = "+... +..? +/. +/? +//. +//?";

const PUNCTUATION: [char; 5] = ['.', '?', '!', ',', ';'];

/// What a token stands for.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Spelt {
    /// A word, or the letters of none.
    Word(String),
    /// A filler, or a word that was broken off.
    Disfluent,
    /// Words are missing here.
    Gap,
}

/// A token without its marks, and the punctuation that ends it.
pub(super) fn spell(token: &str, notation: Notation) -> (Spelt, &str) {
    let is_marked = notation.is_detailed() || notation == Notation::Chat;
    let token = match notation.is_detailed() {
        true => token.trim_end_matches(|mark: char| !mark.is_alphanumeric() && !".?!,;-'’\"”".contains(mark)),
        false => token,
    };
    let bare = token.trim_end_matches(PUNCTUATION);
    // Dots are a pause wherever stops mark intonation.
    let end =
        Some(&token[bare.len()..]).filter(|end| !(is_marked && end.starts_with(".."))).unwrap_or_default();
    let word = match (notation, bare.chars().next()) {
        (Notation::Chat, _) if lists(BROKEN_OFF, token) => return (Spelt::Gap, ""),
        (Notation::Chat, Some('+')) => return (Spelt::Word(String::new()), end.trim_matches(',')),
        (Notation::Chat, Some('‡' | '„')) => return (Spelt::Word(String::new()), ","),
        (Notation::Chat, Some('&')) if !bare.starts_with("&=") => return (Spelt::Disfluent, end),
        (Notation::Chat, Some('&' | '0')) => String::new(),
        (Notation::Chat, _) => chat_word(bare),
        _ if is_marked => letters(bare),
        // Marks of a pause or a unit's end.
        (Notation::Plain, _) if bare.chars().all(|mark| "/|=".contains(mark)) => String::new(),
        // The time stamps of f4.
        (_, Some('#')) if bare.ends_with('#') && bare.contains(':') => String::new(),
        _ => bare.to_owned(),
    };
    let is_all = |letters: &str| !word.is_empty() && word.chars().all(|letter| letters.contains(letter));
    let is_cut = word.strip_suffix('-').is_some_and(|start| start.ends_with(char::is_alphabetic));
    let spelt = if is_cut || (lists(FILLERS, &word) && !matches!(&*word, "ER" | "UM")) {
        Spelt::Disfluent
    } else if (is_marked && lists(UNTRANSCRIBED, &word))
        || word == "xxx"
        || (notation.is_detailed() && is_all("X"))
    {
        Spelt::Gap
    } else if is_marked
        && (is_all("h")
            || (is_all("hei") && word.contains("hh"))
            || is_all("-")
            || (bare.starts_with('.') && !word.contains(['a', 'e', 'i', 'o', 'u', 'I'])))
    {
        // A breath or a click.
        Spelt::Word(String::new())
    } else {
        Spelt::Word(word)
    };
    (spelt, end)
}

/// A word without the marks of pitch, stress, length and voice.
fn letters(word: &str) -> String {
    let kept = |letter: &char| match letter {
        '\'' | '’' | '-' | '“' | '”' | '"' | '.' => true,
        // These marks count as letters in Unicode.
        'ˈ' | 'ˌ' | 'ː' | 'ʔ' | 'º' => false,
        _ => letter.is_alphanumeric(),
    };
    word.chars().filter(kept).skip_while(|&letter| letter == '.').collect()
}

/// Stuttered sounds stand between arrows, and a form's marker or part of speech follows `@` or `$`.
///
/// A compound stays one word, or `jump+rope` would hold a verb. One that needs a complement, as `have_to`, is parted.
fn chat_word(token: &str) -> String {
    let spoken: String = token.split(['@', '$']).next().unwrap_or_default().split('↫').step_by(2).collect();
    let parts = Vec::from_iter(spoken.split(['+', '_']).map(letters).filter(|part| !part.is_empty()));
    parts.join(if parts.last().is_some_and(|last| lists("to of", last)) { " " } else { "_" })
}
