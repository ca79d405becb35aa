//! Saves, photos and crash logs on a real disk, which fills up and loses its power.
#![cfg(unix)]

use std::{
    fs,
    io::{BufRead, BufReader},
    os::unix::process::ExitStatusExt,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use level::Source;
use sim::Save;
use whiskerwatt::store::{Crashes, Photos, Slot};

fn save(ticks_played: u64) -> Save {
    let mut save =
        Save::from_source(&Source::new("save", include_str!("../../sim/tests/saves/format-1.json"))).unwrap();
    save.ticks_played = ticks_played;
    save
}

/// A slot in which the game has been saved at tick 1, 2 and 3.
fn played(saves: &Path) -> Slot {
    let slot = Slot::new(saves, 0);
    (1..=3).for_each(|ticks| slot.write(&save(ticks)).unwrap());
    slot
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn found(slot: &Slot) -> (Option<u64>, Vec<String>) {
    let found = slot.read();
    (found.save.map(|(save, _)| save.ticks_played), found.faults.into_iter().map(|fault| fault.cause).collect())
}

#[test]
fn a_slot_keeps_the_last_save_and_the_one_before_and_others_are_their_own() {
    let saves = tempfile::tempdir().unwrap();
    let slot = played(saves.path());
    assert_eq!(names_in(slot.folder()), ["save-000002.json", "save-000003.json"]);
    assert_eq!([found(&slot), found(&Slot::new(saves.path(), 1))], [(Some(3), vec![]), (None, vec![])]);

    fs::write(slot.folder().join("notes.txt"), "mine").unwrap();
    slot.erase().unwrap();
    assert_eq!(names_in(slot.folder()), ["notes.txt"]);
}

#[test]
fn an_empty_or_cut_file_is_reported_passed_over_and_never_touched() {
    for (bytes, cause) in
        [(&b""[..], "is empty"), (&save(3).to_json().as_bytes()[..99], "is cut short"), (&[0xff; 9], "is not UTF-8")]
    {
        let saves = tempfile::tempdir().unwrap();
        let slot = played(saves.path());
        let newest = slot.folder().join("save-000003.json");
        fs::write(&newest, bytes).unwrap();
        assert!(matches!(found(&slot), (Some(2), faults) if faults[0].starts_with(cause)));

        (4..9).for_each(|ticks| slot.write(&save(ticks)).unwrap());
        assert_eq!((found(&slot), fs::read(&newest).unwrap().as_slice()), ((Some(8), vec![]), bytes));
    }
}

#[test]
fn a_save_from_a_later_release_closes_its_slot() {
    let saves = tempfile::tempdir().unwrap();
    let slot = played(saves.path());
    fs::write(slot.folder().join("SAVE-000004.JSON"), r#"{ "format": 99 }"#).unwrap();
    assert!(matches!(found(&slot), (None, faults) if faults[0].contains("update Whiskerwatt")));
}

/// It runs itself again under a limit on the size of files, which either fails the write part-way or kills the writer.
#[test]
fn a_write_that_fails_or_is_killed_part_way_loses_nothing() {
    const SAVES: &str = "WHISKERWATT_TEST_SAVES";
    if let Some(saves) = std::env::var_os(SAVES) {
        assert!(Slot::new(saves.as_ref(), 0).write(&save(4)).is_err());
        return;
    }
    for (trap, killed) in [("trap '' XFSZ;", false), ("", true)] {
        let saves = tempfile::tempdir().unwrap();
        let slot = played(saves.path());
        let mut child = Command::new("sh");
        child
            .args(["-c", &format!("{trap} ulimit -c 0; ulimit -f 1; exec \"$0\" part_way")])
            .arg(std::env::current_exe().unwrap());
        let status = child.env(SAVES, saves.path()).output().unwrap().status;
        assert_eq!((status.signal().is_some(), status.success()), (killed, !killed));
        assert_eq!(found(&slot), (Some(3), vec![]));

        slot.write(&save(5)).unwrap();
        assert_eq!(found(&slot), (Some(5), vec![]));
    }
}

/// It runs itself again to save without a pause, and kills that a little later each time.
#[test]
fn a_game_that_is_killed_200_times_while_it_saves_keeps_each_save_that_it_had_finished() {
    const SAVES: &str = "WHISKERWATT_TEST_SAVES";
    if let Some(saves) = std::env::var_os(SAVES) {
        let slot = Slot::new(saves.as_ref(), 0);
        for ticks in found(&slot).0.unwrap() + 1.. {
            slot.write(&save(ticks)).unwrap();
            eprintln!("{ticks}");
        }
    }
    let saves = tempfile::tempdir().unwrap();
    let slot = played(saves.path());
    for kill in 0..200 {
        let mut game = Command::new(std::env::current_exe().unwrap());
        game.args(["killed_200", "--nocapture"]).env(SAVES, saves.path()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut game = game.spawn().unwrap();
        let mut finished = BufReader::new(game.stderr.take().unwrap()).lines().map_while(|it| it.ok()?.parse().ok());
        let first: u64 = finished.next().unwrap();
        thread::sleep(Duration::from_micros(kill * 37));
        game.kill().and(game.wait()).unwrap();
        let (last, (kept, faults)) = (finished.last().unwrap_or(first), found(&slot));
        assert!(kept >= Some(last) && faults.is_empty(), "{kept:?} after {last}: {faults:?}");
    }
    slot.write(&save(0)).unwrap();
    assert_eq!(names_in(slot.folder()).len(), 2, "half-written files are cleared away");
}

#[test]
fn photos_are_numbered_on_past_favourites_and_none_replaces_another() {
    let folder = tempfile::tempdir().unwrap();
    let photos = Photos(folder.path().join("photos"));
    let picture = image::DynamicImage::new_rgba8(4, 3);
    let first = photos.add(&picture).unwrap();
    photos.favour(&first).unwrap();
    let second = photos.add(&picture).unwrap();
    let listed = photos.list().unwrap();
    assert_eq!(
        (&listed[0], listed.iter().map(|photo| photos.is_favourite(photo)).collect()),
        (&second, vec![false, true])
    );
    assert_eq!(image::open(&listed[1]).unwrap().to_rgb8(), picture.to_rgb8());

    fs::write(&first, "another of the same name").unwrap();
    assert!(photos.favour(&listed[1]).is_err() && photos.list().unwrap().len() == 3);
}

#[test]
fn a_deleted_photo_s_name_is_not_given_to_another() {
    let folder = tempfile::tempdir().unwrap();
    let (photos, picture) = (Photos(folder.path().to_owned()), image::DynamicImage::new_rgba8(4, 3));
    assert_eq!(photos.next_name().unwrap(), "photo-0001.png");
    fs::remove_file(photos.add(&picture).unwrap()).unwrap();
    assert_eq!(photos.next_name().unwrap(), "photo-0002.png");
}

#[test]
fn panics_on_other_threads_share_a_log_and_the_next_start_gets_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let start = || Crashes::new(folder.path().to_owned());
    start().record_panics();
    assert_eq!((start().take_untold(), names_in(folder.path()).len()), (None, 0));

    for name in ["purr", "hiss"] {
        thread::Builder::new().name(name.into()).spawn(|| panic!("a hairball")).unwrap().join().unwrap_err();
    }
    drop(std::panic::take_hook());
    let log = fs::read_to_string(start().take_untold().unwrap()).unwrap();
    for part in [env!("CARGO_PKG_VERSION"), "`purr`", "`hiss`", "a hairball", "store.rs", "record_panics"] {
        assert!(log.contains(part), "no {part} in {log}");
    }

    start().record("another");
    assert_eq!(start().take_untold(), Some(folder.path().join("crash-0002.log")));
    assert_eq!(fs::read_to_string(folder.path().join("crash-0001.log")).unwrap(), log);
}
