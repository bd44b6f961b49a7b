use crate::support::seeded;
use itertools::Itertools;
use proptest::prelude::*;
use shapeproof::linear::negative_vector;
use shapeproof::number::{NoAssumptions, Rational, Value};

type Matrix = Vec<Vec<Value>>;

fn integers(rows: &[&[i64]]) -> Matrix {
    rows.iter()
        .map(|row| row.iter().map(|&entry| entry.into()).collect())
        .collect()
}

fn power(top: i64, bottom: i64) -> Value {
    Value::power_of_n(Rational::new(top, bottom).into())
}

fn is_negative(value: &Value) -> bool {
    value.sign(&NoAssumptions).unwrap().is_lt()
}

/// Whether the matrix is PSD. A negative vector is put to the test.
fn is_psd(matrix: &Matrix) -> bool {
    let Some(x) = negative_vector(matrix).unwrap() else {
        return true;
    };
    let pairs = (0..x.len()).cartesian_product(0..x.len());
    assert!(is_negative(
        &pairs.map(|(i, j)| &x[i] * &matrix[i][j] * &x[j]).sum()
    ));
    false
}

fn determinant(matrix: &Matrix, rows: &[usize], columns: &[usize]) -> Value {
    let Some((&row, rows)) = rows.split_first() else {
        return Value::ONE;
    };
    let term = |at: usize| {
        let minor = determinant(matrix, rows, &[&columns[..at], &columns[at + 1..]].concat());
        &matrix[row][columns[at]] * minor * Value::from(if at.is_multiple_of(2) { 1 } else { -1 })
    };
    (0..columns.len()).map(term).sum()
}

fn no_principal_minor_is_negative(matrix: &Matrix) -> bool {
    !(0..matrix.len())
        .powerset()
        .any(|rows| is_negative(&determinant(matrix, &rows, &rows)))
}

/// A Gram matrix of low rank, in which one entry may then be disturbed.
fn nearly_gram(
    entry: impl Strategy<Value = Value> + Clone,
    size: usize,
) -> impl Strategy<Value = Matrix> {
    let vectors = (1..4_usize).prop_flat_map({
        let entry = entry.clone();
        move |rank| prop::collection::vec(prop::collection::vec(entry.clone(), rank), size)
    });
    (vectors, prop::option::of((0..size, 0..size, entry))).prop_map(|(vectors, change)| {
        let dot = |a: &Vec<Value>, b: &Vec<Value>| a.iter().zip(b).map(|(a, b)| a * b).sum();
        let mut matrix: Matrix = vectors
            .iter()
            .map(|a| vectors.iter().map(|b| dot(a, b)).collect())
            .collect();
        if let Some((i, j, change)) = change {
            matrix[i][j] += change;
            matrix[j][i] = matrix[i][j].clone();
        }
        matrix
    })
}

fn functions_of_n() -> Vec<Value> {
    let root = |number: i64| Value::from(number).sqrt(&NoAssumptions).unwrap();
    let ratio = (power(1, 1) - Value::ONE).recip().unwrap();
    vec![
        Value::ZERO,
        1.into(),
        (-2).into(),
        root(2),
        root(3) - root(2),
        power(1, 3),
        -power(-1, 2),
        power(1, 2) - root(2),
        ratio,
    ]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn rational_matrices_agree_with_their_minors(
        small in nearly_gram((-2..=2_i64, 1..3_i64).prop_map(|(a, b)| Rational::new(a, b).into()), 5),
        words in nearly_gram((-1_i64 << 30..1 << 30).prop_map(Value::from), 5),
        big in nearly_gram(any::<i64>().prop_map(Value::from), 5),
    ) {
        for matrix in [small, words, big] {
            prop_assert_eq!(is_psd(&matrix), no_principal_minor_is_negative(&matrix));
        }
    }

    #[test]
    fn powers_that_belong_to_the_rows_change_no_answer(
        rational in nearly_gram((-2..=2_i64).prop_map(Value::from), 4),
        levels in prop::array::uniform4(-3..=3_i64),
    ) {
        let entry = |i: usize, j: usize| &rational[i][j] * power(levels[i] + levels[j], 3);
        let matrix = (0..4).map(|i| (0..4).map(|j| entry(i, j)).collect()).collect();
        prop_assert_eq!(is_psd(&matrix), no_principal_minor_is_negative(&rational));
    }

    #[test]
    fn functions_of_n_agree_with_their_minors(matrix in nearly_gram(prop::sample::select(functions_of_n()), 3)) {
        prop_assert_eq!(is_psd(&matrix), no_principal_minor_is_negative(&matrix));
    }
}

#[test]
fn a_zero_pivot_needs_a_zero_row() {
    assert!(!is_psd(&integers(&[&[0, 1], &[1, 0]])));
    assert!(!is_psd(&integers(&[&[0, 1], &[1, 5]])));
    assert!(!is_psd(&integers(&[&[0, 0, 0], &[0, 1, 2], &[0, 2, 1]])));
    assert!(is_psd(&integers(&[&[0, 0, 0], &[0, 2, 1], &[0, 1, 2]])));
    assert!(is_psd(&Vec::new()));
}

#[test]
fn a_lower_order_term_can_decide() {
    let matrix = |last: Value| {
        vec![
            vec![Value::ONE, power(1, 2)],
            vec![power(1, 2), power(1, 1) + last],
        ]
    };
    assert!(is_psd(&matrix(power(-5, 1))));
    assert!(is_psd(&matrix(Value::ZERO)));
    assert!(!is_psd(&matrix(-power(-5, 1))));
}

#[test]
fn one_wrong_entry_is_found_in_a_large_matrix_of_low_rank() {
    let vector = |i: i64| {
        (1..=8)
            .map(|k| (i * i * k + i * k * k * k + i % (k + 1)) % 201 - 100)
            .collect_vec()
    };
    let vectors = (0..300).map(vector).collect_vec();
    let dot = |a: &[i64], b: &[i64]| Value::from(a.iter().zip(b).map(|(a, b)| a * b).sum::<i64>());
    let mut matrix: Matrix = vectors
        .iter()
        .map(|a| vectors.iter().map(|b| dot(a, b)).collect())
        .collect();
    assert!(is_psd(&matrix));
    matrix[250][299] += Value::ONE;
    matrix[299][250] += Value::ONE;
    assert!(!is_psd(&matrix));
}
