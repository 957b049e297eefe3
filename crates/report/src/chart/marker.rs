//! The colours and shapes that tell series apart. The style sheet swaps these colours in dark mode.

use plotters::style::RGBColor;

pub(super) const PAPER: RGBColor = RGBColor(0xFF, 0xFF, 0xFF);
pub(super) const INK: RGBColor = RGBColor(0x1C, 0x21, 0x28);
pub(super) const MUTED: RGBColor = RGBColor(0x59, 0x63, 0x6E);
pub(super) const GRID: RGBColor = RGBColor(0xE1, 0xE5, 0xEA);

/// From Okabe and Ito's palette for colour-blind readers.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0x00, 0x72, 0xB2),
    RGBColor(0xD5, 0x5E, 0x00),
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0xE6, 0x9F, 0x00),
    RGBColor(0x56, 0xB4, 0xE9),
];

/// Square, triangle, diamond, inverted triangle and star, in pixels from the centre. The circle precedes them.
const OUTLINES: [&[(i32, i32)]; 5] = [
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -5), (5, 4), (-5, 4)],
    &[(0, -5), (5, 0), (0, 5), (-5, 0)],
    &[(0, 5), (5, -4), (-5, -4)],
    &[(0, -6), (2, -2), (6, 0), (2, 2), (0, 6), (-2, 2), (-6, 0), (-2, -2)],
];

/// A symbol for a point or a legend entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Marker {
    /// The series with this index. Six shapes and six colours give 36 different symbols.
    Series(usize),
    /// A cross, for a published figure.
    Published,
    /// An upright stroke, for a value to compare with.
    Reference,
    /// A ring around a point that stands out.
    Ring,
}

pub(super) fn colour(series: usize) -> RGBColor {
    COLOURS[(series + series / COLOURS.len()) % COLOURS.len()]
}

/// The corners of a series' shape; none for the circle.
pub(super) fn outline(series: usize) -> Option<&'static [(i32, i32)]> {
    (series % (OUTLINES.len() + 1)).checked_sub(1).map(|index| OUTLINES[index])
}
