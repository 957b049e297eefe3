//! `cargo xtask fuzz`: seeds the targets in `xtask/fuzz` from the generator, and runs cargo-fuzz on each.

use std::fs::File;
use std::path::PathBuf;
use std::process::Command;

use clap::ValueEnum;
use diathesis_artifact::Artifact;
use diathesis_corpus::SentenceShard;
use diathesis_corpus::framenet::read_unit;

use crate::error::{Error, Result, at, failed};
use crate::files::{self, checkout};
use crate::fixtures::SEED;
use crate::process::output;
use crate::synthetic::{Example, Format, Generator, Link, Vocabulary, framenet};

/// An input that takes 10 s is a hang, and one that takes 1 GB is runaway memory.
const LIMITS: [&str; 3] = ["-timeout=10", "-rss_limit_mb=1024", "-max_len=8192"];

const LISTS: [&str; 4] = [
    "melt\nto open\nPicked up\n",
    "My verbs\n\nverb,class\nmelt,unaccusative\n\"race\",unergative\n",
    "sep=;\r\n#;Class;Lemma\r\n1;object-drop;played\r\n2;NA;kicks\r\n",
    "melt, open, jump",
];

const CLASS: &str = r#"<VNCLASS ID="thaw-1.2"><MEMBERS><MEMBER name="melt"/></MEMBERS>
<FRAMES><FRAME><DESCRIPTION primary="NP V" secondary="Unspecified Object"/></FRAME></FRAMES>
<SUBCLASSES><VNSUBCLASS ID="thaw-1.2-1"><MEMBERS><MEMBER name="thaw"/></MEMBERS></VNSUBCLASS></SUBCLASSES>
</VNCLASS>"#;

/// The fuzzer's flags.
#[derive(Debug, clap::Args)]
pub struct Fuzz {
    /// The parsers to fuzz [default: all]
    targets: Vec<Target>,
    /// How long to fuzz each
    #[arg(long, default_value_t = 600)]
    seconds: u64,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Target {
    Tagged,
    Columns,
    Vertical,
    Brackets,
    Conllu,
    Bnc,
    Text,
    /// A file whose format is detected
    Detect,
    /// The same, repeated past the size at which files are cut into chunks
    Large,
    Table,
    Json,
    Workbook,
    Parquet,
    Html,
    Tei,
    Documents,
    Gutenberg,
    Coca,
    Subtitles,
    Chat,
    Turns,
    Ice,
    Elan,
    Praat,
    Markdown,
    Word,
    Odt,
    Epub,
    Pdf,
    Archive,
    Framenet,
    /// A stored shard, also with a valid checksum over a damaged inside
    Artifact,
    /// A verb list
    List,
    Verbnet,
    /// What a parser prints for a sentence
    Answer,
    /// A file of the parse cache
    Cache,
}

impl Fuzz {
    pub(crate) fn run(self) -> Result<()> {
        output(Command::new("cargo").args(["fuzz", "--version"])).map_err(|_| {
            Error::Check("cargo-fuzz is missing: run `cargo install --locked cargo-fuzz`".into())
        })?;
        // The fuzzed crates get the versions of their dependencies that the product has.
        std::fs::copy(checkout().join("Cargo.lock"), package().join("Cargo.lock")).map_err(at(package()))?;
        let targets = if self.targets.is_empty() { Target::value_variants() } else { &self.targets };
        targets.iter().try_for_each(|&target| self.fuzz(target))
    }

