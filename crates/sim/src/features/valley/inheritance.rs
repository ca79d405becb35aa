//! A kitten's design. Its genes say what sort of coat it has, and its parents give that its colours, and it its shape.

use level::{
    design::{Channel, Design, Dye, Part, Trait},
    wardrobe::{Look, Phenotype, Pigment},
};

use super::genes::Genes;

/// The lightness that the dilute gene adds.
const DILUTION: f32 = 0.2;
/// The lightness above which an orange coat, and any other, counts as dilute.
const PALE: [f32; 2] = [0.72, 0.55];

/// What a look shows of its genes. Any colour that is not a ginger goes with the black pigment.
pub fn phenotype_of(look: &Look) -> Phenotype {
    let Some(design) = look.design else { return look.coat().shows };
    let [hue, saturation, lightness] = Channel::ALL.map(|channel| design[Part::Fur].share(channel));
    let is_ginger = (0.03..0.13).contains(&hue) && saturation > 0.7 && lightness < 0.86;
    let (pigment, dilute) = match () {
        () if design.has(Trait::Patches) => (Pigment::Both, design[Part::Patch].share(Channel::Lightness) > PALE[0]),
        () if is_ginger => (Pigment::Orange, lightness > PALE[0]),
        () => (Pigment::Black, lightness > PALE[1] && !design.has(Trait::Points)),
    };
    let white = design.has_white() || pigment == Pigment::Both && lightness > 0.9;
    Phenotype { pigment, dilute, white, tabby: design.has(Trait::Pattern) || pigment == Pigment::Orange }
}

fn lighter(dye: Dye, by: f32) -> Dye {
    dye.with(Channel::Lightness, (dye.share(Channel::Lightness) + by).clamp(0.15, 0.97))
}

/// `below` gives a random number that is less than its argument.
pub fn kitten_design(genes: Genes, parents: [&Look; 2], mut below: impl FnMut(usize) -> usize) -> Design {
    let (shows, mut kitten) = (genes.phenotype(), genes.coat().design());
    let parents = parents.map(|parent| (parent.design(), phenotype_of(parent)));
    let mut one_with = |fits: &dyn Fn(&Design, Phenotype) -> bool| {
        let fitting: Vec<_> = parents.iter().filter(|(design, shows)| fits(design, *shows)).collect();
        (!fitting.is_empty()).then(|| *fitting[below(fitting.len())])
    };

    let dilution = |parent: Phenotype| (f32::from(shows.dilute) - f32::from(parent.dilute)) * DILUTION;
    let mut of_pigment = |pigment| one_with(&|design, its| its.pigment == pigment && !design.has(Trait::Points));
    if let Some((parent, its)) = of_pigment(shows.pigment) {
        for part in [Part::Fur, Part::Markings, Part::Patch, Part::SecondPatch] {
            kitten[part] = lighter(parent[part], dilution(its));
        }
        if !parent.has(Trait::Pattern) {
            kitten[Part::Markings] = lighter(kitten[Part::Fur], -DILUTION);
        }
        kitten[Trait::Patches] = parent[Trait::Patches];
    } else if shows.pigment == Pigment::Both {
        for (pigment, part) in [(Pigment::Black, Part::Fur), (Pigment::Orange, Part::Patch)] {
            of_pigment(pigment)
                .into_iter()
                .for_each(|(parent, its)| kitten[part] = lighter(parent[Part::Fur], dilution(its)));
        }
    }

    use Trait::*;
    let whites = Trait::WHITES.into_iter().filter(|_| kitten.has_white()).collect::<Vec<_>>();
    for of in [Legs, Build, Face, Eyes, Ears, Tail, Length, Voice, Pattern].into_iter().chain(whites) {
        let hands_it_on = |design: &Design, _| match of {
            Pattern => shows.tabby && design.has(Pattern),
            _ => design.has_white() || !Trait::WHITES.contains(&of),
        };
        one_with(&hands_it_on).into_iter().for_each(|(parent, _)| kitten[of] = parent[of]);
    }
    for parts in [&[Part::LeftEye, Part::RightEye][..], &[Part::Skin]] {
        one_with(&|_, _| true)
            .into_iter()
            .for_each(|(parent, _)| parts.iter().for_each(|part| kitten[*part] = parent[*part]));
    }
    // Points are recessive: two pointed parents always give them, and one does in a quarter of its kittens.
    let halves = [(); 2].map(|()| one_with(&|_, _| true).map(|(parent, _)| parent).filter(|it| it.has(Points)));
    if let [Some(parent), Some(_)] = halves {
        (kitten[Points], kitten[Part::Point], kitten[Part::Fur]) =
            (parent[Points], parent[Part::Point], parent[Part::Fur]);
    }
    kitten[Layout] = below(Layout.options().len()) as u8;
    kitten.tidied()
}
