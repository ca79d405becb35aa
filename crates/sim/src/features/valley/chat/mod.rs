//! Talks with the valley's cats, and with oneself in a den. Every answer is a [`Deed`].

mod capers;
mod den;
mod kittens;
mod lines;
mod named_cats;
mod neighbours;
mod romance;
mod trade;
mod words;

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Kind, facing_of, kinds::Effect, props};
use strum::VariantArray;
pub use words::VALLEY_TEXT;

use super::{
    Valley,
    bag::Bag,
    cats::{CatRole, ValleyCat},
    festival::FestivalGame,
};
use crate::{
    engine::{CurrentLevel, Id, OrderedQuery, Place, ThingState},
    features::{
        fighting::Danger,
        talk::{self, Speech, TalkEvent},
    },
    mechanics::{Effects, Hits, InReach, Verb},
    player::{Activity, Button, Choice, Controller, Deed, FACING_SPEED, Player, Skill},
};

#[derive(Resource, Default)]
pub(crate) struct Chat {
    talk: Option<Talk>,
    speech: Option<Speech>,
    /// The host who has a game's result to give, as soon as the player can listen.
    verdict: Option<(Entity, bool)>,
}

struct Talk {
    with: Entity,
    id: Id,
    /// Where the player stands.
    at: Vec3,
    /// `None` for a den.
    who: Option<CatRole>,
    /// The present line first. The answers come with the last.
    lines: VecDeque<Speech>,
    /// The list that is open, if any.
    list: Option<Deed>,
    is_ending: bool,
}

/// A talk, and all that it may change.
struct ChatTurn<'a, 'w, 's> {
    talk: &'a mut Talk,
    valley: &'a mut Valley<'w, 's>,
}

impl Chat {
    pub fn speech(&self) -> Option<&Speech> {
        self.speech.as_ref()
    }

    pub fn is_with(&self, cat: Entity) -> bool {
        self.talk.as_ref().is_some_and(|talk| talk.with == cat)
    }

    pub fn give_verdict(&mut self, host: Entity, has_won: bool) {
        self.verdict = Some((host, has_won));
    }
}

type Partners<'w, 's> = OrderedQuery<
    'w,
    's,
    (Entity, &'static Id, &'static Place, &'static ThingState, Option<&'static ValleyCat>),
    Without<Player>,
>;

/// Nobody talks or settles down in the middle of a fight, a game or a scene.
pub(crate) fn forbid_talk_when_busy(
    danger: Danger,
    (festival, scene): (Option<Res<FestivalGame>>, Res<talk::Talk>),
    mut in_reach: ResMut<InReach>,
    level: Res<CurrentLevel>,
) {
    let is_busy = level.calendar.is_some() && (festival.is_some() || scene.is_on() || danger.is_present());
    if is_busy && matches!(in_reach.verb, Some(Verb::Talk | Verb::Settle | Verb::Help)) {
        *in_reach = InReach::default();
    }
}

/// Begins a talk, and takes it on by the player's choices.
pub(crate) fn chat(
    (in_reach, hits): (Res<InReach>, Res<Hits>),
    player: Single<(&Controller, Entity, &mut Activity, &mut Place, &Effects), With<Player>>,
    partners: Partners,
    chat: ResMut<Chat>,
    mut valley: Valley,
) {
    let ((input, player, mut activity, mut place, effects), chat) = (player.into_inner(), chat.into_inner());
    let (choice, valley) = (input.current.choice.as_ref(), &mut valley);
    if let Some(Choice::Do(Deed::NameKitten(name))) = choice {
        valley.name_kitten(name);
    }
    let has_moved_on = if let Some(talk) = &mut chat.talk {
        let with = partners.get(talk.with).ok();
        if let Some((.., theirs, _, Some(_))) = with {
            let facing = facing_of(theirs.at - place.at);
            place.turn_towards(facing, FACING_SPEED);
        }
        let is_cut_short = with.is_none() && !talk.is_ending
            || *activity != Activity::Talking
            || hits.0.iter().any(|hit| hit.target == player && hit.amount > 0.0);
        let choice = choice.or(input.pressed(Button::Interact).then_some(&Choice::Continue));
        ChatTurn { talk, valley }.answer(if is_cut_short { Some(&Choice::Leave) } else { choice })
    } else if matches!(*activity, Activity::Free | Activity::Idling(_)) {
        let used = in_reach.used.map(|used| used.thing);
        chat.talk = open(used, chat.verdict.take(), place.at, effects.has(Effect::Wet), &partners, valley);
        chat.talk.is_some()
    } else {
        false
    };
    let Some(talk) = chat.talk.as_mut().filter(|_| has_moved_on) else { return };
    chat.speech = ChatTurn { talk, valley }.speech();
    if let Some(speech) = &chat.speech {
        *activity = Activity::Talking;
        return valley.events.push(TalkEvent::Said { speech: speech.clone() });
    }
    valley.events.push(TalkEvent::TalkEnded { target: talk.id.clone() });
    chat.talk = None;
    if *activity == Activity::Talking {
        *activity = Activity::Free;
    }
}

