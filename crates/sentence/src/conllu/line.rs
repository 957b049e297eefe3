//! Cuts one line into its cells.

use std::hash::Hash;
use std::ops::Range;

use wide::u8x16;

/// The names of the columns that a [`Row`] holds, in its order, as CoNLL-U Plus spells them.
const NAMES: [&str; 9] = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "MISC"];

/// The columns of a row lie among the first this many.
const WIDEST: usize = 29;

/// Stands for the place of a column that a file lacks.
const ABSENT: u8 = WIDEST as u8 + 1;

/// One line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Line<'a> {
    /// The end of a sentence.
    Blank,
    /// `# key = value`. A comment with no `=` is all key.
    Comment {
        /// What stands before the first `=`, trimmed.
        key: &'a str,
        /// What stands after it, trimmed.
        value: Option<&'a str>,
    },
    /// A word, a multiword range or an empty node.
    Row(Row<'a>),
    /// Anything with the wrong number of columns.
    Malformed,
}

/// The cells of a row. One that is `_` or that the file lacks is empty, but for the form, which may be `_`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row<'a> {
    /// See [`Id::read`].
    pub id: &'a str,
    /// The word as written.
    pub form: &'a str,
    /// The lemma.
    pub lemma: &'a str,
    /// The universal part of speech.
    pub upos: &'a str,
    /// The treebank's own tag.
    pub xpos: &'a str,
    /// The morphological features.
    pub features: &'a str,
    /// The head's [`number`], which is 0 for a root.
    pub head: &'a str,
    /// The relation to the head.
    pub relation: &'a str,
    /// Anything else, such as `SpaceAfter=No`.
    pub misc: &'a str,
}

/// What the first column says that a row is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Id {
    /// A word, numbered from 1.
    Word(u32),
    /// A multiword token, with its first and last word.
    Range(u32, u32),
    /// An empty node of the enhanced graph.
    Empty,
}

impl Id {
    /// Reads `3`, `3-4` or `3.1`.
    #[inline]
    pub fn read(text: &str) -> Option<Self> {
        let pair = |separator| text.split_once(separator).and_then(|(from, to)| number(from).zip(number(to)));
        number(text)
            .map(Self::Word)
            .or_else(|| pair('-').map(|(first, last)| Self::Range(first, last)))
            .or_else(|| pair('.').map(|_| Self::Empty))
    }
}

/// Reads up to nine digits, and nothing else.
#[inline]
pub fn number(text: &str) -> Option<u32> {
    digits(text.as_bytes())
}

#[inline]
fn digits(bytes: &[u8]) -> Option<u32> {
    let mut digits = (1..10).contains(&bytes.len()).then_some(bytes.iter())?;
    digits.try_fold(0, |sum, byte| byte.is_ascii_digit().then(|| sum * 10 + u32::from(byte - b'0')))
}

/// Which column holds what, and how many columns a row may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Columns {
    /// The place of each of [`NAMES`].
    places: [u8; NAMES.len()],
    fewest: usize,
    most: usize,
}

impl Columns {
    /// The ten columns of CoNLL-U and CoNLL-X.
    pub const TEN: Self = Self { places: [0, 1, 2, 3, 4, 5, 6, 7, 9], fewest: 10, most: 10 };

    /// The same, where the last two may be left out and others may follow.
    pub const EIGHT_OR_MORE: Self = Self { fewest: 8, most: usize::MAX, ..Self::TEN };

    /// The columns with these names, as in CoNLL-U Plus. Names other than CoNLL-U's are passed over.
    ///
    /// `None` if `FORM` is missing, or if one of CoNLL-U's columns is not among the first 29.
    pub fn named(names: &[&str]) -> Option<Self> {
        let mut places = [ABSENT; NAMES.len()];
        for (place, wanted) in places.iter_mut().zip(NAMES) {
            match names.iter().position(|name| name.eq_ignore_ascii_case(wanted)) {
                Some(found) if found < WIDEST => *place = found as u8,
                None if wanted != "FORM" => {}
                _ => return None,
            }
        }
        Some(Self { places, fewest: names.len(), most: names.len() })
    }

