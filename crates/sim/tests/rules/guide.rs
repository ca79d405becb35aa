//! What a photo adds to the field guide.

use level::{cast, kinds::MountSpecies, props};
use whiskerwatt_sim::story::{GUIDE, Guide, StoryEvent};

use crate::{play::*, saving::reloaded};

const RAT: &str = "{ kind = 'rat', at = [0, 0, 20] }";

fn photo(from: [f32; 3], towards: [f32; 3], degrees: u8) -> String {
    let lens = format!("field_of_view = [{degrees}, {degrees}], file = 'photo-{degrees}.png'");
    format!("{{ ticks = 1, do = {{ photograph = {{ from = {from:?}, towards = {towards:?}, {lens} }} }} }}")
}

fn sightings(play: &Play) -> Vec<(&str, &str)> {
    let sighted = play.events.iter().filter_map(|event| match event.get()? {
        StoryEvent::Sighted { subject, behaviour } => Some((*subject, *behaviour)),
        _ => None,
    });
    sighted.collect()
}

#[test]
fn a_creature_counts_if_it_is_in_the_frame_and_large_enough_and_not_hidden() {
    let wall = block([0.0, 1.0, 18.0], [9.0, 2.0, 0.1]);
    for (screen, steps, counts) in [
        ("", photo([0.0, 1.0, 17.0], [0.0, 0.0, 20.0], 50), true),
        ("", photo([0.0, 1.0, 17.0], [3.0, 0.0, 20.0], 50), false),
        ("", photo([0.0, 1.0, 17.0], [0.0, 2.0, 14.0], 50), false),
        (&wall, photo([0.0, 1.0, 17.0], [0.0, 0.0, 20.0], 50), false),
        ("", photo([0.0, 1.0, 3.0], [0.0, 0.0, 20.0], 50), false),
        ("", photo([0.0, 1.0, 3.0], [0.0, 0.0, 20.0], 15), true),
    ] {
        let mut play = Play::on_floor(&[RAT, screen]);
        let expected: &[_] = if counts { &[("Rat", "At prayer")] } else { &[] };
        assert_eq!(sightings(play.steps("{ seconds = 1 }").steps(&steps)), expected, "{steps}");
    }
}

#[test]
fn each_behaviour_counts_once_and_keeps_its_first_photo_through_a_save() {
    let mut play = crate::saving::in_level("ruin");
    let selfie = |degrees| photo([0.0, 1.0, -9.0], [0.0, 0.5, -11.6], degrees);
    assert!(sightings(play.steps("{ seconds = 0.2 }").steps(&selfie(50))).is_empty());
    assert_eq!(sightings(play.steps("{ seconds = 9 }").steps(&selfie(50))), [("You", "Sitting")]);
    assert!(sightings(play.steps(&selfie(40))).is_empty());
    assert_eq!(sightings(play.steps("{ seconds = 0.2, hold = ['jump'] }").steps(&selfie(60))), [("You", "In mid-air")]);
    let (guide, cat) = (reloaded(&play).sim.saved::<Guide>().clone(), &GUIDE[0]);
    assert_eq!((guide.count(cat), guide.photo(cat, &cat.behaviours[0])), (2, Some("photo-50.png")));
}

#[test]
fn the_guide_has_every_kind_of_prey_and_mount_and_nothing_that_is_not_in_the_game() {
    let prey =
        props::items().iter().filter(|(_, item)| item.sort == props::ItemSort::Prey).map(|(name, _)| name.as_str());
    let mounts = [MountSpecies::Snail, MountSpecies::Otter, MountSpecies::Pigeon].map(MountSpecies::name);
    let mut creatures: Vec<_> = prey
        .chain(mounts)
        .chain(cast::all().iter().filter(|(_, it)| it.body != "cat").map(|(id, _)| id.as_str()))
        .collect();
    creatures.extend(["player", "cat", "kitten", "stray", "rat", "roach", "sheep", "owlwolf", "chimera", "ninja"]);
    let mut subjects: Vec<_> = GUIDE.iter().map(|subject| subject.id.as_str()).collect();
    creatures.sort();
    subjects.sort();
    assert_eq!(subjects, creatures);
}
