//! Directions in space.

pub fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn normalised(vector: [f64; 3]) -> [f64; 3] {
    let length = dot(vector, vector).sqrt().max(1e-300);
    vector.map(|x| x / length)
}

pub fn unit_normal(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    normalised([(1, 2), (2, 0), (0, 1)].map(|(j, k)| a[j] * b[k] - a[k] * b[j]))
}
