//! Name, coat, eyes and garments, chosen beside a turning cat.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Game, Screen,
    names::{formats, words},
};
use level::wardrobe::{Garment, WARDROBE};
use lucide_icons::Icon;
use sim::Choice;
use view::{Portrait, PortraitSubject};

use super::{
    Action, Dial, MenuSystems, Picked,
    focus::FirstFocus,
    widgets::{ValueOf, back, dial, item, mirror, page, wide},
};
use crate::{
    Request,
    text::{formatted, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Wardrobe), open)
        .add_systems(Update, (try_on, show_values).chain().in_set(MenuSystems));
    app.add_systems(OnExit(Screen::Wardrobe), super::clear_portrait);
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Rail {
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
    let rails = [
        (Rail::Coat, Icon::Palette, words::COAT),
        (Rail::Eyes, Icon::Eye, words::EYES),
        (Rail::Hat, Icon::Crown, words::HAT),
        (Rail::Accessory, Icon::Glasses, words::ACCESSORY),
    ];
    let rails =
        rails.map(|(rail, symbol, label)| (dial(Dial::Dress(rail), symbol, label, 22.0), FirstFocus(rail as usize)));
    let locked = WARDROBE.garments.iter().filter(|garment| !progress.has_earned(garment));
    let clue = |garment: &Garment| {
        let words =
            formatted(formats::LABELLED, &[&garment.title, &garment.clue.as_deref().unwrap_or(word(words::TO_EARN))]);
        (row(8.0), children![icon(Icon::Lock, 16.0, INK), (plain(words, 16.0), TextLayout::no_wrap())])
    };
    let clues = (column(2.0), Children::spawn(SpawnIter(locked.map(clue).collect::<Vec<_>>().into_iter())));
    let choices = (
        Spawn((item(Action::Open(Screen::Renaming), wide()), name)),
        SpawnIter(rails.into_iter()),
        Spawn(clues),
        Spawn(back()),
    );
    commands.spawn(page(
        Screen::Wardrobe,
        words::WARDROBE,
        children![(row(18.0), children![mirror(&portrait), (column(8.0), Children::spawn(choices))])],
    ));
}

fn try_on(mut picks: MessageReader<Picked>, game: Res<Game>, mut requests: MessageWriter<Request>) {
    let progress = game.sim().progress();
    let earned = |garments: &mut dyn Iterator<Item = &Garment>| -> Vec<_> {
        [None].into_iter().chain(garments.filter(|it| progress.has_earned(it)).map(|it| Some(it.id.clone()))).collect()
    };
    let mut look = progress.look.clone();
    for pick in picks.read() {
        let Some(Dial::Dress(rail)) = pick.dial() else { continue };
        match rail {
            Rail::Coat => {
                look.coat = pick.among(&look.coat, &WARDROBE.coats.iter().map(|it| it.id.clone()).collect::<Vec<_>>())
            }
            Rail::Eyes => {
                look.eyes = pick.among(&look.eyes, &WARDROBE.eyes.iter().map(|it| it.id.clone()).collect::<Vec<_>>())
            }
            Rail::Hat => look.hat = pick.among(&look.hat, &earned(&mut WARDROBE.hats())),
            Rail::Accessory => look.accessory = pick.among(&look.accessory, &earned(&mut WARDROBE.accessories())),
        }
    }
    requests.write_batch((look != progress.look).then_some(Request::Choose(Choice::Wear(look))));
}

fn show_values(game: Res<Game>, mut values: Query<(&ValueOf, &mut Text)>) {
    let look = &game.sim().progress().look;
    let worn = |id: &Option<String>| {
        id.as_ref().and_then(|id| WARDROBE.garment(id)).map_or(word(words::NOTHING), |it| &it.title)
    };
    for (ValueOf(dial), mut text) in &mut values {
        match dial {
            Dial::Dress(Rail::Coat) => write(&mut text, &look.coat().title),
            Dial::Dress(Rail::Eyes) => write(&mut text, &look.eyes().title),
            Dial::Dress(Rail::Hat) => write(&mut text, worn(&look.hat)),
            Dial::Dress(Rail::Accessory) => write(&mut text, worn(&look.accessory)),
            _ => {}
        }
    }
}
