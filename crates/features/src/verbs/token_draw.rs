//! Draws about so many tokens of each verb before any is parsed.
//!
//! Each sentence has a seeded random number, and a verb's tokens count in the sentences whose number is below that
//! verb's share. So every token of a verb has the same chance, and verbs share sentences as far as they can.
//! A [`Census`] of the unparsed text sets the shares.

use std::collections::BTreeMap;

use diathesis_sentence::Sentence;
use diathesis_sentence::lemma::{forms, lower_case};
use diathesis_table::{Column, Join, Table, TableError};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::draw::Draw;
use super::token::TokenId;

/// So many sentences a verb are parsed first, to learn how often its forms are tokens of it, and not nouns.
const PILOT: usize = 200;

/// The share of each verb's tokens that is drawn. A sentence's place must hold a key of its file's content.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "Shares", into = "Shares")]
pub struct TokenDraw {
    seed: u64,
    /// Sorted.
    lemmas: Vec<String>,
    shares: Vec<f64>,
    /// The places in `lemmas` of the verbs that a word can be a form of.
    forms: FxHashMap<String, SmallVec<[usize; 1]>>,
}

#[derive(Serialize, Deserialize)]
struct Shares {
    seed: u64,
    shares: BTreeMap<String, f64>,
}

impl From<Shares> for TokenDraw {
    fn from(Shares { seed, shares }: Shares) -> Self {
        let (lemmas, shares): (Vec<_>, _) = shares.into_iter().unzip();
        let mut table: FxHashMap<_, SmallVec<_>> = FxHashMap::default();
        for (place, lemma) in lemmas.iter().enumerate() {
            forms(lemma).into_iter().for_each(|form| table.entry(form).or_default().push(place));
        }
        Self { seed, lemmas, shares, forms: table }
    }
}

impl From<TokenDraw> for Shares {
    fn from(draw: TokenDraw) -> Self {
        Self { seed: draw.seed, shares: draw.lemmas.into_iter().zip(draw.shares).collect() }
    }
}

impl TokenDraw {
    /// Draws every token of these lemmas, until a [`Census`] lowers their shares.
    pub fn new(lemmas: impl IntoIterator<Item = String>, seed: u64) -> Self {
        Self::with_shares(lemmas.into_iter().map(|lemma| (lemma, 1.0)), seed)
    }

    /// Draws this share of each lemma's tokens.
    pub fn with_shares(shares: impl IntoIterator<Item = (String, f64)>, seed: u64) -> Self {
        Shares { seed, shares: shares.into_iter().collect() }.into()
    }

