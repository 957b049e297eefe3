//! Tables of valency: each verb's distribution, its alternations, and lists of its tokens and their arguments.

mod arguments;
mod linking;
mod rates;
mod roles;
mod scale;
mod selection;
mod shared_nouns;
mod tables;
mod tokens;

pub use arguments::{ArgumentRow, paired};
pub use linking::{LINKING, Links};
pub use rates::{Distribution, Rates, RowRates};
pub use roles::RoleRow;
pub use scale::{Grain, Label, Scale};
pub use selection::{AlternationSide, Selection};
pub(crate) use shared_nouns::SharedNouns;
pub use tables::{ALTERNATIONS, Biases, LabelShares, SENSES, VALENCY};
pub use tokens::{TokenRow, context};
