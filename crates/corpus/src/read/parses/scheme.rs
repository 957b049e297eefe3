//! Which of a file's columns can be trusted: its tags, its labels, and that it is English.

use diathesis_sentence::conllu::{Row, number};
use diathesis_sentence::tagset::Tagset;
use diathesis_sentence::{Origin, Relation, Tag, Upos};

use super::functions::Function;
use crate::read::language::Evidence;
use crate::read::lines::excerpt;
use crate::read::tags::{self, universal_name};

/// The share of a sample's labels that a scheme must know.
const FIT: f64 = 0.7;

/// How a file labels its relations.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Labels {
    /// As UD, Stanford or spaCy do, which the rules read.
    Known,
    /// As CoNLL 2007 to 2009 and Penn2Malt do, with auxiliaries as heads.
    Functions,
    /// All alike, as `dep`.
    Placeholders,
    /// In some other way, such as this.
    Unknown(String),
}

/// What a file's first words show.
#[derive(Debug, Clone)]
pub(in crate::read) struct Scheme {
    /// The tagset of the XPOS column, if it is one that is known.
    pub tagset: Option<Tagset>,
    /// One of its tags, if it is not.
    pub(super) odd_tag: Option<String>,
    pub(super) is_english: bool,
    pub(super) labels: Labels,
    /// The parser that its labels show. What diathesis wrote says so itself, sentence by sentence.
    pub(super) origin: Option<Origin>,
    /// Whether some word precedes its head, so that the heads do more than fill their column.
    pub(super) has_real_heads: bool,
    /// Whether diathesis wrote the file, so that nothing is left to repair.
    pub(super) is_verbatim: bool,
}

impl Scheme {
    /// Naming a tagset says that the file is English.
    pub fn of(sample: &[Row<'_>], given: Option<Tagset>, is_ours: bool) -> Result<Self, String> {
        let precedes_head = |row: &Row<'_>| number(row.head) > number(row.id).or(Some(1));
        let plain = Self {
            tagset: Some(given.unwrap_or_default()),
            odd_tag: None,
            is_english: true,
            labels: labels(sample),
            origin: Origin::of_labels(sample.iter().map(|row| row.relation)).filter(|_| !is_ours),
            has_real_heads: sample.iter().any(precedes_head),
            is_verbatim: false,
        };
        if is_ours && plain.labels == Labels::Known {
            return Ok(Self { is_verbatim: true, ..plain });
        }
        let tagged = sample.iter().map(|row| (row.form, own_tag(row))).filter(|(_, tag)| !tag.is_empty());
        let tagged = Vec::from_iter(tagged);
        let chosen = tags::choose(&tagged, given);
        let is_universal = sample.iter().filter(|row| upos(row).is_some()).count() * 2 > sample.len();
        if !is_universal {
            return Ok(Self { tagset: Some(chosen?), ..plain });
        }
        let tagset = chosen.ok();
        let reads_as = |tag: &str| tagset.and_then(|tagset| tagset.read(tag)).map(|(tag, _)| tag);
        let mut evidence = Evidence::default();
        sample.iter().for_each(|row| evidence.add_universal(row.form, upos(row).unwrap_or(Upos::X)));
        let verbs = || sample.iter().filter(|row| upos(row) == Some(Upos::Verb));
        verbs().for_each(|row| evidence.add_verb(row.form, row.lemma));
        let has_english_tags = verbs().all(|row| reads_as(row.xpos).is_some_and(Tag::is_verb));
        let is_english =
            given.is_some() || !evidence.is_against_english(if has_english_tags { 3 } else { 1 });
        let odd =
            tagged.iter().find(|(_, tag)| Upos::from_name(tag).is_none() && Tagset::Penn.read(tag).is_none());
        let odd_tag = odd.filter(|_| tagset.is_none()).map(|(_, tag)| excerpt(tag));
        Ok(Self { tagset: tagset.filter(|_| is_english), odd_tag, is_english, ..plain })
    }
}

/// The fine tag, or the coarse one of a CoNLL-X file that has no other.
fn own_tag<'a>(row: &Row<'a>) -> &'a str {
    if row.xpos.is_empty() && upos(row).is_none() && row.upos != "SPACE" { row.upos } else { row.xpos }
}

pub(super) fn upos(row: &Row<'_>) -> Option<Upos> {
    universal_name(row.upos)
}

/// The known label for one of the Universal Dependency Treebank of 2013, which is otherwise Stanford's.
pub(super) fn renamed(label: &str) -> Option<&'static str> {
    Some(match label {
        "adpmod" => "prep",
        "adpobj" => "pobj",
        "adpcomp" => "pcomp",
        "adp" => "case",
        "compmod" => "compound",
        "p" => "punct",
        _ => return None,
    })
}

fn labels(sample: &[Row<'_>]) -> Labels {
    let labels = Vec::from_iter(sample.iter().map(|row| row.relation).filter(|label| !label.is_empty()));
    let count = |fits: &dyn Fn(&str) -> bool| labels.iter().filter(|label| fits(label)).count();
    let is_known = |label: &str| Relation::from_label(label).is_some() || renamed(label).is_some();
    let (known, functions) = (count(&is_known), count(&|label| Function::of(label).is_some()));
    let among = |names: &[&str]| count(&|label| names.iter().any(|name| name.eq_ignore_ascii_case(label)));
    if among(&["dep"]) >= 3 && among(&["dep", "root", "punct"]) == labels.len() {
        Labels::Placeholders
    } else if (known.max(functions) as f64) < FIT * labels.len() as f64 {
        Labels::Unknown(excerpt(labels.iter().find(|label| !is_known(label)).unwrap_or(&"")))
    } else if functions > known {
        Labels::Functions
    } else {
        Labels::Known
    }
}
