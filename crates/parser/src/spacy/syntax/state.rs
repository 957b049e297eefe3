//! The stack, the buffer and the arcs made so far.
//!
//! The system is the non-monotonic one of Honnibal and Johnson (2015): a left arc may replace a word's
//! head, and reducing a word that has no head puts it back in the buffer.

use super::moves::{Label, Move};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Attachment {
    pub head: Option<usize>,
    pub label: Label,
}

#[derive(Debug, Clone, Copy, Default)]
struct Neighbours {
    leftmost_child: Option<usize>,
    rightmost_child: Option<usize>,
    /// The head's rightmost child before this word became that.
    previous_sibling: Option<usize>,
    /// Whether the word came back from the stack, and has gained no left child since.
    returned: bool,
}

#[derive(Debug, Default)]
pub(crate) struct State {
    stack: Vec<usize>,
    /// The next word is the last.
    buffer: Vec<usize>,
    neighbours: Vec<Neighbours>,
    attachments: Vec<Attachment>,
}

impl State {
    /// Parses a sentence of `length` words into one tree.
    ///
    /// Wherever there is a choice, `choose` is given the words that the choice depends on, and whether
    /// shifting and reducing are allowed. Arcs always are.
    pub fn parse(
        &mut self,
        length: usize,
        mut choose: impl FnMut([Option<usize>; 8], [bool; 2]) -> Move,
    ) -> &mut [Attachment] {
        self.buffer.extend((0..length).rev());
        self.neighbours.clear();
        self.neighbours.resize(length, Neighbours::default());
        self.attachments.clear();
        self.attachments.resize(length, Attachment { head: None, label: Label::ROOT });
        loop {
            match (self.stack.last().copied(), self.buffer.last().copied()) {
                (None, None) => return &mut self.attachments,
                (None, Some(_)) => self.shift(),
                (Some(top), None) => self.reduce(top),
                (Some(top), Some(next)) => {
                    let may_shift = self.buffer.len() > 1 && !self.neighbours[next].returned;
                    match choose(self.roles(top, next), [may_shift, self.stack.len() > 1]) {
                        Move::Shift => self.shift(),
                        Move::Reduce => self.reduce(top),
                        Move::Left(label) => self.attach_left(top, next, label),
                        Move::Right(label) => self.attach_right(top, next, label),
                    }
                }
            }
        }
    }

    fn roles(&self, top: usize, next: usize) -> [Option<usize>; 8] {
        let below = |words: &[usize], depth: usize| words.iter().nth_back(depth).copied();
        [
            Some(next),
            below(&self.buffer, 1),
            Some(top),
            below(&self.stack, 1),
            below(&self.stack, 2),
            self.neighbours[next].leftmost_child,
            self.neighbours[top].leftmost_child,
            self.neighbours[top].rightmost_child,
        ]
    }

    fn shift(&mut self) {
        self.stack.extend(self.buffer.pop());
    }

    fn reduce(&mut self, top: usize) {
        self.stack.pop();
        if self.attachments[top].head.is_none() && !self.stack.is_empty() {
            self.neighbours[top].returned = true;
            self.buffer.push(top);
        }
    }

    fn attach_left(&mut self, top: usize, next: usize, label: Label) {
        if let Some(old_head) = self.attachments[top].head {
            self.neighbours[old_head].rightmost_child = self.neighbours[top].previous_sibling;
        }
        self.attachments[top] = Attachment { head: Some(next), label };
        self.neighbours[next].leftmost_child = Some(top);
        self.neighbours[next].returned = false;
        self.stack.pop();
    }

    fn attach_right(&mut self, top: usize, next: usize, label: Label) {
        self.attachments[next] = Attachment { head: Some(top), label };
        self.neighbours[next].previous_sibling = self.neighbours[top].rightmost_child.replace(next);
        self.shift();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOVES: [Move; 4] = [Move::Shift, Move::Reduce, Move::Left(Label::ROOT), Move::Right(Label::ROOT)];

    fn digits(words: impl Iterator<Item = Option<usize>>) -> String {
        words.map(|word| word.map_or("-".into(), |word| word.to_string())).collect()
    }

    /// Makes the moves Shift, Down (reduce), Left and Right. Expects the heads, then the last choice's words.
    fn check(length: usize, moves: &str, expect: &str) {
        let (mut moves, mut last) = (moves.chars(), String::new());
        let mut state = State::default();
        let tree = state.parse(length, |roles, allowed| {
            last = format!("{} {allowed:?}", digits(roles.into_iter()));
            MOVES["SDLR".find(moves.next().unwrap()).unwrap()]
        });
        assert_eq!(format!("{} {last}", digits(tree.iter().map(|word| word.head))), expect);
        assert_eq!(moves.next(), None);
    }

    #[test]
    fn moves_build_a_tree() {
        check(0, "", " ");
        check(1, "", "- ");
        check(4, "LSLR", "1-31 3-1--20- [false, false]");
    }

    #[test]
    fn a_left_arc_replaces_a_head() {
        check(4, "RDRLR", "-030 3-0--2-1 [false, false]");
    }

    #[test]
    fn a_word_without_a_head_goes_back_to_the_buffer() {
        check(3, "SRL", "1-1 1-0----- [false, false]");
    }

    #[test]
    fn any_choices_give_one_tree_in_linear_time() {
        let mut state = State::default();
        for seed in 0..500 {
            let (length, mut steps) = (1 + seed as usize % 40, 0);
            let tree = state.parse(length, |_, allowed| {
                steps += 1;
                let first = crate::spacy::hash::row_hashes(steps, seed)[0] as usize % (1 + seed as usize % 4);
                MOVES[(first..4).find(|choice| allowed.get(*choice) != Some(&false)).unwrap()]
            });
            assert!(steps as usize <= 6 * length);
            assert_eq!(tree.iter().filter(|word| word.head.is_none()).count(), 1);
            for word in 0..length {
                assert!(std::iter::successors(Some(word), |word| tree[*word].head).nth(length).is_none());
            }
        }
    }
}
