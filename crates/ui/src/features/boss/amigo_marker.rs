//! A badge over Amigo, or at the edge of the screen that he is beyond. It turns red and calls out when he is in danger.

use bevy::prelude::*;
use game::{Game, Screen, Settings, names::words};
use lucide_icons::Icon;
use sim::{ThingState, boss::BossFight};
use view::{Canvas, Viewpoint};

use crate::{ShowUi, hud::in_control, text::word, theme::*};

const SIZE: f32 = 58.0;
/// How far from the middle it goes, as shares of the screen. The cards are further out.
const REACH: Vec2 = vec2(0.41, 0.3);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, follow.in_set(ShowUi));
}

#[derive(Component)]
enum Part {
    Badge,
    Arrow,
    Cry,
}

fn spawn(mut commands: Commands) {
    let tip = (Node { left: px(SIZE - 12.0), ..default() }, icon(Icon::ChevronsRight, 38.0, INK));
    let arrow = (Part::Arrow, floating(Node { width: percent(100), height: percent(100), ..row(0.0) }), children![tip]);
    let cry = floating(Node { top: px(-32), padding: UiRect::horizontal(px(8)), ..default() });
    let cry = (Part::Cry, pill(cry, WINE), children![(bold("", 18.0, CREAM), TextLayout::no_wrap())]);
    let badge = (
        Part::Badge,
        Node { display: Display::None, margin: UiRect::all(px(-SIZE / 2.0)), ..disc(SIZE, 3.0) },
        BorderColor::all(INK),
    );
    commands.spawn((
        overlay(AlignItems::Start, JustifyContent::Start, 0.0),
        children![(badge, children![icon(Icon::WandSparkles, 30.0, INK), arrow, cry])],
    ));
}

/// Where the badge goes, as shares of the screen from its middle, and the way to a point that is out of sight.
fn aim_at(point: Vec3, viewpoint: &Viewpoint, size: UVec2) -> (Vec2, Vec2) {
    let local = viewpoint.rotation.inverse() * (point - viewpoint.eye);
    match viewpoint.on_screen(point, size) {
        Some(spot) => ((spot - 0.5).clamp(-REACH, REACH), Vec2::Y),
        None => {
            // Ahead is up, and behind is down.
            let way = vec2(local.x, local.z.max(0.0) - local.y).normalize_or(Vec2::Y);
            (way / (way / REACH).abs().max_element(), way)
        }
    }
}

fn follow(
    (time, game, screen, settings): (Res<Time>, Res<Game>, Res<State<Screen>>, Res<Settings>),
    (viewpoint, canvas): (Res<Viewpoint>, Res<Canvas>),
    mut parts: Query<(&Part, &mut Node, &mut UiTransform, &mut BackgroundColor, &Children)>,
    mut texts: Query<&mut Text>,
) {
    let fight = game.now().part::<BossFight>().filter(|_| in_control(**screen, &game));
    let Some((fight, amigo)) = fight.and_then(|fight| Some((fight, game.shown(fight.amigo.as_ref()?.as_str())?)))
    else {
        return parts.iter_mut().for_each(|(_, mut node, ..)| show(&mut node, false));
    };
    let is_hunted = game.now().get(fight.ninja.as_str()).is_some_and(|ninja| ninja.target.as_ref() == Some(&amigo.id));
    let cry = if amigo.state == ThingState::DOWN {
        Some(words::AMIGO_FALLEN)
    } else {
        is_hunted.then_some(words::AMIGO_HUNTED)
    };
    let (spot, way) = aim_at(amigo.at + Vec3::Y * 1.7, &viewpoint, canvas.size);
    for (part, mut node, mut place, mut colour, children) in &mut parts {
        show(&mut node, cry.is_some() || !matches!(part, Part::Cry));
        match part {
            Part::Badge => {
                let throb =
                    if settings.comfort.reduced_motion { 0.0 } else { (time.elapsed_secs_wrapped() * 9.0).sin() };
                (node.left, node.top) = (percent(50.0 + spot.x * 100.0), percent(50.0 + spot.y * 100.0));
                (place.scale, colour.0) =
                    if cry.is_some() { (Vec2::splat(1.0 + 0.08 * throb), BERRY) } else { (Vec2::splat(0.7), LILAC) };
            }
            Part::Arrow => place.rotation = Rot2::radians(way.to_angle()),
            Part::Cry => {
                texts.get_mut(children[0]).into_iter().for_each(|mut text| write(&mut text, cry.map_or("", word)))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_badge_is_over_what_is_in_sight_and_otherwise_at_the_edge_that_leads_to_it() {
        let viewpoint = Viewpoint { eye: Vec3::ZERO, rotation: Quat::IDENTITY, field_of_view: 60.0 };
        let spots = [Vec3::NEG_Z, vec3(9.0, 0.0, -1.0), Vec3::NEG_X, Vec3::Z]
            .map(|point| aim_at(point, &viewpoint, uvec2(16, 9)).0);
        let wanted = [Vec2::ZERO, Vec2::X * REACH, Vec2::NEG_X * REACH, Vec2::Y * REACH];
        assert!(spots.iter().zip(wanted).all(|(spot, wanted)| spot.abs_diff_eq(wanted, 1e-4)), "{spots:?}");
    }
}
