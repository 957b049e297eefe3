//! Text that has been taken out, in blocks that no sentence crosses. Each line keeps its number in the user's file.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use diathesis_decode::excerpt;
use diathesis_sentence::Metadata;

use crate::limits::{CHUNK_BYTES, GATHERED_BYTES, HEAD_BYTES, KEYS, UNBROKEN_BYTES, VALUE_BYTES};

use crate::problem::{Code, Problems};
use crate::stops::has_stop;

/// A paragraph, a cell, an utterance or the like.
#[derive(Debug, Default)]
pub struct Block {
    /// Its lines, with line feeds between them.
    pub text: String,
    lines: Vec<Line>,
    is_laid_out: bool,
    /// What holds for its sentences.
    pub context: Context,
}

/// The document and the turn in which a block stands.
#[derive(Debug, Clone, Default)]
pub struct Context {
    /// The document's id, which is empty when the file is the document.
    pub id: String,
    /// What holds for the document.
    pub metadata: Metadata,
    /// What holds for the turn, such as its speaker.
    pub utterance: Metadata,
}

#[derive(Debug)]
struct Line {
    bytes: Range<usize>,
    number: u64,
    /// Its offset in the text that was taken from that line of the file.
    column: u64,
    /// The characters that were written before it in that line, or in its cell, if it is as it was written.
    characters: Option<u64>,
    /// Whether a carriage return was dropped from its end.
    has_return: bool,
}

impl Block {
    /// Each line's text, its number in the user's file, and its offset in the text taken from there.
    pub fn lines(&self) -> impl Iterator<Item = (&str, u64, u64)> {
        self.lines.iter().map(|line| (&self.text[line.bytes.clone()], line.number, line.column))
    }

    /// For each line that is as it was written: the characters before it in its line of the file, or in its cell, and
    /// those dropped after it.
    pub fn margins(&self) -> impl Iterator<Item = Option<[u64; 2]>> {
        self.lines.iter().map(|line| Some([line.characters?, line.has_return.into()]))
    }

    /// Whether its line breaks mean what they do in a plain file. Otherwise they are spaces.
    pub fn is_laid_out(&self) -> bool {
        self.is_laid_out && self.lines.len() > 1
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.text.len() + size_of_val(&self.lines[..])
    }
}

/// Where a wrapper puts what it takes out.
#[derive(Debug, Default)]
pub(crate) struct Extract {
    source: u64,
    /// The finished blocks, by the rank of their document and their own number, each with the memory that it stands for.
    finished: BTreeMap<(u64, u64), (Block, usize)>,
    finished_bytes: usize,
    /// The key of the open block.
    key: (u64, u64),
    /// The highest rank that has been handed over.
    passed_rank: u64,
    /// Whether blocks are held back, since more of their document may come later.
    pub(super) gathers: bool,
    open: Block,
    /// The line breaks since the last text of the open block.
    breaks: usize,
    /// Whether the next text goes on with the last word.
    joins: bool,
    /// The line of the last text, and the column after it.
    end: (u64, u64),
    first_column: u64,
    /// While text comes just as it was written: the line that it has reached, and the characters before that point.
    pub(super) written: Option<(u64, u64)>,
    /// Whether the line that is being read ends in a carriage return.
    pub(super) has_returns: bool,
    document: Context,
    /// The bytes of metadata that no block has been charged for.
    new_metadata: usize,
    pub(super) is_laid_out: bool,
    problems: Problems,
    /// For each line of text that was made of a document's paragraphs, its place in the document.
    places: Vec<u64>,
}

impl Extract {
    pub fn new(source: u64) -> Self {
        Self { source, ..Self::default() }
    }

    /// Adds text that starts on a line of the file, and whose line breaks are the file's.
    pub(super) fn write(&mut self, line: u64, text: &str) {
        self.write_lines(text, line..);
    }

    /// Adds text that all stands on one line of the file.
    pub(crate) fn write_at(&mut self, line: u64, text: &str) {
        self.write_lines(text, std::iter::repeat(line));
    }

