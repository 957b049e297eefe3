//! A paragraph for a paper's methods section, made from a table's provenance.

use diathesis_parser::Labeller;
use diathesis_report::{Gold, measured_error};
use serde_json::Value;

use super::{CorpusRead, Fact, Method, Provenance};
use crate::remarks::surface_error;

const SPACY: &str = "Honnibal, Montani, Van Landeghem and Boyd (2020). spaCy: Industrial-strength Natural Language \
                     Processing in Python. doi:10.5281/zenodo.1212303";
const ANGELOPOULOS: &str = "Angelopoulos, Bates, Fannjiang, Jordan and Zrnic (2023). Prediction-powered inference. \
                            Science 382(6671).";
const FRAMENET: &str = "Baker, Fillmore and Lowe (1998). The Berkeley FrameNet Project. COLING-ACL.";
const LEXICONS: &str = "VerbNet 3.3, FrameNet 1.7 and WordNet 3.0, from which the English lexicon of frames and animacy is derived.";

/// How the names of parsers begin: the default one, and spaCy's models for English and for other languages.
const BUILT_IN: &str = "diathesis-english";
const FAST: &str = "fast, with ";
const NATIVE: &str = "native, with ";

type Meanings = &'static [(&'static str, &'static str)];

/// For each switch, what it is about and the words for its values.
const SWITCHES: [(&str, &str, Meanings); 9] = [
    ("forms", "Tokens were", &[("all", "all forms of a verb"), ("ed", "past tenses and past participles")]),
    ("nonverbal", "Tokens that are no verbal use (frozen food) were", &[]),
    ("passives", "Passives were", &[]),
    ("bare_participles", "Past participles without an auxiliary were", &[("neither", "given no voice")]),
    ("adjectival_participles", "Participles used as adjectives were", &[]),
    ("names", "Verb forms within marked names were", &[]),
    (
        "particle_verbs",
        "Verbs with a particle were",
        &[("merge", "counted with the plain verb"), ("split", "counted apart")],
    ),
    ("clausal_complements", "In rates of transitivity, uses with a clausal complement were", &[]),
    ("understood_subjects", "In the features of subjects, understood ones (she tried to go) were", &[]),
];

impl Provenance {
    /// A paragraph that says how the table was made, and a list of what to cite.
    pub fn methods(&self) -> String {
        let mut sentences = vec![self.opening()];
        sentences.extend(self.corpora.iter().flat_map(reading));
        sentences.extend(self.annotation());
        sentences.extend(self.selection());
        sentences.extend(self.switches());
        sentences.extend(self.statistics());
        let statement =
            |fact: &Fact| if let Fact::Statement(text) = fact { Some(text.clone()) } else { None };
        sentences.extend(self.facts.iter().filter_map(statement));
        sentences.extend(self.error());
        sentences.extend(self.correction());
        let cited: String = self.citations().iter().map(|source| format!("\n- {source}")).collect();
        format!("{}\n\nPlease cite:{cited}", sentences.join(" "))
    }

    fn option(&self, name: &str) -> Option<String> {
        self.options.get(name).filter(|value| **value != Value::Bool(false)).map(in_words)
    }

    /// The pattern of an option as it was typed, and with its names spelt out if it has any.
    fn pattern(&self, option: &str) -> Option<String> {
        let (typed, in_full) = (self.option(option)?, self.pattern_in_full(option)?);
        Some(if typed == in_full {
            format!("`{typed}`")
        } else {
            format!("`{typed}` (in full, `{in_full}`)")
        })
    }

    /// The pattern of an option, with its names spelt out.
    pub(crate) fn pattern_in_full(&self, option: &str) -> Option<String> {
        self.option(&format!("{option}_in_full")).or_else(|| self.option(option))
    }

    fn is_about_valency(&self) -> bool {
        self.method.is_about_valency
            || self.options.contains_key("checked")
            || self.options.contains_key("pattern")
    }

    fn has(&self, fact: &Fact) -> bool {
        self.facts.contains(fact)
    }

    /// Text in several languages has a parser for each.
    fn parsers(&self) -> impl Iterator<Item = &str> {
        self.parser.iter().flat_map(|names| names.split("; "))
    }

    fn has_parser(&self, start: &str) -> bool {
        self.parsers().any(|name| name.starts_with(start))
    }

    fn opening(&self) -> String {
        let corpora: Vec<_> = self.corpora.iter().map(size).collect();
        let from =
            if corpora.is_empty() { String::new() } else { format!(" from {}", corpora.join(" and ")) };
        format!(
            "The table was computed{from} with the command `{}` of diathesis {}.",
            self.command, self.diathesis
        )
    }

