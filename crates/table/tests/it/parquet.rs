//! Our Parquet files, other programs', and damaged ones.

use std::io::Cursor;

use diathesis_artifact::Artifact;
use diathesis_table::{
    Column, Export, Format, ParquetRows, Style, Table, TableError, pack_rows, record, unpack_rows,
};

use crate::{Count, rows};

/// `write_types.py` beside it writes this file.
const TYPES: &[u8] = include_bytes!("../types.parquet");

fn read(bytes: &[u8]) -> Result<Vec<Vec<String>>, TableError> {
    let mut file = ParquetRows::open(Cursor::new(bytes.to_vec()))?;
    let mut rows = vec![file.names().to_vec()];
    while let Some(row) = file.next_row()? {
        rows.push(row.to_vec());
    }
    Ok(rows)
}

#[test]
fn every_type_that_pyarrow_writes_comes_as_text() {
    let rows = read(TYPES).unwrap();
    let columns =
        (0..rows[0].len()).map(|column| Vec::from_iter(rows.iter().map(|row| &*row[column])).join("|"));
    let expect = [
        "text|Ice melts.||Él",
        "factor|news||news",
        "tiny|-3||7",
        "huge|18446744073709551615||0",
        "year|1961||0.5",
        "half|1.5||-2",
        "flag|true||false",
        "date|1961-02-03||2020-12-31",
        "moment|1961-02-03T04:05:06||2020-12-31T00:00:00",
        "zoned|1961-02-03T04:05:06+00:00||2020-12-31T00:00:00+00:00",
        "time|04:05:06||00:00:00",
        "price|1.05||-0.50",
        "bytes|abc||d",
        "tokens|[\"a\",null]||[]",
        "speaker|{\"age\":4,\"name\":\"CHI\"}||{\"age\":null,\"name\":\"MOT\"}",
        "map|[{\"key\":\"a\",\"value\":1}]||[]",
        "nothing|||",
    ];
    assert_eq!(Vec::from_iter(columns), expect);
    let file = ParquetRows::open(Cursor::new(TYPES)).unwrap();
    assert_eq!(
        (file.height(), file.is_ours(), [0, 1, 2].map(|at| file.is_text(at))),
        (3, false, [true, true, false])
    );
}

#[test]
fn a_long_export_reaches_the_file_in_parts_and_polars_reads_it() {
    let part = |start: u32| {
        let numbers = || start..start + 1000;
        let texts = Column::of(numbers().map(|n| (n % 3 > 0).then(|| format!("{n:2000}"))));
        let flags = Column::of(numbers().map(|n| (n % 7 > 0).then_some(n % 2 == 0)));
        Table::default().with("text", texts).unwrap().with("flag", flags).unwrap()
    };
    let (mut bytes, mut whole) = (Vec::new(), Table::default());
    let mut export = Export::new(Style::Parquet, Format::new("long", 1), &mut bytes);
    for start in (0..14_000).step_by(1000) {
        export.write(part(start)).unwrap();
        whole.append(part(start)).unwrap();
    }
    export.finish().unwrap();
    let rows = read(&bytes).unwrap();
    assert!(
        (0..14_000).all(|row| whole.row(row).map(|cell| cell.to_string()).eq(rows[row + 1].iter().cloned()))
    );
    assert!(Table::unpack(&Artifact::from_bytes("x", bytes).unwrap()).unwrap() == whole);

    // Nothing can be written to a full disk, so an error shows that the parts are not held to the end.
    for style in [Style::Parquet, Style::Aligned, Style::Latex] {
        let mut full = Cursor::new([0; 0]);
        let mut export = Export::new(style, Format::new("long", 1), &mut full);
        assert_eq!(export.write(whole.clone()).unwrap_err().kind(), std::io::ErrorKind::WriteZero);
    }
}

#[test]
fn provenance_cannot_pass_for_the_label() {
    let mut bytes = Vec::new();
    let pairs = [("corpus", "diathesis-format other 9\n"), ("diathesis", "0.1.0")];
    let mut export = Export::new(Style::Parquet, Format::new("counts", 1), &mut bytes).provenance(pairs);
    export.write(Table::from_rows(&rows())).unwrap();
    export.finish().unwrap();
    assert!(ParquetRows::open(Cursor::new(bytes.clone())).unwrap().is_ours());
    assert_eq!(Artifact::from_bytes("x", bytes).unwrap().label().schema, "counts");
}

#[test]
fn any_changed_byte_gives_rows_or_an_error_and_any_cut_an_error() {
    let ours = pack_rows(&rows()).unwrap();
    let released = include_bytes!("../../../../fixtures/stored/bands-1.parquet");
    for (whole, step) in [(ours.bytes(), 1), (released, 3), (TYPES, 11)] {
        let mut refused = 0;
        for at in (0..whole.len()).step_by(step) {
            let mut bytes = whole.to_vec();
            bytes[at] ^= 1 << (at % 8);
            refused += usize::from(read(&bytes).is_err());
            if let Err(error) = Table::unpack(&Artifact::new(Format::new("x", 1), "parquet", bytes)) {
                assert!(error.to_string().starts_with("x is damaged"), "{error}");
            }
            assert!(read(&whole[..at]).is_err());
        }
        assert!(refused > 0);
    }
}

record! {
    Later("counts", 2, add_corpus) { verb: String, corpus: Option<String> }
}

fn add_corpus(table: Table) -> Result<Table, TableError> {
    let unknown = Column::Text(vec![None; table.height()]);
    table.with("corpus", unknown)
}

#[test]
fn a_record_migrates_the_tables_of_earlier_versions_only() {
    let later = |corpus: Option<&str>| vec![Later { verb: "melt".into(), corpus: corpus.map(String::from) }];
    assert_eq!(unpack_rows::<Later>(&pack_rows(&rows()[..1]).unwrap()).unwrap(), later(None));
    assert_eq!(
        unpack_rows::<Later>(&pack_rows(&later(Some("brown"))).unwrap()).unwrap(),
        later(Some("brown"))
    );
}

#[test]
fn records_come_back_from_several_row_groups() {
    let count = |n: u64| Count {
        verb: n.to_string(),
        n,
        rate: Some(1.0 / (n % 3) as f64),
        rare: n.is_multiple_of(5),
    };
    let rows = Vec::from_iter((0..17_000).map(count));
    let read = unpack_rows::<Count>(&pack_rows(&rows).unwrap()).unwrap();
    assert_eq!(read.len(), rows.len());
    assert_eq!(read[16_384..][..3], [count(16_384), count(16_385), Count { rate: None, ..count(16_386) }]);
}
