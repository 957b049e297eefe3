//! The values of several groups, as points over a box.

use std::collections::BTreeSet;

use plotters::data::Quartiles;
use plotters::style::Color;

use super::Axis;
use super::canvas::{AXIS, Canvas, Chart, Drawn, NARROW, Pixel, WIDE};
use super::marker::{INK, MUTED, Marker};

/// Points are spread this many pixels above and below their row.
const SPREAD: i32 = 10;

pub(crate) struct Strip {
    pub axis: Axis,
    /// Each row's name, series and values.
    pub groups: Vec<(String, usize, Vec<f64>)>,
    /// A value to mark with a line, such as zero.
    pub rule: Option<f64>,
    pub wide: bool,
}

impl Chart for Strip {
    fn size(&self) -> Option<Pixel> {
        let size = (if self.wide { WIDE } else { NARROW }, self.groups.len() as i32 * 38 + AXIS + 8);
        self.groups.iter().any(|(_, _, values)| !values.is_empty()).then_some(size)
    }

    fn paint(&self, canvas: &Canvas<'_>) -> Drawn {
        let all = self.groups.iter().flat_map(|(_, _, values)| values.iter().copied()).chain(self.rule);
        let names: Vec<_> = self.groups.iter().map(|(name, ..)| name.clone()).collect();
        let plot = canvas.rows(self.axis.fit(all, 0.04), &names)?;
        if let Some(x) = self.rule.map(|value| plot.x(value)) {
            canvas.line(&[(x, plot.down.start), (x, plot.down.end)], MUTED)?;
        }
        for (row, (_, series, values)) in
            self.groups.iter().enumerate().filter(|(_, group)| !group.2.is_empty())
        {
            let y = plot.y(row as f64);
            let [_, lower, median, upper, _] =
                Quartiles::new(values).values().map(|value| plot.x(value.into()));
            let mut across: Vec<_> = values.iter().map(|&value| plot.x(value)).collect();
            across.sort_unstable();
            // A stride through the heights keeps neighbours apart, with no random draw.
            let height = |rank: i32| (rank % 21 * 8 + SPREAD) % (2 * SPREAD + 1) - SPREAD;
            let stride = across.len().div_ceil(600);
            let points: BTreeSet<_> =
                (0..).zip(across.iter().step_by(stride)).map(|(rank, &x)| (x, y + height(rank))).collect();
            for point in points {
                canvas.marker(point, Marker::Series(*series), if values.len() > 150 { 0.25 } else { 0.8 })?;
            }
            let corners =
                [(lower, y - 15), (upper, y - 15), (upper, y + 15), (lower, y + 15), (lower, y - 15)];
            canvas.line(&corners, MUTED)?;
            canvas.line(&[(median, y - 15), (median, y + 15)], INK.stroke_width(2))?;
        }
        Ok(())
    }
}
