//! Copies the chosen files out of a folder, an archive or a single file.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path};

use crate::pin::{Choice, files_in, is_hidden};

/// An archive may unpack to this many times its size, or to [`ALWAYS_ALLOWED`]. Text reaches about ten.
const LARGEST_RATIO: u64 = 200;
const ALWAYS_ALLOWED: u64 = 64 << 20;

/// The endings of archives' names.
pub(super) const ARCHIVES: [&str; 8] =
    [".zip", ".tar.gz", ".tgz", ".tar.xz", ".txz", ".tar.bz2", ".tar.zst", ".tar"];
/// These are zips too, but are read as they are.
const ZIPPED_DOCUMENTS: [&str; 5] = [".xlsx", ".ods", ".docx", ".odt", ".epub"];
const PAGES: [&str; 3] = [".html", ".htm", ".xhtml"];

type Visit<'a> = dyn FnMut(&str, &mut dyn Read) -> io::Result<()> + 'a;

/// Fills the folder `to`. A single file that is no archive gets the name `single`.
pub(super) fn chosen_files(
    from: &Path,
    single: &str,
    choice: &Choice,
    to: &Path,
    is_cancelled: &dyn Fn() -> bool,
) -> io::Result<()> {
    fs::create_dir_all(to)?;
    let go_on = || if is_cancelled() { Err(io::Error::other("cancelled")) } else { Ok(()) };
    let mut room = match from.is_dir() {
        true => u64::MAX,
        false => fs::metadata(from)?.len().saturating_mul(LARGEST_RATIO).max(ALWAYS_ALLOWED),
    };
    let mut top = Top::default();
    if !from.is_dir() {
        each_file(from, single, &mut |name, _| go_on().map(|()| top.add(name)))?;
    }
    each_file(from, single, &mut |name, content| {
        go_on()?;
        let name = top.within(name);
        if choice.keeps(name) {
            name.split('/').try_for_each(diathesis_system::check_file_name)?;
            let path = to.join(name);
            fs::create_dir_all(path.parent().unwrap_or(to))?;
            room -= io::copy(&mut content.take(room), &mut File::create(path)?)?;
        }
        match room {
            0 => Err(io::Error::other(format!("it unpacks to over {LARGEST_RATIO} times its size"))),
            _ => Ok(()),
        }
    })
}

/// The folder that holds all of an archive's files, as `REPOSITORY-COMMIT/` does in GitHub's.
#[derive(Default)]
struct Top(Option<String>);

impl Top {
    fn add(&mut self, name: &str) {
        let folder = name.find('/').map_or("", |end| &name[..=end]);
        let is_shared = self.0.as_ref().is_none_or(|top| top == folder);
        self.0 = Some(if is_shared { folder } else { "" }.to_owned());
    }

    fn within<'a>(&self, name: &'a str) -> &'a str {
        self.0.as_ref().and_then(|top| name.strip_prefix(top)).unwrap_or(name)
    }
}

/// Visits the plain files. Links, hidden files and names that lead out of the archive are passed over.
fn each_file(from: &Path, single: &str, visit: &mut Visit<'_>) -> io::Result<()> {
    if from.is_dir() {
        return files_in(from)?
            .iter()
            .try_for_each(|(name, file)| visit(name, &mut File::open(file.path())?));
    }
    if start_of(File::open(from)?)?.starts_with(b"PK\x03\x04") && !ends_with_any(single, &ZIPPED_DOCUMENTS) {
        let mut zip = zip::ZipArchive::new(BufReader::new(File::open(from)?))?;
        for index in 0..zip.len() {
            let mut member = zip.by_index(index)?;
            let name = member.enclosed_name().filter(|_| member.is_file());
            name.and_then(|name| plain_name(&name)).map(|name| visit(&name, &mut member)).transpose()?;
        }
    } else if start_of(decompressed(from)?)?.get(257..262) == Some(b"ustar") {
        for entry in tar::Archive::new(decompressed(from)?).entries()? {
            let mut entry = entry?;
            let name = plain_name(&entry.path()?).filter(|_| entry.header().entry_type().is_file());
            name.map(|name| visit(&name, &mut entry)).transpose()?;
        }
    } else if is_web_page(&start_of(File::open(from)?)?) && !ends_with_any(single, &PAGES) {
        return Err(io::Error::other(
            "it is an HTML page, such as one that asks you to sign in. Give the address of the file itself",
        ));
    } else if ends_with_any(single, &ARCHIVES) {
        return Err(io::Error::other("it is named as an archive, but is none"));
    } else {
        visit(single, &mut File::open(from)?)?;
    }
    Ok(())
}

fn ends_with_any(name: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| name.to_lowercase().ends_with(ending))
}

fn is_web_page(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start).to_lowercase();
    start.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']).starts_with('<')
        && ["<!doctype html", "<html"].iter().any(|tag| start.contains(tag))
}

fn plain_name(path: &Path) -> Option<String> {
    let parts = path.components().filter(|part| *part != Component::CurDir).map(|part| match part {
        Component::Normal(part) => Some(part.to_string_lossy()).filter(|part| !is_hidden(part)),
        _ => None,
    });
    Some(parts.collect::<Option<Vec<_>>>()?.join("/")).filter(|name| !name.is_empty())
}

fn start_of(content: impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    content.take(512).read_to_end(&mut start)?;
    Ok(start)
}

fn decompressed(path: &Path) -> io::Result<Box<dyn Read>> {
    let file = BufReader::new(File::open(path)?);
    Ok(match start_of(File::open(path)?)?[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(file)),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => Box::new(zstd::Decoder::with_buffer(file)?),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Box::new(lzma_rust2::XzReader::new(file, true)),
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..] => {
            Box::new(bzip2::bufread::MultiBzDecoder::new(file))
        }
        _ => Box::new(file),
    })
}
