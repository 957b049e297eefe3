//! Finds the tokens of some sheets while a corpus is counted.

use std::collections::{HashMap, HashSet};

use diathesis_corpus::Scanned;
use diathesis_features::usage::{UsageCounter, UsageSeen};
use diathesis_features::verbs::TokenId;
use diathesis_sentence::Sentence;
use diathesis_sentence::lemma::{forms, lower_case};

use super::findings::{Findings, Judged, Sample};
use super::judge::Judge;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::inquiry::Inquiry;
use crate::pass::Pass;
use crate::rates::{Observation, RateTally, Row, Scale};
use crate::sheet::{Entry, Sheet};

/// The sheets of one question, and the tokens and scales that it counts.
pub(crate) struct Checker<'a> {
    pass: &'a Pass,
    sheets: Vec<Sheet>,
    /// For each token, its sheets and its places in them.
    entries: HashMap<TokenId, Vec<(usize, usize)>>,
    /// The forms of the sheets' verbs.
    forms: HashSet<String>,
    uses: UsageCounter,
    judge: Judge,
}

/// What some sentences hold.
#[derive(Default)]
struct Part {
    /// The sheets' tokens that are in the text, whether or not they count.
    met: Vec<TokenId>,
    counted: Vec<Counted>,
}

struct Counted {
    observation: Observation,
    is_verbal: bool,
    /// Whether a sheet has its verb.
    is_on_sheet: bool,
    judged: Option<Judged>,
}

/// What the parts so far hold.
#[derive(Default)]
struct Gathered {
    met: HashSet<TokenId>,
    tally: RateTally,
    samples: HashMap<Row, Sample>,
}

impl Checker<'_> {
    /// Reads the sheets. Do so first, so that a wrong label need not wait for the corpus.
    pub(crate) fn read(names: &[String], context: &Context) -> Result<Vec<Sheet>> {
        let mut paths = HashSet::new();
        let read = |name: &String| {
            let path = context.locate(name)?.path;
            if !paths.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                return Err(Error::Usage(format!("--checked names {name} twice")));
            }
            Sheet::read(&path, name)
        };
        names.iter().map(read).collect()
    }
}

impl<'a> Checker<'a> {
    /// `None` without sheets.
    pub(crate) fn new(
        sheets: Vec<Sheet>,
        pass: &'a Pass,
        uses: UsageCounter,
        scales: Vec<Scale>,
    ) -> Result<Option<Self>> {
        let (mut entries, mut verbs) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
        for (number, sheet) in sheets.iter().enumerate() {
            for (place, entry) in sheet.entries.iter().enumerate() {
                let key = &entry.drawn_by;
                if !key.is_empty() && !pass.by.as_ref().is_some_and(|by| by.eq_ignore_ascii_case(key)) {
                    let problem = format!(
                        "it was drawn from each {key} apart, so it is no random sample of a verb's tokens; add --by {key}"
                    );
                    return Err(sheet.fault(Some(&entry.place), problem));
                }
                entries.entry(entry.token).or_default().push((number, place));
                verbs.insert(lemma(entry));
            }
        }
        let forms = verbs.into_iter().filter(|verb| !verb.is_empty()).flat_map(forms).collect();
        let judge = Judge { scales, switches: pass.counter.counting() };
        Ok((!sheets.is_empty()).then_some(Self { pass, sheets, entries, forms, uses, judge }))
    }

    /// [`Inquiry::count`], which with a checker also gives what the sheets say of the tokens.
    pub(crate) fn count<T: Send>(
        checker: Option<Self>,
        inquiry: &mut Inquiry<'_>,
        pass: &Pass,
        map: impl Fn(&[Sentence]) -> Result<(UsageSeen, T)> + Sync,
        mut fold: impl FnMut(T) -> Result<()>,
    ) -> Result<(Scanned, Option<Findings>)> {
        let Some(checker) = checker else { return Ok((inquiry.count(pass, map, fold)?, None)) };
        let mut gathered = Gathered::default();
        let scanned = inquiry.count(
            pass,
            |sentences| map(sentences).map(|(seen, value)| (seen, (value, checker.part(sentences)))),
            |(value, part)| gathered.add(part).and_then(|()| fold(value)),
        )?;
        checker.account_for_rows(&gathered, inquiry.context)?;
        let Gathered { tally, mut samples, .. } = gathered;
        samples.retain(|_, sample| !sample.judged.is_empty());
        let findings = Findings { scales: checker.judge.scales, distributions: tally.finish(), samples };
        findings.remark(&checker.sheets, inquiry.context);
        Ok((scanned, Some(findings)))
    }

