//! Saves, photos and crash logs on a real disk, which fills up and loses its power.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "it runs only on a desktop")]
#![cfg(unix)]

use std::{
    fs,
    io::{BufRead, BufReader},
    os::unix::process::ExitStatusExt,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::Instant,
};

use level::Source;
use sim::{Save, Vitals, town::Town};
use whiskerwatt::{
    platform::desktop::Crashes,
    store::{Contents, Imported, Lost, OpenSlot, Photos, SaveStore, StoreError},
};

fn save(ticks_played: u64) -> Save {
    let mut save =
        Save::from_source(&Source::new("save", include_str!("../../sim/tests/saves/format-1.json"))).unwrap();
    save.ticks_played = ticks_played;
    save
}

/// Some time in 2026, at the start of a day.
const TODAY: u64 = 20_500 * 86_400;

fn open(saves: &Path, index: usize) -> OpenSlot {
    SaveStore(saves.to_owned()).open(index).unwrap().0
}

/// Saves at each of these ticks, as if each were a second.
fn play(slot: &OpenSlot, name: &str, ticks: impl IntoIterator<Item = u64>) {
    for ticks in ticks {
        let mut state = save(ticks);
        state.progress_mut().name = name.into();
        slot.write(&state, TODAY + ticks).unwrap();
    }
}

/// The folder of a slot in which the game has been saved at tick 1, 2 and 3.
fn played(saves: &Path) -> PathBuf {
    let slot = open(saves, 0);
    play(&slot, "Zoë", 1..=3);
    slot.folder().to_owned()
}

fn copy_over(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    names_in(from).iter().for_each(|name| _ = fs::copy(from.join(name), to.join(name)).unwrap());
}

