//! Workbooks, and the small ones that stand for gigabytes.
#![allow(clippy::unwrap_used, missing_docs)]

use std::io::{Cursor, Write};
use std::process::Command;

use diathesis_sheet::{SheetError, Tab, WorkbookError, read_tabs};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

/// Each row as `SHEET ROW: CELLS`.
fn rows(bytes: &[u8]) -> Result<Vec<String>, SheetError> {
    let shown = |tab: Tab| {
        Vec::from_iter(
            tab.rows.iter().map(|row| format!("{} {}: {}", tab.name, row.line, row.cells.join("|"))),
        )
    };
    Ok(read_tabs(bytes, 64 << 20, |rows| rows[0].cells.len())?.into_iter().flat_map(shown).collect())
}

fn ods(tables: &str) -> Vec<u8> {
    let hiding =
        r#"<style:style style:name="h"><style:table-properties table:display="false"/></style:style>"#;
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    write!(archive, "<office:document-content>{hiding}<office:spreadsheet>{tables}</office:spreadsheet></office:document-content>").unwrap();
    archive.finish().unwrap().into_inner()
}

fn ods_row(copies: u32, cells: &[(u32, &str)]) -> String {
    let cell = |(copies, text): &(u32, &str)| {
        format!(
            r#"<table:table-cell table:number-columns-repeated="{copies}"><text:p>{text}</text:p></table:table-cell>"#
        )
    };
    format!(
        r#"<table:table-row table:number-rows-repeated="{copies}">{}</table:table-row>"#,
        String::from_iter(cells.iter().map(cell))
    )
}

fn ods_of(rows: &str) -> Vec<u8> {
    ods(&format!(r#"<table:table table:name="A">{rows}</table:table>"#))
}

/// An xls file whose one shared string fills these cells.
fn xls(text: &str, cells: impl Iterator<Item = (u16, u16)>) -> Vec<u8> {
    let record =
        |kind: u16, data: &[u8]| [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat();
    let start = |part: u8| record(0x809, &[&[0, 6, part, 0][..], &[0; 12]].concat());
    let strings = record(
        0xfc,
        &[&[1, 0, 0, 0, 1, 0, 0, 0][..], &(text.len() as u16).to_le_bytes(), &[0], text.as_bytes()].concat(),
    );
    let globals = |sheet: u32| {
        [
            start(5),
            record(0x85, &[&sheet.to_le_bytes()[..], b"\0\0\x01\0A"].concat()),
            strings.clone(),
            record(0xa, &[]),
        ]
        .concat()
    };
    let mut stream = [globals(globals(0).len() as u32), start(0x10)].concat();
    for (row, column) in cells {
        stream.extend(record(0xfd, &[&row.to_le_bytes()[..], &column.to_le_bytes(), &[0; 6]].concat()));
    }
    stream.extend(record(0xa, &[]));
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
    file.into_inner().into_inner()
}

#[test]
fn each_make_gives_its_visible_cells_as_they_were_typed() {
    let mut book = Workbook::new();
    let (sheet, date) = (book.add_worksheet(), ExcelDateTime::from_ymd(1990, 3, 4).unwrap());
    sheet.write(1, 0, "melt").unwrap().write(1, 2, 1990).unwrap();
    sheet.write_with_format(1, 3, date, &Format::new().set_num_format("dd/mm/yy")).unwrap();
    book.add_worksheet().set_hidden(true).write(0, 0, "draft").unwrap();
    assert_eq!(rows(&book.save_to_buffer().unwrap()).unwrap(), ["Sheet1 2: melt||1990|1990-03-04"]);

    let noted = "give<text:s/>up<office:annotation><text:p>check</text:p></office:annotation>";
    let shown = ods_row(2, &[]) + &ods_row(2, &[(1, ""), (2, "a &amp; b"), (1, noted)]);
    let hidden = format!(r#"<table:table table:style-name="h">{shown}</table:table>"#);
    let book = ods(&format!(r#"{hidden}<table:table table:name="A">{shown}</table:table>"#));
    assert_eq!(rows(&book).unwrap(), ["A 3: |a & b|a & b|give up", "A 4: |a & b|a & b|give up"]);

    assert_eq!(rows(&xls("melt", [(0, 1), (2, 0)].into_iter())).unwrap(), ["A 1: |melt", "A 3: melt"]);
    assert_eq!(rows(b"PK\x03\x04"), Err(WorkbookError::Unknown.into()));
}

#[test]
fn small_workbooks_stay_within_a_cap_on_memory() {
    const NAME: &str = "small_workbooks_stay_within_a_cap_on_memory";
    if std::env::var_os(NAME).is_none() {
        let mut capped = Command::new("sh");
        capped.args(["-c", r#"ulimit -d 200000 && exec "$0" "$1""#]).arg(std::env::current_exe().unwrap());
        let output = capped.arg(NAME).env(NAME, "capped").output().unwrap();
        return assert!(
            output.status.success() && String::from_utf8_lossy(&output.stdout).contains("1 passed"),
            "{output:?}"
        );
    }
    let far = ods_row(1, &[(1, "melt")])
        + &ods_row(1_000_000, &[(16_000, "")])
        + &ods_row(1, &[(90, ""), (1, "x")]);
    assert_eq!(
        rows(&ods_of(&far)).unwrap(),
        ["A 1: melt".to_owned(), format!("A 1000002: {}x", "|".repeat(90))]
    );
    let mut far = Workbook::new();
    far.add_worksheet().write(0, 0, "melt").unwrap().write(1_048_575, 16_383, "x").unwrap();
    assert_eq!(rows(&far.save_to_buffer().unwrap()).unwrap(), ["Sheet1 1: melt"]);

    let (mut shared, long) = (Workbook::new(), "melt ".repeat(6_000));
    shared.add_worksheet().write_column(0, 0, std::iter::repeat_n(&long, 2_000)).unwrap();
    for book in [
        shared.save_to_buffer().unwrap(),
        ods_of(&ods_row(1_000_000, &[(90, "melt")])),
        ods_of(&ods_row(1, &[(16_000, &long)])),
        xls("melt", [(0, 0), (65_535, 255)].into_iter()),
        xls(&long[..8_000], (0..60_000).map(|row| (row, 0))),
    ] {
        assert!(matches!(rows(&book), Err(SheetError::Workbook(WorkbookError::TooLarge(_)))));
    }
}

#[test]
fn times_read_as_people_see_them() {
    let mut book = Workbook::new();
    let cells = [
        (14.5 / 24.0, "h:mm"),
        (26.5 / 24.0, "[h]:mm"),
        (43_831.0 + 1.0 / 3.0, "yyyy-mm-dd h:mm"),
        (1.5 / 86_400.0, "mm:ss.0"),
    ];
    let sheet = book.add_worksheet();
    for ((days, format), column) in cells.into_iter().zip(0..) {
        sheet.write_with_format(0, column, days, &Format::new().set_num_format(format)).unwrap();
    }
    let expect = "Sheet1 1: 14:30:00|26:30:00|2020-01-01 08:00:00|00:00:01.500";
    assert_eq!(rows(&book.save_to_buffer().unwrap()).unwrap(), [expect]);
}

#[test]
fn a_stray_quotation_mark_runs_no_rows_together() {
    assert_eq!(rows(b"a;\"b\r\nc;\"d;e\"\r\n").unwrap(), [" 1: a|\"b", " 2: c|d;e"]);
}
