//! Builds a sentence from rows, checks its heads, and decides how far to trust its parse.

use diathesis_sentence::conllu::{self, Cells, Row};
use diathesis_sentence::tagset::universal;
use diathesis_sentence::{Layer, Marks, Morphology, Origin, Relation, Tag, Upos, Word, WordData};

use super::functions::Function;
use super::scheme::{Labels, Scheme, renamed};
use super::{relabel, repair};
use crate::Code;
use crate::batch::Batch;
use crate::read::draft::{self, Draft};
use crate::read::language::Evidence;
use crate::read::lines::excerpt;
use crate::read::tags::Tags;
use crate::read::verb_forms;

const ROOT: u32 = u32::MAX;

/// What a row says about its word's head.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Attachment {
    Unparsed,
    Root,
    /// The head's index in the sentence, from 0.
    To(u32),
}

/// What the rows of the open sentence have shown.
#[derive(Default)]
struct Findings {
    unparsed: usize,
    unlabelled: usize,
    has_pieces: bool,
    has_odd_label: bool,
    /// The first word with a tag that is not of the tagset, and that tag.
    odd_tag: Option<(usize, String)>,
    /// The words that are white space.
    spaces: Vec<usize>,
    /// The words that have only a universal part of speech.
    underspecified: Vec<usize>,
    /// The participles of another language that are called adjectives, each with its verb.
    participles: Vec<(usize, String)>,
}

pub(in crate::read) struct Builder<'a> {
    scheme: &'a Scheme,
    tags: &'a mut Tags,
    pub batch: &'a mut Batch,
    /// Whether the open sentence is English.
    pub is_english: bool,
    /// Who made its parse, if that is known.
    pub origin: Option<Origin>,
    /// The line and the head of each of its words.
    words: Vec<(u64, u32)>,
    /// Room for checking the heads.
    above: Vec<usize>,
    findings: Findings,
}

impl<'a> Builder<'a> {
    /// `line` is the passage's first. What holds for the whole file is reported at its start.
    pub fn new(scheme: &'a Scheme, line: u64, tags: &'a mut Tags, batch: &'a mut Batch) -> Self {
        if line == 1 && !scheme.is_english {
            report_language("this file", line, batch);
        } else if let (1, Some(tag)) = (line, &scheme.odd_tag) {
            let message =
                format_args!("its tags, such as {tag}, fit no known tagset, so UPOS and FEATS are used");
            batch.report(Code::UnknownTagset, line, message);
        }
        let (words, above, findings) = Default::default();
        Self { scheme, tags, batch, is_english: scheme.is_english, origin: None, words, above, findings }
    }

