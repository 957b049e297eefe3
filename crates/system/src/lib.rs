//! All that differs between operating systems: files' identities and modes, child processes and signals.
//!
//! No other crate names a system. Each function here has an arm for Unix and one for Windows, side by side.

mod files;
mod folders;
mod processes;

pub use files::{FileExt, FileId, STANDARD_INPUT, Stamp, temporary_file_in};
pub use folders::{cache_folder, exchange_folders, has_same_access, temporary_folder_in};
pub use processes::{ProcessGroup, shell, shield_from_ctrl_c, stop_signal, user};
