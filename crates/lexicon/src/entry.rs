//! A cell to a lemma.

use diathesis_sentence::Tag;
use diathesis_sentence::lemma::lemma;

const PARTICLES: [&str; 24] = [
    "about", "across", "after", "ahead", "along", "apart", "around", "aside", "away", "back", "by", "down",
    "for", "forth", "forward", "in", "into", "off", "on", "out", "over", "through", "together", "up",
];

pub(crate) fn is_particle(word: &str) -> bool {
    PARTICLES.iter().any(|particle| particle.eq_ignore_ascii_case(word))
}

/// A verb as it was listed, in lower case.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Entry {
    pub form: String,
    pub particle: Option<String>,
}

/// What a listed form can be.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Reading {
    Base,
    /// A form of this other verb.
    Inflected(String),
    /// A verb of its own and the past of this other, as *found* and *lay* are.
    Either(String),
}

impl Entry {
    /// Reads `Melt`, `to melt`, `melt.v`, `3. melt` and `give up`. Anything else is no verb.
    pub fn parse(cell: &str) -> Option<Self> {
        let cell = cell.to_lowercase().replace('_', " ");
        let marker = |word: &&str| word.chars().all(|c| c.is_ascii_digit() || ".)-*•–".contains(c));
        let mut words = cell.split_whitespace().skip_while(marker).peekable();
        words.next_if(|word| matches!(*word, "to" | "(to)"));
        let form = words.next()?.trim_end_matches([',', ';', '.']);
        let form = form.strip_suffix(".v").unwrap_or(form);
        let particle = words.next_if(|word| is_particle(word));
        // macOS may save an accent apart from its letter.
        let letter = |c: char| c.is_alphabetic() || ('\u{300}'..='\u{36f}').contains(&c);
        let spelled = form.split('-').all(|part| !part.is_empty() && part.chars().all(letter));
        let whole = spelled && form.len() > 1 && words.next().is_none();
        whole.then(|| Self { form: form.into(), particle: particle.map(String::from) })
    }

    pub fn reading(&self) -> Reading {
        let form = self.form.as_str();
        let as_past = lemma(form, Tag::Vbd);
        let ends_in = |endings: &[&str]| endings.iter().any(|ending| form.ends_with(ending));
        let may_be_base = lemma(form, Tag::Vb) == form;
        let known_as_base = lemma(form, Tag::Vbz) == form;
        // *Focus*, *bias* and *feed* only look inflected.
        let false_ending =
            (may_be_base && ends_in(&["ss", "us", "as", "is"])) || (known_as_base && ends_in(&["eed"]));
        if as_past == form || false_ending {
            Reading::Base
        } else if known_as_base || (may_be_base && !ends_in(&["ed", "ing", "s"])) {
            Reading::Either(as_past.into_owned())
        } else {
            Reading::Inflected(as_past.into_owned())
        }
    }

    /// The verb that this is a form of, if it is read as inflected.
    pub fn stem(&self) -> String {
        match self.reading() {
            Reading::Base => self.form.clone(),
            Reading::Inflected(lemma) | Reading::Either(lemma) => lemma,
        }
    }
}
