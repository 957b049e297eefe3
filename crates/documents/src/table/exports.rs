//! The shapes in which sites and apps export text, made into plain records.

use diathesis_decode::lists;
use diathesis_sheet::is_text_heading;
use serde_json::Value;

/// The types of the pieces of rich text that stand within a line.
const STYLES: &str = "plain bold italic underline strikethrough spoiler code link text_link mention \
                      mention_name hashtag cashtag email phone bot_command custom_emoji";

/// How many bytes stand before the JSON: lines of comment, or a Twitter archive's `window.YTD.tweets.part0 =`.
pub(super) fn preamble_length(head: &str) -> usize {
    let is_comment = |line: &&str| line.starts_with("//") || line.starts_with('#');
    let comments = head.split_inclusive('\n').take_while(is_comment).map(str::len).sum();
    let is_name = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '.' | '_' | ' ');
    let rest = head.strip_prefix("window.YTD.").map(|rest| rest.trim_start_matches(is_name));
    rest.and_then(|rest| rest.strip_prefix('=')).map_or(comments, |json| head.len() - json.len())
}

/// Joins the pieces of rich text, and turns each of Reddit's listings into the list of its records.
pub(super) fn simplify(value: &mut Value) {
    if let Some(records) = listing(value) {
        *value = Value::Array(records);
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(simplify),
        Value::Object(members) => {
            for (key, member) in members {
                match member.as_array().and_then(|pieces| rich_text(key, pieces)) {
                    Some(text) => *member = Value::String(text),
                    None => simplify(member),
                }
            }
        }
        _ => {}
    }
}

fn listing(value: &mut Value) -> Option<Vec<Value>> {
    value.get("kind").filter(|kind| *kind == "Listing")?;
    let children = value.get_mut("data")?.get_mut("children")?.as_array_mut()?;
    let record = |mut child: Value| child.get_mut("data").map(Value::take).unwrap_or(child);
    Some(children.drain(..).map(record).collect())
}

/// The text of a list such as `["It ", {"type": "bold", "text": "sank"}, "."]`.
fn rich_text(key: &str, pieces: &[Value]) -> Option<String> {
    let is_styled = |piece: &Value| piece["type"].as_str().is_some_and(|style| lists(STYLES, style));
    // Within one line, two plain pieces would have been one.
    let has_lines = pieces.windows(2).any(|pair| pair.iter().all(|piece| piece["type"] == "plain"));
    let is_rich = !has_lines
        && pieces.iter().any(|piece| piece["text"].is_string())
        && (pieces.iter().any(Value::is_string)
            || (is_text_heading(key, None) && pieces.iter().all(is_styled)));
    is_rich.then(|| pieces.iter().filter_map(|piece| piece.as_str().or(piece["text"].as_str())).collect())
}
