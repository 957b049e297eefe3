//! The entries of a sheet that someone has filled in.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use diathesis_features::verbs::TokenId;

use super::grid::{Row, grids};
use super::site::Site;
use super::verdict::{Reading, Verdict};
use crate::error::{Error, Result};
use crate::senses;

const MOST_BYTES: u64 = 64 << 20;
/// How much of a cell a message quotes.
const QUOTED: usize = 40;

const LABELS: &str = "write ok, x, or a valency such as none, NP or NP+PP(to), made of the slots REFL, PRT, NP, PRED, \
                      PP, THAT, S, WH, QUOTE, TO, BARE and ING";

/// One token of a sheet.
#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub(crate) token: TokenId,
    /// Where it stands, as a message gives it.
    pub(crate) place: String,
    /// Where it stands in the text, if the sheet still has those columns.
    pub(crate) site: Option<Site>,
    /// Empty if the column is gone.
    pub(crate) verb: String,
    /// The key within whose values it was drawn, if any.
    pub(crate) drawn_by: String,
    /// The pattern among whose tokens it was drawn, if any.
    pub(crate) drawn_where: String,
    /// How many tokens it was drawn from, if the sheet says.
    pub(crate) drawn_from: Option<u64>,
    /// `None` if it is unchecked.
    pub(crate) verdict: Option<Verdict>,
    /// Its right sense, if that is checked.
    pub(crate) sense: Option<&'static str>,
    /// Whether the reader found the valency right, or else the sense if only that is checked.
    pub(crate) is_ok: bool,
}

impl Entry {
    /// Whether the reader said anything of it.
    pub(crate) fn is_checked(&self) -> bool {
        self.verdict.is_some() || self.sense.is_some()
    }

    /// The verb without its particle.
    pub(crate) fn lemma(&self) -> &str {
        self.verb.split(' ').next().unwrap_or_default()
    }
}

/// A sheet, with each of its tokens once.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub(crate) name: String,
    pub(crate) entries: Vec<Entry>,
}

impl Sheet {
    pub(crate) fn read(path: &Path, name: &str) -> Result<Self> {
        let mut sheet = Self { name: name.to_owned(), entries: Vec::new() };
        let bytes = start_of(path, MOST_BYTES + 1).map_err(Error::at(path))?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(
                sheet.fault(None, format!("it is over the limit of {} MB for a sheet", MOST_BYTES >> 20))
            );
        }
        let grids = grids(&bytes).map_err(|problem| sheet.fault(None, problem))?;
        if grids.is_empty() {
            let remedy = "give the sheet that `diathesis review` wrote, as xlsx, ods or CSV";
            return Err(sheet.fault(None, format!("it has no header with `token` and `checked`; {remedy}")));
        }
        let mut places = HashMap::new();
        for grid in &grids {
            let mut columns = Columns::of(&grid.header).map_err(|problem| sheet.fault(None, problem))?;
            if grid.rows.iter().any(|row| !row.cell(columns.checked_sense).is_empty()) {
                columns.senses = senses::names()?;
            }
            for row in grid.rows.iter().filter(|row| !row.is_header()) {
                let tab = if grids.len() > 1 { format!(" of `{}`", grid.tab) } else { String::new() };
                let place = format!("row {}{tab}", row.number);
                let entry =
                    columns.entry(row, &place).map_err(|problem| sheet.fault(Some(&place), problem))?;
                entry.into_iter().try_for_each(|entry| sheet.add(entry, &mut places))?;
            }
        }
        Ok(sheet)
    }

    fn add(&mut self, entry: Entry, places: &mut HashMap<TokenId, usize>) -> Result<()> {
        let place = *places.entry(entry.token).or_insert(self.entries.len());
        match self.entries.get(place) {
            None => self.entries.push(entry),
            Some(first) if !first.is_checked() => self.entries[place] = entry,
            Some(first)
                if !entry.is_checked() || (&entry.verdict, entry.sense) == (&first.verdict, first.sense) => {}
            Some(first) => {
                let remedy = "keep one, or give each reader's sheet its own --checked";
                let problem = format!("{} has the same token with another label; {remedy}", first.place);
                return Err(self.fault(Some(&entry.place), problem));
            }
        }
        Ok(())
    }

    pub(crate) fn fault(&self, place: Option<&str>, problem: String) -> Error {
        let place = place.map_or_else(|| self.name.clone(), |place| format!("{}, {place}", self.name));
        Error::Sheet { place, problem }
    }
}

struct Columns {
    token: Option<usize>,
    checked: Option<usize>,
    verb: Option<usize>,
    valency: Option<usize>,
    prepositions: Option<usize>,
    sense: Option<usize>,
    checked_sense: Option<usize>,
    /// What may be written there.
    senses: Vec<&'static str>,
    drawn_by: Option<usize>,
    drawn_where: Option<usize>,
    drawn_from: Option<usize>,
    /// `file`, `line`, `position` and `context`.
    site: [Option<usize>; 4],
}

