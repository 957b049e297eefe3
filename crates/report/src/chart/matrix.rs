//! A confusion matrix: true classes down, predicted ones across.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Chart, Drawn, Pixel, shorten, text_width};
use super::marker::{INK, MUTED, colour};

const CELL: Pixel = (96, 40);
const TOP: i32 = 46;

pub(crate) struct Matrix {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Row, column, shade from 0 to 1, and the text to show.
    pub cells: Vec<(usize, usize, f64, String)>,
}

impl Matrix {
    fn left(&self) -> i32 {
        self.rows.iter().map(|name| text_width(&shorten(name, 24))).max().unwrap_or(0).max(70) + 12
    }
}

impl Chart for Matrix {
    fn size(&self) -> Option<Pixel> {
        let width = (self.left() + self.columns.len() as i32 * CELL.0 + 2).max(super::canvas::NARROW);
        (!self.cells.is_empty()).then_some((width, TOP + self.rows.len() as i32 * CELL.1 + 6))
    }

    fn paint(&self, canvas: &Canvas<'_>) -> Drawn {
        let left = self.left();
        let centre = |row: usize, column: usize| {
            (left + column as i32 * CELL.0 + CELL.0 / 2, TOP + row as i32 * CELL.1 + CELL.1 / 2)
        };
        canvas.text(((left + canvas.width) / 2, 12), "Predicted class", HPos::Center, MUTED)?;
        canvas.text((left - 8, TOP - 12), "True class", HPos::Right, MUTED)?;
        for (column, name) in self.columns.iter().enumerate() {
            canvas.text((centre(0, column).0, TOP - 12), &shorten(name, 13), HPos::Center, INK)?;
        }
        for (row, name) in self.rows.iter().enumerate() {
            canvas.text((left - 8, centre(row, 0).1), &shorten(name, 24), HPos::Right, INK)?;
        }
        for (row, column, shade, text) in &self.cells {
            let ((x, y), (dx, dy)) = (centre(*row, *column), (CELL.0 / 2 - 1, CELL.1 / 2 - 1));
            canvas.block([(x - dx, y - dy), (x + dx, y + dy)], colour(0).mix(0.04 + 0.56 * shade))?;
            canvas.text((x, y), text, HPos::Center, INK)?;
        }
        Ok(())
    }
}
