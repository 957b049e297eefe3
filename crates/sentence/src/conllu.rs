//! Reading the lines of CoNLL-U and of its relatives with other columns, and writing sentences as CoNLL-U.
//!
//! ```
//! use diathesis_sentence::conllu::{Columns, Id, Line};
//!
//! let Line::Row(row) = Columns::TEN.read("2\tmelted\tmelt\tVERB\tVBD\t_\t0\troot\t_\t_") else { return };
//! assert_eq!((Id::read(row.id), row.lemma, row.features), (Some(Id::Word(2)), "melt", ""));
//! assert_eq!(Columns::TEN.read("# year = 1961"), Line::Comment { key: "year", value: Some("1961") });
//! ```

mod extras;
mod line;
mod write;

pub use extras::{Extra, GENERATOR, marks, read_tree};
pub use line::{Cells, Columns, Id, Line, Row, Tabbed, number};
pub use write::Writer;
