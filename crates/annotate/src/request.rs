//! What a parser is sent for a sentence. This text, with the parser's identity, is the cache key.

use std::borrow::Cow;

use diathesis_sentence::{Layer, Sentence, Word};

use crate::contractions::spelled_out;

const CLITICS: [&str; 7] = ["n't", "'s", "'re", "'ve", "'d", "'ll", "'m"];
const TYPOGRAPHIC_APOSTROPHES: [char; 5] = ['’', '‘', 'ʼ', '´', '′'];

/// Whether the parser is to find the tokens or keep ours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Tokens,
    Text,
}

impl Kind {
    pub fn of(sentence: &Sentence) -> Self {
        if sentence.layer == Layer::Raw { Self::Text } else { Self::Tokens }
    }
}

/// A sentence in the spelling that parsers are trained on.
#[derive(Debug, Clone)]
pub(crate) struct Request {
    pub kind: Kind,
    /// The [pieces](Self::pieces), each with a space after it.
    pub text: String,
    /// Of plain text: for each character that is sent, the one that was written or else [`UNWRITTEN`], with the
    /// spaces that were written.
    pub written: String,
    /// Of tokens: the word of the sentence that each piece came from.
    pub owners: Vec<usize>,
}

/// Stands for a letter that a contraction lacks. No piece has a control character of its own.
pub(crate) const UNWRITTEN: char = '\0';

impl Request {
    pub fn new(sentence: &Sentence) -> Self {
        let text = String::with_capacity(sentence.strings().len() + sentence.len());
        let mut request = Self { kind: Kind::of(sentence), text, written: String::new(), owners: Vec::new() };
        let forms = sentence.words().map(Word::form);
        match request.kind {
            Kind::Tokens => {
                let is_visible =
                    sentence.strings().bytes().fold(true, |so_far, byte| so_far & byte.is_ascii_graphic());
                forms.enumerate().for_each(|(index, form)| request.push_token(form, index, is_visible))
            }
            Kind::Text => {
                let in_quotes = contractions_in(sentence);
                request.written.reserve(request.text.capacity());
                let pieces = forms.flat_map(|form| form.split(is_gap)).filter(|piece| !piece.is_empty());
                pieces.for_each(|piece| request.push_text(piece, in_quotes));
            }
        }
        if in_capitals(&request.text) {
            request.text = in_sentence_case(&request.text);
        }
        request
    }

    /// Tokens, or the stretches of text between spaces. None is empty or holds white space.
    pub fn pieces(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.split_ascii_whitespace()
    }

    fn push(&mut self, piece: &str) {
        self.text.push_str(piece);
        self.text.push(' ');
    }

    fn push_text(&mut self, piece: &str, in_quotes: Option<bool>) {
        if let Some(letters) = in_quotes.and_then(|in_quotes| spelled_out(piece, in_quotes)) {
            self.push(&String::from_iter(letters.iter().map(|(_, sent)| sent)));
            let letters = letters.into_iter().filter(|&(_, sent)| sent != ' ');
            self.written.extend(letters.map(|(written, _)| written.unwrap_or(UNWRITTEN)));
        } else {
            self.push(&straighten(piece));
            self.written.push_str(piece);
        }
        self.written.push(' ');
    }

    /// Brown keeps *wasn't* and *man's* whole, which no English parser has seen. They are sent in two.
    fn push_token(&mut self, form: &str, owner: usize, is_visible: bool) {
        let form: Cow<'_, str> = match form {
            "" => "_".into(),
            "-LRB-" | "-LCB-" | "-LSB-" => "(".into(),
            "-RRB-" | "-RCB-" | "-RSB-" => ")".into(),
            _ if is_visible => form.into(),
            _ => straighten(&form.replace(is_gap, "_")).into_owned().into(),
        };
        let cut = |clitic: &str| {
            let (host, rest) = form.split_at_checked(form.len().checked_sub(clitic.len())?)?;
            (rest.eq_ignore_ascii_case(clitic) && host.ends_with(char::is_alphabetic)).then_some([host, rest])
        };
        let may_be_cut = form.bytes().rev().take(3).any(|byte| byte == b'\'');
        let pieces = may_be_cut.then(|| CLITICS.into_iter().find_map(cut)).flatten().unwrap_or([&form, ""]);
        for piece in pieces.into_iter().filter(|piece| !piece.is_empty()) {
            self.push(piece);
            self.owners.push(owner);
        }
    }

    /// The lines that the parser reads, with the blank line that ends them.
    pub fn wire(&self) -> String {
        if self.kind == Kind::Text {
            return [self.text.trim_ascii_end(), "\n\n"].concat();
        }
        let mut rows = String::with_capacity(self.text.len() + 20 * self.owners.len() + 1);
        for (number, piece) in (1..).zip(self.pieces()) {
            push_digits(&mut rows, number);
            rows.push('\t');
            rows.push_str(piece);
            rows.push_str("\t_\t_\t_\t_\t_\t_\t_\t_\n");
        }
        rows + "\n"
    }
}

/// Several times as fast as `write!`.
fn push_digits(text: &mut String, number: usize) {
    if number >= 10 {
        push_digits(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || character.is_control()
}

/// If English contractions are to be spelled out, whether the sentence has single quotation marks.
fn contractions_in(sentence: &Sentence) -> Option<bool> {
    sentence.is_english().then(|| sentence.words().any(|word| word.form().starts_with(['\'', '‘', '`'])))
}

/// Parsers know *he's* better than *he’s*. Quotation marks stay, and each character maps to one.
fn straighten(piece: &str) -> Cow<'_, str> {
    if piece.is_ascii() {
        return piece.into();
    }
    let straight = |(at, character): (usize, char)| {
        let (before, after) = (&piece[..at], &piece[at + character.len_utf8()..]);
        let is_clitic = || at == 0 && CLITICS.iter().any(|clitic| clitic[1..].eq_ignore_ascii_case(after));
        let is_inside = || before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphabetic);
        if TYPOGRAPHIC_APOSTROPHES.contains(&character) && (is_inside() || is_clitic()) {
            '\''
        } else {
            character
        }
    };
    piece.char_indices().map(straight).collect()
}

/// Whether nine words in ten are in capitals, as in headlines that hold a stray *to* or *vs*.
fn in_capitals(text: &str) -> bool {
    // Each such word has two capitals, which an ordinary sentence is too short of.
    let capitals = text.bytes().filter(|byte| byte.is_ascii_uppercase() | !byte.is_ascii()).count();
    let is_lower = |piece: &&str| piece.contains(char::is_lowercase);
    let pieces = || text.split_ascii_whitespace();
    let lower = pieces().filter(is_lower).take(capitals / 18 + 1).count();
    let is_upper = |piece: &&str| !is_lower(piece) && piece.chars().filter(|c| c.is_uppercase()).count() >= 2;
    capitals >= 18 * lower && pieces().filter(is_upper).count() >= (9 * lower).max(2)
}

/// Parsers take words in capitals for names. Each character maps to one, so positions stay valid.
fn in_sentence_case(text: &str) -> String {
    let (mut recased, mut first) = (String::with_capacity(text.len()), true);
    for piece in text.split_inclusive(' ') {
        let pronoun = piece == "I " || piece.starts_with("I'");
        recased.extend(piece.chars().enumerate().map(|(index, character)| {
            let keep = (character.is_alphabetic() && std::mem::take(&mut first)) || (pronoun && index == 0);
            if keep { character } else { character.to_lowercase().next().unwrap_or(character) }
        }));
    }
    recased
}
