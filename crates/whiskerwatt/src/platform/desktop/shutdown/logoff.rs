//! At a logoff, Windows sends its windows a message and then ends the process. winit 0.30 ignores that message, and a
//! program with a window gets no console signal, so a hook watches for it.
#![allow(unsafe_code)]

use std::{ptr, sync::OnceLock};

use windows_sys::Win32::{
    Foundation::{LPARAM, LRESULT, WPARAM},
    System::Threading::GetCurrentThreadId,
    UI::WindowsAndMessaging::{
        CWPSTRUCT, CallNextHookEx, SetWindowsHookExW, WH_CALLWNDPROC, WM_ENDSESSION, WM_QUERYENDSESSION,
    },
};

static LAST_WORK: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Call it on the thread that makes the window. Windows waits for `work` to return.
pub fn before(work: impl Fn() + Send + Sync + 'static) {
    if LAST_WORK.set(Box::new(work)).is_ok() {
        // SAFETY: `watch` has the signature of this kind of hook, and a hook on one's own thread needs no module.
        unsafe { SetWindowsHookExW(WH_CALLWNDPROC, Some(watch), ptr::null_mut(), GetCurrentThreadId()) };
    }
}

unsafe extern "system" fn watch(code: i32, sender: WPARAM, details: LPARAM) -> LRESULT {
    // SAFETY: unless `code` is negative, Windows passes the address of the message's details.
    if code >= 0 && matches!(unsafe { (*(details as *const CWPSTRUCT)).message }, WM_QUERYENDSESSION | WM_ENDSESSION) {
        LAST_WORK.get().into_iter().for_each(|work| work());
    }
    // SAFETY: the arguments are passed on as they came.
    unsafe { CallNextHookEx(ptr::null_mut(), code, sender, details) }
}
