//! A small transformer over a verb and the words that may head its roles, with scorers of frames, roles and spans.
//!
//! `xtask/training/roles/network.py` is the same network, as it is trained. Sizes here are in groups of 32 numbers.

use std::ops::Range;

use super::clues::{Clues, Side, Tree, Vocabulary};
use super::lexicon::Lexicon;
use crate::arithmetic::{ByteLayer, ByteRow, Floats, Group, Instructions};
use crate::english::network::embedding::{Embedding, Vector, WIDTH as WORD};
use crate::english::network::layer::{self, Layer, normalise, zeros};
use crate::english::network::table::Table;
use crate::english::network::weights::Weights;

const LAYERS: usize = 2;
const WIDTH: usize = 5;
const PARTS: usize = 3 * WIDTH;
const HIDDEN: usize = 2 * WIDTH;
const END: usize = 2;

pub(super) type State = [Group; WIDTH];

pub(super) struct Network {
    heads: ByteLayer<{ 2 * WORD }, WIDTH>,
    context: ByteLayer<{ 3 * WORD }, WIDTH>,
    clues: Vocabulary,
    of_clues: Table<WIDTH>,
    layers: Vec<Layer<WIDTH, PARTS, HIDDEN>>,
    pub units: Labels,
    pub roles: Labels,
    pub other: Labels,
    queries: ByteLayer<WIDTH, { 2 * END }>,
    sides: [ByteLayer<{ 2 * WORD }, END>; 2],
    end_clues: Vocabulary,
    of_end_clues: Table<END>,
    end: [Group; END],
}

/// Vectors in eight bits a number: each is a row of four bits, and another for what that leaves.
pub(super) struct Labels(Table<WIDTH>);

impl Labels {
    fn decode(weights: &Weights, name: &str, count: usize) -> Option<Self> {
        Table::decode(weights, name, 2 * count).map(Self)
    }

    #[inline(always)]
    pub fn vector(&self, label: usize) -> State {
        let mut vector = zeros();
        self.0.add(2 * label, 1.0, &mut vector);
        self.0.add(2 * label + 1, 1.0, &mut vector);
        vector
    }
}

/// A verb in its parsed sentence.
pub(super) struct Verb<'a> {
    pub tree: &'a Tree<'a>,
    /// The encoder's state and the pretrained vector of each word, and the mean of the latter.
    pub states: &'a [Vector],
    pub meanings: &'a [Vector],
    pub topic: &'a Vector,
    pub at: usize,
    pub lemma: &'a str,
}

/// One thread's memory for the network.
#[derive(Default)]
pub(super) struct Workspace {
    /// For each of the verbs last read, where its heads are among the positions and the states.
    pub verbs: Vec<Range<usize>>,
    pub heads: Vec<usize>,
    pub states: Vec<State>,
    rows: Vec<ByteRow<{ 2 * WORD }>>,
    layer: layer::Workspace<WIDTH, PARTS, HIDDEN>,
}

impl Network {
    pub fn decode(
        weights: &Weights,
        clues: Vocabulary,
        end_clues: Vocabulary,
        lexicon: &Lexicon,
    ) -> Option<Self> {
        Some(Self {
            heads: weights.layer("heads")?,
            context: weights.layer("context")?,
            of_clues: Table::decode(weights, "clues", clues.len())?,
            layers: (0..LAYERS).map(|number| Layer::decode(weights, number)).collect::<Option<_>>()?,
            units: Labels::decode(weights, "units", lexicon.unit_count)?,
            roles: Labels::decode(weights, "roles", lexicon.role_count)?,
            other: Labels::decode(weights, "other", 1)?,
            queries: weights.layer("queries")?,
            sides: [weights.layer("left")?, weights.layer("right")?],
            of_end_clues: Table::decode(weights, "end_clues", end_clues.len())?,
            end: weights.groups("end")?,
            clues,
            end_clues,
        })
    }

