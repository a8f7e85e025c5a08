use igra::random::Random;
use igra::save::{BitVector, SetOperation};

fn any_bits(random: &mut Random) -> (BitVector, Vec<bool>) {
    let length = if random.below(3) == 0 { 64 * random.below(4) } else { random.below(260) };
    let model: Vec<bool> = (0..length).map(|_| random.below(2) == 0).collect();
    let mut bits = BitVector::new(length).unwrap();
    bits.set_many(&ones(&model), true).unwrap();
    (bits, model)
}

fn ones(model: &[bool]) -> Vec<u32> {
    (0..).zip(model).filter(|(_, set)| **set).map(|(index, _)| index).collect()
}

#[test]
fn every_operation_agrees_with_a_list_of_bools() {
    for seed in 0..3000 {
        let random = &mut Random::new(seed);
        let (mut bits, mut model) = any_bits(random);
        for _ in 0..5 {
            let ((other, theirs), value) = (any_bits(random), random.below(2) == 0);
            let has = |model: &[bool], index: i64| usize::try_from(index).is_ok_and(|at| model.get(at) == Some(&true));
            let common = ones(&model).into_iter().filter(|&index| has(&theirs, index.into())).count();
            assert_eq!(bits.count_common(&other) as usize, common);
            match random.below(11) {
                0 => (bits.fill(value), model.fill(value)).0,
                1 => (bits.invert(), model.iter_mut().for_each(|bit| *bit = !*bit)).0,
                2 => (bits.resize(other.length()).unwrap(), model.resize(theirs.len(), false)).0,
                3 => {
                    let index = random.below(bits.length() + 1);
                    assert_eq!(bits.set(index, value).is_ok(), index < bits.length());
                    model.get_mut(index as usize).into_iter().for_each(|bit| *bit = value);
                }
                choice @ 4..8 => {
                    use SetOperation::*;
                    let operation = [Union, Intersection, Difference, SymmetricDifference][choice as usize - 4];
                    bits.combine(&other, operation).unwrap();
                    let pairs = (0..model.len().max(theirs.len()) as i64).map(|at| (has(&model, at), has(&theirs, at)));
                    model = pairs.map(|(a, b)| [a | b, a & b, a & !b, a ^ b][choice as usize - 4]).collect();
                }
                _ => {
                    let near = random.below(301) as i32 - 150;
                    let distance = [near, near, near / 64 * 64, i32::MIN, i32::MAX][random.below(5) as usize];
                    bits.shift(distance);
                    model = (0..model.len() as i64).map(|at| has(&model, at - i64::from(distance))).collect();
                }
            }
            assert!((0..bits.length()).map(|index| bits.get(index).unwrap()).eq(model.iter().copied()), "{seed}");
            assert!(bits.ones().eq(ones(&model)) && bits.count_ones() as usize == ones(&model).len());
            assert_eq!(BitVector::load(&bits.save().unwrap()).unwrap(), bits);
        }
    }
}

#[test]
fn a_bad_index_is_named_and_changes_nothing() {
    let mut bits = BitVector::new(10).unwrap();
    let message = bits.set_many(&[3, 10], true).unwrap_err().to_string();
    assert_eq!((&message[..], bits.count_ones()), ("`indices[1]` is 10, but the vector has 10 bits", 0));
}

#[test]
fn the_first_releases_save_loads() {
    let bits = BitVector::load(include_bytes!("saves/bits.save")).unwrap();
    assert!(bits.length() == 100 && bits.ones().eq([0, 9, 63, 64, 99]));
}
