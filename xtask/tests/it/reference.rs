//! The manual's page of commands.

use std::fs;

use clap::{Arg, ArgAction, Command};
use xtask::reference;

#[test]
fn the_page_of_commands_is_current() {
    let stored = fs::read_to_string(reference::path()).unwrap().replace("\r\n", "\n");
    assert!(stored == reference::page(&diathesis::command()), "run `cargo xtask reference`");
}

#[test]
fn the_page_of_commands_describes_each_option_once() {
    let flag = |name: &'static str| Arg::new(name).long(name).help(format!("Sets {name}"));
    let shared = |name| flag(name).action(ArgAction::SetTrue).help_heading("Shared ones");
    let size = flag("size").value_parser(["s", "l"]).default_value("s");
    let program = Command::new("diathesis").subcommands([
        Command::new("all").about("Takes all").args(["a", "b", "c"].map(shared)).arg(size.clone()),
        Command::new("most").about("Takes most").args(["a", "b"].map(shared)).arg(size),
        Command::new("one").about("Takes one").args([shared("c"), flag("secret").hide(true)]),
    ]);
    let expected = "
## `all`

Takes all.

- `--size SIZE`: Sets size. Values: `s`, `l`. Default: s.
- Shared options: [Shared ones](#shared-ones).

## `most`

Takes most.

- `--size`: as for [all](#all).
- Shared options: [Shared ones](#shared-ones) except `--c`.

## `one`

Takes one.

- Shared options: [Shared ones](#shared-ones) (only `--c`).

## Shared ones

- `--a`: Sets a.
- `--b`: Sets b.
- `--c`: Sets c.
";
    let page = reference::page(&program);
    assert!(page.ends_with(expected), "{page}");
}
