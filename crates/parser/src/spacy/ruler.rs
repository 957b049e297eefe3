//! The model's attribute rules, which give a word its part of speech, its features and sometimes its lemma.
//!
//! A rule tests a word and perhaps a neighbour. For each tag, relation and word, the rules that it does not
//! rule out are worked out beforehand as bits, so that matching is a few intersections.

use rmpv::ValueRef;
use rustc_hash::FxHashMap;

use crate::packed::{Packed, unpack};
use crate::pattern::{Alternative, alternatives};

/// One bit a rule, for the word before the one that it changes, that word, and the word after.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Candidates([[u64; 3]; 3]);

impl Candidates {
    fn and(mut self, other: &Self) -> Self {
        for (bits, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *bits &= other;
        }
        self
    }
}

/// What rules have given a word. Each is a position in [`Ruler::text`], and 0 where no rule spoke.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Attributes {
    pub lemma: u16,
    pub upos: u16,
    pub xpos: u16,
    pub features: u16,
    pub relation: u16,
}

/// A test of one of a word's attributes.
struct Test {
    attribute: String,
    values: Vec<String>,
    /// Whether the word must have one of the values, or none.
    wanted: bool,
}

/// The tests of the word before, the word itself and the word after. A rule may need no neighbour.
type Window = [Option<Vec<Test>>; 3];

/// All that the network can say of a word.
#[derive(Clone, Copy)]
pub(crate) struct Labels<'a> {
    pub tags: &'a [String],
    /// Each is a part of speech with its features.
    pub morphologies: &'a [(String, String)],
    pub relations: &'a [String],
}

pub(crate) struct Ruler {
    effects: Vec<Attributes>,
    texts: Vec<String>,
    by_tag: Vec<Candidates>,
    by_morphology: Vec<Candidates>,
    by_relation: Vec<Candidates>,
    by_word: FxHashMap<String, Candidates>,
    by_other_word: Candidates,
    by_blankness: [Candidates; 2],
    /// The rules that need no word in a place.
    by_absence: Candidates,
}

impl Ruler {
    pub fn decode(bytes: &[u8], labels: Labels<'_>) -> Option<Self> {
        Self::new(unpack(bytes)?.items()?, labels)
    }

