//! The XML files within a workbook's archive, as a stream of events.

use crate::error::{SheetError, damaged};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use std::io::{BufReader, Cursor};

pub type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

/// Names are without their prefixes.
pub enum Node<'a> {
    Open(&'a str, Attributes<'a>),
    Close(&'a str),
    Text(&'a str),
}

pub struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    pub fn text(&self, name: &str) -> Option<String> {
        let mut all = self.0.attributes();
        let found =
            all.with_checks(false).flatten().find(|it| it.key.local_name().as_ref() == name)?;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.text(name)?.parse().ok()
    }

    pub fn is_set(&self, name: &str) -> bool {
        matches!(self.text(name).as_deref(), Some("1" | "true"))
    }
}

pub fn walk(
    archive: &mut Archive,
    path: &str,
    visit: &mut dyn FnMut(Node) -> Result<(), SheetError>,
) -> Result<(), SheetError> {
    let mut reader = Reader::from_reader(BufReader::new(archive.by_name(path).map_err(damaged)?));
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) => visit(Node::Open(tag.local_name().as_ref(), Attributes(&tag)))?,
            Event::End(tag) => visit(Node::Close(tag.local_name().as_ref()))?,
            Event::Text(text) => visit(Node::Text(&text.xml10_content()))?,
            Event::GeneralRef(name) => visit(Node::Text(
                &escape::unescape(&format!("&{};", name.xml10_content())).map_err(damaged)?,
            ))?,
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