    /// The same columns, which any others may follow.
    #[must_use]
    pub fn or_more(self) -> Self {
        Self { most: usize::MAX, ..self }
    }

    /// The fewest columns that a row has.
    pub fn count(&self) -> usize {
        self.fewest
    }

    /// Whether rows number their words.
    pub fn has_id(&self) -> bool {
        self.places[0] != ABSENT
    }

    /// Reads a line. Where an editor has turned all its tabs into spaces, spaces part its columns.
    #[inline(always)]
    pub fn read<'a>(&self, line: &'a str) -> Line<'a> {
        let trimmed = line.trim_ascii();
        match trimmed.as_bytes().first() {
            None => Line::Blank,
            // A row that does not start with its number can start with the word `#`.
            Some(b'#') if self.places[0] == 0 || !trimmed.contains('\t') => comment(&trimmed[1..]),
            Some(_) => self.row(trimmed, line).map_or(Line::Malformed, Line::Row),
        }
    }

    /// Whether these are CoNLL-U's columns, whose rows [`Tabbed::leading`] can read.
    pub fn are_ten(&self) -> bool {
        self.places == Self::TEN.places && self.fewest <= 10 && 10 <= self.most
    }

    #[inline(always)]
    fn row<'a>(&self, line: &'a str, untrimmed: &str) -> Option<Row<'a>> {
        // Where each cell starts. That is one byte after the end of the cell before.
        let (mut starts, mut count) = ([0_u32; WIDEST + 3], 1);
        each_tab(line.as_bytes(), |tab| {
            starts[count.min(WIDEST + 1)] = tab as u32 + 1;
            count += 1;
        });
        if count == 1 {
            return self.spaced_row(line);
        }
        starts[count.min(WIDEST + 1)] = line.len() as u32 + 1;
        // Empty cells at the end went with the trimming.
        let lost = || untrimmed[untrimmed.trim_ascii_end().len()..].matches('\t').count();
        if count > self.most || (count < self.fewest && count + lost() < self.fewest) {
            return None;
        }
        Some(self.fill(|place| {
            let [start, next] = [place, place + 1].map(|at| starts[at % starts.len()] as usize);
            line.get(start..next.wrapping_sub(1)).unwrap_or_default()
        }))
    }

    #[inline(never)]
    fn spaced_row<'a>(&self, line: &'a str) -> Option<Row<'a>> {
        let cells = Vec::from_iter(line.split_ascii_whitespace().take(self.fewest + 1));
        let cell = |place: usize| cells.get(place).filter(|_| place < WIDEST).copied().unwrap_or_default();
        (self.fewest..=self.most).contains(&cells.len()).then(|| self.fill(cell))
    }

    #[inline(always)]
    fn fill<'a>(&self, cell: impl Fn(usize) -> &'a str) -> Row<'a> {
        let written = |column: usize| cell(usize::from(self.places[column]));
        Row {
            id: written(0),
            form: written(1),
            lemma: given(written(2)),
            upos: given(written(3)),
            xpos: given(written(4)),
            features: given(written(5)),
            head: given(written(6)),
            relation: given(written(7)),
            misc: given(written(8)),
        }
    }
}

/// A row whose cells need be cut out only when they are asked for.
pub trait Cells<'a>: Copy {
    /// The whole row.
    fn row(self) -> Row<'a>;

    /// The row, which may lack its `ID`, `UPOS`, `XPOS` and `HEAD`.
    fn words(self) -> Row<'a> {
        self.row()
    }

    /// The word's [`number`], and its head's.
    fn numbers(self) -> [Option<u32>; 2] {
        [self.row().id, self.row().head].map(number)
    }

    /// Stands for its `UPOS`, `XPOS` and `FEATS`.
    fn grammar(self) -> impl Hash {
        let Row { upos, xpos, features, .. } = self.row();
        (upos, xpos, features)
    }
}

