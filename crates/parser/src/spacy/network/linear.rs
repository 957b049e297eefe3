//! A linear layer.

use super::tensors::{Tensors, vector};
use crate::arithmetic::{Floats, Instructions, LANES, Matrix, Row, Sums};

/// Rows are multiplied this many at a time.
const BATCH: usize = 24;

/// From `INPUTS` to `OUTPUTS` times sixteen numbers.
pub(crate) struct Linear<const INPUTS: usize, const OUTPUTS: usize> {
    matrix: Matrix<INPUTS>,
    bias: [Floats; OUTPUTS],
}

impl<const INPUTS: usize, const OUTPUTS: usize> Linear<INPUTS, OUTPUTS> {
    /// Of the layer's outputs the first `used` count. The rest are minus infinity, and so never the largest.
    pub fn take(tensors: &mut Tensors, outputs: usize, used: usize) -> Option<Self> {
        let weights = tensors.take("W", &[outputs, INPUTS * LANES])?;
        let bias = tensors.take("b", &[outputs])?;
        let weight = |output: usize, input: usize| {
            weights.get(output * INPUTS * LANES + input).copied().unwrap_or(0.0)
        };
        let bias = vector(|output| if output < used { bias[output] } else { f32::NEG_INFINITY });
        (outputs <= OUTPUTS * LANES).then(|| Self { matrix: Matrix::new(OUTPUTS, weight), bias })
    }

    /// Hands over the outputs for each row in turn.
    #[inline(always)]
    pub fn apply(
        &self,
        instructions: Instructions,
        rows: &[Row<INPUTS>],
        mut receive: impl FnMut(&[Floats; OUTPUTS]),
    ) {
        let mut sums = [[Sums::ZERO; OUTPUTS]; BATCH];
        for rows in rows.chunks(BATCH) {
            self.matrix.multiply(instructions, rows, 0..OUTPUTS, sums.as_flattened_mut());
            for (row, sums) in rows.iter().zip(&sums) {
                receive(&self.outputs(row, sums));
            }
        }
    }

    #[inline(always)]
    pub fn apply_to_one(&self, instructions: Instructions, row: &Row<INPUTS>) -> [Floats; OUTPUTS] {
        let mut sums = [Sums::ZERO; OUTPUTS];
        self.matrix.multiply(instructions, std::slice::from_ref(row), 0..OUTPUTS, &mut sums);
        self.outputs(row, &sums)
    }

    #[inline(always)]
    fn outputs(&self, row: &Row<INPUTS>, sums: &[Sums; OUTPUTS]) -> [Floats; OUTPUTS] {
        let mut outputs = self.bias;
        for (strip, output) in outputs.iter_mut().enumerate() {
            *output = *output + self.matrix.outputs(row, strip, &sums[strip]);
        }
        outputs
    }
}
