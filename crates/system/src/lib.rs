//! All that differs between operating systems: paths, files' identities and modes, child processes and signals.
//!
//! No other crate names a system. Each function here has an arm for Unix and one for Windows, side by side.

mod files;
mod folders;
mod paths;
mod processes;
mod replacing;
mod words;

pub use files::{FileExt, FileId, STANDARD_INPUT, Stamp};
pub use folders::{
    TEMPORARY_VARIABLE, cache_folder, exchange_folders, has_same_access, shared_data_folders,
    temporary_folder_in,
};
pub use paths::{allowed_name, check_file_name, listed_name, path_within, real_path, relative_path, slashed};
pub use processes::{IS_UNIX, ProcessGroup, on_large_stack, shell, shield_from_ctrl_c, stop_signal, user};
pub use replacing::{check_not_held, open_to_lock, persist, rename, temporary_file_in};
pub use words::{quoted, split_command};
