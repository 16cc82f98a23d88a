//! Equally long rows of numbers, one for each draw, that pass between threads in one copy.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rows {
    count: usize,
    width: usize,
    #[serde(serialize_with = "as_bytes", deserialize_with = "from_bytes")]
    values: Vec<f32>,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn push(&mut self, row: &[f32]) {
        (self.count, self.width) = (self.count + 1, row.len());
        self.values.extend_from_slice(row);
    }

    pub fn append(&mut self, later: Self) {
        if self.is_empty() {
            *self = later;
        } else {
            self.count += later.count;
            self.values.extend(later.values);
        }
    }

    #[inline]
    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[f32]> + Clone {
        (0..self.count).map(|index| self.row(index))
    }
}

fn as_bytes<S: Serializer>(values: &[f32], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytemuck::cast_slice(values))
}

fn from_bytes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<f32>, D::Error> {
    let (words, _) = <&[u8]>::deserialize(deserializer)?.as_chunks();
    Ok(words.iter().map(|&word| f32::from_ne_bytes(word)).collect())
}
