//! The tables of lemmas that French and Spanish pipelines hold, and plain lookups.

use std::borrow::Cow;

use rmpv::ValueRef;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::packed::{Packed, unpack};
use crate::spacy::hash::{string_hash, string_id};

/// Each table is by the id of a part of speech in lower case, or by that of a group of endings.
#[derive(Default)]
pub(crate) struct Romance {
    /// An ending, and what takes its place.
    endings: FxHashMap<u64, Vec<(String, String)>>,
    /// Groups of endings, each with the features that a word must have.
    groups: FxHashMap<u64, Vec<(u64, Vec<String>)>>,
    /// By the hash of a form too.
    exceptions: FxHashMap<(u64, u64), Box<str>>,
    /// With the hash of a lemma.
    known: FxHashSet<(u64, u64)>,
    /// By the id of a form alone.
    lookup: FxHashMap<u64, Box<str>>,
}

impl Romance {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (file, mut tables) = (unpack(bytes)?, Self::default());
        let table = |name| file.field(name).and_then(Packed::entries).unwrap_or_default();
        let texts = |list: &ValueRef<'_>| -> Option<Vec<String>> {
            list.items()?.iter().map(|item| item.text().map(String::from)).collect()
        };
        let first = |lemmas: &ValueRef<'_>| -> Option<Box<str>> {
            Some(lemmas.items().map_or(Some(lemmas), <[_]>::first)?.text()?.into())
        };
        for (name, rules) in table("lemma_rules") {
            let rule = |rule| Some(<[String; 2]>::try_from(texts(rule)?).ok()?.into());
            tables.endings.insert(name.number()?, rules.items()?.iter().map(rule).collect::<Option<_>>()?);
        }
        for (upos, groups) in table("lemma_rules_groups") {
            let group = |group: &ValueRef<'_>| match group.items()? {
                [name, features] => Some((string_id(name.text()?), texts(features)?)),
                _ => None,
            };
            tables.groups.insert(upos.number()?, groups.items()?.iter().map(group).collect::<Option<_>>()?);
        }
        for (upos, forms) in table("lemma_exc") {
            for (form, lemmas) in forms.entries()? {
                tables.exceptions.insert((upos.number()?, string_hash(form.text()?)), first(lemmas)?);
            }
        }
        for (upos, lemmas) in table("lemma_index") {
            for lemma in lemmas.items()? {
                tables.known.insert((upos.number()?, string_hash(lemma.text()?)));
            }
        }
        for (form, lemmas) in table("lemma_lookup") {
            tables.lookup.insert(form.number()?, first(lemmas)?);
        }
        Some(tables)
    }

    pub fn looked_up<'a>(&'a self, form: &'a str) -> &'a str {
        self.lookup.get(&string_id(form)).map_or(form, |lemma| lemma)
    }

    /// The word itself if it is known, then an exception, then what the endings give, then the lookup.
    pub fn french<'a>(&'a self, form: &'a str, lower: &'a str, upos: &str) -> Cow<'a, str> {
        if matches!(upos, "PROPN" | "NUM" | "INTJ" | "PART" | "SYM" | "X") {
            return self.looked_up(form).into();
        }
        let upos = string_id(&upos.to_ascii_lowercase());
        if self.is_known(upos, lower) {
            return lower.into();
        }
        self.exception(upos, lower).unwrap_or_else(|| {
            let lemma = || self.candidates(upos, lower).find(|lemma| self.is_known(upos, lemma));
            let lemma = lemma().or_else(|| self.candidates(upos, lower).next());
            lemma.map_or_else(|| self.looked_up(lower).into(), Cow::Owned)
        })
    }

    /// An exception, then what the endings for its features give, if need be with another vowel in the stem.
    /// A verb keeps its clitics, and a pronoun or determiner its gender.
    pub fn spanish<'a>(&'a self, form: &'a str, lower: &'a str, upos: &str, features: &str) -> Cow<'a, str> {
        let upos = match upos {
            "PROPN" => return form.into(),
            "AUX" => string_id("verb"),
            upos => string_id(&upos.to_ascii_lowercase()),
        };
        let has = |wanted: &String| features.split('|').any(|feature| feature == wanted);
        let group = self.groups.get(&upos).into_iter().flatten().find(|(_, wanted)| wanted.iter().all(has));
        let by_endings = || {
            let group = group.filter(|_| !features.contains("PronType=Prs"))?.0;
            let changes =
                ["voc_alt_1", "voc_alt_2", "accents"].map(|name| self.endings.get(&string_id(name)));
            let changed = |lemma: String| {
                changes.iter().flatten().copied().flatten().find_map(|(old, new)| {
                    let change = |(at, _)| [&lemma[..at], new, &lemma[at + old.len()..]].concat();
                    lemma.match_indices(old.as_str()).map(change).find(|lemma| self.is_known(upos, lemma))
                })
            };
            (self.candidates(group, lower).find(|lemma| self.is_known(upos, lemma)))
                .or_else(|| self.candidates(group, lower).find_map(changed))
                .or_else(|| self.candidates(group, lower).next())
        };
        self.exception(upos, lower).or_else(|| by_endings().map(Cow::Owned)).unwrap_or(lower.into())
    }

    fn is_known(&self, upos: u64, lemma: &str) -> bool {
        self.known.contains(&(upos, string_hash(lemma)))
    }

    fn exception(&self, upos: u64, lower: &str) -> Option<Cow<'_, str>> {
        self.exceptions.get(&(upos, string_hash(lower))).map(|lemma| Cow::Borrowed(&**lemma))
    }

    fn candidates(&self, group: u64, lower: &str) -> impl Iterator<Item = String> {
        let endings = self.endings.get(&group).into_iter().flatten();
        let lemmas =
            endings.filter_map(move |(old, new)| Some([lower.strip_suffix(old.as_str())?, new].concat()));
        lemmas.filter(|lemma| !lemma.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::packed::pack;

    fn id(name: &str) -> String {
        string_id(name).to_string()
    }

    #[test]
    fn french_lemmas_come_from_the_index_exceptions_endings_or_lookup() {
        let tables = json!({
            "lemma_rules": {id("verb"): [["ons", "ir"], ["ons", "er"]]},
            "lemma_exc": {id("verb"): {"va": ["aller"]}},
            "lemma_index": {id("verb"): ["parler"]},
            "lemma_lookup": {id("eut"): ["avoir"]},
        });
        let tables = Romance::decode(&pack(&tables)).unwrap();
        let lemmas =
            ["parler", "va", "parlons", "zorbons", "eut"].map(|form| tables.french(form, form, "VERB"));
        assert_eq!(lemmas, ["parler", "aller", "parler", "zorbir", "avoir"]);
    }

    #[test]
    fn spanish_endings_depend_on_the_features_and_stems_may_change() {
        let tables = json!({
            "lemma_rules": {id("third"): [["e", "ir"], ["e", "er"]], id("voc_alt_2"): [["ue", "o"]]},
            "lemma_rules_groups": {id("verb"): [["third", ["Person=3"]]]},
            "lemma_index": {id("verb"): ["comer", "volver"]},
        });
        let tables = Romance::decode(&pack(&tables)).unwrap();
        let lemmas = [("come", "Person=3"), ("vuelve", "Number=Sing|Person=3"), ("come", "Person=1")]
            .map(|(form, features)| tables.spanish(form, form, "VERB", features));
        assert_eq!(lemmas, ["comer", "volver", "come"]);
    }
}
