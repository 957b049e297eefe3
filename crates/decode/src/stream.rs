//! A file's bytes as text: a chunk at a time, or as a stream that knows its line.

use std::borrow::Cow;
use std::io::{self, BufRead, Cursor, Read};
use std::sync::{Arc, OnceLock};

use memchr::{memchr, memchr_iter, memmem, memrchr};

use crate::encoding::Encoding;
use crate::text::{Transcoder, decode};

/// How much of a file detection looks at.
pub const HEAD_BYTES: usize = 64 << 10;

/// The longest row of a table, JSON record, web page, XML text, or line inside any other wrapper, in bytes.
pub const RECORD_BYTES: usize = 16 << 20;

/// How much a stream decodes at once.
const PIECE_BYTES: u64 = 256 << 10;

/// What starts a colour code.
const ESCAPE: char = '\u{1b}';

/// Bytes that are yet to be read.
pub type Stream = Box<dyn Read + Send>;

/// A file's content.
pub struct Opened {
    /// Its first [`HEAD_BYTES`].
    pub head: Vec<u8>,
    /// What follows them.
    pub rest: Stream,
}

impl Opened {
    /// Reads the head.
    pub fn new(mut rest: Stream) -> io::Result<Self> {
        let mut head = Vec::with_capacity(HEAD_BYTES);
        if rest.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head)? < HEAD_BYTES {
            rest = Box::new(io::empty());
        }
        Ok(Self { head, rest })
    }

    /// The head and the rest.
    pub fn whole(self) -> Stream {
        Box::new(Cursor::new(self.head).chain(self.rest))
    }

    /// The content in UTF-8, or in some other encoding that extends ASCII, and with a line feed after each line.
    pub fn into_lines(self, encoding: Option<Encoding>) -> io::Result<Self> {
        Ok(with_line_feeds(match Transcoder::new(&self.head, encoding) {
            Some(transcoder) => Self::new(Box::new(transcoder.read(self.whole())))?,
            None => self,
        }))
    }
}

/// Why the text may not be what its author wrote, and from which line on.
#[derive(Debug, Clone)]
pub struct Doubt {
    /// The line, from 1.
    pub line: u64,
    /// What was assumed, and what to do.
    pub message: String,
}

/// The text of bytes that start on `line`, without the byte-order marks that joining files leaves in it,
/// or a terminal's colour codes.
///
/// `given` is the encoding from which the bytes have already been converted.
pub fn text_of(bytes: &[u8], line: u64, given: Option<Encoding>) -> (Cow<'_, str>, Option<Doubt>) {
    const MARK: &str = "\u{feff}";
    let decoded = decode(bytes, None);
    let guessed = decoded.guess.map(|guess| Doubt {
        line: line + guess.lines_before,
        message: format!(
            "this is not UTF-8, and was read as {}; if it is not that, pass --encoding",
            guess.encoding
        ),
    });
    let misfit = || {
        let (given, first) = (given?, memmem::find(bytes, "\u{fffd}".as_bytes())?);
        let message = format!("this has bytes that are not {given}; check --encoding");
        Some(Doubt { line: line + memchr_iter(b'\n', &bytes[..first]).count() as u64, message })
    };
    let doubt = guessed.or_else(misfit);
    let text = if memchr(ESCAPE as u8, bytes).is_some() {
        without_colours(&decoded.text).into()
    } else {
        decoded.text
    };
    match memmem::find(text.as_bytes(), MARK.as_bytes()) {
        Some(_) => (Cow::Owned(text.replace(MARK, "")), doubt),
        None => (text, doubt),
    }
}

fn without_colours(text: &str) -> String {
    let mut parts = text.split(ESCAPE);
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_setting = |letter: char| letter.is_ascii_digit() || letter == ';';
        let rest = part
            .strip_prefix('[')
            .and_then(|code| code.trim_start_matches(is_setting).strip_prefix(['m', 'K']));
        plain.extend(rest.is_none().then_some(ESCAPE));
        plain.push_str(rest.unwrap_or(part));
    }
    plain
}

/// The content, with line feeds if its lines end in a carriage return alone.
///
/// Excel for Mac ends its rows so, and has line feeds inside its cells.
fn with_line_feeds(opened: Opened) -> Opened {
    let Opened { mut head, rest } = opened;
    let count = |end| memchr_iter(end, head.trim_ascii_end()).count();
    if count(b'\r') == 0 || count(b'\r') < count(b'\n') || memmem::find(&head, b"\r\n").is_some() {
        return Opened { head, rest };
    }
    end_lines(&mut head);
    Opened { head, rest: Box::new(LineFeeds(rest)) }
}

struct LineFeeds(Stream);

impl Read for LineFeeds {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        end_lines(&mut buffer[..length]);
        Ok(length)
    }
}

fn end_lines(bytes: &mut [u8]) {
    bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
}

/// The text of a head, without the word that may have been cut short.
pub fn head_text(head: &[u8]) -> Cow<'_, str> {
    let whole_words = match head.iter().rposition(u8::is_ascii_whitespace) {
        Some(last) if head.len() == HEAD_BYTES => &head[..last],
        _ => head,
    };
    text_of(whole_words, 1, None).0
}

/// Input past a limit, on its way through code that knows only [`io::Error`].
#[derive(Debug, Clone, thiserror::Error)]
#[error("{reason}")]
pub struct PastLimit {
    /// The line, from 1.
    pub line: u64,
    /// The limit, and what to do.
    pub reason: String,
}

impl PastLimit {
    /// As an error of the kind [`io::ErrorKind::FileTooLarge`].
    pub fn error(line: u64, reason: String) -> io::Error {
        io::Error::new(io::ErrorKind::FileTooLarge, Self { line, reason })
    }

