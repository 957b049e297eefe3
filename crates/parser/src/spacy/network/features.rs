//! What the network is told about a word's spelling.

use rustc_hash::FxHashMap;

use crate::characters::{is_digit, is_letter};
use crate::packed::{Packed, unpack};
use crate::spacy::hash::string_id;

/// The usual spellings of some words, such as *favorite* for *favourite*.
pub(crate) struct Norms(FxHashMap<u64, u64>);

impl Norms {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let tables = unpack(bytes)?;
        let norms = tables.field("lexeme_norm")?.entries()?.iter();
        norms.map(|(id, norm)| Some((id.number()?, string_id(norm.text()?)))).collect::<Option<_>>().map(Self)
    }

    /// The ids of a word's norm, first character, last three characters and shape.
    pub fn features(&self, form: &str) -> [u64; 4] {
        let norm = self.0.get(&string_id(form)).copied();
        let norm = norm.or_else(|| usual_sign(form).map(string_id));
        let norm = norm.unwrap_or_else(|| string_id(&form.to_lowercase()));
        let prefix = &form[..form.chars().next().map_or(0, char::len_utf8)];
        let suffix = &form[form.char_indices().nth_back(2).map_or(0, |(start, _)| start)..];
        [norm, string_id(prefix), string_id(suffix), string_id(&shape(form))]
    }
}

/// The norms that spaCy gives in every language, which a model does not store.
fn usual_sign(form: &str) -> Option<&'static str> {
    Some(match form {
        "'S" | "’s" | "’S" => "'s",
        "`" | "´" | "‘" | "’" => "'",
        "''" | "``" | "´´" | "‘‘" | "’’" | "“" | "”" | "„" | "«" | "»" => "\"",
        "--" | "---" | "–" | "—" | "——" => "-",
        "£" | "¥" | "৳" | "฿" | "₣" | "₩" | "€" | "₹" | "₺" | "A$" | "C$" | "E£" | "Mex$" | "US$" => {
            "$"
        }
        "।" | "。" => ".",
        "…" => "...",
        "！" => "!",
        "，" => ",",
        "：" => ":",
        "；" => ";",
        "？" => "?",
        _ => return None,
    })
}

/// `X` for a capital, `x` for another letter and `d` for a digit, with no more than four alike in a row.
fn shape(form: &str) -> String {
    if form.chars().nth(99).is_some() {
        return "LONG".into();
    }
    let kind = |character: char| match character {
        _ if is_letter(character) && character.is_uppercase() => 'X',
        _ if is_letter(character) => 'x',
        _ if is_digit(character) => 'd',
        _ => character,
    };
    let mut shape = String::new();
    for kind in form.chars().map(kind) {
        if shape.chars().rev().take(4).filter(|earlier| *earlier == kind).count() < 4 {
            shape.push(kind);
        }
    }
    shape
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(form: &str, expect: [&str; 4]) {
        let norms = Norms([(string_id("colour"), string_id("color"))].into_iter().collect());
        assert_eq!(norms.features(form), expect.map(string_id), "{form}");
    }

    #[test]
    fn a_word_has_a_norm_a_prefix_a_suffix_and_a_shape() {
        check("colour", ["color", "c", "our", "xxxx"]);
        check("Élysée", ["élysée", "É", "sée", "Xxxxx"]);
        check("B-52000s", ["b-52000s", "B", "00s", "X-ddddx"]);
        check("m²", ["m²", "m", "m²", "xd"]);
        check("Ⅻ½", ["ⅻ½", "Ⅻ", "Ⅻ½", "Ⅻ½"]);
        check("€", ["$", "€", "€", "€"]);
        check("", ["", "", "", ""]);
        check(&"é".repeat(99), [&"é".repeat(99), "é", "ééé", "xxxx"]);
        check(&"é".repeat(100), [&"é".repeat(100), "é", "ééé", "LONG"]);
    }
}
