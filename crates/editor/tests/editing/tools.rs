//! What each tool does to the level.

use glam::{Vec2, Vec3};
use level::KindName;
use whiskerwatt_editor::{Action, Brush, Mark, Milestone, Target, Tint, Tool, Tutorial};

use crate::{FLOOR, Maker, ground};

#[test]
fn a_thing_is_selected_moved_turned_sized_copied_and_deleted() {
    let mut maker = Maker::of(FLOOR);
    maker.place("Barrel", ground(1.1, 2.1));
    assert!(maker.text().contains("at = [1, 0, 2]"), "it goes on the grid");
    maker.editor.step_back();
    assert_eq!(maker.editor.selected, Target::Head);
    assert!(!maker.drag(Tool::Select, Vec3::new(1.0, 0.3, 2.0), ground(6.0, 6.0)), "an unselected thing stays");
    maker.click(Vec3::new(1.0, 0.3, 2.0));
    assert!(maker.drag(Tool::Select, Vec3::new(1.0, 0.3, 2.0), ground(6.0, 6.0)));
    for action in [Action::Turn(45.0), Action::Scale(2.0), Action::Copy] {
        assert!(maker.act(action));
    }
    let barrels = maker.all(KindName::Prop);
    assert_eq!((barrels.len(), barrels[0].at, barrels[1].facing), (2, ground(6.0, 6.0), 45.0));
    assert_eq!(maker.text().matches("scale = 2").count(), 2);
    maker.act(Action::Delete);
    assert_eq!(maker.all(KindName::Prop).len(), 1);
}

#[test]
fn the_player_is_moved_and_never_lost_or_doubled() {
    let mut maker = Maker::of(FLOOR);
    let title = whiskerwatt_editor::catalogue::of_kind(KindName::Player).unwrap().title.clone();
    assert_eq!(maker.place(&title, ground(4.0, 4.0)).at, ground(4.0, 4.0));
    assert!(!maker.act(Action::Delete) && !maker.act(Action::Copy));
    assert_eq!(maker.all(KindName::Player).len(), 1);
}

#[test]
fn a_fence_is_picked_anywhere_along_it() {
    let mut maker = Maker::of(FLOOR);
    let fence = Target::Thing(maker.place("Fence", ground(0.0, 0.0)).entry);
    for (z, is_picked) in [(3.0, false), (0.0, true)] {
        maker.editor.step_back();
        maker.click(ground(3.0, z));
        assert_eq!(maker.editor.selected == fence, is_picked);
    }
}

#[test]
fn a_side_of_a_box_is_dragged_and_the_other_stays() {
    let mut maker = Maker::of(FLOOR);
    maker.place("Block", ground(0.0, 0.0));
    maker.drag(Tool::Select, Vec3::new(1.0, 0.5, 0.0), Vec3::new(4.0, 0.5, 0.0));
    let (low, high) = maker.editor.selected_thing().unwrap().volume.bounds();
    assert_eq!((low.x, high.x.round(), high.z), (-1.0, 4.0, 1.0));
}