/// A talk begins with the use button, or at the end of a game.
fn open(
    used: Option<Entity>,
    verdict: Option<(Entity, bool)>,
    at: Vec3,
    is_wet: bool,
    partners: &Partners,
    valley: &mut Valley,
) -> Option<Talk> {
    let (with, id, _, state, valley_cat) = partners.get(verdict.map(|(host, _)| host).or(used)?).ok()?;
    let den = valley
        .level
        .0
        .thing(id.as_str())
        .and_then(|thing| if let Kind::Den(den) = &thing.kind { Some(den.clone()) } else { None });
    let mut talk = Talk {
        with,
        id: id.clone(),
        at,
        who: valley_cat.map(|valley_cat| valley_cat.who),
        lines: VecDeque::new(),
        list: None,
        is_ending: false,
    };
    let mut turn = ChatTurn { talk: &mut talk, valley };
    match (turn.talk.who, verdict) {
        (Some(CatRole::Named(cat)), Some((_, has_won))) => turn.hear_verdict(cat, has_won),
        (Some(CatRole::Named(cat)), None) => turn.greet(cat, *state == ThingState::DOZE, is_wet),
        // An heir's litter-mates stand about until the next second of the clock.
        (Some(CatRole::Kitten(index)), _) if index >= turn.valley.life.family.kittens.len() => return None,
        (Some(CatRole::Kitten(index)), _) => turn.greet_kitten(index, is_wet),
        (Some(CatRole::Neighbour(index)), _) => turn.greet_neighbour(index, is_wet),
        (Some(CatRole::Parent), _) => turn.greet_parent(),
        (Some(CatRole::Stray(_)), _) => turn.greet_stray(),
        _ => turn.enter(&den?),
    }
    Some(talk)
}

