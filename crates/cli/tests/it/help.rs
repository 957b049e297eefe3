//! Help, the version, completions and colour.

use crate::support::Sandbox;

#[test]
fn every_command_has_an_example_and_a_completion() {
    let sandbox = Sandbox::new();
    let completions = sandbox.ok(&["completions", "fish"]).0;
    for command in diathesis::command().get_subcommands().filter(|command| !command.is_hide_set()) {
        let name = command.get_name();
        assert!(sandbox.ok(&[name, "--help"]).0.contains(&format!("  diathesis {name}")), "{name}");
        assert!(completions.contains(&format!("-a \"{name}\"")), "{name}");
    }
}

#[test]
fn the_version_is_the_package_s() {
    assert_eq!(Sandbox::new().ok(&["--version"]).0, concat!("diathesis ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn no_color_turns_colour_off() {
    for (no_color, is_coloured) in [("", true), ("1", false)] {
        let sandbox = Sandbox::new();
        let help = sandbox.command(&["--help"]).env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output();
        assert_eq!(help.unwrap().stdout.contains(&0x1b), is_coloured);
    }
}
