//! Which tokens a list shows.

use std::num::NonZeroU32;

use diathesis_features::usage::AlternationSide;

options! {
    /// Which of the counted tokens are listed.
    pub struct TokenOptions("") {
        /// Only the uses with this valency, such as NP+PP or NP+PP(to).
        valency: Option<String> = None => "VALENCY";
        /// Only the uses in this alternation, or on one side of it: dative, dative:first or dative:double_object.
        alternation: Option<AlternationSide> = None => "NAME[:SIDE]";
        /// Only the uses with this lemma as an argument, in any slot or in one: book, NP:book or PP(to):child.
        filler: Option<String> = None => "[SLOT:]LEMMA";
        /// Add a column for each of these keys of the metadata.
        keys: Option<String> = None => "KEY,...";
        /// Draw at most this many tokens of each verb at random.
        sample: Option<NonZeroU32> = None => "N";
    }
}
