//! OpenDocument text, as it reads with its tracked changes accepted. Headers and footers lie in a part that is not opened.

use super::flow::{Element, Role};

const INDEXES: [&str; 6] = [
    "table-of-content",
    "alphabetical-index",
    "illustration-index",
    "table-index",
    "user-index",
    "bibliography",
];

pub(super) fn role(name: &str, _: &str, _: &[Element]) -> Role {
    match name {
        "p" | "h" => Role::Paragraph { is_text: true },
        "s" | "tab" => Role::Characters(" "),
        "line-break" => Role::Characters("\n"),
        "note" => Role::LeavesOut("note", "a footnote or endnote"),
        "annotation" => Role::LeavesOut("annotation", "a comment"),
        "deletion" => Role::LeavesOut("deletion", "deleted by a tracked change"),
        // The last two describe a picture.
        "insertion" | "format-change" | "ruby-text" | "binary-data" | "object" | "number" | "title"
        | "desc" => Role::Unshown,
        _ => INDEXES
            .into_iter()
            .find(|&index| index == name)
            .map_or(Role::None, |index| Role::LeavesOut(index, "an index")),
    }
}
