//! Small cards: the date and the weather, the purse, being hidden, and how a fight, a game, a taming or a course of food stands.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Game, Screen,
    names::{formats, words},
};
use level::{Kind, Weather};
use lucide_icons::Icon;
use sim::{
    Courtship, Fray, Sky, Trust, WORDS,
    tuning::{LIFE, TUNING},
};

use super::in_control;
use crate::{
    ShowUi, telling,
    text::{formatted, phrase, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, refresh.in_set(ShowUi));
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Topic {
    Almanac,
    Purse,
    Hidden,
    Fray,
    Score,
    Course,
    Gags,
    Taming,
}

#[derive(Debug, Clone, PartialEq)]
enum Piece {
    Symbol(char, Color),
    Words(String),
}

/// What it was last built from.
#[derive(Component)]
struct Slip(Topic, Vec<Piece>);

pub(super) fn slip(topic: Topic) -> impl Bundle {
    (Slip(topic, Vec::new()), card(Node { display: Display::None, ..row(6.0) }, 6.0))
}

fn symbol(icon: Icon, colour: Color) -> Piece {
    Piece::Symbol(icon.unicode(), colour)
}

fn almanac(Sky { now, weather }: Sky) -> Vec<Piece> {
    let sign = match (weather, now.is_night()) {
        (Weather::Clear, false) => Icon::Sun,
        (Weather::Clear, true) => Icon::MoonStar,
        (Weather::Cloud, false) => Icon::CloudSun,
        (Weather::Cloud, true) => Icon::CloudMoon,
        (Weather::Mist, _) => Icon::CloudFog,
        (Weather::Rain, _) => Icon::CloudRain,
        (Weather::Snow, _) => Icon::Snowflake,
    };
    let festival = now.festival().map(|_| symbol(Icon::PartyPopper, BERRY));
    festival
        .into_iter()
        .chain([Piece::Words(telling::date(now)), symbol(sign, INK), Piece::Words(telling::time(now.hour()))])
        .collect()
}

fn fray(fray: &Fray) -> Vec<Piece> {
    let side = |side: usize| {
        let colony = fray.sides[side].as_ref().map(|colony| &LIFE.colonies[colony]);
        let colour = colony.map_or(SPARK, |colony| paint(colony.colour));
        let player = (fray.ally == Some(side)).then(|| symbol(Icon::Zap, SPARK));
        let cats = std::iter::repeat_n(symbol(Icon::Cat, colour), fray.standing[side]);
        [Piece::Words(colony.map_or(word(words::YOU), |colony| &colony.title).to_owned())]
            .into_iter()
            .chain(player)
            .chain(cats)
    };
    side(0).chain([Piece::Words(word(words::VERSUS).to_owned())]).chain(side(1)).collect()
}

/// That of the nearest food in sight that is there to be saved.
fn course(game: &Game) -> Option<Vec<Piece>> {
    let eyes = game.now().player().eyes;
    let foods = game.now().things.iter().filter(|thing| thing.state != sim::State::Saved).filter_map(|thing| {
        let (dish, Kind::Food(food)) = (thing.dish?, &game.level().thing(thing.id.as_str())?.kind) else { return None };
        Some((food.course.as_ref()?, dish, thing.middle))
    });
    let in_sight = foods.clone().filter(|(.., at)| game.sim().is_in_sight(eyes, *at));
    let (course, ..) = in_sight.min_by(|a, b| a.2.distance(eyes).total_cmp(&b.2.distance(eyes)))?;
    let marks = foods
        .filter(|(its, ..)| *its == course)
        .map(|(_, dish, _)| if dish.is_guarded { symbol(Icon::Sparkle, SPARK) } else { symbol(Icon::Bug, BERRY) });
    Some([Piece::Words(word(words::COURSE).to_owned())].into_iter().chain(marks).collect())
}

/// A heart for each step that is done, and the next step.
fn taming(courtship: &Courtship) -> Option<Vec<Piece>> {
    let step = match courtship.trust {
        Trust::Tame => return None,
        Trust::Fed => word(words::TAMING_PURR).to_owned(),
        _ if courtship.is_asleep => word(words::TAMING_WAIT).to_owned(),
        Trust::Watched => word(words::TAMING_FEED).to_owned(),
        Trust::Wild => phrase(words::TAMING_WATCH, &[&(courtship.watched * 100.0).floor()]),
    };
    let heart = |won| if courtship.trust >= won { symbol(Icon::Heart, BERRY) } else { symbol(Icon::CircleDashed, INK) };
    Some([Trust::Watched, Trust::Fed, Trust::Tame].map(heart).into_iter().chain([Piece::Words(step)]).collect())
}

impl Topic {
    fn pieces(self, game: &Game) -> Option<Vec<Piece>> {
        let now = game.now();
        match self {
            Self::Almanac => now.sky.map(almanac),
            Self::Purse => now.sky.map(|_| {
                vec![
                    symbol(Icon::Nut, GINGER.darker(0.25)),
                    Piece::Words(game.sim().progress().life.acorns.to_string()),
                ]
            }),
            Self::Hidden => now
                .stalking
                .is_hidden
                .then(|| vec![symbol(Icon::EyeOff, INK), Piece::Words(word(words::HIDDEN).to_owned())]),
            Self::Course => course(game),
            Self::Gags => now.fright.filter(|fright| fright.gags > 0).map(|fright| {
                let mark =
                    |gag| if gag < fright.gags { symbol(Icon::Bug, BERRY) } else { symbol(Icon::CircleDashed, INK) };
                [Piece::Words(word(words::GAGS).to_owned())]
                    .into_iter()
                    .chain((0..TUNING.fright.most_gags).map(mark))
                    .collect()
            }),
            Self::Taming => now.courtship.as_ref().and_then(taming),
            Self::Fray => now.fray.as_ref().map(fray),
            Self::Score => now.score.map(|score| {
                vec![
                    Piece::Words(formatted(
                        formats::SCORE,
                        &[&WORDS.games[&score.game].title, &score.points, &score.goal],
                    )),
                    symbol(if score.points < score.goal { Icon::Timer } else { Icon::Trophy }, BERRY),
                    Piece::Words(phrase(words::SECONDS_LEFT, &[&score.seconds_left.ceil()])),
                ]
            }),
        }
    }
}

fn refresh(
    mut commands: Commands,
    game: Res<Game>,
    screen: Res<State<Screen>>,
    mut slips: Query<(Entity, &mut Slip, &mut Node)>,
) {
    for (entity, mut slip, mut node) in &mut slips {
        let is_wanted = in_control(**screen, &game) || **screen == Screen::Talking && slip.0 == Topic::Purse;
        let pieces = slip.0.pieces(&game).filter(|_| is_wanted).unwrap_or_default();
        show(&mut node, !pieces.is_empty());
        if pieces != slip.1 {
            slip.1.clone_from(&pieces);
            let lettering = pieces.into_iter().map(|piece| match piece {
                Piece::Symbol(glyph, colour) => (glyph_of(glyph, 21.0, colour), TextLayout::no_wrap()),
                Piece::Words(words) => (bold(words, 18.0, INK), TextLayout::no_wrap()),
            });
            commands.entity(entity).despawn_children().insert(Children::spawn(SpawnIter(lettering)));
        }
    }
}
