//! Walks the inputs, and decides for each file whether it is read.

mod genre;

use std::path::{Path, PathBuf};
use std::{fs, io, path};

use diathesis_artifact::{YOURS, is_own_output};
use diathesis_sentence::composed;
use diathesis_system::path_within;
use glob::{MatchOptions, Pattern};
use rustc_hash::FxHashSet;
use walkdir::{DirEntry, WalkDir};
use xxhash_rust::xxh3::xxh3_128;

use self::genre::Genres;
use crate::error::FileError;
use crate::names::{Name, not_data, slashed};
use crate::open::{Nature, nature};
use crate::own_output::{REASON as OUR_OUTPUT, TEXT_COLUMN};
use crate::settings::Settings;
use crate::source::{Skipped, Source};
use crate::unpack::{Archive, Location, Member};

/// What some inputs stand for.
#[derive(Debug, Default)]
pub struct Found {
    /// The files to read, in the order of the inputs and then of their names.
    pub sources: Vec<Source>,
    /// For each source, whether it was found in a folder or archive.
    pub listed: Vec<bool>,
    /// The files that are not text to count.
    pub skipped: Vec<Skipped>,
    /// Those of them that are tables of text, by their index there, each with its size.
    pub tables: Vec<(usize, u64)>,
    /// The labels of the inputs that are folders or archives.
    pub folders: Vec<String>,
}

/// Finds the files of some inputs, each given with the label under which it is shown.
///
/// An input is `-`, a file, a folder, an archive, a path that leads into one, or a glob pattern. A file is left
/// out if it is the `sheet` of metadata, or one of the `exclude` patterns matches its name, its path within the input,
/// or its whole path.
///
/// # Errors
///
/// Fails if an input names nothing, a pattern is malformed, a folder or archive cannot be listed, or `cancelled`
/// says to stop.
pub fn discover(
    inputs: &[(String, PathBuf)],
    exclude: &[String],
    sheet: Option<&Path>,
    settings: &Settings,
    cancelled: &dyn Fn() -> bool,
) -> Result<Found, FileError> {
    let exclude = exclude.iter().map(|text| Pattern::new(text).map_err(|error| bad_pattern(text, &error)));
    let mut finder = Finder {
        settings,
        cancelled,
        exclude: exclude.collect::<Result<_, _>>()?,
        sheet: sheet.map(real),
        found: Found::default(),
        genres: Genres::default(),
        seen: FxHashSet::default(),
    };
    for (label, path) in inputs {
        let first = finder.found.sources.len();
        finder.input(label, path, inputs.len() == 1)?;
        if finder.found.listed[first..].contains(&true) {
            finder.found.folders.push(label.clone());
            finder.drop_manuals(first);
        }
    }
    Ok(finder.found)
}

struct Finder<'a> {
    settings: &'a Settings,
    cancelled: &'a dyn Fn() -> bool,
    exclude: Vec<Pattern>,
    /// The real path of the sheet of metadata.
    sheet: Option<PathBuf>,
    found: Found,
    genres: Genres,
    /// The hash of each file's real path, so that no file is read twice through a link or `..`.
    seen: FxHashSet<u128>,
}

/// An input's label, and the absolute path that it stands for.
#[derive(Clone, Copy)]
struct Root<'a> {
    label: &'a str,
    path: &'a Path,
    /// Whether it is the only input. A file named so is read whatever it is called.
    alone: bool,
}

impl Root<'_> {
    fn within(self, path: &Path) -> &Path {
        path.strip_prefix(self.path).unwrap_or(path)
    }

    fn name(self, path: &Path) -> String {
        match slashed(self.within(path)) {
            within if within.is_empty() => self.label.to_owned(),
            within => format!("{}/{within}", self.label.trim_end_matches('/')),
        }
    }
}

