//! The macro that declares a struct of properties.

/// Declares a struct whose fields are properties: `name: Type = default => Property,`. A field for
/// an [`OtherForm`](crate::effect::schema::OtherForm) of the same key goes before the arrow, after a semicolon.
#[macro_export]
macro_rules! record {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $(
                $(#[doc = $doc:literal])+ $field:ident: $type:ty = $default:expr
                $(; $(#[doc = $other_doc:literal])+ $other:ident: $other_type:ty)?
                => $property:expr,
            )*
        }
    ) => {
        $crate::growing! {
            $(#[$meta])*
            #[derive(Clone, Debug, PartialEq)]
            pub struct $name {
                $(
                    $(#[doc = $doc])+ pub $field: $type,
                    $($(#[doc = $other_doc])+ pub $other: $other_type,)?
                )*
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default, $($other: Default::default(),)?)* }
            }
        }

        $crate::packed_fields!($name { $($field: $type, $($other: $other_type,)?)* });

        impl $crate::effect::schema::bounded::Bounded for $name {
            fn is_within(&self, _: &[f64; 2]) -> bool {
                true $(&& {
                    let bounds = &const { $property.bounds };
                    $(if self.$other != <$other_type>::default() { self.$other.is_within(bounds) } else)? {
                        self.$field.is_within(bounds)
                    }
                })*
            }
        }

        impl $crate::effect::schema::Record for $name {
            fn properties(&self) -> &'static [Property] {
                const TABLE: &[Property] =
                    &[$($property.of_field(stringify!($field), concat!($($doc),+)),)*];
                TABLE
            }

            fn slots(&mut self) -> Vec<$crate::effect::schema::Slot<'_>> {
                vec![$($crate::slot!(self.$field $(, self.$other)?),)*]
            }

            fn changed(&self) -> Vec<bool> {
                let defaults = Self::default();
                vec![$(self.$field != defaults.$field $(|| self.$other != defaults.$other)?,)*]
            }

            fn reset(&mut self, index: usize) {
                let resets: &[fn(&mut Self)] = &[$(|it| {
                    it.$field = Self::default().$field;
                    $(it.$other = Default::default();)?
                },)*];
                resets[index](self);
            }
        }
    };
}

/// The slot of one field, or of a field and its [`OtherForm`](crate::effect::schema::OtherForm).
#[doc(hidden)]
#[macro_export]
macro_rules! slot {
    ($field:expr) => {
        $crate::effect::schema::AsSlot::as_slot(&mut $field)
    };
    ($number:expr, $other:expr) => {
        $crate::effect::schema::OtherForm::as_slot_with(&mut $other, &mut $number)
    };
}

/// Marks a struct that later releases may add fields to. A `cfg_attr` inside [`record!`] would ask
/// about the features of whichever crate calls that.
#[cfg(not(feature = "exhaustive"))]
#[doc(hidden)]
#[macro_export]
macro_rules! growing {
    ($item:item) => {
        #[non_exhaustive]
        $item
    };
}

#[cfg(feature = "exhaustive")]
#[doc(hidden)]
#[macro_export]
macro_rules! growing {
    ($item:item) => {
        $item
    };
}

pub use crate::record;
