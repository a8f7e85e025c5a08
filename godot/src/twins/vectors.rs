//! Packed vectors as Igra's, which always have three coordinates.

use super::*;

pub fn widen_all(vectors: &Vectors) -> Vec<Vec3> {
    vectors.as_slice().iter().map(|&vector| widen(vector)).collect()
}

pub fn packed(vectors: impl IntoIterator<Item = Vec3>) -> Vectors {
    Vec::from_iter(vectors.into_iter().map(narrow)).as_slice().into()
}

/// For queries, in which Igra would take a bad vector for a miss.
pub fn finite(argument: &str, vector: Vector) -> Result<Vec3> {
    ensure!(vector.is_finite(), "`{argument}` is not finite");
    Ok(widen(vector))
}

pub fn all_finite(argument: &str, vectors: &Vectors) -> Result<Vec<Vec3>> {
    match vectors.as_slice().iter().position(|vector| !vector.is_finite()) {
        Some(index) => bail!("`{argument}[{index}]` is not finite"),
        None => Ok(widen_all(vectors)),
    }
}

/// The start and the end of each query of a batch.
pub fn finite_pairs(from: &Vectors, to: &Vectors) -> Result<impl Iterator<Item = (Vec3, Vec3)>> {
    same_size(["from", "to"], [from.len(), to.len()])?;
    Ok(all_finite("from", from)?.into_iter().zip(all_finite("to", to)?))
}

pub fn global_transform(node: &Gd<Spatial>) -> Affine3A {
    affine(node.get_global_transform())
}
