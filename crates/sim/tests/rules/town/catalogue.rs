//! What there is to build, grow and make.

use level::{
    flags,
    props::{self, ItemSort},
    town::{self, ACORNS, Piece, PieceKind, Product, Stands},
    wardrobe::WARDROBE,
};
use whiskerwatt_sim::{
    Order,
    town::{RESIDENTS, TOWN},
    valley::VALLEY,
};

use super::Builder;

#[test]
fn there_are_enough_pieces_crops_and_recipes_and_each_tier_brings_pieces() {
    assert!(town::piece_types().len() >= 80 && town::crops().len() >= 12 && town::recipes().len() >= 40);
    assert!(TOWN.tiers.iter().all(|tier| town::piece_types().values().any(|piece| piece.residents == tier.residents)));
    assert!(town::piece_types().values().any(|piece| piece.beds() == 50));
}

#[test]
fn every_name_in_the_catalogues_leads_somewhere() {
    let costs = town::piece_types()
        .values()
        .flat_map(|it| [&it.cost, &it.yields])
        .chain(town::recipes().values().map(|it| &it.cost));
    for item in costs.flat_map(|cost| cost.keys()).chain(TOWN.work.regions.values()) {
        assert!(item == ACORNS || props::items().get(item).is_some_and(|it| it.sort.stacks()), "{item}");
    }
    for piece in town::piece_types().values() {
        assert!(piece.needs.iter().all(|item| flags::words_of(item).is_some()), "{}", piece.name);
        assert_eq!(piece.used_for.is_some(), piece.seat_count() > 0, "{}", piece.name);
    }
    for (name, recipe) in town::recipes() {
        let exists = match &recipe.makes {
            Product::Item(item) => props::items().contains_key(item),
            Product::Dye(dye) => town::dyes().contains_key(dye),
            Product::Garment(garment) => WARDROBE.garment(garment).is_some(),
            Product::Piece(piece) => town::piece_types().contains_key(piece),
        };
        assert!(exists, "{name}");
    }
    for crop in town::crops().keys() {
        assert!(props::items()[crop].sort == ItemSort::Crop && props::all().contains_key(&format!("{crop}_plant")));
    }
    let longest = |names: &[String]| names.iter().map(|name| name.chars().count()).max().unwrap();
    assert!(longest(&RESIDENTS.names) + 1 + longest(&RESIDENTS.surnames) <= level::limits::NAME_LETTERS);
}

#[test]
fn each_coil_unlocks_a_machine_and_each_upgrade_of_the_den_is_a_piece_at_the_same_price() {
    for (coil, _) in props::items().iter().filter(|(_, item)| item.sort == ItemSort::Coil) {
        assert!(town::piece_types().values().any(|it| it.needs.as_ref() == Some(coil) && it.draws > 0), "{coil}");
    }
    for (flag, acorns) in &VALLEY.den.upgrades {
        let piece = town::piece_types().values().find(|it| it.upgrade.as_ref().is_some_and(|it| it.flag == *flag));
        assert_eq!(piece.unwrap().cost, [(ACORNS.to_owned(), *acorns)].into());
    }
}

#[test]
fn every_piece_can_be_placed_and_taken_back() {
    let pond = "{ kind = 'water', at = [10, 0, 16], size = [12, 0.3, 4] }";
    let mut builder = Builder::rich(TOWN.tiers.len() - 1, "", &[pond]);
    builder.edit(|sections| {
        sections["town"]["made"] = serde_json::json!(Vec::from_iter(town::recipes().keys()));
        sections["progress"]["items"] = serde_json::json!(["mill_coil", "pump_coil", "mine_coil", "mast_coil"]);
    });
    for kind in town::piece_types().values().map(PieceKind) {
        let at = match kind.stands {
            Stands::Ground => [10.0, 0.0, -10.0],
            Stands::Trunk => [-13.0, 2.0, -14.0],
            Stands::Bank => [10.0, 0.0, 13.5],
        };
        let piece =
            Piece { to: kind.line.as_ref().map(|_| [15.0, 0.0, -8.0].into()), ..Piece::new(kind, at.into(), 0.0) };
        assert_eq!(builder.order(Order::Place(piece)), Ok(()), "{kind:?}");
        assert_eq!(builder.order(Order::Undo), Ok(()), "{kind:?}");
    }
    assert!(builder.town().pieces.is_empty());
}
