use super::{checked, forms, lemma, spelling_of, standard};
use crate::Tag;

/// Each line is a lemma and its forms, as dictionaries spell them.
const PARADIGMS: &str = "hop hops hopped hopping; hope hopes hoped hoping; change changes changed changing;
    tiptoe tiptoes tiptoed tiptoeing; study studies studied studying; die dies died dying; dye dyed dyeing;
    sing sang sung singing; singe singed singeing; swing swinging; travel traveled travelled travelling;
    panic panicked panicking; focus focuses focused focussed; agree agrees agreed agreeing; need needed;
    overthrow overthrew overthrown; undo undid undone undoes; re-open re-opened; offer offered; add added;
    prefer preferred; require required; negotiate negotiated; treat treated; create created; fill filled;
    settle settled settling; argue argued arguing; fix fixes fixed; watch watches; cause causes caused;
    persuade persuaded; belong belonged; equip equipped; quote quoted; stop stopped; succeed succeeded;
    release released; relate related; deliver delivered; declare declared; precede preceded; retire retired;
    have has had having hasn't; be is was been being wasn't; do does did doing didn't; talk talkin'";

#[test]
fn forms_and_lemmas_lead_to_each_other() {
    for paradigm in PARADIGMS.split(';') {
        let words: Vec<_> = paradigm.split_whitespace().collect();
        for form in &words[1..] {
            assert_eq!(lemma(form, Tag::Vbd), words[0], "lemma of {form}");
            assert!(forms(words[0]).contains(&(*form).to_owned()), "{form} among the forms");
        }
    }
}

#[test]
fn the_tag_settles_forms_that_are_also_lemmas() {
    for (form, past) in [("found", "find"), ("saw", "see"), ("lay", "lie"), ("fell", "fall")] {
        assert_eq!(lemma(form, Tag::Vbd), past);
        assert_eq!(lemma(form, Tag::Vb), form);
    }
    assert_eq!(lemma("founded", Tag::Vbd), "found");
}

#[test]
fn a_short_verb_does_not_claim_the_forms_of_its_long_twin() {
    assert!(!forms("hop").contains(&"hoped".to_owned()));
    assert_eq!(lemma("HOPPED", Tag::Vbn), "hop");
}

#[test]
fn a_given_lemma_stands_unless_spelling_rules_it_out() {
    for (given, form, expected) in [
        ("hop", "Hoped", "hope"),
        ("hop", "hopped", "hop"),
        ("hat", "hated", "hate"),
        ("rid", "riding", "ride"),
        ("gallope", "galloped", "gallop"),
        ("tiptoed", "tiptoed", "tiptoe"),
        ("lay", "lay", "lay"),
        ("have", "'s", "have"),
        ("get", "geting", "get"),
        ("Receive", "recieved", "receive"),
        ("wear", "were", "wear"),
        ("dri", "dried", "dry"),
        ("ski", "skied", "ski"),
        ("be", "melted", "melt"),
        ("be", "roasted", "roast"),
        ("have", "froze", "freeze"),
        ("roasted", "roasted", "roast"),
        ("exceed", "exceed", "exceed"),
        ("slamm", "slammed", "slam"),
        ("slimme", "slimmed", "slim"),
        ("sle", "sling", "sling"),
        ("telegraphs", "telegraphs", "telegraph"),
        ("mov", "moved", "move"),
        ("settl", "settled", "settle"),
        ("realiz", "realized", "realize"),
        ("color", "coloured", "color"),
        ("lose", "loosed", "lose"),
        ("fall|fell", "fell", "fall"),
        ("roast-v", "roasted", "roast"),
        ("roast.01", "roasted", "roast"),
        ("--", "roasted", "roast"),
        ("love", "lovedst", "love"),
        ("texte", "texted", "text"),
        ("tweete", "tweeting", "tweet"),
        ("google", "googled", "google"),
        ("makin", "makin'", "make"),
        ("makin", "makin", "make"),
        ("wan", "wan", "want"),
        ("going", "gon", "go"),
        ("no", "no", "know"),
    ] {
        assert_eq!(checked(given, form, Tag::Vbd), expected, "{form}");
    }
}

#[test]
fn odd_words_come_back_without_a_panic() {
    for word in ["", "-", "ed", "ing", "s", "n't", "éed", "ééing", "İED", "a-", "ie", "y"] {
        lemma(word, Tag::Vbd);
        assert!(!forms(word).is_empty());
    }
}

#[test]
fn a_verb_that_only_looks_prefixed_or_inflected_keeps_its_lemma() {
    for verb in "reach preach coach coax owe awe lie clothe underscore rest rely core retie reuse".split(' ')
    {
        for form in forms(verb).iter().filter(|form| form.ends_with("ed") || form.ends_with("ing")) {
            assert_eq!(
                lemma(form, if form.ends_with('d') { Tag::Vbd } else { Tag::Vbg }).replace('-', ""),
                verb
            );
        }
    }
    for verb in ["embed", "present", "resent", "delay", "relay", "bobsled", "feed"] {
        assert_eq!(lemma(verb, Tag::Vbd), verb);
    }
}

#[test]
fn contractions_need_no_apostrophe() {
    for (form, verb) in [
        ("s", "be"),
        ("’s", "be"),
        ("ʼs", "be"),
        ("´ve", "have"),
        ("re", "be"),
        ("m", "be"),
        ("ve", "have"),
        ("d", "have"),
    ] {
        assert_eq!(lemma(form, Tag::Vbz), verb);
    }
}

#[test]
fn spellings_of_one_verb_have_one_standard() {
    for pair in
        "realise realize; analyse analyze; criticise criticize; minimise minimize; emphasise emphasize; \
        colour color; fulfil fulfill; manoeuvre maneuver; practise practice; co-operate cooperate; e-mail email"
            .split("; ")
    {
        let (other, usual) = pair.split_once(' ').unwrap();
        assert_eq!([other, usual].map(|verb| standard(verb.into())), [usual; 2]);
        assert_eq!(forms(other), forms(usual));
    }
    for verb in "rise arise promise exercise advise praise prise prize seize size devour re-sign".split(' ') {
        assert_eq!(standard(verb.into()), verb);
    }
    let shown = ["Fulfils", "fulfills", "fulfilled"].map(|form| spelling_of(form, "fulfill"));
    assert_eq!(shown, [Some("fulfil".into()), Some("fulfill".into()), None]);
}
