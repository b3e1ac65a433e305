//! A GIF encoder that stores only what changes from one frame to the next.
//!
//! A GIF frame is painted over the one before it. So a frame needs only the rectangle that holds
//! its changes, and within that an unchanged pixel may be transparent.

use std::io::Write;
use std::iter::zip;

use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

/// Takes whole frames of palette indices, and writes each as its difference from the last.
pub struct DeltaEncoder<W: Write> {
    encoder: Encoder<W>,
    width: usize,
    /// The index after the last colour.
    transparent: u8,
    /// The pixels that a viewer shows now. Before the first frame, all are transparent.
    shown: Vec<u8>,
}

impl<W: Write> DeltaEncoder<W> {
    /// Starts an animation that loops, with up to 255 `colours`.
    pub fn new(out: W, width: usize, height: usize, colours: &[[u8; 3]]) -> Result<Self> {
        let transparent = colours.len().try_into()?;
        let palette = [colours.as_flattened(), &colours[0]].concat();
        let mut encoder = Encoder::new(out, width.try_into()?, height.try_into()?, &palette)?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, width, transparent, shown: vec![transparent; width * height] })
    }

    /// Adds a frame that stays for `delay` hundredths of a second.
    pub fn add(&mut self, pixels: Vec<u8>, delay: u16) -> Result<()> {
        // A frame without changes still takes its time, so it repeats one pixel.
        let [left, top, right, bottom] = self.changed_rectangle(&pixels).unwrap_or([0, 0, 1, 1]);
        let crop = |pixels: &[u8]| {
            let rows = pixels.chunks(self.width).take(bottom).skip(top);
            rows.map(|row| &row[left..right]).collect::<Vec<_>>().concat()
        };
        let packed = |buffer: Vec<u8>, transparent| {
            let mut frame = Frame {
                left: left as u16,
                top: top as u16,
                width: (right - left) as u16,
                height: (bottom - top) as u16,
                delay,
                dispose: DisposalMethod::Keep,
                transparent,
                buffer: buffer.into(),
                ..Frame::default()
            };
            frame.make_lzw_pre_encoded();
            frame
        };
        let (before, after) = (crop(&self.shown), crop(&pixels));
        let changes = zip(before, &after);
        let changes = changes.map(|(old, &new)| if old == new { self.transparent } else { new });
        let masked = packed(changes.collect(), Some(self.transparent));
        // Where most cells change, transparency only adds a colour, and the plain pixels pack better.
        let opaque = packed(after, None);
        let smaller = if masked.buffer.len() < opaque.buffer.len() { masked } else { opaque };
        self.shown = pixels;
        Ok(self.encoder.write_lzw_pre_encoded_frame(&smaller)?)
    }

    /// The file so far.
    pub fn written(&self) -> &W {
        self.encoder.get_ref()
    }

    pub fn finish(self) -> Result<W> {
        Ok(self.encoder.into_inner()?)
    }

    /// The left, top, right and bottom edges around the pixels that differ from those shown.
    fn changed_rectangle(&self, pixels: &[u8]) -> Option<[usize; 4]> {
        let rows = zip(self.shown.chunks(self.width), pixels.chunks(self.width)).enumerate();
        let differ = |(old, new): (&u8, &u8)| old != new;
        let spans = rows.filter(|(_, (old, new))| old != new).filter_map(|(y, (old, new))| {
            Some([zip(old, new).position(differ)?, y, zip(old, new).rposition(differ)? + 1, y + 1])
        });
        spans.reduce(|all, row| [all[0].min(row[0]), all[1], all[2].max(row[2]), row[3]])
    }
}
