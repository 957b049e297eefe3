//! What every system must do alike.
#![allow(clippy::unwrap_used, missing_docs)]

use std::fs;
use std::process::Stdio;

use diathesis_system::{FileExt, FileId, ProcessGroup, Stamp, exchange_folders, shell, temporary_file_in};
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
