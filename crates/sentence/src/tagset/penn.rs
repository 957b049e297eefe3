//! The Penn tagset and TreeTagger's variant of it.

use super::shared::{punctuation, unmarked, verb_kind};
use crate::{Marks, Tag};

pub(super) fn read(tag: &str) -> Option<(Tag, Marks)> {
    // Switchboard puts `^` before the tag of a mistyped word, and between alternatives.
    let tag = tag.split('^').find(|first| !first.is_empty())?;
    Some(match tag {
        "BES" => (Tag::Vbz, Marks::BE),
        "HVS" => (Tag::Vbz, Marks::HAVE),
        "#" => unmarked(Tag::Currency),
        "ADD" => unmarked(Tag::Nn),
        "AFX" => unmarked(Tag::Jj),
        "NFP" => unmarked(Tag::Sym),
        "GW" | "XX" | "_SP" => unmarked(Tag::Unknown),
        _ => unmarked(Tag::from_penn(tag).or_else(|| punctuation(tag))?),
    })
}

pub(super) fn read_tree_tagger(tag: &str) -> Option<(Tag, Marks)> {
    if let Some((marks, ending)) = verb_kind(tag) {
        let tag = match ending {
            "" => Tag::Vb,
            "D" => Tag::Vbd,
            "G" => Tag::Vbg,
            "N" => Tag::Vbn,
            "P" => Tag::Vbp,
            "Z" => Tag::Vbz,
            _ => return None,
        };
        return Some((tag, marks));
    }
    renamed(tag).map(unmarked).or_else(|| read(tag))
}

fn renamed(tag: &str) -> Option<Tag> {
    Some(match tag {
        "NP" | "NPZ" => Tag::Nnp,
        "NPS" | "NPSZ" => Tag::Nnps,
        "NNZ" => Tag::Nn,
        "NNSZ" => Tag::Nns,
        "PP" => Tag::Prp,
        "PP$" | "PPZ" => Tag::PrpPoss,
        "SENT" => Tag::Stop,
        "IN/THAT" => Tag::In,
        _ => return None,
    })
}
