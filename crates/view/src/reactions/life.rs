//! What the events of hunting, fighting and life in the valley look and sound like.

use level::props::{self, ItemSort};
use sim::{Entry, Event, Happening, Id};

use super::stagehand::Feedback;

pub(super) fn react(event: &Event, cat: &Id, show: &mut Feedback) {
    match event {
        Event::WindUp { source } => show.on(source).sound("growl").burst("anger"),
        Event::Strike { source } => show.on(source).sound("swat").underfoot("dust"),
        Event::Feint { source, .. } => show.on(source).sound("trill").underfoot("dust"),
        Event::Hiss { source } => show.on(source).sound("cat_hiss").burst("anger"),
        Event::CallForHelp { source } => show.on(source).sound("caterwaul"),
        Event::Parried { target } => show.on(target).sound("ping").gesture("swat").burst("sparks"),
        Event::Beaten { target } => show.on(target).sound("yelp").burst("stars").burst("tufts").jolt(0.3),
        Event::Pounce => show.on(cat).sound("pounce").underfoot("dust"),
        Event::Bolted { target } => {
            let cry = show.on(target).cry();
            show.with(cry, Feedback::sound).underfoot("dust")
        }
        Event::Shed { target } => show.on(target).sound("boing").burst("leaves"),
        Event::Charred { target } => show.on(target).sound("sizzle").burst("poof").burst("smoke"),
        Event::Caught { target, .. } => show.on(target).sound("caught").burst("poof").burst("twinkle").jolt(0.2),
        Event::Ate { item } if props::items()[item].sort == ItemSort::Prey => {
            show.on(cat).sound("crunch").gesture("eat").burst("crumbs")
        }
        Event::Ate { .. } => show.on(cat).sound("gulp").gesture("eat").burst("leaves"),
        Event::BagFull => show.everywhere("wrong"),
        Event::Paid { .. } => show.everywhere("acorns"),
        Event::Answered { source } => {
            let cry = show.on(source).cry();
            show.sound(cry.unwrap_or("mew")).gesture("meow")
        }
        Event::Pleased { target, by: ..0 } => show.on(target).sound("grumble").gesture("sulk"),
        Event::Pleased { target, by: 3.. } => show.on(target).sound("trill").burst("welcome").gesture("cheer"),
        Event::Noted(Entry { what, .. }) | Event::News(Entry { what, .. }) => {
            show.with(jingle(*what), Feedback::everywhere)
        }
        Event::TimePassed if show.is_dawn() => show.everywhere("cockerel"),
        Event::Scored { at } => {
            show.at(*at + bevy::math::Vec3::Y * 0.4).everywhere("score").burst("petals").burst("twinkle")
        }
        _ => show,
    };
}

fn jingle(what: Happening) -> Option<&'static str> {
    crate::REACTIONS.jingles.get(&what).map(String::as_str)
}
