//! No two modules of a crate import each other, directly or through others.
//!
//! A module is a file. A name that is re-exported counts for the file that defines it, and tests do not count.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path from its crate's root, or a path in code.
type Names = Vec<String>;

#[derive(Default)]
struct Module {
    /// The paths that it uses, and those that it only hands on.
    used: Vec<Names>,
    exported: Vec<Names>,
}

/// The code's names and marks, without comments, the insides of strings, and the tests at its end.
fn tokens(code: &str) -> Vec<&str> {
    let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let mut tokens = Vec::new();
    for mut rest in lines.flat_map(|line| line.split('"').step_by(2)) {
        while let Some(first) = rest.chars().next() {
            let name =
                rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(rest.len());
            let length = if rest.starts_with("::") { 2 } else { name.max(first.len_utf8()) };
            tokens.extend((!first.is_whitespace()).then_some(&rest[..length]));
            rest = &rest[length..];
        }
    }
    tokens
}

/// Takes a path off the front, and adds each that its braces spell.
fn take_paths(tokens: &mut &[&str], mut path: Names, found: &mut Vec<Names>) {
    while let Some(&token) = tokens.split_off_first() {
        if token == "{" {
            while tokens.first().is_some_and(|&next| next != "}") {
                take_paths(tokens, path.clone(), found);
                while tokens.first().is_some_and(|&next| next != "}")
                    && tokens.split_off_first() != Some(&",")
                {}
            }
            tokens.split_off_first();
            return;
        }
        path.push(token.to_owned());
        if tokens.first() != Some(&"::") {
            break;
        }
        tokens.split_off_first();
    }
    found.push(path);
}

fn module(code: &str) -> Module {
    let (all, mut module) = (tokens(code), Module::default());
    let mut rest = &all[..];
    while !rest.is_empty() {
        match (&all[..all.len() - rest.len()], rest) {
            ([.., "pub" | ")", "use"], _) => take_paths(&mut rest, Names::new(), &mut module.exported),
            ([.., "(", "in"], _) => take_paths(&mut rest, Names::new(), &mut Vec::new()),
            (_, [name, "::", ..]) if name.starts_with(char::is_lowercase) => {
                take_paths(&mut rest, Names::new(), &mut module.used);
            }
            _ => rest = &rest[1..],
        }
    }
    module
}

fn read_modules(folder: &Path, above: &Names, modules: &mut BTreeMap<Names, Module>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let own = [&above[..], &[name.to_owned()]].concat();
        if path.is_dir() {
            read_modules(&path, &own, modules);
        } else if path.extension().is_some_and(|ending| ending == "rs") && name != "tests" {
            let is_root = name == "mod"
                || (above.is_empty() && (name == "lib" || !folder.join("lib.rs").exists() && name == "main"));
            modules.insert(
                if is_root { above.clone() } else { own },
                module(&fs::read_to_string(path).unwrap()),
            );
        }
    }
}

/// The module that defines what a path names, as seen from the module `at`.
fn resolve(modules: &BTreeMap<Names, Module>, mut at: Names, path: &[String], depth: usize) -> Option<Names> {
    for (index, name) in path.iter().enumerate() {
        let child = [&at[..], std::slice::from_ref(name)].concat();
        match &**name {
            "crate" => at.clear(),
            "super" => _ = at.pop(),
            "self" => {}
            _ if modules.contains_key(&child) && (index + 1 < path.len() || !defers(modules, &at, name)) => {
                at = child
            }
            _ if index == 0 => return None,
            _ => {
                let Module { used, exported } = modules.get(&at)?;
                let import =
                    exported.iter().chain(used).find(|import| import.last() == Some(name) && depth < 10);
                return import.map_or(Some(at.clone()), |import| resolve(modules, at, import, depth + 1));
            }
        }
    }
    Some(at)
}

/// Whether a module hands on a function that has the name of one of its children.
fn defers(modules: &BTreeMap<Names, Module>, at: &Names, name: &String) -> bool {
    modules.get(at).is_some_and(|module| module.exported.iter().any(|path| path.last() == Some(name)))
}

/// Each import that lies on a circle.
fn circles(modules: &BTreeMap<Names, Module>) -> BTreeSet<String> {
    let imports = |(name, module): (&Names, &Module)| {
        let others = module.used.iter().filter_map(|path| resolve(modules, name.clone(), path, 0));
        (name.clone(), BTreeSet::from_iter(others.filter(|other| other != name)))
    };
    let imports: BTreeMap<Names, BTreeSet<Names>> = modules.iter().map(imports).collect();
    let leads = |from: &Names, to: &Names| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![from]);
        while let Some(next) = open.pop() {
            open.extend(imports.get(next).into_iter().flatten().filter(|&other| seen.insert(other)));
        }
        seen.contains(to)
    };
    let pairs = imports.iter().flat_map(|(name, others)| others.iter().map(move |other| (name, other)));
    let shown = |name: &Names| if name.is_empty() { "(root)".to_owned() } else { name.join("::") };
    pairs
        .filter(|(name, other)| leads(other, name))
        .map(|(name, other)| format!("{} -> {}", shown(name), shown(other)))
        .collect()
}

#[test]
fn a_circle_is_found_through_a_re_export() {
    let files = [
        ("", "pub use a::A; pub use c::C;"),
        ("a", "use crate::{C, b::{self, B}};"),
        ("b", "fn f(_: super::A) {}"),
        ("c", ""),
    ];
    let modules =
        files.map(|(name, code)| (name.split_terminator("::").map(String::from).collect(), module(code)));
    assert_eq!(Vec::from_iter(circles(&modules.into())), ["a -> b", "b -> a"]);
}

#[test]
fn no_two_modules_import_each_other() {
    let crates = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates")).unwrap();
    let mut found = Vec::new();
    for folder in crates.map(|entry| entry.unwrap().path()).filter(|folder| folder.join("src").is_dir()) {
        let mut modules = BTreeMap::new();
        read_modules(&folder.join("src"), &Names::new(), &mut modules);
        let name = folder.file_name().unwrap().display();
        found.extend(circles(&modules).into_iter().map(|import| format!("{name}: {import}")));
    }
    assert!(found.is_empty(), "these imports lie on circles:\n{}", found.join("\n"));
}
