//! Numeric axes.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordf64;

/// What an axis measures, and how its ticks read.
#[derive(Debug, Clone, Default)]
pub(crate) struct Axis {
    title: String,
    log: bool,
    percent: bool,
    includes: Vec<f64>,
}

impl Axis {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn log(self) -> Self {
        Self { log: true, ..self }
    }

    /// Shows fractions as percentages.
    pub fn percent(self) -> Self {
        Self { percent: true, ..self }
    }

    /// Keeps these values in view, whatever the data.
    pub fn including(self, values: &[f64]) -> Self {
        Self { includes: values.to_vec(), ..self }
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    /// Whether the value has a place on this axis.
    pub fn admits(&self, value: f64) -> bool {
        self.straighten(value).is_finite()
    }

    /// A scale that holds these values, with a margin of `pad` times their spread on each side.
    pub(super) fn fit(&self, values: impl IntoIterator<Item = f64>, pad: f64) -> Scale {
        let values = values.into_iter().chain(self.includes.iter().copied());
        let places = values.map(|value| self.straighten(value)).filter(|place| place.is_finite());
        let (low, high) = places.fold(None, widen).unwrap_or((0.0, 1.0));
        let margin = if high - low > 1e-9 { (high - low) * pad } else { 0.05 * low.abs().max(1.0) };
        Scale { axis: self.clone(), low: low - margin, high: high + margin }
    }

    fn straighten(&self, value: f64) -> f64 {
        if self.log { value.log10() } else { value }
    }
}

/// The least and the greatest value so far.
pub(super) fn widen(span: Option<(f64, f64)>, value: f64) -> Option<(f64, f64)> {
    Some(span.map_or((value, value), |(low, high)| (low.min(value), high.max(value))))
}

/// An axis with its range.
#[derive(Debug, Clone)]
pub(super) struct Scale {
    pub axis: Axis,
    low: f64,
    high: f64,
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        let share = (self.axis.straighten(*value) - self.low) / (self.high - self.low);
        start + (share.clamp(0.0, 1.0) * f64::from(end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let range = self.range();
        if self.axis.log && self.high - self.low > 0.8 {
            let steps: &[f64] = if self.high - self.low > 3.0 { &[1.0] } else { &[1.0, 2.0, 5.0] };
            let decades = self.low.floor() as i32..=self.high.ceil() as i32;
            let ticks = decades.flat_map(|decade| steps.iter().map(move |step| step * 10f64.powi(decade)));
            return ticks.filter(|tick| range.contains(tick)).collect();
        }
        RangedCoordf64::from(range).key_points(hint)
    }

    fn range(&self) -> Range<f64> {
        if self.axis.log { 10f64.powf(self.low)..10f64.powf(self.high) } else { self.low..self.high }
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, value: &f64) -> String {
        let (value, unit) = match *value {
            fraction if self.axis.percent => (fraction * 100.0, "%"),
            many if many.abs() >= 1e6 => (many / 1e6, "M"),
            many if many.abs() >= 1e4 => (many / 1e3, "k"),
            plain => (plain, ""),
        };
        // Adding zero turns -0 into 0.
        format!("{}{unit}", (value * 1e4).round() / 1e4 + 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(scale: &Scale) -> Vec<String> {
        scale.key_points(6).iter().map(|tick| scale.format_ext(tick)).collect()
    }

    #[test]
    fn a_log_scale_puts_the_geometric_mean_in_the_middle_and_ignores_zero() {
        let scale = Axis::new("").log().fit([0.0, 1e5, 1e7], 0.01);
        assert_eq!(scale.map(&1e6, (0, 100)), 50);
        assert_eq!(ticks(&scale), ["100k", "200k", "500k", "1M", "2M", "5M", "10M"]);
    }

    #[test]
    fn a_size_curve_up_to_the_published_corpus_has_ticks_near_both_ends() {
        let scale = Axis::new("").log().fit([2.5e5, 65e6], 0.05);
        assert_eq!(ticks(&scale), ["200k", "500k", "1M", "2M", "5M", "10M", "20M", "50M"]);
    }

    #[test]
    fn one_value_or_none_still_gives_a_scale() {
        assert_eq!(Axis::new("").fit([0.3], 0.1).map(&0.3, (0, 100)), 50);
        assert!(ticks(&Axis::new("").percent().fit([], 0.01)).contains(&"100%".to_owned()));
    }
}