    fn part(&self, sentences: &[Sentence]) -> Part {
        let mut part = Part::default();
        for sentence in sentences {
            // With another parser or other switches, a sheet's token need not be a token now.
            let words = sentence.words();
            let words =
                words.filter(|word| word.tag().is_verb() || self.forms.contains(&*lower_case(word.form())));
            let ids = words.map(|word| TokenId::new(sentence.place.source, sentence, word.index()));
            part.met.extend(ids.filter(|id| self.entries.contains_key(id)));
            self.uses.visit(sentence, &mut UsageSeen::default(), |token, usage| {
                let labels: Vec<_> = self.judge.scales.iter().map(|scale| scale.read(token, usage)).collect();
                let id = token.id(sentence.place.source);
                let entries = self.entries.get(&id).map_or(&[][..], Vec::as_slice);
                part.met.extend(entries.first().map(|_| id));
                let judge = |&(sheet, place): &(usize, usize)| {
                    Some(self.judge.judge(
                        sheet,
                        self.sheets[sheet].entries[place].verdict.as_ref()?,
                        token,
                        usage,
                    ))
                };
                let judgements: Vec<_> = entries.iter().filter_map(judge).collect();
                let drawn_from =
                    |&(sheet, place): &(usize, usize)| self.sheets[sheet].entries[place].drawn_from;
                let judged = (!judgements.is_empty()).then(|| Judged {
                    token: id,
                    drawn_from: entries.iter().filter_map(drawn_from).min(),
                    valency: usage.valency,
                    is_verbal: usage.is_verbal(),
                    labels: labels.clone(),
                    judgements,
                });
                let row = (self.pass.group_of(sentence).to_owned(), token.row.to_owned());
                let observation = Observation { row, document: token.document(), labels };
                let is_on_sheet = self.forms.contains(token.row.split(' ').next().unwrap_or_default());
                part.counted.push(Counted { observation, is_verbal: usage.is_verbal(), is_on_sheet, judged });
            });
        }
        part
    }

    /// Refuses a sheet from other text, and counts the entries that cannot be used.
    fn account_for_rows(&self, gathered: &Gathered, context: &Context) -> Result<()> {
        let (options, listed) = (&self.pass.inputs.options, self.pass.counter.lemmas());
        let reads_all =
            options.files.r#where.is_empty() && !options.dedupe && self.pass.counter.draw().is_none();
        let is_wanted = |entry: &&Entry| {
            entry.verb.is_empty()
                || listed.as_ref().is_none_or(|listed| listed.iter().any(|verb| verb == lemma(entry)))
        };
        let used: HashSet<_> =
            gathered.samples.values().flat_map(|sample| &sample.judged).map(|judged| judged.token).collect();
        for sheet in &self.sheets {
            let (met, missing): (Vec<_>, Vec<_>) =
                sheet.entries.iter().filter(is_wanted).partition(|entry| gathered.met.contains(&entry.token));
            if let Some(first) = missing.first().filter(|_| reads_all || met.is_empty()) {
                let problem = format!(
                    "the token {} is not in this text (rows like it: {} of {}); a sheet fits only the files that it \
                     was drawn from, unedited and read with the same options",
                    first.token,
                    missing.len(),
                    missing.len() + met.len(),
                );
                return Err(sheet.fault(Some(&first.place), problem));
            }
            let checked = || sheet.entries.iter().filter(|entry| entry.verdict.is_some());
            let unused = || checked().filter(|entry| !used.contains(&entry.token));
            let of_wanted = unused().filter(is_wanted).count();
            let reasons = [
                (unused().count() - of_wanted, "their verbs are not listed"),
                (of_wanted, "these options do not count their tokens"),
            ];
            for (rows, reason) in reasons.into_iter().filter(|&(rows, _)| rows > 0) {
                context.note(format!("{}: checked rows left out because {reason}: {rows}", sheet.name));
            }
            let (filled, blank) = (checked().count(), sheet.entries.len() - checked().count());
            if filled == 0 {
                context
                    .warn(format!("{}: the column `checked` is empty, so it corrects nothing", sheet.name));
            } else if blank > 0 && !checked().any(|entry| entry.is_ok) {
                context.warn(format!(
                    "{}: no row says ok, and {blank} are blank; a blank is unchecked, so if only the errors were \
                     marked the corrected rates are far off",
                    sheet.name
                ));
            }
        }
        Ok(())
    }
}

impl Gathered {
    fn add(&mut self, part: Part) -> Result<()> {
        self.met.extend(part.met);
        for Counted { observation, is_verbal, is_on_sheet, judged } in part.counted {
            let sample = self.samples.entry(observation.row.clone()).or_default();
            sample.tokens += 1;
            sample.verbal += u64::from(is_verbal);
            if is_on_sheet {
                let [tokens, checked] = sample.documents.entry(observation.document).or_default();
                (*tokens, *checked) = (*tokens + 1, *checked + u64::from(judged.is_some()));
            }
            sample.judged.extend(judged);
            self.tally.add(observation)?;
        }
        Ok(())
    }
}

/// The verb without its particle.
fn lemma(entry: &Entry) -> &str {
    entry.verb.split(' ').next().unwrap_or_default()
}
