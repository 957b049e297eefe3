//! Recognises the web and e-mail addresses that spaCy's `url_match` pattern does, in linear time.

use crate::characters::{is_decimal, is_letter};
use crate::pattern::Class;

pub(super) struct Addresses {
    /// The letters of a top-level domain.
    lower_case: Class,
}

impl Addresses {
    pub fn new(domain_letters: &str) -> Option<Self> {
        Some(Self { lower_case: Class::parse(domain_letters)? })
    }

    /// Whether `text`, which has no white space, is a host with perhaps a scheme, a user, a port and a path.
    pub fn matches(&self, text: &str) -> bool {
        if !text.contains('.') {
            return false;
        }
        let after_scheme =
            text.split_once("://").filter(|(scheme, _)| is_scheme(scheme)).map(|(_, rest)| rest);
        let after_users = text.match_indices('@').filter(|(at, _)| *at > 0).map(|(at, _)| &text[at + 1..]);
        [text].into_iter().chain(after_scheme).chain(after_users).any(|rest| self.starts_with_host(rest))
    }

    fn starts_with_host(&self, text: &str) -> bool {
        let (host, mut rest) = text.split_at(text.find([':', '/', '?', '#', '@']).unwrap_or(text.len()));
        if let Some(port) = rest.strip_prefix(':') {
            rest = port.trim_start_matches(is_decimal);
            if !has_length(&port[..port.len() - rest.len()], 2, 5) {
                return false;
            }
        }
        (rest.is_empty() || rest.starts_with(['/', '?', '#']))
            && (self.is_domain(host) || is_public_number(host))
    }

    fn is_domain(&self, host: &str) -> bool {
        host.rsplit_once('.').is_some_and(|(labels, top)| {
            has_length(top, 2, 63)
                && top.chars().all(|letter| self.lower_case.contains(letter))
                && labels.split('.').all(is_label)
        })
    }
}

fn has_length(text: &str, least: usize, most: usize) -> bool {
    (least..=most).contains(&text.chars().count())
}

fn is_scheme(text: &str) -> bool {
    let allowed =
        |character: char| is_letter(character) || character.is_numeric() || "_+-.".contains(character);
    has_length(text, 2, usize::MAX) && text.chars().all(allowed)
}

fn is_label(text: &str) -> bool {
    let plain =
        |character: char| character.is_ascii_alphanumeric() || ('\u{a1}'..='\u{ffff}').contains(&character);
    has_length(text, 1, 64)
        && text.starts_with(plain)
        && text.ends_with(plain)
        && text.chars().all(|character| plain(character) || "_-".contains(character))
}

/// Whether `host` is an IPv4 address outside the private ranges. Only its middle parts may start with a zero.
fn is_public_number(host: &str) -> bool {
    let number = |part: &str, padded: bool| {
        let plain = part.bytes().all(|byte| byte.is_ascii_digit())
            && (!part.starts_with('0') || padded && part.len() < 3);
        part.parse::<u8>().ok().filter(|_| plain)
    };
    let mut parts = host.split('.');
    let numbers = [false, true, true, false].map(|padded| number(parts.next()?, padded));
    let [Some(first @ 1..=223), Some(second), Some(_), Some(1..=254)] = numbers else { return false };
    parts.next().is_none()
        && !matches!((first, second), (10 | 127, _) | (169, 254) | (192, 168) | (172, 16..=31))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(texts: &str, expect: bool) {
        let addresses = Addresses::new(r"[a-z\u00e9]").unwrap();
        for text in texts.split(' ') {
            assert_eq!(addresses.matches(text), expect, "{text}");
        }
    }

    #[test]
    fn addresses_are_recognised() {
        check("example.org a-b.example.org/x?y#z svn+ssh://example.org:80 me:pw@example.org a@b@c.de", true);
        check("end.then café.été 203.0.113.7 203.00.113.7:8080/ 172.32.0.1 example.org/@", true);
    }

    #[test]
    fn other_text_is_not() {
        check(
            "example end.Then a.b a..org -a.org a-.org @a.org a.org@ a.org:8 a.org:123456 a.org:80x",
            false,
        );
        check(
            "h://a.org 10.0.0.1 172.16.0.1 192.168.1.1 224.0.0.1 1.2.3 1.2.3.4.5 1.2.3.0 01.2.3.4 1.256.3.4",
            false,
        );
        check(&format!("{}.org", "a".repeat(65)), false);
    }
}
