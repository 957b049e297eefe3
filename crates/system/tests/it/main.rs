//! What every system must do alike.
#![allow(clippy::unwrap_used, missing_docs)]

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::Stdio;

use diathesis_system::*;
use tokio::io::{AsyncBufReadExt, BufReader};

#[test]
fn a_file_is_the_same_under_every_name_and_a_copy_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link, copy, missing] =
        ["file", "link", "copy", "missing"].map(|name| folder.path().join(name));
    fs::write(&file, "text").unwrap();
    fs::hard_link(&file, &link).unwrap();
    fs::copy(&file, &copy).unwrap();
    assert_eq!(FileId::of(&file).unwrap(), FileId::of(&link).unwrap());
    assert_ne!(FileId::of(&file), FileId::of(&copy));
    assert_eq!(FileId::of(&missing), None);
}

#[test]
fn a_stamp_has_the_time_of_writing() {
    let file = tempfile::tempfile().unwrap();
    file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(86_400)).unwrap();
    assert_eq!(Stamp::of(&file.metadata().unwrap()).modified, (86_400, 0));
}

#[test]
fn bytes_are_written_and_read_at_a_position() {
    let folder = tempfile::tempdir().unwrap();
    let file = temporary_file_in(folder.path()).unwrap();
    file.as_file().write_all_at(b"def", 3).unwrap();
    file.as_file().write_all_at(b"abc", 0).unwrap();
    let mut read = [0; 3];
    file.as_file().read_exact_at(&mut read, 2).unwrap();
    assert_eq!(&read, b"cde");
    assert!(file.as_file().read_exact_at(&mut read, 4).is_err());
}

#[test]
fn two_folders_are_exchanged_whole_or_left_alone() {
    let [one, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    fs::write(one.path().join("file"), "").unwrap();
    let moved = exchange_folders(one.path(), other.path()).is_ok();
    assert_eq!([one, other].map(|folder| folder.path().join("file").exists()), [!moved, moved]);
}

#[test]
fn a_name_in_another_case_is_the_same_file_or_none() {
    let folder = tempfile::tempdir().unwrap();
    let [listed, typed] = ["Study.toml", "STUDY.toml"].map(|name| folder.path().join(name));
    fs::write(&listed, "").unwrap();
    assert_eq!(listed_name(&listed).unwrap(), "Study.toml");
    assert!(typed.exists() || !cfg!(windows));
    assert_eq!(listed_name(&typed), typed.exists().then(|| "Study.toml".into()));
    assert_eq!(FileId::of(&typed), FileId::of(&listed).filter(|_| typed.exists()));
}

#[test]
fn a_typed_path_is_found_from_a_real_one() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("study")).unwrap();
    let study = real_path(folder.path().join("study/../study")).unwrap();
    assert!(!slashed(&study).contains(['?', '\\']), "{study:?}");
    let corpus = std::path::absolute(format!("{}/texts/a.txt", slashed(study.parent().unwrap()))).unwrap();
    assert_eq!(relative_path(&corpus, &study).unwrap(), "../texts/a.txt");
    assert_eq!(relative_path(&study, &study).unwrap(), ".");
    assert_eq!(relative_path(Path::new("texts"), &study), None);
}

#[cfg(windows)]
#[test]
fn a_drive_is_the_same_in_either_case_and_no_way_leads_to_another() {
    let from_study = |path| relative_path(Path::new(path), Path::new(r"C:\study"));
    assert_eq!([r"c:\study\a\b", r"D:\study\a"].map(from_study), [Some("a/b".into()), None]);
}

#[test]
fn a_member_stays_within_its_archive() {
    let archive = std::path::absolute("texts.zip").unwrap();
    for member in ["a:b.txt", "C:/texts/a.txt"] {
        assert_eq!(slashed(path_within(&archive, member).strip_prefix(&archive).unwrap()), member);
    }
}

#[test]
fn a_file_can_have_the_name_that_is_allowed() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a:b.txt", "nul", "why?", "end."] {
        assert_eq!(check_file_name(name).is_ok(), cfg!(unix));
        let path = folder.path().join(allowed_name(name));
        fs::write(&path, name).unwrap();
        assert_eq!(listed_name(&path).as_deref(), path.file_name());
    }
}

#[test]
fn a_command_keeps_its_words() {
    let words = [r"C:\Program Files\it's.exe", r"a\b", r#"say "hi""#, "", "#1", "{}", "-x"];
    assert_eq!(split_command(&words.map(quoted).join(" ")).unwrap(), words);
    let path = if cfg!(windows) { r"tools\convert" } else { "toolsconvert" };
    assert_eq!(split_command(r"tools\convert 's/\./ /'").unwrap(), [path, r"s/\./ /"]);
    assert_eq!(split_command("convert 'open"), None);
}

fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    let mut file = temporary_file_in(path.parent().unwrap())?;
    file.write_all(text.as_bytes())?;
    persist(file, path)
}

#[test]
fn a_file_is_replaced_at_a_long_path_and_while_it_is_read() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join(["a-folder-with-a-long-name"; 12].join("/"));
    fs::create_dir_all(&folder).unwrap();
    let path = folder.join("table.csv");
    replace(&path, "old").unwrap();
    let reader = File::open(&path).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            drop(reader);
        });
        replace(&path, "new").unwrap();
    });
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(windows)]
#[test]
fn a_file_that_is_held_as_excel_holds_it_stays_whole() {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.csv");
    replace(&path, "old").unwrap();
    let held = File::options().read(true).share_mode(FILE_SHARE_READ).open(&path).unwrap();
    assert_eq!(check_not_held(&path).unwrap_err().kind(), ErrorKind::ResourceBusy);
    assert!(replace(&path, "new").unwrap_err().to_string().contains("close it"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    drop(held);
    check_not_held(&path).unwrap();
}

#[test]
fn a_missing_file_is_not_held_and_cannot_be_moved() {
    let missing = Path::new("no-such-file");
    check_not_held(missing).unwrap();
    assert_eq!(rename(missing, missing).unwrap_err().kind(), ErrorKind::NotFound);
}

#[test]
fn a_locked_file_is_written_by_its_holder_and_opened_by_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lock");
    let mut first = open_to_lock(&path).unwrap();
    first.try_lock().unwrap();
    first.write_all(b"address").and_then(|()| first.set_len(3)).unwrap();
    let second = open_to_lock(&path).unwrap();
    assert!(matches!(second.try_lock(), Err(TryLockError::WouldBlock)));
    // A child that another test has just forked may share the handle, so closing it would not do.
    let _ = first.unlock();
    drop(first);
    second.try_lock().unwrap();
    assert_eq!(std::io::read_to_string(second).unwrap(), "add");
}

#[test]
fn caches_go_in_a_folder_of_the_users() {
    assert!(cache_folder().unwrap().is_absolute());
}

#[tokio::test]
async fn a_group_takes_its_childrens_children_with_it() {
    let line = if cfg!(windows) { "echo up&& findstr never" } else { "echo up; cat | cat" };
    let mut command = tokio::process::Command::from(shell(line));
    let (group, mut child) =
        ProcessGroup::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped())).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next_line().await.unwrap().unwrap(), "up");
    drop(group);
    // The input is still open, so the output ends only if all are dead.
    assert_eq!(lines.next_line().await.unwrap(), None);
}