    fn fuzz(&self, target: Target) -> Result<()> {
        let name = target.name();
        for (index, seed) in target.seeds()?.iter().enumerate() {
            files::write(&package().join(format!("corpus/{name}/seed-{index}")), seed)?;
        }
        let log = package().join(format!("logs/{name}.log"));
        files::write(&log, "")?;
        let mut command = Command::new("cargo");
        // Our code is safe Rust, so a sanitizer would only slow it. The variable lets stable Rust build it.
        command
            .args(["fuzz", "run", "--sanitizer=none", "--codegen-units=16", &name, "--fuzz-dir"])
            .arg(package());
        command
            .arg("--")
            .args(LIMITS)
            .arg(format!("-max_total_time={}", self.seconds))
            .env("RUSTC_BOOTSTRAP", "1");
        let status = File::create(&log).and_then(|log| command.stderr(log).status()).map_err(at(&log))?;
        let text = std::fs::read(&log).map_err(at(&log))?;
        match String::from_utf8_lossy(&text).lines().rfind(|line| line.starts_with("Done ")) {
            Some(done) if status.success() => println!("{name}: {done}, and found nothing"),
            _ => return Err(Error::Check(format!("fuzzing {name} failed; see {}", log.display()))),
        }
        Ok(())
    }
}

fn package() -> PathBuf {
    checkout().join("xtask/fuzz")
}

impl Target {
    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn seeds(self) -> Result<Vec<Vec<u8>>> {
        Ok(match self {
            Self::Tagged => respelt(texts(&[Format::Brown, Format::Penn]), &[("/", "_"), (" ", "\u{a0}")]),
            Self::Columns => texts(&[Format::Conll2000]),
            Self::Vertical => texts(&[Format::Vertical]),
            Self::Brackets => trees(),
            Self::Conllu => texts(&[Format::Conllu]),
            Self::Bnc => texts(&[Format::Bnc]),
            Self::Text => texts(&[Format::Text]),
            Self::Detect | Self::Large => [texts(&Format::TAGGED), texts(&[Format::Text]), trees()].concat(),
            Self::Table
            | Self::Json
            | Self::Workbook
            | Self::Parquet
            | Self::Html
            | Self::Tei
            | Self::Documents
            | Self::Gutenberg
            | Self::Coca
            | Self::Subtitles
            | Self::Chat
            | Self::Turns
            | Self::Ice
            | Self::Elan
            | Self::Praat
            | Self::Markdown
            | Self::Word
            | Self::Odt
            | Self::Epub
            | Self::Pdf
            | Self::Archive => saved_seeds(&self.name())?,
            Self::Framenet => {
                framenet(SEED, Link::Planted).0.into_iter().step_by(8).map(|(_, unit)| unit.into()).collect()
            }
            Self::Artifact => artifacts()?,
            Self::List => LISTS.map(Vec::from).into(),
            Self::Verbnet => vec![CLASS.into()],
            Self::Answer => answers(),
            // The length of the index, its one entry, and a block with one record: "ice" under the key 0.
            Self::Cache => vec![[&[24][..], &[0; 40], &3_u32.to_le_bytes(), b"ice"].concat()],
        })
    }
}

/// The files in a target's folder of seeds.
fn saved_seeds(target: &str) -> Result<Vec<Vec<u8>>> {
    let folder = package().join("seeds").join(target);
    let read = || {
        std::fs::read_dir(&folder)?.map(|entry| std::fs::read(entry?.path())).collect::<std::io::Result<_>>()
    };
    read().map_err(at(&folder))
}

/// A few short documents in each format.
fn texts(formats: &[Format]) -> Vec<Vec<u8>> {
    let mut generator = Generator::new(SEED, "fuzzing", Vocabulary::Fixed);
    let sizes = formats.iter().flat_map(|format| (1..=8).map(move |sentences| (format, sentences)));
    sizes.map(|(format, sentences)| format.render("seed", &generator.sentences(sentences)).into()).collect()
}

/// Trees on one line, indented, and on several lines without indentation or a wrapper.
fn trees() -> Vec<Vec<u8>> {
    let bare = respelt(texts(&[Format::Brackets]), &[("( (", "(X (")]);
    respelt(bare, &[(" (VP", "\n  (VP"), (" (VP", "\n(VP")])
}

/// The seeds, and a copy of them for each replacement.
fn respelt(seeds: Vec<Vec<u8>>, replacements: &[(&str, &str)]) -> Vec<Vec<u8>> {
    let copies = replacements.iter().flat_map(|(from, to)| {
        seeds.iter().map(move |seed| String::from_utf8_lossy(seed).replace(from, to).into_bytes())
    });
    seeds.iter().cloned().chain(copies).collect()
}

/// A sentence's tokens on one line, then its parse.
fn answers() -> Vec<Vec<u8>> {
    let answer = |example: Example| {
        let parse = Format::Conllu.render("seed", &[example]);
        let tokens: Vec<&str> = parse.lines().filter_map(|row| row.split('\t').nth(1)).collect();
        format!("{}\n{parse}", tokens.join(" ")).into()
    };
    Generator::new(SEED, "fuzzing", Vocabulary::Fixed).sentences(16).into_iter().map(answer).collect()
}

/// Shards as whole files, as their compressed insides, and as bare bincode.
fn artifacts() -> Result<Vec<Vec<u8>>> {
    let mut packed = Vec::new();
    for text in texts(&[Format::Brackets]) {
        let sentences =
            diathesis_corpus::read_str(&String::from_utf8_lossy(&text), diathesis_corpus::Format::Brackets);
        packed
            .push(Artifact::pack(&SentenceShard { sentences: sentences.map_err(failed)? }).map_err(failed)?);
    }
    for unit in Target::Framenet.seeds()? {
        packed.push(Artifact::pack(&read_unit("lu1.xml", &unit).map_err(failed)?.shard).map_err(failed)?);
    }
    let mut seeds = Vec::new();
    for file in packed.iter().map(Artifact::bytes) {
        // After the label's line comes a checksum of 32 bytes.
        let inside =
            file.splitn(2, |&byte| byte == b'\n').nth(1).and_then(|rest| rest.get(32..)).unwrap_or_default();
        seeds.extend([file.to_vec(), inside.to_vec(), zstd::decode_all(inside).map_err(failed)?]);
    }
    Ok(seeds)
}