    fn annotation(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        match (&self.parser, self.tokens.is_empty()) {
            (Some(_), _) => {
                let parsers = Vec::from_iter(self.parsers().map(described));
                sentences.push(format!("Parses came from {}.", parsers.join("; ")));
            }
            (None, false) => sentences.push("The corpus's own annotation was used.".to_owned()),
            (None, true) => {}
        }
        let counted = self.tokens.iter().map(|(rules, &count)| {
            let source = if rules == "surface" { "part-of-speech tags alone" } else { "syntactic trees" };
            format!("{} from {source}", amount(count, "verb token"))
        });
        if !self.tokens.is_empty() {
            let left_out = match self.nonverbal {
                0 => String::new(),
                count => format!(", and left out {} as no verbal use", amount(count, "token")),
            };
            sentences
                .push(format!("Rules classified {}{left_out}.", counted.collect::<Vec<_>>().join(", and ")));
        }
        sentences
    }

    fn selection(&self) -> Vec<String> {
        let seed = self.option("seed").unwrap_or_default();
        let drawn = |size: String, what| {
            format!("{what} {size} tokens of each verb were drawn at random (seed {seed}).")
        };
        let sentences = [
            self.option("pipeline").map(|name| format!("It is an output of the pipeline {name}.")),
            self.option("verbs").map(|list| format!("The verbs were those of {list}.")),
            self.option("verb").map(|verbs| format!("The verbs were {verbs}.")),
            self.option("max_tokens")
                .map(|size| drawn(size, "About") + " Frequencies are therefore estimates."),
            self.option("sample").map(|size| drawn(size, "Up to")),
            self.option("alternation").map(|names| format!("The table is limited to {names}.")),
            self.option("valency")
                .map(|valency| format!("Only tokens with the valency {valency} are listed.")),
            self.option("construction").map(|names| format!("Only tokens that count as {names} are listed.")),
            self.option("filler").map(|filler| format!("Only tokens with the filler {filler} are listed.")),
            self.pattern("pattern").map(|pattern| match self.pattern("against") {
                Some(against) => format!("The pattern {pattern} was set against {against}."),
                None => format!("The pattern was {pattern}."),
            }),
            self.option("pool").map(|pool| {
                let verbs = if pool == "all" { "All verbs" } else { "The verbs of each class" };
                format!("{verbs} were pooled, and intervals allow for tokens clustering in verbs too.")
            }),
            self.option("by").map(|key| format!("Counts were kept apart by {key}.")),
            self.option("values").map(|values| format!("The values compared were {values}.")),
        ];
        sentences.into_iter().flatten().collect()
    }

    fn switches(&self) -> impl Iterator<Item = String> {
        SWITCHES.iter().filter_map(|(name, subject, meanings)| {
            let value = self.option(name)?;
            let subject = match (*name, self.method.has_transitivity) {
                ("particle_verbs", _) if self.has(&Fact::NotEnglish) && value != "exclude" => {
                    return Some("Separable particles were joined to their verbs.".to_owned());
                }
                ("bare_participles", false) if value == "neither" => return None,
                ("adjectival_participles", _) if self.option("nonverbal").as_deref() == Some("exclude") => {
                    return None;
                }
                ("clausal_complements", _) if value == "exclude" => "Uses with a clausal complement were",
                ("understood_subjects", _) if value == "include" => return None,
                ("clausal_complements" | "understood_subjects", false) => return None,
                _ => subject,
            };
            let common = [("include", "included"), ("exclude", "left out")];
            Some(match meanings.iter().chain(&common).find(|(known, _)| *known == value) {
                Some((_, meaning)) => format!("{subject} {meaning}."),
                None => format!("{subject} counted as {value}."),
            })
        })
    }

    fn statistics(&self) -> impl Iterator<Item = String> {
        let Method { statistics, of_one_document, is_clustered, .. } = self.method;
        let stretches = "Long files without marks of documents were cut into stretches of neighbouring sentences, which \
                         stood for documents.";
        let sentences = [
            of_one_document.filter(|_| self.has(&Fact::OneDocument)).unwrap_or(statistics),
            if is_clustered && self.has(&Fact::Stretches) { stretches } else { "" },
        ];
        sentences.into_iter().filter(|sentence| !sentence.is_empty()).map(String::from)
    }

