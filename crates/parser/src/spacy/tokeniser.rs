//! Reads the model's rules for cutting text.

use rmpv::ValueRef;

use super::files::Files;
use super::vectors::FORM;
use crate::error::Error;
use crate::packed::{Packed, unpack};
use crate::tokeniser::{Rules, Tokeniser};

pub(super) fn open(files: &mut Files<'_>) -> Result<Tokeniser, Error> {
    let bytes = files.read("tokenizer")?;
    let file =
        unpack(&bytes).filter(|file| file.entries().is_some()).ok_or_else(|| files.damaged("tokenizer"))?;
    decode(&file)
        .ok_or_else(|| files.unsupported("its tokenizer has patterns of another kind than spaCy's own"))
}

fn decode(file: &ValueRef<'_>) -> Option<Tokeniser> {
    let pattern = |name| file.field(name)?.text();
    let special = |(text, tokens): &(ValueRef<'_>, ValueRef<'_>)| {
        let forms: Vec<&str> =
            tokens.items()?.iter().map(|token| token.numbered_field(FORM)?.text()).collect::<Option<_>>()?;
        let text = text.text().filter(|text| !text.is_empty() && *text == forms.concat())?;
        Some((text.to_owned(), forms.into_iter().map(str::len).collect()))
    };
    let addresses = pattern("url_match")?;
    let (to_domain, _) = addresses.split_once("]{2,63}")?;
    let rules = Rules {
        prefixes: pattern("prefix_search")?,
        suffixes: pattern("suffix_search")?,
        infixes: pattern("infix_finditer")?,
        domain_letters: &addresses[to_domain.rfind('[')?..],
        bound_prefixes: &[],
        specials: file.field("exceptions")?.entries()?.iter().map(special).collect::<Option<_>>()?,
    };
    match pattern("token_match") {
        Some(wholes) => Tokeniser::new(rules)?.keeping_whole(wholes),
        None => Tokeniser::new(rules),
    }
}
