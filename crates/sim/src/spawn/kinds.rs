//! Each kind of thing is a list of the shared parts.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{
    Kind, Level, Material, Thing, Volume,
    grafts::Graft,
    kinds::{Species, Trigger},
    props,
    residents::Temper,
};

use crate::{
    Effect, Id, Progress, State, Verb,
    boss::{Amigo, Corner, Ninja, Pillar},
    cats::Cat,
    chimeras::{self, Bench, Own, Wild},
    crowd::Walker,
    effects::Effects,
    fields::{Action, Drift, Field},
    fighting::{Combatant, Fighter},
    health::{Breakable, Health, Revives, Shockable, Side},
    herding::{Lure, Stray},
    hunting::Prey,
    interaction::Usable,
    light::Lamp,
    loose::Loose,
    machines::{Door, Platform, Powered, Switch, WorkedBy},
    motion::Velocity,
    mounts::{Berths, Mount},
    navigation::Gate,
    physics::{Collider, Physics},
    pickups::Pickup,
    player::{self, Charge, Checkpoint, Flashlight, Refuges, Seat},
    rats::Rat,
    roaches::Food,
    save::Lasting,
    story,
    talk::Talker,
    things::{Bulk, Countdown, Creature, KindName, Place, Roster},
    tuning::TUNING,
    water::{Wading, Water},
};

/// The height of dummies, crates, buttons and levers.
const POST_HEIGHT: f32 = 0.6;
const POST_WIDTH: f32 = 0.36;

/// The parts of anything that walks, gets wet and takes effects.
pub(crate) fn living() -> impl Bundle {
    (Creature, Velocity::default(), Effects::default(), Wading::default(), Drift::default())
}

