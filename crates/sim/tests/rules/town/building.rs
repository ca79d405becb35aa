//! Placing, stacking, moving and taking back.

use glam::{Vec2, Vec3};
use level::{Source, limits, town::Piece};
use whiskerwatt_sim::{Button, Deed, Order, Save, Sim, ThingKind, ThingState, town::Refusal};

use super::{Builder, line, piece};

#[test]
fn nothing_is_built_before_the_town_is_founded_and_founding_stocks_the_store_and_calls_strays() {
    let mut builder = Builder::arriving("", &[]);
    assert_eq!(builder.order(Order::Place(piece("box", [5.0, 0.0, 5.0]))), Err(Refusal::NotInTown));
    assert!(builder.town().strays.is_empty() && builder.stored("card") == 0);
    let mut builder = Builder::founding("", &[]);
    assert!(!builder.town().strays.is_empty());
    let before = builder.stored("card");
    builder.place(piece("box", [5.0, 0.0, 5.0]));
    assert_eq!(builder.stored("card"), before - 2);
    assert_eq!(builder.bot.sim.whole_snapshot().of_kind(ThingKind::PIECE).count(), 1);
}

#[test]
fn a_refused_place_says_why_and_costs_nothing() {
    let pond = "{ kind = 'water', at = [10, 0, 16], size = [12, 0.3, 4] }";
    let mut builder = Builder::rich(1, "", &[pond]);
    builder.place(piece("basket", [5.0, 0.0, 5.0]));
    builder.place(piece("crate_step", [-5.0, 0.0, 5.0]));
    let before = builder.bot.life().larder.clone();
    for (wanted, reason) in [
        (piece("box", [25.0, 0.0, 0.0]), Refusal::Outside),
        (piece("box", [5.1, 0.0, 5.0]), Refusal::Blocked),
        (piece("box", [-14.0, 0.0, -14.0]), Refusal::Blocked),
        (piece("box", [10.0, 0.0, 16.0]), Refusal::Wet),
        (piece("fishing_peg", [10.0, 0.0, 5.0]), Refusal::NoWater),
        (piece("trunk_shelf", [10.0, 2.0, 5.0]), Refusal::NoTrunk),
        (piece("platform", [-4.6, 1.0, 5.0]), Refusal::Unsteady),
        (piece("crate_step", [0.0, 0.0, -0.1]), Refusal::OnThePlayer),
        (piece("long_hall", [10.0, 0.0, -10.0]), Refusal::Locked),
        (piece("sawmill", [10.0, 0.0, -10.0]), Refusal::Locked),
        (Piece { dye: Some("poppy".into()), ..piece("box", [10.0, 0.0, -10.0]) }, Refusal::Locked),
        (line("fence", [-15.0, 0.0, -5.0], [15.0, 0.0, -5.0]), Refusal::TooLong),
        (line("fence", [5.0, 0.0, -5.0], [5.1, 0.0, -5.0]), Refusal::TooShort),
    ] {
        assert_eq!(builder.order(Order::Place(wanted.clone())), Err(reason), "{wanted:?}");
    }
    assert_eq!((&builder.bot.life().larder, builder.town().pieces.len()), (&before, 2));
    builder.edit(|sections| sections["life"]["larder"]["card"] = 1.into());
    assert_eq!(builder.order(Order::Place(piece("box", [10.0, 0.0, -10.0]))), Err(Refusal::TooDear));
}

#[test]
fn moving_dyeing_and_taking_back_are_undone_and_redone_with_a_full_refund() {
    let mut builder = Builder::rich(1, "", &[]);
    let at_first = builder.bot.life().larder.clone();
    let number = builder.place(line("fence", [5.0, 0.0, 5.0], [11.0, 0.0, 5.0]));
    let mut states = vec![Default::default(), builder.town().pieces.clone()];
    let longer = line("fence", [5.0, 0.0, 8.0], [17.0, 0.0, 8.0]);
    let dyed = Piece { dye: Some("moss".into()), ..longer.clone() };
    for order in [Order::Change { number, to: longer }, Order::Change { number, to: dyed }, Order::TakeBack(number)] {
        builder.order(order).unwrap();
        assert_ne!(states.last(), Some(&builder.town().pieces));
        states.push(builder.town().pieces.clone());
    }
    assert_eq!(builder.bot.life().larder, at_first);
    for (order, expected) in
        states.iter().rev().skip(1).map(|it| (Order::Undo, it)).chain(states.iter().skip(1).map(|it| (Order::Redo, it)))
    {
        builder.order(order).unwrap();
        assert_eq!(&builder.town().pieces, expected);
    }
    assert_eq!((builder.order(Order::Redo), &builder.bot.life().larder), (Err(Refusal::Nothing), &at_first));
}

#[test]
fn a_piece_stands_on_a_platform_which_then_cannot_be_taken_from_under_it() {
    let mut builder = Builder::rich(0, "", &[]);
    let platform = builder.place(piece("platform", [6.0, 0.0, 6.0]));
    let under = builder.place(piece("box", [6.0, 0.0, 6.0]));
    let on_top = builder.place(piece("box", [6.0, 1.3, 6.0]));
    let heights = [under, on_top].map(|number| builder.town().pieces[&number].at.y);
    assert!(heights[0] < 0.1 && (heights[1] - 1.2).abs() < 0.1, "{heights:?}");
    assert_eq!(builder.order(Order::TakeBack(platform)), Err(Refusal::Laden));
    builder.order(Order::TakeBack(on_top)).unwrap();
    builder.order(Order::TakeBack(platform)).unwrap();
}

