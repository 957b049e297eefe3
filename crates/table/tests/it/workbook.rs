//! Workbooks, as calamine reads them.

use std::io::{self, Cursor};

use calamine::{Data, Reader, Xlsx};
use diathesis_table::{Column, Export, Format, Style, Table};

fn write(table: Table) -> io::Result<Vec<u8>> {
    let (mut bytes, kind) = (Vec::new(), Style::for_path("Norms.XLSX".as_ref()).unwrap());
    let mut export =
        Export::new(kind, Format::new("table", 1), &mut bytes).provenance([("corpus", "=Brown")]);
    export.write(table)?;
    export.finish().map(|()| bytes)
}

fn one(column: Column) -> Table {
    Table::default().with("x", column).unwrap()
}

fn check(column: Column, expect: Data) {
    let mut book = Xlsx::new(Cursor::new(write(one(column)).unwrap())).unwrap();
    assert_eq!(book.worksheet_range("table").unwrap().get((1, 0)), Some(&expect));
    assert!(book.worksheet_formula("table").unwrap().is_empty());
    assert_eq!(book.worksheet_range("provenance").unwrap().get((1, 1)).unwrap(), "=Brown");
}

#[test]
fn text_stays_text_and_numbers_keep_their_digits() {
    for text in ["=1+1", "007", "TRUE", " <b>&\n", "1-2"] {
        check(Column::of([text.to_owned()]), Data::String(text.into()));
    }
    check(Column::of([0.1 + 0.2]), Data::Float(0.1 + 0.2));
    check(Column::of([12_u32]), Data::Float(12.0));
    check(Column::of([1_234_567_890_123_456_789_i64]), Data::String("1234567890123456789".into()));
    check(Column::of([true]), Data::Bool(true));
}

#[test]
fn what_excel_cannot_hold_is_refused() {
    let refusal = |column| write(one(column)).unwrap_err().to_string();
    assert!(refusal(Column::Bool(vec![None; 1 << 20])).contains("Excel's limit of 1048575 rows"));
    assert!(refusal(Column::of(["a".repeat(32_768)])).starts_with("row 1 of `x` is over Excel's limit"));
    assert!(write(one(Column::of(["é".repeat(32_767)]))).is_ok());
}
