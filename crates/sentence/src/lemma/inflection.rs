//! Lemmas and forms of lower-case words, from the vocabulary, prefixes and spelling together.

use std::borrow::Cow;

use super::spelling;
use super::vocabulary::VOCABULARY;
use crate::Tag;

/// Prefixes under which a verb keeps its inflection, as in *overthrew*.
const PREFIXES: [&str; 16] = [
    "re", "un", "over", "under", "out", "mis", "up", "with", "fore", "pre", "dis", "inter", "off", "co",
    "de", "par",
];

pub(super) fn lemma_of_lower(form: &str, tag: Tag) -> Cow<'_, str> {
    let form = form.strip_suffix("n't").filter(|stem| !stem.is_empty()).unwrap_or(form);
    if let Some(known) = clipped(form).or_else(|| VOCABULARY.lemma(form, tag)) {
        return Cow::Borrowed(known);
    }
    if drops_g(form, tag) {
        return Cow::Owned(
            lemma_of_lower(&format!("{}g", form.trim_end_matches('\'')), Tag::Vbg).into_owned(),
        );
    }
    if matches!(tag, Tag::Vb | Tag::Vbp) {
        return Cow::Borrowed(form);
    }
    if let Some(hyphen) = form.bytes().rposition(|byte| byte == b'-').filter(|&at| at + 1 < form.len()) {
        let (front, last) = (&form[..hyphen], &form[hyphen + 1..]);
        return Cow::Owned(format!("{front}-{}", lemma_of_lower(last, tag)));
    }
    let guess = spelling::strip_ending(form);
    for (prefix, rest) in prefixed(form) {
        if let Some(known) = VOCABULARY.lemma(rest, tag).filter(|known| is_safe(prefix, rest, known, tag)) {
            let agrees = guess.strip_prefix(prefix) == Some(known);
            return if agrees { guess } else { Cow::Owned(format!("{prefix}{known}")) };
        }
    }
    guess
}

/// Whether this is *makin'*, or *makin* with the tag of an *-ing* form or of a listed verb.
pub(super) fn drops_g(form: &str, tag: Tag) -> bool {
    let is_listed =
        || VOCABULARY.lemma(&format!("{form}g"), Tag::Vbd).is_some_and(|verb| !verb.ends_with("ing"));
    form.ends_with("in'") || (form.ends_with("in") && (tag == Tag::Vbg || is_listed()))
}

/// The verb of the piece that a tokeniser leaves of *wanna*, *gimme*, *lemme*, *gonna* or *dunno*.
pub(super) fn clipped(form: &str) -> Option<&'static str> {
    Some(match form {
        "wan" => "want",
        "gim" => "give",
        "lem" => "let",
        "gon" => "go",
        "du" => "do",
        "no" | "nno" => "know",
        _ => return None,
    })
}

/// Whether `rest`, which is a form of `known`, can be trusted to be that after `prefix` too.
fn is_safe(prefix: &str, rest: &str, known: &str, tag: Tag) -> bool {
    if rest == known {
        // *Resting* is not *re* and *sting*.
        return tag != Tag::Vbg;
    }
    // Short regular verbs turn up by chance: *reached* is not *re* and *ached*.
    let joins_vowels = prefix.ends_with(['e', 'o']) && rest.starts_with(['a', 'e', 'i', 'o']);
    !joins_vowels || known.len() > 4 || VOCABULARY.irregular_forms(known).any(|form| form == rest)
}

/// Each way to split off a prefix and leave three letters or more.
pub(super) fn prefixed(word: &str) -> impl Iterator<Item = (&'static str, &str)> {
    PREFIXES
        .iter()
        .copied()
        .filter(move |prefix| prefix.as_bytes().first() == word.as_bytes().first())
        .filter_map(move |prefix| Some((prefix, word.strip_prefix(prefix)?)))
        .filter(|(prefix, rest)| rest.len() >= 3 || (matches!(*rest, "do" | "go") && *prefix != "par"))
}

pub(super) fn forms_of_lower(lemma: &str) -> Vec<String> {
    let (front, last) = lemma.split_at(lemma.rfind('-').map_or(0, |hyphen| hyphen + 1));
    let mut forms = spelling::inflect(last);
    forms.push(last.to_owned());
    for (prefix, base) in prefixed(last).chain([("", last)]) {
        forms.extend(VOCABULARY.irregular_forms(base).map(|form| format!("{prefix}{form}")));
    }
    let clipped = forms.iter().filter_map(|form| form.strip_suffix("ing")).map(|stem| format!("{stem}in'"));
    forms.extend(clipped.collect::<Vec<_>>());
    if matches!(last, "be" | "have" | "do") {
        forms.extend(forms.iter().map(|form| format!("{form}n't")).collect::<Vec<_>>());
    }
    let mut forms: Vec<_> = forms.into_iter().map(|form| format!("{front}{form}")).collect();
    forms.sort_unstable();
    forms.dedup();
    forms
}
