//! Making a level by each device, and sending it to a friend.

use std::{fs, path::Path};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    prelude::{GamepadButton::*, KeyCode::*, *},
};
use editor::catalogue::Picture;
use game::Screen;
use level::{KindName, Pack};
use ui::Editing;
use view::Viewpoint;

use super::{
    Rig,
    pad::Player,
    saving::{launch, play_as},
};

const MIDDLE: Vec2 = vec2(520.0, 300.0);
const ASIDE: Vec2 = vec2(760.0, 300.0);

impl Rig {
    /// It has begun a level from the lawn, and looks straight down on that.
    fn making(folder: &Path) -> Self {
        let mut rig = Self::laid_out(Screen::Title, "", Some(folder));
        assert_eq!(rig.wait(0.2, 30.0).choose("Make a level").choose("A Lawn").screen(), Screen::LevelEditor);
        let rotation = Quat::from_rotation_x(-1.55);
        rig.0.insert_resource(Viewpoint { eye: Vec3::Y * 12.0, rotation, field_of_view: 50.0 });
        rig.wait(0.2, 30.0);
        rig
    }

    fn editing(&self) -> &Editing {
        self.0.world().resource()
    }

    fn placed(&self, kind: KindName) -> Vec<Vec3> {
        self.editing().placed.iter().filter(|thing| thing.kind == Some(kind)).map(|thing| thing.at).collect()
    }

    fn type_in(&mut self, text: &str) -> &mut Self {
        let (key_code, state, window) = (KeyA, ButtonState::Pressed, Entity::PLACEHOLDER);
        let (logical_key, text) = (Key::Character(text.into()), Some(text.into()));
        self.0.world_mut().write_message(KeyboardInput { key_code, logical_key, state, text, repeat: false, window });
        self.key(KeyA, ButtonState::Released).wait(0.1, 30.0)
    }

    /// A level that is won by walking on.
    fn make_a_stroll(&mut self) -> &mut Self {
        self.choose("Search").type_in("sensor").choose("Done").choose("Sensor");
        self.click_at(vec2(640.0, 360.0)).choose("Goal").choose("Level");
        self.choose("Name").type_in("<b>Stroll").choose("Done").choose("Author").type_in("Zoë").choose("Done")
    }

    fn stroll(&mut self) -> &mut Self {
        self.wait(0.3, 30.0).key(KeyW, ButtonState::Pressed).wait(3.0, 30.0).key(KeyW, ButtonState::Released);
        self.wait(2.0, 30.0)
    }
}

fn saved(folder: &Path) -> String {
    fs::read_to_string(folder.join("levels/level-1/level.toml")).unwrap()
}

#[test]
fn the_mouse_places_and_wires_and_each_step_is_saved_and_can_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::making(folder.path());
    rig.choose("Machines").choose("Door").click_at(MIDDLE).choose("Lever").click_at(ASIDE);
    rig.choose("Lay a cable from a switch to what it works").click_at(ASIDE).click_at(MIDDLE);
    assert!(saved(folder.path()).contains(r#"opens_with = ["lever_1"]"#), "{}", saved(folder.path()));
    rig.key(ControlLeft, ButtonState::Pressed).keys(&[KeyZ]).key(ControlLeft, ButtonState::Released);
    assert!(!saved(folder.path()).contains("opens_with"));

    // Nothing is closed, as in a crash.
    let mut again = launch(folder.path());
    assert_eq!(again.click("Make a level").click("A Lawn").placed(KindName::Lever), rig.placed(KindName::Lever));
}

#[test]
fn one_key_plays_from_the_cursor_and_comes_back_unless_there_is_a_fault() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::making(folder.path());
    let spot = rig.choose("Machines").choose("Door").click_at(MIDDLE).click_at(ASIDE).editing().spot().unwrap();
    rig.choose("Undo").click_at(MIDDLE).choose("Undo").choose("Select and move").click_at(ASIDE).keys(&[F2]);
    assert!(rig.screen() == Screen::Playing && rig.cat().at.distance(spot) < 0.5, "{} {spot}", rig.cat().at);
    assert_eq!(rig.keys(&[F2]).screen(), Screen::LevelEditor);
    rig.click_at(MIDDLE).choose("Opens with").type_in("sesame").choose("Done").keys(&[F2]);
    assert_eq!((rig.screen(), rig.times_told("Mend this first")), (Screen::LevelEditor, 1));
}

#[test]
fn a_finger_previews_before_it_places_and_a_pad_places_at_the_middle() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::making(folder.path());
    assert!(rig.touch("Block").tap_at(ASIDE).placed(KindName::Block).is_empty());
    assert_eq!(rig.tap_at(ASIDE).placed(KindName::Block).len(), 1);
    let mut player = Player::new(rig);
    assert_eq!(player.press(DPadUp).choose("Wall").press(North).0.wait(0.2, 30.0).placed(KindName::Block).len(), 2);
}