    /// How many words the open sentence has.
    #[inline]
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Adds a word. `joined` says that it is not the last of a multiword token.
    #[inline(always)]
    pub fn push<'b>(&mut self, cells: impl Cells<'b>, attachment: Attachment, joined: bool, line: u64) {
        let known = if self.trusts_tags() { self.tags.of_row(cells) } else { None };
        let ((upos, tag, marks), row) =
            (known.unwrap_or_else(|| self.other_tags(cells, line)), cells.words());
        let mut marks = conllu::marks((Tag::Unknown, marks), None, "", row.misc);
        marks.set(Marks::NO_SPACE_AFTER, joined || marks.contains(Marks::NO_SPACE_AFTER));
        let head = if let Attachment::To(head) = attachment { Some(head) } else { None };
        if attachment == Attachment::Root && self.origin.is_none() && self.scheme.labels == Labels::Known {
            self.origin = Origin::of_labels([row.relation].into_iter()).or(self.scheme.origin);
        }
        self.findings.unparsed += usize::from(attachment == Attachment::Unparsed);
        if self.words.is_empty() {
            self.batch.place(line, 0);
        }
        self.words.push((line, head.unwrap_or(ROOT)));
        let (Row { form, lemma, relation, .. }, morphology) = (row, Morphology::new(upos, row.features));
        self.batch.push(WordData { form, lemma, relation, tag, marks, head, morphology });
        if relation == "goeswith" {
            self.findings.has_pieces = true;
        } else if self.batch.open.words().next_back().and_then(Word::known_relation).is_none() {
            self.findings.unlabelled += usize::from(relation.is_empty());
            self.findings.has_odd_label = true;
        }
    }

    #[inline(always)]
    fn trusts_tags(&self) -> bool {
        self.is_english && self.scheme.tagset.is_some()
    }

    /// The part of speech, tag and marks of a word whose tag does not follow from its `XPOS` alone.
    #[inline(never)]
    fn other_tags<'b>(&mut self, cells: impl Cells<'b>, line: u64) -> (Option<Upos>, Tag, Marks) {
        let row = cells.row();
        let upos = self.tags.universal(row.upos);
        let read = if self.trusts_tags() { self.tags.read(row.form, row.xpos) } else { None };
        let tagged = read
            .filter(|read| read.0 != Tag::Unknown)
            .unwrap_or_else(|| self.other_tag(row, upos, read, line));
        (upos, tagged.0, conllu::marks(tagged, upos, row.features, ""))
    }

    /// The tag of a word whose XPOS gives none.
    fn other_tag(
        &mut self,
        row: Row<'_>,
        upos: Option<Upos>,
        read: Option<(Tag, Marks)>,
        line: u64,
    ) -> (Tag, Marks) {
        let Row { form, xpos, features, relation, .. } = row;
        if form.trim_ascii().is_empty() || row.upos == "SPACE" || xpos == "_SP" {
            self.findings.spaces.push(self.words.len());
            return (Tag::Unknown, Marks::empty());
        }
        if !self.is_english {
            if upos == Some(Upos::Adj) && features.contains("VerbForm=Part") {
                let verb = row.misc.split('|').find_map(|entry| entry.strip_prefix("LDeriv="));
                self.findings.participles.push((self.words.len(), verb.unwrap_or(row.lemma).to_owned()));
            }
            return (repair::foreign_tag(form, upos, features, relation), Marks::NOT_ENGLISH);
        }
        let Some(upos) = upos.filter(|_| read.is_none()) else {
            return read.unwrap_or_else(|| {
                let word =
                    self.tags.word(form, if xpos.is_empty() { row.upos } else { xpos }, line, self.batch);
                (word.tag, word.marks)
            });
        };
        if self.scheme.tagset.is_some() && !xpos.is_empty() && xpos != row.upos {
            self.findings.odd_tag.get_or_insert_with(|| (self.words.len(), excerpt(xpos)));
        }
        let tag = repair::as_particle(universal(form, upos.name(), features).unwrap_or_default(), relation);
        let has_form = ["VerbForm=Inf", "Mood="].iter().any(|feature| features.contains(feature));
        if features.is_empty() || (tag == Tag::Vb && !has_form) {
            self.findings.underspecified.push(self.words.len());
        }
        (tag, Marks::empty())
    }

    /// Ends the sentence. `layer` is its own, if the file states it.
    pub fn finish(&mut self, layer: Option<Layer>) {
        let is_parsed = self.findings.unparsed < self.words.len();
        if is_parsed
            && !self.batch.is_spoilt()
            && let Err((code, word, message)) = self.check_heads()
        {
            self.batch.spoil(code, self.words[word].0, format_args!("{message}"));
        }
        let Findings { has_pieces, has_odd_label, odd_tag, spaces, underspecified, .. } = &self.findings;
        let needs_no_repair = !has_pieces
            && odd_tag.is_none()
            && spaces.is_empty()
            && underspecified.is_empty()
            && self.findings.participles.is_empty()
            && (!is_parsed || (!has_odd_label && self.scheme.labels == Labels::Known));
        let keeps_parse = if needs_no_repair || self.scheme.is_verbatim || self.batch.is_spoilt() {
            is_parsed
        } else {
            self.repair(is_parsed)
        };
        if !self.is_english && self.scheme.is_english && !self.words.is_empty() {
            report_language("this sentence", self.words[0].0, self.batch);
        }
        self.batch.open.origin = self.origin.take().filter(|_| keeps_parse).unwrap_or_default();
        self.batch.finish(if keeps_parse { Layer::Dependencies } else { layer.unwrap_or(Layer::Tagged) });
        self.words.clear();
        (self.findings, self.is_english) = (Findings::default(), self.scheme.is_english);
    }

    fn check_heads(&mut self) -> Result<(), (Code, usize, String)> {
        if self.findings.unparsed > 0 {
            return Err((Code::BadHead, 0, "only some words of this sentence have a head".to_owned()));
        }
        let Self { words, above, .. } = self;
        let length = words.len();
        if let Some(word) = words.iter().position(|&(_, head)| head.wrapping_add(1) as usize > length) {
            let message = format!("head {} is outside a sentence of {length} words", words[word].1 + 1);
            return Err((Code::BadHead, word, message));
        }
        // Each word takes its head's head, until that is further up than the sentence is long. Nothing in this
        // branches on a head, which the processor could not predict.
        let head = |word: usize| length.min(words[word].1 as usize);
        above.clear();
        above.extend((0..length).map(head).chain([length]));
        for _ in 0..=length.max(1).ilog2() {
            (0..length).for_each(|word| above[word] = above[above[word]]);
        }
        let Some(&on_cycle) = above.iter().find(|&&top| top != length) else { return Ok(()) };
        let last =
            std::iter::successors(Some(on_cycle), |&word| Some(head(word))).take(length).fold(0, usize::max);
        Err((Code::Cycle, last, format!("the heads of word {} form a cycle", last + 1)))
    }

    /// Rewrites the open sentence, and tells whether it still has a parse.
    #[cold]
    fn repair(&mut self, is_parsed: bool) -> bool {
        let Self { scheme, findings, is_english, .. } = self;
        let mut notes = Vec::new();
        let keeps_parse = draft::revise(&mut self.batch.open, |words| {
            if let Some((word, tag)) = &findings.odd_tag {
                let mut evidence = Evidence::default();
                words.iter().for_each(|word| {
                    evidence.add_universal(word.form, word.morphology.upos.unwrap_or(Upos::X))
                });
                *is_english = !evidence.is_against_english(2);
                if *is_english {
                    let (form, tagset) = (excerpt(words[*word].form), scheme.tagset.unwrap_or_default());
                    let message =
                        format!("{tag} on {form} is not a {tagset} tag, so UPOS and FEATS are used");
                    notes.push((Code::UnknownTagset, message));
                } else {
                    repair::tag_as_foreign(words);
                }
            }
            repair::restore_passives(words, &findings.participles);
            if findings.has_pieces {
                repair::join_pieces(words, *is_english);
            }
            if scheme.labels == Labels::Known {
                words
                    .iter_mut()
                    .for_each(|word| word.relation = renamed(word.relation).unwrap_or(word.relation));
            }
            let is_unlabelled = findings.unlabelled == words.len() || scheme.labels == Labels::Placeholders;
            if *is_english && !findings.underspecified.is_empty() {
                let has_relations = is_parsed && !is_unlabelled && scheme.labels == Labels::Known;
                verb_forms::guess(words, &findings.underspecified, has_relations);
                if let Some(verb) =
                    findings.underspecified.iter().map(|&word| &words[word]).find(|word| word.tag.is_verb())
                {
                    let (form, tag) = (excerpt(verb.form), verb.tag.as_str());
                    let message = format!("no tag or feature gives the form of {form}, so {tag} was guessed");
                    notes.push((Code::GuessedTags, message));
                }
            }
            let is_parsed =
                is_parsed && !(is_unlabelled && !scheme.has_real_heads && repair::has_dummy_heads(words));
            if !findings.spaces.is_empty() {
                let removed =
                    Vec::from_iter((0..words.len()).map(|word| findings.spaces.binary_search(&word).is_ok()));
                draft::remove(words, &removed);
            }
            let labels = if is_unlabelled { &Labels::Placeholders } else { &scheme.labels };
            let keeps_parse = is_parsed && label(words, labels, *is_english, &mut notes);
            if !keeps_parse {
                repair::drop_parse(words);
            }
            keeps_parse
        });
        let line = self.batch.open.place.line;
        notes.iter().for_each(|(code, message)| self.batch.report(*code, line, format_args!("{message}")));
        keeps_parse
    }
}

