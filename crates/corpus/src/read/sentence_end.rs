//! Where sentences end, in text that does not mark it.

pub(crate) use diathesis_documents::has_stop;
use diathesis_documents::without_closers;
use diathesis_sentence::{Sentence, Tag, Word, WordData};

use super::dialogue::is_attribution;

/// Abbreviations that stand before a name or number, and so end no sentence.
const TITLES: &str = " adm brig capt cf cmdr col dr e.g fig figs gen gov hon i.e lt maj messrs mme mr mrs ms mt \
                      pp pres prof rep rev sen sgt st v viz vol vs ";

/// Abbreviations that can end a sentence.
const ABBREVIATIONS: &str = " al approx apr assn aug ave blvd bros calif co corp dec dept esp etc feb ft inc jan jr \
                             lb lbs ltd nov oct oz sep sept sr ";

/// Words whose capital shows, even after an abbreviation, that a sentence has started.
const OPENERS: &str = "A After And As But Do For He Her His How However I If In It My Our Please She So That The Then \
                       There These They This We What When Why You";

/// What follows a stop within the name of a site or a file.
const ENDINGS: &str = " ai au ca co com csv de doc docx edu eu exe fr gif gov htm html info io jpg js json net org pdf \
                       php png ppt py rs tv txt uk us xls xlsx xml zip ";

const CLOSING_QUOTES: [char; 5] = ['"', '\'', '”', '’', '»'];

/// Finds the ends of sentences in a stream of tagged words. Closing marks stay with their sentence.
#[derive(Debug, Default)]
pub(super) struct Stops {
    stopped: bool,
    /// Whether a straight double quotation mark is open.
    quoting: bool,
}

impl Stops {
    /// Whether the `open` sentence ends before this word.
    #[inline]
    pub fn end_before(&mut self, word: &WordData<'_>, open: &Sentence) -> bool {
        let closes = match word.form {
            "\"" => {
                self.quoting = !self.quoting;
                !self.quoting
            }
            _ => matches!(word.tag, Tag::Stop | Tag::CloseQuote | Tag::CloseBracket | Tag::Comma),
        };
        let ends = self.stopped && !closes && !stops_at_abbreviation(open, word.form);
        // A comma after the stop carries the sentence on, and Brown tags semicolons as stops.
        self.stopped =
            (word.tag == Tag::Stop && word.form != ";") || (self.stopped && closes && word.tag != Tag::Comma);
        ends
    }
}

/// Some tokenisers cut the stop off an abbreviation, and it is then tagged as the end of a sentence.
fn stops_at_abbreviation(open: &Sentence, next: &str) -> bool {
    let mut last = open.words().rev().map(Word::form);
    last.next() == Some(".")
        && last
            .next()
            .is_some_and(|word| listed(TITLES, word) || (listed(ABBREVIATIONS, word) && !opens(next)))
}

/// Whether the `open` sentence of plain text ends before the `rest` of its paragraph. Neither is empty.
#[inline]
pub(super) fn ends_before(open: &[impl AsRef<str>], rest: &[impl AsRef<str>]) -> bool {
    let is_open = |token: &str| {
        token.ends_with(|last: char| last == ',' || last.is_ascii_alphanumeric()) && !is_emoticon(token)
    };
    !open.last().is_some_and(|last| is_open(last.as_ref())) && ends_at_marks(open, rest)
}

/// Marks that stand alone after the stop stay with its sentence, unless they open the next.
fn ends_at_marks(open: &[impl AsRef<str>], rest: &[impl AsRef<str>]) -> bool {
    let is_marks = |token: &str| !token.contains(char::is_alphanumeric) || is_emoticon(token);
    let before = || open.iter().map(AsRef::as_ref);
    let trailing = || before().rev().take_while(|token| is_marks(token) && !has_stop(token));
    let opens_next = |token: &str| match token {
        "\"" => before().flat_map(|token| token.matches('"')).count() % 2 == 0,
        _ => token.chars().all(|mark| "`“‘«([$-–—•*".contains(mark)),
    };
    let skipped = usize::from(rest.first().is_some_and(|next| opens_next(next.as_ref())));
    let (Some(last), Some(next)) =
        (before().rev().nth(trailing().count()), rest.get(skipped).map(AsRef::as_ref))
    else {
        return false;
    };
    let is_lower = next.starts_with(char::is_lowercase);
    let is_quoted = last.ends_with(CLOSING_QUOTES) || trailing().any(|token| token.ends_with(CLOSING_QUOTES));
    let is_item_number =
        open.len() == 1 && last.len() <= 3 && last.starts_with(|first: char| first.is_ascii_digit());
    if is_marks(next) || is_item_number || (is_lower && (is_quoted || skipped > 0) && last != ".") {
        false
    } else if !has_stop(last) {
        trailing().any(|token| is_emoticon(token) || token.contains(|mark| mark >= '☀')) && opens(next)
    } else if is_quoted && is_attribution(rest, without_closers(last).ends_with('.')) {
        false
    } else if is_lower
        && without_closers(last) == last
        && !last.ends_with("..")
        && before().next().is_some_and(|first| first.starts_with(char::is_lowercase))
    {
        // Whoever started this sentence with a small letter starts the next so.
        ends_between(last, "Next")
    } else {
        ends_between(last, next)
    }
}

