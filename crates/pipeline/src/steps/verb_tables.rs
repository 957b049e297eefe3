//! The steps that count verbs. Each is a [`Collect`] of the collectors or the questions that commands use.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use diathesis_analysis::corpus_tables::{SourceRow, finish_table};
use diathesis_analysis::counting::{Analysis, PageOptions, named, whole};
use diathesis_analysis::options::{ByName, Values};
use diathesis_analysis::{Arguments, Counting, Grain, Level, Match, Profile, Question, TokenOptions, Tuples};
use diathesis_artifact::Digest;
use diathesis_engine::{Planning, StepError};
use diathesis_features::evidence::{Evidence, is_evidence};
use diathesis_features::usage::{LabelShares, VALENCY};
use diathesis_features::verbs::{Inclusion, RulesUsed, Shares, VECTORS, Vectors, VerbsError};
use diathesis_table::{Column, Format, Table, record, unpack_rows};
use serde_json::{Value, json};

use super::collect::{Collect, Jobs, Needs, Outputs};
use super::stored_text::Selected;
use crate::config::Config;
use crate::settings::Settings;

/// The column that names a part's kind of text. It is empty in a draw.
pub(super) const KIND: &str = "kind";

record! {
    /// What the tables of valency rest on.
    Coverage("valency-coverage", 2, |table| Ok(table.without(&["unparsed_sentences"]))) {
        /// The tokens that they count.
        uses: u64,
        /// The tokens left out as no verbal use.
        nonverbal: u64,
    }
}

/// A step with one job, whose parameters are the switches of `counting` and these others.
fn step(
    id: &'static str,
    settings: &Arc<Settings>,
    (counting, mut parameters): (&Counting, Value),
    tables: fn(&Settings, &mut Analysis<'_>, Value) -> Result<Outputs, StepError>,
) -> Collect {
    if let (Some(all), Value::Object(switches)) = (parameters.as_object_mut(), json!(counting.switches())) {
        // The study itself varies these.
        all.extend(switches.into_iter().filter(|(name, _)| name != "forms" && name != "passives"));
        all.extend(counting.senses.map(|senses| ("senses".to_owned(), json!(senses))));
    }
    let jobs = |_: &_, selected, _: &mut Planning<'_>| Ok(vec![(String::new(), selected, Value::Null)]);
    Collect {
        id,
        settings: settings.clone(),
        parameters,
        needs: Needs::Sentences,
        by_shard: false,
        jobs,
        tables,
    }
}

fn ask(
    name: &str,
    question: &dyn Question,
    analysis: &mut Analysis<'_>,
) -> Result<(String, Format, Table), StepError> {
    let mut table = Table::default();
    question.answer(analysis, &mut |part| Ok(table.append(part)?))?;
    Ok((name.to_owned(), question.command().format, table))
}

/// The steps before the models.
pub(super) fn steps(settings: &Arc<Settings>) -> Vec<Collect> {
    let config = &settings.config;
    let (counting, uses) = (&config.aggregate.counting, &config.uses());
    let (by, alternation) = (&counting.by, config.valency.tokens.alternation);
    let mut steps = vec![
        Collect { by_shard: true, ..step("extract/verbs", settings, (counting, json!({})), tuples) },
        step("aggregate/verbs", settings, (counting, vector_parameters(config)), all_vectors),
    ];
    if by.is_some() {
        let norms = |settings: &Settings, analysis: &mut Analysis<'_>, _| {
            Ok(vec![ask(
                "norms",
                &Profile::default().counting(settings.config.aggregate.counting.clone()),
                analysis,
            )?])
        };
        steps.push(Collect {
            needs: Needs::Groups,
            ..step("aggregate/groups", settings, (counting, json!({"by": by})), norms)
        });
    }
    steps.push(Collect {
        needs: Needs::Files,
        ..step("valency/verbs", settings, (uses, json!({"by": by})), pages)
    });
    let arguments = |Settings { config, .. }: &Settings, analysis: &mut Analysis<'_>, _| {
        let tokens = TokenOptions::default().alternation(config.valency.tokens.alternation);
        Ok(vec![ask(
            "arguments",
            &Arguments::default().tokens(tokens).counting(senses_if_asked(config.uses())),
            analysis,
        )?])
    };
    let arguments =
        step("valency/arguments", settings, (uses, json!({"by": by, "alternation": alternation})), arguments);
    steps.push(Collect { needs: Needs::Files, by_shard: true, ..arguments });
    if !config.tables.is_empty() {
        let own = step("tables", settings, (counting, json!({"by": by, "seed": config.seed})), own_table);
        steps.push(Collect { needs: Needs::Groups, jobs: own_jobs, ..own });
    }
    steps
}

