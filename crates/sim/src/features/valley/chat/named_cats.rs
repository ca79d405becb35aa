//! Talking to a named cat: greetings, gifts, favours, company and colonies.

use level::named_cats::{self, Favour, Reply, Role, Task};

use super::{ChatTurn, words::VALLEY_TEXT};
use crate::{
    engine::hash_of,
    features::valley::{Perk, ValleyEvent, festival::FestivalGame, journal::EntryKind, tuning::VALLEY},
    player::Deed,
};

impl ChatTurn<'_, '_, '_> {
    pub(super) fn reply(&mut self, cat: &str, reply: Reply) {
        self.say(cat, named_cats::all()[cat].replies.get(&reply).into_iter().flatten());
    }

    pub(super) fn greet(&mut self, cat: &'static str, is_asleep: bool, is_wet: bool) {
        let today = self.valley.life.now.day();
        if !self.valley.life.bonds.contains_key(cat) {
            self.valley.note(EntryKind::Met, [&named_cats::all()[cat].name]);
            self.reply(cat, Reply::Hello);
        } else if is_asleep {
            self.reply(cat, Reply::Woken);
        }
        if self.valley.bond(cat).talked_on.replace(today) != Some(today) {
            self.valley.change_friendship(cat, VALLEY.friends.for_a_talk);
        }
        for favour in self.valley.life.tell(cat) {
            self.say(cat, &favour.answer);
        }
        self.settle_favour(cat);
        self.show_litter(cat);
        self.greet_at_scene(cat);
        if self.talk.lines.is_empty() {
            self.say_a_line(cat, is_wet);
        }
    }

    pub(super) fn offers_of(&self, id: &'static str) -> Vec<Deed> {
        let (life, cat) = (&*self.valley.life, &named_cats::all()[id]);
        let Some(bond) = life.bonds.get(id) else { return Vec::new() };
        let (has_things, is_trader) = (life.bag.iter().next().is_some(), cat.role == Role::Trader);
        let may_be_recruited = cat.replies.contains_key(&Reply::Recruit)
            && !bond.is_recruited
            && bond.level() >= VALLEY.friends.recruits_at;
        let may_move_in = self.valley.places.town_square.is_some()
            && cat.replies.contains_key(&Reply::Recruit)
            && bond.level() >= VALLEY.friends.friend_at
            && life.family.mate.as_deref() != Some(id);
        let green = self.valley.level.thing(&VALLEY.festivals.green);
        let is_on_the_green =
            green.is_some_and(|green| green.at.distance(self.talk.at) < 2.0 * VALLEY.festivals.radius);
        let offers = [
            (Deed::Caper, self.open_scene(id).is_some()),
            (Deed::Play, cat.role == Role::Host && life.now.festival().is_some() && is_on_the_green),
            (Deed::Wares, is_trader),
            (Deed::Sales, is_trader && has_things),
            (Deed::Join, cat.test.is_some() && life.colonies.colony != cat.colony && !life.colonies.is_founder()),
            (Deed::Gifts, has_things && bond.gifted_on != Some(life.now.day())),
            (Deed::Hear, bond.favour.is_some() || bond.next_favour(cat).is_some()),
            (Deed::Follow, !bond.follows && !bond.is_on_a_date),
            (Deed::Dismiss, bond.follows || bond.is_on_a_date),
            (Deed::Recruit, may_be_recruited && life.colonies.is_founder()),
            (Deed::MoveIn, may_move_in && !bond.lives_in_town),
            (Deed::MoveOut, bond.lives_in_town),
        ];
        offers
            .into_iter()
            .chain(self.courtship(id, bond))
            .filter(|(_, is_offered)| *is_offered)
            .map(|(deed, _)| deed)
            .collect()
    }

    pub(super) fn ask(&mut self, cat: &'static str, deed: &Deed) {
        match deed {
            Deed::Give(item) => self.hand_over(cat, item),
            Deed::Caper => self.join_caper(cat),
            Deed::Hear => self.hear_favour(cat),
            Deed::Favour => self.take_on_favour(cat),
            Deed::Later => {
                self.talk.list = None;
                self.narrate("put_off", &[&named_cats::all()[cat].name]);
            }
            Deed::Join => self.ask_to_join(cat),
            Deed::Follow => self.ask_along(cat),
            Deed::Dismiss => {
                let bond = self.valley.bond(cat);
                (bond.follows, bond.is_on_a_date, self.talk.is_ending) = (false, false, true);
                self.reply(cat, Reply::Dismiss);
            }
            Deed::Recruit => {
                self.valley.bond(cat).is_recruited = true;
                self.valley.note(EntryKind::Recruited, [&named_cats::all()[cat].name]);
                self.reply(cat, Reply::Recruit);
            }
            Deed::MoveIn | Deed::MoveOut => {
                self.valley.bond(cat).lives_in_town = *deed == Deed::MoveIn;
                self.narrate(deed.name(), &[&named_cats::all()[cat].name]);
            }
            Deed::Play => self.begin_game(),
            _ => self.court(cat, deed),
        }
    }

    /// What the cat has asked for goes to its test or its favour, and is not wasted as a gift.
    fn hand_over(&mut self, id: &'static str, item: &String) {
        let asks_for_it = |favour: &Favour| matches!(&favour.task, Task::Bring { bring, .. } if bring == item);
        let (cat, bond) = (&named_cats::all()[id], self.valley.bond(id).clone());
        if bond.test.and(cat.test.as_ref()).is_some_and(asks_for_it) && self.offers_of(id).contains(&Deed::Join) {
            self.ask_to_join(id);
        } else if bond.favour.and(cat.favours.get(bond.favours_done)).is_some_and(asks_for_it) {
            self.hear_favour(id);
        } else {
            self.give(id, item);
        }
        self.talk.list = None;
    }

    fn give(&mut self, id: &'static str, item: &String) {
        let cat = &named_cats::all()[id];
        let tastes = [(&cat.loves, Reply::Loved), (&cat.likes, Reply::Liked), (&cat.dislikes, Reply::Disliked)];
        let taste = tastes.into_iter().find(|(items, _)| items.contains(item)).map_or(Reply::Plain, |(_, taste)| taste);
        let today = self.valley.life.now.day();
        self.valley.life.spend(item, 1);
        self.valley.events.push(ValleyEvent::Gave { target: id.into(), item: item.clone() });
        let bond = self.valley.bond(id);
        (bond.gifted_on, bond.is_understood) = (Some(today), bond.is_understood || taste == Reply::Loved);
        self.valley.change_friendship(id, VALLEY.friends.gifts[&taste]);
        self.valley.impress_colony_of(id, VALLEY.territory.for_a_gift);
        // A gift is a daily thing, so after the first of each sort, its own words come only now and then.
        let words = cat.replies.get(&taste).and_then(|lines| lines.first()).map_or(0, |line| hash_of(line) as u16);
        if self.valley.bond(id).heard.insert(words) || today.is_multiple_of(VALLEY.friends.days_between_thanks) {
            self.reply(id, taste);
        } else {
            self.narrate_one_of(&format!("{taste:?}_").to_lowercase(), &[&cat.name, &VALLEY_TEXT.item(item)]);
        }
    }

    fn hear_favour(&mut self, id: &'static str) {
        let (cat, bond) = (&named_cats::all()[id], self.valley.bond(id).clone());
        let Some(favour) = cat.favours.get(bond.favours_done) else { return };
        if bond.favour.is_none() {
            self.talk.list = Some(Deed::Hear);
            self.say(id, &favour.ask);
        } else if !self.settle_favour(id) {
            self.say(id, [&favour.remind]);
        }
    }

    fn take_on_favour(&mut self, id: &'static str) {
        let has_heard = self.talk.list.is_some();
        if !has_heard {
            self.hear_favour(id);
        }
        let Some(favour) = self.next_favour(id).filter(|_| self.talk.list.take().is_some()) else { return };
        self.valley.bond(id).favour = Some(self.valley.life.promise(&favour.task));
        self.valley.life.tracked = Some(id.to_owned());
        if has_heard {
            self.gesture("cheer");
            self.narrate("promised", &[&named_cats::all()[id].name]);
        }
    }

    pub(super) fn next_favour(&self, id: &str) -> Option<&'static Favour> {
        self.valley.life.bonds.get(id)?.next_favour(&named_cats::all()[id])
    }

    /// True if one was done, and has now been thanked for.
    fn settle_favour(&mut self, id: &'static str) -> bool {
        let (cat, bond) = (&named_cats::all()[id], self.valley.bond(id).clone());
        let Some((favour, promise)) = cat.favours.get(bond.favours_done).zip(bond.favour) else { return false };
        if !self.valley.life.fulfil(id, favour, promise) {
            return false;
        }
        (self.valley.bond(id).favour, self.valley.bond(id).favours_done) = (None, bond.favours_done + 1);
        self.valley.note(EntryKind::DidFavour, [&cat.name]);
        self.valley.change_friendship(id, VALLEY.friends.for_a_favour);
        self.valley.impress_colony_of(id, VALLEY.territory.for_a_favour);
        self.valley.pay(favour.acorns.into());
        favour.gift.iter().for_each(|item| self.valley.gain(item, 1));
        self.say(id, &favour.thanks);
        true
    }

    /// A cat of a colony that hates the player does them no service, unless it is a good friend. If so, says so.
    pub(super) fn shuns(&mut self, cat: &str) -> bool {
        let life = &*self.valley.life;
        let colony = life
            .colony_of(cat)
            .filter(|it| life.colonies.is_hostile(it) && life.friendship(cat) < VALLEY.friends.recruits_at);
        colony
            .inspect(|colony| self.narrate("shunned", &[&named_cats::all()[cat].name, &VALLEY.colonies[*colony].title]))
            .is_some()
    }

    /// A test that has been passed once need not be again.
    fn ask_to_join(&mut self, id: &'static str) {
        let (cat, bond) = (&named_cats::all()[id], self.valley.bond(id).clone());
        let Some((test, colony)) = cat.test.as_ref().zip(cat.colony.as_ref()) else { return };
        if bond.has_passed || bond.test.is_some_and(|promise| self.valley.life.fulfil(id, test, promise)) {
            (self.valley.bond(id).test, self.valley.bond(id).has_passed) = (None, true);
            self.valley.join(colony);
            self.gesture("cheer");
            self.say(id, &test.thanks);
        } else if bond.test.is_some() {
            self.say(id, [&test.remind]);
        } else {
            self.valley.bond(id).test = Some(self.valley.life.promise(&test.task));
            self.say(id, &test.ask);
        }
    }

    pub(super) fn has_room_for_company(&self) -> bool {
        let life = &*self.valley.life;
        life.companions() < VALLEY.friends.most_companions + usize::from(life.skills.has(Perk::ThirdCompanion))
    }

    fn ask_along(&mut self, id: &'static str) {
        let (life, tuning) = (&*self.valley.life, &VALLEY.friends);
        if life.friendship(id) < tuning.follows_at[&named_cats::all()[id].temper] {
            self.reply(id, Reply::TooSoon);
        } else if !self.has_room_for_company() {
            self.narrate("too_many_friends", &[]);
        } else {
            (self.valley.bond(id).follows, self.talk.is_ending) = (true, true);
            self.reply(id, Reply::Follow);
        }
    }

    /// The game's clock waits until the talk is over.
    fn begin_game(&mut self) {
        let (Some(game), Some(green)) =
            (self.valley.life.now.festival(), self.valley.level.thing(&VALLEY.festivals.green))
        else {
            return;
        };
        let contest = FestivalGame::new(game, self.talk.id.clone(), green.at, self.valley.life.now.day());
        self.valley.commands.insert_resource(contest);
        let (host, words) = (self.talk.id.clone(), &VALLEY_TEXT.games[&game]);
        self.talk.is_ending = true;
        self.reply(host.as_str(), Reply::Festival);
        self.narrate("game_rules", &[&words.title, &words.rules]);
    }

    pub(super) fn hear_verdict(&mut self, host: &'static str, has_won: bool) {
        self.talk.is_ending = true;
        self.reply(host, if has_won { Reply::Won } else { Reply::Lost });
    }
}
