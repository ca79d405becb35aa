//! The credits, the field guide and the next thing to do, as the menus show them.

use bevy::prelude::{KeyCode::*, *};
use game::{Game, RollingCredits, Screen};
use level::Source;
use sim::{Save, Sim, valley::SavedSpot};

use super::Rig;

fn loaded(change: impl FnOnce(&mut Save)) -> Rig {
    let text = include_str!("../../../../sim/tests/saves/format-4.json");
    let (mut save, mut rig) = (Save::from_source(&Source::new("save", text)).unwrap(), Rig::new(Screen::Playing));
    change(&mut save);
    rig.0.insert_resource(Game::new(Sim::load(&save).unwrap()));
    rig.wait(0.3, 30.0);
    rig
}

#[test]
fn a_nap_on_the_shell_rolls_the_credits_over_the_journal_and_they_end_by_themselves_or_by_a_button() {
    let mut rig = loaded(|save| {
        save.progress_mut().grant("lit_lamp");
        save.progress_mut().name = "{Zoë}".into();
        save.set(Some(SavedSpot { at: vec3(75.0, -9.8, -160.2), facing: 220.0 }));
    });
    let is_rolling = |rig: &Rig| (rig.screen(), rig.0.world().resource::<RollingCredits>().0);
    assert_eq!(is_rolling(rig.keys(&[KeyE])), (Screen::Credits, true));
    assert!(rig.wait(8.0, 10.0).shows("Starring {Zoë}"));
    assert!((0..9).any(|_| rig.wait(7.0, 10.0).shows("Grafted Señor {Bits}")));
    assert_eq!(is_rolling(rig.wait(14.0, 10.0)), (Screen::Playing, false));

    let pad = rig.plug_in_pad();
    assert_eq!(rig.keys(&[Space]).wait(2.0, 30.0).keys(&[KeyE]).screen(), Screen::Credits);
    assert_eq!(is_rolling(rig.pad_tap(pad, GamepadButton::East)), (Screen::Playing, false));
}

#[test]
fn the_book_suggests_the_next_thing_and_its_guide_has_notes_only_on_what_was_photographed() {
    const MILL: &str = "Something hums in the Old Mill's loft. The way up is inside.";
    let mut rig = loaded(|_| {});
    assert!(rig.keys(&[Tab]).click("Journal").shows(MILL));
    assert!(rig.click("Guide").shows("Half owl, half wolf, and altogether behind on its sleep."));
    assert!(rig.click("Finch").shows("On open ground, by day.") && !rig.shows("Cheats."));
}