/// Every run makes the lists of tokens and arguments and the verbs' pages, so these have senses only if it asks.
fn senses_if_asked(counting: Counting) -> Counting {
    let senses = counting.senses.unwrap_or(Inclusion::Exclude);
    counting.senses(senses)
}

/// The table of `tuples`. It names a file by its key, so that no shard's table depends on the other files.
fn tuples(settings: &Settings, analysis: &mut Analysis<'_>, _: Value) -> Result<Outputs, StepError> {
    let question =
        Tuples::default().counting(senses_if_asked(settings.config.aggregate.counting.clone().by(None)));
    let mut table = Table::default();
    question.list(analysis, true, &mut |part| Ok(table.append(part)?))?;
    let parsed = Column::of(table.values::<String>("rules")?.iter().map(|rules| rules == "syntax"));
    Ok(vec![("tuples".to_owned(), Format::new("tuples", 4), table.with("parsed", parsed)?)])
}

/// The tables of valency, and what else a verb's page shows.
fn pages(settings: &Settings, analysis: &mut Analysis<'_>, _: Value) -> Result<Outputs, StepError> {
    let (counter, page) = (
        analysis.counter(&senses_if_asked(settings.config.uses()))?,
        PageOptions::default().without("profile".to_owned()),
    );
    let collectors = (page.collectors(&counter, false), LabelShares::of_valencies(Grain::Prepositions));
    let ((pages, detailed), rows) = analysis.collect(&counter, collectors)?;
    let mut tables = page.tables(pages, &counter, analysis.context)?;
    tables.push(("valency-prepositions", VALENCY, whole(detailed, &counter)?));
    tables.push(named(
        "coverage",
        [Coverage { uses: rows.seen.surface + rows.seen.syntax, nonverbal: rows.seen.nonverbal }],
    ));
    let output = |name| if name == "use-examples" { "examples" } else { name };
    Ok(tables.into_iter().map(|(name, format, table)| (output(name).to_owned(), format, table)).collect())
}

/// The features of valency that some set-up names.
fn evidence(config: &Config) -> Vec<String> {
    let features = config.model_verbs.setups.values().flat_map(|setup| &setup.features);
    BTreeSet::from_iter(features.filter(|name| is_evidence(name)).cloned()).into_iter().collect()
}

fn vector_parameters(config: &Config) -> Value {
    json!({"rules": config.aggregate.rules, "shares": config.aggregate.shares, "seed": config.seed, "features": evidence(config)})
}

fn vectors(
    config: &Config,
    shares: &Shares,
    seed: u64,
    analysis: &mut Analysis<'_>,
) -> Result<(Table, Vec<RulesUsed>), StepError> {
    let (counter, features) =
        (analysis.counter(&config.aggregate.counting.clone().by(None))?, evidence(config));
    let collector =
        Evidence::new(Vectors::new(counter, config.aggregate.rules, shares, seed), &features, shares, seed)?;
    let counter = collector.vectors.counter.clone();
    let ((vectors, rules), rows) = analysis.collect(&counter, collector)?;
    match if features.is_empty() { 0 } else { rows.seen.surface } {
        0 => {}
        unparsed if !config.annotate.parse_tagged => {
            return Err(VerbsError::EvidenceNeedsParse(unparsed).into());
        }
        unparsed => analysis.context.tell(
            Level::Note,
            format!("the features of valency leave out {unparsed} tokens that have no parse"),
        ),
    }
    Ok((finish_table(vectors, &counter)?, rules))
}

fn all_vectors(
    Settings { config, .. }: &Settings,
    analysis: &mut Analysis<'_>,
    _: Value,
) -> Result<Outputs, StepError> {
    let (vectors, rules) = vectors(config, &config.aggregate.shares, config.seed, analysis)?;
    let (_, format, rules) = named("rules", rules);
    Ok(vec![("vectors".to_owned(), VECTORS, vectors), ("rules".to_owned(), format, rules)])
}

/// The kind of each corpus, in their order.
fn kinds(config: &Config) -> impl Iterator<Item = Option<&String>> {
    config.verbs.iter().flat_map(|verbs| &verbs.corpora).map(|corpus| corpus.0.kind.as_ref())
}

