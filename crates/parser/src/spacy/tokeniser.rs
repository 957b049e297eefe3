//! Reads the model's rules for cutting text.

use rmpv::ValueRef;

use crate::packed::{Packed, unpack};
use crate::tokeniser::{Rules, Tokeniser};

/// spaCy's number for the attribute that holds a token's form.
const FORM: u64 = 65;

pub(super) fn decode(bytes: &[u8]) -> Option<Tokeniser> {
    let file = unpack(bytes)?;
    let pattern = |name| file.field(name)?.text();
    let special = |(text, tokens): &(ValueRef<'_>, ValueRef<'_>)| {
        let lengths = tokens.items()?.iter().map(|token| Some(token.numbered_field(FORM)?.text()?.len()));
        Some((text.text()?.to_owned(), lengths.collect::<Option<_>>()?))
    };
    let addresses = pattern("url_match")?;
    let (to_domain, _) = addresses.split_once("]{2,63}")?;
    Tokeniser::new(Rules {
        prefixes: pattern("prefix_search")?,
        suffixes: pattern("suffix_search")?,
        infixes: pattern("infix_finditer")?,
        domain_letters: &addresses[to_domain.rfind('[')?..],
        bound_prefixes: &[],
        specials: file.field("exceptions")?.entries()?.iter().map(special).collect::<Option<_>>()?,
    })
}
