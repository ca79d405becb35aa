//! Queries that list things in the same order on every machine.
//!
//! Bevy finds a query's archetypes in a hash map, whose order differs between 32 and 64 bits. That order would decide
//! which of two cats is told of first, or rolls first. Bevy skips the map when a query requires no component, so these
//! hide what they require inside an `AnyOf` and an `Or` of one. Archetypes then come in the order in which they were made.
#![expect(clippy::disallowed_types, clippy::disallowed_methods, reason = "this is what the rest uses in their place")]

use bevy_ecs::{
    entity::EntityEquivalent,
    prelude::*,
    query::{
        IterQueryData, QueryEntityError, QueryFilter, QueryIter, ROQueryItem, ReadOnlyQueryData, ReleaseStateQueryData,
    },
    system::SystemParam,
};

/// Its methods are those of Bevy's `Query`.
#[derive(SystemParam)]
pub(crate) struct OrderedQuery<'w, 's, D: IterQueryData + 'static, F: QueryFilter + 'static = ()>(
    Query<'w, 's, AnyOf<(D,)>, Or<(F,)>>,
);

/// Takes each item out of its `AnyOf`.
#[derive(Clone)]
pub(crate) struct Items<I>(I);

impl<T, I: Iterator<Item = (Option<T>,)>> Iterator for Items<I> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.next().map(only)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

fn only<T>((item,): (Option<T>,)) -> T {
    item.expect("an `AnyOf` of one has that one")
}

impl<'s, D: IterQueryData, F: QueryFilter> OrderedQuery<'_, 's, D, F> {
    pub fn iter(&self) -> Items<QueryIter<'_, 's, AnyOf<(D::ReadOnly,)>, Or<(F,)>>> {
        Items(self.0.iter())
    }

    pub fn iter_mut(&mut self) -> Items<QueryIter<'_, 's, AnyOf<(D,)>, Or<(F,)>>> {
        Items(self.0.iter_mut())
    }

    pub fn iter_many<E: EntityEquivalent>(
        &self,
        entities: impl IntoIterator<Item = E>,
    ) -> impl Iterator<Item = ROQueryItem<'_, 's, D>> {
        entities.into_iter().filter_map(|entity| self.get(entity.entity()).ok())
    }

    pub fn get(&self, entity: Entity) -> Result<ROQueryItem<'_, 's, D>, QueryEntityError> {
        self.0.get(entity).map(only)
    }

    pub fn get_mut(&mut self, entity: Entity) -> Result<D::Item<'_, 's>, QueryEntityError> {
        self.0.get_mut(entity).map(only)
    }

    pub fn get_many_mut<const N: usize>(
        &mut self,
        entities: [Entity; N],
    ) -> Result<[D::Item<'_, 's>; N], QueryEntityError> {
        Ok(self.0.get_many_mut(entities)?.map(only))
    }

    pub fn contains(&self, entity: Entity) -> bool {
        self.0.contains(entity)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'a, 's, D: IterQueryData, F: QueryFilter> IntoIterator for &'a OrderedQuery<'_, 's, D, F> {
    type Item = ROQueryItem<'a, 's, D>;
    type IntoIter = Items<QueryIter<'a, 's, AnyOf<(D::ReadOnly,)>, Or<(F,)>>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, 's, D: IterQueryData, F: QueryFilter> IntoIterator for &'a mut OrderedQuery<'_, 's, D, F> {
    type Item = D::Item<'a, 's>;
    type IntoIter = Items<QueryIter<'a, 's, AnyOf<(D,)>, Or<(F,)>>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

/// The same for code that has the whole world.
pub(crate) fn all_in<D: ReadOnlyQueryData + ReleaseStateQueryData, F: QueryFilter>(
    world: &World,
) -> Vec<D::Item<'_, 'static>> {
    let Some(mut query) = world.try_query_filtered::<AnyOf<(D,)>, Or<(F,)>>() else { return Vec::new() };
    Items(query.iter(world)).map(D::release_state).collect()
}

#[cfg(test)]
mod tests {
    use bevy_ecs::{entity_disabling::Disabled, system::RunSystemOnce};

    use super::*;

    #[derive(Component)]
    struct Number(u8);

    #[derive(Component)]
    struct Mark<const BIT: u8>;

    /// Sixteen numbers, each in an archetype of its own.
    fn world() -> World {
        let mut world = World::new();
        for number in 0..16 {
            let mut thing = world.spawn(Number(number));
            (number & 8 > 0).then(|| thing.insert(Mark::<8>));
            (number & 4 > 0).then(|| thing.insert(Mark::<4>));
            (number & 2 > 0).then(|| thing.insert(Mark::<2>));
            (number & 1 > 0).then(|| thing.insert(Mark::<1>));
        }
        world
    }

    fn numbers<'a>(all: impl IntoIterator<Item = &'a Number>) -> Vec<u8> {
        all.into_iter().map(|number| number.0).collect()
    }

    #[test]
    fn archetypes_come_in_the_order_in_which_they_were_made() {
        let (mut world, in_order) = (world(), Vec::from_iter(0..16));
        let changed = |all: OrderedQuery<&Number, Changed<Number>>| numbers(&all);
        assert_eq!(world.run_system_once(changed).unwrap(), in_order);
        assert_eq!(numbers(all_in::<&Number, ()>(&world)), in_order);
        // When this fails, Bevy's own query may do.
        assert_ne!(world.run_system_once(|all: Query<&Number>| numbers(all)).unwrap(), in_order);
    }

    #[test]
    fn filters_hold_and_sleepers_are_left_out_unless_they_are_allowed() {
        let mut world = world();
        world.spawn((Number(99), Disabled));
        type Low = (Without<Mark<8>>, Without<Mark<4>>, Without<Mark<2>>);
        assert_eq!(numbers(all_in::<&Number, Low>(&world)), [0, 1]);
        assert_eq!(numbers(all_in::<&Number, (Low, Allow<Disabled>)>(&world)), [0, 1, 99]);
    }
}
