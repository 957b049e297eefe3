//! `cargo xtask reference`: the manual's page of commands, made from their own help.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::{Arg, Command};

use crate::files::checkout;

const INTRODUCTION: &str = "\
# Commands and options

`cargo xtask reference` writes this page from the program's own help, so do not edit it.
`diathesis COMMAND --help` gives more examples, and the [guide](guide.md) shows the commands at work.
Every command takes the [global options](#global-options).
";

/// The committed page.
pub fn path() -> PathBuf {
    checkout().join("docs/commands.md")
}

/// The page for a program. Each option is described once: in the section of its heading if it has one, and else
/// under the first command that takes it.
pub fn page(program: &Command) -> String {
    let commands = Vec::from_iter(program.get_subcommands().filter(|command| !command.is_hide_set()));
    let groups = groups(commands.iter().copied().chain([program]));
    let mut page = INTRODUCTION.to_owned();
    let mut first_with = BTreeMap::new();
    for command in commands {
        let (name, about) = (command.get_name(), command.get_about().unwrap_or_default());
        page += &format!("\n## `{name}`\n\n{}\n\n", sentence(&about.to_string()));
        if let Some(example) = example(command) {
            page += &format!("```sh\n{example}\n```\n\n");
        }
        let mut repeated = Vec::<(&str, Vec<&Arg>)>::new();
        let mut own = Vec::from_iter(shown(command).filter(|argument| argument.get_help_heading().is_none()));
        own.sort_by_key(|argument| !argument.is_positional());
        for argument in own {
            match *first_with.entry(entry(argument)).or_insert(name) {
                first if first == name => page += &entry(argument),
                first => add(&mut repeated, first, argument),
            }
        }
        for (first, arguments) in repeated {
            page += &format!("- {}: as for {}.\n", names(&arguments), link(first));
        }
        let shared = Vec::from_iter(groups.iter().filter_map(|(heading, all)| taken(command, heading, all)));
        if !shared.is_empty() {
            page += &format!("- Shared options: {}.\n", shared.join("; "));
        }
    }
    for (heading, arguments) in groups {
        page += &format!("\n## {heading}\n\n{}", String::from_iter(arguments.into_iter().map(entry)));
    }
    page.replace("\n\n\n", "\n\n")
}

fn shown(command: &Command) -> impl Iterator<Item = &Arg> {
    command.get_arguments().filter(|argument| !argument.is_hide_set())
}

/// The options under each heading, in the order in which they first come.
fn groups<'a>(commands: impl Iterator<Item = &'a Command>) -> Vec<(&'a str, Vec<&'a Arg>)> {
    let mut groups = Vec::new();
    for argument in commands.flat_map(shown) {
        if let Some(heading) = argument.get_help_heading() {
            add(&mut groups, heading, argument);
        }
    }
    groups
}

fn add<'a>(lists: &mut Vec<(&'a str, Vec<&'a Arg>)>, key: &'a str, argument: &'a Arg) {
    match lists.iter_mut().find(|(known, _)| *known == key) {
        Some((_, list)) if list.iter().any(|known| entry(known) == entry(argument)) => {}
        Some((_, list)) => list.push(argument),
        None => lists.push((key, vec![argument])),
    }
}

/// Which of the options under a heading a command takes, if any.
fn taken(command: &Command, heading: &str, all: &[&Arg]) -> Option<String> {
    let (has, lacks): (Vec<&Arg>, Vec<&Arg>) =
        all.iter().partition(|argument| shown(command).any(|own| entry(own) == entry(argument)));
    match (has.len(), lacks.len()) {
        (0, _) => None,
        (_, 0) => Some(link(heading)),
        (some, others) if some > others => Some(format!("{} except {}", link(heading), names(&lacks))),
        _ => Some(format!("{} (only {})", link(heading), names(&has))),
    }
}

/// The first example of the help, without the remark that may stand beside it.
fn example(command: &Command) -> Option<String> {
    let help = command.get_after_help()?.to_string();
    let line = help.lines().find(|line| line.starts_with("  diathesis "))?;
    line.trim().split("  ").next().map(str::to_owned)
}

fn entry(argument: &Arg) -> String {
    let takes_value = argument.get_action().takes_values();
    let spellings = [
        argument.get_short().map(|letter| format!("-{letter},")),
        argument.get_long().map(|flag| format!("--{flag}")),
        takes_value.then(|| value_name(argument)),
    ];
    let usage = Vec::from_iter(spellings.into_iter().flatten()).join(" ");
    let help = argument.get_help().unwrap_or_default().to_string();
    // The library's options have their default at the end of their help.
    let (help, default) = match help.strip_suffix(']').and_then(|help| help.rsplit_once(" [default: ")) {
        Some((help, default)) => (help, Some(default)),
        None => (&*help, argument.get_default_values().first().and_then(|default| default.to_str())),
    };
    let mut text = sentence(help);
    let values = argument.get_possible_values();
    let values = Vec::from_iter(values.iter().map(|value| format!("`{}`", value.get_name())));
    if takes_value && !values.is_empty() {
        text += &format!(" Values: {}.", values.join(", "));
    }
    if let Some(default) = default {
        text += &format!(" Default: {default}.");
    }
    for alias in argument.get_visible_aliases().unwrap_or_default() {
        text += &format!(" Also `--{alias}`.");
    }
    format!("- `{usage}`: {text}\n")
}

fn value_name(argument: &Arg) -> String {
    let name = argument.get_value_names().and_then(<[_]>::first);
    name.map_or_else(|| argument.get_id().as_str().to_uppercase(), ToString::to_string)
}

fn names(arguments: &[&Arg]) -> String {
    let name = |argument: &&Arg| match argument.get_long() {
        Some(flag) => format!("`--{flag}`"),
        None => format!("`{}`", value_name(argument)),
    };
    Vec::from_iter(arguments.iter().map(name)).join(", ")
}

fn link(heading: &str) -> String {
    format!("[{heading}](#{})", heading.to_lowercase().replace(' ', "-"))
}

/// A line of help as Markdown.
fn sentence(help: &str) -> String {
    format!("{}.", help.replace('*', "\\*").replace('<', "\\<"))
}
