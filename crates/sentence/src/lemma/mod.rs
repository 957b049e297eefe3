//! Verb lemmas from forms, and forms from lemmas. Both ignore case and answer in lower case.
//!
//! ```
//! use diathesis_sentence::{Tag, lemma::{forms, lemma}};
//!
//! assert_eq!(lemma("Hopped", Tag::Vbd), "hop");
//! assert_eq!(lemma("hoped", Tag::Vbd), "hope");
//! assert!(forms("leap").contains(&"leapt".to_owned()));
//! ```

mod given;
mod inflection;
mod spelling;
#[cfg(test)]
mod tests;
mod variants;
mod vocabulary;

use std::borrow::Cow;

use crate::{Remembered, Tag};
use inflection::{forms_of_lower, lemma_of_lower, prefixed};
pub use variants::standard;
use vocabulary::VOCABULARY;

/// The apostrophe, and the signs that typesetters and keyboards put in its place.
pub const APOSTROPHES: [char; 7] = ['\'', '’', '‘', 'ʼ', '´', '′', '＇'];

/// The text in lower case and with straight apostrophes, without a copy when it is so already.
#[inline]
pub fn lower_case(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        Cow::Borrowed(text)
    } else if text.is_ascii() {
        Cow::Owned(text.to_ascii_lowercase())
    } else {
        Cow::Owned(text.to_lowercase().replace(APOSTROPHES, "'"))
    }
}

/// The lemma of a verb. The tag tells *found* (VBD, of *find*) from *found* (VB).
pub fn lemma(form: &str, tag: Tag) -> Cow<'_, str> {
    match lower_case(form) {
        Cow::Borrowed(form) => lemma_of_lower(form, tag),
        Cow::Owned(form) => Cow::Owned(lemma_of_lower(&form, tag).into_owned()),
    }
}

/// The lemma `given` by a corpus or parser for an English verb, unless the form rules it out.
///
/// Lemmatisers slip: spaCy takes *hoped* for a form of *hop*, and a stemmer leaves *dri* of *dried*. A lemma
/// that corrects a typing error or an old spelling stands.
pub fn checked<'a>(given: &'a str, form: &str, tag: Tag) -> Cow<'a, str> {
    thread_local!(static STANDS: Remembered<bool> = Remembered::default());
    let check = || {
        let given = lower_case(given);
        given::correction(&given, &lower_case(form), tag).unwrap_or(given)
    };
    if STANDS.with(|stands| stands.get((given, form, tag), || check() == given)) {
        given.into()
    } else {
        check()
    }
}

/// Whether a word is one of the common verbs that are listed here.
pub fn is_listed_verb(word: &str) -> bool {
    VOCABULARY.has(&lower_case(word))
}

/// Whether a verb is spelled as its own past, as *put* and *cut* are.
pub fn is_invariant(lemma: &str) -> bool {
    let lemma = lower_case(lemma);
    let mut bases = prefixed(&lemma).map(|(_, base)| base).chain([&*lemma]);
    bases.any(|base| VOCABULARY.irregular_forms(base).any(|form| form == base))
}

/// Every form that a verb can take, itself and its other spellings included, in alphabetical order.
///
/// The list errs on the generous side (*traveled* and *travelled*, *leaped* and *leapt*, but also
/// *runned*), because it decides which sentences are worth parsing.
pub fn forms(lemma: &str) -> Vec<String> {
    let lemma = lower_case(lemma);
    let mut forms = forms_of_lower(&lemma);
    forms.extend(variants::spellings(&lemma).iter().flat_map(|spelling| forms_of_lower(spelling)));
    forms.sort_unstable();
    forms.dedup();
    forms
}

/// Which of a verb's several spellings a form shows: *fulfils* shows one, and *fulfilled* does not.
pub fn spelling_of(form: &str, lemma: &str) -> Option<Cow<'static, str>> {
    thread_local!(static SHOWN: Remembered<Option<usize>> = Remembered::default());
    let spellings = Some(variants::spellings(lemma)).filter(|spellings| !spellings.is_empty())?;
    let place = || {
        let is_shown =
            |&place: &usize| forms_of_lower(&spellings[place]).iter().any(|known| *known == lower_case(form));
        let mut shown = (0..spellings.len()).filter(is_shown);
        shown.next().filter(|_| shown.next().is_none())
    };
    let place = SHOWN.with(|shown| shown.get((form, lemma), place))?;
    spellings.into_iter().nth(place)
}