impl ChatTurn<'_, '_, '_> {
    /// Has a cat say some lines. One that begins with a star is narration.
    fn say(&mut self, cat: &str, lines: impl IntoIterator<Item: AsRef<str>>) {
        let blanks = self.blanks_for(cat);
        for line in lines {
            let line = line.as_ref();
            let (speaker, line) = line.strip_prefix("* ").map_or((Some(cat.to_owned()), line), |told| (None, told));
            self.talk.lines.push_back(Speech { speaker, text: level::fill_marked(line, &blanks), ..Speech::default() });
        }
    }

    fn narrate(&mut self, key: &str, words: &[&str]) {
        self.tell(&VALLEY_TEXT.narration[key], words);
    }

    /// Any whose key begins with `stem`.
    fn narrate_one_of(&mut self, stem: &str, words: &[&str]) {
        let keys: Vec<_> = VALLEY_TEXT.narration.keys().filter(|key| key.starts_with(stem)).collect();
        self.valley.streams.of("small_talk").pick(&keys).into_iter().for_each(|key| self.narrate(key, words));
    }

    fn tell(&mut self, narration: &str, words: &[&str]) {
        let text = level::fill_in_order(narration, words);
        self.talk.lines.push_back(Speech { text, ..Speech::default() });
    }

    fn gesture(&mut self, name: &str) {
        self.valley.events.push(TalkEvent::Gesture { target: self.talk.id.clone(), name: name.to_owned() });
    }

    /// Each list has a line of its own, and so has coming back from one, so that none is left up out of its place.
    fn open_list(&mut self, list: Option<Deed>) {
        let name = match self.talk.who {
            Some(CatRole::Named(cat)) => level::named_cats::all()[cat].name.clone(),
            Some(CatRole::Neighbour(index)) => self.valley.life.neighbours[index].name.clone(),
            Some(CatRole::Kitten(index)) => self.valley.life.family.kittens[index].name.clone(),
            _ => String::new(),
        };
        let coming_back = if self.talk.who.is_some() { "anything_else" } else { "anything_else_in_den" };
        self.narrate(list.as_ref().map_or(coming_back, Deed::name), &[&name]);
        self.talk.list = list;
    }

    fn offers(&self) -> Vec<Deed> {
        let life = &*self.valley.life;
        let from = |bag: &Bag, deed: fn(String) -> Deed| bag.portable().map(|item| deed(item.clone())).collect();
        let mut offers: Vec<_> = match (&self.talk.list, self.talk.who) {
            _ if self.talk.is_ending => return Vec::new(),
            (None, Some(CatRole::Named(cat))) => return self.offers_of(cat),
            (None, Some(CatRole::Kitten(index))) => return self.offers_of_kitten(index),
            (None, Some(CatRole::Neighbour(index))) => return self.offers_of_neighbour(index),
            (None, _) => return self.offers_of_den(),
            (Some(Deed::Gifts), Some(CatRole::Kitten(_))) => self.meals(),
            (Some(Deed::Gifts), _) => from(&life.bag, Deed::Give),
            (Some(Deed::Sales), _) => from(&life.bag, Deed::Sell),
            (Some(Deed::Stores), _) => from(&life.bag, Deed::Store),
            (Some(Deed::Larder), _) => from(&life.larder, Deed::Fetch),
            (Some(Deed::Wares), _) => self.wares().iter().cloned().map(Deed::Buy).collect(),
            (Some(Deed::Lessons), _) => Skill::VARIANTS.iter().copied().map(Deed::Teach).collect(),
            (Some(Deed::Hear), _) => return vec![Deed::Favour, Deed::Later],
            // What cannot be undone comes after the way out, where the focus does not start.
            (Some(Deed::Heirs), _) => return vec![Deed::Back, Deed::CarryOn],
            (Some(Deed::Parting), _) => return vec![Deed::Back, Deed::LeaveColony],
            (Some(_), _) => Vec::new(),
        };
        offers.push(Deed::Back);
        offers
    }

    fn label(&self, deed: &Deed) -> String {
        let life = &*self.valley.life;
        let (subject, count) = match (deed, deed.item(), self.talk.who) {
            (Deed::Fetch(item), ..) => (props::items()[item].title.clone(), life.larder.count(item)),
            (_, Some(item), _) => (props::items()[item].title.clone(), life.bag.count(item)),
            (Deed::Teach(skill), ..) => (VALLEY_TEXT.skills[skill].title.clone(), 0),
            (Deed::Build, ..) => (self.next_upgrade().map_or_else(String::new, |(item, _)| VALLEY_TEXT.item(item)), 0),
            (Deed::Caper, _, Some(CatRole::Named(cat))) => return self.caper_label(cat),
            (.., Some(CatRole::Kitten(index))) => (life.family.kittens[index].name.clone(), 0),
            _ => Default::default(),
        };
        level::fill_in_order(
            &VALLEY_TEXT.answers[deed.name()],
            &[subject, count.to_string(), self.price(deed).to_string()],
        )
    }

    /// The present line. `None` once the talk is over.
    fn speech(&self) -> Option<Speech> {
        let deeds = if self.talk.lines.len() == 1 { self.offers() } else { Vec::new() };
        Some(Speech {
            answers: deeds.iter().map(|deed| self.label(deed)).collect(),
            prices: deeds.iter().map(|deed| self.price(deed)).collect(),
            deeds,
            ..self.talk.lines.front()?.clone()
        })
    }

    /// False if the choice means nothing here.
    fn answer(&mut self, choice: Option<&Choice>) -> bool {
        let deed = match choice {
            Some(Choice::Leave) => {
                self.talk.lines.clear();
                return true;
            }
            Some(Choice::Continue) if self.talk.lines.len() > 1 || self.offers().is_empty() => {
                return self.talk.lines.pop_front().is_some();
            }
            Some(Choice::Answer(index)) if self.talk.lines.len() == 1 => self.offers().get(*index).cloned(),
            // A script may take a favour on without hearing it first.
            Some(Choice::Do(Deed::Favour)) if self.offers().contains(&Deed::Hear) => Some(Deed::Favour),
            Some(Choice::Do(deed)) => self.offers().into_iter().find(|offer| offer == deed),
            _ => None,
        };
        let Some(deed) = deed else { return false };
        let last = std::mem::take(&mut self.talk.lines).pop_back();
        match (&deed, self.talk.who) {
            (Deed::Back, _) => self.open_list(None),
            (Deed::Wares | Deed::Sales | Deed::Follow | Deed::Join, Some(CatRole::Named(cat))) if self.shuns(cat) => {}
            (Deed::Gifts | Deed::Lessons | Deed::Stores | Deed::Larder, _) => self.open_list(Some(deed)),
            (Deed::Wares | Deed::Sales | Deed::Buy(_) | Deed::Sell(_), Some(CatRole::Named(cat))) => {
                self.trade(cat, deed)
            }
            (_, Some(CatRole::Named(cat))) => self.ask(cat, &deed),
            (_, Some(CatRole::Kitten(index))) => self.raise(index, deed),
            (_, Some(CatRole::Neighbour(index))) => self.ask_neighbour(index, &deed),
            _ => self.keep_house(&deed),
        }
        // What was said last stays up while the player browses.
        if self.talk.lines.is_empty() && !self.talk.is_ending {
            self.talk.lines.extend(last);
        }
        true
    }
}
