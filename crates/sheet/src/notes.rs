//! What a table has to say that belongs to no row: text that it leaves out, and guesses.

use std::fmt;

use crate::limits::LISTED_PROBLEMS;

/// What a note is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Note {
    /// The table could be read in several ways, and the likeliest was taken.
    Guess,
    /// Some text is in no row.
    LeftOut,
}

/// Notes that wait to be reported. Past those that can be listed they are only counted, so they may wait for ever.
#[derive(Debug, Default)]
pub struct Notes {
    left_out: Pile,
    guesses: Pile,
}

#[derive(Debug, Default)]
struct Pile {
    listed: Vec<(u64, String)>,
    unlisted: usize,
}

impl Notes {
    /// Notes text that is in no row.
    pub fn leave_out(&mut self, line: u64, message: fmt::Arguments<'_>) {
        self.left_out.add(line, message);
    }

    /// Notes a guess.
    pub fn guess(&mut self, line: u64, message: fmt::Arguments<'_>) {
        self.guesses.add(line, message);
    }

    /// Hands over each note's kind, line and message.
    pub(super) fn drain(&mut self, report: &mut dyn FnMut(Note, u64, &str)) {
        for (note, pile) in [(Note::Guess, &mut self.guesses), (Note::LeftOut, &mut self.left_out)] {
            pile.listed.drain(..).for_each(|(line, message)| report(note, line, &message));
            (0..std::mem::take(&mut pile.unlisted)).for_each(|_| report(note, 0, ""));
        }
    }
}

impl Pile {
    fn add(&mut self, line: u64, message: fmt::Arguments<'_>) {
        if (self.listed.len() as u64) < LISTED_PROBLEMS {
            self.listed.push((line, message.to_string()));
        } else {
            self.unlisted += 1;
        }
    }
}
