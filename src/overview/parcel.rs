//! A group on its way to an executor. `Group` itself is serialised for JavaScript, which takes its
//! numbers as typed arrays and leaves out what is absent; postcard can read neither.

use crate::data::group::{Censored, Group, Level};
use crate::floats::Floats;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Parcel {
    name: String,
    values: Vec<f64>,
    /// The ids, the counts and the weights.
    columns: [Option<Vec<f64>>; 3],
    id_name: Option<String>,
    serial: Option<bool>,
    levels: Option<Vec<Level>>,
    nominal: Option<bool>,
    censored: Option<Vec<Censored>>,
    missing: Option<usize>,
}

impl From<Group> for Parcel {
    fn from(group: Group) -> Self {
        let Group {
            name,
            values,
            ids,
            id_name,
            counts,
            weights,
            serial,
            levels,
            nominal,
            censored,
            missing,
        } = group;
        let columns = [ids, counts, weights].map(|column| column.map(|it| it.0));
        let values = values.0;
        Self { name, values, columns, id_name, serial, levels, nominal, censored, missing }
    }
}

impl From<Parcel> for Group {
    fn from(parcel: Parcel) -> Self {
        let Parcel { name, values, columns, id_name, serial, levels, nominal, censored, missing } =
            parcel;
        let [ids, counts, weights] = columns.map(|column| column.map(Floats));
        let values = Floats(values);
        Self {
            name,
            values,
            ids,
            id_name,
            counts,
            weights,
            serial,
            levels,
            nominal,
            censored,
            missing,
        }
    }
}
