//! Which spelling names the row of a verb that has several, such as *realise* and *realize*.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use diathesis_sentence::lemma::{spelling_of, standard};
use diathesis_tuples::valency::VerbUse;

/// A row's name with its verb in the standard spelling.
pub(super) fn standard_name(row: &str) -> Cow<'_, str> {
    let (verb, rest) = row.split_at(row.bytes().position(|byte| byte == b' ').unwrap_or(row.len()));
    standard(verb.into()) + rest
}

/// For each standard spelling, how many tokens have shown each of its verb's spellings.
#[derive(Debug, Clone, Default)]
pub struct Spellings(BTreeMap<String, BTreeMap<Cow<'static, str>, u64>>);

impl Spellings {
    /// Counts a token's spelling, if its form shows one.
    pub fn add(&mut self, verb: &VerbUse<'_>) {
        // Of a verb that a tokeniser cut at its hyphen, the form is only a piece.
        let whole = || verb.lemma.contains('-').then(|| spelling_of(&verb.lemma, &verb.lemma))?;
        if let Some(shown) =
            verb.english.then(|| spelling_of(verb.form, &verb.lemma).or_else(whole)).flatten()
        {
            *self.0.entry(standard(shown.clone()).into_owned()).or_default().entry(shown).or_default() += 1;
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (verb, counts) in other.0 {
            let sums = self.0.entry(verb).or_default();
            counts.into_iter().for_each(|(spelling, count)| *sums.entry(spelling).or_default() += count);
        }
    }

    /// Takes the counts of the verbs that have none yet, so that a name, once given, stays.
    pub fn add_new(&mut self, other: Self) {
        other.0.into_iter().for_each(|(verb, counts)| _ = self.0.entry(verb).or_insert(counts));
    }

    /// A row's name in the commonest spelling of its verb. A tie goes to the standard one.
    pub fn name<'a>(&self, row: &'a str) -> Cow<'a, str> {
        let (verb, rest) = row.split_at(row.find(' ').unwrap_or(row.len()));
        let verb = standard(verb.into());
        let counts = self.0.get(&*verb).into_iter().flatten();
        let commonest = counts.min_by_key(|&(spelling, count)| (Reverse(count), **spelling != *verb));
        commonest.map_or(row.into(), |(spelling, _)| format!("{spelling}{rest}").into())
    }
}
