//! The grafting bench: a part for each slot, chosen beside the walking result.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Game, Happened, Screen,
    names::{sounds, words},
};
use level::{
    Deed, Kind,
    grafts::{Creation, Graft, Part, Slot},
    noise,
};
use lucide_icons::Icon;
use sim::{Choice, Event};
use view::{Portrait, PortraitSubject, Sound};

use super::{
    Action, Dial, MenuSystems, Picked,
    focus::FirstFocus,
    widgets::{ValueOf, back, dial, entry, item, mirror, page, wide},
};
use crate::{
    Request,
    text::{TEXT, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GraftDraft>().add_systems(OnEnter(Screen::Bench), open);
    app.add_systems(OnExit(Screen::Bench), super::clear_portrait);
    let at_the_bench = (work, show_parts).chain().run_if(in_state(Screen::Bench));
    app.add_systems(Update, (step_up, at_the_bench).in_set(MenuSystems));
}

/// What lies on the bench. It may have parts that the player has yet to find.
#[derive(Resource, Default)]
pub(super) struct GraftDraft(pub Creation);

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Job {
    Shuffle,
    Graft,
}

/// Says what a slot's part does, or where it is to be had.
#[derive(Component)]
struct Note(Slot);

/// Is there while a part is missing.
#[derive(Component)]
struct Refusal;

fn step_up(
    game: Res<Game>,
    mut happened: MessageReader<Happened>,
    mut graft: ResMut<GraftDraft>,
    mut next: ResMut<NextState<Screen>>,
) {
    let is_bench = |id: &str| game.level().thing(id).is_some_and(|thing| matches!(thing.kind, Kind::Bench(_)));
    if happened.read().any(|event| matches!(&**event, Event::Used { target } if is_bench(target.as_str()))) {
        let first = || Creation { name: TEXT.chimera_names[0].clone(), parts: Graft::OWLWOLF };
        graft.0 = game.sim().progress().chimeras.own.clone().unwrap_or_else(first);
        next.set(Screen::Bench);
    }
}

fn open(mut commands: Commands, graft: Res<GraftDraft>, portrait: Res<Portrait>) {
    let labels = [
        (Icon::Bone, words::BODY),
        (Icon::Dog, words::HEAD),
        (Icon::Eye, words::EYES),
        (Icon::Hand, words::FORELIMBS),
        (Icon::Footprints, words::HIND_LIMBS),
        (Icon::Feather, words::ON_ITS_BACK),
        (Icon::Spline, words::TAIL),
    ];
    let dials = Slot::ALL.into_iter().zip(labels).map(|(slot, (symbol, label))| {
        let under = Node { margin: UiRect::left(px(44)), width: px(400), height: px(22), ..default() };
        let note = (Note(slot), plain("", 16.0), TextLayout::no_wrap(), under);
        (column(0.0), children![(dial(Dial::Part(slot), symbol, label, 20.0), FirstFocus(slot as usize)), note])
    });
    let name = (bold(&graft.0.name, 22.0, INK), TextLayout::no_wrap());
    let name = children![
        icon(Icon::Pencil, 23.0, INK),
        (Node { width: px(340), overflow: Overflow::clip(), ..default() }, children![name])
    ];
    let result = children![mirror(&portrait), (item(Action::Open(Screen::NamingChimera), wide()), name)];
    let jobs = children![
        entry(Action::Work(Job::Graft), Icon::Zap, words::GRAFT),
        entry(Action::Work(Job::Shuffle), Icon::Dices, words::SHUFFLE),
        back()
    ];
    let refusal = (Refusal, bold(word(words::PARTS_MISSING), 17.0, BERRY.darker(0.12)), TextLayout::no_wrap());
    let halves = children![(column(8.0), result), (column(2.0), Children::spawn((SpawnIter(dials), Spawn(refusal))))];
    let jobs = (Node { justify_content: JustifyContent::SpaceBetween, ..row(8.0) }, jobs);
    let halves = (Node { align_items: AlignItems::Start, ..row(18.0) }, halves);
    commands.spawn(page(Screen::Bench, words::BENCH, children![halves, jobs]));
}

fn work(
    game: Res<Game>,
    mut picks: MessageReader<Picked>,
    mut graft: ResMut<GraftDraft>,
    mut shuffles: Local<i32>,
    mut next: ResMut<NextState<Screen>>,
    (mut requests, mut sounds): (MessageWriter<Request>, MessageWriter<Sound>),
) {
    let progress = game.sim().progress();
    for pick in picks.read() {
        let parts = graft.0.parts;
        graft.0.parts = match pick.action {
            Action::Turn(Dial::Part(slot)) => {
                parts.with(pick.among(&parts.part(slot), &slot.parts().collect::<Vec<_>>()))
            }
            Action::Work(Job::Shuffle) => {
                *shuffles += 1;
                // Among what the player has, once they have anything.
                let is_offered = |part: &&Part| progress.has_part(part) || !progress.can_graft(Graft::OWLWOLF);
                Slot::ALL.into_iter().fold(parts, |mix, slot| {
                    let offered: Vec<_> = slot.parts().filter(is_offered).collect();
                    let lot = noise::hash(ivec3(*shuffles, slot as i32, game.now().tick as i32));
                    mix.with(offered[(lot * offered.len() as f32) as usize % offered.len()])
                })
            }
            Action::Work(Job::Graft) if progress.can_graft(parts) => {
                requests.write(Request::Choose(Choice::Do(Deed::Graft(graft.0.clone()))));
                next.set(Screen::Playing);
                continue;
            }
            Action::Work(Job::Graft) => {
                sounds.write(Sound::here(sounds::WRONG));
                continue;
            }
            _ => continue,
        };
        sounds.write(Sound::here(sounds::GRAFT_SNIP));
    }
}

fn show_parts(
    game: Res<Game>,
    graft: Res<GraftDraft>,
    mut portrait: ResMut<Portrait>,
    mut values: Query<(&ValueOf, &mut Text), Without<Note>>,
    mut notes: Query<(&Note, &mut Text, &mut TextColor)>,
    mut refusal: Single<&mut Node, With<Refusal>>,
) {
    let (parts, progress) = (graft.0.parts, game.sim().progress());
    portrait.subject = Some(PortraitSubject::Chimera(parts));
    for (ValueOf(dial), mut text) in &mut values {
        if let Dial::Part(slot) = dial {
            write(&mut text, &parts.part(*slot).title);
        }
    }
    for (Note(slot), mut text, mut colour) in &mut notes {
        let part = parts.part(*slot);
        let (words, ink) =
            if progress.has_part(part) { (&*part.blurb, INK) } else { (part.clue(), BERRY.darker(0.12)) };
        write(&mut text, words);
        colour.set_if_neq(TextColor(ink));
    }
    show(&mut refusal, !progress.can_graft(parts));
}
