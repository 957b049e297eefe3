//! Captions that show the same words in several cues: lines that roll up, grow, or light up word by word.

/// A cue follows the last if it starts at most this many seconds after that ends.
const AT_ONCE: f64 = 0.05;

/// A line of a cue.
#[derive(PartialEq, Eq)]
pub(super) struct Line {
    pub styled: String,
    pub text: String,
}

/// How much of a cue's start the last cue showed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Shown {
    pub lines: usize,
    /// The bytes of the next line, if that has grown.
    pub bytes: usize,
}

#[derive(Default)]
pub(super) struct Rolling {
    /// Whether the file rolls throughout.
    pub is_rolling: bool,
    /// Whether the last cue showed something again. Live parts of a programme roll though the rest does not.
    has_rolled: bool,
    /// Whether the open cue follows the last, or is too brief to be read.
    follows: bool,
    last: Vec<Line>,
    /// The cues so far, and those that seem to roll.
    cues: usize,
    rolled: usize,
}

impl Rolling {
    /// Starts a cue. Both times are in seconds.
    pub fn start_cue(&mut self, pause: f64, length: f64) {
        self.follows = pause <= AT_ONCE || length <= AT_ONCE;
    }

    /// What the cue shows again, and whether it is a copy of the last that may or may not be said again.
    pub fn shown(&mut self, cue: &[Line]) -> (Shown, bool) {
        let overlap = self.overlap(cue);
        let repeated = &cue[..overlap.lines];
        let is_long = repeated.iter().flat_map(|line| line.text.split_whitespace()).nth(3).is_some();
        let is_changed = overlap.lines < cue.len() || !self.last.ends_with(cue);
        let overlaps = overlap != Shown::default();
        self.cues += usize::from(!cue.is_empty());
        self.rolled += usize::from(overlaps && self.follows && (is_changed || is_long));
        self.has_rolled = overlaps
            && if self.is_rolling {
                self.follows || is_changed
            } else {
                self.follows && ((is_changed && is_long) || (self.has_rolled && overlap.lines > 0))
            };
        let is_doubtful = !self.has_rolled && self.follows && is_long;
        (if self.has_rolled { overlap } else { Shown::default() }, is_doubtful)
    }

    pub fn end_cue(&mut self, cue: Vec<Line>) {
        self.last = cue;
    }

    /// Whether at least half of the cues so far rolled.
    pub fn has_mostly_rolled(&self) -> bool {
        self.rolled >= 2 && self.rolled * 2 + 1 >= self.cues
    }

    /// The longest start of the cue that is the end of the last one.
    fn overlap(&self, cue: &[Line]) -> Shown {
        let of_length = |lines: usize| {
            let (end, above) = self.last[self.last.len() - lines..].split_last()?;
            if !above.iter().zip(cue).all(|(last, line)| last.text == line.text) {
                return None;
            }
            match cue[lines - 1].text.strip_prefix(&end.text)? {
                "" => Some(Shown { lines, bytes: 0 }),
                added => (self.follows && added.starts_with(' '))
                    .then_some(Shown { lines: lines - 1, bytes: end.text.len() }),
            }
        };
        (1..=cue.len().min(self.last.len())).rev().find_map(of_length).unwrap_or_default()
    }
}
