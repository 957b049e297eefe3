//! Sets the verbs of two languages against each other, by a list that pairs them.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::Read;
use std::sync::Arc;

use diathesis_features::verbs::{Collector, Rows, Token, VerbsError};
use diathesis_sentence::Language;
use diathesis_sheet::{Row, label, read_tabs};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::options::Counting;
use crate::rates::Side;
use crate::remarks;
use crate::verb_list::VerbList;

/// As for any list of verbs.
const MOST_BYTES: usize = 8 << 20;

/// In the heading of either column, these show a list of one language.
const OTHER_COLUMNS: [&str; 10] =
    ["class", "category", "type", "label", "group", "condition", "forms", "spellings", "variants", "past"];

/// A column of verbs has one of these in its heading, or else its language.
const VERB_COLUMNS: [&str; 4] = ["verb", "lemma", "infinitive", "translation"];

/// Collects the codes of the languages of each group.
pub(super) struct Languages;

impl Collector for Languages {
    type Part = HashMap<String, BTreeSet<String>>;
    type Sum = Self::Part;
    type Output = Self::Part;

    fn add(&self, part: &mut Self::Part, token: &Token<'_>) {
        let code = token.sentence.language_code();
        if !part.get(token.group).is_some_and(|codes| codes.contains(code)) {
            part.entry(token.group.to_owned()).or_default().insert(code.to_owned());
        }
    }

    fn merge(&self, sum: &mut Self::Sum, part: Self::Part) -> Result<(), VerbsError> {
        part.into_iter().for_each(|(group, codes)| sum.entry(group).or_default().extend(codes));
        Ok(())
    }

    fn finish(&self, sum: Self::Sum, _: &Arc<Rows>) -> Result<Self::Output, VerbsError> {
        Ok(sum)
    }
}

pub(super) struct Pairs {
    name: String,
    verbs: Vec<[String; 2]>,
    /// The language that heads each column.
    languages: [Option<Language>; 2],
}

impl Pairs {
    /// The pairs, if the list is a file with two columns of verbs. Any fault shows when it is read as another list.
    pub(super) fn of(counting: &Counting, context: &Context) -> Option<Self> {
        let name = counting.verbs.as_ref()?.name().filter(|name| !name.starts_with("verbnet:"))?;
        // A pipe could not be read again.
        let path = context.locate(name).ok().map(|found| found.path).filter(|path| path.is_file())?;
        let mut bytes = Vec::new();
        File::open(path).ok()?.take(MOST_BYTES as u64).read_to_end(&mut bytes).ok()?;
        let fit = |rows: &[Row]| pairs_in(rows).flatten().count();
        let tabs = read_tabs(&bytes, MOST_BYTES, fit).ok()?;
        let rows = &tabs.iter().max_by_key(|tab| fit(&tab.rows))?.rows;
        let mut verbs = Vec::from_iter(pairs_in(rows).flatten());
        let first = verbs.first()?;
        let has = |column: usize, words: &[&str]| {
            first[column].split([' ', '_']).any(|part| words.contains(&label(part).as_str()))
        };
        let languages = [0, 1].map(|column| Language::named(&first[column]));
        let is_header =
            languages.iter().any(Option::is_some) || (has(0, &VERB_COLUMNS) && has(1, &VERB_COLUMNS));
        let repeats = |column: usize| {
            BTreeSet::from_iter(verbs.iter().map(|pair| &pair[column])).len() * 2 <= verbs.len()
        };
        let is_other = |column: usize| {
            has(column, &OTHER_COLUMNS) || (!is_header && (has(column, &VERB_COLUMNS) || repeats(column)))
        };
        if verbs.len() * 2 <= rows.len() || is_other(0) || is_other(1) {
            return None;
        }
        verbs.drain(..usize::from(is_header));
        let rest = pairs_in(rows).zip(rows).skip_while(|(pair, _)| pair.is_none());
        let lines =
            Vec::from_iter(rest.filter(|(pair, _)| pair.is_none()).map(|(_, row)| row.line.to_string()));
        remarks::on_verbs(&format!("{name}: lines left out for holding no pair"), &lines, context);
        Some(Self { name: name.to_owned(), verbs, languages })
    }

