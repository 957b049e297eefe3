//! VerbNet 3: its classes, their members and their frames.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::Path;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::{LexiconError, Listed, Note, Verb};

/// The most that is read of one class's file. VerbNet's largest is under 100 kB.
const MAX_FILE: u64 = 8 << 20;

/// A syntactic frame that a class allows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct VerbNetFrame {
    /// Its shape, such as `NP V NP`.
    pub primary: String,
    /// Its description, such as `Unspecified Object`.
    pub secondary: String,
}

/// A class or subclass, without what it inherits.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct VerbNetClass {
    /// Its name and number, such as `run-51.3.2-1`.
    pub id: String,
    /// The id of the class directly above it.
    pub parent: Option<String>,
    /// Its own members of one word, in lower case. Phrases such as `give_up` are left out.
    pub members: Vec<String>,
    /// Its own frames, which hold for its subclasses too.
    pub frames: Vec<VerbNetFrame>,
}

/// The whole lexicon.
#[derive(Debug, Clone)]
pub struct VerbNet {
    classes: Vec<VerbNetClass>,
}

impl VerbNet {
    /// Reads the XML files in a folder or zip.
    ///
    /// # Errors
    ///
    /// Fails if a file cannot be read or is malformed, or if none holds a class.
    pub fn open(path: &Path) -> Result<Self, LexiconError> {
        let mut classes = Vec::new();
        for (name, bytes) in xml_files(path).map_err(LexiconError::at(path))? {
            let xml = diathesis_decode::decode(&bytes, None).text;
            read_classes(&xml, &mut classes).map_err(LexiconError::within(&path.join(name)))?;
        }
        if classes.is_empty() {
            return Err(LexiconError::within(path)("holds no VerbNet classes; try nltk:verbnet3"));
        }
        Ok(Self { classes })
    }

    /// Every class and subclass, by file name, with each subclass after its parent.
    pub fn classes(&self) -> &[VerbNetClass] {
        &self.classes
    }

    /// The members of a class and of its subclasses.
    ///
    /// A class is named by its id (`run-51.3.2`), its number (`51.3.2`), the start of its number
    /// (`45` for all of 45.1 to 45.8), or its name alone if no other class has it.
    ///
    /// # Errors
    ///
    /// Fails, with the nearest names, if the name fits no class or several.
    pub fn members(&self, name: &str) -> Result<BTreeSet<String>, LexiconError> {
        let wanted = name.trim().to_lowercase();
        let parts = |class: &VerbNetClass| {
            let id = class.id.to_lowercase();
            id.split_once('-').map(|(name, number)| (name.to_owned(), number.to_owned())).unwrap_or_default()
        };
        let by_number = self.members_under(|class| {
            let rest = parts(class).1.strip_prefix(&wanted).map(|rest| rest.chars().next());
            class.id.to_lowercase() == wanted || matches!(rest, Some(None | Some('.')))
        });
        if !by_number.is_empty() {
            return Ok(by_number);
        }
        let mut tops: Vec<_> = self.classes.iter().filter(|class| class.parent.is_none()).collect();
        if let [only] = tops.iter().filter(|class| parts(class).0 == wanted).collect::<Vec<_>>()[..] {
            return Ok(self.members_under(|class| class.id == only.id));
        }
        let distance = |text: &str| strsim::damerau_levenshtein(text, &wanted);
        tops.sort_by_key(|class| {
            distance(&class.id).min(distance(&parts(class).0)).min(distance(&parts(class).1))
        });
        let nearest = tops.iter().take(3).map(|class| class.id.clone()).collect();
        Err(LexiconError::NoClass { name: name.into(), nearest })
    }

    /// The verbs that have or inherit a frame with this in its description, whatever the case.
    pub fn with_frame(&self, description: &str) -> BTreeSet<String> {
        let description = description.to_lowercase();
        let fits = |frame: &VerbNetFrame| frame.secondary.to_lowercase().contains(&description);
        self.members_under(|class| class.frames.iter().any(fits))
    }