impl<'a> Cells<'a> for &Row<'a> {
    fn row(self) -> Row<'a> {
        *self
    }
}

/// The bytes in which [`Tabbed`] looks for a row.
const WINDOW: usize = 128;

/// A row of CoNLL-U at the start of some text.
#[derive(Debug, Clone, Copy)]
pub struct Tabbed<'a> {
    text: &'a str,
    window: &'a [u8; WINDOW],
    /// The offset of the tab or line end after each cell.
    ends: [u8; 10],
}

impl<'a> Tabbed<'a> {
    /// The first line of `text` if it is an ordinary row of ten cells, and what follows it.
    ///
    /// This is a quicker way to what [`Columns::read`] gives, which must read any line that it declines.
    #[inline(always)]
    pub fn leading(text: &'a str) -> Option<(Self, &'a str)> {
        let window = text.as_bytes().first_chunk().filter(|window| window[0].is_ascii_digit())?;
        let mut controls = 0;
        for (index, &group) in window.as_chunks().0.iter().enumerate() {
            controls |=
                u128::from(u8x16::from(group).simd_lt(u8x16::splat(b' ')).to_bitmask()) << (16 * index);
        }
        // A machine word has bits for the cells before the features, and one for those after them.
        let (mut ends, mut front) = ([0; 10], controls as u64);
        for end in &mut ends[..5] {
            (*end, front) = (front.trailing_zeros() as u8, front & front.wrapping_sub(1));
        }
        let after = |end: u8| controls >> ((end + 1) % WINDOW as u8);
        ends[5] = ends[4] + 1 + after(ends[4]).trailing_zeros() as u8;
        if ends[4] >= 64 || ends[5] >= WINDOW as u8 - 1 {
            return None;
        }
        let (start, mut back) = (ends[5] + 1, after(ends[5]) as u64);
        for end in &mut ends[6..] {
            (*end, back) = (start + back.trailing_zeros() as u8, back & back.wrapping_sub(1));
        }
        let (last, byte) = (usize::from(ends[9]), |end: u8| window[usize::from(end) % WINDOW]);
        let is_tabbed = ends[..9].iter().fold(0, |others, &end| others | (byte(end) ^ b'\t')) == 0;
        if !is_tabbed || last >= WINDOW.min(usize::from(start) + 64) || byte(ends[9] - 1) <= b' ' {
            return None;
        }
        let rest = text.get(last..)?;
        Some((Self { text, window, ends }, rest.strip_prefix('\n').or_else(|| rest.strip_prefix("\r\n"))?))
    }

    #[inline(always)]
    fn cell(&self, column: usize) -> &'a str {
        self.text.get(self.span(column, column)).unwrap_or_default()
    }

    #[inline(always)]
    fn span(&self, first: usize, last: usize) -> Range<usize> {
        let end = |column: usize| usize::from(self.ends[column]) % WINDOW;
        first.checked_sub(1).map_or(0, |before| end(before) + 1)..end(last)
    }
}

impl<'a> Cells<'a> for &Tabbed<'a> {
    #[inline(always)]
    fn row(self) -> Row<'a> {
        Columns::TEN.fill(|place| self.cell(place))
    }

    #[inline(always)]
    fn words(self) -> Row<'a> {
        let [form, lemma, features] = [self.cell(1), given(self.cell(2)), given(self.cell(5))];
        Row {
            form,
            lemma,
            features,
            relation: given(self.cell(7)),
            misc: given(self.cell(9)),
            ..Row::default()
        }
    }

    #[inline(always)]
    fn numbers(self) -> [Option<u32>; 2] {
        [self.window.get(self.span(0, 0)).and_then(digits), self.window.get(self.span(6, 6)).and_then(digits)]
    }

    #[inline(always)]
    fn grammar(self) -> impl Hash {
        self.window.get(self.span(3, 5)).unwrap_or_default()
    }
}

