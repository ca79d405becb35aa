//! What the valley's events look and sound like.

use bevy::math::Vec3;
use game::names::{bursts, clips, sounds};
use level::props::{self, ItemSort};
use sim::{Entry, Event};

use crate::reactions::{Feedback, table::REACTIONS};

pub(super) fn react(event: &Event, show: &mut Feedback) {
    match event {
        Event::Ate { item } if props::items()[item].sort == ItemSort::Prey => {
            show.on_player().sound(sounds::CRUNCH).gesture(clips::EAT).burst(bursts::CRUMBS)
        }
        Event::Ate { .. } => show.on_player().sound(sounds::GULP).gesture(clips::EAT).burst(bursts::LEAVES),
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
            show.with(REACTIONS.jingles.get(what).copied(), Feedback::everywhere)
        }
        Event::TimePassed if show.game.now().sky.is_some_and(|sky| sky.now.is_between([5.0, 7.0])) => {
            show.everywhere(sounds::COCKEREL)
        }
        Event::Scored { at } => {
            show.at(*at + Vec3::Y * 0.4).everywhere(sounds::SCORE).burst(bursts::PETALS).burst(bursts::TWINKLE)
        }
        _ => show,
    };
}
