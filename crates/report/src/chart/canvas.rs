//! The drawing surface that every chart shares: text, markers, legend and axes.

use std::cell::RefCell;
use std::ops::Range;

use diathesis_table::for_terminal;
use plotters::coord::Shift;
use plotters::coord::ranged1d::Ranged;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::marker::{self, GRID, INK, MUTED, Marker, PAPER};
use super::scale::Scale;
use crate::ReportError;

pub(super) type Pixel = (i32, i32);
pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

pub(super) const WIDE: i32 = 760;
pub(super) const NARROW: i32 = 380;
/// The height of a line of text.
pub(super) const LINE: i32 = 14;
/// The room below a plot for its ticks and axis title.
pub(super) const AXIS: i32 = 44;
const MARGIN: i32 = 12;
const LEGEND_ROW: i32 = 20;

/// Something that can be drawn.
pub(crate) trait Chart {
    /// Width and height in pixels, legend aside; none when there is nothing to show.
    fn size(&self) -> Option<Pixel>;
    /// What the symbols stand for.
    fn legend(&self) -> Legend {
        Legend::default()
    }
    /// Draws everything but the legend.
    fn paint(&self, canvas: &Canvas<'_>) -> Drawn;
}

/// A finished chart.
#[derive(Debug, Clone)]
pub(crate) struct Drawing {
    pub svg: String,
    pub width: i32,
    pub spots: Vec<Spot>,
}

/// A point that a reader can ask about: its place in the drawing, its name, and what to say of it.
pub(crate) type Spot = (i32, i32, String, String);

/// Draws a chart with its legend above and the lines of `notice` below. An empty chart gives none.
pub(crate) fn draw(
    chart: &dyn Chart,
    title: &str,
    notice: &[String],
) -> Result<Option<Drawing>, ReportError> {
    let Some((width, height)) = chart.size() else { return Ok(None) };
    let entries = chart.legend().layout(width);
    let top = entries.last().map_or(0, |(_, _, (_, y))| y + LEGEND_ROW / 2);
    let full_height = top + height + notice.len() as i32 * LINE + 4;
    let (mut svg, spots) = (String::new(), RefCell::default());
    let paint = |svg: &mut String| -> Drawn {
        let root = SVGBackend::with_string(svg, (width as u32, full_height as u32)).into_drawing_area();
        root.fill(&PAPER)?;
        let whole = Canvas { area: root.clone(), width, spots: &spots };
        for (marker, name, (x, y)) in &entries {
            whole.marker((*x, *y), *marker, 1.0)?;
            whole.text((x + 10, *y), name, HPos::Left, INK)?;
        }
        for (line, text) in (0..).zip(notice) {
            whole.text((4, top + height + line * LINE + LINE / 2), text, HPos::Left, MUTED)?;
        }
        chart.paint(&Canvas {
            area: root.clone().shrink((0, top), (width, height)),
            width,
            spots: &spots,
        })?;
        root.present()
    };
    paint(&mut svg).map_err(|error| ReportError::Chart(error.to_string()))?;
    let title = minijinja::HtmlEscape(&for_terminal(title)).to_string();
    let svg =
        svg.replacen(">\n", &format!(" role=\"img\" class=\"diathesis\">\n<title>{title}</title>\n"), 1);
    Ok(Some(Drawing { svg: svg.replace(" opacity=\"1\"", ""), width, spots: spots.into_inner() }))
}

/// Symbols and their names.
#[derive(Debug, Default)]
pub(crate) struct Legend(Vec<(Marker, String)>);

impl Legend {
    /// An entry for each series that has a name.
    pub(super) fn of<'a>(series: impl IntoIterator<Item = &'a String>) -> Self {
        let named = series.into_iter().enumerate().filter(|(_, name)| !name.is_empty());
        Self(named.take(30).map(|(index, name)| (Marker::Series(index), shorten(name, 44))).collect())
    }

    pub(super) fn and(mut self, shown: bool, marker: Marker, name: &str) -> Self {
        self.0.extend(shown.then(|| (marker, name.to_owned())));
        self
    }

    fn layout(self, width: i32) -> Vec<(Marker, String, Pixel)> {
        let mut next = (MARGIN, MARGIN);
        let place = |(marker, name): (Marker, String)| {
            let room = text_width(&name) + 28;
            if next.0 > MARGIN && next.0 + room > width {
                next = (MARGIN, next.1 + LEGEND_ROW);
            }
            let at = next;
            next.0 += room;
            (marker, name, at)
        };
        self.0.into_iter().map(place).collect()
    }
}

/// Text that XML can hold, cut to `most` characters.
pub(super) fn shorten(text: &str, most: usize) -> String {
    let text = for_terminal(text).replace(['\n', '\u{fffe}', '\u{ffff}'], " ");
    if text.chars().count() <= most { text } else { text.chars().take(most - 1).chain(['…']).collect() }
}

/// A generous guess at the width of text, since the reader's font is unknown.
pub(super) fn text_width(text: &str) -> i32 {
    let width = |c: char| match c {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ' ' | '\'' => 3.7,
        'f' | 'r' | 't' | '(' | ')' | '-' => 4.8,
        'm' | 'w' | 'M' | 'W' | '%' => 11.3,
        'A'..='Z' => 8.6,
        ' '..='\u{52f}' => 7.3,
        _ => 12.0,
    };
    text.chars().map(width).sum::<f64>().ceil() as i32
}

/// plotters writes a size of 14.88 as 12 pixels.
fn font(colour: RGBColor) -> TextStyle<'static> {
    ("sans-serif", 14.88).into_font().color(&colour)
}

