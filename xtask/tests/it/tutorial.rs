//! The tutorial's commands run, and print what the tutorial shows.

use xtask::files::checkout;
use xtask::process::output;

use crate::support::Desk;

#[test]
fn the_tutorial_is_true() {
    let page = std::fs::read_to_string(checkout().join("docs/tutorial.md")).unwrap();
    let (desk, mut printed, mut commands) = (Desk::new(), String::new(), 0);
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", script) => {
                let script = format!("diathesis() {{ \"$PRODUCT\" \"$@\"; }}\n{script}");
                let mut shell = desk.command("bash");
                shell
                    .args(["-e", "-o", "pipefail", "-c", &script])
                    .env("PRODUCT", env!("CARGO_BIN_EXE_xtask"));
                printed = output(&mut shell).unwrap();
                commands += 1;
            }
            ("text", shown) => {
                assert!(printed.contains(shown), "the tutorial shows\n{shown}but got\n{printed}")
            }
            (language, _) => assert_eq!(language, "", "this test runs only `sh` blocks"),
        }
    }
    assert!(commands > 3);
}