    /// The one that an error holds.
    pub fn within(error: &io::Error) -> Option<&Self> {
        error.get_ref()?.downcast_ref()
    }
}

/// A stream of UTF-8. It fails once [`RECORD_BYTES`] have been taken since the last [`Self::start_record`].
pub struct TextStream {
    bytes: Stream,
    /// The bytes after the last piece.
    undecoded: Vec<u8>,
    piece: String,
    offset: usize,
    line: u64,
    given: Option<Encoding>,
    /// What the file says it is in, which is believed where it is not UTF-8.
    pub declared: Option<Encoding>,
    /// The first doubt, which stays within reach once a parser owns the stream.
    pub doubt: Arc<OnceLock<Doubt>>,
    record_line: u64,
    record_bytes: usize,
    /// How many bytes have been taken in all.
    taken: u64,
}

impl TextStream {
    /// `given` is the encoding from which the content has already been converted.
    pub fn new(opened: Opened, given: Option<Encoding>) -> Self {
        Self {
            bytes: opened.rest,
            undecoded: opened.head,
            piece: String::new(),
            offset: 0,
            line: 1,
            given,
            declared: None,
            doubt: Arc::default(),
            record_line: 1,
            record_bytes: 0,
            taken: 0,
        }
    }

    /// The line of the next byte, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Says that what has been taken so far is no longer held.
    pub fn start_record(&mut self) {
        (self.record_line, self.record_bytes) = (self.line, 0);
    }

    /// The next line with its number, and without its end. It is a record of its own.
    pub fn next_line(&mut self) -> io::Result<Option<(u64, String)>> {
        self.start_record();
        self.further_line()
    }

    /// As [`Self::next_line`], for a line that belongs to the open record.
    pub fn further_line(&mut self) -> io::Result<Option<(u64, String)>> {
        Ok(self.line_with_end()?.map(|(number, line, _)| (number, line)))
    }

    /// As [`Self::next_line`], and how many characters its end had.
    pub fn next_line_with_end(&mut self) -> io::Result<Option<(u64, String, usize)>> {
        self.start_record();
        self.line_with_end()
    }

    fn line_with_end(&mut self) -> io::Result<Option<(u64, String, usize)>> {
        let (number, mut line) = (self.line, String::new());
        let length = self.read_line(&mut line)?;
        line.truncate(line.trim_end_matches(['\n', '\r']).len());
        let end = length - line.len();
        Ok((length > 0).then_some((number, line, end)))
    }

    /// Lets the bytes that were taken last be taken again.
    pub fn put_back(&mut self, bytes: &[u8]) {
        let text = String::from_utf8_lossy(bytes);
        self.piece.replace_range(..self.piece.floor_char_boundary(self.offset), &text);
        self.line -= memchr_iter(b'\n', bytes).count() as u64;
        (self.offset, self.taken) = (0, self.taken.saturating_sub(bytes.len() as u64));
    }

    /// Passes over the rest, which damage on `line` keeps from being read along with the last `lost` bytes, and says
    /// how much that is.
    ///
    /// # Errors
    ///
    /// If it is most of the file, and more than a few sentences.
    pub fn give_up(&mut self, line: u64, mut lost: u64) -> io::Result<String> {
        while let length @ 1.. = {
            self.start_record();
            self.fill_buf()?.len()
        } {
            self.consume(length);
            lost += length as u64;
        }
        let amount =
            format!("the last {}% of the file ({lost} bytes)", (100 * lost).div_ceil(self.taken.max(1)));
        if lost * 2 > self.taken && lost > 4096 {
            let message = format!(
                "it is damaged on line {line}, so {amount} cannot be read; mend it, or pass over it with --exclude"
            );
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        Ok(format!("{amount} is not read"))
    }

    fn decode_piece(&mut self) -> io::Result<()> {
        let bytes = &mut self.undecoded;
        let is_last = self.bytes.by_ref().take(PIECE_BYTES).read_to_end(bytes)? < PIECE_BYTES as usize;
        // No encoding has a line feed or a space inside a character.
        let within_line = || bytes.iter().rposition(|&byte| byte & 0xc0 != 0x80).filter(|&last| last > 0);
        let boundary = || memrchr(b'\n', bytes).or_else(|| memrchr(b' ', bytes)).map(|last| last + 1);
        let cut = if is_last { None } else { boundary().or_else(within_line) }.unwrap_or(bytes.len());
        let (text, doubt) = text_of(&bytes[..cut], self.line, self.given);
        self.piece = match (doubt, self.declared.filter(|_| self.given.is_none())) {
            (Some(_), Some(declared)) => decode(&bytes[..cut], Some(declared)).text,
            (doubt, _) => {
                doubt.map(|doubt| self.doubt.set(doubt));
                text
            }
        }
        .into_owned();
        // An empty piece would pass for the end.
        self.piece.extend((self.piece.is_empty() && !is_last).then_some(' '));
        self.offset = 0;
        bytes.drain(..cut);
        Ok(())
    }
}

impl BufRead for TextStream {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.record_bytes > RECORD_BYTES {
            let reason = format!(
                "the line, row, value or page that starts here is over the limit of {} MB; \
                 divide it, or look for a quotation mark or bracket that is not closed",
                RECORD_BYTES >> 20
            );
            return Err(PastLimit::error(self.record_line, reason));
        }
        if self.offset == self.piece.len() {
            self.decode_piece()?;
        }
        Ok(&self.piece.as_bytes()[self.offset..])
    }

    fn consume(&mut self, length: usize) {
        let end = self.piece.len().min(self.offset + length);
        self.line += memchr_iter(b'\n', &self.piece.as_bytes()[self.offset..end]).count() as u64;
        self.taken += length as u64;
        (self.offset, self.record_bytes) = (end, self.record_bytes + length);
    }
}

impl Read for TextStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
