//! Lists of tokens or sentences, as the text of one cell.

use serde_json::Value;

/// Items parted by spaces or, if they are sentences, by blank lines. A token may be two words, as *New York* is.
pub(crate) fn join_items(items: &[String]) -> String {
    let sentences = items.iter().filter(|item| item.trim().contains(' ')).count();
    let has_long = items.iter().any(|item| item.split_whitespace().nth(2).is_some());
    items.join(if has_long || sentences * 2 >= items.len() { "\n\n" } else { " " })
}

/// The text of a list of lists of strings. Each inner list is a sentence, or a word with its tag.
pub(super) fn join_lists(lists: &[Value]) -> Option<String> {
    if let Some(tagged) = tagged(lists) {
        return Some(tagged);
    }
    let sentence = |list: &Value| {
        let items = list.as_array()?;
        let words: Option<Vec<String>> = items.iter().map(|item| Some(item.as_str()?.to_owned())).collect();
        words.map(|words| join_items(&words)).or_else(|| join_lists(items))
    };
    let sentences = lists.iter().filter(|list| !list.is_null()).map(sentence);
    Some(sentences.collect::<Option<Vec<_>>>()?.join("\n\n"))
}

/// `word/TAG` for each list, if all are as long and have a tag in the same place after their word.
fn tagged(lists: &[Value]) -> Option<String> {
    let width = lists.first()?.as_array()?.len();
    let is_even = lists.iter().all(|list| list.as_array().is_some_and(|items| items.len() == width));
    let holds_tags = |&place: &usize| {
        let tags = || lists.iter().map(|list| list[place].as_str());
        tags().all(|tag| tag.is_some_and(|tag| !tag.contains(char::is_lowercase)))
            && tags().flatten().any(|tag| tag.matches(char::is_uppercase).count() > 1)
    };
    // One list alone is a sentence, whatever capitals it has.
    let place = (1..width).filter(|_| is_even && (lists.len() > 1 || width == 2)).find(holds_tags)?;
    let word = |list: &Value| Some(format!("{}/{}", list[0].as_str()?, list[place].as_str()?));
    Some(lists.iter().map(word).collect::<Option<Vec<_>>>()?.join(" "))
}
