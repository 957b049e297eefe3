//! The user's table that groups senses into frames.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::Path;

use diathesis_artifact::Digest;
use diathesis_decode::{Opened, TextStream, head_text};
use diathesis_sheet::{Table, is_workbook, open_delimited, open_workbook};

use super::{DropReason, FrameNetError, LexicalUnit, Reading};

const SENSE: &str = "sense";

/// The frame of each sense, which is in lower case.
#[derive(Debug)]
pub(super) struct Senses(BTreeMap<String, String>);

impl Senses {
    /// Reads every sheet that has both columns. A sense with an empty frame is not listed.
    pub(super) fn read(path: &Path) -> Result<Self, FrameNetError> {
        let failed = || FrameNetError::at(path.display());
        let refuse = |place: String, reason: String| FrameNetError::Senses {
            file: format!("{}{place}", path.display()),
            reason,
        };
        let mut frames = BTreeMap::new();
        for mut table in tables(path).map_err(failed())? {
            table.require_header();
            let column =
                |name: &str| table.columns.iter().position(|heading| heading.eq_ignore_ascii_case(name));
            let Some((sense, frame)) = column(SENSE).zip(column("frame")) else { continue };
            while let Some(row) = table.next_row().map_err(failed())? {
                let (sense, frame) = (row.cell(sense).to_lowercase(), row.cell(frame));
                let fault = row.fault.clone().or_else(|| table.overflow(&row)).or_else(|| {
                    let earlier = (!sense.is_empty() && !frame.is_empty())
                        .then(|| frames.insert(sense.clone(), frame.to_owned()))??;
                    (earlier != frame).then(|| format!("{sense} is in both {earlier} and {frame}"))
                });
                if let Some(reason) = fault {
                    return Err(refuse(format!(":{}", row.line), reason));
                }
            }
        }
        if frames.is_empty() {
            Err(refuse(String::new(), "no sense has a frame".into()))
        } else {
            Ok(Self(frames))
        }
    }

    pub(super) fn digest(&self) -> Digest {
        Digest::of_parts(self.0.iter().flat_map(|(sense, frame)| [sense.as_str(), frame]))
    }

    /// Puts its frame in the place of each sense, and drops the instances of other senses.
    pub(super) fn regroup(&self, reading: &mut Reading) {
        let frame = |sense: &str| self.0.get(&sense.to_lowercase()).cloned();
        let regrouped = |unit: &LexicalUnit| Some(LexicalUnit { frame: frame(&unit.frame)?, ..unit.clone() });
        reading.units = reading.units.iter().filter_map(regrouped).collect();
        reading.core_roles = reading
            .core_roles
            .iter()
            .filter_map(|(sense, role)| Some((frame(sense)?, role.clone())))
            .collect();
        for mut found in std::mem::take(&mut reading.shard.instances) {
            match frame(&found.instance.frame) {
                Some(frame) => {
                    found.instance.frame = frame;
                    reading.shard.instances.push(found);
                }
                None => reading.drop_set(DropReason::Unlisted),
            }
        }
    }
}

fn tables(path: &Path) -> io::Result<Vec<Table>> {
    let opened = Opened::new(Box::new(File::open(path)?))?;
    if is_workbook(&opened.head) {
        return open_workbook(opened, Some(SENSE));
    }
    let opened = opened.into_lines(None)?;
    let head = head_text(&opened.head).into_owned();
    Ok(vec![open_delimited(&head, TextStream::new(opened, None), Some(SENSE))?])
}