/// The verbs' vectors again, on further draws of the shares and on each kind of text alone, if there are such.
pub(super) fn parts(settings: &Arc<Settings>) -> Option<Collect> {
    let (config, mut parameters) = (&settings.config, vector_parameters(&settings.config));
    parameters["draws"] = json!(config.aggregate.draws);
    parameters["kinds"] = json!(kinds(config).collect::<Vec<_>>());
    let part = |Settings { config, .. }: &Settings, analysis: &mut Analysis<'_>, job| {
        let (seed, kind): (u64, Option<String>) = serde_json::from_value(job)?;
        let shares = if kind.is_some() { Shares::whole() } else { config.aggregate.shares.clone() };
        let (vectors, _) = vectors(config, &shares, seed, analysis)?;
        let kinds = Column::of(vec![kind; vectors.height()]);
        Ok(vec![("vectors".to_owned(), VECTORS, vectors.with(KIND, kinds)?)])
    };
    let step = Collect {
        jobs: part_jobs,
        ..step("aggregate/parts", settings, (&config.aggregate.counting, parameters), part)
    };
    (config.aggregate.draws.get() > 1 || kinds(config).any(|kind| kind.is_some())).then_some(step)
}

fn part_jobs(
    Settings { config, .. }: &Settings,
    all: Selected,
    planning: &mut Planning<'_>,
) -> Result<Jobs, StepError> {
    let mut files: Vec<SourceRow> = Vec::new();
    for sources in planning.outputs("select/repeats", "sources") {
        files.extend(unpack_rows::<SourceRow>(&planning.read(&sources)?)?);
    }
    let mut by_kind: BTreeMap<&String, Vec<&SourceRow>> = BTreeMap::new();
    for (kind, corpus) in kinds(config).zip(files.chunk_by(|a, b| a.corpus == b.corpus)) {
        kind.into_iter().for_each(|kind| by_kind.entry(kind).or_default().extend(corpus));
    }
    let draws = (1..=config.aggregate.draws.get()).map(|draw| {
        let seed = Digest::of(format!("{}/draw of the shares/{draw}", config.seed).as_bytes()).key();
        (format!("draw {draw}"), all.clone(), json!([seed, null]))
    });
    let alone = by_kind.into_iter().map(|(kind, files)| {
        let mut selected = all.clone();
        selected.words = files.iter().map(|file| file.words).sum();
        selected.files = Some(files.iter().map(|file| file.source).collect());
        (kind.clone(), selected, json!([0, kind]))
    });
    Ok(draws.chain(alone).collect())
}

/// The table of the pipeline that this section of `match` picks from, if it names one.
fn inner_table<'a>(config: &'a Config, name: &str) -> Option<&'a String> {
    let (inner, keys) = config.tables.get_key_value(config.tables.get(name)?.get("table")?.as_str()?)?;
    (keys["command"] != "match").then_some(inner)
}

/// A job for each section `[tables.NAME]`. The hashes of the files that it names are in its key.
fn own_jobs(settings: &Settings, all: Selected, planning: &mut Planning<'_>) -> Result<Jobs, StepError> {
    let config = &settings.config;
    let hash = |keys: &Values| {
        let named = ["checked", "patterns", "table", "verbs"].into_iter().filter_map(|key| keys.get(key));
        let names =
            named.flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
        // A name that is no file may be a built-in list, and otherwise fails when it is read.
        let paths = names.filter_map(Value::as_str).map(|name| settings.base.join(name));
        Vec::from_iter(paths.map(|path| planning.hashes().digest(&path).ok()))
    };
    let job = |name: &String| {
        let keys = Vec::from_iter(
            [name].into_iter().chain(inner_table(config, name)).map(|name| config.table_keys(name)),
        );
        (name.clone(), all.clone(), json!((name, &keys, Vec::from_iter(keys.iter().map(hash)))))
    };
    Ok(config.tables.keys().map(job).collect())
}

fn own_table(
    Settings { config, .. }: &Settings,
    analysis: &mut Analysis<'_>,
    job: Value,
) -> Result<Outputs, StepError> {
    let name = job[0].as_str().unwrap_or_default();
    let question = config.question(name)?;
    let Some(inner) = inner_table(config, name) else { return Ok(vec![ask(name, &*question, analysis)?]) };
    let ((.., table), mut stimuli) = (ask(inner, &*config.question(inner)?, analysis)?, Match::default());
    stimuli.set_all(&question.values()).map_err(|(_, error)| error)?;
    Ok(vec![(name.to_owned(), question.command().format, stimuli.pick(table, analysis.context)?)])
}
