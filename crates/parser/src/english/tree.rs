//! Finds the best tree without crossing arcs, by Eisner's algorithm.
//!
//! No phrase reaches further than [`WIDEST`] words from its head, so time grows linearly with a sentence's length.
//! A sentence may therefore fall into several trees, which are set beside each other.

const WIDEST: usize = 120;

/// What each tree but the first costs, in log odds.
const ANOTHER_TREE: f32 = 4.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Attachment {
    Root,
    Head(usize),
    /// Under the root, which is this word, only because a tree has one root.
    Beside(usize),
}

impl Attachment {
    pub fn head(self) -> Option<usize> {
        match self {
            Self::Root => None,
            Self::Head(head) | Self::Beside(head) => Some(head),
        }
    }
}

/// A score, and the word at which the best way to it divides.
type Best = (f32, usize);

const NONE: Best = (f32::NEG_INFINITY, 0);

fn best(splits: impl Iterator<Item = usize>, score: impl Fn(usize) -> f32) -> Best {
    splits
        .fold(NONE, |best, split| Some((score(split), split)).filter(|next| next.0 > best.0).unwrap_or(best))
}

/// The words from a head to an edge, on either side of it.
#[derive(Clone, Copy)]
struct Span {
    /// With all that hangs under those words.
    whole: Best,
    /// With the edge as the head's dependent, and nothing beyond it.
    arc: Best,
}

struct Chart {
    widest: usize,
    spans: Vec<Span>,
}

impl Chart {
    fn place(&self, head: usize, edge: usize) -> usize {
        head * (2 * self.widest + 1) + self.widest + edge - head
    }

    fn span(&self, head: usize, edge: usize) -> &Span {
        &self.spans[self.place(head, edge)]
    }

    fn new(length: usize, score: impl Fn(usize, usize) -> f32) -> Self {
        let widest = WIDEST.min(length.saturating_sub(1));
        let mut chart =
            Self { widest, spans: vec![Span { whole: (0.0, 0), arc: NONE }; length * (2 * widest + 1)] };
        for width in 1..=widest {
            for (left, right) in (0..).zip(width..length) {
                let (between, split) =
                    best(left..right, |at| chart.span(left, at).whole.0 + chart.span(right, at + 1).whole.0);
                for (head, edge, dependents) in
                    [(left, right, left + 1..right + 1), (right, left, left..right)]
                {
                    let place = chart.place(head, edge);
                    chart.spans[place].arc = (between + score(edge, head), split);
                    chart.spans[place].whole =
                        best(dependents, |at| chart.span(head, at).arc.0 + chart.span(at, edge).whole.0);
                }
            }
        }
        chart
    }

    /// Gives the words from a head to an edge their heads.
    fn attach(&self, head: usize, edge: usize, tree: &mut [Attachment]) {
        if head != edge {
            let dependent = self.span(head, edge).whole.1;
            let split = self.span(head, dependent).arc.1;
            tree[dependent] = Attachment::Head(head);
            self.attach(head.min(dependent), split, tree);
            self.attach(head.max(dependent), split + 1, tree);
            self.attach(dependent, edge, tree);
        }
    }
}

/// `score` is that of a word's having a head. With itself, it is that of being a root.
pub(super) fn tree(length: usize, score: impl Fn(usize, usize) -> f32) -> Vec<Attachment> {
    // So that some tree always wins, whatever the scores are.
    let score = |word, head| Some(score(word, head)).filter(|score| score.is_finite()).unwrap_or(-1e4);
    let chart = Chart::new(length, score);
    // For each word: the best trees up to it as a root, and those before it.
    let (mut to_root, mut before) = (Vec::with_capacity(length), vec![(0.0, 0)]);
    for word in 0..length {
        let near = || word.saturating_sub(WIDEST)..=word;
        let (trees, start) = best(near(), |start| before[start].0 + chart.span(word, start).whole.0);
        to_root.push((trees + score(word, word) - ANOTHER_TREE, start));
        before.push(best(near(), |root| to_root[root].0 + chart.span(root, word).whole.0));
    }
    let (mut tree, mut end, mut roots) = (vec![Attachment::Root; length], length, Vec::new());
    while end > 0 {
        let root = before[end].1;
        chart.attach(root, end - 1, &mut tree);
        end = to_root[root].1;
        chart.attach(root, end, &mut tree);
        roots.push(root);
    }
    if let Some((&first, later)) = roots.split_last() {
        later.iter().for_each(|&root| tree[root] = Attachment::Beside(first));
    }
    tree
}

#[cfg(test)]
mod tests {
    use super::Attachment::{Beside, Head, Root};
    use super::*;

    fn of<const N: usize>(scores: [[f32; N]; N]) -> Vec<Attachment> {
        tree(N, |word, head| scores[word][head])
    }

    #[test]
    fn a_second_root_must_be_worth_its_cost() {
        assert_eq!((of([]), of([[0.0]])), (vec![], vec![Root]));
        assert_eq!(of([[9.0, 0.0, 0.0], [1.0, 4.0, 0.0], [0.0, 1.0, 6.0]]), [Root, Head(0), Beside(0)]);
    }

    #[test]
    fn circles_and_crossings_are_undone_where_that_costs_least() {
        assert_eq!(of([[9.0, 0.0, 0.0], [1.0, 0.0, 5.0], [4.0, 5.0, 0.0]]), [Root, Head(2), Head(0)]);
        let crossing =
            [[9.0, 0.0, 0.0, 0.0], [5.0, 0.0, 0.0, 0.0], [5.0, 1.0, 0.0, 0.0], [0.0, 5.0, 4.0, 0.0]];
        assert_eq!(of(crossing), [Root, Head(0), Head(0), Head(2)]);
    }

    #[test]
    fn any_scores_give_one_tree() {
        for length in (1..40).chain([3 * WIDEST]) {
            let found =
                tree(length, |word, head| 1.0 / ((length + 31 * word + 977 * head * head) % 7) as f32);
            assert_eq!(found.iter().filter(|word| **word == Root).count(), 1);
            for word in 0..length {
                assert!(std::iter::successors(Some(word), |word| found[*word].head()).nth(length).is_none());
            }
        }
    }
}
