//! Grouping and joining.

use diathesis_table::{Column, Join, Style, Table};

use crate::{rows, text};

fn classes() -> Table {
    let column = |cells: [Option<&str>; 3]| Column::of(cells.map(|cell| cell.map(String::from)));
    let verbs = Table::default().with("verb", column([Some("melt"), None, Some("melt")])).unwrap();
    verbs.with("class", column([Some("45.4"), Some("none"), Some("45.1")])).unwrap()
}

#[test]
fn groups_come_in_order_and_empty_cells_are_left_out() {
    let sums = |table: Table| text(&table.sum_by(&["verb"], &["n", "rare"]).unwrap(), Style::Csv);
    assert_eq!(sums(Table::from_rows(&rows())), "verb,n,rare\nhop,0,1\nmelt,12,1\n");
    assert_eq!(sums(Table::from_rows(&rows()[..0])), "verb,n,rare\n");
    let classes = classes().with("n", Column::of([1_u32; 3])).unwrap();
    assert_eq!(text(&classes.sum_by(&["verb"], &["n"]).unwrap(), Style::Csv), "verb,n\nmelt,2\n,1\n");
    assert!(classes.sum_by(&["verb"], &["class"]).is_err());
    assert!(classes.sum_by(&[], &["n"]).is_err());
}

#[test]
fn a_split_keeps_the_order_of_groups_and_rows() {
    let parts = Table::from_rows(&rows()).split_by(&["verb"]).unwrap();
    assert_eq!(
        Vec::from_iter(parts.iter().map(|part| part.values::<u64>("n").unwrap())),
        [vec![9, 3], vec![0]]
    );
    assert_eq!(classes().head(0).split_by(&["verb"]).unwrap(), []);
}

#[test]
fn joins_keep_the_order_of_both_tables() {
    let counts = Table::from_rows(&rows()).select(&["verb", "n"]).unwrap();
    let check = |other: Table, join, expect: &str| {
        let joined = counts.join(&other, &["verb"], join).unwrap();
        assert_eq!(text(&joined, Style::Csv), format!("verb,n,class\n{expect}"));
    };
    check(classes(), Join::Inner, "melt,9,45.4\nmelt,9,45.1\nmelt,3,45.4\nmelt,3,45.1\n");
    check(classes(), Join::Left, "melt,9,45.4\nmelt,9,45.1\nhop,0,\nmelt,3,45.4\nmelt,3,45.1\n");
    check(classes().head(0), Join::Left, "melt,9,\nhop,0,\nmelt,3,\n");
    check(classes().head(0), Join::Inner, "");
    assert!(counts.join(&counts, &["verb"], Join::Left).is_err());
}
