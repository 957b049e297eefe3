//! The arrays of weights in a file that Thinc wrote.

use crate::arithmetic::{Floats, LANES};
use crate::packed::{Packed, unpack};

/// A file's arrays, in the order of its layers.
pub(super) struct Tensors(Vec<(String, Vec<f32>)>);

impl Tensors {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let model = unpack(bytes)?;
        let mut tensors = Vec::new();
        for layer in model.field("params")?.items()? {
            for (name, array) in layer.entries()? {
                if let Some(data) = array.field("data") {
                    let values = data.bytes()?.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes));
                    tensors.push((name.text()?.into(), values.collect()));
                }
            }
        }
        Some(Self(tensors))
    }

    /// Takes the first array of this name that is left, if it has the size that `shape` gives.
    pub fn take(&mut self, name: &str, shape: &[usize]) -> Option<Vec<f32>> {
        self.take_rows(name, 1).filter(|values| values.len() == shape.iter().product::<usize>())
    }

    /// Likewise, if it has some rows of this width.
    pub fn take_rows(&mut self, name: &str, width: usize) -> Option<Vec<f32>> {
        let (_, values) = self.0.remove(self.0.iter().position(|(found, _)| found == name)?);
        (!values.is_empty() && values.len() % width == 0).then_some(values)
    }
}

/// Takes each number of a vector from `value(position)`.
pub(super) fn vector<const N: usize>(value: impl Fn(usize) -> f32) -> [Floats; N] {
    std::array::from_fn(|group| Floats::from_fn(|lane| value(group * LANES + lane)))
}

/// The size of a maxout layer as published.
#[derive(Clone, Copy)]
pub(super) struct Maxout {
    pub width: usize,
    pub pieces: usize,
}

impl Maxout {
    /// Where Thinc keeps an output. Here `room` pieces of sixteen units lie in strips side by side. Missing pieces
    /// repeat the last, and a missing unit has no position.
    pub fn position(self, output: usize, room: usize) -> Option<usize> {
        let (strip, lane) = (output / LANES, output % LANES);
        let unit = strip / room * LANES + lane;
        (unit < self.width).then_some(unit * self.pieces + (strip % room).min(self.pieces - 1))
    }
}
