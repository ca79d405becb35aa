//! The museum, and the errands that need a town.

use glam::Vec3;
use level::{
    Moment,
    props::{self, ItemSort},
    town::{self, PieceKind},
};
use serde_json::json;
use whiskerwatt_sim::{
    Button, Order,
    errands::Errands,
    town::{Refusal, exhibits},
};

use super::{Builder, piece};

#[test]
fn the_museum_takes_one_of_each_thing_once_it_stands_and_pays_for_it() {
    let mut builder = Builder::rich(3, "", &[]);
    builder.edit(|sections| sections["life"]["bag"] = json!({ "vole": 2, "yarrow": 1 }));
    let exhibit = |builder: &mut Builder, item: &str| builder.order(Order::Exhibit(item.into()));
    assert_eq!(exhibit(&mut builder, "vole"), Err(Refusal::NoWorkshop));
    builder.place(piece("museum", [10.0, 0.0, 10.0]));
    let acorns = builder.bot.life().acorns;
    let outcomes = ["vole", "vole", "yarrow", "rabbit"].map(|item| exhibit(&mut builder, item).is_ok());
    assert_eq!((outcomes, builder.bot.life().bag.count("vole")), ([true, false, false, false], 1));
    builder.edit(|_| {});
    assert!(builder.bot.life().acorns > acorns && builder.town().exhibits.contains("vole"));
}

#[test]
fn it_has_a_stand_for_each_of_two_dozen_prey_and_two_dozen_trinkets() {
    let count = |sort| exhibits().filter(|item| props::items()[*item].sort == sort).count();
    assert!(count(ItemSort::Prey) >= 24 && count(ItemSort::Trinket) >= 24);
    assert!(PieceKind::named("museum").unwrap().exhibit_places().count() >= exhibits().count());
}

#[test]
fn a_harvest_finishes_the_errand_for_one_and_not_that_for_a_stray() {
    let mut builder = Builder::rich(3, "", &[]);
    builder.place(piece("plot", [4.0, 0.0, -4.0]));
    builder.order(Order::Sow("peas".into())).unwrap();
    builder.nap_until(Moment::on(town::crops()["peas"].days.into(), 12.0));
    let notice =
        |kind| json!({ "kind": kind, "asker": "turnip", "subject": null, "times": 1, "is_taken": true, "tally": [] });
    builder.edit(|sections| {
        sections["errands"] = json!({ "last_number": 2, "notices": { "1": notice("harvest"), "2": notice("stray") } })
    });
    builder.bot.go(|_| Vec3::new(4.0, 0.0, -3.0), 0.2);
    builder.bot.wait(1.1);
    builder.bot.press(Button::Interact);
    assert_eq!(Vec::from_iter(builder.bot.sim.saved::<Errands>().done.keys()), ["harvest"]);
}
