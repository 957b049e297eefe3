//! Files that are not text as they stand: those of word processors, e-books and PDF. One file for each kind.

mod epub;
mod external;
mod flow;
mod open_document;
mod package;
mod pdf;
mod word;

use diathesis_decode::Opened;
use diathesis_sheet::whole;

pub use self::external::{BadConverter, Converter};
use self::package::Package;
use crate::extract::Extract;
use crate::failure::Failure;
use crate::refusal::Reason;

/// What became of a file.
pub(crate) enum Converted {
    Paragraphs(Box<Extract>),
    /// It is of no kind that is converted.
    Unchanged(Opened),
}

/// The paragraphs of a document, with the problems of the source that has this key.
pub(crate) fn convert(opened: Opened, source: u64) -> Result<Converted, Failure> {
    if pdf::recognises(&opened.head) {
        let mut out = Box::new(Extract::new(source));
        pdf::read(whole(opened)?, &mut out)?;
        return Ok(Converted::Paragraphs(out));
    } else if !package::recognises(&opened.head) {
        return Ok(Converted::Unchanged(opened));
    }
    let (bytes, mut out) = (whole(opened)?, Box::new(Extract::new(source)));
    let mut package = Package::open(&bytes)?;
    let kind = package.part("mimetype")?.unwrap_or_default();
    if let Some(main) = word::main_part(&mut package)? {
        flow::read(&package.required(&main)?, word::role, &mut out)?;
    } else if kind.contains("opendocument.text") {
        flow::read(&package.required("content.xml")?, open_document::role, &mut out)?;
    } else if package.has(epub::CONTAINER) {
        epub::read(&mut package, &mut out)?;
    } else if kind.contains("opendocument.spreadsheet")
        || (kind.is_empty() && package.has("content.xml"))
        || package.has("xl/workbook.xml")
        || package.has("xl/workbook.bin")
    {
        return Ok(Converted::Unchanged(Opened { head: bytes, rest: Box::new(std::io::empty()) }));
    } else {
        return Err(Reason::OtherDocument.refusal(OTHER_DOCUMENT).into());
    }
    out.end_block();
    Ok(Converted::Paragraphs(out))
}

/// Why an old Word file, a presentation or a locked workbook is not read.
pub(crate) const OTHER_DOCUMENT: &str = "it is an office document of a kind that is not read, or has a password; \
                                         save it as docx, xlsx or plain text, or name a converter with --pre";