    /// The same options, for the verbs of both columns.
    pub(super) fn counting(&self, counting: &Counting) -> Counting {
        let mut counting = counting.clone();
        counting.verbs = Some(VerbList::as_typed(BTreeSet::from_iter(self.verbs.iter().flatten().cloned())));
        counting
    }

    /// Gives each pair a row on both sides. Which column is whose shows in the header, or else in the verbs that
    /// each side has.
    pub(super) fn join(&self, sides: &mut [Side; 2]) {
        // A verb without tokens has no unit.
        let found = |columns: [usize; 2]| {
            let is_found =
                |pair: &&[String; 2]| (0..2).all(|side| sides[side].units.contains_key(&pair[columns[side]]));
            self.verbs.iter().filter(is_found).count()
        };
        let fit = |columns: [usize; 2]| {
            let is_headed = |side: usize| {
                self.languages[columns[side]].is_some_and(|own| sides[side].languages.contains(own.code()))
            };
            (is_headed(0) || is_headed(1), found(columns))
        };
        let columns = if fit([1, 0]) > fit([0, 1]) { [1, 0] } else { [0, 1] };
        let name = |pair: &[String; 2]| format!("{}/{}", pair[columns[0]], pair[columns[1]]);
        for (Side { verbs, units, .. }, column) in sides.iter_mut().zip(columns) {
            let named = || self.verbs.iter().map(|pair| (name(pair), &pair[column]));
            *verbs =
                named().map(|(name, verb)| (name, verbs.get(verb).cloned().unwrap_or_default())).collect();
            *units = named().filter_map(|(name, verb)| Some((name, units.get(verb)?.clone()))).collect();
        }
    }
}

/// Each row's two words: those under the names of two languages, or else all that it has.
fn pairs_in(rows: &[Row]) -> impl Iterator<Item = Option<[String; 2]>> {
    let headed = |row: &Row| {
        let columns = (0..row.cells.len()).filter(|&column| Language::named(row.cell(column)).is_some());
        Some(Vec::from_iter(columns)).filter(|columns| columns.len() == 2)
    };
    let columns = rows.iter().take(5).find_map(headed);
    rows.iter().map(move |row| {
        let is_wanted = |column: &usize| columns.as_ref().is_none_or(|columns| columns.contains(column));
        let cells =
            (0..row.cells.len()).filter(is_wanted).map(|column| row.cell(column).trim().to_lowercase());
        let words =
            cells.filter(|cell| !cell.is_empty()).map(|cell| cell.trim_start_matches("to ").to_owned());
        let words: [String; 2] = Vec::from_iter(words).try_into().ok()?;
        words.iter().all(|word| word.starts_with(char::is_alphabetic)).then_some(words)
    })
}

/// Checks that no row would set a verb against one of another language that is only spelled alike.
pub(super) fn require_fit(sides: &[Side; 2], pairs: Option<&Pairs>, is_pooled: bool) -> Result<()> {
    if let Some(Side { name, languages, .. }) = sides.iter().find(|side| side.languages.len() > 1) {
        let codes = Vec::from_iter(languages.iter().map(String::as_str)).join(", ");
        return Err(Error::Usage(format!(
            "{name} has text in several languages ({codes}); choose one with --where language=CODE, or compare two \
             with --by language"
        )));
    }
    match (sides.each_ref().map(|side| side.languages.first()), pairs) {
        ([Some(a), Some(b)], None) if a != b && !is_pooled => Err(Error::Usage(format!(
            "the sides are in different languages ({a}, {b}); give --verbs a list that pairs their verbs, in two \
             columns headed {a} and {b}, or compare all verbs at once with --pool all"
        ))),
        ([Some(a), Some(b)], Some(Pairs { name, .. })) if a == b && a != "other" => {
            Err(Error::Usage(format!(
                "{name} seems to pair verbs, but both sides are in one language ({a}); if its second column holds classes, \
             head that `class`"
            )))
        }
        _ => Ok(()),
    }
}
