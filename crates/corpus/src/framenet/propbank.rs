//! CoNLL-U with PropBank's columns, as the Universal Proposition Banks write it.
//!
//! After a word's ten columns come its sense, and then one column of roles for each predicate of the sentence.
//! In the older layout the ninth column is `Y` on a predicate, and the tenth is the sense. A role stands on the
//! head of its phrase, so spans, functions and phrase types are read off the tree, in FrameNet's terms.

use diathesis_sentence::conllu::{Id, number};
use diathesis_sentence::{Element, FrameInstance, FrameSentence, Layer, Sentence, WordData, WordRange};
use xxhash_rust::xxh3::Xxh3;

use super::xml::{MAX_INSTANCE_BYTES, MAX_WORDS, Words};
use super::{DropReason, FrameNetError, LexicalUnit, Reading};

/// An instance's id is nine digits for its file's content, and nine for its line. So a copied file shows.
const LINES: u64 = 1_000_000_000;

/// A line, and what is wrong there.
type Fault = (usize, String);

struct Word<'a> {
    line: usize,
    /// Eight or more.
    cells: Vec<&'a str>,
    head: Option<usize>,
}

impl Word<'_> {
    /// A cell, or nothing for `_`.
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).filter(|cell| **cell != "_").map_or("", |cell| cell.trim())
    }

    /// Its relation, without a subtype.
    fn relation(&self) -> &str {
        self.cell(7).split(':').next().unwrap_or_default()
    }
}

pub(super) fn read(file: &str, text: &str, words: Words) -> Result<Reading, FrameNetError> {
    read_lines(text, words).map_err(|(line, reason)| FrameNetError::Malformed {
        file: file.into(),
        line,
        reason,
    })
}

fn read_lines(text: &str, words: Words) -> Result<Reading, Fault> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut hash = Xxh3::new();
    text.split_ascii_whitespace().for_each(|piece| hash.update(piece.as_bytes()));
    let first_id = hash.digest() % LINES * LINES;
    let (mut reading, mut sentence, mut name, mut bytes) = (Reading::default(), Vec::new(), "", 0);
    for (line, at) in text.lines().map(str::trim).chain([""]).zip(1..) {
        if line.is_empty() {
            let tree = Tree::new(std::mem::take(&mut sentence))?;
            bytes += tree.weight();
            if bytes > MAX_INSTANCE_BYTES {
                return Err((
                    at,
                    format!("the instances are over the limit of {} MB", MAX_INSTANCE_BYTES >> 20),
                ));
            }
            tree.add_instances(first_id, &tree.sentence(std::mem::take(&mut name), words), &mut reading);
        } else if let Some(comment) = line.strip_prefix('#') {
            name =
                comment.trim().strip_prefix("sent_id").map_or(name, |id| id.trim_start_matches([' ', '=']));
        } else {
            sentence.extend(word(line, at, sentence.len()).map_err(|reason| (at, reason))?);
        }
    }
    if reading.units.is_empty() {
        return Err((1, "no word has a sense in PropBank's columns, which follow those of CoNLL-U".into()));
    }
    Ok(reading)
}

/// Nothing for a multiword token or an empty node.
fn word(line: &str, at: usize, before: usize) -> Result<Option<Word<'_>>, String> {
    let cells: Vec<_> =
        if line.contains('\t') { line.split('\t').collect() } else { line.split_whitespace().collect() };
    match (Id::read(cells[0]), cells.get(7).and_then(|_| number(cells[6]))) {
        _ if before >= MAX_WORDS => Err(format!("the sentence is over the limit of {MAX_WORDS} words")),
        (Some(Id::Word(id)), Some(head)) if id as usize == before + 1 => {
            Ok(Some(Word { line: at, cells, head: (head as usize).checked_sub(1) }))
        }
        (Some(Id::Word(_)) | None, _) => {
            Err(format!("this is not word {} of a sentence in CoNLL-U, with its head", before + 1))
        }
        _ => Ok(None),
    }
}

struct Tree<'a> {
    words: Vec<Word<'a>>,
    /// The column of the senses.
    senses: usize,
    predicates: Vec<usize>,
    /// The words, each after its head.
    downwards: Vec<usize>,
}

