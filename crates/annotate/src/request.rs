//! What a parser is sent for a sentence. This text, with the parser's identity, is the cache key.

use std::fmt::Write;

use diathesis_sentence::{Layer, Sentence};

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
    /// Tokens, or the stretches of text between spaces. None is empty or holds white space.
    pub pieces: Vec<String>,
    /// The word of the sentence that each piece came from.
    pub owners: Vec<usize>,
}

impl Request {
    pub fn new(sentence: &Sentence) -> Self {
        let (pieces, owners) = (Vec::with_capacity(sentence.len()), Vec::with_capacity(sentence.len()));
        let mut request = Self { kind: Kind::of(sentence), pieces, owners };
        let in_quotes = contractions_in(sentence);
        for word in sentence.words() {
            match request.kind {
                Kind::Text => text_pieces(word.form()).for_each(|piece| request.push_text(piece, in_quotes)),
                Kind::Tokens => request.pieces.extend(token_pieces(word.form())),
            }
            request.owners.resize(request.pieces.len(), word.index());
        }
        if in_capitals(&request.pieces) {
            to_sentence_case(&mut request.pieces);
        }
        request
    }

    fn push_text(&mut self, piece: &str, in_quotes: Option<bool>) {
        match in_quotes.and_then(|in_quotes| spelled_out(piece, in_quotes)) {
            Some(letters) => {
                let sent = String::from_iter(letters.into_iter().map(|(_, sent)| sent));
                self.pieces.extend(sent.split(' ').map(String::from));
            }
            None => self.pieces.push(straighten(piece)),
        }
    }

    /// The lines that the parser reads, with the blank line that ends them.
    pub fn wire(&self) -> String {
        if self.kind == Kind::Text {
            return self.pieces.join(" ") + "\n\n";
        }
        let mut rows = String::new();
        for (index, piece) in self.pieces.iter().enumerate() {
            let _ = writeln!(rows, "{}\t{piece}\t_\t_\t_\t_\t_\t_\t_\t_", index + 1);
        }
        rows + "\n"
    }
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || character.is_control()
}

/// If English contractions are to be spelled out, whether the sentence has single quotation marks.
fn contractions_in(sentence: &Sentence) -> Option<bool> {
    sentence.is_english().then(|| sentence.words().any(|word| word.form().starts_with(['\'', '‘', '`'])))
}

/// For each character of a text's request, the one that was written for it, if any, and whether a space follows.
pub(crate) fn written(sentence: &Sentence) -> Vec<(Option<char>, bool)> {
    let (mut characters, in_quotes) = (Vec::with_capacity(8 * sentence.len()), contractions_in(sentence));
    for piece in sentence.words().flat_map(|word| text_pieces(word.form())) {
        match in_quotes.and_then(|in_quotes| spelled_out(piece, in_quotes)) {
            Some(letters) => {
                characters.extend(letters.iter().filter(|pair| pair.1 != ' ').map(|pair| (pair.0, false)))
            }
            None => characters.extend(piece.chars().map(|character| (Some(character), false))),
        }
        characters.last_mut().into_iter().for_each(|last| last.1 = true);
    }
    characters
}

fn text_pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|piece| !piece.is_empty())
}

/// Parsers know *he's* better than *he’s*. Quotation marks stay, and each character maps to one.
fn straighten(piece: &str) -> String {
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

/// Brown keeps *wasn't* and *man's* whole, which no English parser has seen. They are sent in two.
fn token_pieces(form: &str) -> Vec<String> {
    let form = match form {
        "" => "_".into(),
        "-LRB-" | "-LCB-" | "-LSB-" => "(".into(),
        "-RRB-" | "-RCB-" | "-RSB-" => ")".into(),
        _ => straighten(&form.replace(is_gap, "_")),
    };
    let cut = CLITICS.into_iter().find_map(|clitic| {
        let cut = form.len().checked_sub(clitic.len())?;
        let (host, rest) = form.split_at_checked(cut)?;
        (rest.eq_ignore_ascii_case(clitic) && host.ends_with(char::is_alphabetic)).then_some(cut)
    });
    match cut {
        Some(cut) => vec![form[..cut].into(), form[cut..].into()],
        None => vec![form],
    }
}

/// Whether nine words in ten are in capitals, as in headlines that hold a stray *to* or *vs*.
fn in_capitals(pieces: &[String]) -> bool {
    let capitals = |piece: &&String| piece.chars().filter(|c| c.is_uppercase()).count() >= 2;
    let lower = pieces.iter().filter(|piece| piece.contains(char::is_lowercase)).count();
    let upper = pieces.iter().filter(|piece| !piece.contains(char::is_lowercase)).filter(capitals).count();
    upper >= 2 && upper >= 9 * lower
}

/// Parsers take words in capitals for names. Each character maps to one, so positions stay valid.
fn to_sentence_case(pieces: &mut [String]) {
    let mut first = true;
    for piece in pieces {
        let pronoun = piece == "I" || piece.starts_with("I'");
        let recase = |(index, character): (usize, char)| {
            let keep = (character.is_alphabetic() && std::mem::take(&mut first)) || (pronoun && index == 0);
            if keep { character } else { character.to_lowercase().next().unwrap_or(character) }
        };
        *piece = piece.chars().enumerate().map(recase).collect();
    }
}
