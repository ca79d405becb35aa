//! Coats, over many litters.

use std::collections::BTreeMap;

use level::wardrobe::{Phenotype, Pigment, WARDROBE};
use rand::{RngExt, SeedableRng};
use whiskerwatt_sim::valley::Genes;

use crate::play::assert_near;

const KITTENS: usize = 20_000;

fn behind(coat: &str) -> Genes {
    Genes::behind(WARDROBE.coats.iter().find(|it| it.id == coat).unwrap().shows)
}

fn litters(mother: Genes, father: Genes) -> Vec<Genes> {
    let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    (0..KITTENS).map(|_| Genes::kitten(mother, father, || dice.random())).collect()
}

fn share(kittens: &[Genes], fits: impl Fn(Phenotype) -> bool) -> f32 {
    kittens.iter().filter(|it| fits(it.phenotype())).count() as f32 / kittens.len() as f32
}

#[test]
fn orange_is_on_the_x_so_sons_take_after_their_mother_and_daughters_are_tortoiseshell() {
    for (mother, father, sons) in [("black", "red", Pigment::Black), ("red", "black", Pigment::Orange)] {
        let (toms, queens): (Vec<_>, Vec<_>) =
            litters(behind(mother), behind(father)).into_iter().partition(|it| it.is_tom());
        assert_eq!([share(&toms, |it| it.pigment == sons), share(&queens, |it| it.pigment == Pigment::Both)], [1.0; 2]);
        assert_near(toms.len() as f32 / KITTENS as f32, 0.5, 0.015);
    }
    let kittens = litters(behind("tortoiseshell"), behind("black"));
    for (pigment, expected) in [(Pigment::Black, 0.5), (Pigment::Orange, 0.25), (Pigment::Both, 0.25)] {
        assert_near(share(&kittens, |it| it.pigment == pigment), expected, 0.015);
    }
}

#[test]
fn two_carriers_give_three_to_one_and_the_genes_are_independent() {
    let kittens = litters(behind("brown"), behind("brown"));
    assert_near(share(&kittens, |it| it.tabby), 0.75, 0.015);
    assert_near(share(&kittens, |it| it.white), 0.75, 0.015);
    assert_near(share(&kittens, |it| it.dilute), 0.25, 0.015);
    assert_near(share(&kittens, |it| it.tabby && it.dilute), 3.0 / 16.0, 0.015);
    assert_eq!(share(&litters(behind("blue"), behind("blue")), |it| it.dilute && !it.tabby && !it.white), 1.0);
}

#[test]
fn every_coat_that_genes_can_give_is_in_the_wardrobe_and_every_coat_can_be_a_parent_s() {
    let mut coats = BTreeMap::new();
    for father in ["ginger", "brown"] {
        coats.extend(litters(behind("torbie_white"), behind(father)).into_iter().map(|it| (it.phenotype(), it.coat())));
    }
    assert_eq!(coats.len(), 20);
    assert!(WARDROBE.coats.iter().all(|coat| Genes::behind(coat.shows).phenotype() == coat.shows));
}