pub(super) fn furnish(entity: &mut EntityWorldMut, thing: &Thing, level: &Level, roster: &Roster) {
    let place = Place::of(thing);
    let bulk = thing.kind.size().map_or(Bulk::standing(POST_HEIGHT), |_| Bulk { lift: 0.0, radius: 0.0 });
    entity.insert((Id::from(thing.id.as_str()), KindName(thing.kind_name.as_str().into()), place, bulk));

    let health = |most| Health {
        points: thing.health.unwrap_or(most),
        most,
        invulnerable: thing.invulnerable,
        guard: Countdown::default(),
    };
    let standing = |size: Vec3| Volume { centre: thing.at + Vec3::Y * size.y / 2.0, size, rotation: thing.rotation() };
    let post = standing(Vec3::new(POST_WIDTH, POST_HEIGHT, POST_WIDTH));
    let entities = |ids: &[String]| ids.iter().map(|id| roster.0[id.as_str()]).collect();
    let worked_by = WorkedBy(entities(thing.kind.worked_by()));
    let field = |action| Field { volume: thing.volume(), action };
    if let Some(power) = thing.kind.power() {
        entity.insert((Powered::new(power, entities(&power.unless)), WorkedBy(entities(&power.with)), State::Off));
    }
    let (living, lasting) = (living(), |state| Lasting::new(thing, state));
    let feline = || {
        (Bulk::standing(TUNING.cat.height), health(TUNING.cat.health), Revives::after(TUNING.crowd.cat_revives_after))
    };
    // Of two creatures, the one that comes later in the file goes first.
    let walker = Walker::new(level.index_of(&thing.id).unwrap_or_default() as u32 + 1);

    match &thing.kind {
        Kind::Player(player) => {
            let build = TUNING.build(player.species);
            entity.insert((player::parts(build), living, health(build.health), Side::Player, State::Idle));
            entity.insert((Refuges::at_start(place), Combatant::default()));
            if player.species == Species::Cat {
                entity.insert((Charge::full(), Flashlight::default()));
            }
        }
        Kind::Rat(rat) => {
            let bulk = Bulk { lift: TUNING.rat.radius, radius: TUNING.rat.radius * 1.3 };
            entity.insert((Rat::new(place, rat), living, bulk, health(TUNING.rat.health), Side::Hostile, Shockable));
            entity.insert((walker, State::Idle, lasting(State::Dead)));
        }
        Kind::Cat(cat) => {
            entity.insert((Cat { goal: cat.goal }, walker, living, feline(), State::Idle));
            let rival = cat.colony.as_ref().filter(|_| cat.colony != level.player().colony);
            entity.insert((rival.map_or(Side::Player, |colony| Side::of_colony(colony)), Shockable));
            if cat.colony.is_some() {
                entity.insert((Fighter::new(thing.at, Temper::Bold), Combatant::default()));
            }
        }
        Kind::Stray(stray) => {
            let stray = Stray::new(entity.resource::<Physics>().ground_below(thing.at), stray);
            entity.insert((stray, walker, living, feline(), Side::Player, State::Wander));
        }
        Kind::Catnip(catnip) => {
            entity.insert((Lure::catnip(catnip.range), State::Resting));
        }
        Kind::Dummy(dummy) => {
            let revives = Revives::after(TUNING.things.dummy_respawn_seconds);
            solidify(entity, post, Material::Straw).insert((health(TUNING.things.dummy_health), revives, State::Idle));
            entity.insert((Effects::default(), Wading::default()));
            if dummy.shockable {
                entity.insert(Shockable);
            }
        }
        Kind::Crate(_) => {
            let volume = standing(Vec3::splat(POST_HEIGHT));
            let parts = (health(TUNING.things.crate_health), Breakable, Gate(volume), State::Whole);
            solidify(entity, volume, Material::Wood).insert((parts, lasting(State::Broken)));
        }
        Kind::Button(button) => {
            entity.insert((Switch::button(button), State::Off));
            if button.seconds.is_none() {
                entity.insert(lasting(State::On));
            }
            match button.trigger {
                Trigger::Press => solidify(entity, post, Material::Metal).insert(Usable::point(Verb::Press)),
                Trigger::Laser | Trigger::Light | Trigger::Flame => solidify(entity, post, Material::Metal),
                Trigger::Shock => solidify(entity, post, Material::Metal).insert(Shockable),
                Trigger::Tread => entity,
                Trigger::Weight => solidify(entity, standing(Switch::PLATE), Material::Metal),
            };
        }
        Kind::Lever(_) => {
            solidify(entity, post, Material::Wood).insert((Switch::lever(), Usable::point(Verb::Pull), State::Off));
            entity.insert(lasting(State::On));
        }
        Kind::Door(door) => {
            let (volume, leaf) = (thing.volume(), Door::new(door));
            if leaf.stays_open {
                entity.insert(lasting(State::Open));
            }
            solidify(entity, volume, door.material).insert((leaf, Gate(volume), State::Closed));
            if worked_by.0.is_empty() && !door.bars_arena {
                entity.insert(Usable::within(Verb::Open, volume));
            }
            entity.insert(worked_by);
        }
        Kind::Platform(platform) => {
            let parts = (Platform::new(thing.volume(), platform), worked_by, Gate(thing.volume()), State::AtStart);
            solidify(entity, thing.volume(), platform.material).insert(parts);
        }
        Kind::Loose(loose) => {
            let (owner, prop) = (entity.id(), &props::all()[&loose.prop]);
            let goal = loose.belongs_on.as_ref().map(|id| roster.0[id.as_str()]);
            let parts = Loose::parts(&mut entity.resource_mut::<Physics>(), owner, prop, place, goal);
            entity.insert((parts, Velocity::default(), State::Resting));
        }
        Kind::Cardboard(_) => {
            entity.insert((Seat::Cardboard, Lure::cardboard(), Usable::point(Verb::SitIn), State::Resting));
        }
        Kind::Pickup(pickup) => {
            let owned = entity.resource::<Progress>().items.contains(&pickup.item);
            let pickup = Pickup::of(&pickup.item);
            let state = if owned && !pickup.is_coil() { State::Taken } else { State::Whole };
            if pickup.is_coil() {
                entity.insert(lasting(State::Taken));
            }
            entity.insert((Usable::point(pickup.verb()), pickup, state));
        }
        Kind::Checkpoint(_) => {
            entity.insert((Checkpoint, Seat::Bed, Usable::point(Verb::Nap), State::Off));
        }
        Kind::Den(_) => {
            entity.insert((Checkpoint, State::Off));
            if level.calendar.is_some() {
                entity.insert(Usable::from_afar(Verb::Settle));
            }
        }
        Kind::Food(food) => {
            entity.insert((Food::new(food), Bulk::standing(0.2), State::Whole, lasting(State::Saved)));
        }
        Kind::Lamp(lamp) => {
            entity.insert(Lamp(lamp.light()));
        }
        Kind::Prey(prey) => {
            entity.insert((Prey::parts(&prey.species, thing.at), State::Graze));
        }
        Kind::Water(water) if water.drains_with.is_empty() => {
            let is_dry = entity.resource::<Progress>().meets(water.clears_with.as_ref());
            entity.insert(if is_dry {
                (Water::dried_up(thing.volume()), State::Empty)
            } else {
                (Water::new(thing.volume()), State::Full)
            });
        }
        Kind::Water(_) => {
            entity.insert((Water::new(thing.volume()), worked_by, State::Full));
            if let Some(depths) = thing.volume().below(TUNING.feel.swim_depth) {
                entity.insert(Gate(depths));
            }
        }
        Kind::Fire(_) => {
            entity.insert(field(Action::Gives(Effect::Burning)));
        }
        Kind::Drip(_) => {
            entity.insert(field(Action::Gives(Effect::Wet)));
        }
        Kind::Dryer(_) => {
            entity.insert(field(Action::Dries));
        }
        Kind::Zone(zone) => {
            entity.insert(field(Action::Gives(zone.effect)));
        }
        Kind::Current(current) => {
            entity.insert(field(Action::Pushes(current.push)));
        }
        Kind::Mount(mount) => {
            let (mount, berths) = (Mount::new(mount.species), Berths::at(place));
            let bulk = Bulk::standing(mount.steed.height);
            entity.insert((mount, berths, bulk, living, Side::Player, Usable::point(Verb::Ride), State::Idle));
        }
        Kind::Talker(talker) => {
            let state =
                if entity.resource::<Progress>().meets(talker.needs.as_ref()) { State::Idle } else { State::Away };
            let earshot = Bulk { lift: POST_HEIGHT / 2.0, radius: POST_HEIGHT };
            entity.insert((Talker(talker.clone()), earshot, Side::Player, Usable::point(Verb::Talk), state));
        }
        Kind::Ninja(_) => {
            entity.insert((Ninja::parts(), Corner::of(thing, health(TUNING.ninja.health)), lasting(State::Dead)));
        }
        Kind::Amigo(_) => {
            entity.insert((Amigo::parts(), Corner::of(thing, health(TUNING.amigo.health))));
        }
        Kind::Pillar(_) => {
            let owner = entity.id();
            let parts = Pillar::parts(&mut entity.resource_mut::<Physics>(), owner, thing.at);
            entity.insert(parts);
        }
        Kind::Owlwolf(owlwolf) => {
            let looks = chimeras::looks(Graft::OWLWOLF, Some(&TUNING.owlwolf.name));
            entity.insert((looks, living, Berths::at(place), Wild::new(thing, owlwolf), State::Doze));
        }
        Kind::Chimera(chimera) => {
            entity.insert((living, Berths::at(place)));
            match (chimera.parts, entity.resource::<Progress>().chimeras.own.clone()) {
                (Some(graft), _) => {
                    entity.insert((chimeras::looks(graft, None), chimeras::saddled(graft), State::Idle))
                }
                (None, Some(creation)) => entity.insert((Own, Own::made(&creation))),
                (None, None) => entity.insert((Own, State::Away)),
            };
        }
        Kind::LastLamp(lamp) => {
            let parts = story::LastLamp::parts(lamp, entity.resource());
            entity.insert(parts);
        }
        Kind::Sleeper(sleeper) => story::sleeper(entity, thing, sleeper),
        Kind::Bench(_) => {
            entity.insert((Bench, Bulk::standing(1.6), Usable::from_afar(Verb::Graft), State::Resting));
        }
        _ => {}
    }
}

fn solidify<'a, 'w>(
    entity: &'a mut EntityWorldMut<'w>,
    volume: Volume,
    material: Material,
) -> &'a mut EntityWorldMut<'w> {
    let owner = entity.id();
    let collider: Collider = entity.resource_mut::<Physics>().add_box(volume, material, owner);
    entity.insert(collider)
}