#[test]
fn a_level_is_exported_and_a_friend_wins_it_without_harm_to_their_cat() {
    let (home, away) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    Rig::making(home.path()).make_a_stroll().choose("Export").wait(0.2, 30.0);
    let file = fs::read_dir(home.path().join("downloads")).unwrap().next().unwrap().unwrap();
    let pack = fs::read(file.path()).unwrap();

    play_as("Mog", away.path());
    let saves = || -> Vec<_> {
        let files = fs::read_dir(away.path().join("slot-1")).unwrap().map(|it| it.unwrap().path());
        files
            .map(|path| (fs::read(&path).unwrap(), path))
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect()
    };
    let (mut friend, before) = (launch(away.path()), saves());
    friend.give("half.wwpack", &pack[..pack.len() / 2]);
    assert_eq!((friend.screen(), friend.times_told("cannot be played")), (Screen::Title, 1));
    assert!(friend.give("Stroll.WWPACK", &pack).shows("by Zoë") && friend.screen() == Screen::Workshop);
    assert_eq!(friend.click("<b>Stroll").stroll().screen(), Screen::Finished);
    assert_eq!(friend.game().sim().progress().name, "Mog");
    let tick = friend.game().sim().tick();
    assert_eq!(friend.wait(1.0, 30.0).game().sim().tick(), tick, "nothing can hurt a cat who is on that page");
    let unwon = friend.click("Back to the Workshop").wait(0.5, 30.0).labelled("Not won yet").len();
    assert_eq!(unwon, Pack::built_in().len());
    assert!(saves() == before);
}

#[test]
fn the_workshop_says_when_its_files_cannot_be_read_and_still_lists_the_games_own_packs() {
    for (times, complaints) in [("{}", 0), ("{", 1)] {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("packs")).unwrap();
        fs::write(home.path().join("packs/best-times.json"), times).unwrap();
        let mut rig = Rig::laid_out(Screen::Title, "", Some(home.path()));
        rig.wait(0.2, 30.0).choose("Workshop").wait(0.5, 30.0);
        assert_eq!(rig.labelled("Not won yet").len(), Pack::built_in().len());
        assert_eq!(rig.times_told("cannot be read"), complaints);
    }
}

#[test]
fn a_change_from_another_program_shows_in_the_editor() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::making(folder.path());
    fs::write(folder.path().join("levels/level-1/level.toml"), saved(folder.path()).replace("A Lawn", "A Green"))
        .unwrap();
    assert!(!rig.shows("A Green") && rig.wait(1.0, 30.0).shows("A Green"));
}

#[test]
fn the_tutorial_goes_on_when_its_level_is_opened_again_and_another_level_has_none() {
    let has_a_tutorial = ["Tutorial", "A Meadow"].map(|template| {
        let folder = tempfile::tempdir().unwrap();
        let mut rig = Rig::laid_out(Screen::Title, "", Some(folder.path()));
        rig.wait(0.2, 30.0).choose("Make a level").choose(template).wait(0.2, 30.0).choose("Done").wait(0.5, 30.0);
        rig.choose("Make a level").wait(0.2, 30.0).tap(KeyCode::Enter).wait(0.2, 30.0);
        assert!(!folder.path().join("levels/level-2").exists());
        rig.editing().tutorial.is_some()
    });
    assert_eq!(has_a_tutorial, [true, false]);
}

#[test]
fn every_icon_of_the_palette_is_one_of_lucides() {
    let folder = tempfile::tempdir().unwrap();
    for offer in &Rig::making(folder.path()).editing().offers {
        match &offer.picture {
            Picture::Icon(name) => assert!(lucide_icons::Icon::try_from(name.as_str()).is_ok(), "{name}"),
            Picture::Prop(name) => assert!(level::props::all().contains_key(name), "{name}"),
            Picture::Body(name) => assert!(level::content::names_in("bodies").contains(name), "{name}"),
        }
    }
}

#[test]
fn the_makers_screens_fit_and_a_pad_gets_round_them() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::new(Rig::laid_out(Screen::Title, "", Some(folder.path())));
    player.choose("Workshop").tour(Screen::Workshop).0.try_sizes("Add a pack");
    player.choose("Make a level").tour(Screen::Projects).0.try_sizes("A Lawn");
    player.choose("Tutorial").0.wait(0.3, 30.0).try_sizes("Export");
    player.press(DPadUp).tour(Screen::LevelEditor).choose("Author").tour(Screen::Typing).0.try_sizes("Done");
    player.choose("Done").choose("Files").choose("level.toml").0.try_sizes("Done");
    player.choose("Done").choose("Play").0.wait(0.3, 30.0);
    player.press(Start).tour(Screen::Paused).0.try_sizes("Back to the editor").assert_all_fitted();
}
