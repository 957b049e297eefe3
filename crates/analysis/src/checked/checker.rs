//! Finds the tokens of some sheets while a corpus is counted.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use diathesis_features::usage::{Label, Rates, Scale, TokenRow};
use diathesis_features::verbs::{
    Collector, Counter, Labels, RowKey, Rows, SenseKey, Switches, Token, TokenId, VerbsError,
};
use diathesis_sentence::lemma::{forms, lower_case};
use diathesis_sentence::{Sentence, Tag, Word};
use diathesis_tuples::valency::{Contrast, Pattern, Sense, SenseNeed};

use super::findings::{Findings, Judged, Judgement, Sample};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::sheet::{Entry, Reading, Sheet, Site, Verdict};

/// The sheets of one question, and the tokens and scales that it counts.
pub(crate) struct Checker<'a> {
    sheets: &'a [Sheet],
    /// For each token, its sheets and its places in them.
    entries: HashMap<TokenId, Vec<(usize, usize)>>,
    /// For each file's name, the sheets' tokens in it, by line.
    sites: HashMap<String, Vec<(TokenId, &'a Site)>>,
    /// The forms of the sheets' verbs.
    forms: HashSet<String>,
    rates: Rates,
    switches: Switches,
    /// The pattern that tokens must match to count, and the one among whose tokens the sheets were drawn.
    pattern: Option<Pattern>,
    drawn_where: Option<Pattern>,
    is_of_two_patterns: bool,
    sense_key: Option<SenseKey>,
}

pub(crate) struct Counted {
    row: RowKey,
    document: u64,
    is_verbal: bool,
    /// Whether a sheet has its verb.
    is_on_sheet: bool,
    judged: Option<Judged>,
    recut: Vec<Recut>,
}

/// A token that may be a sheet's, in a sentence that is now cut differently.
pub(crate) struct Recut {
    /// The id on the sheet.
    id: TokenId,
    /// An equal sentence would have kept its id, unless the file or the sheet was edited.
    differs: bool,
    row: RowKey,
    document: u64,
    judged: Option<Judged>,
}

impl Checker<'_> {
    /// Reads the sheets. Do so first, so that a wrong label need not wait for the corpus.
    pub(crate) fn read(names: &[String], context: &Context) -> Result<Vec<Sheet>> {
        let mut files = HashSet::new();
        let read = |name: &String| {
            let path = context.locate(name)?.path;
            if diathesis_system::FileId::of(&path).is_some_and(|file| !files.insert(file)) {
                return Err(Error::Usage(format!("--checked names {name} twice")));
            }
            Sheet::read(&path, name)
        };
        names.iter().map(read).collect()
    }

    /// Forgets the readers' senses unless the count rests on senses, and says which rows are only half checked.
    pub(crate) fn settle_senses(sheets: &mut [Sheet], counter: &Counter, context: &Context) -> Result<()> {
        for Sheet { name, entries } in sheets {
            if counter.sense_need() == SenseNeed::Roles && entries.iter().any(|entry| entry.sense.is_some()) {
                return Err(Error::Usage(format!(
                    "{name}: a corrected sense has no roles, so it cannot be held against `semantic_role`; \
                     empty the column `checked_sense`, or use a pattern without roles"
                )));
            }
            if counter.sense_need() == SenseNeed::Nothing {
                if entries.iter_mut().filter_map(|entry| entry.sense.take()).count() > 0 {
                    context.note(format!(
                        "{name}: its senses correct only a count --by sense, or by a pattern that names one"
                    ));
                }
                continue;
            }
            let uses =
                || entries.iter().filter(|entry| entry.is_checked() && entry.verdict != Some(Verdict::NoUse));
            let blanks = [
                ("valency", uses().filter(|entry| entry.verdict.is_none()).count()),
                ("sense", uses().filter(|entry| entry.sense.is_none()).count()),
            ];
            for (what, rows) in blanks.into_iter().filter(|&(_, rows)| rows > 0) {
                context.warn(format!(
                    "{name}: checked rows whose {what} is unchecked, and so is taken as right: {rows}"
                ));
            }
        }
        Ok(())
    }
}

