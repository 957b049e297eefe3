//! A page's glyphs as lines, in the order in which it draws them. Lengths are in points, and `y` grows downwards.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::object::{Dict, Name};
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, InterpreterWarning, RenderContent, SoftMask, TransformExt, interpret_page,
};

/// Glyphs are measured in thousandths of their size.
const UNITS: f64 = 1000.0;

/// Gaps, as parts of the size: one that parts words, and one that parts columns or cells.
const SPACE: f64 = 0.14;
const GUTTER: f64 = 1.5;

/// The ligatures at the start of TeX's bitmap fonts, in the encodings OT1 and T1.
const LIGATURES: [&str; 5] = ["ff", "fi", "fl", "ffi", "ffl"];

#[derive(Debug, Clone, Default)]
pub(super) struct Line {
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub y: f64,
    pub size: f64,
    /// Its direction, in degrees.
    pub angle: i64,
    /// Whether the file marks it as a header, a footer or a watermark.
    pub is_marked: bool,
}

#[derive(Debug, Default)]
pub(super) struct Page {
    pub lines: Vec<Line>,
    pub height: f64,
    /// Whether pictures cover half of it.
    pub has_picture: bool,
    /// How many glyphs stand for no known character.
    pub unknown: usize,
}

impl Page {
    pub fn letters(&self) -> usize {
        self.lines.iter().map(|line| line.text.matches(char::is_alphabetic).count()).sum()
    }
}

/// The size in which most of the text is set.
pub(super) fn usual_size(pages: &[Page]) -> f64 {
    commonest(pages.iter().flat_map(|page| &page.lines), |line| (line.size * 4.0).round() as i64) as f64 / 4.0
}

/// The value that most of the text has.
pub(super) fn commonest<'a>(lines: impl Iterator<Item = &'a Line>, value: impl Fn(&Line) -> i64) -> i64 {
    let mut bytes = BTreeMap::<i64, usize>::new();
    lines.for_each(|line| *bytes.entry(value(line)).or_default() += line.text.len());
    bytes.into_iter().max_by_key(|&(_, bytes)| bytes).map_or(0, |(value, _)| value)
}

pub(super) fn of(pdf: &Pdf) -> Vec<Page> {
    let (cache, lost_fonts) = (InterpreterCache::new(), Arc::new(AtomicUsize::new(0)));
    let lost = Arc::clone(&lost_fonts);
    let settings = InterpreterSettings {
        render_content: RenderContent::PAGE,
        warning_sink: Arc::new(move |warning| {
            lost.fetch_add(
                usize::from(matches!(warning, InterpreterWarning::UnsupportedFont)),
                Ordering::Relaxed,
            );
        }),
        ..InterpreterSettings::default()
    };
    let pages = pdf.pages().iter().map(|page| {
        let (width, height) = page.render_dimensions();
        let (area, transform) =
            (Rect::new(0.0, 0.0, width.into(), height.into()), page.initial_transform(true));
        let mut context = Context::new(transform.to_kurbo(), area, &cache, pdf.xref(), settings.clone());
        let mut drawn = Drawn::default();
        interpret_page(page, &mut context, &mut drawn);
        drawn.lines.iter_mut().for_each(|line| line.text = line.text.trim().to_owned());
        // Bold type may be the same line twice.
        drawn.lines.dedup_by(|line, last| {
            line.text == last.text
                && (line.left - last.left).abs() + (line.y - last.y).abs() < line.size / 4.0
        });
        Page {
            lines: drawn.lines,
            height: area.height(),
            has_picture: drawn.pictures * 2.0 > area.area(),
            unknown: drawn.unknown + lost_fonts.swap(0, Ordering::Relaxed),
        }
    });
    pages.collect()
}

#[derive(Default)]
struct Drawn {
    lines: Vec<Line>,
    /// The area of the pictures.
    pictures: f64,
    unknown: usize,
    after_space: bool,
    /// For each open stretch of marked content, whether it is furniture.
    marks: Vec<bool>,
}

