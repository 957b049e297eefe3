//! The sheet as a workbook that is ready to be filled in.

use diathesis_table::{Format as TableFormat, Table, Value};
use rust_xlsxwriter::{DataValidation, Format, FormatAlign, Workbook, Worksheet, XlsxError};

/// The schema of a sheet.
pub(crate) const REVIEW: TableFormat = TableFormat::new("review", 1);

/// Excel's limit on a cell, halved since it counts some characters twice.
const LONGEST_TEXT: usize = 16_000;

/// Excel allows a list 255 characters. Any other label can be typed.
const CHOICES: &str = "ok x none NP NP+NP NP+PP NP+PP(to) NP+PP(for) NP+PP(with) PP PP+PP PRT PRT+NP PRT+PP PRT+NP+PP \
                       PRED NP+PRED THAT S WH QUOTE TO BARE ING NP+THAT NP+S NP+WH NP+TO NP+BARE NP+ING PP+THAT PP+TO";

const HELP: [[&str; 2]; 27] = [
    ["Under checked, write", "If"],
    ["ok", "The valency is right. Mark these too: a blank counts as unchecked."],
    ["x", "The word is no use of the verb: a noun, an adjective, another verb."],
    ["a valency", "It is wrong. Join the slots with +, as in NP+PP(to). Leave out the subject."],
    ["no", "The sheet was drawn by a pattern, and the word is a use of the verb but not of that pattern."],
    ["", "Undo passives, relative clauses and questions: she was advised to go is NP+TO."],
    ["", "Go down each verb's rows in the order given, and stop anywhere. Picking rows biases the result."],
    ["", ""],
    ["Slot", "Is"],
    ["none", "No complement: it melted"],
    ["PRT", "A particle: pick it up is PRT+NP"],
    ["NP", "An object, twice for two: give her a book is NP+NP"],
    ["PRED", "A predicate: seem tired is PRED, call it a day is NP+PRED"],
    [
        "PP",
        "A prepositional argument, not one of time, place or manner, nor a passive's agent. Name its preposition if you add one",
    ],
    ["THAT", "A clause with that"],
    ["S", "A finite clause without that"],
    ["WH", "An embedded question: know how to swim"],
    ["QUOTE", "Direct speech, or a clause before the verb that reports it"],
    ["TO", "A to-infinitive that is no purpose clause"],
    ["BARE", "A bare infinitive: let him go is NP+BARE"],
    ["ING", "A gerund: stop running"],
    ["REFL", "A reflexive marker, outside English"],
    ["", ""],
    ["Under checked_sense", "If the sheet has that column, and"],
    ["ok", "The sense is right."],
    ["a frame", "It is wrong. The column senses has the verb's frames in FrameNet."],
    ["other", "FrameNet has no frame for this use."],
];

/// The table is the first tab, and how to fill it in the second.
pub(crate) fn review_sheets(book: &mut Workbook, table: &Table) -> Result<(), XlsxError> {
    fill(book.add_worksheet().set_name("review")?, table)?;
    let (help, bold) = (book.add_worksheet().set_name("help")?, Format::new().set_bold());
    help.write_row_matrix(0, 0, HELP)?.set_column_width(0, 22)?;
    help.set_row_format(0, &bold)?.set_row_format(8, &bold)?.set_row_format(23, &bold).map(drop)
}

fn fill(sheet: &mut Worksheet, table: &Table) -> Result<(), XlsxError> {
    let plain = Format::new().set_align(FormatAlign::Top);
    let (heading, wrapped) = (Format::new().set_bold(), plain.clone().set_text_wrap());
    let (last_row, positions) =
        (table.height() as u32, table.values::<usize>("position").unwrap_or_default());
    for (column, (name, cells)) in (0..).zip(table.columns()) {
        let width = match name {
            "context" => 80,
            "valency" | "prepositions" | "checked" => 14,
            "sense" | "checked_sense" => 20,
            _ => 10,
        };
        sheet.set_column_width(column, width)?.write_string_with_format(0, column, name, &heading)?;
        for (row, index) in (1..=last_row).zip(0..) {
            match cells.get(index) {
                Value::Text(text) if name == "context" => {
                    let position = positions.get(index).copied().unwrap_or_default();
                    write_context(sheet, (row, column), text, position, &wrapped)?;
                }
                Value::Int(number) => {
                    _ = sheet.write_number_with_format(row, column, number as f64, &plain)?
                }
                value => _ = sheet.write_string_with_format(row, column, value.to_string(), &plain)?,
            }
        }
        if name == "checked" && last_row > 0 {
            let list = DataValidation::new().allow_list_strings(&Vec::from_iter(CHOICES.split(' ')))?;
            sheet.add_data_validation(1, column, last_row, column, &list.show_error_message(false))?;
        }
    }
    let last_column = table.columns().count().saturating_sub(1) as u16;
    sheet.set_freeze_panes(1, 0)?.autofilter(0, 0, last_row, last_column)?;
    Ok(())
}

fn write_context(
    sheet: &mut Worksheet,
    (row, column): (u32, u16),
    text: &str,
    position: usize,
    format: &Format,
) -> Result<(), XlsxError> {
    let (plain, bold) = (Format::new(), Format::new().set_bold());
    let [before, verb, after] = around_verb(text, position);
    let most = LONGEST_TEXT / 3;
    let start = before.char_indices().rev().nth(most).map_or(0, |(start, _)| start);
    let cut = |text: &str| text.char_indices().nth(most).map_or(text.len(), |(end, _)| end);
    let pieces = [(&plain, &before[start..]), (&bold, &verb[..cut(verb)]), (&plain, &after[..cut(after)])];
    let pieces: Vec<_> = pieces.into_iter().filter(|(_, piece)| !piece.is_empty()).collect();
    if !pieces.is_empty() {
        sheet.write_rich_string_with_format(row, column, &pieces, format)?;
    }
    Ok(())
}

/// The verb stands in square brackets. If other words do too, it is the one nearest to its position, from 1.
fn around_verb(text: &str, position: usize) -> [&str; 3] {
    let words = text.split(' ').scan(0, |start, word| {
        let range = *start..*start + word.len();
        *start = range.end + 1;
        Some(range)
    });
    let is_marked = |word: &str| word.len() > 2 && word.starts_with('[') && word.ends_with(']');
    let marked = (1_usize..).zip(words).filter(|(_, range)| is_marked(&text[range.clone()]));
    match marked.min_by_key(|(place, _)| place.abs_diff(position)) {
        Some((_, verb)) => [&text[..verb.start], &text[verb.clone()], &text[verb.end..]],
        None => [text, "", ""],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_verb_is_told_from_other_words_in_brackets() {
        assert_eq!(around_verb("[sic] É [melted] [ it ]", 3), ["[sic] É ", "[melted]", " [ it ]"]);
        assert_eq!(around_verb("[Go]", 1), ["", "[Go]", ""]);
    }
}
