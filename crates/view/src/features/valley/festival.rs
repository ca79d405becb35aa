//! The marks on the green during a festival's game.

use bevy::prelude::*;
use game::{
    Game,
    names::{bursts, sounds},
};
use level::Season;
use sim::{ThingEvent, ThingKind, valley::FestivalScore};

use crate::{
    effects::{SpriteShape, Sprites},
    reactions::Feedback,
    signs::{CREAM, GOLD, PINK, RED, dotted_ring, paint},
};

/// It shows on snow.
const ICE_BLUE: u32 = 0x2f7fe0;

/// Rings the ground of the game, and sets what counts in it apart from the decorations.
pub(super) fn mark_green(game: Res<Game>, mut sprites: ResMut<Sprites>) {
    let Some(score) = game.now().part::<FestivalScore>() else { return };
    let unwon = if score.game == Season::Winter { ICE_BLUE } else { CREAM };
    dotted_ring(
        &game,
        &mut sprites,
        score.ring,
        0.08,
        paint(if score.points < score.goal { unwon } else { GOLD }, 0.9),
    );

    for thing in &game.now().things {
        let shown_at = || game.shown(thing.id.as_str()).map_or(thing.at, |shown| shown.at);
        match thing.kind {
            ThingKind::BLOSSOM => mark_fall(&game, &mut sprites, shown_at()),
            ThingKind::LANTERN_RING | ThingKind::SHY_PUMPKIN => {
                dotted_ring(&game, &mut sprites, (thing.at, 0.7), 0.06, paint(GOLD, 1.0));
                sprites.facing(thing.at + Vec3::Y * 1.9, 0.2, SpriteShape::Star, paint(GOLD, 1.0));
            }
            ThingKind::SNOWBALL => sprites.facing(shown_at(), 0.2, SpriteShape::Disc, paint(RED, 0.7)),
            _ => {}
        }
    }
}

/// Blossom begins above the top of the screen, so a ring closes on where it will land, and a thread leads up to it.
fn mark_fall(game: &Game, sprites: &mut Sprites, at: Vec3) {
    let Some(ground) = game.sim().ray(at, Vec3::NEG_Y, 10.0).map(|hit| hit.point) else { return };
    dotted_ring(game, sprites, (ground, 0.3 + (at.y - ground.y) * 0.12), 0.06, paint(PINK, 1.0));
    sprites.line(ground, at, 0.02, paint(CREAM, 0.6));
    sprites.facing(at, 0.36, SpriteShape::Disc, paint(CREAM, 0.18));
}

/// Whatever is thrown during a game is a snowball.
pub(super) fn splat_as_snow(event: &ThingEvent, show: &mut Feedback) -> bool {
    let (ThingEvent::Splat { at }, Some(_)) = (event, show.game.now().part::<FestivalScore>()) else { return false };
    show.at(*at).sound(sounds::PAW_SNOW).burst(bursts::SNOW_PUFF);
    true
}
