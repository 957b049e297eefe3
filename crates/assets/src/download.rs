//! The one way to download a file: with retries, from where the last attempt stopped, and checked.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use backon::{BackoffBuilder, ExponentialBuilder};
use md5::Md5;
use sha2::{Digest, Sha256};
use ureq::http::response::Parts;

use crate::hashing::{hash_of, hexadecimal};
use crate::http::{self, Fault, FaultKind, Piece, header};
use crate::lock::lock;
use crate::settings::CANCEL_INTERVAL;
use crate::{AssetError, Assets, FetchEvent};

/// How many attempts in a row may bring nothing new, after the first.
const RETRIES: usize = 5;
/// The same, for a server that has never been reached.
const RETRIES_IF_UNREACHABLE: usize = 1;
/// The longest `Retry-After` that is waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// A file to download, and what is known of it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Download {
    address: String,
    size: Option<u64>,
    limit: u64,
    checksum: Option<Checksum>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Checksum {
    Md5(String),
    Sha256(String),
}

impl Download {
    /// The file at an `http` or `https` address.
    pub fn new(address: impl Into<String>) -> Self {
        Self { address: address.into(), size: None, limit: u64::MAX, checksum: None }
    }

    /// It must have exactly this many bytes.
    pub fn size(self, bytes: u64) -> Self {
        Self { size: Some(bytes), limit: bytes, ..self }
    }

    /// It is refused as soon as it has more than this many bytes.
    pub(crate) fn at_most(self, bytes: u64) -> Self {
        Self { limit: bytes, ..self }
    }

    /// It must have this SHA-256, in hexadecimal.
    pub fn sha256(self, hash: impl Into<String>) -> Self {
        Self { checksum: Some(Checksum::Sha256(hash.into())), ..self }
    }

    pub(crate) fn md5(self, hash: &str) -> Self {
        Self { checksum: Some(Checksum::Md5(hash.into())), ..self }
    }

    /// A file name that stands for the address.
    pub(crate) fn name(&self) -> String {
        hexadecimal(&Md5::digest(&self.address))
    }

    /// How a file differs from what is known of this one.
    fn difference(&self, file: &Path) -> io::Result<Option<String>> {
        let length = fs::metadata(file)?.len();
        if let Some(size) = self.size.filter(|&size| size != length) {
            return Ok(Some(format!("it has {length} bytes, not {size}")));
        }
        let (found, expected) = match &self.checksum {
            None => return Ok(None),
            Some(Checksum::Md5(expected)) => (hash_of::<Md5>(File::open(file)?)?, expected),
            Some(Checksum::Sha256(expected)) => (hash_of::<Sha256>(File::open(file)?)?, expected),
        };
        Ok((!found.eq_ignore_ascii_case(expected))
            .then(|| format!("it has the checksum {found}, not {expected}")))
    }
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    OsString::from_iter([path.as_os_str(), suffix.as_ref()]).into()
}

impl Assets {
    /// Downloads a file to `to`, where it appears whole and checked, or not at all. A file that is there
    /// already and passes the checks is kept.
    ///
    /// Until then it is `TO.part`, beside `TO.part.source`, and a later call goes on from where this one
    /// stopped. Server errors and broken connections are retried, with growing waits. Processes that want
    /// the same file take turns.
    ///
    /// # Errors
    ///
    /// [`AssetError::Download`] if fetching is forbidden, the attempts run out or the file is not the one
    /// described. It also fails if the file cannot be written, or the caller cancels.
    pub fn download(&self, download: &Download, to: &Path) -> Result<(), AssetError> {
        let is_there = || matches!(download.difference(to), Ok(None));
        if is_there() {
            return Ok(());
        }
        if !self.may_fetch {
            let problem = "nothing is fetched by `status`, or while DIATHESIS_OFFLINE is set".into();
            return Err(AssetError::Download { address: download.address.clone(), problem, passing: false });
        }
        let to = &std::path::absolute(to).map_err(AssetError::at(to))?;
        let folder = to.parent().unwrap_or(to);
        fs::create_dir_all(folder).map_err(AssetError::at(folder))?;
        let source_path = with_suffix(to, ".part.source");
        let (source, alone) = lock(self, &source_path)?;
        if !is_there() {
            // Without a lock, the part must be ours alone.
            let private =
                (!alone).then(|| tempfile::tempdir_in(folder)).transpose().map_err(AssetError::at(folder))?;
            let path = private
                .as_ref()
                .map_or_else(|| with_suffix(to, ".part"), |folder| folder.path().join("part"));
            let mut part = Part::open(download, &path, source).map_err(AssetError::at(&path))?;
            let outcome = self.complete(&mut part);
            self.report(FetchEvent::Ended);
            outcome?;
            part.file
                .sync_all()
                .and_then(|()| diathesis_system::rename(&path, to))
                .map_err(AssetError::at(to))?;
        }
        let _ = fs::remove_file(source_path);
        Ok(())
    }

