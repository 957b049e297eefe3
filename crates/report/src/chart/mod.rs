//! Chart forms, drawn with plotters. They know nothing of verbs or frames.

mod bars;
mod canvas;
mod curve;
mod intervals;
mod labels;
mod marker;
mod matrix;
mod panels;
mod scale;
mod scatter;
mod strip;
mod time_lines;

pub(crate) use bars::{Bar, Bars};
pub(crate) use canvas::{Chart, Drawing, draw};
pub(crate) use curve::{Curve, Line};
pub(crate) use intervals::{Estimate, Intervals};
pub(crate) use matrix::Matrix;
pub(crate) use panels::{Measure, Panels};
pub(crate) use scale::Axis;
pub(crate) use scatter::{Point, Scatter};
pub(crate) use strip::Strip;
pub(crate) use time_lines::{Moment, TimeLine, TimeLines};
