//! On the right: words for the sounds that matter, each with an arrow to where it came from. Up is ahead.

use std::collections::BTreeMap;

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{Game, Screen, Settings, level_changed, names::SoundId};
use level::content::Reloadable;
use lucide_icons::Icon;
use serde::Deserialize;
use view::{Sound, Viewpoint};

use crate::{ShowUi, theme::*, touch::MakesWay};

const MOST_SHOWN: usize = 3;
/// A sound within this many metres of the player's middle is their own.
const OWN: f32 = 0.15;

static CAPTIONS: Reloadable<Captions> = Reloadable::new(|| level::content::parse("captions.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Captions {
    earshot: f32,
    seconds: f32,
    sounds: BTreeMap<SoundId, String>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Heard>().add_systems(Startup, spawn);
    app.add_systems(Update, (forget.run_if(level_changed), listen, show_captions).chain().in_set(ShowUi));
}

#[derive(Resource, Default)]
struct Heard(Vec<Caption>);

struct Caption {
    words: &'static str,
    at: Option<Vec3>,
    seconds_left: f32,
}

/// A card's place among those that are shown.
#[derive(Component)]
struct Slot(usize);

fn spawn(mut commands: Commands) {
    let slot = |index| {
        let layout = Node { display: Display::None, padding: UiRect::axes(px(10), px(3)), ..row(8.0) };
        let parts = children![(bold("", 19.0, CREAM), TextLayout::no_wrap()), icon(Icon::ArrowUp, 22.0, GINGER)];
        (Slot(index), pill(layout, INK), parts)
    };
    let above_map = Node {
        padding: UiRect::all(px(18)).with_bottom(px(184)),
        row_gap: px(4),
        ..overlay(AlignItems::End, JustifyContent::End, 0.0)
    };
    commands.spawn((
        above_map,
        MakesWay::to(vec2(-500.0, 0.0)),
        Children::spawn(SpawnIter((0..MOST_SHOWN).rev().map(slot))),
    ));
}

fn forget(mut heard: ResMut<Heard>) {
    heard.0.clear();
}

/// Keeps a caption for each recent sound that has one and is within earshot.
fn listen(
    (time, game, settings, screen): (Res<Time>, Res<Game>, Res<Settings>, Res<State<Screen>>),
    mut sounds: MessageReader<Sound>,
    mut heard: ResMut<Heard>,
) {
    let is_wanted = settings.comfort.captions && **screen == Screen::Playing;
    heard.0.retain_mut(|caption| {
        caption.seconds_left -= time.delta_secs() / settings.comfort.reading_time;
        is_wanted && caption.seconds_left > 0.0
    });
    let player = game.now().player().middle;
    let is_heard = |sound: &&Sound| sound.at.is_none_or(|at| (OWN..CAPTIONS.earshot).contains(&at.distance(player)));
    for sound in sounds.read().filter(|sound| is_wanted && is_heard(sound)) {
        let Some(words) = CAPTIONS.sounds.get(&sound.name) else { continue };
        // A sound that comes again keeps its place, and a new one takes that of the stalest.
        let stalest = (0..heard.0.len()).min_by(|a, b| heard.0[*a].seconds_left.total_cmp(&heard.0[*b].seconds_left));
        let same = heard.0.iter().position(|caption| caption.words == words);
        let caption = Caption { words, at: sound.at, seconds_left: CAPTIONS.seconds };
        match same.or(stalest.filter(|_| heard.0.len() == MOST_SHOWN)) {
            Some(place) => heard.0[place] = caption,
            None => heard.0.push(caption),
        }
    }
}

fn show_captions(
    (heard, game, viewpoint): (Res<Heard>, Res<Game>, Res<Viewpoint>),
    mut slots: Query<(&Slot, &mut Node, &Children)>,
    mut texts: Query<&mut Text>,
) {
    for (Slot(index), mut node, parts) in &mut slots {
        let caption = heard.0.get(*index);
        show(&mut node, caption.is_some());
        let Ok([mut words, mut sign]) = texts.get_many_mut([parts[0], parts[1]]) else { continue };
        write(&mut words, caption.map_or("", |caption| caption.words));
        let from = caption.and_then(|caption| caption.at).map(|at| at - game.now().player().middle);
        let symbol = from.map_or(Icon::Ear, |from| arrow_to(from, viewpoint.rotation));
        write(&mut sign, &symbol.unicode().to_string());
    }
}

fn arrow_to(offset: Vec3, camera: Quat) -> Icon {
    use Icon::*;
    const ARROWS: [Icon; 8] =
        [ArrowUp, ArrowUpRight, ArrowRight, ArrowDownRight, ArrowDown, ArrowDownLeft, ArrowLeft, ArrowUpLeft];
    let right = camera * Vec3::X;
    let clockwise = offset.dot(right).atan2(offset.dot(Vec3::Y.cross(right)));
    ARROWS[(clockwise.to_degrees() / 45.0).round().rem_euclid(8.0) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_caption_is_of_a_sound_that_exists() {
        CAPTIONS.sounds.keys().for_each(|name| assert!(art::sound::recipes().contains_key(name.name()), "{name:?}"));
    }

    #[test]
    fn the_arrow_turns_with_the_camera_however_far_that_looks_down() {
        let arrow = |offset, yaw: f32| arrow_to(offset, Quat::from_euler(EulerRot::YXZ, yaw.to_radians(), -1.2, 0.0));
        let found = [arrow(Vec3::NEG_Z, 0.0), arrow(Vec3::X, 0.0), arrow(Vec3::X, 90.0), arrow(Vec3::X, -135.0)];
        let wanted = [Icon::ArrowUp, Icon::ArrowRight, Icon::ArrowDown, Icon::ArrowUpLeft];
        assert_eq!(found.map(|it| it.unicode()), wanted.map(|it| it.unicode()));
    }
}
