//! Shares over time, each in a panel of its own, with a fitted line in its band.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::Axis;
use super::canvas::{Canvas, Chart, Drawn, LINE, NARROW, Pixel, WIDE, shorten};
use super::marker::{INK, MUTED, Marker, colour};
use crate::numbers::percent;

/// The room above a panel for its name.
const HEADING: i32 = LINE + 10;
const REMARK: &str = "Points are observed, and the line is fitted. Whiskers and band are 95% intervals.";

/// One value of the key. Each share comes with the two ends of its interval.
pub(crate) struct Moment {
    pub name: String,
    pub at: f64,
    pub observed: [f64; 3],
    pub fitted: [f64; 3],
}

pub(crate) struct TimeLine {
    pub name: String,
    /// In rising order.
    pub moments: Vec<Moment>,
}

pub(crate) struct TimeLines {
    pub axis: Axis,
    pub lines: Vec<TimeLine>,
}

impl TimeLines {
    /// The size of a panel, and how many stand side by side.
    fn layout(&self) -> (Pixel, usize) {
        if self.lines.len() == 1 { ((WIDE, 380), 1) } else { ((NARROW, 240), 2) }
    }

    fn paint_line(&self, TimeLine { name, moments }: &TimeLine, canvas: &Canvas<'_>) -> Drawn {
        let all = self.lines.iter().flat_map(|line| &line.moments);
        // One wide whisker should not flatten the line.
        let shown = moments.iter().flat_map(|one| [one.observed[0], one.fitted[1], one.fitted[2]]);
        let shares = Axis::new("share").percent().fit(shown, 0.08);
        let plot = canvas.axes(self.axis.fit(all.map(|one| one.at), 0.04), shares)?;
        let fitted = |part: usize| moments.iter().map(move |one| (one.at, one.fitted[part]));
        canvas
            .shape(fitted(1).chain(fitted(2).rev()).map(|at| plot.at(at)).collect(), colour(0).mix(0.18))?;
        for Moment { name: moment, at, observed: [share, low, high], .. } in moments {
            canvas.line(&[plot.at((*at, *low)), plot.at((*at, *high))], MUTED.mix(0.5))?;
            canvas.marker(plot.at((*at, *share)), Marker::Series(0), 0.7)?;
            let detail = format!("{moment}: {} ({} to {})", percent(*share), percent(*low), percent(*high));
            canvas.spot(plot.at((*at, *share)), name, &detail);
        }
        canvas.line(&Vec::from_iter(fitted(0).map(|at| plot.at(at))), colour(0).stroke_width(2))
    }
}

impl Chart for TimeLines {
    fn size(&self) -> Option<Pixel> {
        let ((_, height), columns) = self.layout();
        self.lines.first().map(|_| (WIDE, self.lines.len().div_ceil(columns) as i32 * height + HEADING))
    }

    fn paint(&self, canvas: &Canvas<'_>) -> Drawn {
        let (((width, height), columns), mut bottom) = (self.layout(), 0);
        for (place, line) in self.lines.iter().enumerate() {
            let (left, top) = ((place % columns) as i32 * width, (place / columns) as i32 * height);
            let name = shorten(&line.name, width as usize / 9);
            canvas.text((left + 62, top + HEADING / 2 + 2), &name, HPos::Left, INK)?;
            self.paint_line(line, &canvas.part((left, top + HEADING), (width, height - HEADING)))?;
            bottom = top + height;
        }
        canvas.text((4, bottom + HEADING / 2), REMARK, HPos::Left, MUTED)
    }
}
