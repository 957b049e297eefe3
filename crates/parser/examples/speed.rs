//! Times the parser on one thread, with each set of vector instructions that the processor has.
//!
//! Usage: `cargo run -p diathesis-parser --example speed MODEL FILE [INSTRUCTIONS]`. The model is `english` or
//! the folder of a spaCy pipeline, and the file has a sentence on each line.

use std::error::Error;
use std::time::Instant;
use std::{env, fs};

use diathesis_parser::{Input, Instructions, Model, Parse, Parser};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [model, file, wanted @ ..] = &arguments[..] else {
        return Err("give `english` or a model's folder, and a file with a sentence on each line".into());
    };
    let text = fs::read_to_string(file)?;
    let inputs: Vec<_> = text.lines().map(Input::Text).collect();

    let start = Instant::now();
    let model = if model == "english" { Model::english() } else { Model::open(model) }?;
    println!("opened the model in {:.3} s", start.elapsed().as_secs_f64());

    for instructions in
        Instructions::available().filter(|set| wanted.is_empty() || wanted.contains(&set.to_string()))
    {
        let start = Instant::now();
        let mut parser = Parser::with_instructions(&model, instructions);
        let tokens: usize =
            inputs.chunks(256).flat_map(|batch| parser.parse(batch)).map(|parse| Parse::len(&parse)).sum();
        let seconds = start.elapsed().as_secs_f64();
        println!(
            "{instructions}: {tokens} tokens in {seconds:.2} s, {:.0} a second",
            tokens as f64 / seconds
        );
    }
    Ok(())
}