    fn write_lines(&mut self, text: &str, numbers: impl Iterator<Item = u64>) {
        for (index, (part, number)) in text.split('\n').zip(numbers).enumerate() {
            self.breaks += usize::from(index > 0 && !self.joins);
            let starts_line = self.breaks > 0 || self.open.lines.is_empty();
            let before = self.written.filter(|&(line, _)| line == number);
            let before = before.map_or(0, |(_, characters)| characters + u64::from(index > 0));
            self.written = self.written.map(|_| (number, before + part.chars().count() as u64));
            let (whole, part) = (part, if starts_line || self.joins { part.trim_start() } else { part });
            if part.is_empty() {
                continue;
            }
            if starts_line {
                self.start_line(
                    self.place(number),
                    before + whole[..whole.len() - part.len()].chars().count() as u64,
                );
            }
            self.open.text.push_str(part);
            if let Some(line) = self.open.lines.last_mut() {
                line.bytes.end = self.open.text.len();
                line.characters = line.characters.filter(|_| self.written.is_some());
            }
            (self.end.1, self.joins) = (self.end.1 + part.len() as u64, false);
        }
    }

    fn start_line(&mut self, number: u64, characters: u64) {
        let length = self.open.bytes();
        if length > UNBROKEN_BYTES || (length > CHUNK_BYTES && (self.breaks > 1 || has_stop(&self.open.text)))
        {
            self.end_block();
        }
        let (breaks, open) = (std::mem::take(&mut self.breaks), &mut self.open);
        if !open.lines.is_empty() {
            // A long run of blank lines says no more than a short one.
            open.text.extend(std::iter::repeat_n('\n', breaks.min(100)));
            let blank = Line { bytes: 0..0, number, column: 0, characters: None, has_return: false };
            open.lines.extend((breaks > 1 && self.is_laid_out).then_some(blank));
        }
        // Places must differ and rise, also where several lines of text share one of the file.
        self.end = if number == self.end.0 { (number, self.end.1 + 1) } else { (number, self.first_column) };
        open.lines.push(Line {
            bytes: open.text.len()..open.text.len(),
            number,
            column: self.end.1,
            characters: Some(characters),
            has_return: self.has_returns,
        });
    }

    pub(crate) fn end_line(&mut self) {
        self.breaks += 1;
    }

    /// Lets the next text go on with the last word, without the hyphen that broke it.
    pub(super) fn join_word(&mut self) {
        let Some(line) = self.open.lines.last_mut() else { return };
        let kept = self.open.text[line.bytes.start..].trim_end().trim_end_matches(['-', '\u{ad}', '¬']);
        line.bytes.end = line.bytes.start + kept.len();
        self.open.text.truncate(line.bytes.end);
        (self.breaks, self.joins) = (0, true);
    }

    /// The text of the open block.
    pub(super) fn open_text(&self) -> &str {
        &self.open.text
    }

    /// Leaves the open block out, as `what` it is.
    pub(super) fn discard_block(&mut self, what: &str) {
        let block = std::mem::take(&mut self.open);
        block.lines.first().into_iter().for_each(|first| self.leave_out(first.number, &block.text, what));
    }

    pub fn end_block(&mut self) {
        (self.breaks, self.joins) = (0, false);
        if !self.open.lines.is_empty() {
            let open = std::mem::take(&mut self.open);
            let block = Block { is_laid_out: self.is_laid_out, context: self.document.clone(), ..open };
            let bytes = block.bytes() + std::mem::take(&mut self.new_metadata);
            self.finished_bytes += bytes;
            self.finished.insert(self.key, (block, bytes));
            self.key.1 += 1;
        }
    }

    /// Starts a document. An empty id means that the file is the document.
    pub(super) fn start_document(&mut self, id: String, metadata: Metadata) {
        self.end_block();
        self.new_metadata = id.len() + bytes_of(&metadata);
        self.document = Context { id, metadata, ..Context::default() };
    }

