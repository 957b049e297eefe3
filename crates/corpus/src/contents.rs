//! A file's way from its content to sentences: find its reader, and read it in chunks.

use std::io;
use std::sync::Arc;

use diathesis_documents::{
    Block, Content, Extraction, FileError, Layout, Problems, Readers, Reason, Refusal, Settings, Source,
};
use diathesis_sentence::Sentence;
use diathesis_sentence::tagset::Tagset;

use crate::batch::{Batch, Document};
use crate::chunks::{Chunks, Cut};
use crate::offsets::keep_offsets;
use crate::read::{self, Breaks, Head, Passage, Reader, Tags};
use crate::{CorpusError, Format, Overrides, ReadOptions, TextLanguage};

const READERS: Readers = Readers {
    layout: |text| Ok(detect(text, Overrides::default())?.0),
    is_prose: |text| read::why_not_prose(text).is_none(),
    ends_between: read::ends_between,
};

pub(crate) fn settings(overrides: Overrides, options: &ReadOptions) -> Settings {
    Settings {
        encoding: options.encoding,
        column: options.text_column.clone(),
        converter: options.pre.clone(),
        is_format_named: overrides.format.is_some(),
        readers: READERS,
    }
}

/// A file that is being read.
pub(crate) struct Contents<'a> {
    source: &'a Source,
    supply: Supply,
}

enum Supply {
    Cut(Chunks),
    /// With the reader of text that has tags.
    Extracted(Box<Extraction>, Option<Arc<dyn Reader>>),
}

/// About a megabyte of a file, which can be read apart from the rest.
pub(crate) enum Chunk {
    /// Its bytes are in the buffer that was passed for them.
    Cut(Cut),
    Extracted {
        source: u64,
        reader: Option<Arc<dyn Reader>>,
        blocks: Vec<Block>,
        problems: Problems,
    },
}

impl<'a> Contents<'a> {
    /// Opens a file and finds out what it is.
    pub fn open(
        source: &'a Source,
        settings: &Settings,
        overrides: Overrides,
    ) -> Result<Result<Self, Refusal>, CorpusError> {
        let content = diathesis_documents::open(source, settings, |head| detect(head, overrides));
        let content = content.map_err(|cause| failure(source, cause))?;
        Ok(content.and_then(|content| {
            let cut =
                |opened, reader, encoding| Supply::Cut(Chunks::new(opened, reader, source.key, encoding));
            let supply = match content {
                Content::Text(opened, reader) => cut(opened, reader, settings.encoding),
                Content::Tokens(opened, sample) => {
                    cut(opened, detect(&sample, Overrides::default())?.1, None)
                }
                Content::Blocks(extraction) => {
                    let reader = match extraction.head().map(|head| detect(&head, overrides)) {
                        Some(Ok((Layout::Tagged | Layout::Trees, reader))) => Some(reader.into()),
                        Some(Err(refusal))
                            if settings.is_format_named || refusal.reason == Reason::StrayTags =>
                        {
                            return Err(refusal);
                        }
                        _ => None,
                    };
                    Supply::Extracted(extraction, reader)
                }
            };
            Ok(Self { source, supply })
        }))
    }

    /// The next chunk. `bytes` is the buffer for it.
    pub fn next(&mut self, bytes: &mut Vec<u8>) -> Result<Option<Chunk>, CorpusError> {
        let source = self.source.key;
        match &mut self.supply {
            Supply::Cut(chunks) => chunks.next(bytes).map(|cut| cut.map(Chunk::Cut)),
            Supply::Extracted(extraction, reader) => extraction.next_blocks().map(|next| {
                next.map(|(blocks, problems)| Chunk::Extracted {
                    source,
                    reader: reader.clone(),
                    blocks,
                    problems,
                })
            }),
        }
        .map_err(|cause| failure(self.source, cause))
    }
}

impl Chunk {
    pub fn format(&self) -> (Format, Option<Tagset>) {
        match self {
            Self::Cut(Cut { reader, .. }) | Self::Extracted { reader: Some(reader), .. } => {
                (reader.format(), reader.tagset())
            }
            Self::Extracted { reader: None, .. } => (Format::Text, None),
        }
    }

    /// Adds its sentences to a batch, and gives its size in bytes.
    pub fn read(self, bytes: &[u8], language: &TextLanguage, tags: &mut Tags, batch: &mut Batch) -> usize {
        match self {
            Self::Cut(cut) => {
                cut.read(bytes, language, tags, batch);
                bytes.len()
            }
            Self::Extracted { source, reader, blocks, problems } => {
                batch.source = source;
                batch.problems.append(problems);
                let size = blocks.iter().map(|block| block.text.len()).sum();
                let documents = blocks.chunk_by(|a, b| a.context.id == b.context.id);
                let texts = Vec::from_iter(
                    documents.map(|blocks| Vec::from_iter(blocks.iter().map(|block| &*block.text))),
                );
                let of_each = language.of_documents(&texts).into_iter().zip(&texts);
                let codes =
                    Vec::from_iter(of_each.flat_map(|(code, texts)| std::iter::repeat_n(code, texts.len())));
                for (block, code) in blocks.into_iter().zip(codes) {
                    read_block(block, code, reader.as_deref(), tags, batch);
                }
                size
            }
        }
    }
}

/// Adds a block's sentences to a batch: as plain text in the language with this code, unless a reader is given.
fn read_block(mut block: Block, code: &str, reader: Option<&dyn Reader>, tags: &mut Tags, batch: &mut Batch) {
    let context = std::mem::take(&mut block.context);
    batch.document =
        Document { metadata: context.metadata, utterance: context.utterance, ..context.id.into() };
    let lines = || block.lines().map(|(text, line, column)| Passage { text, line, column });
    match reader {
        Some(reader) => {
            let whole = lines().next().map(|first| Passage { text: &block.text, ..first });
            whole.into_iter().for_each(|whole| read::read(reader, whole, tags, batch));
        }
        None => {
            batch.open.clear();
            batch.document.set_language(code);
            let first = batch.sentences().len();
            if block.is_laid_out() { Breaks::of(&block.text) } else { Breaks::Never }
                .read_lines(lines(), batch);
            if batch.has_offsets {
                keep_offsets(lines().zip(block.margins()), batch.sentences_from(first));
            }
        }
    }
}

fn detect(text: &str, overrides: Overrides) -> Result<(Layout, Box<dyn Reader>), Refusal> {
    let reader = read::detect(&Head { text, overrides })?;
    let layout = match reader.format() {
        Format::Text => Layout::Plain,
        Format::Tagged => Layout::Tagged,
        Format::Brackets => Layout::Trees,
        Format::Conllu => Layout::NamedColumns,
        Format::Columns | Format::Vertical => Layout::Columns,
        Format::Bnc => Layout::Elements,
    };
    Ok((layout, reader))
}

fn failure(source: &Source, cause: io::Error) -> CorpusError {
    FileError::reading(&source.name, cause).into()
}

/// The first sentences of a file, or none if it cannot be read.
pub(crate) fn first_sentences(source: &Source, options: &ReadOptions) -> Vec<Sentence> {
    let (mut bytes, mut batch) = (Vec::new(), Batch::default());
    let overrides = Overrides::default();
    if let Ok(Ok(mut contents)) = Contents::open(source, &settings(overrides, options), overrides)
        && let Ok(Some(chunk)) = contents.next(&mut bytes)
    {
        chunk.read(&bytes, &options.language, &mut Tags::default(), &mut batch);
    }
    batch.sentences().iter().take(100).cloned().collect()
}
