//! Tags in text that need not be well formed, and what several kinds of markup share.

use diathesis_decode::{Encoding, lists};
use html_escape::decode_html_entities;
use quick_xml::events::attributes::Attributes;

/// The elements of HTML that part paragraphs.
pub(super) const BLOCKS: &str = "address article aside blockquote body caption center dd details dialog div dl dt \
                                 fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend \
                                 li main menu nav ol p pre section summary table td th tr ul";

/// Those that stand within a sentence.
pub(super) const INLINE: &str =
    "a abbr b big cite code em font i img mark q s small span strong sub sup tt u wbr";

/// A piece of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Piece<'a> {
    Text(&'a str),
    Open {
        name: &'a str,
        attributes: &'a str,
    },
    Close(&'a str),
    /// A comment or declaration.
    Other,
}

/// The tags that `is_tag` accepts by their name, and the text between them.
pub(crate) fn pieces<'a>(
    mut rest: &'a str,
    is_tag: impl Fn(&str) -> bool,
) -> impl Iterator<Item = Piece<'a>> {
    std::iter::from_fn(move || {
        let first =
            rest.match_indices('<').find_map(|(start, _)| Some((start, tag(&rest[start..], &is_tag)?)));
        let (piece, length) = match first {
            Some((0, tag)) => tag,
            _ if rest.is_empty() => return None,
            first => {
                let length = first.map_or(rest.len(), |(start, _)| start);
                (Piece::Text(&rest[..length]), length)
            }
        };
        rest = &rest[length..];
        Some(piece)
    })
}

/// The attributes of each element of this name, whatever its prefix.
pub(crate) fn elements<'a>(xml: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    pieces(xml, move |found| found.rsplit(':').next() == Some(name)).filter_map(|piece| match piece {
        Piece::Open { attributes, .. } => Some(attributes),
        _ => None,
    })
}

/// The tag at the start of some text, with its length.
fn tag<'a>(text: &'a str, is_tag: &impl Fn(&str) -> bool) -> Option<(Piece<'a>, usize)> {
    let end = 1 + text[1..].find(['<', '>'])?;
    let inner = text[..=end].strip_suffix('>')?.get(1..)?;
    if inner.starts_with(['!', '?']) {
        return Some((Piece::Other, end + 1));
    }
    let named = inner.strip_prefix('/').unwrap_or(inner).trim_end_matches('/');
    let (name, attributes) = named.split_once(char::is_whitespace).unwrap_or((named, ""));
    let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-' | ':' | '.'));
    let piece = if inner.starts_with('/') { Piece::Close(name) } else { Piece::Open { name, attributes } };
    (is_name && is_tag(name)).then_some((piece, end + 1))
}

/// Whether a name is that of an element of HTML that people leave in text.
pub(super) fn is_html(name: &str) -> bool {
    lists(INLINE, name) || lists(BLOCKS, name) || name.eq_ignore_ascii_case("br")
}

/// Each attribute's name and value.
pub(super) fn attributes(text: &str) -> Vec<(&str, String)> {
    let mut all = Attributes::html(text, 0);
    let valid = all.with_checks(false).map_while(Result::ok).take(crate::limits::COLUMNS);
    valid.map(|attribute| (attribute.key.0, decode_html_entities(&attribute.value).into_owned())).collect()
}

/// The value of the first of these attributes that is there.
pub(crate) fn attribute(text: &str, names: &[&str]) -> Option<String> {
    let all = attributes(text);
    let value = |name: &&str| all.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    names.iter().find_map(value).map(|(_, value)| value.clone())
}

/// The text from the first element on, past any declarations and comments.
pub(super) fn after_prolog(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let has_subset =
            || text.find('[').is_some_and(|subset| text.find('>').is_some_and(|end| subset < end));
        let end = match text.as_bytes() {
            [b'<', b'!', b'-', b'-', ..] => "-->",
            [b'<', b'!', ..] if has_subset() => "]>",
            [b'<', b'!' | b'?', ..] => ">",
            _ => return text,
        };
        text = text.split_once(end).map_or("", |(_, rest)| rest);
    }
}

/// The name of the element that starts a file, without its prefix.
pub(super) fn root(head: &str) -> Option<&str> {
    let name = after_prolog(head)
        .strip_prefix('<')?
        .split(|next: char| next.is_whitespace() || matches!(next, '>' | '/'))
        .next()?;
    name.rsplit(':').next()
}

/// The encoding that an XML declaration or a `<meta>` names, unless that is a form of Unicode.
pub(crate) fn declared_encoding(head: &str) -> Option<Encoding> {
    let start = head[..head.floor_char_boundary(2048)].to_ascii_lowercase();
    let (_, rest) = start.split_once("encoding=").or_else(|| start.split_once("charset="))?;
    let name = rest.trim_start_matches(['"', '\'']).split(['"', '\'', '>', ' ', ';', '/']).next()?;
    name.parse().ok().filter(|_| !name.starts_with("utf"))
}
