"""The default next-action model: one small network scores every candidate from the same features."""