    /// The sentence's number, from 0 up to 1. Parsing does not change it.
    pub(super) fn number(&self, sentence: &Sentence) -> f64 {
        let id = TokenId::new(sentence.place.source, sentence, 0);
        (Draw::new(self.seed, "tokens to parse").number_for(id.0) >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// The share of a verb's tokens that is drawn.
    pub fn share(&self, verb: &str) -> f64 {
        let lemma = verb.split(' ').next().unwrap_or(verb);
        self.lemmas
            .binary_search_by(|known| known.as_str().cmp(lemma))
            .map_or(1.0, |place| self.shares[place])
    }

    /// Whether the tokens of `lemma` in this sentence are drawn.
    pub fn draws(&self, sentence: &Sentence, lemma: &str) -> bool {
        self.number(sentence) < self.share(lemma)
    }

    /// Whether the sentence may hold a drawn token, and so must be parsed.
    pub fn needs(&self, sentence: &Sentence) -> bool {
        let shares = self.candidates(sentence).into_iter().map(|place| self.shares[place]);
        shares.reduce(f64::max).is_none_or(|share| self.number(sentence) < share)
    }

    /// The verbs that the sentence may have a token of.
    fn candidates(&self, sentence: &Sentence) -> Vec<usize> {
        let mut places = Vec::new();
        for word in sentence.words() {
            let form = lower_case(word.form());
            // Untokenised text has its punctuation attached.
            let pieces =
                form.split(|letter: char| !letter.is_alphabetic()).chain([&*form]).chain(word.lemma());
            places.extend(pieces.filter_map(|piece| self.forms.get(piece)).flatten());
        }
        places.sort_unstable();
        places.dedup();
        places
    }

    /// Scales `per_million` back to the whole corpus, and adds the columns that mark a table's rows as estimates:
    /// `estimated`, the `drawn` share, and `n_estimated` beside a column `n`.
    ///
    /// # Errors
    /// If the table has no column `verb`, or has one of the added columns.
    pub fn mark(&self, table: &Table) -> Result<Table, TableError> {
        let mut verbs = table.values::<String>("verb")?;
        verbs.sort_unstable();
        verbs.dedup();
        let shares: Vec<_> = verbs.iter().map(|verb| self.share(verb)).collect();
        let marks = Table::default()
            .with("verb", Column::of(verbs))?
            .with("estimated", Column::of(shares.iter().map(|&share| share < 1.0)))?
            .with("drawn", Column::of(shares))?;
        let joined = table.join(&marks, &["verb"], Join::Left)?;
        let drawn = joined.values::<f64>("drawn")?;
        let scaled = |name: &str| {
            let values = joined.values::<Option<f64>>(name)?.into_iter().zip(&drawn);
            Ok::<_, TableError>(Column::of(values.map(|(value, share)| Some(value? / share))))
        };
        let mut marked = Table::default();
        for (name, cells) in joined.columns() {
            marked = marked.with(name, if name == "per_million" { scaled(name)? } else { cells.clone() })?;
        }
        if table.column("n").is_ok() { marked.with("n_estimated", scaled("n")?) } else { Ok(marked) }
    }
}

/// How many sentences may hold each verb, and a few of them. Censuses of parts can be merged in any order.
#[derive(Debug, Clone, Default)]
pub struct Census {
    /// By a verb's place in the draw: its sentences, and those with the lowest numbers.
    verbs: BTreeMap<usize, (u64, Vec<(f64, Sentence)>)>,
}

impl Census {
    /// Counts sentences, which need no parse.
    pub fn of(draw: &TokenDraw, sentences: &[Sentence]) -> Self {
        let mut found: BTreeMap<usize, Vec<(f64, &Sentence)>> = BTreeMap::new();
        for sentence in sentences {
            let number = draw.number(sentence);
            draw.candidates(sentence)
                .into_iter()
                .for_each(|place| found.entry(place).or_default().push((number, sentence)));
        }
        let lowest = |(place, mut all): (usize, Vec<(f64, &Sentence)>)| {
            let count = all.len() as u64;
            keep_lowest(&mut all);
            (place, (count, all.into_iter().map(|(number, sentence)| (number, sentence.clone())).collect()))
        };
        Self { verbs: found.into_iter().map(lowest).collect() }
    }

    /// Adds the census of other sentences.
    pub fn merge(&mut self, other: Self) {
        for (place, (more, sentences)) in other.verbs {
            let (count, pilot) = self.verbs.entry(place).or_default();
            *count += more;
            pilot.extend(sentences);
            keep_lowest(pilot);
        }
    }

    /// Lowers the shares of `draw` so that each verb gets about `wanted` tokens.
    ///
    /// `count` parses some sentences, and says how many tokens of a lemma they hold.
    ///
    /// # Errors
    /// If `count` fails.
    pub fn settle<E>(
        self,
        mut draw: TokenDraw,
        wanted: u64,
        count: impl Fn(&str, &[Sentence]) -> Result<u64, E> + Sync,
    ) -> Result<TokenDraw, E>
    where
        E: Send,
    {
        let share = |(place, (sentences, pilot)): (usize, (u64, Vec<(f64, Sentence)>))| {
            let pilot: Vec<_> = pilot.into_iter().map(|(_, sentence)| sentence).collect();
            // A pilot without tokens does not show that the corpus has none.
            let tokens = count(&draw.lemmas[place], &pilot)?.max(1);
            let expected = tokens as f64 * sentences as f64 / pilot.len() as f64;
            Ok((place, (wanted as f64 / expected).min(1.0)))
        };
        let shares: Vec<Result<_, E>> = self.verbs.into_par_iter().map(share).collect();
        for found in shares {
            let (place, share) = found?;
            draw.shares[place] = share;
        }
        Ok(draw)
    }
}

fn keep_lowest<T>(numbered: &mut Vec<(f64, T)>) {
    numbered.sort_by(|a, b| a.0.total_cmp(&b.0));
    numbered.truncate(PILOT);
}
