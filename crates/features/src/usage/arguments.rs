//! A row for each argument of a token.

use diathesis_table::{Column, Join, Table, TableError, record};
use diathesis_tuples::valency::{Alternation, Argument};

use super::selection::Selection;
use super::tokens::with_sense;
use crate::verbs::Token;

record! {
    /// One spoken argument of a verb token.
    #[derive(Default)]
    #[non_exhaustive]
    ArgumentRow("arguments", 3, with_tag_and_possessor, with_sense_and_role) {
        /// The verb token's id.
        token: String,
        /// The verb.
        verb: String,
        /// The slot that it fills in the active clause, or `SUBJ`.
        slot: String,
        /// The preposition of a `PP` or of an agent.
        preposition: Option<String>,
        /// Its head, as written.
        head: String,
        /// The head's lemma.
        lemma: String,
        /// Its length in words.
        words: usize,
        /// Whether its head is a pronoun.
        pronoun: bool,
        /// Whether it is definite.
        definite: Option<bool>,
        /// Whether it names a person or an animal.
        animate: Option<bool>,
        /// Its place among the arguments: -1 is the last before the verb, and 1 the first after it.
        order: i64,
        /// Its case, where the corpus marks one.
        case: Option<String>,
        /// Its role in the active clause.
        role: String,
        /// How it shows in the sentence: in its place, or as a passive's subject, a gap and so on.
        realised: String,
        /// The token's valency.
        valency: String,
        /// Whether the token is passive.
        passive: bool,
        /// The side of the chosen alternation that the token shows.
        side: Option<String>,
        /// Which of that alternation's slots the argument fills, such as `theme` or `recipient`.
        part: Option<String>,
        /// The document within the file, or empty.
        document: String,
        /// The line on which the sentence starts.
        line: u64,
        /// The Penn tag of its head.
        tag: Option<String>,
        /// Whether its head has a possessor.
        possessor: Option<bool>,
        /// The token's FrameNet frame, or `other`.
        sense: Option<String>,
        /// The role of that frame that its head lies in.
        semantic_role: Option<String>,
    }
}

/// Version 1 knew neither.
fn with_tag_and_possessor(table: Table) -> Result<Table, TableError> {
    let rows = table.height();
    table.with("tag", Column::Text(vec![None; rows]))?.with("possessor", Column::Bool(vec![None; rows]))
}

/// Nor did version 2 know these.
fn with_sense_and_role(table: Table) -> Result<Table, TableError> {
    let roles = Column::Text(vec![None; table.height()]);
    with_sense(table)?.with("semantic_role", roles)
}

/// The columns that describe an argument, and not its token.
const OF_ARGUMENT: [&str; 11] = [
    "head",
    "lemma",
    "words",
    "pronoun",
    "definite",
    "animate",
    "order",
    "case",
    "tag",
    "possessor",
    "semantic_role",
];

/// The names of an alternation's slots.
fn parts(alternation: Alternation) -> [&'static str; 2] {
    ["theme", if alternation == Alternation::Locative { "place" } else { "recipient" }]
}

impl ArgumentRow {
    /// The rows of a token, in the order of its sentence. The key of its file is in its sentence's place.
    pub fn of(token: &Token<'_>, selection: &Selection) -> Vec<Self> {
        let (usage, blank) = (token.verb, Self::blank(token, selection));
        let nouns = selection.variant(usage).map_or([None, None], |variant| variant.nouns);
        let row = |argument: &Argument<'_>| {
            let place = nouns.iter().position(|noun| *noun == Some(argument));
            Self {
                slot: argument.slot.to_string(),
                preposition: argument.preposition.as_deref().map(String::from),
                head: argument.form.to_owned(),
                lemma: argument.lemma.to_string(),
                words: argument.words,
                pronoun: argument.pronoun,
                definite: argument.definite,
                animate: argument.animate,
                order: argument.order.into(),
                case: argument.case.map(String::from),
                tag: Some(argument.tag.as_str().to_owned()),
                possessor: Some(argument.possessor),
                semantic_role: argument.semantic_role.map(String::from),
                role: argument.role.as_str().to_owned(),
                realised: argument.position.as_str().to_owned(),
                part: selection
                    .alternation
                    .zip(place)
                    .map(|(choice, place)| parts(choice.alternation)[place].to_owned()),
                ..blank.clone()
            }
        };
        usage.arguments.iter().map(row).collect()
    }

    /// The columns of a token, with no argument. It keeps a token such as *Stop!* in a [`paired`] table.
    pub fn blank(token: &Token<'_>, selection: &Selection) -> Self {
        let (sentence, usage) = (token.sentence, token.verb);
        Self {
            token: token.id().to_string(),
            verb: token.row.to_owned(),
            valency: usage.valency.to_string(),
            passive: usage.is_passive(),
            side: selection.side(usage),
            document: sentence.document.clone(),
            line: sentence.place.line,
            sense: usage.sense.map(|sense| sense.frame.to_owned()),
            ..Self::default()
        }
    }
}

/// One row for each token of a table of arguments, with those in the alternation's slots side by side, as in
/// `theme_words` and `recipient_words`. The cells of an argument that is not spoken are empty.
///
/// # Errors
/// If the table lacks a column of [`ArgumentRow`].
pub fn paired(arguments: &Table, alternation: Alternation) -> Result<Table, TableError> {
    let ids = arguments.values::<String>("token")?;
    let firsts: Vec<_> = (0..ids.len()).filter(|&row| row == 0 || ids[row] != ids[row - 1]).collect();
    let of_argument = [&OF_ARGUMENT[..], &["slot", "preposition", "role", "realised", "part"]].concat();
    let mut tokens = arguments.take(&firsts).without(&of_argument);
    let has_two =
        matches!(alternation, Alternation::Dative | Alternation::Benefactive | Alternation::Locative);
    for part in parts(alternation).into_iter().take(1 + usize::from(has_two)) {
        let filling = arguments.filter(&[format!("part={part}").parse()?])?;
        let mut columns = filling.select(&["token"])?;
        for name in OF_ARGUMENT {
            columns = columns.with(&format!("{part}_{name}"), Column::clone(filling.column(name)?))?;
        }
        tokens = tokens.join(&columns, &["token"], Join::Left)?;
    }
    Ok(tokens)
}
