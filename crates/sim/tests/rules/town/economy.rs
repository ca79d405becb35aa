//! Crops, recipes, jobs and the market.

use glam::Vec3;
use level::{
    Moment,
    town::{self, Job, Product},
};
use serde_json::json;
use whiskerwatt_sim::{
    Button, Order,
    town::{Refusal, TOWN},
};

use super::{Builder, piece};

#[test]
fn a_crop_is_sown_in_season_ripens_and_is_harvested_into_the_store_and_then_grows_again() {
    let mut builder = Builder::rich(3, "", &[]);
    assert_eq!(builder.order(Order::Sow("peas".into())), Err(Refusal::NoPlot));
    let plot = builder.place(piece("plot", [4.0, 0.0, -4.0]));
    assert_eq!(builder.order(Order::Sow("pumpkin".into())), Err(Refusal::OutOfSeason));
    builder.order(Order::Sow("peas".into())).unwrap();
    let harvest = |builder: &mut Builder| {
        builder.bot.go(|_| Vec3::new(4.0, 0.0, -3.0), 0.2);
        builder.bot.wait(1.1);
        builder.bot.press(Button::Interact);
        builder.stored("peas")
    };
    assert_eq!(harvest(&mut builder), 0);
    builder.nap_until(Moment::on(town::crops()["peas"].days.into(), 12.0));
    assert_eq!(harvest(&mut builder), town::crops()["peas"].harvest);
    assert_eq!(builder.town().plantings[&plot].growth(), 0.0);
}

#[test]
fn every_recipe_needs_its_workshop_takes_its_cost_and_gives_what_it_says() {
    let mut builder = Builder::rich(TOWN.tiers.len() - 1, "", &[]);
    builder.edit(|sections| {
        let items = town::recipes().values().flat_map(|recipe| recipe.cost.keys()).filter(|item| *item != town::ACORNS);
        items.for_each(|item| sections["life"]["larder"][item] = json!(500));
    });
    assert!(town::recipes().keys().all(|name| builder.order(Order::Make(name.clone())) == Err(Refusal::NoWorkshop)));
    for (workshop, x) in [("workbench", -9.0), ("kitchen", -3.0), ("dye_vat", 3.0), ("loom", 9.0)] {
        builder.place(piece(workshop, [x, 0.0, -6.0]));
    }
    for (name, recipe) in town::recipes() {
        let has_it = |builder: &Builder| match &recipe.makes {
            Product::Item(item) => builder.bot.life().bag.count(item) == 1,
            Product::Dye(dye) => builder.town().has_dye(dye),
            Product::Garment(hat) => builder.bot.sim.progress().has(hat),
            Product::Piece(it) => builder.town().can_build(piece(it, [0.0; 3]).kind, builder.bot.sim.progress()),
        };
        let left: Vec<_> = recipe.cost.iter().map(|(item, count)| builder.stored(item) - count).collect();
        assert!(!has_it(&builder), "{name}");
        builder.order(Order::Make(name.clone())).unwrap();
        assert!(has_it(&builder) && recipe.cost.keys().map(|item| builder.stored(item)).eq(left), "{name}");
    }
}

#[test]
fn gatherers_bring_in_materials_while_the_cat_sleeps_unless_their_job_is_closed() {
    let gathered = [None, Some(0)].map(|limit| {
        let mut builder = Builder::rich(0, "hour = 7", &[]);
        builder.place(piece("gatherers_cart", [6.0, 0.0, -6.0]));
        builder.add_residents(4);
        limit.into_iter().for_each(|cats| builder.order(Order::Assign { job: Job::Gathering, cats }).unwrap());
        let total = |builder: &Builder| builder.bot.life().larder.iter().map(|(_, count)| count).sum::<u32>();
        let before = total(&builder);
        builder.nap_until(Moment::on(0, 17.0));
        total(&builder) - before
    });
    assert_eq!(gathered, [3 * TOWN.work.gathered as u32, 0]);
}

#[test]
fn a_territory_gives_its_material_at_dawn_only_to_a_cat_of_the_colony_that_holds_it() {
    let held =
        "{ kind = 'territory', id = 'west', at = [-45, 0, 0], name = 'West', region = 'heights', colony = 'crag' }";
    let gained = [Some("crag"), None].map(|colony| {
        let mut builder = Builder::rich(0, "hour = 23", &[held]);
        builder.edit(|sections| sections["life"]["colonies"]["colony"] = json!(colony));
        builder.nap_until(Moment::on(1, 6.5));
        builder.stored("stones") - 5_000
    });
    assert_eq!(gained, [TOWN.work.from_a_territory, 0]);
}

#[test]
fn the_market_sells_dearer_than_it_buys_and_runs_out_of_acorns() {
    let mut builder = Builder::rich(1, "", &[]);
    assert_eq!(builder.order(Order::Buy("wool".into())), Err(Refusal::NoWorkshop));
    builder.place(piece("market", [6.0, 0.0, -6.0]));
    let [acorns, wool] = ["acorns", "wool"].map(|item| builder.stored(item));
    builder.order(Order::Buy("wool".into())).unwrap();
    builder.order(Order::Sell("wool".into())).unwrap();
    assert!(builder.stored("acorns") < acorns && builder.stored("wool") == wool);
    let refusal = (0..50).find_map(|_| builder.order(Order::Sell("wool".into())).err());
    assert_eq!(
        (refusal, builder.order(Order::Buy("trout".into()))),
        (Some(Refusal::MarketSpent), Err(Refusal::Nothing))
    );
}

#[test]
fn a_heap_goes_to_the_store_past_the_bags_limit() {
    let heap = "{ kind = 'pickup', item = 'sticks', at = [0, 0, -4] }";
    let mut builder = Builder::rich(0, "", &[heap]);
    builder.bot.go(|_| Vec3::new(0.0, 0.0, -4.0), 0.4);
    builder.bot.press(Button::Interact);
    assert_eq!((builder.stored("sticks"), builder.bot.life().bag.count("sticks")), (5_006, 0));
}
