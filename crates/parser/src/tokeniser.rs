//! Cuts text into tokens by a model's rules.
//!
//! Text is cut at white space. Each stretch loses its prefixes and suffixes, and what is left is cut at
//! its infixes. Special cases, such as *don't* and *e.g.*, override all that.

mod address;
mod affixes;
mod wholes;

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use self::address::Addresses;
use self::affixes::Affixes;
use self::wholes::Wholes;
use crate::characters::is_space;
use crate::token::Token;

/// The patterns are regular expressions, of the kinds that [`crate::pattern`] reads.
pub(crate) struct Rules<'a> {
    pub prefixes: &'a str,
    pub suffixes: &'a str,
    pub infixes: &'a str,
    /// The class of letters in a top-level domain.
    pub domain_letters: &'a str,
    /// Starts of words, such as *re-*, whose hyphen is no infix.
    pub bound_prefixes: &'static [&'static str],
    /// The bytes in each token of a special case.
    pub specials: FxHashMap<String, Vec<usize>>,
}

pub(crate) struct Tokeniser {
    prefixes: Affixes,
    suffixes: Affixes,
    infixes: Affixes,
    addresses: Addresses,
    wholes: Option<Wholes>,
    bound_prefixes: &'static [&'static str],
    specials: FxHashMap<String, Vec<usize>>,
    longest_special: usize,
    /// The pieces into which the other rules would break special cases: by the first piece, the rest.
    broken_specials: FxHashMap<String, Vec<Vec<String>>>,
}

impl Tokeniser {
    pub fn new(rules: Rules<'_>) -> Option<Self> {
        let mut tokeniser = Self {
            prefixes: Affixes::forwards(rules.prefixes)?,
            suffixes: Affixes::backwards(rules.suffixes)?,
            infixes: Affixes::forwards(rules.infixes)?,
            addresses: Addresses::new(rules.domain_letters)?,
            wholes: None,
            bound_prefixes: rules.bound_prefixes,
            specials: FxHashMap::default(),
            longest_special: 0,
            broken_specials: FxHashMap::default(),
        };
        rules.specials.keys().for_each(|special| tokeniser.note_pieces(special));
        tokeniser.longest_special = rules.specials.keys().map(String::len).max().unwrap_or(0);
        tokeniser.specials = rules.specials;
        Some(tokeniser)
    }

    /// Leaves uncut whatever a pattern matches from end to end, as French *rendez-vous* is left.
    pub fn keeping_whole(self, pattern: &str) -> Option<Self> {
        Some(Self { wholes: Some(Wholes::new(pattern)?), ..self })
    }

    fn is_whole(&self, text: &str) -> bool {
        self.wholes.as_ref().is_some_and(|wholes| wholes.matches(text))
    }

    /// Notes how a special case is cut while the tokeniser knows none, if it holds any affix or space.
    fn note_pieces(&mut self, special: &str) {
        if self.prefixes.prefix(special)
            + self.suffixes.suffix(special)
            + self.infixes.infixes(special).count()
            > 0
            || special.trim().contains(' ')
        {
            let mut pieces = Vec::new();
            self.tokenise(special, &mut pieces);
            let rest = pieces[1..].iter().map(|piece| piece.form.to_owned()).collect();
            self.broken_specials.entry(pieces[0].form.into()).or_default().push(rest);
        }
    }

