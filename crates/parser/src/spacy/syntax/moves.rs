//! The parser's moves, in the order in which the network scores them.

use std::collections::BTreeMap;

use crate::packed::{Packed, unpack};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Label {
    /// A position in [`Moves::relations`].
    pub relation: u8,
    /// For an arc that was lifted to keep the tree projective, the relation of the word's true head.
    pub true_head: Option<u8>,
}

impl Label {
    pub const ROOT: Self = Self { relation: 0, true_head: None };
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Move {
    Shift,
    Reduce,
    Left(Label),
    Right(Label),
}

/// The network also scores a last move, which starts a new sentence. It is never made, since each input is
/// one sentence.
pub(crate) struct Moves {
    pub list: Vec<Move>,
    pub relations: Vec<String>,
}

impl Moves {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let file = unpack(bytes)?;
        let counts: BTreeMap<String, BTreeMap<String, i64>> =
            serde_json::from_str(file.field("moves")?.text()?).ok()?;
        let mut moves = Self { list: vec![Move::Shift, Move::Reduce], relations: vec!["ROOT".into()] };
        for (kind, arc) in [("2", Move::Left as fn(Label) -> Move), ("3", Move::Right)] {
            let mut labels: Vec<_> = counts.get(kind)?.iter().map(|(label, count)| (count, label)).collect();
            labels.sort();
            for (_, label) in labels.into_iter().rev() {
                let mut parts = label.split("||").map(|relation| moves.number(relation));
                let label = Label { relation: parts.next()?, true_head: parts.next() };
                moves.list.push(arc(label));
            }
        }
        (moves.list.len() > 2 && moves.relations.len() <= usize::from(u8::MAX)).then_some(moves)
    }

    fn number(&mut self, relation: &str) -> u8 {
        let known = self.relations.iter().position(|known| known == relation);
        known.unwrap_or_else(|| {
            self.relations.push(relation.into());
            self.relations.len() - 1
        }) as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::packed::pack;

    #[test]
    fn moves_go_by_falling_count_and_then_backwards_by_name() {
        let counts = r#"{"0":{"":9},"1":{"":9},"2":{"a":2,"b":2,"c":5},"3":{"a||c":1},"4":{"ROOT":3}}"#;
        let moves = Moves::decode(&pack(&serde_json::json!({ "moves": counts }))).unwrap();
        assert_eq!(moves.relations, ["ROOT", "c", "b", "a"]);
        let left = |relation| Move::Left(Label { relation, true_head: None });
        let right = Move::Right(Label { relation: 3, true_head: Some(1) });
        assert_eq!(moves.list, [Move::Shift, Move::Reduce, left(1), left(2), left(3), right]);
    }
}
