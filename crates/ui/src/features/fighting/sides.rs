//! Before a skirmish costs the player anything: who fights and why, and what each side would make of their help.

use bevy::prelude::*;
use game::{Game, Happened, Screen, names::words};
use level::named_cats::{self, Role};
use lucide_icons::Icon;
use sim::{
    Choice, Deed,
    valley::{VALLEY, ValleyEvent},
};
use view::{Framing, Thumbnail};

use crate::{
    Labels, Scripted,
    hud::spell_out,
    menus::{
        MenuSystems,
        focus::{FirstFocus, WayOut},
        handlers::choose,
        pictures::picture,
        widgets::{entry, item, page, wide},
    },
    text::{phrase, word},
    theme::*,
};

const WIDTH: f32 = 380.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Sides), open);
    app.add_systems(Update, ask.run_if(not(resource_exists::<Scripted>)).in_set(MenuSystems));
}

fn ask(
    game: Res<Game>,
    screen: Res<State<Screen>>,
    mut happened: MessageReader<Happened>,
    mut next: ResMut<NextState<Screen>>,
) {
    let is_asked = happened.read().filter(|event| event.get() == Some(&ValleyEvent::AskedToFight)).count() > 0;
    if is_asked && **screen == Screen::Playing && game.sim().life().colonies.skirmish.is_some() {
        next.set(Screen::Sides);
    }
}

/// `own` is the player's colony, if that is one of the two.
fn describe(halves: &mut ChildSpawnerCommands, game: &Game, [side, foe]: [&String; 2], own: Option<&String>) {
    let (colony, tuning) = (&VALLEY.colonies[side], &VALLEY.territory);
    let champion =
        named_cats::all().values().find(|cat| cat.role == Role::Champion && cat.colony.as_ref() == Some(side));
    let look = champion.map_or_else(|| game.sim().progress().look.clone(), |cat| cat.look());
    halves.spawn(Node { width: px(WIDTH), ..column(8.0) }).with_children(|half| {
        let banner = children![picture(Thumbnail::Cat(look, Framing::Whole), 150.0), bold(&colony.title, 32.0, INK)];
        half.spawn((
            pill(Node { justify_content: JustifyContent::Center, ..row(10.0) }, paint(colony.colour).mix(&CREAM, 0.45)),
            banner,
        ));
        half.spawn((Node { min_height: px(54), ..column(0.0) }, children![plain(&colony.cause, 18.0)]));
        if own.is_none_or(|own| own == side) {
            let (foe, loss) = (&VALLEY.colonies[foe].title, tuning.against_the_foe.abs());
            let stakes =
                phrase(words::STAKES, &[&colony.title, &tuning.for_a_win, &tuning.acorns_for_a_win, foe, &loss]);
            let words = children![
                bold(phrase(words::FIGHT_FOR, &[&colony.title]), 22.0, INK),
                paragraph(stakes, 16.0, WIDTH - 76.0)
            ];
            let fight = item(choose(Choice::Do(Deed::Side(side.clone()))), wide());
            half.spawn((
                fight,
                FirstFocus(if own.is_some() { 0 } else { 2 }),
                children![icon(Icon::Swords, 26.0, INK), (column(0.0), words)],
            ));
        }
    });
}

fn open(mut commands: Commands, game: Res<Game>, labels: Res<Labels>) {
    let colonies = &game.sim().life().colonies;
    let Some(skirmish) = &colonies.skirmish else { return };
    let ([first, second], own) =
        (skirmish.sides.each_ref(), colonies.colony.as_ref().filter(|own| skirmish.sides.contains(own)));
    let mut halves = commands.spawn(Node { align_items: AlignItems::Start, ..row(18.0) });
    let halves = halves
        .with_children(|it| {
            [[first, second], [second, first]].into_iter().for_each(|sides| describe(it, &game, sides, own))
        })
        .id();
    let moves = commands.spawn(Node { justify_content: JustifyContent::Center, ..row(7.0) }).id();
    spell_out(commands.entity(moves), word(words::HOW_TO_FIGHT), &labels, 18.0);
    let prize = plain(phrase(words::WINNER_TAKES, &[&game.level().title_or_id(&skirmish.territory)]), 20.0);
    let contents = (
        Spawn((prize, Node { align_self: AlignSelf::Center, ..default() })),
        WithRelated::new([halves, moves]),
        Spawn((entry(choose(Choice::Do(Deed::Watch)), Icon::Eye, words::STAY_OUT), FirstFocus(1), WayOut)),
    );
    commands.spawn(page(Screen::Sides, words::SKIRMISH, Children::spawn(contents)));
}
