//! The forms of the arithmetic operators that follow from their forms on references.

/// Derives the by-value and assigning forms of an operator from its form on two references.
macro_rules! forward_operator {
    ([$($generic:tt)*] $type:ty, $trait:ident $method:ident) => {
        impl<$($generic)*> std::ops::$trait<$type> for $type {
            type Output = $type;
            #[inline]
            fn $method(self, other: $type) -> $type {
                std::ops::$trait::$method(&self, &other)
            }
        }
        impl<$($generic)*> std::ops::$trait<&$type> for $type {
            type Output = $type;
            #[inline]
            fn $method(self, other: &$type) -> $type {
                std::ops::$trait::$method(&self, other)
            }
        }
        impl<$($generic)*> std::ops::$trait<$type> for &$type {
            type Output = $type;
            #[inline]
            fn $method(self, other: $type) -> $type {
                std::ops::$trait::$method(self, &other)
            }
        }
    };
    (assign [$($generic:tt)*] $type:ty, $trait:ident $method:ident, $assign:ident $assign_method:ident) => {
        $crate::number::operators::forward_operator!([$($generic)*] $type, $trait $method);
        impl<$($generic)*> std::ops::$assign<&$type> for $type {
            #[inline]
            fn $assign_method(&mut self, other: &$type) {
                *self = std::ops::$trait::$method(&*self, other);
            }
        }
        impl<$($generic)*> std::ops::$assign<$type> for $type {
            #[inline]
            fn $assign_method(&mut self, other: $type) {
                *self = std::ops::$trait::$method(&*self, &other);
            }
        }
    };
}

/// Completes a ring's operators from `+`, `-`, `*` and negation on references.
macro_rules! ring_operators {
    ([$($generic:tt)*] $type:ty) => {
        $crate::number::operators::forward_operator!(assign [$($generic)*] $type, Add add, AddAssign add_assign);
        $crate::number::operators::forward_operator!(assign [$($generic)*] $type, Sub sub, SubAssign sub_assign);
        $crate::number::operators::forward_operator!(assign [$($generic)*] $type, Mul mul, MulAssign mul_assign);
        impl<$($generic)*> std::ops::Neg for $type {
            type Output = $type;
            fn neg(self) -> $type {
                -&self
            }
        }
        impl<$($generic)*> std::iter::Sum for $type {
            fn sum<I: Iterator<Item = $type>>(terms: I) -> $type {
                // A balanced tree keeps a long sum of distinct terms from being quadratic.
                itertools::Itertools::tree_reduce(terms, |a, b| a + b).unwrap_or_default()
            }
        }
        impl<$($generic)*> std::iter::Product for $type {
            fn product<I: Iterator<Item = $type>>(factors: I) -> $type {
                itertools::Itertools::tree_reduce(factors, |a, b| a * b).unwrap_or_else(|| 1.into())
            }
        }
    };
}

pub(super) use {forward_operator, ring_operators};