impl<'a> Checker<'a> {
    /// `None` without sheets.
    pub(crate) fn new(sheets: &'a [Sheet], counter: &Counter, scales: Vec<Scale>) -> Result<Option<Self>> {
        if counter.pools.is_some() && !sheets.is_empty() {
            return Err(Error::Usage(
                "--checked cannot be used with --pool: a sheet is a sample of each verb apart".into(),
            ));
        }
        if let Some(contrast) = &counter.contrast {
            require_own_pattern(sheets, contrast)?;
        }
        let (mut entries, mut verbs) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
        for (number, sheet) in sheets.iter().enumerate() {
            for (place, entry) in sheet.entries.iter().enumerate() {
                let key = &entry.drawn_by;
                if !key.is_empty() && !counter.by().is_some_and(|by| by.eq_ignore_ascii_case(key)) {
                    let problem = format!(
                        "it was drawn from each {key} apart, so it is no random sample of a verb's tokens; add --by {key}"
                    );
                    return Err(sheet.fault(Some(&entry.place), problem));
                }
                entries.entry(entry.token).or_default().push((number, place));
                verbs.insert(entry.lemma());
            }
        }
        let mut sites: HashMap<String, Vec<(TokenId, &'a Site)>> = HashMap::new();
        let mut sited: HashSet<TokenId> = HashSet::new();
        for entry in sheets.iter().flat_map(|sheet| &sheet.entries) {
            if let Some(site) = entry.site.as_ref().filter(|_| sited.insert(entry.token)) {
                sites.entry(site.file.clone()).or_default().push((entry.token, site));
            }
        }
        for of_file in sites.values_mut() {
            of_file.sort_by_key(|(_, site)| site.line);
        }
        let forms = verbs.into_iter().filter(|verb| !verb.is_empty()).flat_map(forms).collect();
        let (rates, switches) = (Rates::on(scales), counter.switches);
        let is_of_two_patterns = counter.contrast.as_ref().is_some_and(|contrast| contrast.against.is_some());
        let (pattern, drawn_where) = (counter.pattern.clone(), drawn_where(sheets)?);
        Ok((!sheets.is_empty()).then_some(Self {
            sheets,
            entries,
            sites,
            forms,
            rates,
            switches,
            pattern,
            drawn_where,
            is_of_two_patterns,
            sense_key: counter.sense_key(),
        }))
    }

    /// What the sheets' rows with this id make of a token.
    fn judged(&self, id: TokenId, token: &Token<'_>) -> Option<Judged> {
        let entries = self.entries.get(&id).into_iter().flatten();
        let entries = entries.map(|&(sheet, place)| (sheet, &self.sheets[sheet].entries[place]));
        let checked = entries.clone().filter(|(_, entry)| entry.is_checked());
        let judgements = Vec::from_iter(checked.map(|(sheet, entry)| self.judge(sheet, entry, token)));
        (!judgements.is_empty()).then(|| Judged {
            token: id,
            drawn_from: entries.filter_map(|(_, entry)| entry.drawn_from).min(),
            valency: token.verb.valency,
            sense: token.verb.sense.map(|sense| sense.frame),
            is_verbal: token.verb.is_verbal(),
            labels: self.rates.scales.iter().map(|scale| scale.read(token)).collect(),
            judgements,
        })
    }

    /// The rows that may mean a token whose id is on no sheet.
    fn recut(&self, token: &Token<'_>) -> Vec<Recut> {
        let Some(sites) = self.sites.get(Site::name_of(token.file)) else { return Vec::new() };
        let line = token.sentence.place.line;
        let start = sites.partition_point(|(_, site)| site.line.saturating_add(Site::REACH) < line);
        let end = sites.partition_point(|(_, site)| site.line <= line.saturating_add(Site::REACH));
        if start >= end {
            return Vec::new();
        }
        let shown = TokenRow::of(token, 100);
        let Some(now) = Site::new(token.file, line, shown.position as u64, &shown.context) else {
            return Vec::new();
        };
        let mut found = Vec::new();
        for &(id, site) in &sites[start..end] {
            if site.fits(&now) {
                let (differs, judged) = (site.differs_from(&now), self.judged(id, token));
                found.push(Recut { id, differs, row: token.key, document: token.document(), judged });
            }
        }
        found
    }

    /// What a reader's verdict makes of a token, on each scale.
    fn judge(&self, sheet: usize, entry: &Entry, token: &Token<'_>) -> Judgement {
        let (verb, scales) = (token.verb, &self.rates.scales);
        let group = self.sense_key.zip(entry.sense).map(|(key, sense)| key.group(token.text_group, sense));
        let no_use = Judgement {
            sheet,
            row: group.map_or(token.key, |group| RowKey::of_verb(&group, token.row)),
            valency: None,
            has_valency: entry.verdict.is_some(),
            sense: entry.sense,
            labels: vec![None; scales.len()],
            is_completed: false,
            is_unmatched: false,
        };
        let mut reading = match &entry.verdict {
            Some(Verdict::NoUse) => return no_use,
            Some(Verdict::Unmatched) => {
                let label = |scale: &Scale| match scale {
                    Scale::Pattern => (!self.is_of_two_patterns).then(Label::default),
                    _ => scale.read(token).filter(|_| self.pattern.is_none()),
                };
                let labels = scales.iter().map(label).collect();
                return Judgement { valency: Some(verb.valency), labels, is_unmatched: true, ..no_use };
            }
            None | Some(Verdict::AsCounted) => Reading { valency: verb.valency, prepositions: Vec::new() },
            Some(Verdict::Is(reading)) => reading.clone(),
        };
        reading.fill(verb.prepositions().split('+'));
        let is_completed = reading.valency != verb.valency && reading.fill(next_preposition(token));
        // The roles of another frame than the model's are not known.
        let sense = entry.sense.filter(|&right| verb.sense.is_some_and(|found| found.frame != right));
        let sense = sense.map(|frame| Sense { frame, confidence: 1.0, roles: Vec::new() });
        let mut right = verb.corrected(reading.valency, &reading.prepositions);
        sense.iter().for_each(|sense| right.set_sense(sense));
        let right = token
            .used_as(&right, self.switches)
            .filter(|right| self.pattern.iter().all(|pattern| pattern.matches(right)));
        let labels = scales.iter().map(|scale| scale.read(right.as_ref()?)).collect();
        Judgement { valency: Some(reading.valency), labels, is_completed, ..no_use }
    }
}

/// A `no` is said of the pattern that its sheet was drawn by, and tells nothing of another.
fn require_own_pattern(sheets: &[Sheet], contrast: &Contrast) -> Result<()> {
    let plain = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
    let either = contrast.against.iter().cloned().fold(contrast.pattern.clone(), Pattern::or);
    let asked = plain(&either.to_string());
    for sheet in sheets {
        for entry in &sheet.entries {
            if matches!(entry.verdict, Some(Verdict::Unmatched)) && plain(&entry.drawn_where) != asked {
                let problem = format!(
                    "its `no` was said of `{}`; give the --pattern and --against that the sheet was drawn by",
                    entry.drawn_where
                );
                return Err(sheet.fault(Some(&entry.place), problem));
            }
        }
    }
    Ok(())
}

/// The pattern among whose tokens the sheets were drawn. It must be the same for all.
fn drawn_where(sheets: &[Sheet]) -> Result<Option<Pattern>> {
    let mut entries = sheets.iter().flat_map(|sheet| sheet.entries.iter().map(move |entry| (sheet, entry)));
    let Some((sheet, first)) = entries.next() else { return Ok(None) };
    if let Some((sheet, entry)) = entries.find(|(_, entry)| entry.drawn_where != first.drawn_where) {
        let problem = "it was drawn by another pattern than the rows before, so they are no one sample; use such sheets apart";
        return Err(sheet.fault(Some(&entry.place), problem.into()));
    }
    let pattern = (!first.drawn_where.is_empty()).then(|| Pattern::parse(&first.drawn_where, &|_| None));
    pattern.transpose().map_err(|error| {
        sheet.fault(Some(&first.place), format!("restore the column `drawn_where`: {error}"))
    })
}

/// The likeliest preposition of a `PP` that the parser missed.
fn next_preposition<'a>(&Token { sentence, verb, .. }: &Token<'a>) -> Option<&'a str> {
    let is_other = |word: &&str| {
        let is = |other: &str| word.eq_ignore_ascii_case(other);
        !(verb.prepositions().split('+').any(is) || (verb.is_passive() && is("by")))
    };
    let later = sentence.words().skip(verb.index + 1).filter(|word| matches!(word.tag(), Tag::In | Tag::To));
    let later = later.map(Word::form).filter(|word| !["of", "that"].contains(&word.to_lowercase().as_str()));
    verb.preposition().into_iter().chain(later).find(is_other)
}

