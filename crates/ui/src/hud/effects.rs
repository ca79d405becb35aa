//! Under the cat's status: each effect that it has, with the time left, and the flaps that its mount has left.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{Game, Screen, names::formats};
use level::kinds::Effect;
use lucide_icons::Icon;
use sim::{EFFECTS, mounts::MountStatus};
use view::REACTIONS;

use super::{
    in_control,
    layout::{AddToHud, Region},
};
use crate::{ShowUi, text::formatted, theme::*};

pub(super) fn plugin(app: &mut App) {
    app.add_to_hud(Region::TopLeft, 90, chips).add_systems(Update, (show_effects, show_flaps).in_set(ShowUi));
}

/// A chip, its text or its bar.
#[derive(Component, Clone, Copy)]
enum Part {
    Chip(Effect),
    Seconds(Effect),
    Bar(Effect),
}

#[derive(Component)]
struct Flaps;

fn chips() -> impl Bundle {
    let hidden = || Node { display: Display::None, ..row(7.0) };
    let chips = REACTIONS.effects.iter().map(move |(effect, look)| {
        let colour = paint(look.colour);
        let bar = (Part::Bar(*effect), pill(Node { height: percent(100), ..default() }, colour));
        let gauge = children![
            (Part::Seconds(*effect), bold("", 17.0, INK), TextLayout::no_wrap()),
            (pill(Node { width: px(108), height: px(6), ..default() }, OAT), children![bar])
        ];
        (
            Part::Chip(*effect),
            card(hidden(), 5.0),
            children![icon(icon_named(&look.icon), 24.0, colour), (column(0.0), gauge)],
        )
    });
    let flaps = (Flaps, card(hidden(), 6.0));
    (Node { align_items: AlignItems::Start, ..column(6.0) }, Children::spawn((Spawn(flaps), SpawnIter(chips))))
}

fn show_effects(game: Res<Game>, screen: Res<State<Screen>>, mut parts: Query<(&Part, &mut Node, Option<&mut Text>)>) {
    for (part, mut node, text) in &mut parts {
        let (Part::Chip(effect) | Part::Seconds(effect) | Part::Bar(effect)) = *part;
        match (part, game.now().player().seconds_of(effect).filter(|_| in_control(**screen, &game)), text) {
            (Part::Chip(_), seconds, _) => show(&mut node, seconds.is_some()),
            (Part::Seconds(_), Some(seconds), Some(mut text)) => {
                write(&mut text, &formatted(formats::EFFECT, &[&REACTIONS.effects[&effect].title, &seconds.ceil()]));
            }
            (Part::Bar(_), Some(seconds), _) => node.width = percent(seconds / EFFECTS[&effect].seconds * 100.0),
            _ => {}
        }
    }
}

fn show_flaps(
    mut commands: Commands,
    game: Res<Game>,
    screen: Res<State<Screen>>,
    card: Single<(Entity, &mut Node), With<Flaps>>,
    mut shown: Local<Option<(u8, u8)>>,
) {
    let mount = game.now().player().riding().and_then(|id| game.now().get(id.as_str()));
    let flaps = mount.and_then(|mount| mount.part::<MountStatus>()).map(|mount| (mount.flaps_left, mount.most_flaps));
    let flaps = flaps.filter(|(_, most)| *most > 1 && in_control(**screen, &game));
    if std::mem::replace(&mut *shown, flaps) == flaps {
        return;
    }
    let ((card, mut node), (left, most)) = (card.into_inner(), flaps.unwrap_or_default());
    show(&mut node, flaps.is_some());
    let feathers = (0..most).map(move |flap| {
        if flap < left {
            icon(Icon::Feather, 28.0, SPARK)
        } else {
            icon(Icon::CircleDashed, 28.0, INK.with_alpha(0.35))
        }
    });
    commands.entity(card).despawn_children().insert(Children::spawn(SpawnIter(feathers)));
}
