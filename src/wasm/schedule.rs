//! Schedules and their executors, for `www/engine/driver.ts`.

use crate::schedule::Order;
use js_sys::{Array, Date, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const ORDER: &str =
    "/** A task for the remote executor of that index, or `null` for a call of `work`. */
export type Order = [executor: number, task: Uint8Array] | null;";

pub fn orders(orders: Vec<Order>) -> Array {
    let convert = |order| match order {
        Order::Work => JsValue::NULL,
        Order::Send { executor, task } => {
            Array::of2(&executor.into(), &Uint8Array::from(&task[..])).into()
        }
    };
    orders.into_iter().map(convert).collect()
}

/// Says when `milliseconds` have passed.
pub fn timer(milliseconds: f64) -> impl FnMut() -> bool {
    let deadline = Date::now() + milliseconds;
    move || Date::now() >= deadline
}

/// Gives the class `$host`, whose field `dispatcher` runs a `$schedule`, the methods of a
/// `Dispatcher`, and exports the class `$executor` for the other threads.
macro_rules! export_schedule {
    ($host:ident, $executor:ident, $schedule:ty) => {
        #[wasm_bindgen]
        impl $host {
            #[wasm_bindgen(unchecked_return_type = "Order[]")]
            pub fn begin(&mut self, remote: usize, local: bool) -> Result<js_sys::Array, JsError> {
                Ok(super::schedule::orders(self.dispatcher.begin(remote, local)?))
            }

            #[wasm_bindgen(unchecked_return_type = "Order[]")]
            pub fn work(&mut self, milliseconds: f64) -> Result<js_sys::Array, JsError> {
                let out_of_time = &mut super::schedule::timer(milliseconds);
                Ok(super::schedule::orders(self.dispatcher.work(out_of_time)?))
            }

            #[wasm_bindgen(unchecked_return_type = "Order[]")]
            pub fn accept(
                &mut self,
                executor: usize,
                outcome: &[u8],
            ) -> Result<js_sys::Array, JsError> {
                Ok(super::schedule::orders(self.dispatcher.accept(executor, outcome)?))
            }
        }

        #[wasm_bindgen]
        #[derive(Default)]
        pub struct $executor(<$schedule as crate::schedule::Schedule>::Executor);

        #[wasm_bindgen]
        impl $executor {
            #[wasm_bindgen(constructor)]
            pub fn new() -> Self {
                Self::default()
            }

            pub fn perform(&mut self, task: &[u8], milliseconds: f64) -> Result<Vec<u8>, JsError> {
                let out_of_time = &mut super::schedule::timer(milliseconds);
                Ok(crate::schedule::perform(&mut self.0, task, out_of_time)?)
            }
        }
    };
}

pub(super) use export_schedule;
