//! Files: which is which, whether one has changed, and reading at a position.

use std::fs::{File, Metadata};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// The name under which the standard input can be looked at as a file, if it has one.
pub const STANDARD_INPUT: Option<&str> = if cfg!(unix) { Some("/dev/stdin") } else { None };

/// The same for every name of a file: through links, and in another case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileId(u64, u64);

impl FileId {
    /// The identity of a file or folder, if it exists.
    pub fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        return path.metadata().ok().map(|file| Self(file.dev(), file.ino()));
        #[cfg(windows)]
        return (winapi_util::Handle::from_path_any(path).and_then(winapi_util::file::information).ok())
            .map(|file| Self(file.volume_serial_number(), file.file_index()));
    }
}

/// What changes when a file does. Times are seconds and nanoseconds since 1970.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    /// Tells the file from one that has taken its name: the inode, or on Windows the time of its making.
    pub serial: u64,
    /// When its content was last written.
    pub modified: (i64, i64),
    /// When anything about it last changed. Windows gives only the time of writing.
    pub changed: (i64, i64),
}

impl Stamp {
    /// The stamp of a file.
    #[cfg(unix)]
    pub fn of(file: &Metadata) -> Self {
        let (modified, changed) = ((file.mtime(), file.mtime_nsec()), (file.ctime(), file.ctime_nsec()));
        Self { serial: file.ino(), modified, changed }
    }

    /// The stamp of a file.
    #[cfg(windows)]
    pub fn of(file: &Metadata) -> Self {
        let time = file.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
        let modified = time.map_or((0, 0), |time| (time.as_secs() as i64, time.subsec_nanos().into()));
        Self { serial: std::os::windows::fs::MetadataExt::creation_time(file), modified, changed: modified }
    }
}

/// Reading and writing at a position, from several threads at once. The file's cursor may move.
#[allow(clippy::missing_errors_doc, reason = "they fail as their namesakes in std::io do")]
pub trait FileExt {
    /// Reads some bytes from `position`, and gives their number.
    fn read_at(&self, buffer: &mut [u8], position: u64) -> io::Result<usize>;
    /// Fills the buffer from `position`.
    fn read_exact_at(&self, buffer: &mut [u8], position: u64) -> io::Result<()>;
    /// Writes all the bytes at `position`.
    fn write_all_at(&self, bytes: &[u8], position: u64) -> io::Result<()>;
}

impl FileExt for File {
    fn read_at(&self, buffer: &mut [u8], position: u64) -> io::Result<usize> {
        #[cfg(unix)]
        return std::os::unix::fs::FileExt::read_at(self, buffer, position);
        #[cfg(windows)]
        return std::os::windows::fs::FileExt::seek_read(self, buffer, position);
    }

    fn read_exact_at(&self, buffer: &mut [u8], position: u64) -> io::Result<()> {
        io::Read::read_exact(&mut At(self, position), buffer)
    }

    fn write_all_at(&self, bytes: &[u8], position: u64) -> io::Result<()> {
        io::Write::write_all(&mut At(self, position), bytes)
    }
}

/// A file with a cursor of its own.
struct At<'a>(&'a File, u64);

impl io::Read for At<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read_at(buffer, self.1).inspect(|&length| self.1 += length as u64)
    }
}

impl io::Write for At<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let written = std::os::unix::fs::FileExt::write_at(self.0, bytes, self.1);
        #[cfg(windows)]
        let written = std::os::windows::fs::FileExt::seek_write(self.0, bytes, self.1);
        written.inspect(|&length| self.1 += length as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
