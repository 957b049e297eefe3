//! Lines through measured points.

use plotters::style::Color;

use super::Axis;
use super::canvas::{Canvas, Chart, Drawn, Legend, Pixel, WIDE};
use super::marker::{Marker, colour};

pub(crate) struct Line {
    pub name: String,
    /// In rising order of x.
    pub points: Vec<(f64, f64)>,
    /// An x with the two ends of its interval.
    pub intervals: Vec<[(f64, f64); 2]>,
}

pub(crate) struct Curve {
    pub x: Axis,
    pub y: Axis,
    pub lines: Vec<Line>,
    pub published: Vec<(f64, f64)>,
}

impl Curve {
    fn shown<'a>(&'a self, line: &'a Line) -> impl Iterator<Item = (f64, f64)> + 'a {
        line.points.iter().copied().filter(|&(x, y)| self.x.admits(x) && self.y.admits(y))
    }
}

impl Chart for Curve {
    fn size(&self) -> Option<Pixel> {
        self.lines.iter().any(|line| self.shown(line).count() > 1).then_some((WIDE, 380))
    }

    fn legend(&self) -> Legend {
        let lines = Legend::of(self.lines.iter().map(|line| &line.name));
        lines.and(!self.published.is_empty(), Marker::Published, "published")
    }

    fn paint(&self, canvas: &Canvas<'_>) -> Drawn {
        let ends = || self.lines.iter().flat_map(|line| line.intervals.iter().flatten().copied());
        let all = || {
            self.lines
                .iter()
                .flat_map(|line| self.shown(line))
                .chain(ends())
                .chain(self.published.iter().copied())
        };
        let plot =
            canvas.axes(self.x.fit(all().map(|at| at.0), 0.05), self.y.fit(all().map(|at| at.1), 0.08))?;
        for (series, line) in self.lines.iter().enumerate() {
            for ends in &line.intervals {
                // A small offset keeps the intervals of different lines apart.
                let ends = ends.map(|end| (plot.x(end.0) + 2 * series as i32, plot.y(end.1)));
                canvas.line(&ends, colour(series).mix(0.6))?;
            }
            let path: Vec<_> = self.shown(line).map(|at| plot.at(at)).collect();
            canvas.line(&path, colour(series).stroke_width(2))?;
            path.iter().try_for_each(|&at| canvas.marker(at, Marker::Series(series), 1.0))?;
        }
        self.published.iter().try_for_each(|&at| canvas.marker(plot.at(at), Marker::Published, 1.0))
    }
}