fn comment(text: &str) -> Line<'_> {
    match text.bytes().position(|byte| byte == b'=') {
        Some(at) => Line::Comment { key: text[..at].trim_ascii(), value: Some(text[at + 1..].trim_ascii()) },
        None => Line::Comment { key: text.trim_ascii(), value: None },
    }
}

/// Empties `_`, with no branch for the processor to mispredict.
#[inline(always)]
fn given(cell: &str) -> &str {
    let is_blank = (cell.len() == 1) & (cell.as_bytes().first() == Some(&b'_'));
    std::hint::select_unpredictable(is_blank, "", cell)
}

/// Calls `found` with the offset of each tab.
#[inline(always)]
fn each_tab(bytes: &[u8], mut found: impl FnMut(usize)) {
    let (groups, rest) = bytes.as_chunks();
    let mut last = [0; 16];
    last[..rest.len()].copy_from_slice(rest);
    for (index, &group) in groups.iter().chain([&last]).enumerate() {
        let mut tabs = u8x16::from(group).simd_eq(u8x16::splat(b'\t')).to_bitmask();
        while tabs != 0 {
            found(index * 16 + tabs.trailing_zeros() as usize);
            tabs &= tabs - 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::hash::BuildHasher;

    use rustc_hash::FxBuildHasher;

    use super::*;

    #[test]
    fn tabs_are_found_at_every_offset() {
        for length in 0..270 {
            for step in [1, 3, 7, 64] {
                let bytes = Vec::from_iter((0..length).map(|at| if at % step == 0 { b'\t' } else { 0x89 }));
                let mut found = Vec::new();
                each_tab(&bytes, |tab| found.push(tab));
                assert_eq!(found, Vec::from_iter((0..length).step_by(step)));
            }
        }
    }

    #[test]
    fn the_quick_way_reads_a_row_as_the_slow_one_does_or_declines() {
        let (row, padding) = ("12\tcafé\t_\tNOUN\tNN\tA=B\t3\tobj\t_\tC=D", "x".repeat(200));
        let mut taken = 0;
        for (at, _) in row.char_indices().chain([(row.len(), ' ')]) {
            let long = (15..100).map(|length| "x".repeat(length));
            for extra in ["", "\t", " ", "\r", "\n", "\u{c}", "#", &"é".repeat(22)]
                .map(String::from)
                .into_iter()
                .chain(long)
            {
                let text = format!("{}{extra}{}\n{padding}", &row[..at], &row[at..]);
                let (line, rest) = text.split_once('\n').unwrap();
                if let Some((cells, after)) = Tabbed::leading(&text) {
                    let quick = cells.row();
                    assert_eq!((Line::Row(quick), after), (Columns::TEN.read(line), rest), "{line:?}");
                    assert_eq!(cells.numbers(), quick.numbers());
                    assert_eq!(cells.words(), Row { id: "", upos: "", xpos: "", head: "", ..quick });
                    let grammar = Vec::from_iter(line.split('\t'))[3..6].join("\t");
                    assert_eq!(
                        FxBuildHasher.hash_one(cells.grammar()),
                        FxBuildHasher.hash_one(grammar.as_bytes())
                    );
                    taken += 1;
                }
            }
        }
        assert!(taken > 20 * row.len());
    }

    #[test]
    fn named_columns_come_in_any_order() {
        let columns = Columns::named(&["FORM", "X:Y", "HEAD", "XPOS"]).unwrap();
        let row = Row { form: "#", xpos: "SYM", head: "2", ..Row::default() };
        assert_eq!(columns.read("#\t*\t2\tSYM\r"), Line::Row(row));
        assert_eq!(columns.read("#\t*\t2\t"), Line::Row(Row { xpos: "", ..row }));
        assert_eq!(columns.read("a\t*\t2"), Line::Malformed);
        assert_eq!(columns.or_more().read(&format!("#\t*\t2\tSYM{}", "\tx".repeat(40))), Line::Row(row));
        assert_eq!(Columns::named(&["ID", "UPOS"]), None);
    }
}
