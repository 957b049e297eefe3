//! Counts as bars, for a funnel or a few bands.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::Axis;
use super::canvas::{AXIS, Canvas, Chart, Drawn, Legend, Pixel, WIDE};
use super::marker::{INK, Marker, colour};
use crate::numbers;

pub(crate) struct Bar {
    pub name: String,
    pub count: f64,
    pub published: Option<f64>,
}

pub(crate) struct Bars {
    pub axis: Axis,
    pub bars: Vec<Bar>,
}

impl Chart for Bars {
    fn size(&self) -> Option<Pixel> {
        self.bars.iter().any(|bar| bar.count > 0.0).then_some((WIDE, self.bars.len() as i32 * 32 + AXIS + 8))
    }

    fn legend(&self) -> Legend {
        Legend::default().and(
            self.bars.iter().any(|bar| bar.published.is_some()),
            Marker::Published,
            "published",
        )
    }

    fn paint(&self, canvas: &Canvas<'_>) -> Drawn {
        let most =
            self.bars.iter().map(|bar| bar.count.max(bar.published.unwrap_or(0.0))).fold(0.0, f64::max);
        let names: Vec<_> = self.bars.iter().map(|bar| bar.name.clone()).collect();
        let plot = canvas.rows(self.axis.fit([0.0, most * 1.35], 0.0), &names)?;
        for (row, bar) in self.bars.iter().enumerate() {
            let (end, y) = plot.at((bar.count, row as f64));
            canvas.block([(plot.x(0.0), y - 10), (end, y + 10)], colour(0).mix(0.55))?;
            let cross = bar.published.map(|count| plot.x(count));
            cross.map_or(Ok(()), |x| canvas.marker((x, y), Marker::Published, 1.0))?;
            let clear = cross.filter(|x| (end - 4..end + 130).contains(x)).map_or(end, |x| x + 4);
            let published = bar.published.map(|count| format!(" (published: {})", numbers::count(count)));
            canvas.text(
                (clear + 6, y),
                &(numbers::count(bar.count) + &published.unwrap_or_default()),
                HPos::Left,
                INK,
            )?;
        }
        Ok(())
    }
}
