//! No work is lost, whoever changes the file and whatever becomes of the disk.

use std::sync::atomic::Ordering;

use level::KindName;
use whiskerwatt_editor::{Action, Saved, Store};

use crate::{FLOOR, LEVEL, Maker, ground};

#[test]
fn only_a_change_is_written() {
    let mut maker = Maker::of(FLOOR);
    assert_eq!(maker.save(), []);
    maker.place("Crate", ground(1.0, 1.0));
    assert!(!maker.editor.project.is_saved());
    maker.save();
    assert!(maker.editor.project.is_saved());
    assert_eq!(maker.store.text(LEVEL), maker.text());
    assert_eq!(maker.save(), []);
}

#[test]
fn a_change_from_outside_is_taken_in_and_can_be_undone() {
    let mut maker = Maker::of(FLOOR);
    let theirs = FLOOR.replace("-15, 0, -15", "3, 0, 3");
    maker.store.write(LEVEL, theirs.as_bytes()).unwrap();
    maker.save();
    assert_eq!((maker.text(), maker.all(KindName::Player)[0].at), (theirs, ground(3.0, 3.0)));
    assert_eq!(maker.store.list(), [LEVEL], "nothing of the editor's was at stake");
    maker.act(Action::Undo);
    assert_eq!(maker.text(), FLOOR);
}

#[test]
fn when_both_have_changed_it_both_texts_are_kept() {
    for is_saved_first in [false, true] {
        let mut maker = Maker::of(FLOOR);
        maker.place("Crate", ground(1.0, 1.0));
        is_saved_first.then(|| maker.save());
        let (ours, theirs) = (maker.text(), format!("# From another program\n{FLOOR}"));
        maker.store.write(LEVEL, theirs.as_bytes()).unwrap();
        maker.save();
        assert_eq!([LEVEL, "level.toml.kept1"].map(|path| maker.store.text(path)), [theirs, ours]);
    }
}

#[test]
fn a_file_that_is_empty_for_a_moment_changes_nothing() {
    let mut maker = Maker::of(FLOOR);
    maker.store.write(LEVEL, b"").unwrap();
    assert_eq!((maker.save(), maker.text()), (Vec::new(), FLOOR.into()));
}

#[test]
fn a_full_disk_leaves_the_file_whole_and_the_work_is_saved_later() {
    let mut maker = Maker::of(FLOOR);
    maker.place("Crate", ground(1.0, 1.0));
    maker.store.is_full.store(true, Ordering::Relaxed);
    assert_eq!(maker.save(), [Saved::Failed("level.toml: the disk is full".into())]);
    assert_eq!(maker.store.text(LEVEL), FLOOR);
    maker.store.is_full.store(false, Ordering::Relaxed);
    maker.save();
    assert!(maker.store.text(LEVEL).contains("crate"));
}

#[test]
fn a_text_that_is_no_toml_is_never_written_over() {
    let broken = FLOOR.replace("]\n", "\n");
    let mut maker = Maker::of(&broken);
    assert_eq!(maker.faults().len(), 1);
    assert!(!maker.act(Action::NewSpeaker));
    assert_eq!((maker.save(), maker.store.text(LEVEL)), (Vec::new(), broken));
    maker.editor.rewrite(LEVEL, FLOOR, false);
    maker.look();
    assert_eq!(maker.faults(), [""; 0]);
}

#[test]
fn a_model_is_read_again_once_it_has_changed() {
    let mut maker =
        Maker::of(&FLOOR.replace("\n]", "\n    { kind = \"scenery\", at = [0, 0, 0], file = \"a.gltf\" },\n]"));
    assert!(maker.faults()[0].contains("cannot be read"));
    maker.editor.look_at_files(false);
    assert!(!maker.editor.is_stale());
    maker.store.write("a.gltf", b"{").unwrap();
    maker.editor.look_at_files(false);
    maker.look();
    assert!(!maker.faults()[0].contains("cannot be read:"), "{:?}", maker.faults());
}
