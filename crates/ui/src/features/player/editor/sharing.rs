//! A cat's code, to and from the clipboard.

use bevy::{
    clipboard::{Clipboard, ClipboardRead},
    prelude::*,
};
use game::names::words;

use super::Editor;
use crate::{
    text::{TEXT, phrase, word},
    theme::*,
};

/// A browser answers later, and may ask the player first.
#[derive(Resource, Default)]
pub(super) struct Pasting(Option<ClipboardRead>);

#[derive(Component)]
pub(super) struct CodeLine;

pub(super) fn code_line() -> impl Bundle {
    (CodeLine, plain("", 17.0), TextLayout::no_wrap(), Node { align_self: AlignSelf::Center, ..default() })
}

pub(super) fn show_code(editor: Res<Editor>, line: Single<(&mut Text, &mut TextColor), With<CodeLine>>) {
    let (mut text, mut colour) = line.into_inner();
    write(&mut text, editor.message.unwrap_or(&phrase(words::CODE_IS, &[&editor.design])));
    colour.set_if_neq(TextColor(if editor.message.is_some() { WINE } else { INK }));
}

pub(super) fn copy(mut clipboard: ResMut<Clipboard>, mut editor: ResMut<Editor>) {
    let copied = clipboard.set_text(editor.design.to_string());
    editor.message = Some(word(if copied.is_ok() { words::CODE_COPIED } else { words::NO_CLIPBOARD }));
}

pub(super) fn paste(mut clipboard: ResMut<Clipboard>, mut pasting: ResMut<Pasting>) {
    pasting.0 = Some(clipboard.fetch_text());
}

pub(super) fn take_pasted(mut pasting: ResMut<Pasting>, mut editor: ResMut<Editor>) {
    match pasting.0.as_mut().and_then(ClipboardRead::poll_result) {
        Some(Ok(text)) => editor.take_code(&text),
        Some(Err(_)) => editor.message = Some(word(words::NOTHING_TO_PASTE)),
        None => {}
    }
}

impl Editor {
    fn take_code(&mut self, text: &str) {
        match text.parse() {
            Ok(design) => self.change(design, None),
            Err(fault) => self.message = Some(&TEXT.code_faults[&fault]),
        }
    }
}

#[cfg(test)]
mod tests {
    use level::{design::Design, wardrobe::WARDROBE};

    use super::*;

    #[test]
    fn a_pasted_code_can_be_undone_and_a_bad_one_says_why_and_changes_nothing() {
        let (mut editor, breed) = (Editor::default(), WARDROBE.breeds[0].design().tidied());
        for (text, cause) in
            [("a shopping list", "begins"), (&breed.to_string()[..20], "cut short"), ("CAT2-00", "newer")]
        {
            editor.take_code(text);
            assert!(
                editor.design == Design::default() && editor.message.is_some_and(|it| it.contains(cause)),
                "{text}"
            );
        }
        editor.take_code(&breed.to_string());
        assert_eq!((editor.design, editor.message), (breed, None));
        editor.undo();
        assert_eq!(editor.design, Design::default());
    }
}