/// The name and the ticks of each state of each cat.
fn cats_in(folder: &Path) -> Vec<(String, Vec<u64>)> {
    let cats = Contents::of(folder).cats.into_iter();
    cats.map(|states| (states[0].save.progress().name.clone(), states.iter().map(|it| it.save.ticks_played).collect()))
        .collect()
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn found(folder: &Path) -> (Option<u64>, Vec<String>) {
    let found = Contents::of(folder);
    (found.newest().map(|it| it.save.ticks_played), found.faults.into_iter().map(|fault| fault.cause).collect())
}

#[test]
fn through_two_days_of_play_a_slot_stays_small_and_has_states_from_ten_minutes_an_hour_and_a_day_ago() {
    let saves = tempfile::tempdir().unwrap();
    let slot = open(saves.path(), 0);
    for now in (0..60).map(|step| step * 2_900).chain((0..90).map(|step| 175_000 + step * 60)) {
        play(&slot, "Zoë", [now]);
        let ages: Vec<_> = cats_in(slot.folder())[0].1.iter().map(|ticks| now - ticks).collect();
        let has_one_from = |age: u64| ages.iter().any(|it| (age * 9 / 10..=2 * age).contains(it));
        assert!(ages.len() <= 8 && (now < 179_000 || [600, 3_600, 86_400].into_iter().all(has_one_from)), "{ages:?}");
    }
}

#[test]
fn a_cat_whose_slot_is_copied_over_is_never_deleted_and_can_have_a_free_slot() {
    for guest_is_newer in [true, false] {
        let (saves, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (store, home) = (SaveStore(saves.path().to_owned()), played(saves.path()));
        play(&open(elsewhere.path(), 0), "Miso", if guest_is_newer { 4..=5 } else { 0..=0 });
        copy_over(&elsewhere.path().join("slot-1"), &home);
        let (resident, stray) = (cats_in(&home)[0].clone(), cats_in(&home)[1].clone());
        assert_eq!(resident.0 == "Miso", guest_is_newer);

        play(&open(saves.path(), 0), &resident.0, (1..30).map(|step| step * 10_000));
        let [(states, Lost::Behind(0))] = &store.lost_cats()[..] else { panic!("no stray") };
        store.bring_back(&states[0].path).unwrap();
        assert_eq!((cats_in(&store.folder(1)), cats_in(&home).len(), store.lost_cats().len()), (vec![stray], 1, 0));
    }
}

#[test]
fn one_cat_that_was_played_on_in_two_places_is_two_cats_and_one_that_was_played_on_in_one_is_one() {
    for is_played_at_home_too in [true, false] {
        let (saves, laptop) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (home, away) = (played(saves.path()), laptop.path().join("slot-1"));
        copy_over(&home, &away);
        play(&open(laptop.path(), 0), "Zoë", [10, 11]);
        play(&open(saves.path(), 0), "Zoë", is_played_at_home_too.then_some(20));
        copy_over(&away, &home);
        play(&open(saves.path(), 0), "Zoë", 30..40);
        let has_the_laptops_last = cats_in(&home).iter().any(|(_, ticks)| ticks[0] == 11);
        assert_eq!((cats_in(&home).len() == 2, has_the_laptops_last), (is_played_at_home_too, is_played_at_home_too));
    }
}

#[test]
fn saves_from_before_identities_play_on_as_one_cat_and_are_never_deleted() {
    let saves = tempfile::tempdir().unwrap();
    let old = include_str!("../../sim/tests/saves/format-1.json");
    let home = saves.path().join("slot-1");
    fs::create_dir(&home).unwrap();
    for (number, text) in [(8, old.into()), (7, old.replace("93120", "93000")), (3, old.replace("Zoë", "Miso"))] {
        fs::write(home.join(format!("save-00000{number}.json")), text).unwrap();
    }
    play(&open(saves.path(), 0), "Zoë", (10..30).map(|step| step * 100_000));
    let [(_, zoe), (_, miso)] = &cats_in(&home)[..] else { panic!("{:?}", cats_in(&home)) };
    assert!(zoe.ends_with(&[93_120, 93_000]) && zoe.len() < 10 && miso == &[93_120]);
}

#[test]
fn an_erased_cat_and_the_states_that_were_gone_back_from_can_be_got_back() {
    let saves = tempfile::tempdir().unwrap();
    let (store, home) = (SaveStore(saves.path().to_owned()), played(saves.path()));
    fs::write(home.join("notes.txt"), "mine").unwrap();
    store.go_back(0, &Contents::of(&home).cats[0][2].path, TODAY + 9).unwrap();
    assert_eq!(found(&home).0, Some(1));
    store.erase(0).unwrap();
    assert_eq!(names_in(&home), ["notes.txt"]);

    let lost = store.lost_cats();
    assert_eq!(lost.iter().map(|(_, why)| *why).collect::<Vec<_>>(), [Lost::Erased, Lost::Undone]);
    let _others = [2, 3].map(|index| open(saves.path(), index));
    let last_free = open(saves.path(), 1);
    store.bring_back(&lost[0].0[0].path).unwrap();
    assert!(matches!(store.bring_back(&lost[1].0[0].path), Err(StoreError::NoFreeSlot)));
    drop(last_free);
    store.bring_back(&lost[1].0[0].path).unwrap();
    assert_eq!([0, 1].map(|index| found(&store.folder(index)).0), [Some(1), Some(3)]);
}

#[test]
fn a_slot_that_is_open_cannot_be_opened_erased_or_taken_for_a_new_game_until_it_is_closed() {
    let saves = tempfile::tempdir().unwrap();
    let store = SaveStore(saves.path().to_owned());
    let first = store.open_free().unwrap();
    assert!(store.is_in_use(0) && !store.is_in_use(1));
    assert!(matches!((store.open(0).map(drop), store.erase(0)), (Err(StoreError::InUse), Err(StoreError::InUse))));
    assert_eq!(store.open_free().unwrap().folder(), store.folder(1));
    drop(first);
    assert_eq!(store.open_free().unwrap().folder(), store.folder(0));
}

#[test]
fn an_empty_or_cut_file_is_reported_passed_over_and_never_touched() {
    for (bytes, cause) in
        [(&b""[..], "is empty"), (&save(3).to_json().as_bytes()[..99], "is cut short"), (&[0xff; 9], "is not UTF-8")]
    {
        let saves = tempfile::tempdir().unwrap();
        let home = played(saves.path());
        let newest = Contents::of(&home).newest().unwrap().path.clone();
        fs::write(&newest, bytes).unwrap();
        assert!(matches!(found(&home), (Some(2), faults) if faults[0].starts_with(cause)));

        play(&open(saves.path(), 0), "Zoë", 4..9);
        assert_eq!((found(&home), fs::read(&newest).unwrap().as_slice()), ((Some(8), vec![]), bytes));
    }
}

#[test]
fn an_older_state_that_is_damaged_inside_stays_when_a_whole_one_is_thinned_out() {
    let saves = tempfile::tempdir().unwrap();
    let slot = open(saves.path(), 0);
    play(&slot, "Zoë", 1..=3);
    let [_, damaged, whole] = [0, 1, 2].map(|index| slot.folder().join(&names_in(slot.folder())[index]));
    fs::write(&damaged, fs::read_to_string(&damaged).unwrap().replace("\"level\"", "\"lever\"")).unwrap();
    play(&slot, "Zoë", 4..=6);
    assert_eq!((damaged.exists(), whole.exists()), (true, false));
}

#[test]
fn a_state_that_could_not_be_loaded_again_is_not_written() {
    let saves = tempfile::tempdir().unwrap();
    let (home, mut broken) = (played(saves.path()), save(4));
    broken.get_mut::<Vitals>().unwrap().charge = f32::NAN;
    assert!(open(saves.path(), 0).write(&broken, TODAY).is_err());
    assert_eq!(found(&home), (Some(3), vec![]));
}

#[test]
fn a_save_from_a_later_release_closes_its_slot() {
    let saves = tempfile::tempdir().unwrap();
    let home = played(saves.path());
    fs::write(home.join(format!("SAVE-{}.JSON", TODAY + 4)), r#"{ "format": 99 }"#).unwrap();
    assert!(matches!(found(&home), (None, faults) if faults[0].contains("update Whiskerwatt")));
}

/// The largest save that a player is likely to have.
fn full_town() -> Save {
    Save::from_source(&Source::new("city", include_str!("../../../examples/town/city.json"))).unwrap()
}

fn write_town(slot: &OpenSlot, town: &mut Save, ticks_played: u64) -> bool {
    town.ticks_played = ticks_played;
    slot.write(town, TODAY).is_ok()
}

/// The ticks of the newest state, which must hold the whole town.
#[track_caller]
fn ticks_of_whole(town: &Save, folder: &Path) -> u64 {
    let found = Contents::of(folder);
    assert!(found.faults.is_empty(), "{:?}", found.faults.iter().map(|fault| &fault.cause).collect::<Vec<_>>());
    let kept = &found.newest().unwrap().save;
    assert!(kept.get::<Town>().is_some() && kept.get::<Town>() == town.get::<Town>());
    kept.ticks_played
}

/// It runs itself again under a limit on the size of files, which either fails the write part-way or kills the writer.
#[test]
fn a_write_that_fails_or_is_killed_part_way_loses_nothing() {
    const SAVES: &str = "WHISKERWATT_TEST_SAVES";
    let mut town = full_town();
    if let Some(saves) = std::env::var_os(SAVES) {
        assert!(!write_town(&open(saves.as_ref(), 0), &mut town, 4));
        return;
    }
    for (trap, killed) in [("trap '' XFSZ;", false), ("", true)] {
        let saves = tempfile::tempdir().unwrap();
        let home = saves.path().join("slot-1");
        assert!(write_town(&open(saves.path(), 0), &mut town, 3));
        for blocks in [1, 100, 500] {
            let mut child = Command::new("sh");
            child
                .args(["-c", &format!("{trap} ulimit -c 0; ulimit -f {blocks}; exec \"$0\" part_way")])
                .arg(std::env::current_exe().unwrap());
            let status = child.env(SAVES, saves.path()).output().unwrap().status;
            assert_eq!((status.signal().is_some(), status.success()), (killed, !killed));
            assert_eq!(ticks_of_whole(&town, &home), 3);
        }
        assert!(write_town(&open(saves.path(), 0), &mut town, 5));
        assert_eq!(ticks_of_whole(&town, &home), 5);
    }
}

/// It runs itself again to save without a pause, and kills that a little further into a save each time.
#[test]
fn a_game_that_is_killed_200_times_while_it_saves_keeps_each_save_that_it_had_finished() {
    const SAVES: &str = "WHISKERWATT_TEST_SAVES";
    let mut town = full_town();
    if let Some(saves) = std::env::var_os(SAVES) {
        let slot = open(saves.as_ref(), 0);
        for ticks in found(slot.folder()).0.unwrap() + 1.. {
            assert!(write_town(&slot, &mut town, ticks));
            eprintln!("{ticks}");
        }
    }
    let saves = tempfile::tempdir().unwrap();
    let home = saves.path().join("slot-1");
    let slot = open(saves.path(), 0);
    assert!((1..=3).all(|ticks| write_town(&slot, &mut town, ticks)));
    let began = Instant::now();
    assert!(write_town(&slot, &mut town, 4));
    let one_save = began.elapsed();
    drop(slot);
    for kill in 0..200 {
        let mut game = Command::new(std::env::current_exe().unwrap());
        game.args(["killed_200", "--nocapture"]).env(SAVES, saves.path()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut game = game.spawn().unwrap();
        let mut finished = BufReader::new(game.stderr.take().unwrap()).lines().map_while(|it| it.ok()?.parse().ok());
        let first: u64 = finished.next().unwrap();
        thread::sleep(one_save * kill / 160);
        game.kill().and(game.wait()).unwrap();
        let (last, kept) = (finished.last().unwrap_or(first), ticks_of_whole(&town, &home));
        assert!(kept >= last, "{kept} after {last}");
    }
    assert!(write_town(&open(saves.path(), 0), &mut town, 1 << 40));
    assert_eq!((names_in(&home).len(), cats_in(&home).len()), (3, 1), "half-written files are cleared away");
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

#[test]
fn an_import_replaces_only_an_earlier_state_of_its_own_cat_and_waits_aside_when_no_slot_is_free() {
    let (saves, laptop) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (store, home, away) = (SaveStore(saves.path().to_owned()), played(saves.path()), laptop.path().join("slot-1"));
    let newest_in = |folder: &Path| Contents::of(folder).newest().unwrap().save.clone();
    let at_first = newest_in(&home);
    copy_over(&home, &away);
    play(&open(laptop.path(), 0), "Zoë", [10]);

    let in_play = open(saves.path(), 0);
    assert!(matches!(store.import(&newest_in(&away), TODAY + 20), Err(StoreError::InUse)));
    drop(in_play);
    let import = |save: &Save| store.import(save, TODAY + 20).unwrap();
    assert_eq!([import(&at_first), import(&newest_in(&away))], [Imported::AlreadyHere, Imported::Updated]);

    play(&open(saves.path(), 0), "Zoë", [30]);
    play(&open(laptop.path(), 0), "Zoë", [40]);
    let outcomes = [newest_in(&away), at_first, save(1)].map(|save| import(&save));
    assert_eq!(outcomes, [Imported::Added; 3]);
    assert_eq!([0, 1, 2].map(|slot| found(&store.folder(slot)).0), [Some(30), Some(40), Some(3)]);
    let mut stranger = save(5);
    stranger.identity = sim::Identity::default().continued("elsewhere", 5);
    assert_eq!(import(&stranger), Imported::SetAside);
    assert!(matches!(&store.lost_cats()[..], [(_, Lost::Imported)]));
}
