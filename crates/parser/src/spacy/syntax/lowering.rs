//! Restores crossing arcs, by the head scheme of Nivre and Nilsson (2005).

use std::collections::VecDeque;

use super::state::Attachment;

/// A search looks at no more words than this, which keeps the time linear in a sentence of any length.
const MOST_WORDS_SEARCHED: usize = 1000;

/// Moves each lifted word from its head down to the nearest word that has the relation its label names.
/// Words that have moved, and white space, are no longer searched.
pub(crate) fn lower_lifted_arcs(tree: &mut [Attachment], is_blank: impl Fn(usize) -> bool) {
    if tree.iter().all(|word| word.label.true_head.is_none()) {
        return;
    }
    let mut children = vec![Vec::new(); tree.len()];
    for (word, attachment) in tree.iter().enumerate() {
        if let Some(head) = attachment.head {
            children[head].push(word);
        }
    }
    for word in 0..tree.len() {
        let (Some(relation), Some(head)) = (tree[word].label.true_head.take(), tree[word].head) else {
            continue;
        };
        let mut queue = VecDeque::from([head]);
        let mut budget = MOST_WORDS_SEARCHED;
        'search: while let Some(parent) = queue.pop_front() {
            for &child in children[parent].iter().take(budget) {
                budget -= 1;
                let Attachment { head, label } = tree[child];
                if child == word || head != Some(parent) || is_blank(child) {
                    continue;
                }
                if label.relation == relation && label.true_head.is_none() {
                    tree[word].head = Some(child);
                    break 'search;
                }
                queue.push_back(child);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::moves::Label;
    use super::*;

    /// A word is its head or `-`, its relation and, if it was lifted, its true head's relation.
    fn check(words: &str, expect: &str) {
        let attachment = |word: &str| Attachment {
            head: word[..1].parse().ok(),
            label: Label { relation: word.as_bytes()[1], true_head: word.as_bytes().get(2).copied() },
        };
        let mut tree: Vec<_> = words.split(' ').map(attachment).collect();
        lower_lifted_arcs(&mut tree, |_| false);
        assert_eq!(tree, expect.split(' ').map(attachment).collect::<Vec<_>>());
    }

    #[test]
    fn the_shallowest_and_then_the_first_word_is_the_head() {
        check("1op -r 1x 2p 1p 1p", "4o -r 1x 2p 1p 1p");
        check("1op -r 1x 2p", "3o -r 1x 2p");
    }

    #[test]
    fn a_word_stays_if_no_head_fits_outside_its_own_subtree() {
        check("1p 2op -r", "1p 2o -r");
    }

    #[test]
    fn a_word_that_moved_is_not_found() {
        check("1op -r 1p 1ao", "2o -r 1p 1a");
    }
}