    /// Appends the tokens of `text`. One space after a token belongs to it, and other white space is a token.
    pub fn tokenise<'a>(&self, text: &'a str, tokens: &mut Vec<Token<'a>>) {
        let first = tokens.len();
        let mut rest = text;
        while !rest.is_empty() {
            let (blank, after) = rest.split_at(rest.len() - rest.trim_start_matches(is_space).len());
            push(blank, tokens);
            let (stretch, after) = after.split_at(after.find(is_space).unwrap_or(after.len()));
            self.cut_stretch(stretch, tokens);
            rest = after;
            if let (Some(after), Some(last)) = (rest.strip_prefix(' '), tokens.last_mut()) {
                (rest, last.space_after) = (after, true);
            }
        }
        self.mend_specials(text, tokens, first);
    }

    fn special(&self, text: &str) -> Option<&[usize]> {
        if text.len() > self.longest_special { None } else { self.specials.get(text).map(Vec::as_slice) }
    }

    fn cut_stretch<'a>(&self, stretch: &'a str, tokens: &mut Vec<Token<'a>>) {
        let (mut core, mut suffixes) = (stretch, Vec::new());
        let mut special = self.special(core);
        while special.is_none() && !self.is_whole(core) {
            let mut prefix = self.prefixes.prefix(core);
            let mut suffix = self.suffixes.suffix(&core[prefix..]);
            if prefix + suffix == 0 {
                break;
            }
            // Both come off at once, unless one alone uncovers a special case.
            if prefix > 0 && self.special(&core[prefix..]).is_some() {
                suffix = 0;
            } else if suffix > 0 && self.special(&core[..core.len() - suffix]).is_some() {
                prefix = 0;
            }
            push(&core[..prefix], tokens);
            suffixes.push(&core[core.len() - suffix..]);
            core = &core[prefix..core.len() - suffix];
            special = self.special(core);
        }
        match special {
            Some(lengths) => push_special(core, lengths, tokens),
            None if self.is_whole(core) || self.addresses.matches(core) => push(core, tokens),
            None => self.cut_at_infixes(core, tokens),
        }
        for suffix in suffixes.into_iter().rev() {
            push(suffix, tokens);
        }
    }

    fn cut_at_infixes<'a>(&self, core: &'a str, tokens: &mut Vec<Token<'a>>) {
        let mut start = 0;
        let is_bound = |end| self.bound_prefixes.iter().any(|bound| bound.eq_ignore_ascii_case(&core[..end]));
        for infix in self.infixes.infixes(core).filter(|infix| infix.start > 0 && !is_bound(infix.end)) {
            push(&core[start..infix.start], tokens);
            start = infix.end;
            push(&core[infix], tokens);
        }
        push(&core[start..], tokens);
    }

    /// Joins the pieces of special cases that stood beside an infix or that lost an affix.
    fn mend_specials<'a>(&self, text: &'a str, tokens: &mut Vec<Token<'a>>, first: usize) {
        let spans = self.broken_spans(&tokens[first..]);
        if spans.is_empty() {
            return;
        }
        let pieces = tokens.split_off(first);
        let bytes = |tokens: &[Token<'_>]| -> usize {
            tokens.iter().map(|token| token.form.len() + usize::from(token.space_after)).sum()
        };
        let (mut done, mut rest) = (0, text);
        for span in spans {
            let space_after = pieces[span.end - 1].space_after;
            tokens.extend(&pieces[done..span.start]);
            let (whole, after) =
                rest[bytes(&pieces[done..span.start])..].split_at(bytes(&pieces[span.clone()]));
            (done, rest) = (span.end, after);
            let whole = &whole[..whole.len() - usize::from(space_after)];
            match self.special(whole) {
                Some(lengths) => push_special(whole, lengths, tokens),
                None => tokens.extend(&pieces[span]),
            }
            if let Some(last) = tokens.last_mut() {
                last.space_after = space_after;
            }
        }
        tokens.extend(&pieces[done..]);
    }

    /// The runs of tokens that spell a broken special case, in order. A run gives way to any longer or
    /// earlier one that covers one of its ends, even to one that has given way itself.
    fn broken_spans(&self, tokens: &[Token<'_>]) -> Vec<Range<usize>> {
        let mut spans = Vec::new();
        for (start, token) in tokens.iter().enumerate() {
            for rest in self.broken_specials.get(token.form).into_iter().flatten() {
                let span = start..start + 1 + rest.len();
                if tokens
                    .get(start + 1..span.end)
                    .is_some_and(|found| found.iter().map(|token| token.form).eq(rest))
                {
                    spans.push(span);
                }
            }
        }
        if spans.len() > 1 {
            spans.sort_by_key(|span| (Reverse(span.len()), span.start));
            let mut covered = vec![false; tokens.len()];
            spans.retain(|span| {
                let free = !covered[span.start] && !covered[span.end - 1];
                covered[span.clone()].fill(true);
                free
            });
            spans.sort_by_key(|span| span.start);
        }
        spans
    }
}

