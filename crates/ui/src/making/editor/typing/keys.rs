//! What each key does to a text.

use bevy::{
    clipboard::{Clipboard, ClipboardRead},
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use editor::Keystroke;
use game::Screen;

use super::{Stroke, Typing, card::ROWS};

/// Each key is read in its order, since a slow frame may hold a whole word with Ctrl pressed in the middle.
pub(super) fn read(
    (screen, typing): (Res<State<Screen>>, Res<Typing>),
    mut keys: MessageReader<KeyboardInput>,
    mut clipboard: Option<ResMut<Clipboard>>,
    (mut pasting, mut has_control): (Local<Option<ClipboardRead>>, Local<bool>),
    (held, mut strokes): (Res<ButtonInput<KeyCode>>, MessageWriter<Stroke>),
) {
    use Keystroke::*;
    let has_lines = typing.has_lines();
    for key in keys.read() {
        if matches!(key.logical_key, Key::Control | Key::Super) {
            *has_control = key.state.is_pressed();
        }
        if **screen != Screen::Typing || screen.is_changed() || !key.state.is_pressed() {
            continue;
        }
        // On Windows, AltGr comes with a Ctrl.
        let is_a_command = *has_control && !held.pressed(KeyCode::AltRight);
        strokes.write(match &key.logical_key {
            Key::Character(letter) if is_a_command => match (letter.to_lowercase().as_str(), &mut clipboard) {
                ("a", _) => Stroke::Key(SelectAll),
                ("v", Some(clipboard)) => {
                    *pasting = Some(clipboard.fetch_text());
                    continue;
                }
                ("c", Some(clipboard)) => {
                    let _ = clipboard.set_text(typing.text.text());
                    continue;
                }
                _ => continue,
            },
            Key::Enter if has_lines && !is_a_command => Stroke::Key(NewLine),
            Key::Enter => Stroke::Done,
            Key::Tab if has_lines => Stroke::Key(Indent),
            Key::ArrowUp if has_lines => Stroke::Key(Down(-1)),
            Key::ArrowDown if has_lines => Stroke::Key(Down(1)),
            Key::ArrowUp => Stroke::Mark(-1),
            Key::ArrowDown | Key::Tab => Stroke::Mark(1),
            Key::PageUp => Stroke::Key(Down(-(ROWS as isize))),
            Key::PageDown => Stroke::Key(Down(ROWS as isize)),
            Key::ArrowLeft => Stroke::Key(Across(-1)),
            Key::ArrowRight => Stroke::Key(Across(1)),
            Key::Home => Stroke::Key(Home),
            Key::End => Stroke::Key(End),
            Key::Backspace => Stroke::Key(Backspace),
            Key::Delete => Stroke::Key(Delete),
            _ if let Some(text) = key.text.as_ref().filter(|text| !text.contains(char::is_control)) => {
                Stroke::Key(Text(text.to_string()))
            }
            _ => continue,
        });
    }
    *has_control &= crate::placing::is_control_down(&held);
    if let Some(pasted) = pasting.as_mut().and_then(ClipboardRead::poll_result) {
        let on_one_line = |text: String| if has_lines { text } else { text.lines().collect::<Vec<_>>().join(" ") };
        strokes.write_batch(
            pasted.ok().filter(|_| **screen == Screen::Typing).map(|text| Stroke::Key(Text(on_one_line(text)))),
        );
        *pasting = None;
    }
}
