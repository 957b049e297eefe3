//! A command as the user writes it, and its words.
//!
//! Single and double quotation marks group words everywhere. On Windows a backslash is part of a path, and so
//! escapes nothing.

/// Takes the place of a backslash while `shlex` splits. No command can hold it.
const STAND_IN: &str = "\0";

/// The words of a command, unless a quotation mark is left open.
pub fn split_command(line: &str) -> Option<Vec<String>> {
    if cfg!(unix) {
        return shlex::split(line);
    }
    let words = shlex::split(&line.replace('\\', STAND_IN))?;
    Some(words.iter().map(|word| word.replace(STAND_IN, "\\")).collect())
}

/// A word as [`split_command`] reads it back.
pub fn quoted(word: &str) -> String {
    if cfg!(unix) {
        return shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into);
    }
    if !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || r"\/:._-+".contains(letter))
    {
        return word.to_owned();
    }
    format!(r#""{}""#, word.replace('"', r#""'"'""#))
}
