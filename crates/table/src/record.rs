//! Structs that are rows of a table.

use diathesis_artifact::{Artifact, Format};

use crate::{Column, Table, TableError};

/// A struct whose fields are a table's columns. Declare one with [`record!`](crate::record).
pub trait Record: Sized {
    /// The table's schema and version.
    const FORMAT: Format;
    /// The columns for these rows.
    fn to_columns(rows: &[Self]) -> Vec<(String, Column)>;
    /// The rows of a table.
    fn from_table(table: &Table) -> Result<Vec<Self>, TableError>;
}

/// Encodes records as a Parquet artifact.
pub fn pack_rows<R: Record>(rows: &[R]) -> Result<Artifact, TableError> {
    Table::from_rows(rows).pack(R::FORMAT)
}

/// Decodes what [`pack_rows`] encoded, after checking its schema and version.
pub fn unpack_rows<R: Record>(artifact: &Artifact) -> Result<Vec<R>, TableError> {
    artifact.require(R::FORMAT)?;
    Table::unpack(artifact)?.to_rows()
}

/// Declares a public struct that is a [`Record`].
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
    ($(#[$meta:meta])* $name:ident($schema:literal, $version:literal) {
        $($(#[$field_meta:meta])* $field:ident: $type:ty),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type),+
        }

        impl $crate::Record for $name {
            const FORMAT: $crate::Format = $crate::Format::new($schema, $version);

            fn to_columns(rows: &[Self]) -> Vec<(String, $crate::Column)> {
                vec![$({
                    let mut column = <$type as $crate::Cell>::column();
                    for row in rows {
                        column.push($crate::Cell::to_value(&row.$field));
                    }
                    (stringify!($field).to_owned(), column)
                }),+]
            }

            fn from_table(table: &$crate::Table) -> Result<Vec<Self>, $crate::TableError> {
                $(let mut $field = table.values::<$type>(stringify!($field))?.into_iter();)+
                Ok(std::iter::from_fn(|| Some(Self { $($field: $field.next()?),+ })).collect())
            }
        }
    };
}
