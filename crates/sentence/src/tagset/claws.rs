//! The CLAWS 5 and CLAWS 7 tagsets. In both, `VB` tags are forms of *be*.

use super::shared::{punctuation, unmarked, verb_kind};
use crate::{Marks, Tag};

pub(super) fn read_5(tag: &str) -> Option<(Tag, Marks)> {
    let tag = first_choice(tag);
    if let Some((marks, ending)) = verb_kind(tag) {
        let tag = match ending {
            "B" => Tag::Vbp,
            "D" => Tag::Vbd,
            _ => shared_verb_form(ending)?,
        };
        return Some((tag, marks));
    }
    Some(unmarked(match tag {
        "AJ0" | "ORD" => Tag::Jj,
        "AJC" => Tag::Jjr,
        "AJS" => Tag::Jjs,
        "AT0" | "DT0" => Tag::Dt,
        "AV0" | "XX0" => Tag::Rb,
        "AVP" => Tag::Rp,
        "AVQ" => Tag::Wrb,
        "CJC" => Tag::Cc,
        "CJS" | "CJT" | "PRF" | "PRP" => Tag::In,
        "CRD" => Tag::Cd,
        "DPS" => Tag::PrpPoss,
        "DTQ" => Tag::Wdt,
        "EX0" => Tag::Ex,
        "ITJ" => Tag::Uh,
        "NN0" | "NN1" | "PNI" => Tag::Nn,
        "NN2" => Tag::Nns,
        "NP0" => Tag::Nnp,
        "PNP" | "PNX" => Tag::Prp,
        "PNQ" => Tag::Wp,
        "POS" => Tag::Pos,
        "PUL" => Tag::OpenBracket,
        "PUN" => Tag::Colon,
        "PUQ" => Tag::CloseQuote,
        "PUR" => Tag::CloseBracket,
        "TO0" => Tag::To,
        "UNC" => Tag::Unknown,
        "VM0" => Tag::Md,
        "ZZ0" => Tag::Sym,
        _ => punctuation(tag)?,
    }))
}

pub(super) fn read_7(tag: &str) -> Option<(Tag, Marks)> {
    let tag = without_ditto(first_choice(tag));
    if let Some((marks, ending)) = verb_kind(tag) {
        let tag = match (ending, marks == Marks::BE) {
            ("0", _) | ("M" | "R", true) => Tag::Vbp,
            ("DR" | "DZ", true) | ("D", false) => Tag::Vbd,
            _ => shared_verb_form(ending.strip_suffix('K').unwrap_or(ending))?,
        };
        return Some((tag, marks));
    }
    Some(unmarked(match tag {
        "APPGE" => Tag::PrpPoss,
        "AT" | "AT1" | "DD" | "DD1" | "DD2" => Tag::Dt,
        "BCL" | "CS" | "CSA" | "CSN" | "CST" | "CSW" | "IF" | "II" | "IO" | "IW" => Tag::In,
        "CC" | "CCB" => Tag::Cc,
        "DA" | "DA1" | "DA2" | "JJ" | "JK" | "MD" => Tag::Jj,
        "DAR" | "JJR" => Tag::Jjr,
        "DAT" | "JJT" => Tag::Jjs,
        "DB" | "DB2" => Tag::Pdt,
        "DDQ" | "DDQV" => Tag::Wdt,
        "DDQGE" => Tag::WpPoss,
        "EX" => Tag::Ex,
        "FO" | "ZZ1" | "ZZ2" => Tag::Sym,
        "FU" | "NULL" => Tag::Unknown,
        "FW" => Tag::Fw,
        "GE" => Tag::Pos,
        "MC" | "MC1" | "MC2" | "MCGE" | "MCMC" | "MF" | "NNO" | "NNO2" => Tag::Cd,
        "ND1" | "NN" | "NN1" | "NNT1" | "NNU" | "NNU1" | "PN" | "PN1" => Tag::Nn,
        "NN2" | "NNT2" | "NNU2" => Tag::Nns,
        "NNA" | "NNB" | "NNL1" | "NP" | "NP1" | "NPD1" | "NPM1" => Tag::Nnp,
        "NNL2" | "NP2" | "NPD2" | "NPM2" => Tag::Nnps,
        "PNQO" | "PNQS" | "PNQV" => Tag::Wp,
        "PNX1" | "PPGE" | "PPH1" | "PPHO1" | "PPHO2" | "PPHS1" | "PPHS2" | "PPIO1" | "PPIO2" | "PPIS1"
        | "PPIS2" | "PPX1" | "PPX2" | "PPY" => Tag::Prp,
        "RA" | "REX" | "RG" | "RL" | "RR" | "RT" | "XX" => Tag::Rb,
        "RGQ" | "RGQV" | "RRQ" | "RRQV" => Tag::Wrb,
        "RGR" | "RRR" => Tag::Rbr,
        "RGT" | "RRT" => Tag::Rbs,
        "RP" | "RPK" => Tag::Rp,
        "TO" => Tag::To,
        "UH" => Tag::Uh,
        "VM" | "VMK" => Tag::Md,
        "YSTP" | "YQUE" | "YEX" => Tag::Stop,
        "YCOM" => Tag::Comma,
        "Y" | "YCOL" | "YSCOL" | "YDSH" | "YLIP" => Tag::Colon,
        "YQUO" => Tag::CloseQuote,
        "YBL" => Tag::OpenBracket,
        "YBR" => Tag::CloseBracket,
        _ => punctuation(tag)?,
    }))
}

fn shared_verb_form(ending: &str) -> Option<Tag> {
    Some(match ending {
        "I" => Tag::Vb,
        "G" => Tag::Vbg,
        "N" => Tag::Vbn,
        "Z" => Tag::Vbz,
        _ => return None,
    })
}

/// Drops later alternatives (`VVD-VVN`, `VVD_VVN`) and the rarity marks `@` and `%`.
fn first_choice(tag: &str) -> &str {
    tag.split(['-', '_', '@', '%']).next().filter(|first| !first.is_empty()).unwrap_or(tag)
}

/// Drops the two digits that number the words of a unit such as *in_II31 terms_II32 of_II33*.
fn without_ditto(tag: &str) -> &str {
    match tag.as_bytes() {
        [_, _, .., b'2'..=b'9', b'1'..=b'9'] => &tag[..tag.len() - 2],
        _ => tag,
    }
}
