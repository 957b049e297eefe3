//! Leaves out the plain text that is not in its document's language, whose parser would find verbs in it all the same.
//!
//! Most sentences show their language at once, by a few of its commonest words. The runs of sentences that do not are
//! judged by their little words, and then by whatlang. That takes headlines, tables and cries for any language at all,
//! so it is believed only if it is sure, and the stretch is long or has foreign accents or little words.

use std::ops::Range;
use std::sync::LazyLock;

use diathesis_sentence::{Language, Layer, Sentence, Word};
use rustc_hash::FxHashSet;
use whatlang::{Detector, Lang, Script};

use super::tally::{Tally, known, lang};
use crate::Code;
use crate::batch::Batch;

/// A sentence is English if one word in so many is among [`ENGLISH`].
const WORDS_FOR_EACH_SIGN: usize = 12;

/// A stretch ends with the sentence that brings it to this many words.
const STRETCH_WORDS: usize = 60;

/// A stretch with fewer letters in words that count is too short to judge.
const FEWEST_LETTERS: usize = 25;

/// A stretch with this many different words, and few numbers, needs no other sign than whatlang's.
const MANY_WORDS: usize = 30;

/// Common words of English that are hardly words of another language.
const ENGLISH: &str = "the and of that it you with this from they she his him were what which there their would could \
    should when who your about if just them our its how why said did does get got know thanks thank please yeah yes \
    very than then these into only good where after other";

/// Little words of the languages of Europe, and a few more.
const FOREIGN: &str = "al att auf av avec bir bu che con da dan dans das de dei del dem den der des det di die du een \
    ei ein eine el em en es est et ett het ich ik ikke il im ist ja je la las le les los mit na nicht nie niet non och \
    og oli os para pas per por pour que qui se sich sie su sur um uma un una und une van ve von voor y yang zu";

/// Common words that other languages have too. Where one word in five is among them or has an English ending,
/// the text is English.
const SHARED: &str = "a i an as at be by do go he in is me my no on or so to up us we am are was had has have her \
                      for not all can will one out but also man u ur";

static FOREIGN_WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| FOREIGN.split_whitespace().collect());
static SHARED_WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| SHARED.split_whitespace().collect());

/// Of the sentences from `first` on, drops those in another language, and reports each.
pub(crate) fn leave_out_other_languages(batch: &mut Batch, first: usize) {
    let sentences = &batch.sentences()[first..];
    let mut foreign = Vec::new();
    let mut start = 0;
    while start < sentences.len() {
        let is_doubtful =
            |sentence: &&Sentence| sentence.layer == Layer::Raw && !shows_own_language(sentence);
        let run = sentences[start..].iter().take_while(is_doubtful).count();
        foreign
            .extend(stretches(sentences, start..start + run).filter_map(|stretch| judge(sentences, stretch)));
        start += run + 1;
    }
    let Some(&(_, main)) = foreign.iter().max_by_key(|(stretch, _)| stretch.len()) else { return };
    let mut languages = vec![None; sentences.len()];
    foreign.into_iter().for_each(|(stretch, language)| languages[stretch].fill(Some(language)));
    // What is left of a text in another language is names, titles and quotations.
    let words = |is_foreign| {
        let all = sentences.iter().zip(&languages).filter(|(_, language)| language.is_some() == is_foreign);
        all.map(|(sentence, _)| sentence.len()).sum::<usize>()
    };
    let own: usize =
        sentences.iter().filter(|sentence| shows_own_language(sentence)).map(Sentence::len).sum();
    if own * 20 <= words(true) && words(false) <= words(true) {
        languages.iter_mut().for_each(|language| *language = language.or(Some(main)));
    }
    let left_out = sentences.iter().zip(&languages).filter_map(|(sentence, found)| {
        Some((sentence.place.line, sentence.language().unwrap_or_default(), (*found)?))
    });
    for (line, own, found) in Vec::from_iter(left_out) {
        let remedy = match Language::named(found) {
            Some(language) => format!("Put it in a file of its own, or pass --language {}", language.code()),
            None => "Give it as CoNLL-U, or name its --language and a --parser for it".to_owned(),
        };
        let (name, code) = (own.name(), own.code());
        let message = format_args!(
            "this looks like {found}, and the parser reads {name}. {remedy}; if it is {name} after all, pass \
             --language {code}"
        );
        batch.report(Code::OtherLanguage, line, message);
    }
    let mut languages = languages.into_iter();
    batch.retain_from(first, |_| languages.next().flatten().is_none());
}

/// A run of sentences in stretches, none of which is in two documents. The last takes in a short rest.
fn stretches(sentences: &[Sentence], mut run: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let (start, mut words) = (run.start, 0);
        let document = &sentences[run.clone()].first()?.document;
        let is_more = |at: usize| at < run.end && sentences[at].document == *document;
        let mut end = start;
        while is_more(end) && (words < STRETCH_WORDS || !is_more(end + 2)) {
            words += sentences[end].len();
            end += 1;
        }
        run.start = end;
        Some(start..end)
    })
}

