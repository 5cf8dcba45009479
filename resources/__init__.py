"""Files that ship with Daycast: default activities, pretrained weights, styles and templates."""

from pathlib import Path

RESOURCES = Path(__file__).parent