    pub fn new(rules: &[ValueRef<'_>], Labels { tags, morphologies, relations }: Labels<'_>) -> Option<Self> {
        let (mut windows, mut effects, mut texts) = (Vec::new(), Vec::new(), vec![String::new()]);
        for rule in rules {
            let effect = read_effect(rule.field("attrs")?, &mut texts)?;
            for pattern in rule.field("patterns")?.items()? {
                windows.push(read_window(pattern.items()?, rule.field("index")?.number()?)?);
                effects.push(effect);
            }
        }
        let allowing = |attribute: &str, value: &str| {
            let passes = |test: &Test| {
                test.attribute != attribute || test.values.iter().any(|known| known == value) == test.wanted
            };
            candidates(&windows, |tests| tests.iter().flatten().all(passes))
        };
        let tests = windows.iter().flatten().flatten().flatten();
        let words = tests.filter(|test| test.attribute == "LOWER").flat_map(|test| &test.values);
        Some(Self {
            by_tag: tags.iter().map(|tag| allowing("TAG", tag)).collect::<Option<_>>()?,
            by_morphology: morphologies
                .iter()
                .map(|(upos, _)| allowing("POS", upos))
                .collect::<Option<_>>()?,
            by_relation: relations.iter().map(|relation| allowing("DEP", relation)).collect::<Option<_>>()?,
            by_word: words
                .map(|word| Some((word.clone(), allowing("LOWER", word)?)))
                .collect::<Option<_>>()?,
            by_other_word: allowing("LOWER", "")?,
            by_blankness: [allowing("IS_SPACE", "false")?, allowing("IS_SPACE", "true")?],
            by_absence: candidates(&windows, Option::is_none)?,
            effects,
            texts,
        })
    }

    pub fn text(&self, position: u16) -> &str {
        &self.texts[usize::from(position)]
    }

    /// The rules that a word, given in lower case, can take part in.
    pub fn candidates(
        &self,
        lower: &str,
        is_blank: bool,
        [tag, morphology]: [usize; 2],
        relation: u8,
    ) -> Candidates {
        let by_word = self.by_word.get(lower).unwrap_or(&self.by_other_word);
        let by_labels = self.by_tag[tag]
            .and(&self.by_morphology[morphology])
            .and(&self.by_relation[usize::from(relation)]);
        by_labels.and(by_word).and(&self.by_blankness[usize::from(is_blank)])
    }

    /// Applies the rules that match one word of a sentence. Later rules win.
    pub fn attributes(&self, sentence: &[Candidates], word: usize) -> Attributes {
        let at =
            |place: usize| &sentence.get((word + place).wrapping_sub(1)).unwrap_or(&self.by_absence).0[place];
        let mut found = Attributes::default();
        for (part, effects) in self.effects.chunks(64).enumerate() {
            let mut bits = at(0)[part] & at(1)[part] & at(2)[part];
            while bits != 0 {
                let effect = effects[bits.trailing_zeros() as usize];
                let newer = |old, new| if new == 0 { old } else { new };
                found = Attributes {
                    lemma: newer(found.lemma, effect.lemma),
                    upos: newer(found.upos, effect.upos),
                    xpos: newer(found.xpos, effect.xpos),
                    features: newer(found.features, effect.features),
                    relation: newer(found.relation, effect.relation),
                };
                bits &= bits - 1;
            }
        }
        found
    }
}

/// The rules whose tests of each place are `allowed`, or nothing if there are more rules than bits.
fn candidates(windows: &[Window], allowed: impl Fn(&Option<Vec<Test>>) -> bool) -> Option<Candidates> {
    let mut candidates = Candidates::default();
    for (rule, window) in windows.iter().enumerate() {
        for (bits, tests) in candidates.0.iter_mut().zip(window) {
            *bits.get_mut(rule / 64)? |= u64::from(allowed(tests)) << (rule % 64);
        }
    }
    Some(candidates)
}

fn read_effect(attributes: &ValueRef<'_>, texts: &mut Vec<String>) -> Option<Attributes> {
    let mut effect = Attributes::default();
    for (name, value) in attributes.entries()? {
        let field = match name.text()? {
            "LEMMA" => &mut effect.lemma,
            "POS" => &mut effect.upos,
            "TAG" => &mut effect.xpos,
            "MORPH" => &mut effect.features,
            "DEP" => &mut effect.relation,
            _ => return None,
        };
        *field = texts.len().try_into().ok()?;
        texts.push(value.text().map(|text| if text == "_" { "" } else { text })?.into());
    }
    Some(effect)
}

/// Places a pattern's words so that the one at `target` is in the middle.
fn read_window(words: &[ValueRef<'_>], target: u64) -> Option<Window> {
    let mut window = Window::default();
    for (place, word) in (1_usize.checked_sub(target.try_into().ok()?)?..).zip(words) {
        let tests = word.entries()?.iter().map(|(name, value)| read_test(name.text()?, value));
        *window.get_mut(place)? = Some(tests.collect::<Option<_>>()?);
    }
    Some(window)
}

fn read_test(attribute: &str, value: &ValueRef<'_>) -> Option<Test> {
    let texts = |list: &ValueRef<'_>| {
        list.items()?.iter().map(|item| item.text().map(String::from)).collect::<Option<_>>()
    };
    let (values, wanted) = match (value, value.entries()) {
        (ValueRef::Boolean(flag), _) => (vec![flag.to_string()], true),
        (_, Some([(operator, operand)])) => match operator.text()? {
            "IN" => (texts(operand)?, true),
            "NOT_IN" => (texts(operand)?, false),
            "REGEX" => (
                alternatives(operand.text()?)?
                    .iter()
                    .map(Alternative::spellings)
                    .collect::<Option<Vec<_>>>()?
                    .concat(),
                true,
            ),
            _ => return None,
        },
        _ => (vec![value.text()?.into()], true),
    };
    ["TAG", "POS", "DEP", "LOWER", "IS_SPACE"].contains(&attribute).then(|| Test {
        attribute: attribute.into(),
        values,
        wanted,
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::packed::pack;

    /// A word is its form, tag and relation. Expects each word's part of speech, features and lemma.
    fn check(words: &[(&str, usize, u8)], expect: &[&str]) {
        let rules = json!([
            {"patterns": [[{"TAG": "VB"}]], "attrs": {"POS": "VERB", "MORPH": "VerbForm=Inf"}, "index": 0},
            {"patterns": [[{"TAG": {"NOT_IN": ["TO"]}, "DEP": {"IN": ["aux"]}}]], "attrs": {"POS": "AUX"}, "index": 0},
            {"patterns": [[{"LOWER": "ai"}, {"LOWER": {"REGEX": "^n'?t$"}}]], "attrs": {"LEMMA": "be"}, "index": 0},
            {"patterns": [[{"LOWER": "gon"}, {"LOWER": "na"}]], "attrs": {"LEMMA": "to"}, "index": 1},
            {"patterns": [[{"IS_SPACE": true}]], "attrs": {"POS": "SPACE", "MORPH": "_"}, "index": 0},
        ]);
        let ruler = {
            let (tags, relations) = (&["VB".into(), "TO".into()], &["ROOT".into(), "aux".into()]);
            Ruler::decode(&pack(&rules), Labels { tags, morphologies: &[Default::default()], relations })
                .unwrap()
        };
        let sentence: Vec<_> = words
            .iter()
            .map(|(form, tag, relation)| ruler.candidates(form, *form == " ", [*tag, 0], *relation))
            .collect();
        let show = |word| {
            let found = ruler.attributes(&sentence, word);
            [found.upos, found.features, found.lemma].map(|position| ruler.text(position)).join("/")
        };
        assert_eq!((0..words.len()).map(show).collect::<Vec<_>>(), expect);
    }

    #[test]
    fn later_rules_win() {
        check(
            &[("go", 0, 0), ("do", 0, 1), ("to", 1, 1), (" ", 0, 0)],
            &["VERB/VerbForm=Inf/", "AUX/VerbForm=Inf/", "//", "SPACE//"],
        );
    }

    #[test]
    fn a_rule_can_need_a_neighbour() {
        check(&[("ai", 1, 0), ("nt", 1, 0), ("ai", 1, 0)], &["//be", "//", "//"]);
        check(&[("na", 1, 0), ("gon", 1, 0), ("na", 1, 0)], &["//", "//", "//to"]);
    }
}
