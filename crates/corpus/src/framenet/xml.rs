//! Walks through the XML of one lexical unit, document or frame.

use std::borrow::Cow;
use std::io::BufRead;

use diathesis_sentence::{FrameInstance, FrameSentence, Sentence};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::annotation::{AnnotationSet, DropReason, LayerKind};
use super::files::has_extension;
use super::tokens::{Span, Tokens};
use super::{FrameNetError, LexicalUnit, Reading};

/// The longest sentence, in words.
pub(super) const MAX_WORDS: usize = 2_000;

/// Each instance has its own copy of the sentence, so a small file could ask for much memory.
pub(super) const MAX_INSTANCE_BYTES: usize = 256 << 20;

/// Whether each instance gets a copy of its sentence. Nothing else depends on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Words {
    Kept,
    Omitted,
}

/// What is wrong at the walker's position.
struct Fault(String);

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// The unit that the start of a file names, if that much is whole.
pub(super) fn unit_in_head(head: &str) -> Option<LexicalUnit> {
    unit_of(&Walker::new(head, Words::Omitted).child().ok()?.filter(|tag| is(tag, "lexUnit"))?).ok()
}

/// Reads a whole file.
pub(super) fn read(file: &str, text: &str, words: Words) -> Result<Reading, FrameNetError> {
    let mut walker = Walker::new(text, words);
    walker.file().map_err(|Fault(reason)| {
        let before = text.bytes().take(walker.reader.buffer_position() as usize);
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        FrameNetError::Malformed { file: file.into(), line, reason }
    })
}

struct Walker<'a> {
    reader: Reader<&'a [u8]>,
    /// Whether the element just opened was written `<a/>`, so that no end tag will come.
    in_empty: bool,
    instance_bytes: usize,
    words: Words,
}

impl<'a> Walker<'a> {
    fn new(text: &'a str, words: Words) -> Self {
        Self { reader: Reader::from_str(text), in_empty: false, instance_bytes: 0, words }
    }