impl Columns {
    fn of(header: &Row) -> Result<Self, String> {
        let find = |heading| match header.columns(heading).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [column] => Ok(Some(column)),
            _ => Err(format!("several columns are headed `{heading}`; rename all but one")),
        };
        Ok(Self {
            token: find("token")?,
            checked: find("checked")?,
            verb: find("verb")?,
            valency: find("valency")?,
            prepositions: find("prepositions")?,
            sense: find("sense")?,
            checked_sense: find("checked_sense")?,
            senses: Vec::new(),
            drawn_by: find("drawn_by")?,
            drawn_where: find("drawn_where")?,
            drawn_from: find("drawn_from")?,
            site: ["file", "line", "position", "context"].map(|heading| find(heading).ok().flatten()),
        })
    }

    /// The right sense of a row, if its reader gave one.
    fn sense(&self, row: &Row) -> Result<Option<&'static str>, String> {
        let name = match row.cell(self.checked_sense) {
            "" | "x" | "X" => return Ok(None),
            said if said.eq_ignore_ascii_case("ok") => row.cell(self.sense),
            said => said,
        };
        let known = self.senses.iter().find(|known| known.eq_ignore_ascii_case(&name.replace(' ', "_")));
        let remedy = "under `checked_sense`, write ok, other, or a frame such as those under `senses`";
        known.map(|&known| Some(known)).ok_or_else(|| format!("{} is no sense; {remedy}", quoted(name)))
    }

    /// `None` for a row with neither a token nor a label, such as a remark below the table.
    fn entry(&self, row: &Row, place: &str) -> Result<Option<Entry>, String> {
        let holds_rows = |cell: &String| {
            let later = cell.split_once('\n').map_or("", |(_, later)| later);
            later.split([',', ';', '\t', '|', '\n', '"']).any(|piece| piece.parse::<TokenId>().is_ok())
        };
        if row.cells.iter().any(holds_rows) {
            return Err("a quotation mark is not closed, so the next rows run into this one".into());
        }
        let (label, valency, of_sense) =
            (row.cell(self.checked), row.cell(self.valency), row.cell(self.checked_sense));
        let label = if of_sense.eq_ignore_ascii_case("x") { of_sense } else { label };
        let token = match row.cell(self.token).parse() {
            Ok(token) => token,
            Err(_) if label.is_empty() && of_sense.is_empty() => return Ok(None),
            Err(_) => {
                let (label, token) =
                    (quoted(if label.is_empty() { of_sense } else { label }), quoted(row.cell(self.token)));
                return Err(format!(
                    "it has the label {label}, but {token} is no token; restore the column `token`"
                ));
            }
        };
        let mut shows = Reading::parse(valency);
        if shows.is_none() && !valency.is_empty() {
            let remedy = "restore the row, and put corrections under `checked`";
            return Err(format!("{} under `valency` is no valency; {remedy}", quoted(valency)));
        }
        shows.iter_mut().for_each(|shows| _ = shows.fill(row.cell(self.prepositions).split('+')));
        let as_shown = shows.clone().map_or(Verdict::AsCounted, Verdict::Is);
        let drawn_where = row.cell(self.drawn_where);
        let verdict = Verdict::parse(label, shows)
            .filter(|said| *said != Verdict::Unmatched || !drawn_where.is_empty());
        if verdict.is_none() && !label.is_empty() {
            return Err(format!("{} is no label; {LABELS}", quoted(label)));
        }
        let [file, line, position, context] = self.site.map(|column| row.cell(column));
        let site = count(line).zip(count(position)).and_then(|(line, at)| Site::new(file, line, at, context));
        Ok(Some(Entry {
            token,
            site,
            place: place.to_owned(),
            verb: row.cell(self.verb).to_lowercase(),
            drawn_by: row.cell(self.drawn_by).to_owned(),
            drawn_where: drawn_where.to_owned(),
            drawn_from: count(row.cell(self.drawn_from)),
            is_ok: verdict.as_ref().map_or(of_sense.eq_ignore_ascii_case("ok"), |said| *said == as_shown),
            sense: self.sense(row)?.filter(|_| verdict != Some(Verdict::NoUse)),
            verdict,
        }))
    }
}

/// A whole number, also as `24.0` or with separators between its thousands.
fn count(cell: &str) -> Option<u64> {
    let whole = cell.strip_suffix(".0").unwrap_or(cell);
    whole.replace(|letter: char| !letter.is_ascii_digit(), "").parse().ok()
}

fn quoted(cell: &str) -> String {
    let rest = if cell.chars().nth(QUOTED).is_some() { "..." } else { "" };
    format!("`{}{rest}`", String::from_iter(cell.chars().take(QUOTED)))
}

fn start_of(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
