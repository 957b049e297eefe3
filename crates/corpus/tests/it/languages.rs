//! Plain text that is not English is left out, by name.

use diathesis_corpus::ReadOptions;

use crate::support::{check_refused, folder, read, read_in};

const SPANISH: &str =
    "El sol derritió la nieve del camino. Los niños salieron a jugar y después volvieron a casa.";

#[test]
fn another_language_is_refused_by_its_name() {
    for (text, name) in [
        (SPANISH, "Spanish"),
        ("Die Sonne hat das Eis auf dem See geschmolzen, und die Kinder sind nicht mehr gekommen.", "German"),
        ("Le soleil a fait fondre la glace et les enfants sont partis avant la nuit.", "French"),
        ("Aurinko sulatti jään järvellä, ja lapset lähtivät kotiin ennen iltaa.", "Finnish"),
        ("Солнце растопило лёд на озере, и дети ушли домой ещё до вечера.", "Russian"),
        ("太阳把湖上的冰融化了，孩子们都跑到外面去玩了。", "Mandarin"),
    ] {
        check_refused(text, &format!("looks like {name}"));
    }
}

#[test]
fn short_or_odd_english_is_read() {
    for text in [
        "Go",
        "Ice melted. Dogs barked. Prices rose sharply last year.",
        "THE SUN MELTED THE ICE",
        "They flew from Los Angeles to Las Vegas and El Paso.",
        "Heat oil gently. Add garlic, salsa verde, chorizo. Serve al dente.",
        "omg lol soooo gonna sleep rn, c u l8r",
        "Local Firm Buys Rival Bakery. Museum Buys Rare Map.",
        "Growers question vintage estimates, consultant predicts base metals price drops",
        "Soft, cigar cassis fruit - sweet finish. Pleasant. Nice condition.",
        "She said je ne sais quoi and left.",
        "Shr 34 cts vs 1.19 dlrs, avg shrs 4 mln, oper net nil.",
    ] {
        assert_eq!(read(text).texts().join(" "), text);
    }
}

#[test]
fn a_foreign_stretch_is_counted_and_takes_no_english_with_it() {
    let text = format!("The sun melted the snow. Dogs barked.\n{SPANISH}\nThen we all left the house.\n");
    let found = read(&text);
    assert_eq!(found.texts(), ["The sun melted the snow.", "Dogs barked.", "Then we all left the house."]);
    assert_eq!((found.problems(), found.reading.files[0].words), (vec![("other-language", 2); 2], 13));
    let mut options = ReadOptions::default();
    options.is_language_known = true;
    assert_eq!(read_in(&folder(&[("a", text)]), "a", &options).unwrap().sentences.len(), 5);
}