    /// Opens the next child of the open element, or closes that element.
    fn child(&mut self) -> Result<Option<BytesStart<'a>>, Fault> {
        if std::mem::take(&mut self.in_empty) {
            return Ok(None);
        }
        self.reader.config_mut().trim_text_start = true;
        loop {
            match self.reader.read_event()? {
                Event::Start(tag) => return Ok(Some(tag)),
                Event::Empty(tag) => {
                    self.in_empty = true;
                    return Ok(Some(tag));
                }
                Event::End(_) => return Ok(None),
                Event::Eof => return Err(Fault("the file ends too early".into())),
                _ => {}
            }
        }
    }

    /// Closes the open element, passing over what it holds.
    fn skip(&mut self, tag: &BytesStart<'_>) -> Result<(), Fault> {
        if !std::mem::take(&mut self.in_empty) {
            let length = plain_content(self.reader.get_ref(), tag.name().into_inner().as_bytes());
            self.reader.stream().consume(length.unwrap_or(0));
            self.reader.read_to_end(tag.name())?;
        }
        Ok(())
    }

    fn file(&mut self) -> Result<Reading, Fault> {
        let root = self
            .child()?
            .filter(|tag| ["lexUnit", "fullTextAnnotation", "frame"].iter().any(|name| is(tag, name)));
        let root = root.ok_or_else(|| {
            Fault("the first element is not <lexUnit>, <fullTextAnnotation> or <frame>".into())
        })?;
        let unit = is(&root, "lexUnit").then(|| unit_of(&root)).transpose()?;
        let mut reading = Reading { units: unit.iter().cloned().collect(), ..Reading::default() };
        if unit.as_ref().is_some_and(|unit| !unit.is_verb) {
            return Ok(reading);
        }
        let [frame] = attributes(&root, [if unit.is_some() { "frame" } else { "name" }])?;
        let mut depth = 1;
        while depth > 0 {
            match self.child()? {
                Some(tag) if is(&tag, "sentence") => self.sentence(&tag, unit.as_ref(), &mut reading)?,
                Some(tag) if is(&tag, "FE") => {
                    let [role, in_unit, in_frame] = attributes(&tag, ["name", "type", "coreType"])?;
                    let is_core = in_unit.or(in_frame).is_some_and(|kind| kind.starts_with("Core"));
                    let named = frame.as_ref().zip(role).filter(|_| is_core);
                    reading
                        .core_roles
                        .extend(named.map(|(frame, role)| (frame.to_string(), role.into_owned())));
                    self.skip(&tag)?;
                }
                Some(tag) if ["corpus", "valences", "lexUnit"].iter().any(|name| is(&tag, name)) => {
                    self.skip(&tag)?
                }
                Some(_) => depth += 1,
                None => depth -= 1,
            }
        }
        if self.child().is_ok() {
            return Err(Fault(format!("there is more after </{}>", root.local_name().into_inner())));
        }
        Ok(reading)
    }

    /// Without a `unit`, this is running text, where each annotation set names its own.
    fn sentence(
        &mut self,
        tag: &BytesStart<'_>,
        unit: Option<&LexicalUnit>,
        out: &mut Reading,
    ) -> Result<(), Fault> {
        let [name] = attributes(tag, ["ID"])?;
        let mut tokens = Tokens::default();
        let mut sets = Vec::new();
        while let Some(tag) = self.child()? {
            if is(&tag, "text") {
                let too_long = || Fault(format!("the sentence is over the limit of {MAX_WORDS} words"));
                tokens = Tokens::of(self.text()?, MAX_WORDS).ok_or_else(too_long)?;
            } else if !is(&tag, "annotationSet") {
                self.skip(&tag)?;
            } else if let Some(unit) =
                unit.map_or_else(|| own_unit(&tag, out), |unit| Ok(Some(Cow::Borrowed(unit))))?
            {
                match self.annotation_set(&tag)? {
                    Some((id, set)) => sets.push((unit, id, set)),
                    None => out.drop_set(DropReason::Unannotated),
                }
            } else {
                self.skip(&tag)?;
            }
        }
        for (unit, id, set) in sets {
            let verb = unit.name.rsplit_once('.').map_or(unit.name.as_str(), |(verb, _)| verb);
            match set.resolve(&tokens) {
                Err(reason) => out.drop_set(reason),
                Ok((target, elements)) => {
                    let name = name.as_deref().unwrap_or_default();
                    self.spend(tokens.weight() + name.len() + unit.frame.len() + verb.len())?;
                    let sentence = match self.words {
                        Words::Kept => tokens.sentence(name),
                        Words::Omitted => Sentence::default(),
                    };
                    let (frame, verb) = (unit.frame.clone(), verb.to_owned());
                    let instance = FrameInstance { id, frame, verb, target, elements };
                    out.shard.instances.push(FrameSentence { sentence, instance });
                }
            }
        }
        Ok(())
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Fault> {
        self.instance_bytes += bytes;
        if self.instance_bytes > MAX_INSTANCE_BYTES {
            return Err(Fault(format!(
                "the instances are over the limit of {} MB",
                MAX_INSTANCE_BYTES >> 20
            )));
        }
        Ok(())
    }

    /// The content of the open element, which it closes. Offsets count an entity as one character.
    fn text(&mut self) -> Result<String, Fault> {
        let mut text = String::new();
        if std::mem::take(&mut self.in_empty) {
            return Ok(text);
        }
        self.reader.config_mut().trim_text_start = false;
        loop {
            match self.reader.read_event()? {
                Event::Text(piece) => text.push_str(&piece.xml10_content()),
                Event::CData(piece) => text.push_str(&piece.xml10_content()),
                Event::GeneralRef(entity) => text.push_str(&unescape(&format!("&{};", &*entity))?),
                Event::Comment(_) | Event::PI(_) => {}
                Event::End(_) => return Ok(text),
                _ => return Err(Fault("<text> may hold only text".into())),
            }
        }
    }

    /// The id and labels of the open set, unless it is unannotated.
    fn annotation_set(&mut self, tag: &BytesStart<'_>) -> Result<Option<(u64, AnnotationSet)>, Fault> {
        let [id, status] = attributes(tag, ["ID", "status"])?;
        if status.is_some_and(|status| status.eq_ignore_ascii_case("UNANN")) {
            return self.skip(tag).map(|()| None);
        }
        let id = id.and_then(|id| id.trim().parse::<i64>().ok()).and_then(|id| u64::try_from(id).ok());
        let id = id.ok_or_else(|| Fault("<annotationSet> needs a whole number as its ID".into()))?;
        let mut set = AnnotationSet::default();
        while let Some(tag) = self.child()? {
            if self.in_empty {
                self.skip(&tag)?;
                continue;
            }
            let [name, rank] = attributes(&tag, ["name", "rank"])?;
            let first = is(&tag, "layer") && rank.is_none_or(|rank| rank.trim() == "1");
            match name.and_then(|name| LayerKind::named(&name)).filter(|_| first) {
                Some(layer) => self.layer(layer, &mut set)?,
                None => self.skip(&tag)?,
            }
        }
        Ok(Some((id, set)))
    }

    fn layer(&mut self, layer: LayerKind, set: &mut AnnotationSet) -> Result<(), Fault> {
        while let Some(tag) = self.child()? {
            // A label without offsets is a null instantiation.
            if let [name, Some(start), Some(end)] = attributes(&tag, ["name", "start", "end"])? {
                let name = name.ok_or_else(|| Fault("<label> needs a name".into()))?;
                set.add(layer, Span { first: offset(&start)?, last: offset(&end)? }, &name);
            }
            self.skip(&tag)?;
        }
        Ok(())
    }
}