/// Where a chart draws, in pixels from its top left corner.
pub(crate) struct Canvas<'a> {
    area: DrawingArea<SVGBackend<'a>, Shift>,
    pub(super) width: i32,
    spots: &'a RefCell<Vec<Spot>>,
}

impl Canvas<'_> {
    /// A rectangle of it, to draw a chart of its own in.
    pub(super) fn part(&self, corner: Pixel, size: Pixel) -> Self {
        Self { area: self.area.clone().shrink(corner, size), width: size.0, spots: self.spots }
    }

    pub(super) fn shape(&self, corners: Vec<Pixel>, colour: RGBAColor) -> Drawn {
        self.area.draw(&Polygon::new(corners, colour.filled()))
    }

    pub(super) fn spot(&self, (x, y): Pixel, name: &str, detail: &str) {
        let [name, detail] = [name, detail].map(|text| for_terminal(text).into_owned());
        let (left, top) = self.area.get_base_pixel();
        self.spots.borrow_mut().push((x + left, y + top, name, detail));
    }

    pub(super) fn text(&self, at: Pixel, text: &str, side: HPos, colour: RGBColor) -> Drawn {
        if text.is_empty() {
            return Ok(());
        }
        self.area.draw_text(text, &font(colour).pos(Pos::new(side, VPos::Center)), at)
    }

    pub(super) fn line(&self, points: &[Pixel], style: impl Into<ShapeStyle>) -> Drawn {
        self.area.draw(&PathElement::new(points, style))
    }

    pub(super) fn block(&self, corners: [Pixel; 2], colour: RGBAColor) -> Drawn {
        self.area.draw(&Rectangle::new(corners, colour.filled()))
    }

    pub(super) fn marker(&self, (x, y): Pixel, marker: Marker, opacity: f64) -> Drawn {
        match marker {
            Marker::Published => self.area.draw(&Cross::new((x, y), 4, INK.stroke_width(2))),
            Marker::Reference => self.line(&[(x, y - 7), (x, y + 7)], MUTED.stroke_width(2)),
            Marker::Ring => self.area.draw(&Circle::new((x, y), 8, INK.stroke_width(1))),
            Marker::Series(series) => {
                let fill = marker::colour(series).mix(opacity).filled();
                match marker::outline(series) {
                    None => self.area.draw(&Circle::new((x, y), 4, fill)),
                    Some(corners) => {
                        let corners: Vec<_> = corners.iter().map(|(dx, dy)| (x + dx, y + dy)).collect();
                        self.area.draw(&Polygon::new(corners, fill))
                    }
                }
            }
        }
    }

    /// Draws both axes with their grid.
    pub(super) fn axes(&self, x: Scale, y: Scale) -> Drawn<Plot> {
        self.mesh(x, y, 62, 7)
    }

    /// Draws a numeric axis below named rows. Row `i` lies at `y = i`, from the top.
    pub(super) fn rows(&self, x: Scale, names: &[String]) -> Drawn<Plot> {
        let names: Vec<_> = names.iter().map(|name| shorten(name, self.width as usize / 15)).collect();
        let left = names.iter().map(|name| text_width(name)).max().unwrap_or(0).min(self.width / 2) + MARGIN;
        let y = super::Axis::default().fit([-0.5, names.len() as f64 - 0.5], 0.0);
        let mut plot = self.mesh(x, y, left, 0)?;
        plot.down = plot.down.end..plot.down.start;
        for (row, name) in names.iter().enumerate() {
            let y = plot.y(row as f64);
            self.text((left - 8, y), name, HPos::Right, INK)?;
            self.line(&[(left, y), (plot.across.end, y)], GRID)?;
        }
        Ok(plot)
    }

    fn mesh(&self, x: Scale, y: Scale, left: i32, y_ticks: usize) -> Drawn<Plot> {
        let mut chart = ChartBuilder::on(&self.area)
            .margin_top(6)
            .margin_right(20)
            .x_label_area_size(AXIS)
            .y_label_area_size(left)
            .build_cartesian_2d(x.clone(), y.clone())?;
        let mut mesh = chart.configure_mesh();
        mesh.x_labels(((self.width - left) / 42).clamp(3, 11) as usize).y_labels(y_ticks.max(1));
        mesh.max_light_lines(0).light_line_style(TRANSPARENT).bold_line_style(GRID).axis_style(MUTED);
        mesh.label_style(font(MUTED)).axis_desc_style(font(INK));
        mesh.x_desc(shorten(x.axis.title(), 90));
        if y_ticks == 0 {
            mesh.disable_y_mesh().disable_y_axis();
        } else {
            mesh.y_desc(shorten(y.axis.title(), 70));
        }
        mesh.draw()?;
        let (across, down) = chart.plotting_area().get_pixel_range();
        let (side, top) = self.area.get_base_pixel();
        Ok(Plot {
            x,
            y,
            across: across.start - side..across.end - side - 1,
            down: down.end - top - 1..down.start - top,
        })
    }
}

/// The area inside the axes.
pub(super) struct Plot {
    x: Scale,
    y: Scale,
    /// The pixels of the least and the greatest x.
    pub across: Range<i32>,
    /// The pixels of the least and the greatest y.
    pub down: Range<i32>,
}

impl Plot {
    pub fn x(&self, value: f64) -> i32 {
        self.x.map(&value, (self.across.start, self.across.end))
    }

    pub fn y(&self, value: f64) -> i32 {
        self.y.map(&value, (self.down.start, self.down.end))
    }

    pub fn at(&self, (x, y): (f64, f64)) -> Pixel {
        (self.x(x), self.y(y))
    }
}
