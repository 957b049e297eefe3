//! A wrapper's text on its way to a reader, a chunk at a time.

use std::io;
use std::sync::{Arc, OnceLock};

use diathesis_decode::Doubt;

use crate::extract::{Block, Extract, Extractor};
use crate::problem::{Code, Problems};

/// Text that is being taken out of a wrapper.
pub struct Extraction {
    /// None once the file has ended.
    extractor: Option<Box<dyn Extractor>>,
    extract: Extract,
    may_be_tagged: bool,
    /// Any doubt about the encoding, until it has been reported.
    doubt: Option<Arc<OnceLock<Doubt>>>,
    is_new: bool,
}

impl Extraction {
    /// Goes on from what `extract` holds, if there is an extractor.
    pub(super) fn new(
        extract: Extract,
        extractor: Option<Box<dyn Extractor>>,
        may_be_tagged: bool,
        doubt: Option<Arc<OnceLock<Doubt>>>,
    ) -> io::Result<Self> {
        let mut extraction = Self { extractor, extract, may_be_tagged, doubt, is_new: true };
        extraction.fill()?;
        Ok(extraction)
    }

    /// The start of the text, unless it is known to have no tags.
    pub fn head(&self) -> Option<String> {
        self.may_be_tagged.then(|| self.extract.head("\n"))
    }

    fn fill(&mut self) -> io::Result<()> {
        while let Some(extractor) = self.extractor.as_mut().filter(|_| !self.extract.is_full()) {
            if !extractor.step(&mut self.extract)? {
                self.extract.end_block();
                self.extractor = None;
            }
        }
        if let Some(Doubt { line, message }) =
            self.doubt.take_if(|doubt| doubt.get().is_some()).as_ref().and_then(|doubt| doubt.get())
        {
            self.extract.report(Code::Encoding, *line, format_args!("{message}"));
        }
        Ok(())
    }

    /// About a megabyte of blocks, and the problems met on the way.
    pub fn next_blocks(&mut self) -> io::Result<Option<(Vec<Block>, Problems)>> {
        self.fill()?;
        let (blocks, problems) = self.extract.take();
        let is_wanted =
            std::mem::take(&mut self.is_new) || !blocks.is_empty() || !problems.listed().is_empty();
        Ok(is_wanted.then_some((blocks, problems)))
    }
}
