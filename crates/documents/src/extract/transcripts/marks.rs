//! The one cleaner of transcribers' marks: from a turn as it is written to the words that were said.
//!
//! Comments, pauses, fillers, broken words and words that were taken back go. A removed name becomes a name. Words
//! that could not be made out leave a gap, which costs their sentence, since they may be a verb's arguments.

use std::mem::take;

use diathesis_decode::{excerpt, lists};

use super::notation::Notation;
use super::spelling::{Spelt, spell};
use crate::extract::blocks::Extract;
use crate::limits::COMMENT_BYTES;
use crate::problem::Code;
use crate::stops::{GAP, has_stop};

/// Words in brackets that say that speech was not made out.
const UNCLEAR: &str =
    "inaudible unclear unintelligible indistinct indiscernible incomprehensible inaud unintel xxx";

/// Words in brackets that stand for a person's name, and for another's.
const PERSONS: &str =
    "name names firstname surname person participant redacted anon anonymised anonymized pseudonym";
const PLACES: &str = "place placename location city town village country address company school university \
                      hospital organisation organization";

/// The starts of the words that tell a comment from speech, where both stand in brackets.
const EVENTS: &str =
    "laugh chuckl giggl cough sigh sniff sneez pause silence inhal exhal clears crosstalk applause";

/// The codes of Du Bois's qualities of voice, as in `<VOX word VOX>`.
const QUALITIES: &str =
    "@ % A ACC BR CRK DEC F FF HI L L2 LO MRC P PAR PP Q READ SING SM VOX WH WI X YELL YWN";

/// What marks the start and end of CHAT's link to the recording.
const BULLET: char = '\u{15}';

/// A word that was said, or [`GAP`], with its punctuation.
#[derive(Debug)]
pub(super) struct Word {
    pub line: u64,
    pub text: String,
}

/// The name that stands for one that was removed, by what kind of name that was.
pub(in crate::extract) fn anonymous(kind: &str) -> &'static str {
    if lists(PLACES, kind) { "Anontown" } else { "Anon" }
}

fn is_event(word: &str) -> bool {
    EVENTS.split(' ').any(|event| word.to_lowercase().starts_with(event))
}

/// Whether a text has a comment that only a transcriber makes, such as `[laughs]` or `(inaudible)`.
pub(super) fn has_comment(text: &str) -> bool {
    let mut bracketed = text.split(['[', '(']).skip(1).filter_map(|rest| rest.split_once([']', ')']));
    bracketed.any(|(word, _)| !word.contains(' ') && (lists(UNCLEAR, word) || is_event(word)))
}

/// The words of a text that starts on `line`.
pub(super) fn words(text: &str, line: u64, notation: Notation, out: &mut Extract) -> Vec<Word> {
    let (words, token, groups) = Default::default();
    let mut cleaner =
        Cleaner { notation, out, line, words, token, groups, scope: 0, capital: false, overlap: None };
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let taken = cleaner.step(first, rest).unwrap_or(first.len_utf8());
        cleaner.line += rest[..taken].matches('\n').count() as u64;
        rest = &rest[taken..];
    }
    cleaner.end_token();
    if notation == Notation::Jefferson && text.trim_end_matches([' ', '\n', ']']).ends_with('-') {
        cleaner.break_off();
    }
    cleaner.words
}

/// The words of a text, with spaces between them.
pub(in crate::extract) fn without_marks(
    text: &str,
    line: u64,
    notation: Notation,
    out: &mut Extract,
) -> String {
    Vec::from_iter(words(text, line, notation, out).into_iter().map(|word| word.text)).join(" ")
}

struct Cleaner<'a> {
    notation: Notation,
    out: &'a mut Extract,
    line: u64,
    words: Vec<Word>,
    token: String,
    /// Where each open `<` of CHAT started.
    groups: Vec<usize>,
    /// Where the word or group starts that a code in brackets would be about.
    scope: usize,
    /// Whether the word that started the sentence has been dropped.
    capital: bool,
    /// The number of the open overlap, as in `[2word2]`.
    overlap: Option<char>,
}

