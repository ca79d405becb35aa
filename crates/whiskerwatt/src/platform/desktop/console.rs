//! A program that Windows starts without a console of its own can print only in that of whoever started it.
#![allow(unsafe_code)]

use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};

/// It fails, harmlessly, when the game was started from an icon. Output that goes to a file or a pipe still does.
pub fn attach() {
    // SAFETY: it takes no pointer, and no other thread is using the standard streams yet.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}