impl Finder<'_> {
    fn input(&mut self, label: &str, given: &Path, alone: bool) -> Result<(), FileError> {
        self.go_on()?;
        if given == Path::new("-") {
            if self.is_new(given) {
                self.push(Source::new("standard input".to_owned(), None, Location::StandardInput), false);
            }
            return Ok(());
        }
        let path = &path::absolute(given).map_err(|_| FileError::NotFound(label.to_owned()))?;
        let root = Root { label, path, alone };
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() && !alone && is_own_output(path) => {
                self.skip(label.to_owned(), OUR_OUTPUT);
                Ok(())
            }
            Ok(metadata) if metadata.is_dir() => self.folder(root),
            Ok(metadata) => {
                let name = Name::of(path);
                // A document that is cut short is no reason to stop.
                let may_be_archive = metadata.is_file() && !name.is_document();
                if let Some(kind) = may_be_archive.then(|| Archive::of(path)).flatten() {
                    return self.archive(root, path, kind);
                }
                let size = metadata.is_file().then_some(metadata.len());
                self.file(root, path, &real(path), size, Location::File(path.clone()));
                Ok(())
            }
            Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => Err(FileError::io(label, cause)),
            Err(_) => {
                let file = path.ancestors().find(|above| above.is_file());
                let Some((archive, kind)) = file.and_then(|file| Some((file, Archive::of(file)?))) else {
                    return self.pattern(label, given);
                };
                self.archive(root, archive, kind)
            }
        }
    }

    fn pattern(&mut self, label: &str, pattern: &Path) -> Result<(), FileError> {
        let text = diathesis_system::slashed(pattern);
        let matches = |case_sensitive| {
            let options = MatchOptions { case_sensitive, ..MatchOptions::new() };
            glob::glob_with(&text, options).map_err(|error| bad_pattern(label, &error))
        };
        let paths: Result<Vec<_>, _> = matches(true)?.collect();
        let paths = paths.map_err(|error| FileError::io(label, error))?;
        // The label may be a shorter spelling of the pattern's fixed start, and then so are the matches' names.
        let fixed = text.strip_suffix(label).unwrap_or_default();
        let name_of = |path: &Path| {
            let name = diathesis_system::slashed(path);
            name.strip_prefix(fixed).unwrap_or(&name).to_owned()
        };
        // Case counts on every system, so that all count the same files. People on Windows do not expect that.
        let exact = FxHashSet::from_iter(&paths);
        for path in matches(false)?.flatten().filter(|path| !exact.contains(path)) {
            self.skip(name_of(&path), "the pattern matches it only in another case");
        }
        let mut found = false;
        for path in paths.iter().filter(|path| path.exists()) {
            // A folder that the pattern spells out is meant, whatever it holds.
            if path.ancestors().take_while(|above| !pattern.starts_with(above)).any(is_own_output) {
                self.skip(name_of(path), OUR_OUTPUT);
            } else {
                self.input(&name_of(path), path, false)?;
            }
            found = true;
        }
        if found { Ok(()) } else { Err(FileError::NotFound(label.to_owned())) }
    }

    fn folder(&mut self, root: Root<'_>) -> Result<(), FileError> {
        // Within one folder, whole paths sort as their names do, and need not be taken apart.
        let by_name = |a: &DirEntry, b: &DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
        let mut walk = WalkDir::new(root.path).min_depth(1).follow_links(true).sort_by(by_name).into_iter();
        // The real path of each folder above the entry, and of each that was entered.
        let mut above = vec![real(root.path)];
        let mut entered = FxHashSet::from_iter([hash(&above[0])]);
        while let Some(entry) = walk.next() {
            self.go_on()?;
            let (metadata, entry) = match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
                Ok(found) => found,
                Err(error) => {
                    let path = error.path().unwrap_or(root.path).to_owned();
                    if error.loop_ancestor().is_none() && path.exists() {
                        return Err(FileError::io(root.name(&path), error));
                    }
                    self.skip(root.name(&path), "it is a link that leads nowhere new");
                    continue;
                }
            };
            above.truncate(entry.depth());
            let real_path = match above.last() {
                Some(folder) if !entry.path_is_symlink() => folder.join(entry.file_name()),
                _ => real(entry.path()),
            };
            let path = entry.into_path();
            let is_second_name = self.is_second_name(root, &path, &real_path, &above[0]);
            if metadata.is_dir() {
                let reason = (is_own_output(&path).then_some(OUR_OUTPUT))
                    .or_else(|| self.reason_to_pass_over(root, &path))
                    .or_else(|| {
                        let is_known = is_second_name || !entered.insert(hash(&real_path));
                        is_known.then_some("it is a second way to another folder of this input")
                    });
                if let Some(reason) = reason {
                    self.skip(root.name(&path), reason);
                    walk.skip_current_dir();
                }
                above.push(real_path);
                continue;
            }
            if is_second_name {
                self.skip(root.name(&path), "it is a link to another file of this input");
            } else if !metadata.is_file() {
                self.skip(root.name(&path), "it is not an ordinary file");
            } else if let Some(kind) = self.archive_in_folder(root, &path) {
                self.archive(root, &path, kind)?;
            } else {
                self.file(root, &path, &real_path, Some(metadata.len()), Location::File(path.clone()));
            }
        }
        Ok(())
    }

    /// In a folder, only the name of an archive makes it worth opening.
    fn archive_in_folder(&self, root: Root<'_>, path: &Path) -> Option<Archive> {
        let name = Name::of(path);
        if !name.is_archive() || self.reason_to_pass_over(root, path).is_some() {
            return None;
        }
        let is_zip = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
        Archive::of(path).or(is_zip.then_some(Archive::Zip))
    }

    fn archive(&mut self, root: Root<'_>, archive: &Path, kind: Archive) -> Result<(), FileError> {
        let name = if archive.starts_with(root.path) { root.name(archive) } else { root.label.to_owned() };
        let listing = kind.list(archive, self.cancelled);
        self.go_on()?;
        let listing = listing.map_err(|cause| FileError::io(&name, cause))?;
        let real_archive = real(archive);
        let holds = |names: &[&str]| listing.members.iter().any(|member| names.contains(&&*member.name));
        if kind == Archive::Zip
            && holds(&["[Content_Types].xml", "mimetype", "_rels/.rels", "META-INF/container.xml"])
        {
            let size = archive.metadata().ok().map(|metadata| metadata.len());
            self.file(root, archive, &real_archive, size, Location::File(archive.to_owned()));
            return Ok(());
        }
        let locate = |member: &Member| match kind {
            Archive::Zip => Location::Member(archive.to_owned(), member.clone().into()),
            Archive::Tar => Location::TarMember(archive.to_owned(), member.clone().into()),
        };
        for member in &listing.members {
            self.genres.add_member(&path_within(archive, &member.name), || locate(member));
        }
        for (member, reason) in &listing.skipped {
            if path_within(archive, member).starts_with(root.path) {
                self.skip(root.name(&path_within(archive, member)), reason);
            }
        }
        let (mut found, in_folder) = (listing.members.is_empty(), root.path.is_dir());
        for member in &listing.members {
            let path = path_within(archive, &member.name);
            if !path.starts_with(root.path) {
                continue;
            }
            found = true;
            let location = locate(member);
            let is_read = |copy: &Path| self.reason_to_pass_over(root, copy).is_none();
            if in_folder && unpacked_copy(archive, member, &location).as_deref().is_some_and(is_read) {
                self.skip(root.name(&path), "it lies unpacked beside its archive");
            } else {
                self.file(
                    root,
                    &path,
                    &path_within(&real_archive, &member.name),
                    Some(member.size),
                    location,
                );
            }
        }
        if found { Ok(()) } else { Err(FileError::NotFound(name)) }
    }

    fn file(&mut self, root: Root<'_>, path: &Path, real: &Path, size: Option<u64>, location: Location) {
        let (listed, mut source) = (path != root.path, Source::new(root.name(path), size, location));
        let reason = if root.alone && !listed {
            None
        } else if self.sheet.as_deref() == Some(real) {
            Some("it is the sheet of metadata")
        } else {
            (self.reason_to_pass_over(root, path).or_else(|| not_data(path)))
                .or_else(|| listed.then(|| self.reason_to_skip_table(path, &source))?)
        };
        if let Some(reason) = reason {
            self.skip(source.name, reason);
        } else if self.is_new(real) {
            source.genre = composed(self.genres.of(path));
            self.push(source, listed);
        } else {
            self.skip(source.name, "an earlier input or link leads to it");
        }
    }

    /// The tables in a folder mostly describe its corpus. Those of tokens are the corpus.
    fn reason_to_skip_table(&mut self, path: &Path, source: &Source) -> Option<&'static str> {
        let name = Name::of(path);
        let column = self.settings.column.as_deref();
        // Our own tables are turned away when they are read, unless their column of text is named.
        if !name.is_table()
            || self.settings.converter.is_some()
            || source.size.is_none()
            || column.is_some_and(|column| column != TEXT_COLUMN)
        {
            return None;
        }
        match (nature(source, self.settings), &*name.ending) {
            (Nature::OwnTable, _) => Some(OUR_OUTPUT),
            _ if column.is_some() => None,
            (Nature::Tokens, _)
            | (Nature::Annotated, "csv" | "tsv" | "tab")
            | (Nature::Other, "tsv" | "tab") => None,
            (nature, _) => {
                let size = source.size.filter(|_| nature == Nature::Texts);
                self.found.tables.extend(size.map(|size| (self.found.skipped.len(), size)));
                Some("it is a table in a folder or archive; --text-column reads such files")
            }
        }
    }

    /// Documents in a folder of annotated files describe those. The folder's sources start at index `first`.
    fn drop_manuals(&mut self, first: usize) {
        let is_document = |source: &Source| Name::of(source.name.as_ref()).is_document();
        let sources = &self.found.sources[first..];
        let largest =
            || sources.iter().filter(|source| !is_document(source)).max_by_key(|source| source.size);
        let is_annotated =
            |source| matches!(nature(source, self.settings), Nature::Annotated | Nature::Tokens);
        if !sources.iter().any(is_document) || !largest().is_some_and(is_annotated) {
            return;
        }
        let listed = self.found.listed.split_off(first);
        for (source, listed) in self.found.sources.split_off(first).into_iter().zip(listed) {
            if listed && is_document(&source) {
                self.skip(
                    source.name,
                    "it is a document among annotated files; name it as an input to have it read",
                );
            } else {
                self.push(source, listed);
            }
        }
    }

    /// Whether a link leads to something that the walk reads under its first name, and so in that genre.
    fn is_second_name(&self, root: Root<'_>, path: &Path, real: &Path, real_root: &Path) -> bool {
        let Ok(within) = real.strip_prefix(real_root) else { return false };
        within != root.within(path)
            && self.reason_to_pass_over(root, &root.path.join(within)).is_none()
            && (real.is_dir() || not_data(real).is_none())
    }

    fn is_new(&mut self, real: &Path) -> bool {
        self.seen.insert(hash(real))
    }

    fn reason_to_pass_over(&self, root: Root<'_>, path: &Path) -> Option<&'static str> {
        let (within, name) = (root.within(path), Path::new(path.file_name()?));
        let hidden =
            |part: &Path| part.as_os_str().as_encoded_bytes().starts_with(b".") || part == "__MACOSX";
        let excluded = |part: &Path| self.exclude.iter().any(|pattern| pattern.matches_path(part));
        // Only a pattern that spells out its way is held against a whole name, or `*old*` would match all of `gold/`.
        let matches_whole = |pattern: &Pattern| {
            let typed = Path::new(pattern.as_str());
            (typed.is_absolute() && pattern.matches_path(path))
                || (typed.starts_with(root.label) && pattern.matches(&root.name(path)))
        };
        if within.iter().map(Path::new).chain([name]).any(hidden)
            || ["~", YOURS].iter().any(|end| slashed(name).ends_with(end))
            || slashed(name).starts_with("~$")
        {
            Some("it is hidden, or a backup")
        } else if within.ancestors().chain([name]).any(|part| part != "" && excluded(part))
            || self.exclude.iter().any(matches_whole)
        {
            Some("it is excluded")
        } else if within.iter().any(|part| part == "not-to-release") {
            Some("it is working material that the treebank does not release")
        } else {
            None
        }
    }

    fn go_on(&self) -> Result<(), FileError> {
        if (self.cancelled)() { Err(FileError::Cancelled) } else { Ok(()) }
    }

    fn push(&mut self, mut source: Source, listed: bool) {
        source.key = self.found.sources.len() as u64;
        self.found.sources.push(source);
        self.found.listed.push(listed);
    }

    fn skip(&mut self, file: String, reason: &str) {
        self.found.skipped.push(Skipped { file, reason: reason.to_owned() });
    }
}

/// The path without links and `..`, where the system can tell.
fn real(path: &Path) -> PathBuf {
    diathesis_system::real_path(path).unwrap_or_else(|_| path.to_owned())
}

fn hash(path: &Path) -> u128 {
    xxh3_128(path.as_os_str().as_encoded_bytes())
}

fn bad_pattern(pattern: &str, error: &glob::PatternError) -> FileError {
    FileError::Pattern { pattern: pattern.to_owned(), reason: error.msg }
}

/// The file that unpacking the archive where it lies, or into a folder of its name, made of this member.
fn unpacked_copy(archive: &Path, member: &Member, location: &Location) -> Option<PathBuf> {
    let mut folder = archive.with_extension("");
    if folder.extension().is_some_and(|ending| ending == "tar") {
        folder.set_extension("");
    }
    let head = |location: &Location| location.open(None).ok().map(|opened| opened.head);
    [archive.parent()?, &folder].into_iter().map(|folder| path_within(folder, &member.name)).find(|copy| {
        copy.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() == member.size)
            && head(&Location::File(copy.clone())) == head(location)
    })
}
