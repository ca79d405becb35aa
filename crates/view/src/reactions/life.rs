//! What the events of hunting, fighting and life in the valley look and sound like.

use game::names::{SoundId, bursts, clips, sounds};
use level::props::{self, ItemSort};
use sim::{Entry, Event, Happening, Id};

use super::stagehand::Feedback;

pub(super) fn react(event: &Event, cat: &Id, show: &mut Feedback) {
    match event {
        Event::WindUp { source } => show.on(source).sound(sounds::GROWL).burst(bursts::ANGER),
        Event::Strike { source } => show.on(source).sound(sounds::SWAT).underfoot(bursts::DUST),
        Event::Feint { source, .. } => show.on(source).sound(sounds::TRILL).underfoot(bursts::DUST),
        Event::Hiss { source } => show.on(source).sound(sounds::CAT_HISS).burst(bursts::ANGER),
        Event::CallForHelp { source } => show.on(source).sound(sounds::CATERWAUL),
        Event::Parried { target } => show.on(target).sound(sounds::PING).gesture(clips::SWAT).burst(bursts::SPARKS),
        Event::Beaten { target } => {
            show.on(target).sound(sounds::YELP).burst(bursts::STARS).burst(bursts::TUFTS).jolt(0.3)
        }
        Event::Pounce => show.on(cat).sound(sounds::POUNCE).underfoot(bursts::DUST),
        Event::Bolted { target } => {
            let cry = show.on(target).cry();
            show.with(cry, Feedback::sound).underfoot(bursts::DUST)
        }
        Event::Shed { target } => show.on(target).sound(sounds::BOING).burst(bursts::LEAVES),
        Event::Charred { target } => show.on(target).sound(sounds::SIZZLE).burst(bursts::POOF).burst(bursts::SMOKE),
        Event::Caught { target, .. } => {
            show.on(target).sound(sounds::CAUGHT).burst(bursts::POOF).burst(bursts::TWINKLE).jolt(0.2)
        }
        Event::Ate { item } if props::items()[item].sort == ItemSort::Prey => {
            show.on(cat).sound(sounds::CRUNCH).gesture(clips::EAT).burst(bursts::CRUMBS)
        }
        Event::Ate { .. } => show.on(cat).sound(sounds::GULP).gesture(clips::EAT).burst(bursts::LEAVES),
        Event::BagFull => show.everywhere(sounds::WRONG),
        Event::Paid { .. } => show.everywhere(sounds::ACORNS),
        Event::Answered { source } => {
            let cry = show.on(source).cry();
            show.sound(cry.unwrap_or(sounds::MEW)).gesture(clips::MEOW)
        }
        Event::Pleased { target, by: ..0 } => show.on(target).sound(sounds::GRUMBLE).gesture(clips::SULK),
        Event::Pleased { target, by: 3.. } => {
            show.on(target).sound(sounds::TRILL).burst(bursts::WELCOME).gesture(clips::CHEER)
        }
        Event::Noted(Entry { what, .. }) | Event::News(Entry { what, .. }) => {
            show.with(jingle(*what), Feedback::everywhere)
        }
        Event::TimePassed if show.is_dawn() => show.everywhere(sounds::COCKEREL),
        Event::Scored { at } => show
            .at(*at + bevy::math::Vec3::Y * 0.4)
            .everywhere(sounds::SCORE)
            .burst(bursts::PETALS)
            .burst(bursts::TWINKLE),
        _ => show,
    };
}

fn jingle(what: Happening) -> Option<SoundId> {
    crate::REACTIONS.jingles.get(&what).copied()
}
