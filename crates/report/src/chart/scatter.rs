//! Labelled points, with a line through them.

use std::collections::BTreeSet;

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::Axis;
use super::canvas::{Canvas, Chart, Drawn, Legend, Pixel, Plot, WIDE, shorten, text_width};
use super::labels::{self, Area};
use super::marker::{INK, MUTED, Marker, PAPER};

/// More labels than this would hide the points.
const MOST_LABELS: usize = 90;
/// The points that a reader can ask about.
const MOST_SPOTS: usize = 6_000;

pub(crate) struct Point {
    pub at: (f64, f64),
    pub label: String,
    /// What a reader who points at it is told.
    pub detail: String,
    pub series: usize,
    pub is_ringed: bool,
}

pub(crate) struct Scatter {
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<String>,
    /// Earlier points are labelled first.
    pub points: Vec<Point>,
    /// The two ends of a line that is straight on these axes.
    pub line: Option<[(f64, f64); 2]>,
    /// What a ring means.
    pub ring: &'static str,
}

impl Scatter {
    fn shown(&self) -> impl Iterator<Item = &Point> {
        self.points.iter().filter(|point| self.x.admits(point.at.0) && self.y.admits(point.at.1))
    }

    /// The labels to place. Points in one place share one.
    fn names(&self, plot: &Plot) -> Vec<(Pixel, String)> {
        let mut places: Vec<(Pixel, Vec<String>)> = Vec::new();
        for point in self.shown().take(MOST_LABELS) {
            let (at, name) = (plot.at(point.at), shorten(&point.label, 34));
            match places.iter_mut().find(|(place, _)| *place == at) {
                Some((_, names)) => names.push(name),
                None => places.push((at, vec![name])),
            }
        }
        let label = |(at, names): (Pixel, Vec<String>)| match names.len() {
            ..=3 => (at, names.join(", ")),
            many => (at, format!("{} and {} more", names[0], many - 1)),
        };
        places.into_iter().map(label).collect()
    }
}

impl Chart for Scatter {
    fn size(&self) -> Option<Pixel> {
        self.shown().next().map(|_| (WIDE, 620))
    }

    fn legend(&self) -> Legend {
        Legend::of(&self.series).and(self.shown().any(|point| point.is_ringed), Marker::Ring, self.ring)
    }

    fn paint(&self, canvas: &Canvas<'_>) -> Drawn {
        let places = || self.shown().map(|point| point.at).chain(self.line.into_iter().flatten());
        let plot = canvas
            .axes(self.x.fit(places().map(|at| at.0), 0.14), self.y.fit(places().map(|at| at.1), 0.1))?;
        if let Some(ends) = self.line {
            canvas.line(&ends.map(|end| plot.at(end)), MUTED.mix(0.6).stroke_width(2))?;
        }
        let marks: BTreeSet<_> = self.shown().map(|point| (point.series, plot.at(point.at))).collect();
        self.shown()
            .take(MOST_SPOTS)
            .for_each(|point| canvas.spot(plot.at(point.at), &point.label, &point.detail));
        let names = self.names(&plot);
        // In a crowd, only the points to be named keep labels away.
        let crowded = marks.len() > 4 * MOST_LABELS;
        for &(series, at) in &marks {
            canvas.marker(at, Marker::Series(series), if crowded { 0.15 } else { 0.9 })?;
        }
        for point in self.shown().filter(|point| point.is_ringed) {
            canvas.marker(plot.at(point.at), Marker::Ring, 1.0)?;
        }
        let obstacles: Vec<_> = if crowded {
            for point in self.shown().take(MOST_LABELS) {
                canvas.marker(plot.at(point.at), Marker::Series(point.series), 1.0)?;
            }
            names.iter().map(|(at, _)| *at).collect()
        } else {
            marks.iter().map(|(_, at)| *at).collect()
        };
        let wanted: Vec<_> = names.iter().map(|(at, name)| (*at, text_width(name))).collect();
        let bounds = Area {
            left: plot.across.start + 2,
            top: plot.down.end,
            right: canvas.width,
            bottom: plot.down.start,
        };
        for ((at, name), label) in names.iter().zip(labels::place(&wanted, &obstacles, bounds)) {
            let Some(label) = label else { continue };
            if let Some(end) = label.leader {
                canvas.line(&[*at, end], MUTED.mix(0.7))?;
            }
            let Area { left, top, right, bottom } = label.area;
            canvas.block([(left, top + 1), (right, bottom - 1)], PAPER.mix(0.7))?;
            // The width is a guess, so the text hugs the side that faces its point.
            let (middle, y) = label.area.centre();
            let (x, side) = match at.0 {
                x if x <= left => (left, HPos::Left),
                x if x >= right => (right, HPos::Right),
                _ => (middle, HPos::Center),
            };
            canvas.text((x, y), name, side, INK)?;
        }
        Ok(())
    }
}