impl Cleaner<'_> {
    /// Deals with the start of `rest`, and gives the bytes taken if they are more than its `first` character.
    fn step(&mut self, first: char, rest: &str) -> Option<usize> {
        use Notation::{Captions, Chat, DuBois, Jefferson, Plain, Tags};
        let after = &rest[first.len_utf8()..];
        match (first, self.notation) {
            // In "pre- and post-war", and at the end of a wrapped line, a hyphen breaks nothing off.
            ('-', Plain | Captions | Tags) if is_suspended(after) && !self.token.is_empty() => {
                let text = take(&mut self.token) + "-";
                self.words.push(Word { line: self.line, text });
            }
            ('=', Jefferson) => self.end_token(),
            _ if first.is_whitespace() => self.end_token(),
            (BULLET, _) => return enclosed(rest, "\u{15}", "\u{15}").map(|(_, length)| length),
            ('-', DuBois) if after.starts_with('-') => {
                self.end_token();
                self.break_off();
                return Some(2);
            }
            ('<', Tags) => return self.tag(rest),
            ('(' | '[', Tags) => self.token.push(first),
            ('(' | '[', _) | ('<' | '{', Plain) => return self.bracket(first, rest),
            (']', DuBois) => {
                if self.overlap.take().is_some_and(|number| self.token.ends_with(number)) {
                    self.token.pop();
                }
            }
            (']', Plain) => {}
            ('<', DuBois) => {
                let code = after.split(|next: char| next.is_whitespace() || next == '<').next()?;
                return is_quality(code).then_some(1 + code.len());
            }
            ('>', DuBois) if is_quality(&self.token) => self.token.clear(),
            // `+<` marks an overlap, and opens no group.
            ('<', Chat) if self.token != "+" => {
                self.end_token();
                self.groups.push(self.words.len());
            }
            ('>', Chat) => {
                self.end_token();
                self.scope = self.groups.pop().unwrap_or(self.scope);
            }
            _ => self.token.push(first),
        }
        None
    }

    fn bracket(&mut self, opener: char, rest: &str) -> Option<usize> {
        let pairs = [("((", "))"), ("(", ")"), ("[", "]"), ("<", ">"), ("{", "}")];
        let found = pairs.into_iter().find_map(|(open, close)| Some((open, enclosed(rest, open, close)?)));
        let Some((open, (inside, length))) = found else {
            self.token.extend((opener != '[').then_some(opener));
            return self.open_overlap(rest);
        };
        let names = || inside.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
        let named = |list| names().find(|word| lists(list, word));
        let is_detailed = self.notation.is_detailed();
        let is_short = names().nth(3).is_none();
        if self.notation == Notation::Chat && open == "[" {
            self.code(inside);
        } else if self.notation == Notation::Captions {
            self.comment(&rest[..length]);
        } else if named(UNCLEAR).is_some() || (open != "[" || !is_detailed) && is_blank(inside) {
            self.gap();
        } else if let Some(kind) = named(PLACES).or(named(PERSONS)).filter(|_| {
            is_short && self.notation != Notation::Chat && (!is_detailed || lists("name redacted", inside))
        }) {
            self.token.push_str(anonymous(kind));
        } else if open == "["
            && is_detailed
            && !(is_short && !inside.contains('(') && names().next().is_some_and(is_event))
        {
            return self.open_overlap(rest);
        } else if names().next().is_none() {
            // A pause or a time.
        } else if self.notation == Notation::Chat && open != "((" {
            // Letters that were not sounded, as in `(be)cause`.
            return None;
        } else if is_detailed && open == "(" && !names().any(is_event) {
            // Breath, as in `ye(h)s` and `(Hx)`, and pronunciations go. Other words are the transcriber's best guess.
            let is_noise = names().all(|word| word.trim_matches(['h', 'H', 'x']).is_empty())
                || (self.notation == Notation::DuBois && !inside.contains(char::is_lowercase))
                || inside.starts_with('/');
            return is_noise.then_some(length);
        } else if let Some(guess) = inside.strip_suffix('?').filter(|_| is_short && !names().any(is_event)) {
            self.spell_out(guess);
        } else {
            self.comment(&rest[..length]);
        }
        Some(length)
    }

    fn open_overlap(&mut self, rest: &str) -> Option<usize> {
        let number = rest.strip_prefix('[')?.chars().next().filter(|number| ('2'..='9').contains(number));
        self.overlap = number.filter(|_| self.notation == Notation::DuBois);
        self.overlap.map(|_| 2)
    }

    /// A code of CHAT.
    fn code(&mut self, code: &str) {
        self.end_token();
        if lists("/ // /// /- /? e", code) {
            self.take_back(self.scope, Code::Disfluency);
        } else if let Some(replacement) = code.strip_prefix(':') {
            let scope = self.scope;
            self.words.truncate(scope);
            self.spell_out(replacement.trim_start_matches(':'));
            self.end_token();
            self.scope = scope;
        }
    }

    /// A tag of ICE. Most only say something about the words within them.
    fn tag(&mut self, rest: &str) -> Option<usize> {
        let Some((name, length)) = enclosed(rest, "<", ">").filter(|(name, _)| !name.starts_with(' ')) else {
            self.token.push('<');
            return None;
        };
        let element = || enclosed(rest, &rest[..length], &format!("</{name}>")).unwrap_or(("", length));
        match name {
            "," | ",," => self.end_token(),
            "unclear" => self.gap(),
            "O" | "&" | "fnr" | "del" => self.comment(element().0),
            "." | "-" => self.disfluent(element().0),
            _ => return Some(length),
        }
        Some(element().1)
    }

    fn spell_out(&mut self, text: &str) {
        for token in text.split_whitespace() {
            self.end_token();
            self.token.push_str(token);
        }
    }

    fn comment(&mut self, text: &str) {
        self.out.leave_out(self.line, text, "a sound or a transcriber's comment");
    }

    fn disfluent(&mut self, text: &str) {
        let message = format_args!("{} is a filler, or was broken off", excerpt(text.trim()));
        self.out.report(Code::Disfluency, self.line, message);
    }

    fn gap(&mut self) {
        self.end_token();
        self.words.push(Word { line: self.line, text: GAP.into() });
    }

    /// Drops the unit that is open, since its speaker gave it up.
    fn break_off(&mut self) {
        let last = self.words.iter().rposition(|word| has_stop(&word.text) || word.text.ends_with(','));
        self.take_back(last.map_or(0, |last| last + 1), Code::Gap);
    }

    fn take_back(&mut self, from: usize, code: Code) {
        let dropped = Vec::from_iter(self.words.drain(from.min(self.words.len())..).map(|word| word.text));
        let message = format_args!("{} is taken back, broken off or excluded", excerpt(&dropped.join(" ")));
        self.out.report(code, self.line, message);
    }

    fn end_token(&mut self) {
        let token = take(&mut self.token);
        if token.is_empty() {
            return;
        }
        self.scope = self.words.len();
        let (spelt, mut end) = spell(&token, self.notation);
        match spelt {
            Spelt::Gap => self.gap(),
            Spelt::Disfluent => {
                self.disfluent(&token);
                let last = self.words.last_mut();
                self.capital |= token.starts_with(char::is_uppercase)
                    && last.as_ref().is_none_or(|last| has_stop(&last.text));
                // The commas around a filler are its own.
                if let Some(last) = last.filter(|last| !end.is_empty() && last.text.ends_with(',')) {
                    last.text.pop();
                }
                end = end.trim_matches(',');
            }
            Spelt::Word(word) if word.is_empty() => {}
            Spelt::Word(mut text) => {
                if let Some(initial) = text.get_mut(..1).filter(|_| take(&mut self.capital)) {
                    initial.make_ascii_uppercase();
                }
                return self.words.push(Word { line: self.line, text: text + end });
            }
        }
        let stands_apart =
            |last: &Word| self.notation == Notation::Chat || last.text == GAP || end.starts_with("..");
        match self.words.last_mut() {
            _ if end.is_empty() => {}
            Some(last) if has_stop(&last.text) => {}
            Some(last) if !stands_apart(last) => last.text.push_str(end),
            _ => self.words.push(Word { line: self.line, text: end.into() }),
        }
    }
}

/// What stands between `open`, with which `text` starts, and `close`, and the length of all three.
fn enclosed<'a>(text: &'a str, open: &str, close: &str) -> Option<(&'a str, usize)> {
    let rest = text.strip_prefix(open)?;
    let (inside, _) = rest[..rest.floor_char_boundary(COMMENT_BYTES)].split_once(close)?;
    Some((inside, open.len() + inside.len() + close.len()))
}

fn is_suspended(after_hyphen: &str) -> bool {
    let next = after_hyphen.strip_prefix('\n').is_some_and(|next| next.starts_with(char::is_lowercase));
    next || [" and ", " or "].iter().any(|word| after_hyphen.starts_with(word))
}

/// `(   )` and `[??]`.
fn is_blank(inside: &str) -> bool {
    inside.trim_matches([' ', '?', 'x']).is_empty() && inside != "?"
}

fn is_quality(code: &str) -> bool {
    !code.contains(char::is_lowercase) && lists(QUALITIES, code)
}
