//! ELAN's annotation format, EAF.

use html_escape::decode_html_entities;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tiers::{self, Annotation, Tier};
use crate::extract::blocks::Extract;
use crate::extract::markup::{self, attribute};
use crate::extract::wrapper::Wrapper;
use crate::problem::Code;

pub(in crate::extract) const WRAPPER: Wrapper = Wrapper {
    is_table: false,
    recognises: |start| markup::root(start.text) == Some("ANNOTATION_DOCUMENT"),
    open: |start, stream| tiers::open(start, stream, read),
};

fn read(text: &str, out: &mut Extract) -> Vec<Tier> {
    use quick_xml::events::Event;
    let (mut tiers, mut with_vocabulary) = (Vec::<Tier>::new(), FxHashSet::default());
    // The seconds of each time slot, and the time of each annotation, which those that refer to it share.
    let (mut slots, mut times) = (FxHashMap::default(), FxHashMap::default());
    let (mut reader, mut time, mut line, mut counted) = (quick_xml::Reader::from_str(text), None, 1, 0);
    reader.config_mut().allow_dangling_amp = true;
    let fault = loop {
        let event = reader.read_event();
        let position = text.floor_char_boundary(reader.buffer_position() as usize).max(counted);
        line += text[counted..position].matches('\n').count() as u64;
        counted = position;
        let (element, has_content) = match event {
            Ok(Event::Start(element)) => (element, true),
            Ok(Event::Empty(element)) => (element, false),
            Ok(Event::End(element)) if element.name().0 == "ANNOTATION_DOCUMENT" => break None,
            Ok(Event::Eof) => break Some("the file ends too soon".to_owned()),
            Err(error) => break Some(format!("{error}, so the rest of the file is not read")),
            Ok(_) => continue,
        };
        let value = |name| attribute(element.attributes_raw(), &[name]).unwrap_or_default();
        match element.name().0 {
            "TIME_SLOT" => {
                slots.extend(value("TIME_VALUE").parse().map(|at: f64| (value("TIME_SLOT_ID"), at / 1000.0)))
            }
            "TIER" => tiers.push(Tier {
                name: value("TIER_ID"),
                kind: value("LINGUISTIC_TYPE_REF"),
                speaker: value("PARTICIPANT"),
                parent: value("PARENT_REF"),
                ..Tier::default()
            }),
            "ALIGNABLE_ANNOTATION" | "REF_ANNOTATION" => {
                let own = slots.get(&value("TIME_SLOT_REF1")).zip(slots.get(&value("TIME_SLOT_REF2")));
                time = own
                    .map(|(&start, &end)| start..end)
                    .or_else(|| times.get(&value("ANNOTATION_REF")).cloned());
                times.extend(time.clone().map(|time| (value("ANNOTATION_ID"), time)));
            }
            "ANNOTATION_VALUE" if has_content => {
                let rest = &text[position..];
                let written = rest
                    .strip_prefix("<![CDATA[")
                    .map_or(rest.split('<').next(), |rest| rest.split("]]>").next());
                let text = decode_html_entities(written.unwrap_or_default()).into_owned();
                tiers.last_mut().into_iter().zip([text]).for_each(|(tier, text)| {
                    tier.annotations.push(Annotation { time: time.clone(), line, text });
                });
            }
            "LINGUISTIC_TYPE" if !value("CONTROLLED_VOCABULARY_REF").is_empty() => {
                with_vocabulary.insert(value("LINGUISTIC_TYPE_ID"));
            }
            _ => {}
        }
    };
    fault.into_iter().for_each(|fault| out.report(Code::BadXml, line, format_args!("{fault}")));
    tiers.iter_mut().for_each(|tier| tier.has_vocabulary = with_vocabulary.contains(&tier.kind));
    tiers
}