impl<'a> Tree<'a> {
    fn new(words: Vec<Word<'a>>) -> Result<Self, Fault> {
        let senses = if words.iter().any(|word| word.cell(8) == "Y") { 9 } else { 10 };
        let predicates =
            Vec::from_iter((0..words.len()).filter(|&word| !words[word].cell(senses).is_empty()));
        let width = senses + 1 + predicates.len();
        let misfits = |word: &&Word<'_>| {
            (word.cells.len() < width && !predicates.is_empty())
                || (width..word.cells.len()).any(|at| !word.cell(at).is_empty())
        };
        if let Some(word) = words.iter().find(misfits) {
            return Err((
                word.line,
                format!("this word needs {width} columns, with one for each predicate of its sentence"),
            ));
        }
        let below = |head| Vec::from_iter((0..words.len()).filter(|&word| words[word].head == head));
        let (mut downwards, mut next) = (below(None), 0);
        while let Some(&head) = downwards.get(next) {
            downwards.extend(below(Some(head)));
            next += 1;
        }
        match words.first().filter(|_| downwards.len() < words.len()) {
            Some(first) => Err((first.line, "the heads of this sentence form no tree".into())),
            None => Ok(Self { words, senses, predicates, downwards }),
        }
    }

    /// About how much memory its instances take.
    fn weight(&self) -> usize {
        self.predicates.len() * self.words.iter().map(|word| word.cells[1].len() + 32).sum::<usize>()
    }

    /// The tokens alone, as FrameNet's are given to the parser.
    fn sentence(&self, id: &str, words: Words) -> Sentence {
        let mut sentence = Sentence::new(Layer::Tagged);
        if words == Words::Kept {
            sentence.id = id.into();
            self.words
                .iter()
                .for_each(|word| sentence.push(WordData { form: word.cells[1], ..WordData::default() }));
        }
        sentence
    }

    fn add_instances(&self, first_id: u64, sentence: &Sentence, out: &mut Reading) {
        for (&predicate, column) in self.predicates.iter().zip(self.senses + 1..) {
            let word = &self.words[predicate];
            let verb = if word.cell(2).is_empty() { word.cells[1] } else { word.cell(2) }.to_lowercase();
            let (frame, is_verb) =
                (word.cell(self.senses).to_owned(), ["VERB", "AUX"].contains(&word.cell(3)));
            out.units.insert(LexicalUnit { frame: frame.clone(), name: verb.clone(), is_verb });
            if !is_verb {
                continue;
            }
            let (target, elements) = self.annotation(predicate, column);
            if elements.is_empty() {
                out.drop_set(DropReason::NoOvertElement);
                continue;
            }
            // `ARG0` is core even where it never occurs, so that no sense seems to lack word of its core roles.
            let roles = elements.iter().map(|element| &*element.role).chain(["ARG0"]);
            out.core_roles
                .extend(roles.filter(|role| !is_modifier(role)).map(|role| (frame.clone(), role.into())));
            let instance = FrameInstance { id: first_id + word.line as u64, frame, verb, target, elements };
            out.shard.instances.push(FrameSentence { sentence: sentence.clone(), instance });
        }
    }

    /// The target and the elements. As in FrameNet, a role's later piece (`C-`) and its relative pronoun (`R-`)
    /// bear the role itself, and an antecedent has its pronoun's function.
    fn annotation(&self, predicate: usize, column: usize) -> (Vec<WordRange>, Vec<Element>) {
        let label = |word: usize| if word == predicate { "V" } else { self.words[word].cell(column) };
        // A phrase is the unbroken run of words around its head that lie under no nearer label.
        let mut owners = vec![None; self.words.len()];
        for &word in &self.downwards {
            let inherited = self.words[word].head.and_then(|head| owners[head]);
            owners[word] = if label(word).is_empty() { inherited } else { Some(word) };
        }
        let (mut target, mut elements) = (Vec::new(), Vec::new());
        let labelled = Vec::from_iter((0..self.words.len()).filter(|&word| !label(word).is_empty()));
        for &head in &labelled {
            let role = label(head).trim_start_matches("C-").trim_start_matches("R-");
            if role == "V" {
                target.push(WordRange { start: head as u32, end: head as u32 + 1 });
                continue;
            }
            let is_own = |word: &usize| owners[*word] == Some(head);
            let start = (0..head).rev().take_while(is_own).last().unwrap_or(head);
            let end = (head..self.words.len()).take_while(is_own).last().unwrap_or(head) + 1;
            let pronoun = labelled.iter().find(|&&word| label(word).strip_prefix("R-") == Some(role));
            elements.push(Element {
                role: role.into(),
                words: WordRange { start: start as u32, end: end as u32 },
                function: self.function(pronoun.copied().unwrap_or(head), predicate).into(),
                phrase_type: self.phrase_type(head, start..end).into(),
            });
        }
        (target, elements)
    }

    fn function(&self, head: usize, predicate: usize) -> &'static str {
        let (word, verb) = (&self.words[head], &self.words[predicate]);
        match (word.relation(), verb.relation()) {
            (_, "acl" | "amod") if verb.head == Some(head) => "Head",
            _ if verb.head == Some(head) => "Dep",
            ("nsubj" | "nsubjpass" | "csubj" | "csubjpass", _) => "Ext",
            // The object of a higher verb is the understood subject: "asked her to leave".
            ("obj" | "dobj" | "iobj", "xcomp") if word.head == verb.head => "Ext",
            ("obj" | "dobj" | "iobj", _) => "Obj",
            _ => "Dep",
        }
    }

    fn phrase_type(&self, head: usize, span: std::ops::Range<usize>) -> &'static str {
        match self.words[head].cell(3) {
            _ if self.words[span].iter().any(|word| word.head == Some(head) && word.relation() == "case") => {
                "PP"
            }
            "VERB" | "AUX" => "S",
            "ADV" | "PART" | "ADP" => "AVP",
            "ADJ" => "AJP",
            _ => "NP",
        }
    }
}

