//! A plot on a canvas.

use crate::chart::plot::{FINE, Font, Ink, Plot, Readout, Rect, Theme, estimate_width};
use plotters_canvas::CanvasBackend;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

fn theme(dark: bool) -> Theme {
    if dark { Theme::Dark } else { Theme::Light }
}

/// The CSS colour of the group at `index`.
#[wasm_bindgen(js_name = groupColour)]
pub fn group_colour(index: usize, dark: bool) -> String {
    theme(dark).css(Ink::Series(index))
}

#[wasm_bindgen]
pub struct Chart {
    plot: Plot,
    /// As last drawn.
    frame: Rect,
}

impl From<Plot> for Chart {
    fn from(plot: Plot) -> Self {
        Self { plot, frame: Rect::default() }
    }
}

#[wasm_bindgen]
impl Chart {
    #[wasm_bindgen(getter)]
    pub fn description(&self) -> String {
        let Plot { title, description, caption, .. } = &self.plot;
        format!("{title}. {description} {caption}").trim_end().to_owned()
    }

    #[wasm_bindgen(getter, js_name = leastHeight)]
    pub fn least_height(&self) -> f64 {
        self.plot.least_height()
    }

    /// Fills the canvas, with `scale` of its pixels to one of the chart's. To stand `alone`, the
    /// chart gets a title and a background.
    pub fn draw(
        &mut self,
        canvas: HtmlCanvasElement,
        scale: f64,
        dark: bool,
        alone: bool,
    ) -> Result<(), JsValue> {
        let no_canvas = || JsError::new("This browser cannot draw on a canvas.");
        let context: CanvasRenderingContext2d =
            canvas.get_context("2d")?.ok_or_else(no_canvas)?.unchecked_into();
        let measure = |text: &str, font: Font| {
            context.set_font(&font.css());
            context.measure_text(text).map_or(0.0, |metrics| metrics.width())
        };
        let size = (f64::from(canvas.width()) / scale, f64::from(canvas.height()) / scale);
        let scene = self.plot.layout(size, alone, &measure);
        if !alone {
            self.frame = scene.frame;
        }
        context.set_transform(scale / FINE, 0.0, 0.0, scale / FINE, 0.0, 0.0)?;
        context.clear_rect(0.0, 0.0, size.0 * FINE, size.1 * FINE);
        context.set_line_join("round");
        let mut backend = CanvasBackend::with_canvas_object(canvas).ok_or_else(no_canvas)?;
        Ok(scene.paint(&mut backend, theme(dark), 1.0).map_err(|_| no_canvas())?)
    }

    pub fn svg(&self, width: f64, height: f64, dark: bool) -> String {
        self.plot.layout((width, height), true, &estimate_width).svg(theme(dark))
    }

    /// How far along the horizontal axis pixel `x` lies, from 0 to 1.
    #[wasm_bindgen(js_name = fractionAt)]
    pub fn fraction_at(&self, x: f64) -> f64 {
        self.frame.fraction(x)
    }

    /// The value that far along the horizontal axis.
    #[wasm_bindgen(js_name = valueAt)]
    pub fn value_at(&self, fraction: f64) -> f64 {
        self.plot.x.value(fraction)
    }

    pub fn readout(&self, fraction: f64, dark: bool) -> Result<Option<Ts<Readout>>, JsError> {
        let readout = self.plot.readout(self.frame, fraction, theme(dark));
        Ok(readout.map(|readout| readout.into_ts()).transpose()?)
    }
}
