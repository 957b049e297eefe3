//! Which word depends on which. Each word's dependents are a linked list in reading order, so nothing is allocated.

/// Stands for no word. It lies outside every sentence.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Links {
    head: u32,
    /// The other dependents of its head on either side.
    previous: u32,
    next: u32,
    /// Its own outermost dependents, and how many it has.
    first: u32,
    last: u32,
    children: u32,
}

const ALONE: Links = Links { head: NONE, previous: NONE, next: NONE, first: NONE, last: NONE, children: 0 };

/// The links of each word.
#[derive(Default)]
pub(super) struct Family(Vec<Links>);

impl Family {
    /// Starts anew with words that have these heads. Of more than `most` dependents, the later ones get none.
    #[inline]
    pub fn start(&mut self, heads: impl ExactSizeIterator<Item = Option<usize>>, most: usize) {
        self.0.clear();
        self.0.resize(heads.len(), ALONE);
        let links = &mut self.0[..];
        for (word, head) in heads.enumerate() {
            let Some(head) = head.filter(|&head| head != word) else { continue };
            let Some(above) = links.get_mut(head).filter(|above| (above.children as usize) < most) else {
                continue;
            };
            above.children += 1;
            let previous = std::mem::replace(&mut above.last, word as u32);
            (links[word].head, links[word].previous) = (head as u32, previous);
        }
        // Going backwards as well spares asking of each word whether it is the first of its head.
        for word in (0..links.len()).rev() {
            if let Some(above) = links.get_mut(links[word].head as usize) {
                links[word].next = std::mem::replace(&mut above.first, word as u32);
            }
        }
    }

    #[inline]
    pub fn head(&self, word: usize) -> Option<usize> {
        self.0.get(word).filter(|links| links.head != NONE).map(|links| links.head as usize)
    }

    #[inline]
    pub fn children(&self, word: usize) -> Children<'_> {
        let Links { first, last, .. } = *self.0.get(word).unwrap_or(&ALONE);
        Children { links: &self.0, first, last }
    }

    /// Whether both are words of the sentence, and `head` has fewer than `most` dependents.
    #[inline]
    pub fn has_room(&self, word: usize, head: usize, most: usize) -> bool {
        word < self.0.len() && self.0.get(head).is_some_and(|links| (links.children as usize) < most)
    }

    /// Gives a head to a word that has none, where there is [room](Self::has_room).
    #[inline]
    pub fn join(&mut self, word: usize, head: usize) {
        let (mut previous, mut next) = (self.0[head].last, NONE);
        while previous != NONE && previous as usize > word {
            (previous, next) = (self.0[previous as usize].previous, previous);
        }
        self.0[word].head = head as u32;
        self.0[head].children += 1;
        self.chain(head, previous, word as u32);
        self.chain(head, word as u32, next);
    }

    /// Takes a word from its head.
    pub fn part(&mut self, word: usize) {
        let Some(head) = self.head(word) else { return };
        self.0[word].head = NONE;
        self.0[head].children -= 1;
        self.chain(head, self.0[word].previous, self.0[word].next);
    }

    /// Makes neighbours of two dependents of `head`, either of which may be the end of the list.
    #[inline]
    fn chain(&mut self, head: usize, before: u32, after: u32) {
        match self.0.get_mut(before as usize) {
            Some(before) => before.next = after,
            None => self.0[head].first = after,
        }
        match self.0.get_mut(after as usize) {
            Some(after) => after.previous = before,
            None => self.0[head].last = before,
        }
    }
}

/// The dependents that have not been taken yet.
pub(super) struct Children<'a> {
    links: &'a [Links],
    first: u32,
    last: u32,
}

impl Iterator for Children<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let word = self.first;
        let links = self.links.get(word as usize)?;
        self.first = if word == self.last { NONE } else { links.next };
        Some(word as usize)
    }
}

impl DoubleEndedIterator for Children<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<usize> {
        let word = self.last;
        self.last = self.links.get(word as usize).filter(|_| self.first != NONE)?.previous;
        self.first = if word == self.first { NONE } else { self.first };
        Some(word as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dependents_stay_in_reading_order_from_either_end() {
        let mut family = Family::default();
        family.start([None, Some(2), Some(2), Some(2), Some(2), Some(9)].into_iter(), 2);
        assert_eq!(Vec::from_iter(family.children(2)), [1, 3]);
        [4, 0, 5].into_iter().for_each(|word| family.join(word, 2));
        [0, 3].into_iter().for_each(|word| family.part(word));
        family.join(3, 5);
        assert_eq!(Vec::from_iter(family.children(2)), [1, 4, 5]);
        assert_eq!(Vec::from_iter(family.children(2).rev()), [5, 4, 1]);
        let mut both = family.children(2);
        assert_eq!(
            [both.next(), both.next_back(), both.next(), both.next_back()],
            [Some(1), Some(5), Some(4), None]
        );
        assert_eq!([0, 3, 9].map(|word| family.head(word)), [None, Some(5), None]);
        assert!(family.has_room(0, 2, 4) && !family.has_room(0, 2, 3) && !family.has_room(0, 6, 4));
    }
}
