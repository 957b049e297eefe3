//! Word's docx, as it reads with its tracked changes accepted. Headers and footers lie in parts that are not opened.

use super::flow::{Element, Role};
use super::package::Package;
use crate::extract::markup::{attribute, elements};
use crate::failure::Failure;

/// The name of the part that holds the text, if the package is Word's.
pub(super) fn main_part(package: &mut Package<'_>) -> Result<Option<String>, Failure> {
    let links = package.part("_rels/.rels")?.unwrap_or_default();
    let is_main =
        |link: &&str| attribute(link, &["Type"]).is_some_and(|kind| kind.ends_with("/officeDocument"));
    let target = elements(&links, "Relationship").find(is_main).and_then(|link| attribute(link, &["Target"]));
    let name = target.as_deref().unwrap_or("word/document.xml").trim_start_matches('/');
    Ok((name.starts_with("word/") && (target.is_some() || package.has(name))).then(|| name.to_owned()))
}

pub(super) fn role(name: &str, attributes: &str, open: &[Element]) -> Role {
    let value = || attribute(attributes, &["w:val"]).unwrap_or_default().to_lowercase();
    let is_within = |names: [&str; 2]| open.iter().rev().take(2).map(|element| &*element.name).eq(names);
    match name {
        "p" => Role::Paragraph { is_text: false },
        "t" | "delText" => Role::Text,
        "tab" | "ptab" => Role::Characters(" "),
        "br" | "cr" => Role::Characters("\n"),
        "noBreakHyphen" => Role::Characters("-"),
        "del" | "moveFrom" if is_within(["rPr", "pPr"]) => Role::JoinsNext,
        "del" => Role::LeavesOut("del", "deleted by a tracked change"),
        "vanish" if is_within(["rPr", "r"]) && !matches!(&*value(), "0" | "false" | "off") => {
            Role::LeavesOut("r", "hidden")
        }
        "vertAlign" if is_within(["rPr", "r"]) && value() == "superscript" => Role::Raises("r"),
        "pStyle" if value().strip_prefix("toc").is_some_and(|level| level.parse::<u8>().is_ok()) => {
            Role::LeavesOut("p", "in the table of contents")
        }
        "docPartGallery" if value() == "table of contents" => Role::LeavesOut("sdt", "the table of contents"),
        "showingPlcHdr" => Role::LeavesOut("sdt", "the prompt of an empty field"),
        "footnoteReference" | "endnoteReference" => Role::PointsTo("a footnote or endnote"),
        "commentReference" => Role::PointsTo("a comment"),
        "altChunk" => Role::PointsTo("a file that is embedded here"),
        "moveFrom" | "Fallback" | "oMath" | "rt" | "rPrChange" | "pPrChange" | "tabs" => Role::Unshown,
        _ => Role::None,
    }
}
