//! The Brown tagset: a base tag, with `+` compounds, `*` negation and `-tl`, `-hl` and `-nc` suffixes.

use super::shared::{punctuation, unmarked};
use crate::{Marks, Tag};

pub(super) fn read(mut tag: &str) -> Option<(Tag, Marks)> {
    let mut marks = Marks::empty();
    // `-N` and `-T` are slips for `-NC` and `-TL` in the distributed corpus.
    while let Some((rest, suffix @ ("TL" | "HL" | "NC" | "N" | "T"))) = tag.rsplit_once('-') {
        marks.set(Marks::TITLE, marks.contains(Marks::TITLE) || suffix.starts_with('T'));
        tag = rest;
    }
    if tag.starts_with("FW-") {
        return Some((Tag::Fw, marks));
    }
    let mut parts = tag.split('+');
    let (first, first_marks) = part(parts.next()?)?;
    for clitic in parts {
        marks |= match part(clitic)? {
            (_, Marks::BE) => Marks::CLITIC_BE,
            (_, Marks::HAVE) => Marks::CLITIC_HAVE,
            (_, Marks::DO) | (Tag::Md | Tag::To, _) => Marks::CLITIC_MODAL,
            (Tag::Prp, _) => Marks::CLITIC_PRONOUN,
            _ => Marks::empty(),
        };
    }
    Some((first, marks | first_marks))
}

fn part(tag: &str) -> Option<(Tag, Marks)> {
    if let Some(tag) = plain(tag) {
        return Some(unmarked(tag));
    }
    if let Some(owner) = tag.strip_suffix('$') {
        return Some((plain(owner)?, Marks::POSSESSIVE));
    }
    Some(match tag.strip_suffix('*').unwrap_or(tag) {
        "BE" => (Tag::Vb, Marks::BE),
        "BED" | "BEDZ" => (Tag::Vbd, Marks::BE),
        "BEG" => (Tag::Vbg, Marks::BE),
        "BEM" | "BER" => (Tag::Vbp, Marks::BE),
        "BEN" => (Tag::Vbn, Marks::BE),
        "BEZ" => (Tag::Vbz, Marks::BE),
        "DO" => (Tag::Vb, Marks::DO),
        "DOD" => (Tag::Vbd, Marks::DO),
        "DOZ" => (Tag::Vbz, Marks::DO),
        "HV" => (Tag::Vb, Marks::HAVE),
        "HVD" => (Tag::Vbd, Marks::HAVE),
        "HVG" => (Tag::Vbg, Marks::HAVE),
        "HVN" => (Tag::Vbn, Marks::HAVE),
        "HVZ" => (Tag::Vbz, Marks::HAVE),
        "MD" => unmarked(Tag::Md),
        _ => return None,
    })
}

fn plain(tag: &str) -> Option<Tag> {
    Some(match tag {
        "ABL" | "ABN" => Tag::Pdt,
        "ABX" | "AT" | "DT" | "DTI" | "DTS" | "DTX" => Tag::Dt,
        "AP" | "OD" | "JJ" => Tag::Jj,
        "JJS" | "JJT" => Tag::Jjs,
        "CS" => Tag::In,
        "NR" | "PN" => Tag::Nn,
        "NRS" => Tag::Nns,
        "NP" => Tag::Nnp,
        "NPS" => Tag::Nnps,
        "PP" | "PP$$" | "PPL" | "PPLS" | "PPO" | "PPS" | "PPSS" => Tag::Prp,
        "PP$" => Tag::PrpPoss,
        "*" | "QL" | "QLP" | "RN" => Tag::Rb,
        "RBT" => Tag::Rbs,
        "WPO" | "WPS" => Tag::Wp,
        "WQL" => Tag::Wrb,
        "NIL" => Tag::Unknown,
        "CC" | "CD" | "EX" | "IN" | "JJR" | "NN" | "NNS" | "RB" | "RBR" | "RP" | "TO" | "UH" | "VB"
        | "VBD" | "VBG" | "VBN" | "VBZ" | "WDT" | "WP$" | "WRB" => return Tag::from_penn(tag),
        _ => return punctuation(tag),
    })
}
