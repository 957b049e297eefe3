//! EPUB: the pages of its spine, in that order, read as web pages are. Their lines are numbered through.

use html_escape::decode_html_entities;
use percent_encoding::percent_decode_str;
use rustc_hash::{FxHashMap, FxHashSet};

use super::package::Package;
use crate::extract::markup::{Piece, attribute, elements, pieces};
use crate::extract::{Extract, write_chapter};
use crate::failure::Failure;
use crate::refusal::Reason;

/// The part that says where the book is described.
pub(super) const CONTAINER: &str = "META-INF/container.xml";

/// The elements that say something about the book, each with its key.
const FIELDS: [(&str, &str); 4] =
    [("dc:title", "title"), ("dc:creator", "author"), ("dc:date", "date"), ("dc:language", "language")];

pub(super) fn read(package: &mut Package<'_>, out: &mut Extract) -> Result<(), Failure> {
    let root =
        elements(&package.required(CONTAINER)?, "rootfile").find_map(|file| attribute(file, &["full-path"]));
    let root = resolved("", &root.unwrap_or_default());
    let book = package.required(&root)?;
    describe(&book, out);
    let encryption = package.part("META-INF/encryption.xml")?.unwrap_or_default();
    let locked = elements(&encryption, "CipherReference").filter_map(|part| attribute(part, &["URI"]));
    let locked: FxHashSet<String> = locked.map(|name| resolved("", &name)).collect();
    let items: FxHashMap<String, &str> =
        elements(&book, "item").filter_map(|item| Some((attribute(item, &["id"])?, item))).collect();
    let is_contents = |guide: &&str| attribute(guide, &["type"]).as_deref() == Some("toc");
    // Older books name their page of contents in a guide. One with a fragment is only part of a page.
    let contents =
        elements(&book, "reference").find(is_contents).and_then(|guide| attribute(guide, &["href"]));
    let mut line = 1;
    for entry in elements(&book, "itemref") {
        let item = attribute(entry, &["idref"]).and_then(|id| items.get(&id));
        let item = item.ok_or_else(|| Failure::damaged("its spine names a page that it lacks"))?;
        let (address, properties) = (attribute(item, &["href"]), attribute(item, &["properties"]));
        let name = resolved(&root, address.as_deref().unwrap_or_default());
        if locked.contains(&name) {
            return Err(Reason::OtherDocument
                .refusal("it is an e-book that is locked by DRM; use a copy without")
                .into());
        } else if address == contents || properties.is_some_and(|all| all.split(' ').any(|one| one == "nav"))
        {
            out.leave_out(line, &name, "the table of contents");
        } else if attribute(entry, &["linear"]).as_deref() == Some("no") {
            out.leave_out(line, &name, "a page outside the order of reading");
        } else if attribute(item, &["media-type"]).is_none_or(|kind| !kind.starts_with("image/")) {
            let page = package.required(&name)?;
            write_chapter(&page, line, out);
            line += page.lines().count() as u64;
        }
    }
    Ok(())
}

fn describe(book: &str, out: &mut Extract) {
    for (element, key) in FIELDS {
        let is_other = |piece: &Piece<'_>| !matches!(piece, Piece::Open { name, .. } if *name == element);
        if let Some(Piece::Text(value)) = pieces(book, |_| true).skip_while(is_other).nth(1) {
            out.describe(key, &decode_html_entities(value));
        }
    }
}

/// The name of the part at an address, as seen from the part `base`.
fn resolved(base: &str, address: &str) -> String {
    let address = percent_decode_str(address).decode_utf8_lossy();
    let mut steps: Vec<&str> = base.split('/').collect();
    steps.pop();
    for step in address.split('/') {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop(),
            step => steps.push(step),
        }
    }
    steps.join("/")
}
