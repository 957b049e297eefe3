//! What all tables share.
//!
//! `#` starts a comment, and an indented line goes on with the one above. `{name} = a b c` defines a set. A word with
//! `{name}` in it then stands for one word for each member; a set that comes twice is the same member twice.

use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Sets(FxHashMap<String, Vec<String>>);

impl Sets {
    /// All that a word stands for, or nothing if it names an unknown set. The member `_` is the empty string.
    pub fn expand(&self, word: &str) -> Option<Vec<String>> {
        let Some(start) = word.find('{') else { return Some(vec![word.to_owned()]) };
        let name = &word[start..=start + word[start..].find('}')?];
        let each =
            |member: &String| self.expand(&word.replace(name, if member == "_" { "" } else { member }));
        Some(self.0.get(name)?.iter().map(each).collect::<Option<Vec<_>>>()?.concat())
    }

    pub fn expand_all<'a>(&self, words: impl Iterator<Item = &'a str>) -> Option<Vec<String>> {
        Some(words.map(|word| self.expand(word)).collect::<Option<Vec<_>>>()?.concat())
    }
}

/// Gives `read` each line that defines no set. An error quotes the first line that gives nothing.
pub(super) fn each_line(table: &str, mut read: impl FnMut(&str, &Sets) -> Option<()>) -> Result<(), String> {
    let mut lines: Vec<String> = Vec::new();
    for line in table.lines().filter_map(|line| line.split('#').next()).filter(|line| !line.trim().is_empty())
    {
        match lines.last_mut().filter(|_| line.starts_with(' ')) {
            Some(last) => last.push_str(line),
            None => lines.push(line.into()),
        }
    }
    let mut sets = Sets::default();
    for line in &lines {
        let done = match line.split_once(" = ").filter(|_| line.starts_with('{')) {
            Some((name, members)) => sets
                .expand_all(members.split_whitespace())
                .map(|members| _ = sets.0.insert(name.into(), members)),
            None => read(line.trim(), &sets),
        };
        done.ok_or_else(|| format!("this line of a built-in table cannot be read: {line}"))?;
    }
    Ok(())
}
