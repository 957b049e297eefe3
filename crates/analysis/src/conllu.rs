//! `parse`: any input as CoNLL-U.

use std::io::{self, BufWriter, Write};
use std::sync::{Mutex, PoisonError};

use diathesis_features::verbs::{Counter, Soundness, Switches};
use diathesis_sentence::conllu::Writer;

use crate::context::Context;
use crate::corpus_text::CorpusText;
use crate::error::{Error, Result};
use crate::remarks;
use crate::text::Text;

pub(crate) fn write(
    corpus: &CorpusText<'_>,
    context: &Context,
    out: &mut (dyn Write + Send),
    failed: impl Fn(io::Error) -> Error + Sync,
) -> Result<()> {
    let state = Mutex::new((BufWriter::new(out), Writer::default(), Soundness::default()));
    corpus.scan(&Counter::new(Switches::DEFAULT), true, &|sentences| {
        let (more, sentences, state, failed) =
            (Soundness::of(sentences), sentences.to_vec(), &state, &failed);
        Box::new(move || {
            let ((out, writer, soundness), mut text) =
                (&mut *state.lock().unwrap_or_else(PoisonError::into_inner), String::new());
            *soundness += more;
            for sentence in &sentences {
                let source = corpus.inputs.source(sentence.place.source);
                source
                    .into_iter()
                    .for_each(|source| writer.write(sentence, &source.name, &source.genre, &mut text));
            }
            out.write_all(text.as_bytes()).map_err(failed)
        })
    })?;
    let (mut out, _, soundness) = state.into_inner().unwrap_or_else(PoisonError::into_inner);
    remarks::on_soundness(soundness, context);
    out.flush().map_err(failed)
}