    fn complete(&self, part: &mut Part<'_>) -> Result<(), AssetError> {
        let address = part.download.address.clone();
        let backoff = ExponentialBuilder::new().with_min_delay(self.retry_delay).with_max_times(RETRIES);
        let (mut delays, mut furthest, mut reached) = (backoff.build().enumerate(), part.length, false);
        loop {
            self.check_cancelled()?;
            let Err(fault) = self.attempt(part)? else { return Ok(()) };
            reached |= fault.kind == FaultKind::Passing;
            if part.length > furthest {
                (delays, furthest) = (backoff.build().enumerate(), part.length);
            }
            let passing = reached && fault.kind != FaultKind::Lasting;
            let wait = delays
                .next()
                .filter(|(retries, _)| {
                    passing || (fault.kind == FaultKind::Unreachable && *retries < RETRIES_IF_UNREACHABLE)
                })
                .map(|(_, delay)| delay.max(fault.retry_after.unwrap_or_default()))
                .filter(|wait| *wait <= LONGEST_WAIT);
            let Some(wait) = wait else {
                return Err(AssetError::Download { address, problem: fault.problem, passing });
            };
            self.note(&format!("{address}: {}. Trying again in {:.0} s", fault.problem, wait.as_secs_f64()));
            let end = Instant::now() + wait;
            while let Some(left) = end.checked_duration_since(Instant::now()) {
                self.check_cancelled()?;
                std::thread::sleep(left.min(CANCEL_INTERVAL));
            }
        }
    }

    /// The outer error ends the download, and the inner one only this attempt.
    fn attempt(&self, part: &mut Part<'_>) -> Result<Result<(), Fault>, AssetError> {
        let (download, path) = (part.download, part.path);
        let pieces = http::get(&download.address, part.request_headers());
        let (mut total, mut resumed) = (download.size, false);
        let difference = loop {
            self.check_cancelled()?;
            match pieces.recv_timeout(CANCEL_INTERVAL) {
                Ok(Ok(Piece::Head(head))) => {
                    if let Some(fault) = part.begin(&head).map_err(AssetError::at(path))? {
                        return Ok(Err(fault));
                    }
                    let to_come =
                        header(&head, "content-length").and_then(|length| length.parse::<u64>().ok());
                    total = total.or(to_come.and_then(|length| length.checked_add(part.length)));
                    resumed = part.length > 0;
                }
                Ok(Ok(Piece::Bytes(bytes))) if part.length + bytes.len() as u64 > download.limit => {
                    break Some(format!("it has more than {} bytes", download.limit));
                }
                Ok(Ok(Piece::Bytes(bytes))) => {
                    part.file.write_all(&bytes).map_err(AssetError::at(path))?;
                    part.length += bytes.len() as u64;
                    self.report(FetchEvent::Downloading {
                        address: &download.address,
                        received: part.length,
                        total,
                    });
                }
                Ok(Ok(Piece::End)) => break download.difference(path).map_err(AssetError::at(path))?,
                Ok(Err(fault)) => return Ok(Err(fault)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Ok(Err(Fault::new(FaultKind::Passing, "the transfer was lost")));
                }
            }
        };
        let Some(difference) = difference else { return Ok(Ok(())) };
        part.discard().map_err(AssetError::at(path))?;
        // What an earlier attempt left may be the cause.
        Ok(Err(Fault::new(if resumed { FaultKind::Passing } else { FaultKind::Lasting }, difference)))
    }
}

fn empty(file: &mut File) -> io::Result<()> {
    file.set_len(0).and_then(|()| file.rewind())
}

/// The bytes so far.
struct Part<'a> {
    download: &'a Download,
    path: &'a Path,
    file: File,
    length: u64,
    /// Holds the address, and on the next line the validator.
    source: File,
    /// The server's name for this version of the file, if it gave one.
    validator: String,
}

impl<'a> Part<'a> {
    fn open(download: &'a Download, path: &'a Path, mut source: File) -> io::Result<Self> {
        // Windows does not cut short a file that is open to append.
        let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
        let text = io::read_to_string(&mut source).unwrap_or_default();
        let (address, validator) = text.split_once('\n').unwrap_or_default();
        let length = file.seek(SeekFrom::End(0))?;
        let mut part = Self { download, path, file, length, source, validator: validator.into() };
        if address != download.address {
            part.discard()?;
        }
        Ok(part)
    }

    fn discard(&mut self) -> io::Result<()> {
        self.length = 0;
        empty(&mut self.file)
    }

    /// Asks for the rest only if a changed file would be noticed.
    fn request_headers(&self) -> Vec<(&'static str, String)> {
        let range = ("range", format!("bytes={}-", self.length));
        match (self.length, self.validator.is_empty(), &self.download.checksum) {
            (0, ..) | (_, true, None) => Vec::new(),
            (_, true, Some(_)) => vec![range],
            (_, false, _) => vec![range, ("if-range", self.validator.clone())],
        }
    }

    /// Gets ready for a response's body, unless that is not to be used.
    fn begin(&mut self, head: &Parts) -> io::Result<Option<Fault>> {
        let rest = format!("bytes {}-", self.length);
        let is_the_rest = |range: &str| {
            let end_and_total = range.strip_prefix(&rest).and_then(|range| range.split_once('/'));
            end_and_total.is_some_and(|(end, total)| {
                total == "*"
                    || end.parse::<u64>().ok().and_then(|end| end.checked_add(1)) == total.parse().ok()
            })
        };
        match head.status.as_u16() {
            200 => {
                self.discard()?;
                // `If-Range` takes no weak tag, nor a date when there is a tag (RFC 9110, 13.1.5).
                let validator = header(head, "etag").or_else(|| header(head, "last-modified"));
                self.validator = validator.filter(|tag| !tag.starts_with("W/")).unwrap_or_default().into();
                empty(&mut self.source)?;
                write!(self.source, "{}\n{}", self.download.address, self.validator)?;
                Ok(None)
            }
            206 if header(head, "content-range").is_some_and(is_the_rest) => Ok(None),
            206 | 416 => {
                self.discard()?;
                Ok(Some(Fault::new(FaultKind::Passing, "the server did not send the rest of the file")))
            }
            _ => Ok(Some(Fault::of_response(head))),
        }
    }
}