fn push<'a>(form: &'a str, tokens: &mut Vec<Token<'a>>) {
    if !form.is_empty() {
        tokens.push(Token { form, space_after: false });
    }
}

fn push_special<'a>(mut text: &'a str, lengths: &[usize], tokens: &mut Vec<Token<'a>>) {
    for length in lengths {
        push(&text[..*length], tokens);
        text = &text[*length..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Expects the tokens with `|` between them, each with the space that belongs to it as `_`.
    fn check(text: &str, expect: &str) {
        let specials = [("don't", vec![2, 3]), ("e.g.", vec![4]), (":)", vec![2])];
        let rules = Rules {
            prefixes: r"^\(|^:|^\+(?![0-9])|^\.\.+|^US\$",
            suffixes: r"\)$|,$|\.\.+$|'s$|(?<=[0-9])(?:m|km)$|(?<=[a-z])\.$",
            infixes: r"\.\.+|[😀-🙏]|(?<=[a-z])(?:-|--|/)(?=[a-z])",
            domain_letters: "[a-z]",
            bound_prefixes: &["re-"],
            specials: specials.into_iter().map(|(text, lengths)| (text.into(), lengths)).collect(),
        };
        let mut tokens = vec![Token { form: "earlier", space_after: false }];
        Tokeniser::new(rules).unwrap().tokenise(text, &mut tokens);
        assert_eq!(tokens.remove(0), Token { form: "earlier", space_after: false });
        let show = |token: &Token<'_>| format!("{}{}", token.form, if token.space_after { "_" } else { "" });
        assert_eq!(tokens.iter().map(show).collect::<Vec<_>>().join("|"), expect);
    }

    #[test]
    fn only_one_space_belongs_to_a_token() {
        check("", "");
        check(" a b  c\td \n", " |a_|b_| |c|\t|d_|\n");
        check("a\u{a0} b ", "a|\u{a0} |b_");
    }

    #[test]
    fn affixes_come_off() {
        check("((Ann's), US$5 ran.", "(|(|Ann|'s|)|,_|US$|5_|ran|.");
        check("+1 +a 5km km A. ....so...", "+1_|+|a_|5|km_|km_|A._|....|so|...");
    }

    #[test]
    fn infixes_cut_all_but_addresses() {
        check("a-b a--b a-1 a...B (a-b.org/c-d)", "a|-|b_|a|--|b_|a-1_|a|...|B_|(|a-b.org/c-d|)");
        check("Re-enter a-re-b", "Re-enter_|a|-|re|-|b");
        check("a😀😀b 😀a", "a|😀|😀|b_|😀a");
    }

    #[test]
    fn special_cases_win() {
        check("don't (don't), (e.g., :)", "do|n't_|(|do|n't|)|,_|(|e.g.|,_|:)");
        check("so/e.g. this : ) (:))", "so|/|e.g._|this_|:_|)_|(|:)|)");
    }

    #[test]
    fn long_stretches_take_linear_time() {
        let count = 200_000;
        check(
            &format!("{}a{}", "(".repeat(count), ")".repeat(count)),
            &format!("{}a{}", "(|".repeat(count), "|)".repeat(count)),
        );
        check(
            &format!("{}{}", "(".repeat(count), "1.@".repeat(count)),
            &format!("{}{}", "(|".repeat(count), "1.@".repeat(count)),
        );
        check(
            &format!("{}{}", "(".repeat(count), ".".repeat(count)),
            &format!("{}{}", "(|".repeat(count), ".".repeat(count)),
        );
    }
}
