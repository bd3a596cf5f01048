"""Rebuilds the embedded fonts: subset_fonts.py FOLDER_WITH_DEJAVU_TTFS (needs fonttools)."""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

# Latin, Greek, Cyrillic, punctuation, scripts, letter-like signs, arrows and mathematics.
UNICODES: str = (
    "20-7E,A0-17F,218-21B,2C6-2DC,300-30C,384-3CE,3D1-3D6,3F5,400-45F,490-491,2010-2026,2030-2033,"
    "2070-208E,20AC,2103,210F,2111,2113,2118,211C,211D,2122,2126,212B,2135,2190-2195,21D0-21D4,"
    "2200-222E,223C,2243-2248,2260-2265,226A-226B,2282-2287,2295-2299,22A5,22C5,2308-230B,25A0,"
    "25B2,25CB,25CF,2605,2660-2666,2713,27E8-27E9,FFFD"
)
FACES: dict[str, str] = {
    "DejaVuSansCondensed.ttf": "regular.ttf",
    "DejaVuSansCondensed-Bold.ttf": "bold.ttf",
}

for source, target in FACES.items():
    path = Path(__file__).parent / target
    subset.main([
        str(Path(sys.argv[1]) / source),
        f"--output-file={path}",
        f"--unicodes={UNICODES}",
        "--no-hinting",
        "--notdef-outline",
        "--layout-features=",
        "--name-IDs=1,2,4,6",
        "--drop-tables+=GSUB,GPOS,GDEF,MATH,kern,FFTM,gasp",
    ])
    # The subsetter that embeds letters in figures reads only version 2 and later of this table.
    font = TTFont(path, recalcTimestamp=False)
    table = font["OS/2"]
    table.version, table.sxHeight, table.sCapHeight = 2, 1120, 1493
    table.usDefaultChar, table.usBreakChar, table.usMaxContext = 0, 32, 0
    font.save(path)
