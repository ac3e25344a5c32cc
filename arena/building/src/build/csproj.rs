//! The project file of a program in C#.

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

/// What the recipes need of a `.csproj`.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Csproj {
    /// A project of the .NET Framework names none.
    pub(super) names_an_sdk: bool,
    /// `None` unless it is a plain name, with no folder and no variable.
    pub(super) assembly_name: Option<String>,
    pub(super) has_implicit_usings: bool,
    /// The namespaces that every source imports.
    pub(super) usings: Vec<String>,
    /// The paths of the projects that it uses, from its own folder.
    pub(super) project_references: Vec<String>,
}

impl Csproj {
    pub(super) fn read(xml: &str) -> Self {
        let mut csproj = Self::default();
        for element in elements(xml) {
            csproj.names_an_sdk |= element.attribute("Sdk").is_some();
            if let Some(name) = element.property("AssemblyName")
                && !name.is_empty()
                && !name.contains(['$', '/', '\\'])
            {
                csproj.assembly_name.get_or_insert(name);
            } else if let Some(value) = element.property("ImplicitUsings") {
                csproj.has_implicit_usings |=
                    ["enable", "true"].contains(&value.to_lowercase().as_str());
            } else if element.is("ProjectReference") {
                csproj
                    .project_references
                    .extend(element.attribute("Include"));
            // With more attributes it is an alias, a static import or a conditional one.
            } else if element.is("Using") && element.tag.attributes().count() == 1 {
                csproj.usings.extend(
                    element
                        .attribute("Include")
                        .filter(|name| is_a_namespace(name)),
                );
            }
        }
        csproj
    }
}

/// The same project, for this `framework` alone. The rest of its text stays as it is.
pub(super) fn with_framework(xml: &str, framework: &str) -> String {
    let mut changed = String::new();
    let mut copied = 0;
    for element in elements(xml) {
        if element
            .property("TargetFramework")
            .or(element.property("TargetFrameworks"))
            .is_some()
        {
            changed += &xml[copied..element.span.start];
            changed += &format!("<TargetFramework>{framework}</TargetFramework>");
            copied = element.span.end;
        }
    }
    changed + &xml[copied..]
}

fn is_a_namespace(name: &str) -> bool {
    !name.is_empty()
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "_.".contains(c))
}

struct Element<'a> {
    tag: BytesStart<'a>,
    /// `None` unless it has an end tag, and no element inside.
    text: Option<&'a str>,
    /// Where it is in the file, if it has a `text`.
    span: Range<usize>,
}

impl Element<'_> {
    /// MSBuild takes the names of properties and items in either case.
    fn is(&self, name: &str) -> bool {
        self.tag.name().into_inner().eq_ignore_ascii_case(name)
    }

    fn attribute(&self, name: &str) -> Option<String> {
        let attribute = self.tag.try_get_attribute(name).ok()??;
        Some(unescape(&attribute.value).ok()?.into())
    }

    /// Its value, if it sets the property of this `name`. Only MSBuild can tell whether a condition holds.
    fn property(&self, name: &str) -> Option<String> {
        let text = self
            .text
            .filter(|_| self.is(name) && self.attribute("Condition").is_none())?;
        Some(unescape(text.trim()).ok()?.into())
    }
}

/// All the elements in order, as far as the file can be read. A broken project still says how to compile its sources.
fn elements(xml: &str) -> Vec<Element<'_>> {
    // The reader's positions leave out a byte order mark.
    let body = xml.trim_start_matches('\u{feff}');
    let position =
        |reader: &Reader<&[u8]>| xml.len() - body.len() + reader.buffer_position() as usize;
    let mut reader = Reader::from_str(body);
    let config = reader.config_mut();
    config.check_end_names = false;
    config.allow_unmatched_ends = true;
    config.allow_dangling_amp = true;
    let mut elements = Vec::new();
    let mut is_last_open = false;
    loop {
        let start = position(&reader);
        let event = reader.read_event();
        let span = start..position(&reader);
        let is_a_start = matches!(event, Ok(Event::Start(_)));
        match event {
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                elements.push(Element {
                    tag,
                    text: None,
                    span,
                });
                is_last_open = is_a_start;
            }
            Ok(Event::End(_)) => {
                if let Some(last) = elements.last_mut().filter(|_| is_last_open) {
                    last.text = xml.get(last.span.end..span.start);
                    last.span.end = span.end;
                }
                is_last_open = false;
            }
            Ok(Event::Eof) | Err(_) => return elements,
            Ok(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_conditions_and_aliases_are_left_out() {
        let csproj = Csproj::read(
            r#"<Project Sdk = 'Microsoft.NET.Sdk'><PropertyGroup>
              <!-- <AssemblyName>Old</AssemblyName> -->
              <AssemblyName Condition="'$(A)' == 'b'">Other</AssemblyName>
              <AssemblyName>$(Name)</AssemblyName>
              <AssemblyName>Tom&amp;Ana</AssemblyName>
              <ImplicitUsings> Enable </ImplicitUsings>
            </PropertyGroup><ItemGroup>
              <Using Include="System.Text" /><Using Include="System.Math" Static="true" />
              <ProjectReference Label="a" Include="..\Core\Core.csproj"><Name>Core</Name></ProjectReference>
            </ItemGroup></Project>"#,
        );
        let expected = Csproj {
            names_an_sdk: true,
            assembly_name: Some("Tom&Ana".into()),
            has_implicit_usings: true,
            usings: vec!["System.Text".into()],
            project_references: vec![r"..\Core\Core.csproj".into()],
        };
        assert_eq!(csproj, expected);
    }

    #[test]
    fn a_broken_project_is_read_as_far_as_it_goes() {
        let csproj = Csproj::read(r#"<Project Sdk="a"><A>b & c</B><Using Include="System" /><Usi"#);
        assert!(csproj.names_an_sdk);
        assert_eq!(csproj.usings, ["System"]);
        assert_eq!(Csproj::read("no XML"), Csproj::default());
    }

    #[test]
    fn only_the_framework_is_changed() {
        let project = |framework: &str| {
            format!("\u{feff}<Project><!-- año -->\r\n  {framework}\r\n</Project>")
        };
        let expected = project("<TargetFramework>net8.0</TargetFramework>");
        for asked in [
            "<TargetFramework>net9.0</TargetFramework>",
            "<TargetFrameworks>net48;net9.0</TargetFrameworks>",
        ] {
            assert_eq!(with_framework(&project(asked), "net8.0"), expected);
        }
    }
}
