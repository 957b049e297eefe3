//! Enums whose variants have a fixed spelling.

/// Declares a public enum with each variant's spelling, and any others that are read as it. It gets `name` and `from_name`.
#[macro_export]
macro_rules! spelled {
    ($(#[$meta:meta])* pub enum $type:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $name:literal $(| $other:literal)*,)+
    }) => {
        $(#[$meta])*
        pub enum $type {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $type {
            /// Its usual spelling.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// The variant with this exact spelling.
            #[inline]
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name $(| $other)* => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    };
}
