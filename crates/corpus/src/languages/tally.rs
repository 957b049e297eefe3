//! Tells the languages that have a parser by their little words, of which a sentence or two holds enough.
//!
//! whatlang, which goes by letters, settles what those leave open, and speaks for all other languages.

use std::iter::Sum;
use std::sync::LazyLock;

use diathesis_sentence::Language;
use diathesis_sentence::lemma::is_listed_verb;
use rustc_hash::FxHashMap;
use whatlang::{Detector, Lang};

/// Languages that would pass for one with a parser, each with the one that it resembles.
const RELATIVES: [(&str, &[Language]); 6] = [
    ("Afrikaans", &[Language::Dutch]),
    ("Danish", &[Language::Swedish, Language::Dutch, Language::German]),
    ("Norwegian", &[Language::Swedish, Language::Dutch, Language::German]),
    ("Catalan", &ROMANCE),
    ("Galician", &ROMANCE),
    ("Romanian", &ROMANCE),
];
const ROMANCE: [Language; 4] = [Language::Spanish, Language::French, Language::Italian, Language::Portuguese];
const KNOWN: usize = Language::ALL.len();

/// For each word's [`key`], a bit for each language and then for each relative that has it.
static WORDS: LazyLock<FxHashMap<u64, u16>> = LazyLock::new(|| {
    let mut words = FxHashMap::default();
    for (name, list) in include_str!("words.txt").lines().filter_map(|line| line.split_once(' ')) {
        let relative = || Some(KNOWN + RELATIVES.iter().position(|(known, _)| *known == name)?);
        let Some(bit) = Language::named(name).map(|language| language as usize).or_else(relative) else {
            continue;
        };
        list.split(' ').filter_map(key).for_each(|key| *words.entry(key).or_default() |= 1 << bit);
    }
    words
});

/// What some words show.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tally {
    /// Without names and numbers.
    pub words: usize,
    little: [usize; KNOWN + RELATIVES.len()],
    /// Words that can only be English.
    pub english: usize,
    /// Words with a spelling that no Romance language has.
    germanic: usize,
}

impl Tally {
    pub fn of<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let (mut tally, mut last) = (Self::default(), ".");
        for token in texts.flat_map(str::split_ascii_whitespace) {
            let opens_clause = !last.ends_with(|end: char| end.is_alphanumeric());
            tally.add(token.trim_matches(|mark: char| !mark.is_alphanumeric() && mark != '\''), opens_clause);
            last = token;
        }
        tally
    }

    fn add(&mut self, word: &str, opens_clause: bool) {
        let word = word.trim_start_matches('\'');
        let is_name =
            !opens_clause && word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
        if is_name || !word.starts_with(char::is_alphabetic) {
            return;
        }
        self.words += 1;
        let mut bits = languages_of(word);
        if bits == 0 {
            let has_ending =
                word.len() > 5 && ["ed", "ly", "ght"].iter().any(|ending| word.ends_with(ending));
            // A recipe has few little words, but its clauses open with verbs.
            let is_command = || opens_clause && word.len() > 2 && is_listed_verb(word);
            self.english += usize::from(has_ending || is_command());
            self.germanic += usize::from(word.contains(['k', 'w']) || word.contains("sh"));
        }
        self.english += usize::from(bits == 1 << Language::English as u16);
        while bits != 0 {
            self.little[bits.trailing_zeros() as usize] += 1;
            bits &= bits - 1;
        }
    }

    /// How many of the words are little words of a language.
    pub fn of_language(&self, language: Language) -> usize {
        self.little[language as usize]
    }

    /// The language with the most little words. A tie goes to the earliest.
    pub fn leader(&self) -> Language {
        Language::ALL.into_iter().rev().max_by_key(|language| self.of_language(*language)).unwrap_or_default()
    }

    /// The close relative of the leader that the words are in, if they are.
    pub fn relative(&self) -> Option<&'static str> {
        let relatives = RELATIVES.iter().zip(&self.little[KNOWN..]);
        let near = relatives.filter(|((_, near), _)| near.contains(&self.leader()));
        let (&(name, _), &count) = near.max_by_key(|(_, count)| **count)?;
        (count >= 2 && count * 30 >= self.words).then_some(name)
    }

    /// The language that the words are in, if it is clearly not the `expected` one. `texts` gives them again.
    pub fn other_than<'a, I: Iterator<Item = &'a str>>(
        &self,
        expected: Option<Language>,
        texts: impl FnOnce() -> I,
    ) -> Option<Language> {
        let leader = self.leader();
        let most = self.of_language(leader);
        let lead = most - expected.map_or(0, |expected| self.of_language(expected));
        if lead < 2 || lead * 12 < self.words || most * 5 < self.words || self.relative().is_some() {
            return None;
        }
        if leader == Language::English {
            return (self.english > 0).then_some(leader);
        }
        // Loanwords bring their little words with them: *crêpes à la mode*.
        let for_english = self.english + if ROMANCE.contains(&leader) { self.germanic } else { 0 };
        if expected == Some(Language::English) && most <= 3 * for_english {
            return None;
        }
        let text = Vec::from_iter(texts()).join(" ");
        let is_close = |language: &Language| {
            *language != Language::English && (self.of_language(*language) + 1) * 5 > most * 4
        };
        let close = Vec::from_iter(Language::ALL.into_iter().filter(is_close));
        let by_letters =
            Detector::with_allowlist(close.iter().copied().map(lang).collect()).detect_lang(&text);
        let found = close.into_iter().find(|language| Some(lang(*language)) == by_letters)?;
        // Any language has a few of these words. A third of a text is too many for that.
        let is_overruled = most * 3 < self.words
            && whatlang::detect_lang(&text).filter(|other| known(*other).is_none()).is_some_and(|other| {
                let both = Detector::with_allowlist(vec![other, lang(found)]);
                both.detect(&text).is_some_and(|info| info.lang() == other && info.confidence() >= 1.0)
            });
        (!is_overruled && Some(found) != expected).then_some(found)
    }
}

impl<'a> Sum<&'a Self> for Tally {
    fn sum<I: Iterator<Item = &'a Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, more| Self {
            words: sum.words + more.words,
            little: std::array::from_fn(|place| sum.little[place] + more.little[place]),
            english: sum.english + more.english,
            germanic: sum.germanic + more.germanic,
        })
    }
}

/// Whether a word is one of a language's articles, pronouns, prepositions and the like.
pub(crate) fn is_little_word(word: &str, language: Language) -> bool {
    languages_of(word) >> language as u16 & 1 == 1
}

/// Of *l'eau* and *it's*, the part before the apostrophe counts.
fn languages_of(word: &str) -> u16 {
    let find = |word: &str| WORDS.get(&key(word)?).copied();
    let elided = || {
        let (front, _) = word.split_once(['\'', '’'])?;
        find(&format!("{front}'")).or_else(|| find(front))
    };
    find(word).or_else(elided).unwrap_or(0)
}

/// A short word as one number, which is the same in capitals.
fn key(word: &str) -> Option<u64> {
    (word.len() <= 8).then(|| word.bytes().fold(0, |key, byte| key << 8 | u64::from(byte | 0x20)))
}

pub(super) fn lang(language: Language) -> Lang {
    [Lang::Eng, Lang::Deu, Lang::Spa, Lang::Fra, Lang::Ita, Lang::Nld, Lang::Por, Lang::Swe]
        [language as usize]
}

/// The language with a parser that whatlang means, if it means one.
pub(super) fn known(found: Lang) -> Option<Language> {
    Language::ALL.into_iter().find(|language| lang(*language) == found)
}
