//! A word's universal part of speech and features, from its Penn tag and its relation.

const INDEFINITES: [&str; 4] = ["some", "any", "every", "no"];

/// `lower` is the word in lower case. A form of *be* is an auxiliary unless it `is_existential`.
pub(super) fn universal(
    lower: &str,
    tag: &str,
    relation: &str,
    is_existential: impl Fn() -> bool,
) -> (&'static str, &'static str) {
    let is_be =
        ["be", "am", "is", "are", "was", "were", "been", "being", "'s", "'re", "'m", "s", "re", "m", "ai"]
            .contains(&lower);
    let verb = if relation.starts_with("aux") || is_be && !is_existential() { "AUX" } else { "VERB" };
    let determiner = if relation.starts_with("det") { "DET" } else { "PRON" };
    let is_indefinite = || {
        let mut ends = INDEFINITES.iter().filter_map(|start| lower.strip_prefix(start));
        ends.any(|end| matches!(end, "one" | "body" | "thing"))
    };
    match tag {
        "VB" => (verb, ""),
        "VBD" => (verb, "Tense=Past|VerbForm=Fin"),
        "VBG" => (verb, "Tense=Pres|VerbForm=Part"),
        "VBN" => (verb, "Tense=Past|VerbForm=Part"),
        "VBP" => (verb, "Tense=Pres|VerbForm=Fin"),
        "VBZ" => (verb, "Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"),
        "MD" => ("AUX", "VerbForm=Fin"),
        "NN" if is_indefinite() => ("PRON", "Number=Sing|PronType=Ind"),
        "NN" => ("NOUN", "Number=Sing"),
        "NNS" => ("NOUN", "Number=Plur"),
        "NNP" => ("PROPN", "Number=Sing"),
        "NNPS" => ("PROPN", "Number=Plur"),
        "PRP" if lower.ends_with("self") || lower.ends_with("selves") => ("PRON", "PronType=Prs|Reflex=Yes"),
        "PRP" if ["i", "he", "she", "we", "they"].contains(&lower) => ("PRON", "Case=Nom|PronType=Prs"),
        "PRP" if ["me", "him", "her", "us", "them"].contains(&lower) => ("PRON", "Case=Acc|PronType=Prs"),
        "PRP" if relation.starts_with("nsubj") || relation == "expl" => ("PRON", "Case=Nom|PronType=Prs"),
        "PRP" => ("PRON", "Case=Acc|PronType=Prs"),
        "PRP$" => ("PRON", "Poss=Yes|PronType=Prs"),
        "WDT" if lower == "that" => ("PRON", "PronType=Rel"),
        "DT" | "WDT" => (determiner, ""),
        "PDT" => ("DET", ""),
        "WP$" => ("DET", "Poss=Yes"),
        "WP" | "EX" => ("PRON", ""),
        "JJ" | "AFX" => ("ADJ", "Degree=Pos"),
        "JJR" => ("ADJ", "Degree=Cmp"),
        "JJS" => ("ADJ", "Degree=Sup"),
        "RB" if matches!(lower, "not" | "n't" | "nt") => ("PART", "Polarity=Neg"),
        "RB" | "WRB" => ("ADV", ""),
        "RBR" => ("ADV", "Degree=Cmp"),
        "RBS" => ("ADV", "Degree=Sup"),
        "IN" if relation == "mark" => ("SCONJ", ""),
        "IN" | "RP" => ("ADP", ""),
        "CC" => ("CCONJ", ""),
        "CD" => ("NUM", "NumType=Card"),
        "TO" if relation == "case" => ("ADP", ""),
        "TO" | "POS" => ("PART", ""),
        "UH" => ("INTJ", ""),
        "$" | "SYM" => ("SYM", ""),
        "ADD" | "FW" | "GW" | "LS" => ("X", ""),
        _ => ("PUNCT", ""),
    }
}