/// As `ARGM-TMP` or `AM-TMP`. The other roles are the numbered arguments.
fn is_modifier(role: &str) -> bool {
    role.starts_with("ARGM") || role.starts_with("AM")
}

#[cfg(test)]
mod tests {
    use super::*;

    const ASKED: &str = "# sent_id = s1
1 The the DET _ _ 2 det _ _ _ _ _ _
2 man man NOUN _ _ 5 nsubj _ _ _ ARG0 ARG0 _
3 who who PRON _ _ 4 nsubj _ _ _ R-ARG0 _ _
4 came come VERB _ _ 2 acl:relcl _ _ come.01 V _ _
5 asked ask VERB _ _ 0 root _ _ ask.02 _ V _
6 her she PRON _ _ 5 obj _ _ _ _ ARG2 ARG0
7 to to PART _ _ 8 mark _ _ _ _ _ _
8 give give VERB _ _ 5 xcomp _ _ give_up.07 _ ARG1 V
9 up up ADP _ _ 8 compound:prt _ _ _ _ _ C-V
10-11 atnoon _ _ _ _ _ _ _ _
10 at at ADP _ _ 11 case _ _ _ _ _ _
11 noon noon NOUN _ _ 8 obl _ _ _ _ _ ARGM-TMP
";

    fn shown(text: &str) -> Vec<String> {
        let show = |FrameSentence { sentence, instance }: FrameSentence| {
            let forms: Vec<_> = sentence.words().map(|word| word.form()).collect();
            let words = |range: &WordRange| forms[range.start as usize..range.end as usize].join("_");
            let elements = instance
                .elements
                .iter()
                .map(|e| format!(" {}/{}/{}={}", e.role, e.function, e.phrase_type, words(&e.words)));
            let target = Vec::from_iter(instance.target.iter().map(words)).join("+");
            format!("{} {} {target}:{}", instance.frame, instance.verb, String::from_iter(elements))
        };
        read("a.conllu", text, Words::Kept).unwrap().shard.instances.into_iter().map(show).collect()
    }

    #[test]
    fn spans_and_functions_are_read_off_the_tree() {
        let expected = [
            "come.01 come came: ARG0/Ext/NP=The_man ARG0/Ext/NP=who",
            "ask.02 ask asked: ARG0/Ext/NP=The_man_who_came ARG2/Obj/NP=her ARG1/Dep/S=to_give_up_at_noon",
            "give_up.07 give give+up: ARG0/Ext/NP=her ARGM-TMP/Dep/PP=at_noon",
        ];
        assert_eq!(shown(ASKED), expected);
        assert_eq!(shown(&ASKED.replace(' ', "\t").replace('\n', "\t\r\n")), expected);
        let core = read("a.conllu", ASKED, Words::Omitted).unwrap().core_roles;
        assert!(core.len() == 5 && core.iter().all(|(_, role)| role != "ARGM-TMP"));
    }

    #[test]
    fn the_older_layout_is_read_and_other_words_than_verbs_are_not() {
        let older =
            "1 Eis Eis NOUN _ _ 2 nsubj Y ice.01 _ A1\n2 schmilzt schmelzen VERB _ _ 0 root Y melt.01 _ _\n";
        assert_eq!(shown(older), ["melt.01 schmelzen schmilzt: A1/Ext/NP=Eis"]);
    }

    #[test]
    fn faults_are_named_with_their_line() {
        for (from, to, expected) in [
            (" _ _ ARGM-TMP", " ARGM-TMP", "a.conllu:13: this word needs 14 columns"),
            ("come.01", "_", "a.conllu:7: this word needs 13 columns"),
            ("_ 0 root", "_ 2 root", "a.conllu:2: the heads"),
            ("_ 2 det", "_ 99 det", "a.conllu:2: the heads"),
            ("7 to", "8 to", "a.conllu:8: this is not word 7"),
            (ASKED, "1 Go go VERB _ _ 0 root _ _", "a.conllu:1: no word has a sense"),
        ] {
            let error = read("a.conllu", &ASKED.replacen(from, to, 1), Words::Kept).unwrap_err().to_string();
            assert!(error.starts_with(expected), "{error}");
        }
    }
}
