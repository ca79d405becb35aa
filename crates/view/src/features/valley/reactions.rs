//! What the valley's events look and sound like.

use bevy::math::Vec3;
use game::names::{bursts, clips, sounds};
use level::props;
use sim::valley::{Meeting, Upset, ValleyEvent};

use crate::reactions::{Feedback, table::REACTIONS};

pub(super) fn react(event: &ValleyEvent, show: &mut Feedback) {
    match event {
        ValleyEvent::Ate { item, .. } if props::is_prey(item) => {
            show.on_player().sound(sounds::CRUNCH).gesture(clips::EAT).burst(bursts::CRUMBS)
        }
        ValleyEvent::Ate { .. } => show.on_player().sound(sounds::GULP).gesture(clips::EAT).burst(bursts::LEAVES),
        ValleyEvent::BagFull => show.everywhere(sounds::WRONG),
        ValleyEvent::Paid { .. } => show.everywhere(sounds::ACORNS),
        ValleyEvent::Answered { source } => {
            let cry = show.on(source).cry();
            show.sound(cry.unwrap_or(sounds::MEW)).gesture(clips::MEOW)
        }
        ValleyEvent::Upset { source, by: Upset::Laser | Upset::Shock } => show
            .on(source)
            .sound(sounds::YELP)
            .gesture(clips::JOLT)
            .flash(1.0)
            .burst(bursts::SMOKE)
            .burst(bursts::TUFTS),
        ValleyEvent::Upset { source, .. } => {
            show.on(source).sound(sounds::GRUMBLE).gesture(clips::START).burst(bursts::ALARM)
        }
        ValleyEvent::Visited { source, what: Meeting::Squabble, .. } => show.on(source).sound(sounds::GROWL),
        ValleyEvent::Visited { source, .. } => show.on(source).sound(sounds::TRILL),
        ValleyEvent::Gave { target, .. } => {
            show.on_player().sound(sounds::RUSTLE).gesture(clips::REACH).on(target).gesture(clips::SNIFF)
        }
        ValleyEvent::Cheered { source } => {
            show.on(source).sound(sounds::TRILL).burst(bursts::WELCOME).gesture(clips::CHEER)
        }
        ValleyEvent::Pleased { target, by: ..0 } => show.on(target).sound(sounds::GRUMBLE).gesture(clips::SULK),
        ValleyEvent::Pleased { target, by: 3.. } => {
            show.on(target).sound(sounds::TRILL).burst(bursts::WELCOME).gesture(clips::CHEER)
        }
        ValleyEvent::Noted { entry } | ValleyEvent::News { entry } => {
            show.with(REACTIONS.jingles.get(&entry.what).copied(), Feedback::everywhere)
        }
        ValleyEvent::TimePassed if show.game.now().sky().is_some_and(|sky| sky.now.is_between([5.0, 7.0])) => {
            show.everywhere(sounds::COCKEREL)
        }
        ValleyEvent::CaperDone { cat } => {
            show.on(cat).burst(bursts::PETALS).burst(bursts::WELCOME).gesture(clips::CHEER)
        }
        ValleyEvent::Scored { at } => {
            show.at(*at + Vec3::Y * 0.4).everywhere(sounds::SCORE).burst(bursts::PETALS).burst(bursts::TWINKLE)
        }
        _ => show,
    };
}
