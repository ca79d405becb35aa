//! Talking to a named cat: greetings, gifts, favours, company and colonies.

use level::{
    Deed,
    residents::{self, Reply, Role},
};

use super::{Scene, WORDS};
use crate::{
    life::{Contest, Happening},
    tuning::LIFE,
};

impl Scene<'_, '_, '_> {
    pub(super) fn reply(&mut self, cat: &str, reply: Reply) {
        self.say(cat, residents::all()[cat].replies.get(&reply).into_iter().flatten());
    }

    pub(super) fn greet(&mut self, cat: &'static str, is_asleep: bool, is_wet: bool) {
        let today = self.affairs.life().now.day();
        if !self.affairs.life().bonds.contains_key(cat) {
            self.affairs.note(Happening::Met, [&residents::all()[cat].name]);
            self.reply(cat, Reply::Hello);
        } else if is_asleep {
            self.reply(cat, Reply::Woken);
        }
        if self.affairs.bond(cat).talked_on.replace(today) != Some(today) {
            self.affairs.please(cat, LIFE.friends.for_a_talk);
        }
        for favour in self.affairs.life().tell(cat) {
            self.say(cat, &favour.answer);
        }
        self.settle_favour(cat);
        self.show_litter(cat);
        if self.talk.lines.is_empty() {
            self.say_a_line(cat, is_wet);
        }
    }

    pub(super) fn offers_of(&self, id: &'static str) -> Vec<Deed> {
        let (life, cat) = (&self.affairs.progress.life, &residents::all()[id]);
        let Some(bond) = life.bonds.get(id) else { return Vec::new() };
        let (has_things, is_trader) = (life.bag.iter().next().is_some(), cat.role == Role::Trader);
        let may_be_recruited =
            cat.replies.contains_key(&Reply::Recruit) && !bond.is_recruited && bond.level() >= LIFE.friends.recruits_at;
        let green = self.affairs.stage.0.thing(&LIFE.festivals.green);
        let is_on_the_green = green.is_some_and(|green| green.at.distance(self.talk.at) < 2.0 * LIFE.festivals.radius);
        let offers = [
            (Deed::Play, cat.role == Role::Host && life.now.festival().is_some() && is_on_the_green),
            (Deed::Wares, is_trader),
            (Deed::Sales, is_trader && has_things),
            (Deed::Join, cat.test.is_some() && life.domains.colony != cat.colony && !life.domains.is_founder()),
            (Deed::Gifts, has_things && bond.gifted_on != Some(life.now.day())),
            (Deed::Favour, bond.favour.is_some() || bond.next_favour(cat).is_some()),
            (Deed::Follow, !bond.follows && !bond.is_on_a_date),
            (Deed::Dismiss, bond.follows || bond.is_on_a_date),
            (Deed::Recruit, may_be_recruited && life.domains.is_founder()),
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
            Deed::Give(item) => self.give(cat, item),
            Deed::Favour => self.offer_a_paw(cat),
            Deed::Join => self.ask_to_join(cat),
            Deed::Follow => self.ask_along(cat),
            Deed::Dismiss => {
                let bond = self.affairs.bond(cat);
                (bond.follows, bond.is_on_a_date, self.talk.is_ending) = (false, false, true);
                self.reply(cat, Reply::Dismiss);
            }
            Deed::Recruit => {
                self.affairs.bond(cat).is_recruited = true;
                self.affairs.note(Happening::Recruited, [&residents::all()[cat].name]);
                self.reply(cat, Reply::Recruit);
            }
            Deed::Play => self.begin_game(),
            _ => self.court(cat, deed),
        }
    }

    fn give(&mut self, id: &'static str, item: &String) {
        let cat = &residents::all()[id];
        let tastes = [(&cat.loves, Reply::Loved), (&cat.likes, Reply::Liked), (&cat.dislikes, Reply::Disliked)];
        let taste = tastes.into_iter().find(|(items, _)| items.contains(item)).map_or(Reply::Plain, |(_, taste)| taste);
        let today = self.affairs.life().now.day();
        self.affairs.life().spend(item, 1);
        let bond = self.affairs.bond(id);
        (bond.gifted_on, bond.is_understood) = (Some(today), bond.is_understood || taste == Reply::Loved);
        self.affairs.please(id, LIFE.friends.gifts[&taste]);
        self.affairs.impress_colony_of(id, LIFE.domains.for_a_gift);
        self.talk.list = None;
        self.reply(id, taste);
    }

    fn offer_a_paw(&mut self, id: &'static str) {
        let (cat, bond) = (&residents::all()[id], self.affairs.bond(id).clone());
        let Some(favour) = cat.favours.get(bond.favours_done) else { return };
        if bond.favour.is_none() {
            self.affairs.bond(id).favour = Some(self.affairs.progress.life.promise(&favour.task));
            self.say(id, &favour.ask);
        } else if !self.settle_favour(id) {
            self.say(id, [&favour.remind]);
        }
    }

    /// True if one was done, and has now been thanked for.
    fn settle_favour(&mut self, id: &'static str) -> bool {
        let (cat, bond) = (&residents::all()[id], self.affairs.bond(id).clone());
        let Some((favour, promise)) = cat.favours.get(bond.favours_done).zip(bond.favour) else { return false };
        if !self.affairs.life().fulfil(id, favour, promise) {
            return false;
        }
        (self.affairs.bond(id).favour, self.affairs.bond(id).favours_done) = (None, bond.favours_done + 1);
        self.affairs.note(Happening::DidFavour, [&cat.name]);
        self.affairs.please(id, LIFE.friends.for_a_favour);
        self.affairs.impress_colony_of(id, LIFE.domains.for_a_favour);
        self.affairs.pay(favour.acorns.into());
        favour.gift.iter().for_each(|item| self.affairs.gain(item, 1));
        self.say(id, &favour.thanks);
        true
    }

    /// A cat of a colony that hates the player does them no service, unless it is a good friend. If so, says so.
    pub(super) fn shuns(&mut self, cat: &str) -> bool {
        let life = &self.affairs.progress.life;
        let colony = life
            .colony_of(cat)
            .filter(|it| life.domains.is_hostile(it) && life.friendship(cat) < LIFE.friends.recruits_at);
        colony
            .inspect(|colony| self.narrate("shunned", &[&residents::all()[cat].name, &LIFE.colonies[*colony].title]))
            .is_some()
    }

    /// A test that has been passed once need not be again.
    fn ask_to_join(&mut self, id: &'static str) {
        let (cat, bond) = (&residents::all()[id], self.affairs.bond(id).clone());
        let Some((test, colony)) = cat.test.as_ref().zip(cat.colony.as_ref()) else { return };
        if bond.has_passed || bond.test.is_some_and(|promise| self.affairs.life().fulfil(id, test, promise)) {
            (self.affairs.bond(id).test, self.affairs.bond(id).has_passed) = (None, true);
            self.affairs.join(colony);
            self.gesture("cheer");
            self.say(id, &test.thanks);
        } else if bond.test.is_some() {
            self.say(id, [&test.remind]);
        } else {
            self.affairs.bond(id).test = Some(self.affairs.progress.life.promise(&test.task));
            self.say(id, &test.ask);
        }
    }

    fn ask_along(&mut self, id: &'static str) {
        let (life, tuning) = (&self.affairs.progress.life, &LIFE.friends);
        if life.friendship(id) < tuning.follows_at[&residents::all()[id].temper] {
            self.reply(id, Reply::TooSoon);
        } else if life.bonds.values().filter(|bond| bond.follows).count() >= tuning.most_companions {
            self.narrate("too_many_friends", &[]);
        } else {
            (self.affairs.bond(id).follows, self.talk.is_ending) = (true, true);
            self.reply(id, Reply::Follow);
        }
    }

    /// The game's clock waits until the talk is over.
    fn begin_game(&mut self) {
        let (Some(game), Some(green)) =
            (self.affairs.life().now.festival(), self.affairs.stage.0.thing(&LIFE.festivals.green))
        else {
            return;
        };
        let contest = Contest::new(game, self.talk.id.clone(), green.at, self.affairs.progress.life.now.day());
        self.affairs.commands.insert_resource(contest);
        let (host, words) = (self.talk.id.clone(), &WORDS.games[&game]);
        self.talk.is_ending = true;
        self.reply(host.as_str(), Reply::Festival);
        self.narrate("game_rules", &[&words.title, &words.rules]);
    }

    pub(super) fn hear_verdict(&mut self, host: &'static str, has_won: bool) {
        self.talk.is_ending = true;
        self.reply(host, if has_won { Reply::Won } else { Reply::Lost });
    }
}