impl Collector for Checker<'_> {
    /// In the middle, the sheets' tokens that are in the text, whether or not they count.
    type Part = (<Rates as Collector>::Part, Vec<TokenId>, Vec<Counted>);
    type Sum = (<Rates as Collector>::Sum, HashSet<TokenId>, HashMap<RowKey, Sample>, Vec<Recut>);
    type Output = Findings;

    fn add(&self, (rates, met, counted): &mut Self::Part, token: &Token<'_>) {
        self.rates.add(rates, token);
        let id = token.id();
        let is_met = self.entries.contains_key(&id);
        met.extend(is_met.then_some(id));
        let judged = self.judged(id, token);
        if judged.is_none() && self.drawn_where.as_ref().is_some_and(|pattern| !pattern.matches(token)) {
            return;
        }
        let is_on_sheet = self.forms.contains(&*token.verb.lemma);
        let recut = if is_on_sheet && !is_met { self.recut(token) } else { Vec::new() };
        counted.push(Counted {
            row: token.key,
            document: token.document(),
            is_verbal: token.verb.is_verbal(),
            is_on_sheet,
            judged,
            recut,
        });
    }

    /// With another parser or other switches, a sheet's token need not be a token now.
    fn add_sentence(&self, (_, met, _): &mut Self::Part, sentence: &Sentence, _: Labels<'_>) {
        let words = sentence
            .words()
            .filter(|word| word.tag().is_verb() || self.forms.contains(&*lower_case(word.form())));
        let ids = words.map(|word| TokenId::new(sentence.place.source, sentence, word.index()));
        met.extend(ids.filter(|id| self.entries.contains_key(id)));
    }

    fn merge(
        &self,
        (rates, met, samples, all_recut): &mut Self::Sum,
        part: Self::Part,
    ) -> Result<(), VerbsError> {
        met.extend(part.1);
        for Counted { row, document, is_verbal, is_on_sheet, judged, recut } in part.2 {
            all_recut.extend(recut);
            let sample = samples.entry(row).or_default();
            sample.tokens += 1;
            sample.verbal += u64::from(is_verbal);
            if is_on_sheet {
                let [tokens, checked] = sample.documents.entry(document).or_default();
                (*tokens, *checked) = (*tokens + 1, *checked + u64::from(judged.is_some()));
            }
            sample.judged.extend(judged);
        }
        self.rates.merge(rates, part.0)
    }

    fn finish(&self, sum: Self::Sum, rows: &Arc<Rows>) -> Result<Findings, VerbsError> {
        let (rates, mut met, mut samples, recut) = sum;
        let mut candidates: HashMap<TokenId, usize> = HashMap::new();
        for one in &recut {
            *candidates.entry(one.id).or_default() += 1;
        }
        // A row is taken for a token only if its id is nowhere in the text, and no other token fits it.
        for Recut { id, differs, row, document, judged } in recut {
            if differs && candidates[&id] == 1 && met.insert(id) {
                let sample = samples.entry(row).or_default();
                sample.documents.entry(document).or_default()[1] += u64::from(judged.is_some());
                sample.judged.extend(judged);
            }
        }
        samples.retain(|_, sample| !sample.judged.is_empty());
        let (scales, rates) = (self.rates.scales.clone(), self.rates.finish(rates, rows)?);
        let (mut kin, mut kin_of) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for row in rows.all().iter().filter(|row| samples.contains_key(&row.key())) {
            let verb = RowKey::of_verb(&rows.text_group(&row.group), &row.verb);
            kin.entry(verb).or_default().push(row.key());
            kin_of.insert(row.key(), verb);
        }
        let kin = kin_of.into_iter().map(|(row, verb)| (row, kin[&verb].clone())).collect();
        Ok(Findings { scales, rates, samples, kin, met, rows: Arc::clone(rows) })
    }

    fn needs_ids(&self) -> bool {
        true
    }
}