    /// Finds each verb's heads, and works out their states.
    #[inline(always)]
    pub fn read(
        &self,
        instructions: Instructions,
        embedding: &Embedding,
        verbs: &[Verb<'_>],
        workspace: &mut Workspace,
    ) {
        let Workspace { verbs: ranges, heads, states, rows, layer } = workspace;
        let (mut clues, mut contexts) = (Clues::new(&self.clues), Vec::with_capacity(verbs.len()));
        ranges.clear();
        heads.clear();
        rows.clear();
        for verb in verbs {
            let start = heads.len();
            heads.extend(verb.tree.heads(verb.at, &mut clues));
            ranges.push(start..heads.len());
            for &at in &heads[start..] {
                rows.push(row(&[&verb.states[at], &verb.meanings[at]]));
            }
            let meaning = embedding.meaning(verb.lemma, &mut String::new(), &mut Vec::new());
            contexts.push(row(&[&verb.states[verb.at], &meaning, verb.topic]));
        }
        let mut shared = vec![zeros(); verbs.len()];
        self.context.fill(instructions, &contexts, &mut shared);
        states.resize(heads.len(), zeros());
        self.heads.fill(instructions, rows, states);
        for ((verb, range), shared) in verbs.iter().zip(&*ranges).zip(&shared) {
            for (&at, state) in heads[range.clone()].iter().zip(&mut states[range.clone()]) {
                clues.rows.clear();
                if at == verb.at {
                    verb.tree.of_verb(at, verb.lemma, &mut clues);
                } else {
                    verb.tree.of_head(verb.at, at, &mut clues);
                }
                for &clue in &clues.rows {
                    self.of_clues.add(clue, 1.0, state);
                }
                for (floats, shared) in state.as_flattened_mut().iter_mut().zip(shared.as_flattened()) {
                    *floats = *floats + *shared;
                }
                normalise(state);
            }
        }
        for each in &self.layers {
            each.apply(instructions, ranges, states, layer);
        }
    }

    /// For each side of a head, the score of each place where its role may end, from the head outwards.
    #[inline(always)]
    pub fn ends(
        &self,
        instructions: Instructions,
        verb: &Verb<'_>,
        head: usize,
        state: &State,
    ) -> [Vec<f32>; 2] {
        let mut queries = [zeros()];
        self.queries.fill(instructions, &[ByteRow::new(state)], &mut queries);
        let (mut scores, mut clues, nothing) =
            ([Vec::new(), Vec::new()], Clues::new(&self.end_clues), zeros());
        for side in Side::BOTH {
            let (lasts, mut rows) = (Vec::from_iter(verb.tree.ends(verb.at, head, side)), Vec::new());
            if lasts.len() == 1 {
                scores[side as usize].push(0.0);
                continue;
            }
            for &last in &lasts {
                rows.push(row(&[&verb.states[last], verb.states.get(side.beyond(last)).unwrap_or(&nothing)]));
            }
            let mut keys = vec![zeros(); lasts.len()];
            self.sides[side as usize].fill(instructions, &rows, &mut keys);
            for (key, &last) in keys.iter_mut().zip(&lasts) {
                clues.rows.clear();
                verb.tree.of_end(verb.at, head, side, last, &mut clues);
                for &clue in &clues.rows {
                    self.of_end_clues.add(clue, 1.0, key);
                }
                let query = queries[0][side as usize * END..].as_flattened();
                for (floats, query) in key.as_flattened_mut().iter_mut().zip(query) {
                    *floats = (*floats + *query).max(Floats::ZERO);
                }
                scores[side as usize].push(product(key, &self.end));
            }
        }
        scores
    }
}

/// Several vectors end to end.
#[inline(always)]
fn row<const N: usize>(vectors: &[&Vector]) -> ByteRow<N> {
    let mut joined = zeros();
    for (part, vector) in joined.as_chunks_mut().0.iter_mut().zip(vectors) {
        *part = **vector;
    }
    ByteRow::new(&joined)
}

#[inline(always)]
pub(super) fn product<const N: usize>(left: &[Group; N], right: &[Group; N]) -> f32 {
    let mut sum = Floats::ZERO;
    for (left, right) in left.as_flattened().iter().zip(right.as_flattened()) {
        sum = sum + *left * *right;
    }
    sum.sum()
}

/// The pretrained vector of each word, and their mean.
#[inline(always)]
pub(super) fn meanings(embedding: &Embedding, tree: &Tree<'_>) -> (Vec<Vector>, Vector) {
    let (mut norm, mut pieces) = (String::new(), Vec::new());
    let mut meanings = Vec::with_capacity(tree.words.len());
    for word in &tree.words {
        meanings.push(embedding.meaning(word.form, &mut norm, &mut pieces));
    }
    let topic = sum(meanings.iter()).unwrap_or(zeros());
    (meanings, topic)
}

/// The normalised sum of one vector or more.
#[inline(always)]
pub(super) fn sum<'a>(mut vectors: impl Iterator<Item = &'a Vector>) -> Option<Vector> {
    let mut sum = *vectors.next()?;
    for vector in vectors {
        for (sum, floats) in sum.as_flattened_mut().iter_mut().zip(vector.as_flattened()) {
            *sum = *sum + *floats;
        }
    }
    normalise(&mut sum);
    Some(sum)
}
