//! A parse depends on its input alone, and any input has one.

use diathesis_parser::{Input, Instructions, Model, Parse, Parser};

use crate::support::{MODEL, SENTENCES, choose};

/// Word salad, whose close decisions would show the least change in the arithmetic.
fn salad(sentences: usize) -> Vec<String> {
    let (words, mut state): (Vec<_>, _) = (SENTENCES.split_whitespace().collect(), 2);
    let sentence =
        |index| (0..index % 30).map(|_| words[choose(&mut state, words.len())]).collect::<Vec<_>>().join(" ");
    (0..sentences).map(sentence).collect()
}

fn check_independence(model: &Model, sentences: usize, other_words: usize) {
    let parse = |inputs: &[Input<'_>]| Parser::new(model).parse(inputs);
    let texts = salad(sentences);
    let inputs: Vec<_> = texts.iter().map(|text| Input::Text(text)).collect();
    let expected = parse(&inputs);

    let mut parser = Parser::new(model);
    let backwards: Vec<Parse> = inputs.iter().rev().flat_map(|input| parser.parse(&[*input])).collect();
    assert!(backwards.iter().rev().eq(&expected));

    let others: Vec<_> = (0..other_words).map(|number| format!("w{number}")).collect();
    parser.parse(&others.chunks(200).map(Input::Tokens).collect::<Vec<_>>());
    assert!(parser.parse(&inputs) == expected);

    std::thread::scope(|scope| {
        let threads: Vec<_> =
            inputs.chunks(sentences / 3 + 1).map(|inputs| scope.spawn(|| parse(inputs))).collect();
        assert!(threads.into_iter().flat_map(|thread| thread.join().unwrap()).eq(expected.iter().cloned()));
    });

    for instructions in Instructions::available() {
        assert!(Parser::with_instructions(model, instructions).parse(&inputs) == expected, "{instructions}");
    }
}

/// `size` is about the number of tokens in each long input.
fn check_any_input(model: &Model, size: usize) {
    let parse = |inputs: &[Input<'_>]| Parser::new(model).parse(inputs);
    let texts = [
        " ".into(),
        "\0\u{feff}\u{10ffff}".into(),
        "é".repeat(500_000),
        "(".repeat(size),
        salad(size / 15).join(" "),
    ];
    let tokens = [String::new(), " ".into(), "a b".into()];
    let mut inputs = vec![Input::Text(""), Input::Tokens(&[]), Input::Tokens(&tokens)];
    inputs.extend(texts.iter().map(|text| Input::Text(text)));
    let parses = parse(&inputs);
    assert!(parse(&[]).is_empty() && parses[0].is_empty() && parses[1].is_empty());
    assert!(parses[2].words().map(|word| word.form).eq(&tokens));
    for (parse, text) in parses[3..].iter().zip(&texts) {
        let spelled: String =
            parse.words().flat_map(|word| [word.form, if word.space_after { " " } else { "" }]).collect();
        assert!(spelled == *text);
        assert_eq!(parse.words().filter(|word| word.head.is_none()).count(), 1);
    }
}

#[test]
fn the_built_in_model_gives_one_parse_whatever_the_batch_thread_or_instructions() {
    check_independence(&Model::english().unwrap(), 60, 200);
}

#[test]
fn the_built_in_model_gives_any_input_one_tree() {
    check_any_input(&Model::english().unwrap(), 1_500);
}

/// The other words are more than the parser keeps.
#[test]
#[ignore = "needs en_core_web_sm in python3 on PATH"]
fn en_core_web_sm_does_both() {
    check_independence(&MODEL, 1_500, 40_000);
    check_any_input(&MODEL, 30_000);
}

/// Otherwise the tests above would compare the plain code with itself.
#[cfg(target_arch = "aarch64")]
#[test]
fn arm_uses_neon() {
    assert_eq!(Instructions::default().to_string(), "Neon");
}
