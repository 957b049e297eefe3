//! Where sentences end, in text that does not mark it.

pub(crate) use diathesis_documents::has_stop;
use diathesis_documents::without_closers;
use diathesis_sentence::{Sentence, Tag, Word, WordData};

/// Abbreviations that stand before a name or number, and so end no sentence.
const TITLES: &str = "adm brig capt cf cmdr col dr e.g fig figs gen gov hon i.e lt maj messrs mme mr mrs ms mt \
                      pp pres prof rep rev sen sgt st v viz vol vs";

/// Abbreviations that can end a sentence.
const ABBREVIATIONS: &str = "al approx apr assn aug ave blvd bros calif co corp dec dept esp etc feb ft inc jan jr \
                             lb lbs ltd nov oct oz sep sept sr";

/// Words whose capital shows, even after an abbreviation, that a sentence has started.
const OPENERS: &str = "A After But He However I If In It She That The There These They This We What When You";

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

/// Whether a sentence of plain text ends between two space-separated tokens.
pub(crate) fn ends_between(token: &str, next: &str) -> bool {
    let bare = without_closers(token);
    let Some(word) = bare.strip_suffix(['.', '?', '!', '…']) else { return false };
    let next = next.trim_start_matches(is_opener);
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

fn listed(abbreviations: &str, word: &str) -> bool {
    word.len() <= 6 && abbreviations.split_ascii_whitespace().any(|entry| entry.eq_ignore_ascii_case(word))
}

fn opens(word: &str) -> bool {
    OPENERS.split(' ').any(|opener| opener == word)
}

fn is_opener(character: char) -> bool {
    matches!(character, '"' | '\'' | '`' | '“' | '‘' | '«' | '(' | '[' | '_' | '*')
}
