//! Where sentences of plain text end in the other languages that have a parser.
//!
//! Their quotation marks point both ways (`»so«`, `« so »`, `„so“`, `”so”`), so a mark goes by where it stands. The
//! words that say who spoke start with a small letter, and so stay with their quotation.

use diathesis_decode::lists;
use diathesis_sentence::Language;

use crate::languages::is_little_word;

const QUOTES: [char; 13] = ['"', '\'', '„', '“', '”', '‚', '‘', '’', '«', '»', '‹', '›', '`'];

/// Abbreviations that have no stop within them. After one, only a little word with a capital starts a sentence.
fn abbreviations(language: Option<Language>) -> &'static str {
    match language {
        Some(Language::German) => {
            "abb abs abt allg anm aufl aug bd bes betr bsp bspw bzgl bzw ca chr dez dgl dipl dr ebd ehem eigtl etc evtl \
             feb ff fr frl geb gebr gegr gem gest ggf hl hr hrn hrsg ing inkl jan jh jhd kap kgl lt max min mill mio mr \
             mrd mrs nov nr okt pf prof rd sept sog st std str tel tsd usf usw verf vgl vs zit zzgl"
        }
        Some(Language::Spanish) => {
            "admón aprox art av avda cap cf cía dña dpto dr dra dres ed ee ej etc excma excmo fig gral ilmo ing lic \
             mr mrs núm pág págs pp prof sr sra sras sres srta st sta sto tel ud uds uu vd vds vol vs"
        }
        Some(Language::French) => {
            "apr art av bd boul cf chap dr éd env etc ex fig mgr mlle mlles mm mme mmes mr mrs pp pr st ste tél vol vs"
        }
        Some(Language::Italian) => {
            "arch art artt avv ca cap cav cfr col comm dott dr ecc ed egr es etc fig gen geom ing mons mr mrs on pag pagg \
             pp prof rag sen sig sigg st tel vol vs"
        }
        Some(Language::Dutch) => {
            "afb art bijv blz bv ca dhr dr drs enz etc evt fig incl ing ir jhr jl jr mej mevr mgr mln mr mrs mw nl nr prof \
             resp sr st tel vgl vnl vs zg zgn"
        }
        Some(Language::Portuguese) => {
            "art av cap cf cia dr dra drs ed eng etc ex exa exma exmo fig gen jr ltda mr mrs pág págs pe pp prof profa \
             sr sra sras srs srta st sta sto tel vol vs"
        }
        Some(Language::Swedish) => {
            "ang aug bl ca dec dr dvs enl etc ev ex exkl feb febr fig hr inkl jfr kap kl kr kungl milj mr mrs nov nr obs \
             okt osv prof resp sept sid st tel vs"
        }
        Some(Language::English) | None => "dr etc mr mrs prof st",
    }
}

/// Whether the `open` sentence ends before the `rest` of its paragraph.
pub(super) fn ends_before(
    language: Option<Language>,
    open: &[impl AsRef<str>],
    rest: &[impl AsRef<str>],
) -> bool {
    let is_closer = |mark: char| QUOTES.contains(&mark) || ")]_*".contains(mark);
    let before = || open.iter().map(AsRef::as_ref);
    let mut bare = before().rev().take(3).map(|token| token.trim_end_matches(is_closer));
    let Some(last) = bare.find(|token| !token.is_empty()) else { return false };
    let Some(word) = last.strip_suffix(['.', '?', '!', '…']) else { return false };
    let opens = |mark: &str| match mark {
        "\"" => before().flat_map(|token| token.matches('"')).count() % 2 == 0,
        _ => mark.chars().all(|mark| "«‹„([¿¡-–—―".contains(mark)),
    };
    let after = || rest.iter().take(3).map(AsRef::as_ref);
    let marks = after().take_while(|token| !token.contains(char::is_alphanumeric)).count();
    let Some(next) = after().nth(marks).filter(|_| after().take(marks).all(opens)) else { return false };
    // Dutch opens with *'s Avonds* and *'t Is*.
    let is_elided = matches!(next, "'s" | "’s" | "'t" | "’t")
        && after().nth(marks + 1).is_some_and(|word| word.starts_with(char::is_uppercase));
    let next = next.trim_matches(|mark: char| !mark.is_alphanumeric());
    let is_lower = next.starts_with(char::is_lowercase) && !is_elided;
    let is_bare = marks == 0 && before().next_back() == Some(last);
    let writes_no_capitals =
        is_bare && before().next().is_some_and(|first| first.starts_with(char::is_lowercase));
    if is_lower && (!writes_no_capitals || word.ends_with('.')) {
        return false;
    }
    let word = word.trim_start_matches(|mark: char| !mark.is_alphanumeric());
    if !last.ends_with('.') || word.ends_with('.') || word.is_empty() {
        return true;
    }
    let is_number = word.len() <= 3 && word.chars().all(|digit| digit.is_ascii_digit());
    let is_ordinal =
        language == Some(Language::German) && (is_number || word.chars().all(|digit| "IVX".contains(digit)));
    let is_initial = word.chars().count() == 1 && word.starts_with(char::is_uppercase);
    let is_short = word.starts_with(char::is_alphabetic)
        && (word.contains('.') || word.len() == 1)
        && word.split('.').all(|part| part.chars().count() <= 3);
    // As in *l'art. 3*.
    let without_article = word.rsplit(['\'', '’']).next().unwrap_or(word).to_lowercase();
    match () {
        () if is_number && open.len() == 1 => false,
        () if is_ordinal || is_initial || is_short || lists(abbreviations(language), &without_article) => {
            !is_lower && next.len() > 1 && language.is_some_and(|language| is_little_word(next, language))
        }
        () => true,
    }
}