fn is_emoticon(token: &str) -> bool {
    matches!(
        token.as_bytes(),
        [b':' | b';' | b'=', b')' | b'(' | b'D' | b'P'] | [b':' | b';', b'-', _] | b"<3"
    )
}

/// Cuts a token after a stop that lacks its space, as in `stopped.we`. Says whether a sentence ends there.
pub(super) fn at_stop(token: &str) -> Option<(&str, &str, bool)> {
    let start = token.bytes().position(|byte| matches!(byte, b'.' | b'?' | b'!'))?;
    let next = token[start..].trim_start_matches(['.', '?', '!']);
    let (word, stopped) = (token[..start].trim_start_matches(is_opener), &token[..token.len() - next.len()]);
    let is_letter = |letter: char| letter.is_alphabetic() || matches!(letter, '\'' | '’' | '-');
    let next_word = next.split(|letter| !is_letter(letter)).next().unwrap_or_default();
    let is_word =
        |word: &str| word.len() > 1 && word.starts_with(char::is_alphabetic) && word.chars().all(is_letter);
    let is_cut = (is_word(next_word) || matches!(next_word, "I" | "i" | "A" | "a") && next == next_word)
        && is_word(word)
        && word.ends_with(char::is_lowercase)
        && !stopped.ends_with("..")
        && !next.contains(['/', '@', '_', '=', '(', '\\'])
        && !token.split('.').any(|part| {
            part == "www"
                || listed(ENDINGS, part.trim_end_matches(|mark: char| !mark.is_alphabetic()))
                    && !part.starts_with(word)
        });
    is_cut.then(|| (stopped, next, ends_between(stopped, if opens(next_word) { next_word } else { "Next" })))
}

/// Whether a sentence of plain text ends between two space-separated tokens.
pub(crate) fn ends_between(token: &str, next: &str) -> bool {
    let bare = without_closers(token);
    let Some(word) = bare.strip_suffix(['.', '?', '!', '…']) else { return false };
    let next = next.trim_start_matches(|mark| is_opener(mark) || matches!(mark, '$' | '£' | '€' | '#' | '@'));
    if !next.is_empty() && !next.starts_with(char::is_alphanumeric) {
        return false;
    }
    let lower = next.starts_with(char::is_lowercase);
    if word.is_empty() {
        // A stop that stands alone has been told from an abbreviation by a tokeniser.
        return !next.is_empty() && (!lower || bare == ".");
    }
    if !bare.ends_with('.') || word.ends_with('.') {
        return !lower;
    }
    let word = word.trim_start_matches(is_opener);
    if listed(TITLES, word) || (word.eq_ignore_ascii_case("no") && next.starts_with(char::is_numeric)) {
        return false;
    }
    let initials = word.split('.').all(|part| part.len() <= 2) && (word.len() == 1 || word.contains('.'));
    if (initials && word.starts_with(char::is_alphabetic)) || listed(ABBREVIATIONS, word) {
        return opens(next);
    }
    !lower || (bare.len() == token.len() && word.len() > 3 && word.chars().all(char::is_lowercase))
}

/// Whether a word is in a list that has a space before and after each entry.
fn listed(abbreviations: &str, word: &str) -> bool {
    let mut lower = [b' '; 8];
    let Some(entry) = lower.get_mut(..word.len() + 2).filter(|_| !word.is_empty()) else { return false };
    entry[1..=word.len()].copy_from_slice(word.as_bytes());
    entry.make_ascii_lowercase();
    std::str::from_utf8(entry).is_ok_and(|entry| abbreviations.contains(entry))
}

fn opens(word: &str) -> bool {
    OPENERS.split(' ').any(|opener| opener == word)
}

fn is_opener(character: char) -> bool {
    matches!(character, '"' | '\'' | '`' | '“' | '‘' | '«' | '(' | '[' | '_' | '*')
}