#[test]
fn the_cat_is_stopped_by_a_fence_until_it_is_taken_back_and_climbs_a_ladder() {
    let mut builder = Builder::rich(1, "", &[]);
    let fence = builder.place(line("fence", [-3.0, 0.0, -2.0], [3.0, 0.0, -2.0]));
    let walk = |builder: &mut Builder| (0..150).for_each(|_| builder.bot.hold(Vec2::NEG_Y, &[]));
    walk(&mut builder);
    assert!(builder.bot.at().z > -2.0);
    builder.order(Order::TakeBack(fence)).unwrap();
    builder.place(piece("ladder", [0.0, 0.0, -5.0]));
    let has_climbed = (0..300).any(|tick| {
        builder.bot.hold(Vec2::NEG_Y, if tick % 40 == 0 { &[Button::Jump] } else { &[] });
        builder.bot.now.player().state == ThingState::CLIMB
    });
    assert!(has_climbed && builder.bot.at().z < -3.0);
}

#[test]
fn a_comfort_bought_in_the_den_is_a_piece_and_its_flag_goes_with_it() {
    let mut builder = Builder::rich(0, "", &[]);
    builder.bot.talk_to("home");
    builder.bot.answer(Deed::Build);
    builder.bot.leave();
    let (number, bed) = builder.town().pieces.first_key_value().map(|(number, it)| (*number, it.clone())).unwrap();
    assert!(bed.kind.name == "moss_bed" && bed.at.distance(Vec3::new(-15.0, 0.0, 15.0)) < 0.1);
    builder.order(Order::TakeBack(number)).unwrap();
    builder.bot.wait(0.1);
    assert!(!builder.bot.sim.progress().has("den_moss_bed") && builder.town().pieces.is_empty());
    assert_eq!(builder.stored("acorns"), 5_000);
    builder.place(piece("nursery", [8.0, 0.0, 8.0]));
    assert!(builder.bot.sim.progress().has("den_nursery") && builder.town().pieces.len() == 1);
}

#[test]
fn the_upgrades_of_a_released_save_become_pieces_once() {
    let save = Save::from_source(&Source::new("save", include_str!("../../saves/format-3.json"))).unwrap();
    let upgrades = save.progress().flags.iter().filter(|flag| flag.starts_with("den_")).count();
    let sim = Sim::load(&Sim::load(&save).unwrap().save().unwrap()).unwrap();
    assert!(upgrades > 0 && sim.town().pieces.len() == upgrades && !sim.town().is_founded);
}

#[test]
fn a_piece_past_the_limit_is_refused_and_so_is_a_save_with_too_many() {
    let mut builder = Builder::rich(0, "", &[]);
    builder.edit(|sections| {
        let rug = serde_json::json!({ "piece": "rug", "at": [10, 0, 10] });
        (1..limits::PIECES).for_each(|number| sections["town"]["pieces"][(number + 100).to_string()] = rug.clone());
        sections["town"]["last_number"] = 9_000.into();
    });
    builder.place(piece("box", [5.0, 0.0, -5.0]));
    assert_eq!(builder.order(Order::Place(piece("box", [8.0, 0.0, -5.0]))), Err(Refusal::TooManyPieces));
    let json = builder.bot.sim.save().unwrap().to_json().replacen(
        "\"101\": {",
        "\"99\": { \"piece\": \"rug\", \"at\": [0, 0, 0] }, \"101\": {",
        1,
    );
    assert!(
        Save::from_source(&Source::new("save", json)).is_err_and(|fault| format!("{fault:?}").contains("4000 pieces"))
    );
}

#[test]
fn pointing_at_a_basket_on_a_path_picks_the_basket_and_beside_it_the_path() {
    let mut builder = Builder::rich(0, "", &[]);
    let path = builder.place(line("path", [4.0, 0.0, -5.0], [6.0, 0.0, -5.0]));
    let basket = builder.place(piece("basket", [4.2, 0.0, -5.0]));
    let picked = [4.2, 5.8].map(|x| builder.town().piece_along(Vec3::new(x, 9.0, -5.0), Vec3::NEG_Y));
    assert_eq!(picked, [Some(basket), Some(path)]);
}

#[test]
fn pointing_under_a_cable_picks_what_is_behind_it() {
    let mut builder = Builder::rich(0, "", &[]);
    let cable = builder.place(line("cable", [2.0, 0.0, -5.0], [8.0, 0.0, -5.0]));
    let behind = builder.place(piece("box", [5.0, 0.0, -8.0]));
    let picked = [0.3, 2.5].map(|height| builder.town().piece_along(Vec3::new(5.0, height, 0.0), Vec3::NEG_Z));
    assert_eq!(picked, [Some(behind), Some(cable)]);
}

#[test]
fn a_hanging_line_may_cross_water_but_its_posts_may_not_stand_in_it() {
    let mut builder = Builder::rich(5, "", &["{ kind = 'water', at = [8, 0, -6], size = [3, 0.3, 10] }"]);
    assert_eq!(builder.order(Order::Place(line("bunting", [4.0, 0.0, -6.0], [8.0, 0.0, -6.0]))), Err(Refusal::Wet));
    builder.place(line("bunting", [4.0, 0.0, -6.0], [11.0, 0.0, -6.0]));
}
