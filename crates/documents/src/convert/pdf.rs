//! PDF: the lines that each page draws, without what is not the running text, joined into paragraphs.
//!
//! A page's number stands for the line. hayro interprets the pages, and `lines` gathers their glyphs.

mod furniture;
mod lines;
mod paragraphs;

use std::io::{self, Read};

use diathesis_decode::{PastLimit, guarded};
use flate2::read::ZlibDecoder;
use hayro_interpret::hayro_syntax::object::{Name, Object};
use hayro_interpret::hayro_syntax::{Filter, LoadPdfError, Pdf};
use memchr::memmem;

use self::lines::Page;
use super::package::check_expansion;
use crate::extract::Extract;
use crate::failure::Failure;
use crate::limits::PDF_PAGES;
use crate::problem::Code;
use crate::refusal::Reason;

/// A page that a picture covers is a scan if it has fewer letters than this, as a library's stamp does.
const STAMP_LETTERS: usize = 200;

pub(super) fn recognises(head: &[u8]) -> bool {
    head.trim_ascii_start().starts_with(b"%PDF-")
}

pub(super) fn read(bytes: Vec<u8>, out: &mut Extract) -> Result<(), Failure> {
    let mut pages =
        guarded(|| pages(bytes, out)).ok_or_else(|| Failure::damaged("its pages cannot be decoded"))??;
    let is_scan = |page: &Page| page.has_picture && page.letters() < STAMP_LETTERS;
    let is_illegible = |page: &Page| page.unknown * 10 > page.letters();
    let is_most = |test: &dyn Fn(&Page) -> bool| {
        let shown = || pages.iter().filter(|page| page.has_picture || page.unknown > 0 || page.letters() > 0);
        shown().filter(|page| test(page)).count() * 2 > shown().count()
    };
    if is_most(&is_scan) || pages.iter().all(|page| page.letters() + page.unknown == 0) {
        let message =
            "it is a scanned PDF, or one without text; add its text by OCR, for example with ocrmypdf";
        return Err(Reason::Scanned.refusal(message).into());
    } else if is_most(&is_illegible) {
        let message = "it is a PDF whose fonts do not say which letters they draw; read it by OCR, for example with ocrmypdf";
        return Err(Reason::Scanned.refusal(message).into());
    }
    for (page, number) in pages.iter_mut().zip(1..) {
        if is_illegible(page) {
            out.report(
                Code::UnreadPage,
                number,
                format_args!("the fonts of this page do not say which letters they draw"),
            );
            page.lines.clear();
        } else if is_scan(page) {
            out.report(
                Code::UnreadPage,
                number,
                format_args!("this page is a picture, so any text in that is not read"),
            );
        }
    }
    let size = lines::usual_size(&pages);
    furniture::remove(&mut pages, size, out);
    paragraphs::write(pages, size, out);
    Ok(())
}

fn pages(bytes: Vec<u8>, out: &mut Extract) -> Result<Vec<Page>, Failure> {
    // The library reads what is left of a file that is cut short, and does not say so.
    let end = bytes.iter().rposition(|&byte| byte != 0).unwrap_or_default();
    if memmem::find(&bytes[end.saturating_sub(4096)..], b"%%EOF").is_none() {
        return Err(Failure::damaged("this PDF lacks its end"));
    }
    let size = bytes.len() as u64;
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => {
            Reason::OtherDocument.refusal("it is a PDF with a password; save a copy without one").into()
        }
        LoadPdfError::Invalid => Failure::damaged("it does not open as a PDF"),
    })?;
    if pdf.pages().len() > PDF_PAGES {
        return Err(
            PastLimit::error(1, format!("it is over the limit of {PDF_PAGES} pages; divide it")).into()
        );
    }
    // Nor does it limit what a stream expands to, or tell that one is damaged.
    let (mut expanded, mut damaged) = (0, 0);
    for object in pdf.objects() {
        let Object::Stream(stream) = object else { continue };
        let is_image = stream.dict().get::<Name<'_>>(&b"Subtype"[..]).is_some_and(|kind| *kind == *b"Image");
        if !is_image && stream.filters().first() == Some(&Filter::FlateDecode) {
            let stored = stream.raw_data();
            let mut content = ZlibDecoder::new(&*stored);
            loop {
                match io::copy(&mut content.by_ref().take(1 << 20), &mut io::sink()) {
                    Ok(0) => break,
                    Ok(length) => expanded += length,
                    Err(cause) => break damaged += usize::from(cause.kind() != io::ErrorKind::UnexpectedEof),
                }
                check_expansion(size, expanded)?;
            }
        }
    }
    if damaged > 0 {
        let pages = pdf.pages().len();
        let message =
            format_args!("the text of up to {} of its {pages} pages is damaged", damaged.min(pages));
        out.report(Code::UnreadPage, 1, message);
    }
    Ok(lines::of(&pdf))
}