    fn error(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if self.tokens.contains_key("surface") {
            sentences.push(format!("On a treebank's correct tags, {}.", surface_error()));
        }
        if self.is_about_valency() && self.has(&Fact::AnyOblique) {
            sentences.push(
                "Where the treebank marks no arguments, PP is any oblique but a date or a setting."
                    .to_owned(),
            );
        }
        if self.has(&Fact::Senses) {
            let (model, measured) = (Labeller::NAME, measured_error(Labeller::NAME));
            sentences.push(format!(
                "Senses are frames of FrameNet 1.7 (Baker et al. 1998). They and their roles came from {model}, a model \
                 that is built into diathesis."
            ));
            sentences.extend(measured.into_iter().map(|(measure, value)| format!("{measure}: {value}%.")));
        }
        if self.option("rules").as_deref() == Some("surface") {
            return sentences;
        }
        if self.is_about_valency()
            && self.has_parser(BUILT_IN)
            && let [Some(general), Some(web)] = [Gold::General, Gold::Web].map(|gold| gold.accuracy(BUILT_IN))
        {
            sentences.push(format!(
                "From plain text, this parser and these rules give the valency that people assigned to {general}% \
                 of tokens from the British National Corpus and {web}% of those from web pages. The rules were \
                 developed on those tokens."
            ));
        }
        let measured = self.parsers().filter(|name| name.starts_with(NATIVE)).flat_map(measured_error);
        sentences.extend(measured.map(|(measure, value)| format!("{measure}: {value}%.")));
        sentences
    }

    fn correction(&self) -> Vec<String> {
        let sample =
            if self.has(&Fact::NotRandom) { "A sample, which may not be random," } else { "A random sample" };
        let verbs = if self.has(&Fact::Unchecked) { "some verbs'" } else { "each verb's" };
        let sentence = |fact: &Fact| match fact {
            Fact::MeasuredError(error) => Some(format!(
                "{sample} of {verbs} tokens was checked, and {error}. The corrected rates add the sample's \
                 mean correction to the automatic rates (prediction-powered inference; Angelopoulos et al. 2023), and \
                 their 95% intervals allow for both the corpus and the sample."
            )),
            Fact::Agreement(agreement) => Some(format!("The sheets {agreement}.")),
            _ => None,
        };
        self.facts.iter().filter_map(sentence).collect()
    }

    fn citations(&self) -> Vec<String> {
        let software = format!(
            "The diathesis maintainers. diathesis: verb norms from corpora, version {} [software].",
            self.diathesis
        );
        let uses_spacy = [FAST, NATIVE, "spaCy"].iter().any(|start| self.has_parser(start));
        let has_english = self.has_parser(BUILT_IN) || self.has_parser(FAST) || !self.has(&Fact::NotEnglish);
        let works = [
            (uses_spacy, SPACY),
            (self.is_about_valency() && has_english, LEXICONS),
            (self.has(&Fact::Senses), FRAMENET),
        ];
        let works = works.into_iter().filter_map(|(is_used, work)| is_used.then_some(work));
        let of_correction = (!self.correction().is_empty()).then_some(ANGELOPOULOS);
        let works = works.chain(self.method.works.iter().copied()).chain(of_correction).map(String::from);
        let corpora = self.corpora.iter().map(|corpus| {
            let terms: Vec<_> =
                corpus.inputs.values().flatten().map(|terms| terms.trim_end_matches('.')).collect();
            let terms = if terms.is_empty() { String::new() } else { format!(" ({})", terms.join("; ")) };
            format!("The source of {}{terms}.", corpus.name())
        });
        let mut cited: Vec<_> = [software].into_iter().chain(works).chain(corpora).collect();
        cited.dedup();
        cited
    }
}

fn described(parser: &str) -> String {
    match parser.strip_prefix(FAST).or(parser.strip_prefix(NATIVE)) {
        Some(model) => format!("spaCy's model {model} (Honnibal et al. 2020), as run by diathesis"),
        None if parser.starts_with(BUILT_IN) => format!("{parser}, the model that is built into diathesis"),
        None => parser.to_owned(),
    }
}

fn size(corpus: &CorpusRead) -> String {
    let (name, files) = (corpus.name(), amount(corpus.files.len() as u64, "file"));
    let relation = if corpus.options.contains_key("where") { "selected from" } else { "in" };
    corpus
        .words
        .map_or(name.clone(), |words| format!("{name} ({} {relation} {files})", amount(words, "word")))
}

fn reading(corpus: &CorpusRead) -> impl Iterator<Item = String> {
    let filters =
        corpus.options.get("where").map(|filters| format!("Only text with {} was read.", in_words(filters)));
    let is_deduplicated = corpus.options.get("dedupe") == Some(&Value::Bool(true));
    filters.into_iter().chain(is_deduplicated.then(|| "Repeated text was dropped.".to_owned()))
}

fn in_words(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(in_words).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

/// A count with commas between its thousands, and its noun.
fn amount(count: u64, noun: &str) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{} {noun}{}", groups.join(","), if count == 1 { "" } else { "s" })
}
