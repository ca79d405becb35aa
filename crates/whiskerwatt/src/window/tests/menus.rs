//! Talk, the wardrobe and photo mode, by keys.

use bevy::{
    input::ButtonState,
    prelude::{KeyCode::*, *},
};
use game::Screen;
use sim::ThingState;
use view::{PhotoMode, Viewpoint};

use super::Rig;

#[test]
fn a_key_first_hurries_a_line_and_then_goes_on_and_escape_leaves_the_talk() {
    let mut rig =
        Rig::start(Screen::Playing, "{ kind = 'talker', at = [0, 0, 0.8], who = 'amigo', node = 'Amigo' }", None);
    let line = |rig: &Rig| rig.game().now().speech().unwrap().text.clone();
    assert_eq!(rig.keys(&[KeyE]).screen(), Screen::Talking);
    let first = line(&rig);
    assert_eq!(line(rig.keys(&[KeyE]).wait(20.0, 10.0)), first);
    assert_ne!(line(rig.keys(&[KeyE])), first);
    assert_eq!((rig.keys(&[Escape]).screen(), rig.cat().state), (Screen::Playing, ThingState::IDLE));
}

#[test]
fn a_hat_is_worn_as_soon_as_it_is_picked_unless_it_has_yet_to_be_earned_while_the_world_stands_still() {
    let mut rig = Rig::new(Screen::Wardrobe);
    rig.wait(1.0, 60.0);
    let hats = ["Beret", "Miller's cap", "Top hat"]
        .map(|hat| rig.click(hat).game().sim().progress().look.hat.clone().unwrap());
    assert_eq!(hats, ["beret", "beret", "top_hat"]);
    assert!(rig.click("Miller's cap").shows("Miller's cap: Find all that the Old Mill hides"));
    assert!(rig.game().sim().tick() < 10);
}

#[test]
fn in_photo_mode_the_keys_move_the_camera_and_the_cat_idles_on() {
    let mut rig = Rig::new(Screen::Playing);
    let eye = |rig: &Rig| {
        let camera = rig.0.world().resource::<PhotoMode>().0.clone();
        camera.map(|mut camera| camera.settle(rig.game().sim(), rig.cat().middle).eye)
    };
    assert_eq!(eye(&rig), None);
    rig.0.world_mut().resource_mut::<Viewpoint>().eye = vec3(0.0, 1.0, -2.0);
    let before = eye(rig.keys(&[KeyP])).unwrap();
    rig.key(KeyW, ButtonState::Pressed).key(Space, ButtonState::Pressed).wait(9.0, 20.0);
    assert!(eye(&rig).unwrap().distance(before) > 5.0);
    assert_eq!((rig.cat().at.xz(), rig.cat().state), (Vec2::ZERO, ThingState::SIT));
    assert_eq!((rig.keys(&[Escape]).screen(), eye(&rig)), (Screen::Playing, None));
}

#[test]
fn presses_that_share_a_slow_frame_go_no_further_than_the_next_page() {
    let mut rig = Rig::new(Screen::Title);
    assert_eq!(rig.wait(0.1, 60.0).click("Settings").screen(), Screen::Settings);
    assert_eq!(rig.tap(Escape).tap(Escape).wait(0.2, 60.0).screen(), Screen::Title);
}

#[test]
fn photo_mode_lowers_the_aim_and_the_mouse_alone_can_leave_it() {
    let mut rig = Rig::new(Screen::Playing);
    assert!(rig.mouse(MouseButton::Right, ButtonState::Pressed).orbit().aiming);
    rig.keys(&[KeyP]).mouse(MouseButton::Right, ButtonState::Released);
    assert_eq!((rig.screen(), rig.orbit().aiming), (Screen::Photo, false));
    assert_eq!(rig.mouse(MouseButton::Right, ButtonState::Pressed).screen(), Screen::Playing);
}
