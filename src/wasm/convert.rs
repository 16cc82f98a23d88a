//! Conversions that serde-wasm-bindgen does not make by itself.

use crate::data::Group;
use crate::floats::Floats;
use crate::settings::{Settings, Statistic, Tolerance, ToleranceSide};
use js_sys::{Array, Float64Array, Object, Reflect};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const FLOATS: &str = "export type Floats = Float64Array;";

impl Serialize for Floats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_wasm_bindgen::preserve::serialize(&Float64Array::from(&self[..]), serializer)
    }
}

impl<'de> Deserialize<'de> for Floats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value: JsValue = serde_wasm_bindgen::preserve::deserialize(deserializer)?;
        Ok(Self(value.dyn_into().unwrap_or_else(|list| Float64Array::new(&list)).to_vec()))
    }
}

pub fn parse_groups(groups: JsValue) -> Result<Vec<Group>, JsError> {
    serde_wasm_bindgen::from_value(groups)
        .map_err(|error| JsError::new(&format!("The groups are not valid: {error}")))
}

/// Reads the settings, naming the option that is unknown or of the wrong type.
pub fn parse_settings(settings: &JsValue) -> Result<Settings, JsError> {
    // Every option that there is has a key in this.
    let (number, of, side) = (Some(1.0), Some(Statistic::Mean), Some(ToleranceSide::Higher));
    let (shift, epsilon, percent, difference, shape_only) =
        (number, number, number, number, Some(false));
    let tolerance = Some(Tolerance { shift, epsilon, percent, difference, of, side, shape_only });
    parse_options(settings, &Settings { tolerance, ..Settings::default() })
}

/// Reads any options. Those that there are have a key in `example`.
pub fn parse_options<T: Serialize + DeserializeOwned>(
    options: &JsValue,
    example: &T,
) -> Result<T, JsError> {
    let defaults = serde_wasm_bindgen::to_value(example)?;
    let given = entries(options);
    for (name, value) in &given {
        let usual = option_in(&defaults, name, "")?;
        if usual.is_object() && !Array::is_array(&usual) {
            entries(value).iter().try_for_each(|(inner, _)| {
                option_in(&usual, inner, &format!("{name}.")).map(drop)
            })?;
        }
        if let Err(error) =
            serde_wasm_bindgen::from_value::<T>(object_of([(name.clone(), value.clone())].iter()))
        {
            let cause = in_plain_words(&error);
            return Err(JsError::new(&format!("The option {name} is not valid: {cause}.")));
        }
    }
    Ok(serde_wasm_bindgen::from_value(object_of(given.iter()))?)
}

/// An object's keys and values, without those that are undefined.
fn entries(object: &JsValue) -> Vec<(String, JsValue)> {
    let pairs = object.dyn_ref::<Object>().map(Object::entries).unwrap_or_default();
    let entry = |pair: JsValue| {
        let pair = Array::from(&pair);
        Some((pair.get(0).as_string()?, pair.get(1))).filter(|(_, value)| !value.is_undefined())
    };
    pairs.iter().filter_map(entry).collect()
}

fn object_of<'a>(entries: impl Iterator<Item = &'a (String, JsValue)>) -> JsValue {
    let pairs: Array = entries.map(|(name, value)| Array::of2(&name.into(), value)).collect();
    Object::from_entries(&pairs).map_or(JsValue::UNDEFINED, JsValue::from)
}

fn option_in(options: &JsValue, name: &str, prefix: &str) -> Result<JsValue, JsError> {
    let known = Object::has_own(options.unchecked_ref::<Object>(), &name.into());
    let value = Reflect::get(options, &name.into()).ok().filter(|_| known);
    value.ok_or_else(|| JsError::new(&format!("There is no option named {prefix}{name}.")))
}

/// Serde's message, without the names of Rust's types.
pub fn in_plain_words(error: &impl ToString) -> String {
    const WORDS: [(&str, &str); 10] = [
        ("Error: ", ""),
        ("`", ""),
        ("invalid type: ", "it is "),
        ("invalid value: ", "it is "),
        ("floating point ", ""),
        ("integer ", ""),
        ("string ", "the text "),
        ("expected usize", "and must be a whole number of 0 or more"),
        ("expected u32", "and must be a whole number from 0 to 4,294,967,295"),
        ("expected f64", "and must be a number"),
    ];
    WORDS.iter().fold(error.to_string(), |text, (rust, plain)| text.replace(rust, plain))
}