fn unit_of(root: &BytesStart<'_>) -> Result<LexicalUnit, Fault> {
    let [Some(frame), Some(name), Some(pos)] = attributes(root, ["frame", "name", "POS"])? else {
        return Err(Fault("<lexUnit> needs the attributes frame, name and POS".into()));
    };
    Ok(LexicalUnit { frame: frame.into(), name: name.into(), is_verb: pos.eq_ignore_ascii_case("V") })
}

/// Records the unit that an annotation set of running text names, and gives it if it is a verb.
fn own_unit<'u>(set: &BytesStart<'_>, out: &mut Reading) -> Result<Option<Cow<'u, LexicalUnit>>, Fault> {
    match attributes(set, ["frameName", "luName", "status"])? {
        [Some(frame), Some(name), _] => {
            let unit =
                LexicalUnit { is_verb: has_extension(&name, &["v"]), frame: frame.into(), name: name.into() };
            out.units.insert(unit.clone());
            return Ok(unit.is_verb.then_some(Cow::Owned(unit)));
        }
        [.., Some(status)] if status.eq_ignore_ascii_case("UNANN") => {}
        _ => out.drop_set(DropReason::NoUnit),
    }
    Ok(None)
}

/// The distance to the next end tag of `name`, if only tags of other names and text come first.
///
/// Most of a file is tag layers and valence tables, and this passes over them far faster than XML
/// events do. Anything that could hide or borrow the end tag is left to the XML reader.
fn plain_content(rest: &[u8], name: &[u8]) -> Option<usize> {
    let named = |tag: &[u8]| tag.first() == name.first() && tag.starts_with(name);
    for at in memchr::memchr_iter(b'<', rest) {
        match rest.get(at + 1..)? {
            [b'!' | b'?', ..] => return None,
            [b'/', tag @ ..] if named(tag) => {
                return tag.get(name.len()..)?.trim_ascii_start().starts_with(b">").then_some(at);
            }
            tag if named(tag) => return None,
            _ => {}
        }
    }
    None
}

fn is(tag: &BytesStart<'_>, name: &str) -> bool {
    tag.local_name().into_inner() == name
}

fn offset(text: &str) -> Result<i64, Fault> {
    text.trim().parse().map_err(|_| Fault(format!("the offset {text:.20?} is not a whole number")))
}

/// The values of some attributes, found in one pass.
fn attributes<'t, const N: usize>(
    tag: &'t BytesStart<'_>,
    names: [&str; N],
) -> Result<[Option<Cow<'t, str>>; N], Fault> {
    let mut values = [const { None }; N];
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute?;
        if let Some((_, value)) = names.iter().zip(&mut values).find(|(name, _)| **name == attribute.key.0) {
            *value = Some(match attribute.value {
                Cow::Borrowed(raw) if raw.bytes().all(|byte| byte != b'&') => Cow::Borrowed(raw),
                Cow::Borrowed(raw) => unescape(raw)?,
                Cow::Owned(raw) => Cow::Owned(unescape(&raw)?.into_owned()),
            });
        }
    }
    Ok(values)
}
