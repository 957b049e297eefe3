//! Estimates with their intervals, beside a baseline and a published figure.

use plotters::style::Color;

use super::Axis;
use super::canvas::{AXIS, Canvas, Chart, Drawn, Legend, Pixel, WIDE};
use super::marker::{MUTED, Marker, colour};

/// Pixels between the series of one row.
const STEP: i32 = 11;

pub(crate) struct Estimate {
    pub row: usize,
    pub series: usize,
    pub value: f64,
    pub interval: Option<(f64, f64)>,
    pub baseline: Option<f64>,
    pub published: Option<f64>,
}

pub(crate) struct Intervals {
    pub axis: Axis,
    pub rows: Vec<String>,
    pub series: Vec<String>,
    pub estimates: Vec<Estimate>,
    /// A value to mark with a line, such as zero.
    pub rule: Option<f64>,
}

impl Intervals {
    fn in_row(&self, row: usize) -> Vec<&Estimate> {
        let mut estimates: Vec<_> = self.estimates.iter().filter(|estimate| estimate.row == row).collect();
        estimates.sort_by_key(|estimate| estimate.series);
        estimates
    }
}

impl Chart for Intervals {
    fn size(&self) -> Option<Pixel> {
        let fullest =
            (0..self.rows.len()).map(|row| self.in_row(row).len()).max().filter(|&most| most > 0)?;
        Some((WIDE, self.rows.len() as i32 * (fullest as i32 * STEP + 16) + AXIS + 8))
    }

    fn legend(&self) -> Legend {
        let is_drawn = |series| self.estimates.iter().any(|estimate| estimate.series == series);
        let names = self.series.iter().enumerate();
        let names: Vec<_> =
            names.map(|(series, name)| if is_drawn(series) { name.clone() } else { String::new() }).collect();
        Legend::of(&names)
            .and(
                self.estimates.iter().any(|estimate| estimate.published.is_some()),
                Marker::Published,
                "published",
            )
            .and(
                self.estimates.iter().any(|estimate| estimate.baseline.is_some()),
                Marker::Reference,
                "baseline",
            )
    }

    fn paint(&self, canvas: &Canvas<'_>) -> Drawn {
        let extent = |estimate: &Estimate| {
            [
                Some(estimate.value),
                estimate.interval.map(|ends| ends.0),
                estimate.interval.map(|ends| ends.1),
                estimate.baseline,
                estimate.published,
            ]
        };
        let all = self.estimates.iter().flat_map(extent).flatten().chain(self.rule);
        let plot = canvas.rows(self.axis.fit(all, 0.04), &self.rows)?;
        if let Some(x) = self.rule.map(|value| plot.x(value)) {
            canvas.line(&[(x, plot.down.start), (x, plot.down.end)], MUTED)?;
        }
        for row in 0..self.rows.len() {
            let estimates = self.in_row(row);
            let top = plot.y(row as f64) - (estimates.len() as i32 - 1) * STEP / 2;
            for (place, estimate) in (0..).zip(estimates) {
                let at = |value| (plot.x(value), top + place * STEP);
                if let Some((low, high)) = estimate.interval {
                    canvas.line(&[at(low), at(high)], colour(estimate.series).stroke_width(2))?;
                }
                let marks = [
                    (estimate.baseline, Marker::Reference),
                    (Some(estimate.value), Marker::Series(estimate.series)),
                    (estimate.published, Marker::Published),
                ];
                for (value, marker) in marks {
                    value.map_or(Ok(()), |value| canvas.marker(at(value), marker, 1.0))?;
                }
            }
        }
        Ok(())
    }
}
