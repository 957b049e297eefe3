//! Finds the trained tensors, which are stored as a map from their names to their bytes.

use std::array::from_fn;

use rmpv::ValueRef;

use crate::arithmetic::{ByteLayer, Floats, GROUP, Group, LANES};
use crate::packed::{Packed, unpack};

pub(crate) struct Weights(ValueRef<'static>);

impl Weights {
    pub fn decode(bytes: &'static [u8]) -> Option<Self> {
        unpack(bytes).map(Self)
    }

    pub fn bytes(&self, name: &str, count: usize) -> Option<&'static [u8]> {
        match self.0.field(name)? {
            ValueRef::Binary(bytes) if bytes.len() == count => Some(bytes),
            _ => None,
        }
    }

    pub fn floats(&self, name: &str, count: usize) -> Option<Vec<f32>> {
        Some(
            self.bytes(name, count * size_of::<f32>())?
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(f32::from_le_bytes)
                .collect(),
        )
    }

    pub fn vectors<const N: usize, const COUNT: usize>(&self, name: &str) -> Option<[[Group; N]; COUNT]> {
        let floats = self.floats(name, COUNT * N * GROUP)?;
        let half = |start: usize| Floats::from_fn(|lane| floats[start + lane]);
        let group = |number: usize| [half(number * GROUP), half(number * GROUP + LANES)];
        Some(from_fn(|vector| from_fn(|number| group(vector * N + number))))
    }

    pub fn groups<const N: usize>(&self, name: &str) -> Option<[Group; N]> {
        self.vectors(name).map(|[vector]| vector)
    }

    pub fn layer<const IN: usize, const OUT: usize>(&self, name: &str) -> Option<ByteLayer<IN, OUT>> {
        ByteLayer::new(
            pulp::bytemuck::cast_slice(self.bytes(&format!("{name}.weight"), IN * GROUP * OUT * GROUP)?),
            self.groups(&format!("{name}.weight.units"))?,
            self.groups(&format!("{name}.bias"))?,
        )
    }
}
