//! Finds an English word's lemma from its part of speech, by endings, exceptions and lists of known lemmas.

use rmpv::ValueRef;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::characters::is_letter;
use crate::packed::{Packed, unpack};
use crate::spacy::hash::{string_hash, string_id};

/// The parts of speech that the model has tables for.
const PARTS_OF_SPEECH: [&str; 5] = ["NOUN", "VERB", "PUNCT", "ADJ", "ADV"];

#[derive(Default)]
struct Tables {
    /// An ending, and what takes its place.
    endings: Vec<(String, String)>,
    exceptions: FxHashMap<String, Vec<String>>,
    /// The hashes of the known lemmas.
    known: FxHashSet<u64>,
    /// Where two endings give known lemmas, spaCy 3.8.16 takes the last and 3.8.21 the first. The first is
    /// better for verbs (*hoped* is not *hop*), and the last for other words (*leaves* is not *leave*).
    prefers_first: bool,
}

pub(crate) struct English(Vec<Tables>);

impl English {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let file = unpack(bytes)?;
        PARTS_OF_SPEECH.iter().map(|upos| Tables::read(&file, upos)).collect::<Option<_>>().map(Self)
    }

    /// Appends to `output` the lemma of a word, which is also given in lower case.
    pub fn write_lemma(&self, form: &str, lower: &str, upos: &str, features: &str, output: &mut String) {
        match PARTS_OF_SPEECH.iter().position(|known| *known == upos) {
            Some(index) if !is_uninflected(upos, features) => self.0[index].write_lemma(form, lower, output),
            None if upos == "PROPN" && !is_uninflected(upos, features) => output.push_str(form),
            _ => output.push_str(lower),
        }
    }
}

fn is_uninflected(upos: &str, features: &str) -> bool {
    let (mut finite, mut present, mut numbered) = (false, false, false);
    for feature in features.as_bytes().split(|byte| *byte == b'|') {
        match feature {
            b"VerbForm=Inf" | b"Degree=Pos" => return true,
            b"Number=Sing" if upos == "NOUN" => return true,
            b"VerbForm=Fin" => finite = true,
            b"Tense=Pres" => present = true,
            _ => numbered |= feature.starts_with(b"Number="),
        }
    }
    upos == "VERB" && finite && present && !numbered
}

impl Tables {
    fn read(file: &ValueRef<'_>, upos: &str) -> Option<Self> {
        let table = |name: &str| file.field(name)?.numbered_field(string_id(&upos.to_lowercase()));
        let texts = |list: &ValueRef<'_>| -> Option<Vec<String>> {
            list.items()?.iter().map(|item| item.text().map(String::from)).collect()
        };
        let mut tables = Self { prefers_first: upos == "VERB", ..Self::default() };
        for rule in table("lemma_rules").and_then(Packed::items).unwrap_or_default() {
            tables.endings.push(<[String; 2]>::try_from(texts(rule)?).ok()?.into());
        }
        for (form, lemmas) in table("lemma_exc").and_then(Packed::entries).unwrap_or_default() {
            tables.exceptions.insert(form.text()?.into(), texts(lemmas)?);
        }
        let known = table("lemma_index").and_then(Packed::items).unwrap_or_default();
        tables.known.reserve(known.len());
        for lemma in known {
            tables.known.insert(string_hash(lemma.text()?));
        }
        Some(tables)
    }

    /// Prefers an exception that the endings do not give, then a known lemma, then one that is not all
    /// letters, then any that the endings give, and last the form itself.
    fn write_lemma(&self, form: &str, lower: &str, output: &mut String) {
        let (mut known, mut not_letters, mut unknown) = (Vec::new(), Vec::new(), None);
        for (ending, replacement) in &self.endings {
            let Some(stem) = lower.strip_suffix(ending) else { continue };
            let lemma = [stem, replacement].concat();
            if self.known.contains(&string_hash(&lemma)) {
                known.push(lemma);
            } else if !lemma.chars().all(is_letter) {
                not_letters.push(lemma);
            } else if !lemma.is_empty() {
                unknown.get_or_insert(lemma);
            }
        }
        let exceptions = self.exceptions.get(lower).map_or(&[][..], Vec::as_slice);
        let is_new = |(index, lemma): &(usize, &String)| {
            ![&known[..], &not_letters, &exceptions[..*index]].iter().any(|earlier| earlier.contains(lemma))
        };
        let exception = exceptions.iter().enumerate().rfind(is_new).map(|(_, lemma)| lemma);
        let known = if self.prefers_first { known.first() } else { known.last() };
        let lemma = exception.or(known).or(not_letters.first()).or(unknown.as_ref());
        output.push_str(lemma.map_or(form, String::as_str));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::packed::pack;

    fn check(form: &str, upos: &str, features: &str, expect: &str) {
        let [verb, noun] = ["verb", "noun"].map(|name| string_id(name).to_string());
        let tables = json!({
            "lemma_rules": {&verb: [["s", ""], ["ed", "e"], ["ed", ""]], &noun: [["s", ""], ["ves", "f"]]},
            "lemma_exc": {&verb: {"went": ["wend", "go"], "walked": ["walk"]}},
            "lemma_index": {&verb: ["walk", "hope", "hop"], &noun: ["leaf", "leave"]},
        });
        let mut lemma = String::new();
        English::decode(&pack(&tables)).unwrap().write_lemma(
            form,
            &form.to_lowercase(),
            upos,
            features,
            &mut lemma,
        );
        assert_eq!(lemma, expect);
    }

    #[test]
    fn inflected_words_lose_their_endings() {
        for (form, lemma) in [
            ("Walked", "walk"),
            ("hoped", "hope"),
            ("went", "go"),
            ("zorbed", "zorbe"),
            ("Put", "Put"),
            ("s", "s"),
        ] {
            check(form, "VERB", "Tense=Past|VerbForm=Fin", lemma);
        }
        check("leaves", "NOUN", "Number=Plur", "leaf");
        check("walks", "VERB", "Number=Sing|Tense=Pres|VerbForm=Fin", "walk");
    }

    #[test]
    fn other_words_lose_only_their_capitals_and_names_keep_them() {
        check("Bless", "VERB", "VerbForm=Inf", "bless");
        check("Bless", "VERB", "Tense=Pres|VerbForm=Fin", "bless");
        check("This", "DET", "", "this");
        check("Wales", "PROPN", "Number=Sing", "Wales");
    }
}
