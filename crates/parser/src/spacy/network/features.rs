//! What the network is told about a word's spelling.

use rustc_hash::FxHashMap;

use crate::characters::{is_blank, is_digit, is_letter};
use crate::packed::{Packed, unpack};
use crate::spacy::hash::string_id;
use crate::token::Token;

/// What a table of embeddings is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Attribute {
    Norm,
    Lower,
    Form,
    /// The first character.
    Prefix,
    /// The last three.
    Suffix,
    Shape,
    SpaceAfter,
    IsSpace,
}

impl Attribute {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_uppercase().as_str() {
            "NORM" => Self::Norm,
            "LOWER" => Self::Lower,
            "ORTH" => Self::Form,
            "PREFIX" => Self::Prefix,
            "SUFFIX" => Self::Suffix,
            "SHAPE" => Self::Shape,
            "SPACY" => Self::SpaceAfter,
            "IS_SPACE" => Self::IsSpace,
            _ => return None,
        })
    }

    /// Whether it has only two values.
    pub fn is_flag(self) -> bool {
        matches!(self, Self::SpaceAfter | Self::IsSpace)
    }
}

/// The usual spellings of some words, such as *favorite* for *favourite*.
pub(crate) struct Norms(FxHashMap<u64, u64>);

impl Norms {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let tables = unpack(bytes)?;
        let norms = tables.field("lexeme_norm").map_or(Some(&[][..]), Packed::entries)?.iter();
        norms.map(|(id, norm)| Some((id.number()?, string_id(norm.text()?)))).collect::<Option<_>>().map(Self)
    }

    /// The id of a word's value for an attribute.
    pub fn id(&self, attribute: Attribute, Token { form, space_after }: Token<'_>) -> u64 {
        match attribute {
            Attribute::Norm => {
                let norm = self.0.get(&string_id(form)).copied();
                let norm = norm.or_else(|| usual_sign(form).map(string_id));
                norm.unwrap_or_else(|| string_id(&form.to_lowercase()))
            }
            Attribute::Lower => string_id(&form.to_lowercase()),
            Attribute::Form => string_id(form),
            Attribute::Prefix => string_id(&form[..form.chars().next().map_or(0, char::len_utf8)]),
            Attribute::Suffix => {
                string_id(&form[form.char_indices().nth_back(2).map_or(0, |(start, _)| start)..])
            }
            Attribute::Shape => string_id(&shape(form)),
            Attribute::SpaceAfter => space_after.into(),
            Attribute::IsSpace => is_blank(form).into(),
        }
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
        let ids = [Attribute::Norm, Attribute::Prefix, Attribute::Suffix, Attribute::Shape]
            .map(|attribute| norms.id(attribute, Token { form, space_after: true }));
        assert_eq!(ids, expect.map(string_id), "{form}");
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