    /// A verb list from classes such as `run-51.3.2, change=45.1+45.4`: commas part the labels, `+`
    /// joins classes and `=` names them. A verb under two labels is left out, with a note.
    ///
    /// # Errors
    ///
    /// Fails if a name fits no class or several.
    pub fn verb_list(&self, classes: &str) -> Result<Listed, LexiconError> {
        let mut labels: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
        let mut verbs = Vec::new();
        for group in classes.split(',').map(str::trim) {
            let (label, names) = group.split_once('=').unwrap_or((group, group));
            for name in names.split('+') {
                for lemma in self.members(name)? {
                    labels.entry(lemma.clone()).or_default().insert(label.trim());
                    verbs.push(Verb::new(lemma, Some(label.trim().into())));
                }
            }
        }
        labels.retain(|_, labels| labels.len() > 1);
        verbs.retain(|verb| !labels.contains_key(&verb.lemma));
        if verbs.is_empty() {
            return Err(LexiconError::within(Path::new(classes))("every verb is in two of these classes"));
        }
        let shared = labels.into_keys().collect::<Vec<_>>().join(", ");
        let note =
            Note { line: None, message: format!("left out for being in two of the classes: {shared}") };
        Ok(Listed {
            verbs: verbs.into_iter().collect(),
            notes: Vec::from_iter((!shared.is_empty()).then_some(note)),
        })
    }

    fn members_under(&self, chosen: impl Fn(&VerbNetClass) -> bool) -> BTreeSet<String> {
        let (mut ids, mut members) = (BTreeSet::new(), BTreeSet::new());
        for class in &self.classes {
            if chosen(class) || class.parent.as_ref().is_some_and(|parent| ids.contains(parent)) {
                ids.insert(&class.id);
                members.extend(class.members.iter().cloned());
            }
        }
        members
    }
}

fn xml_files(path: &Path) -> std::io::Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::new();
    let mut add = |name: String, reader: &mut dyn Read| {
        reader.take(MAX_FILE).read_to_end(files.entry(name).or_default()).map(drop)
    };
    let wanted = |name: &str| name.ends_with(".xml") && !name.starts_with('.') && !name.contains("/.");
    if path.is_dir() {
        for entry in fs::read_dir(path)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if wanted(&name) {
                add(name.clone(), &mut File::open(path.join(name))?)?;
            }
        }
    } else {
        let mut zip = zip::ZipArchive::new(BufReader::new(File::open(path)?))?;
        for index in 0..zip.len() {
            let mut member = zip.by_index(index)?;
            let name = member.name()?.into_owned();
            if wanted(&name) {
                add(name, &mut member)?;
            }
        }
    }
    Ok(files)
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Result<String, quick_xml::Error> {
    let Some(attribute) = element.try_get_attribute(name)? else { return Ok(String::new()) };
    Ok(attribute.normalized_value(XmlVersion::Implicit1_0)?.trim().to_owned())
}

fn read_classes(xml: &str, classes: &mut Vec<VerbNetClass>) -> Result<(), quick_xml::Error> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<usize> = Vec::new();
    loop {
        match (reader.read_event()?, open.last().copied()) {
            (Event::Start(element), at) if matches!(element.name().0, "VNCLASS" | "VNSUBCLASS") => {
                let parent = at.map(|parent| classes[parent].id.clone());
                open.push(classes.len());
                classes.push(VerbNetClass {
                    id: attribute(&element, "ID")?,
                    parent,
                    ..VerbNetClass::default()
                });
            }
            (Event::Start(element), Some(at)) if element.name().0 == "MEMBER" => {
                let name = attribute(&element, "name")?.to_lowercase();
                let one_word = !name.is_empty() && name.chars().all(|c| c.is_alphabetic() || c == '-');
                classes[at].members.extend(one_word.then_some(name));
            }
            (Event::Start(element), Some(at)) if element.name().0 == "DESCRIPTION" => {
                let (primary, secondary) =
                    (attribute(&element, "primary")?, attribute(&element, "secondary")?);
                classes[at].frames.push(VerbNetFrame { primary, secondary });
            }
            (Event::End(element), _) if matches!(element.name().0, "VNCLASS" | "VNSUBCLASS") => {
                open.pop();
            }
            (Event::Eof, None) => return Ok(()),
            (Event::Eof, Some(_)) => {
                return Err(quick_xml::errors::IllFormedError::MissingEndTag("VNCLASS".into()).into());
            }
            _ => {}
        }
    }
}
