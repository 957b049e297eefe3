//! One text in a folder twice: as a treebank and as plain text, or in two makes of table.

use std::cmp::Reverse;
use std::path::Path;

use diathesis_decode::lists;
use diathesis_documents::Name;
use diathesis_sentence::{Layer, Sentence, Word};
use rustc_hash::FxHashMap;

use crate::contents::first_sentences;
use crate::{Catalogue, ReadOptions, Skipped, Source};

/// Two files hold one text if they start with the same letters and digits, this many.
const OPENING_LETTERS: usize = 200;

/// The endings under which one text is saved with the same annotation, the cleanest first.
const ENDINGS: &str = "conllu cha xml srt vtt parquet jsonl ndjson json xlsx xlsm xlsb xls ods tsv tab csv txt html htm docx odt epub pdf";

/// For the key of each file that is skipped, the name of the one that is read in its place.
pub(super) type Better = FxHashMap<u64, String>;

/// More files than this that differ only in their ending are the numbered parts of something.
const MOST_TWINS: usize = 8;

/// Of the files that differ only in their ending and hold one text, picks the best annotated.
///
/// Files that the user names are all read, but for the plain text of a Universal Dependencies treebank.
pub(super) fn find(sources: &[Source], listed: &[bool], options: &ReadOptions) -> Better {
    let mut namesakes = FxHashMap::<(&str, String), Vec<(usize, String)>>::default();
    for (index, source) in sources.iter().enumerate() {
        let (folder, file) = source.name.rsplit_once('/').unwrap_or(("", &source.name));
        let name = Name::of(Path::new(file));
        if source.size.is_some() && (listed[index] || name.stem.contains("-ud-")) {
            namesakes.entry((folder, name.stem)).or_default().push((index, name.ending));
        }
    }
    let mut better = FxHashMap::default();
    for ((_, stem), files) in namesakes.iter().filter(|(_, files)| (2..=MOST_TWINS).contains(&files.len())) {
        let openings: Vec<Opening<'_>> = (files.iter())
            .filter_map(|(index, ending)| Opening::of(&sources[*index], ending, options))
            .collect();
        for opening in &openings {
            let twins = openings.iter().filter(|other| other.replaces(opening, stem));
            if let Some(best) = twins.max_by_key(|other| other.rank) {
                better.insert(opening.source.key, best.source.name.clone());
            }
        }
    }
    better
}

/// Skips each file that has a better one.
pub(super) fn drop_all(catalogue: &mut Catalogue, better: &Better) {
    let skipped = &mut catalogue.skipped;
    catalogue.sources.retain(|source| {
        let reason = better.get(&source.key).map(|twin| format!("it holds the same text as {twin}"));
        reason.map(|reason| skipped.push(Skipped { file: source.name.clone(), reason })).is_none()
    });
    catalogue.sources.iter_mut().zip(0..).for_each(|(source, key)| source.key = key);
}

struct Opening<'a> {
    source: &'a Source,
    ending: &'a str,
    letters: String,
    /// How much annotation it has, and then how clean a form it is. Of equals, the first is best.
    rank: (usize, Option<Reverse<usize>>, Reverse<u64>),
}

impl<'a> Opening<'a> {
    fn of(source: &'a Source, ending: &'a str, options: &ReadOptions) -> Option<Self> {
        let sentences = first_sentences(source, options);
        let layers = [Layer::Raw, Layer::Tagged, Layer::Constituents, Layer::Dependencies];
        let layer = sentences.first()?.layer;
        let cleanness = ENDINGS.split(' ').position(|known| known == ending).map(Reverse);
        let rank = (layers.iter().position(|&known| known == layer)?, cleanness, Reverse(source.key));
        Some(Self { source, ending, letters: opening_letters(&sentences), rank })
    }

    fn replaces(&self, other: &Self, stem: &str) -> bool {
        let is_better = self.rank > other.rank && (self.rank.0 > other.rank.0 || other.rank.1.is_some());
        // A treebank may spell a word otherwise than its text does, as `zu dem` for `zum`.
        let is_release = stem.contains("-ud-") && (self.ending, other.ending) == ("conllu", "txt");
        is_better && (is_release || self.letters == other.letters)
    }
}

/// The first letters and digits, in lower case.
pub(super) fn opening_letters(sentences: &[Sentence]) -> String {
    let forms = sentences.iter().flat_map(|sentence| sentence.words().map(Word::form));
    let forms = forms.filter(|form| !lists("-LRB- -RRB- -LSB- -RSB- -LCB- -RCB-", form));
    let letters = forms.flat_map(str::chars).filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase).take(OPENING_LETTERS).collect()
}
