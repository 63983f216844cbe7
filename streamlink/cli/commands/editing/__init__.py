"""An editor's commands. Each passes its arguments to `streamlink.editing`."""
