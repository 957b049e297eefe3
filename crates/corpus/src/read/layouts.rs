//! Which column of a dependency file holds what.
//!
//! CoNLL-U Plus says so, and ten columns are CoNLL-U's. Other layouts are told from the column that holds
//! heads: those of CoNLL 2008 and 2009, Malt-TAB, CoreNLP and ClearNLP.

use diathesis_sentence::conllu::{Columns, Id, Line, number};

use super::kind::SAMPLE_WORDS;
use super::tags;
use super::tags::universal_name;

/// The heads lie among the first this many columns.
const WIDEST: usize = 12;

type Cells<'a> = Vec<&'a str>;

/// The columns of a file that has heads or CoNLL-U's columns, or why they cannot be read.
pub(super) fn columns(head: &str) -> Option<Result<Columns, String>> {
    match declared(head) {
        Some(names) => Some(Columns::named(&names).ok_or_else(|| {
            "its `# global.columns` has no FORM; join it to the treebank that it annotates".to_owned()
        })),
        None if has_ten_columns(head) => Some(Ok(Columns::TEN)),
        None => inferred(head).map(Ok),
    }
}

fn declared(head: &str) -> Option<Cells<'_>> {
    let lines = head.lines().map(|line| Columns::TEN.read(line));
    lines.take_while(|line| matches!(line, Line::Blank | Line::Comment { .. })).find_map(|line| match line {
        Line::Comment { key: "global.columns", value } => Some(value?.split_whitespace().collect()),
        _ => None,
    })
}

fn has_ten_columns(head: &str) -> bool {
    let numbered = |row: &&str| row.split(['\t', ' ', '-', '.']).next().and_then(number).is_some();
    let whole = |row: &&str| matches!(Columns::TEN.read(row), Line::Row(row) if row.head.is_empty() || number(row.head).is_some());
    let rows = head.lines().map(str::trim_ascii).filter(|row| !row.is_empty() && !row.starts_with('#'));
    let rows = Vec::from_iter(rows.take(40));
    rows.iter().filter(|row| numbered(row)).count() * 2 >= rows.len()
        && rows.iter().any(|row| numbered(row) && whole(row))
}

fn inferred(head: &str) -> Option<Columns> {
    let sentences = sentences(head)?;
    let most = |holds: &dyn Fn(&[Cells<'_>]) -> bool| {
        sentences.iter().filter(|sentence| holds(sentence)).count() * 2 > sentences.len()
    };
    let has_id = most(&|rows| rows.iter().zip(1..).all(|(row, id)| number(row[0]) == Some(id)));
    let mut form = usize::from(has_id);
    let holds_heads = |rows: &[Cells<'_>], column: usize| {
        let heads = || rows.iter().map(|row| row.get(column).and_then(|cell| number(cell)));
        heads().all(|head| head.is_some_and(|head| head as usize <= rows.len()))
            && heads().any(|head| head == Some(0))
            && (rows.len() == 1 || heads().any(|head| head != Some(0)))
    };
    let heads = (form + 2..WIDEST).find(|&column| most(&|rows| holds_heads(rows, column)))?;
    let rows = Vec::from_iter(sentences.iter().flatten().filter(|row| row.len() > heads));
    let count = |column: usize, holds: &dyn Fn(&str, &str) -> bool| {
        rows.iter()
            .filter(|row| row.get(column).is_some_and(|cell| *cell != "_" && holds(cell, row[1.min(heads)])))
            .count()
    };
    // CoNLL 2008 repeats its words, split at hyphens, and gives heads to those pieces.
    if heads == 8 && has_id && count(5, &|cell, form| cell == form) * 2 > rows.len() {
        form = 5;
    }
    let pairs = |column: usize| Vec::from_iter(rows.iter().map(|row| (row[form], row[column])));
    let is_lemma = |&column: &usize| {
        let alike = |(form, cell): &&(&str, &str)| {
            form.get(..1).zip(cell.get(..1)).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        pairs(column).iter().filter(alike).count() * 3 > rows.len() * 2
    };
    let between = || form + 1..heads;
    let upos = between()
        .find(|&column| count(column, &|cell, _| universal_name(cell).is_some()) * 3 > rows.len() * 2);
    let xpos = between().find(|&column| Some(column) != upos && tags::are_tags(&pairs(column)));
    let lemma = between().filter(|&column| Some(column) != upos && Some(column) != xpos).find(is_lemma);
    let features = between().find(|&column| count(column, &|cell, _| cell.contains('=')) * 5 > rows.len());
    let is_label = |cell: &str, _: &str| cell.starts_with(char::is_alphabetic);
    let relation = (heads + 1..heads + 4).find(|&column| count(column, &is_label) * 3 > rows.len() * 2);
    let is_conllu = has_id && heads == 6 && upos == Some(3);
    let misc = (is_conllu && rows.iter().all(|row| row.len() > 9)).then_some(9);
    upos.or(xpos)?;
    let places = [
        (has_id.then_some(0), "ID"),
        (Some(form), "FORM"),
        (lemma, "LEMMA"),
        (upos, "UPOS"),
        (xpos, "XPOS"),
        (features, "FEATS"),
        (Some(heads), "HEAD"),
        (relation, "DEPREL"),
        (misc, "MISC"),
    ];
    let name =
        |column| places.iter().find(|(place, _)| *place == Some(column)).map_or("_", |(_, name)| *name);
    let last = places.iter().filter_map(|(place, _)| *place).max()?;
    Columns::named(&Vec::from_iter((0..=last).map(name))).map(Columns::or_more)
}

/// The words of the first sentences, if these are rows between blank lines.
fn sentences(head: &str) -> Option<Vec<Vec<Cells<'_>>>> {
    let (mut sentences, mut open, mut words) = (Vec::new(), Vec::new(), 0);
    for line in head.lines().map(str::trim_ascii).chain([""]) {
        if line.is_empty() {
            sentences.extend((!open.is_empty()).then(|| std::mem::take(&mut open)));
        } else if !line.starts_with('#') || line.contains('\t') {
            let cells: Cells<'_> = match line.contains('\t') {
                true => line.split('\t').take(2 * WIDEST).collect(),
                false => line.split_ascii_whitespace().take(2 * WIDEST).collect(),
            };
            // Prose and tagged text have no number on their lines, and are given up at once.
            if words == 0 && !cells.iter().any(|cell| number(cell).is_some()) && Id::read(cells[0]).is_none()
            {
                return None;
            }
            let is_word = cells.len() < 8 || matches!(Id::read(cells[0]), Some(Id::Word(_)) | None);
            open.extend(is_word.then_some(cells));
            words += 1;
        }
        if words >= 5 * SAMPLE_WORDS || (words >= SAMPLE_WORDS && open.is_empty()) {
            break;
        }
    }
    Some(sentences)
}
