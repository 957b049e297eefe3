//! Cuts a file into chunks that end at sentence boundaries. The cuts depend on its content alone.

use std::io::{self, Read};
use std::sync::Arc;

use diathesis_decode::{Encoding, Opened, PastLimit, Stream, text_of};
use memchr::{memchr, memchr_iter, memrchr};

use crate::batch::{Batch, Document};
use crate::limits::{CHUNK_BYTES, LINE_BYTES, UNBROKEN_BYTES};
use crate::offsets::keep_offsets;
use crate::read::{Passage, Reader, Tags, read};
use crate::{Code, Format, TextLanguage};

/// A file being cut.
pub(crate) struct Chunks {
    /// What has been read past the last cut.
    pending: Vec<u8>,
    rest: Stream,
    next: Cut,
}

/// All that a reader needs to know of the text before a chunk.
#[derive(Debug, Clone)]
pub(crate) struct Cut {
    pub reader: Arc<dyn Reader>,
    source: u64,
    /// The encoding that the user named.
    encoding: Option<Encoding>,
    line: u64,
    column: u64,
    /// The same in characters.
    characters: u64,
    document: Document,
}

impl Chunks {
    pub fn new(opened: Opened, reader: Box<dyn Reader>, source: u64, encoding: Option<Encoding>) -> Self {
        let next = Cut {
            reader: reader.into(),
            source,
            encoding,
            line: 1,
            column: 0,
            characters: 0,
            document: Document::default(),
        };
        Self { pending: opened.head, rest: opened.rest, next }
    }

    /// Puts the next chunk into `bytes`.
    pub fn next(&mut self, bytes: &mut Vec<u8>) -> io::Result<Option<Cut>> {
        bytes.clear();
        bytes.append(&mut self.pending);
        let start = self.next.clone();
        let mut wanted = CHUNK_BYTES;
        let cut = loop {
            let missing = wanted.saturating_sub(bytes.len()) as u64;
            self.rest.by_ref().take(missing).read_to_end(bytes)?;
            if bytes.len() < wanted {
                self.rest = Box::new(io::empty());
                self.check_line(bytes)?;
                return Ok((!bytes.is_empty()).then_some(start));
            }
            if let Some(cut) = start.reader.last_boundary(bytes).filter(|&cut| cut > 0) {
                break cut;
            }
            if wanted >= UNBROKEN_BYTES {
                let (limit, format) = (UNBROKEN_BYTES >> 20, start.reader.format());
                let reason = format!(
                    "no sentence ends within the limit of {limit} MB; if the format is not `{format}`, name it with --format"
                );
                return Err(PastLimit::error(start.line, reason));
            }
            wanted *= 2;
        };
        self.pending.extend_from_slice(&bytes[cut..]);
        bytes.truncate(cut);
        self.check_line(bytes)?;
        self.next.line += memchr_iter(b'\n', bytes).count() as u64;
        let (open_line, column, characters) = match memrchr(b'\n', bytes) {
            Some(last) => (&bytes[last + 1..], 0, 0),
            None => (&bytes[..], start.column, start.characters),
        };
        self.next.column = column + open_line.len() as u64;
        self.next.characters =
            characters + text_of(open_line, self.next.line, start.encoding).0.chars().count() as u64;
        start.reader.carry(bytes, self.next.line, &mut self.next.document);
        Ok(Some(start))
    }

    /// Only a line that began in an earlier chunk can be long enough to matter.
    fn check_line(&self, bytes: &[u8]) -> io::Result<()> {
        if self.next.column + memchr(b'\n', bytes).unwrap_or(bytes.len()) as u64 > LINE_BYTES {
            let reason =
                format!("this line is over the limit of {} MB; break it into shorter ones", LINE_BYTES >> 20);
            return Err(PastLimit::error(self.next.line, reason));
        }
        Ok(())
    }
}

impl Cut {
    /// Decodes the chunk that starts here, and adds its sentences to a batch.
    pub fn read(self, bytes: &[u8], language: &TextLanguage, tags: &mut Tags, batch: &mut Batch) {
        (batch.source, batch.document) = (self.source, self.document);
        let (text, doubt) = text_of(bytes, self.line, self.encoding);
        if let Some(doubt) = doubt {
            batch.report(Code::Encoding, doubt.line, format_args!("{}", doubt.message));
        }
        if self.reader.format() == Format::Text {
            language
                .of_documents(&[vec![&text]])
                .into_iter()
                .for_each(|code| batch.document.set_language(code));
        }
        let (passage, first) =
            (Passage { text: &text, line: self.line, column: self.column }, batch.sentences().len());
        read(&*self.reader, passage, tags, batch);
        if batch.has_offsets && self.reader.format() == Format::Text {
            let before =
                std::iter::once(self.characters).chain(std::iter::repeat(0)).map(|before| Some([before, 0]));
            keep_offsets(passage.lines().zip(before), batch.sentences_from(first));
        }
    }
}
