//! Turns the corpora in `training/text.toml` into one treebank and one file of plain sentences.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use diathesis_assets::{Assets, WebCorpus};
use diathesis_corpus::{Catalogue, CorpusError, ReadOptions, Scan, Scanner};
use diathesis_parser::english_tokens;
use serde::Deserialize;

use crate::error::{Result, at, failed};
use crate::files;

/// The lengths of the sentences that are worth the teacher's time.
const TOKENS: std::ops::RangeInclusive<usize> = 4..=45;

/// Tagged corpora have a space before these, and the teacher is better with text as it is typed.
const CLINGING: [&str; 14] =
    [",", ".", ";", ":", "?", "!", ")", "n't", "'s", "'re", "'ve", "'ll", "'d", "'m"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct List {
    treebanks: BTreeMap<String, Treebank>,
    text: BTreeMap<String, Text>,
    web: BTreeMap<String, WebCorpus>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Treebank {
    training: String,
    #[serde(default)]
    after: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Text {
    corpus: Option<String>,
    #[serde(default)]
    exclude: Vec<String>,
    every: usize,
    words: usize,
}

/// The contents of both files. `examples` has more sentences, one on a line. Each sentence stands once, and none
/// that is in a file that is held out.
pub(super) fn gather(held_out: &[PathBuf], examples: &Path, mut assets: Assets) -> Result<(String, String)> {
    let list: List = toml::from_str(include_str!("../../training/text.toml")).map_err(failed)?;
    assets.web.extend(list.web);
    let mut seen = HashSet::new();
    for path in held_out {
        seen.extend(read(path)?.split(['\n', '\t']).map(|cell| print(cell.trim_start_matches("# text ="))));
    }
    let mut trees = String::new();
    for (name, treebank) in &list.treebanks {
        for path in treebank.files(&assets.web_corpus(name).map_err(failed)?.path)? {
            for block in read(&path)?.split("\n\n") {
                let text = block.lines().find_map(|line| line.strip_prefix("# text ="));
                if text.is_some_and(|text| seen.insert(print(text))) {
                    trees.extend([block.trim(), "\n\n"]);
                }
            }
        }
    }
    // By their prints, which shuffles them.
    let mut lines = BTreeMap::new();
    for (name, text) in &list.text {
        let mut words = 0;
        let sentences = text.sentences(name, &assets)?.into_iter().filter(|(print, _)| seen.insert(*print));
        let found = sentences.filter_map(|(print, sentence)| Some((print, line(&sentence)?)));
        let wanted = found.take_while(|(_, line)| {
            words += line.split_whitespace().count();
            words <= text.words
        });
        // A large corpus has given only its lowest prints, so the other end of a print decides the order.
        lines.extend(wanted.map(|(print, line)| (print.rotate_left(32), line)));
        println!("{name}: {} tokens", words.min(text.words));
    }
    for example in read(examples)?.lines().filter(|example| seen.insert(print(example))) {
        lines.extend(line(example).map(|line| (print(example).rotate_left(32), line)));
    }
    Ok((trees, lines.into_values().collect()))
}

impl Treebank {
    fn files(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let list = read(&folder.join(&self.training))?;
        let list = list.split_once(&self.after).map_or("", |(_, rest)| rest);
        let name = |path: &Path| {
            path.file_name().unwrap_or_default().to_string_lossy().trim_end_matches(".conllu").to_owned()
        };
        let names: HashSet<_> = list.split_whitespace().map(|word| name(Path::new(word))).collect();
        Ok(files::list(folder)?.into_iter().filter(|path| names.contains(&name(path))).collect())
    }
}

impl Text {
    /// By their prints.
    fn sentences(&self, name: &str, assets: &Assets) -> Result<BTreeMap<u64, String>> {
        let found = match &self.corpus {
            None => assets.web_corpus(name),
            Some(corpus) => assets.corpus(corpus.trim_start_matches("nltk:")),
        };
        let inputs = [(name.to_owned(), found.map_err(failed)?.path)];
        let options = ReadOptions::default();
        let sources =
            Catalogue::discover(&inputs, &self.exclude, &options, &|| false).map_err(failed)?.sources;
        let mut sentences = BTreeMap::new();
        let scanned = Scanner::new(Scan::default(), &options).map_err(failed)?.run(
            &Vec::from_iter(sources.into_iter().step_by(self.every.max(1))),
            |batch| Ok::<Vec<_>, CorpusError>(batch.iter().map(|sentence| sentence.text()).collect()),
            |batch| {
                sentences.extend(batch.into_iter().map(|sentence| (print(&sentence), sentence)));
                Ok(())
            },
        );
        scanned.map(|_| sentences).map_err(failed)
    }
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).map_err(at(path))
}

/// The same for sentences that differ only in case, spacing, punctuation or numbers.
fn print(sentence: &str) -> u64 {
    let letters = sentence.bytes().filter(u8::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase());
    xxhash_rust::xxh3::xxh3_64(&letters.collect::<Vec<_>>())
}

/// The sentence with a tab between tokens that touch. Apostrophes are straight, as the parser gets them.
fn line(sentence: &str) -> Option<String> {
    let words = sentence.split(|character: char| character.is_whitespace() || character.is_control());
    let text = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").replace(['‘', '’'], "'");
    let tokens = english_tokens(&text);
    let last = tokens.last().filter(|_| TOKENS.contains(&tokens.len()))?;
    let others = tokens.array_windows().flat_map(|[token, next]| {
        [token.form, if token.space_after && !CLINGING.contains(&next.form) { " " } else { "\t" }]
    });
    Some(others.chain([last.form, "\n"]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_is_known_again_however_it_is_typed() {
        assert_eq!(print("We don't go in 1990."), print(" we do n't go in 1991"));
        assert_ne!(print("We don't go."), print("We do go."));
        assert_eq!(line("We do n’t  (yet) go .").unwrap(), "We do\tn't (\tyet\t) go\t.\n");
    }
}
