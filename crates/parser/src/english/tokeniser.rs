//! Rules for cutting English as its treebanks do: *do n't*, *well - known*, *Mr.*, *£ 5*.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::token::Token;
use crate::tokeniser::{Rules, Tokeniser};

const LOWER: &str = "a-zß-öø-ÿ";
const UPPER: &str = "A-ZÀ-ÖØ-Þ";
/// Marks that are tokens wherever they stand: brackets, double quotation marks, dashes, symbols and emoji.
const LONE: &str = r#"()\[\]{}<>"“”„«»‘;!?¡¿…—–―•·§©®™†‡|\u2190-\u2bff\U0001F000-\U0001FAFF"#;
const CURRENCIES: &str = "$£€¥₹¢";
const UNITS: &str = "km|cm|mm|m|kg|mg|g|ml|lb|lbs|oz|ft|mph|am|pm|GB|MB";

/// A word with one of these keeps its hyphen, since *re-enter* is no token of *enter*.
const BOUND_PREFIXES: [&str; 14] = [
    "anti-", "co-", "de-", "dis-", "e-", "ex-", "inter-", "mis-", "non-", "pre-", "re-", "sub-", "to-", "un-",
];

/// With `|` between their tokens. Each also counts with a capital, in capitals, and with a typographic apostrophe.
const SPECIALS: &str = "can|not gon|na wan|na got|ta gim|me lem|me du|n|no out|ta y'|all 't|is 't|was c'm|on \
    do|nt does|nt did|nt is|nt are|nt was|nt were|nt has|nt have|nt had|nt ca|nt wo|nt ai|nt could|nt would|nt \
    should|nt must|nt i|m i|ve you|re you|ve you|ll you|d they|re they|ve they|ll they|d we|ve he|s she|s that|s \
    there|s what|s who|s it|ll could|ve would|ve should|ve \
    's 're 've 'll 'd 'm n't 'em 'cause 'til 'bout \
    mr. mrs. ms. messrs. dr. prof. rev. st. mt. jr. sr. gen. col. capt. lt. sgt. gov. sen. rep. hon. esq. \
    inc. ltd. co. corp. bros. dept. etc. e.g. i.e. cf. vs. v. viz. approx. vol. pp. p. a.m. p.m. Ph.D. \
    Jan. Feb. Mar. Apr. Jun. Jul. Aug. Sep. Sept. Oct. Nov. Dec. Calif. Fla. Mass. \
    and/or w/o :) :( :-) :-( ;) ;-) :D :P :/ <3";

pub(super) static TOKENISER: LazyLock<Option<Tokeniser>> = LazyLock::new(|| {
    let letter = format!("{LOWER}{UPPER}");
    let runs = r"\.\.+|--+|\*+|_+|=+|~+";
    let clitics = "[nN]['’][tT]|['’](?:[sdmSDM]|re|ve|ll|RE|VE|LL)";
    Tokeniser::new(Rules {
        prefixes: &format!(
            r"{runs}|``|''|US\$|[{LONE}{CURRENCIES}'’`,:%&/]|[+#-](?![{letter}0-9])|-(?![0-9])"
        ),
        suffixes: &format!(
            r"{runs}|''|[{LONE}'’`,:%&/\ufe0f-]|(?<=[{letter}0-9.])(?:{clitics})|(?<=[0-9])(?:[{CURRENCIES}+]|{UNITS})|(?<=[{LOWER}0-9{LONE}{CURRENCIES}'’%/*_+I-])\.|(?<=[{UPPER}0-9][{UPPER}])\."
        ),
        infixes: &format!(
            r"{runs}|[{LONE}]|(?<=[{letter}0-9])[-/:](?=[{letter}])|(?<=[0-9])[-+](?=[0-9])|,(?![0-9])|(?<=[{LOWER}][{LOWER}])\.(?=[{UPPER}])"
        ),
        domain_letters: "[a-z]",
        bound_prefixes: &BOUND_PREFIXES,
        specials: specials(),
    })
});

fn specials() -> FxHashMap<String, Vec<usize>> {
    let capitalised = |text: &str| {
        let at = text.find(char::is_alphabetic).map_or(0, |at| at + 1);
        text[..at].to_uppercase() + &text[at..]
    };
    let cases =
        SPECIALS.split_whitespace().flat_map(|text| [text.into(), capitalised(text), text.to_uppercase()]);
    let spellings = cases.flat_map(|text| [text.replace('\'', "’"), text]);
    spellings.map(|text| (text.replace('|', ""), text.split('|').map(str::len).collect())).collect()
}

/// The tokens that the built-in model finds in a sentence.
pub fn english_tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    TOKENISER.iter().for_each(|tokeniser| tokeniser.tokenise(text, &mut tokens));
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text is the expected tokens without the `|` between those that touch.
    fn check(expect: &str) {
        let text = expect.replace('|', "");
        let show = |token: &Token<'_>| format!("{}{}", token.form, if token.space_after { " " } else { "|" });
        assert_eq!(english_tokens(&text).iter().map(show).collect::<String>(), format!("{expect}|"));
    }

    #[test]
    fn clitics_and_run_together_words_are_parted() {
        check("I ca|n't|, she|’s Ann|'s|; WE|'LL see the boys|' dogs|.");
        check("i do|nt wan|na|, Gim|me it|, du|n|no|, you can|not|, should|n't|'ve");
        check("do n't say he 's makin|' it o'clock");
    }

    #[test]
    fn stops_stay_with_abbreviations_and_numbers() {
        check("Mr. J. Smith of the U.S. paid £|1,200.50|, e.g. at 3:30 p.m.|, to NATO|.");
        check("So did I|. It fell|.|Then 5|%|, -3 and 10|km so|...|no|!|?");
    }

    #[test]
    fn hyphens_part_words_but_not_prefixes() {
        check("a well|-|known 10|-|year re-entry|--|by e-mail|—|in 1990|-|95|, face|-|to|-|face");
    }

    #[test]
    fn quotation_marks_addresses_and_emoji_are_tokens() {
        check("“|Go|,|” he said|,|\"|now|.|\" ``|Yes|'' '|no|' (|word|(|s|)|) _|very|_");
        check("see https://example.org/a-b?c=d|, ann@example.org @ann #won|🎉|🎉 :)");
    }
}
