//! Each option's one definition: its name, type, default and help.
//!
//! [`options!`](crate::options!) declares a struct with a setter for each option. A front end lists them with
//! [`Options::describe`] and fills them with [`Options::set`], and a pipeline file holds them as keys.
//!
//! ```
//! use diathesis_analysis::options::Options;
//! use diathesis_analysis::{Counting, Forms};
//!
//! let mut by_name = Counting::default();
//! by_name.set("forms", serde_json::json!("ed"))?;
//! assert_eq!(by_name, Counting::default().forms(Forms::Ed));
//! # Ok::<(), serde_json::Error>(())
//! ```

#[macro_use]
mod declare;

mod counting;
mod reading;
mod tokens;

pub use counting::Counting;
pub(crate) use counting::FEW_TOKENS;
pub use declare::{Assign, ByName, Description, Options, Values};
#[doc(hidden)]
pub use declare::{choices, deserialize, serde, serde_json, serialize, unknown};
pub use reading::{FileOptions, ParserOptions, ReadOptions, ReportOptions};
pub use tokens::TokenOptions;
