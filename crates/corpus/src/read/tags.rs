//! Reading tags quickly, and telling which tagset they come from.

use diathesis_sentence::conllu::{self, Cells, Row};
use diathesis_sentence::tagset::{Tagset, punctuation};
use diathesis_sentence::{Marks, Remembered, Tag, Upos, WordData};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::language::Evidence;
use super::lines::excerpt;
use super::verb_forms::tag_of_auxiliary;
use crate::Code;
use crate::batch::Batch;

/// The share of a sample's tags that a tagset must know.
const FIT: f64 = 0.7;

/// So many words must speak against English before tags alone, which may be wrong, refuse a file.
const FOREIGN_WORDS: usize = 15;

/// Charniak's parser gives these tags to all forms of *be*, *have* and *do*.
const AUXILIARY_TAGS: [&str; 2] = ["AUX", "AUXG"];

/// A tagset that remembers what its tags mean.
#[derive(Debug, Default)]
pub(crate) struct Tags {
    tagset: Tagset,
    known: Remembered<Option<(Tag, Marks)>>,
    universal: Remembered<Option<Upos>>,
    of_rows: Remembered<Option<(Option<Upos>, Tag, Marks)>>,
}

impl Tags {
    pub(super) fn switch_to(&mut self, tagset: Tagset) {
        if std::mem::replace(&mut self.tagset, tagset) != tagset {
            (self.known, self.of_rows) = Default::default();
        }
    }

    #[inline(always)]
    pub(super) fn read(&mut self, form: &str, tag: &str) -> Option<(Tag, Marks)> {
        let (tag, marks) = self.known.get(tag, || self.tagset.read(tag))?;
        Some((if self.needs_form(tag) { punctuation(form).unwrap_or(tag) } else { tag }, marks))
    }

    /// CLAWS has one tag for nearly all punctuation.
    #[inline(always)]
    fn needs_form(&self, tag: Tag) -> bool {
        matches!(self.tagset, Tagset::Claws5 | Tagset::Claws7) && tag.is_punctuation()
    }

    /// What a row's `UPOS`, `XPOS` and `FEATS` say, if its tag follows from `XPOS` alone.
    #[inline(always)]
    pub(super) fn of_row<'a>(&self, cells: impl Cells<'a>) -> Option<(Option<Upos>, Tag, Marks)> {
        self.of_rows.get(cells.grammar(), move || {
            let Row { upos, xpos, features, .. } = cells.row();
            let tagged =
                self.tagset.read(xpos).filter(|&(tag, _)| tag != Tag::Unknown && !self.needs_form(tag))?;
            let upos = universal_name(upos);
            Some((upos, tagged.0, conllu::marks(tagged, upos, features, "")))
        })
    }

    /// A tagged word. One whose tag is missing or unknown is reported, and stays a word.
    #[inline(always)]
    pub(super) fn word<'a>(
        &mut self,
        form: &'a str,
        tag: &str,
        line: u64,
        batch: &mut Batch,
    ) -> WordData<'a> {
        let (tag, marks) = self.read(form, tag).unwrap_or_else(|| self.other_tag(form, tag, line, batch));
        WordData { form, tag, marks, ..WordData::default() }
    }

    #[cold]
    fn other_tag(&self, form: &str, tag: &str, line: u64, batch: &mut Batch) -> (Tag, Marks) {
        if self.tagset == Tagset::Penn && AUXILIARY_TAGS.contains(&tag) {
            return (tag_of_auxiliary(form, &batch.open), Marks::empty());
        } else if tag.is_empty() {
            batch.report(Code::NoTag, line, format_args!("{} has no tag", excerpt(form)));
        } else {
            let (form, tag, tagset) = (excerpt(form), excerpt(tag), self.tagset);
            batch.report(Code::UnknownTag, line, format_args!("{tag} on {form} is not a {tagset} tag"));
        }
        (Tag::Unknown, Marks::empty())
    }

    /// The universal part of speech with this name.
    #[inline(always)]
    pub(super) fn universal(&mut self, name: &str) -> Option<Upos> {
        self.universal.get(name, || universal_name(name))
    }
}

