//! The language of each document is found, and what is in another is left out, by name.

use diathesis_corpus::{ReadOptions, TextLanguage};

use crate::support::{check_refused, folder, read, read_in};

const SPANISH: &str =
    "El sol derritió la nieve del camino. Los niños salieron a jugar y después volvieron a casa.";

#[test]
fn a_language_with_a_parser_is_found_in_a_sentence_or_two() {
    for (text, code) in [
        (SPANISH, "es"),
        ("Die Sonne hat das Eis auf dem See geschmolzen, und die Kinder sind nicht mehr gekommen.", "de"),
        (
            "Was will man also am Abend in Hamburg? Er war so müde, also ging er an den Hafen und schlief.",
            "de",
        ),
        ("Der Mann gab dem Kind einen Apfel.", "de"),
        ("Le soleil a fait fondre la glace et les enfants sont partis avant la nuit.", "fr"),
        ("Il sole ha sciolto il ghiaccio e i bambini sono tornati a casa.", "it"),
        ("De zon smolt het ijs en die kinderen gaan weer naar huis.", "nl"),
        ("O sol derreteu o gelo e as crianças não voltaram para casa.", "pt"),
        ("Solen smälte isen och barnen gick hem till sig.", "sv"),
    ] {
        let found = read(text);
        assert_eq!(found.texts().join(" "), text);
        assert!(found.sentences.iter().all(|sentence| sentence.language_code() == code), "{text}");
    }
}

#[test]
fn another_language_is_refused_by_its_name() {
    for (text, name) in [
        ("Aurinko sulatti jään järvellä, ja lapset lähtivät kotiin ennen iltaa.", "Finnish"),
        ("Солнце растопило лёд на озере, и дети ушли домой ещё до вечера.", "Russian"),
        ("太阳把湖上的冰融化了，孩子们都跑到外面去玩了。", "Mandarin"),
        ("Die son het die ys gesmelt, en hulle wil nie meer op die dam speel nie.", "Afrikaans"),
        ("El sol va fondre la neu i els nens van sortir a jugar amb els seus amics.", "Catalan"),
        ("Solen smeltede isen, og børnene var meget kede af det, men de gik ikke hjem.", "Danish"),
    ] {
        check_refused(text, &format!("looks like {name}"));
    }
}

#[test]
fn each_document_has_its_language_and_a_short_one_that_of_its_file() {
    let table = "id,text\n1,Wir haben das Buch nicht mehr gefunden und sind nach Hause gegangen.\n2,Super Ware.\n\
                 3,The box was broken when it came.\n4,Der Kaffee ist sehr gut und die Tasse ist es auch.\n";
    let found = read_in(&folder(&[("a.csv", table)]), "a.csv", &ReadOptions::default()).unwrap();
    assert_eq!(
        Vec::from_iter(found.sentences.iter().map(|one| one.language_code())),
        ["de", "de", "en", "de"]
    );
}

/// Each text has `|` where a sentence ends.
#[test]
fn sentences_end_by_their_languages_abbreviations_and_quotation_marks() {
    for (code, text) in [
        (
            "de",
            "Am 3. Mai kam z. B. Dr. Weber bzw. Frau Alt.|„Wo ist er?“ fragte sie.|»Hier!«|Er kam am 4.|Dann ging er.",
        ),
        ("es", "¿Vino el Sr. Gómez?|—Sí. —dijo ella.|¡Qué bien!|Compró pan, etc.|Ella no."),
        ("fr", "« Où est M. Roy ? » demanda-t-elle.|« Il dort. »|Elle sortit !|– Déjà ?"),
        ("it", "Il sig. Rossi legge l'art. 3.|«Basta!» disse."),
        ("nl", "Dhr. Smit kwam o.a. Piet halen.|'s Avonds sliep hij."),
        ("pt", "A sra. Silva saiu.|«Volto já», disse."),
        ("sv", "”Kom!” sa hon.|Han såg t.ex. Lund kl. 14 och gick sen.|Olle kom."),
    ] {
        let mut options = ReadOptions::default();
        options.language = TextLanguage::Given(code.into());
        let found = read_in(&folder(&[("a", text.replace('|', " "))]), "a", &options).unwrap();
        assert_eq!(found.texts().join("|"), text);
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
        "Sauté shallots. Purée with crème fraîche; serve en croûte, à la carte. Flambé crêpes au rhum.",
        "omg lol soooo gonna sleep rn, c u l8r",
        "Local Firm Buys Rival Bakery. Museum Buys Rare Map.",
        "Growers question vintage estimates, consultant predicts base metals price drops",
        "Soft, cigar cassis fruit - sweet finish. Pleasant. Nice condition.",
        "She said je ne sais quoi and left.",
        "Shr 34 cts vs 1.19 dlrs, avg shrs 4 mln, oper net nil.",
    ] {
        assert_eq!(read(text).texts().join(" "), text);
        assert!(read(text).sentences[0].is_english(), "{text}");
    }
}

#[test]
fn a_foreign_stretch_is_counted_and_takes_no_english_with_it() {
    const LAST: &str = "Then we all left the house, and it was not until the night that we were back again.";
    let text = format!("The sun melted the snow. Dogs barked.\n{SPANISH}\n{LAST}\n");
    let found = read(&text);
    assert_eq!(found.texts(), ["The sun melted the snow.", "Dogs barked.", LAST]);
    assert_eq!((found.problems(), found.reading.files[0].words), (vec![("other-language", 2); 2], 25));
    let mut options = ReadOptions::default();
    options.language = TextLanguage::Given("en".into());
    assert_eq!(read_in(&folder(&[("a", text)]), "a", &options).unwrap().sentences.len(), 5);
}