/// Gives the words labels that the rules know, and tells whether that was possible.
fn label(
    words: &mut [Draft<'_>],
    labels: &Labels,
    is_english: bool,
    notes: &mut Vec<(Code, String)>,
) -> bool {
    // No rule reads the label of a word that neither is a verb nor hangs on one.
    let matters =
        |word: &&Draft<'_>| word.head.is_some_and(|head| word.tag.is_verb() || words[head].tag.is_verb());
    let unknown = |is_known: &dyn Fn(&str) -> bool| {
        let odd =
            words.iter().filter(matters).find(|word| !word.tag.is_punctuation() && !is_known(word.relation));
        odd.map(|word| excerpt(if word.relation.is_empty() { "_" } else { word.relation }))
    };
    let odd = match labels {
        Labels::Known => unknown(&|label| Relation::from_label(label).is_some()),
        Labels::Functions if is_english => unknown(&|label| Function::of(label).is_some()),
        Labels::Placeholders if is_english => None,
        Labels::Unknown(label) => Some(label.clone()),
        Labels::Functions | Labels::Placeholders => Some(unknown(&|_| false).unwrap_or_else(|| excerpt("_"))),
    };
    if let Some(label) = odd {
        let remedy = if is_english { "; it is parsed anew, unless the rules are `surface`" } else { "" };
        let message =
            format!("this parse has unknown labels, such as {label}, so only its tags are used{remedy}");
        notes.push((Code::UnknownLabels, message));
        return false;
    }
    if *labels == Labels::Functions {
        let functions =
            words.iter().map(|word| Function::of(word.relation).unwrap_or(Function::Other)).collect();
        relabel::relabel(words, functions);
    } else if *labels == Labels::Placeholders {
        relabel::relabel(words, vec![Function::Unstated; words.len()]);
        notes.push((
            Code::GuessedLabels,
            "these heads have no labels, which were guessed from the tags".to_owned(),
        ));
    }
    true
}

fn report_language(what: &str, line: u64, batch: &mut Batch) {
    let message = format_args!(
        "{what} is not English, so only its lemmas, UPOS, FEATS and UD relations are used; \
         if it is English, name its tagset with --tagset"
    );
    batch.report(Code::NotEnglish, line, message);
}
