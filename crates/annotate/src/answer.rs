//! Reads a parser's CoNLL-U for one sentence, and checks it against what was sent.
//!
//! A checked answer is one line a word: form, lemma, UPOS, XPOS, features, head and relation, with
//! tabs between. That text is what the cache holds.

use std::borrow::Cow;
use std::fmt::{self, Write};

use diathesis_sentence::conllu::{self, Columns, Id, Line};

use crate::error::excerpt;
use crate::request::{Kind, Request};

/// One word of a checked answer. A column that the parser left open is empty.
#[derive(Debug, Clone)]
pub(crate) struct Row<'a> {
    /// As it was sent. Of a multiword token that its words do not spell, the first word has it all.
    pub form: &'a str,
    pub lemma: Cow<'a, str>,
    pub upos: &'a str,
    pub xpos: &'a str,
    pub features: Cow<'a, str>,
    /// From 0; none for a root.
    pub head: Option<usize>,
    pub relation: &'a str,
}

/// Its line of an answer.
impl fmt::Display for Row<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { form, lemma, upos, xpos, features, head, relation } = self;
        let head = head.map_or(0, |head| head + 1);
        writeln!(formatter, "{form}\t{lemma}\t{upos}\t{xpos}\t{features}\t{head}\t{relation}")
    }
}

/// The answer that has these rows.
pub(crate) fn text(rows: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let mut answer = String::new();
    rows.into_iter().for_each(|row| _ = write!(answer, "{row}"));
    answer
}

pub(crate) fn rows(mut answer: &str) -> Vec<Row<'_>> {
    let mut rows = Vec::with_capacity(answer.len() / 24);
    while !answer.is_empty() {
        // Cells are so short that looking at each byte is faster than `split`.
        let mut next = || {
            let end = answer.bytes().position(|byte| matches!(byte, b'\t' | b'\n')).unwrap_or(answer.len());
            let cell = &answer[..end];
            answer = answer.get(end + 1..).unwrap_or_default();
            cell
        };
        rows.push(Row {
            form: next(),
            lemma: next().into(),
            upos: next(),
            xpos: next(),
            features: next().into(),
            head: next().parse::<usize>().ok().and_then(|head| head.checked_sub(1)),
            relation: next(),
        });
    }
    rows
}

/// Each word's distance from its root, or nothing if a head is out of range or in a cycle.
pub(crate) fn depths(rows: &[Row<'_>]) -> Option<Vec<usize>> {
    let mut depths = vec![0; rows.len()];
    let mut path = Vec::new();
    for start in 0..rows.len() {
        let (mut at, mut depth) = (Some(start), 0);
        while let Some(word) = at {
            depth = *depths.get(word)?;
            if depth > 0 {
                break;
            }
            if path.len() == rows.len() {
                return None;
            }
            path.push(word);
            at = rows[word].head;
        }
        while let Some(word) = path.pop() {
            depth += 1;
            depths[word] = depth;
        }
    }
    Some(depths)
}

/// Takes lines until they cover the request. A parser may cut it into several sentences, whose
/// trees then stand side by side.
pub(crate) struct Reader<'a> {
    kind: Kind,
    pieces: Vec<&'a str>,
    /// The request without its spaces, and how many bytes of it have been answered.
    letters: String,
    covered: usize,
    answer: String,
    words: usize,
    /// The words in the parser's earlier sentences.
    offset: usize,
    /// The last id of the open multiword token, and what its words have yet to spell.
    range: Option<(usize, String)>,
}

impl<'a> Reader<'a> {
    pub fn new(request: &'a Request) -> Self {
        let (kind, pieces) = (request.kind, Vec::from_iter(request.pieces()));
        Self {
            kind,
            letters: pieces.concat(),
            pieces,
            covered: 0,
            answer: String::new(),
            words: 0,
            offset: 0,
            range: None,
        }
    }

    /// Gives the answer once it is whole. An error says what the parser did.
    pub fn line(&mut self, line: &str) -> Result<Option<String>, String> {
        let line = line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
        let malformed = || format!("printed a line that is not CoNLL-U: {}", excerpt(line));
        let row = match Columns::EIGHT_OR_MORE.read(line) {
            Line::Blank => return self.end_sentence(),
            Line::Comment { .. } => return Ok(None),
            Line::Row(row) => row,
            _ => return Err(malformed()),
        };
        let form: String = row.form.split_whitespace().collect();
        let id = match Id::read(row.id).ok_or_else(malformed)? {
            Id::Word(id) => id as usize,
            Id::Range(_, last) => {
                self.range = Some((last as usize, form));
                return Ok(None);
            }
            _ => return Ok(None),
        };
        if id != self.words - self.offset + 1 {
            return Err(format!("numbered a word out of order: {}", excerpt(line)));
        }
        let form = self.surface(id, form);
        self.cover(&form)?;
        let head = match conllu::number(row.head) {
            Some(head) => head.checked_sub(1).map(|head| head as usize + self.offset),
            None => return Err(format!("gave a word no head, as a tagger does: {}", excerpt(line))),
        };
        let conllu::Row { lemma, upos, xpos, features, relation, .. } = row;
        let (lemma, features) = (lemma.into(), features.into());
        let _ = write!(self.answer, "{}", Row { form: &form, lemma, upos, xpos, features, head, relation });
        self.words += 1;
        Ok(None)
    }

    /// The part of the text that a word stands for.
    fn surface(&mut self, id: usize, form: String) -> String {
        let Some((last, mut rest)) = self.range.take() else { return form };
        if id >= last {
            return rest;
        }
        let after = rest.split_off(if rest.starts_with(&form) { form.len() } else { rest.len() });
        self.range = Some((last, after));
        rest
    }

    fn cover(&mut self, form: &str) -> Result<(), String> {
        let rest = &self.letters[self.covered..];
        let expected = match self.kind {
            Kind::Tokens => self.pieces.get(self.words).copied().unwrap_or_default(),
            Kind::Text => rest,
        };
        let fits = match self.kind {
            Kind::Tokens => form == expected && !form.is_empty(),
            Kind::Text => rest.starts_with(form) && self.words < 2 * self.letters.len(),
        };
        if !fits {
            let due = if expected.is_empty() { "the sentence's end".into() } else { excerpt(expected) };
            return Err(format!("returned other tokens: {} in place of {due}", excerpt(form)));
        }
        self.covered += form.len();
        Ok(())
    }

    fn end_sentence(&mut self) -> Result<Option<String>, String> {
        self.offset = self.words;
        if self.covered < self.letters.len() {
            return Ok(None);
        }
        match depths(&rows(&self.answer)) {
            Some(_) => Ok(Some(std::mem::take(&mut self.answer))),
            None => Err("returned heads that form no tree: one is out of range or in a cycle".into()),
        }
    }

    /// Whether the parser has begun this sentence.
    pub fn started(&self) -> bool {
        self.words > 0
    }
}
