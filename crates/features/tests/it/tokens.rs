//! Ids, samples and shares of tokens.

use std::collections::BTreeSet;

use diathesis_features::verbs::{DocumentShare, Labels, RowKey, Seen, TokenId, TokenSample};

use crate::support::{counter, tagged};

#[test]
fn a_visit_gives_each_token_that_counts() {
    let (sentence, mut found) = (tagged("I/PRP ran/VBD as/IN it/PRP was/VBD melted/VBN"), Vec::new());
    counter(&["melt"]).visit(&sentence, Labels::default(), &mut Seen::default(), |token| {
        found.push((
            token.row.to_owned(),
            token.frame_column(),
            token.is("passive".parse().unwrap()),
            token.id(),
        ));
    });
    assert_eq!(found, [("melt".to_owned(), "frame_object", true, TokenId::new(0, &sentence, 5))]);
}

#[test]
fn an_id_survives_another_tokeniser_and_another_order_of_files() {
    let (whole, mut split) = (tagged("I can't melt/VB it."), tagged("I ca n’t melt/NN it ."));
    split.place.source = 9;
    assert_eq!(TokenId::new(1, &whole, 2), TokenId::new(1, &split, 3));
}

#[test]
fn repeated_words_and_sentences_have_ids_of_their_own() {
    let mut copies = vec![tagged("run run"); 4];
    (copies[1].place.line, copies[2].place.column, copies[3].document) = (1, 1, "other".to_owned());
    let places = [(0, 0), (0, 1), (1, 0)];
    let ids = copies.iter().flat_map(|copy| places.map(|(file, word)| TokenId::new(file, copy, word)));
    assert_eq!(ids.collect::<BTreeSet<_>>().len(), 12);
}

#[test]
fn an_id_is_text_that_reads_back() {
    let id = TokenId::new(1, &tagged("run"), 0);
    assert!(id.to_string().starts_with('t') && id.to_string().len() == 17);
    assert_eq!(format!(" {} ", id.to_string().to_uppercase()).parse::<TokenId>().unwrap(), id);
    assert!(
        ["", "t", "t12", "t+123456789abcdef", "1e10"].iter().all(|text| text.parse::<TokenId>().is_err())
    );
}

#[test]
fn a_sample_is_uniform_and_ignores_the_order_of_tokens() {
    let sentence = tagged("run");
    let draw = |files: &mut dyn Iterator<Item = u64>| {
        let mut sample = TokenSample::new(400, 1);
        files.for_each(|file| sample.offer(RowKey::new("", "run"), TokenId::new(file, &sentence, 0), file));
        Vec::from_iter(sample.into_items().map(|(file, _)| file))
    };
    let drawn = draw(&mut (0..4000));
    assert_eq!(drawn, draw(&mut (0..4000).rev()));
    // The first half holds 200 of them on average, with a standard deviation under 10.
    assert!((165..235).contains(&drawn.iter().filter(|&&file| file < 2000).count()));
}

#[test]
fn a_share_can_be_made_from_sums() {
    let mut share = DocumentShare::default();
    [(1, 4), (0, 2), (0, 0), (3, 3)].into_iter().for_each(|(count, total)| share.add_document(count, total));
    assert_eq!(share, DocumentShare::from_sums(3, [4, 9], [10, 13, 29]));
    assert_eq!(DocumentShare::default().interval(), None);
}
