//! Remembers which words are embedded, and where.

use rustc_hash::FxHashMap;

use crate::spacy::hash::string_hash;
use crate::token::Token;

#[derive(Clone, Copy)]
struct Use {
    /// The last round in which the word was met.
    round: u32,
    /// Whether it has been met again since the hand last passed.
    met_again: bool,
}

/// Hands out positions from 0 up to its capacity. When all are taken, a hand goes round them and frees
/// the first whose word has not come back.
pub(super) struct Cache {
    /// As in spaCy, a word is known by a 64-bit hash.
    positions: FxHashMap<u64, usize>,
    keys: Vec<u64>,
    uses: Vec<Use>,
    capacity: usize,
    hand: usize,
    round: u32,
}

impl Cache {
    /// A round must have fewer words than `capacity`.
    pub fn new(capacity: usize) -> Self {
        Self {
            positions: FxHashMap::default(),
            keys: Vec::new(),
            uses: Vec::new(),
            capacity,
            hand: 0,
            round: 0,
        }
    }

    /// Positions given out before this call may now be given to other words.
    pub fn start_round(&mut self) {
        self.round = self.round.wrapping_add(1);
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// A token's position, and whether the token is new there.
    pub fn position(&mut self, token: Token<'_>) -> (usize, bool) {
        let key = string_hash(token.form) ^ u64::from(token.space_after);
        if let Some(&position) = self.positions.get(&key) {
            self.uses[position] = Use { round: self.round, met_again: true };
            return (position, false);
        }
        let first_use = Use { round: self.round, met_again: false };
        let position = if self.len() < self.capacity {
            self.keys.push(key);
            self.uses.push(first_use);
            self.len() - 1
        } else {
            let position = self.unused_position();
            self.uses[position] = first_use;
            self.positions.remove(&std::mem::replace(&mut self.keys[position], key));
            position
        };
        self.positions.insert(key, position);
        (position, true)
    }

    fn unused_position(&mut self) -> usize {
        loop {
            self.hand = (self.hand + 1) % self.capacity;
            let last_use = &mut self.uses[self.hand];
            if !std::mem::take(&mut last_use.met_again) && last_use.round != self.round {
                return self.hand;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each round is a string of one-letter words. A new word's position is marked with a star.
    fn check(rounds: &[&str], expect: &str) {
        let mut cache = Cache::new(3);
        let mut found = Vec::new();
        for round in rounds {
            cache.start_round();
            for form in round.split(' ') {
                let (position, new) = cache.position(Token { form, space_after: true });
                found.push(format!("{position}{}", if new { "*" } else { "" }));
            }
        }
        assert_eq!(found.join(" "), expect);
    }

    #[test]
    fn a_word_that_came_back_outlasts_one_that_did_not() {
        check(&["a b b", "c", "d", "b c"], "0* 1* 1 2* 2* 1 0*");
    }

    #[test]
    fn a_word_keeps_its_position_for_its_round() {
        check(&["a a b b", "c c", "d e d"], "0* 0 1* 1 2* 2 1* 2* 1");
        check(&["a a b b", "c d c"], "0* 0 1* 1 2* 1* 2");
    }
}
