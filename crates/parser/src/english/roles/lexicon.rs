//! FrameNet's frames with their roles, and its verbs with their frames.

use rustc_hash::FxHashMap;

pub(super) struct Frame {
    pub name: &'static str,
    /// Each role's name, and whether it is core.
    pub roles: Vec<(&'static str, bool)>,
    /// The number of its first role among those of all frames.
    pub first_role: usize,
}

/// A verb in one frame.
pub(super) struct Unit {
    pub number: usize,
    pub frame: usize,
    /// The words that must go with the verb, as in *give up*, with spaces between them.
    pub others: &'static str,
}

#[derive(Default)]
pub(super) struct Lexicon {
    pub frames: Vec<Frame>,
    pub role_count: usize,
    pub unit_count: usize,
    numbers: FxHashMap<&'static str, usize>,
    units: FxHashMap<&'static str, Vec<Unit>>,
}

impl Lexicon {
    /// A line of `frames` has a name and its roles, with a star before the core ones. One of `units` has a lemma, a
    /// frame and the other words.
    pub fn decode(frames: &'static str, units: &'static str) -> Option<Self> {
        let mut lexicon = Self::default();
        for line in frames.lines() {
            let mut cells = line.split('\t');
            let (name, first_role) = (cells.next()?, lexicon.role_count);
            let roles: Vec<_> =
                cells.map(|role| (role.trim_start_matches('*'), role.starts_with('*'))).collect();
            lexicon.role_count += roles.len();
            lexicon.numbers.insert(name, lexicon.frames.len());
            lexicon.frames.push(Frame { name, roles, first_role });
        }
        for (number, line) in units.lines().enumerate() {
            let mut cells = line.split('\t');
            let (lemma, frame) = (cells.next()?, *lexicon.numbers.get(cells.next()?)?);
            let unit = Unit { number, frame, others: cells.next().unwrap_or_default() };
            lexicon.units.entry(lemma).or_default().push(unit);
            lexicon.unit_count += 1;
        }
        Some(lexicon)
    }

    pub fn frame(&self, name: &str) -> Option<&Frame> {
        self.numbers.get(name).map(|&number| &self.frames[number])
    }

    /// Those of fewer words come first.
    pub fn units(&self, lemma: &str) -> &[Unit] {
        self.units.get(lemma).map_or(&[], Vec::as_slice)
    }
}
