//! Whether a form rules out the lemma that a corpus or parser gives it.

use std::borrow::Cow;

use super::inflection::{clipped, drops_g, forms_of_lower, lemma_of_lower};
use super::spelling;
use super::vocabulary::VOCABULARY;
use crate::Tag;

/// No English verb is longer, and comparing spellings takes the square of their length.
const LONGEST_VERB: usize = 40;

/// The lemma to use in place of the `given` one, if that is impossible. Both words are in lower case.
pub(super) fn correction(given: &str, form: &str, tag: Tag) -> Option<Cow<'static, str>> {
    let derived = || Cow::Owned(lemma_of_lower(form, tag).into_owned());
    match VOCABULARY.lemma(form, tag) {
        // A corpus may spell such a piece out, or give it the lemma of the word that it was meant for.
        _ if clipped(form).is_some() && (given == form || given.ends_with("ing")) => Some(derived()),
        Some(known) if known == given => None,
        Some(known) => is_slip(given, form, known).then_some(Cow::Borrowed(known)),
        None if drops_g(form, tag) => Some(derived()),
        // A listed verb with a single consonant, as in *geting*, is rather a typing error.
        None if spelling::lacks_e(given, form) && !VOCABULARY.has(given) => Some(format!("{given}e").into()),
        None if given == form && spelling::has_ending_of(form, Tag::Vbz) => {
            Some(lemma_of_lower(form, Tag::Vbz).into_owned().into())
        }
        None if given == form => (spelling::has_ending_of(form, tag) && !VOCABULARY.has(given)).then(derived),
        // A lemmatiser guesses *texte* for a verb that it does not know. The spelling rules guess alike for all.
        None if spelling::adds_ending(given, form) => {
            let has_false_e = || given.strip_suffix('e') == Some(&lemma_of_lower(form, tag));
            ((spelling::is_bare_stem(given) || has_false_e()) && !VOCABULARY.has(given)).then(derived)
        }
        None if is_no_word(given) => Some(derived()),
        None => (spelling::has_ending_of(form, tag) && !resembles(given, form)).then(derived),
    }
}

/// Whether a form of the listed verb `known` cannot be of `given`.
fn is_slip(given: &str, form: &str, known: &str) -> bool {
    let is_near = given == form || known.get(..known.len() - 1).is_some_and(|stem| given.starts_with(stem));
    if is_near {
        return !(VOCABULARY.has(given) && forms_of_lower(given).iter().any(|inflected| inflected == form));
    }
    // Short forms are too often typing errors or clitics: *'s* may be *have*, and *see* may be *say*.
    is_no_word(given)
        || (!VOCABULARY.has(given) && spelling::adds_ending(given, form))
        || (form.len() > 3 && !resembles(given, form))
}

/// Whether this is a placeholder, a choice such as `lie|lay`, or a lemma with a label, as `dry-v` and `dry.01` are.
fn is_no_word(given: &str) -> bool {
    !given.contains(char::is_alphabetic)
        || given.contains(['|', '<'])
        || given.ends_with("-v")
        || given.rsplit_once('.').is_some_and(|(_, sense)| sense.parse::<u8>().is_ok())
}

/// Whether `form` is a form of `given`, or is one but for a third of its letters at most.
fn resembles(given: &str, form: &str) -> bool {
    if given.len().max(form.len()) > LONGEST_VERB || lemma_of_lower(form, Tag::Vbd) == given {
        return true;
    }
    forms_of_lower(given).iter().any(|inflected| 3 * strsim::osa_distance(inflected, form) <= form.len())
}
