//! The registry of the commands that print a table. Each is one file here, and one line of [`QUESTIONS`].

mod alternations;
mod arguments;
mod classify;
mod compare;
mod constructions;
mod linking;
mod lookup;
mod matching;
mod profile;
mod review;
mod roles;
mod sketch;
mod trend;
mod tuples;
mod valency;

pub use alternations::Alternations;
pub use arguments::Arguments;
pub use classify::{Classify, ClassifySetup};
pub use compare::Compare;
pub use constructions::Constructions;
pub use linking::Linking;
pub use lookup::Lookup;
pub use matching::{Match, Number};
pub use profile::Profile;
pub use review::Review;
pub use roles::Roles;
pub use sketch::Sketch;
pub use trend::Trend;
pub use tuples::Tuples;
pub use valency::Valency;

use crate::question::Question;

/// Makes each question, with its defaults, in the order of the help.
pub const QUESTIONS: &[fn() -> Box<dyn Question>] = &[
    new::<Profile>,
    new::<Valency>,
    new::<Alternations>,
    new::<Constructions>,
    new::<Arguments>,
    new::<Sketch>,
    new::<Tuples>,
    new::<Roles>,
    new::<Linking>,
    new::<Review>,
    new::<Compare>,
    new::<Trend>,
    new::<Classify>,
    new::<Lookup>,
    new::<Match>,
];

fn new<Q: Question + Default + 'static>() -> Box<dyn Question> {
    Box::new(Q::default())
}

/// The question of the command with this name, with its defaults.
pub fn question(command: &str) -> Option<Box<dyn Question>> {
    QUESTIONS.iter().map(|new| new()).find(|question| question.command().name == command)
}