    /// Puts the document just started after all of a lower rank. Gives whether that was in time to join those of its own.
    pub(super) fn rank_document(&mut self, rank: u64) -> bool {
        self.key.0 = rank.max(self.passed_rank);
        rank >= self.passed_rank
    }

    /// Starts a sheet whose lines are numbered anew. Its columns lie above the last one's, so that places differ.
    pub(super) fn start_sheet(&mut self) {
        self.first_column += 1 << 32;
        self.end = (0, 0);
    }

    pub(super) fn name_document(&mut self, id: &str) {
        self.document.id = id.trim().to_owned();
    }

    /// Says something about the open document, from the open block on.
    pub(crate) fn describe(&mut self, key: &str, value: &str) {
        let value =
            value[..value.floor_char_boundary(VALUE_BYTES)].split_whitespace().collect::<Vec<_>>().join(" ");
        if !value.is_empty() && self.document.metadata.iter().count() < KEYS {
            self.document.metadata.insert(key, value);
            self.new_metadata = bytes_of(&self.document.metadata);
        }
    }

    /// Ends the open block, and says what holds for the next sentences alone, such as their speaker.
    pub(super) fn start_turn(&mut self, metadata: Metadata) {
        self.end_block();
        self.document.utterance = metadata;
    }

    pub fn report(&mut self, code: Code, line: u64, message: fmt::Arguments<'_>) {
        self.problems.add(code, self.source, self.place(line), message);
    }

    /// Counts text that is not read, as `what` it is.
    pub(crate) fn leave_out(&mut self, line: u64, text: &str, what: &str) {
        let text = text.trim().lines().next().unwrap_or_default();
        self.report(Code::LeftOut, line, format_args!("{} is {what}", excerpt(text)));
    }

    /// Whether the finished blocks make a chunk, or are as many as may be held back.
    pub fn is_full(&self) -> bool {
        self.finished_bytes >= if self.gathers { GATHERED_BYTES } else { CHUNK_BYTES }
    }

    pub fn finished(&self) -> impl Iterator<Item = &Block> {
        self.finished.values().map(|(block, _)| block)
    }

    /// Takes the finished blocks back as a plain file, for a wrapper to read. Its lines keep their places.
    pub fn take_as_text(&mut self) -> String {
        let mut text = String::new();
        for (block, _) in std::mem::take(&mut self.finished).into_values() {
            for (line, number, _) in block.lines() {
                text.extend([line, "\n"]);
                self.places.push(number);
            }
            text.push('\n');
            self.places.extend(self.places.last().copied());
        }
        (self.finished_bytes, self.end) = (0, (0, 0));
        text
    }

    fn place(&self, line: u64) -> u64 {
        self.places.get((line as usize).wrapping_sub(1)).copied().unwrap_or(line)
    }

    /// The start of the finished blocks, with `between` after each.
    pub fn head(&self, between: &str) -> String {
        let mut text = String::new();
        for block in self.finished() {
            text.extend([&block.text[..block.text.floor_char_boundary(HEAD_BYTES)], between]);
            if text.len() >= HEAD_BYTES {
                break;
            }
        }
        text
    }

    /// Hands over about a chunk of finished blocks, and the problems so far.
    pub fn take(&mut self) -> (Vec<Block>, Problems) {
        let (mut blocks, mut taken) = (Vec::new(), 0);
        while taken < CHUNK_BYTES {
            let Some(((rank, _), (block, bytes))) = self.finished.pop_first() else { break };
            self.passed_rank = rank;
            blocks.push(block);
            taken += bytes;
        }
        self.finished_bytes -= taken;
        (blocks, std::mem::take(&mut self.problems))
    }
}

fn bytes_of(metadata: &Metadata) -> usize {
    metadata.iter().map(|(key, value)| 2 * size_of::<String>() + key.len() + value.len()).sum()
}

/// The metadata of a turn that names only its speaker.
pub(super) fn spoken_by(speaker: &str) -> Metadata {
    Metadata::from_iter(Some(("speaker", speaker.trim())).filter(|(_, speaker)| !speaker.is_empty()))
}
