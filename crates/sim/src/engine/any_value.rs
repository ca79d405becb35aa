//! A value of a type that only some feature knows. Events, snapshots and saves are made of these.

use std::{any::Any, fmt};

use serde::{Serialize, Serializer};

/// Plain data of any type.
pub trait Value: Any + fmt::Debug + Send + Sync {
    fn boxed(&self) -> Box<dyn Value>;
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + fmt::Debug + Send + Sync + Clone + PartialEq> Value for T {
    fn boxed(&self) -> Box<dyn Value> {
        Box::new(self.clone())
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

pub(crate) struct AnyValue {
    value: Box<dyn Value>,
    as_written: fn(&dyn Any) -> &dyn erased_serde::Serialize,
}

impl AnyValue {
    pub fn new<T: Value + Serialize>(value: T) -> Self {
        Self { value: Box::new(value), as_written: |value| value.downcast_ref::<T>().expect("its type never changes") }
    }

    /// One that is written as nothing.
    pub fn unwritten(value: impl Value) -> Self {
        Self { value: Box::new(value), as_written: |_| &() }
    }

    pub fn get<T: Any>(&self) -> Option<&T> {
        (&*self.value as &dyn Any).downcast_ref()
    }

    pub fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        (&mut *self.value as &mut dyn Any).downcast_mut()
    }
}

impl Clone for AnyValue {
    fn clone(&self) -> Self {
        Self { value: (*self.value).boxed(), ..*self }
    }
}

impl PartialEq for AnyValue {
    fn eq(&self, other: &Self) -> bool {
        (*self.value).equals(&*other.value)
    }
}

impl fmt::Debug for AnyValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(out)
    }
}

impl Serialize for AnyValue {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (self.as_written)(&*self.value).serialize(out)
    }
}

/// Writes the fields of all the values as those of one struct.
pub(super) struct Merged<'a>(pub &'a [AnyValue]);

impl Serialize for Merged<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Pair<'a> {
            #[serde(flatten)]
            first: &'a AnyValue,
            #[serde(flatten)]
            rest: &'a dyn erased_serde::Serialize,
        }
        match self.0.split_first() {
            Some((first, rest)) => Pair { first, rest: &Merged(rest) }.serialize(out),
            None => out.serialize_unit(),
        }
    }
}