/// The tagset of some `(form, tag)` pairs, or why it cannot be told.
pub(super) fn choose(sample: &[(&str, &str)], given: Option<Tagset>) -> Result<Tagset, String> {
    if let Some(tagset) = given {
        return Ok(tagset);
    }
    let kinds = kinds(sample);
    let (best, fitting) = best_fits(&kinds);
    let tagset = fitting.first().copied().unwrap_or_default();
    if (best as f64) < FIT * sample.len() as f64 {
        let odd = sample.iter().find(|(_, tag)| tagset.read(tag).is_none()).map_or("", |(_, tag)| tag);
        return Err(format!(
            "its tags, such as {}, fit none of the tagsets (penn, brown, treetagger, claws5, claws7); \
             name one with --tagset, or pass --format text if it has no tags",
            excerpt(odd)
        ));
    }
    let mut evidence = Evidence::default();
    for &(form, tag) in sample {
        evidence.add_tagged(form, tagset.read(tag).unwrap_or_default().0);
        if evidence.is_all_english() {
            break;
        }
    }
    if evidence.is_against_english(FOREIGN_WORDS) {
        return Err(
            "it is not English, and other languages are read only from CoNLL-U's universal columns; \
                    if it is English, name its tagset with --tagset"
                .to_owned(),
        );
    }
    // Tagsets overlap, so a few words often fit several. That matters only if they then disagree,
    // and text made only of Penn's tags is not a sliver of CLAWS.
    let meaning = |tagset: Tagset, tag| tagset.read(tag).map(|(tag, _)| tag);
    let disagrees =
        |other: &&Tagset| kinds.keys().any(|(tag, _)| meaning(**other, tag) != meaning(tagset, tag));
    match fitting.iter().skip(1).find(disagrees) {
        Some(other) if tagset != Tagset::Penn => {
            Err(format!("its tags fit both {tagset} and {other}; say which with --tagset"))
        }
        _ => Ok(tagset),
    }
}

/// Whether some tagset knows most of these tags.
pub(super) fn are_tags(sample: &[(&str, &str)]) -> bool {
    !sample.is_empty() && best_fits(&kinds(sample)).0 as f64 >= FIT * sample.len() as f64
}

/// How often each tag stands on a word that may be a form of *be*, and on one that is not.
type Kinds<'a> = FxHashMap<(&'a str, bool), usize>;

fn kinds<'a>(sample: &[(&str, &'a str)]) -> Kinds<'a> {
    let mut kinds = Kinds::with_capacity_and_hasher(64, FxBuildHasher);
    sample.iter().for_each(|&(form, tag)| *kinds.entry((tag, may_be_be(form))).or_default() += 1);
    kinds
}

/// The most pairs that one tagset explains, and the tagsets that explain so many.
fn best_fits(kinds: &Kinds<'_>) -> (usize, Vec<Tagset>) {
    let fits = Tagset::ALL.map(|tagset| {
        let explains = |tag, be| match tagset.read(tag) {
            Some((_, marks)) => be || !marks.contains(Marks::BE),
            None => tagset == Tagset::Penn && AUXILIARY_TAGS.contains(&tag),
        };
        kinds.iter().filter(|&(&(tag, be), _)| explains(tag, be)).map(|(_, count)| count).sum::<usize>()
    });
    let best = fits.into_iter().max().unwrap_or_default();
    (
        best,
        Tagset::ALL.into_iter().zip(fits).filter(|&(_, fit)| fit == best).map(|(tagset, _)| tagset).collect(),
    )
}

/// `melted/VBD` rules out the tagsets in which `VBD` is a form of *be*.
fn may_be_be(form: &str) -> bool {
    const FORMS: [&str; 10] = ["be", "am", "is", "are", "was", "were", "been", "being", "ai", "s"];
    FORMS.iter().any(|be| be.eq_ignore_ascii_case(form))
        || form.bytes().any(|byte| byte == b'\'')
        || (!form.is_ascii() && form.contains('’'))
}

/// Reads UD's parts of speech, and the twelve of Petrov, Das and McDonald that came before them.
#[inline]
pub(super) fn universal_name(name: &str) -> Option<Upos> {
    Upos::from_name(name).or(match name {
        "PRT" => Some(Upos::Part),
        "." => Some(Upos::Punct),
        _ => None,
    })
}
