//! The generator's Penn tags in the other tagsets. It is kept apart from the product's own mapping,
//! so that each tests the other.

use crate::synthetic::tree::Token;

/// A word's tag in Brown, CLAWS 5, TreeTagger and UD.
fn tags(token: &Token<'_>) -> [&'static str; 4] {
    let word = token.word;
    match (word.label, &*word.lemma) {
        ("VBD", "be") if word.form == "was" => ["bedz", "VBD", "VBD", "AUX"],
        ("VBD", "be") => ["bed", "VBD", "VBD", "AUX"],
        ("VBN", "be") => ["ben", "VBN", "VBN", "AUX"],
        (_, "be") => ["be", "VBI", "VB", "AUX"],
        ("VBD", "have") => ["hvd", "VHD", "VHD", "AUX"],
        ("VBZ", "have") => ["hvz", "VHZ", "VHZ", "AUX"],
        ("VBP", "have") => ["hv", "VHB", "VHP", "AUX"],
        (_, "have") => ["hv", "VHI", "VH", "AUX"],
        (_, "do") => ["dod", "VDD", "VVD", "AUX"],
        ("MD", _) => ["md", "VM0", "MD", "AUX"],
        ("VB", _) => ["vb", "VVI", "VV", "VERB"],
        ("VBP", _) => ["vb", "VVB", "VVP", "VERB"],
        ("VBZ", _) => ["vbz", "VVZ", "VVZ", "VERB"],
        ("VBD", _) => ["vbd", "VVD", "VVD", "VERB"],
        ("VBN", _) => ["vbn", "VVN", "VVN", "VERB"],
        ("VBG", _) => ["vbg", "VVG", "VVG", "VERB"],
        ("NN", _) => ["nn", "NN1", "NN", "NOUN"],
        ("NNS", _) => ["nns", "NN2", "NNS", "NOUN"],
        ("PRP", "he" | "she") => ["pps", "PNP", "PP", "PRON"],
        ("PRP", _) => ["ppss", "PNP", "PP", "PRON"],
        ("PRP$", _) => ["pp$", "DPS", "PP$", "PRON"],
        ("WDT", _) if token.relation == "obj" => ["wpo", "CJT", "WDT", "PRON"],
        ("WDT", _) => ["wps", "CJT", "WDT", "PRON"],
        ("DT", "the") => ["at", "AT0", "DT", "DET"],
        ("DT", "these") => ["dts", "DT0", "DT", "DET"],
        ("DT", _) => ["dt", "DT0", "DT", "DET"],
        ("JJ", _) => ["jj", "AJ0", "JJ", "ADJ"],
        ("RB", "not") => ["*", "XX0", "RB", "PART"],
        ("RB", _) => ["rb", "AV0", "RB", "ADV"],
        ("RP", _) => ["rp", "AVP", "RP", "ADP"],
        ("IN", "that") => ["cs", "CJT", "IN/that", "SCONJ"],
        ("IN", _) if token.relation == "mark" => ["cs", "CJS", "IN", "SCONJ"],
        ("IN", _) => ["in", "PRP", "IN", "ADP"],
        ("TO", _) => ["in", "PRP", "TO", "ADP"],
        ("CC", _) => ["cc", "CJC", "CC", "CCONJ"],
        (",", _) => [",", "PUN", ",", "PUNCT"],
        _ => [".", "PUN", "SENT", "PUNCT"],
    }
}

pub(super) fn brown(token: &Token<'_>) -> &'static str {
    tags(token)[0]
}

pub(super) fn claws5(token: &Token<'_>) -> &'static str {
    tags(token)[1]
}

pub(super) fn tree_tagger(token: &Token<'_>) -> &'static str {
    tags(token)[2]
}

pub(super) fn universal(token: &Token<'_>) -> &'static str {
    tags(token)[3]
}

/// The FEATS column of CoNLL-U.
pub(super) fn features(token: &Token<'_>) -> &'static str {
    match token.word.label {
        "VBN" if token.word.passive => "Tense=Past|VerbForm=Part|Voice=Pass",
        "VBN" => "Tense=Past|VerbForm=Part",
        "VBD" => "Mood=Ind|Tense=Past|VerbForm=Fin",
        "VBP" | "VBZ" => "Mood=Ind|Tense=Pres|VerbForm=Fin",
        "VBG" => "Tense=Pres|VerbForm=Part",
        "VB" => "VerbForm=Inf",
        "MD" => "VerbForm=Fin",
        "NN" => "Number=Sing",
        "NNS" => "Number=Plur",
        "JJ" => "Degree=Pos",
        "PRP" => "Case=Nom|PronType=Prs",
        "PRP$" => "Poss=Yes|PronType=Prs",
        "WDT" => "PronType=Rel",
        "DT" if token.word.lemma == "the" => "Definite=Def|PronType=Art",
        "DT" => "PronType=Dem",
        _ => "_",
    }
}
