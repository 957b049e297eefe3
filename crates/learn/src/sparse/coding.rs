//! Dense numbers for the symbols and classes of a training set, in order of first appearance.

use rustc_hash::FxHashMap;

use super::{Example, SparseError};

/// The symbols of one feature.
#[derive(Debug, Default)]
pub(super) struct Column {
    /// Each symbol's code.
    pub codes: FxHashMap<u64, u32>,
    /// How many examples have each code.
    pub counts: Vec<u32>,
    /// Each example's code.
    pub cells: Vec<u32>,
}

impl Column {
    fn of(symbols: impl Iterator<Item = u64>) -> Self {
        let mut column = Self::default();
        for symbol in symbols {
            let code = *column.codes.entry(symbol).or_insert(column.counts.len() as u32);
            if code as usize == column.counts.len() {
                column.counts.push(0);
            }
            column.counts[code as usize] += 1;
            column.cells.push(code);
        }
        column
    }
}

/// A training set, feature by feature.
#[derive(Debug)]
pub(super) struct Coded {
    pub features: Vec<Column>,
    pub classes: Column,
    /// The caller's number for each class code.
    pub class_names: Vec<u32>,
}

impl Coded {
    pub fn new(examples: &[Example<'_>]) -> Result<Self, SparseError> {
        let expected = examples.first().ok_or(SparseError::Empty)?.symbols.len();
        if let Some(other) = examples.iter().find(|example| example.symbols.len() != expected) {
            return Err(SparseError::Ragged { expected, found: other.symbols.len() });
        }
        let feature = |index: usize| Column::of(examples.iter().map(|example| example.symbols[index]));
        let classes = Column::of(examples.iter().map(|example| example.class.into()));
        let mut class_names = vec![0; classes.counts.len()];
        for (&name, &code) in &classes.codes {
            class_names[code as usize] = name as u32;
        }
        Ok(Self { features: (0..expected).map(feature).collect(), classes, class_names })
    }
}
