//! The guide's commands run, and print what the guide shows.

use std::fs;
use std::path::Path;

use diathesis::{Column, Table};
use diathesis_assets::Assets;
use diathesis_table::{Export, Format, Style};
use xtask::files::checkout;
use xtask::process::output;

use crate::support::Desk;

/// Stands in for the reader, who finds every token right.
fn fill_in(sheet: &Path) {
    let mut tabs = diathesis_sheet::read_tabs(&fs::read(sheet).unwrap(), 1 << 24, |_| 0).unwrap();
    let tokens: Vec<_> = tabs.remove(0).rows.into_iter().skip(1).map(|row| row.cell(0).to_owned()).collect();
    let labels = Column::of(tokens.iter().map(|_| "ok".to_owned()));
    let table = Table::default().with("token", Column::of(tokens)).unwrap().with("checked", labels).unwrap();
    let mut file = fs::File::create(sheet).unwrap();
    let mut export = Export::new(Style::Xlsx, Format::new("sheet", 1), &mut file);
    export.write(table).and_then(|()| export.finish()).unwrap();
}

/// The same for a table that is aligned on a terminal and for the CSV that a pipe gets.
fn words(text: &str) -> String {
    let pieces = text.split([' ', '\n', ',', '"']).filter(|piece| !piece.is_empty());
    let rounded = |piece: &str| piece.parse().map_or(piece.to_owned(), |number: f64| format!("{number:.3}"));
    format!(" {} ", Vec::from_iter(pieces.map(rounded)).join(" "))
}

#[test]
#[ignore = "needs nltk:state_union and nltk:brown"]
fn the_guide_is_true() {
    let page = fs::read_to_string(checkout().join("docs/guide.md")).unwrap();
    let (desk, mut printed, mut all) = (Desk::new(), String::new(), String::new());
    let speeches = Assets::from_env().corpus("state_union").unwrap().path;
    output(desk.command("cp").arg("-r").arg(speeches).arg("texts")).unwrap();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("csv", list) => fs::write(desk.path().join("verbs.csv"), list).unwrap(),
            ("sh", script) => {
                let script = format!("diathesis() {{ \"$PRODUCT\" \"$@\"; }}\n{script}");
                let mut shell = desk.command("bash");
                shell
                    .args(["-e", "-o", "pipefail", "-c", &script])
                    .env("PRODUCT", env!("CARGO_BIN_EXE_xtask"));
                printed = output(&mut shell).unwrap();
                all += &printed;
                if script.contains("diathesis review") {
                    fill_in(&desk.path().join("sheet.xlsx"));
                }
            }
            ("text", shown) => {
                assert!(words(&printed).contains(&words(shown)), "the guide shows\n{shown}but got\n{printed}")
            }
            (language, _) => assert_eq!(language, "", "this test runs only `sh` blocks"),
        }
    }
    assert!(all.contains("tokens was checked") && all.contains("Please cite:"), "{all}");
    let read = |name| fs::read_to_string(desk.path().join(name)).unwrap();
    assert!(read("norms.svg").to_lowercase().contains("corrected") && read("norms.html").contains("believe"));
    let rows = |name| read(name).lines().count() - 1;
    assert_eq!(["help.csv", "decades.csv", "stimuli.csv"].map(rows), [1, 7, 32]);
    assert!(rows("tokens.csv") > 300 && rows("brown.csv") > 20);
    assert_eq!(read("help.svg").matches("<circle").count(), 7);
    assert!(read("brown.svg").contains("clause"));
}
