//! Universal Dependencies' parts of speech and features, for treebanks that have no other tags.

use super::shared::punctuation;
use crate::{Tag, Upos};

const MODALS: [&str; 14] = [
    "can", "ca", "could", "may", "might", "must", "ought", "shall", "should", "will", "wo", "would", "'ll",
    "'d",
];

/// The Penn tag for a word's `UPOS` and `FEATS`, or `None` if `upos` is not a universal part of speech.
///
/// A verb whose features give no form is [`Tag::Vb`].
pub fn universal(form: &str, upos: &str, features: &str) -> Option<Tag> {
    let has = |feature: &str| features.split('|').any(|given| given == feature);
    let asks = || has("PronType=Int") || has("PronType=Rel");
    Some(match upos {
        "VERB" | "AUX" if has("VerbForm=Ger") => Tag::Vbg,
        "VERB" | "AUX" if has("VerbForm=Part") && has("Tense=Pres") => Tag::Vbg,
        "VERB" | "AUX" if has("VerbForm=Part") => Tag::Vbn,
        "VERB" | "AUX" if has("Tense=Past") => Tag::Vbd,
        "VERB" | "AUX" if has("Tense=Pres") && has("Person=3") && !has("Number=Plur") => Tag::Vbz,
        "VERB" | "AUX" if has("Tense=Pres") => Tag::Vbp,
        "AUX" if MODALS.iter().any(|modal| modal.eq_ignore_ascii_case(form)) => Tag::Md,
        "VERB" | "AUX" => Tag::Vb,
        "NOUN" if has("Number=Plur") => Tag::Nns,
        "NOUN" => Tag::Nn,
        "PROPN" if has("Number=Plur") => Tag::Nnps,
        "PROPN" => Tag::Nnp,
        "PRON" | "DET" if has("Poss=Yes") && asks() => Tag::WpPoss,
        "PRON" | "DET" if has("Poss=Yes") => Tag::PrpPoss,
        "PRON" if asks() => Tag::Wp,
        "PRON" if form.eq_ignore_ascii_case("there") => Tag::Ex,
        "PRON" if has("PronType=Dem") => Tag::Dt,
        "PRON" if features.contains("PronType=") && !has("PronType=Prs") => Tag::Nn,
        "PRON" => Tag::Prp,
        "DET" if asks() => Tag::Wdt,
        "DET" => Tag::Dt,
        "ADJ" if has("Degree=Cmp") => Tag::Jjr,
        "ADJ" if has("Degree=Sup") => Tag::Jjs,
        "ADJ" => Tag::Jj,
        "ADV" if asks() => Tag::Wrb,
        "ADV" if has("Degree=Cmp") => Tag::Rbr,
        "ADV" if has("Degree=Sup") => Tag::Rbs,
        "ADV" => Tag::Rb,
        "PART" if form.eq_ignore_ascii_case("to") => Tag::To,
        "PART" if matches!(form, "'s" | "’s" | "'" | "’" | "s") => Tag::Pos,
        "PART" => Tag::Rb,
        "ADP" | "SCONJ" => Tag::In,
        "CCONJ" | "CONJ" => Tag::Cc,
        "NUM" => Tag::Cd,
        "INTJ" => Tag::Uh,
        "PUNCT" => punctuation(form).unwrap_or(Tag::Colon),
        "SYM" => punctuation(form).unwrap_or(Tag::Sym),
        "X" | "SPACE" => Tag::Unknown,
        _ => return None,
    })
}

/// The nearest Penn tag for a word of any language. Its form matters only if it is punctuation or a symbol.
///
/// ```
/// use diathesis_sentence::{Tag, Upos, tagset::universal_in_any_language};
///
/// assert_eq!(universal_in_any_language("will", Upos::Aux, "Tense=Pres|VerbForm=Fin"), Tag::Vbp);
/// assert_eq!(universal_in_any_language("fondait", Upos::Verb, "Tense=Imp|VerbForm=Fin"), Tag::Vbd);
/// ```
pub fn universal_in_any_language(form: &str, upos: Upos, features: &str) -> Tag {
    let has = |wanted: &[&str]| features.split('|').any(|given| wanted.contains(&given));
    match upos {
        Upos::Verb | Upos::Aux if has(&["VerbForm=Conv", "VerbForm=Trans", "VerbForm=Vnoun"]) => Tag::Vbg,
        Upos::Verb | Upos::Aux if has(&["VerbForm=Sup"]) => Tag::Vbn,
        Upos::Verb | Upos::Aux if has(&["VerbForm=Inf"]) => Tag::Vb,
        Upos::Verb | Upos::Aux if has(&["Tense=Imp", "Tense=Pqp"]) && !has(&["VerbForm=Part"]) => Tag::Vbd,
        Upos::Verb | Upos::Aux if has(&["Tense=Fut"]) && !has(&["VerbForm=Part"]) => Tag::Vbp,
        Upos::Punct | Upos::Sym => universal(form, upos.name(), features).unwrap_or_default(),
        _ => universal("", upos.name(), features).unwrap_or_default(),
    }
}
