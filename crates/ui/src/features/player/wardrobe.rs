//! Name, coat, eyes and garments, chosen beside a turning cat.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Game, Screen,
    names::{formats, words},
};
use level::wardrobe::{Garment, Look, WARDROBE};
use lucide_icons::Icon;
use sim::Choice;
use view::{Portrait, PortraitSubject};

use crate::{
    Request,
    menus::{
        MenuSystems,
        focus::FirstFocus,
        handlers::{Handler, Turn, on_turn, open_page},
        widgets::{back, clear_portrait, dial, item, mirror, page, wide},
    },
    text::{formatted, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TriedOn>()
        .add_systems(OnEnter(Screen::Wardrobe), open)
        .add_systems(Update, (wear, show_values).chain().in_set(MenuSystems));
    app.add_systems(OnExit(Screen::Wardrobe), clear_portrait);
}

/// The look that this frame's turns have come to, since a slow frame may hold several.
#[derive(Resource, Default)]
struct TriedOn(Option<Look>);

/// A dial of the page. It marks the text of its value.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
enum LookPart {
    Coat,
    Eyes,
    Hat,
    Accessory,
}

fn open(mut commands: Commands, game: Res<Game>, mut portrait: ResMut<Portrait>) {
    portrait.subject = Some(PortraitSubject::Cat);
    let progress = game.sim().progress();
    let name = children![
        icon(Icon::Pencil, 23.0, INK),
        (bold(word(words::NAME), 22.0, INK), Node { width: px(145), flex_shrink: 0.0, ..default() }),
        (
            Node { width: px(240), overflow: Overflow::clip(), ..default() },
            children![(bold(progress.cat_name(), 22.0, INK), TextLayout::no_wrap())]
        )
    ];
    let parts = [
        (LookPart::Coat, Icon::Palette, words::COAT),
        (LookPart::Eyes, Icon::Eye, words::EYES),
        (LookPart::Hat, Icon::Crown, words::HAT),
        (LookPart::Accessory, Icon::Glasses, words::ACCESSORY),
    ];
    let parts =
        parts.map(|(part, symbol, label)| (dial(try_on(part), symbol, label, 22.0, part), FirstFocus(part as usize)));
    let locked = WARDROBE.garments.iter().filter(|garment| !progress.has_earned(garment));
    let clue = |garment: &Garment| {
        let words =
            formatted(formats::LABELLED, &[&garment.title, &garment.clue.as_deref().unwrap_or(word(words::TO_EARN))]);
        (row(8.0), children![icon(Icon::Lock, 16.0, INK), (plain(words, 16.0), TextLayout::no_wrap())])
    };
    let clues = (column(2.0), Children::spawn(SpawnIter(locked.map(clue).collect::<Vec<_>>().into_iter())));
    let choices = (
        Spawn((item(open_page(Screen::Renaming), wide()), name)),
        SpawnIter(parts.into_iter()),
        Spawn(clues),
        Spawn(back()),
    );
    commands.spawn(page(
        Screen::Wardrobe,
        words::WARDROBE,
        children![(row(18.0), children![mirror(&portrait), (column(8.0), Children::spawn(choices))])],
    ));
}

fn try_on(part: LookPart) -> Handler {
    on_turn(move |In(turn): In<Turn>, game: Res<Game>, mut tried_on: ResMut<TriedOn>| {
        let progress = game.sim().progress();
        let earned = |garments: &mut dyn Iterator<Item = &Garment>| -> Vec<_> {
            [None]
                .into_iter()
                .chain(garments.filter(|it| progress.has_earned(it)).map(|it| Some(it.id.clone())))
                .collect()
        };
        let look = tried_on.0.get_or_insert_with(|| progress.look.clone());
        match part {
            LookPart::Coat => {
                look.coat = turn.among(&look.coat, &Vec::from_iter(WARDROBE.coats.iter().map(|it| it.id.clone())))
            }
            LookPart::Eyes => {
                look.eyes = turn.among(&look.eyes, &Vec::from_iter(WARDROBE.eyes.iter().map(|it| it.id.clone())))
            }
            LookPart::Hat => look.hat = turn.among(&look.hat, &earned(&mut WARDROBE.hats())),
            LookPart::Accessory => look.accessory = turn.among(&look.accessory, &earned(&mut WARDROBE.accessories())),
        }
    })
}

fn wear(game: Res<Game>, mut tried_on: ResMut<TriedOn>, mut requests: MessageWriter<Request>) {
    let look = tried_on.0.take().filter(|look| *look != game.sim().progress().look);
    requests.write_batch(look.map(|look| Request::Choose(Choice::Wear(look))));
}

fn show_values(game: Res<Game>, mut values: Query<(&LookPart, &mut Text)>) {
    let look = &game.sim().progress().look;
    let worn = |id: &Option<String>| {
        id.as_ref().and_then(|id| WARDROBE.garment(id)).map_or(word(words::NOTHING), |it| &it.title)
    };
    for (part, mut text) in &mut values {
        match part {
            LookPart::Coat => write(&mut text, &look.coat().title),
            LookPart::Eyes => write(&mut text, &look.eyes().title),
            LookPart::Hat => write(&mut text, worn(&look.hat)),
            LookPart::Accessory => write(&mut text, worn(&look.accessory)),
        }
    }
}