impl Drawn {
    fn add(&mut self, text: &str, transform: Affine, advance: f64) {
        let origin = transform * Point::ZERO;
        let (along, up) =
            (transform * Point::new(UNITS, 0.0) - origin, transform * Point::new(0.0, UNITS) - origin);
        let direction = along.normalize();
        let (x, y, size) =
            (direction.dot(origin.to_vec2()), direction.cross(origin.to_vec2()), direction.cross(up).abs());
        let (right, angle) =
            (x + advance / UNITS * along.length(), direction.angle().to_degrees().round() as i64);
        let is_marked = self.marks.contains(&true);
        // TeX draws an accent apart from its letter.
        if !(size > 0.0 && (right + y).is_finite()) || matches!(text, "¨" | "´" | "ˆ" | "˜" | "¸" | "ˇ")
        {
            return;
        }
        if text.trim().is_empty() {
            return self.after_space = true;
        }
        let after_space = std::mem::take(&mut self.after_space);
        let goes_on = |line: &&mut Line| {
            let (gap, larger) = ((x - line.right) / size, size.max(line.size));
            let is_numbered = gap > 0.6 && line.text.trim().bytes().all(|byte| byte.is_ascii_digit());
            (line.angle, line.is_marked) == (angle, is_marked)
                && (y - line.y).abs() < larger * 0.6
                && (-larger..GUTTER * larger).contains(&(x - line.right))
                && !(is_numbered && line.size < size * 0.9 && (y - line.y).abs() < size * 0.1)
        };
        match self.lines.last_mut().filter(goes_on) {
            Some(line) => {
                // Ghostscript kerns with spaces that have no width.
                let gap = (x - line.right) / size.max(line.size);
                if gap > SPACE || (after_space && gap.abs() > SPACE * 0.6) {
                    line.text.push(' ');
                }
                let is_note_mark = size < line.size * 0.85
                    && y < line.y - line.size * 0.15
                    && !text.contains(char::is_alphabetic);
                if !is_note_mark {
                    // What came before was a raised mark, or the large first letter of a chapter.
                    if line.text.trim().chars().nth(2).is_none() && text.contains(char::is_alphabetic) {
                        if size * 0.85 > line.size && !line.text.ends_with(' ') {
                            line.text.push(' ');
                        }
                        (line.size, line.y) = (size, y);
                    }
                    line.text.push_str(text);
                }
                line.right = right;
            }
            None => {
                self.lines.push(Line { text: text.to_owned(), left: x, right, y, size, angle, is_marked })
            }
        }
    }
}

impl Device<'_> for Drawn {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, _: &DrawMode) {
        for glyph in run.glyphs() {
            let (advance, code) = match &**glyph {
                Glyph::Outline(outline) => (outline.advance_width(), None),
                Glyph::Type3(bitmap) => (bitmap.advance_width(), Some(bitmap.char_code() as usize)),
            };
            let text = match (glyph.as_unicode(), code) {
                (Some(BfString::Char(letter)), _) => letter.to_string(),
                (Some(BfString::String(letters)), _) => letters,
                (None, Some(code @ (11..=15 | 27..=31))) => LIGATURES[code % 16 - 11].to_owned(),
                (None, Some(16 | 17)) => "\"".to_owned(),
                (None, Some(21 | 22)) => "—".to_owned(),
                (None, Some(code @ 32..=126)) => char::from(code as u8).to_string(),
                (None, _) => "\u{fffd}".to_owned(),
            };
            let is_unknown =
                |letter: char| matches!(letter, '\u{fffd}' | '\u{e000}'..='\u{f8ff}' | '\0'..='\u{8}');
            self.unknown += usize::from(text.contains(is_unknown));
            let text = text.replace(|letter: char| letter.is_whitespace() || is_unknown(letter), " ");
            self.add(&text, props.transform * glyph.transform(), advance.map_or(UNITS / 2.0, f64::from));
        }
    }

    fn draw_image(&mut self, image: Image<'_, '_>, props: ImageDrawProps<'_>) {
        self.pictures +=
            props.transform.determinant().abs() * f64::from(image.width()) * f64::from(image.height());
    }

    fn begin_marked_content(&mut self, tag: &[u8], properties: Option<&Dict<'_>>) {
        let kind = properties.and_then(|properties| properties.get::<Name<'_>>(&b"Type"[..]));
        self.marks.push(tag == b"Artifact" && kind.is_some_and(|kind| *kind == *b"Pagination"));
    }

    fn end_marked_content(&mut self) {
        self.marks.pop();
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'_>, _: &DrawMode) {}

    fn push_clip_path(&mut self, _: &ClipPath) {}

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'_>>, _: BlendMode, _: bool, _: bool) {}

    fn pop_clip(&mut self) {}

    fn pop_transparency_group(&mut self) {}
}