/// The part of a stretch that is in another language than its document, and the name of that language.
fn judge(sentences: &[Sentence], mut stretch: Range<usize>) -> Option<(Range<usize>, &'static str)> {
    let (judged, own) = (&sentences[stretch.clone()], sentences[stretch.start].language()?);
    let text = telling_words(judged);
    // A letter of Chinese or Korean takes three bytes, and says as much as three of ours.
    if text.len() - text.matches(' ').count() < FEWEST_LETTERS {
        return None;
    }
    let forms = || judged.iter().flat_map(Sentence::words).map(Word::form);
    let all = Tally::of(forms());
    let by_words = all.other_than(Some(own), forms).filter(|found| all.of_language(*found) > 2);
    let (name, found) = match by_words {
        Some(found) => (found.name(), lang(found)),
        None => {
            let relative = all.relative().filter(|_| all.english * 10 < all.words);
            let by_letters = by_letters(judged, &text, &all, own);
            (relative.or(by_letters.map(Lang::eng_name))?, by_letters.unwrap_or(lang(all.leader())))
        }
    };
    // Short sentences in the document's language may stand at either end.
    let both = Detector::with_allowlist(vec![lang(own), found]);
    let is_own = |at: usize| {
        let text = telling_words(&sentences[at..=at]);
        found != lang(own) && may_be(own, &text) && both.detect_lang(&text) == Some(lang(own))
    };
    stretch.start += stretch.clone().take_while(|&at| is_own(at)).count();
    stretch.end -= stretch.clone().rev().take_while(|&at| is_own(at)).count();
    Some((stretch, name))
}

/// The language that whatlang is sure of, if it is not the document's `own`. `text` is the telling words.
fn by_letters(sentences: &[Sentence], text: &str, all: &Tally, own: Language) -> Option<Lang> {
    if may_be(own, text) || (own == Language::English && all.english * 8 > all.words) {
        return None;
    }
    let signs = text
        .split(' ')
        .filter(|word| {
            FOREIGN_WORDS.contains(word)
                || word.contains(|letter: char| !letter.is_ascii() && letter.is_alphabetic())
        })
        .count();
    let forms = || sentences.iter().flat_map(Sentence::words).map(Word::form);
    let numbers = forms().filter(|form| form.contains(|digit: char| digit.is_ascii_digit())).count();
    let words = text.split(' ').count();
    let is_long = words >= MANY_WORDS && numbers * 5 < words;
    let is_marked = own == Language::English && signs >= 2 && signs * 10 >= words;
    if !is_long && !is_marked && whatlang::detect_script(text)? == Script::Latin {
        return None;
    }
    // A short stretch in a language with a parser would have shown its little words.
    let found = whatlang::detect(text)
        .filter(|found| known(found.lang()).is_none_or(|known| is_long && known != own))?;
    let both = Detector::with_allowlist(vec![lang(own), found.lang()]);
    (found.script() != Script::Latin || both.detect(text)?.confidence() >= 1.0).then_some(found.lang())
}

/// The words that may tell a language, each once: no names, codes, addresses or drawn-out cries.
fn telling_words(sentences: &[Sentence]) -> String {
    let mut words = Vec::new();
    for sentence in sentences {
        let is_in_capitals = !sentence.words().any(|word| word.form().contains(char::is_lowercase));
        for word in sentence.words().filter(|word| !word.form().starts_with(['@', '#'])) {
            let form = word.form().trim_matches(|mark: char| !mark.is_alphanumeric());
            let is_name = word.index() > 0 && !is_in_capitals && form.starts_with(char::is_uppercase);
            let is_code =
                form.contains(|mark: char| mark.is_ascii() && !mark.is_alphabetic() && !"'-".contains(mark));
            let is_cry = form
                .as_bytes()
                .windows(3)
                .any(|bytes| bytes[0].is_ascii() && bytes[0] == bytes[1] && bytes[1] == bytes[2]);
            if !(form.is_empty() || is_name || is_code || is_cry)
                && words.len() < 2 * STRETCH_WORDS
                && !words.contains(&form)
            {
                words.push(form);
            }
        }
    }
    words.join(" ").to_lowercase()
}

fn may_be(language: Language, text: &str) -> bool {
    if language != Language::English {
        let tally = Tally::of([text].into_iter());
        return tally.of_language(language) * 6 >= tally.words;
    }
    let has_ending = |word: &str| {
        word.len() > 4 && ["ed", "ing", "ly", "ght", "'s", "n't"].iter().any(|ending| word.ends_with(ending))
    };
    let signs = text
        .split(' ')
        .filter(|word| is_english_alone(word) || has_ending(word) || SHARED_WORDS.contains(word))
        .count();
    signs * 5 >= text.split(' ').count()
}

fn shows_own_language(sentence: &Sentence) -> bool {
    if let Some(own) = sentence.language().filter(|own| *own != Language::English) {
        let tally = Tally::of(sentence.words().map(Word::form));
        let count = tally.of_language(own);
        return count * 5 > tally.words
            && count == tally.of_language(tally.leader())
            && tally.relative().is_none();
    }
    let needed = sentence.len().div_ceil(WORDS_FOR_EACH_SIGN);
    sentence.words().filter(|word| is_english_alone(word.form())).take(needed).count() == needed
}

fn is_english_alone(token: &str) -> bool {
    static WORDS: LazyLock<FxHashSet<u64>> =
        LazyLock::new(|| ENGLISH.split_whitespace().map(packed).collect());
    token.len() <= 8 && WORDS.contains(&packed(token))
}

/// The letters of a short token's first word, in lower case, as one number.
fn packed(token: &str) -> u64 {
    let mut key = 0;
    for byte in token.bytes() {
        match byte.is_ascii_punctuation() {
            false => key = key << 8 | u64::from(byte | 0x20),
            true if key != 0 => break,
            true => {}
        }
    }
    key
}
