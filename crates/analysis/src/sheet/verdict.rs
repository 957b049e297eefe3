//! What a reader can say of a token.

use std::fmt;

use diathesis_tuples::valency::{Slot, Valency};

/// A valency, with the prepositions of its `PP`s as far as they are given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Reading {
    pub(crate) valency: Valency,
    pub(crate) prepositions: Vec<String>,
}

impl Reading {
    /// Reads `NP+PP` or `NP+PP(to)`, in any case and order.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (mut slots, mut prepositions) = (Vec::new(), Vec::new());
        for piece in text.split('+') {
            let Some((slot, rest)) = piece.split_once('(') else {
                slots.push(piece);
                continue;
            };
            let preposition = rest.trim().strip_suffix(')')?.trim();
            if !slot.trim().eq_ignore_ascii_case(Slot::Prepositional.as_str())
                || preposition.is_empty()
                || preposition.contains(['(', ')'])
            {
                return None;
            }
            slots.push(slot);
            prepositions.push(preposition.to_lowercase());
        }
        Some(Self { valency: slots.join("+").parse().ok()?, prepositions })
    }

    /// Takes those of `known` that it lacks, until each `PP` has a preposition. Says whether it took any.
    pub(crate) fn fill(&mut self, known: impl IntoIterator<Item = impl AsRef<str>>) -> bool {
        let (given, wanted) = (self.prepositions.clone(), self.valency.count(Slot::Prepositional));
        let known = known.into_iter().map(|preposition| preposition.as_ref().trim().to_lowercase());
        let new = known.filter(|preposition| !preposition.is_empty() && !given.contains(preposition));
        self.prepositions.extend(new.take(wanted.saturating_sub(given.len())));
        self.prepositions.len() > given.len()
    }
}

/// As the tables spell it.
impl fmt::Display for Reading {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (valency, mut prepositions) = (self.valency.to_string(), self.prepositions.iter());
        let name = |slot: &str| match (slot == Slot::Prepositional.as_str())
            .then(|| prepositions.next())
            .flatten()
        {
            Some(preposition) => format!("{slot}({preposition})"),
            None => slot.to_owned(),
        };
        formatter.pad(&valency.split('+').map(name).collect::<Vec<_>>().join("+"))
    }
}

/// An entry in the column `checked`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// `ok`, on a sheet that no longer shows what was right.
    AsCounted,
    /// `x`: the token is no use of the verb.
    NoUse,
    /// `no`: the token is a use of the verb, but not of the pattern that the sheet was drawn by.
    Unmatched,
    /// Its right valency.
    Is(Reading),
}

impl Verdict {
    /// `ok` is said of the valency that the row `shows`, which another parser need not find again.
    pub(super) fn parse(text: &str, shows: Option<Reading>) -> Option<Self> {
        match text.to_lowercase().as_str() {
            "ok" => Some(shows.map_or(Self::AsCounted, Self::Is)),
            "no" => Some(Self::Unmatched),
            "x" => Some(Self::NoUse),
            _ => {
                let mut reading = Reading::parse(text)?;
                reading.fill(shows.into_iter().flat_map(|shown| shown.prepositions));
                Some(Self::Is(reading))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_takes_any_case_and_order_but_no_guess() {
        let read = |text| Reading::parse(text).map(|reading| reading.to_string());
        assert_eq!(read("pp ( To ) + np").unwrap(), "NP+PP(to)");
        assert_eq!(read("None").unwrap(), "none");
        for wrong in ["NP(to)", "PP(to", "PP()", "PP(to))", "NP+", "NP PP", "CLAUSE", "none+NP", "?"] {
            assert_eq!(read(wrong), None, "{wrong}");
        }
    }
}