#[test]
fn a_cable_is_dragged_from_a_switch_to_a_door_and_follows_both() {
    let mut maker = Maker::of(FLOOR);
    let (door, lever) = (maker.place("Door", ground(4.0, 0.0)), maker.place("Lever", ground(-4.0, 0.0)));
    let (from, to) = (lever.volume.centre, door.volume.centre);
    assert!(!maker.drag(Tool::Wire, from, ground(0.0, 9.0)), "the floor takes none");
    assert!(!maker.drag(Tool::Wire, to, from), "a door is no switch");
    assert!(maker.drag(Tool::Wire, from, to));
    assert!(maker.text().contains(r#"opens_with = ["lever_1"]"#));
    assert!(maker.drag(Tool::Wire, from, to) && !maker.text().contains("opens_with"), "a second one takes it away");
    maker.act(Action::Undo);
    maker.select(&lever);
    maker.act(Action::ToggleGoal);
    maker.set("id", "sesame");
    assert_eq!((maker.text().matches(r#"["sesame"]"#).count(), maker.faults()), (2, Vec::new()));
    maker.act(Action::Delete);
    assert!(!maker.text().contains("sesame") && maker.faults().is_empty());
}

#[test]
fn the_words_of_a_goal_outlast_its_switch() {
    let mut maker = Maker::of(FLOOR);
    let lever = maker.place("Lever", ground(0.0, 0.0));
    maker.act(Action::ToggleGoal);
    maker.act(Action::Select(Target::Head));
    assert!(maker.set("goal.text", "Pull it.") && maker.faults().is_empty());
    maker.select(&lever);
    maker.act(Action::Delete);
    assert!(maker.text().contains("Pull it.") && maker.faults().len() == 1);
}

#[test]
fn a_room_is_drawn_and_a_door_cuts_its_way_through_the_wall() {
    let mut maker = Maker::of(FLOOR);
    assert!(!maker.drag(Tool::Draw(KindName::Room), ground(0.0, 0.0), ground(4.0, 0.0)), "a line is no room");
    maker.drag(Tool::Draw(KindName::Room), ground(0.0, 0.0), ground(4.0, 6.0));
    assert_eq!(maker.all(KindName::Room)[0].volume.size, Vec3::new(4.0, 3.0, 6.0));
    maker.place("Door", ground(9.0, 9.0));
    assert!(maker.all(KindName::Opening).is_empty());
    maker.place("Door", ground(2.0, -0.6));
    maker.act(Action::Delete);
    let is_walled = |x| maker.sim.ray(Vec3::new(x, 1.0, -2.0), Vec3::Z, 4.0).is_some();
    assert!(!is_walled(2.0) && is_walled(0.5));
}

#[test]
fn the_brushes_shape_the_ground_and_things_stay_on_it() {
    let mut maker = Maker::on_the_lawn();
    let height = |maker: &Maker, x, z| maker.editor.level.terrain.as_ref().unwrap().height(Vec2::new(x, z));
    maker.place("Barrel", ground(8.0, 0.0));
    for (brush, x) in [(Brush::Raise, 8.0), (Brush::Raise, 8.0), (Brush::Lower, -8.0)] {
        maker.editor.take_up(Tool::Shape(brush));
        maker.click(Vec3::new(x, height(&maker, x, 0.0), 0.0));
    }
    assert!(
        height(&maker, 8.0, 0.0) > 1.8 && height(&maker, -8.0, 0.0) < -0.8 && height(&maker, 0.0, 12.0).abs() < 0.1
    );
    assert_eq!(maker.text().matches("radius").count(), 2, "a second stroke adds to the hill");
    assert!((maker.all(KindName::Prop)[0].at.y - height(&maker, 8.0, 0.0)).abs() < 0.02);
    maker.drag(Tool::Shape(Brush::Stream), ground(-6.0, 12.0), ground(6.0, 12.0));
    assert!(height(&maker, 0.0, 12.0) < -0.3);
}

#[test]
fn a_net_lies_over_a_hill_while_a_brush_is_in_hand() {
    let mut maker = Maker::on_the_lawn();
    maker.editor.take_up(Tool::Shape(Brush::Raise));
    maker.click(ground(8.0, 0.0));
    let top_of_the_net = |maker: &Maker| {
        let lines = maker.editor.marks(Vec3::ZERO).all.into_iter().filter_map(|mark| match mark {
            (Mark::Line(points), Tint::Land) => Some(points),
            _ => None,
        });
        lines.flatten().map(|point| point.y).reduce(f32::max)
    };
    assert!(top_of_the_net(&maker) > Some(0.9));
    maker.editor.take_up(Tool::Select);
    assert_eq!(top_of_the_net(&maker), None);
}

#[test]
fn a_field_takes_only_what_is_of_its_form() {
    let mut maker = Maker::of(FLOOR);
    maker.place("Platform", ground(0.0, 0.0));
    let before = maker.text();
    assert!(!maker.set("seconds", "soon") && !maker.set("seconds", "nan") && maker.text() == before);
    assert!(maker.set("seconds", " 1.5 ") && maker.set("to", "1 2 3") && maker.set("id", "a \"lift\""));
    assert!(maker.text().contains("to = [1, 2, 3], seconds = 1.5"));
    assert!(maker.set("id", "") && !maker.text().contains("id ="));
}

#[test]
fn a_fault_and_a_doubt_are_shown_on_their_things() {
    let mut maker = Maker::of(FLOOR);
    let tints = |maker: &Maker| maker.editor.marks(Vec3::ZERO).all.into_iter().map(|it| it.1).collect::<Vec<_>>();
    let door = maker.place("Door", ground(0.0, 0.0));
    assert!(!tints(&maker).contains(&Tint::Fault) && maker.editor.to_play().is_ok());
    maker.set("opens_with", "nothing");
    let rat = maker.place("Rat", ground(25.0, 0.0));
    let remarks: Vec<_> = maker.editor.remarks.iter().map(|it| (it.is_a_fault, it.entry)).collect();
    assert_eq!(remarks, [(true, Some(door.entry)), (false, Some(rat.entry))]);
    assert!(tints(&maker).contains(&Tint::Fault) && tints(&maker).contains(&Tint::Doubt));
    assert!(maker.editor.to_play().is_err() && maker.editor.to_pack().is_err());
}

#[test]
fn a_speaker_comes_with_words_that_follow_their_name() {
    let mut maker = Maker::of(FLOOR);
    maker.place("Speaker", ground(0.0, 0.0));
    maker.place("Speaker", ground(3.0, 0.0));
    let who = maker.editor.text_in("who").unwrap();
    maker.act(Action::Select(Target::Character(who)));
    maker.set("name", "Zoë");
    maker.save();
    let yarn = maker.store.text("talk.yarn");
    assert!(yarn.contains("Tibbs 1: Hello") && yarn.contains("Zoë: Hello") && !yarn.contains("Tibbs 2"), "{yarn}");
    assert_eq!(maker.faults(), [""; 0]);
}

#[test]
fn a_pack_has_the_level_beyond() {
    let mut maker = Maker::of(FLOOR);
    maker.act(Action::NewLevel(ground(5.0, 5.0)));
    assert!(maker.act(Action::OpenLevel("beyond.toml".into())));
    maker.place("Speaker", ground(0.0, 0.0));
    let pack = maker.editor.to_pack().unwrap();
    assert_eq!(pack.files.keys().collect::<Vec<_>>(), ["beyond.toml", "level.toml", "talk.yarn"]);
    assert_eq!(pack.load().unwrap().with_linked().count(), 2);
}

#[test]
fn the_tutorial_goes_on_as_each_step_is_done() {
    let mut maker = Maker::on_the_lawn();
    maker.editor.tutorial = Some(Tutorial::default());
    let milestone = |milestone| move |maker: &mut Maker| maker.editor.follow_tutorial(Some(milestone));
    let steps: [&dyn Fn(&mut Maker); _] = [
        &|it| _ = it.drag(Tool::Draw(KindName::Room), ground(-2.0, 4.0), ground(2.0, 8.0)),
        &|it| _ = it.place("Door", ground(0.0, 3.5)),
        &|it| _ = it.place("Target", ground(4.0, 0.0)),
        &|it| {
            let [from, to] = [KindName::Button, KindName::Door].map(|kind| it.all(kind)[0].volume.centre);
            it.drag(Tool::Wire, from, to);
        },
        &milestone(Milestone::Played),
        &|it| {
            let item = it.editor.offers.iter().find(|offer| offer.tab == "Items").unwrap().title.clone();
            it.place(&item, ground(0.0, 6.0));
        },
        &|it| _ = it.act(Action::ToggleGoal),
        &|it| _ = it.place("Speaker", ground(-3.0, -2.0)),
        &|it| {
            let text = it.editor.text_of("talk.yarn").unwrap();
            it.editor.rewrite("talk.yarn", &text.replace("How kind.", "Shoot it."), false);
        },
        &|it| _ = it.place("Oak", ground(-8.0, 0.0)),
        &|it| _ = it.act(Action::Select(Target::Head)) | it.set("author", "Mog"),
        &milestone(Milestone::Won),
        &milestone(Milestone::Exported),
    ];
    for (step, number) in steps.into_iter().zip(1..) {
        assert_eq!(maker.editor.tutorial.unwrap().step().unwrap().0, number);
        step(&mut maker);
        maker.look();
        maker.editor.follow_tutorial(None);
        assert_eq!(maker.editor.remarks, []);
    }
    assert_eq!(maker.editor.tutorial.unwrap().step(), None);
}
