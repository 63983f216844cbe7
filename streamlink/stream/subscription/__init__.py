"""The parts of `streamlink.subscribe`."""
