//! From plain text to the roles of every verb, against spaCy's small parser and a T5-base.

use std::collections::BTreeSet;
use std::process::Command;

use diathesis_assets::MODEL;

use super::corpora::Corpus;
use super::measure::{Target, heading, judge, measure};
use super::options::Bench;
use super::spacy::{BATCH_SIZES, Spacy, check_verbs, news, on_cores};
use crate::error::{Result, failed};
use crate::files::{self, checkout};
use crate::process::output;
use crate::rows::rows;

const WORDS: f64 = 200_000.0;
const SENTENCES_FOR_T5: usize = 30;

pub(super) fn roles(bench: &Bench) -> Result<()> {
    let small = Spacy::find(bench, MODEL)?;
    let paragraphs = news(WORDS * bench.scale)?;
    let corpus = Corpus::plain(bench, "roles", &paragraphs)?;
    let tenth = Corpus::plain(bench, "roles-tenth", &paragraphs[..paragraphs.len().div_ceil(10)])?;
    let batch_size = small.best_batch_size(&tenth, BATCH_SIZES)?;

    heading("roles, plain text", &corpus);
    let roles = |corpus: &Corpus| {
        let command = bench.diathesis(&["roles", "--threads=1", "--nonverbal=include"], &corpus.folder);
        command.map(|command| on_cores(1, &command))
    };
    let [ours] = measure(bench, [("diathesis, 1 core", &roles(&corpus)?, &corpus)], bench.repeats)?;
    let spacy = small.cost(&corpus, batch_size)?;
    let remark = format!(" (the goal is 1; {:.2} by CPU time)", spacy.cpu_seconds / ours.cpu_seconds);
    judge("  times the small parser", spacy.seconds / ours.seconds, Target::AtLeast(0.34), &remark);
    let verbs = rows(&ours.stdout)?.into_iter().filter_map(|mut row| row.remove("token"));
    let verbs = BTreeSet::from_iter(verbs).len();
    check_verbs(verbs as u64, &spacy)?;

    if output(Command::new("python3").args(["-c", "import torch, transformers"])).is_err() {
        println!("\nThe python3 on PATH lacks torch or transformers, so T5 is not timed");
        return Ok(());
    }
    let is_sentence = |text: &String| text.find(['.', '?', '!']) == Some(text.len() - 1);
    let sentences = Vec::from_iter(paragraphs.into_iter().filter(is_sentence).take(SENTENCES_FOR_T5));
    let (few, answers) = (Corpus::plain(bench, "roles-few", &sentences)?, bench.work.join("roles-few.csv"));
    heading("T5-base with random weights, on one core", &few);
    files::write(&answers, output(&mut roles(&few)?)?)?;
    let mut t5 = Command::new("python3");
    t5.arg(checkout().join("xtask/peers/t5_roles.py")).args(&few.files).arg(&answers);
    let seconds = output(&mut on_cores(1, t5.env("OMP_NUM_THREADS", "1")))?;
    let seconds: f64 = seconds.trim().parse().map_err(failed)?;
    println!("  {seconds:.3} s a verb");
    judge("  times T5-base", seconds * verbs as f64 / ours.seconds, Target::AtLeast(50.0), "");
    Ok(())
}
