//! Fills in the templates.

use std::collections::BTreeMap;

use diathesis_table::for_terminal;
use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value, context};

use crate::figures::{self, Figures};
use crate::{Provenance, ReportError, Results, Study, frames, html, synthetic, verbs, view};

macro_rules! templates {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("templates/", $name)))),*] };
}

const TEMPLATES: &[(&str, &str)] = &templates![
    "page.html",
    "page.css",
    "common.js",
    "address.js",
    "filter.js",
    "csv.js",
    "latex.js",
    "tables.js",
    "comparison.js",
    "figures.js",
    "bars.js",
    "sentences.js",
    "verb-rates.js",
    "verb-charts.js",
    "verb-fillers.js",
    "verb-page.js",
    "viewer.js",
    "page.js",
    "contents.html",
    "ui.html",
    "words.txt",
    "summary.txt",
    "answer.html",
    "methods.html",
    "verb-data.html",
    "verb-features.html",
    "verb-dependence.html",
    "verb-models.html",
    "verb-list.html",
    "verb-valency.html",
    "verb-answers.html",
    "verb-groups.html",
    "verb-error.html",
    "frame-data.html",
    "frame-results.html",
    "frame-difficulty.html",
    "frame-list.html",
];

/// The templates, with everything that they show.
pub(crate) struct Page {
    environment: Environment<'static>,
    pub figures: Figures,
}

/// What a page may hold.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Options {
    /// Whether it may quote the corpus.
    pub sentences: bool,
    /// Whether the table and figure files are written beside it.
    pub files: bool,
}

impl Page {
    pub fn new(results: &Results, run: &Provenance, options: Options) -> Result<Self, ReportError> {
        let mut figures = Figures::default();
        let mut environment = environment()?;
        for study in [Study::Verbs, Study::Frames] {
            figures.begin(study, run.synthetic);
            let (name, prepare): (_, fn(&Results, &mut Figures) -> _) = match study {
                Study::Verbs => ("verbs", verbs::prepare),
                Study::Frames => ("frames", frames::prepare),
            };
            let part = if results.has(study) { prepare(results, &mut figures)? } else { Value::from(()) };
            environment.add_global(name, part);
            environment.add_global(format!("{name}_command"), synthetic::command(study));
        }
        environment.add_global("installed", synthetic::INSTALLED);
        let drawn = figures.drawn.iter().map(|(name, drawing)| {
            let spots =
                drawing.spots.first().map(|_| Value::from_safe_string(html::json_attribute(&drawing.spots)));
            (name.as_str(), context! { svg => drawing.svg, width => drawing.width, spots })
        });
        environment.add_global("figures", drawn.collect::<Value>());
        // The sentences are the largest tables, and reach the templates ready-made.
        let tables: BTreeMap<_, _> = results
            .iter()
            .filter(|(name, ..)| !name.ends_with("-examples"))
            .map(|(name, _, table)| (name.to_owned(), Value::from(view::rows(table))))
            .collect();
        environment.add_function("rows", move |name: &str| {
            tables.get(name).cloned().unwrap_or_else(|| Value::from(Vec::<Value>::new()))
        });
        environment.add_global("run", Value::from_serialize(run));
        environment.add_global("version", env!("CARGO_PKG_VERSION"));
        environment.add_global("sentences", options.sentences);
        environment.add_global("files", options.files);
        Ok(Self { environment, figures })
    }

    pub fn html(&self) -> Result<String, ReportError> {
        Ok(self.environment.get_template("page.html")?.render(())?)
    }

    /// The lines for the terminal.
    pub fn summary(&self) -> Result<String, ReportError> {
        Ok(for_terminal(&self.environment.get_template("summary.txt")?.render(())?).into_owned())
    }
}

fn environment() -> Result<Environment<'static>, ReportError> {
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    // A misspelt column must be an error, never a blank or a wrong verdict.
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_formatter(|out, state, value| {
        if state.auto_escape() == AutoEscape::Html && !value.is_safe() && !value.is_undefined() {
            Ok(out.write_str(&html::escaped(&value.to_string()))?)
        } else {
            minijinja::escape_formatter(out, state, value)
        }
    });
    environment.add_filter("show", |value: Value, format: &str| html::show(&value, format));
    environment.add_function("table_rows", |rows: Value, columns: Value, cards: Value| {
        html::table_rows(&rows, &columns, &cards)
    });
    environment.add_function("cell_class", |format: &str| {
        Value::from_safe_string(html::cell_class(format).to_owned())
    });
    environment.add_function("file_name", |parts: Vec<String>| figures::file_name(&parts));
    environment.add_function("group_columns", |keys: Vec<String>| {
        Value::from_serialize(Vec::from_iter(keys.iter().map(|key| [key.as_str(), key.as_str(), "text"])))
    });
    environment
        .add_function("measured_error", |parser: &str| Value::from_serialize(verbs::measured_error(parser)));
    for (name, source) in TEMPLATES {
        environment.add_template(name, source)?;
    }
    Ok(environment)
}
