//! Annotations on tiers, as ELAN and Praat keep them. Only the tiers that hold speech are read.
//!
//! A tier holds none if its name or type says so, if its values come from a vocabulary or are labels, or if it
//! depends on a tier that does, or if its speaker has another that is named as speech. Tiers of words are read only where there is no tier of utterances.

use std::io::{self, Read};
use std::ops::Range;

use diathesis_decode::{TextStream, excerpt, lists};
use rustc_hash::{FxHashMap, FxHashSet};

use super::notation::Notation;
use super::turns::{Link, Talk, Turn};
use crate::extract::blocks::Extract;
use crate::extract::markup::declared_encoding;
use crate::extract::wrapper::{Extractor, Inside, Start};
use crate::problem::Code;
use crate::stops::has_stop;

/// Words in a tier's name or type, without a final `s`.
const NOT_SPEECH: &str = "act action code coding comment com description event ft gaze ge gesture gloss ipa lemma \
                          mau kan mb morph morpheme mor noise nonverbal norm normalised normalized note nt nv phon \
                          phone phoneme phonetic pos ps ref situation syllable tone topic translation";
const WORDS: &str = "word wrd token ort";
/// These say what a tier holds, and not whose it is.
const SPEECH: &str = "orthographic orthography phrase sentence speech text transcript transcription tx utt \
                      utterance";

/// What aligners write for a silence or a noise.
const SILENCES: &str = "sil sp spn <sil> <eps> <p:> <p> {sl} {ns} {br} {lg} {cg} # silent";

/// On a tier of words, a sentence ends at a silence of this many seconds.
const PAUSE_BETWEEN_WORDS: f64 = 0.5;

#[derive(Debug, Default)]
pub(super) struct Tier {
    pub name: String,
    pub kind: String,
    pub speaker: String,
    /// The name of the tier on which it depends.
    pub parent: String,
    pub has_vocabulary: bool,
    pub annotations: Vec<Annotation>,
}

#[derive(Debug)]
pub(super) struct Annotation {
    pub time: Option<Range<f64>>,
    pub line: u64,
    pub text: String,
}

/// The text of a file whose tiers `read` finds. It is one record, and so has a record's limit.
pub(super) fn open(start: &Start<'_>, mut stream: TextStream, read: Reader) -> io::Result<Inside> {
    stream.declared = declared_encoding(start.text);
    Ok(Inside::Prose(Box::new(Tiers { stream, read })))
}

type Reader = fn(&str, &mut Extract) -> Vec<Tier>;

struct Tiers {
    stream: TextStream,
    read: Reader,
}

impl Extractor for Tiers {
    fn step(&mut self, out: &mut Extract) -> io::Result<bool> {
        let mut text = String::new();
        self.stream.read_to_string(&mut text)?;
        let mut tiers = (self.read)(&text, out);
        for tier in &mut tiers {
            tier.annotations.retain(|one| !one.text.trim().is_empty() && !lists(SILENCES, one.text.trim()));
        }
        tiers.retain(|tier| !tier.annotations.is_empty());
        for (tier, is_read) in tiers.iter().zip(choose(&tiers)) {
            match is_read {
                true => tier.say(out),
                false => out.leave_out(
                    tier.annotations[0].line,
                    &tier.name,
                    "a tier that holds no speech, or a copy",
                ),
            }
        }
        Ok(false)
    }
}

