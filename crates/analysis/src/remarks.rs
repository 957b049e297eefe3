//! Says what a reader of a table could not tell from it.

use diathesis_corpus::{Code, Problem, Problems, Scanned, Skipped, Survey};
use diathesis_features::verbs::{SURFACE_FRAME_ERROR, SURFACE_TRANSITIVITY_ERROR, Seen, Soundness};
use diathesis_sentence::Language;
use diathesis_tuples::valency::SenseNeed;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::inputs::Inputs;
use crate::observer::Level;
use crate::provenance::Fact;

/// What was skipped or dropped.
pub(crate) fn on_reading(inputs: &Inputs, Scanned { reading, survey, .. }: &Scanned, context: &Context) {
    on_metadata(survey, context);
    if survey.filtered_sentences() > 0 {
        let (kept, others) = (reading.total(|file| file.sentences), survey.filtered_sentences());
        context.note(format!("--where kept {kept} of {} sentences", kept + others));
    }
    on_skipped(&inputs.catalogue.all_skipped(reading), context);
    on_problems(&reading.problems, |source| inputs.file_name(source), context);
    if inputs.options.dedupe {
        let (repeated, words) = (reading.total(|file| file.repeated_words), reading.total(|file| file.words));
        context.note(format!("dropped {repeated} of {words} words as repeats"));
    }
}

/// What a sheet of metadata or a filter did not match. The details name values that the corpus holds.
pub fn on_metadata(survey: &Survey, context: &Context) {
    let recorded = "some metadata or filter matched nothing; `diathesis check` says which";
    for (index, note) in survey.notes().into_iter().enumerate() {
        context.tell_quoting(Level::Warning, (index == 0).then(|| recorded.to_owned()), note);
    }
}

/// One note for all the files that were skipped.
pub fn on_skipped(skipped: &[Skipped], context: &Context) {
    if let Some(Skipped { file, reason }) = skipped.first() {
        let all = in_all(skipped.len() as u64, " files");
        context.tell_quoting(
            Level::Note,
            Some(format!("skipped {file}{all}")),
            format!("skipped {file}: {reason}{all}"),
        );
    }
}

/// One note for each kind of problem. Files get its code, its count and its first address, and not its message.
pub fn on_problems<'a>(problems: &Problems, file_name: impl Fn(u64) -> &'a str, context: &Context) {
    for (code, count) in problems.counts() {
        let first = problems.listed().iter().find(|problem| problem.code == code);
        let Some(Problem { source, line, message, .. }) = first else { continue };
        let is_routine = matches!(code, Code::LeftOut | Code::Disfluency | Code::Hyphen | Code::Split);
        let effect = if code.leaves_out() { "skipped" } else { "read" };
        let (address, kind) =
            (format!("{}:{line}", file_name(*source)), format!("[{code}, {effect}]{}", in_all(count, "")));
        let level = if is_routine { Level::Note } else { Level::Warning };
        context.tell_quoting(
            level,
            Some(format!("{address} {kind}")),
            format!("{address}: {message} {kind}"),
        );
    }
}

fn in_all(count: u64, unit: &str) -> String {
    if count > 1 { format!(" ({count}{unit} in all; `diathesis check` lists them)") } else { String::new() }
}

/// Signs that the corpus was misread, or is in another language.
pub(crate) fn on_soundness(soundness: Soundness, context: &Context) {
    soundness.doubts().iter().for_each(|doubt| context.warn(doubt.to_string()));
    if soundness.not_english() > 0 {
        context.trace_fact(Fact::NotEnglish);
        context.note("some text is not English, so its counts rest on UD's universal columns, and what is defined for English alone is empty");
    }
}

/// Refuses to pass over sentences that the chosen rules cannot read.
pub(crate) fn require_parses(seen: Seen) -> Result<()> {
    if seen.unparsed == 0 {
        return Ok(());
    }
    let remedy = "leave out --rules";
    Err(Error::Usage(format!(
        "--rules syntax needs a parse, and this input has sentences without one; {remedy}"
    )))
}

/// The measured error of the surface rules, as a clause.
pub(crate) fn surface_error() -> String {
    format!(
        "the rules for tags alone misjudge the object of {SURFACE_TRANSITIVITY_ERROR}% of tokens and the frame of \
         {SURFACE_FRAME_ERROR}%"
    )
}

/// Which rules counted the tokens, and which tokens were left out.
pub(crate) fn on_tokens(seen: Seen, context: &Context) {
    let Seen { surface, syntax, particle_first, in_names, excluded, .. } = seen;
    if surface > 0 {
        context.note(format!(
            "frames and transitivity rest on surface rules for {surface} tokens; on gold tags {}, and far more for \
             verbs that take clauses",
            surface_error()
        ));
    }
    if seen.nonverbal > 0 {
        context.note(format!(
            "tokens left out as no verbal use (\"frozen food\", \"according to\"): {}; --nonverbal include counts them",
            seen.nonverbal
        ));
    }
    if surface > 0 && syntax > 0 {
        context.note(format!(
            "this table mixes two rule sets: syntax for {syntax} tokens and surface for {surface} that have \
             no parse; for one set, use --rules surface"
        ));
    }
    if seen.has_language(None) {
        context.trace_fact(Fact::AnyOblique);
        context.note(
            "diathesis knows no adpositions of this language, so where its treebank marks no arguments, PP is any \
             oblique but a date or a setting",
        );
    }
    if particle_first > 0 {
        context.note(format!(
            "the surface rules see no object after a particle (\"picked up the ball\"), so up to \
             {particle_first} tokens are wrongly intransitive"
        ));
    }
    if in_names > 0 {
        context.note(format!("participles in names were left out: {in_names}; --names include counts them"));
    }
    if seen.unmatched > 0 {
        let (kept, all) = (surface + syntax, surface + syntax + seen.unmatched);
        context.tell(
            if kept > 0 { Level::Note } else { Level::Warning },
            format!("--pattern kept {kept} of {all} tokens"),
        );
    }
    if excluded > 0 {
        context.note(format!("tokens left out by `exclude` switches: {excluded}"));
    }
}

/// Refuses a count of senses in text that is not English, and else says how much of the text is not.
pub(crate) fn on_senses(seen: Seen, need: SenseNeed, context: &Context) -> Result<()> {
    let reason = "frames and roles are known for English alone";
    if seen.without_sense > 0 && !seen.has_language(Some(Language::English)) {
        return Err(Error::Usage(format!(
            "{reason}, and this text is not English; `valency` and `arguments` read it"
        )));
    } else if seen.without_sense > 0 {
        context.warn(format!("tokens left out because {reason}: {}", seen.without_sense));
    }
    if need > SenseNeed::Nothing && seen.has_language(Some(Language::English)) {
        context.trace_fact(Fact::Senses);
    }
    Ok(())
}

/// Says so if no row has more than one document.
pub(crate) fn on_documents(most: u64, context: &Context) {
    if most == 1 {
        context.trace_fact(Fact::OneDocument);
        context.note("each row comes from one document, so its intervals cannot allow for differences between documents");
    }
}

/// Counts and names some verbs, if there are any.
pub(crate) fn on_verbs(what: &str, verbs: &[String], context: &Context) {
    const NAMED: usize = 12;
    if !verbs.is_empty() {
        let rest = if verbs.len() > NAMED { ", ..." } else { "" };
        let (counted, named) =
            (format!("{what} ({})", verbs.len()), verbs[..verbs.len().min(NAMED)].join(", "));
        context.tell_quoting(Level::Note, Some(counted.clone()), format!("{counted}: {named}{rest}"));
    }
}
