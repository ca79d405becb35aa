//! Pieces placed and removed at random, among residents, with saving and loading.

use glam::Vec3;
use level::town::{self, Cost, Piece, PieceKind};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use whiskerwatt_sim::{Order, ThingKind, ThingState, town::Resident};

use super::Builder;
use crate::roaming::random_commands;

const MATERIALS: [&str; 6] = ["sticks", "card", "wool", "stones", "scrap", "glass"];

/// What is in the store and in the pieces together.
fn wealth(builder: &Builder) -> Cost {
    let built =
        |item: &str| builder.town().pieces.values().filter_map(|piece| piece.cost().get(item).copied()).sum::<u32>();
    MATERIALS.map(|item| (item.to_owned(), builder.stored(item) + built(item))).into()
}

fn any_order(builder: &Builder, dice: &mut ChaCha8Rng) -> Order {
    let kinds: Vec<_> = town::piece_types().values().map(PieceKind).collect();
    let mut point = |reach: f32| {
        Vec3::new(dice.random_range(-reach..reach), dice.random_range(0.0..4.0), dice.random_range(-reach..reach))
    };
    let (at, along) = (point(16.0), point(7.0));
    let anywhere =
        |kind: PieceKind| Piece { to: kind.line.as_ref().map(|_| at + along), ..Piece::new(kind, at, along.x * 25.0) };
    let standing: Vec<_> = builder.town().pieces.iter().collect();
    match (dice.random_range(0..10), standing.choose(dice)) {
        (0 | 1, Some((number, _))) => Order::TakeBack(**number),
        (2, Some((number, piece))) => Order::Change { number: **number, to: anywhere(piece.kind) },
        (3, _) => Order::Undo,
        (4, _) => Order::Redo,
        _ => Order::Place(anywhere(*kinds.choose(dice).unwrap())),
    }
}

fn upheaval(minutes: usize) {
    let (mut builder, mut dice) =
        (Builder::rich(4, "hour = 12, weather = 'clear'", &[]), ChaCha8Rng::seed_from_u64(20));
    builder.add_residents(40);
    builder.order(Order::Assign { job: town::Job::Gathering, cats: 0 }).unwrap();
    let (at_first, mut changes) = (wealth(&builder), 0);
    for (tick, mut input) in (0..minutes * 3_600).zip(random_commands(3)) {
        let is_straying = builder.bot.at().length() > 18.0;
        input.stick = if is_straying { builder.bot.towards(Vec3::ZERO) } else { input.stick };
        input.choice = tick.is_multiple_of(8).then(|| any_order(&builder, &mut dice).into());
        let edition = builder.status().edition;
        builder.bot.events.clear();
        builder.bot.tick(&input);
        changes += usize::from(builder.status().edition != edition);
        if tick % 1_500 == 1_499 {
            builder.bot.leave();
            let before = builder.town().pieces.clone();
            builder.edit(|_| {});
            assert_eq!((&builder.town().pieces, wealth(&builder)), (&before, at_first.clone()), "tick {tick}");
        }
    }
    assert!(changes > minutes * 40, "only {changes} orders were carried out");

    // Whatever has been built round them, all get to their beds.
    builder.edit(|sections| sections["life"]["now"] = serde_json::json!(level::Moment::on(99, 18.0)));
    builder.bot.wait(9.5 * 30.0);
    assert_eq!(builder.bot.now.of_kind(ThingKind::RESIDENT).count(), builder.town().residents.len());
    for (number, resident) in builder.town().residents.iter().filter(|(_, it)| it.bed.is_some()) {
        let (cat, (piece, seat)) =
            (builder.bot.now.get(Resident::id(*number).as_str()).unwrap(), resident.bed.unwrap());
        let bed = builder.town().pieces[&piece].seats().nth(seat).unwrap();
        assert!(cat.at.distance(bed.at) < 0.01 || cat.state == ThingState::WORK, "{cat:?} is not in {bed:?}");
    }
}

#[test]
fn two_minutes_of_it_lose_no_material_and_trap_nobody() {
    upheaval(2);
}

#[test]
#[ignore = "takes some minutes"]
fn an_hour_of_it_loses_no_material_and_traps_nobody() {
    upheaval(60);
}
