//! Coats, over many litters.

use std::collections::BTreeMap;

use level::{
    design::{Channel, Design, Part, Trait},
    wardrobe::{Look, Phenotype, Pigment, WARDROBE},
};
use rand::{RngExt, SeedableRng};
use whiskerwatt_sim::valley::{Genes, kitten_design, phenotype_of};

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

fn breed(title: &str) -> Design {
    WARDROBE.breeds.iter().find(|it| it.title == title).unwrap().design()
}

fn kittens_of(parents: [Design; 2]) -> Vec<Design> {
    let (mut dice, looks) = (rand_chacha::ChaCha8Rng::seed_from_u64(2), parents.map(Look::of));
    let [mother, father] = looks.each_ref().map(|look| Genes::behind(phenotype_of(look)));
    let kitten = |genes| kitten_design(genes, looks.each_ref(), |count| dice.random_range(0..count));
    litters(mother, father).into_iter().take(1000).map(kitten).collect()
}

#[test]
fn a_kitten_has_each_part_of_its_shape_from_one_parent_or_the_other() {
    let parents = [breed("Maine Coon"), breed("Sphynx")];
    let kittens = kittens_of(parents);
    for of in [Trait::Legs, Trait::Build, Trait::Face, Trait::Ears, Trait::Tail, Trait::Length, Trait::Voice] {
        let [hers, his] = parents.map(|parent| kittens.iter().filter(|kitten| kitten[of] == parent[of]).count());
        assert!(hers + his == kittens.len() && hers.min(his) > 400, "{of:?}: {hers} and {his}");
    }
}

#[test]
fn a_painted_cat_hands_on_its_colour_and_points_need_both_parents_to_be_sure() {
    let mut green = breed("British Shorthair");
    green[Part::Fur] = green[Part::Fur].with(Channel::Hue, 0.33).with(Channel::Saturation, 0.6);
    let shares =
        |parents, fits: &dyn Fn(&Design) -> bool| kittens_of(parents).into_iter().filter(fits).count() as f32 / 1000.0;
    let is_green = |cat: &Design| cat[Part::Fur][Channel::Hue] == green[Part::Fur][Channel::Hue];
    assert_near(shares([green, breed("Maine Coon")], &is_green), 0.5, 0.06);
    assert_eq!(shares([breed("British Shorthair"), breed("Maine Coon")], &is_green), 0.0);
    for (mate, share) in [("Siamese", 1.0), ("Persian", 0.25)] {
        assert_near(shares([breed("Siamese"), breed(mate)], &|cat| cat.has(Trait::Points)), share, 0.05);
    }
}