/// Whether each tier is read.
fn choose(tiers: &[Tier]) -> Vec<bool> {
    let may_be_speech = |tier: &Tier| !tier.has_vocabulary && !tier.is_called(NOT_SPEECH);
    let is_named = |tier: &Tier| may_be_speech(tier) && tier.is_called(SPEECH) && !tier.is_called(WORDS);
    let transcribed = FxHashSet::from_iter(
        tiers.iter().filter(|tier| is_named(tier) && tier.has_utterances()).map(Tier::speaker),
    );
    let is_running = |tier: &Tier| {
        let is_other = || transcribed.contains(&tier.speaker()) || tier.has_few_values();
        may_be_speech(tier)
            && !tier.is_called(WORDS)
            && tier.has_utterances()
            && (is_named(tier) || !is_other())
    };
    let is_words = |tier: &Tier| may_be_speech(tier) && tier.is_called(WORDS);
    let tests: [&dyn Fn(&Tier) -> bool; 3] = [&is_running, &is_words, &may_be_speech];
    let test = tests.into_iter().find(|test| tiers.iter().any(test)).unwrap_or(tests[0]);
    let fitting: FxHashMap<&str, (bool, &str)> =
        tiers.iter().map(|tier| (&*tier.name, (test(tier), &*tier.parent))).collect();
    let is_copy = |tier: &Tier| {
        let parent = |name: &str| fitting.get(name).filter(|_| !name.is_empty());
        std::iter::successors(parent(&tier.parent), |(_, above)| parent(above))
            .take(10)
            .any(|(fits, _)| *fits)
    };
    tiers.iter().map(|tier| test(tier) && !is_copy(tier)).collect()
}

fn is_among(list: &str, word: &str) -> bool {
    lists(list, word) || word.strip_suffix(['s', 'S']).is_some_and(|word| lists(list, word))
}

impl Tier {
    /// What follows `@` is a speaker, whatever it may spell.
    fn is_called(&self, list: &str) -> bool {
        let name = self.name.split('@').next().unwrap_or_default();
        let mut words = [name, &self.kind]
            .into_iter()
            .flat_map(|name| name.split(|letter: char| !letter.is_alphabetic()));
        words.any(|word| is_among(list, word) && word != self.speaker)
    }

    fn has_few_values(&self) -> bool {
        FxHashSet::from_iter(self.annotations.iter().map(|one| &one.text)).len() * 4 < self.annotations.len()
    }

    fn has_utterances(&self) -> bool {
        let running =
            self.annotations.iter().filter(|one| one.text.trim().contains(' ') || has_stop(&one.text));
        running.count() * 10 >= self.annotations.len()
    }

    /// The participant, or else the name without what it says about the content, as in `tx@Ann` and `Ann - words`.
    fn speaker(&self) -> String {
        let parts = self.name.rsplit('@').next().unwrap_or_default().split([' ', '-', '_']);
        let is_content = |part: &&str| is_among(WORDS, part) || is_among(SPEECH, part) || *part == "default";
        match (self.speaker.trim(), parts.clone().any(|part| is_content(&part))) {
            ("", true) => {
                Vec::from_iter(parts.filter(|part| !part.is_empty() && !is_content(part))).join(" ")
            }
            ("", false) => self.name.rsplit('@').next().unwrap_or_default().to_owned(),
            (participant, _) => participant.to_owned(),
        }
    }

    fn say(&self, out: &mut Extract) {
        let mut talk = Talk::new(Notation::of(self.annotations.iter().map(|one| &*one.text)));
        let (speaker, has_utterances, mut last_end) = (self.speaker(), self.has_utterances(), None);
        if !has_utterances {
            let message =
                format_args!("{} has a word at a time, so its pauses end sentences", excerpt(&self.name));
            out.report(Code::Guess, self.annotations[0].line, message);
        }
        for Annotation { time, line, text } in &self.annotations {
            let pause = time.as_ref().zip(last_end).map_or(0.0, |(time, end): (_, f64)| time.start - end);
            last_end = time.as_ref().map(|time| time.end);
            let link = match has_utterances {
                true => Link::IfUnfinished,
                false if pause < PAUSE_BETWEEN_WORDS => Link::Continued,
                false => Link::New,
            };
            talk.say(Turn { speaker: Some(&speaker), time: time.clone(), line: *line, text, link }, out);
        }
        talk.finish(out);
    }
}
