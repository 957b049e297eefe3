//! The tutorial's commands run, and print what the tutorial shows.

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

#[test]
#[ignore = "needs nltk:state_union"]
fn the_tutorial_is_true() {
    let page = fs::read_to_string(checkout().join("docs/tutorial.md")).unwrap();
    let (desk, mut printed) = (Desk::new(), String::new());
    let speeches = Assets::from_env().corpus("state_union").unwrap().path;
    output(desk.command("cp").arg("-r").arg(speeches).arg("texts")).unwrap();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", script) => {
                let script = format!("diathesis() {{ \"$PRODUCT\" \"$@\"; }}\n{script}");
                let mut shell = desk.command("bash");
                shell
                    .args(["-e", "-o", "pipefail", "-c", &script])
                    .env("PRODUCT", env!("CARGO_BIN_EXE_xtask"));
                printed = output(&mut shell).unwrap();
                if script.contains("diathesis review") {
                    fill_in(&desk.path().join("sheet.xlsx"));
                }
            }
            ("text", shown) => {
                assert!(printed.contains(shown.trim_end()), "the tutorial shows\n{shown}but got\n{printed}")
            }
            (language, _) => assert_eq!(language, "", "this test runs only `sh` blocks"),
        }
    }
    assert!(printed.contains("tokens was checked") && printed.contains("Please cite:"), "{printed}");
    let read = |name| fs::read_to_string(desk.path().join(name)).unwrap();
    assert!(read("norms.svg").to_lowercase().contains("corrected") && read("norms.html").contains("believe"));
}
