//! The box in which fields and files are typed.

use proptest::prelude::*;
use whiskerwatt_editor::{Keystroke, Keystroke::*, TextBox};

use crate::seeded;

fn typed(mut text: TextBox, keys: &[Keystroke]) -> String {
    keys.iter().for_each(|key| text.apply(key));
    text.text()
}

#[test]
fn a_fields_old_value_gives_way_unless_the_caret_moves_first() {
    assert_eq!(typed(TextBox::new("old", None), &[Text("né".into())]), "né");
    assert_eq!(typed(TextBox::new("olé", None), &[Across(-1), Backspace, Text("x".into())]), "oxé");
}

#[test]
fn a_new_line_keeps_the_indent_and_the_files_line_ends() {
    let text = TextBox::new("-> A\r\n    B\r\n===", Some(2));
    let keys = [NewLine, Text("C".into()), NewLine, Backspace, Text("D".into())];
    assert_eq!(typed(text, &keys), "-> A\r\n    B\r\n    C\r\nD\r\n===");
}

#[test]
fn it_holds_a_text_with_either_line_end_and_no_other() {
    let text = TextBox::new("a\r\nb", None);
    assert!(text.holds("a\nb") && text.holds("a\r\nb") && !text.holds("ab"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_rows_show_all_of_the_text_and_hold_the_caret(keys in prop::collection::vec(prop_oneof![
        "[aé 🐈\n\t]{0,120}".prop_map(Text),
        "[aé🐈]{0,200}".prop_map(Text),
        (-3..3_isize).prop_map(Down),
        (0..9_usize).prop_map(ToRow),
        prop::sample::select(vec![NewLine, Indent, Backspace, Delete, Across(-1), Across(1), Home, End, SelectAll]),
    ], 0..30)) {
        let mut text = TextBox::default();
        for key in &keys {
            text.apply(key);
            let (rows, (row, offset)) = (text.rows(), text.caret());
            prop_assert!(rows[row].1.is_char_boundary(offset));
            prop_assert_eq!(rows.iter().map(|row| row.1).collect::<String>(), text.text().replace('\n', ""));
        }
    }
}
