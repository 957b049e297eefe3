//! Structs that are rows of a table.

use diathesis_artifact::Format;

use crate::{Column, Table, TableError};

/// Makes a stored table of one version into one of the next, as by adding a column.
pub type Migration = fn(Table) -> Result<Table, TableError>;

/// A struct whose fields are a table's columns. Declare one with [`record!`](crate::record).
pub trait Record: Clone {
    /// The table's schema and version.
    const FORMAT: Format;
    /// The function from each version to the next, starting with version 1.
    const MIGRATIONS: &'static [Migration] = &[];
    /// The columns for these rows.
    fn columns_of(rows: impl Iterator<Item = Self>) -> Vec<(&'static str, Column)>;
    /// The rows of a table.
    ///
    /// # Errors
    ///
    /// If a column is missing, or holds something else.
    fn from_table(table: &Table) -> Result<Vec<Self>, TableError>;
}

/// Declares a public struct that is a [`Record`].
///
/// A later version lists its [`Migration`]s after its number, as in `Frequency("frequencies", 2, add_corpus)`.
///
/// ```
/// diathesis_table::record! {
///     /// A verb's frequency.
///     Frequency("frequencies", 1) {
///         /// The lemma.
///         verb: String,
///         /// Tokens per million words, if any text was read.
///         per_million: Option<f64>,
///     }
/// }
/// let rows = [Frequency { verb: "melt".into(), per_million: None }];
/// assert_eq!(diathesis_table::Table::from_rows(&rows).names(), ["verb", "per_million"]);
/// ```
#[macro_export]
macro_rules! record {
    ($(#[$meta:meta])* $name:ident($schema:literal, $version:literal $(, $migration:expr)*) {
        $($(#[$field_meta:meta])* $field:ident: $type:ty),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type),+
        }

        impl $crate::Record for $name {
            const FORMAT: $crate::Format = $crate::Format::new($schema, $version);
            const MIGRATIONS: &'static [$crate::Migration] = &[$($migration),*];

            fn columns_of(rows: impl Iterator<Item = Self>) -> Vec<(&'static str, $crate::Column)> {
                $(let mut $field = <$type as $crate::Cell>::column();)+
                for row in rows {
                    $($crate::Cell::add_to(row.$field, &mut $field);)+
                }
                vec![$((stringify!($field), $field)),+]
            }

            fn from_table(table: &$crate::Table) -> Result<Vec<Self>, $crate::TableError> {
                $(let mut $field = table.values::<$type>(stringify!($field))?.into_iter();)+
                Ok(std::iter::from_fn(|| Some(Self { $($field: $field.next()?),+ })).collect())
            }
        }
    };
}
